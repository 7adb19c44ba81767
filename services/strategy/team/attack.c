#include "services/strategy/team/attack.h"

#include "libshared/base/array.h"
#include "libshared/physics/kicks.h"

#define SHORTEST_PASS 1.0f
#define LONGEST_CHIP_PASS 5.0f
#define CHIP_SPEED 3.0f
#define FROM_LINES 0.35f
/* What is left of a chance by the time that a pass has made it real. */
#define PASS_DISCOUNT 0.85f
/* No pass is worth an open goal, or two robots in front of one would pass for ever. */
#define BEST_PASS 0.7f
#define CHIP_DISCOUNT 0.85f
#define LOSS_NEAR_GOAL 0.08f
#define FAVOUR 1.4f
#define LONGEST_HOLD_S 2.0f
#define DRIBBLE_STEP 0.55f
/* A ball that is received must be stopped before it can be turned. */
#define TRAPPING_S 0.35f
/* Share of an action's worth that is lost for each second of turning, and more under pressure. */
#define TURN_COST 0.2f
#define PRESSED_TURN_COST 1.0f
#define CROWDED_DOUBT 0.8f
/* A dribbler loses the ball easily. */
#define DRIBBLE_DISCOUNT 0.4f
#define POKE_LENGTH 2.2f
#define POKE_END_SPEED 0.8f
#define POKE_DISCOUNT 0.4f
/* The worth of a shot with no clear lane, and the worth below which the ball is only shielded. */
#define HOPEFUL_SHOT 0.08f
#define HOPELESS 0.015f
#define LONG_SHOT_DOUBT 0.35f

enum {
    SHOT_LANES = 8,
    WAYS = 8
};

Action attack_shot(const Situation *situation, Vec2 from, float delay_s)
{
    const Field *field = &situation->world->field;
    Spots spots = {0};
    for (int i = 0; i < SHOT_LANES; i++) {
        spots.stagger[i] = ((float)i + 0.5f) / SHOT_LANES - 0.5f;
        spots_add(&spots, from);
    }
    rate_spots(&spots, &(Pass){field, &situation->crowd, from, delay_s, 1});
    int best = 0;
    for (int i = 1; i < SHOT_LANES; i++) {
        best = spots.room[i] > spots.room[best] ? i : best;
    }
    return (Action){
        ACTION_SHOOT, {field->half_size.x, spots.aim[best]}, .score = spots.chance[best]};
}

bool attack_is_one_touch(const Carrier *carrier, Vec2 target)
{
    return carrier->receiving &&
           vec2_dot(carrier->facing, vec2_direction(carrier->meet.point, target)) >
               ONE_TOUCH_COSINE;
}

static float turning_s(const Carrier *carrier, Vec2 target)
{
    const float turn = fabsf(vec2_turn(carrier->facing, vec2_sub(target, carrier->meet.point)));
    return attack_is_one_touch(carrier, target)
               ? 0
               : 0.4f * sqrtf(turn) + (carrier->receiving ? TRAPPING_S : 0);
}

static bool is_same(const Action *a, const Action *b)
{
    return a->kind == b->kind &&
           (a->kind == ACTION_SHOOT || vec2_distance(a->target, b->target) < 0.01f) &&
           a->kick.chip == b->kick.chip;
}

/* Turning takes time, in which an opponent may arrive. */
static void consider(Action *best, Action action, const Situation *situation,
                     const Carrier *carrier)
{
    const float pressure =
        carrier->restarting ? 0 : ramp(situation->their_s - carrier->meet.time_s, 1.0f, 0.2f);
    action.score *= maxf(
        1 - turning_s(carrier, action.target) * (TURN_COST + PRESSED_TURN_COST * pressure), 0.05f);
    if (is_same(&action, &carrier->last)) {
        action.score = action.score * carrier->loyalty + 0.02f * (carrier->loyalty - 1);
    }
    *best = action.score > best->score ? action : *best;
}

static bool is_playable(const Field *field, Vec2 point)
{
    return field_contains(field, point, -FROM_LINES) &&
           !is_in_area(field, THEIR_END, point, 0.2f) && !is_in_area(field, OUR_END, point, 0.4f);
}

static const float SIDESTEPS[] = {0.4f, -0.4f, 0.85f, -0.85f};

typedef struct {
    Spots spots;
    int receivers[MAX_SPOTS];
    /* The chance that the receiver is there in time. */
    float ready[MAX_SPOTS];
} Passes;

static void offer(Passes *passes, const Situation *situation, const Carrier *carrier, int id,
                  Vec2 point)
{
    const float length = vec2_distance(carrier->meet.point, point);
    if (passes->spots.count == MAX_SPOTS || length < SHORTEST_PASS ||
        !is_playable(&situation->world->field, point)) {
        return;
    }
    const float arrives_s = minf(carrier->meet.time_s, 1) + turning_s(carrier, point) +
                            length / (situation->params->pass_speed + 0.6f) +
                            (carrier->restarting ? 0.4f : 0);
    const float ready = ramp(arrives_s - time_to_reach(&situation->world->ours[id].state, point,
                                                       situation->own_limits[id]),
                             -0.15f, 0.2f);
    if (ready > 0) {
        passes->receivers[passes->spots.count] = id;
        passes->ready[passes->spots.count] = ready;
        spots_add(&passes->spots, point);
    }
}

static void list_passes(Passes *passes, const Situation *situation, const Carrier *carrier)
{
    const uint32_t mates = situation->free & ~(1U << carrier->id) & ~situation->world->game.barred;
    if (carrier->last.kind == ACTION_PASS && mates >> carrier->last.receiver & 1) {
        offer(passes, situation, carrier, carrier->last.receiver, carrier->last.target);
    }
    EACH_ID(id, mates)
    {
        const Role role = carrier->jobs[id].intent.role;
        const Vec2 place = robot_after(situation->world->ours[id].state, 0.35f).position;
        const Vec2 across = vec2_left(vec2_direction(carrier->meet.point, place));
        /* Nobody is asked to leave the wall. */
        if (role == ROLE_DEFENDER) {
            continue;
        }
        offer(passes, situation, carrier, id, place);
        if (role != ROLE_MARKER && situation->restart != PHASE_KICKOFF) {
            offer(passes, situation, carrier, id, carrier->jobs[id].place);
            for (size_t i = 0; i < COUNT_OF(SIDESTEPS); i++) {
                offer(passes, situation, carrier, id, vec2_along(place, across, SIDESTEPS[i]));
            }
            offer(passes, situation, carrier, id,
                  vec2_towards(place, field_goal(&situation->world->field, THEIR_END), 0.5f));
        }
    }
}

static void name_tactic(Action *pass, const Situation *situation, const Carrier *carrier)
{
    const Field *field = &situation->world->field;
    const Vec2 from = carrier->meet.point;
    const bool returned = pass->receiver == carrier->favoured && !carrier->restarting;
    const bool crossed = from.x > field->half_size.x - field->area_depth &&
                         pass->target.y * from.y < field->area_half_width;
    pass->has_tactic = !carrier->restarting && (returned || crossed || pass->one_touch);
    pass->tactic = returned ? OCCASION_ONE_TWO : crossed ? OCCASION_CROSS : OCCASION_PASS_AND_SHOOT;
    pass->score *= pass->has_tactic ? carrier->weights[pass->tactic] : 1;
    pass->score *= pass->receiver == carrier->favoured && pass->kick.chip == carrier->favours_chip
                       ? (returned ? 1.1f : FAVOUR)
                       : 1;
}

static float room_at(const Crowd *crowd, Vec2 point)
{
    float least = INFINITY;
    for (int i = 0; i < crowd->count; i++) {
        least = minf(least, vec2_distance(crowd->places[i], point));
    }
    return least;
}

static void consider_passes(Action *best, Passes *passes, const Situation *situation,
                            const Carrier *carrier, bool chip)
{
    const WorldFrame *world = situation->world;
    const Vec2 from = carrier->meet.point;
    const Vec2 goal = field_goal(&world->field, THEIR_END);
    const float speed = situation->params->pass_speed;
    Spots *spots = &passes->spots;
    rate_spots(spots, &(Pass){&world->field, &situation->crowd, from, 0,
                              chip ? CHIP_SPEED : speed + 0.6f, chip});
    for (int i = 0; i < spots->count; i++) {
        const Vec2 point = spot_at(spots, i);
        const float length = vec2_distance(from, point);
        const float success = spots->safety[i] * passes->ready[i] * (chip ? CHIP_DISCOUNT : 1);
        const bool over_our_area =
            box_distance(field_defense_area(&world->field, OUR_END),
                         segment_nearest(from, point, field_goal(&world->field, OUR_END))) < 0 &&
            carrier->id != (int)world->game.keeper;
        if ((chip && (length > LONGEST_CHIP_PASS || length < 1.7f)) || over_our_area) {
            continue;
        }
        Action pass = {
            ACTION_PASS,
            point,
            {chip ? chip_speed_for(CHIP_LANDS * length)
                  : kick_speed_for(&world->ball_model, length, minf(speed, 1.5f + length)),
             chip},
            success * (place_worth(&world->field, point) + PASS_DISCOUNT * spots->chance[i]),
            passes->receivers[i],
            !chip && spots->chance[i] > 0.2f &&
                vec2_dot(vec2_direction(point, from), vec2_direction(point, goal)) >
                    ONE_TOUCH_COSINE,
            {goal.x, spots->aim[i]}};
        /* A receiver that must stop the ball and turn needs time to itself. */
        pass.score *= pass.one_touch
                          ? 1
                          : 1 - CROWDED_DOUBT * ramp(room_at(&situation->crowd, point), 1.5f, 0.5f);
        /* A pass that is cut out near our goal is a chance for them. */
        pass.score -=
            (1 - success) * LOSS_NEAR_GOAL * ramp(from.x + point.x, 0, -world->field.half_size.x);
        name_tactic(&pass, situation, carrier);
        pass.score = minf(pass.score, BEST_PASS);
        consider(best, pass, situation, carrier);
    }
}

/* A short dribble to open a shot, or a tap into space to run on to. */
static void consider_carries(Action *best, const Situation *situation, const Carrier *carrier,
                             ActionKind kind)
{
    const WorldFrame *world = situation->world;
    const Vec2 from = carrier->meet.point;
    const float length = kind == ACTION_DRIBBLE ? DRIBBLE_STEP : 1.5f;
    Spots spots = {0};
    for (int i = 0; i < WAYS; i++) {
        const bool again = i == 0 && carrier->last.kind == kind;
        const float angle = kind == ACTION_DRIBBLE ? 2 * PI * (float)i / WAYS
                                                   : 0.4f * ((float)i - (WAYS - 1) / 2.0f);
        spots_add(&spots, again ? carrier->last.target : vec2_add(from, vec2_polar(angle, length)));
    }
    rate_spots(&spots, &(Pass){&world->field, &situation->crowd, from, 0, 1.2f});
    for (int i = 0; i < WAYS; i++) {
        const Vec2 point = spot_at(&spots, i);
        const float safety =
            spots.safety[i] * ramp(room_at(&situation->crowd, point), 0.6f * length, 1.6f * length);
        const float worth =
            ((kind == ACTION_DRIBBLE ? 0.5f : 0.85f) * place_worth(&world->field, point) +
             0.6f * spots.chance[i]) *
            (kind == ACTION_DRIBBLE ? DRIBBLE_DISCOUNT : 1);
        const bool allowed =
            kind == ACTION_ADVANCE || (vec2_distance(point, from) > 0.1f &&
                                       vec2_distance(point, world->game.dribble_from) < 0.75f);
        if (allowed && is_playable(&world->field, vec2_towards(from, point, 1.3f * length))) {
            consider(best,
                     (Action){kind,
                              point,
                              {kick_speed_for(&world->ball_model, length, 0.6f)},
                              safety * worth},
                     situation, carrier);
        }
    }
}

/* In a scramble there is no time to turn, so the ball is knocked upfield past the challenger. */
static void consider_pokes(Action *best, const Situation *situation, const Carrier *carrier)
{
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
            consider(best,
                     (Action){ACTION_ADVANCE,
                              point,
                              {kick_speed_for(&world->ball_model, POKE_LENGTH, POKE_END_SPEED)},
                              POKE_DISCOUNT * place_worth(&world->field, point) * gain *
                                  (0.3f + 0.7f * lane)},
                     situation, carrier);
        }
    }
}

Action attack_choose(const Situation *situation, const Carrier *carrier)
{
    const Field *field = &situation->world->field;
    const Vec2 from = carrier->meet.point;
    const Vec2 goal = field_goal(field, THEIR_END);
    Action shot =
        attack_shot(situation, from, minf(carrier->meet.time_s, 1) + turning_s(carrier, goal));
    /* A turn towards one side of the goal is not thrown away for a slightly better other side. */
    if (carrier->last.kind == ACTION_SHOOT && (carrier->restarting || carrier->held_s > 0.6f) &&
        fabsf(shot.target.y - carrier->last.target.y) > 0.1f) {
        shot.target = carrier->last.target;
    }
    const bool near = vec2_distance(from, goal) < field->half_size.x;
    Action best = {near ? ACTION_SHOOT : ACTION_CLEAR, shot.target, .score = -1};
    consider(&best, (Action){best.kind, best.target, .score = near ? HOPEFUL_SHOT : 0.025f},
             situation, carrier);
    /* The keeper's reach is the least certain part of a rating, and grows with the range. */
    shot.score *= 1 - LONG_SHOT_DOUBT * ramp(vec2_distance(from, goal), 2.5f, 4.5f);
    consider(&best, shot, situation, carrier);
    Passes passes = {0};
    list_passes(&passes, situation, carrier);
    consider_passes(&best, &passes, situation, carrier, false);
    consider_passes(&best, &passes, situation, carrier, true);
    if (!carrier->restarting && carrier->id != (int)situation->world->game.keeper) {
        consider_carries(&best, situation, carrier, ACTION_ADVANCE);
        consider_pokes(&best, situation, carrier);
        if (carrier->held_s > 0 && carrier->held_s < LONGEST_HOLD_S) {
            consider_carries(&best, situation, carrier, ACTION_DRIBBLE);
        }
        if (carrier->held_s > 0 && carrier->held_s < LONGEST_HOLD_S / 2 &&
            situation->their_s < 0.3f && best.score < HOPELESS) {
            best = (Action){ACTION_SHIELD, goal};
        }
    }
    return best;
}
