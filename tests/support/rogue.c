#include "tests/support/motion_trials.h"

#include "libshared/league/field.h"
#include "libshared/physics/robot.h"
#include "libshared/schema/schema.h"

#define PLAY_LASTS (4 * SECOND)
#define LONGEST_PLACEMENT (8 * SECOND)

typedef struct {
    Random random;
    Intent intents[MAX_ROBOTS];
} Mischief;

/* The ball, the goals, the corridor, an opponent, or anywhere on the field and far off it. */
static Vec2 tempting_point(Random *random, const WorldFrame *world)
{
    const Vec2 ball = world->ball.state.position;
    const Vec2 points[] = {ball,
                           field_goal(&world->field, OUR_END),
                           field_goal(&world->field, THEIR_END),
                           vec2_scale(vec2_add(ball, world->game.restart_point), 0.5f),
                           world->theirs[random_next(random) % 6].state.position,
                           random_point(random, world->field.walls),
                           random_point(random, vec2(50, 50)),
                           {0, 0}};
    const Vec2 point = points[random_next(random) % 8];
    return vec2_add(point, random_point(random, vec2(0.3f, 0.3f)));
}

static Intent any_intent(Random *random, const WorldFrame *world)
{
    const uint64_t bits = random_next(random);
    Intent intent = {true,
                     .serial = bits & 3,
                     .role = (Role)((bits >> 2 & 255) % TYPE_OF(Role)->count),
                     .opponent = bits >> 10 & 31,
                     .priority = bits >> 15 & 3,
                     .skill = bits >> 17 & 1 ? SKILL_MOTION
                                             : (Skill)((bits >> 18 & 255) % TYPE_OF(Skill)->count)};
    intent.target = tempting_point(random, world);
    intent.place = tempting_point(random, world);
    intent.kick = (Kicker){random_between(random, 0, 20), bits >> 26 & 1, bits >> 27 & 1};
    intent.motion =
        (MotionRequest){intent.target,
                        .arrival_ns = bits >> 28 & 1 ? world->state_ns + (Nanos)(bits >> 33) : 0,
                        .heading = intent.kick.speed,
                        .max_speed = bits >> 29 & 1 ? 50 : 0,
                        .kicker = intent.kick,
                        .touch_ball = bits >> 30 & 1,
                        .touch_robots = bits >> 31 & 1};
    intent.motion.velocity = bits >> 32 & 1 ? random_point(random, vec2(6, 6)) : vec2(0, 0);
    intent.pace = (Pace){intent.motion.velocity.x, intent.motion.velocity.y};
    return intent;
}

static void make_mischief(const StrategyInput *in, Intent *intents)
{
    Mischief *mischief = (Mischief *)in->mind->memory;
    mischief->random.state += (uint64_t)(in->world->ours[1].state.position.x * 1000 + 1e5f);
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (!mischief->intents[id].present || random_chance(&mischief->random, 0.004f)) {
            mischief->intents[id] = any_intent(&mischief->random, in->world);
        }
        intents[id] = mischief->intents[id];
    }
}

static bool is_trespassing(const Pitch *pitch, const Umpire *umpire)
{
    const Field *field = &pitch->field;
    bool found = false;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const Body *body = &pitch->robots[TEAM_BLUE][id];
        const Vec2 place = body->state.position;
        const bool in_area = fabsf(place.x) > field->half_size.x - field->area_depth &&
                             fabsf(place.y) < field->area_half_width && (id != 0 || place.x > 0);
        const bool at_wall = fabsf(place.x) > field->walls.x - ROBOT_RADIUS - 1e-3f ||
                             fabsf(place.y) > field->walls.y - ROBOT_RADIUS - 1e-3f;
        found |= body->present && umpire->running && (in_area || at_wall);
    }
    return found;
}

Rogue rogue_trial(const Params *params, uint32_t seed, Nanos span)
{
    static const Strategy MISCHIEF = {"rogue", make_mischief};
    static Bout bout;
    static Contender contenders[2];
    contenders[TEAM_BLUE] = (Contender){{&MISCHIEF}, MISCHIEF.name, {.params = *params}};
    contenders[TEAM_YELLOW] = (Contender){{strategy_find("simple")}, "simple", {.params = *params}};
    contenders[TEAM_BLUE].settings.params.simulator.half_s = 1e5f;
    Error error;
    bout_start(&bout, contenders, seed, NULL, &error);
    Pitch *pitch = &bout.simulator.pitch;
    Umpire *umpire = &bout.simulator.umpire;
    Random random = {seed};
    Rogue rogue = {0};
    while (bout.now < BOUT_START + span) {
        bout_play(&bout, PITCH_STEP);
        rogue.trespasses += is_trespassing(pitch, umpire);
        umpire->sheets[TEAM_BLUE].placement_failures = umpire->sheets[TEAM_BLUE].tally.goals =
            umpire->sheets[TEAM_YELLOW].tally.goals = 0;
        if (umpire->command == CALL_PLACEMENT_BLUE) {
            umpire->deadline_ns =
                earlier(umpire->deadline_ns, umpire->commanded_ns + LONGEST_PLACEMENT);
        }
        if (umpire->running && umpire->award.kind != RESTART_PENALTY &&
            pitch->now - umpire->commanded_ns > PLAY_LASTS) {
            const Award award = {rogue.restarts % 4, rogue.restarts / 4 % 2};
            const float mark_x =
                (award.team == TEAM_BLUE ? -1.0f : 1.0f) * pitch->field.half_size.x / 3;
            umpire_award(umpire, pitch,
                         (Award){award.kind, award.team,
                                 award.kind == RESTART_KICKOFF ? vec2(0, 0)
                                 : award.kind == RESTART_PENALTY
                                     ? vec2(mark_x, 0)
                                     : random_point(&random, pitch->field.half_size)});
            rogue.restarts++;
        }
    }
    rogue.tally = *bout_tally(&bout, TEAM_BLUE);
    return rogue;
}
