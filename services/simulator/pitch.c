#include "services/simulator/pitch.h"

#include "libshared/config/params.h"
#include "libshared/league/field.h"
#include "libshared/physics/robot.h"
#include "services/simulator/ball_contact.h"

/* As in the league's simulator, a robot that hears nothing for this long coasts. */
#define COMMAND_LASTS (100 * MILLISECOND)
#define COASTING_DECELERATION 1.7f
/* In each step. */
#define COASTING_SPIN_KEPT 0.98f

void pitch_start(Pitch *pitch, Division division, Nanos now)
{
    *pitch = (Pitch){.now = now, .field = field_of(division), .ball_model = ball_model_defaults()};
    pitch->division = division;
    pitch->radius = ROBOT_RADIUS;
    RobotParams robot = params_defaults().robot;
    for (robot.drive = DRIVE_OMNI; robot.drive <= DRIVE_DIFFERENTIAL; robot.drive++) {
        pitch->wheels[robot.drive] = wheels_of(&robot);
    }
    const Vec2 half = pitch->field.half_size;
    const int count =
        (const int[]){[DIVISION_A] = 11, [DIVISION_B] = 6, [DIVISION_FIVE] = 5}[division];
    for (int id = 0; id < count; id++) {
        const float across = (float)(2 * id - count) / (float)count;
        const Vec2 place = id == 0 ? vec2(0.3f - half.x, 0) : vec2(-0.4f * half.x, across * half.y);
        pitch->robots[TEAM_BLUE][id] = (Body){.present = true, .state = {.position = place}};
        pitch->robots[TEAM_YELLOW][id] =
            (Body){.present = true, .state = {.position = vec2_scale(place, -1), .heading = PI}};
    }
}

void pitch_fit(Pitch *pitch, Team team, const Params *params)
{
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        pitch->drives[team][id] = robot_params(params, id).drive;
    }
}

static void drive(const Pitch *pitch, Body *robot, const Wheels *wheels,
                  const SimulatorParams *params)
{
    const float step_s = seconds(PITCH_STEP);
    if (pitch->now - robot->commanded_ns < COMMAND_LASTS) {
        robot->state = motors_drive(&robot->motors, wheels, robot->state,
                                    (Twist){robot->command.velocity, robot->command.spin},
                                    params->actuator_lag_s, step_s);
        return;
    }
    const Vec2 drag = vec2_limit(robot->state.velocity, COASTING_DECELERATION * step_s);
    robot->command = (Command){0};
    robot->motors = (Motors){0};
    robot->state.velocity = vec2_sub(robot->state.velocity, drag);
    robot->state.spin *= COASTING_SPIN_KEPT;
    robot->state = robot_after(robot->state, step_s);
}

/* Robots do not bounce: they lose whatever speed took them into the thing. */
static void stop_against(RobotState *robot, Vec2 free_position)
{
    if (free_position.x != robot->position.x || free_position.y != robot->position.y) {
        const Vec2 normal = vec2_direction(robot->position, free_position);
        robot->velocity =
            vec2_along(robot->velocity, normal, maxf(-vec2_dot(robot->velocity, normal), 0));
        robot->position = free_position;
    }
}

static void meet_walls(const Pitch *pitch, RobotState *robot)
{
    if (field_contains(&pitch->field, robot->position, -ROBOT_RADIUS)) {
        return;
    }
    const Vec2 room = vec2_sub(pitch->field.walls, vec2(ROBOT_RADIUS, ROBOT_RADIUS));
    stop_against(robot, vec2_clamp(robot->position, room));
    Box walls[GOAL_WALLS];
    goal_walls(&pitch->field, copysignf(1, robot->position.x), walls);
    for (int i = 0; i < GOAL_WALLS; i++) {
        stop_against(robot, box_push_out(walls[i], robot->position, ROBOT_RADIUS));
    }
}

/* Each index is twice the id, plus the colour. */
static void meet_each_other(Pitch *pitch, uint32_t first, uint32_t second)
{
    const uint32_t indices[2] = {first % 2 == TEAM_BLUE ? first : second,
                                 first % 2 == TEAM_BLUE ? second : first};
    RobotState *a = &pitch->robots[indices[0] % 2][indices[0] / 2].state;
    RobotState *b = &pitch->robots[indices[1] % 2][indices[1] / 2].state;
    const Vec2 apart = vec2_sub(b->position, a->position);
    const Vec2 normal = vec2_unit(apart);
    const float overlap = maxf(2 * ROBOT_RADIUS - vec2_length(apart), 0);
    const float closing = maxf(vec2_dot(vec2_sub(a->velocity, b->velocity), normal), 0);
    if (first % 2 != second % 2 && pitch->bump_count < MAX_BUMPS) {
        pitch->bumps[pitch->bump_count++] =
            (Bump){{indices[0] / 2, indices[1] / 2},
                   {vec2_length(a->velocity), vec2_length(b->velocity)},
                   normal,
                   closing};
    }
    a->position = vec2_along(a->position, normal, -overlap / 2);
    b->position = vec2_along(b->position, normal, overlap / 2);
    a->velocity = vec2_along(a->velocity, normal, -closing / 2);
    b->velocity = vec2_along(b->velocity, normal, closing / 2);
}

void pitch_step(Pitch *pitch, const SimulatorParams *params)
{
    pitch->now += PITCH_STEP;
    pitch->bump_count = 0;
    uint32_t moved[2 * MAX_ROBOTS];
    Vec2 places[2 * MAX_ROBOTS];
    int count = 0;
    for (uint32_t i = 0; i < 2 * MAX_ROBOTS; i++) {
        Body *robot = &pitch->robots[i % 2][i / 2];
        if (!robot->present) {
            continue;
        }
        drive(pitch, robot, &pitch->wheels[pitch->drives[i % 2][i / 2]], params);
        places[count] = robot->state.position;
        for (int other = 0; other < count; other++) {
            const Vec2 apart = vec2_sub(places[other], places[count]);
            if (vec2_dot(apart, apart) < square(2 * ROBOT_RADIUS)) {
                meet_each_other(pitch, moved[other], i);
            }
        }
        moved[count++] = i;
    }
    for (int i = 0; i < count; i++) {
        meet_walls(pitch, &pitch->robots[moved[i] % 2][moved[i] / 2].state);
    }
    pitch->ball = ball_after(pitch->ball, &pitch->ball_model, seconds(PITCH_STEP));
    ball_contact_step(pitch, params->dribbler_grip);
}

bool pitch_senses_ball(const Pitch *pitch, const Body *robot)
{
    if (vec2_distance(robot->state.position, pitch->ball.position) > 2 * pitch->radius) {
        return false;
    }
    const RobotState nose = robot_nose(&robot->state, pitch->radius);
    return pitch->ball.height < BALL_RADIUS &&
           robot_holds(&nose, pitch->ball.position, SENSOR_SLACK);
}

void pitch_truth(const Pitch *pitch, TruthFrame *truth)
{
    *truth = (TruthFrame){.stamp.now_ns = pitch->now, .ball = pitch->ball};
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Body *robot = &pitch->robots[i % 2][i / 2];
        (i % 2 == TEAM_BLUE ? truth->blue : truth->yellow)[i / 2] = (TrueRobot){
            .present = robot->present, .kicks = robot->kicks, .state = robot_snapped(robot->state)};
    }
}
