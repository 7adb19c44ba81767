#include "services/cli/drill/drill.h"

#define SETTLING (2500 * MILLISECOND)
/* No keeper can move sooner after a kick: the cameras' delay, two frames and its wheels. */
#define REACTION_S 0.08f
#define ACCELERATION 3.0f

enum {
    WAITING,
    SHOT
};

static void set_up(DrillRun *run)
{
    const Vec2 goal = field_goal(&run->pitch->field, OUR_END);
    Vec2 ball = {0, 99};
    while (vec2_distance(ball, goal) > 6 || fabsf(ball.y) > 2 * (ball.x - goal.x)) {
        ball = drill_point(run, 0.2f);
    }
    run->pitch->ball = (BallState){.position = ball};
    drill_add_robot(run, TEAM_BLUE, 0, vec2(goal.x + 0.3f, 0));
    run->intents[0] = (Intent){true, .skill = SKILL_KEEP_GOAL};
}

/* Whether full acceleration from where the keeper stands gets its body to the ball's line. */
static bool is_reachable(const Pitch *pitch, const BallState *shot)
{
    const Vec2 way = vec2_unit(shot->velocity);
    const Vec2 keeper = vec2_sub(pitch->robots[TEAM_BLUE][0].state.position, shot->position);
    const float time_s = ball_time_to(shot, &pitch->ball_model, vec2_dot(keeper, way)) - REACTION_S;
    return fabsf(vec2_cross(way, keeper)) <
           ROBOT_RADIUS + ACCELERATION * square(maxf(time_s, 0)) / 2;
}

static DrillResult judge(DrillRun *run)
{
    Pitch *pitch = run->pitch;
    const Field *field = &pitch->field;
    if (run->stage == WAITING && pitch->now - run->started_ns > SETTLING) {
        const Vec2 aim = {-field->half_size.x, random_between(&run->random, -1, 1) *
                                                   (field->goal_half_width - 2 * BALL_RADIUS)};
        const BallState shot = ball_kicked(pitch->ball.position,
                                           vec2_scale(vec2_direction(pitch->ball.position, aim),
                                                      random_between(&run->random, 4, 6.5f)),
                                           0, &pitch->ball_model);
        if (is_reachable(pitch, &shot)) {
            pitch->ball = shot;
            run->stage = SHOT;
            run->started_ns = pitch->now;
        }
    }
    if (pitch->ball.position.x < -field->half_size.x - BALL_RADIUS) {
        return fabsf(pitch->ball.position.y) < field->goal_half_width ? DRILL_FAILED
                                                                      : DRILL_SUCCEEDED;
    }
    return run->stage == SHOT && pitch->ball.velocity.x >= 0 ? DRILL_SUCCEEDED : DRILL_RUNNING;
}

const Drill KEEPER_DRILL = {"keeper",
                            "Stop a shot of 4 to 6.5 m/s that the keeper can physically reach",
                            NULL,
                            6,
                            set_up,
                            judge,
                            .moves_the_ball = true};
