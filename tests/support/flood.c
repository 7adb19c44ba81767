#include "tests/support/flood.h"

#include "schemas/proto/vision.pb-c.h"

constexpr int COPIES = 99;

/* All of them fit between two real frames. */
#define APART_S 5e-5

void flood_cameras(Rig *rig)
{
    static Packet copy;
    Verdict verdict;
    const Wire__VisionPacket *message = wire_unpack(
        &rig->simulator.arena, &wire__vision_packet__descriptor, &rig->packet, &verdict);
    message->frame->captured -= COPIES * APART_S;
    for (int i = 0; i < COPIES; i++) {
        wire_pack(&message->base, &copy);
        station_send(&rig->station, &copy, RECORD_VISION);
        message->frame->captured += APART_S;
    }
}
