/* One Pioneer or AmigoBot, as ARIA speaks to it. A packet is FA FB, a count, an id, arguments with
 * the low byte first, and a checksum with the high byte first. */
#include "libshared/base/array.h"
#include "libshared/onboard/sensors.h"
#include "libshared/physics/robot.h"
#include "services/radio/backends/backend.h"

#include <string.h>
#include <strings.h>
#include <termios.h>

/* Two velocities at this interval take under half of a 9,600 baud line. */
#define COMMAND_INTERVAL (40 * MILLISECOND)
#define SYNC_PATIENCE (500 * MILLISECOND)
#define CLOSING_TAKES (200 * MILLISECOND)
/* It reports every 100 ms. */
#define SILENCE SECOND
#define BYTE_TAKES (10 * SECOND / 9600)
#define DEGREES (180 / PI)
#define ANGLE_UNIT (2 * PI / 4096)
#define FLAT_VOLTS 11.0f
#define FULL_VOLTS 12.7f
/* Every model but the AmigoBot is at least twice this long. */
#define LEAST_PIONEER_RADIUS 0.22f

constexpr int PORT = 8101;
constexpr int HEADER = 3;
/* A status packet, from its id to its count of sonars. */
constexpr int STATUS_SIZE = 20;
constexpr int STANDING = 0x32;
constexpr int MOVING = 0x33;
constexpr int POSITIVE = 0x3b;
constexpr int NEGATIVE = 0x1b;
constexpr int LAST_FAREWELL = 4;

typedef enum {
    PULSE = 0,
    OPEN = 1,
    CLOSE = 2,
    ENABLE = 4,
    SET_ACCELERATION = 5,
    SET_MOST_SPEED = 6,
    SET_MOST_SPIN = 10,
    SPEED = 11,
    SPIN = 21,
    SET_SPIN_ACCELERATION = 23,
    SONAR = 28
} Order;

/* A sync packet's id is its stage. */
enum {
    LAST_SYNC = 2,
    OPENING,
    DRIVING,
    CLOSING
};

/* Millimetres in each unit of position, speed and range; radians a second for each mm/s by which a
 * wheel is faster than the two's mean. */
static const struct {
    const char *name;
    float distance, speed, range, spin;
} MODELS[] = {
    {"amigo-sh", 1, 1, 1, 0.011f},       {"amigo", 0.5083f, 0.6154f, 1, 0.011f},
    {"p2dx", 0.84f, 1, 0.268f, 0.0056f}, {"p3dx", 0.485f, 1, 1, 0.0056f},
    {"p3dx-sh", 1, 1, 1, 0.0056f},       {"p3at", 0.465f, 1, 1, 0.0034f},
    {"p3at-sh", 1, 1, 1, 0.0034f},
};

static uint32_t checksum(const uint8_t *body, size_t size)
{
    uint32_t sum = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        sum += (uint32_t)body[i] << 8 | body[i + 1];
    }
    return (size % 2 ? sum ^ body[size - 1] : sum) & 0xffff;
}

static void append(Packet *packet, const uint8_t *body, size_t size)
{
    const uint32_t sum = checksum(body, size);
    uint8_t *out = packet->bytes + packet->size;
    memcpy(out, (uint8_t[]){0xfa, 0xfb, (uint8_t)(size + 2)}, HEADER);
    memcpy(out + HEADER, body, size);
    memcpy(out + HEADER + size, (uint8_t[]){(uint8_t)(sum >> 8), (uint8_t)sum}, 2);
    packet->size += HEADER + size + 2;
}

static void order(Packet *packet, Order id, float value)
{
    const uint32_t size = (uint32_t)lroundf(minf(fabsf(value), INT16_MAX));
    append(packet,
           (uint8_t[]){(uint8_t)id, value < 0 && size > 0 ? NEGATIVE : POSITIVE, (uint8_t)size,
                       (uint8_t)(size >> 8)},
           4);
}

static void write_velocity(Packet *packet, Command command)
{
    order(packet, SPEED, 1000 * command.velocity.x);
    order(packet, SPIN, DEGREES * command.spin);
}

/* The robot ramps its own speed, more gently than we plan unless it is told. */
static void write_opening(Packet *packet, const RobotParams *robot)
{
    order(packet, OPEN, 1);
    order(packet, SET_MOST_SPEED, 1000 * robot->max_speed);
    order(packet, SET_MOST_SPIN, DEGREES * robot->max_spin);
    order(packet, SET_ACCELERATION, 1000 * robot->max_acceleration);
    order(packet, SET_ACCELERATION, -1000 * robot->max_acceleration * BRAKING_HEADROOM);
    order(packet, SET_SPIN_ACCELERATION, DEGREES * robot->max_spin_acceleration);
    order(packet, SET_SPIN_ACCELERATION, -DEGREES * robot->max_spin_acceleration);
    order(packet, SONAR, 1);
    order(packet, ENABLE, 1);
}

/* Stops go at once, and everything else in its turn. Any packet keeps the robot's watchdog quiet.
 */
static void write_drive(Session *session, Command command, Nanos now, Packet *packet)
{
    const bool moves = command.velocity.x != 0 || command.spin != 0;
    if (now >= session->due_ns || (session->is_moving && !moves)) {
        session->due_ns = now + COMMAND_INTERVAL;
        session->is_moving = moves;
        if (command.present) {
            write_velocity(packet, command);
        } else {
            append(packet, (uint8_t[]){PULSE}, 1);
        }
    }
}

/* A robot that is open takes a sync packet for a pulse, and would drive on. So it is stopped and
 * closed whenever its answers are not the ones expected. */
static bool encode(const Exchange *exchange, uint32_t index, Packet *packet)
{
    Dialogue *dialogue = exchange->dialogue;
    Session *session = &dialogue->session;
    const uint32_t id = exchange->params->onboard.robot;
    const Command command = exchange->commands->robots[id];
    const Nanos now = exchange->commands->stamp.now_ns;
    const bool awaited = session->stage <= LAST_SYNC && dialogue->greeted_ns > dialogue->heard_ns;
    packet->size = 0;
    if (index > 0) {
        return false;
    }
    session->farewells += command.gate == GATE_SHUTDOWN;
    if (session->stage == CLOSING || (awaited && now - dialogue->greeted_ns > SYNC_PATIENCE) ||
        (session->stage == DRIVING &&
         (now - dialogue->heard_ns > SILENCE || session->farewells == LAST_FAREWELL))) {
        write_velocity(packet, (Command){0});
        order(packet, CLOSE, 1);
        *session = (Session){.due_ns = now + CLOSING_TAKES};
        dialogue->greeted_ns = 0;
        dialogue->complaint = awaited
                                  ? "the robot does not answer: switch it on, and check its cable"
                                  : dialogue->complaint;
    } else if (session->stage == DRIVING) {
        write_drive(session, command, now, packet);
    } else if (session->stage == OPENING) {
        const RobotParams robot = robot_params(exchange->params, id);
        write_opening(packet, &robot);
        session->stage = DRIVING;
        dialogue->observation.odometry.epoch = (uint32_t)(now / MILLISECOND);
    } else if (!awaited && now >= session->due_ns && session->farewells == 0) {
        append(packet, (uint8_t[]){(uint8_t)session->stage}, 1);
        dialogue->greeted_ns = later(now, dialogue->heard_ns + 1);
    }
    dialogue->ready = session->stage == DRIVING;
    return packet->size > 0;
}

static int32_t word(const uint8_t *bytes)
{
    return (int16_t)(uint16_t)(bytes[0] | bytes[1] << 8);
}

/* Why this model must not be driven, or NULL. */
static const char *objection_to(uint32_t model, const Params *params)
{
    if (model >= COUNT_OF(MODELS)) {
        return "this robot's units are unknown: it must be an amigo, p2dx, p3dx or p3at";
    }
    const bool is_large = !strstr(MODELS[model].name, "amigo");
    return is_large && is_onboard(params) && params->onboard.radius < LEAST_PIONEER_RADIUS
               ? "this robot is larger than onboard.radius: set that, and its sonars' places"
               : NULL;
}

/* The last sync packet holds the robot's name, class and model, each ending with a zero. */
static void read_sync(const Exchange *exchange, const uint8_t *body, size_t size, Nanos now)
{
    Dialogue *dialogue = exchange->dialogue;
    Session *session = &dialogue->session;
    dialogue->heard_ns = later(now, dialogue->greeted_ns);
    session->stage++;
    if (body[0] != LAST_SYNC) {
        return;
    }
    char text[LONGEST_REPORT + 3] = "";
    memcpy(text, body + 1, size - 1);
    const char *kind = text + strlen(text) + 1;
    const char *model = kind + strlen(kind) + 1;
    while (session->model < COUNT_OF(MODELS) &&
           strcasecmp(model, MODELS[session->model].name) != 0) {
        session->model++;
    }
    dialogue->complaint = objection_to(session->model, exchange->params);
    session->stage = dialogue->complaint ? CLOSING : OPENING;
}

static RobotState read_odometry(Session *session, const uint8_t *body)
{
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t count = word(body + 1 + 2 * axis) & 0x7fff;
        session->total[axis] +=
            session->has_position ? ((count - session->last[axis] + 0x4000) & 0x7fff) - 0x4000 : 0;
        session->last[axis] = count;
    }
    session->has_position = true;
    const float heading = angle_wrap(ANGLE_UNIT * (float)word(body + 5));
    const float left = MODELS[session->model].speed * (float)word(body + 7);
    const float right = MODELS[session->model].speed * (float)word(body + 9);
    return (RobotState){vec2_scale(vec2((float)session->total[0], (float)session->total[1]),
                                   MODELS[session->model].distance / 1000),
                        vec2_polar(heading, (left + right) / 2000), heading,
                        MODELS[session->model].spin * (right - left) / 2};
}

static bool read_status(const Exchange *exchange, const uint8_t *body, size_t size,
                        const Packet *packet)
{
    Dialogue *dialogue = exchange->dialogue;
    const OnboardParams *params = &exchange->params->onboard;
    if (size < STATUS_SIZE || size < STATUS_SIZE + 3 * (size_t)body[STATUS_SIZE - 1]) {
        return false;
    }
    ObservationFrame *seen = &dialogue->observation;
    dialogue->heard_ns = packet->arrival_ns;
    dialogue->complaint =
        body[16] & 1 ? NULL : "the robot's motors are off: press its motors button";
    seen->stamp.capture_ns =
        packet->arrival_ns -
        (exchange->params->radio.device[0] ? (Nanos)(size + HEADER + 2) * BYTE_TAKES : 0);
    seen->robot = params->robot;
    seen->odometry.present = true;
    seen->odometry.state = read_odometry(&dialogue->session, body);
    seen->echoes_count = 0;
    for (const uint8_t *echo = body + STATUS_SIZE;
         echo < body + STATUS_SIZE + 3 * (size_t)body[STATUS_SIZE - 1]; echo += 3) {
        if (echo[0] < params->sonar_angles_count && seen->echoes_count < MAX_SONARS) {
            seen->echoes[seen->echoes_count++] =
                (Echo){echo[0], MODELS[dialogue->session.model].range *
                                    (float)(uint16_t)word(echo + 1) / 1000};
        }
    }
    feedback_heard(exchange, params->robot, packet)->battery =
        body[11] ? maxf(ramp((float)body[11] / 10, FLAT_VOLTS, FULL_VOLTS), 0.01f) : 0;
    return true;
}

static bool read_packet(const Exchange *exchange, const uint8_t *body, size_t size,
                        const Packet *packet)
{
    Dialogue *dialogue = exchange->dialogue;
    Session *session = &dialogue->session;
    const bool is_status = body[0] == STANDING || body[0] == MOVING;
    if (session->stage == DRIVING) {
        return !is_status || read_status(exchange, body, size, packet);
    }
    if (session->stage <= LAST_SYNC && dialogue->greeted_ns != 0 && body[0] == session->stage) {
        read_sync(exchange, body, size, packet->arrival_ns);
    } else if (is_status && packet->arrival_ns >= session->due_ns) {
        session->stage = CLOSING;
    }
    return true;
}

/* Bytes come in any pieces. After a bad packet, the search for a header goes on from its second. */
static Verdict decode(const Exchange *exchange, const Packet *packet)
{
    uint8_t *kept = exchange->dialogue->partial;
    size_t *count = &exchange->dialogue->partial_size;
    bool sound = true;
    for (size_t i = 0; i < packet->size; i++) {
        kept[(*count)++] = packet->bytes[i];
        while (*count >= HEADER) {
            const bool framed = kept[0] == 0xfa && kept[1] == 0xfb && kept[2] > 2;
            const size_t size = framed ? (size_t)kept[2] - 2 : 0;
            if (framed && *count < HEADER + size + 2) {
                break;
            }
            const uint8_t *sum = kept + HEADER + size;
            const bool whole =
                framed && checksum(kept + HEADER, size) == (uint32_t)(sum[0] << 8 | sum[1]);
            sound &= whole && read_packet(exchange, kept + HEADER, size, packet);
            const size_t used = whole ? HEADER + size + 2 : 1;
            *count -= used;
            memmove(kept, kept + used, *count);
        }
    }
    return sound ? PACKET_ACCEPTED : PACKET_MALFORMED;
}

const Backend PIONEER = {encode,      decode,        RADIO_TICK / 2,       RADIO_BEAT,
                         .rounds = 1, .baud = B9600, .ports = {PORT, PORT}};
