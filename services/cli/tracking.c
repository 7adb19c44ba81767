#include "services/cli/tracking.h"

WorldInput tracking_input(const Tracking *tracking)
{
    return (WorldInput){&tracking->vision.geometry, &tracking->referee.frame, &tracking->settings,
                        tracking->debug};
}

Renewed tracking_take(Tracking *tracking, const Packet *packet, RecordType type)
{
    const Nanos now = packet->arrival_ns;
    Renewed renewed = {0};
    if (type == RECORD_REFEREE) {
        renewed.referee = referee_step(&tracking->referee, packet, now) == PACKET_ACCEPTED;
        tracking->referee.frame.stamp.seq += renewed.referee;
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
