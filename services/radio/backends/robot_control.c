/* The league's RobotControl protocol, with velocities in each robot's own frame. */
#include "libshared/physics/robot.h"
#include "services/radio/backends/backend.h"

#include "schemas/proto/robot_control.pb-c.h"

#define CHIP_DEGREES 45.0f

typedef struct {
    Wire__Order order;
    Wire__Move move;
    Wire__BodyVelocity velocity;
} OrderParts;

/* Kicker and dribbler are always spelt out, since grSim keeps what it is not told. */
static Wire__Order *write_order(OrderParts *parts, uint32_t id, const Command *command,
                                const RadioParams *params)
{
    *parts = (OrderParts){WIRE__ORDER__INIT, WIRE__MOVE__INIT, WIRE__BODY_VELOCITY__INIT};
    WIRE_SET(parts->velocity, forward, command->velocity.x);
    WIRE_SET(parts->velocity, left, command->velocity.y);
    WIRE_SET(parts->velocity, spin, command->spin);
    parts->move.local = &parts->velocity;
    parts->order.move = &parts->move;
    WIRE_SET(parts->order, id, id);
    WIRE_SET(parts->order, kick_speed, command->kicker.speed / robot_kick_gain(params, id));
    WIRE_SET(parts->order, kick_degrees, command->kicker.chip ? CHIP_DEGREES : 0);
    WIRE_SET(parts->order, dribbler_rpm, command->kicker.dribble ? params->dribbler_rpm : 0);
    return &parts->order;
}

static void encode(const CommandsFrame *commands, const RadioParams *params, Packet *packet)
{
    OrderParts parts[MAX_ROBOTS];
    Wire__Order *orders[MAX_ROBOTS];
    Wire__ControlPacket message = WIRE__CONTROL_PACKET__INIT;
    message.orders = orders;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (commands->robots[id].present) {
            orders[message.n_orders++] = write_order(&parts[id], id, &commands->robots[id], params);
        }
    }
    wire_pack(&message.base, packet);
}

static Verdict decode(Arena *arena, const Packet *packet, CommandsFrame *commands)
{
    Verdict verdict = PACKET_ACCEPTED;
    const Wire__ReplyPacket *message =
        wire_unpack(arena, &wire__reply_packet__descriptor, packet, &verdict);
    for (size_t i = 0; message && i < message->n_replies; i++) {
        const Wire__Reply *reply = message->replies[i];
        if (!reply->has_id || reply->id >= MAX_ROBOTS) {
            verdict = PACKET_INVALID;
            continue;
        }
        Feedback *feedback = &commands->feedback[reply->id];
        feedback->present = true;
        feedback->has_ball = reply->ball_sensor;
        feedback->heard_ns = packet->arrival_ns;
    }
    return verdict;
}

const Backend ROBOT_CONTROL = {encode, decode};
