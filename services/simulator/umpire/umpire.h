/* The simulator's referee: it calls what it sees in the ground truth, and runs the match. It shares
 * no judgement or limit with the planner's rules, so that it can judge them. */
#pragma once

#include "libshared/math/random.h"
#include "libshared/net/packet.h"
#include "services/simulator/pitch.h"
#include "services/simulator/umpire/scorer.h"

typedef enum {
    RESTART_FORCE,
    RESTART_KICKOFF,
    RESTART_FREE_KICK,
    RESTART_PENALTY
} RestartKind;

/* How play will start, or last did. */
typedef struct {
    RestartKind kind;
    Team team;
    Vec2 spot;
} Award;

constexpr int MOST_CARDS = 2;

typedef struct {
    const char *name;
    Tally tally;
    /* Playing time left on each yellow card that is running. */
    Nanos cards_ns[MOST_CARDS];
    uint32_t placement_failures;
    /* A bit for each robot that has been taken off. */
    uint32_t benched;
    Nanos too_many_ns;
    Nanos called_ns[EVENT_COUNT], fouled_ns;
    uint32_t shootout_tries;
} Sheet;

/* A contact that lasts. The distance is positive where blue is the one behind. */
typedef struct {
    Nanos seen_ns;
    float distance;
} Push;

/* What is being followed to tell whether a foul has happened. */
typedef struct {
    uint32_t speeders[2];
    Nanos in_corridor_ns[2][MAX_ROBOTS];
    /* By blue's id, then yellow's. */
    Push pushes[MAX_ROBOTS][MAX_ROBOTS];
    /* Who took the restart, until another robot touches the ball. */
    Touch taker;
    Touch dribbler;
    Vec2 dribble_from, touched_at;
    bool touched_in_play;
    /* By colour, the ball's greatest height since its last touch. */
    float highest[2];
    /* Where the ball was when it last made progress. */
    Vec2 anchor;
    Nanos progress_ns, in_area_ns;
    /* How far a penalty has come, and which way it was going when the keeper met it. */
    float penalty_x;
    Vec2 shot;
} Watch;

typedef struct {
    Call command;
    uint32_t counter;
    Nanos commanded_ns, deadline_ns;
    Award award;
    /* The ball is in place; it is in play. */
    bool placed, running;
    /* Teams that have failed this placement. */
    uint32_t failed_placements;
    /* A person has stopped play, and only a person restarts it. Fouls are still counted. */
    bool held;

    Stage stage;
    Nanos stage_left_ns, half_ns;
    bool blue_is_positive;
    /* A draw goes to overtime and a shoot-out; the teams change colours at half time. */
    bool knockout, swaps_colors;
    /* The first half's blue team is yellow now. */
    bool swapped;
    uint32_t full_strength;
    Sheet sheets[2];
    Watch watch;
    Scorer scorer;
    /* The last event, and how many there have been. */
    struct {
        Event event;
        Team team;
        uint32_t count;
    } latest;
} Umpire;

void umpire_start(Umpire *umpire, const Pitch *pitch, float half_s);

void umpire_step(Umpire *umpire, Pitch *pitch, Random *random);

/* A person's command. HALT and STOP last until the next one; after any other the match runs on. */
void umpire_overrule(Umpire *umpire, Pitch *pitch, Call command);

/* Stops play for a restart, which then follows by itself. */
void umpire_award(Umpire *umpire, const Pitch *pitch, Award award);

#define ANNOUNCEMENT_INTERVAL (25 * MILLISECOND)

/* The game controller's packet. */
void umpire_announce(const Umpire *umpire, Nanos now, Packet *packet);

uint32_t umpire_robots_allowed(const Umpire *umpire, Team team);
