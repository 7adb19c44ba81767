/* The rules let one robot come to the ball at our kick-off, penalty or placement. */
#pragma once

#include "schemas/frames.h"

/* Zero is a fresh start. */
typedef struct {
    uint32_t id;
    bool chosen;
} Taker;

/* It is the attacker, or with none whoever wants to be nearest the ball. */
void taker_choose(Taker *taker, const WorldFrame *world, const Intent *intents);
