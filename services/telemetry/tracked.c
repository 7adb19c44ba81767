#include "services/telemetry/tracked.h"

#include "libshared/league/referee.h"
#include "libshared/league/wire.h"
#include "schemas/proto/tracked.pb-c.h"

constexpr int SEES_FLYING_BALLS = 1;

typedef struct {
    Wire__RobotTrack track;
    Wire__Who who;
    Wire__Triple position, velocity;
} RobotParts;

static Wire__Triple triple(Vec2 vector)
{
    Wire__Triple out = WIRE__TRIPLE__INIT;
    WIRE_SET(out, x, vector.x);
    WIRE_SET(out, y, vector.y);
    return out;
}

/* It fades over a second unseen. */
static float visibility(const WorldFrame *world, Nanos seen)
{
    return clampf(1 - seconds(world->stamp.now_ns - seen), 0, 1);
}

static Wire__RobotTrack *write_robot(RobotParts *parts, const WorldFrame *world, Team team,
                                     uint32_t id)
{
    const Robot *robot = &(team == world->view.team ? world->ours : world->theirs)[id];
    if (!robot->present) {
        return NULL;
    }
    const RobotState state = view_robot(world->view, robot->state);
    *parts = (RobotParts){WIRE__ROBOT_TRACK__INIT, WIRE__WHO__INIT, triple(state.position),
                          triple(state.velocity)};
    WIRE_SET(parts->who, id, id);
    WIRE_SET(parts->who, color, wire_color(team));
    parts->track.who = &parts->who;
    parts->track.position = &parts->position;
    parts->track.velocity = &parts->velocity;
    WIRE_SET(parts->track, heading, state.heading);
    WIRE_SET(parts->track, spin, state.spin);
    WIRE_SET(parts->track, visibility, visibility(world, robot->seen_ns));
    return &parts->track;
}

void tracked_encode(const WorldFrame *world, const char *uuid, Nanos unix_ahead, Packet *packet)
{
    const BallState state = view_ball(world->view, world->ball.state);
    Wire__Triple position = triple(state.position);
    Wire__Triple velocity = triple(state.velocity);
    WIRE_SET(position, z, state.height);
    WIRE_SET(velocity, z, state.climb);
    Wire__BallTrack ball = WIRE__BALL_TRACK__INIT;
    ball.position = &position;
    ball.velocity = &velocity;
    WIRE_SET(ball, visibility, visibility(world, world->ball.seen_ns));

    RobotParts parts[2 * MAX_ROBOTS];
    Wire__RobotTrack *robots[2 * MAX_ROBOTS];
    Wire__TrackedScene scene = WIRE__TRACKED_SCENE__INIT;
    for (uint32_t i = 0; i < 2 * MAX_ROBOTS; i++) {
        robots[scene.n_robots] = write_robot(&parts[i], world, i / MAX_ROBOTS, i % MAX_ROBOTS);
        scene.n_robots += robots[scene.n_robots] != NULL;
    }
    scene.robots = robots;
    scene.balls = (Wire__BallTrack *[]){&ball};
    scene.n_balls = world->ball.present;
    scene.abilities = (uint32_t[]){SEES_FLYING_BALLS};
    scene.n_abilities = 1;
    WIRE_SET(scene, number, (uint32_t)world->stamp.seq);
    WIRE_SET(scene, time, (double)(world->state_ns + unix_ahead) / SECOND);

    Wire__TrackedPacket message = WIRE__TRACKED_PACKET__INIT;
    message.uuid = (char *)uuid;
    message.source = "Dugout";
    message.scene = &scene;
    wire_pack(&message.base, packet);
}
