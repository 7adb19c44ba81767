/* Open play: the robot that goes for the ball, and the one that it passes to. */
#include "services/strategy/team/squad.h"

#include "libshared/physics/kicks.h"

/* A faster ball is waited for, and a slower one fetched. */
#define COMING_SPEED 1.2f
/* A receiver is called this long before the kick. */
#define CALLED_WITHIN_S 0.82f
#define ONE_TWO_LASTS (2500 * MILLISECOND)
/* An action whose kick is near stands, unless the ball has been held for this long. */
#define STUCK_S 2.5f
/* It stands too once a pass is this near the robot that is to kick it on. */
#define LAST_STRETCH 0.6f
/* How many times better another action must be, and how much more for each second with the ball. */
#define LOYALTY 1.32f
#define LOYALTY_GROWTH 0.92f

constexpr int MOST_RETURNS = 4;

static const char *const REASONS[] = {[ACTION_SHOOT] = "shooting",
                                      [ACTION_PASS] = "passing",
                                      [ACTION_ADVANCE] = "running the ball into space",
                                      [ACTION_DRIBBLE] = "dribbling to open a shot",
                                      [ACTION_SHIELD] = "nothing is on, so shielding",
                                      [ACTION_CLEAR] = "nothing is on, so clearing"};

Carrier carrier_of(const Huddle *huddle, int id)
{
    const Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    const WorldFrame *world = situation->world;
    const BallState *ball = &world->ball.state;
    const RobotState *robot = &world->ours[id].state;
    const Vec2 way = vec2_unit(ball->velocity);
    Carrier carrier = {id,
                       situation->meets[id],
                       vec2_direction(robot->position, ball->position),
                       .last = squad->action,
                       .loyalty = LOYALTY,
                       .jobs = squad->jobs,
                       .favoured = NOBODY};
    if (squad->held_ns != 0) {
        carrier.meet = (Intercept){ball->position, 0};
        carrier.facing = situation->firm ? vec2_polar(robot->heading, 1) : carrier.facing;
        carrier.held_s = seconds(situation->now - squad->held_ns) + 1e-3f;
        carrier.held_from = squad->held_from;
        carrier.loyalty += LOYALTY_GROWTH * carrier.held_s;
    } else if (vec2_length(ball->velocity) > COMING_SPEED && vec2_dot(way, carrier.facing) < 0) {
        const float along = vec2_dot(vec2_sub(squad->pass.target, ball->position), way);
        const float time_s = squad->pass.kind == ACTION_PASS && along > 0
                                 ? ball_time_to(ball, &world->ball_model, along)
                                 : INFINITY;
        carrier.meet = isfinite(time_s)
                           ? (Intercept){vec2_along(ball->position, way, along), time_s}
                           : carrier.meet;
        carrier.facing = vec2_scale(way, -1);
        carrier.receiving = squad->pass.kind == ACTION_PASS && !squad->pass.kick.chip;
        carrier.loyalty += 3 * ramp(carrier.meet.time_s, 0.6f, 0.3f) *
                           (float)attack_is_one_touch(&carrier, squad->action.target);
    }
    if (situation->now - squad->passed.time_ns < ONE_TWO_LASTS && (int)squad->passed.robot != id) {
        carrier.favoured = (int)squad->passed.robot;
        carrier.tired_of_favoured = squad->returns >= MOST_RETURNS;
    }
    for (Occasion tactic = OCCASION_PASS_AND_SHOOT; tactic <= OCCASION_CROSS; tactic++) {
        const float weight =
            plays_weight(&huddle->in->mind->lessons, &huddle->in->settings->playbook, tactic);
        carrier.weights[tactic] = weight > 0 ? 1 + 0.05f * logf(weight) : 0.5f;
    }
    return carrier;
}

/* Whether the ball is too near for the robot to do anything but kick it on. */
static bool is_set_to_redirect(const Huddle *huddle, int id)
{
    const Situation *situation = &huddle->situation;
    return huddle->squad->jobs[id].intent.skill == SKILL_REDIRECT &&
           vec2_distance(situation->world->ours[id].state.position, situation->focus) <
               LAST_STRETCH;
}

void carry_out(Huddle *huddle, const Carrier *carrier)
{
    static const Skill SKILLS[] = {[ACTION_SHOOT] = SKILL_KICK,    [ACTION_PASS] = SKILL_KICK,
                                   [ACTION_ADVANCE] = SKILL_KICK,  [ACTION_DRIBBLE] = SKILL_DRIBBLE,
                                   [ACTION_SHIELD] = SKILL_SHIELD, [ACTION_CLEAR] = SKILL_CLEAR};
    const Squad *squad = huddle->squad;
    const Action *action = &squad->action;
    Job job = job_at_ball(SKILLS[action->kind], action->target, carrier->meet.point,
                          REASONS[action->kind]);
    job.intent.kick = action->kick;
    job.intent.place =
        action->kind == ACTION_DRIBBLE && squad->held_ns ? action->shot : job.intent.place;
    if (squad->pass.kind == ACTION_PASS && squad->held_ns == 0) {
        const bool at_once = (action->kind == ACTION_SHOOT || action->kind == ACTION_PASS) &&
                             (huddle->situation.firm || is_set_to_redirect(huddle, carrier->id) ||
                              attack_is_one_touch(carrier, action->target));
        job.intent.skill = at_once ? SKILL_REDIRECT : SKILL_RECEIVE;
    } else if (job.intent.skill == SKILL_KICK && is_set_to_redirect(huddle, carrier->id)) {
        /* That skill kicks a ball that it holds, and a change would restart it. */
        job.intent.skill = SKILL_REDIRECT;
    }
    if (carrier->id == (int)huddle->situation.world->game.keeper) {
        job.intent = (Intent){true,
                              .role = ROLE_KEEPER,
                              .skill = SKILL_KEEP_GOAL,
                              .target = action->target,
                              .kick = action->kind == ACTION_PASS ? action->kick : (Kicker){0},
                              .priority = KEEPER_PRIORITY};
    }
    huddle_give(huddle, carrier->id, job);
    if (action->kind == ACTION_PASS &&
        (carrier->meet.time_s < CALLED_WITHIN_S || carrier->restarting)) {
        Job receive = job_at_ball(
            action->one_touch || huddle->situation.firm ? SKILL_REDIRECT : SKILL_RECEIVE,
            action->shot, action->target,
            action->one_touch ? "about to shoot at the first touch" : "about to receive");
        receive.intent.role = ROLE_RECEIVER;
        receive.intent.priority = RECEIVER_PRIORITY;
        huddle_give(huddle, action->receiver, receive);
    }
}

static void note_hold(Squad *squad, const Situation *situation, int id)
{
    const Robot *robot = &situation->world->ours[id];
    const bool holds = squad->pass.kind != ACTION_PASS &&
                       robot_holds(&robot->state, situation->world->ball.state.position,
                                   robot->has_ball || squad->held_ns ? HELD_BALL_SLACK : 0.005f);
    if (id != squad->player) {
        squad->player = id;
        squad->player_ns = situation->now;
        squad->action = (Action){0};
        squad->held_ns = 0;
    }
    squad->held_from = squad->held_ns ? squad->held_from : situation->world->ball.state.position;
    squad->held_ns = !holds ? 0 : squad->held_ns ? squad->held_ns : situation->now;
}

static bool is_going_out(const Situation *situation, Intercept meet)
{
    const WorldFrame *world = situation->world;
    const Vec2 then =
        ball_after(world->ball.state, &world->ball_model, meet.time_s + 0.25f).position;
    return world->game.last_touch.team != world->view.team && !world->game.dribbling &&
           vec2_length(world->ball.state.velocity) > PASS_DIES &&
           !field_contains(&world->field, then, 0) &&
           !is_in_area(&world->field, OUR_END, meet.point, 0.3f) &&
           situation->their_s > meet.time_s - situation->params->contest_s;
}

/* If the ball is not ours to play, gives the robot another job at it. Returns whether it did. */
static bool challenge(Huddle *huddle, int id)
{
    Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    const Field *field = &situation->world->field;
    const Vec2 foot = field_bisector_foot(field, situation->threat);
    const Intercept meet = situation->meets[id];
    if (is_in_area(field, THEIR_END, meet.point, 0) &&
        is_in_area(field, THEIR_END, situation->focus, 0) && squad->pass.kind != ACTION_PASS) {
        const Vec2 front = {field->half_size.x - field->area_depth - 0.8f, situation->focus.y};
        huddle_give(huddle, id,
                    job_at_ball(SKILL_BLOCK, front, front, "waiting for their keeper's clearance"));
    } else if (is_going_out(situation, meet)) {
        const Vec2 place = vec2_towards(meet.point, vec2(0, 0), 0.5f);
        huddle_give(huddle, id,
                    job_at_ball(SKILL_GO_TO, place, place, "letting their ball run out"));
    } else if (situation->holder && squad->held_ns == 0) {
        huddle_give(huddle, id,
                    job_at_ball(SKILL_STEAL, foot, situation->focus, "challenging for the ball"));
    } else if (situation->their_s < meet.time_s - situation->params->contest_s &&
               squad->pass.kind != ACTION_PASS && squad->held_ns == 0 && meet.time_s > 0.5f) {
        const Vec2 place = vec2_towards(situation->threat, foot, 0.3f);
        huddle_give(
            huddle, id,
            job_at_ball(SKILL_BLOCK, place, place, "second to the ball, so getting goal-side"));
    } else {
        return false;
    }
    squad->action = (Action){0};
    return true;
}

/* The ball may have gone already, unseen, so a change of mind would send the wrong receiver. */
static bool is_about_to_kick(const Huddle *huddle, const Carrier *carrier)
{
    const Action *action = &huddle->squad->action;
    if (huddle->squad->pass.kind == ACTION_PASS && is_set_to_redirect(huddle, carrier->id) &&
        action->kind != ACTION_NONE &&
        (action->kind != ACTION_PASS || huddle->free >> action->receiver & 1)) {
        return true;
    }
    const Progress *progress = &huddle->in->progress->robots[carrier->id];
    return (action->kind == ACTION_PASS ? huddle->free >> action->receiver & 1
                                        : action->kind == ACTION_SHOOT) &&
           carrier->held_s > 0 && carrier->held_s < STUCK_S && progress->kick_s > 0 &&
           progress->kick_s < huddle->situation.params->commit_s;
}

static bool is_keepers(const Situation *situation)
{
    const WorldFrame *world = situation->world;
    return world->game.keeper < MAX_ROBOTS && world->ours[world->game.keeper].present &&
           vec2_length(world->ball.state.velocity) < COMING_SPEED &&
           is_in_area(&world->field, OUR_END, situation->focus, 0) &&
           is_in_area(&world->field, OUR_END,
                      ball_after(world->ball.state, &world->ball_model, 1).position, 0);
}

void play_ball(Huddle *huddle)
{
    Squad *squad = huddle->squad;
    Situation *situation = &huddle->situation;
    int id = squad->pass.kind == ACTION_PASS
                 ? squad->pass.receiver
                 : roles_choose_player(situation, squad->jobs, squad->player, squad->player_ns);
    const bool keepers = is_keepers(situation);
    if (keepers) {
        id = (int)situation->world->game.keeper;
        situation->meets[id] = intercept_earliest(
            situation->world, &situation->world->ours[id].state, situation->own_limits[id]);
    }
    Vec2 ball = situation->focus;
    if (id != NOBODY) {
        note_hold(squad, situation, id);
    }
    if (id != NOBODY && (keepers || !challenge(huddle, id))) {
        const Carrier carrier = carrier_of(huddle, id);
        squad->action =
            is_about_to_kick(huddle, &carrier) ? squad->action : attack_choose(situation, &carrier);
        carry_out(huddle, &carrier);
        ball = carrier.meet.point;
        if (carrier.favoured != NOBODY && huddle->free >> carrier.favoured & 1 &&
            squad->formation == FORMATION_ATTACK && ball.x > -1 && squad->run.x > ball.x) {
            huddle_give(
                huddle, carrier.favoured,
                (Job){{true, .role = ROLE_SUPPORTER, .skill = SKILL_GO_TO, .target = squad->run},
                      squad->run,
                      1,
                      "running on for a return pass"});
        }
    }
    huddle_fill(huddle, ball);
}
