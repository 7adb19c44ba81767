/* Walls, goals and defense areas. */
#include "libshared/physics/contact.h"
#include "services/planner/rules/rule.h"

/* Enough that no part of a robot strays over a line. A ball on its dribbler must not either. */
#define LINE_GAP 0.015f
/* A ball this near an area, or behind it, takes entering the area to fetch. */
#define FETCHING_ROOM 0.7f

/* From the front of a shape at one end of the field to well past the wall, so that the nearest way
 * out of it is never towards the wall. */
static Box to_the_wall(const Field *field, float end, float front_x, float half_width)
{
    return box_between(vec2(end * front_x, -half_width),
                       vec2(end * (field->walls.x + 2 * field->area_half_width), half_width));
}

/* Only a robot that may enter an area can get near a goal's walls. */
static void add_goal(Ruling *ruling, float end)
{
    const Field *field = &ruling->world->field;
    Box walls[GOAL_WALLS];
    goal_walls(field, end, walls);
    ruling_add_box(ruling, walls[0], CORRECTION_WALL);
    ruling_add_box(ruling, walls[1], CORRECTION_WALL);
    ruling_add_box(
        ruling,
        to_the_wall(field, end, field->half_size.x + field->goal_depth, field->goal_half_width),
        CORRECTION_WALL);
}

/* A robot that a placement has left in the goal has to come out by the front. */
static void add_area(Ruling *ruling, float end, float gap)
{
    const Field *field = &ruling->world->field;
    const Vec2 here = ruling->course->start.position;
    const float front_x = field->half_size.x - field->area_depth - gap;
    const bool by_goal = end * here.x > field->half_size.x - 2 * ROBOT_RADIUS &&
                         fabsf(here.y) < field->area_half_width;
    if (by_goal) {
        add_goal(ruling, end);
    }
    if (by_goal && fabsf(here.y) < field->goal_half_width) {
        ruling_move_target(ruling, vec2(end * (front_x - 2 * ROBOT_RADIUS), here.y),
                           CORRECTION_DEFENSE_AREA);
        ruling->offside = true;
        return;
    }
    ruling_add_box(ruling, to_the_wall(field, end, front_x, field->area_half_width + gap),
                   CORRECTION_DEFENSE_AREA);
}

/* The robot that places the ball has to fetch it from anywhere. */
static bool is_fetching(const Ruling *ruling)
{
    return ruling_is_placing(ruling) && ruling->is_taker;
}

static bool is_fetching_from(const Ruling *ruling, float end)
{
    const WorldFrame *world = ruling->world;
    return is_fetching(ruling) && box_distance(field_defense_area(&world->field, end),
                                               world->ball.state.position) < FETCHING_ROOM;
}

void keep_from_walls(Ruling *ruling)
{
    const float gap = is_fetching(ruling) && ruling->request->touch_ball ? -WALL_DOUBT : WALL_GAP;
    ruling->course->walls = (Box){.half = vec2_sub(ruling->world->field.walls, vec2(gap, gap))};
}

void keep_out_of_their_area(Ruling *ruling)
{
    const Phase phase = ruling->world->game.phase;
    const bool stoppage =
        phase == PHASE_STOP || phase == PHASE_FREE_KICK || phase == PHASE_PLACEMENT;
    if (is_fetching_from(ruling, THEIR_END)) {
        add_goal(ruling, THEIR_END);
    } else {
        add_area(ruling, THEIR_END,
                 stoppage ? STOP_AREA_DISTANCE + ALLOWANCE : LINE_GAP + 2 * BALL_RADIUS);
    }
}

void keep_out_of_our_area(Ruling *ruling)
{
    if (ruling->id == ruling->world->game.keeper || is_fetching_from(ruling, OUR_END)) {
        add_goal(ruling, OUR_END);
    } else {
        add_area(ruling, OUR_END, 0);
    }
}
