#include "services/planner/planners/potential_field/potential_field.h"

/* Things push from this gap inwards, and from farther the faster the robot goes. */
#define INFLUENCE 0.4f
#define INFLUENCE_S 0.3f
/* The push at half that gap, against a pull of 1. */
#define STRENGTH 1.0f
/* A moving obstacle pushes from the nearest that it comes in this time. */
#define LEAD_S 0.4f
#define STEERING_S 0.1f

typedef struct {
    Vec2 position, velocity, force;
    float influence;
} Probe;

/* The gradient of ½(1/gap - 1/influence)², with gaps as shares of the influence. */
static void push(Probe *probe, Vec2 away, float gap)
{
    const float share = maxf(gap / probe->influence, 0.02f);
    if (share < 1) {
        probe->force = vec2_along(probe->force, vec2_unit(away),
                                  STRENGTH / 4 * (1 / share - 1) / square(share));
    }
}

static void push_from_disc(Probe *probe, Vec2 centre, Vec2 velocity, float radius)
{
    const Vec2 away = vec2_nearest_approach(
        vec2_sub(probe->position, centre), vec2_scale(vec2_sub(probe->velocity, velocity), LEAD_S));
    push(probe, away, vec2_length(away) - radius);
}

static void push_from_fixtures(Probe *probe, const Course *course)
{
    const float radius = course->robot_radius;
    for (const Box *box = course->boxes; box < course->boxes + course->box_count; box++) {
        const float distance = box_distance(*box, probe->position);
        const Vec2 outside = box_push_out(*box, probe->position, maxf(distance, 0) + 1);
        push(probe, vec2_sub(outside, probe->position), distance - radius);
    }
    const Vec2 offset = vec2_sub(probe->position, course->walls.centre);
    push(probe, vec2(-offset.x, 0), course->walls.half.x - fabsf(offset.x) - radius);
    push(probe, vec2(0, -offset.y), course->walls.half.y - fabsf(offset.y) - radius);
    const Corridor corridor = course->corridor;
    if (corridor.radius > 0) {
        const Vec2 away =
            vec2_sub(probe->position, segment_nearest(corridor.from, corridor.to, probe->position));
        push(probe, away, vec2_length(away) - corridor.radius);
    }
}

static Vec2 total_push(const Course *course, float distance)
{
    /* The influence shrinks near the target, or one beside an obstacle could never be reached. */
    Probe probe = {course->start.position, course->start.velocity,
                   .influence = minf(INFLUENCE + INFLUENCE_S * vec2_length(course->start.velocity),
                                     distance / 2 + 1e-4f)};
    const Discs *discs = &course->discs;
    for (int i = 0; i < discs->count; i++) {
        push_from_disc(&probe, vec2(discs->x[i], discs->y[i]), vec2(discs->vx[i], discs->vy[i]),
                       discs->radius[i]);
    }
    for (const Mate *mate = course->mates; mate < course->mates + course->mate_count; mate++) {
        const Vec2 place = {mate->trace->x[0], mate->trace->y[0]};
        push_from_disc(
            &probe, place,
            vec2_scale(vec2_sub(vec2(mate->trace->x[1], mate->trace->y[1]), place), 1 / STEP_S),
            2 * course->robot_radius);
    }
    push_from_fixtures(&probe, course);
    return probe.force;
}

Route potential_field(const Course *course, const Kernels *kernels)
{
    const Limits limits = course->limits;
    const Vec2 way = vec2_sub(course->target, course->start.position);
    const Vec2 pushed = total_push(course, vec2_length(way));
    Trajectory trajectory = trajectory_to(course->start, course->target, limits);
    if (pushed.x != 0 || pushed.y != 0) {
        const float speed = minf(sqrtf(limits.acceleration * vec2_length(way)), limits.speed);
        const Vec2 wanted = vec2_scale(vec2_limit(vec2_add(vec2_unit(way), pushed), 1), speed);
        const Vec2 next =
            vec2_add(course->start.velocity, vec2_limit(vec2_sub(wanted, course->start.velocity),
                                                        limits.acceleration * STEERING_S));
        trajectory = trajectory_from(course->start);
        trajectory_add_change(&trajectory, course->start.velocity, next, STEERING_S);
        trajectory_add_change(&trajectory, next, vec2(0, 0),
                              vec2_length(next) / limits.acceleration);
    }
    return route_checked(course, kernels, &trajectory,
                         kernels->assess(course, &trajectory, INFINITY));
}
