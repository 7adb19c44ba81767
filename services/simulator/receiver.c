#include "services/simulator/receiver.h"

#include "schemas/proto/robot_control.pb-c.h"

#define HARDEST_KICK 10.0f

static bool read_order(const Wire__Order *order, Command *command)
{
    static const Wire__BodyVelocity STILL = WIRE__BODY_VELOCITY__INIT;
    const Wire__BodyVelocity *velocity = order->move ? order->move->local : &STILL;
    if (!velocity || !(fabsf(velocity->forward) + fabsf(velocity->left) + fabsf(velocity->spin) +
                           fabsf(order->kick_speed) + fabsf(order->pan) <
                       1000)) {
        return false;
    }
    *command = (Command){.present = true,
                         .velocity = {velocity->forward, velocity->left},
                         .spin = velocity->spin,
                         .kicker = {.speed = clampf(order->kick_speed, 0, HARDEST_KICK),
                                    .chip = order->kick_degrees > 0,
                                    .dribble = order->dribbler_rpm > 0},
                         .pan = order->pan};
    return true;
}

Verdict receiver_decode(Arena *arena, const Packet *packet, Command *commands)
{
    for (int id = 0; id < MAX_ROBOTS; id++) {
        commands[id] = (Command){0};
    }
    Verdict verdict = PACKET_ACCEPTED;
    const Wire__ControlPacket *message =
        wire_unpack(arena, &wire__control_packet__descriptor, packet, &verdict);
    for (size_t i = 0; message && i < message->n_orders; i++) {
        const Wire__Order *order = message->orders[i];
        if (!order->has_id || order->id >= MAX_ROBOTS || !read_order(order, &commands[order->id])) {
            return PACKET_INVALID;
        }
    }
    return verdict;
}

void receiver_answer(const Pitch *pitch, Team team, Command *commands,
                     const SimulatorParams *params, Random *random, Packet *reply)
{
    Wire__Reply replies[MAX_ROBOTS];
    Wire__Reply *list[MAX_ROBOTS];
    Wire__ReplyPacket message = WIRE__REPLY_PACKET__INIT;
    message.replies = list;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const Body *robot = &pitch->robots[team][id];
        commands[id].present =
            commands[id].present && robot->present && !random_chance(random, params->lost_commands);
        if (commands[id].present && !random_chance(random, params->lost_replies)) {
            replies[id] = (Wire__Reply)WIRE__REPLY__INIT;
            WIRE_SET(replies[id], id, id);
            WIRE_SET(replies[id], ball_sensor, pitch_senses_ball(pitch, robot));
            list[message.n_replies++] = &replies[id];
        }
    }
    wire_pack(&message.base, reply);
}

void receiver_deliver(Pitch *pitch, Team team, const Command *commands)
{
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (commands[id].present) {
            pitch->robots[team][id].command = commands[id];
            pitch->robots[team][id].commanded_ns = pitch->now;
        }
    }
}
