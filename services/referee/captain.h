/* Decides what to ask of the game controller. */
#pragma once

#include "schemas/frames.h"

typedef struct {
    /* Where it last stood, and how far it has been told to go since. */
    Vec2 anchor, told;
    Nanos seen_ns;
} Fitness;

/* Zero is a fresh start. */
typedef struct {
    Fitness robots[MAX_ROBOTS];
    View view;
    Nanos stepped_ns;
    /* A bit for each broken robot that has had its substitution. */
    uint32_t attended;
} Captain;

typedef struct {
    const WorldFrame *world;
    const CommandsFrame *commands;
    const RefereeFrame *referee;
    const RefereeParams *params;
} CaptainInput;

/* To be called several times a second. */
Wishes captain_step(Captain *captain, const CaptainInput *in, Nanos now);
