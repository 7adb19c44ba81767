/* Plain loops over places, which the compiler vectorises. Every opponent's reach grows with the
 * time that the ball takes to get to it. */
#include "services/strategy/team/rating.h"

#include "libshared/math/lanes.h"
#include "libshared/physics/robot.h"

#define BODY (ROBOT_RADIUS + BALL_RADIUS)
/* An opponent is carried on by its velocity for as long as the ball takes to go this far. */
#define LONGEST_DRIFT 3.0f
/* A blocker keeps its velocity for this long at most. */
#define LONGEST_DRIFT_S 0.4f
/* While the passer turns, opponents run on, and put this share of the time to use. */
#define ALREADY_CARRIED_S 0.06f
#define LONGEST_AIMING_S 0.25f
#define TELEGRAPHED 0.2f
/* An opponent must beat the ball to its receiver by this much to take it there. */
#define TACKLING_S 0.26f
/* By how much the ball beats the quickest opponent. */
#define SURELY_CUT_S (-0.33f)
#define SURELY_SAFE_S 0.21f
/* Reach is this share of acceleration times time squared; a half is flat out. */
#define KEEPER_EFFORT 0.5f
#define BLOCKER_EFFORT 0.35f
#define KEEPER_ADVANCE 0.5f
#define POST_ROOM 2.19f
#define POST_MARGIN 0.04f
/* A shot with this much room on either side, in radians, is sure. */
#define SURE 0.051f
#define HOPELESS (-0.056f)

constexpr int AIMS = 7;

static inline float time_to_cover(float distance, float reaction_s, float acceleration)
{
    return reaction_s + sqrtf(2 * maxf(distance, 0) / acceleration);
}

static inline void rate_passes(const float *x, const float *y, const float *aiming_s,
                               const Pass *pass, float *restrict safety)
{
    const Vec2 from = pass->from;
    const Field field = *pass->field;
    const float flown = pass->chip ? CHIP_LANDS * 0.9f : 0;
    const float speed = pass->speed;
    const float acceleration = pass->crowd->acceleration;

    float spare_s[LANES];
    EACH_LANE (i) {
        spare_s[i] = 1;
    }
    for (int k = 0; k < pass->crowd->count; k++) {
        const Vec2 place = vec2_sub(pass->crowd->places[k], from);
        const Vec2 velocity = pass->crowd->velocities[k];
        const Vec2 drift = vec2_scale(pass->crowd->velocities[k], 0.7f / speed);
        /* Only their keeper may take the ball inside their area. */
        const float barred_s = k == pass->crowd->keeper ? 0 : 1;
        EACH_LANE (i) {
            const Vec2 way = {x[i] - from.x, y[i] - from.y};
            const Vec2 start = vec2_along(place, velocity,
                                          minf(aiming_s[i] - ALREADY_CARRIED_S, LONGEST_AIMING_S));
            const float reaction_s = pass->crowd->reaction_s - TELEGRAPHED * aiming_s[i];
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
            const float cut_s = time_to_cover(gap, reaction_s, acceleration) - along / speed -
                                blocked_s + (inside ? barred_s : 0);
            const float tackle_s =
                time_to_cover(vec2_distance(rival, way) - BODY, reaction_s, acceleration) -
                length / speed + TACKLING_S;
            spare_s[i] = minf(spare_s[i], minf(cut_s, tackle_s));
        }
    }
    EACH_LANE (i) {
        safety[i] = ramp(spare_s[i], SURELY_CUT_S, SURELY_SAFE_S);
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
        const float cosine = (vec2_dot(back, on) + 1e-3f) / (length * vec2_length(on) + 1e-3f);
        shots->warning_s[i] = given.delay_s + length / given.speed +
                              given.turning_s * sqrtf(ramp(cosine, ONE_TOUCH_COSINE + 0.1f, -1));
        shots->scale[i] = on.x / vec2_dot(on, on);
    }
    for (int aim = 0; aim < AIMS; aim++) {
        EACH_LANE (i) {
            shots->aims[aim][i] = post * (2 * ((float)aim + 0.5f + stagger[i]) / AIMS - 1);
            /* Posts do not move, so less room from them will do. */
            shots->room[aim][i] =
                POST_ROOM * (post - fabsf(shots->aims[aim][i])) * shots->scale[i] - POST_MARGIN;
        }
    }
}

/* The keeper has until the shot to make for its place on the bisector. */
static inline void cast_shadow(Shots *shots, const float *x, const float *y, const Field *field,
                               const Crowd *crowd, int k)
{
    const Vec2 rival = crowd->places[k];
    const Vec2 velocity = crowd->velocities[k];
    const float keeps = k == crowd->keeper ? 1.0f : 0.0f;
    const float reaction_s = crowd->reaction_s;
    const float acceleration = crowd->acceleration;
    const float foresight = (1 - keeps) * crowd->foresight;

    const float effort = keeps > 0 ? KEEPER_EFFORT : BLOCKER_EFFORT;
    const Vec2 goal = {field->half_size.x, 0};
    const float advance = KEEPER_ADVANCE * field->goal_half_width;
    float centre[LANES];
    float half[LANES];
    EACH_LANE (i) {
        const Vec2 spot = {x[i], y[i]};
        const Vec2 out = vec2_sub(spot, goal);
        const Vec2 post = vec2_along(goal, out, advance / (vec2_length(out) + 1e-6f));
        const Vec2 moved = vec2_limit(vec2_sub(post, rival),
                                      keeps * acceleration *
                                          square(maxf(shots->warning_s[i] - reaction_s, 0)) / 3);
        const Vec2 still = vec2_sub(vec2_add(rival, moved), spot);
        const float flight_s = vec2_length(still) / SHOT_SPEED;
        const float drift_s =
            clampf(shots->warning_s[i] + flight_s - CARRIED_S, -CARRIED_S, LONGEST_DRIFT_S) *
            ramp(shots->warning_s[i], 0.6f, 0.2f);
        const Vec2 to = vec2_along(still, velocity, drift_s);
        const float distance = vec2_length(to);
        const float time_s = flight_s - reaction_s + foresight * minf(shots->warning_s[i], 1.5f);
        const float reach = BODY + acceleration * effort * square(maxf(time_s, 0));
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

static inline void rate_shots(Shots *shots, const float *x, const float *y, const float *stagger,
                              const Pass *pass)
{
    open_goal(shots, x, y, stagger, pass);
    for (int k = 0; k < pass->crowd->count; k++) {
        cast_shadow(shots, x, y, pass->field, pass->crowd, k);
    }
}

static inline float chance_of(float room, float scale, float goal_width)
{
    return ramp(room, HOPELESS, SURE) * ramp(scale * goal_width, 0.08f, 0.3f);
}

VECTORISED void rate_spots(Spots *spots, const Pass *pass)
{
    const float width = 2 * pass->field->goal_half_width;

    for (int first = 0; first < spots->count; first += LANES) {
        const float *x = spots->x + first;
        const float *y = spots->y + first;
        Shots shots;
        rate_passes(x, y, spots->aiming_s + first, pass, spots->safety + first);
        rate_shots(&shots, x, y, (float[LANES]){0}, pass);
        for (int aim = 1; aim < AIMS; aim++) {
            EACH_LANE (i) {
                shots.aims[0][i] =
                    shots.room[aim][i] > shots.room[0][i] ? shots.aims[aim][i] : shots.aims[0][i];
                shots.room[0][i] = maxf(shots.room[0][i], shots.room[aim][i]);
            }
        }
        EACH_LANE (i) {
            spots->chance[first + i] = chance_of(shots.room[0][i], shots.scale[i], width);
            spots->aim[first + i] = shots.aims[0][i];
        }
    }
}

VECTORISED void rate_goal(Goal *goal, const Pass *pass)
{
    static_assert(GOAL_AIMS == AIMS * LANES, "each lane tries the aims a little farther along");
    const float width = 2 * pass->field->goal_half_width;

    float x[LANES];
    float y[LANES];
    float stagger[LANES];
    Shots shots;
    EACH_LANE (i) {
        x[i] = pass->from.x;
        y[i] = pass->from.y;
        stagger[i] = ((float)i + 0.5f) / LANES - 0.5f;
    }
    rate_shots(&shots, x, y, stagger, pass);
    for (int aim = 0; aim < AIMS; aim++) {
        EACH_LANE (i) {
            goal->aim[aim * LANES + i] = shots.aims[aim][i];
            goal->room[aim * LANES + i] = shots.room[aim][i];
            goal->chance[aim * LANES + i] = chance_of(shots.room[aim][i], shots.scale[i], width);
        }
    }
}
