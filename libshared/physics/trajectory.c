#include "libshared/physics/trajectory.h"

#include <assert.h>

/* Shorter segments move nothing by a micrometre, and dividing by them is unsafe. */
#define NO_TIME_S 1e-6f

void trajectory_add(Trajectory *trajectory, Vec2 acceleration, float duration_s)
{
    if (duration_s > NO_TIME_S) {
        assert(trajectory->segments_count < MAX_SEGMENTS);
        trajectory->segments[trajectory->segments_count++] = (Segment){acceleration, duration_s};
    }
}

void trajectory_add_change(Trajectory *trajectory, Vec2 from, Vec2 to, float duration_s)
{
    trajectory_add(trajectory, vec2_scale(vec2_sub(to, from), 1 / maxf(duration_s, NO_TIME_S)),
                   duration_s);
}

void trajectory_add_move(Trajectory *trajectory, Vec2 velocity, Move move)
{
    trajectory_add_change(trajectory, velocity, move.cruise, move.change_s);
    trajectory_add(trajectory, vec2(0, 0), move.cruise_s);
    trajectory_add_change(trajectory, move.cruise, vec2(0, 0), move.brake_s);
}

Trajectory trajectory_to(Motion start, Vec2 target, Limits limits)
{
    Trajectory trajectory = trajectory_from(start);
    trajectory_add_move(&trajectory, start.velocity,
                        move_solve(vec2_sub(target, start.position), start.velocity, limits));
    return trajectory;
}

Trajectory trajectory_braking(Motion start, float deceleration)
{
    Trajectory trajectory = trajectory_from(start);
    trajectory_add_change(&trajectory, start.velocity, vec2(0, 0),
                          vec2_length(start.velocity) / deceleration);
    return trajectory;
}

float trajectory_duration(const Trajectory *trajectory)
{
    float duration_s = 0;
    for (uint32_t i = 0; i < trajectory->segments_count; i++) {
        duration_s += trajectory->segments[i].duration_s;
    }
    return duration_s;
}

Motion trajectory_at(const Trajectory *trajectory, float time_s)
{
    Motion motion = {trajectory->position, trajectory->velocity};
    float left_s = maxf(time_s, 0);
    for (uint32_t i = 0; i < trajectory->segments_count; i++) {
        const Segment *segment = &trajectory->segments[i];
        if (left_s < segment->duration_s) {
            return motion_after(motion, segment->acceleration, left_s);
        }
        motion = motion_after(motion, segment->acceleration, segment->duration_s);
        left_s -= segment->duration_s;
    }
    return (Motion){.position = motion.position};
}

RobotState plan_reference(const RobotPlan *plan, float time_s)
{
    const Motion path = trajectory_at(&plan->path, time_s);
    const Motion turn = trajectory_at(&plan->turn, time_s);
    return (RobotState){path.position, path.velocity, angle_wrap(turn.position.x), turn.velocity.x};
}

float trajectory_top_speed(const Trajectory *trajectory)
{
    Vec2 velocity = trajectory->velocity;
    float top = vec2_dot(velocity, velocity);
    for (const Segment *segment = trajectory->segments;
         segment < trajectory->segments + trajectory->segments_count; segment++) {
        velocity = vec2_along(velocity, segment->acceleration, segment->duration_s);
        top = maxf(top, vec2_dot(velocity, velocity));
    }
    return sqrtf(top);
}
