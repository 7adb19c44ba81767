#include "services/strategy/team/team.h"

#include "libshared/debug/debug.h"
#include "libshared/league/referee.h"
#include "services/strategy/team/squad.h"

static_assert(sizeof(Squad) <= MIND_BYTES, "the squad's memory must fit");

/* Skills run at camera rate. The team thinks this often, three times as often while it has the
 * ball, and at once when something happens. */
#define THINKING_INTERVAL (36 * MILLISECOND)
/* A robot this far behind our goal line has been parked there, and is the first to count as off. */
#define PARKED_BEHIND 0.3f
#define PARKED_COST (-9.0f)
/* One that is already leaving counts as this much nearer the exit. */
#define LEAVING_LOYALTY 2.0f

/* Robots beyond the number allowed go to the substitution area. Returns the rest. */
static uint32_t send_off(Squad *squad, const WorldFrame *world, uint32_t present)
{
    const Vec2 half = world->field.half_size;
    uint32_t free = present & ~(world->game.keeper < MAX_ROBOTS ? 1U << world->game.keeper : 0);
    for (uint32_t gone = 0;
         free && (uint32_t)__builtin_popcount(present) - gone > world->game.max_robots; gone++) {
        int best = 0;
        float least = INFINITY;
        EACH_ID (id, free) {
            const Vec2 place = world->ours[id].state.position;
            const bool parked = place.x < -half.x - PARKED_BEHIND;
            const float cost =
                parked ? PARKED_COST
                       : vec2_distance(place, vec2(0, copysignf(half.y, place.y))) -
                             (squad->jobs[id].intent.role == ROLE_LEAVING ? LEAVING_LOYALTY : 0);
            best = cost < least ? id : best;
            least = minf(least, cost);
        }
        const Vec2 place = world->ours[best].state.position;
        const Vec2 exit = {0.25f * (float)gone - 0.6f, copysignf(half.y + ROBOT_RADIUS, place.y)};
        squad->jobs[best] =
            (Job){{true, .role = ROLE_LEAVING,
                   .skill = least > PARKED_COST ? SKILL_GO_TO : SKILL_STAND, .target = exit},
                  exit,
                  1,
                  "one too many, so leaving"};
        free &= ~(1U << best);
    }
    return free;
}

/* A newcomer inherits the roles in force. */
static void begin(Squad *squad, const StrategyInput *in, uint32_t present)
{
    const WorldFrame *world = in->world;
    *squad = (Squad){
        .view = world->view, .game = world->game, .random = {(uint64_t)world->stamp.now_ns}};
    EACH_ID (id, present) {
        const Role role = in->progress->robots[id].role;
        squad->jobs[id] = (Job){{.role = role}, world->ours[id].state.position};
        squad->player = role == ROLE_ATTACKER ? id : squad->player;
    }
}

static void think(Squad *squad, const StrategyInput *in, uint32_t present)
{
    const WorldFrame *world = in->world;
    const Game *game = &world->game;
    if (!view_equal(squad->view, world->view) || squad->thought_ns == 0) {
        begin(squad, in, present);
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
        squad->jobs[game->keeper] = (Job){
            {true, .role = ROLE_KEEPER, .skill = SKILL_KEEP_GOAL, .priority = KEEPER_PRIORITY},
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
        huddle_support(&huddle);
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
    EACH_ID (id, squad->present) {
        debug_reason(in->debug, (uint32_t)id,
                     squad->jobs[id].reason ? squad->jobs[id].reason : "no job is left");
    }
    debug_reason(in->debug, (uint32_t)squad->player,
                 piece->chosen && piece->play != NOBODY
                     ? in->settings->playbook.plays[piece->play].name
                     : FORMATIONS[squad->formation]);
    EACH_ID (id, squad->support.supporters) {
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
    EACH_ID (id, present) {
        intents[id] = squad->jobs[id].intent;
        /* A supporter cannot lose its marker while keeping well clear of it. */
        intents[id].motion.touch_robots = intents[id].role == ROLE_SUPPORTER;
    }
    if (in->debug) {
        draw(squad, in);
    }
}
