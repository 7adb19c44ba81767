/* Every flat pass and chip that a teammate could get to. */
#include "services/strategy/team/options.h"

#include "libshared/physics/kicks.h"
#include "libshared/physics/trajectory.h"

#define SHORTEST_PASS 1.0f
#define SHORTEST_CHIP 1.7f
#define LONGEST_CHIP 5.0f
#define CHIP_SPEED 3.0f
#define CHIP_DISCOUNT 0.76f
/* No pass is worth an open goal, or two robots in front of one would pass for ever. */
#define BEST_PASS 0.7f
#define LOSS_NEAR_GOAL 0.08f
/* What a set piece's pass is favoured by, which is the most that any is; and a one-two's. */
#define FAVOUR 1.4f
#define RETURN_FAVOUR 1.1f
/* The least chance that is worth a shot at the first touch. */
#define ONE_TOUCH_CHANCE 0.2f
/* A receiver is asked to step this far aside, or else well clear of its marker. */
#define SHORT_STEP 0.35f
/* It need not have quite stopped. */
#define CATCHING_ON_THE_RUN_S 0.1f

constexpr int STEPS = 12;

/* To one receiver. */
typedef struct {
    int receiver;
    Spots spots;
    /* The chance that it is there in time. */
    float ready[MAX_SPOTS];
} Passes;

static void offer(Passes *passes, const Choice *choice, Vec2 point)
{
    const Situation *situation = choice->situation;
    const Carrier *carrier = choice->carrier;
    const float length = vec2_distance(carrier->meet.point, point);
    if (length < SHORTEST_PASS || !is_playable(&situation->world->field, point)) {
        return;
    }
    const float aiming_s = choice_turning_s(choice, point);
    const float arrives_s = minf(carrier->meet.time_s, 1) + aiming_s +
                            length / situation_mean_pass_speed(situation) +
                            (carrier->restarting ? 0.4f : 0);
    const float run_s = time_to_reach(&situation->world->ours[passes->receiver].state, point,
                                      situation->own_limits[passes->receiver]);
    const float ready = ramp(arrives_s - run_s + CATCHING_ON_THE_RUN_S, -0.15f, 0.2f);
    if (ready > 0) {
        passes->ready[passes->spots.count] = ready;
        passes->spots.aiming_s[passes->spots.count] = aiming_s;
        spots_add(&passes->spots, point);
    }
}

static void list_passes(Passes *passes, const Choice *choice)
{
    const Situation *situation = choice->situation;
    const Action *last = &choice->carrier->last;
    const Job *job = &choice->carrier->jobs[passes->receiver];
    const RobotState *robot = &situation->world->ours[passes->receiver].state;
    const Vec2 place = motion_stop((Motion){robot->position, robot->velocity},
                                   situation->own_limits[passes->receiver].acceleration);
    if (last->kind == ACTION_PASS && last->receiver == passes->receiver) {
        offer(passes, choice, last->target);
    }
    offer(passes, choice, place);
    if (job->intent.role == ROLE_MARKER || situation->restart == PHASE_KICKOFF) {
        return;
    }
    offer(passes, choice, job->place);
    const Vec2 turn = vec2_polar(2 * PI / STEPS, 1);
    Vec2 way = vec2_direction(choice->carrier->meet.point, place);
    for (int i = 0; i < STEPS; i++) {
        const float step = i % 2 ? situation->params->receiver_step : SHORT_STEP;
        offer(passes, choice, vec2_along(place, way, step));
        way = vec2_along(vec2_scale(way, turn.x), vec2_left(way), turn.y);
    }
}

Kicker attack_pass_kick(const Situation *situation, float length, bool chip)
{
    const float arrival = minf(situation->params->pass_speed, 1.5f + length);
    return (Kicker){chip ? chip_speed_for(CHIP_LANDS * length)
                         : kick_speed_for(&situation->world->ball_model, length, arrival),
                    chip};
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
                       ? (returned ? RETURN_FAVOUR : FAVOUR)
                       : 1;
}

static bool crosses_our_area(const Field *field, Vec2 from, Vec2 to)
{
    return box_distance(field_defense_area(field, OUR_END),
                        segment_nearest(from, to, field_goal(field, OUR_END))) < 0;
}

static void consider_pass(Choice *choice, const Passes *passes, int i, bool chip)
{
    const Situation *situation = choice->situation;
    const Carrier *carrier = choice->carrier;
    const Field *field = &situation->world->field;
    const Spots *spots = &passes->spots;
    const Vec2 from = carrier->meet.point;
    const Vec2 point = spot_at(spots, i);
    const Vec2 goal = field_goal(field, THEIR_END);
    const float length = vec2_distance(from, point);
    const float chance = spots->chance[i] * long_shot_trust(situation, point);
    const float worth = place_worth(field, point) + situation->params->pass_discount * chance;
    float success = spots->safety[i] * passes->ready[i] * (chip ? CHIP_DISCOUNT : 1);
    Action pass = {ACTION_PASS,      point,
                   {.chip = chip},   success * worth * FAVOUR,
                   passes->receiver, .shot = {goal.x, spots->aim[i]}};
    if (!choice_could_take(choice, &pass) ||
        (chip && (length > LONGEST_CHIP || length < SHORTEST_CHIP)) ||
        (carrier->id != (int)situation->world->game.keeper &&
         crosses_our_area(field, from, point))) {
        return;
    }
    success *= choice_past_mates(choice, passes->receiver, point, chip);
    pass.kick = attack_pass_kick(situation, length, chip);
    pass.one_touch =
        !chip && chance > ONE_TOUCH_CHANCE &&
        vec2_dot(vec2_direction(point, from), vec2_direction(point, goal)) > ONE_TOUCH_COSINE;
    /* A receiver that must stop the ball and turn needs time to itself. */
    const float crowding = pass.one_touch ? 0 : ramp(room_at(&situation->crowd, point), 1.5f, 0.5f);
    /* A pass that is cut out near our goal is a chance for them. */
    pass.score = success * worth * (1 - situation->params->crowd_doubt * crowding) -
                 (1 - success) * (LOSS_NEAR_GOAL * ramp(from.x + point.x, 0, -field->half_size.x));
    name_tactic(&pass, situation, carrier);
    pass.score = minf(pass.score, BEST_PASS);
    choice_consider(choice, pass);
}

void consider_passes(Choice *choice)
{
    const Situation *situation = choice->situation;
    const Carrier *carrier = choice->carrier;
    const uint32_t mates = situation->free & ~(1U << carrier->id) & ~situation->world->game.barred;
    EACH_ID (id, mates) {
        /* Nobody is asked to leave the wall. */
        if (carrier->jobs[id].intent.role == ROLE_DEFENDER ||
            (id == carrier->favoured && carrier->tired_of_favoured && !carrier->restarting)) {
            continue;
        }
        Passes passes = {id};
        list_passes(&passes, choice);
        for (int chip = 0; chip < 2; chip++) {
            Pass flight = situation_pass(situation, carrier->meet.point,
                                         chip ? CHIP_SPEED : situation_mean_pass_speed(situation));
            flight.chip = chip;
            rate_spots(&passes.spots, &flight);
            for (int i = 0; i < passes.spots.count; i++) {
                consider_pass(choice, &passes, i, chip);
            }
        }
    }
}
