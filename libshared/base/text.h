#pragma once

#include <stddef.h>

/* printf into a fixed buffer, cut to fit and padded with zeros so that equal texts are equal bytes.
 */
[[gnu::format(printf, 3, 4)]] void text_format(char *out, size_t size, const char *format, ...);

/* Adds to the text that the buffer holds. */
[[gnu::format(printf, 3, 4)]] void text_append(char *out, size_t size, const char *format, ...);

/* text_format into an array. */
#define TEXT_SET(array, ...) text_format(array, sizeof(array), __VA_ARGS__)

/* Replaces control characters, and bytes that are not UTF-8, with '?'. For text from outside. */
void text_make_printable(char *text);

/* The first byte that is not UTF-8, or NULL. */
const char *text_find_bad_byte(const char *text);

bool text_equal(const char *a, const char *b);

/* Reads a whole string as a finite number, with a decimal point in any locale. */
bool text_to_number(const char *text, double *number);

/* Whether a comma stands between two digits, and what to tell whoever typed it. */
bool text_has_decimal_comma(const char *text, size_t length);
#define DECIMAL_COMMA "a decimal comma: write a point, as in 2.5"

/* Finds the known word that a misspelt one most likely meant. */
typedef struct {
    const char *typed;
    char best[64];
    size_t edits;
} Spelling;

/* Offers `answer` as the suggestion if `word` is the nearest so far, and near enough. */
void spelling_consider(Spelling *spelling, const char *word, const char *answer);
