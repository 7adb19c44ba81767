/* The second and third layers: how many robots defend, and who does which job. */
#pragma once

#include "services/strategy/team/situation.h"

typedef enum {
    FORMATION_BALANCED,
    FORMATION_ATTACK,
    FORMATION_DEFENCE
} Formation;

/* How many of this many field players defend. With four, these are 1-2-2, 1-1-3 and 1-3-1. */
int formation_defenders(Formation formation, int players);

/* Who gives way to whom. Other jobs have 1 if they are urgent, and else 0. */
enum {
    RECEIVER_PRIORITY = 2,
    ATTACKER_PRIORITY,
    KEEPER_PRIORITY
};

typedef struct {
    Intent intent;
    /* About where the robot will be. */
    Vec2 place;
    /* How much it matters that it is there soon; 1 for most. */
    float urgency;
    const char *reason;
} Job;

typedef struct {
    Job list[MAX_ROBOTS];
    /* Jobs past `room` are dropped. */
    int count, room;
} Jobs;

Job job_at(Role role, Skill skill, Vec2 place, float urgency, const char *reason);

void jobs_add(Jobs *jobs, Role role, Skill skill, Vec2 place, float urgency, const char *reason);

/* Gives the jobs to as many robots of `free`, by id in `held`, which has their last jobs. */
void roles_assign(const Situation *situation, const Jobs *jobs, uint32_t free, Job *held);

/* Who goes for the ball. `holder` has been doing so since `since_ns`, or is NOBODY. */
int roles_choose_player(const Situation *situation, const Job *held, int holder, Nanos since_ns);
