/* Command lines: one table gives the parser and --help. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    /* What the value is called in the help; NULL for a flag, whose value becomes "". */
    const char *value_name;
    const char *help;
    const char **value;
    /* Words that each further use of the option may store after value[0]. */
    size_t repeats;
} Option;

typedef struct {
    /* As in "dugout echo RING". */
    const char *synopsis;
    const char *about;
    const char *examples;
    /* Ends with a row of zeros. */
    const Option *options;
    int least_words, most_words;
} Usage;

constexpr int EXIT_USAGE = 2;

typedef struct {
    const char *instance;
    /* The arguments that are not options; NULL after the last. */
    char **words;
} Arguments;

/* Also takes --instance and --help. Exits after printing help, or on a wrong command line. */
Arguments options_parse(const Usage *usage, int argc, char **argv);

/* An option's number, or `absent` if it was not given. Exits if it is not a number in range. */
double option_number(const char *name, const char *text, double absent, double least, double most);

/* The same, for a whole number. */
uint32_t option_count(const char *name, const char *text, uint32_t absent, uint32_t least,
                      uint32_t most);

/* The end of a command: returns `status`, or exits if some of its output could not be written. */
int flush_output(int status);

/* Prints "dugout: ..." to standard error, and exits. */
[[noreturn, gnu::format(printf, 2, 3)]] void quit(int status, const char *format, ...);
