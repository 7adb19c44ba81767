/* A backend is one protocol that robots speak: pure functions between frames and bytes. To add
 * one: a value of Protocol in schemas/params.def, a file here, and a row in backend.c. */
#pragma once

#include "libshared/league/wire.h"

constexpr int LONGEST_REPORT = 260;

/* What a station has counted of one robot's packets. */
typedef struct {
    uint32_t sent, unheard, received, missed;
} AirCounts;

/* A Pioneer's session. */
typedef struct {
    /* The sync packet that is awaited, and past those what is to be sent next. */
    uint32_t stage;
    /* In its table of models. */
    uint32_t model;
    /* When the next packet may go. */
    Nanos due_ns;
    bool is_moving;
    uint32_t farewells;
    /* Its position wraps at 15 bits, so it is added up here. */
    bool has_position;
    int32_t last[2], total[2];
} Session;

/* What a backend remembers. The rest is zero when the link opens. */
typedef struct {
    /* The one that the link was opened for. */
    uint32_t channel;
    /* The far end is taking commands. */
    bool ready;
    Nanos greeted_ns, heard_ns;
    /* Whose turn it is, where robots take turns. */
    uint32_t next_robot;
    float loss[MAX_ROBOTS];
    AirCounts counts[MAX_ROBOTS];
    /* The start of a report that a serial port has cut in two. */
    uint8_t partial[LONGEST_REPORT];
    size_t partial_size;
    Session session;
    /* What a robot's own sensors have reported, if it has odometry in it. The link passes it on. */
    ObservationFrame observation;
    /* Why the robots will not obey, or NULL. */
    const char *complaint;
} Dialogue;

typedef struct {
    Dialogue *dialogue;
    const Params *params;
    /* Its stamp is the time. Decoding stores what the robots replied in its feedback. */
    CommandsFrame *commands;
    Arena *arena;
} Exchange;

typedef struct {
    /* Writes one packet of a transmission, counting from 0; false once there are no more. */
    bool (*encode)(const Exchange *exchange, uint32_t index, Packet *packet);
    Verdict (*decode)(const Exchange *exchange, const Packet *packet);
    /* The least and the greatest time between transmissions. */
    Nanos shortest, longest;
    /* Transmissions that it takes to reach every robot, at the most. */
    uint32_t rounds;
    /* It can speak over radio.device at this speed, as termios numbers it; and otherwise over TCP,
     * if it has a port. 0 for one that speaks over UDP. */
    uint32_t baud;
    /* By colour: where commands go by default, and where replies come if not to the sender. */
    uint32_t ports[2], reply_ports[2];
} Backend;

/* Commands go out at least this often. */
#define RADIO_TICK (10 * MILLISECOND)
/* The same, less what the timer may take to wake us. */
#define RADIO_BEAT (RADIO_TICK - MILLISECOND / 2)

#define LOSS_GRID 0x1p-7f

extern const Backend ROBOT_CONTROL, GRSIM, TIGERS, ROCOS, PIONEER;

/* Indexed by Protocol. */
extern const Backend *const BACKENDS[];

/* The robot's feedback, marked as just heard. */
Feedback *feedback_heard(const Exchange *exchange, uint32_t id, const Packet *packet);
