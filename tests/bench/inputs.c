#include "tests/bench/inputs.h"

#include "libshared/config/params.h"
#include "libshared/config/playbook.h"
#include "services/cli/lockstep/team.h"
#include "services/strategy/built_in.h"
#include "tests/support/program.h"

#include <stdio.h>

constexpr int OBSTACLES = 21;

static const Vec2 HALF_FIELD = {6, 4.5f};

static void write_scene(FILE *out, Random *random, int id)
{
    const Vec2 start = random_point(random, HALF_FIELD);
    const Vec2 target = random_point(random, HALF_FIELD);
    fprintf(out,
            "{\"id\": %d, \"start\": [%.3f, %.3f], \"vel\": [0, 0], \"target\": [%.3f, %.3f], "
            "\"obstacles\": [",
            id, (double)start.x, (double)start.y, (double)target.x, (double)target.y);
    for (int count = 0; count < OBSTACLES;) {
        const Vec2 place = random_point(random, HALF_FIELD);
        const Vec2 velocity = random_point(random, count % 2 ? vec2(1.5f, 1.5f) : vec2(0, 0));
        if (vec2_distance(place, start) > 0.8f && vec2_distance(place, target) > 0.3f) {
            fprintf(out, "%s[%.3f, %.3f, %.3f, %.3f, 0.09]", count++ ? ", " : "", (double)place.x,
                    (double)place.y, (double)velocity.x, (double)velocity.y);
        }
    }
    fputs("]}", out);
}

const char *make_scenes(Random *random, int count)
{
    const char *path = scratch_text("");
    FILE *out = open_file(path, "we");
    fputs("{\"field\": {\"xmin\": -6.3, \"xmax\": 6.3, \"ymin\": -4.8, \"ymax\": 4.8}, \"rects\": "
          "[],\n"
          "\"robot\": {\"radius\": 0.09, \"vmax\": 3, \"amax\": 3}, \"scenes\": [",
          out);
    for (int id = 0; id < count; id++) {
        fputs(id ? ",\n" : "\n", out);
        write_scene(out, random, id);
    }
    fputs("]}\n", out);
    fclose(out);
    return path;
}

void make_grid(const char *path, Random *random, int side)
{
    FILE *out = open_file(path, "we");
    fprintf(out, "type octile\nheight %d\nwidth %d\nmap\n", side, side);
    for (int cell = 1; cell <= side * side; cell++) {
        fprintf(out, "%c%s", random_chance(random, 0.1f) ? '@' : '.', cell % side ? "" : "\n");
    }
    fclose(out);
}

const char *make_log(uint32_t seed, int duration_s)
{
    static Simulator simulator;
    static LockstepTeam teams[2];
    static Packet packet;
    ParamsFrame settings = {.params = params_defaults()};
    const SimulatorParams *params = &settings.params.simulator;
    Error error;
    settings.params.simulator.seed = seed;
    settings_load_playbook(&settings, &error);
    for (Team color = TEAM_BLUE; color <= TEAM_YELLOW; color++) {
        settings.params.team.color = color;
        team_start(&teams[color], &settings, strategy_find("default"));
    }
    const char *path = scratch_text("");
    FILE *out = open_file(path, "we");
    fwrite(GAME_LOG_HEAD, sizeof GAME_LOG_HEAD - 1, 1, out);
    simulator_start(&simulator, params, SECOND);
    for (RecordType type;
         simulator_next(&simulator, params, (1 + duration_s) * SECOND, &packet, &type);) {
        game_log_write(out, type, &packet, 0);
        team_take(&teams[TEAM_BLUE], &simulator, &packet, type);
        team_take(&teams[TEAM_YELLOW], &simulator, &packet, type);
    }
    fclose(out);
    return path;
}
