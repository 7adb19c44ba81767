/* Keeps a simulated match going: kick-offs, goals, balls out and stalemates. It calls no fouls, and
 * puts the ball in place by hand. */
#pragma once

#include "libshared/math/random.h"
#include "libshared/net/packet.h"
#include "services/simulator/pitch.h"

typedef struct {
    Call command;
    uint32_t counter;
    Nanos commanded_ns;
    /* What follows the stoppage, and where the ball goes for it. */
    Call next;
    Vec2 spot;
    bool placed;
    /* A person has stopped play, and only a person restarts it. */
    bool held;
    uint32_t goals[2];
    uint32_t robots_allowed;
    /* Where the ball last made progress from, and when. */
    Vec2 anchor;
    Nanos progress_ns;
} Umpire;

Umpire umpire_start(const Pitch *pitch);

void umpire_step(Umpire *umpire, Pitch *pitch, Random *random);

/* A person's command. HALT and STOP last until the next one; after any other the match runs on. */
void umpire_overrule(Umpire *umpire, Pitch *pitch, Call command);

/* The game controller's packet. */
void umpire_announce(const Umpire *umpire, Nanos now, Packet *packet);
