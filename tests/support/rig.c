#include "tests/support/rig.h"

#include "services/strategy/built_in.h"

#include "libshared/base/clock.h"
#include "libshared/config/params.h"
#include "libshared/config/playbook.h"
#include "libshared/net/udp.h"
#include "libshared/service/options.h"
#include "schemas/proto/vision.pb-c.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

void rig_open(Rig *rig)
{
    memset(rig, 0, sizeof *rig);
    rig->instance = rig_manager() ? DEFAULT_INSTANCE : instance_of_this_process();
    rig->params = params_defaults();
    Endpoint *const addresses[] = {&rig->params.vision.address, &rig->params.referee.address,
                                   &rig->params.radio.address,
                                   &rig->params.telemetry.destinations[0]};
    Error error;
    if (!udp_free_ports(addresses, 4, &error) ||
        !station_open(&rig->station, &rig->params, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    setsockopt(rig->station.fd, SOL_SOCKET, SO_RCVBUF, &(int){1 << 22}, sizeof(int));
    ParamsFrame theirs = {.params = rig->params};
    theirs.params.team.color = TEAM_YELLOW;
    settings_load_playbook(&theirs, &error);
    team_start(&rig->opponent, &theirs, strategy_find("default"));
    simulator_start(&rig->simulator, &rig->params.simulator, clock_now());
}

static void receive_commands(Rig *rig)
{
    Packet *packet = &rig->packet;
    while (udp_receive(rig->station.fd, packet)) {
        if (rig->received++ > 0) {
            rig->longest_gap = later(rig->longest_gap, packet->arrival_ns - rig->received_ns);
        }
        rig->received_ns = packet->arrival_ns;
        if (receiver_decode(&rig->simulator.arena, packet, rig->commands) != PACKET_ACCEPTED) {
            quit(EXIT_FAILURE, "radio sent a packet that is not RobotControl");
        }
        if (rig->on_commands) {
            rig->on_commands(rig);
        }
        simulator_command(&rig->simulator, &rig->params.simulator, TEAM_BLUE, packet);
        udp_send(rig->station.fd, packet->source, packet->bytes, packet->size);
    }
}

static bool is_silenced(Rig *rig, RecordType type)
{
    if (type == RECORD_REFEREE || !rig->dead_cameras) {
        return type == RECORD_REFEREE && rig->referee_silent;
    }
    Verdict verdict;
    const Wire__VisionPacket *message = wire_unpack(
        &rig->simulator.arena, &wire__vision_packet__descriptor, &rig->packet, &verdict);
    return rig->dead_cameras >> message->frame->camera & 1;
}

static void send_packets(Rig *rig)
{
    Simulator *simulator = &rig->simulator;
    for (RecordType type;
         simulator_next(simulator, &rig->params.simulator, clock_now(), &rig->packet, &type);) {
        if (type == RECORD_REFEREE && rig->overruled) {
            Umpire overruled = simulator->umpire;
            overruled.command = rig->command;
            overruled.counter = 1000000 + rig->command;
            overruled.deadline_ns = 0;
            umpire_announce(&overruled, rig->packet.arrival_ns, &rig->packet);
        }
        /* The opponent goes first, so that it is not running while the stack is being timed. */
        team_take(&rig->opponent, simulator, &rig->packet, type);
        if (!is_silenced(rig, type)) {
            if (type == RECORD_VISION && rig->on_camera) {
                rig->on_camera(rig);
            }
            station_send(&rig->station, &rig->packet, type);
        }
    }
}

bool rig_play_until(Rig *rig, bool (*condition)(const Rig *rig), Nanos patience)
{
    const Nanos end = clock_now() + patience;
    do {
        udp_wait(rig->station.fd, earlier(simulator_due(&rig->simulator), end));
        receive_commands(rig);
        send_packets(rig);
        if (condition && condition(rig)) {
            return true;
        }
    } while (clock_now() < end);
    return false;
}

void rig_play(Rig *rig, Nanos span)
{
    rig_play_until(rig, NULL, span);
}

Ending rig_play_beside(Rig *rig, const char *const *argv)
{
    const Program program = program_start(argv);
    while (program_is_running(program)) {
        rig_play(rig, MILLISECOND);
    }
    return program_end(program, 0);
}

bool rig_is_driving(const Rig *rig)
{
    for (const Command *command = rig->commands; command < rig->commands + MAX_ROBOTS; command++) {
        if (vec2_length(command->velocity) > 0 || command->spin != 0 || command->kicker.speed > 0 ||
            command->kicker.dribble) {
            return true;
        }
    }
    return false;
}

bool rig_is_still(const Rig *rig)
{
    return rig->received > 0 && !rig_is_driving(rig);
}

bool rig_is_whole(const Rig *rig)
{
    const Snapshot *stack = rig_snapshot(rig);
    return snapshot_is_whole(stack) && stack->settings.stamp.seq != 0 &&
           stack->plan.authority == AUTHORITY_STRATEGY &&
           stack->now - stack->plan.stamp.now_ns < 50 * MILLISECOND;
}

void rig_overrule(Rig *rig, Call command)
{
    rig->overruled = true;
    rig->command = command;
    rig->simulator.next_announcement_ns = clock_now();
    rig_play(rig, 0);
}
