/* libFuzzer's way in. Its last argument is the corpus folder, or an input to run again. */
#include "libshared/base/text.h"
#include "tests/fuzz/fuzz.h"

#include <limits.h>
#include <stdio.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const char *corpus;

static void save_seed(const uint8_t *bytes, size_t size)
{
    static int count;
    char path[PATH_MAX];
    TEXT_SET(path, "%s/seed-%d", corpus, count++);
    FILE *file = fopen(path, "we");
    if (file) {
        fwrite(bytes, 1, size, file);
        fclose(file);
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    corpus = (*argv)[*argc - 1];
    fuzz_seeds(save_seed);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_one(bytes, size);
    return 0;
}
