#include "services/planner/rules.h"

#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/robot.h"

/* Kept beyond each legal distance, for tracking error. */
#define ALLOWANCE 0.04f
#define STOP_SPEED (STOP_SPEED_LIMIT - 0.25f)
/* A target is put this far outside an obstacle, which is beyond the search's own margins. */
#define TARGET_GAP 0.012f
#define GOAL_WALL 0.02f

enum {
    SETTLING_PASSES = 3
};

typedef struct {
    const WorldFrame *world;
    uint32_t id;
    Course *course;
    /* What each box, and the ball's disc, stands for. */
    Correction box_reasons[MAX_BOXES];
    int ball_disc;
} Ruling;

static void add_box(Ruling *ruling, Box box, Correction reason)
{
    ruling->box_reasons[ruling->course->box_count] = reason;
    ruling->course->boxes[ruling->course->box_count++] = box;
}

/* From the front of a shape at one end of the field to well past the wall, so that the nearest way
 * out of it is never towards the wall. */
static Box to_the_wall(const Field *field, float end, float front_x, float half_width)
{
    return box_between(vec2(end * front_x, -half_width),
                       vec2(end * (field->walls.x + 2 * field->area_half_width), half_width));
}

static void keep_out_of_defense_areas(Ruling *ruling)
{
    const Field *field = &ruling->world->field;
    const Game *game = &ruling->world->game;
    const float front_x = field->half_size.x - field->area_depth;
    const bool stoppage = game->phase == PHASE_STOP || game->phase == PHASE_FREE_KICK;
    const float gap = stoppage ? STOP_AREA_DISTANCE + ALLOWANCE : 0;
    add_box(ruling, to_the_wall(field, THEIR_END, front_x - gap, field->area_half_width + gap),
            CORRECTION_DEFENSE_AREA);
    if (ruling->id != game->keeper) {
        add_box(ruling, to_the_wall(field, OUR_END, front_x, field->area_half_width),
                CORRECTION_DEFENSE_AREA);
        return;
    }
    /* Only the keeper can get near a goal's walls. */
    for (int side = -1; side <= 1; side += 2) {
        const float post_y = (float)side * field->goal_half_width;
        add_box(ruling,
                box_between(vec2(-field->half_size.x, post_y),
                            vec2(-field->walls.x - 1, post_y + (float)side * GOAL_WALL)),
                CORRECTION_WALL);
    }
    add_box(
        ruling,
        to_the_wall(field, OUR_END, field->half_size.x + field->goal_depth, field->goal_half_width),
        CORRECTION_WALL);
}

static bool may_play_ball(const Game *game)
{
    return game->phase == PHASE_PLAY || (game->phase == PHASE_PENALTY && game->ball_in_play) ||
           (game->ours && game->phase != PHASE_PREPARE_KICKOFF &&
            game->phase != PHASE_PREPARE_PENALTY);
}

static void keep_from_ball(Ruling *ruling, const MotionRequest *request)
{
    const WorldFrame *world = ruling->world;
    const bool far = !may_play_ball(&world->game) && !world->game.ours;
    if (world->ball.present && (!may_play_ball(&world->game) || !request->touch_ball)) {
        ruling->ball_disc = ruling->course->discs.count;
        course_add_disc(ruling->course, world->ball.state.position, world->ball.state.velocity,
                        far ? STOP_BALL_DISTANCE + BALL_RADIUS + ALLOWANCE : BALL_RADIUS);
    }
}

static void keep_from_robots(Ruling *ruling)
{
    for (uint32_t i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Robot *other =
            i < MAX_ROBOTS ? &ruling->world->ours[i] : &ruling->world->theirs[i - MAX_ROBOTS];
        if (other->present && i != ruling->id) {
            course_add_disc(ruling->course, other->state.position, other->state.velocity,
                            ROBOT_RADIUS);
        }
    }
}

static void move_target(Course *course, Vec2 to, Correction reason, Correction *correction)
{
    if (to.x != course->target.x || to.y != course->target.y) {
        course->target = to;
        *correction = *correction ? *correction : reason;
    }
}

/* Moves the target out of whatever stands on it. A disc that is moving will have gone. */
static Correction settle_target(const Ruling *ruling, Correction correction)
{
    Course *course = ruling->course;
    const Discs *discs = &course->discs;
    const float gap = ROBOT_RADIUS + TARGET_GAP;
    for (int pass = 0; pass < SETTLING_PASSES; pass++) {
        for (int i = 0; i < discs->count; i++) {
            const Vec2 centre = {discs->x[i], discs->y[i]};
            const float room = discs->radius[i] + course->margin + TARGET_GAP;
            const float distance = vec2_distance(course->target, centre);
            if (distance < room && vec2_length(vec2(discs->vx[i], discs->vy[i])) < 0.5f) {
                const Vec2 side = distance > 0.02f ? course->target : course->start.position;
                move_target(course, vec2_along(centre, vec2_direction(centre, side), room),
                            i == ruling->ball_disc ? CORRECTION_BALL_DISTANCE : CORRECTION_OCCUPIED,
                            &correction);
            }
        }
        move_target(course,
                    vec2_clamp(course->target, vec2_sub(course->walls.half, vec2(gap, gap))),
                    CORRECTION_WALL, &correction);
        for (int i = 0; i < course->box_count; i++) {
            move_target(course, box_push_out(course->boxes[i], course->target, gap),
                        ruling->box_reasons[i], &correction);
        }
    }
    return correction;
}

Correction rules_apply(const WorldFrame *world, uint32_t id, const Params *params,
                       MotionRequest *request, Course *course)
{
    const Phase phase = world->game.phase;
    course->target = request->position;
    course->limits = robot_limits(&params->robot);
    if (request->max_speed > 0) {
        course->limits.speed = clampf(request->max_speed, 0.01f, course->limits.speed);
    }
    if (phase == PHASE_STOP) {
        course->limits.speed = minf(course->limits.speed, STOP_SPEED);
    }
    course->robot_radius = ROBOT_RADIUS;
    course->margin = request->touch_robots ? 0 : params->planner.margin;
    course->prediction_s = params->planner.prediction_s;
    course->walls = (Box){.half = vec2_sub(world->field.walls, vec2(WALL_GAP, WALL_GAP))};
    course->box_count = course->discs.count = 0;
    request->kicker.speed = clampf(request->kicker.speed, 0, params->robot.max_kick_speed);
    if (!may_play_ball(&world->game)) {
        request->kicker = (Kicker){0};
    }

    Ruling ruling = {.world = world, .id = id, .course = course, .ball_disc = -1};
    keep_out_of_defense_areas(&ruling);
    keep_from_robots(&ruling);
    keep_from_ball(&ruling, request);
    Correction correction = CORRECTION_NONE;
    if (phase == PHASE_PREPARE_KICKOFF || (phase == PHASE_KICKOFF && !world->game.ours)) {
        move_target(course,
                    vec2(minf(course->target.x, -ROBOT_RADIUS - ALLOWANCE), course->target.y),
                    CORRECTION_OWN_HALF, &correction);
    }
    return settle_target(&ruling, correction);
}
