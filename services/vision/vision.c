#include "services/vision/vision.h"

#include "libshared/net/endpoint.h"
#include "libshared/physics/robot.h"
#include "services/vision/geometry.h"

/* A camera that claims to have taken longer over a frame has two clocks. */
#define LONGEST_PROCESSING_S 0.2
/* An older frame within this is a straggler; after it, the camera's clock has been set back. */
#define REORDER_WINDOW (50 * MILLISECOND)

/* A sender keeps its camera until it has been silent this long. */
#define SENDER_LASTS (300 * MILLISECOND)

constexpr int NEAR_FRAMES = 30;

/* False for NaN. */
static bool is_modest(float number)
{
    return fabsf(number) < 1000;
}

/* Where a sighting goes in a list that keeps the most confident, or `capacity` for nowhere. */
static uint32_t place_for(float confidence, uint32_t *count, uint32_t capacity, float *kept)
{
    uint32_t place = *count;
    if (place < capacity) {
        ++*count;
    } else {
        place = 0;
        for (uint32_t i = 1; i < capacity; i++) {
            place = kept[i] < kept[place] ? i : place;
        }
        if (kept[place] >= confidence) {
            return capacity;
        }
    }
    kept[place] = confidence;
    return place;
}

static bool read_balls(const Wire__CameraFrame *frame, DetectionsFrame *out)
{
    float kept[MAX_BALL_SIGHTINGS] = {0};
    for (size_t i = 0; i < frame->n_balls; i++) {
        const Wire__SeenBall *ball = frame->balls[i];
        if (!ball->has_x || !ball->has_y || !is_near_field(ball->x, ball->y) ||
            !is_modest(ball->confidence)) {
            return false;
        }
        const uint32_t place =
            place_for(ball->confidence, &out->balls_count, MAX_BALL_SIGHTINGS, kept);
        if (place < MAX_BALL_SIGHTINGS) {
            out->balls[place] =
                (BallSighting){{ball->x / MILLIMETRES, ball->y / MILLIMETRES}, ball->confidence};
        }
    }
    return true;
}

static bool read_robots(const Wire__CameraFrame *frame, DetectionsFrame *out)
{
    float kept[MAX_ROBOT_SIGHTINGS] = {0};
    for (size_t i = 0; i < frame->n_blue + frame->n_yellow; i++) {
        const bool blue = i < frame->n_blue;
        const Wire__SeenRobot *robot = blue ? frame->blue[i] : frame->yellow[i - frame->n_blue];
        if (!robot->has_x || !robot->has_y || !is_near_field(robot->x, robot->y) ||
            !is_modest(robot->heading) || !is_modest(robot->confidence)) {
            return false;
        }
        /* A pattern that the camera could not read is no reason to lose the rest of the frame. */
        if (!robot->has_id || robot->id >= MAX_ROBOTS) {
            continue;
        }
        const uint32_t place =
            place_for(robot->confidence, &out->robots_count, MAX_ROBOT_SIGHTINGS, kept);
        if (place < MAX_ROBOT_SIGHTINGS) {
            out->robots[place] = (RobotSighting){
                .team = blue ? TEAM_BLUE : TEAM_YELLOW,
                .id = robot->id,
                .position =
                    vec2_snap(vec2(robot->x / MILLIMETRES, robot->y / MILLIMETRES), POSITION_GRID),
                .heading = snap(angle_wrap(robot->heading), HEADING_GRID),
                .confidence = robot->confidence,
                .has_heading = robot->has_heading};
        }
    }
    return true;
}

static bool read_frame(const Wire__CameraFrame *frame, DetectionsFrame *out)
{
    *out = (DetectionsFrame){
        .camera_time_s = frame->captured, .camera = frame->camera, .frame_number = frame->number};
    return frame->has_captured && fabs(frame->captured) < 1e11 && isfinite(frame->sent) &&
           frame->has_camera && frame->camera < MAX_CAMERAS && read_balls(frame, out) &&
           read_robots(frame, out);
}

static bool is_repeat(const Camera *camera, double capture_s, Nanos arrival)
{
    return camera->last_accepted_ns != 0 && (capture_s == camera->last_capture_s ||
                                             (capture_s < camera->last_capture_s &&
                                              arrival - camera->last_accepted_ns < REORDER_WINDOW));
}

/* Another sender with the same camera id, and a count of frames of its own. */
static bool clashes(const Camera *camera, const Wire__CameraFrame *frame, const Packet *packet)
{
    return packet->arrival_ns - camera->last_accepted_ns < SENDER_LASTS &&
           !endpoint_equal(packet->source, camera->source) &&
           frame->number - camera->last_number + NEAR_FRAMES > 2 * NEAR_FRAMES;
}

/* None of a rival's packets count: not its geometry, nor cameras that ours does not have. */
static bool is_rival(Vision *vision, const Wire__CameraFrame *frame, const Packet *packet)
{
    Senders *senders = &vision->senders;
    const Nanos now = packet->arrival_ns;
    if (!senders_admit(senders, packet->source)) {
        return true;
    }
    if (frame && clashes(&vision->cameras[frame->camera], frame, packet) &&
        !senders_hear_rival(senders, vision->cameras[frame->camera].source, now)) {
        senders_note_clash(senders, packet->source, now);
    }
    if (now - vision->accepted_ns > RIVAL_WAITS) {
        senders_forgive(senders, packet->source);
    }
    return senders_hear_rival(senders, packet->source, now);
}

static void time_frame(Camera *camera, const Wire__CameraFrame *frame, DetectionsFrame *out)
{
    const Nanos arrival = out->stamp.arrival_ns;
    const double processing_s = frame->sent - frame->captured;
    const double steady_s = camera_clock_beat(&camera->clock, frame->captured, frame->number);
    const double beat_s =
        camera_clock_is_exact(&camera->clock, processing_s) ? frame->captured : steady_s;
    const double sent_s =
        processing_s > 0 && processing_s < LONGEST_PROCESSING_S ? frame->sent : frame->captured;
    const double capture_s = beat_s + camera_clock_offset(&camera->clock, sent_s, arrival);
    const double age_s = (double)arrival / SECOND - capture_s;
    camera->last_capture_s = frame->captured;
    camera->last_accepted_ns = arrival;
    out->stamp.capture_ns = arrival - (Nanos)(fmin(fmax(age_s, -0.01), 1) * SECOND);
    out->jitter_ns = (Nanos)(fmin(fmax(frame->captured - beat_s, -1), 1) * SECOND);
}

static Verdict take_frame(Vision *vision, const Wire__CameraFrame *frame, const Packet *packet,
                          Nanos now, DetectionsFrame *out)
{
    Camera *camera = &vision->cameras[frame->camera];
    if (is_repeat(camera, frame->captured, packet->arrival_ns)) {
        return PACKET_REPEATED;
    }
    if (!quota_admit(&camera->quota, packet->arrival_ns)) {
        return PACKET_EXCESS;
    }
    out->stamp = (Stamp){.now_ns = now, .arrival_ns = packet->arrival_ns};
    time_frame(camera, frame, out);
    out->source = camera->source = packet->source;
    camera->last_number = frame->number;
    vision->accepted_ns = packet->arrival_ns;
    return PACKET_ACCEPTED;
}

VisionResult vision_step(Vision *vision, const Packet *packet, Nanos now, DetectionsFrame *out)
{
    VisionResult result = {0};
    const Wire__VisionPacket *message =
        wire_unpack(&vision->arena, &wire__vision_packet__descriptor, packet, &result.verdict);
    if (!message) {
        return result;
    }
    const Wire__CameraFrame *frame = message->frame;
    if (!frame && !message->geometry) {
        return (VisionResult){.verdict = PACKET_UNKNOWN};
    }
    if (frame && !read_frame(frame, out)) {
        return (VisionResult){.verdict = PACKET_INVALID};
    }
    if (is_rival(vision, frame, packet)) {
        return (VisionResult){.verdict = PACKET_RIVAL};
    }
    if (message->geometry && quota_admit(&vision->geometry_quota, packet->arrival_ns)) {
        if (!geometry_merge(&vision->geometry, message->geometry)) {
            return (VisionResult){.verdict = PACKET_INVALID};
        }
        vision->geometry.stamp = (Stamp){.now_ns = now, .arrival_ns = packet->arrival_ns};
        result.has_geometry = true;
    }
    const Verdict verdict = frame ? take_frame(vision, frame, packet, now, out) : PACKET_EXCESS;
    result.has_detections = verdict == PACKET_ACCEPTED;
    result.verdict = result.has_geometry ? PACKET_ACCEPTED : verdict;
    return result;
}
