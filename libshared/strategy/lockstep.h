/* A team's own strategy, run a frame at a time by a tool instead of by the rings.
 *
 * The tool starts the program with a socket's number in $DUGOUT_LOCKSTEP, and sends a question for
 * each frame. The answer is an IntentFrame. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/strategy/strategy.h"

#include <sys/types.h>

#define LOCKSTEP_VARIABLE "DUGOUT_LOCKSTEP"

typedef struct {
    uint64_t layout;
    Nanos now;
    WorldFrame world;
    ProgressFrame progress;
    ParamsFrame settings;
} Question;

/* Both ends must agree on this. */
uint64_t lockstep_layout(void);

/* Zero is not running. */
typedef struct {
    pid_t pid;
    int fd;
} Guest;

bool guest_start(Guest *guest, const char *program, const char *seat, Error *error);

/* Fails if the program dies, takes ten seconds, or answers nonsense. */
bool guest_step(const Guest *guest, const StrategyInput *in, Nanos now, IntentFrame *out,
                Error *error);

void guest_end(Guest *guest);
