/* A team's own strategy, which behaves as $MOOD says. Its intents have the length of MOOD as their
 * serial. After 20 frames it may "crash", "hang", "quit" or write "nan". */
#include "kit/dugout.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void decide(const StrategyInput *in, Intent *intents)
{
    static int frames;
    const char *mood = getenv("MOOD");
    if (!mood) {
        exit(EXIT_FAILURE);
    }
    const bool sour = ++frames > 20;
    if (sour && strstr(mood, "crash")) {
        raise(SIGKILL);
    }
    if (sour && strstr(mood, "quit")) {
        exit(EXIT_SUCCESS);
    }
    while (sour && strstr(mood, "hang")) {
        pause();
    }
    for (int id = 0; id < MAX_ROBOTS; id++) {
        intents[id] =
            (Intent){.present = in->world->ours[id].present,
                     .serial = (uint32_t)strlen(mood),
                     .skill = SKILL_GO_TO,
                     .target = {sour && strstr(mood, "nan") ? NAN : -2, 0.4f * (float)id - 2}};
    }
}

int main(int argc, char **argv)
{
    return strategy_main(argc, argv, decide);
}
