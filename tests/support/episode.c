#include "tests/support/episode.h"

#include "libshared/net/endpoint.h"

#include <assert.h>
#include <string.h>

static const uint8_t SEPARATOR[] = {0xed, 0x7e, 0xc5};

constexpr int HEADER = 2;
constexpr int FIRST_LONG_WAIT = 200;

void episode_begin(Episode *episode, const uint8_t *bytes, size_t size)
{
    episode->rest = bytes;
    episode->left = size;
    episode->packet.arrival_ns = EPISODE_START;
}

static Nanos wait_of(uint8_t code)
{
    const Nanos past = code - FIRST_LONG_WAIT;
    return (past < 0 ? code : FIRST_LONG_WAIT + 25 * past * past) * MILLISECOND;
}

bool episode_next(Episode *episode)
{
    if (episode->left < HEADER) {
        return false;
    }
    Packet *packet = &episode->packet;
    const uint8_t *start = episode->rest + HEADER;
    const size_t most = episode->left - HEADER;
    const uint8_t *end = memmem(start, most, SEPARATOR, sizeof SEPARATOR);
    const size_t size = end ? (size_t)(end - start) : most;
    episode->tag = episode->rest[0];
    packet->arrival_ns += wait_of(episode->rest[1]);
    packet->source = (Endpoint){LOOPBACK_HOST, 1000U + (episode->tag >> 6)};
    packet->size = size < MAX_PACKET ? size : MAX_PACKET;
    memcpy(packet->bytes, start, packet->size);
    episode->left = end ? most - size - sizeof SEPARATOR : 0;
    episode->rest = start + most - episode->left;
    return true;
}

void episode_add(EpisodeDraft *draft, uint8_t tag, uint8_t wait_ms, const Packet *packet)
{
    uint8_t *out = draft->bytes + draft->size;
    draft->size += HEADER + packet->size + sizeof SEPARATOR;
    assert(wait_ms < FIRST_LONG_WAIT && draft->size <= sizeof draft->bytes);
    out[0] = tag;
    out[1] = wait_ms;
    memcpy(mempcpy(out + HEADER, packet->bytes, packet->size), SEPARATOR, sizeof SEPARATOR);
}
