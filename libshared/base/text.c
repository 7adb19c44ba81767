#include "libshared/base/text.h"

#include "libshared/base/array.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

constexpr int LONGEST_WORD = 63;

void text_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out, size, format, arguments);
    va_end(arguments);
    const size_t length = strlen(out);
    memset(out + length, 0, size - length);
}

void text_append(char *out, size_t size, const char *format, ...)
{
    const size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out + used, size - used, format, arguments);
    va_end(arguments);
}

/* UTF-8 and a decimal point, whatever locale a program that uses the kit has chosen. */
static locale_t fixed_locale;

[[gnu::constructor]] static void open_fixed_locale(void)
{
    fixed_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

const char *text_find_bad_byte(const char *text)
{
    const locale_t before = uselocale(fixed_locale);
    wchar_t letters[256];
    for (mbstate_t state = {0};
         text && mbsrtowcs(letters, &text, COUNT_OF(letters), &state) != (size_t)-1;) {
    }
    uselocale(before);
    return text;
}

void text_make_printable(char *text)
{
    const locale_t before = uselocale(fixed_locale);
    for (size_t left = strlen(text); left > 0;) {
        wchar_t letter = 0;
        size_t size = mbrtowc(&letter, text, left, &(mbstate_t){0});
        if (size > left || !iswprint((wint_t)letter)) {
            *text = '?';
            size = 1;
        }
        text += size;
        left -= size;
    }
    uselocale(before);
}

bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool text_to_number(const char *text, double *number)
{
    char *end = NULL;
    const locale_t before = uselocale(fixed_locale);
    *number = strtod(text, &end);
    uselocale(before);
    return end != text && *end == '\0' && isfinite(*number);
}

bool text_has_decimal_comma(const char *text, size_t length)
{
    for (size_t i = 1; i + 1 < length; i++) {
        if (text[i] == ',' && isdigit((unsigned char)text[i - 1]) &&
            isdigit((unsigned char)text[i + 1])) {
            return true;
        }
    }
    return false;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein distance, ignoring case. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t width = strnlen(b, LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= width; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < LONGEST_WORD && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < width; j++) {
            const bool differs = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]);
            const size_t replaced = diagonal + differs;
            diagonal = row[j + 1];
            row[j + 1] = least(replaced, least(row[j], row[j + 1]) + 1);
        }
    }
    return row[width];
}

void spelling_consider(Spelling *spelling, const char *word, const char *answer)
{
    const size_t edits = edit_distance(spelling->typed, word);
    const size_t length = strlen(spelling->typed);
    const bool near = edits <= 1 + length / 4 || (length >= 3 && strcasestr(word, spelling->typed));
    if (near && (!spelling->best[0] || edits < spelling->edits)) {
        TEXT_SET(spelling->best, "%s", answer);
        spelling->edits = edits;
    }
}
