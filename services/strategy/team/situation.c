#include "services/strategy/team/situation.h"

#include "libshared/physics/contact.h"

#define WALL_LEAD_S 0.45f
/* A ball that is received must be stopped before it can be turned. */
#define CATCHING_S 0.07f
#define TRAPPING_S 0.35f
/* A weak dribbler is turned by going round the ball. */
#define ORBIT_ACCELERATION 25.0f
#define HOLDING (BALL_AT_MOUTH + HELD_BALL_SLACK)

static void read_restart(Situation *situation)
{
    const Game *game = &situation->world->game;
    const bool waiting =
        game->phase == PHASE_STOP || game->phase == PHASE_PLACEMENT || game->phase == PHASE_HALT;
    situation->restart = waiting && game->next != PHASE_HALT ? game->next : game->phase;
    situation->ours = waiting && game->next != PHASE_HALT ? game->next_is_ours
                                                          : game->ours && game->phase != PHASE_PLAY;
    if (situation->restart == PHASE_PREPARE_KICKOFF) {
        situation->restart = PHASE_KICKOFF;
        situation->focus = vec2(0, 0);
    } else if (situation->restart == PHASE_PREPARE_PENALTY) {
        situation->restart = PHASE_PENALTY;
    } else if (situation->restart == PHASE_PLACEMENT) {
        situation->restart = PHASE_FREE_KICK;
    }
    if (game->phase == PHASE_PLACEMENT) {
        situation->focus = game->restart_point;
    }
}

static void read_opponents(Situation *situation)
{
    const WorldFrame *world = situation->world;
    Crowd *crowd = &situation->crowd;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const RobotState *robot = &world->theirs[id].state;
        if (!world->theirs[id].present) {
            continue;
        }
        const Vec2 place = robot_after(*robot, CARRIED_S).position;
        const bool keeps = id == world->game.their_keeper &&
                           is_in_area(&world->field, THEIR_END, place, ROBOT_RADIUS);
        crowd->keeper = keeps ? crowd->count : crowd->keeper;
        crowd->velocities[crowd->count] = robot->velocity;
        crowd->places[crowd->count++] = place;
        if (world->game.phase != PHASE_PLAY || keeps) {
            continue;
        }
        const bool holds = vec2_distance(robot->position, situation->focus) < HOLDING &&
                           vec2_distance(robot->velocity, world->ball.state.velocity) < 1;
        const float time_s = holds ? 0 : intercept_earliest(world, robot, situation->limits).time_s;
        if (holds && robot_holds(robot, situation->focus, HELD_BALL_SLACK)) {
            situation->holder = robot;
        }
        situation->their_s = minf(situation->their_s, time_s);
    }
}

float situation_turning_s(const Situation *situation, float turn, bool receiving)
{
    const bool firm = situation->firm;
    if (receiving && !firm && cosf(turn) > ONE_TOUCH_COSINE) {
        return 0;
    }
    const float left = receiving && firm ? maxf(turn - WIDEST_CATCH, 0) : turn;
    const float stopping_s = firm ? CATCHING_S : TRAPPING_S;
    return 2 * sqrtf(left / (firm ? situation->spin_acceleration : ORBIT_ACCELERATION)) +
           (receiving ? stopping_s : 0);
}

Pass situation_pass(const Situation *situation, Vec2 from, float speed)
{
    return (Pass){&situation->world->field, &situation->crowd, from, .speed = speed,
                  .turning_s = situation_turning_s(situation, PI, true)};
}

/* Their pass is cut out on the run, if that beats its receiver. */
static Intercept meeting_of(const Situation *situation, const RobotState *robot, Limits limits)
{
    const WorldFrame *world = situation->world;
    const Intercept meet = intercept_earliest(world, robot, limits);
    if (world->game.last_touch.team == world->view.team) {
        return meet;
    }
    const Intercept cut =
        intercept_on_the_run(world, robot, limits, minf(meet.time_s, situation->their_s));
    return isfinite(cut.time_s) ? cut : meet;
}

void situation_read(Situation *situation, const StrategyInput *in, uint32_t free, Vec2 last_seen)
{
    const WorldFrame *world = in->world;
    const bool live = world->ball.present &&
                      (world->game.phase == PHASE_PLAY || world->game.phase == PHASE_PENALTY);
    *situation = (Situation){world,
                             &in->settings->params.strategy,
                             robot_limits(&in->settings->params.robot),
                             .now = world->stamp.now_ns,
                             .focus = last_seen,
                             .free = free,
                             .our_s = INFINITY,
                             .their_s = INFINITY,
                             .firm = in->settings->params.robot.firm_dribbler,
                             .spin_acceleration = in->settings->params.robot.max_spin_acceleration,
                             .kick_speed = in->settings->params.robot.max_kick_speed,
                             .crowd.keeper = NOBODY};
    situation->crowd.acceleration = situation->limits.acceleration;
    situation->crowd.reaction_s = situation->params->rival_reaction_s;
    situation->crowd.foresight = situation->params->rival_foresight;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const RobotParams robot = robot_params(&in->settings->params, id);
        situation->own_limits[id] = robot_limits(&robot);
    }
    read_restart(situation);
    read_opponents(situation);
    EACH_ID (id, free) {
        const RobotState *robot = &world->ours[id].state;
        situation->meets[id] =
            live ? meeting_of(situation, robot, situation->own_limits[id])
                 : (Intercept){last_seen,
                               time_to_reach(robot, last_seen, situation->own_limits[id])};
        situation->our_s = minf(situation->our_s, situation->meets[id].time_s);
    }
    const Intercept threat = ball_threat(world);
    const RobotState *holder = situation->holder;
    const bool carried =
        threat.time_s < WALL_LEAD_S && vec2_length(world->ball.state.velocity) < CARRIED_SPEED;
    /* A wall needs longer than the keeper to follow a ball that is being run with. */
    situation->threat =
        !live     ? situation->focus
        : holder  ? vec2_add(situation->focus, chasing_lead(holder, situation->limits))
        : carried ? ball_after(world->ball.state, &world->ball_model, WALL_LEAD_S).position
                  : threat.point;
}
