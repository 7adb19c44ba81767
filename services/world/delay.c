#include "services/world/delay.h"

#define DELAY_STEP (5 * MILLISECOND)
/* A move is long enough to stand out from the cameras' noise. */
#define MOVE (100 * MILLISECOND)
/* Slower moves are mostly friction and noise. */
#define LEAST_MOVE 0.06f
/* The best delay must fit this much better than one that is RIVAL_STEPS off. */
#define STANDS_OUT 1.05

constexpr int FEWEST_MOVES = 30;
constexpr int RIVAL_STEPS = 16;

static void add_move(DelayFit *fit, const InFlight *sent, const DelayMark *from,
                     const DelayMark *to)
{
    const float turn = angle_wrap(to->sighting.heading - from->sighting.heading);
    const Vec2 seen = vec2_rotate(vec2_sub(to->sighting.position, from->sighting.position),
                                  -(from->sighting.heading + turn / 2));
    Vec2 told[DELAYS_TRIED];
    Vec2 after[DELAYS_TRIED];
    if (!in_flight_trail(sent, to->sighting.id, from->time_ns, DELAY_STEP, DELAYS_TRIED, told) ||
        !in_flight_trail(sent, to->sighting.id, to->time_ns, DELAY_STEP, DELAYS_TRIED, after)) {
        return;
    }
    for (int i = 0; i < DELAYS_TRIED; i++) {
        told[i] = vec2_sub(told[i], after[i]);
    }
    /* A robot that was told to stand and moved was pushed or carried. */
    if (vec2_length(told[0]) + vec2_length(told[DELAYS_TRIED - 1]) < LEAST_MOVE) {
        return;
    }
    const double weight = 1 / (double)square(seconds(to->time_ns - from->time_ns));
    fit->seen_seen += weight * (double)vec2_dot(seen, seen);
    for (int i = 0; i < DELAYS_TRIED; i++) {
        fit->told_seen[i] += weight * (double)vec2_dot(told[i], seen);
        fit->told_told[i] += weight * (double)vec2_dot(told[i], told[i]);
    }
    fit->moves++;
}

static void watch_robot(DelayFit *fit, const InFlight *sent, DelayMark mark)
{
    DelayMark *last = &fit->marks[mark.sighting.id];
    const Nanos span = mark.time_ns - last->time_ns;
    if (!mark.sighting.has_heading || span < MOVE ||
        (span < 2 * MOVE && mark.camera != last->camera)) {
        return;
    }
    if (span < 2 * MOVE) {
        add_move(fit, sent, last, &mark);
    }
    *last = mark;
}

void delay_watch(DelayFit *fit, const InFlight *sent, const DetectionsFrame *frame, Team team)
{
    for (const RobotSighting *robot = frame->robots; robot < frame->robots + frame->robots_count;
         robot++) {
        if (robot->team == team && robot->id < MAX_ROBOTS) {
            watch_robot(fit, sent, (DelayMark){frame->stamp.capture_ns, frame->camera, *robot});
        }
    }
}

void delay_fade(DelayFit *fit)
{
    fit->moves /= 2;
    fit->seen_seen /= 2;
    for (int i = 0; i < DELAYS_TRIED; i++) {
        fit->told_seen[i] /= 2;
        fit->told_told[i] /= 2;
    }
}

static double misses_at(const DelayFit *fit, int i)
{
    i = i < 0 ? 0 : i < DELAYS_TRIED ? i : DELAYS_TRIED - 1;
    return fit->seen_seen - fit->told_seen[i] * fit->told_seen[i] / fmax(fit->told_told[i], 1e-9);
}

Delay delay_solve(const DelayFit *fit)
{
    int best = 0;
    for (int i = 1; i < DELAYS_TRIED; i++) {
        best = misses_at(fit, i) < misses_at(fit, best) ? i : best;
    }
    const double least = misses_at(fit, best);
    if (fit->moves < FEWEST_MOVES || fit->told_seen[best] <= 0 ||
        misses_at(fit, best + RIVAL_STEPS) <= STANDS_OUT * least) {
        return (Delay){0};
    }
    const double before = misses_at(fit, best - 1) - least;
    const double after = misses_at(fit, best + 1) - least;
    const double steps = best + (before - after) / (2 * (before + after) + 1e-12);
    return (Delay){true, maxf((float)steps * seconds(DELAY_STEP), 0),
                   (float)(fit->told_seen[best] / fit->told_told[best]),
                   (float)sqrt(fmax(least, 0) / fit->moves)};
}
