#include "services/simulator/cameras.h"

#include "libshared/league/wire.h"
#include "libshared/physics/robot.h"
#include "schemas/proto/vision.pb-c.h"
#include "services/simulator/geometry_packet.h"

#define OVERLAP 0.25f
#define GEOMETRY_INTERVAL SECOND
/* The cameras' clock is not ours. */
#define CLOCK_AHEAD_S 1000.0

constexpr int MOST_BALLS = 8;

typedef struct {
    const SimCamera *camera;
    const Pitch *pitch;
    const SimulatorParams *params;
    Random *random;
    /* The shutter keeps its own beat, a little before the step of the physics. Negative. */
    float early_s;
    Wire__CameraFrame frame;
    Wire__SeenBall balls[MOST_BALLS], *ball_list[MOST_BALLS];
    Wire__SeenRobot robots[2][MAX_ROBOTS], *robot_list[2][MAX_ROBOTS];
} Picture;

SimCamera camera_mount(const Pitch *pitch, const SimulatorParams *params, uint32_t id)
{
    const uint32_t rows = params->cameras >= 4 && params->cameras % 2 == 0 ? 2 : 1;
    const uint32_t columns = params->cameras / rows;
    const uint32_t column = id % columns;
    const uint32_t row = id / columns;
    const Vec2 walls = pitch->field.walls;
    const Vec2 half = {walls.x / (float)columns, walls.y / (float)rows};
    const Vec2 centre = {half.x * (float)(2 * column + 1) - walls.x,
                         half.y * (float)(2 * row + 1) - walls.y};
    const float phase_s = (float)id / (float)params->cameras / params->camera_rate;
    return (SimCamera){.id = id,
                       .view = {centre, vec2_add(half, vec2(OVERLAP, OVERLAP))},
                       .next_ns = pitch->now + nanos(phase_s)};
}

/* In millimetres. */
static Vec2 as_seen(const Picture *picture, Vec2 position, float noise)
{
    const Vec2 shift =
        vec2_scale(vec2_unit(picture->camera->view.centre), picture->params->camera_offset);
    const float x = random_normal(picture->random, noise);
    const Vec2 error = {x, random_normal(picture->random, noise)};
    return vec2_scale(vec2_add(vec2_add(position, shift), error), MILLIMETRES);
}

static void add_ball(Picture *picture, Vec2 position)
{
    if (box_distance(picture->camera->view, position) > 0 || picture->frame.n_balls == MOST_BALLS) {
        return;
    }
    Wire__SeenBall *ball = &picture->balls[picture->frame.n_balls];
    const Vec2 seen = as_seen(picture, position, picture->params->ball_noise);
    *ball = (Wire__SeenBall)WIRE__SEEN_BALL__INIT;
    WIRE_SET(*ball, confidence, 1);
    WIRE_SET(*ball, x, seen.x);
    WIRE_SET(*ball, y, seen.y);
    ball->has_column = ball->has_row = true;
    picture->ball_list[picture->frame.n_balls++] = ball;
}

static void add_robot(Picture *picture, Team team, uint32_t id)
{
    const SimulatorParams *params = picture->params;
    const RobotState *state = &picture->pitch->robots[team][id].state;
    if (box_distance(picture->camera->view, state->position) > 0) {
        return;
    }
    /* What fools a camera is the light barrier's LED. */
    if (random_chance(picture->random, params->false_balls / params->camera_rate)) {
        add_ball(picture, robot_mouth(state));
    }
    if (random_chance(picture->random, params->missed_robots)) {
        return;
    }
    Wire__SeenRobot *robot = &picture->robots[team][id];
    const Vec2 seen =
        as_seen(picture, vec2_along(state->position, state->velocity, picture->early_s),
                params->robot_noise);
    *robot = (Wire__SeenRobot)WIRE__SEEN_ROBOT__INIT;
    WIRE_SET(*robot, confidence, 1);
    WIRE_SET(*robot, id, id);
    WIRE_SET(*robot, x, seen.x);
    WIRE_SET(*robot, y, seen.y);
    WIRE_SET(*robot, heading,
             angle_wrap(state->heading + random_normal(picture->random, params->heading_noise)));
    robot->has_column = robot->has_row = true;
    size_t *count = team == TEAM_BLUE ? &picture->frame.n_blue : &picture->frame.n_yellow;
    picture->robot_list[team][(*count)++] = robot;
}

static void add_real_ball(Picture *picture)
{
    const BallState *ball = &picture->pitch->ball;
    const CameraPlace place = {true, .position = picture->camera->view.centre, CAMERA_HEIGHT};
    bool hidden = random_chance(picture->random, picture->params->missed_balls);
    for (int i = 0; i < 2 * MAX_ROBOTS && picture->params->occlusion; i++) {
        const Body *robot = &picture->pitch->robots[i % 2][i / 2];
        hidden |= robot->present && robot_hides(&robot->state, ball, &place, 0);
    }
    if (!hidden) {
        add_ball(picture, vec2_along(ball_as_seen(ball, &place), ball->velocity, picture->early_s));
    }
}

void camera_capture(SimCamera *camera, const Pitch *pitch, const SimulatorParams *params,
                    Random *random, Packet *packet)
{
    Picture picture = {.camera = camera,
                       .pitch = pitch,
                       .params = params,
                       .random = random,
                       .early_s = seconds(camera->next_ns - pitch->now),
                       .frame = WIRE__CAMERA_FRAME__INIT};
    const double scene_s = (double)camera->next_ns / SECOND + CLOCK_AHEAD_S;
    const float jitter_s = random_normal(random, params->clock_jitter_s);
    WIRE_SET(picture.frame, number, camera->frame_number++);
    WIRE_SET(picture.frame, camera, camera->id);
    WIRE_SET(picture.frame, captured,
             scene_s + (double)(CAMERA_HIDDEN_SHARE * params->vision_delay_s + jitter_s));
    WIRE_SET(picture.frame, sent, scene_s + (double)params->vision_delay_s);
    picture.frame.balls = picture.ball_list;
    picture.frame.blue = picture.robot_list[TEAM_BLUE];
    picture.frame.yellow = picture.robot_list[TEAM_YELLOW];
    add_real_ball(&picture);
    for (uint32_t i = 0; i < 2 * MAX_ROBOTS; i++) {
        if (pitch->robots[i % 2][i / 2].present) {
            add_robot(&picture, i % 2, i / 2);
        }
    }

    Wire__VisionPacket message = WIRE__VISION_PACKET__INIT;
    message.frame = &picture.frame;
    GeometryParts geometry;
    if (pitch->now >= camera->next_geometry_ns) {
        camera->next_geometry_ns = pitch->now + GEOMETRY_INTERVAL;
        message.geometry = geometry_describe(&geometry, pitch, camera->id, camera->view.centre);
    }
    wire_pack(&message.base, packet);
    camera->next_ns += nanos(1 / params->camera_rate);
}
