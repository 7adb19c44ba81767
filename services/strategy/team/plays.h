/* Chooses from the playbook by weight, and moves each weight by how its play turns out. */
#pragma once

#include "libshared/math/random.h"
#include "services/strategy/team/situation.h"

/* A play whose result is not yet known. Zero is none. */
typedef struct {
    uint32_t key;
    Nanos since_ns;
    uint32_t goals, command_counter;
    /* The best that has come of it so far. */
    float result;
} Attempt;

/* Makes the lessons match the playbook, keeping what is known of each play that has not changed. */
void plays_follow(Lessons *lessons, const Playbook *playbook);

/* The index of a play for the occasion, drawn by weight; NOBODY if there is none. */
int plays_draw(const Lessons *lessons, const Playbook *playbook, Occasion when, Random *random);

/* The sum of the weights for an occasion. */
float plays_weight(const Lessons *lessons, const Playbook *playbook, Occasion when);

/* Does nothing while another attempt is open. */
void plays_begin(Attempt *attempt, Lessons *lessons, int play, const Situation *situation);

/* Learns from the attempt once it is over. */
void plays_watch(Attempt *attempt, Lessons *lessons, const Situation *situation, bool has_shot,
                 bool has_passed);
