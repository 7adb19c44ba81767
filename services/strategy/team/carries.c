/* What can be done with the ball alone. */
#include "services/strategy/team/options.h"

#include "libshared/physics/kicks.h"
#include "libshared/physics/trajectory.h"

#define LONGEST_HOLD_S 2.0f
#define DRIBBLE_STEP 0.55f
#define TAP_LENGTH 1.5f
/* The ball's mean speed over either, and a tap's at its end. */
#define RUN_SPEED 1.2f
#define TAP_END_SPEED 0.6f
/* A weak dribbler loses the ball easily. */
#define DRIBBLE_DISCOUNT 0.4f
/* The farthest that the ball is dribbled, which is inside what the planner allows. */
#define DRIBBLE_REACH 0.75f
/* A dart is judged at its fastest. */
#define DART_S 0.36f
#define LONGEST_DARTING_S 3.0f
/* The share of a place's worth that a dart with no shot in it has. */
#define DART_KEEPS 0.56f
#define PRESSED_WITHIN 0.6f
#define POKE_LENGTH 2.2f
#define POKE_END_SPEED 0.8f
#define POKE_DISCOUNT 0.24f
/* Below this worth the ball is only shielded. */
#define HOPELESS 0.015f

constexpr int WAYS = 8;
constexpr int DARTS = 16;

/* A short dribble to open a shot, or a tap into space to run on to. */
static void consider_runs(Choice *choice, ActionKind kind)
{
    const Situation *situation = choice->situation;
    const Carrier *carrier = choice->carrier;
    const WorldFrame *world = situation->world;
    const Vec2 from = carrier->meet.point;
    const float length = kind == ACTION_DRIBBLE ? DRIBBLE_STEP : TAP_LENGTH;
    Spots spots = {0};
    for (int i = 0; i < WAYS; i++) {
        const bool again = i == 0 && carrier->last.kind == kind;
        const float angle = kind == ACTION_DRIBBLE ? 2 * PI * (float)i / WAYS
                                                   : 0.4f * ((float)i - (WAYS - 1) / 2.0f);
        spots_add(&spots, again ? carrier->last.target : vec2_add(from, vec2_polar(angle, length)));
    }
    const Pass carry = situation_pass(situation, from, RUN_SPEED);
    rate_spots(&spots, &carry);
    for (int i = 0; i < WAYS; i++) {
        const Vec2 point = spot_at(&spots, i);
        const float safety =
            spots.safety[i] * ramp(room_at(&situation->crowd, point), 0.6f * length, 1.6f * length);
        const float worth =
            ((kind == ACTION_DRIBBLE ? 0.5f : 0.85f) * place_worth(&world->field, point) +
             0.6f * spots.chance[i]) *
            (kind == ACTION_DRIBBLE ? DRIBBLE_DISCOUNT : 1);
        const bool allowed = kind == ACTION_ADVANCE ||
                             (vec2_distance(point, from) > 0.1f &&
                              vec2_distance(point, world->game.dribble_from) < DRIBBLE_REACH);
        if (allowed && is_playable(&world->field, vec2_towards(from, point, 1.3f * length))) {
            choice_consider(choice,
                            (Action){kind,
                                     point,
                                     {kick_speed_for(&world->ball_model, length, TAP_END_SPEED)},
                                     safety * worth});
        }
    }
}

/* The chance that nobody is in the way to `end`, or near `point`. */
static float dart_safety(const Crowd *crowd, Vec2 from, Vec2 point, Vec2 end)
{
    const Vec2 start = vec2_towards(from, end, 0.12f);
    float safety = 1;
    for (int k = 0; k < crowd->count; k++) {
        const Vec2 rival = vec2_along(crowd->places[k], crowd->velocities[k], 0.1f);
        safety =
            minf(safety, ramp(vec2_distance(rival, point), 0.1f, 0.5f) *
                             ramp(segment_distance(start, end, crowd->places[k]), 0.12f, 0.25f));
    }
    return safety;
}

/* A firm dribbler lets the carrier dart any way while it aims, and blockers lag behind it. */
static void consider_darts(Choice *choice)
{
    const Situation *situation = choice->situation;
    const Carrier *carrier = choice->carrier;
    const Field *field = &situation->world->field;
    const RobotState *robot = &situation->world->ours[carrier->id].state;
    const Crowd *crowd = &situation->crowd;
    Vec2 ends[DARTS];
    Spots spots = {0};
    for (int i = 0; i < DARTS; i++) {
        const Vec2 end = ends[spots.count] =
            vec2_add(carrier->held_from, vec2_polar(2 * PI * (float)i / DARTS, DRIBBLE_REACH));
        if (is_playable(field, end) && vec2_distance(end, robot->position) > 0.25f) {
            const Trajectory path = trajectory_to((Motion){robot->position, robot->velocity}, end,
                                                  situation->own_limits[carrier->id]);
            spots_add(&spots, trajectory_at(&path, DART_S).position);
        }
    }
    rate_spots(&spots, &(Pass){field, crowd, robot->position, DART_S, INFINITY});
    const float trust =
        situation->params->dribble_discount * ramp(carrier->held_s, LONGEST_DARTING_S, 0.5f);
    const bool pressed = room_at(crowd, robot->position) < PRESSED_WITHIN;
    for (int i = 0; i < spots.count; i++) {
        const Vec2 point = spot_at(&spots, i);
        /* The aim of a dart under way is kept, so that the robot is steady when the lane opens. */
        const bool again = carrier->last.kind == ACTION_DRIBBLE &&
                           vec2_distance(carrier->last.target, ends[i]) < 0.01f;
        const Vec2 aim = again ? attack_shot(situation, point, DART_S, &carrier->last).target
                               : vec2(field->half_size.x, spots.aim[i]);
        const float chance = spots.chance[i] * long_shot_trust(situation, point) *
                             ramp(choice_turning_s(choice, aim), 0.8f, 0.3f);
        const float worth =
            DART_KEEPS * place_worth(field, point) * ramp(room_at(crowd, point), 0.1f, 1) + chance;
        /* With no kick in mind, it turns its back on the nearest opponent. */
        const Kicker kick = {chance > 0.1f || !pressed ? situation->kick_speed : 0};
        choice_consider(
            choice, (Action){ACTION_DRIBBLE, ends[i], kick,
                             trust * worth * dart_safety(crowd, robot->position, point, ends[i]),
                             .shot = aim});
    }
}

/* In a scramble there is no time to turn, so the ball is knocked upfield past the challenger. */
static void consider_pokes(Choice *choice)
{
    const Situation *situation = choice->situation;
    const Carrier *carrier = choice->carrier;
    const WorldFrame *world = situation->world;
    const Vec2 from = carrier->meet.point;
    const Vec2 upfield = vec2_direction(from, field_goal(&world->field, THEIR_END));
    for (int i = 0; i < WAYS; i++) {
        const bool again = i == 0 && carrier->last.kind == ACTION_ADVANCE;
        const Vec2 point =
            again ? carrier->last.target
                  : vec2_add(from, vec2_polar(0.45f * ((float)i - WAYS / 2.0f), POKE_LENGTH));
        float lane = 1;
        for (int k = 0; k < situation->crowd.count; k++) {
            lane = minf(lane, ramp(segment_distance(vec2_towards(from, point, 0.15f), point,
                                                    situation->crowd.places[k]),
                                   ROBOT_RADIUS, 0.3f));
        }
        const float gain = 0.6f + 0.4f * vec2_dot(upfield, vec2_direction(from, point));
        if (is_playable(&world->field, point)) {
            choice_consider(
                choice, (Action){ACTION_ADVANCE,
                                 point,
                                 {kick_speed_for(&world->ball_model, POKE_LENGTH, POKE_END_SPEED)},
                                 POKE_DISCOUNT * place_worth(&world->field, point) * gain *
                                     (0.3f + 0.7f * lane)});
        }
    }
}

void consider_carries(Choice *choice)
{
    const Situation *situation = choice->situation;
    const float held_s = choice->carrier->held_s;
    consider_runs(choice, ACTION_ADVANCE);
    consider_pokes(choice);
    if (held_s > 0 && situation->firm) {
        consider_darts(choice);
    } else if (held_s > 0 && held_s < LONGEST_HOLD_S) {
        consider_runs(choice, ACTION_DRIBBLE);
    }
    if (held_s > 0 && held_s < LONGEST_HOLD_S / 2 && situation->their_s < 0.3f &&
        choice->best.score < HOPELESS) {
        choice->best = (Action){ACTION_SHIELD, field_goal(&situation->world->field, THEIR_END)};
    }
}
