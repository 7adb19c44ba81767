/* The match clock: halves, breaks, overtime and the shoot-out. */
#include "services/simulator/umpire/duties.h"

/* Nobody needs a real break here. */
#define BREAK (3 * SECOND)

constexpr int SHOOTOUT_TRIES = 5;
constexpr int MOST_SHOOTOUT_TRIES = 50;
constexpr int GOALS_THAT_END_A_MATCH = 10;

static int lead_of(const Umpire *umpire, Team team)
{
    return (int)umpire->sheets[team].tally.goals -
           (int)umpire->sheets[team_other(team)].tally.goals;
}

static void halt_for(Umpire *umpire, const Pitch *pitch, Stage stage)
{
    umpire->stage = stage;
    umpire->stage_left_ns = BREAK;
    umpire_command(umpire, CALL_HALT, pitch->now);
}

static void next_in_shootout(Umpire *umpire, const Pitch *pitch, Team attackers)
{
    const uint32_t taken = ++umpire->sheets[attackers].shootout_tries;
    const uint32_t answered = umpire->sheets[team_other(attackers)].shootout_tries;
    const uint32_t each = taken > SHOOTOUT_TRIES ? taken : SHOOTOUT_TRIES;
    const int lead = lead_of(umpire, attackers);
    if (lead > (int)(each - answered) || -lead > (int)(each - taken) ||
        answered == MOST_SHOOTOUT_TRIES) {
        halt_for(umpire, pitch, STAGE_FINISHED);
    } else {
        umpire_award(umpire, pitch, penalty_for(umpire, &pitch->field, team_other(attackers)));
    }
}

void after_attempt(Umpire *umpire, const Pitch *pitch, Team attackers, bool scored)
{
    Tally *tally = &umpire->sheets[attackers].tally;
    const Vec2 half = pitch->field.half_size;
    tally->goals += scored;
    tally->passing_goals += scored && umpire->scorer.passes[attackers] > 0;
    if (!scored) {
        umpire_call(umpire, pitch, EVENT_PENALTY_FAILED, attackers);
    }
    if (umpire->stage == STAGE_SHOOTOUT) {
        next_in_shootout(umpire, pitch, attackers);
    } else if (scored && tally->goals >= GOALS_THAT_END_A_MATCH &&
               lead_of(umpire, attackers) >= 2) {
        halt_for(umpire, pitch, STAGE_FINISHED);
    } else if (scored) {
        umpire_award(umpire, pitch, (Award){RESTART_KICKOFF, team_other(attackers)});
    } else {
        umpire_award(umpire, pitch,
                     (Award){RESTART_FREE_KICK,
                             team_other(attackers),
                             {-end_of(umpire, attackers) * (half.x - 1), half.y}});
    }
}

/* The handlers carry the robots across, and change their tops if need be. */
static void change_ends(Umpire *umpire, Pitch *pitch)
{
    const bool swap = umpire->swaps_colors && umpire->stage == STAGE_HALF_TIME;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        Body bodies[2] = {pitch->robots[TEAM_BLUE][id], pitch->robots[TEAM_YELLOW][id]};
        for (int team = 0; team < 2; team++) {
            const RobotState state = bodies[team].state;
            pitch->robots[team ^ swap][id] =
                (Body){.present = bodies[team].present,
                       .kicks = bodies[team].kicks,
                       .state = {.position = vec2_scale(state.position, -1),
                                 .heading = angle_wrap(state.heading + PI)}};
        }
    }
    const Sheet sheets[2] = {umpire->sheets[TEAM_BLUE], umpire->sheets[TEAM_YELLOW]};
    for (int team = 0; team < 2; team++) {
        umpire->sheets[team ^ swap] = sheets[team];
        umpire->sheets[team ^ swap].placement_failures = 0;
    }
    umpire->swapped ^= swap;
    umpire->blue_is_positive ^= !swap;
    pitch->ball = (BallState){0};
}

static void end_break(Umpire *umpire, const Pitch *pitch)
{
    const bool second =
        umpire->stage == STAGE_HALF_TIME || umpire->stage == STAGE_OVERTIME_HALF_TIME;
    const Team team = second != umpire->swapped ? TEAM_YELLOW : TEAM_BLUE;
    if (umpire->stage == STAGE_SHOOTOUT_BREAK) {
        umpire->stage = STAGE_SHOOTOUT;
        umpire_award(umpire, pitch, penalty_for(umpire, &pitch->field, team));
        return;
    }
    /* The stage after a break is the wait for its kick-off, and the one after that is played. */
    umpire->stage += 2;
    umpire->stage_left_ns =
        umpire->stage == STAGE_SECOND_HALF ? umpire->half_ns : umpire->half_ns / 2;
    umpire_award(umpire, pitch, (Award){RESTART_KICKOFF, team});
}

/* A person's command may set play going in a break, which still runs its course. */
static bool is_break(Stage stage)
{
    return stage == STAGE_HALF_TIME || stage == STAGE_OVERTIME_BREAK ||
           stage == STAGE_OVERTIME_HALF_TIME || stage == STAGE_SHOOTOUT_BREAK ||
           stage == STAGE_FINISHED;
}

void run_clock(Umpire *umpire, Pitch *pitch)
{
    if (is_break(umpire->stage)) {
        umpire->stage_left_ns -= PITCH_STEP;
        if (umpire->stage != STAGE_FINISHED && umpire->stage_left_ns == BREAK / 3) {
            change_ends(umpire, pitch);
        } else if (umpire->stage != STAGE_FINISHED && umpire->stage_left_ns <= 0) {
            end_break(umpire, pitch);
        }
        return;
    }
    if (umpire->stage == STAGE_SHOOTOUT || !(umpire->running || is_awaiting_kick(umpire))) {
        return;
    }
    for (int i = 0; i < 2 * MOST_CARDS; i++) {
        umpire->sheets[i % 2].cards_ns[i / 2] -= PITCH_STEP;
    }
    umpire->stage_left_ns -= PITCH_STEP;
    if (umpire->stage_left_ns <= 0 && umpire->award.kind != RESTART_PENALTY) {
        const bool decides =
            umpire->stage == STAGE_SECOND_HALF || umpire->stage == STAGE_SECOND_OVERTIME;
        const bool over = decides && (!umpire->knockout || lead_of(umpire, TEAM_BLUE) != 0);
        halt_for(umpire, pitch, over ? STAGE_FINISHED : umpire->stage + 1);
    }
}
