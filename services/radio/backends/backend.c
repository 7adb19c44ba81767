#include "services/radio/backends/backend.h"

const Backend *const BACKENDS[] = {
    [PROTOCOL_ROBOT_CONTROL] = &ROBOT_CONTROL,
    [PROTOCOL_GRSIM] = &GRSIM,
    [PROTOCOL_TIGERS] = &TIGERS,
    [PROTOCOL_ROCOS] = &ROCOS,
    [PROTOCOL_PIONEER] = &PIONEER,
};

Feedback *feedback_heard(const Exchange *exchange, uint32_t id, const Packet *packet)
{
    Feedback *feedback = &exchange->commands->feedback[id];
    feedback->present = true;
    feedback->heard_ns = packet->arrival_ns;
    return feedback;
}
