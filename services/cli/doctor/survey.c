#include "services/cli/doctor/survey.h"

#include "libshared/base/clock.h"
#include "libshared/config/config.h"
#include "libshared/net/udp.h"
#include "services/referee/referee.h"
#include "services/vision/vision.h"

#include <unistd.h>

#define POLL_INTERVAL (2 * MILLISECOND)

constexpr int MOST_PER_POLL = 256;

static void note_detections(Survey *survey, const DetectionsFrame *frame)
{
    CameraSurvey *camera = &survey->cameras[frame->camera % MAX_CAMERAS];
    const Nanos arrival = frame->stamp.arrival_ns;
    if (camera->frames++ == 0) {
        camera->first_ns = camera->last_ns = arrival;
    }
    camera->longest_gap = later(camera->longest_gap, arrival - camera->last_ns);
    camera->last_ns = arrival;
    camera->source = frame->source;
    camera->clock_offset_s =
        frame->camera_time_s -
        (double)(frame->stamp.capture_ns + clock_unix() - clock_now()) / SECOND;
    survey->ball_seen |= frame->balls_count > 0;
    for (const RobotSighting *s = frame->robots; s < frame->robots + frame->robots_count; s++) {
        survey->sightings[s->team][s->id % MAX_ROBOTS]++;
        survey->sum_x[s->team][s->id % MAX_ROBOTS] += (double)s->position.x;
    }
}

/* What the process has counted since the earlier look. */
static InputSurvey input_between(const Snapshot *before, const Snapshot *after, const char *name)
{
    const Process *old = snapshot_process(before, name);
    const Process *new = snapshot_process(after, name);
    if (!old || !new || old->health.pid != new->health.pid) {
        return (InputSurvey){0};
    }
    const PacketCounts *from = &old->health.packets;
    const PacketCounts *to = &new->health.packets;
    return (InputSurvey){.packets = {.accepted = to->accepted - from->accepted,
                                     .invalid = packets_refused(to) - packets_refused(from),
                                     .rival = to->rival - from->rival},
                         .rival = new->health.rival};
}

static bool watch_rings(Survey *survey, const char *instance, Nanos end, Error *error)
{
    static Snapshot before;
    before = survey->stack;
    Reader detections;
    reader_open(&detections, (RingName){instance, RING_DETECTIONS, NULL});
    while (clock_now() < end) {
        clock_sleep(10 * POLL_INTERVAL);
        for (DetectionsFrame frame; reader_next(&detections, &frame);) {
            if (frame.stamp.now_ns > before.now) {
                note_detections(survey, &frame);
            }
        }
    }
    reader_close(&detections);
    channel_peek((RingName){instance, RING_GEOMETRY, NULL}, &survey->geometry);
    channel_peek((RingName){instance, RING_LIAISON, NULL}, &survey->liaison);
    const bool taken = snapshot_take(&survey->stack, instance, error);
    survey->params = survey->stack.settings.params;
    survey->call = survey->stack.referee;
    survey->vision = input_between(&before, &survey->stack, "vision");
    survey->referee = input_between(&before, &survey->stack, "referee");
    return taken;
}

static int listen_on(Endpoint address, InputSurvey *input)
{
    const int fd = udp_listen(address, &input->trouble);
    if (fd >= 0 && endpoint_is_multicast(address)) {
        udp_join(fd, address);
    }
    return fd;
}

static void count(InputSurvey *input, const Packet *packet, Verdict verdict)
{
    packet_count(&input->packets, verdict);
    input->rival = verdict == PACKET_RIVAL ? packet->source : input->rival;
}

static void listen_to_network(Survey *survey, Nanos end)
{
    static Vision vision;
    static Referee referee;
    static Packet packet;
    senders_choose(&vision.senders, survey->params.vision.senders,
                   survey->params.vision.senders_count);
    referee_configure(&referee, &survey->params);
    const int cameras = listen_on(survey->params.vision.address, &survey->vision);
    const int controller = listen_on(survey->params.referee.address, &survey->referee);
    while (clock_now() < end) {
        clock_sleep(POLL_INTERVAL);
        for (int i = 0; i < MOST_PER_POLL && udp_receive(cameras, &packet); i++) {
            DetectionsFrame frame;
            const VisionResult result = vision_step(&vision, &packet, packet.arrival_ns, &frame);
            count(&survey->vision, &packet, result.verdict);
            vision.geometry.stamp.seq |= result.has_geometry;
            if (result.has_detections) {
                note_detections(survey, &frame);
            }
        }
        for (int i = 0; i < MOST_PER_POLL && udp_receive(controller, &packet); i++) {
            count(&survey->referee, &packet, referee_step(&referee, &packet, packet.arrival_ns));
        }
    }
    survey->geometry = vision.geometry;
    survey->call = referee.frame;
    survey->call.stamp.seq = survey->referee.packets.accepted;
    survey->stack = (Snapshot){.now = clock_now()};
    close(cameras);
    close(controller);
}

bool survey_take(Survey *survey, const char *instance, const char *config, Nanos span, Error *error)
{
    *survey = (Survey){0};
    const Nanos end = clock_now() + span;
    snapshot_take(&survey->stack, instance, error);
    for (size_t i = 0; i < survey->stack.process_count; i++) {
        survey->running |= survey->stack.processes[i].state < PROCESS_DEAD;
    }
    config_load(config, &survey->params, &survey->config_trouble);
    if (survey->running) {
        return watch_rings(survey, instance, end, error);
    }
    if (survey->config_trouble.text[0]) {
        *error = survey->config_trouble;
        return false;
    }
    listen_to_network(survey, end);
    return true;
}
