/* Everything but the moment at which a process is back is judged from the field's side. */
#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/physics/robot.h"
#include "libshared/service/options.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/samples.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* Radio disarms a plan at 25 ms, and a packet may be on its way at that moment. */
#define STALE_AFTER (27 * MILLISECOND)

static const struct {
    const char *name;
    RingId output;
} VICTIMS[] = {{"vision", RING_DETECTIONS}, {"referee", RING_REFEREE}, {"world", RING_WORLD},
               {"strategy", RING_INTENT},   {"planner", RING_PLAN},    {"radio", RING_COMMANDS},
               {"telemetry", RING_COUNT}};

static struct {
    Reader output, plan;
    PlanFrame newest_plan;
    Nanos hit_ns, back_ns;
    const char *process;
    pid_t pid;
    bool must_be_still;
    Samples planner[2], radio[2], gaps;
    int armed, stale_kicks, at_wall, moved_in_stop, stops, penalties, penalties_lost, never_back;
} chaos;

static void watch_commands(Rig *rig)
{
    reader_newest(&chaos.plan, &chaos.newest_plan);
    const Vec2 walls = rig->simulator.pitch.field.walls;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        const Vec2 position = rig->simulator.pitch.robots[TEAM_BLUE][id].state.position;
        const bool armed = rig->commands[id].kicker.speed > 0;
        chaos.armed += armed;
        chaos.stale_kicks +=
            armed && rig->received_ns - chaos.newest_plan.stamp.now_ns > STALE_AFTER;
        chaos.at_wall +=
            minf(walls.x - fabsf(position.x), walls.y - fabsf(position.y)) < ROBOT_RADIUS + 0.001f;
    }
    chaos.moved_in_stop += chaos.must_be_still && rig_is_driving(rig);
}

/* The first frame from a new process. */
static bool is_back(const Rig *rig)
{
    HealthFrame health;
    for (AnyFrame frame; reader_next(&chaos.output, &frame);) {
        if (channel_peek((RingName){rig->instance, RING_HEALTH, chaos.process}, &health) &&
            health.pid != (uint32_t)chaos.pid && frame.stamp.now_ns >= health.started_ns) {
            chaos.back_ns = frame.stamp.now_ns;
            return true;
        }
    }
    return false;
}

/* Returns false if the victim is still down from last time, as an observer may be. */
static bool hit(Rig *rig, size_t victim, bool freeze)
{
    const RingId output = VICTIMS[victim].output;
    chaos.process = output == RING_INTENT ? "strategy@default" : VICTIMS[victim].name;
    rig->longest_gap = 0;
    if (output != RING_COUNT) {
        reader_open(&chaos.output,
                    (RingName){rig->instance, output, output == RING_INTENT ? "default" : NULL});
    }
    chaos.pid = rig_signal(rig, VICTIMS[victim].name, freeze ? SIGSTOP : SIGKILL);
    chaos.hit_ns = clock_now();
    if (output != RING_COUNT) {
        chaos.never_back += !rig_play_until(rig, is_back, 5 * SECOND);
        reader_close(&chaos.output);
    }
    rig_play(rig, 40 * MILLISECOND);
    if (output == RING_PLAN) {
        samples_add(&chaos.planner[freeze], milliseconds(chaos.back_ns - chaos.hit_ns));
    }
    samples_add(output == RING_COMMANDS ? &chaos.radio[freeze] : &chaos.gaps,
                milliseconds(rig->longest_gap));
    return chaos.pid != 0;
}

static bool hit_during_operator_stop(Rig *rig, size_t victim, bool freeze)
{
    rig_play_beside(rig, PROGRAM(DUGOUT, "stop"));
    rig_play(rig, 0);
    chaos.must_be_still = true;
    const bool landed = hit(rig, victim, freeze);
    chaos.must_be_still = false;
    chaos.stops++;
    rig_play_beside(rig, PROGRAM(DUGOUT, "resume"));
    return landed;
}

/* After NORMAL_START, only memory says that this is a penalty, and whose. */
static bool hit_during_penalty(Rig *rig, size_t victim, bool freeze)
{
    rig_overrule(rig, CALL_PENALTY_YELLOW);
    rig_play(rig, 30 * MILLISECOND);
    rig_overrule(rig, CALL_NORMAL_START);
    rig_play(rig, 30 * MILLISECOND);
    const bool landed = hit(rig, victim, freeze);
    const Game game = rig_snapshot(rig)->world.game;
    chaos.penalties++;
    chaos.penalties_lost += game.phase != PHASE_PENALTY || game.ours;
    rig->overruled = false;
    return landed;
}

static void print_results(const Rig *rig, int hits)
{
    printf("| Hits; times that a process never came back | %d; %d |\n", hits, chaos.never_back);
    samples_print(&chaos.gaps, "Longest gap between radio packets in a hit on any other process",
                  "ms");
    samples_print(&chaos.planner[0], "Planner killed, to its next plan", "ms");
    samples_print(&chaos.planner[1], "Planner frozen, to its next plan", "ms");
    samples_print(&chaos.radio[0], "Radio killed: gap between packets", "ms");
    samples_print(&chaos.radio[1], "Radio frozen: gap between packets", "ms");
    printf("| Times that a robot was seen touching a wall | %d |\n"
           "| Armed commands on a stale plan | %d of %d |\n"
           "| Moving packets during the operator's stop | %d in %d hits |\n"
           "| Penalties forgotten | %d of %d |\n| Score against an unharmed team | %u : %u |\n",
           chaos.at_wall, chaos.stale_kicks, chaos.armed, chaos.moved_in_stop, chaos.stops,
           chaos.penalties_lost, chaos.penalties,
           rig->simulator.umpire.sheets[TEAM_BLUE].tally.goals,
           rig->simulator.umpire.sheets[TEAM_YELLOW].tally.goals);
}

int bench_chaos(int argc, char **argv)
{
    const char *count = NULL;
    options_parse(&(Usage){"dugout-bench chaos", "Kills and freezes processes during play.", NULL,
                           (Option[]){{"hits", "N", "How many (default: 1000)", &count, 0},

                                      {0}}},
                  argc, argv);
    const int hits = (int)option_number("hits", count, 1000, 1, 1e5);
    Random random = {bench_seed()};
    static Rig rig;
    bench_open(&rig);
    bench_launch(&rig, "Kills and freezes");
    reader_open(&chaos.plan, (RingName){rig.instance, RING_PLAN, NULL});
    rig.on_commands = watch_commands;
    for (int landed = 0; landed < hits && chaos.never_back == 0;) {
        rig_play(&rig, nanos(random_between(&random, 0.02f, 0.12f)));
        const size_t victim = random_next(&random) % COUNT_OF(VICTIMS);
        const bool freeze = random_chance(&random, 0.5f);
        const uint64_t setting = random_next(&random) % 20;
        landed += (setting == 0   ? hit_during_operator_stop
                   : setting == 1 ? hit_during_penalty
                                  : hit)(&rig, victim, freeze);
    }
    rig.on_commands = NULL;
    rig_finish(&rig);
    print_results(&rig, hits);
    return chaos.never_back + chaos.at_wall + chaos.stale_kicks + chaos.moved_in_stop +
               chaos.penalties_lost >
           0;
}
