#include "libshared/config/config.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/program.h"

#include <assert.h>
#include <string.h>

void fuzz_one(const uint8_t *bytes, size_t size)
{
    Params params;
    Error error = {0};
    const bool loaded = config_load(scratch_refill(bytes, size), &params, &error);
    assert(loaded || error.text[0]);
}

void fuzz_seeds(Take *take)
{
    const Params params = params_defaults();
    cJSON *json = config_json(&params);
    char *text = cJSON_Print(json);
    take((const uint8_t *)text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(json);
}
