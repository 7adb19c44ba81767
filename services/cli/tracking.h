/* Vision's, referee's and world's steps, fed straight from a game log. Zero, with the settings
 * filled in, is a fresh start. */
#pragma once

#include "libshared/league/game_log.h"
#include "services/referee/referee.h"
#include "services/vision/vision.h"
#include "services/world/onboard/navigator.h"
#include "services/world/world.h"

typedef struct {
    ParamsFrame settings;
    Vision vision;
    Referee referee;
    World world;
    PacketCounts camera_packets;
    DetectionsFrame detections;
    uint64_t detections_seq;
    WorldFrame frame;
    DebugFrame *debug;
    /* Radio's last commands, if there is a radio. As in the service, they are read after the
     * cameras. */
    const CommandsFrame *commands;
    /* For a robot with its own eyes, in place of the world and its detections. */
    MapFrame map;
    Navigator navigator;
    ObservationFrame observation;
    ChartFrame chart;
} Tracking;

/* Which of the frames a packet has renewed. */
typedef struct {
    bool detections, geometry, referee, world, observation, chart;
} Renewed;

/* Steps take time zero for "never", so a log's times are counted from here. */
#define LOG_EPOCH (100 * SECOND)

Renewed tracking_take(Tracking *tracking, const Packet *packet, RecordType type);

/* Takes the log's next packet. False at its end. */
bool tracking_next(Tracking *tracking, GameLog *log, Renewed *renewed);

WorldInput tracking_input(const Tracking *tracking);
