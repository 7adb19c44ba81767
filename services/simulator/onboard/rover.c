#include "services/simulator/onboard/rover.h"

#include "libshared/onboard/sensors.h"
#include "libshared/physics/ball.h"
#include "libshared/physics/robot.h"
#include "services/simulator/ball_contact.h"

#include <string.h>

/* The robot stops when it hears nothing for this long. */
#define WATCHDOG (300 * MILLISECOND)
#define VEER_SHARE 0.2f
/* The random part of the wheels' error after a metre or a radian, as a share of their bias. */
#define SCATTER 0.2f

static void add_wall(MapFrame *map, Vec2 from, Vec2 to)
{
    map->walls[map->walls_count++] = (Wall){from, to};
}

static void add_field(MapFrame *map, const Field *field)
{
    const Vec2 walls = field->walls;
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i;
        add_wall(map, vec2(-walls.x, side * walls.y), vec2(walls.x, side * walls.y));
        add_wall(map, vec2(side * walls.x, -walls.y), vec2(side * walls.x, walls.y));
        for (int post = -1; post <= 1; post += 2) {
            const float y = (float)post * field->goal_half_width;
            add_wall(map, vec2(side * field->half_size.x, y), vec2(side * walls.x, y));
        }
    }
}

void rover_start(Rover *rover, Pitch *pitch, const ParamsFrame *settings, const MapFrame *map,
                 Random *random)
{
    const Params *params = &settings->params;
    const float drift = params->simulator.odometry_drift;
    *rover = (Rover){true,
                     params->team.color,
                     params->onboard,
                     robot_params(params, params->onboard.robot),
                     is_in_rooms(settings),
                     .report_ns = pitch->now,
                     .least_gap = INFINITY};
    rover->stretch = random_normal(random, drift);
    rover->overturn = random_normal(random, drift);
    rover->veer = random_normal(random, VEER_SHARE * drift);
    if (rover->in_rooms) {
        rover->map = *map;
    } else {
        add_field(&rover->map, &pitch->field);
    }
    memset(pitch->robots, 0, sizeof pitch->robots);
    pitch->radius = params->onboard.radius;
    *rover_body(rover, pitch) =
        (Body){true, {settings->itinerary.home, .heading = settings->itinerary.home_heading}};
}

static Vec2 nearest_wall(const Rover *rover, Vec2 place)
{
    Vec2 nearest = {1e6f, 0};
    for (const Wall *wall = rover->map.walls; wall < rover->map.walls + rover->map.walls_count;
         wall++) {
        const Vec2 offset =
            vec2_nearest_approach(vec2_sub(wall->from, place), vec2_sub(wall->to, wall->from));
        nearest = vec2_dot(offset, offset) < vec2_dot(nearest, nearest) ? offset : nearest;
    }
    return nearest;
}

float rover_wall_gap(const Rover *rover, Vec2 place)
{
    return vec2_length(nearest_wall(rover, place)) - rover->params.radius;
}

/* As a Pioneer's own controller does: towards the command, within the limits that it was set. */
static float ramped(float now, float wanted, float most, float acceleration, float lag_s)
{
    const float step_s = seconds(PITCH_STEP);
    const float change = (clampf(wanted, -most, most) - now) * step_s / maxf(lag_s, step_s);
    const float limit = acceleration * step_s * (change * now < 0 ? BRAKING_HEADROOM : 1);
    return now + clampf(change, -limit, limit);
}

/* `offset` is from the robot's centre to the nearest point of a thing. */
static void meet(Rover *rover, RobotState *robot, Vec2 offset)
{
    const float gap = vec2_length(offset) - rover->params.radius;
    rover->least_gap = minf(rover->least_gap, gap);
    if (gap < 0) {
        rover->touches++;
        robot->position = vec2_along(robot->position, vec2_unit(offset), gap);
    }
}

static void count(Rover *rover, Pace pace, float drift, Random *random)
{
    const float step_s = seconds(PITCH_STEP);
    const float scatter = SCATTER * drift * sqrtf((fabsf(pace.speed) + fabsf(pace.spin)) * step_s);
    RobotState *odometry = &rover->odometry;
    odometry->velocity = vec2_polar(odometry->heading, pace.speed * (1 + rover->stretch));
    odometry->spin = pace.spin * (1 + rover->overturn) + pace.speed * rover->veer;
    odometry->heading += random_normal(random, scatter);
    *odometry = robot_after(*odometry, step_s);
    rover->travelled += fabsf(pace.speed) * step_s;
}

void rover_step(Rover *rover, Pitch *pitch, const SimulatorParams *params, Random *random)
{
    const float step_s = seconds(PITCH_STEP);
    const RobotParams *limits = &rover->limits;
    Body *body = rover_body(rover, pitch);
    RobotState *robot = &body->state;
    pitch->now += PITCH_STEP;
    body->command = pitch->now - body->commanded_ns < WATCHDOG ? body->command : (Command){0};
    const Vec2 ahead = vec2_polar(robot->heading, 1);
    const Pace pace = {ramped(vec2_dot(robot->velocity, ahead), body->command.velocity.x,
                              limits->max_speed, limits->max_acceleration, params->actuator_lag_s),
                       ramped(robot->spin, body->command.spin, limits->max_spin,
                              limits->max_spin_acceleration, params->actuator_lag_s)};
    const float heading = angle_wrap(robot->heading + pace.spin * step_s);
    *robot = (RobotState){vec2_along(robot->position, ahead, pace.speed * step_s),
                          vec2_polar(heading, pace.speed), heading, pace.spin};
    count(rover, pace, params->odometry_drift, random);
    const float pan = clampf(body->command.pan, -rover->params.pan_limit, rover->params.pan_limit);
    rover->pan +=
        clampf((pan - rover->pan) / PAN_LAG_S, -rover->params.pan_speed, rover->params.pan_speed) *
        step_s;
    meet(rover, robot, nearest_wall(rover, robot->position));
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        Body *other = &pitch->robots[i % 2][i / 2];
        if (other->present && other != body) {
            other->state = robot_after(other->state, step_s);
            meet(rover, robot,
                 vec2_sub(vec2_towards(other->state.position, robot->position, pitch->radius),
                          robot->position));
        }
    }
    if (!rover->in_rooms) {
        pitch->ball = ball_after(pitch->ball, &pitch->ball_model, step_s);
        ball_contact_step(pitch, params->dribbler_grip);
    }
}
