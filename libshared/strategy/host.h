/* The process round a strategy. Starting one is the swap: once it has published sound intents it
 * takes charge, and the strategy that it replaces sees that and leaves. */
#pragma once

#include "libshared/service/service.h"
#include "libshared/strategy/seat.h"
#include "libshared/strategy/strategy.h"

typedef struct {
    Service service;
    const char *seat_name;
    Seat seat;
    Reader *world_ring, *progress_ring, *choice_ring;
    Writer *out;
    WorldFrame world;
    ProgressFrame progress;
    ChoiceFrame choice;
    Mind mind;
    StrategyInput in;
    /* For the strategy to fill, between host_next and host_publish. */
    IntentFrame intents;
    bool has_answered;
} Host;

/* Parses `--instance NAME SEAT`, and exits if that is wrong. */
Arguments host_arguments(int argc, char **argv);

/* Only a built-in strategy is trusted with real-time priority, and expected to be quick. */
void host_start(Host *host, Arguments arguments, bool built_in);

/* Waits for a new world. False when it is time to leave. */
bool host_next(Host *host);

/* Intents that hold nonsense are not published. */
void host_publish(Host *host);
