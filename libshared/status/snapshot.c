#include "libshared/status/snapshot.h"

#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/base/text.h"

#include <stdlib.h>
#include <string.h>

#define STALLED_AFTER (500 * MILLISECOND)

/* Every strategy that has ever run leaves a ring. */
constexpr int MAX_HEALTH_RINGS = 512;

static const char *const STAGES[] = {"vision", "referee", "world", "strategy", "planner", "radio"};

const char *process_state_name(ProcessState state)
{
    return (const char *const[]){"running", "stalled", "dead", "stopped"}[state];
}

static size_t stage_index(const char *name)
{
    size_t index = 0;
    while (index < COUNT_OF(STAGES) && !text_equal(name, STAGES[index])) {
        index++;
    }
    return index;
}

static int compare_processes(const void *left, const void *right)
{
    const Process *a = left;
    const Process *b = right;
    const int order = (int)stage_index(a->name) - (int)stage_index(b->name);
    return order ? order : strcmp(a->name, b->name);
}

static void add_process(Snapshot *snapshot, const char *instance, const char *who)
{
    const RingName ring = {instance, RING_HEALTH, who};
    Process process = {.state = PROCESS_RUNNING};
    if (snapshot->process_count == MAX_PROCESSES || !channel_peek(ring, &process.health)) {
        return;
    }
    if (!channel_has_writer(ring)) {
        process.state = process.health.stopped ? PROCESS_STOPPED : PROCESS_DEAD;
    } else if (snapshot->now - process.health.stamp.now_ns > STALLED_AFTER) {
        process.state = PROCESS_STALLED;
    }
    const char *seat = strchr(who, '@');
    const bool in_charge = seat && text_equal(seat + 1, snapshot->choice.seat);
    TEXT_SET(process.name, "%s", in_charge ? "strategy" : who);
    /* A strategy that has been swapped out is no news. */
    if (!seat || in_charge || process.state < PROCESS_DEAD) {
        snapshot->processes[snapshot->process_count++] = process;
    }
}

void snapshot_processes(Snapshot *snapshot, const char *instance)
{
    snapshot->now = clock_now();
    snapshot->process_count = 0;
    channel_peek((RingName){instance, RING_CHOICE, NULL}, &snapshot->choice);
    static Name names[MAX_HEALTH_RINGS];
    const size_t count = instance_list(instance, RINGS[RING_HEALTH].name, names, MAX_HEALTH_RINGS);
    for (size_t i = 0; i < count; i++) {
        add_process(snapshot, instance, names[i]);
    }
    qsort(snapshot->processes, snapshot->process_count, sizeof(Process), compare_processes);
}

bool snapshot_take(Snapshot *snapshot, const char *instance, Error *error)
{
    *snapshot = (Snapshot){0};
    Reader params;
    reader_open(&params, (RingName){instance, RING_PARAMS, NULL});
    const bool readable = reader_check(&params, error);
    reader_newest(&params, &snapshot->settings);
    reader_close(&params);
    channel_peek((RingName){instance, RING_STOP, NULL}, &snapshot->stop);
    channel_peek((RingName){instance, RING_REFEREE, NULL}, &snapshot->referee);
    channel_peek((RingName){instance, RING_WORLD, NULL}, &snapshot->world);
    channel_peek((RingName){instance, RING_PLAN, NULL}, &snapshot->plan);
    channel_peek((RingName){instance, RING_COMMANDS, NULL}, &snapshot->commands);
    snapshot_processes(snapshot, instance);
    return readable && (snapshot->process_count > 0 ||
                        FAIL(error,
                             "the instance \"%s\" is not running: start it with `dugout run` or "
                             "`systemctl start dugout.target`",
                             instance));
}

const Process *snapshot_process(const Snapshot *snapshot, const char *name)
{
    for (size_t i = 0; i < snapshot->process_count; i++) {
        if (text_equal(snapshot->processes[i].name, name)) {
            return &snapshot->processes[i];
        }
    }
    return NULL;
}

bool snapshot_is_whole(const Snapshot *snapshot)
{
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        const Process *process = snapshot_process(snapshot, STAGES[i]);
        if (!process || process->state != PROCESS_RUNNING) {
            return false;
        }
    }
    return true;
}
