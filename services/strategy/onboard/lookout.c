#include "services/strategy/onboard/lookout.h"

#include "libshared/debug/debug.h"
#include "libshared/league/field.h"
#include "libshared/physics/robot.h"

/* Long enough to pan there and take some pictures. */
#define DWELL (500 * MILLISECOND)

static const struct {
    const char *name;
    /* How long its target can go unwatched. */
    float patience_s;
} VIGILS[] = {
    [FIND_THEIR_GOAL] = {"upper: B1.2 find their goal", 0.5f},
    [FIND_OUR_GOAL] = {"upper: B1.3 find our goal", 2},
    [FIND_BALL] = {"upper: B1.1 find the ball", 0.1f},
    [LOCK_GOAL] = {"upper: B2.6 lock on the goal", 0.6f},
    [LOCK_BALL] = {"upper: B2.7 lock on the ball", 0.2f},
    [LOCK_OBSTACLE] = {"upper: B2.9 lock on the obstacle", 1},
};

static Vec2 target_of(Vigil vigil, const WorldFrame *world, const Robot *obstacle)
{
    if (vigil == LOCK_OBSTACLE && obstacle) {
        return obstacle->state.position;
    }
    return vigil == LOCK_BALL
               ? world->ball.state.position
               : field_goal(&world->field, vigil == FIND_OUR_GOAL ? OUR_END : THEIR_END);
}

static bool is_of_use(Vigil vigil, const StrategyInput *in, const Robot *robot,
                      const Robot *obstacle)
{
    const WorldFrame *world = in->world;
    const OnboardParams *params = &in->settings->params.onboard;
    const Vec2 local = robot_local(&robot->state, target_of(vigil, world, obstacle));
    const bool in_reach = vec2_length(local) > params->blind_range &&
                          fabsf(vec2_angle(local)) < params->pan_limit + params->pan_view / 3;
    const bool lost = world->stamp.now_ns - world->senses.their_goal_ns > GOAL_LOST;
    const bool uses[] = {[FIND_THEIR_GOAL] = !world->senses.located,
                         [FIND_OUR_GOAL] = world->senses.located && lost && in_reach,
                         [FIND_BALL] = world->senses.located && !world->ball.present,
                         [LOCK_GOAL] = world->senses.located && in_reach && world->ball.present,
                         [LOCK_BALL] = world->senses.located && in_reach && world->ball.present,
                         [LOCK_OBSTACLE] = world->senses.located && in_reach && obstacle};
    return uses[vigil];
}

Gaze lookout_step(Lookout *lookout, const StrategyInput *in, const Robot *robot,
                  const Robot *obstacle)
{
    const WorldFrame *world = in->world;
    const OnboardParams *params = &in->settings->params.onboard;
    const Nanos now = world->stamp.now_ns;
    if (params->cameras <= LENS_PANNING) {
        return (Gaze){0};
    }
    lookout->left_ns[lookout->vigil] = now;
    if (now - lookout->since_ns > DWELL || !is_of_use(lookout->vigil, in, robot, obstacle)) {
        float most = -1;
        for (Vigil vigil = FIND_THEIR_GOAL; vigil <= LOCK_OBSTACLE; vigil++) {
            const float need =
                minf(seconds(now - lookout->left_ns[vigil]), 5) / VIGILS[vigil].patience_s;
            if (need > most && is_of_use(vigil, in, robot, obstacle)) {
                most = need;
                lookout->vigil = vigil;
                lookout->since_ns = now;
            }
        }
    }
    debug_reason(in->debug, world->senses.robot, VIGILS[lookout->vigil].name);
    if (lookout->vigil != FIND_THEIR_GOAL && lookout->vigil != FIND_BALL) {
        return (Gaze){true,
                      .direction = vec2_angle(vec2_sub(target_of(lookout->vigil, world, obstacle),
                                                       robot->state.position))};
    }
    const float reach = params->pan_limit - params->pan_view / 3;
    lookout->sweeps_right =
        fabsf(world->senses.pan) > reach ? world->senses.pan > 0 : lookout->sweeps_right;
    return (Gaze){true, .direction = robot->state.heading +
                                     (lookout->sweeps_right ? -1.0f : 1.0f) * params->pan_limit};
}
