/* A Gaussian over a few numbers, taken one measurement at a time. Unlike the overhead cameras'
 * filter it keeps the axes apart: a robot's own camera knows bearings far better than ranges. */
#pragma once

#include "libshared/math/vec2.h"

constexpr int UNKNOWNS = 7;

/* A change of the unknowns, or how much a measurement depends on each. */
typedef struct {
    float of[UNKNOWNS];
} Blend;

typedef struct {
    float mean[UNKNOWNS];
    float covariance[UNKNOWNS][UNKNOWNS];
} Belief;

/* With independent errors of these deviations. */
Belief belief_start(Blend mean, Blend doubts);

/* Adds an error of which `deviation` is one standard deviation. */
void belief_blur(Belief *belief, Blend deviation);

/* One unknown's error gains so many times another's. */
void belief_couple(Belief *belief, int to, int from, float factor);

float belief_variance(const Belief *belief, Blend blend);

/* `surprise` is the measurement less what the mean predicts. */
void belief_correct(Belief *belief, Blend blend, float surprise, float doubt);

/* The first two unknowns are always a place. */
static inline Vec2 belief_place(const Belief *belief)
{
    return vec2(belief->mean[0], belief->mean[1]);
}

/* A sight, as a point with its errors along the ray and across it. */
typedef struct {
    Vec2 point, ray;
    float along_doubt, across_doubt, confidence;
} Spot;

/* In standard deviations, squared. */
float belief_misfit(const Belief *belief, const Spot *spot);

/* Takes in a sight of the place. */
void belief_see(Belief *belief, const Spot *spot);
