#include "services/strategy/team/team.h"

#include "libshared/debug/debug.h"
#include "libshared/league/referee.h"
#include "services/strategy/team/defence.h"
#include "services/strategy/team/squad.h"

_Static_assert(sizeof(Squad) <= MIND_BYTES, "the squad's memory must fit");

/* Skills run at camera rate. The team thinks this often, three times as often while it has the
 * ball, and at once when something happens. */
#define THINKING_INTERVAL (36 * MILLISECOND)
#define FORMATION_LASTS (150 * MILLISECOND)
#define CLEARLY_FIRST_S 0.15f

void huddle_give(Huddle *huddle, int id, Job job)
{
    huddle->squad->jobs[id] = job;
    huddle->free &= ~(1U << id);
    huddle->jobs.room = __builtin_popcount(huddle->free);
}

static Formation formation_for(const Huddle *huddle)
{
    const Situation *situation = &huddle->situation;
    const Squad *squad = huddle->squad;
    const float x = situation->focus.x / situation->world->field.half_size.x;
    const bool playing = situation->world->game.phase == PHASE_PLAY;
    const float lead_s = situation->their_s - situation->our_s;
    if (playing
            ? squad->pass.kind == ACTION_PASS || (lead_s > CLEARLY_FIRST_S && !situation->holder)
            : situation->ours) {
        return x < -0.42f ? FORMATION_BALANCED : FORMATION_ATTACK;
    }
    if (playing ? lead_s < -CLEARLY_FIRST_S || situation->holder
                : situation->restart != PHASE_PLAY) {
        return x > 0.39f ? FORMATION_BALANCED : FORMATION_DEFENCE;
    }
    return x > 0.3f ? FORMATION_ATTACK : x < -0.3f ? FORMATION_DEFENCE : FORMATION_BALANCED;
}

void huddle_fill(Huddle *huddle, Vec2 ball)
{
    Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    const Formation formation = formation_for(huddle);
    if (formation != squad->formation && situation->now - squad->formation_ns > FORMATION_LASTS) {
        squad->formation = formation;
        squad->formation_ns = situation->now;
    }
    defence_add_jobs(&huddle->jobs, situation,
                     formation_defenders(squad->formation, __builtin_popcount(situation->free)));
    huddle->ball = ball;
}

/* Whoever has no other job finds room for a pass. */
static void add_support(Huddle *huddle)
{
    Squad *squad = huddle->squad;
    const Situation *situation = &huddle->situation;
    uint32_t supporters = 0;
    Vec2 places[MAX_ROBOTS];
    EACH_ID(id, huddle->free)
    {
        supporters |= (uint32_t)!squad->jobs[id].intent.present << id;
    }
    support_update(&squad->support, situation, huddle->ball, supporters, places);
    EACH_ID(id, supporters)
    {
        const float kickoff_x = -0.3f - 0.3f * (situation->world->field.half_size.x - places[id].x);
        const Vec2 place =
            situation->restart == PHASE_KICKOFF ? vec2(kickoff_x, places[id].y) : places[id];
        squad->jobs[id] = job_at(ROLE_SUPPORTER, SKILL_GO_TO, place, 1, "finding room for a pass");
    }
}

/* Robots beyond the number allowed go to the substitution area. Returns the rest. */
static uint32_t send_off(Squad *squad, const WorldFrame *world, uint32_t present)
{
    const Vec2 half = world->field.half_size;
    uint32_t free = present & ~(world->game.keeper < MAX_ROBOTS ? 1U << world->game.keeper : 0);
    for (uint32_t gone = 0;
         free && (uint32_t)__builtin_popcount(present) - gone > world->game.max_robots; gone++) {
        int best = 0;
        float least = INFINITY;
        EACH_ID(id, free)
        {
            const Vec2 place = world->ours[id].state.position;
            const bool parked = place.x < -half.x - 0.3f;
            const float cost = parked
                                   ? -9
                                   : vec2_distance(place, vec2(0, copysignf(half.y, place.y))) -
                                         (squad->jobs[id].intent.role == ROLE_LEAVING ? 2.0f : 0);
            best = cost < least ? id : best;
            least = minf(least, cost);
        }
        const Vec2 place = world->ours[best].state.position;
        const Vec2 exit = {0.25f * (float)gone - 0.6f, copysignf(half.y + ROBOT_RADIUS, place.y)};
        squad->jobs[best] = (Job){{true, .role = ROLE_LEAVING,
                                   .skill = least > -9 ? SKILL_GO_TO : SKILL_STAND, .target = exit},
                                  exit,
                                  1,
                                  "one too many, so leaving"};
        free &= ~(1U << best);
    }
    return free;
}

static void think(Squad *squad, const StrategyInput *in, uint32_t present)
{
    const WorldFrame *world = in->world;
    const Game *game = &world->game;
    if (!view_equal(squad->view, world->view) || squad->thought_ns == 0) {
        *squad =
            (Squad){.view = world->view, .game = *game, .random = {(uint64_t)world->stamp.now_ns}};
        /* A newcomer inherits the roles in force. */
        EACH_ID(id, present)
        {
            squad->jobs[id] =
                (Job){{.role = in->progress->robots[id].role}, world->ours[id].state.position};
            squad->player = in->progress->robots[id].role == ROLE_ATTACKER ? id : squad->player;
        }
    }
    if (squad->params_seq != in->settings->stamp.seq || squad->thought_ns == 0) {
        plays_follow(&in->mind->lessons, &in->settings->playbook);
        squad->set_piece.chosen = false;
    }
    squad->ball = world->ball.present ? world->ball.state.position : squad->ball;
    Huddle huddle = {squad, in, .free = send_off(squad, world, present)};
    huddle.jobs.room = __builtin_popcount(huddle.free);
    situation_read(&huddle.situation, in, huddle.free, squad->ball);
    if (game->keeper < MAX_ROBOTS) {
        squad->jobs[game->keeper] =
            (Job){{true, .role = ROLE_KEEPER, .skill = SKILL_KEEP_GOAL, .priority = 4},
                  .reason = "the keeper"};
    }
    follow_pass(&huddle);
    if (game->command_counter != squad->game.command_counter) {
        squad->action = (Action){0};
    }
    if (huddle.situation.restart == PHASE_PENALTY) {
        play_penalty(&huddle);
    } else if (game->phase == PHASE_PLAY && world->ball.present) {
        squad->set_piece = (SetPiece){0};
        play_ball(&huddle);
    } else {
        play_restart(&huddle);
    }
    roles_assign(&huddle.situation, &huddle.jobs, huddle.free, squad->jobs);
    if (huddle.situation.restart != PHASE_PENALTY) {
        add_support(&huddle);
    }
    squad->thought_ns = world->stamp.now_ns;
    squad->game = *game;
    squad->present = present;
    squad->params_seq = in->settings->stamp.seq;
}

static void draw(const Squad *squad, const StrategyInput *in)
{
    static const char *const FORMATIONS[] = {"balanced formation", "attacking formation",
                                             "defending formation"};
    const SetPiece *piece = &squad->set_piece;
    EACH_ID(id, squad->present)
    {
        debug_reason(in->debug, (uint32_t)id,
                     squad->jobs[id].reason ? squad->jobs[id].reason : "no job is left");
    }
    debug_reason(in->debug, (uint32_t)squad->player,
                 piece->chosen && piece->play != NOBODY
                     ? in->settings->playbook.plays[piece->play].name
                     : FORMATIONS[squad->formation]);
    EACH_ID(id, squad->support.supporters)
    {
        debug_circle(in->debug, "support", squad->jobs[id].place, 0.15f);
    }
    if (squad->action.kind != ACTION_NONE) {
        debug_line(in->debug, "aim", squad->jobs[squad->player].place, squad->action.target);
    }
    debug_value(in->debug, "action's worth", squad->action.score);
}

void team_decide(const StrategyInput *in, Intent *intents)
{
    Squad *squad = (Squad *)in->mind->memory;
    const WorldFrame *world = in->world;
    const Game *game = &world->game;
    uint32_t present = 0;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        present |= (uint32_t)world->ours[id].present << id;
    }
    const bool on_ball = world->ours[squad->player].has_ball;
    if (world->stamp.now_ns - squad->thought_ns >=
            (on_ball ? THINKING_INTERVAL / 3 : THINKING_INTERVAL) ||
        game->kicks != squad->game.kicks || game->phase != squad->game.phase ||
        present != squad->present || !view_equal(squad->view, world->view) ||
        squad->params_seq != in->settings->stamp.seq) {
        think(squad, in, present);
    }
    EACH_ID(id, present)
    {
        intents[id] = squad->jobs[id].intent;
        /* A supporter cannot lose its marker while keeping well clear of it. */
        intents[id].motion.touch_robots = intents[id].role == ROLE_SUPPORTER;
    }
    if (in->debug) {
        draw(squad, in);
    }
}
