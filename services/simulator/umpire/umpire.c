/* The way from a stoppage back to play. */
#include "services/simulator/umpire/duties.h"

#include "libshared/league/field.h"
#include "libshared/math/box.h"

#define FETCHING (400 * MILLISECOND)
#define LEAST_STOPPAGE (2 * SECOND)
#define LONGEST_STOPPAGE (10 * SECOND)
#define KICKOFF_LIMIT (10 * SECOND)
#define PLACEMENT_LIMIT (30 * SECOND)
#define FROM_LINES 0.2f
#define AT_REST 0.05f
/* The rules' distances: a ball is in play, is placed, and is near enough to need no placing. */
#define BALL_MOVED 0.05f
#define PLACED_WITHIN 0.15f
#define NEAR_ENOUGH 1.0f

constexpr int MOST_PLACEMENT_FAILURES = 5;

void umpire_command(Umpire *umpire, Call command, Nanos now)
{
    umpire->command = command;
    umpire->counter++;
    umpire->commanded_ns = now;
    umpire->deadline_ns = 0;
    umpire->running = false;
    umpire->watch = (Watch){.progress_ns = now, .in_area_ns = now};
}

Call award_call(Award award)
{
    const Call yellows[] = {[RESTART_KICKOFF] = CALL_KICKOFF_YELLOW,
                            [RESTART_FREE_KICK] = CALL_DIRECT_YELLOW,
                            [RESTART_PENALTY] = CALL_PENALTY_YELLOW};
    return award.kind == RESTART_FORCE ? CALL_FORCE_START
                                       : yellows[award.kind] + (award.team == TEAM_BLUE);
}

/* The mark is two thirds of the field's length from the goal that is attacked. */
Award penalty_for(const Umpire *umpire, const Field *field, Team team)
{
    return (Award){RESTART_PENALTY, team, {end_of(umpire, team) * field->half_size.x / 3, 0}};
}

static bool is_five_a_side(const Field *field)
{
    return field->half_size.x < field_of(DIVISION_B).half_size.x / 2;
}

/* How far from the defense areas a free kick is taken. */
static float from_areas(const Field *field)
{
    return is_five_a_side(field) ? 0.45f : 1;
}

static Vec2 legal_spot(const Field *field, Vec2 spot)
{
    spot = vec2_clamp(spot, vec2_sub(field->half_size, vec2(FROM_LINES, FROM_LINES)));
    /* The area is stretched outwards, so that the ball is never moved over the goal line. */
    const float end = copysignf(1, spot.x);
    const Box area =
        box_between(vec2(end * (field->half_size.x - field->area_depth), -field->area_half_width),
                    vec2(end * 3 * field->half_size.x, field->area_half_width));
    return box_push_out(area, spot, from_areas(field));
}

void umpire_award(Umpire *umpire, const Pitch *pitch, Award award)
{
    if (umpire->held) {
        return;
    }
    umpire->award = award;
    umpire->award.spot = legal_spot(&pitch->field, award.spot);
    umpire->placed = false;
    umpire->failed_placements = 0;
    umpire_command(umpire, CALL_STOP, pitch->now);
}

static void restart(Umpire *umpire, const Pitch *pitch, Call command)
{
    const bool free_kick = umpire->award.kind == RESTART_FREE_KICK;
    umpire_command(umpire, command, pitch->now);
    umpire->award.spot = umpire->watch.anchor = pitch->ball.position;
    umpire->running = command == CALL_FORCE_START;
    if (is_awaiting_kick(umpire)) {
        umpire->deadline_ns = pitch->now + (free_kick ? patience_of(&pitch->field) : KICKOFF_LIMIT);
    }
}

void umpire_start(Umpire *umpire, const Pitch *pitch, float half_s)
{
    *umpire = (Umpire){.award = {RESTART_KICKOFF, TEAM_BLUE},
                       .placed = true,
                       .stage = STAGE_FIRST_HALF,
                       .stage_left_ns = nanos(half_s),
                       .half_ns = nanos(half_s),
                       .sheets = {{"Blue"}, {"Yellow"}}};
    EACH_BODY (body, pitch, TEAM_BLUE) {
        umpire->full_strength += body->present;
    }
    restart(umpire, pitch, CALL_KICKOFF_BLUE);
}

static void place_by_hand(Umpire *umpire, Pitch *pitch)
{
    pitch->ball = (BallState){.position = umpire->award.spot};
    umpire->placed = true;
}

static void start_placement(Umpire *umpire, const Pitch *pitch)
{
    umpire_command(umpire, CALL_PLACEMENT_YELLOW + (umpire->award.team == TEAM_BLUE), pitch->now);
    umpire->deadline_ns = pitch->now + PLACEMENT_LIMIT;
    umpire->sheets[umpire->award.team].tally.placements++;
}

void umpire_overrule(Umpire *umpire, Pitch *pitch, Call command)
{
    const Team team = command % 2 ? TEAM_BLUE : TEAM_YELLOW;
    const bool placement = command >= CALL_PLACEMENT_YELLOW;
    if (command == CALL_KICKOFF_BLUE || command == CALL_KICKOFF_YELLOW) {
        umpire->award = (Award){RESTART_KICKOFF, team};
        place_by_hand(umpire, pitch);
    } else if (command == CALL_PENALTY_BLUE || command == CALL_PENALTY_YELLOW) {
        umpire->award = penalty_for(umpire, &pitch->field, team);
        place_by_hand(umpire, pitch);
    } else if (placement || (command >= CALL_DIRECT_YELLOW && command <= CALL_INDIRECT_BLUE)) {
        umpire->award =
            (Award){RESTART_FREE_KICK, team, legal_spot(&pitch->field, umpire->award.spot)};
    } else if (command == CALL_FORCE_START) {
        umpire->award.kind = RESTART_FORCE;
    }
    umpire->held = command <= CALL_STOP || (command >= CALL_TIMEOUT_YELLOW && !placement);
    if (placement) {
        start_placement(umpire, pitch);
    } else {
        restart(umpire, pitch, command);
    }
}

static bool needs_placing(const Pitch *pitch, Vec2 spot)
{
    const Vec2 ball = pitch->ball.position;
    const Vec2 half = pitch->field.half_size;
    return vec2_length(pitch->ball.velocity) > AT_REST ||
           vec2_distance(ball, spot) >= NEAR_ENOUGH || fabsf(ball.x) > half.x ||
           fabsf(ball.y) > half.y ||
           outside_area(&pitch->field, copysignf(1, ball.x), ball) <
               0.7f * from_areas(&pitch->field);
}

/* People place for kick-offs, penalties and all of 5 v 5, and fetch a ball from where robots need
 * not. */
static bool is_for_people(const Umpire *umpire, const Pitch *pitch)
{
    const Field *field = &pitch->field;
    const Vec2 ball = {fabsf(pitch->ball.position.x), fabsf(pitch->ball.position.y)};
    const bool in_corner =
        ball.x > field->walls.x - 0.2f &&
        (ball.y > field->walls.y - 0.2f || ball.y < field->goal_half_width + 0.22f);
    const bool in_goal = ball.x > field->half_size.x && ball.y < field->goal_half_width;
    return is_five_a_side(field) || umpire->award.kind == RESTART_KICKOFF ||
           umpire->award.kind == RESTART_PENALTY || umpire->failed_placements == 2 ||
           umpire->sheets[umpire->award.team].placement_failures >= MOST_PLACEMENT_FAILURES ||
           ball.x > field->walls.x || ball.y > field->walls.y || in_corner || in_goal;
}

static bool is_ready(const Umpire *umpire, const Pitch *pitch)
{
    return is_lined_up(umpire, pitch, TEAM_BLUE) && is_lined_up(umpire, pitch, TEAM_YELLOW);
}

static void watch_stoppage(Umpire *umpire, Pitch *pitch, Nanos waited)
{
    if (umpire->placed) {
        const bool prepares =
            umpire->award.kind == RESTART_KICKOFF || umpire->award.kind == RESTART_PENALTY;
        if (waited > LEAST_STOPPAGE && needs_placing(pitch, umpire->award.spot)) {
            place_by_hand(umpire, pitch);
        } else if (waited > LONGEST_STOPPAGE ||
                   (waited > LEAST_STOPPAGE && (prepares || is_ready(umpire, pitch)))) {
            if (prepares) {
                place_by_hand(umpire, pitch);
            }
            restart(umpire, pitch, award_call(umpire->award));
        }
    } else if (waited > FETCHING && is_for_people(umpire, pitch)) {
        place_by_hand(umpire, pitch);
    } else if (waited > FETCHING &&
               (vec2_length(pitch->ball.velocity) < 0.5f || waited > LEAST_STOPPAGE)) {
        umpire->placed = !needs_placing(pitch, umpire->award.spot);
        if (!umpire->placed) {
            start_placement(umpire, pitch);
        }
    }
}

static void watch_placement(Umpire *umpire, Pitch *pitch, Nanos waited)
{
    const Team team = umpire->award.team;
    Sheet *sheet = &umpire->sheets[team];
    const bool there = vec2_distance(pitch->ball.position, umpire->award.spot) < PLACED_WITHIN &&
                       vec2_length(pitch->ball.velocity) < AT_REST;
    const float room = umpire->award.kind == RESTART_FREE_KICK ? 0.05f + BALL_RADIUS : 0.5f;
    if (there && waited > LEAST_STOPPAGE && distance_to_ball(pitch, team) > room) {
        sheet->tally.placed++;
        sheet->placement_failures -= sheet->placement_failures > 0;
        umpire->placed = true;
        if (is_ready(umpire, pitch)) {
            restart(umpire, pitch, award_call(umpire->award));
        } else {
            umpire_command(umpire, CALL_STOP, pitch->now);
        }
    } else if (pitch->now > umpire->deadline_ns) {
        const uint32_t failed = umpire->failed_placements + 1;
        sheet->placement_failures++;
        umpire_call(umpire, pitch, EVENT_PLACEMENT_FAILED, team);
        umpire_award(umpire, pitch,
                     (Award){umpire->award.kind, team_other(team), umpire->award.spot});
        umpire->failed_placements = failed;
    } else if (vec2_length(pitch->ball.velocity) < AT_REST && waited < 2 * LEAST_STOPPAGE &&
               is_for_people(umpire, pitch)) {
        /* It has rolled on into a corner. */
        sheet->tally.placements--;
        umpire_command(umpire, CALL_STOP, pitch->now);
    }
}

static void watch_restart(Umpire *umpire, const Pitch *pitch)
{
    const bool late = pitch->now > umpire->deadline_ns;
    if (late && umpire->award.kind != RESTART_PENALTY) {
        umpire_call(umpire, pitch, EVENT_KICK_NOT_TAKEN, umpire->award.team);
    }
    if (late || vec2_distance(pitch->ball.position, umpire->award.spot) > BALL_MOVED) {
        const bool touched = pitch->last_touch.time_ns > umpire->commanded_ns &&
                             pitch->last_touch.team == umpire->award.team;
        umpire->running = true;
        umpire->watch.progress_ns = pitch->now;
        umpire->watch.taker = touched && !late && umpire->award.kind != RESTART_PENALTY
                                  ? pitch->last_touch
                                  : (Touch){0};
        umpire->watch.penalty_x =
            end_of(umpire, team_other(umpire->award.team)) * umpire->award.spot.x;
    }
}

void umpire_step(Umpire *umpire, Pitch *pitch, Random *random)
{
    watch_robots(umpire, pitch);
    scorer_watch(&umpire->scorer, pitch, umpire->running || is_awaiting_kick(umpire),
                 end_of(umpire, TEAM_BLUE),
                 (Tally *[]){&umpire->sheets[0].tally, &umpire->sheets[1].tally});
    if (umpire->held) {
        return;
    }
    run_clock(umpire, pitch);
    watch_team_sizes(umpire, pitch);
    const Nanos waited = pitch->now - umpire->commanded_ns;
    if (umpire->running) {
        watch_touches(umpire, pitch);
        if (umpire->running) {
            watch_ball(umpire, pitch, random);
        }
    } else if (is_awaiting_kick(umpire)) {
        watch_restart(umpire, pitch);
    } else if (umpire->command == CALL_STOP) {
        watch_stoppage(umpire, pitch, waited);
    } else if (is_placing(umpire)) {
        watch_placement(umpire, pitch, waited);
    } else if (umpire->command != CALL_HALT &&
               (waited > LONGEST_STOPPAGE ||
                (waited > LEAST_STOPPAGE && is_ready(umpire, pitch)))) {
        restart(umpire, pitch, CALL_NORMAL_START);
    }
}
