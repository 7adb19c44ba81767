/* What the referee's parts call each other with. */
#pragma once

#include "libshared/league/referee.h"
#include "libshared/physics/robot.h"
#include "services/simulator/umpire/umpire.h"

#define EACH_BODY(body, pitch, team)                                                               \
    for (const Body *(body) = (pitch)->robots[team]; (body) < (pitch)->robots[team] + MAX_ROBOTS;  \
         (body)++)

constexpr int KEEPER_ID = 0;

/* The sign of x at a team's own goal. */
static inline float end_of(const Umpire *umpire, Team team)
{
    return (team == TEAM_BLUE) == umpire->blue_is_positive ? 1.0f : -1.0f;
}

/* How far a point is outside the defense area at one end; negative inside. */
static inline float outside_area(const Field *field, float end, Vec2 point)
{
    const float x =
        fabsf(end * point.x - field->half_size.x + field->area_depth / 2) - field->area_depth / 2;
    const float y = fabsf(point.y) - field->area_half_width;
    return x > 0 && y > 0 ? hypotf(x, y) : maxf(x, y);
}

static inline bool is_division_a(const Field *field)
{
    return field->half_size.x > 5.25f;
}

/* The limit for free kicks, a keeper's hold and no progress. */
static inline Nanos patience_of(const Field *field)
{
    return (is_division_a(field) ? 5 : 10) * SECOND;
}

static inline bool is_placing(const Umpire *umpire)
{
    return umpire->command == CALL_PLACEMENT_BLUE || umpire->command == CALL_PLACEMENT_YELLOW;
}

/* Whether the restart has been released and not yet taken. */
static inline bool is_awaiting_kick(const Umpire *umpire)
{
    return !umpire->running &&
           (umpire->command == CALL_NORMAL_START ||
            (umpire->command >= CALL_DIRECT_YELLOW && umpire->command <= CALL_INDIRECT_BLUE));
}

/* umpire.c */
void umpire_command(Umpire *umpire, Call command, Nanos now);
Call award_call(Award award);
Award penalty_for(const Umpire *umpire, const Field *field, Team team);

/* cards.c. Calls an event against a team, unless it has just been. Returns whether it did. */
bool umpire_call(Umpire *umpire, const Pitch *pitch, Event event, Team team);
/* The same, and the other team gets a free kick there. */
void umpire_punish(Umpire *umpire, const Pitch *pitch, Event event, Team team, Vec2 where);
void watch_team_sizes(Umpire *umpire, Pitch *pitch);

/* robot_fouls.c */
void watch_robots(Umpire *umpire, const Pitch *pitch);
/* Whether a team stands where the coming restart allows. */
bool is_lined_up(const Umpire *umpire, const Pitch *pitch, Team team);
/* From the nearest edge of a team's robots to the ball's centre. */
float distance_to_ball(const Pitch *pitch, Team team);

/* touches.c and ball_events.c, while the ball is in play. */
void watch_touches(Umpire *umpire, const Pitch *pitch);
void watch_ball(Umpire *umpire, const Pitch *pitch, Random *random);

/* stages.c */
void run_clock(Umpire *umpire, Pitch *pitch);
/* Ends a goal, or a penalty that failed, with whatever comes next. */
void after_attempt(Umpire *umpire, const Pitch *pitch, Team attackers, bool scored);
