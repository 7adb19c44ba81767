#include "services/cli/replay/stages.h"

#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/strategy/seat.h"

#include <string.h>

const char *const RINGS_OF_STAGES[] = {
    "params", "map",   "geometry", "detections", "observations", "referee", "commands",
    "world",  "chart", "intent",   "plan",       "progress",     NULL};

static const void *need(const Rerun *rerun, const char *title, uint64_t seq, Error *error)
{
    const void *frame = history_find(rerun->history, title, seq);
    if (!frame) {
        error_set(error, "frame %ju of %s was not recorded", (uintmax_t)seq, title);
    }
    return frame;
}

static const ParamsFrame *need_settings(Rerun *rerun, uint64_t seq, Error *error)
{
    const ParamsFrame *recorded = need(rerun, "params", seq, error);
    if (!recorded) {
        return NULL;
    }
    if (memcmp(&rerun->settings.stamp, &recorded->stamp, sizeof(Stamp)) != 0) {
        rerun->settings = *recorded;
        params_set_all(&rerun->settings.params, rerun->changes->settings, error);
    }
    return &rerun->settings;
}

/* What the life before left in the ring. If that was not recorded, it was too old to matter. */
static const void *frame_before(const Rerun *rerun, const char *title, const AnyFrame *recorded)
{
    const void *frame = history_find(rerun->history, title, recorded->stamp.seq - 1);
    return frame ? frame : history_find(rerun->history, title, 0);
}

static bool rerun_navigator(Rerun *rerun, Navigator *navigator, const char *title,
                            const AnyFrame *recorded, AnyFrame *out, Error *error)
{
    const WorldFrame *frame = &recorded->as_WorldFrame;
    const NavigatorInput in = {need(rerun, "map", frame->senses.map_seq, error),
                               need(rerun, "referee", frame->referee_seq, error),
                               need_settings(rerun, frame->params_seq, error)};
    const ChartFrame *chart =
        need(rerun, "chart", frame->stamp.step == 1 ? frame->senses.chart_seq : 0, error);
    if (!in.map || !in.referee || !in.settings || !chart) {
        return false;
    }
    if (frame->stamp.step == 1) {
        navigator_begin(navigator, &in, frame_before(rerun, title, recorded), chart,
                        frame->stamp.now_ns);
    }
    for (uint32_t back = frame->detections; back-- > 0;) {
        const ObservationFrame *observation =
            need(rerun, "observations", frame->detections_seq - back, error);
        if (!observation) {
            return false;
        }
        navigator_observe(navigator, observation, &in);
    }
    for (uint32_t back = frame->commands; back-- > 0;) {
        const CommandsFrame *commands = need(rerun, "commands", frame->commands_seq - back, error);
        if (!commands) {
            return false;
        }
        navigator_note_commands(navigator, commands);
    }
    navigator_step(navigator, &in, frame->stamp.now_ns, &out->as_WorldFrame);
    return true;
}

bool rerun_world(Rerun *rerun, StageState *state, const char *title, const AnyFrame *recorded,
                 AnyFrame *out, Error *error)
{
    const WorldFrame *frame = &recorded->as_WorldFrame;
    if (frame->senses.present) {
        return rerun_navigator(rerun, &state->navigator, title, recorded, out, error);
    }
    const WorldInput in = {need(rerun, "geometry", frame->geometry_seq, error),
                           need(rerun, "referee", frame->referee_seq, error),
                           need_settings(rerun, frame->params_seq, error)};
    if (!in.geometry || !in.referee || !in.settings) {
        return false;
    }
    if (frame->stamp.step == 1) {
        world_begin(&state->world, frame_before(rerun, title, recorded));
    }
    for (uint32_t back = frame->detections; back-- > 0;) {
        const DetectionsFrame *detections =
            need(rerun, "detections", frame->detections_seq - back, error);
        if (!detections) {
            return false;
        }
        world_observe(&state->world, detections, &in);
    }
    for (uint32_t back = frame->commands; back-- > 0;) {
        const CommandsFrame *commands = need(rerun, "commands", frame->commands_seq - back, error);
        if (!commands) {
            return false;
        }
        world_note_commands(&state->world, commands);
    }
    world_step(&state->world, &in, frame->stamp.now_ns, &out->as_WorldFrame);
    return true;
}

static bool begin_strategy(const Changes *changes, StrategyState *state, const char *seat,
                           Error *error)
{
    const Seat parts = seat_of(seat);
    const char *name = changes->strategy ? changes->strategy : parts.strategy;
    guest_end(&state->guest);
    strategy_prepare_environment();
    return strategy_locate(name, changes->local, &state->source, error) &&
           (state->source.built_in ||
            guest_start(&state->guest, state->source.program, name, error));
}

bool rerun_strategy(Rerun *rerun, StageState *state, const char *title, const AnyFrame *recorded,
                    AnyFrame *out, Error *error)
{
    const IntentFrame *frame = &recorded->as_IntentFrame;
    StrategyState *strategy = &state->strategy;
    const StrategyInput in = {need(rerun, "world", frame->world_seq, error),
                              need(rerun, "progress", frame->progress_seq, error),
                              need_settings(rerun, frame->params_seq, error), NULL,
                              &strategy->mind};
    if (!in.world || !in.progress || !in.settings ||
        (frame->stamp.step == 1 &&
         !begin_strategy(rerun->changes, strategy, strrchr(title, '@') + 1, error))) {
        return false;
    }
    if (frame->stamp.step == 1) {
        strategy->mind =
            (Mind){((const IntentFrame *)frame_before(rerun, title, recorded))->lessons};
    }
    if (!strategy->source.built_in) {
        return guest_step(&strategy->guest, &in, frame->stamp.now_ns, &out->as_IntentFrame, error);
    }
    strategy_step(strategy->source.built_in, &in, frame->stamp.now_ns, &out->as_IntentFrame);
    return true;
}

bool rerun_planner(Rerun *rerun, StageState *state, const char *title, const AnyFrame *recorded,
                   AnyFrame *out, Error *error)
{
    const PlanFrame *frame = &recorded->as_PlanFrame;
    RingTitle intents;
    TEXT_SET(intents, "intent@%s", frame->seat);
    const PlannerInput in = {need(rerun, "world", frame->world_seq, error),
                             need(rerun, intents, frame->intent_seq, error),
                             need_settings(rerun, frame->params_seq, error),
                             frame->choice_seq,
                             frame->authority == AUTHORITY_QUARANTINE,
                             frame->seat,
                             .chart = need(rerun, "chart", frame->chart_seq, error)};
    if (!in.chart || !in.world || !in.intents || !in.settings) {
        return false;
    }
    if (frame->stamp.step == 1) {
        planner_begin(&state->planner, frame_before(rerun, title, recorded));
    }
    planner_step(&state->planner, &in, frame->stamp.now_ns);
    out->as_PlanFrame = state->planner.plan;
    return true;
}
