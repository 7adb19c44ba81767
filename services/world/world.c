#include "services/world/world.h"

#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/robot.h"
#include "services/world/ball_guess.h"
#include "services/world/drawing.h"
#include "services/world/game.h"

#include <string.h>

#define ACCELERATION_GRID 0.5f
#define LONGEST_REPLAY (500 * MILLISECOND)
/* The walls of the smallest field that is guessed at. */
#define NEAREST_WALLS ((Vec2){1.4f, 1.1f})
#define MOST_SLIP (0.8f * MOUTH_HALF_WIDTH)
/* The cameras show a kick well within this of its command. */
#define ARMED_FOR (200 * MILLISECOND)

/* Steps that may come at once before the least interval holds them back. */
constexpr int BURST = 2;
constexpr int BALL_BURST = 4;

/* Until geometry arrives, the walls are as near as they could be: fields are symmetric, so a place
 * where a robot has stood is safe in all four quarters. */
static GeometryFrame geometry_or_guess(const World *world, const GeometryFrame *geometry)
{
    if (geometry->stamp.seq != 0) {
        return *geometry;
    }
    GeometryFrame guess = {.field = field_of(DIVISION_B), .ball_model = ball_model_defaults()};
    if (world->extent.x > guess.field.walls.x || world->extent.y > guess.field.walls.y) {
        guess.field = field_of(DIVISION_A);
    }
    guess.field.walls = vec2(maxf(world->extent.x + ROBOT_RADIUS + WALL_GAP, NEAREST_WALLS.x),
                             maxf(world->extent.y + ROBOT_RADIUS + WALL_GAP, NEAREST_WALLS.y));
    return guess;
}

void world_begin(World *world, const WorldFrame *last)
{
    memset(world, 0, sizeof *world);
    world->game = last->game;
    if (last->geometry_seq != 0 && last->ball_model.slide_deceleration > 0 &&
        last->ball_model.roll_deceleration > 0) {
        world->carpet.model = last->ball_model;
    }
    world->lag.measured_s = last->command_delay_s;
    world->stepped_ns = last->stamp.now_ns;
}

static const RobotTrack *sensing_robot(const World *world, Nanos now)
{
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const RobotTrack *robot = &world->robots.robots[world->team][id];
        if (sensor_has_ball(&world->sensors[id], now) && robot_is_tracked(robot, now)) {
            return robot;
        }
    }
    return NULL;
}

static bool is_ball_dead(const Game *game)
{
    return game->phase > PHASE_HALT && game->phase <= PHASE_FREE_KICK && !game->ball_in_play;
}

void world_observe(World *world, const DetectionsFrame *detections, const WorldInput *in)
{
    world->new_detections++;
    world->newest = detections->stamp;
    if (detections->camera >= MAX_CAMERAS) {
        return;
    }
    const Params *params = &in->settings->params;
    const GeometryFrame geometry = geometry_or_guess(world, in->geometry);
    carpet_take(&world->carpet, geometry.ball_model, &params->ball);
    const Nanos sent = detections->stamp.capture_ns - lag_delay(&world->lag, &params->robot);
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        robot_expect_spin(&world->robots.robots[world->team][id],
                          in_flight_spin(&world->in_flight, world->team, id, sent),
                          detections->stamp.capture_ns);
    }
    robot_tracker_observe(&world->robots, detections, &params->world);
    delay_watch(&world->lag.fit, &world->in_flight, detections, world->team);
    const Exposure exposure = exposure_of(&world->robots, detections, &params->world);
    const Surroundings around = {&world->robots,
                                 &geometry.field,
                                 &world->carpet.model,
                                 geometry.cameras,
                                 world->team,
                                 world->armed,
                                 sensing_robot(world, exposure.arrival_ns),
                                 is_ball_dead(&world->game)};
    const BallSighting *ball = ball_tracker_observe(&world->balls, detections, exposure, &around);
    if (ball) {
        world->has_ball_news = true;
        for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
            sensor_compare(&world->sensors[id],
                           world->robots.robots[world->team][id].track.filter.position,
                           ball->position, exposure.capture_ns);
        }
        carpet_watch(&world->carpet, &world->balls.tracks[world->balls.match_ball], exposure,
                     ball->position, params->ball.learn);
    }
}

void world_note_commands(World *world, const CommandsFrame *commands)
{
    in_flight_add(&world->in_flight, commands);
    for (int id = 0; id < MAX_ROBOTS; id++) {
        const Kicker kicker = commands->robots[id].kicker;
        if (kicker.speed > 0 || commands->stamp.now_ns - world->armed_ns[id] > ARMED_FOR) {
            world->armed[id] = kicker;
            world->armed_ns[id] = commands->stamp.now_ns;
        }
        world->sensors[id].feedback = commands->feedback[id];
    }
    world->team = commands->team;
    world->commands_seq = commands->stamp.seq;
    world->new_commands++;
}

Nanos world_due(const World *world, const WorldParams *params)
{
    const Nanos latest = world->stepped_ns + nanos(params->greatest_interval_s);
    const Nanos credit =
        ((world->has_ball_news ? BALL_BURST : BURST) - 1) * nanos(params->least_interval_s);
    return world->new_detections ? earlier(world->paid_until_ns - credit, latest) : latest;
}

/* In the cameras' frame. */
static RobotState predict_robot(const World *world, const RobotParams *params, Team team,
                                uint32_t id, Nanos instant)
{
    const RobotTrack *track = &world->robots.robots[team][id];
    const Nanos seen = track->track.filter.time_ns;
    const Nanos delay = lag_delay(&world->lag, params);
    RobotState robot = robot_estimate(track, seen);
    return in_flight_replay(&world->in_flight, team, id, seen - delay,
                            earlier(instant, seen + LONGEST_REPLAY) - delay, &robot)
               ? robot
               : robot_estimate(track, instant);
}

static Ball predict_ball(const World *world, const WorldFrame *out, bool firm)
{
    const BallTrack *track = ball_tracker_match_ball(&world->balls, out->stamp.now_ns);
    if (!track) {
        return (Ball){0};
    }
    RobotState robots[2 * MAX_ROBOTS];
    size_t count = 0;
    size_t catchers = 0;
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Robot *robot = i < MAX_ROBOTS ? &out->ours[i] : &out->theirs[i - MAX_ROBOTS];
        if (robot->present) {
            robots[count++] = robot->state;
            catchers += firm && i < MAX_ROBOTS;
        }
    }
    const Nanos known = track->track.filter.time_ns;
    BallState state = view_ball(out->view, ball_estimate(track, &out->ball_model, known));
    if (!ball_among(&state, &out->ball_model, &out->field, robots, count, catchers,
                    seconds(out->state_ns - known))) {
        state = view_ball(out->view, ball_estimate(track, &out->ball_model, out->state_ns));
    }
    const Robot *holder =
        &(track->touch.team == out->view.team ? out->ours : out->theirs)[track->touch.robot];
    holder = track->held && holder->present ? holder : NULL;
    for (const Robot *robot = out->ours; robot < out->ours + MAX_ROBOTS; robot++) {
        holder =
            sensor_overrules(&world->sensors[robot - out->ours], robot, &state, out->stamp.now_ns)
                ? robot
                : holder;
    }
    if (holder) {
        /* A ball slips sideways along a dribbler, and the cameras show how far. */
        const float slip = track->held ? 0
                                       : clampf(robot_local(&holder->state, state.position).y,
                                                -MOST_SLIP, MOST_SLIP);
        state = (BallState){
            vec2_add(robot_mouth(&holder->state), vec2_polar(holder->state.heading + PI / 2, slip)),
            holder->state.velocity, .roll_speed = vec2_length(holder->state.velocity)};
    }
    return (Ball){.present = true, .seen_ns = track->track.seen_ns, .state = state};
}

/* Cameras also see the spare robots that wait beside the field. */
static bool is_on_field(const RobotTrack *robot, const GeometryFrame *geometry)
{
    const Vec2 place = robot->track.filter.position;
    return geometry->stamp.seq == 0 || (fabsf(place.x) < geometry->field.walls.x + ROBOT_RADIUS &&
                                        fabsf(place.y) < geometry->field.walls.y + ROBOT_RADIUS);
}

void world_predict(const World *world, const WorldInput *in, Nanos now, View view, Nanos instant,
                   WorldFrame *out)
{
    const GeometryFrame geometry = geometry_or_guess(world, in->geometry);
    *out = (WorldFrame){.stamp = {0, 0, now, world->newest.capture_ns, world->newest.arrival_ns},
                        .detections_seq = world->newest.seq,
                        .geometry_seq = geometry.stamp.seq,
                        .referee_seq = in->referee->stamp.seq,
                        .commands_seq = world->commands_seq,
                        .params_seq = in->settings->stamp.seq,
                        .state_ns = instant,
                        .view = view,
                        .field = geometry.field,
                        .ball_model = world->carpet.given.roll_fraction > 0 ? world->carpet.model
                                                                            : geometry.ball_model};
    for (Team team = TEAM_BLUE; team <= TEAM_YELLOW; team++) {
        for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
            const RobotTrack *track = &world->robots.robots[team][id];
            const bool ours = team == view.team;
            /* One of ours cannot be steered without knowing which way it faces. */
            if (robot_is_tracked(track, now) && is_on_field(track, &geometry) &&
                (track->has_heading || !ours)) {
                const RobotState state =
                    predict_robot(world, &in->settings->params.robot, team, id, instant);
                (ours ? out->ours : out->theirs)[id] = (Robot){
                    .present = true,
                    .has_ball = ours && sensor_has_ball(&world->sensors[id], now),
                    .has_sensor = ours && sensor_is_heard(&world->sensors[id], now),
                    .seen_ns = track->track.seen_ns,
                    .state = robot_snapped(view_robot(view, state)),
                    .acceleration = ours ? vec2(0, 0)
                                         : vec2_snap(view_vector(view, robot_acceleration(track)),
                                                     ACCELERATION_GRID)};
            }
        }
    }
    out->ball = predict_ball(world, out, in->settings->params.robot.firm_dribbler);
}

static void widen_extent(World *world, const Track *track)
{
    if (track_is_confirmed(track)) {
        world->extent = vec2(maxf(world->extent.x, fabsf(track->filter.position.x)),
                             maxf(world->extent.y, fabsf(track->filter.position.y)));
    }
}

void world_step(World *world, const WorldInput *in, Nanos now, WorldFrame *out)
{
    const Params *params = &in->settings->params;
    if (in->geometry->stamp.seq == 0) {
        for (int id = 0; id < MAX_ROBOTS; id++) {
            widen_extent(world, &world->robots.robots[TEAM_BLUE][id].track);
            widen_extent(world, &world->robots.robots[TEAM_YELLOW][id].track);
        }
        widen_extent(world, &world->balls.tracks[world->balls.match_ball].track);
    }
    lag_step(&world->lag, &params->robot,
             world->has_stepped ? seconds(now - world->stepped_ns) : INFINITY);
    world_predict(world, in, now, referee_view(in->referee, &params->team, now),
                  now + lag_delay(&world->lag, &params->robot), out);
    out->command_delay_s = world->lag.measured_s;
    const Game remembered = now - world->stepped_ns < MATCH_MEMORY ? world->game : (Game){0};
    world->game = game_step(remembered, in->referee, in->settings, out, now);
    const BallTrack *ball = ball_tracker_match_ball(&world->balls, now);
    if (ball) {
        world->game = game_note_touches(world->game, out, ball->touch, ball->kick);
    }
    out->game = world->game;
    out->ball.state = game_dead_ball(&out->game, out->ball.state);
    out->detections = world->new_detections;
    out->commands = world->new_commands;
    world->new_detections = world->new_commands = 0;
    world->has_ball_news = false;
    if (in->debug) {
        world_draw(world, in, out);
    }
    world->stepped_ns = now;
    world->has_stepped = true;
    world->paid_until_ns = later(world->paid_until_ns, now) + nanos(params->world.least_interval_s);
}
