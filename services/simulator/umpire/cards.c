/* Fouls, cards, and the number of robots that they leave on the field. */
#include "services/simulator/umpire/duties.h"

#define CALLED_AGAIN_AFTER (2 * SECOND)
#define CARD_LASTS (120 * SECOND)
#define TIME_TO_LEAVE (10 * SECOND)

constexpr int FOULS_FOR_A_CARD = 3;

static void show_card(Sheet *sheet)
{
    for (int i = 0; i < MOST_CARDS; i++) {
        if (sheet->cards_ns[i] <= 0) {
            sheet->cards_ns[i] = CARD_LASTS;
            sheet->tally.yellow_cards++;
            return;
        }
    }
    sheet->tally.red_cards++;
}

bool umpire_call(Umpire *umpire, const Pitch *pitch, Event event, Team team)
{
    Sheet *sheet = &umpire->sheets[team];
    if (sheet->called_ns[event] != 0 && pitch->now - sheet->called_ns[event] < CALLED_AGAIN_AFTER) {
        return false;
    }
    sheet->called_ns[event] = pitch->now;
    sheet->tally.events[event]++;
    umpire->latest.event = event;
    umpire->latest.team = team;
    umpire->latest.count++;
    if (EVENT_KINDS[event].counted) {
        sheet->fouled_ns = pitch->now;
        if (++sheet->tally.fouls % FOULS_FOR_A_CARD == 0) {
            show_card(sheet);
        }
    }
    return true;
}

void umpire_punish(Umpire *umpire, const Pitch *pitch, Event event, Team team, Vec2 where)
{
    umpire_call(umpire, pitch, event, team);
    if (umpire->award.kind == RESTART_PENALTY) {
        after_attempt(umpire, pitch, umpire->award.team, team != umpire->award.team);
    } else {
        umpire_award(umpire, pitch, (Award){RESTART_FREE_KICK, team_other(team), where});
    }
}

uint32_t umpire_robots_allowed(const Umpire *umpire, Team team)
{
    const Sheet *sheet = &umpire->sheets[team];
    const uint32_t off =
        sheet->tally.red_cards + (sheet->cards_ns[0] > 0) + (sheet->cards_ns[1] > 0);
    return off < umpire->full_strength ? umpire->full_strength - off : 1;
}

/* Partly over a touch line near the halfway line, with the ball well away. */
static bool can_be_lifted(const Pitch *pitch, Vec2 place)
{
    return fabsf(place.x) < 1 && fabsf(place.y) > pitch->field.half_size.y - ROBOT_RADIUS &&
           vec2_distance(place, pitch->ball.position) > 0.5f + ROBOT_RADIUS;
}

static void take_one_off(Sheet *sheet, Pitch *pitch, Team team, bool anywhere)
{
    for (uint32_t id = MAX_ROBOTS - 1; id != KEEPER_ID; id--) {
        Body *body = &pitch->robots[team][id];
        if (body->present && (anywhere || (can_be_lifted(pitch, body->state.position) &&
                                           vec2_length(body->state.velocity) < 0.2f))) {
            body->present = false;
            sheet->benched |= 1U << id;
            return;
        }
    }
}

static void put_one_back(Umpire *umpire, Pitch *pitch, Team team)
{
    Sheet *sheet = &umpire->sheets[team];
    const Vec2 place = {end_of(umpire, team) / 2, pitch->field.half_size.y + ROBOT_RADIUS};
    bool clear =
        can_be_lifted(pitch, place) && umpire->running && umpire->award.kind != RESTART_PENALTY;
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Body *body = &pitch->robots[i % 2][i / 2];
        clear &= !body->present || vec2_distance(body->state.position, place) > 1;
    }
    if (clear) {
        const int id = __builtin_ctz(sheet->benched);
        pitch->robots[team][id] =
            (Body){.present = true, .state = {.position = place, .heading = -PI / 2}};
        sheet->benched &= sheet->benched - 1;
    }
}

void watch_team_sizes(Umpire *umpire, Pitch *pitch)
{
    for (Team team = TEAM_BLUE; team <= TEAM_YELLOW; team++) {
        Sheet *sheet = &umpire->sheets[team];
        uint32_t count = 0;
        EACH_BODY (body, pitch, team) {
            count += body->present;
        }
        const uint32_t allowed = umpire_robots_allowed(umpire, team);
        sheet->too_many_ns =
            count > allowed ? sheet->too_many_ns + umpire->running * PITCH_STEP : 0;
        if (sheet->too_many_ns > TIME_TO_LEAVE) {
            umpire_call(umpire, pitch, EVENT_TOO_MANY_ROBOTS, team);
            umpire_award(umpire, pitch,
                         (Award){RESTART_FORCE, team_other(team), pitch->ball.position});
        }
        if (count > allowed) {
            take_one_off(sheet, pitch, team, sheet->too_many_ns > TIME_TO_LEAVE);
        } else if (count < allowed && sheet->benched) {
            put_one_back(umpire, pitch, team);
        }
    }
}
