#include "services/vision/onboard.h"

#include "libshared/onboard/observation.h"

Verdict vision_onboard_step(Vision *vision, const OnboardParams *params, const Packet *packet,
                            Nanos now, ObservationFrame *out)
{
    const Verdict verdict = observation_read(&vision->arena, packet, out);
    if (verdict != PACKET_ACCEPTED) {
        return verdict;
    }
    if (out->robot != params->robot || !senders_admit(&vision->senders, packet->source)) {
        return PACKET_RIVAL;
    }
    for (uint32_t i = 0; i < out->echoes_count; i++) {
        if (out->echoes[i].sonar >= params->sonar_angles_count) {
            return PACKET_INVALID;
        }
    }
    out->stamp.now_ns = now;
    return quota_admit(&vision->onboard_quota, packet->arrival_ns) ? PACKET_ACCEPTED
                                                                   : PACKET_EXCESS;
}
