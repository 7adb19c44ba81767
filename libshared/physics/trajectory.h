/* Motion made of segments of constant acceleration. */
#pragma once

#include "libshared/physics/move.h"
#include "schemas/frames.h"

typedef struct {
    Vec2 position;
    Vec2 velocity;
} Motion;

static inline Motion motion_after(Motion motion, Vec2 acceleration, float time_s)
{
    const Vec2 velocity = vec2_along(motion.velocity, acceleration, time_s);
    return (Motion){vec2_along(motion.position, vec2_add(motion.velocity, velocity), time_s / 2),
                    velocity};
}

/* Where braking straight brings it to rest. */
static inline Vec2 motion_stop(Motion motion, float deceleration)
{
    return vec2_along(motion.position, motion.velocity,
                      vec2_length(motion.velocity) / (2 * deceleration));
}

static inline Trajectory trajectory_from(Motion start)
{
    return (Trajectory){.position = start.position, .velocity = start.velocity};
}

/* Appends a segment, unless it takes no time. */
void trajectory_add(Trajectory *trajectory, Vec2 acceleration, float duration_s);

/* Appends an even change between two velocities. */
void trajectory_add_change(Trajectory *trajectory, Vec2 from, Vec2 to, float duration_s);

/* Appends a move that begins at this velocity. */
void trajectory_add_move(Trajectory *trajectory, Vec2 velocity, Move move);

/* The quickest way to rest on the target. */
Trajectory trajectory_to(Motion start, Vec2 target, Limits limits);

/* Straight to rest. */
Trajectory trajectory_braking(Motion start, float deceleration);

float trajectory_duration(const Trajectory *trajectory);
float trajectory_top_speed(const Trajectory *trajectory);

/* Before the start it gives the start, and after the end it rests there. */
Motion trajectory_at(const Trajectory *trajectory, float time_s);

/* Where a plan wants its robot, this long after the plan's start. */
RobotState plan_reference(const RobotPlan *plan, float time_s);
