#include "services/cli/lockstep/bout.h"

#include "libshared/base/text.h"
#include "services/cli/settings.h"

#include <string.h>

constexpr int FRAMES_PER_DRAWING = 5;

static void begin_tape(Bout *bout)
{
    const LockstepTeam *team = &bout->teams[TEAM_BLUE];
    ChoiceFrame choice = {{1, 0, bout->now}};
    TEXT_SET(choice.seat, "%s", team->seat);
    tape_add(bout->tape, "params", &team->tracking.settings);
    tape_add(bout->tape, "choice", &choice);
    if (bout->simulator.rover.present) {
        tape_add(bout->tape, "map", &team->tracking.map);
    }
}

/* Blue alone plays, from a start that the seed chooses. */
static bool board(Bout *bout, Error *error)
{
    Tracking *tracking = &bout->teams[TEAM_BLUE].tracking;
    if (!settings_load_map(&tracking->settings, &tracking->map, true, error)) {
        return false;
    }
    tracking->map.stamp = tracking->settings.stamp;
    simulator_board(&bout->simulator, &tracking->settings, &tracking->map);
    bout->plays[TEAM_YELLOW] = false;
    return true;
}

bool bout_start(Bout *bout, const Contender contenders[2], uint32_t seed, Tape *tape, Error *error)
{
    bout->params = contenders[TEAM_BLUE].settings.params.simulator;
    bout->params.seed = seed;
    bout->tape = tape;
    /* Several bouts on one tape follow each other, too far apart for one to carry on another. */
    bout->now = tape && tape->chunk.end_ns > BOUT_START ? tape->chunk.end_ns + SECOND : BOUT_START;
    simulator_start(&bout->simulator, &bout->params, bout->now);
    for (Team color = TEAM_BLUE; color <= TEAM_YELLOW; color++) {
        const Contender *contender = &contenders[color];
        LockstepTeam *team = &bout->teams[color];
        ParamsFrame settings = contender->settings;
        settings.stamp.now_ns = bout->now;
        settings.params.simulator = bout->params;
        settings.params.team = (TeamParams){
            .color = color, .side = color == TEAM_BLUE ? SIDE_NEGATIVE : SIDE_POSITIVE};
        TEXT_SET(settings.params.team.name, "%s", bout->simulator.umpire.sheets[color].name);
        pitch_fit(&bout->simulator.pitch, color, &settings.params);
        team_start(team, &settings, contender->source.built_in);
        team->seat = contender->name;
        bout->plays[color] = contender->source.built_in || contender->source.program[0];
        if (bout->plays[color] && !team->strategy) {
            strategy_prepare_environment();
            if (!guest_start(&team->guest, contender->source.program, contender->name, error)) {
                return false;
            }
        }
    }
    if (is_onboard(&contenders[TEAM_BLUE].settings.params) && !board(bout, error)) {
        return false;
    }
    if (tape) {
        begin_tape(bout);
    }
    return true;
}

/* Tapes what was drawn in this frame, and says whether the stages are to draw in the next. */
static void record_drawings(Bout *bout, LockstepTeam *team)
{
    RingTitle titles[3] = {"debug@world", "", "debug@planner"};
    TEXT_SET(titles[1], "debug@strategy@%s", team->seat);
    DebugFrame **stages[3] = {&team->tracking.debug, &team->strategy_debug, &team->planner_debug};
    const bool drawn = team->tracking.debug;
    const bool next = team->tracking.frame.stamp.seq % FRAMES_PER_DRAWING == 0;
    for (int i = 0; i < 3; i++) {
        bout->drawings[i].stamp.now_ns = bout->packet.arrival_ns;
        if (drawn) {
            tape_add(bout->tape, titles[i], &bout->drawings[i]);
            memset(&bout->drawings[i], 0, sizeof(DebugFrame));
        }
        *stages[i] = next ? &bout->drawings[i] : NULL;
    }
    if (drawn) {
        TruthFrame truth;
        pitch_truth(&bout->simulator.pitch, &truth);
        truth.stamp.seq = ++bout->truths;
        tape_add(bout->tape, "truth", &truth);
    }
}

void bout_record(Bout *bout, Renewed renewed)
{
    LockstepTeam *team = &bout->teams[TEAM_BLUE];
    tape_add_tracking(bout->tape, &team->tracking, renewed);
    if (renewed.world) {
        RingTitle intents;
        TEXT_SET(intents, "intent@%s", team->seat);
        tape_add(bout->tape, intents, &team->intents);
        tape_add(bout->tape, "plan", &team->planner.plan);
        tape_add(bout->tape, "progress", &team->planner.progress);
        tape_add(bout->tape, "commands", &team->radio.commands);
        record_drawings(bout, team);
    }
    tape_advance(bout->tape, bout->packet.arrival_ns);
}

void bout_play(Bout *bout, Nanos span)
{
    bout->now += span;
    for (RecordType type;
         simulator_next(&bout->simulator, &bout->params, bout->now, &bout->packet, &type);) {
        for (Team color = TEAM_BLUE; color <= TEAM_YELLOW; color++) {
            const Renewed renewed =
                bout->plays[color]
                    ? team_take(&bout->teams[color], &bout->simulator, &bout->packet, type)
                    : (Renewed){0};
            if (color == TEAM_BLUE && bout->tape) {
                bout_record(bout, renewed);
            }
        }
    }
}

bool bout_end(Bout *bout, Error *error)
{
    bool sound = true;
    for (LockstepTeam *team = bout->teams; team < bout->teams + 2; team++) {
        guest_end(&team->guest);
        sound &= !team->trouble.text[0] || FAIL(error, "%s: %s", team->seat, team->trouble.text);
    }
    return sound;
}

const Tally *bout_tally(const Bout *bout, Team team)
{
    return &bout->simulator.umpire.sheets[team ^ bout->simulator.umpire.swapped].tally;
}
