/* What the doctor sees and hears in a second or two. */
#pragma once

#include "libshared/status/snapshot.h"

typedef struct {
    uint32_t frames;
    Endpoint source;
    /* The camera's clock less this PC's wall clock. */
    double clock_offset_s;
    Nanos first_ns, last_ns, longest_gap;
} CameraSurvey;

/* One input: vision or the referee. */
typedef struct {
    PacketCounts packets;
    Endpoint rival;
    /* Why the doctor could not listen, if it could not. */
    Error trouble;
} InputSurvey;

typedef struct {
    /* If the stack is not running, the parameters are the config's and the snapshot is empty. */
    bool running;
    Snapshot stack;
    Params params;
    /* What is wrong with the config file, which a running stack has not loaded. */
    Error config_trouble;
    CameraSurvey cameras[MAX_CAMERAS];
    InputSurvey vision, referee;
    RefereeFrame call;
    LiaisonFrame liaison;
    GeometryFrame geometry;
    /* Sightings of each robot, and the sum of their x. */
    uint32_t sightings[2][MAX_ROBOTS];
    double sum_x[2][MAX_ROBOTS];
    bool ball_seen;
} Survey;

/* Reads a running stack's rings; with none, listens to the network itself. It sends nothing. */
bool survey_take(Survey *survey, const char *instance, const char *config, Nanos span,
                 Error *error);
