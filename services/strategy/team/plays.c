#include "services/strategy/team/plays.h"

#include "libshared/config/playbook.h"

#define LONGEST_ATTEMPT (6 * SECOND)
/* Results. A weight rises with one above USUAL. */
#define PASSED 0.45f
#define SHOT 0.7f
#define USUAL 0.45f

void plays_follow(Lessons *lessons, const Playbook *playbook)
{
    const Lessons old = *lessons;
    *lessons = (Lessons){playbook->plays_count};
    for (uint32_t i = 0; i < playbook->plays_count; i++) {
        lessons->plays[i] = (Lesson){play_key(&playbook->plays[i]), playbook->plays[i].weight};
        for (uint32_t k = 0; k < old.plays_count; k++) {
            lessons->plays[i] =
                old.plays[k].key == lessons->plays[i].key ? old.plays[k] : lessons->plays[i];
        }
    }
}

float plays_weight(const Lessons *lessons, const Playbook *playbook, Occasion when)
{
    float sum = 0;
    for (uint32_t i = 0; i < playbook->plays_count; i++) {
        sum += playbook->plays[i].when == when ? lessons->plays[i].weight : 0;
    }
    return sum;
}

int plays_draw(const Lessons *lessons, const Playbook *playbook, Occasion when, Random *random)
{
    float left = random_between(random, 0, plays_weight(lessons, playbook, when));
    for (uint32_t i = 0; i < playbook->plays_count; i++) {
        left -= playbook->plays[i].when == when ? lessons->plays[i].weight : 0;
        if (left < 0) {
            return (int)i;
        }
    }
    return NOBODY;
}

void plays_begin(Attempt *attempt, Lessons *lessons, int play, const Situation *situation)
{
    const Game *game = &situation->world->game;
    if (play != NOBODY && attempt->since_ns == 0) {
        *attempt = (Attempt){lessons->plays[play].key, situation->now, game->goals_for,
                             game->command_counter};
        lessons->plays[play].tries++;
    }
}

void plays_watch(Attempt *attempt, Lessons *lessons, const Situation *situation, bool has_shot,
                 bool has_passed)
{
    const WorldFrame *world = situation->world;
    const Game *game = &world->game;
    if (attempt->since_ns == 0) {
        return;
    }
    attempt->result = maxf(attempt->result, game->goals_for > attempt->goals ? 1
                                            : has_shot                       ? SHOT
                                            : has_passed                     ? PASSED
                                                                             : 0);
    const bool lost =
        game->last_kick.team != world->view.team && game->last_kick.time_ns > attempt->since_ns;
    if (!lost && attempt->result < 1 && situation->now - attempt->since_ns < LONGEST_ATTEMPT &&
        (game->command_counter == attempt->command_counter || game->phase == PHASE_HALT)) {
        return;
    }
    for (Lesson *lesson = lessons->plays; lesson < lessons->plays + lessons->plays_count;
         lesson++) {
        if (lesson->key == attempt->key) {
            lesson->results += attempt->result;
            lesson->weight = clampf(
                lesson->weight * expf(situation->params->learning * (attempt->result - USUAL)),
                LEAST_WEIGHT, GREATEST_WEIGHT);
        }
    }
    *attempt = (Attempt){0};
}
