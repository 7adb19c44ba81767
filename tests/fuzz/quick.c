/* Each seed as it is, and then cut short or with a few bytes changed. */
#include "libshared/math/random.h"
#include "tests/fuzz/fuzz.h"
#include "tests/runner.h"

#include <stdlib.h>
#include <string.h>

constexpr int DAMAGED_COPIES = 40;

static Random dice;
static int seeds;

static void damage(const uint8_t *bytes, size_t size)
{
    ck_assert_uint_gt(size, 0);
    seeds++;
    for (int i = 0; i <= DAMAGED_COPIES; i++) {
        const size_t kept = i % 4 == 1 ? 1 + random_next(&dice) % size : size;
        uint8_t *copy = memcpy(malloc(kept), bytes, kept);
        for (int changes = 0; changes < i % 4; changes++) {
            copy[random_next(&dice) % kept] = (uint8_t)random_next(&dice);
        }
        fuzz_one(copy, kept);
        free(copy);
    }
}

START_TEST(damaged_inputs_do_no_harm)
{
    fuzz_seeds(damage);
    ck_assert_int_gt(seeds, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, damaged_inputs_do_no_harm);
}
