#include "services/strategy/team/roles.h"

#include "libshared/math/assignment.h"

/* Seconds for a metre and for a radian, in the cost by distance and bearing. */
#define PER_METRE 0.6f
#define PER_RADIAN 0.15f
#define LEAST_TURN_AS_PLAYER (200 * MILLISECOND)
#define WALL_MARGIN_S 0.1f
#define WALL_COST_S 0.8f
/* A job whose place has moved less than this is the same job. */
#define SAME_JOB 0.6f
#define PLACE_GRID 0x1p-9f

int formation_defenders(Formation formation, int players)
{
    const int quarters[] = {
        [FORMATION_BALANCED] = 2, [FORMATION_ATTACK] = 1, [FORMATION_DEFENCE] = 3};
    const int defenders = (quarters[formation] * players + 1) / 4;
    return defenders < players ? defenders : players - (players > 0);
}

Job job_at(Role role, Skill skill, Vec2 place, float urgency, const char *reason)
{
    place = vec2_snap(place, PLACE_GRID);
    return (Job){{true, .role = role, .skill = skill, .target = place, .priority = urgency > 1},
                 place,
                 urgency,
                 reason};
}

void jobs_add(Jobs *jobs, Role role, Skill skill, Vec2 place, float urgency, const char *reason)
{
    if (jobs->count < jobs->room) {
        jobs->list[jobs->count++] = job_at(role, skill, place, urgency, reason);
    }
}

static float bearing_of(const RobotState *robot, Vec2 point)
{
    return fabsf(angle_wrap(vec2_angle(vec2_sub(point, robot->position)) - robot->heading));
}

static float cost_by_bearing(const RobotState *robot, Vec2 point)
{
    return PER_METRE * vec2_distance(robot->position, point) +
           PER_RADIAN * bearing_of(robot, point);
}

void roles_assign(const Situation *situation, const Jobs *jobs, uint32_t free, Job *held)
{
    float costs[MAX_ASSIGNED][MAX_ASSIGNED] = {0};
    int ids[MAX_ROBOTS];
    int count = 0;
    EACH_ID (id, free) {
        const RobotState *robot = &situation->world->ours[id].state;
        for (int j = 0; j < jobs->count; j++) {
            const Job *job = &jobs->list[j];
            const bool same = held[id].intent.role == job->intent.role &&
                              vec2_distance(held[id].place, job->place) < SAME_JOB;
            const float time_s = situation->params->role_cost == COST_TIME
                                     ? time_to_reach(robot, job->place, situation->own_limits[id])
                                     : cost_by_bearing(robot, job->place);
            /* Squared, so that two short runs beat one long one. */
            costs[j][count] =
                job->urgency * square(time_s + (same ? 0 : situation->params->loyalty_s));
        }
        ids[count++] = id;
    }
    int worker_of[MAX_ASSIGNED];
    assign(count, costs, worker_of);
    for (int j = 0; j < count; j++) {
        held[ids[worker_of[j]]] = j < jobs->count ? jobs->list[j] : (Job){0};
    }
}

/* An assistant takes over if it is under twice as far away, and faces the ball better. */
static bool takes_over_by_bearing(const Situation *situation, int rival, int holder)
{
    const RobotState *assistant = &situation->world->ours[rival].state;
    const RobotState *main = &situation->world->ours[holder].state;
    const Vec2 ball = situation->focus;
    const float ratio =
        vec2_distance(assistant->position, ball) / maxf(vec2_distance(main->position, ball), 1e-3f);
    return ratio < 0.5f ||
           (ratio < 2 && bearing_of(assistant, ball) < minf(PI / 4, bearing_of(main, ball)));
}

int roles_choose_player(const Situation *situation, const Job *held, int holder, Nanos since_ns)
{
    const uint32_t able = situation->free & ~situation->world->game.barred;
    const bool by_time = situation->params->role_cost == COST_TIME;
    int best = NOBODY;
    float least = INFINITY;
    EACH_ID (id, able) {
        /* Nobody leaves the wall for a ball that an opponent will reach first. */
        const bool needed = held[id].intent.role == ROLE_DEFENDER &&
                            situation->meets[id].time_s > situation->their_s - WALL_MARGIN_S;
        const float cost =
            (by_time ? situation->meets[id].time_s
                     : cost_by_bearing(&situation->world->ours[id].state, situation->focus)) +
            (needed ? WALL_COST_S : 0);
        if (cost < least) {
            least = cost;
            best = id;
        }
    }
    if (holder == NOBODY || !(able >> holder & 1) || best == NOBODY) {
        return best;
    }
    const bool better = by_time
                            ? least + situation->params->loyalty_s < situation->meets[holder].time_s
                            : takes_over_by_bearing(situation, best, holder);
    return better && situation->now - since_ns > LEAST_TURN_AS_PLAYER ? best : holder;
}
