#include "services/planner/differential.h"

#include "libshared/base/array.h"

/* Speed and spin are brought to what is wanted over this time. */
#define ARC_S 0.1f
/* The robot makes for the way that the guide is going after this long. */
#define GUIDE_LEAD_S 0.35f
/* Within this of the guide's end, it makes for the end itself. */
#define NEAR 0.45f
/* A target this little to the side counts as dead ahead. */
#define SIDE_SLACK 0.02f
#define DEAD_AHEAD 0.08f
/* Shares of the acceleration: for turning, which sets the tightest curve at each speed, and for
 * planned braking. */
#define TURNING_SHARE 0.8f
#define BRAKING_SHARE 0.75f
/* Near the end, the rate for each unit of error. */
#define GAIN 7.0f

Limits turning_limits(const MotionRequest *request, const RobotParams *robot)
{
    return (Limits){request->max_spin > 0 ? clampf(request->max_spin, LEAST_SPIN, robot->max_spin)
                                          : robot->max_spin,
                    request->max_spin_acceleration > 0
                        ? clampf(request->max_spin_acceleration, 1, robot->max_spin_acceleration)
                        : robot->max_spin_acceleration};
}

/* The rate that closes an error as fast as it can still be stopped. */
static float closing_rate(float error, float rate, Limits limits)
{
    const float left = error - rate * ARC_S * (GAIN * ARC_S);
    const float stoppable = sqrtf(2 * BRAKING_SHARE * limits.acceleration * fabsf(left));
    return copysignf(minf(minf(stoppable, GAIN * fabsf(left)), limits.speed), left);
}

static Pace wanted_pace(const Trajectory *guide, const Steering *steering, Pace now)
{
    const RobotState *start = steering->start;
    const Limits turning = turning_limits(steering->request, steering->robot);
    const Vec2 end = vec2_rotate(vec2_sub(trajectory_at(guide, INFINITY).position, start->position),
                                 -start->heading);
    const Vec2 onwards = vec2_rotate(trajectory_at(guide, GUIDE_LEAD_S).velocity, -start->heading);
    const float final_turn = angle_wrap(steering->request->heading - start->heading);
    if (vec2_length(end) > NEAR ||
        trajectory_duration(guide) >
            4 * GUIDE_LEAD_S + 2 * sqrtf(NEAR / steering->course->limits.acceleration)) {
        const float turn = vec2_angle(onwards);
        const float speed =
            vec2_dot(trajectory_at(guide, ARC_S).velocity, vec2_polar(start->heading, 1));
        return (Pace){maxf(speed, 0) * ramp(fabsf(turn), 1.3f, 0.6f),
                      closing_rate(turn, now.spin, turning)};
    }
    const float speed = closing_rate(end.x, now.speed, steering->course->limits);
    /* Turning on the spot moves the target to the side, which must not set the robot off again. */
    const float slack = SIDE_SLACK * (fabsf(now.speed) < 0.05f ? 1.5f : 1);
    if (fabsf(end.y) < slack && fabsf(end.x) < DEAD_AHEAD) {
        const bool there = vec2_length(end) < slack;
        return (Pace){speed, closing_rate(there || fabsf(final_turn) < 0.3f ? final_turn : 0,
                                          now.spin, turning)};
    }
    /* It backs up if that saves turning, now and at the end. */
    const float forwards = vec2_angle(end);
    const float backwards = angle_wrap(forwards + PI);
    const bool backs = fabsf(backwards) + 0.5f * fabsf(angle_wrap(final_turn - backwards)) <
                       fabsf(forwards) + 0.5f * fabsf(angle_wrap(final_turn - forwards));
    const float turn = backs ? backwards : forwards;
    return (Pace){speed * ramp(fabsf(turn), 0.7f, 0.25f), closing_rate(turn, now.spin, turning)};
}

/* The pace at the end of the arc: the nearest to the wanted one that the grip and wheels allow. */
static Pace reachable(Pace now, Pace wanted, const Steering *steering)
{
    const RobotParams *robot = steering->robot;
    const float grip = steering->course->limits.acceleration;
    const float turning = turning_limits(steering->request, robot).acceleration * ARC_S;
    const float fastest = fabsf(now.speed) + grip * ARC_S / 2;
    const float most_spin =
        minf(TURNING_SHARE * grip / fastest, robot->max_wheel_speed / robot->wheel_arm);
    const float spin =
        clampf(clampf(wanted.spin, -most_spin, most_spin), now.spin - turning, now.spin + turning);
    const float sideways = minf(fastest * fabsf(now.spin + spin) / 2, TURNING_SHARE * grip);
    const float change = sqrtf(square(grip) - square(sideways)) * ARC_S;
    const float most_speed = minf(maxf(robot->max_wheel_speed - robot->wheel_arm * fabsf(spin), 0),
                                  steering->course->limits.speed);
    return (Pace){clampf(clampf(wanted.speed, -most_speed, most_speed), now.speed - change,
                         now.speed + change),
                  spin};
}

/* Returns the turn. */
static Trajectory drive_arc(Trajectory *path, const Steering *steering, Pace now, Pace then)
{
    const RobotState *start = steering->start;
    const float grip = steering->course->limits.acceleration;
    const float unwinding_s =
        fabsf(then.spin) / turning_limits(steering->request, steering->robot).acceleration;
    const float heading = start->heading + (now.spin + then.spin) / 2 * ARC_S;
    const Vec2 from = steering->course->start.velocity;
    const Vec2 arc =
        vec2_add(from, vec2_limit(vec2_sub(vec2_polar(heading, then.speed), from), grip * ARC_S));
    const float slower =
        maxf(fabsf(then.speed) - sqrtf(1 - square(TURNING_SHARE)) * grip * unwinding_s, 0);
    const Vec2 straight =
        vec2_polar(heading + then.spin / 2 * unwinding_s, copysignf(slower, then.speed));
    *path = trajectory_from(steering->course->start);
    trajectory_add_change(path, from, arc, ARC_S);
    trajectory_add_change(path, arc, straight,
                          vec2_distance(arc, straight) / grip > unwinding_s || slower == 0
                              ? vec2_distance(arc, straight) / grip
                              : unwinding_s);
    trajectory_add_change(path, straight, vec2(0, 0), slower / grip);

    Trajectory turn = trajectory_from((Motion){{start->heading, 0}, {now.spin, 0}});
    trajectory_add_change(&turn, vec2(now.spin, 0), vec2(then.spin, 0), ARC_S);
    trajectory_add_change(&turn, vec2(then.spin, 0), vec2(0, 0), unwinding_s);
    return turn;
}

Trajectory differential_drive(Route *route, const Steering *steering)
{
    const RobotState *start = steering->start;
    const Pace now = {vec2_dot(start->velocity, vec2_polar(start->heading, 1)), start->spin};
    const Pace wanted =
        steering->pace ? *steering->pace : wanted_pace(&route->trajectory, steering, now);
    /* It goes on turning as it stops, if it can, since only that can open another way. */
    const Pace choices[] = {wanted, {0, wanted.spin}, {0, 0}};
    Trajectory best_turn = {0};
    float latest_s = -1;
    for (size_t i = route->blocked; i < COUNT_OF(choices) && latest_s < INFINITY; i++) {
        Trajectory path;
        const Trajectory turn =
            drive_arc(&path, steering, now, reachable(now, choices[i], steering));
        const float contact_s =
            steering->kernels->assess(steering->course, &path, INFINITY).contact_s;
        if (contact_s > latest_s || (steering->wary && contact_s == latest_s)) {
            latest_s = contact_s;
            route->trajectory = path;
            best_turn = turn;
        }
    }
    return best_turn;
}
