#include "services/planner/planner.h"

#include "libshared/debug/debug.h"
#include "libshared/league/referee.h"
#include "libshared/physics/wheels.h"
#include "services/planner/differential.h"
#include "services/planner/onboard/scout.h"

#include <string.h>

#define INTENTS_LAST (500 * MILLISECOND)
#define PLAN_LASTS (250 * MILLISECOND)
/* Errors past which the last plan no longer describes the robot. */
#define RESTART_SPEED 0.8f
#define RESTART_ANGLE 0.4f
#define ARRIVED_S 0.05f
/* Beyond the time that it needs to stop. */
#define YIELDING_TAKES_S 0.3f
/* Progress gives its times to 4 and 16 ms. */
#define ARRIVAL_GRID_S 0x1p-8f
#define KICK_GRID_S 0x1p-6f

constexpr int SEARCHES_PER_STEP = 3;

/* One robot, for one step. */
typedef struct {
    uint32_t id;
    const Intent *intent;
    RobotParams params;
    RobotState start;
} Player;

/* Sets the player's start. Following on from the last plan keeps the cameras' noise out of the
 * commands. */
static bool follows_plan(const Planner *planner, const PlannerInput *in, Player *player)
{
    const uint32_t id = player->id;
    RobotState *start = &player->start;
    const PlanFrame *last = &planner->plan;
    const RobotState *estimate = &in->world->ours[id].state;
    const Nanos elapsed = in->world->state_ns - last->start_ns;
    *start = *estimate;
    if (!last->robots[id].present || elapsed > PLAN_LASTS ||
        !view_equal(last->view, in->world->view)) {
        return false;
    }
    const RobotState reference = plan_reference(&last->robots[id], seconds(elapsed));
    if (fabsf(angle_wrap(reference.heading - estimate->heading)) <= RESTART_ANGLE) {
        start->heading = reference.heading;
        start->spin = reference.spin;
    }
    if (vec2_distance(reference.position, estimate->position) >
            in->settings->params.planner.restart_distance ||
        vec2_distance(reference.velocity, estimate->velocity) > RESTART_SPEED) {
        return false;
    }
    /* An error to the side cannot be driven out, so it must be planned for. */
    if (player->params.drive == DRIVE_DIFFERENTIAL) {
        const Vec2 ahead = vec2_polar(estimate->heading, 1);
        start->heading = estimate->heading;
        start->velocity = vec2_scale(ahead, vec2_dot(ahead, reference.velocity));
        return true;
    }
    start->position = reference.position;
    start->velocity = reference.velocity;
    return true;
}

static Trajectory plan_turn(const RobotState *start, const MotionRequest *request,
                            const Trajectory *path, const RobotParams *params)
{
    const Motion turning = {{start->heading, 0}, {start->spin, 0}};
    const float heading = request->heading;
    const Limits most = turning_limits(request, params);
    const float spin =
        minf(most.speed, maxf(wheels_spare_spin(params, trajectory_top_speed(path)), LEAST_SPIN));
    return trajectory_to(turning, vec2(start->heading + angle_wrap(heading - start->heading), 0),
                         (Limits){spin, most.acceleration});
}

static void draw(DebugFrame *debug, uint32_t id, const Course *course, const Pilot *pilot,
                 Role role)
{
    const Search *search = &pilot->search;
    const Guide *guide = &pilot->guide;
    for (int i = guide->headway.line; role == ROLE_ATTACKER && i < guide->count - 1; i++) {
        debug_line(debug, "whole paths", guide->points[i], guide->points[i + 1]);
    }
    if (search->detour.duration_s > 0 || pilot->window.avoiding) {
        debug_reason(debug, id, "steering round an obstacle");
        debug_line(debug, "direct ways", course->start.position, course->target);
    }
    if (search->penalty > 1) {
        debug_reason(debug, id, "no way is clear of contact");
    }
    /* The attacker meets the most rules, and one robot's are enough to show. */
    for (int i = 0; role == ROLE_ATTACKER && i < course->box_count; i++) {
        debug_box(debug, "keep out", course->boxes[i]);
    }
    for (int i = 0; role == ROLE_ATTACKER && i < course->discs.count; i++) {
        if (course->discs.radius[i] > 3 * ROBOT_RADIUS) {
            debug_circle(debug, "keep out", vec2(course->discs.x[i], course->discs.y[i]),
                         course->discs.radius[i] - ROBOT_RADIUS);
        }
    }
}

/* Shows its teammates where a robot will be. */
static void trace_player(Planner *planner, const WorldFrame *world, const Player *player,
                         const Trajectory *path, float from_s)
{
    Trace *trace = &planner->traces[player->id];
    const float speed = vec2_length(world->ours[player->id].state.velocity);
    planner->kernels->trace(trace, path, from_s);
    trace->yields_from_s = speed / player->params.max_acceleration + YIELDING_TAKES_S;
}

static void list_mates(Planner *planner, const WorldFrame *world, uint32_t id,
                       const Intent *intents)
{
    Course *course = &planner->course;
    course->mate_count = 0;
    for (uint32_t mate = 0; mate < MAX_ROBOTS; mate++) {
        if (world->ours[mate].present && mate != id) {
            course->mates[course->mate_count++] =
                (Mate){&planner->traces[mate], intents[mate].priority < intents[id].priority};
        }
    }
}

static void report(Progress *progress, const RobotMemory *memory, const Route *route)
{
    const float crossing_s = memory->pilot.search.crossing.left_s;
    const float arrival_s =
        crossing_s != 0 ? maxf(crossing_s, 0) : trajectory_duration(&route->trajectory);
    const Outcome moving = arrival_s < ARRIVED_S ? OUTCOME_ARRIVED : OUTCOME_RUNNING;
    progress->outcome = route->blocked ? OUTCOME_BLOCKED : moving;
    progress->arrival_s = snap(arrival_s, ARRIVAL_GRID_S);
    progress->kick_s = snap(memory->skill_state.kick_s, KICK_GRID_S);
    progress->kicks = memory->kicks;
}

static void follow_intent(RobotMemory *memory, const Intent *intent)
{
    if (memory->serial != intent->serial || memory->skill != intent->skill) {
        memory->serial = intent->serial;
        memory->skill = intent->skill;
        memory->skill_state = (SkillState){.grip = memory->skill_state.grip};
        memory->kicks = 0;
    }
    memory->skill_state.kick_s = 0;
}

static void set_course(Planner *planner, const PlannerInput *in, const SkillInput *skill,
                       MotionRequest *request)
{
    const uint32_t id = skill->id;
    Course *course = &planner->course;
    course->start = (Motion){skill->robot->position, skill->robot->velocity};
    if (in->world->senses.present) {
        const bool travels =
            skill->intent->skill == SKILL_GO_TO || skill->intent->skill == SKILL_MOTION;
        scout_course(course, &planner->wayfinder,
                     &(Scouting){in->world, in->chart, in->settings, request, travels, in->debug});
    } else {
        rules_apply(&(Ruling){in->world, &in->settings->params, id, skill->params,
                              id == planner->taker.id, request, course,
                              &planner->progress.robots[id], &planner->encounters[id]});
    }
}

/* Finds the route along the course, and returns the turn that goes with it. */
static Trajectory find_route(Planner *planner, const PlannerInput *in, const Player *player,
                             const MotionRequest *request, Route *route)
{
    const WorldFrame *world = in->world;
    RobotMemory *memory = &planner->robots[player->id];
    const bool differential = player->params.drive == DRIVE_DIFFERENTIAL;
    const bool steered =
        differential && player->intent->skill == SKILL_STEER && world->senses.present;
    const Leg leg = {&planner->course, planner->kernels, &in->settings->params.planner,
                     &planner->workshop, seconds(world->state_ns - planner->plan.start_ns)};
    *route = steered ? (Route){0} : pilot_route(&memory->pilot, &leg);
    if (!differential) {
        return plan_turn(&player->start, request, &route->trajectory, &player->params);
    }
    return differential_drive(route, &(Steering){&planner->course, planner->kernels, &player->start,
                                                 request, &player->params,
                                                 steered ? &memory->skill_state.pace : NULL,
                                                 world->senses.present});
}

static void plan_player(Planner *planner, const PlannerInput *in, const Player *player)
{
    const WorldFrame *world = in->world;
    const uint32_t id = player->id;
    const Intent *intent = player->intent;
    const Course *course = &planner->course;
    RobotMemory *memory = &planner->robots[id];
    follow_intent(memory, intent);
    memory->kicks += world->game.kicks != planner->kicks &&
                     world->game.last_kick.team == world->view.team &&
                     world->game.last_kick.robot == id;
    const SkillInput skill = {world, &player->start, intent, &player->params, in->debug, id};
    MotionRequest request = skill_step(&memory->skill_state, &skill);
    set_course(planner, in, &skill, &request);
    Route route;
    const Trajectory turn = find_route(planner, in, player, &request, &route);
    trace_player(planner, world, player, &route.trajectory, 0);
    if (in->debug) {
        draw(in->debug, id, course, &memory->pilot, intent->role);
    }
    planner->plan.robots[id] = (RobotPlan){.present = true,
                                           .in_own_area = id == world->game.keeper,
                                           .target = course->target,
                                           .max_speed = course->limits.speed,
                                           .path = route.trajectory,
                                           .turn = turn,
                                           .kicker = request.kicker,
                                           .gaze = intent->gaze};
    report(&planner->progress.robots[id], memory, &route);
}

/* Until its own turn comes, a robot is taken to follow its last plan, or else to brake. */
static void start_player(Planner *planner, const PlannerInput *in, Player *player)
{
    if (follows_plan(planner, in, player)) {
        trace_player(planner, in->world, player, &planner->plan.robots[player->id].path,
                     seconds(in->world->state_ns - planner->plan.start_ns));
        return;
    }
    const Trajectory braking = trajectory_braking(
        (Motion){player->start.position, player->start.velocity}, player->params.max_acceleration);
    trace_player(planner, in->world, player, &braking, 0);
}

/* Each robot in turn, from the highest priority down, avoids the latest plans of the others. */
static void plan_team(Planner *planner, const PlannerInput *in, const Intent *intents)
{
    Player players[MAX_ROBOTS];
    const Player *order[MAX_ROBOTS];
    int count = 0;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (!in->world->ours[id].present) {
            continue;
        }
        players[id] = (Player){id, &intents[id], robot_params(&in->settings->params, id)};
        start_player(planner, in, &players[id]);
        int place = count++;
        for (; place > 0 && order[place - 1]->intent->priority < intents[id].priority; place--) {
            order[place] = order[place - 1];
        }
        order[place] = &players[id];
    }
    planner->workshop.searches_left = SEARCHES_PER_STEP;
    taker_choose(&planner->taker, in->world, intents);
    for (int i = 0; i < count; i++) {
        list_mates(planner, in->world, order[i]->id, intents);
        plan_player(planner, in, order[i]);
    }
}

static Authority authority_of(const PlannerInput *in, Nanos now)
{
    const IntentFrame *intents = in->intents;
    if (in->quarantined) {
        return AUTHORITY_QUARANTINE;
    }
    const Nanos age = now - intents->stamp.now_ns;
    const bool fresh = intents->stamp.seq != 0 && age <= INTENTS_LAST && age >= -INTENTS_LAST;
    return fresh && view_equal(intents->view, in->world->view) ? AUTHORITY_STRATEGY
                                                               : AUTHORITY_FALLBACK;
}

/* With nobody to obey, the keeper keeps and the rest stand wherever the rules let them. */
static Intent intent_for(const PlannerInput *in, Authority authority, uint32_t id)
{
    Intent intent = {0};
    if (authority == AUTHORITY_STRATEGY && in->intents->robots[id].present) {
        intent = in->intents->robots[id];
    } else if (authority != AUTHORITY_STRATEGY && id == in->world->game.keeper) {
        intent = (Intent){.role = ROLE_KEEPER, .skill = SKILL_KEEP_GOAL};
    }
    /* The league's skills need the league's cameras and robots. */
    const bool plain = intent.skill <= SKILL_GO_TO || intent.skill == SKILL_STEER;
    return plain || !in->world->senses.present ? intent : (Intent){0};
}

void planner_begin(Planner *planner, const PlanFrame *last)
{
    memset(planner, 0, offsetof(Planner, wayfinder.cells));
    planner->kernels = kernels_best();
    planner->plan = *last;
}

void planner_step(Planner *planner, const PlannerInput *in, Nanos now)
{
    const WorldFrame *world = in->world;
    const Authority authority = authority_of(in, now);
    PlanFrame *plan = &planner->plan;
    const bool halted = world->game.phase == PHASE_HALT;
    Intent intents[MAX_ROBOTS];
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const bool present = world->ours[id].present;
        const Intent intent = intents[id] = present ? intent_for(in, authority, id) : (Intent){0};
        planner->progress.robots[id] = (Progress){.present = present,
                                                  .serial = intent.serial,
                                                  .role = intent.role,
                                                  .skill = intent.skill,
                                                  .outcome = OUTCOME_HALTED};
        if (!present || halted) {
            plan->robots[id] = (RobotPlan){0};
        }
    }
    if (!halted) {
        plan_team(planner, in, intents);
    }
    planner->kicks = world->game.kicks;
    plan->stamp = planner->progress.stamp =
        (Stamp){0, 0, now, world->stamp.capture_ns, world->stamp.arrival_ns};
    plan->world_seq = world->stamp.seq;
    strncpy(plan->seat, in->seat ? in->seat : "", sizeof plan->seat - 1);
    plan->intent_seq = in->intents->stamp.seq;
    plan->intent_world_seq = in->intents->world_seq;
    plan->choice_seq = in->choice_seq;
    plan->params_seq = in->settings->stamp.seq;
    plan->chart_seq = in->chart ? in->chart->stamp.seq : 0;
    plan->start_ns = world->state_ns;
    plan->view = world->view;
    plan->authority = authority;
}
