#include "tests/support/team.h"

#include "services/radio/backends/backend.h"

#include <string.h>

void team_start(LockstepTeam *team, const Params *params, const Strategy *strategy)
{
    memset(team, 0, sizeof *team);
    team->settings.params = *params;
    team->strategy = strategy;
    planner_begin(&team->planner, &(PlanFrame){0});
}

static void decide_and_send(LockstepTeam *team, Simulator *simulator, Nanos now)
{
    const Params *params = &team->settings.params;
    const uint64_t seq = team->frame.stamp.seq;
    strategy_step(team->strategy,
                  &(StrategyInput){&team->frame, &team->planner.progress, &team->settings}, now,
                  &team->intents);
    team->intents.stamp.seq = seq;
    planner_step(&team->planner, &(PlannerInput){&team->frame, &team->intents, &team->settings},
                 now);
    team->planner.plan.stamp.seq = seq;
    radio_step(&team->commands,
               &(RadioInput){&team->planner.plan, &team->frame, &team->referee.frame, &team->stop,
                             &team->settings},
               now);
    ROBOT_CONTROL.encode(&team->commands, &params->radio, &team->packet);
    simulator_command(simulator, &params->simulator, params->team.color, &team->packet);
    team->packet.arrival_ns = now;
    ROBOT_CONTROL.decode(&team->vision.arena, &team->packet, &team->commands);
    world_note_commands(&team->world, &team->commands);
}

void team_take(LockstepTeam *team, Simulator *simulator, const Packet *packet, RecordType type)
{
    const Nanos now = packet->arrival_ns;
    if (type == RECORD_REFEREE) {
        referee_step(&team->referee, packet, now);
        team->referee.frame.stamp.seq++;
        return;
    }
    const WorldInput in = {&team->vision.geometry, &team->referee.frame, &team->settings};
    const uint64_t seq = team->frame.stamp.seq + 1;
    DetectionsFrame detections;
    const VisionResult result = vision_step(&team->vision, packet, now, &detections);
    if (result.has_geometry) {
        team->vision.geometry.stamp.seq = seq;
    }
    if (result.has_detections) {
        world_observe(&team->world, &detections, &in);
    }
    if (now >= world_due(&team->world, &team->settings.params.world)) {
        world_step(&team->world, &in, now, &team->frame);
        team->frame.stamp.seq = seq;
        decide_and_send(team, simulator, now);
    }
}
