#include "libshared/config/config.h"
#include "libshared/league/game_log.h"
#include "libshared/schema/json.h"
#include "services/cli/commands.h"
#include "services/vision/vision.h"
#include "services/world/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Vision's and world's steps, fed straight from a log. */
typedef struct {
    Vision vision;
    World world;
    ParamsFrame settings;
    Nanos ahead;
    bool json;
    PacketCounts packets;
    uint64_t frames, frames_with_ball, robots;
} Tracking;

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

static void take_packet(Tracking *tracking, const Packet *packet)
{
    static const RefereeFrame NO_REFEREE;
    const WorldInput in = {&tracking->vision.geometry, &NO_REFEREE, &tracking->settings};
    const Nanos now = packet->arrival_ns;
    DetectionsFrame detections;
    const VisionResult result = vision_step(&tracking->vision, packet, now, &detections);
    packet_count(&tracking->packets, result.verdict);
    if (result.has_geometry) {
        tracking->vision.geometry.stamp.seq = tracking->packets.accepted;
    }
    if (!result.has_detections) {
        return;
    }
    world_observe(&tracking->world, &detections, &in);
    if (now < world_due(&tracking->world, &tracking->settings.params.world)) {
        return;
    }
    WorldFrame world;
    world_step(&tracking->world, &in, now, &world);
    world_predict(&tracking->world, &in, now, (View){TEAM_BLUE, SIDE_NEGATIVE},
                  detections.stamp.capture_ns + tracking->ahead, &world);
    tracking->frames++;
    tracking->frames_with_ball += world.ball.present;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        tracking->robots += (uint64_t)world.ours[id].present + world.theirs[id].present;
    }
    if (tracking->json) {
        print_frame(&world, detections.camera_time_s);
    }
}

static void print_summary(const Tracking *tracking, const GameLog *log)
{
    const double frames = (double)tracking->frames;
    printf("%s: %.1f s, %u camera packets, %" PRIu64 " world frames\n"
           "%.1f robots tracked on average, and the ball in %.1f%% of frames\n"
           "Use --json for the tracks.\n",
           log->path, (double)log->played_ns / SECOND, tracking->packets.accepted, tracking->frames,
           (double)tracking->robots / frames, 100 * (double)tracking->frames_with_ball / frames);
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
    tracking.ahead = nanos((float)option_number("ahead", ahead, 0, 0, 2));
    tracking.json = json;
    GameLog log;
    Error error;
    if (!config_load(config, &tracking.settings.params, &error) ||
        !game_log_open(&log, arguments.words[0], &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    static Packet packet;
    for (RecordType type; game_log_next(&log, &packet, &type);) {
        /* Steps take time zero for "never". */
        packet.arrival_ns += 100 * SECOND;
        if (type == RECORD_VISION) {
            take_packet(&tracking, &packet);
        }
    }
    game_log_close(&log);
    if (log.damage.text[0]) {
        fprintf(stderr, "dugout: %s\n", log.damage.text);
    }
    if (packets_refused(&tracking.packets) > 0) {
        fprintf(stderr, "dugout: dropped %u bad packets\n", packets_refused(&tracking.packets));
    }
    if (tracking.frames == 0) {
        quit(EXIT_FAILURE, "%s has no camera frames", log.path);
    }
    if (!json) {
        print_summary(&tracking, &log);
    }
    return EXIT_SUCCESS;
}
