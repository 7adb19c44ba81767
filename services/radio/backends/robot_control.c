/* The league's RobotControl protocol, with velocities in each robot's own frame. */
#include "libshared/onboard/sensors.h"
#include "libshared/physics/robot.h"
#include "services/radio/backends/backend.h"

#include "schemas/proto/robot_control.pb-c.h"

#define CHIP_DEGREES 45.0f
/* Every command is answered, and each makes up this share of the loss figure. */
#define LOSS_WEIGHT 0.003f

typedef struct {
    Wire__Order order;
    Wire__Move move;
    Wire__BodyVelocity velocity;
} OrderParts;

/* Kicker and dribbler are always spelt out, since grSim keeps what it is not told. */
static Wire__Order *write_order(OrderParts *parts, uint32_t id, const Command *command,
                                const Params *all)
{
    const RadioParams *params = &all->radio;
    *parts = (OrderParts){WIRE__ORDER__INIT, WIRE__MOVE__INIT, WIRE__BODY_VELOCITY__INIT};
    WIRE_SET(parts->velocity, forward, command->velocity.x);
    WIRE_SET(parts->velocity, left, command->velocity.y);
    WIRE_SET(parts->velocity, spin, command->spin);
    parts->move.local = &parts->velocity;
    parts->order.move = &parts->move;
    WIRE_SET(parts->order, id, id);
    WIRE_SET(parts->order, kick_speed, robot_kick_told(params, id, command->kicker));
    WIRE_SET(parts->order, kick_degrees, command->kicker.chip ? CHIP_DEGREES : 0);
    WIRE_SET(parts->order, dribbler_rpm, command->kicker.dribble ? params->dribbler_rpm : 0);
    if (is_onboard(all) && all->onboard.cameras > LENS_PANNING) {
        WIRE_SET(parts->order, pan, command->pan);
    }
    return &parts->order;
}

static bool encode(const Exchange *exchange, uint32_t index, Packet *packet)
{
    const CommandsFrame *commands = exchange->commands;
    OrderParts parts[MAX_ROBOTS];
    Wire__Order *orders[MAX_ROBOTS];
    Wire__ControlPacket message = WIRE__CONTROL_PACKET__INIT;
    message.orders = orders;
    for (uint32_t id = 0; id < MAX_ROBOTS && index == 0; id++) {
        if (commands->robots[id].present) {
            orders[message.n_orders++] =
                write_order(&parts[id], id, &commands->robots[id], exchange->params);
            float *loss = &exchange->dialogue->loss[id];
            *loss += commands->feedback[id].present ? LOSS_WEIGHT * (1 - *loss) : 0;
        }
    }
    wire_pack(&message.base, packet);
    exchange->dialogue->ready = true;
    return message.n_orders > 0;
}

static Verdict decode(const Exchange *exchange, const Packet *packet)
{
    Verdict verdict = PACKET_ACCEPTED;
    const Wire__ReplyPacket *message =
        wire_unpack(exchange->arena, &wire__reply_packet__descriptor, packet, &verdict);
    for (size_t i = 0; message && i < message->n_replies; i++) {
        const Wire__Reply *reply = message->replies[i];
        if (!reply->has_id || reply->id >= MAX_ROBOTS) {
            verdict = PACKET_INVALID;
            continue;
        }
        float *loss = &exchange->dialogue->loss[reply->id];
        *loss = maxf(*loss - LOSS_WEIGHT, 0);
        Feedback *feedback = feedback_heard(exchange, reply->id, packet);
        feedback->has_ball = reply->ball_sensor;
        feedback->loss = snap(*loss, LOSS_GRID);
    }
    return verdict;
}

const Backend ROBOT_CONTROL = {
    encode, decode, .longest = RADIO_BEAT, .rounds = 1,
    .ports = {[TEAM_BLUE] = BLUE_CONTROL_PORT, [TEAM_YELLOW] = YELLOW_CONTROL_PORT}};
