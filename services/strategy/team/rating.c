/* Plain loops over places, which the compiler vectorises. Every opponent's reach grows with the
 * time that the ball takes to get to it. */
#include "services/strategy/team/rating.h"

#include "libshared/physics/robot.h"

#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define VECTORISED
#endif

#define BODY (ROBOT_RADIUS + BALL_RADIUS)
#define REACTION_S 0.1f
#define ACCELERATION 3.0f
/* An opponent is carried on by its velocity for as long as the ball takes to go this far. */
#define LONGEST_DRIFT 3.0f
#define SHOT_SPEED 5.2f
#define TURNING_S 0.7f
/* The share of a pass's time that blockers put to use. */
#define BLOCKERS_GAIN 0.18f
#define KEEPER_ADVANCE 0.5f
/* A shot with this much room on either side, in radians, is sure. */
#define SURE 0.03f
#define HOPELESS (-0.08f)

enum {
    LANES = 8,
    AIMS = 7
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator.
#define EACH_LANE(lane) _Pragma("omp simd") for (int lane = 0; lane < LANES; lane++)

static inline float time_to_cover(float distance)
{
    return REACTION_S + sqrtf(2 * maxf(distance, 0) / ACCELERATION);
}

static inline void rate_passes(const float *x, const float *y, const Pass *pass,
                               float *restrict safety)
{
    const Vec2 from = pass->from;
    const Field field = *pass->field;
    const float flown = pass->chip ? CHIP_LANDS * 0.9f : 0;
    const float speed = pass->speed;
    float spare_s[LANES];
    EACH_LANE (i) {
        spare_s[i] = 1;
    }
    for (int k = 0; k < pass->crowd->count; k++) {
        const Vec2 start = vec2_sub(pass->crowd->places[k], from);
        const Vec2 drift = vec2_scale(pass->crowd->velocities[k], 0.7f / speed);
        /* Only their keeper may take the ball inside their area. */
        const float barred_s = k == pass->crowd->keeper ? 0 : 1;
        EACH_LANE (i) {
            const Vec2 way = {x[i] - from.x, y[i] - from.y};
            const float length = vec2_length(way) + 1e-6f;
            const Vec2 rival =
                vec2_along(start, drift,
                           clampf(vec2_dot(start, way) / length, 0, minf(length, LONGEST_DRIFT)));
            const float foot = clampf(vec2_dot(rival, way) / length, 0, length);
            const float along = foot > 0.25f ? maxf(foot, flown * length) : foot;
            const Vec2 point = vec2_scale(way, along / length);
            const float gap = vec2_distance(rival, point) - BODY;
            const bool inside = (from.x + point.x > field.half_size.x - field.area_depth) &
                                (fabsf(from.y + point.y) < field.area_half_width);
            const float blocked_s = along > 0 ? 0.6f * ramp(gap, 0.04f, -0.02f) : -1;
            const float cut_s =
                time_to_cover(gap) - along / speed - blocked_s + (inside ? barred_s : 0);
            const float tackle_s =
                time_to_cover(vec2_distance(rival, way) - BODY) - length / speed + 0.35f;
            spare_s[i] = minf(spare_s[i], minf(cut_s, tackle_s));
        }
    }
    EACH_LANE (i) {
        safety[i] = ramp(spare_s[i], -0.35f, 0.22f);
    }
}

typedef struct {
    /* How long the defence has to get ready; radians for each metre of goal line. */
    float warning_s[LANES], scale[LANES];
    float aims[AIMS][LANES], room[AIMS][LANES];
} Shots;

static inline void open_goal(Shots *shots, const float *x, const float *y, const float *stagger,
                             const Pass *pass)
{
    const float goal_x = pass->field->half_size.x;
    const float post = pass->field->goal_half_width - BALL_RADIUS;
    const Pass given = *pass;
    EACH_LANE (i) {
        const Vec2 back = {given.from.x - x[i], given.from.y - y[i]};
        const Vec2 on = {maxf(goal_x - x[i], 0.01f), -y[i]};
        const float length = vec2_length(back);
        const bool turns = vec2_dot(back, on) < ONE_TOUCH_COSINE * length * vec2_length(on) - 1e-3f;
        shots->warning_s[i] = given.delay_s + length / given.speed + (turns ? TURNING_S : 0);
        shots->scale[i] = on.x / vec2_dot(on, on);
    }
    for (int aim = 0; aim < AIMS; aim++) {
        EACH_LANE (i) {
            shots->aims[aim][i] = post * (2 * ((float)aim + 0.5f + stagger[i]) / AIMS - 1);
            /* Posts do not move, so less room from them will do. */
            shots->room[aim][i] =
                2.2f * (post - fabsf(shots->aims[aim][i])) * shots->scale[i] - 0.04f;
        }
    }
}

/* The keeper has until the shot to make for its place on the bisector. */
static inline void cast_shadow(Shots *shots, const float *x, const float *y, const Field *field,
                               Vec2 rival, float keeps)
{
    const Vec2 goal = {field->half_size.x, 0};
    const float advance = KEEPER_ADVANCE * field->goal_half_width;
    float centre[LANES];
    float half[LANES];
    EACH_LANE (i) {
        const Vec2 spot = {x[i], y[i]};
        const Vec2 out = vec2_sub(spot, goal);
        const Vec2 post = vec2_along(goal, out, advance / (vec2_length(out) + 1e-6f));
        const Vec2 moved = vec2_limit(vec2_sub(post, rival),
                                      keeps * ACCELERATION *
                                          square(maxf(shots->warning_s[i] - REACTION_S, 0)) / 3);
        const Vec2 to = vec2_sub(vec2_add(rival, moved), spot);
        const float distance = vec2_length(to);
        const float time_s = distance / SHOT_SPEED - REACTION_S +
                             (1 - keeps) * BLOCKERS_GAIN * minf(shots->warning_s[i], 1.5f);
        const float reach = BODY + ACCELERATION * (0.25f + 0.25f * keeps) * square(maxf(time_s, 0));
        const float ahead = maxf(to.x, 1e-3f);
        const float stretch = (goal.x - spot.x) / ahead;
        centre[i] = spot.y + to.y * stretch;
        half[i] = to.x > 0.02f ? reach * stretch * minf(distance / ahead, 4) : -1e3f;
    }
    for (int aim = 0; aim < AIMS; aim++) {
        EACH_LANE (i) {
            shots->room[aim][i] =
                minf(shots->room[aim][i],
                     (fabsf(shots->aims[aim][i] - centre[i]) - half[i]) * shots->scale[i]);
        }
    }
}

VECTORISED void rate_spots(Spots *spots, const Pass *pass)
{
    for (int first = 0; first < spots->count; first += LANES) {
        const float *x = spots->x + first;
        const float *y = spots->y + first;
        Shots shots;
        rate_passes(x, y, pass, spots->safety + first);
        open_goal(&shots, x, y, spots->stagger + first, pass);
        for (int k = 0; k < pass->crowd->count; k++) {
            cast_shadow(&shots, x, y, pass->field, pass->crowd->places[k],
                        k == pass->crowd->keeper ? 1.0f : 0.0f);
        }
        for (int aim = 1; aim < AIMS; aim++) {
            EACH_LANE (i) {
                shots.aims[0][i] =
                    shots.room[aim][i] > shots.room[0][i] ? shots.aims[aim][i] : shots.aims[0][i];
                shots.room[0][i] = maxf(shots.room[0][i], shots.room[aim][i]);
            }
        }
        const float width = 2 * pass->field->goal_half_width;
        EACH_LANE (i) {
            spots->chance[first + i] =
                ramp(shots.room[0][i], HOPELESS, SURE) * ramp(shots.scale[i] * width, 0.08f, 0.3f);
            spots->room[first + i] = shots.room[0][i];
            spots->aim[first + i] = shots.aims[0][i];
        }
    }
}
