#include "services/cli/match/workers.h"

#include "libshared/base/clock.h"
#include "services/cli/progress.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A game that takes this many halves, stoppages and all, has stalled. */
constexpr int MOST_HALVES = 12;

/* One game. */
typedef struct {
    GameResult result;
    /* How much of it has been played. */
    _Atomic float share;
    atomic_bool done;
} Slot;

/* Shared between the processes. */
typedef struct {
    atomic_uint next;
    atomic_bool failed;
    Error error;
    Slot slots[];
} Board;

static bool play_game(const Fixture *fixture, uint32_t index, Slot *slot, Error *error)
{
    static Bout bout;
    if (!bout_start(&bout, fixture->contenders, fixture->first_seed + index, fixture->tape,
                    error)) {
        return false;
    }
    Umpire *umpire = &bout.simulator.umpire;
    umpire->knockout = fixture->knockout;
    umpire->swaps_colors = fixture->swaps_colors;
    const Nanos limit = BOUT_START + MOST_HALVES * umpire->half_ns + 1000 * SECOND;
    while (umpire->stage != STAGE_FINISHED && bout.now < limit && !bout.teams[0].trouble.text[0] &&
           !bout.teams[1].trouble.text[0]) {
        bout_play(&bout, SECOND / 10);
        slot->share = minf(
            seconds(umpire->sheets[0].tally.possession_ns + umpire->sheets[1].tally.possession_ns) /
                seconds(2 * umpire->half_ns),
            1);
    }
    slot->result = (GameResult){fixture->first_seed + index,
                                bout.now - BOUT_START,
                                umpire->stage == STAGE_FINISHED,
                                {*bout_tally(&bout, TEAM_BLUE), *bout_tally(&bout, TEAM_YELLOW)}};
    slot->share = 1;
    return bout_end(&bout, error);
}

[[noreturn]] static void work(const Fixture *fixture, Board *board)
{
    Error error;
    bool sound = true;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (uint32_t index = 0; sound && !board->failed && (index = board->next++) < fixture->games;) {
        sound = play_game(fixture, index, &board->slots[index], &error) &&
                (!fixture->tape || tape_end(fixture->tape, &error));
        board->slots[index].done = sound;
    }
    if (!sound && !atomic_exchange(&board->failed, true)) {
        board->error = error;
    }
    _exit(0);
}

static uint32_t start_workers(const Fixture *fixture, Board *board)
{
    uint32_t count = 0;
    fflush(stdout);
    for (pid_t pid = 0; count < fixture->jobs && count < fixture->games && (pid = fork()) >= 0;
         count++) {
        if (pid == 0) {
            work(fixture, board);
        }
    }
    return count;
}

bool fixture_play(const Fixture *fixture, Error *error)
{
    const size_t size = sizeof(Board) + fixture->games * sizeof(Slot);
    Board *board = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED) {
        return FAIL(error, "no memory for the results: %s", strerror(errno));
    }
    ProgressLine progress = {"Playing"};
    uint32_t told = 0;
    for (uint32_t working = start_workers(fixture, board); working > 0;) {
        const bool ended = waitpid(-1, NULL, WNOHANG) > 0;
        working -= ended;
        for (; told < fixture->games && board->slots[told].done; told++) {
            progress_end(&progress);
            fixture->on_result(fixture->context, &board->slots[told].result);
        }
        double played = told;
        for (uint32_t i = told; i < board->next && i < fixture->games; i++) {
            played += (double)board->slots[i].share;
        }
        progress_show(&progress, played / fixture->games);
        clock_sleep(ended ? 0 : 20 * MILLISECOND);
    }
    progress_end(&progress);
    const bool sound =
        board->failed ? FAIL(error, "%s", board->error.text)
                      : told == fixture->games ||
                            FAIL(error, "the game with seed %u died", fixture->first_seed + told);
    munmap(board, size);
    return sound;
}
