#include "services/simulator/onboard/scenario.h"

#include "libshared/league/field.h"
#include "libshared/physics/ball.h"
#include "libshared/physics/robot.h"

/* On the Division B field: from the goal to the ball and how far round, from the ball to the
 * opponent and to the robot. They shrink with a smaller field. */
#define BALL_OUT ((Vec2){3.0f, 4.5f})
#define BALL_ROUND 0.6f
#define OPPONENT_OUT ((Vec2){1.0f, 1.5f})
#define ROBOT_OUT ((Vec2){1.0f, 2.5f})
#define ELBOW_ROOM 0.25f
#define BALL_RETURNS (2 * SECOND)
/* A blocker appears this far in front of the robot's edge. */
#define BLOCKING_GAP 0.55f
/* A walker sets out from this far ahead, and stops rather than come nearer than the gap. */
#define WALKER_OUT ((Vec2){2.5f, 3.5f})
#define WALKER_GAP 0.12f
#define WALKER_PAUSE (8 * SECOND)
#define WALKER_PATIENCE (4 * SECOND)
#define MEETING 1.0f

constexpr int TRIES = 1000;

static float draw(Script *script, Vec2 span, const Pitch *pitch)
{
    return random_between(&script->random, span.x, span.y) *
           minf(pitch->field.half_size.x / 4.5f, 1);
}

static bool has_room(const Rover *rover, Pitch *pitch, const Body *body, Vec2 place)
{
    return field_contains(&pitch->field, place, -rover->params.radius) &&
           (!body->present ||
            vec2_distance(place, body->state.position) > 2 * rover->params.radius + ELBOW_ROOM);
}

static void put_ball(Script *script, const Rover *rover, Pitch *pitch, Scenario scenario)
{
    const Vec2 goal = field_goal(&pitch->field, THEIR_END);
    const Body *robot = rover_body(rover, pitch);
    Body *opponent = script_opponent(rover, pitch);
    bool sound = false;
    for (int i = 0; i < TRIES && !sound; i++) {
        const Vec2 way = vec2_polar(random_between(&script->random, -BALL_ROUND, BALL_ROUND), 1);
        const Vec2 ball = vec2_along(goal, way, -draw(script, BALL_OUT, pitch));
        const Vec2 between = vec2_along(ball, way, draw(script, OPPONENT_OUT, pitch));
        const Vec2 place = vec2_add(between, random_point(&script->random, vec2(0.1f, 0.1f)));
        pitch->ball = (BallState){.position = ball};
        *opponent = (Body){scenario == SCENARIO_OPPONENT, {place, .heading = PI}};
        sound = has_room(rover, pitch, robot, ball) && has_room(rover, pitch, robot, place);
    }
}

void script_start(Script *script, const Rover *rover, Pitch *pitch, const SimulatorParams *params)
{
    *script = (Script){{~(uint64_t)params->seed}};
    if (rover->in_rooms) {
        return;
    }
    Body *robot = rover_body(rover, pitch);
    robot->present = false;
    for (int i = 0; i < TRIES && !robot->present; i++) {
        put_ball(script, rover, pitch, params->scenario);
        const Vec2 ball = pitch->ball.position;
        const float to_goal = vec2_angle(vec2_sub(field_goal(&pitch->field, THEIR_END), ball));
        const float round =
            ((float)(params->seed % 4) + random_between(&script->random, 0, 1)) * PI / 2;
        robot->state.position =
            vec2_add(ball, vec2_polar(to_goal + round, draw(script, ROBOT_OUT, pitch)));
        robot->present =
            has_room(rover, pitch, script_opponent(rover, pitch), robot->state.position);
    }
    robot->present = true;
    robot->state.heading = random_between(&script->random, -PI, PI);
}

/* Off the dribbler, to anywhere from one to two metres away. */
static void steal(Script *script, const Rover *rover, Pitch *pitch)
{
    const Body *robot = rover_body(rover, pitch);
    for (int i = 0; i < TRIES && script->upsets == 0; i++) {
        const float way = random_between(&script->random, -PI, PI);
        const Vec2 place =
            vec2_add(robot->state.position, vec2_polar(way, draw(script, vec2(1, 2), pitch)));
        if (field_contains(&pitch->field, place, -4 * rover->params.radius)) {
            pitch->ball = (BallState){.position = place};
            script->upsets++;
        }
    }
}

/* Straight in front, once the robot is under way and the ball is not there. */
static void block(Script *script, const Rover *rover, Pitch *pitch)
{
    const RobotState *robot = &rover_body(rover, pitch)->state;
    const Vec2 place = vec2_add(
        robot->position, vec2_polar(robot->heading, 2 * rover->params.radius + BLOCKING_GAP));
    if (vec2_length(robot->velocity) > 0.3f &&
        vec2_distance(place, pitch->ball.position) > 4 * rover->params.radius) {
        *script_opponent(rover, pitch) = (Body){true, {place, .heading = robot->heading + PI}};
        script->upsets++;
    }
}

static void meddle_on_field(Script *script, const Rover *rover, Pitch *pitch, Scenario scenario)
{
    if (script->upsets == 0 && scenario == SCENARIO_STOLEN &&
        pitch_senses_ball(pitch, rover_body(rover, pitch))) {
        steal(script, rover, pitch);
    } else if (script->upsets == 0 && scenario == SCENARIO_BLOCKED) {
        block(script, rover, pitch);
    }
    if (field_contains(&pitch->field, pitch->ball.position, BALL_RADIUS)) {
        script->due_ns = pitch->now + BALL_RETURNS;
    } else if (pitch->now > script->due_ns) {
        put_ball(script, rover, pitch, scenario);
        script->upsets = 0;
    }
}

static bool is_walkable(const Rover *rover, Vec2 from, Vec2 to)
{
    bool clear = true;
    for (int i = 0; i <= 20 && clear; i++) {
        clear = rover_wall_gap(rover, vec2_along(from, vec2_sub(to, from), (float)i / 20)) > 0;
    }
    return clear;
}

/* Head on, or from one side at a point on the robot's way. */
static void send_walker(Script *script, const Rover *rover, Pitch *pitch, float speed)
{
    const RobotState *robot = &rover_body(rover, pitch)->state;
    const float out = random_between(&script->random, WALKER_OUT.x, WALKER_OUT.y);
    const float pace = vec2_length(robot->velocity);
    const Vec2 meeting = vec2_along(robot->position, robot->velocity, out / (pace + speed));
    const Vec2 way =
        vec2_polar(robot->heading + random_between(&script->random, -PI / 2, PI / 2), 1);
    const Vec2 place = vec2_along(meeting, way, out * speed / (pace + speed));
    if (pace > 0.5f * rover->limits.max_speed && is_walkable(rover, robot->position, meeting) &&
        is_walkable(rover, place, meeting)) {
        *script_opponent(rover, pitch) =
            (Body){true, {place, .heading = vec2_angle(vec2_scale(way, -1))}};
        script->upsets++;
        script->met = false;
    }
    script->due_ns =
        pitch->now + (script_opponent(rover, pitch)->present ? WALKER_PATIENCE : SECOND / 2);
}

/* A walker keeps to its line. It waits for a robot that is in its way, then turns back, and is gone
 * once it reaches a wall. */
static void walk(Script *script, const Rover *rover, Pitch *pitch, float speed)
{
    Body *body = script_opponent(rover, pitch);
    RobotState *walker = &body->state;
    const Vec2 robot = robot_local(walker, rover_body(rover, pitch)->state.position);
    const float gap = vec2_length(robot) - 2 * rover->params.radius;
    const bool waits = gap < WALKER_GAP && robot.x > 0;
    script->meetings += !script->met && gap < MEETING;
    script->met |= gap < MEETING;
    if (waits && pitch->now > script->due_ns) {
        walker->heading = angle_wrap(walker->heading + PI);
    }
    if (!waits || pitch->now > script->due_ns) {
        script->due_ns = pitch->now + WALKER_PATIENCE;
    }
    walker->velocity = vec2_polar(walker->heading, waits ? 0 : speed);
    if (rover_wall_gap(rover, walker->position) < 0 || gap > 2 * WALKER_OUT.y) {
        body->present = false;
        script->due_ns = pitch->now + WALKER_PAUSE;
    }
}

void script_step(Script *script, const Rover *rover, Pitch *pitch, const SimulatorParams *params)
{
    if (!rover->in_rooms) {
        meddle_on_field(script, rover, pitch, params->scenario);
    } else if (script_opponent(rover, pitch)->present) {
        walk(script, rover, pitch, params->walker_speed);
    } else if (params->walker_speed > 0 && pitch->now > script->due_ns) {
        send_walker(script, rover, pitch, params->walker_speed);
    }
}
