#include "services/planner/planner.h"

#include "libshared/debug/debug.h"
#include "libshared/league/referee.h"
#include "services/planner/rules.h"

#include <string.h>

#define INTENTS_LAST (500 * MILLISECOND)
#define PLAN_LASTS (250 * MILLISECOND)
/* Errors past which the last plan no longer describes the robot. */
#define RESTART_SPEED 0.8f
#define RESTART_ANGLE 0.4f
#define ARRIVED_S 0.05f
#define KICK_SHOWS_WITHIN (200 * MILLISECOND)

/* Following on from the last plan keeps the cameras' noise out of the commands. */
static RobotState starting_state(const Planner *planner, const PlannerInput *in, uint32_t id)
{
    const PlanFrame *last = &planner->plan;
    const RobotState estimate = in->world->ours[id].state;
    const Nanos elapsed = in->world->state_ns - last->start_ns;
    if (!last->robots[id].present || elapsed > PLAN_LASTS ||
        !view_equal(last->view, in->world->view)) {
        return estimate;
    }
    RobotState start = plan_reference(&last->robots[id], seconds(elapsed));
    if (vec2_distance(start.position, estimate.position) >
            in->settings->params.planner.restart_distance ||
        vec2_distance(start.velocity, estimate.velocity) > RESTART_SPEED) {
        start.position = estimate.position;
        start.velocity = estimate.velocity;
    }
    if (fabsf(angle_wrap(start.heading - estimate.heading)) > RESTART_ANGLE) {
        start.heading = estimate.heading;
        start.spin = estimate.spin;
    }
    return start;
}

static Trajectory plan_turn(const RobotState *start, float heading, const RobotParams *params)
{
    const Motion turning = {{start->heading, 0}, {start->spin, 0}};
    return trajectory_to(turning, vec2(start->heading + angle_wrap(heading - start->heading), 0),
                         (Limits){params->max_spin, params->max_spin_acceleration});
}

/* A kick is the ball leaving fast, just after it lay at an armed kicker. */
static void count_kicks(RobotMemory *memory, const WorldFrame *world, uint32_t id, Kicker kicker)
{
    const RobotState *robot = &world->ours[id].state;
    const BallState *ball = &world->ball.state;
    const float leaving =
        vec2_dot(vec2_sub(ball->velocity, robot->velocity), vec2_polar(robot->heading, 1));
    if (kicker.speed > 0 && robot_holds(robot, ball->position, 0.02f)) {
        memory->armed_ns = world->stamp.now_ns;
    } else if (world->stamp.now_ns - memory->armed_ns < KICK_SHOWS_WITHIN && leaving > 0.8f) {
        memory->kicks++;
        memory->armed_ns = 0;
    }
}

static void draw(DebugFrame *debug, uint32_t id, const Course *course, const Search *search,
                 Role role)
{
    if (search->detour.duration_s > 0) {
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

static void plan_robot(Planner *planner, const PlannerInput *in, uint32_t id, const Intent *intent)
{
    const WorldFrame *world = in->world;
    const Params *params = &in->settings->params;
    RobotMemory *memory = &planner->robots[id];
    if (memory->serial != intent->serial || memory->skill != intent->skill) {
        *memory = (RobotMemory){
            .serial = intent->serial, .skill = intent->skill, .search = memory->search};
    }
    const RobotState start = starting_state(planner, in, id);
    MotionRequest request = skill_step(
        &memory->skill_state, &(SkillInput){world, &start, intent, &params->robot, in->debug, id});

    Course *course = &planner->course;
    course->start = (Motion){start.position, start.velocity};
    const Correction correction = rules_apply(world, id, params, &request, course);
    const Route route = search_route(&memory->search, course, planner->kernels,
                                     seconds(world->state_ns - planner->plan.start_ns));
    if (in->debug) {
        draw(in->debug, id, course, &memory->search, intent->role);
    }
    count_kicks(memory, world, id, request.kicker);

    const float arrival_s = trajectory_duration(&route.trajectory);
    const Outcome moving = arrival_s < ARRIVED_S ? OUTCOME_ARRIVED : OUTCOME_RUNNING;
    planner->plan.robots[id] =
        (RobotPlan){.present = true,
                    .in_own_area = id == world->game.keeper,
                    .target = course->target,
                    .max_speed = course->limits.speed,
                    .path = route.trajectory,
                    .turn = plan_turn(&start, request.heading, &params->robot),
                    .kicker = request.kicker};
    Progress *progress = &planner->progress.robots[id];
    progress->outcome = route.blocked ? OUTCOME_BLOCKED : moving;
    progress->correction = correction;
    progress->arrival_s = snap(arrival_s, 0x1p-8f);
    progress->kicks = memory->kicks;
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
    if (authority == AUTHORITY_STRATEGY) {
        return in->intents->robots[id].present ? in->intents->robots[id] : (Intent){0};
    }
    return id == in->world->game.keeper ? (Intent){.role = ROLE_KEEPER, .skill = SKILL_KEEP_GOAL}
                                        : (Intent){0};
}

void planner_begin(Planner *planner, const PlanFrame *last)
{
    memset(planner, 0, sizeof *planner);
    planner->kernels = kernels_best();
    planner->plan = *last;
}

void planner_step(Planner *planner, const PlannerInput *in, Nanos now)
{
    const WorldFrame *world = in->world;
    const Authority authority = authority_of(in, now);
    PlanFrame *plan = &planner->plan;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const bool present = world->ours[id].present;
        const Intent intent = present ? intent_for(in, authority, id) : (Intent){0};
        planner->progress.robots[id] = (Progress){.present = present,
                                                  .serial = intent.serial,
                                                  .role = intent.role,
                                                  .skill = intent.skill,
                                                  .outcome = OUTCOME_HALTED};
        if (present && world->game.phase != PHASE_HALT) {
            plan_robot(planner, in, id, &intent);
        } else {
            plan->robots[id] = (RobotPlan){0};
        }
    }
    plan->stamp = planner->progress.stamp =
        (Stamp){0, 0, now, world->stamp.capture_ns, world->stamp.arrival_ns};
    plan->world_seq = world->stamp.seq;
    strncpy(plan->seat, in->seat ? in->seat : "", sizeof plan->seat - 1);
    plan->intent_seq = in->intents->stamp.seq;
    plan->intent_world_seq = in->intents->world_seq;
    plan->choice_seq = in->choice_seq;
    plan->params_seq = in->settings->stamp.seq;
    plan->start_ns = world->state_ns;
    plan->view = world->view;
    plan->authority = authority;
}
