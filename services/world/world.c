#include "services/world/world.h"

#include "libshared/debug/debug.h"
#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/robot.h"
#include "services/world/game.h"

#include <string.h>

#define FEEDBACK_LASTS (60 * MILLISECOND)
#define LONGEST_REPLAY (500 * MILLISECOND)
/* A ball this near a dribbler, and this slow against the robot, is going where the robot goes. */
#define CARRY_SLACK 0.015f
#define CARRY_SPEED 0.4f

/* The ball's path is drawn with a mark at each of these steps. */
#define PATH_STEP_S 0.4f
enum {
    PATH_STEPS = 6
};

/* Steps that may come at once before the least interval holds them back. */
enum {
    BURST = 2,
    BALL_BURST = 4
};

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
    guess.field.walls = vec2(maxf(world->extent.x + ROBOT_RADIUS + WALL_GAP, 1.4f),
                             maxf(world->extent.y + ROBOT_RADIUS + WALL_GAP, 1.1f));
    return guess;
}

void world_begin(World *world, const WorldFrame *last)
{
    memset(world, 0, sizeof *world);
    world->game = last->game;
    world->stepped_ns = last->stamp.now_ns;
}

void world_observe(World *world, const DetectionsFrame *detections, const WorldInput *in)
{
    world->new_detections++;
    world->newest = detections->stamp;
    if (detections->camera >= MAX_CAMERAS) {
        return;
    }
    const WorldParams *params = &in->settings->params.world;
    const GeometryFrame geometry = geometry_or_guess(world, in->geometry);
    robot_tracker_observe(&world->robots, detections, params);
    world->has_ball_news |= ball_tracker_observe(&world->balls, detections, &geometry, params);
}

void world_note_commands(World *world, const CommandsFrame *commands)
{
    in_flight_add(&world->in_flight, commands);
    for (int id = 0; id < MAX_ROBOTS; id++) {
        world->feedback[id] = commands->feedback[id];
    }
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
    const Nanos delay = nanos(params->command_delay_s);
    RobotState robot = robot_estimate(track, seen);
    return in_flight_replay(&world->in_flight, team, id, seen - delay,
                            earlier(instant, seen + LONGEST_REPLAY) - delay, &robot)
               ? robot
               : robot_estimate(track, instant);
}

static bool senses_ball(const World *world, uint32_t id, Nanos now)
{
    const Feedback *feedback = &world->feedback[id];
    return feedback->present && feedback->has_ball && now - feedback->heard_ns < FEEDBACK_LASTS;
}

static bool carries(const RobotTrack *track, const BallState *ball, Nanos seen)
{
    if (vec2_distance(track->track.filter.position, ball->position) > 1) {
        return false;
    }
    const RobotState robot = robot_estimate(track, seen);
    return robot_holds(&robot, ball->position, CARRY_SLACK) &&
           vec2_distance(robot.velocity, ball->velocity) < CARRY_SPEED;
}

/* The robot in `out` that has the ball on its dribbler, or NULL. */
static const Robot *find_carrier(const World *world, const BallTrack *track, const WorldFrame *out)
{
    const Nanos seen = track->track.filter.time_ns;
    const BallState ball = ball_estimate(track, &out->ball_model, seen);
    const bool hidden = out->stamp.now_ns - track->track.seen_ns > FEEDBACK_LASTS;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (out->ours[id].present &&
            ((hidden && out->ours[id].has_ball) ||
             carries(&world->robots.robots[out->view.team][id], &ball, seen))) {
            return &out->ours[id];
        }
    }
    return NULL;
}

static Ball predict_ball(const World *world, const WorldFrame *out)
{
    const BallTrack *track = ball_tracker_match_ball(&world->balls, out->stamp.now_ns);
    if (!track) {
        return (Ball){0};
    }
    BallState state = ball_estimate(track, &out->ball_model, out->state_ns);
    state.position = view_vector(out->view, state.position);
    state.velocity = view_vector(out->view, state.velocity);
    const Robot *carrier = find_carrier(world, track, out);
    if (carrier && vec2_length(carrier->state.velocity) > vec2_length(state.velocity) / 2) {
        const bool pushed = robot_local(&carrier->state, state.position).x < BALL_AT_MOUTH;
        if (pushed || carrier->has_ball) {
            state = (BallState){.position = robot_mouth(&carrier->state),
                                .velocity = carrier->state.velocity};
        }
    }
    return (Ball){.present = true, .seen_ns = track->track.seen_ns, .state = state};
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
                        .ball_model = geometry.ball_model};
    for (Team team = TEAM_BLUE; team <= TEAM_YELLOW; team++) {
        for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
            const RobotTrack *track = &world->robots.robots[team][id];
            const bool ours = team == view.team;
            /* One of ours cannot be steered without knowing which way it faces. */
            if (robot_is_tracked(track, now) && (track->has_heading || !ours)) {
                const RobotState state =
                    predict_robot(world, &in->settings->params.robot, team, id, instant);
                (ours ? out->ours : out->theirs)[id] =
                    (Robot){.present = true,
                            .has_ball = ours && senses_ball(world, id, now),
                            .seen_ns = track->track.seen_ns,
                            .state = robot_snapped(view_robot(view, state))};
            }
        }
    }
    out->ball = predict_ball(world, out);
}

static void widen_extent(World *world, const Track *track)
{
    if (track_is_confirmed(track)) {
        world->extent = vec2(maxf(world->extent.x, fabsf(track->filter.position.x)),
                             maxf(world->extent.y, fabsf(track->filter.position.y)));
    }
}

static void draw(const World *world, const WorldInput *in, const WorldFrame *out)
{
    for (const CameraPlace *camera = in->geometry->cameras;
         camera < in->geometry->cameras + MAX_CAMERAS; camera++) {
        if (camera->present) {
            debug_circle(in->debug, "cameras", view_vector(out->view, camera->position), 0.15f);
        }
    }
    for (const BallTrack *ball = world->balls.tracks; ball < world->balls.tracks + MAX_BALL_TRACKS;
         ball++) {
        if (out->stamp.now_ns - ball->track.seen_ns < SECOND / 2) {
            debug_circle(in->debug, "ball candidates",
                         view_vector(out->view, ball->track.filter.position), 0.07f);
        }
    }
    BallState ball = out->ball.state;
    for (int i = 0; i < PATH_STEPS && out->ball.present && vec2_length(ball.velocity) > 0.1f; i++) {
        const BallState next = ball_after(ball, &out->ball_model, PATH_STEP_S);
        debug_line(in->debug, "ball path", ball.position, next.position);
        debug_circle(in->debug, "ball path", next.position, BALL_RADIUS + next.height / 10);
        ball = next;
    }
    debug_value(in->debug, "ball speed", vec2_length(out->ball.state.velocity));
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
    world_predict(world, in, now, referee_view(in->referee, &params->team, now),
                  now + nanos(params->robot.command_delay_s), out);
    const Game remembered = now - world->stepped_ns < MATCH_MEMORY ? world->game : (Game){0};
    out->game = world->game = game_step(remembered, in->referee, in->settings, out, now);
    out->detections = world->new_detections;
    out->commands = world->new_commands;
    world->new_detections = world->new_commands = 0;
    world->has_ball_news = false;
    if (in->debug) {
        draw(world, in, out);
    }
    world->stepped_ns = now;
    world->paid_until_ns = later(world->paid_until_ns, now) + nanos(params->world.least_interval_s);
}
