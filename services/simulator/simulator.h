/* A field, its cameras and its referee. It takes and gives only the league's packets.
 *
 *   pitch      the physics, with motors and ball_contact
 *   cameras    what SSL-Vision would send
 *   receiver   the robots' end of the radio
 *   umpire/    the referee, and the match's statistics
 *   onboard/   instead of the teams and the cameras, one robot with its own eyes
 *   station    sockets, for the simulator as a process */
#pragma once

#include "libshared/league/game_log.h"
#include "services/simulator/cameras.h"
#include "services/simulator/onboard/scenario.h"
#include "services/simulator/receiver.h"
#include "services/simulator/umpire/umpire.h"

/* Enough for the most cameras at their highest rate and longest delay. */
constexpr int DELAY_CAPACITY = 128;
constexpr int CAMERA_PACKET_BYTES = 2048;

typedef struct {
    Nanos due_ns;
    size_t size;
    uint8_t bytes[CAMERA_PACKET_BYTES];
} DelayedPacket;

/* A team's commands, on their way to its robots. */
typedef struct {
    Nanos due_ns;
    Team team;
    Command commands[MAX_ROBOTS];
} Transmission;

typedef struct {
    Pitch pitch;
    Umpire umpire;
    Nanos next_announcement_ns;
    SimCamera cameras[MAX_CAMERAS];
    uint32_t camera_count;
    DelayedPacket delayed[DELAY_CAPACITY];
    uint64_t queued, sent;
    Transmission on_air[2 * DELAY_CAPACITY];
    uint64_t transmitted, delivered;
    Random random;
    Arena arena;
    /* If present, it takes the place of the teams, the cameras and the referee's judgement. */
    Rover rover;
    Script script;
} Simulator;

void simulator_start(Simulator *simulator, const SimulatorParams *params, Nanos now);

/* Turns a simulator that has just started into one of a single robot with its own eyes. */
void simulator_board(Simulator *simulator, const ParamsFrame *settings, const MapFrame *map);

/* Runs up to `now`, stopping at each packet that is due. False once there are no more. */
bool simulator_next(Simulator *simulator, const SimulatorParams *params, Nanos now, Packet *packet,
                    RecordType *type);

/* When simulator_next next has something to do. */
Nanos simulator_due(const Simulator *simulator);

/* Takes a team's RobotControl packet, and turns it into the reply. */
Verdict simulator_command(Simulator *simulator, const SimulatorParams *params, Team team,
                          Packet *packet);

/* Moves the ball or a robot by hand, or overrules the referee. */
void simulator_meddle(Simulator *simulator, const MeddleFrame *meddling);

/* Starts another match, with the cameras and the command counter running on. */
void simulator_play_again(Simulator *simulator, const SimulatorParams *params);
