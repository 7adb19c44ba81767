#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/ipc/channel.h"
#include "libshared/schema/json.h"
#include "services/cli/commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Time for a stack that was started a moment ago to make its rings. */
#define PATIENCE (2 * SECOND)

static RingId find_ring(const char *name)
{
    Spelling spelling = {.typed = name};
    Line all = "";
    for (RingId id = 0; id < RING_COUNT; id++) {
        if (text_equal(name, RINGS[id].name)) {
            return id;
        }
        spelling_consider(&spelling, RINGS[id].name, RINGS[id].name);
        text_append(all, sizeof all, " %s", RINGS[id].name);
    }
    if (spelling.best[0]) {
        quit(EXIT_USAGE, "unknown ring \"%s\": did you mean \"%s\"?", name, spelling.best);
    }
    quit(EXIT_USAGE, "unknown ring \"%s\". The rings are:%s", name, all);
}

static void open_ring(Reader *reader, const char *instance, char *word)
{
    char *who = strchr(word, '@');
    if (who) {
        *who++ = '\0';
    }
    const RingId id = find_ring(word);
    ChoiceFrame choice = {.seat = "default"};
    if (id == RING_INTENT && !who) {
        channel_peek((RingName){instance, RING_CHOICE, NULL}, &choice);
        who = choice.seat;
    }
    if (id == RING_HEALTH && !who) {
        quit(EXIT_USAGE, "say whose health, as in health@planner");
    }
    reader_open(reader, (RingName){instance, id, who});
}

int command_echo(int argc, char **argv)
{
    const char *count = NULL;
    const char *json = NULL;
    const Usage usage = {
        "dugout echo RING",
        "Prints every frame of a ring as a JSON line, starting with the newest that it holds.\n"
        "`dugout reference frames` lists the rings. `intent` is that of the strategy in charge.",
        "  dugout echo world | jq -c .ball.state.position\n"
        "  dugout echo health@radio --count 1\n",
        (Option[]){
            {"count", "N", "Stop after this many frames", &count, 0}, JSON_OPTION(&json), {0}},
        1,
        1};
    const Arguments arguments = options_parse(&usage, argc, argv);
    double left = option_number("count", count, HUGE_VAL, 1, 1e15);
    Reader reader;
    open_ring(&reader, arguments.instance, arguments.words[0]);
    uint64_t lost = 0;
    for (Nanos give_up = clock_now() + PATIENCE; left > 0;) {
        AnyFrame frame;
        Error error;
        if (reader_next(&reader, &frame)) {
            json_print_line(json_from(reader.type, &frame));
            left--;
        } else if (fflush(stdout) != 0) {
            break;
        } else if (!reader_check(&reader, &error)) {
            quit(EXIT_FAILURE, "%s", error.text);
        } else if (clock_now() > give_up) {
            quit(EXIT_FAILURE, "there is no %s: is that part of Dugout running?", reader.spec.path);
        } else {
            reader_wait(&reader, clock_now() + 100 * MILLISECOND);
        }
        give_up = reader.status == RING_OK ? clock_now() + PATIENCE : give_up;
        if (reader.ring.lost > lost) {
            fprintf(stderr, "dugout: fell behind, and missed %" PRIu64 " frames\n",
                    reader.ring.lost - lost);
        }
        lost = reader.ring.lost;
    }
    reader_close(&reader);
    return EXIT_SUCCESS;
}
