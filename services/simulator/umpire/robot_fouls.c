/* Fouls of position, speed and contact. Distances are from a robot's edge. */
#include "services/simulator/umpire/duties.h"

#define GRACE (2 * SECOND)
#define STOP_SPEED 1.5f
#define FROM_BALL 0.5f
#define FROM_AREA 0.2f
#define CIRCLE 0.5f
#define BEHIND_PENALTY 1.0f
#define CRASH_SPEED 1.5f
#define SHARED_BLAME 0.3f
#define LONGEST_PUSH 0.2f
#define CONTACT_BREAKS (50 * MILLISECOND)

float distance_to_ball(const Pitch *pitch, Team team)
{
    float least = INFINITY;
    EACH_BODY (body, pitch, team) {
        least = body->present
                    ? minf(least, vec2_distance(body->state.position, pitch->ball.position))
                    : least;
    }
    return least - ROBOT_RADIUS;
}

static bool is_near_their_area(const Umpire *umpire, const Pitch *pitch, Team team)
{
    bool near = false;
    EACH_BODY (body, pitch, team) {
        near |= body->present && outside_area(&pitch->field, -end_of(umpire, team),
                                              body->state.position) < FROM_AREA + ROBOT_RADIUS;
    }
    return near;
}

static bool is_set_for_kickoff(const Umpire *umpire, const Pitch *pitch, Team team)
{
    int in_circle = 0;
    bool over = false;
    EACH_BODY (body, pitch, team) {
        const Vec2 place = body->state.position;
        in_circle += body->present && vec2_length(place) < CIRCLE + ROBOT_RADIUS;
        /* The league's game controller does not start until even the taker is in its own half. */
        const bool may_cross =
            umpire->command == CALL_NORMAL_START && vec2_length(place) < CIRCLE + ROBOT_RADIUS;
        over |= body->present && !may_cross && end_of(umpire, team) * place.x < ROBOT_RADIUS;
    }
    return !over && in_circle <= (team == umpire->award.team);
}

static bool is_set_for_penalty(const Umpire *umpire, const Pitch *pitch, Team team)
{
    const bool attacking = team == umpire->award.team;
    const float attacked = -end_of(umpire, umpire->award.team);
    int ahead = 0;
    EACH_BODY (body, pitch, team) {
        const Vec2 place = body->state.position;
        if (body->present && !attacking && body == &pitch->robots[team][KEEPER_ID]) {
            ahead += !umpire->running &&
                     (fabsf(attacked * place.x - pitch->field.half_size.x) > ROBOT_RADIUS ||
                      fabsf(place.y) > pitch->field.goal_half_width);
        } else {
            ahead += body->present &&
                     attacked * (umpire->award.spot.x - place.x) < BEHIND_PENALTY + ROBOT_RADIUS;
        }
    }
    return ahead <= attacking;
}

bool is_lined_up(const Umpire *umpire, const Pitch *pitch, Team team)
{
    const Award award = umpire->award;
    if (award.kind == RESTART_KICKOFF) {
        return is_set_for_kickoff(umpire, pitch, team);
    }
    if (award.kind == RESTART_PENALTY) {
        return is_set_for_penalty(umpire, pitch, team);
    }
    return (award.kind == RESTART_FREE_KICK && team == award.team) ||
           distance_to_ball(pitch, team) > FROM_BALL;
}

/* Only what both robots move along the line between them counts, not one sliding past the other. */
static void watch_push(Umpire *umpire, const Pitch *pitch, const Bump *bump)
{
    const float blue =
        vec2_dot(pitch->robots[TEAM_BLUE][bump->ids[TEAM_BLUE]].state.velocity, bump->normal);
    const float yellow =
        vec2_dot(pitch->robots[TEAM_YELLOW][bump->ids[TEAM_YELLOW]].state.velocity, bump->normal);
    Push *push = &umpire->watch.pushes[bump->ids[TEAM_BLUE]][bump->ids[TEAM_YELLOW]];
    const Nanos since = pitch->now - push->seen_ns;
    const float together = maxf(minf(blue, yellow), 0) + minf(maxf(blue, yellow), 0);
    const float shoved = since > CONTACT_BREAKS ? 0 : push->distance + together * seconds(since);
    *push = (Push){pitch->now, shoved};
    if (umpire->running && fabsf(shoved) > LONGEST_PUSH) {
        umpire_punish(umpire, pitch, EVENT_PUSHING, shoved > 0 ? TEAM_BLUE : TEAM_YELLOW,
                      pitch->ball.position);
    }
}

static void watch_bumps(Umpire *umpire, const Pitch *pitch)
{
    for (const Bump *bump = pitch->bumps; bump < pitch->bumps + pitch->bump_count; bump++) {
        for (Team team = TEAM_BLUE; team <= TEAM_YELLOW; team++) {
            if (bump->closing > CRASH_SPEED &&
                bump->speeds[team] > bump->speeds[team_other(team)] - SHARED_BLAME) {
                umpire_call(umpire, pitch, EVENT_CRASH, team);
            }
        }
        watch_push(umpire, pitch, bump);
    }
}

static void watch_speeds(Umpire *umpire, const Pitch *pitch, Team team)
{
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const Body *body = &pitch->robots[team][id];
        if (body->present && vec2_length(body->state.velocity) > STOP_SPEED &&
            !(umpire->watch.speeders[team] >> id & 1)) {
            umpire->watch.speeders[team] |=
                (uint32_t)umpire_call(umpire, pitch, EVENT_SPEED_IN_STOP, team) << id;
        }
    }
}

static void watch_corridor(Umpire *umpire, const Pitch *pitch, Team team)
{
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const Body *body = &pitch->robots[team][id];
        Nanos *inside = &umpire->watch.in_corridor_ns[team][id];
        const bool in =
            body->present && segment_distance(pitch->ball.position, umpire->award.spot,
                                              body->state.position) < FROM_BALL + ROBOT_RADIUS;
        *inside = in ? *inside + PITCH_STEP : 0;
        if (*inside > GRACE &&
            umpire->sheets[team].called_ns[EVENT_INTERFERENCE] < umpire->commanded_ns &&
            umpire_call(umpire, pitch, EVENT_INTERFERENCE, team)) {
            umpire->deadline_ns += 10 * SECOND;
        }
    }
}

static void watch_team(Umpire *umpire, const Pitch *pitch, Team team)
{
    const Award award = umpire->award;
    const bool graced = pitch->now - umpire->commanded_ns < GRACE;
    const bool awaiting = is_awaiting_kick(umpire);
    if (umpire->command == CALL_STOP && !graced) {
        watch_speeds(umpire, pitch, team);
    }
    if (!graced &&
        (umpire->command == CALL_STOP || (awaiting && award.kind == RESTART_FREE_KICK)) &&
        is_near_their_area(umpire, pitch, team)) {
        if (awaiting) {
            umpire_punish(umpire, pitch, EVENT_NEAR_THEIR_AREA, team, pitch->ball.position);
        } else {
            umpire_call(umpire, pitch, EVENT_NEAR_THEIR_AREA, team);
        }
    } else if (is_placing(umpire) && team != award.team) {
        watch_corridor(umpire, pitch, team);
    } else if (awaiting && award.kind != RESTART_PENALTY && team != award.team &&
               distance_to_ball(pitch, team) < FROM_BALL &&
               pitch->last_touch.time_ns < umpire->commanded_ns) {
        umpire_call(umpire, pitch, EVENT_NEAR_THE_KICK, team);
        umpire->deadline_ns = later(umpire->deadline_ns, pitch->now + patience_of(&pitch->field));
    } else if (((awaiting && award.kind == RESTART_KICKOFF) ||
                (umpire->command == CALL_NORMAL_START && award.kind == RESTART_PENALTY)) &&
               !is_lined_up(umpire, pitch, team)) {
        umpire_call(umpire, pitch, EVENT_OUT_OF_POSITION, team);
    }
}

void watch_robots(Umpire *umpire, const Pitch *pitch)
{
    watch_bumps(umpire, pitch);
    watch_team(umpire, pitch, TEAM_BLUE);
    watch_team(umpire, pitch, TEAM_YELLOW);
}
