#include "services/cli/status.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/league/referee.h"
#include "libshared/net/packet.h"
#include "libshared/schema/json.h"
#include "libshared/strategy/seat.h"
#include "services/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define WATCH_INTERVAL (500 * MILLISECOND)

static double microseconds(float time_s)
{
    return (double)time_s * 1e6;
}

static int count_present(const Robot *robots)
{
    int count = 0;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        count += robots[id].present;
    }
    return count;
}

static Latency end_to_end(const Snapshot *snapshot)
{
    const Process *radio = snapshot_process(snapshot, "radio");
    return radio ? radio->health.latency : (Latency){0};
}

void status_headline(const Snapshot *snapshot, char *out, size_t size)
{
    const RefereeFrame *referee = &snapshot->referee;
    const WorldFrame *world = &snapshot->world;
    Line score = "no referee";
    if (referee_is_heard(referee, snapshot->now)) {
        TEXT_SET(score, "%s %u : %u %s", referee->blue.name, referee->blue.score,
                 referee->yellow.score, referee->yellow.name);
    }
    const Latency latency = end_to_end(snapshot);
    text_format(out, size, "%s | %-15s | %d v %d | latency median %.0f µs, p99 %.0f µs", score,
                snapshot->stop.stopped ? "OPERATOR STOP"
                                       : type_label(TYPE_OF(Phase), world->game.phase),
                count_present(world->ours), count_present(world->theirs),
                microseconds(latency.median_s), microseconds(latency.p99_s));
}

static void print_process(const Process *process)
{
    const HealthFrame *health = &process->health;
    printf("%-18s %-8s", process->name, process_state_name(process->state));
    if (process->state < PROCESS_DEAD) {
        printf(" %7u %8u %7.0f %9.0f %7.0f  %s", health->pid, health->restarts,
               (double)health->rate, microseconds(health->latency.median_s),
               microseconds(health->latency.p99_s), health->realtime ? "yes" : "no");
    }
    putchar('\n');
}

static void print_notes(const Process *process)
{
    const HealthFrame *health = &process->health;
    const PacketCounts *packets = &health->packets;
    if (health->address[0] && process->state < PROCESS_DEAD) {
        printf("%s: %s\n", process->name, health->address);
    }
    if (health->problem[0]) {
        printf("%s: %s\n", process->name, health->problem);
    }
    if (packets_refused(packets) > 0) {
        printf("%s: dropped %u malformed, %u oversized, %u invalid and %u unknown packets\n",
               process->name, packets->malformed, packets->oversized, packets->invalid,
               packets->unknown);
    }
    if (health->lost_frames + health->bad_frames + health->lost_logs > 0) {
        printf("%s: missed %u frames, refused %u, and dropped %u log lines\n", process->name,
               health->lost_frames, health->bad_frames, health->lost_logs);
    }
}

static void print_text(const Snapshot *snapshot)
{
    char headline[256];
    status_headline(snapshot, headline, sizeof headline);
    const View view = snapshot->world.view;
    printf("%s\nWe are %s, on the %s half, playing \"%s\".\n\n", headline,
           type_label(TYPE_OF(Team), view.team), type_label(TYPE_OF(Side), view.side),
           seat_of(snapshot->choice.seat).strategy);
    puts("process            state        pid restarts      Hz median µs  p99 µs  real-time");
    for (size_t i = 0; i < snapshot->process_count; i++) {
        print_process(&snapshot->processes[i]);
    }
    putchar('\n');
    for (size_t i = 0; i < snapshot->process_count; i++) {
        print_notes(&snapshot->processes[i]);
    }
}

static cJSON *process_json(const Process *process)
{
    cJSON *json = json_from(TYPE_OF(HealthFrame), &process->health);
    cJSON_DeleteItemFromObjectCaseSensitive(json, "stamp");
    cJSON_DeleteItemFromObjectCaseSensitive(json, "stopped");
    cJSON_AddStringToObject(json, "state", process_state_name(process->state));
    if (process->state >= PROCESS_DEAD) {
        cJSON_ReplaceItemInObjectCaseSensitive(json, "pid", cJSON_CreateNull());
    }
    return json;
}

static void print_json(const Snapshot *snapshot, const char *instance)
{
    cJSON *json = cJSON_CreateObject();
    const Latency latency = end_to_end(snapshot);
    const Seat seat = seat_of(snapshot->choice.seat);
    cJSON_AddStringToObject(json, "instance", instance);
    cJSON_AddBoolToObject(json, "healthy", snapshot_is_whole(snapshot));
    cJSON_AddStringToObject(json, "strategy", seat.strategy);
    cJSON_AddItemToObject(json, "authority",
                          json_from(TYPE_OF(Authority), &snapshot->plan.authority));
    cJSON_AddBoolToObject(json, "stopped", snapshot->stop.stopped);
    cJSON_AddItemToObject(json, "view", json_from(TYPE_OF(View), &snapshot->world.view));
    cJSON_AddItemToObject(json, "phase", json_from(TYPE_OF(Phase), &snapshot->world.game.phase));
    cJSON_AddNumberToObject(json, "robots", count_present(snapshot->world.ours));
    cJSON_AddItemToObject(json, "latency", json_from(TYPE_OF(Latency), &latency));
    cJSON_AddItemToObject(json, "referee",
                          referee_is_heard(&snapshot->referee, snapshot->now)
                              ? json_from(TYPE_OF(RefereeFrame), &snapshot->referee)
                              : cJSON_CreateNull());
    cJSON *services = cJSON_AddObjectToObject(json, "services");
    for (size_t i = 0; i < snapshot->process_count; i++) {
        const Process *process = &snapshot->processes[i];
        cJSON_AddItemToObject(services, process->name, process_json(process));
    }
    json_print_line(json);
}

/* Returns whether there was anything to report. */
static bool report(const char *instance, bool json, bool clear)
{
    static Snapshot snapshot;
    Error error;
    const bool found = snapshot_take(&snapshot, instance, &error);
    if (clear) {
        fputs("\033[H\033[2J", stdout);
        fflush(stdout);
    }
    if (!found) {
        fprintf(stderr, "dugout: %s\n", error.text);
    } else if (json) {
        print_json(&snapshot, instance);
    } else {
        print_text(&snapshot);
    }
    return found;
}

int command_status(int argc, char **argv)
{
    const char *json = NULL;
    const char *watch = NULL;
    const Usage usage = {
        "dugout status",
        "Shows each process's health, rate and latency. Latency is from a camera packet's arrival\n"
        "to that process's output, so radio's is the whole pipeline's.",
        "  dugout status --watch\n"
        "  dugout status --json | jq .services.planner.pid\n",
        (Option[]){{"watch", NULL, "Refresh twice a second", &watch, 0}, JSON_OPTION(&json), {0}},
        0,
        0};
    const char *instance = options_parse(&usage, argc, argv).instance;
    if (!watch) {
        return report(instance, json, false) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    while (fflush(stdout) == 0) {
        report(instance, json, !json && isatty(STDOUT_FILENO));
        fflush(stdout);
        clock_sleep(WATCH_INTERVAL);
    }
    return EXIT_FAILURE;
}
