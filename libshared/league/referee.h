/* What the referee's last word means now. World and radio must agree on this. */
#pragma once

#include "schemas/frames.h"

/* The rules' limits at a stoppage. */
#define STOP_SPEED_LIMIT 1.5f
#define STOP_BALL_DISTANCE 0.5f
#define STOP_AREA_DISTANCE 0.2f

/* What a process left in its ring longer ago than this is from another match. */
#define MATCH_MEMORY (60 * SECOND)

/* Whether the referee has spoken in the last two seconds. */
bool referee_is_heard(const RefereeFrame *referee, Nanos now);

/* The command in force. Silence is HALT, except in practice mode. */
Call referee_call(const RefereeFrame *referee, const ParamsFrame *settings, Nanos now);

/* Whether robots must stand still: in HALT, and in a time-out, when people are on the field. */
bool call_halts(Call call);

/* Whether the speed limit of STOP applies. */
bool call_limits_speed(Call call);

/* Our colour and side: the referee's word where it gives one, else the config's. */
View referee_view(const RefereeFrame *referee, const TeamParams *team, Nanos now);

static inline bool view_equal(View a, View b)
{
    return a.team == b.team && a.side == b.side;
}

/* Turns a vector between the cameras' frame and ours, either way. */
static inline Vec2 view_vector(View view, Vec2 vector)
{
    return view.side == SIDE_POSITIVE ? vec2_scale(vector, -1) : vector;
}

static inline RobotState view_robot(View view, RobotState robot)
{
    return (RobotState){view_vector(view, robot.position), view_vector(view, robot.velocity),
                        angle_wrap(robot.heading + (view.side == SIDE_POSITIVE ? PI : 0)),
                        robot.spin};
}

static inline BallState view_ball(View view, BallState ball)
{
    ball.position = view_vector(view, ball.position);
    ball.velocity = view_vector(view, ball.velocity);
    return ball;
}

static inline Team team_other(Team team)
{
    return team == TEAM_BLUE ? TEAM_YELLOW : TEAM_BLUE;
}

static inline const TeamSheet *referee_sheet(const RefereeFrame *referee, Team team)
{
    return team == TEAM_BLUE ? &referee->blue : &referee->yellow;
}
