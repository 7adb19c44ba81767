#include "libshared/schema/json.h"
#include "services/cli/commands.h"
#include "services/cli/doctor/findings.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const LEVELS[] = {"ok", "warning", "problem"};

void report(Findings *findings, Level level, const char *subject, const char *cure,
            const char *format, ...)
{
    if (findings->count == MAX_FINDINGS) {
        return;
    }
    Finding *finding = &findings->list[findings->count++];
    *finding = (Finding){level, subject, "", level == LEVEL_OK ? NULL : cure};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->text, sizeof finding->text, format, arguments);
    va_end(arguments);
}

static void print_json(const Findings *findings, bool ready)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "ready", ready);
    cJSON *list = cJSON_AddArrayToObject(json, "findings");
    for (const Finding *each = findings->list; each < findings->list + findings->count; each++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "level", LEVELS[each->level]);
        cJSON_AddStringToObject(item, "subject", each->subject);
        cJSON_AddStringToObject(item, "finding", each->text);
        cJSON_AddItemToObject(item, "cure",
                              each->cure ? cJSON_CreateString(each->cure) : cJSON_CreateNull());
        cJSON_AddItemToArray(list, item);
    }
    json_print_line(json);
}

static void print_text(const Findings *findings, bool ready)
{
    for (const Finding *each = findings->list; each < findings->list + findings->count; each++) {
        printf("%-8s %-10s %s\n", LEVELS[each->level], each->subject, each->text);
        if (each->cure) {
            printf("%19s %s\n", "->", each->cure);
        }
    }
    puts(ready ? "\nReady to play." : "\nNot ready to play.");
}

int command_doctor(int argc, char **argv)
{
    const char *duration = NULL;
    const char *config = NULL;
    const char *json = NULL;
    const Usage usage = {
        "dugout doctor",
        "Listens for a moment, and reports on the network, cameras, referee, our team, the radio\n"
        "and this PC, with a cure for each thing that is wrong. It sends nothing, and works with\n"
        "or without a running stack. The exit status is 1 if the team could not play.",
        "  dugout doctor\n"
        "  dugout doctor --config field.json --duration 4\n",
        (Option[]){{"duration", "SECONDS", "How long to listen (default: 2)", &duration, 0},
                   CONFIG_OPTION(&config),
                   JSON_OPTION(&json),
                   {0}}};
    const char *instance = options_parse(&usage, argc, argv).instance;
    const Nanos span = nanos((float)option_number("duration", duration, 2, 0.3, 600));
    static Survey survey;
    static Findings findings;
    Error error;
    if (survey_take(&survey, instance, config, span, &error)) {
        examine_pc(&survey, &findings);
        examine_field(&survey, &findings);
        if (survey.running) {
            examine_radio(&survey, &findings);
        }
    } else {
        report(&findings, LEVEL_PROBLEM, "config", "Mend that, and run the doctor again.", "%s",
               error.text);
    }
    bool ready = true;
    for (size_t i = 0; i < findings.count; i++) {
        ready &= findings.list[i].level != LEVEL_PROBLEM;
    }
    (json ? print_json : print_text)(&findings, ready);
    return ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
