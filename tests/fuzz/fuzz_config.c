/* Each input is tried as a config, as the text of --set, and as a playbook. */
#include "libshared/base/text.h"
#include "libshared/config/config.h"
#include "libshared/config/config_edit.h"
#include "libshared/config/playbook.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/program.h"

#include <assert.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
/* In place of libc's: made-up host names must not reach a name server, and edits need not wait for
 * the disk. */
int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    (void)host, (void)service, (void)hints, (void)found;
    return EAI_NONAME;
}

int fsync(int fd)
{
    (void)fd;
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void assert_in_range(const Type *type, const void *record)
{
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        const Kind kind = member->type()->kind;
        assert(member_length(member, record) <= member->capacity);
        for (uint32_t i = 0; i < member_length(member, record); i++) {
            const void *value = member_element(member, record, i);
            if (kind == KIND_RECORD) {
                assert_in_range(member->type(), value);
            } else if (kind == KIND_FLOAT) {
                assert(*(const float *)value >= (float)member->least &&
                       *(const float *)value <= (float)member->most);
            } else if (kind == KIND_U32) {
                assert(*(const uint32_t *)value >= member->least &&
                       *(const uint32_t *)value <= member->most);
            }
        }
    }
}

static const char *saved(cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    const char *path = scratch_refill(text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(json);
    return path;
}

/* An edit changes its own key and nothing else. */
static void try_edit(const char *text, Params expected)
{
    Line path;
    TEXT_SET(path, "%s/config.json", scratch_folder());
    write_file(path, text);
    cJSON *changes = cJSON_Parse("{\"robot.command_delay_s\": 0.125}");
    Params edited;
    Error error;
    const bool done = config_edit(path, changes, &error) && config_load(path, &edited, &error);
    expected.robot.command_delay_s = 0.125f;
    assert(done && memcmp((const char *)&edited, (const char *)&expected, sizeof edited) == 0);
    cJSON_Delete(changes);
}

static void try_config(const char *text, size_t size)
{
    Params params;
    Error error = {0};
    if (!config_load(scratch_refill(text, size), &params, &error)) {
        assert(error.text[0] && !text_find_bad_byte(error.text));
        return;
    }
    assert_in_range(TYPE_OF(Params), &params);
    assert(!record_flaw(TYPE_OF(Params), &params));
    try_edit(text, params);
    const bool loads_as_shown = config_load(saved(config_json(&params)), &params, &error);
    assert(loads_as_shown);
}

static void try_setting(const char *text)
{
    const Params before = params_defaults();
    Params params = before;
    Error error;
    const bool taken = params_set_all(&params, (const char *[]){text, NULL}, &error);
    assert(taken || memcmp((const char *)&params, (const char *)&before, sizeof params) == 0);
    assert_in_range(TYPE_OF(Params), &params);
}

static void try_playbook(const char *text, size_t size)
{
    Playbook playbook;
    Playbook again;
    Error error;
    if (playbook_load(scratch_refill(text, size), &playbook, &error)) {
        assert(!record_flaw(TYPE_OF(Playbook), &playbook));
        const bool loads_as_saved =
            playbook_load(saved(playbook_json(&playbook, &(Lessons){0})), &again, &error);
        assert(loads_as_saved && !playbook_find_missing(&again, &playbook));
    }
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    char *text = memcpy(calloc(size + 1, 1), bytes, size);
    try_config(text, size);
    try_setting(text);
    try_playbook(text, size);
    free(text);
}

static void take_json(Take *take, cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    take((const uint8_t *)text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(json);
}

void fuzz_seeds(Take *take)
{
    static const char *const TEXTS[] = {
        "{\"team.color\":\"yellow\",\"robot\": {\"wheels\": 3}, \"robot\": {\"front\": \"0.06\"}}",
        "{\"by_id\": {\"max_speed\": [1, \"2\"]}, \"recorder\": {\"folder\": \"~/\\u00e9\"}}",
        "onboard.sonar_x=0.1, -0.2,0.3",
        "telemetry.destinations=127.0.0.1:9000,127.0.0.2:9001",
        "strategy.playbook=plays.json",
        "team.name=Team",
        NULL};
    for (const char *const *text = TEXTS; *text; text++) {
        take((const uint8_t *)*text, strlen(*text));
    }
    const Params params = params_defaults();
    take_json(take, config_json(&params));
    Playbook playbook;
    playbook_load("", &playbook, &(Error){0});
    take_json(take, playbook_json(&playbook, &(Lessons){0}));
}
