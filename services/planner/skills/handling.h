/* The moves that the ball skills are made of. */
#pragma once

#include "libshared/physics/intercept.h"
#include "libshared/physics/kicks.h"
#include "libshared/physics/robot.h"
#include "services/planner/skills/skill.h"

/* Whether the ball is on this robot's dribbler. */
bool holds_ball(const SkillInput *in);

/* Whether it is there for certain, on a dribbler that will not lose it. */
bool grips_ball(const SkillInput *in);

/* The grip, brought up to date. */
Grip grip_after(Grip grip, const SkillInput *in);

/* Where the robot would come to rest if it braked now. */
Vec2 stopping_point(const SkillInput *in);

/* Gets the ball on to the dribbler, from behind if that costs little. `aim` is where it will go. */
MotionRequest collect(const SkillInput *in, Vec2 aim);

/* Stops, with the ball, and turns to a heading by going round it. */
MotionRequest turn_with_ball(const SkillInput *in, float heading);

/* Takes a gripped ball anywhere, facing any way. */
MotionRequest move_with_ball(Vec2 place, float heading);

/* Turns the ball towards a point, and pushes it there. */
MotionRequest carry_ball(const SkillInput *in, Vec2 target, float speed);

/* Where a moving ball passes nearest to a point. The time is infinite if it never does. */
Intercept ball_passing(const SkillInput *in, Vec2 point);

/* Whether the robot's centre can be at a place by about that time. */
bool can_reach(const SkillInput *in, Vec2 place, float time_s);

/* Where the mouth can cross a moving ball's path just as the ball comes, without stopping. False
 * if the ball will pass out of reach. */
bool find_crossing(const SkillInput *in, Vec2 facing, Intercept *meet);

/* Goes to a place, crossing it at that time if it could not stop there by then. */
MotionRequest be_there(const SkillInput *in, Vec2 place, float heading, float time_s);

/* Has the mouth at the meeting point, facing this way, with the dribbler running. */
MotionRequest meet_ball(const SkillInput *in, Intercept meet, Vec2 facing);

/* The heading at which a kick of a carried ball goes to the target. */
float heading_to_kick(const SkillInput *in, Vec2 target, Kicker kick);

/* The intent's kick, with its speed filled in. */
Kicker intended_kick(const SkillInput *in);

/* The nearest opponent to a point, or NULL. */
const RobotState *nearest_opponent(const WorldFrame *world, Vec2 point);
