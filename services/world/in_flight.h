/* The commands that our robots have been sent and the cameras have not yet shown. Replaying them
 * tells where a robot will be when the next command reaches it. */
#pragma once

#include "schemas/frames.h"

/* Enough for the longest delay at the highest rate of sending. */
constexpr int IN_FLIGHT_CAPACITY = 256;

typedef struct {
    Nanos sent_ns;
    Team team;
    /* A bit for each robot addressed. */
    uint32_t addressed;
    Vec2 velocity[MAX_ROBOTS];
    float spin[MAX_ROBOTS];
} SentCommands;

typedef struct {
    SentCommands sent[IN_FLIGHT_CAPACITY];
    uint64_t count;
} InFlight;

void in_flight_add(InFlight *in_flight, const CommandsFrame *commands);

/* The spin that a robot had last been told by this time; 0 if it was told nothing. */
float in_flight_spin(const InFlight *in_flight, Team team, uint32_t id, Nanos time);

/* Drives a robot through the commands sent between two times. False if it was sent none. */
bool in_flight_replay(const InFlight *in_flight, Team team, uint32_t id, Nanos from, Nanos to,
                      RobotState *robot);

/* For times that go back in steps from `from`: how far the commands sent between each and the
 * newest told a robot to go, forward and left. False unless it was commanded all that while. */
bool in_flight_trail(const InFlight *in_flight, uint32_t id, Nanos from, Nanos step, int count,
                     Vec2 *trail);
