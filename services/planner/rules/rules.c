#include "libshared/base/array.h"
#include "services/planner/rules/rule.h"

/* A target is put this far outside an obstacle, which is beyond the search's own margins. */
#define TARGET_GAP 0.012f
/* Anything faster will have left the target. */
#define STANDING_SPEED 0.5f

enum {
    SETTLING_PASSES = 3,
    EXITS = 12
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
        const Course *course = ruling->course;
        ruling->course->limits.speed = speed;
        /* A limit that the robot would not have reached has changed nothing. */
        if (vec2_length(course->start.velocity) > speed ||
            vec2_distance(course->start.position, course->target) * course->limits.acceleration >
                square(speed)) {
            ruling_report(ruling, reason);
        }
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
        if (distance < least && is_free(course, exit) &&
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
            leave_corridor(ruling, course->corridor);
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
    course->limits = robot_limits(ruling->robot);
    course->arrival_s = request->arrival_ns > ruling->world->state_ns
                            ? minf(seconds(request->arrival_ns - ruling->world->state_ns), 60)
                            : 0;
    course->robot_radius = ROBOT_RADIUS;
    course->margin = request->touch_robots ? 0 : params->planner.margin;
    course->prediction_s = params->planner.prediction_s;
    course->box_count = course->discs.count = 0;
    course->corridor.radius = 0;
}

static bool is_out_of_place(const Ruling *ruling)
{
    const Course *course = ruling->course;
    const Vec2 here = course->start.position;
    bool out = ruling->offside || !is_free(course, here) ||
               segment_distance(course->corridor.from, course->corridor.to, here) <
                   course->corridor.radius;
    for (int i = 0; i < course->discs.count; i++) {
        out |= ruling->disc_reasons[i] != CORRECTION_OCCUPIED &&
               vec2_distance(here, vec2(course->discs.x[i], course->discs.y[i])) <
                   course->discs.radius[i];
    }
    return out;
}

/* A robot may take its time, unless it is somewhere that it must leave. */
static void take_own_limits(Ruling *ruling)
{
    const MotionRequest *request = ruling->request;
    Course *course = ruling->course;
    Limits *limits = &course->limits;
    if (is_out_of_place(ruling) && !(ruling_is_placing(ruling) && ruling->is_taker)) {
        course->velocity = vec2(0, 0);
        course->arrival_s = 0;
        return;
    }
    if (request->max_speed > 0) {
        limits->speed = clampf(request->max_speed, 0.01f, limits->speed);
    }
    if (request->max_acceleration > 0 &&
        vec2_length(course->start.velocity) <= limits->speed * 1.01f &&
        (ruling->world->game.phase == PHASE_PLAY || ruling_is_placing(ruling))) {
        limits->acceleration =
            clampf(request->max_acceleration, limits->acceleration / 2, limits->acceleration);
    }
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
    take_own_limits(ruling);
}
