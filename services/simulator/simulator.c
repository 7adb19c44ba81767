#include "services/simulator/simulator.h"

#include "libshared/base/array.h"
#include "services/simulator/onboard/perception.h"

#include <assert.h>
#include <string.h>

void simulator_start(Simulator *simulator, const SimulatorParams *params, Nanos now)
{
    memset(simulator, 0, sizeof *simulator);
    pitch_start(&simulator->pitch, params->division, now);
    umpire_start(&simulator->umpire, &simulator->pitch, params->half_s);
    simulator->next_announcement_ns = now;
    simulator->random = (Random){params->seed};
    simulator->camera_count = params->cameras;
    for (uint32_t id = 0; id < params->cameras; id++) {
        simulator->cameras[id] = camera_mount(&simulator->pitch, params, id);
    }
}

static void deliver_commands(Simulator *simulator)
{
    for (; simulator->delivered < simulator->transmitted; simulator->delivered++) {
        const Transmission *next =
            &simulator->on_air[simulator->delivered % COUNT_OF(simulator->on_air)];
        /* Under a flood they arrive early, and none is lost. */
        if (next->due_ns > simulator->pitch.now &&
            simulator->transmitted - simulator->delivered < COUNT_OF(simulator->on_air)) {
            return;
        }
        receiver_deliver(&simulator->pitch, next->team, next->commands);
    }
}

void simulator_board(Simulator *simulator, const ParamsFrame *settings, const MapFrame *map)
{
    Pitch *pitch = &simulator->pitch;
    rover_start(&simulator->rover, pitch, settings, map, &simulator->random);
    script_start(&simulator->script, &simulator->rover, pitch, &settings->params.simulator);
    simulator->umpire.blue_is_positive = simulator->rover.team != TEAM_BLUE;
    umpire_overrule(&simulator->umpire, pitch, CALL_FORCE_START);
}

static void delay(Simulator *simulator, const SimulatorParams *params, const Packet *packet)
{
    DelayedPacket *delayed = &simulator->delayed[simulator->queued++ % DELAY_CAPACITY];
    assert(packet->size <= sizeof delayed->bytes);
    delayed->due_ns = simulator->pitch.now + nanos(params->vision_delay_s);
    delayed->size = packet->size;
    memcpy(delayed->bytes, packet->bytes, packet->size);
}

static void step_match(Simulator *simulator, const SimulatorParams *params, Packet *scratch)
{
    Pitch *pitch = &simulator->pitch;
    pitch_step(pitch, params);
    umpire_step(&simulator->umpire, pitch, &simulator->random);
    for (uint32_t id = 0; id < simulator->camera_count; id++) {
        if (pitch->now >= simulator->cameras[id].next_ns) {
            camera_capture(&simulator->cameras[id], pitch, params, &simulator->random, scratch);
            delay(simulator, params, scratch);
        }
    }
}

static void step_rover(Simulator *simulator, const SimulatorParams *params, Packet *scratch)
{
    Pitch *pitch = &simulator->pitch;
    rover_step(&simulator->rover, pitch, params, &simulator->random);
    script_step(&simulator->script, &simulator->rover, pitch, params);
    if (pitch->now >= simulator->rover.report_ns) {
        rover_report(&simulator->rover, pitch, params, &simulator->random, scratch);
        delay(simulator, params, scratch);
    }
}

static Nanos camera_packet_due(const Simulator *simulator)
{
    return simulator->sent < simulator->queued
               ? simulator->delayed[simulator->sent % DELAY_CAPACITY].due_ns
               : INT64_MAX;
}

Nanos simulator_due(const Simulator *simulator)
{
    return earlier(earlier(camera_packet_due(simulator), simulator->next_announcement_ns),
                   simulator->pitch.now + PITCH_STEP);
}

bool simulator_next(Simulator *simulator, const SimulatorParams *params, Nanos now, Packet *packet,
                    RecordType *type)
{
    for (Nanos due = 0; (due = simulator_due(simulator)) <= now;) {
        packet->arrival_ns = due;
        if (due == simulator->next_announcement_ns) {
            simulator->next_announcement_ns += ANNOUNCEMENT_INTERVAL;
            umpire_announce(&simulator->umpire, due, packet);
            *type = RECORD_REFEREE;
            return true;
        }
        if (due == camera_packet_due(simulator)) {
            const DelayedPacket *delayed = &simulator->delayed[simulator->sent++ % DELAY_CAPACITY];
            packet->size = delayed->size;
            memcpy(packet->bytes, delayed->bytes, delayed->size);
            *type = RECORD_VISION;
            return true;
        }
        deliver_commands(simulator);
        (simulator->rover.present ? step_rover : step_match)(simulator, params, packet);
    }
    return false;
}

Verdict simulator_command(Simulator *simulator, const SimulatorParams *params, Team team,
                          Packet *packet)
{
    Transmission *sent = &simulator->on_air[simulator->transmitted % COUNT_OF(simulator->on_air)];
    const Verdict verdict = receiver_decode(&simulator->arena, packet, sent->commands);
    if (verdict == PACKET_ACCEPTED) {
        /* A simulator that has fallen behind must not obey a command before it was sent. */
        sent->due_ns = later(simulator->pitch.now, packet->arrival_ns - PITCH_STEP) +
                       nanos(params->radio_delay_s);
        sent->team = team;
        receiver_answer(&simulator->pitch, team, sent->commands, params, &simulator->random,
                        packet);
        simulator->transmitted++;
        deliver_commands(simulator);
    }
    return verdict;
}

void simulator_meddle(Simulator *simulator, const MeddleFrame *meddling)
{
    Pitch *pitch = &simulator->pitch;
    const Vec2 position = simulator->rover.in_rooms
                              ? meddling->position
                              : vec2_clamp(meddling->position, pitch->field.walls);
    if (meddling->what == MEDDLING_COMMAND) {
        umpire_overrule(&simulator->umpire, pitch, meddling->command);
    } else if (meddling->what == MEDDLING_BALL) {
        pitch->ball = (BallState){.position = position};
    } else if (meddling->robot < MAX_ROBOTS) {
        RobotState *robot = &pitch->robots[meddling->team][meddling->robot].state;
        *robot = (RobotState){.position = position, .heading = robot->heading};
    }
}

void simulator_play_again(Simulator *simulator, const SimulatorParams *params)
{
    const uint32_t counter = simulator->umpire.counter;
    const Pitch before = simulator->pitch;
    pitch_start(&simulator->pitch, before.division, before.now);
    memcpy(simulator->pitch.drives, before.drives, sizeof before.drives);
    umpire_start(&simulator->umpire, &simulator->pitch, params->half_s);
    simulator->umpire.counter += counter;
}
