#include "libshared/service/feed.h"

#include "libshared/net/udp.h"

#include <string.h>
#include <unistd.h>

/* How often to try a socket again, and to join on interfaces that have come up. */
#define CHECK_INTERVAL (500 * MILLISECOND)
#define LONG_SILENCE (2 * SECOND)

/* Under a flood the loop must still reach its wait, or it would be taken for hung. */
constexpr int MOST_PER_WAIT = 64;

void feed_start(Feed *feed, Service *service, const ServiceSpec *spec, int argc, char **argv)
{
    const char *log = NULL;
    const char *start = NULL;
    const Option options[] = {
        {"replay", "LOG", "Play a game log instead of listening", &log, 0},
        {"from", "NANOSECONDS", "When the log starts, on the monotonic clock", &start, 0},
        {0}};
    const Usage usage = {.synopsis = argv[0], .about = SERVICE_ABOUT, .options = options};
    service_start(service, spec, options_parse(&usage, argc, argv).instance);
    feed->service = service;
    feed->packets_ring = service_writer(service, RING_PACKETS, spec->name);
    feed->fd = -1;
    feed->heard_ns = service->now;
    feed->log_start_ns = (Nanos)option_number("from", start, (double)service->now, 0, 1e18);
    Error error;
    if (log && !game_log_open(&feed->log, log, &error)) {
        service_give_up(service, &error);
    }
}

/* A socket keeps its memberships on interfaces that have gone, and has room for only twenty, so a
 * full one is replaced once. */
static int join(Feed *feed)
{
    const int joined = udp_join(feed->fd, feed->listening);
    Error error;
    const int fresh = joined < 0 && !feed->crowded ? udp_listen(feed->listening, &error) : -1;
    feed->crowded = joined < 0;
    if (fresh < 0) {
        return joined;
    }
    close(feed->fd);
    feed->fd = fresh;
    return udp_join(fresh, feed->listening);
}

static void tend_socket(Feed *feed)
{
    Service *service = feed->service;
    const bool moved = !endpoint_equal(feed->listening, *feed->address);
    if (!moved && service->now < feed->next_check_ns) {
        return;
    }
    feed->next_check_ns = service->now + CHECK_INTERVAL;
    feed->listening = *feed->address;
    if (moved && feed->fd >= 0) {
        close(feed->fd);
        feed->fd = -1;
    }
    Error error;
    if (feed->fd < 0 && (feed->fd = udp_listen(feed->listening, &error)) < 0) {
        service_problem(service, "%s", error.text);
        return;
    }
    const int joined = endpoint_is_multicast(feed->listening) ? join(feed) : 1;
    if (joined < 0) {
        service_problem(service, "too many network interfaces to join on: raise the sysctl "
                                 "net.ipv4.igmp_max_memberships");
    } else if (joined == 0) {
        service_problem(service, "no network interface can join %s: connect the field's cable",
                        endpoint_text(feed->listening).text);
    } else if (service->now - feed->heard_ns > LONG_SILENCE) {
        service_problem(service, "no packets on %s: check the sender, the cable and %s.address",
                        endpoint_text(feed->listening).text, service->spec.name);
    }
}

/* Reads ahead to the next packet of our type. */
static bool cue_packet(Feed *feed)
{
    RecordType type;
    for (int skipped = 0; !feed->cued && skipped < MOST_PER_WAIT; skipped++) {
        if (!game_log_next(&feed->log, &feed->packet, &type)) {
            return false;
        }
        feed->packet.arrival_ns += feed->log_start_ns;
        feed->cued = type == feed->type;
    }
    return true;
}

bool feed_wait(Feed *feed)
{
    feed->taken_since_wait = 0;
    if (!feed->log.file) {
        tend_socket(feed);
        return service_wait_socket(feed->service, feed->fd, feed->next_check_ns);
    }
    if (cue_packet(feed)) {
        return service_wait(feed->service, NULL, feed->packet.arrival_ns);
    }
    if (feed->type == RECORD_VISION && feed->log.damage.text[0]) {
        log_say(LOG_WARNING, "%s", feed->log.damage.text);
    } else if (feed->type == RECORD_VISION) {
        log_say(LOG_INFO, "played all %.2f s of %s", (double)feed->log.played_ns / SECOND,
                feed->log.path);
    }
    game_log_close(&feed->log);
    return false;
}

bool feed_next(Feed *feed)
{
    if (feed->taken_since_wait++ == MOST_PER_WAIT) {
        return false;
    }
    if (!feed->log.file) {
        return feed->fd >= 0 && udp_receive(feed->fd, &feed->packet);
    }
    /* After a restart, what has been missed is passed over, as it would be on a network. */
    if (!feed->cued || feed->packet.arrival_ns > feed->service->now) {
        return false;
    }
    feed->cued = false;
    return !feed->service->restarted || feed->packet.arrival_ns >= feed->service->health.started_ns;
}

static void pass_to_recorder(const Feed *feed)
{
    const Packet *packet = &feed->packet;
    for (size_t offset = 0; offset < packet->size && !feed->is_unofficial;
         offset += sizeof(uint32_t[PACKET_PIECE_WORDS])) {
        PacketFrame piece = {
            .stamp = {.now_ns = feed->service->now, .arrival_ns = packet->arrival_ns},
            .size = (uint32_t)packet->size,
            .offset = (uint32_t)offset};
        const size_t left = packet->size - offset;
        const size_t length = left < sizeof piece.words ? left : sizeof piece.words;
        memcpy(piece.words, packet->bytes + offset, length);
        piece.words_count = (uint32_t)(length + 3) / 4;
        writer_publish_quietly(feed->packets_ring, &piece);
    }
}

void feed_count(Feed *feed, Verdict verdict)
{
    packet_count(&feed->service->health.packets, verdict);
    if (verdict == PACKET_ACCEPTED) {
        feed->heard_ns = feed->service->now;
        pass_to_recorder(feed);
    } else if (verdict == PACKET_RIVAL) {
        feed->service->health.rival = feed->packet.source;
        service_problem(feed->service, "ignoring a second sender: `dugout doctor` names it");
    } else if (verdict != PACKET_REPEATED) {
        service_problem(feed->service, "dropping bad packets: `dugout status --json` counts them");
    }
}
