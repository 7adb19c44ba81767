#include "services/planner/onboard/scout.h"

#include "libshared/debug/debug.h"
#include "libshared/onboard/sensors.h"
#include "libshared/physics/ball.h"
#include "libshared/physics/robot.h"
#include "services/planner/planners/rolling_window/rolling_window.h"

/* Cells this near are obstacles: twice what it takes to stop from full speed, and more. */
#define CELL_SIGHT 1.1f
/* Kept from what a cell, an echo or a camera shows, for their errors. */
#define CELL_GAP 0.07f
#define ECHO_GAP 0.1f
#define ROBOT_GAP 0.04f
#define WALL_LEEWAY 0.02f
/* Beside things it goes no faster than this, plus so much for each metre of room. */
#define CREEP 0.25f
#define BOLDNESS 2.0f
/* What the chart does not show may be coming: so much speed for each metre from it. */
#define WARINESS 0.6f

/* Where the kernels take a contact to begin, and a hair more. */
static float skin(const Course *course)
{
    return course_chord_error(course) + 1e-4f;
}

/* A disc that the robot is already in shrinks, so that it can leave but go no deeper. Returns the
 * room between them. */
static float add_obstacle(Course *course, Vec2 centre, Vec2 velocity, float radius)
{
    const float room = vec2_distance(course->start.position, centre) - course->robot_radius;
    if (course->discs.count < MAX_DISCS) {
        course_add_disc(course, centre, velocity, minf(radius, room - skin(course)));
    }
    return room - radius;
}

static float add_cell(Course *course, const ChartFrame *chart, int x, int y)
{
    const int cell = chart_cell_at(
        chart, vec2_along(course->start.position, vec2((float)x, (float)y), chart->side));
    return cell >= 0 && chart_mark(chart, cell) == MARK_OCCUPIED
               ? add_obstacle(course, chart_centre(chart, cell), vec2(0, 0), CELL_GAP)
               : INFINITY;
}

/* Ring by ring, so that the nearest are in if there are too many. */
static float add_cells(Course *course, const ChartFrame *chart)
{
    float room = INFINITY;
    for (int ring = 1; (float)ring * chart->side < CELL_SIGHT; ring++) {
        for (int i = -ring; i < ring; i++) {
            room = minf(room,
                        minf(add_cell(course, chart, i, -ring), add_cell(course, chart, ring, i)));
            room = minf(
                room, minf(add_cell(course, chart, -i, ring), add_cell(course, chart, -ring, -i)));
        }
    }
    return room;
}

/* What the chart does not yet show could be anywhere on its echo's arc. */
static float add_echoes(Course *course, const Senses *senses, float cone)
{
    float room = INFINITY;
    for (const Ping *ping = senses->strangers; ping < senses->strangers + MAX_STRANGERS; ping++) {
        const Vec2 axis = vec2_sub(ping->to, ping->from);
        for (int side = -1; side <= 1 && ping->present; side++) {
            room = minf(
                room, add_obstacle(course,
                                   vec2_add(ping->from, vec2_rotate(axis, (float)side * cone / 3)),
                                   vec2(0, 0), ECHO_GAP));
        }
    }
    return room;
}

/* To the nearest echo from straight ahead, whatever the chart says of it. */
static float room_ahead(const Senses *senses, const RobotState *robot, float radius)
{
    float room = INFINITY;
    for (const Ping *ping = senses->pings; ping < senses->pings + MAX_SONARS; ping++) {
        const Vec2 echo = robot_local(robot, ping->to);
        room = ping->heard && echo.x > 0 && fabsf(echo.y) < radius + ECHO_GAP
                   ? minf(room, echo.x - radius)
                   : room;
    }
    return room;
}

static void add_players(Course *course, const Scouting *scouting)
{
    const WorldFrame *world = scouting->world;
    const float radius = course->robot_radius + ROBOT_GAP;
    for (const Robot *other = world->theirs; other < world->theirs + MAX_ROBOTS; other++) {
        if (other->present) {
            add_obstacle(course, other->state.position, other->state.velocity, radius);
        }
    }
    if (world->senses.has_mate) {
        add_obstacle(course, world->senses.mate, vec2(0, 0), radius);
    }
    if (world->ball.present && !scouting->request->touch_ball) {
        add_obstacle(course, world->ball.state.position, world->ball.state.velocity, BALL_RADIUS);
    }
}

static void open_course(Course *course, const Scouting *scouting)
{
    const Params *params = &scouting->settings->params;
    const MotionRequest *request = scouting->request;
    const RobotParams robot = robot_params(params, params->onboard.robot);
    const Vec2 here = course->start.position;
    const Vec2 walls = scouting->world->field.walls;
    course->limits = robot_limits(&robot);
    if (request->max_speed > 0) {
        course->limits.speed = clampf(request->max_speed, CRAWL, course->limits.speed);
    }
    course->robot_radius = params->onboard.radius;
    const float reach = course->robot_radius + skin(course);
    course->walls = (Box){.half = {maxf(walls.x - WALL_LEEWAY, fabsf(here.x) + reach),
                                   maxf(walls.y - WALL_LEEWAY, fabsf(here.y) + reach)}};
    course->target =
        vec2_clamp(request->position, vec2_sub(course->walls.half, vec2(reach, reach)));
    course->velocity = vec2(0, 0);
    course->arrival_s = course->corridor.radius = 0;
    course->margin = params->planner.margin;
    course->prediction_s = params->planner.prediction_s;
    course->box_count = course->discs.count = 0;
}

static void find_way(Course *course, Wayfinder *finder, const Scouting *scouting)
{
    const Vec2 here = course->start.position;
    const Vec2 goal = course->target;
    course->target = wayfinder_next(
        finder, &(Errand){scouting->chart, here, goal, course->robot_radius,
                          AVOIDANCE_SHARE * scouting->settings->params.planner.window,
                          scouting->world->stamp.now_ns});
    /* No sonar looks straight back, so it must not reverse. Kept short of its goal, it faces that,
     * and so hears when the way is free. */
    const Vec2 facing =
        vec2_distance(here, course->target) > course->robot_radius / 2 ? course->target : goal;
    if (vec2_distance(here, facing) > course->robot_radius / 2) {
        scouting->request->heading = vec2_angle(vec2_sub(facing, here));
    }
    const int stride = (finder->count - finder->passed) / (MAX_DRAWINGS - 8) + 3;
    for (int i = finder->passed; scouting->debug && i + stride < finder->count; i += stride) {
        debug_line(scouting->debug, "whole paths", grid_centre(&finder->grid, finder->cells[i]),
                   grid_centre(&finder->grid, finder->cells[i + stride]));
    }
}

void scout_course(Course *course, Wayfinder *finder, const Scouting *scouting)
{
    const WorldFrame *world = scouting->world;
    const OnboardParams *params = &scouting->settings->params.onboard;
    open_course(course, scouting);
    add_players(course, scouting);
    const float stranger =
        minf(add_echoes(course, &world->senses, params->sonar_cone),
             room_ahead(&world->senses, &world->ours[params->robot].state, params->radius));
    if (!world->ours[params->robot].has_ball) {
        scouting->request->kicker.speed = 0;
    }
    if (!is_in_rooms(scouting->settings)) {
        return;
    }
    if (!scouting->chart || !chart_is_sound(scouting->chart)) {
        course->target = motion_stop(course->start, course->limits.acceleration);
        course->limits.speed = CRAWL;
        return;
    }
    const float room = add_cells(course, scouting->chart);
    course->limits.speed = minf(course->limits.speed, minf(CREEP + BOLDNESS * maxf(room, 0),
                                                           maxf(WARINESS * stranger, CREEP / 2)));
    if (scouting->travels) {
        find_way(course, finder, scouting);
    }
}
