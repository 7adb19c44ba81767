/* The world of one robot that has only its own sensors. It gives the same frame as the overhead
 * world does, and in rooms a chart too. Everything is tracked in the frame that the wheels count,
 * which is smooth, and put on the field or the map only on the way out. */
#pragma once

#include "services/world/in_flight.h"
#include "services/world/onboard/evidence.h"
#include "services/world/onboard/fix.h"
#include "services/world/onboard/stretch.h"
#include "services/world/onboard/things.h"

typedef struct {
    /* What the fix and the evidence were begun for. */
    Itinerary itinerary;
    bool knows_walls;
    /* The robot in the wheels' frame, and when that was counted and heard. */
    RobotState reckoned;
    Stamp counted;
    Fix fix;
    Things things;
    WallStretch stretches[MAX_SONARS];
    /* Its pings are in the wheels' frame. */
    Senses senses;
    Nanos strangers_ns[MAX_STRANGERS];
    uint32_t strangers;
    InFlight in_flight;
    Game game;
    Stamp newest;
    uint64_t commands_seq;
    uint32_t new_observations, new_commands;
    Nanos stepped_ns;
    Evidence evidence;
} Navigator;

typedef struct {
    const MapFrame *map;
    const RefereeFrame *referee;
    const ParamsFrame *settings;
} NavigatorInput;

/* A fresh start, which carries on from the last frames of the life before if they are recent. */
void navigator_begin(Navigator *navigator, const NavigatorInput *in, const WorldFrame *last,
                     const ChartFrame *last_chart, Nanos now);

/* The map and the parameters must not change between this and the next step. */
void navigator_observe(Navigator *navigator, const ObservationFrame *observation,
                       const NavigatorInput *in);

void navigator_note_commands(Navigator *navigator, const CommandsFrame *commands);

Nanos navigator_due(const Navigator *navigator, const WorldParams *params);

/* Returns whether navigator->evidence.chart is due to be published too. */
bool navigator_step(Navigator *navigator, const NavigatorInput *in, Nanos now, WorldFrame *out);
