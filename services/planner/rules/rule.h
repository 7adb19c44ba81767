/* For the rules themselves. To add one: a function, and a row in rules.c. */
#pragma once

#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/robot.h"
#include "services/planner/rules/rules.h"

/* Kept beyond each legal distance, for tracking error. */
#define ALLOWANCE 0.05f

typedef void Rule(Ruling *ruling);

/* reflexes.c */
Rule dribble_on_contact;
Rule kick_only_the_ball;
Rule back_off;
/* areas.c */
Rule keep_from_walls;
Rule keep_out_of_their_area;
Rule keep_out_of_our_area;
/* restarts.c */
Rule slow_down_in_stop;
Rule keep_from_a_dead_ball;
Rule line_up_for_kickoff;
Rule line_up_for_penalty;
Rule clear_the_corridor;
/* ball.c */
Rule limit_ball_speed;
Rule touch_once;
Rule limit_dribbling;
/* robots.c */
Rule keep_from_opponents;
Rule limit_crash_speed;

/* target.c. Whether a robot there is clear of the walls and the boxes. */
bool is_free_place(const Course *course, Vec2 point);
/* Moves the target out of whatever stands on it. */
void settle_target(Ruling *ruling);

/* ruling.c. Each change is reported with its reason if it makes a difference. */
void ruling_report(Ruling *ruling, Correction reason);
void ruling_move_target(Ruling *ruling, Vec2 to, Correction reason);
void ruling_limit_speed(Ruling *ruling, float speed, Correction reason);
void ruling_add_box(Ruling *ruling, Box box, Correction reason);
void ruling_add_disc(Ruling *ruling, Vec2 position, Vec2 velocity, float radius, Correction reason);

/* Keeps the robot's edge this far from the ball's centre, and its kicker and dribbler off. */
void ruling_forbid_ball(Ruling *ruling, float distance, Correction reason);

static inline bool ruling_is_placing(const Ruling *ruling)
{
    const Game *game = &ruling->world->game;
    return game->phase == PHASE_PLACEMENT && game->ours;
}
