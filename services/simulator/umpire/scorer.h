/* A match's statistics. */
#pragma once

#include "services/simulator/pitch.h"

/* EVENT(id, name, whether it raises the foul counter) */
// clang-format off
#define EVENTS(EVENT)                                                                              \
    EVENT(EVENT_BALL_OUT,          "ball_out",               false)                                \
    EVENT(EVENT_AIMLESS_KICK,      "aimless_kick",           false)                                \
    EVENT(EVENT_DOUBLE_TOUCH,      "double_touch",           false)                                \
    EVENT(EVENT_DEFENDER_IN_AREA,  "defender_in_area",       false)                                \
    EVENT(EVENT_NEAR_THEIR_AREA,   "too_near_their_area",    true)                                 \
    EVENT(EVENT_BOUNDARY_CROSSING, "boundary_crossing",      true)                                 \
    EVENT(EVENT_DRIBBLING,         "dribbling",              true)                                 \
    EVENT(EVENT_TOUCH_IN_AREA,     "touch_in_their_area",    true)                                 \
    EVENT(EVENT_BALL_SPEED,        "ball_speed",             true)                                 \
    EVENT(EVENT_CRASH,             "crash",                  true)                                 \
    EVENT(EVENT_PUSHING,           "pushing",                true)                                 \
    EVENT(EVENT_NEAR_THE_KICK,     "too_near_the_kick",      true)                                 \
    EVENT(EVENT_SPEED_IN_STOP,     "speed_in_stop",          true)                                 \
    EVENT(EVENT_INTERFERENCE,      "placement_interference", true)                                 \
    EVENT(EVENT_KEEPER_HELD_BALL,  "keeper_held_ball",       true)                                 \
    EVENT(EVENT_OUT_OF_POSITION,   "out_of_position",        false)                                \
    EVENT(EVENT_INVALID_GOAL,      "invalid_goal",           false)                                \
    EVENT(EVENT_PENALTY_FAILED,    "penalty_failed",         false)                                \
    EVENT(EVENT_PLACEMENT_FAILED,  "placement_failed",       false)                                \
    EVENT(EVENT_KICK_NOT_TAKEN,    "kick_not_taken",         false)                                \
    EVENT(EVENT_NO_PROGRESS,       "no_progress",            false)                                \
    EVENT(EVENT_TOO_MANY_ROBOTS,   "too_many_robots",        false)

#define EVENT_ID(id, name, counted) id,
typedef enum { EVENTS(EVENT_ID) EVENT_COUNT } Event;
// clang-format on

typedef struct {
    const char *name;
    bool counted;
} EventKind;

extern const EventKind EVENT_KINDS[EVENT_COUNT];

typedef struct {
    /* A passing goal follows a pass, with no opponent's kick or stoppage in between. */
    uint32_t goals, passing_goals;
    /* A shot is a kick that would reach the goal; a pass, one that a teammate touches next. */
    uint32_t shots, passes;
    /* Playing time for which it had touched the ball last. */
    Nanos possession_ns;
    uint32_t placements, placed;
    uint32_t fouls, yellow_cards, red_cards;
    uint32_t events[EVENT_COUNT];
} Tally;

typedef struct {
    Touch kick;
    Vec2 kicked_from;
    /* By colour, in the move under way. */
    uint32_t passes[2];
} Scorer;

/* `blue_end` is the sign of x at blue's goal, and `tallies` are by colour. */
void scorer_watch(Scorer *scorer, const Pitch *pitch, bool playing, float blue_end,
                  Tally *const *tallies);
