/* Rates many places at once, as the end of a pass and as the start of a shot. */
#pragma once

#include "schemas/frames.h"

enum {
    MAX_SPOTS = 64
};

typedef struct {
    int count;
    Vec2 places[MAX_ROBOTS], velocities[MAX_ROBOTS];
    /* The index of their keeper, or negative. */
    int keeper;
} Crowd;

typedef struct {
    const Field *field;
    const Crowd *crowd;
    Vec2 from;
    /* Until the ball leaves `from`, and its mean speed from there. */
    float delay_s, speed;
    bool chip;
} Pass;

typedef struct {
    int count;
    float x[MAX_SPOTS], y[MAX_SPOTS];
    /* From -0.5 to 0.5: shifts the aims that are tried, as a share of their spacing. */
    float stagger[MAX_SPOTS];
    /* The chance that the pass arrives; that a shot then scores; and the y to aim that shot at. */
    float safety[MAX_SPOTS], chance[MAX_SPOTS], aim[MAX_SPOTS];
    /* That shot's angle to the nearest blocker's reach. */
    float room[MAX_SPOTS];
} Spots;

/* A chip first lands at this share of its pass, and has settled by the end. */
#define CHIP_LANDS 0.58f
/* The cosine of the widest angle between a pass and a kick at the first touch. */
#define ONE_TOUCH_COSINE 0.3f

static inline void spots_add(Spots *spots, Vec2 point)
{
    spots->x[spots->count] = point.x;
    spots->y[spots->count++] = point.y;
}

static inline Vec2 spot_at(const Spots *spots, int i)
{
    return vec2(spots->x[i], spots->y[i]);
}

void rate_spots(Spots *spots, const Pass *pass);

/* What having the ball at a place is worth, with no shot on: a share of a goal. */
static inline float place_worth(const Field *field, Vec2 point)
{
    const float distance = vec2_length(vec2(field->half_size.x - point.x, 0.8f * point.y));
    return 0.03f + 0.15f * ramp(distance, 1.9f * field->half_size.x, 0.55f * field->half_size.x);
}
