#include "libshared/base/array.h"
#include "services/planner/rules/rule.h"

/* A target is put this far outside an obstacle, which is beyond the search's own margins. */
#define TARGET_GAP 0.012f
/* Anything faster will have left the target. */
#define STANDING_SPEED 0.5f

enum {
    SETTLING_PASSES = 3
};

/* Reflexes come first, so that the rules have the last word. */
static Rule *const RULES[] = {
    dribble_on_contact,    back_off,
    keep_from_walls,       keep_out_of_their_area,
    keep_out_of_our_area,  slow_down_in_stop,
    keep_from_a_dead_ball, line_up_for_kickoff,
    line_up_for_penalty,   clear_the_corridor,
    limit_ball_speed,      touch_once,
    limit_dribbling,       keep_from_opponents,
    limit_crash_speed,     kick_only_the_ball,
};

void ruling_report(Ruling *ruling, Correction reason)
{
    Progress *progress = ruling->progress;
    for (uint32_t i = 0; i < progress->corrections_count; i++) {
        if (progress->corrections[i] == reason) {
            return;
        }
    }
    if (progress->corrections_count < MAX_CORRECTIONS) {
        progress->corrections[progress->corrections_count++] = reason;
    }
}

void ruling_move_target(Ruling *ruling, Vec2 to, Correction reason)
{
    Course *course = ruling->course;
    if (to.x != course->target.x || to.y != course->target.y) {
        course->target = to;
        course->velocity = vec2(0, 0);
        ruling_report(ruling, reason);
    }
}

void ruling_limit_speed(Ruling *ruling, float speed, Correction reason)
{
    if (ruling->course->limits.speed > speed) {
        ruling->course->limits.speed = speed;
        ruling_report(ruling, reason);
    }
}

void ruling_add_box(Ruling *ruling, Box box, Correction reason)
{
    ruling->box_reasons[ruling->course->box_count] = reason;
    ruling->course->boxes[ruling->course->box_count++] = box;
}

void ruling_add_disc(Ruling *ruling, Vec2 position, Vec2 velocity, float radius, Correction reason)
{
    ruling->disc_reasons[ruling->course->discs.count] = reason;
    course_add_disc(ruling->course, position, velocity, radius);
}

void ruling_forbid_ball(Ruling *ruling, float distance, Correction reason)
{
    MotionRequest *request = ruling->request;
    if (request->kicker.speed > 0 || request->kicker.dribble) {
        ruling_report(ruling, reason);
    }
    request->kicker = (Kicker){0};
    if (distance > ruling->ball_distance) {
        ruling->ball_distance = distance;
        ruling->ball_reason = reason;
    }
}

static bool is_free(const Course *course, Vec2 point)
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
    for (int i = 2; i < 26 && !is_free(course, point); i++) {
        point =
            vec2_along(centre, vec2_rotate(out, (float)(i >> 1) * (i % 2 ? PI : -PI) / 12), room);
    }
    ruling_move_target(ruling, point, reason);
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

/* Moves the target out of whatever stands on it. What the rules forbid comes last, and so wins. */
static void settle_target(Ruling *ruling)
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
            leave_disc(ruling,
                       segment_nearest(course->corridor.from, course->corridor.to, course->target),
                       course->corridor.radius + room, CORRECTION_PLACEMENT);
        }
        if (before.x == course->target.x && before.y == course->target.y) {
            return;
        }
        leave_fixtures(ruling);
    }
}

static void open_course(const Ruling *ruling)
{
    const MotionRequest *request = ruling->request;
    const Params *params = ruling->params;
    Course *course = ruling->course;
    course->target = request->position;
    course->velocity = request->velocity;
    course->arrival_s = request->arrival_ns > ruling->world->state_ns
                            ? minf(seconds(request->arrival_ns - ruling->world->state_ns), 60)
                            : 0;
    course->limits = robot_limits(&params->robot);
    if (request->max_speed > 0) {
        course->limits.speed = clampf(request->max_speed, 0.01f, course->limits.speed);
    }
    /* A robot that is fast, or has to get out of the way, needs all that it has. */
    if (request->max_acceleration > 0 &&
        vec2_length(course->start.velocity) <= course->limits.speed * 1.01f &&
        (ruling->world->game.phase == PHASE_PLAY || ruling_is_placing(ruling))) {
        course->limits.acceleration =
            clampf(request->max_acceleration, course->limits.acceleration / 2,
                   course->limits.acceleration);
    }
    course->robot_radius = ROBOT_RADIUS;
    course->margin = request->touch_robots ? 0 : params->planner.margin;
    course->prediction_s = params->planner.prediction_s;
    course->box_count = course->discs.count = 0;
    course->corridor.radius = 0;
}

void rules_apply(Ruling *ruling)
{
    const Ball *ball = &ruling->world->ball;
    open_course(ruling);
    ruling->ball_distance = ruling->request->touch_ball ? 0 : BALL_RADIUS;
    ruling->ball_reason = CORRECTION_OCCUPIED;
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        RULES[i](ruling);
    }
    if (ball->present && ruling->ball_distance > 0) {
        ruling_add_disc(ruling, ball->state.position, ball->state.velocity, ruling->ball_distance,
                        ruling->ball_reason);
    }
    settle_target(ruling);
}
