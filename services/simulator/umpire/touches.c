/* Fouls of a robot at the ball. */
#include "services/simulator/umpire/duties.h"

#include "libshared/physics/contact.h"

#define FASTEST_BALL 6.5f
#define LONGEST_DRIBBLE 1.0f
/* The least gap between robot and ball that a person can see. */
#define VISIBLE_GAP 0.03f

static bool is_same_robot(Touch a, Touch b)
{
    return a.time_ns != 0 && a.team == b.team && a.robot == b.robot;
}

static bool is_wholly_in_own_area(const Umpire *umpire, const Pitch *pitch, Touch touch, Vec2 place)
{
    return touch.robot != KEEPER_ID &&
           outside_area(&pitch->field, end_of(umpire, touch.team), place) < -ROBOT_RADIUS;
}

static void judge_touch(Umpire *umpire, const Pitch *pitch, Touch touch)
{
    Watch *watch = &umpire->watch;
    const Vec2 ball = pitch->ball.position;
    const Vec2 place = pitch->robots[touch.team][touch.robot].state.position;
    watch->highest[touch.team] = 0;
    watch->touched_at = ball;
    watch->touched_in_play = true;
    if (!is_same_robot(watch->dribbler, touch)) {
        watch->dribbler = touch;
        watch->dribble_from = ball;
    }
    if (outside_area(&pitch->field, -end_of(umpire, touch.team), place) < ROBOT_RADIUS) {
        umpire_call(umpire, pitch, EVENT_TOUCH_IN_AREA, touch.team);
    }
    if (is_wholly_in_own_area(umpire, pitch, touch, place)) {
        umpire_call(umpire, pitch, EVENT_DEFENDER_IN_AREA, touch.team);
        umpire_award(umpire, pitch, penalty_for(umpire, &pitch->field, team_other(touch.team)));
    } else if (is_same_robot(watch->taker, touch)) {
        umpire_punish(umpire, pitch, EVENT_DOUBLE_TOUCH, touch.team, umpire->award.spot);
    } else if (vec2_distance(ball, watch->dribble_from) > LONGEST_DRIBBLE) {
        umpire_punish(umpire, pitch, EVENT_DRIBBLING, touch.team, watch->dribble_from);
    } else {
        watch->taker = (Touch){0};
    }
}

void watch_touches(Umpire *umpire, const Pitch *pitch)
{
    Watch *watch = &umpire->watch;
    const BallState *ball = &pitch->ball;
    for (uint32_t i = 0;
         (pitch->touching[0] | pitch->touching[1]) && i < 2 * MAX_ROBOTS && umpire->running; i++) {
        if (pitch->touching[i % 2] >> i / 2 & 1) {
            judge_touch(umpire, pitch, (Touch){pitch->now, i % 2, i / 2});
        }
    }
    if (watch->dribbler.time_ns != 0 &&
        robot_contact(&pitch->robots[watch->dribbler.team][watch->dribbler.robot].state,
                      ball->position)
                .gap > VISIBLE_GAP) {
        watch->dribbler = (Touch){0};
    }
    watch->highest[TEAM_BLUE] = maxf(watch->highest[TEAM_BLUE], ball->height);
    watch->highest[TEAM_YELLOW] = maxf(watch->highest[TEAM_YELLOW], ball->height);
    if (vec2_dot(ball->velocity, ball->velocity) + square(ball->climb) > square(FASTEST_BALL)) {
        umpire_call(umpire, pitch, EVENT_BALL_SPEED, pitch->last_touch.team);
    }
}
