#include "libshared/league/referee.h"

#include "libshared/base/text.h"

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

/* Silence changes no colour: the robots would be left without their stops. */
static Team color_of(const RefereeFrame *referee, const TeamParams *team)
{
    const bool blue = text_equal(referee->blue.name, team->name);
    const bool yellow = text_equal(referee->yellow.name, team->name);
    return !team->name[0] || blue == yellow ? team->color : blue ? TEAM_BLUE : TEAM_YELLOW;
}

View referee_view(const RefereeFrame *referee, const TeamParams *team, Nanos now)
{
    const Team color = color_of(referee, team);
    if (!referee_is_heard(referee, now) || !referee->has_side) {
        return (View){color, team->side};
    }
    const bool positive = (referee->blue_side == SIDE_POSITIVE) == (color == TEAM_BLUE);
    return (View){color, positive ? SIDE_POSITIVE : SIDE_NEGATIVE};
}
