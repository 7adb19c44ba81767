#include "services/strategy/calibrate.h"

/* Hard enough for the slide to be seen, and soft enough to stop on the field. */
#define KICK_SPEED 2.4f
#define AT_REST 0.1f
/* A ball past this x is kicked back the other way. */
#define CENTRE 0.2f
#define BENCH_SPACING 0.4f

void calibrate_decide(const StrategyInput *in, Intent *intents)
{
    const WorldFrame *world = in->world;
    const BallState *ball = &world->ball.state;
    uint32_t count = 0;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        count += world->ours[id].present;
    }
    /* It stops about as far past the centre as it started before it. */
    Vec2 *aim = (Vec2 *)in->mind->memory;
    if (aim->x == 0 || !world->game.dribbling) {
        *aim = vec2(ball->position.x > CENTRE ? -2.0f : 2.0f, 0);
    }
    const bool rolling = vec2_length(ball->velocity) > AT_REST && !world->game.dribbling;
    for (uint32_t id = 0, place = 0; id < MAX_ROBOTS; id++) {
        if (!world->ours[id].present) {
            continue;
        }
        const Vec2 bench = {BENCH_SPACING * ((float)place - (float)count / 2),
                            -0.9f * world->field.half_size.y};
        intents[id] = (Intent){.present = true, .skill = SKILL_GO_TO, .target = bench};
        if (place++ == world->game.kicks % count && world->ball.present && !rolling) {
            intents[id].skill = SKILL_KICK;
            intents[id].serial = world->game.kicks + 1;
            intents[id].target = *aim;
            intents[id].kick.speed = KICK_SPEED;
        }
    }
}
