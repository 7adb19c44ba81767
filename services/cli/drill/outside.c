#include "services/cli/drill/outside.h"

#include "libshared/base/clock.h"
#include "libshared/net/udp.h"
#include "libshared/service/options.h"
#include "schemas/proto/simulator_control.pb-c.h"

#include <stdlib.h>

#define PATIENCE (5 * SECOND)
#define BRAKING (500 * MILLISECOND)
/* Long enough for the world to forget the robots that have been taken off. */
#define SETTLING (1200 * MILLISECOND)
#define SLOWEST_KICK 1.2f

/* Both simulators start with this many robots a team. */
constexpr int ROBOTS = 11;

static void take(Outside *outside, RecordType type)
{
    Bout *bout = outside->bout;
    LockstepTeam *team = &bout->teams[TEAM_BLUE];
    const Params *params = &team->tracking.settings.params;
    link_collect(&outside->link, params, &team->radio.commands, &(PacketCounts){0});
    const Renewed renewed = team_think(team, &bout->packet, type);
    Error error;
    if (renewed.world && !link_transmit(&outside->link, params, &team->radio.commands, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    if (bout->tape) {
        bout_record(bout, renewed);
    }
}

/* Returns whether a camera has been heard. */
static bool exchange_until(Outside *outside, const Umpire *umpire, Nanos end)
{
    Bout *bout = outside->bout;
    const Nanos seen_before = outside->seen_ns;
    do {
        udp_wait(outside->cameras, end);
        while (udp_receive(outside->cameras, &bout->packet)) {
            outside->seen_ns = bout->packet.arrival_ns = clock_now();
            take(outside, RECORD_VISION);
        }
        if (clock_now() >= bout->simulator.next_announcement_ns) {
            bout->packet.arrival_ns = clock_now();
            bout->packet.source = (Endpoint){0};
            bout->simulator.next_announcement_ns = bout->packet.arrival_ns + ANNOUNCEMENT_INTERVAL;
            umpire_announce(umpire, bout->packet.arrival_ns, &bout->packet);
            take(outside, RECORD_REFEREE);
        }
    } while (clock_now() < end);
    if (clock_now() - outside->seen_ns > PATIENCE) {
        quit(EXIT_FAILURE,
             "no camera packets on %s: start the simulator, or correct vision.address",
             endpoint_text(bout->teams[TEAM_BLUE].tracking.settings.params.vision.address).text);
    }
    return outside->seen_ns != seen_before;
}

static void halt_for(Outside *outside, Nanos span)
{
    const Umpire halted = {
        .command = CALL_HALT, .counter = UINT32_MAX, .sheets = {{"Blue"}, {"Yellow"}}};
    for (const Nanos end = clock_now() + span; clock_now() < end;) {
        exchange_until(outside, &halted, clock_now() + PITCH_STEP);
    }
}

void outside_open(Outside *outside, Bout *bout)
{
    Tracking *tracking = &bout->teams[TEAM_BLUE].tracking;
    const Params *params = &tracking->settings.params;
    if (params->radio.backend > PROTOCOL_GRSIM || !endpoint_is_loopback(params->radio.address)) {
        quit(EXIT_FAILURE, "a drill must not reach real robots: it needs radio.address on "
                           "loopback, and the backend robot_control or grsim");
    }
    Error error;
    outside->bout = bout;
    outside->seen_ns = bout->simulator.next_announcement_ns = clock_now();
    outside->cameras = udp_listen(params->vision.address, &error);
    outside->control = udp_open(&error);
    link_begin(&outside->link, destination_of(&params->radio, TEAM_BLUE));
    if (outside->cameras < 0 || outside->control < 0 || !link_open(&outside->link, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    if (endpoint_is_multicast(params->vision.address)) {
        udp_join(outside->cameras, params->vision.address);
    }
    for (const Nanos end = clock_now() + 2 * PATIENCE; tracking->frame.geometry_seq == 0;
         halt_for(outside, PITCH_STEP)) {
        if (clock_now() > end) {
            quit(EXIT_FAILURE, "the simulator sends no field geometry");
        }
    }
    bout->simulator.pitch.field = tracking->frame.field;
    bout->simulator.pitch.ball_model = tracking->frame.ball_model;
}

static void send_moves(Outside *outside, Wire__Moves *moves)
{
    Packet *packet = &outside->bout->packet;
    Wire__SimulatorPacket message = WIRE__SIMULATOR_PACKET__INIT;
    message.moves = moves;
    wire_pack(&message.base, packet);
    udp_send(outside->control,
             (Endpoint){outside->link.destination.address.host, SIMULATOR_CONTROL_PORT},
             packet->bytes, packet->size);
}

static void move_robot(Outside *outside, Team team, uint32_t id, const Body *body)
{
    Wire__RobotName name = WIRE__ROBOT_NAME__INIT;
    Wire__RobotMove move = WIRE__ROBOT_MOVE__INIT;
    Wire__Moves moves = WIRE__MOVES__INIT;
    WIRE_SET(name, id, id);
    WIRE_SET(name, team, wire_color(team));
    move.robot = &name;
    WIRE_SET(move, present, body->present);
    if (body->present) {
        WIRE_SET(move, x, body->state.position.x);
        WIRE_SET(move, y, body->state.position.y);
        WIRE_SET(move, heading, body->state.heading);
        move.has_vx = move.has_vy = move.has_spin = true;
    }
    moves.n_robots = 1;
    moves.robots = (Wire__RobotMove *[]){&move};
    send_moves(outside, &moves);
}

static void move_ball(Outside *outside, Vec2 position)
{
    Wire__BallMove move = WIRE__BALL_MOVE__INIT;
    Wire__Moves moves = WIRE__MOVES__INIT;
    WIRE_SET(move, x, position.x);
    WIRE_SET(move, y, position.y);
    move.has_z = move.has_vx = move.has_vy = move.has_vz = true;
    moves.ball = &move;
    send_moves(outside, &moves);
}

void outside_arrange(Outside *outside)
{
    Bout *bout = outside->bout;
    Pitch *pitch = &bout->simulator.pitch;
    halt_for(outside, BRAKING);
    for (uint32_t i = 0; i < 2 * ROBOTS; i++) {
        move_robot(outside, i % 2, i / 2, &pitch->robots[i % 2][i / 2]);
    }
    halt_for(outside, SETTLING / 4);
    move_ball(outside, pitch->ball.position);
    halt_for(outside, SETTLING);

    /* The run starts now, and not when it was set up. */
    Umpire *umpire = &bout->simulator.umpire;
    const Nanos shift = clock_now() - pitch->now;
    umpire->commanded_ns += shift;
    umpire->deadline_ns += umpire->deadline_ns ? shift : 0;
    bout->now = pitch->now += shift;
    pitch->last_touch = (Touch){0};
    outside->kicks = bout->teams[TEAM_BLUE].tracking.frame.game.kicks;
}

/* As of the newest frame's capture, so that nothing in it is a prediction. */
static void picture(Outside *outside, Pitch *pitch)
{
    const Tracking *tracking = &outside->bout->teams[TEAM_BLUE].tracking;
    const Game *game = &tracking->frame.game;
    const WorldInput in = tracking_input(tracking);
    WorldFrame seen;
    world_predict(&tracking->world, &in, outside->seen_ns, tracking->frame.view,
                  tracking->frame.stamp.capture_ns, &seen);
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        pitch->robots[TEAM_BLUE][id].state = seen.ours[id].state;
    }
    if (seen.ball.present) {
        pitch->ball = seen.ball.state;
        pitch->ball.position = vec2_clamp(pitch->ball.position, pitch->field.walls);
    }
    if (game->last_touch.time_ns > game->since_ns && game->phase != PHASE_HALT) {
        pitch->last_touch = game->last_touch;
    }
    /* A nudge with the kicker armed is taken for a kick too, until the ball fails to leave. */
    if (game->kicks != outside->kicks && vec2_length(pitch->ball.velocity) > SLOWEST_KICK) {
        pitch->robots[game->last_kick.team][game->last_kick.robot].kicks++;
        outside->kicks = game->kicks;
    }
}

void outside_play(Outside *outside)
{
    Bout *bout = outside->bout;
    Simulator *simulator = &bout->simulator;
    simulator->pitch.now = bout->now += PITCH_STEP;
    if (exchange_until(outside, &simulator->umpire, bout->now)) {
        picture(outside, &simulator->pitch);
    }
    umpire_step(&simulator->umpire, &simulator->pitch, &simulator->random);
}
