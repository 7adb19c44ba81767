/* What the team remembers, and what its parts call each other with. */
#pragma once

#include "services/strategy/team/attack.h"
#include "services/strategy/team/plays.h"
#include "services/strategy/team/support.h"

/* From the ball, where the taker of a restart waits to be let go. */
#define READY_DISTANCE 0.21f
/* A slower ball is no longer a pass. */
#define PASS_DIES 0.7f

typedef struct {
    bool chosen;
    Occasion when;
    /* Its index in the playbook, or NOBODY to improvise. */
    int play;
    /* The sign of y on the ball's side. */
    float side;
    /* The runners have set off; the taker has been let go. */
    bool running, released;
    int receiver;
} SetPiece;

/* Zero is a fresh start. */
typedef struct {
    Nanos thought_ns;
    /* As they were then. */
    Game game;
    View view;
    uint32_t present;
    uint64_t params_seq;
    Vec2 ball;

    Job jobs[MAX_ROBOTS];
    Formation formation;
    Nanos formation_ns;
    /* The robot that goes for the ball, since when, and since when it has had it. */
    int player;
    Nanos player_ns, held_ns;
    Vec2 held_from;
    Action action;
    /* A pass on its way, or ACTION_NONE; who made it, and where that robot runs on to. */
    Action pass;
    Touch passed;
    Vec2 run;
    /* How many passes in a row have gone straight back. */
    int returns;
    Support support;
    SetPiece set_piece;
    Attempt attempt;
    Random random;
} Squad;

/* One moment's thought. */
typedef struct {
    Squad *squad;
    const StrategyInput *in;
    Situation situation;
    /* Those that have no job yet, and the jobs that they will share. */
    uint32_t free;
    Jobs jobs;
    Vec2 ball;
} Huddle;

/* huddle.c. Takes a robot out of those that share the rest of the jobs. */
void huddle_give(Huddle *huddle, int id, Job job);

/* Adds the defence's jobs. Those that are left will support a ball that is played from here. */
void huddle_fill(Huddle *huddle, Vec2 ball);

/* Whoever has no other job finds room for a pass. */
void huddle_support(Huddle *huddle);

/* pass_watch.c. Notes a kick of ours, and forgets a pass that has arrived or gone astray. */
void follow_pass(Huddle *huddle);

/* on_ball.c */
void play_ball(Huddle *huddle);
Carrier carrier_of(const Huddle *huddle, int id);
/* Sends the robot to do squad->action, and a receiver to meet it. */
void carry_out(Huddle *huddle, const Carrier *carrier);

/* restarts.c */
void play_restart(Huddle *huddle);

/* penalty.c */
void play_penalty(Huddle *huddle);

static inline Job job_at_ball(Skill skill, Vec2 target, Vec2 place, const char *reason)
{
    return (Job){{true, .role = ROLE_ATTACKER, .skill = skill, .target = target, .place = place,
                  .priority = ATTACKER_PRIORITY},
                 place,
                 1,
                 reason};
}
