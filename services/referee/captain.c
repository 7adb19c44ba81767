#include "services/referee/captain.h"

#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/robot.h"

#define LOST_AFTER (2 * SECOND)
#define LONGEST_STEP (500 * MILLISECOND)
/* A robot is broken once it has been told to go this far, and has stayed within STANDING. */
#define DISOBEYED 1.5f
#define STANDING 0.05f
#define JOSTLING (2 * ROBOT_RADIUS + 0.03f)
#define FLAT_BATTERY 0.05f

static bool is_jostled(const WorldFrame *world, const Robot *robot)
{
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Robot *other = i < MAX_ROBOTS ? &world->ours[i] : &world->theirs[i - MAX_ROBOTS];
        if (other != robot && other->present &&
            vec2_distance(other->state.position, robot->state.position) < JOSTLING) {
            return true;
        }
    }
    return false;
}

static bool is_broken(Fitness *fitness, const CaptainInput *in, uint32_t id, Nanos now,
                      float step_s)
{
    const Robot *robot = &in->world->ours[id];
    const float battery = in->commands->feedback[id].battery;
    if (!robot->present) {
        return false;
    }
    /* The world's estimate runs ahead by the commands that are on their way. */
    const float ahead_s = seconds(in->world->state_ns - in->world->stamp.capture_ns);
    const float room = STANDING + ahead_s * vec2_length(in->commands->robots[id].velocity);
    if (vec2_distance(robot->state.position, fitness->anchor) > 2 * room) {
        *fitness = (Fitness){robot->state.position};
    } else if (in->commands->linked && !is_jostled(in->world, robot)) {
        fitness->told = vec2_along(fitness->told, in->commands->robots[id].velocity, step_s);
    }
    fitness->seen_ns = now;
    return vec2_length(fitness->told) > DISOBEYED || (battery > 0 && battery < FLAT_BATTERY);
}

static uint32_t nearest_to_goal(const WorldFrame *world, uint32_t candidates, uint32_t otherwise)
{
    const Vec2 goal = field_goal(&world->field, OUR_END);
    uint32_t nearest = otherwise;
    float least = INFINITY;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const float distance = vec2_distance(world->ours[id].state.position, goal);
        if (candidates >> id & 1 && distance < least) {
            least = distance;
            nearest = id;
        }
    }
    return nearest;
}

/* The controller refuses a change in play and at kick-offs and penalties. It would allow one in
 * HALT, but then people may only have picked the keeper up for a moment. */
static uint32_t choose_keeper(const Captain *captain, const CaptainInput *in, uint32_t fit,
                              Nanos now)
{
    const Game *game = &in->world->game;
    const uint32_t keeper = referee_sheet(in->referee, captain->view.team)->keeper;
    const bool gone = keeper >= MAX_ROBOTS || now - captain->robots[keeper].seen_ns > LOST_AFTER;
    const bool unfit = gone || (in->world->ours[keeper].present && !(fit >> keeper & 1));
    const bool allowed = game->phase == PHASE_STOP || game->phase == PHASE_PLACEMENT;
    return in->params->replace_keeper && unfit && allowed ? nearest_to_goal(in->world, fit, keeper)
                                                          : keeper;
}

/* The choice matters only while the opponent has too many robots. */
static bool plays_on(const CaptainInput *in)
{
    const WorldFrame *world = in->world;
    uint32_t opponents = 0;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        opponents += world->theirs[id].present;
    }
    const bool attacking = world->ball.present && world->ball.state.position.x > 0 &&
                           world->game.last_touch.team == world->view.team;
    return in->params->advantage == ADVANTAGE_ALWAYS ||
           (in->params->advantage == ADVANTAGE_ATTACKING && attacking &&
            opponents > referee_sheet(in->referee, team_other(world->view.team))->max_robots);
}

Wishes captain_step(Captain *captain, const CaptainInput *in, Nanos now)
{
    const WorldFrame *world = in->world;
    if (now - captain->stepped_ns > LONGEST_STEP || !view_equal(captain->view, world->view)) {
        *captain = (Captain){.view = world->view, .stepped_ns = now};
        for (int id = 0; id < MAX_ROBOTS; id++) {
            captain->robots[id].seen_ns = now;
        }
    }
    uint32_t present = 0;
    uint32_t broken = 0;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        present |= (uint32_t)world->ours[id].present << id;
        broken |= (uint32_t)is_broken(&captain->robots[id], in, id, now,
                                      seconds(now - captain->stepped_ns))
                  << id;
    }
    /* When most of the team stands, it is the radio that has failed. */
    broken = 2 * __builtin_popcount(broken) > __builtin_popcount(present) ? 0 : broken;

    const TeamSheet *sheet = referee_sheet(in->referee, world->view.team);
    captain->attended = broken & (sheet->may_substitute ? broken : captain->attended);
    captain->stepped_ns = now;
    return (Wishes){.keeper = choose_keeper(captain, in, present & ~broken, now),
                    .broken = broken,
                    .play_on = plays_on(in),
                    .substitution = in->params->substitute && sheet->substitutions > 0 &&
                                    (broken & ~captain->attended)};
}
