#include "services/cli/tracking.h"

#include "services/vision/onboard.h"

WorldInput tracking_input(const Tracking *tracking)
{
    return (WorldInput){&tracking->vision.geometry, &tracking->referee.frame, &tracking->settings,
                        tracking->debug};
}

/* Its packets are few, so the referee's serve as the clock between them. */
static Renewed take_onboard(Tracking *tracking, const Packet *packet, RecordType type,
                            Renewed renewed)
{
    const Params *params = &tracking->settings.params;
    const NavigatorInput in = {&tracking->map, &tracking->referee.frame, &tracking->settings};
    const Nanos now = packet->arrival_ns;
    const uint64_t step = tracking->frame.stamp.step + 1;
    Navigator *navigator = &tracking->navigator;
    if (step == 1) {
        navigator_begin(navigator, &in, &tracking->frame, &tracking->chart, now);
    }
    renewed.observation = type == RECORD_VISION &&
                          vision_onboard_step(&tracking->vision, &params->onboard, packet, now,
                                              &tracking->observation) == PACKET_ACCEPTED;
    if (renewed.observation) {
        tracking->observation.stamp.seq = ++tracking->detections_seq;
        navigator_observe(navigator, &tracking->observation, &in);
    }
    renewed.world = now >= navigator_due(navigator, &params->world);
    if (renewed.world) {
        if (tracking->commands) {
            navigator_note_commands(navigator, tracking->commands);
        }
        renewed.chart = navigator_step(navigator, &in, now, &tracking->frame);
        tracking->frame.stamp.seq = tracking->frame.stamp.step = step;
    }
    if (renewed.chart) {
        const uint64_t seq = tracking->chart.stamp.seq + 1;
        tracking->chart = navigator->evidence.chart;
        tracking->chart.stamp.seq = seq;
    }
    return renewed;
}

Renewed tracking_take(Tracking *tracking, const Packet *packet, RecordType type)
{
    const Nanos now = packet->arrival_ns;
    Renewed renewed = {0};
    if (type == RECORD_REFEREE) {
        renewed.referee = referee_step(&tracking->referee, packet, now) == PACKET_ACCEPTED;
        tracking->referee.frame.stamp.seq += renewed.referee;
    }
    if (is_onboard(&tracking->settings.params)) {
        return take_onboard(tracking, packet, type, renewed);
    }
    if (type == RECORD_REFEREE) {
        return renewed;
    }
    const VisionResult result = vision_step(&tracking->vision, packet, now, &tracking->detections);
    packet_count(&tracking->camera_packets, result.verdict);
    const uint64_t seq = tracking->camera_packets.accepted;
    if (result.has_geometry) {
        tracking->vision.geometry.stamp.seq = seq;
    }
    const WorldInput in = tracking_input(tracking);
    if (result.has_detections) {
        tracking->detections.stamp.seq = ++tracking->detections_seq;
        world_observe(&tracking->world, &tracking->detections, &in);
    }
    renewed = (Renewed){result.has_detections, result.has_geometry, false,
                        result.has_detections &&
                            now >= world_due(&tracking->world, &tracking->settings.params.world)};
    if (renewed.world) {
        if (tracking->commands) {
            world_note_commands(&tracking->world, tracking->commands);
        }
        const uint64_t step = tracking->frame.stamp.step + 1;
        world_step(&tracking->world, &in, now, &tracking->frame);
        tracking->frame.stamp.seq = tracking->frame.stamp.step = step;
    }
    return renewed;
}

bool tracking_next(Tracking *tracking, GameLog *log, Renewed *renewed)
{
    static Packet packet;
    RecordType type;
    if (!game_log_next(log, &packet, &type)) {
        return false;
    }
    packet.arrival_ns += LOG_EPOCH;
    *renewed = tracking_take(tracking, &packet, type);
    return true;
}
