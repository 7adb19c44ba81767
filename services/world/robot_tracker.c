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
#define SPEED_DOUBT 1.5f
#define SPIN_DOUBT 5.0f

static const Wander TURNING = {.agility = 15, .memory_s = 0.15f};

static Wander driving(const WorldParams *params)
{
    return (Wander){.agility = params->robot_agility, .memory_s = 0.6f};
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
                    const WorldParams *params)
{
    Track *track = &robot->track;
    const Nanos gap = exposure.arrival_ns - track->seen_ns;
    const bool alive = track->sightings > 0 && gap < EXPIRY;
    const float gate = GATE + GATE_GROWTH * seconds(earlier(gap, MOVED_AFTER));
    if (alive && miss_of(robot, exposure, sighting) < gate) {
        kalman_advance(&track->filter, exposure.capture_ns, driving(params));
        track_correct(track, exposure, sighting->position, params->position_noise);
    } else if (!alive || gap > MOVED_AFTER || !track_is_confirmed(track)) {
        *robot =
            (RobotTrack){.track = track_start(exposure, sighting->position, params->position_noise,
                                              SPEED_DOUBT, driving(params))};
    } else {
        return;
    }
    if (sighting->has_heading) {
        observe_heading(robot, exposure.capture_ns, sighting->heading, params->heading_noise);
    }
}

void robot_tracker_observe(RobotTracker *tracker, const DetectionsFrame *frame,
                           const WorldParams *params)
{
    const Exposure exposure = {frame->camera, frame->stamp.capture_ns, frame->stamp.arrival_ns};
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
                observe(&tracker->robots[team][id], exposure, chosen[team][id], params);
            }
        }
    }
}

bool robot_is_tracked(const RobotTrack *robot, Nanos now)
{
    return track_is_confirmed(&robot->track) && now - robot->track.seen_ns < EXPIRY;
}

RobotState robot_estimate(const RobotTrack *robot, Nanos time)
{
    const Kalman *filter = &robot->track.filter;
    const float ahead_s = clampf(seconds(time - filter->time_ns), 0, LONGEST_GUESS_S);
    /* An acceleration seen now is less and less likely to last. */
    const Vec2 gain = vec2_scale(filter->acceleration, ahead_s / (1 + ahead_s / 0.6f));
    const float turn_s = clampf(seconds(time - robot->turn.time_ns), 0, LONGEST_GUESS_S);
    return (RobotState){
        .position = vec2_along(filter->position, vec2_along(filter->velocity, gain, 0.5f), ahead_s),
        .velocity = vec2_add(filter->velocity, gain),
        .heading = angle_wrap(robot->turn.position.x + robot->turn.velocity.x * turn_s),
        .spin = robot->turn.velocity.x};
}
