#include "services/world/robot_tracker.h"

#include "libshared/physics/robot.h"

#define EXPIRY SECOND
/* A sighting farther than this from the track is another robot with the same pattern... */
#define GATE 0.3f
#define GATE_GROWTH 3.0f
/* ...unless the track has had nothing better for this long: then the robot has been moved. */
#define MOVED_AFTER (80 * MILLISECOND)
/* A guess about an unseen robot is not carried further than this. */
#define LONGEST_GUESS_S 0.35f
#define NOISE_LEARNING 0.005f
#define LARGEST_NOISE 0.02f
#define LEAST_NOISE 0.0003f
/* Of a surprise's squared length, in deviations: 2 ln 2. */
#define MEDIAN_SURPRISE 1.386f
#define BIAS_WEIGHT 0.25f
#define LOUDEST_ALARM 10.0f
/* Anything harder is a collision, which is over before it is seen. */
#define LASTING_ACCELERATION 2.7f
#define ACCELERATION_LASTS_S 0.6f
#define SPEED_DOUBT 1.5f
#define SPIN_DOUBT 5.0f

static const Wander TURNING = {.agility = 15, .memory_s = 0.15f};

/* A robot holds an acceleration for a while and then changes it at once. Surprises that keep one
 * sign show such a change, and loosen the filter until it has caught up. */
static Wander driving(const RobotTrack *robot, const WorldParams *params)
{
    const float alarm = minf(vec2_dot(robot->bias, robot->bias), LOUDEST_ALARM);
    return (Wander){.agility = params->robot_agility * sqrtf(1 + 2 * square(alarm)),
                    .memory_s = ACCELERATION_LASTS_S};
}

/* Nudges the camera's noise until half of all surprises exceed what should be their median. */
static void learn_noise(float *noise, Vec2 surprise)
{
    const float step =
        vec2_dot(surprise, surprise) > MEDIAN_SURPRISE ? 1 + NOISE_LEARNING : 1 - NOISE_LEARNING;
    *noise = clampf(*noise * step, LEAST_NOISE, LARGEST_NOISE);
}

static void observe_heading(RobotTrack *robot, Nanos time, float heading, float noise)
{
    if (!robot->has_heading) {
        robot->turn = kalman_start(time, vec2(heading, 0), noise, SPIN_DOUBT, TURNING);
        robot->has_heading = true;
        return;
    }
    kalman_advance(&robot->turn, time, TURNING);
    const float surprise = angle_wrap(heading - kalman_position_at(&robot->turn, time).x);
    kalman_correct(&robot->turn, time, vec2(surprise, 0), noise);
    robot->turn.position.x = angle_wrap(robot->turn.position.x);
}

static float miss_of(const RobotTrack *robot, Exposure exposure, const RobotSighting *sighting)
{
    return vec2_length(track_surprise(&robot->track, exposure, sighting->position));
}

static void observe(RobotTrack *robot, Exposure exposure, const RobotSighting *sighting,
                    const WorldParams *params, float *noise)
{
    Track *track = &robot->track;
    const Nanos gap = exposure.arrival_ns - track->seen_ns;
    const bool alive = track->sightings > 0 && gap < EXPIRY;
    const float gate = GATE + GATE_GROWTH * seconds(earlier(gap, MOVED_AFTER));
    const Vec2 surprise = track_surprise(track, exposure, sighting->position);
    if (alive && vec2_length(surprise) < gate) {
        kalman_advance(&track->filter, exposure.capture_ns, driving(robot, params));
        if (exposure.camera == track->anchor) {
            const Vec2 deviations =
                vec2_scale(surprise, 1 / sqrtf(track_variance(track, exposure)));
            robot->bias = vec2_along(robot->bias, vec2_sub(deviations, robot->bias), BIAS_WEIGHT);
            learn_noise(noise, deviations);
        }
        track_correct(track, exposure, sighting->position);
    } else if (!alive || gap > MOVED_AFTER || !track_is_confirmed(track)) {
        *robot = (RobotTrack){.track = track_start(exposure, sighting->position, SPEED_DOUBT,
                                                   driving(robot, params))};
    } else {
        return;
    }
    if (sighting->has_heading) {
        observe_heading(robot, exposure.capture_ns, sighting->heading, params->heading_noise);
    }
}

Exposure exposure_of(const RobotTracker *tracker, const DetectionsFrame *frame,
                     const WorldParams *params)
{
    const float learned = tracker->noise[frame->camera];
    return (Exposure){frame->camera, frame->stamp.capture_ns, frame->stamp.arrival_ns,
                      learned > 0 ? learned : params->position_noise};
}

void robot_tracker_observe(RobotTracker *tracker, const DetectionsFrame *frame,
                           const WorldParams *params)
{
    const Exposure exposure = exposure_of(tracker, frame, params);
    tracker->noise[frame->camera] = exposure.noise;
    const RobotSighting *chosen[2][MAX_ROBOTS] = {0};
    for (const RobotSighting *s = frame->robots; s < frame->robots + frame->robots_count; s++) {
        if (s->id >= MAX_ROBOTS) {
            continue;
        }
        const RobotTrack *robot = &tracker->robots[s->team][s->id];
        const RobotSighting *rival = chosen[s->team][s->id];
        if (!rival ||
            (robot->track.sightings ? miss_of(robot, exposure, s) < miss_of(robot, exposure, rival)
                                    : s->confidence > rival->confidence)) {
            chosen[s->team][s->id] = s;
        }
    }
    for (int team = 0; team < 2; team++) {
        for (int id = 0; id < MAX_ROBOTS; id++) {
            if (chosen[team][id]) {
                observe(&tracker->robots[team][id], exposure, chosen[team][id], params,
                        &tracker->noise[frame->camera]);
            }
        }
    }
}

void robot_expect_spin(RobotTrack *robot, float spin, Nanos time)
{
    const float step_s =
        clampf(seconds(time - later(robot->told_ns, robot->turn.time_ns)), 0, LONGEST_GUESS_S);
    const float change =
        clampf(spin - robot->told_spin, -GRIP_TURNING * step_s, GRIP_TURNING * step_s);
    robot->told_spin += change;
    robot->told_ns = later(robot->told_ns, time);
    robot->turn.position.x -=
        change * (minf(seconds(time - robot->turn.time_ns), LONGEST_GUESS_S) - step_s / 2);
    robot->turn.velocity.x += change;
}

bool robot_is_tracked(const RobotTrack *robot, Nanos now)
{
    return track_is_confirmed(&robot->track) && now - robot->track.seen_ns < EXPIRY;
}

Vec2 robot_acceleration(const RobotTrack *robot)
{
    return vec2_limit(robot->track.filter.acceleration, LASTING_ACCELERATION);
}

RobotState robot_estimate(const RobotTrack *robot, Nanos time)
{
    const Kalman *filter = &robot->track.filter;
    const float ahead_s = clampf(seconds(time - filter->time_ns), 0, LONGEST_GUESS_S);
    /* An acceleration seen now is less and less likely to last. */
    const Vec2 gain =
        vec2_scale(robot_acceleration(robot), ahead_s / (1 + ahead_s / ACCELERATION_LASTS_S));
    const float turn_s = clampf(seconds(time - robot->turn.time_ns), 0, LONGEST_GUESS_S);
    return (RobotState){
        .position = vec2_along(filter->position, vec2_along(filter->velocity, gain, 0.5f), ahead_s),
        .velocity = vec2_add(filter->velocity, gain),
        .heading = angle_wrap(robot->turn.position.x + robot->turn.velocity.x * turn_s),
        .spin = robot->turn.velocity.x};
}

Neighbour robot_nearest(const RobotTracker *tracker, Vec2 from, Vec2 to, Exposure exposure)
{
    Neighbour nearest = {.distance = INFINITY};
    for (uint32_t i = 0; i < 2 * MAX_ROBOTS; i++) {
        const RobotTrack *robot = &tracker->robots[i / MAX_ROBOTS][i % MAX_ROBOTS];
        if (robot_is_tracked(robot, exposure.arrival_ns)) {
            const float distance = segment_distance(from, to, robot->track.filter.position);
            if (distance < nearest.distance) {
                nearest =
                    (Neighbour){{exposure.capture_ns, i / MAX_ROBOTS, i % MAX_ROBOTS}, distance};
            }
        }
    }
    if (nearest.who.time_ns != 0) {
        nearest.state = robot_estimate(&tracker->robots[nearest.who.team][nearest.who.robot],
                                       exposure.capture_ns);
    }
    return nearest;
}
