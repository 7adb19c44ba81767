/* Each fuzz_NAME.c puts one parser under test. libFuzzer drives it in scripts/fuzz, and a short
 * seeded run drives it among the tests. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef void Take(const uint8_t *bytes, size_t size);

/* Gives the parser one input, and asserts what must hold of whatever it accepts. */
Take fuzz_one;

/* Hands over some valid inputs to start from. */
void fuzz_seeds(Take *take);
