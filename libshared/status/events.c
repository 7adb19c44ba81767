#include "libshared/status/events.h"

#include "libshared/base/text.h"

static void tell(const Listener *listener, const Stamp *stamp, const char *kind, const char *text)
{
    listener->tell(listener->context, stamp->now_ns, kind, text);
}

static void referee_events(const Listener *listener, const RefereeFrame *before,
                           const RefereeFrame *after)
{
    if (after->command_counter != before->command_counter || after->command != before->command) {
        tell(listener, &after->stamp, "referee", type_label(TYPE_OF(Call), after->command));
    }
    if (before->stamp.seq && after->blue.score > before->blue.score) {
        tell(listener, &after->stamp, "goal", "blue");
    }
    if (before->stamp.seq && after->yellow.score > before->yellow.score) {
        tell(listener, &after->stamp, "goal", "yellow");
    }
}

static void kick_events(const Listener *listener, const ProgressFrame *before,
                        const ProgressFrame *after)
{
    for (int id = 0; id < MAX_ROBOTS && before->stamp.seq; id++) {
        if (after->robots[id].present && after->robots[id].kicks > before->robots[id].kicks) {
            Name text;
            TEXT_SET(text, "%d", id);
            tell(listener, &after->stamp, "kick", text);
        }
    }
}

void events_between_frames(const Listener *listener, RingId ring, const AnyFrame *before,
                           const AnyFrame *after)
{
    const Stamp *stamp = &after->stamp;
    if (ring == RING_REFEREE) {
        referee_events(listener, &before->as_RefereeFrame, &after->as_RefereeFrame);
    } else if (ring == RING_PROGRESS) {
        kick_events(listener, &before->as_ProgressFrame, &after->as_ProgressFrame);
    } else if (ring == RING_STOP) {
        tell(listener, stamp, "operator", after->as_StopFrame.stopped ? "stop" : "resume");
    } else if (ring == RING_PARAMS) {
        tell(listener, stamp, "parameters", "changed");
    } else if (ring == RING_CHOICE &&
               !text_equal(before->as_ChoiceFrame.seat, after->as_ChoiceFrame.seat)) {
        tell(listener, stamp, "swap", after->as_ChoiceFrame.seat);
    }
}

void events_between_processes(const Listener *listener, const Snapshot *before,
                              const Snapshot *after)
{
    for (const Process *new = after->processes; new < after->processes + after->process_count;
         new++) {
        const Process *old = snapshot_process(before, new->name);
        const HealthFrame *health = &new->health;
        if (old && health->restarts > old->health.restarts) {
            tell(listener, &health->stamp, "restart", new->name);
        }
        if (health->problem[0] && !(old && text_equal(old->health.problem, health->problem))) {
            char text[sizeof(Name) + sizeof(Line)];
            TEXT_SET(text, "%s: %s", new->name, health->problem);
            tell(listener, &health->stamp, "problem", text);
        }
    }
}
