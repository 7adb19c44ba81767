/* What the parts of attack_choose share. Each offers its actions to the best so far. */
#pragma once

#include "services/strategy/team/attack.h"

typedef struct {
    const Situation *situation;
    const Carrier *carrier;
    Action best;
} Choice;

/* Whether an action of this score, before its turn is paid for, could become the best. */
bool choice_could_take(const Choice *choice, const Action *action);

/* Turning takes time, in which an opponent may arrive; and a change of mind wastes a turn. */
void choice_consider(Choice *choice, Action action);

/* From the carrier's getting the ball, or from now if it has it, to a kick at the target. */
float choice_turning_s(const Choice *choice, Vec2 target);

/* The chance that no teammate but the receiver is in a kick's way. */
float choice_past_mates(const Choice *choice, int receiver, Vec2 target, bool chip);

/* The keeper's reach is the least certain part of a rating, and grows with the range. */
float long_shot_trust(const Situation *situation, Vec2 from);

/* Whether a ball may be sent there: well inside the lines, and outside both areas. */
bool is_playable(const Field *field, Vec2 point);

/* To the nearest opponent. */
float room_at(const Crowd *crowd, Vec2 point);

/* passes.c */
void consider_passes(Choice *choice);

/* carries.c: everything that keeps the ball, or knocks it into space. */
void consider_carries(Choice *choice);
