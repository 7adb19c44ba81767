#include "libshared/league/referee.h"

#define LONGEST_SILENCE (2 * SECOND)

bool referee_is_heard(const RefereeFrame *referee, Nanos now)
{
    return referee->stamp.seq != 0 && now - referee->stamp.now_ns <= LONGEST_SILENCE;
}

Call referee_call(const RefereeFrame *referee, const ParamsFrame *settings, Nanos now)
{
    if (referee_is_heard(referee, now)) {
        return referee->command;
    }
    /* A referee who halts a practice and then drops out has not released the robots. */
    const bool left_halted =
        referee->stamp.now_ns > settings->stamp.now_ns && call_halts(referee->command);
    return settings->params.referee.practice && !left_halted ? CALL_FORCE_START : CALL_HALT;
}

bool call_halts(Call call)
{
    return call == CALL_HALT || call == CALL_TIMEOUT_BLUE || call == CALL_TIMEOUT_YELLOW;
}

bool call_limits_speed(Call call)
{
    return call == CALL_STOP || call == CALL_GOAL_BLUE || call == CALL_GOAL_YELLOW;
}

View referee_view(const RefereeFrame *referee, const TeamParams *team, Nanos now)
{
    if (!referee_is_heard(referee, now) || !referee->has_side) {
        return (View){team->color, team->side};
    }
    const bool positive = (referee->blue_side == SIDE_POSITIVE) == (team->color == TEAM_BLUE);
    return (View){team->color, positive ? SIDE_POSITIVE : SIDE_NEGATIVE};
}
