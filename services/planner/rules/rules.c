#include "libshared/base/array.h"
#include "services/planner/rules/rule.h"

#define LONGEST_ARRIVAL_S 60.0f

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

static void open_course(const Ruling *ruling)
{
    const MotionRequest *request = ruling->request;
    const Params *params = ruling->params;
    Course *course = ruling->course;
    course->target = request->position;
    course->velocity = request->velocity;
    course->limits = robot_limits(ruling->robot);
    course->arrival_s =
        request->arrival_ns > ruling->world->state_ns
            ? minf(seconds(request->arrival_ns - ruling->world->state_ns), LONGEST_ARRIVAL_S)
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
    bool out = ruling->offside || !is_free_place(course, here) ||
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
        limits->speed = clampf(request->max_speed, CRAWL, limits->speed);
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
