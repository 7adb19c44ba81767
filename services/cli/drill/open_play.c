/* Whole teams, from the moment that one of them has the ball until it scores or loses it. */
#include "services/cli/drill/drill.h"

/* The ball is lost once the other team has been the last to touch it for this many steps. */
constexpr int LOST_STEPS = 600;
constexpr int SURVIVING_S = 15;

static bool is_crowded(const Pitch *pitch, Vec2 place)
{
    bool crowded = vec2_distance(place, pitch->ball.position) < 0.8f;
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Body *robot = &pitch->robots[i % 2][i / 2];
        crowded |= robot->present && vec2_distance(robot->state.position, place) < 0.3f;
    }
    return crowded;
}

/* `end` is the sign of x at the goal that is attacked, and both teams lean towards it. */
static void line_up(DrillRun *run, Team attackers, float end, Vec2 ball)
{
    Pitch *pitch = run->pitch;
    const float half = pitch->field.half_size.x;
    pitch->ball = (BallState){.position = ball};
    pitch->last_touch.team = attackers;
    drill_add_robot(run, TEAM_BLUE, 0, vec2(0.3f - half, 0));
    drill_add_robot(run, TEAM_YELLOW, 0, vec2(half - 0.3f, 0));
    drill_add_robot(run, attackers, 1, vec2_towards(ball, vec2(0, 0), 0.25f));
    for (uint32_t i = 2; i < 2 * run->umpire->full_strength; i++) {
        const Team team = (Team)(i % 2);
        while (!pitch->robots[team][i / 2].present) {
            const Vec2 place = drill_point(run, 0.3f);
            if (end * place.x > (team == attackers ? -0.5f * half : 0) &&
                !is_crowded(pitch, place)) {
                drill_add_robot(run, team, i / 2, place);
            }
        }
    }
}

static Vec2 midfield(DrillRun *run)
{
    return random_point(&run->random, vec2_scale(run->pitch->field.half_size, 0.5f));
}

static bool is_over(DrillRun *run, Team attackers)
{
    const Pitch *pitch = run->pitch;
    run->stage = pitch->last_touch.team == attackers ? 0 : run->stage + 1;
    return run->stage > LOST_STEPS ||
           !field_contains(&pitch->field, pitch->ball.position, BALL_RADIUS);
}

static void set_up_attack(DrillRun *run)
{
    line_up(run, TEAM_BLUE, THEIR_END, midfield(run));
}

static DrillResult judge_attack(DrillRun *run)
{
    const bool out = run->pitch->ball.position.x > run->pitch->field.half_size.x;
    return !is_over(run, TEAM_BLUE)    ? DRILL_RUNNING
           : out && drill_is_goal(run) ? DRILL_SUCCEEDED
                                       : DRILL_FAILED;
}

static void set_up_free_kick(DrillRun *run)
{
    const Vec2 half = run->pitch->field.half_size;
    const float x = random_between(&run->random, 0, half.x - 0.2f);
    run->umpire->award.spot =
        vec2(x, random_chance(&run->random, 0.5f) ? half.y - 0.2f : 0.2f - half.y);
    line_up(run, TEAM_BLUE, THEIR_END, run->umpire->award.spot);
    umpire_overrule(run->umpire, run->pitch, CALL_DIRECT_BLUE);
}

static void set_up_defence(DrillRun *run)
{
    line_up(run, TEAM_YELLOW, OUR_END, midfield(run));
}

static DrillResult judge_defence(DrillRun *run)
{
    const Pitch *pitch = run->pitch;
    const bool conceded = pitch->ball.position.x < -pitch->field.half_size.x &&
                          fabsf(pitch->ball.position.y) < pitch->field.goal_half_width;
    if (!is_over(run, TEAM_YELLOW) && seconds(pitch->now - run->started_ns) < SURVIVING_S) {
        return DRILL_RUNNING;
    }
    return conceded ? DRILL_FAILED : DRILL_SUCCEEDED;
}

const Drill ATTACK_DRILL = {
    "attack",       "Score against `default` from midfield, without losing the ball",
    "default",      SURVIVING_S,
    set_up_attack,  judge_attack,
    .opposed = true};
const Drill FREE_KICK_DRILL = {
    "free-kick",
    "The same from a free kick at the touch line, past a robot that shadows the taker",
    "default",
    SURVIVING_S,
    set_up_free_kick,
    judge_attack,
    .opposed = true};
const Drill DEFENCE_DRILL = {"defence",      "Keep out such an attack for 15 s, or end it",
                             "default",      SURVIVING_S + 1,
                             set_up_defence, judge_defence,
                             .opposed = true};
