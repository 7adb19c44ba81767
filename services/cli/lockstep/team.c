#include "services/cli/lockstep/team.h"

#include "services/radio/backends/backend.h"

#include <string.h>

void team_start(LockstepTeam *team, const ParamsFrame *settings, const Strategy *strategy)
{
    memset(team, 0, sizeof *team);
    team->tracking.settings = *settings;
    team->tracking.settings.stamp.seq = 1;
    team->strategy = strategy;
    team->seat = strategy ? strategy->name : "";
    planner_begin(&team->planner, &(PlanFrame){0});
}

/* Numbers a frame as its ring and its service would. */
static void number(Stamp *stamp, uint64_t seq)
{
    stamp->seq = stamp->step = seq;
}

static void decide(LockstepTeam *team, Nanos now)
{
    const Tracking *tracking = &team->tracking;
    const StrategyInput in = {&tracking->frame, &team->planner.progress, &tracking->settings,
                              team->strategy_debug, &team->mind};
    if (team->strategy) {
        strategy_step(team->strategy, &in, now, &team->intents);
    } else if (team->trouble.text[0] ||
               !guest_step(&team->guest, &in, now, &team->intents, &team->trouble)) {
        return;
    }
    number(&team->intents.stamp, tracking->frame.stamp.seq);
}

static void command(LockstepTeam *team, Nanos now)
{
    Tracking *tracking = &team->tracking;
    radio_step(&team->radio,
               &(RadioInput){&team->planner.plan, &tracking->frame, &tracking->referee.frame,
                             &team->stop, &tracking->settings},
               now);
    number(&team->radio.commands.stamp, tracking->frame.stamp.seq);
    tracking->commands = &team->radio.commands;
}

Renewed team_think(LockstepTeam *team, const Packet *packet, RecordType type)
{
    const Tracking *tracking = &team->tracking;
    const Nanos now = packet->arrival_ns;
    const Renewed renewed = tracking_take(&team->tracking, packet, type);
    if (renewed.world) {
        decide(team, now);
        planner_step(&team->planner,
                     &(PlannerInput){&tracking->frame, &team->intents, &tracking->settings,
                                     .seat = team->seat, .debug = team->planner_debug,
                                     .chart = &tracking->chart},
                     now);
        number(&team->planner.plan.stamp, tracking->frame.stamp.seq);
        number(&team->planner.progress.stamp, tracking->frame.stamp.seq);
        command(team, now);
    }
    return renewed;
}

void team_send(LockstepTeam *team, Simulator *simulator)
{
    const Params *params = &team->tracking.settings.params;
    CommandsFrame *commands = &team->radio.commands;
    const Exchange exchange = {&team->dialogue, params, commands, &team->tracking.vision.arena};
    commands->linked = true;
    if (ROBOT_CONTROL.encode(&exchange, 0, &team->packet)) {
        simulator_command(simulator, &params->simulator, commands->team, &team->packet);
        team->packet.arrival_ns = commands->stamp.now_ns;
        ROBOT_CONTROL.decode(&exchange, &team->packet);
    }
}

Renewed team_take(LockstepTeam *team, Simulator *simulator, const Packet *packet, RecordType type)
{
    const Renewed renewed = team_think(team, packet, type);
    if (renewed.world) {
        team_send(team, simulator);
    }
    return renewed;
}
