#include "services/planner/planner.h"

#include "services/planner/differential.h"
#include "services/planner/onboard/scout.h"

#include "libshared/debug/debug.h"
#include "libshared/league/referee.h"
#include "libshared/physics/wheels.h"
#include "services/planner/rules/rules.h"
#include "services/planner/taker.h"

#include <string.h>

#define INTENTS_LAST (500 * MILLISECOND)
#define PLAN_LASTS (250 * MILLISECOND)
/* Errors past which the last plan no longer describes the robot. */
#define RESTART_SPEED 0.8f
#define RESTART_ANGLE 0.4f
#define ARRIVED_S 0.05f
/* Beyond the time that it needs to stop. */
#define YIELDING_TAKES_S 0.3f

enum {
    SEARCHES_PER_STEP = 3
};

/* Following on from the last plan keeps the cameras' noise out of the commands. */
static bool follows_plan(const Planner *planner, const PlannerInput *in, uint32_t id,
                         RobotState *start)
{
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
    if (robot_params(&in->settings->params, id).drive == DRIVE_DIFFERENTIAL) {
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

static void trace_robot(Planner *planner, const PlannerInput *in, uint32_t id,
                        const Trajectory *path, float from_s)
{
    const float speed = vec2_length(in->world->ours[id].state.velocity);
    planner->kernels->trace(&planner->traces[id], path, from_s);
    planner->traces[id].yields_from_s =
        speed / robot_params(&in->settings->params, id).max_acceleration + YIELDING_TAKES_S;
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
    progress->arrival_s = snap(arrival_s, 0x1p-8f);
    progress->kick_s = snap(memory->skill_state.kick_s, 0x1p-6f);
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
        rules_apply(&(Ruling){in->world, &in->settings->params, id, id == planner->taker.id,
                              request, course, &planner->progress.robots[id],
                              &planner->encounters[id]});
    }
}

static void plan_robot(Planner *planner, const PlannerInput *in, uint32_t id, const Intent *intent,
                       const RobotState *start)
{
    const WorldFrame *world = in->world;
    const Params *params = &in->settings->params;
    const RobotParams robot = robot_params(params, id);
    const Course *course = &planner->course;
    RobotMemory *memory = &planner->robots[id];
    follow_intent(memory, intent);
    memory->kicks += world->game.kicks != planner->kicks &&
                     world->game.last_kick.team == world->view.team &&
                     world->game.last_kick.robot == id;
    const SkillInput skill = {world, start, intent, &robot, in->debug, id};
    MotionRequest request = skill_step(&memory->skill_state, &skill);
    set_course(planner, in, &skill, &request);
    const bool paired = robot.drive == DRIVE_DIFFERENTIAL;
    const bool steered = paired && intent->skill == SKILL_STEER && world->senses.present;
    const Pace pace = steered ? steer_pace(&skill) : (Pace){0};
    Route route =
        steered ? (Route){0}
                : pilot_route(&memory->pilot,
                              &(Leg){course, planner->kernels, &params->planner, &planner->workshop,
                                     seconds(world->state_ns - planner->plan.start_ns)});
    const Trajectory turn =
        paired ? differential_drive(&route,
                                    &(Steering){course, planner->kernels, start, &request, &robot,
                                                steered ? &pace : NULL, world->senses.present})
               : plan_turn(start, &request, &route.trajectory, &robot);
    trace_robot(planner, in, id, &route.trajectory, 0);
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

/* Each robot in turn, from the highest priority down, avoids the latest plans of the others. */
static void plan_team(Planner *planner, const PlannerInput *in, const Intent *intents)
{
    const WorldFrame *world = in->world;
    const float elapsed_s = seconds(world->state_ns - planner->plan.start_ns);
    RobotState starts[MAX_ROBOTS];
    uint32_t order[MAX_ROBOTS];
    int count = 0;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (!world->ours[id].present) {
            continue;
        }
        if (follows_plan(planner, in, id, &starts[id])) {
            trace_robot(planner, in, id, &planner->plan.robots[id].path, elapsed_s);
        } else {
            const Trajectory braking =
                trajectory_braking((Motion){starts[id].position, starts[id].velocity},
                                   robot_params(&in->settings->params, id).max_acceleration);
            trace_robot(planner, in, id, &braking, 0);
        }
        int place = count++;
        for (; place > 0 && intents[order[place - 1]].priority < intents[id].priority; place--) {
            order[place] = order[place - 1];
        }
        order[place] = id;
    }
    planner->workshop.searches_left = SEARCHES_PER_STEP;
    taker_choose(&planner->taker, world, intents);
    for (int i = 0; i < count; i++) {
        list_mates(planner, world, order[i], intents);
        plan_robot(planner, in, order[i], &intents[order[i]], &starts[order[i]]);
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
