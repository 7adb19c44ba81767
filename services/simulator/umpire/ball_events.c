/* Goals, balls out, stalemates and the end of a penalty. */
#include "services/simulator/umpire/duties.h"

#include "libshared/physics/contact.h"

#define HIGHEST_GOAL 0.15f
#define FOUL_SPOILS_GOAL (2 * SECOND)
#define PROGRESS 0.2f
#define WALL_HEIGHT 0.1f
/* What a person would not notice of a penalty going backwards. */
#define PENALTY_SLIP 0.1f

static Vec2 goal_kick_spot(const Pitch *pitch)
{
    const Vec2 half = pitch->field.half_size;
    return vec2(copysignf(half.x - 1, pitch->ball.position.x),
                copysignf(half.y, pitch->ball.position.y));
}

static void judge_goal(Umpire *umpire, const Pitch *pitch, Team scorers)
{
    const Sheet *sheet = &umpire->sheets[scorers];
    const bool penalty = umpire->award.kind == RESTART_PENALTY;
    if ((umpire->watch.highest[scorers] > HIGHEST_GOAL && !penalty &&
         pitch->last_kick.team == scorers) ||
        sheet->too_many_ns > 0 ||
        (sheet->fouled_ns != 0 && pitch->now - sheet->fouled_ns < FOUL_SPOILS_GOAL)) {
        umpire_punish(umpire, pitch, EVENT_INVALID_GOAL, scorers, goal_kick_spot(pitch));
    } else {
        after_attempt(umpire, pitch, scorers, true);
    }
}

/* Whether the ball will still be in the air when it reaches the wall. */
static bool clears_wall(const Pitch *pitch)
{
    const BallState *ball = &pitch->ball;
    const Vec2 walls = pitch->field.walls;
    const float time_s = minf((walls.x - copysignf(1, ball->velocity.x) * ball->position.x) /
                                  maxf(fabsf(ball->velocity.x), 1e-3f),
                              (walls.y - copysignf(1, ball->velocity.y) * ball->position.y) /
                                  maxf(fabsf(ball->velocity.y), 1e-3f));
    return ball_after(*ball, &pitch->ball_model, time_s).height > WALL_HEIGHT;
}

static void judge_ball_out(Umpire *umpire, const Pitch *pitch)
{
    const Field *field = &pitch->field;
    const Vec2 ball = pitch->ball.position;
    const Team last = pitch->last_touch.team;
    const Team defenders = ball.x * end_of(umpire, TEAM_BLUE) > 0 ? TEAM_BLUE : TEAM_YELLOW;
    const Vec2 from = umpire->watch.touched_in_play ? umpire->watch.touched_at : umpire->award.spot;
    const bool over_goal_line = fabsf(ball.x) > field->half_size.x + BALL_RADIUS;
    const bool from_kickoff =
        umpire->award.kind == RESTART_KICKOFF && !umpire->watch.touched_in_play;
    if (over_goal_line && fabsf(ball.y) < field->goal_half_width &&
        pitch->ball.height < GOAL_HEIGHT) {
        judge_goal(umpire, pitch, team_other(defenders));
    } else if (umpire->award.kind == RESTART_PENALTY) {
        after_attempt(umpire, pitch, umpire->award.team, false);
    } else if (over_goal_line && last != defenders && from.x * ball.x < 0 && !from_kickoff &&
               !is_division_a(field)) {
        umpire_punish(umpire, pitch, EVENT_AIMLESS_KICK, last, from);
    } else {
        const Vec2 corner = {ball.x, copysignf(field->half_size.y, ball.y)};
        umpire_punish(umpire, pitch, clears_wall(pitch) ? EVENT_BOUNDARY_CROSSING : EVENT_BALL_OUT,
                      last,
                      !over_goal_line     ? ball
                      : last == defenders ? corner
                                          : goal_kick_spot(pitch));
    }
}

static void watch_penalty(Umpire *umpire, const Pitch *pitch)
{
    Watch *watch = &umpire->watch;
    const Team attackers = umpire->award.team;
    const float x = -end_of(umpire, attackers) * pitch->ball.position.x;
    const bool met = pitch->last_touch.team != attackers && watch->touched_in_play;
    watch->shot = met ? watch->shot : pitch->ball.velocity;
    watch->penalty_x = maxf(watch->penalty_x, x);
    if (pitch->now > umpire->deadline_ns || x < watch->penalty_x - PENALTY_SLIP ||
        (met && vec2_dot(watch->shot, pitch->ball.velocity) <= 0)) {
        after_attempt(umpire, pitch, attackers, false);
    }
}

void watch_ball(Umpire *umpire, const Pitch *pitch, Random *random)
{
    Watch *watch = &umpire->watch;
    const Field *field = &pitch->field;
    const Vec2 ball = pitch->ball.position;
    const bool in_area = outside_area(field, copysignf(1, ball.x), ball) < 0;
    watch->in_area_ns = in_area ? watch->in_area_ns : pitch->now;
    if (vec2_distance(ball, watch->anchor) > PROGRESS || in_area) {
        watch->anchor = ball;
        watch->progress_ns = pitch->now;
    }
    if (fabsf(ball.x) > field->half_size.x + BALL_RADIUS ||
        fabsf(ball.y) > field->half_size.y + BALL_RADIUS) {
        judge_ball_out(umpire, pitch);
    } else if (umpire->award.kind == RESTART_PENALTY) {
        watch_penalty(umpire, pitch);
    } else if (pitch->now - watch->in_area_ns > patience_of(field)) {
        umpire_punish(umpire, pitch, EVENT_KEEPER_HELD_BALL,
                      ball.x * end_of(umpire, TEAM_BLUE) > 0 ? TEAM_BLUE : TEAM_YELLOW, ball);
    } else if (pitch->now - watch->progress_ns > patience_of(field)) {
        umpire_call(umpire, pitch, EVENT_NO_PROGRESS, TEAM_BLUE);
        umpire_call(umpire, pitch, EVENT_NO_PROGRESS, TEAM_YELLOW);
        umpire_award(
            umpire, pitch,
            (Award){RESTART_FORCE, random_chance(random, 0.5f) ? TEAM_BLUE : TEAM_YELLOW, ball});
    }
}
