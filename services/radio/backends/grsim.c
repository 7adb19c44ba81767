/* grSim's own packets, from before the league had a protocol. */
#include "libshared/physics/robot.h"
#include "schemas/proto/grsim.pb-c.h"
#include "services/radio/backends/backend.h"

static Wire__GrsimOrder *write_order(Wire__GrsimOrder *order, uint32_t id, const Command *command,
                                     const RadioParams *params)
{
    const Kicker kicker = command->kicker;
    const float kick = robot_kick_told(params, id, kicker) * (kicker.chip ? sqrtf(0.5f) : 1);
    *order = (Wire__GrsimOrder)WIRE__GRSIM_ORDER__INIT;
    WIRE_SET(*order, id, id);
    WIRE_SET(*order, kick_forward, kick);
    WIRE_SET(*order, kick_up, kicker.chip ? kick : 0);
    WIRE_SET(*order, forward, command->velocity.x);
    WIRE_SET(*order, left, command->velocity.y);
    WIRE_SET(*order, spin, command->spin);
    WIRE_SET(*order, dribble, kicker.dribble);
    WIRE_SET(*order, by_wheels, false);
    return order;
}

static bool encode(const Exchange *exchange, uint32_t index, Packet *packet)
{
    const CommandsFrame *commands = exchange->commands;
    Wire__GrsimOrder parts[MAX_ROBOTS];
    Wire__GrsimOrder *orders[MAX_ROBOTS];
    Wire__GrsimOrders team = WIRE__GRSIM_ORDERS__INIT;
    Wire__GrsimPacket message = WIRE__GRSIM_PACKET__INIT;
    message.team = &team;
    team.orders = orders;
    WIRE_SET(team, sent, (double)commands->stamp.now_ns / SECOND);
    WIRE_SET(team, yellow, commands->team == TEAM_YELLOW);
    for (uint32_t id = 0; id < MAX_ROBOTS && index == 0; id++) {
        if (commands->robots[id].present) {
            orders[team.n_orders++] =
                write_order(&parts[id], id, &commands->robots[id], &exchange->params->radio);
        }
    }
    wire_pack(&message.base, packet);
    exchange->dialogue->ready = true;
    return team.n_orders > 0;
}

/* grSim reports a robot only when its sensor or kicker changes. */
static Verdict decode(const Exchange *exchange, const Packet *packet)
{
    Verdict verdict = PACKET_ACCEPTED;
    const Wire__GrsimReports *message =
        wire_unpack(exchange->arena, &wire__grsim_reports__descriptor, packet, &verdict);
    for (size_t i = 0; message && i < message->n_reports; i++) {
        const Wire__GrsimReport *report = message->reports[i];
        if (!report->has_id || report->id >= MAX_ROBOTS) {
            return PACKET_INVALID;
        }
        Feedback *feedback = feedback_heard(exchange, report->id, packet);
        feedback->has_ball = report->ball_sensor;
        feedback->latched = true;
    }
    return verdict;
}

const Backend GRSIM = {encode,
                       decode,
                       .longest = RADIO_BEAT,
                       .rounds = 1,
                       .ports = {20011, 20011},
                       .reply_ports = {[TEAM_BLUE] = 30011, [TEAM_YELLOW] = 30012}};
