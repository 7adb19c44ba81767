#include "tests/support/kick_trial.h"

#include "libshared/league/field.h"
#include "services/cli/tracking.h"
#include "services/simulator/simulator.h"

#include <string.h>

#define START (100 * SECOND)
#define KICK_AT (START + SECOND)

static Simulator simulator;
static Tracking tracking;

/* Returns the kick's speed. The ball stays on the field for its first hop. */
static float set_up(const Params *params, uint32_t seed)
{
    Random random = {seed};
    SimulatorParams seeded = params->simulator;
    seeded.seed = seed;
    simulator_start(&simulator, &seeded, START);
    simulator.umpire.held = true;
    memset(&tracking, 0, sizeof tracking);
    tracking.settings.params = *params;
    Pitch *pitch = &simulator.pitch;
    memset(pitch->robots, 0, sizeof pitch->robots);
    const float speed = random_between(&random, 2, 6.5f);
    RobotState robot = {0};
    do {
        robot.position.x = random_between(&random, -1, 1) * pitch->field.half_size.x;
        robot.position.y = random_between(&random, -1, 1) * pitch->field.half_size.y;
        robot.heading = random_between(&random, -PI, PI);
    } while (!field_contains(
        &pitch->field,
        vec2_add(robot.position, vec2_polar(robot.heading, 1 + square(speed) / GRAVITY)), 0));
    pitch->robots[TEAM_YELLOW][0] = (Body){.present = true, .state = robot};
    /* It rolls up to the kicker, so that it has been seen even if the kicker hides it. */
    pitch->ball = (BallState){vec2_add(robot_mouth(&robot), vec2_polar(robot.heading, 0.15f)),
                              vec2_polar(robot.heading, -0.35f), .roll_speed = 1};
    return speed;
}

/* `kicked` is the ball as it left the kicker, and `age_s` how long ago that was, in this frame. */
static void score(KickTrial *trial, const BallState *kicked, float age_s)
{
    const BallModel *model = &simulator.pitch.ball_model;
    const BallTrack *track =
        ball_tracker_match_ball(&tracking.world.balls, tracking.frame.stamp.now_ns);
    if (!track) {
        return;
    }
    const BallState ball = ball_estimate(track, model, tracking.detections.stamp.capture_ns);
    const float flight_s = ball_landing_s(kicked);
    trial->taken_for_chip |= ball_is_flying(&ball);
    if (age_s <= flight_s / 2) {
        trial->landing_error =
            vec2_distance(vec2_along(ball.position, ball.velocity, ball_landing_s(&ball)),
                          ball_after(*kicked, model, flight_s).position);
    }
    if (age_s <= flight_s) {
        trial->bounce_error = vec2_distance(ball_after(ball, model, 0.3f).position,
                                            ball_after(*kicked, model, age_s + 0.3f).position);
    }
}

KickTrial kick_trial(const Params *params, uint32_t seed, bool chip)
{
    static Packet packet;
    const float speed = set_up(params, seed);
    Pitch *pitch = &simulator.pitch;
    Body *robot = &pitch->robots[TEAM_YELLOW][0];
    KickTrial trial = {.landing_error = 9, .bounce_error = 9};
    BallState kicked = {0};
    int frames = 0;
    for (Nanos now = START; now < KICK_AT + 3 * SECOND / 2; now += PITCH_STEP) {
        robot->commanded_ns = now;
        robot->command.kicker =
            (Kicker){now > KICK_AT + seed % 7 * PITCH_STEP ? speed : 0, chip, true};
        kicked = robot->kicks && vec2_length(kicked.velocity) == 0 ? pitch->ball : kicked;
        for (RecordType type;
             simulator_next(&simulator, &params->simulator, now, &packet, &type);) {
            const bool seen = tracking_take(&tracking, &packet, type).detections;
            const float age_s =
                seconds(packet.arrival_ns - robot->kicked_ns) - params->simulator.vision_delay_s;
            if (seen && robot->kicks && age_s > 0) {
                frames += tracking.detections.balls_count > 0;
                trial.frames_to_detect +=
                    trial.frames_to_detect == 0 && tracking.frame.game.kicks > 0 ? frames : 0;
                score(&trial, &kicked, age_s);
            }
        }
    }
    return trial;
}
