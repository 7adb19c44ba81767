#include "services/world/onboard/fix.h"

#include "libshared/onboard/sensors.h"

/* The wheels' random errors after a metre driven or a radian turned, and how large their biases may
 * be. */
#define SLIP 0.015f
#define TWIST 0.004f
#define BIAS_DOUBT 0.015f
#define VEER_DOUBT 0.003f
/* A goal is seen from somewhere in front of it. */
#define FIRST_TURN_DOUBT 0.7f
#define WORST_MISFIT 25.0f
#define GATE 3.0f

enum {
    TURN = 2,
    GRAIN,
    OVERTURN,
    VEER,
    STRETCH
};

/* So many posts in a row in the wrong place mean that the robot has been carried. */
constexpr int MOST_MISFITS = 12;
/* So many walls in a row that run another way are a new grain. */
constexpr int MOST_ODD_WALLS = 3;

Fix fix_at(Vec2 robot)
{
    return (Fix){
        true, robot,
        belief_start((Blend){{robot.x, robot.y}},
                     (Blend){{0.05f, 0.05f, 0.005f, 1, BIAS_DOUBT, VEER_DOUBT, BIAS_DOUBT}})};
}

Vec2 fix_point(const Fix *fix, Vec2 point)
{
    return vec2_add(fix->anchor, vec2_rotate(vec2_sub(point, belief_place(&fix->belief)),
                                             -fix->belief.mean[TURN]));
}

RobotState fix_robot(const Fix *fix, RobotState robot)
{
    const float turn = fix->belief.mean[TURN];
    return (RobotState){fix_point(fix, robot.position), vec2_rotate(robot.velocity, -turn),
                        angle_wrap(robot.heading - turn), robot.spin};
}

float fix_heading_doubt(const Fix *fix)
{
    return fix->located ? sqrtf(belief_variance(&fix->belief, (Blend){.of[TURN] = 1})) : PI;
}

static void move_anchor(Fix *fix, Vec2 anchor)
{
    const Vec2 step = vec2_rotate(vec2_sub(anchor, fix->anchor), fix->belief.mean[TURN]);
    fix->anchor = anchor;
    fix->belief.mean[0] += step.x;
    fix->belief.mean[1] += step.y;
    belief_couple(&fix->belief, 0, TURN, -step.y);
    belief_couple(&fix->belief, 1, TURN, step.x);
}

void fix_drift(Fix *fix, const RobotState *robot, float distance, float turn)
{
    Belief *belief = &fix->belief;
    const Vec2 anchor = fix->anchor;
    const float slip = SLIP * sqrtf(fabsf(distance));
    /* The wheels' errors turn things about the robot. */
    move_anchor(fix, fix_point(fix, robot->position));
    const Vec2 step = vec2_polar(robot->heading, distance);
    belief->mean[0] += belief->mean[STRETCH] * step.x;
    belief->mean[1] += belief->mean[STRETCH] * step.y;
    belief_couple(belief, 0, STRETCH, step.x);
    belief_couple(belief, 1, STRETCH, step.y);
    belief->mean[TURN] += belief->mean[OVERTURN] * turn + belief->mean[VEER] * distance;
    belief_couple(belief, TURN, OVERTURN, turn);
    belief_couple(belief, TURN, VEER, distance);
    belief_blur(belief, (Blend){{slip, 0}});
    belief_blur(belief, (Blend){{0, slip}});
    belief_blur(belief, (Blend){.of[TURN] = TWIST * sqrtf(fabsf(distance) + fabsf(turn))});
    move_anchor(fix, anchor);
}

void fix_see_post(Fix *fix, const Field *field, Thing post, const Spot *spot)
{
    const Vec2 place = post_position(field, post);
    if (!fix->located || fix->misfits >= MOST_MISFITS) {
        const float turn = vec2_angle(spot->ray) + (place.x > 0 ? 0 : PI);
        const float doubt = 3 * spot->along_doubt + 0.1f;
        *fix = (Fix){true, place,
                     belief_start((Blend){{spot->point.x, spot->point.y, turn}},
                                  (Blend){{doubt, doubt, FIRST_TURN_DOUBT, 0, BIAS_DOUBT,
                                           VEER_DOUBT, BIAS_DOUBT}})};
    }
    move_anchor(fix, place);
    fix->misfits = belief_misfit(&fix->belief, spot) > WORST_MISFIT ? fix->misfits + 1 : 0;
    if (fix->misfits == 0) {
        belief_see(&fix->belief, spot);
    }
}

static bool correct_if_near(Fix *fix, Blend blend, float surprise, float doubt)
{
    const bool near =
        square(surprise) < square(GATE) * (belief_variance(&fix->belief, blend) + square(doubt));
    if (near) {
        belief_correct(&fix->belief, blend, surprise, doubt);
    }
    return near;
}

void fix_hear_wall(Fix *fix, Vec2 sonar, Vec2 way, float surprise, float doubt)
{
    const Vec2 turned = vec2_rotate(way, fix->belief.mean[TURN]);
    move_anchor(fix, sonar);
    correct_if_near(fix, (Blend){{turned.x, turned.y}}, surprise, doubt);
}

void fix_follow_wall(Fix *fix, float direction, float doubt)
{
    const float *mean = fix->belief.mean;
    const bool fits =
        correct_if_near(fix, (Blend){.of[TURN] = 1, .of[GRAIN] = 1},
                        angle_wrap(4 * (direction - mean[TURN] - mean[GRAIN])) / 4, doubt);
    fix->misfits = fits ? 0 : fix->misfits + 1;
    if (fix->misfits == MOST_ODD_WALLS) {
        fix->misfits = 0;
        belief_blur(&fix->belief, (Blend){.of[GRAIN] = 1});
    }
}
