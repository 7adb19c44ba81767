#include "services/simulator/umpire/scorer.h"

#include "libshared/physics/ball.h"

#define SHORTEST_PASS 0.5f

#define EVENT_KIND(id, name, counted) {name, counted},
const EventKind EVENT_KINDS[EVENT_COUNT] = {EVENTS(EVENT_KIND)};

static bool is_on_target(const Pitch *pitch, float end)
{
    const BallState *ball = &pitch->ball;
    const float to_go = pitch->field.half_size.x - end * ball->position.x;
    return !ball_is_flying(ball) && end * ball->velocity.x > 0.5f &&
           end * ball_after(*ball, &pitch->ball_model, 3).position.x > pitch->field.half_size.x &&
           fabsf(ball->position.y + ball->velocity.y * to_go / (end * ball->velocity.x)) <
               pitch->field.goal_half_width;
}

void scorer_watch(Scorer *scorer, const Pitch *pitch, bool playing, float blue_end,
                  Tally *const *tallies)
{
    const Touch touch = pitch->last_touch;
    if (!playing) {
        *scorer = (Scorer){0};
        return;
    }
    tallies[touch.team]->possession_ns += PITCH_STEP;
    if (touch.time_ns != pitch->now) {
        return;
    }
    if (scorer->kick.time_ns != 0 &&
        (touch.team != scorer->kick.team || touch.robot != scorer->kick.robot)) {
        const bool pass = touch.team == scorer->kick.team &&
                          vec2_distance(pitch->ball.position, scorer->kicked_from) > SHORTEST_PASS;
        tallies[touch.team]->passes += pass;
        scorer->passes[touch.team] += pass;
        scorer->kick = (Touch){0};
    }
    if (pitch->last_kick.time_ns == pitch->now) {
        const Team team = pitch->last_kick.team;
        scorer->kick = pitch->last_kick;
        scorer->kicked_from = pitch->ball.position;
        scorer->passes[1 - team] = 0;
        tallies[team]->shots += is_on_target(pitch, team == TEAM_BLUE ? -blue_end : blue_end);
    }
}
