/* This process as the field: it sends camera and referee packets to a real stack over loopback,
 * and takes its commands, as robots would. The stack plays blue, against a team in this process. */
#pragma once

#include "libshared/net/endpoint.h"
#include "libshared/status/snapshot.h"
#include "services/cli/lockstep/team.h"
#include "services/simulator/station.h"
#include "tests/support/program.h"

typedef struct Rig Rig;

struct Rig {
    const char *instance;
    Params params;
    Simulator simulator;
    Station station;
    LockstepTeam opponent;
    Program run;
    Packet packet;

    /* Faults to play. */
    bool referee_silent;
    uint32_t dead_cameras;
    /* The umpire is overruled with this command while `overruled`. */
    bool overruled;
    Call command;

    /* What has been received. Times are the kernel's. */
    Command commands[MAX_ROBOTS];
    uint64_t received;
    Nanos received_ns, longest_gap;

    /* Optional: called just before a camera packet is sent, and after a command packet is read. */
    void (*on_camera)(Rig *rig);
    void (*on_commands)(Rig *rig);
};

/* Opens the field on free ports, which are left in rig->params. */
void rig_open(Rig *rig);

/* "user" or "system" inside the private systemd of tests/system, else NULL for `dugout run`. */
const char *rig_manager(void);

/* Starts the stack with rig->params. Further arguments are for `dugout run`. */
void rig_launch(Rig *rig, const char *const *extra);

/* Replaces the stack's config file. */
void rig_write_config(const Params *params);

Ending rig_systemctl(Rig *rig, const char *verb, const char *unit);

/* Has the referee say this from now on, starting at once. */
void rig_overrule(Rig *rig, Call command);

/* Plays for this long. */
void rig_play(Rig *rig, Nanos span);

/* Plays until the condition holds, and returns whether it did in time. */
bool rig_play_until(Rig *rig, bool (*condition)(const Rig *rig), Nanos patience);

/* Plays while a program runs. */
Ending rig_play_beside(Rig *rig, const char *const *argv);

/* Whether the last packet tells any robot to move; and whether one has come that tells none to. */
bool rig_is_driving(const Rig *rig);
bool rig_is_still(const Rig *rig);

/* Whether every stage is running, and the planner is obeying the strategy. */
bool rig_is_whole(const Rig *rig);

/* A look at the stack, valid until the next. */
const Snapshot *rig_snapshot(const Rig *rig);

/* 0 if that process is not running. */
pid_t rig_pid(const Rig *rig, const char *process);

/* Returns the id of the process that was signalled, or 0 if it is not running. */
pid_t rig_signal(const Rig *rig, const char *process, int number);

/* Of whatever restarts the stack's processes; 0 if that cannot be signalled. */
pid_t rig_manager_pid(const Rig *rig);

/* Stops the stack: as Ctrl-C does, or with systemctl. */
Ending rig_finish(Rig *rig);
