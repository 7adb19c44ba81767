#include "services/simulator/umpire.h"

#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/league/wire.h"
#include "libshared/physics/ball.h"
#include "schemas/proto/referee.pb-c.h"

#define FETCHING (400 * MILLISECOND)
#define STOPPAGE (2 * SECOND)
#define PREPARATION (3 * SECOND)
#define STALEMATE (5 * SECOND)
#define PROGRESS 0.2f
#define FROM_LINES 0.2f
#define FROM_AREAS 1.0f

static void call(Umpire *umpire, Call command, Nanos now)
{
    umpire->command = command;
    umpire->counter++;
    umpire->commanded_ns = umpire->progress_ns = now;
}

static void stop_for(Umpire *umpire, const Pitch *pitch, Call next, Vec2 spot)
{
    const Field *field = &pitch->field;
    spot = vec2_clamp(spot, vec2_sub(field->half_size, vec2(FROM_LINES, FROM_LINES)));
    Box area = field_defense_area(field, copysignf(1, spot.x));
    /* Stretched outwards, so that the ball is never moved out of it over the goal line. */
    area.centre.x += copysignf(field->half_size.x, spot.x);
    area.half.x += field->half_size.x;
    umpire->spot = box_push_out(area, spot, FROM_AREAS);
    umpire->next = next;
    umpire->placed = false;
    call(umpire, CALL_STOP, pitch->now);
}

Umpire umpire_start(const Pitch *pitch)
{
    Umpire umpire = {.next = CALL_NORMAL_START, .placed = true};
    for (int id = 0; id < MAX_ROBOTS; id++) {
        umpire.robots_allowed += pitch->robots[TEAM_BLUE][id].present;
    }
    call(&umpire, CALL_KICKOFF_BLUE, pitch->now);
    return umpire;
}

static void ball_left_field(Umpire *umpire, const Pitch *pitch)
{
    const Field *field = &pitch->field;
    Vec2 ball = pitch->ball.position;
    const Team defenders = ball.x < 0 ? TEAM_BLUE : TEAM_YELLOW;
    const Team awarded = team_other(pitch->last_touch);
    if (fabsf(ball.x) > field->half_size.x) {
        if (fabsf(ball.y) < field->goal_half_width && pitch->ball.height < GOAL_HEIGHT) {
            umpire->goals[team_other(defenders)]++;
            stop_for(umpire, pitch,
                     defenders == TEAM_BLUE ? CALL_KICKOFF_BLUE : CALL_KICKOFF_YELLOW, vec2(0, 0));
            return;
        }
        ball = vec2(copysignf(field->half_size.x - (awarded == defenders ? 1.0f : 0), ball.x),
                    copysignf(field->half_size.y, ball.y));
    }
    stop_for(umpire, pitch, awarded == TEAM_BLUE ? CALL_DIRECT_BLUE : CALL_DIRECT_YELLOW, ball);
}

static void watch_play(Umpire *umpire, const Pitch *pitch, Random *random)
{
    const Vec2 ball = pitch->ball.position;
    if (vec2_distance(ball, umpire->anchor) > PROGRESS) {
        umpire->anchor = ball;
        umpire->progress_ns = pitch->now;
    }
    if (!field_contains(&pitch->field, ball, BALL_RADIUS)) {
        ball_left_field(umpire, pitch);
    } else if (pitch->now - umpire->progress_ns > STALEMATE) {
        /* Dropped a little way off, or the same two robots would meet in the same way. */
        stop_for(umpire, pitch, CALL_FORCE_START,
                 vec2_add(ball, vec2_polar(random_between(random, -PI, PI), 1)));
    }
}

static bool prepares_kick(Call command)
{
    return command >= CALL_KICKOFF_YELLOW && command <= CALL_PENALTY_BLUE;
}

void umpire_overrule(Umpire *umpire, Pitch *pitch, Call command)
{
    const float half_length = pitch->field.half_size.x;
    /* The penalty mark is two thirds of the field's length from the goal that is attacked. */
    const float mark_x = command == CALL_PENALTY_BLUE ? -half_length / 3 : half_length / 3;
    if (prepares_kick(command)) {
        pitch->ball = (BallState){.position.x = command >= CALL_PENALTY_YELLOW ? mark_x : 0};
    }
    umpire->held = call_halts(command) || call_limits_speed(command);
    call(umpire, command, pitch->now);
}

void umpire_step(Umpire *umpire, Pitch *pitch, Random *random)
{
    const Nanos waited = pitch->now - umpire->commanded_ns;
    if (umpire->held) {
        return;
    }
    if (prepares_kick(umpire->command)) {
        if (waited > PREPARATION) {
            call(umpire, CALL_NORMAL_START, pitch->now);
        }
    } else if (umpire->command != CALL_STOP) {
        watch_play(umpire, pitch, random);
    } else if (!umpire->placed && waited > FETCHING) {
        pitch->ball = (BallState){.position = umpire->spot};
        umpire->placed = true;
    } else if (waited > STOPPAGE) {
        call(umpire, umpire->next, pitch->now);
    }
}

static Wire__RefereeTeam describe_team(const Umpire *umpire, Team team, char *name)
{
    Wire__RefereeTeam sheet = WIRE__REFEREE_TEAM__INIT;
    sheet.name = name;
    WIRE_SET(sheet, score, umpire->goals[team]);
    WIRE_SET(sheet, max_robots, umpire->robots_allowed);
    sheet.has_red_cards = sheet.has_yellow_cards = sheet.has_keeper = true;
    sheet.has_timeouts = sheet.has_timeout_left = true;
    return sheet;
}

void umpire_announce(const Umpire *umpire, Nanos now, Packet *packet)
{
    Wire__RefereeTeam blue = describe_team(umpire, TEAM_BLUE, "Blue");
    Wire__RefereeTeam yellow = describe_team(umpire, TEAM_YELLOW, "Yellow");
    Wire__RefereePacket message = WIRE__REFEREE_PACKET__INIT;
    WIRE_SET(message, sent, (uint64_t)now / 1000);
    WIRE_SET(message, stage, STAGE_FIRST_HALF);
    WIRE_SET(message, command, umpire->command);
    WIRE_SET(message, counter, umpire->counter);
    WIRE_SET(message, commanded, (uint64_t)umpire->commanded_ns / 1000);
    WIRE_SET(message, blue_is_positive, false);
    message.blue = &blue;
    message.yellow = &yellow;
    wire_pack(&message.base, packet);
}
