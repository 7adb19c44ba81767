/* One look at a running instance, taken without disturbing it. */
#pragma once

#include "libshared/ipc/channel.h"

constexpr int MAX_PROCESSES = 32;

typedef enum {
    PROCESS_RUNNING,
    /* Alive, but its loop has not come round lately. */
    PROCESS_STALLED,
    PROCESS_DEAD,
    PROCESS_STOPPED,
} ProcessState;

typedef struct {
    /* The strategy in charge is "strategy"; any other is "strategy@SEAT". */
    Name name;
    ProcessState state;
    HealthFrame health;
} Process;

/* A frame whose ring has none is all zeros. */
typedef struct {
    Nanos now;
    /* In the pipeline's order. */
    Process processes[MAX_PROCESSES];
    size_t process_count;
    ParamsFrame settings;
    StopFrame stop;
    ChoiceFrame choice;
    RefereeFrame referee;
    WorldFrame world;
    PlanFrame plan;
    CommandsFrame commands;
} Snapshot;

/* Fails if the instance has no rings that this program can read. */
bool snapshot_take(Snapshot *snapshot, const char *instance, Error *error);

/* Refreshes only the time, the choice and the processes. */
void snapshot_processes(Snapshot *snapshot, const char *instance);

/* NULL if it has never run. */
const Process *snapshot_process(const Snapshot *snapshot, const char *name);

/* Whether every stage of the pipeline is running. */
bool snapshot_is_whole(const Snapshot *snapshot);

const char *process_state_name(ProcessState state);
