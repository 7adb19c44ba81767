#include "libshared/service/options.h"

#include "libshared/base/text.h"
#include "libshared/ipc/instance.h"

#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_OPTIONS = 32;
constexpr int FIRST_CODE = 256;

void quit(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("dugout: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

int flush_output(int status)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        quit(EXIT_FAILURE, "the output is incomplete: %s", strerror(errno));
    }
    return status;
}

[[noreturn]] static void show_help(const Usage *usage, const Option *options, size_t count)
{
    printf("Usage: %s [OPTIONS]\n\n%s\n\nOptions:\n", usage->synopsis, usage->about);
    for (const Option *option = options; option < options + count; option++) {
        char label[64];
        TEXT_SET(label, "--%s %s", option->name, option->value_name ? option->value_name : "");
        printf("  %-22s %s\n", label, option->help);
    }
    if (usage->examples) {
        printf("\nExamples:\n%s", usage->examples);
    }
    exit(EXIT_SUCCESS);
}

[[noreturn]] static void refuse_option(const char *typed, const Option *options, size_t count)
{
    Spelling spelling = {.typed = typed + strspn(typed, "-")};
    for (size_t i = 0; i < count; i++) {
        spelling_consider(&spelling, options[i].name, options[i].name);
    }
    if (spelling.best[0]) {
        quit(EXIT_USAGE, "unknown option %s: did you mean --%s?", typed, spelling.best);
    }
    quit(EXIT_USAGE, "unknown option %s: see --help", typed);
}

static void store(const Option *option, const char *text)
{
    size_t free_place = 0;
    while (option->repeats && option->value[free_place]) {
        if (++free_place > option->repeats) {
            quit(EXIT_USAGE, "--%s is given more than %zu times", option->name, free_place);
        }
    }
    option->value[free_place] = text ? text : "";
}

/* The "-" gives each word back in its turn. A minus and a digit start a word too: a number. */
#define LETTERS "-:h0::1::2::3::4::5::6::7::8::9::.::"

/* Moves the words that are not options up to argv[1], and returns how many there are. */
static int read_options(const Option *options, size_t count, int argc, char **argv)
{
    struct option table[MAX_OPTIONS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        table[i] = (struct option){options[i].name,
                                   options[i].value_name ? required_argument : no_argument, NULL,
                                   FIRST_CODE + (int)i};
    }
    int words = 0;
    optind = 0;
    for (int code = 0; (code = getopt_long(argc, argv, LETTERS, table, NULL)) != -1;) {
        if (code == ':') {
            quit(EXIT_USAGE, "%s needs a value: see --help", argv[optind - 1]);
        }
        if (code == '?') {
            const char letter[] = {'-', (char)optopt, '\0'};
            refuse_option(optopt && optopt < FIRST_CODE ? letter : argv[optind - 1], options,
                          count);
        }
        if (code == 'h' || code >= FIRST_CODE) {
            store(&options[code == 'h' ? count - 1 : (size_t)(code - FIRST_CODE)], optarg);
        } else {
            argv[++words] = argv[optind - 1];
        }
    }
    while (optind < argc) {
        argv[++words] = argv[optind++];
    }
    argv[words + 1] = NULL;
    return words;
}

Arguments options_parse(const Usage *usage, int argc, char **argv)
{
    const char *instance = getenv("DUGOUT_INSTANCE");
    const char *help = NULL;
    Option options[MAX_OPTIONS];
    size_t count = 0;
    for (; usage->options && usage->options[count].name; count++) {
        options[count] = usage->options[count];
    }
    options[count++] =
        (Option){"instance", "NAME", "Which stack on this PC (default: $DUGOUT_INSTANCE, or main)",
                 &instance, 0};
    options[count++] = (Option){"help", NULL, "Show this text", &help, 0};
    const int words = read_options(options, count, argc, argv);
    if (help) {
        show_help(usage, options, count);
    }
    if (words < usage->least_words || words > usage->most_words) {
        quit(EXIT_USAGE, "usage: %s [OPTIONS]; see --help", usage->synopsis);
    }
    Error error;
    if (instance && !instance_check(instance, &error)) {
        quit(EXIT_USAGE, "%s", error.text);
    }
    return (Arguments){instance ? instance : DEFAULT_INSTANCE, argv + 1};
}

double option_number(const char *name, const char *text, double absent, double least, double most)
{
    double number = absent;
    if (text && (!text_to_number(text, &number) || number < least || number > most)) {
        quit(EXIT_USAGE, "--%s takes a number from %.10g to %.10g, not \"%s\"", name, least, most,
             text);
    }
    return number;
}

uint32_t option_count(const char *name, const char *text, uint32_t absent, uint32_t least,
                      uint32_t most)
{
    const double number = option_number(name, text, absent, least, most);
    if (number != (uint32_t)number) {
        quit(EXIT_USAGE, "--%s takes a whole number, not %s", name, text);
    }
    return (uint32_t)number;
}
