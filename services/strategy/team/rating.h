/* Rates many places at once, as the end of a pass and as the start of a shot. */
#pragma once

#include "schemas/frames.h"

constexpr int MAX_SPOTS = 64;
constexpr int GOAL_AIMS = 56;

/* The opponents. */
typedef struct {
    int count;
    Vec2 places[MAX_ROBOTS], velocities[MAX_ROBOTS];
    /* The index of their keeper, or negative. */
    int keeper;
    /* What they are taken to be able to do. */
    float acceleration, reaction_s, foresight;
} Crowd;

/* How the ball gets to the places that are rated. */
typedef struct {
    const Field *field;
    const Crowd *crowd;
    Vec2 from;
    /* Until the ball leaves `from`, and its mean speed from there. */
    float delay_s, speed;
    bool chip;
    /* What it takes to turn from a pass to a shot the opposite way. */
    float turning_s;
} Pass;

typedef struct {
    int count;
    float x[MAX_SPOTS], y[MAX_SPOTS];
    /* How long the passer takes to turn to it. */
    float aiming_s[MAX_SPOTS];

    /* The chance that the pass arrives; that a shot then scores; and the y to aim that shot at. */
    float safety[MAX_SPOTS], chance[MAX_SPOTS], aim[MAX_SPOTS];
} Spots;

/* A shot's mean speed. */
#define SHOT_SPEED 5.4f
/* A chip first lands at this share of its pass, and has settled by the end. */
#define CHIP_LANDS 0.58f
/* Opponents are taken to keep their velocity this long before they react. */
#define CARRIED_S 0.12f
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

/* Fills in each spot's safety, chance and aim. */
void rate_spots(Spots *spots, const Pass *pass);

/* Shots from one place, from post to post. */
typedef struct {
    /* The y aimed at; its angle to the nearest post or blocker's reach; its chance of scoring. */
    float aim[GOAL_AIMS], room[GOAL_AIMS], chance[GOAL_AIMS];
} Goal;

/* From pass->from, after pass->delay_s. */
void rate_goal(Goal *goal, const Pass *pass);

/* What having the ball at a place is worth, with no shot on: a share of a goal. */
static inline float place_worth(const Field *field, Vec2 point)
{
    const float distance = vec2_length(vec2(field->half_size.x - point.x, 0.8f * point.y));
    return 0.03f + 0.15f * ramp(distance, 1.9f * field->half_size.x, 0.55f * field->half_size.x);
}
