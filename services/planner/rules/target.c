/* Moves a target to the nearest place that the robot may stand on. */
#include "services/planner/rules/rule.h"

/* A target is put this far outside an obstacle, which is beyond the search's own margins. */
#define TARGET_GAP 0.012f
/* Anything faster will have left the target. */
#define STANDING_SPEED 0.5f

constexpr int SETTLING_PASSES = 3;
/* Ways tried out of a corridor, and steps each way round a disc. */
constexpr int EXITS = 12;
constexpr int RING_STEPS = 12;

bool is_free_place(const Course *course, Vec2 point)
{
    bool free = box_distance(course->walls, point) < -ROBOT_RADIUS;
    for (int i = 0; i < course->box_count; i++) {
        free &= box_distance(course->boxes[i], point) > ROBOT_RADIUS;
    }
    return free;
}

/* The nearest free point of a ring, looking both ways round from the target. */
static void leave_disc(Ruling *ruling, Vec2 centre, float room, Correction reason)
{
    const Course *course = ruling->course;
    const float distance = vec2_distance(course->target, centre);
    if (distance >= room) {
        return;
    }
    const Vec2 out =
        vec2_direction(centre, distance > 0.02f ? course->target : course->start.position);
    Vec2 point = vec2_along(centre, out, room);
    for (int i = 2; i < 2 * (RING_STEPS + 1) && !is_free_place(course, point); i++) {
        point = vec2_along(
            centre, vec2_rotate(out, (float)(i >> 1) * (i % 2 ? PI : -PI) / RING_STEPS), room);
    }
    ruling_move_target(ruling, point, reason);
}

/* A robot that is inside leaves by the nearest way, whatever its target: it has two seconds. */
static void leave_corridor(Ruling *ruling, Corridor corridor)
{
    const Course *course = ruling->course;
    const Vec2 here = course->start.position;
    const Vec2 stop = motion_stop(course->start, course->limits.acceleration);
    const bool inside =
        segment_distance(corridor.from, corridor.to, here) < corridor.radius - ALLOWANCE / 2;
    const Vec2 point = inside ? stop : course->target;
    const Vec2 foot = segment_nearest(corridor.from, corridor.to, point);
    const float room = corridor.radius + (inside ? 4 * ALLOWANCE : ALLOWANCE);
    if (!inside && vec2_distance(foot, point) >= room - TARGET_GAP) {
        return;
    }
    const Vec2 out = vec2_direction(foot, point);
    Vec2 best = course->target;
    float least = INFINITY;
    for (int i = 0; i < EXITS * 2 && !(i == 1 && isfinite(least)); i++) {
        const Vec2 exit = vec2_along(foot, vec2_rotate(out, 2 * PI * (float)i / EXITS),
                                     room * (i < EXITS ? 1.0f : 2.0f));
        const float distance = vec2_distance(exit, point);
        if (distance < least && is_free_place(course, exit) &&
            segment_distance(corridor.from, corridor.to, exit) > corridor.radius + TARGET_GAP) {
            least = distance;
            best = exit;
        }
    }
    ruling_move_target(ruling, best, CORRECTION_PLACEMENT);
}

static void leave_fixtures(Ruling *ruling)
{
    const Course *course = ruling->course;
    const float gap = ROBOT_RADIUS + TARGET_GAP;
    ruling_move_target(ruling,
                       vec2_clamp(course->target, vec2_sub(course->walls.half, vec2(gap, gap))),
                       CORRECTION_WALL);
    for (int i = 0; i < course->box_count; i++) {
        ruling_move_target(ruling, box_push_out(course->boxes[i], course->target, gap),
                           ruling->box_reasons[i]);
    }
}

/* What the rules forbid comes last, and so wins. */
void settle_target(Ruling *ruling)
{
    const Course *course = ruling->course;
    const Discs *discs = &course->discs;
    const float room = course->margin + TARGET_GAP;
    leave_fixtures(ruling);
    for (int pass = 0; pass < SETTLING_PASSES; pass++) {
        const Vec2 before = course->target;
        for (const Mate *mate = course->mates; mate < course->mates + course->mate_count; mate++) {
            if (mate->trace->yields_until_s < STEP_S * LANES) {
                leave_disc(ruling, vec2(mate->trace->x[LANES], mate->trace->y[LANES]),
                           2 * ROBOT_RADIUS + room, CORRECTION_OCCUPIED);
            }
        }
        for (int i = 0; i < discs->count; i++) {
            if (ruling->disc_reasons[i] != CORRECTION_OCCUPIED ||
                square(discs->vx[i]) + square(discs->vy[i]) < square(STANDING_SPEED)) {
                leave_disc(ruling, vec2(discs->x[i], discs->y[i]), discs->radius[i] + room,
                           ruling->disc_reasons[i]);
            }
        }
        if (course->corridor.radius > 0) {
            leave_corridor(ruling, course->corridor);
        }
        if (before.x == course->target.x && before.y == course->target.y) {
            return;
        }
        leave_fixtures(ruling);
    }
}
