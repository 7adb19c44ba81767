#include "libshared/config/config.h"
#include "libshared/league/game_log.h"
#include "libshared/schema/json.h"
#include "services/cli/commands.h"
#include "services/cli/tracking.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint64_t frames, frames_with_ball, robots;
} Tally;

static cJSON *add_motion(cJSON *json, Vec2 position, Vec2 velocity)
{
    cJSON_AddItemToObjectCS(json, "x", json_fixed((double)position.x, 5));
    cJSON_AddItemToObjectCS(json, "y", json_fixed((double)position.y, 5));
    cJSON_AddItemToObjectCS(json, "vx", json_fixed((double)velocity.x, 4));
    cJSON_AddItemToObjectCS(json, "vy", json_fixed((double)velocity.y, 4));
    return json;
}

static void add_robots(cJSON *list, const Robot *robots, Team team)
{
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (robots[id].present) {
            const RobotState *state = &robots[id].state;
            cJSON *robot = cJSON_CreateObject();
            cJSON_AddItemToObjectCS(robot, "team", json_from(TYPE_OF(Team), &team));
            cJSON_AddItemToObjectCS(robot, "id", json_fixed(id, 0));
            add_motion(robot, state->position, state->velocity);
            cJSON_AddItemToObjectCS(robot, "heading", json_fixed((double)state->heading, 4));
            cJSON_AddItemToArray(list, robot);
        }
    }
}

static void print_frame(const WorldFrame *world, double camera_time_s)
{
    const BallState *ball = &world->ball.state;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObjectCS(json, "t", json_fixed(camera_time_s, 6));
    cJSON_AddItemToObjectCS(json, "ball",
                            world->ball.present
                                ? add_motion(cJSON_CreateObject(), ball->position, ball->velocity)
                                : cJSON_CreateNull());
    cJSON *robots = cJSON_AddArrayToObject(json, "robots");
    add_robots(robots, world->ours, TEAM_BLUE);
    add_robots(robots, world->theirs, TEAM_YELLOW);
    json_print_line(json);
}

static Tally track_log(Tracking *tracking, GameLog *log, Nanos ahead, bool json)
{
    Tally tally = {0};
    for (Renewed renewed; !ferror(stdout) && tracking_next(tracking, log, &renewed);) {
        if (!renewed.world) {
            continue;
        }
        const WorldInput in = tracking_input(tracking);
        WorldFrame world;
        world_predict(
            &tracking->world, &in, tracking->frame.stamp.now_ns, (View){TEAM_BLUE, SIDE_NEGATIVE},
            tracking->detections.stamp.capture_ns + tracking->detections.jitter_ns + ahead, &world);
        tally.frames++;
        tally.frames_with_ball += world.ball.present;
        for (int id = 0; id < MAX_ROBOTS; id++) {
            tally.robots += (uint64_t)world.ours[id].present + world.theirs[id].present;
        }
        if (json) {
            print_frame(&world, tracking->detections.camera_time_s);
        }
    }
    return tally;
}

static void print_summary(const Tally *tally, const GameLog *log)
{
    const double frames = (double)tally->frames;
    printf("%s: %.1f s, %" PRIu64 " world frames\n"
           "%.1f robots tracked on average, and the ball in %.1f%% of frames\n"
           "Use --json for the tracks.\n",
           log->path, (double)log->played_ns / SECOND, tally->frames,
           (double)tally->robots / frames, 100 * (double)tally->frames_with_ball / frames);
}

int command_track(int argc, char **argv)
{
    const char *ahead = NULL;
    const char *config = NULL;
    const char *json = NULL;
    const Usage usage = {
        "dugout track LOG",
        "Runs the world model over an official game log, plain or gzipped. With --json it prints\n"
        "a line for each world frame, in metres and in the cameras' own frame and clock.",
        "  dugout track match.log.gz\n"
        "  dugout track match.log --ahead 0.1 --json > tracks.jsonl\n",
        (Option[]){{"ahead", "SECONDS", "Predict this far past each frame (default: 0)", &ahead, 0},
                   CONFIG_OPTION(&config),
                   JSON_OPTION(&json),
                   {0}},
        1,
        1};
    const Arguments arguments = options_parse(&usage, argc, argv);
    static Tracking tracking;
    const Nanos lead = nanos((float)option_number("ahead", ahead, 0, 0, 2));
    GameLog log;
    Error error;
    if (!config_load(config, &tracking.settings.params, &error) ||
        !game_log_open(&log, arguments.words[0], &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    /* The config may be for a robot with its own eyes, but the log is of the league's cameras. */
    tracking.settings.params.vision.source = VIEWPOINT_OVERHEAD;
    const Tally tally = track_log(&tracking, &log, lead, json);
    game_log_close(&log);
    if (log.damage.text[0]) {
        fprintf(stderr, "dugout: %s\n", log.damage.text);
    }
    if (packets_refused(&tracking.camera_packets) > 0) {
        fprintf(stderr, "dugout: dropped %u bad packets\n",
                packets_refused(&tracking.camera_packets));
    }
    if (tally.frames == 0) {
        quit(EXIT_FAILURE, "%s has no camera frames", log.path);
    }
    if (!json) {
        print_summary(&tally, &log);
    }
    return EXIT_SUCCESS;
}
