#include "libshared/net/senders.h"

#include <string.h>

#define CLASH_LINGERS (100 * MILLISECOND)
#define LASTING_CLASH SECOND
#define RIVAL_GONE (2 * SECOND)

void senders_choose(Senders *senders, const Endpoint *hosts, uint32_t count)
{
    if (count != senders->chosen_count ||
        memcmp(hosts, senders->chosen, count * sizeof *hosts) != 0) {
        *senders = (Senders){.chosen_count = count};
        memcpy(senders->chosen, hosts, count * sizeof *hosts);
    }
}

bool senders_admit(const Senders *senders, Endpoint source)
{
    bool admitted = senders->chosen_count == 0;
    for (uint32_t i = 0; i < senders->chosen_count; i++) {
        admitted |= endpoint_equal(endpoint_or_port(senders->chosen[i], source.port), source);
    }
    return admitted;
}

/* Its entry, or else the one that has been silent longest. */
static Rival *place_of(Senders *senders, Endpoint source)
{
    Rival *oldest = senders->rivals;
    for (Rival *rival = senders->rivals; rival < senders->rivals + MAX_SENDERS; rival++) {
        if (endpoint_equal(rival->source, source)) {
            return rival;
        }
        oldest = rival->heard_ns < oldest->heard_ns ? rival : oldest;
    }
    return oldest;
}

static bool is_current(const Rival *rival, Endpoint source, Nanos now)
{
    return endpoint_equal(rival->source, source) && rival->heard_ns != 0 &&
           now - rival->heard_ns < RIVAL_GONE;
}

void senders_note_clash(Senders *senders, Endpoint source, Nanos now)
{
    Rival *rival = place_of(senders, source);
    *rival = (Rival){source, is_current(rival, source, now) ? rival->since_ns : now, now, now};
}

bool senders_hear_rival(Senders *senders, Endpoint source, Nanos now)
{
    Rival *rival = place_of(senders, source);
    if (!is_current(rival, source, now) || (now - rival->clashed_ns > CLASH_LINGERS &&
                                            rival->clashed_ns - rival->since_ns < LASTING_CLASH)) {
        return false;
    }
    rival->heard_ns = now;
    return true;
}

void senders_forgive(Senders *senders, Endpoint source)
{
    Rival *rival = place_of(senders, source);
    if (endpoint_equal(rival->source, source)) {
        *rival = (Rival){0};
    }
}
