#include "libshared/onboard/observation.h"

#include "libshared/base/array.h"
#include "schemas/proto/onboard.pb-c.h"

#define OLDEST_S 1.0f
#define FARTHEST 1000.0f
#define FASTEST 50.0f

constexpr int VERSION = 1;

typedef struct {
    Wire__Picture picture;
    Wire__Blob blobs[MAX_SIGHTS], *list[MAX_SIGHTS];
} PictureParts;

static Wire__Picture *write_look(PictureParts *parts, Lens lens, const Look *look)
{
    parts->picture = (Wire__Picture)WIRE__PICTURE__INIT;
    WIRE_SET(parts->picture, camera, lens);
    WIRE_SET(parts->picture, pan, look->pan);
    parts->picture.blobs = parts->list;
    parts->picture.n_blobs = look->sights_count;
    for (uint32_t i = 0; i < look->sights_count; i++) {
        Wire__Blob *blob = parts->list[i] = &parts->blobs[i];
        *blob = (Wire__Blob)WIRE__BLOB__INIT;
        WIRE_SET(*blob, thing, look->sights[i].thing);
        WIRE_SET(*blob, range, look->sights[i].range);
        WIRE_SET(*blob, bearing, look->sights[i].bearing);
        WIRE_SET(*blob, range_doubt, look->sights[i].range_doubt);
        WIRE_SET(*blob, bearing_doubt, look->sights[i].bearing_doubt);
        WIRE_SET(*blob, confidence, look->sights[i].confidence);
    }
    return &parts->picture;
}

static Wire__WheelCount write_odometry(const Odometry *odometry)
{
    const RobotState *state = &odometry->state;
    Wire__WheelCount count = WIRE__WHEEL_COUNT__INIT;
    WIRE_SET(count, epoch, odometry->epoch);
    WIRE_SET(count, x, state->position.x);
    WIRE_SET(count, y, state->position.y);
    WIRE_SET(count, heading, state->heading);
    WIRE_SET(count, speed, vec2_dot(state->velocity, vec2_polar(state->heading, 1)));
    WIRE_SET(count, spin, state->spin);
    return count;
}

void observation_write(const ObservationFrame *frame, float age_s, Packet *packet)
{
    Wire__WheelCount count = write_odometry(&frame->odometry);
    PictureParts parts[COUNT_OF(frame->looks)];
    Wire__Picture *pictures[COUNT_OF(frame->looks)];
    Wire__SonarReading readings[MAX_SONARS];
    Wire__SonarReading *sonars[MAX_SONARS];
    Wire__OnboardPacket message = WIRE__ONBOARD_PACKET__INIT;
    WIRE_SET(message, version, VERSION);
    WIRE_SET(message, robot, frame->robot);
    WIRE_SET(message, age, age_s);
    message.odometry = frame->odometry.present ? &count : NULL;
    message.pictures = pictures;
    message.sonars = sonars;
    for (Lens lens = LENS_FIXED; lens <= LENS_PANNING; lens++) {
        if (frame->looks[lens].present) {
            pictures[message.n_pictures++] = write_look(&parts[lens], lens, &frame->looks[lens]);
        }
    }
    for (uint32_t i = 0; i < frame->echoes_count; i++) {
        readings[i] = (Wire__SonarReading)WIRE__SONAR_READING__INIT;
        WIRE_SET(readings[i], sonar, frame->echoes[i].sonar);
        WIRE_SET(readings[i], range, frame->echoes[i].range);
        sonars[message.n_sonars++] = &readings[i];
    }
    wire_pack(&message.base, packet);
}

static bool is_angle(float value)
{
    return is_within(value, -1e5f, 1e5f);
}

static bool read_picture(const Wire__Picture *picture, ObservationFrame *out)
{
    if (picture->camera > LENS_PANNING || out->looks[picture->camera].present ||
        picture->n_blobs > MAX_SIGHTS || !is_angle(picture->pan)) {
        return false;
    }
    Look *look = &out->looks[picture->camera];
    *look = (Look){true, .pan = angle_wrap(picture->pan)};
    for (size_t i = 0; i < picture->n_blobs; i++) {
        const Wire__Blob *blob = picture->blobs[i];
        if (blob->thing > THING_OUR_RIGHT_POST || !is_within(blob->range, 1e-3f, FARTHEST) ||
            !is_angle(blob->bearing) || !is_within(blob->range_doubt, 1e-6f, FARTHEST) ||
            !is_within(blob->bearing_doubt, 1e-6f, PI) || !is_within(blob->confidence, 0, 1)) {
            return false;
        }
        look->sights[look->sights_count++] =
            (Sight){(Thing)blob->thing, blob->range,         angle_wrap(blob->bearing),
                    blob->range_doubt,  blob->bearing_doubt, blob->confidence};
    }
    return true;
}

static bool read_odometry(const Wire__WheelCount *count, Odometry *out)
{
    *out = (Odometry){true, .epoch = count->epoch,
                      .state = {{count->x, count->y},
                                vec2_polar(count->heading, count->speed),
                                angle_wrap(count->heading),
                                count->spin}};
    return is_within(fabsf(count->x) + fabsf(count->y), 0, 10 * FARTHEST) &&
           is_angle(count->heading) &&
           is_within(fabsf(count->speed) + fabsf(count->spin), 0, FASTEST);
}

Verdict observation_read(Arena *arena, const Packet *packet, ObservationFrame *out)
{
    Verdict verdict = PACKET_ACCEPTED;
    const Wire__OnboardPacket *message =
        wire_unpack(arena, &wire__onboard_packet__descriptor, packet, &verdict);
    if (!message || message->version != VERSION) {
        return message ? PACKET_UNKNOWN : verdict;
    }
    if (!is_within(message->age, 0, OLDEST_S) || message->n_sonars > MAX_SONARS ||
        message->robot >= MAX_ROBOTS) {
        return PACKET_INVALID;
    }
    *out = (ObservationFrame){.stamp = {.capture_ns = packet->arrival_ns - nanos(message->age),
                                        .arrival_ns = packet->arrival_ns},
                              .robot = message->robot};
    bool sound = !message->odometry || read_odometry(message->odometry, &out->odometry);
    for (size_t i = 0; i < message->n_pictures; i++) {
        sound &= read_picture(message->pictures[i], out);
    }
    for (size_t i = 0; i < message->n_sonars; i++) {
        const Wire__SonarReading *reading = message->sonars[i];
        sound &= reading->sonar < MAX_SONARS && is_within(reading->range, 0, FARTHEST);
        out->echoes[out->echoes_count++] = (Echo){reading->sonar, reading->range};
    }
    return sound ? PACKET_ACCEPTED : PACKET_INVALID;
}
