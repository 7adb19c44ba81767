/* What to do with the ball: every shot, pass and carry is scored as a share of a goal. */
#pragma once

#include "services/strategy/team/roles.h"

typedef enum {
    ACTION_NONE,
    ACTION_SHOOT,
    ACTION_PASS,
    ACTION_ADVANCE,
    ACTION_DRIBBLE,
    ACTION_SHIELD,
    ACTION_CLEAR
} ActionKind;

typedef struct {
    ActionKind kind;
    Vec2 target;
    Kicker kick;
    float score;
    /* A pass's receiver; whether it will shoot at once; where it, or a dribbler, aims. */
    int receiver;
    bool one_touch;
    Vec2 shot;
    /* The tactic that a pass is part of, if it has one. */
    bool has_tactic;
    Occasion tactic;
} Action;

/* The robot that will play the ball. */
typedef struct {
    int id;
    Intercept meet;
    /* The way that it will face on getting the ball. */
    Vec2 facing;
    /* The ball is a pass, which it could kick on at the first touch. */
    bool receiving;
    /* It may touch the ball only once. */
    bool restarting;
    /* For how long it has had the ball, and where it got it. */
    float held_s;
    Vec2 held_from;
    /* What it meant to do a moment ago, and by how much another action must be better. */
    Action last;
    float loyalty;
    /* Where each teammate is going. */
    const Job *jobs;
    /* A teammate whose pass is part of a set piece or a one-two, or NOBODY. */
    int favoured;
    bool favours_chip;
    /* The two have passed to and fro long enough, so that one is not offered the ball. */
    bool tired_of_favoured;
    /* By Occasion, how much each tactic is favoured; 1 is neither more nor less. */
    float weights[OCCASION_CROSS + 1];
} Carrier;

Action attack_choose(const Situation *situation, const Carrier *carrier);

/* The best shot from a place, for a defence that has this long to get ready. An aim near that of
 * the `last` action, if it was a shot, is worth more: a turn to it has been made already. */
Action attack_shot(const Situation *situation, Vec2 from, float delay_s, const Action *last);

Kicker attack_pass_kick(const Situation *situation, float length, bool chip);

/* Whether the action can be done at the first touch. */
bool attack_is_one_touch(const Carrier *carrier, Vec2 target);
