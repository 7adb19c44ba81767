/* The first layer: who can get to the ball, and where the danger is. */
#pragma once

#include "libshared/league/field.h"
#include "libshared/physics/intercept.h"
#include "libshared/physics/robot.h"
#include "libshared/strategy/strategy.h"
#include "services/strategy/team/rating.h"

constexpr int NOBODY = -1;

/* Loops over the ids whose bits are set. */
#define EACH_ID(id, mask)                                                                          \
    for (int(id) = 0; (id) < MAX_ROBOTS; (id)++)                                                   \
        if ((mask) >> (id) & 1)

typedef struct {
    const WorldFrame *world;
    const StrategyParams *params;
    /* The team's, which opponents are taken to have too, and each of our robots'. */
    Limits limits, own_limits[MAX_ROBOTS];
    Nanos now;
    /* The restart under way, or in a stoppage the one to come; and whether it is ours. */
    Phase restart;
    bool ours;
    /* What play is arranged round: where the ball is, was last seen, or is being placed. */
    Vec2 focus;
    /* A bit for each of our robots that is free to be given a job. */
    uint32_t free;
    /* Where and when each of those can get to the ball, and how soon the first of each team can. */
    Intercept meets[MAX_ROBOTS];
    float our_s, their_s;
    /* The opponent that has the ball, or NULL. */
    const RobotState *holder;
    /* Where their next shot or pass would come from. */
    Vec2 threat;
    /* Our dribblers, and how quickly we turn and kick. */
    bool firm;
    float spin_acceleration, kick_speed;
    Crowd crowd;
} Situation;

/* `free` are our field players. */
void situation_read(Situation *situation, const StrategyInput *in, uint32_t free, Vec2 last_seen);

/* From having the ball, or from its arrival, to kicking it this far round from where it came. */
float situation_turning_s(const Situation *situation, float turn, bool receiving);

/* A pass leaves faster than it arrives. */
static inline float situation_mean_pass_speed(const Situation *situation)
{
    return situation->params->pass_speed + 0.6f;
}

/* A flat pass that leaves now, at this mean speed. */
Pass situation_pass(const Situation *situation, Vec2 from, float speed);

static inline bool is_in_area(const Field *field, float end, Vec2 point, float slack)
{
    return box_distance(field_defense_area(field, end), point) < slack;
}
