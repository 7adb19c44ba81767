#include "services/cli/swap/succession.h"

#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/ipc/channel.h"
#include "libshared/strategy/seat.h"

/* So that its next start is a swap, and is not taken for a restart. */
static void lay_to_rest(const char *instance, const char *seat)
{
    const Seat parts = seat_of(seat);
    const RingName ring = {instance, RING_HEALTH, parts.process};
    HealthFrame health;
    Error error;
    if (channel_peek(ring, &health) && !health.stopped) {
        health.stopped = true;
        channel_post(ring, &health, &error);
    }
}

Succession succession_after_death(const char *instance, const char *seat)
{
    const RingName choice_ring = {instance, RING_CHOICE, NULL};
    const Nanos now = clock_now();
    ChoiceFrame choice = {0};
    if (!channel_peek(choice_ring, &choice) || !text_equal(choice.seat, seat)) {
        lay_to_rest(instance, seat);
        return (Succession){0};
    }
    ChoiceFrame back = {0};
    TEXT_SET(back.seat, "%s", choice.previous);
    Error error;
    if (choice_is_on_probation(&choice, now) && seat_check(back.seat, &error) &&
        channel_post(choice_ring, &back, &error)) {
        Succession succession = {
            .start_heir = !channel_has_writer((RingName){instance, RING_INTENT, back.seat}) ||
                          !text_equal(seat_of(back.seat).strategy, seat_of(seat).strategy)};
        TEXT_SET(succession.heir, "%s", back.seat);
        lay_to_rest(instance, seat);
        return succession;
    }
    /* A program that dies before it reports its health cannot slow its own restarts. */
    HealthFrame health = {0};
    channel_peek((RingName){instance, RING_HEALTH, seat_of(seat).process}, &health);
    return (Succession){.restart = true,
                        .pause = now - health.stamp.now_ns > 2 * SECOND ? SECOND : 0};
}
