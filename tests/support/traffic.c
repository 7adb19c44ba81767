#include "tests/support/motion_trials.h"

#include "libshared/league/field.h"

#define SWERVER_SPEED 2.0f
#define SWERVER_ACCELERATION 3.0f

typedef struct {
    Random random;
    Vec2 targets[MAX_ROBOTS];
    uint32_t crossings;
} Runners;

static void cross_field(const StrategyInput *in, Intent *intents)
{
    Runners *runners = (Runners *)in->mind->memory;
    const Field *field = &in->world->field;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const Robot *robot = &in->world->ours[id];
        const Progress *progress = &in->progress->robots[id];
        Vec2 *target = &runners->targets[id];
        if (robot->present && (target->x == 0 || (progress->outcome == OUTCOME_ARRIVED &&
                                                  robot->state.position.x * target->x > 0))) {
            const float x = random_between(&runners->random, 0.45f, 0.65f) * field->half_size.x;
            *target = vec2(-copysignf(x, robot->state.position.x),
                           random_between(&runners->random, -0.9f, 0.9f) * field->half_size.y);
            runners->crossings++;
        }
        intents[id] =
            (Intent){robot->present, .skill = SKILL_GO_TO, .target = *target, .priority = id % 3};
    }
}

static void swerve(Pitch *pitch, Random *random)
{
    static Vec2 wishes[MAX_ROBOTS];
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        Body *body = &pitch->robots[TEAM_YELLOW][id];
        const Vec2 place = body->state.position;
        if (pitch->now < BOUT_START + SECOND || random_chance(random, seconds(PITCH_STEP))) {
            const float angle = random_between(random, -PI, PI);
            wishes[id] = vec2_polar(angle, random_between(random, 0.25f, 1) * SWERVER_SPEED);
        }
        if (!field_contains(&pitch->field, place, -0.7f)) {
            wishes[id] = vec2_scale(vec2_unit(place), -1);
        }
        const Vec2 change =
            vec2_sub(vec2_rotate(wishes[id], -body->state.heading), body->command.velocity);
        body->command.velocity = vec2_add(
            body->command.velocity, vec2_limit(change, SWERVER_ACCELERATION * seconds(PITCH_STEP)));
        body->commanded_ns = pitch->now;
    }
}

typedef struct {
    double squares[2], counts[2], speeds;
} Errors;

/* A plan's time is the cameras', whose frames show the field as it was a little earlier. */
static void measure(Errors *errors, const Bout *bout, const PlanFrame *plan, Nanos shown_before)
{
    const Pitch *pitch = &bout->simulator.pitch;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (plan->robots[id].present) {
            const Motion wanted = trajectory_at(
                &plan->robots[id].path, seconds(pitch->now + shown_before - plan->start_ns));
            const double miss = (double)square(
                vec2_distance(wanted.position, pitch->robots[TEAM_BLUE][id].state.position));
            const bool fast = vec2_length(wanted.velocity) >
                              0.9f * bout->teams[0].tracking.settings.params.robot.max_speed;
            for (int i = 0; i <= fast; i++) {
                errors->squares[i] += miss;
                errors->counts[i]++;
            }
            errors->speeds += (double)vec2_length(wanted.velocity);
        }
    }
}

Traffic traffic_trial(const Params *params, uint32_t seed, Nanos span)
{
    static const Strategy CROSSING = {"crossing", cross_field};
    static Bout bout;
    static Contender contenders[2];
    static PlanFrame plan;
    contenders[TEAM_BLUE] = (Contender){{&CROSSING}, CROSSING.name, {.params = *params}};
    Error error;
    bout_start(&bout, contenders, seed, NULL, &error);
    Pitch *pitch = &bout.simulator.pitch;
    Umpire *umpire = &bout.simulator.umpire;
    umpire_overrule(umpire, pitch, CALL_FORCE_START);
    umpire->held = true;
    Random random = {seed};
    Errors errors = {0};
    const Nanos shown_before = nanos(params->simulator.vision_delay_s * CAMERA_HIDDEN_SHARE);
    plan = (PlanFrame){0};
    while (bout.now < BOUT_START + span) {
        pitch->ball = (BallState){.position = pitch->field.half_size};
        swerve(pitch, &random);
        bout_play(&bout, PITCH_STEP);
        if (pitch->now + shown_before >= plan.start_ns) {
            measure(&errors, &bout, &plan, shown_before);
            plan = bout.teams[TEAM_BLUE].planner.plan;
        }
    }
    return (Traffic){((const Runners *)bout.teams[TEAM_BLUE].mind.memory)->crossings,
                     bout_tally(&bout, TEAM_BLUE)->events[EVENT_CRASH],
                     bout_tally(&bout, TEAM_YELLOW)->events[EVENT_CRASH],
                     (float)sqrt(errors.squares[0] / errors.counts[0]),
                     (float)sqrt(errors.squares[1] / errors.counts[1]),
                     (float)(errors.speeds / errors.counts[0])};
}
