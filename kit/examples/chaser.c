/* The keeper keeps, whoever is quickest to the ball shoots, and the rest hold a line.
 *     cc chaser.c $(pkg-config --cflags --libs dugout) -o chaser */
#include <dugout.h>

static void decide(const StrategyInput *in, Intent *intents)
{
    const WorldFrame *world = in->world;
    const Limits limits = robot_limits(&in->settings->params.robot);
    uint32_t chaser = MAX_ROBOTS;
    float best_s = INFINITY;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const bool keeper = id == world->game.keeper;
        const Robot *robot = &world->ours[id];
        intents[id] = (Intent){.present = robot->present,
                               .role = keeper ? ROLE_KEEPER : ROLE_DEFENDER,
                               .skill = keeper ? SKILL_KEEP_GOAL : SKILL_GO_TO,
                               .target = {-2, 0.4f * (float)id - 2.2f}};
        const float time_s = intercept_earliest(world, &robot->state, limits).time_s;
        if (robot->present && !keeper && time_s < best_s) {
            chaser = id;
            best_s = time_s;
        }
    }
    if (chaser < MAX_ROBOTS) {
        const Vec2 goal = field_goal(&world->field, THEIR_END);
        intents[chaser] =
            (Intent){true, .role = ROLE_ATTACKER, .skill = SKILL_KICK, .target = goal};
        debug_reason(in->debug, chaser, "quickest to the ball");
    }
}

int main(int argc, char **argv)
{
    return strategy_main(argc, argv, decide);
}
