/* A ring file with a damaged header, slot or frame, which is read, and taken over by a new writer.
 * Whatever frame gets through goes to each stage that would take it, beside sound frames of the
 * other rings. Nothing may crash, and robots must be sent nothing past their limits. */
#include "libshared/config/params.h"
#include "libshared/config/playbook.h"
#include "libshared/ipc/ring_layout.h"
#include "libshared/ipc/soundness.h"
#include "libshared/onboard/sensors.h"
#include "libshared/schema/json.h"
#include "services/cli/lockstep/bout.h"
#include "services/referee/captain.h"
#include "services/telemetry/osc.h"
#include "services/telemetry/tracked.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/program.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An input starts with this. The frame follows, and is zeros past the input's end. */
typedef struct {
    uint8_t ring, onboard;
    /* Bits to flip in one byte of the header, and in its head and the newest slot's number. */
    uint8_t header_byte, header_bits, head_bits[8], seq_bits[8];
    /* Bytes to cut from the file's end. */
    uint8_t cut;
} Damage;

/* A frame of every ring, from a moment of play under overhead cameras and from one in rooms. */
static AnyFrame moments[2][RING_COUNT];
static const char *instance;

/* The frames that the stages are given, of which one is the input's. */
static const AnyFrame *given[RING_COUNT];
#define GIVEN(ring, Frame) (&given[RING_##ring]->as_##Frame)
#define SETTINGS GIVEN(PARAMS, ParamsFrame)
#define WORLD GIVEN(WORLD, WorldFrame)
#define REFEREE GIVEN(REFEREE, RefereeFrame)
#define COMMANDS GIVEN(COMMANDS, CommandsFrame)

static void flip(void *target, const uint8_t *bits, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)target)[i] ^= bits[i];
    }
}

static void leave_damaged_ring(RingName name, const Damage *damage, const AnyFrame *frame)
{
    Writer writer;
    Error error;
    const bool open = writer_open(&writer, name, 0, &error);
    assert(open);
    Ring *ring = &writer.ring;
    ring_write(ring, frame);
    flip((char *)ring->header + damage->header_byte % sizeof(RingHeader), &damage->header_bits, 1);
    flip(&ring->header->head, damage->head_bits, sizeof damage->head_bits);
    flip((char *)(ring->header + 1) + ring_slot_size(ring->frame_size), damage->seq_bits,
         sizeof damage->seq_bits);
    const size_t size = ring_file_size(ring->frame_size, ring->slots);
    const bool cut = ftruncate(ring->fd, (off_t)(size - damage->cut)) == 0;
    assert(cut);
    writer_close(&writer);
}

/* Returns whether the frame can be read. Either way a new writer must be heard. */
static bool read_and_take_over(RingName name, AnyFrame *found)
{
    static AnyFrame frame;
    Reader reader;
    Writer writer;
    Error error;
    reader_open(&reader, name);
    reader_rewind(&reader, UINT64_MAX);
    bool read = false;
    while (reader_next(&reader, found)) {
        read = true;
    }
    const bool open = writer_open(&writer, name, 0, &error);
    assert(open);
    read |= writer_recall(&writer, found);
    memcpy(&frame, &moments[0][name.id], writer.spec.frame_size);
    frame.stamp.now_ns = 1;
    writer_publish(&writer, &frame);
    reader_mend(&reader);
    const bool heard = reader_newest(&reader, &frame);
    assert(heard && frame.stamp.now_ns == 1);
    unlink(writer.spec.path);
    writer_close(&writer);
    reader_close(&reader);
    return read;
}

static void run_world(Nanos now)
{
    static World world;
    static Navigator navigator;
    static WorldFrame out;
    if (is_onboard(&SETTINGS->params)) {
        const NavigatorInput in = {GIVEN(MAP, MapFrame), REFEREE, SETTINGS};
        navigator_begin(&navigator, &in, WORLD, GIVEN(CHART, ChartFrame), now);
        navigator_observe(&navigator, GIVEN(OBSERVATIONS, ObservationFrame), &in);
        navigator_note_commands(&navigator, COMMANDS);
        navigator_step(&navigator, &in, now, &out);
        return;
    }
    const WorldInput in = {GIVEN(GEOMETRY, GeometryFrame), REFEREE, SETTINGS};
    world_begin(&world, WORLD);
    world_note_commands(&world, COMMANDS);
    DetectionsFrame seen = *GIVEN(DETECTIONS, DetectionsFrame);
    for (int i = 0; i < 4; i++) {
        seen.stamp.capture_ns += 15 * MILLISECOND;
        seen.stamp.arrival_ns += 15 * MILLISECOND;
        world_observe(&world, &seen, &in);
    }
    world_step(&world, &in, now + 60 * MILLISECOND, &out);
}

static const Strategy *strategy_for(bool onboard)
{
    return strategy_find(onboard ? "tour" : "default");
}

static void run_strategy(Nanos now)
{
    static Mind mind;
    static IntentFrame out;
    mind = (Mind){GIVEN(INTENT, IntentFrame)->lessons};
    strategy_step(strategy_for(is_onboard(&SETTINGS->params)),
                  &(StrategyInput){WORLD, GIVEN(PROGRESS, ProgressFrame), SETTINGS, NULL, &mind},
                  now, &out);
}

static void run_planner(Nanos now)
{
    static Planner planner;
    planner_begin(&planner, GIVEN(PLAN, PlanFrame));
    planner_step(&planner,
                 &(PlannerInput){WORLD, GIVEN(INTENT, IntentFrame), SETTINGS, .seat = "seat",
                                 .chart = GIVEN(CHART, ChartFrame)},
                 now);
}

static void run_radio(Nanos now)
{
    static Packet packet;
    const Params *params = &SETTINGS->params;
    Radio radio = {*COMMANDS};
    radio_step(
        &radio,
        &(RadioInput){GIVEN(PLAN, PlanFrame), WORLD, REFEREE, GIVEN(STOP, StopFrame), SETTINGS},
        now);
    for (const Command *sent = radio.commands.robots; sent < radio.commands.robots + MAX_ROBOTS;
         sent++) {
        assert(!sent->present || (vec2_length(sent->velocity) < params->robot.max_speed + 0.03f &&
                                  fabsf(sent->spin) < params->robot.max_spin + 0.05f &&
                                  sent->kicker.speed <= params->robot.max_kick_speed));
    }
    for (Protocol protocol = 0; protocol <= PROTOCOL_PIONEER; protocol++) {
        const Exchange exchange = {&(Dialogue){.ready = true}, params, &radio.commands};
        for (uint32_t i = 0; BACKENDS[protocol]->encode(&exchange, i, &packet); i++) {
        }
    }
    captain_step(&(Captain){0}, &(CaptainInput){WORLD, COMMANDS, REFEREE, &params->referee}, now);
    tracked_encode(WORLD, "", 0, &packet);
}

static void run_observers(RingId ring)
{
    static const TelemetryParams NO_DESTINATIONS;
    Osc osc = {.fd = -1, .params = &NO_DESTINATIONS};
    osc_begin(&osc, given[ring]->stamp.now_ns);
    osc_add_member(&osc, "/dugout", &(Member){.type = RINGS[ring].type, .capacity = 1},
                   given[ring]);
    osc_flush(&osc);
    cJSON_Delete(json_from(RINGS[ring].type(), given[ring]));
}

#define BIT(ring) (1U << RING_##ring)

static const struct {
    void (*run)(Nanos now);
    uint32_t rings;
} STAGES[] = {
    {run_world, BIT(PARAMS) | BIT(WORLD) | BIT(DETECTIONS) | BIT(GEOMETRY) | BIT(OBSERVATIONS) |
                    BIT(MAP) | BIT(CHART) | BIT(REFEREE) | BIT(COMMANDS)},
    {run_strategy, BIT(PARAMS) | BIT(WORLD) | BIT(PROGRESS) | BIT(INTENT)},
    {run_planner, BIT(PARAMS) | BIT(WORLD) | BIT(INTENT) | BIT(PLAN) | BIT(CHART)},
    {run_radio, BIT(PARAMS) | BIT(WORLD) | BIT(PLAN) | BIT(REFEREE) | BIT(STOP) | BIT(COMMANDS)}};

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static AnyFrame frame;
    Damage damage;
    if (size < sizeof damage) {
        return;
    }
    memcpy(&damage, bytes, sizeof damage);
    const RingName name = {instance, damage.ring % RING_COUNT, NULL};
    const AnyFrame *moment = moments[damage.onboard % 2];
    const size_t left = size - sizeof damage;
    memset(&frame, 0, sizeof frame);
    memcpy(&frame, bytes + sizeof damage, left < sizeof frame ? left : sizeof frame);
    leave_damaged_ring(name, &damage, &frame);
    if (!read_and_take_over(name, &frame)) {
        return;
    }
    for (RingId ring = 0; ring < RING_COUNT; ring++) {
        given[ring] = ring == name.id ? &frame : &moment[ring];
    }
    bool staged = false;
    for (size_t i = 0; i < sizeof STAGES / sizeof *STAGES; i++) {
        if (STAGES[i].rings >> name.id & 1) {
            STAGES[i].run(moment[RING_WORLD].stamp.now_ns + MILLISECOND);
            staged = true;
        }
    }
    /* They treat all frames alike, and are slow over the large ones. */
    if (!staged || name.id == RING_REFEREE) {
        run_observers(name.id);
    }
}

static const char ROOMS_MAP[] = "onboard.map=" SOURCE_DIR "/deploy/rooms.map";
static const char *const IN_ROOMS[] = {"vision.source=onboard",
                                       "vision.address=127.0.0.1:10040",
                                       "robot.drive=differential",
                                       "planner.method=rolling-window",
                                       ROOMS_MAP,
                                       NULL};

static void keep_moment(AnyFrame *moment, bool onboard)
{
    static Bout bout;
    static Contender contenders[2];
    Error error;
    for (Team team = TEAM_BLUE; team <= TEAM_YELLOW; team++) {
        ParamsFrame *settings = &contenders[team].settings;
        contenders[team] = (Contender){{strategy_for(onboard)}, "seat"};
        settings->params = params_defaults();
        settings->params.simulator.division = DIVISION_FIVE;
        if (onboard) {
            params_set_all(&settings->params, IN_ROOMS, &error);
        }
        settings_load_playbook(settings, &error);
    }
    const bool started = bout_start(&bout, contenders, 1, NULL, &error);
    assert(started);
    umpire_overrule(&bout.simulator.umpire, &bout.simulator.pitch, CALL_FORCE_START);
    bout_play(&bout, SECOND / 2);
    const LockstepTeam *team = &bout.teams[TEAM_BLUE];
    const Tracking *tracking = &team->tracking;
    moment[RING_PARAMS].as_ParamsFrame = tracking->settings;
    moment[RING_DETECTIONS].as_DetectionsFrame = tracking->detections;
    moment[RING_GEOMETRY].as_GeometryFrame = tracking->vision.geometry;
    moment[RING_REFEREE].as_RefereeFrame = tracking->referee.frame;
    moment[RING_WORLD].as_WorldFrame = tracking->frame;
    moment[RING_INTENT].as_IntentFrame = team->intents;
    moment[RING_PLAN].as_PlanFrame = team->planner.plan;
    moment[RING_PROGRESS].as_ProgressFrame = team->planner.progress;
    moment[RING_COMMANDS].as_CommandsFrame = team->radio.commands;
    moment[RING_OBSERVATIONS].as_ObservationFrame = tracking->observation;
    moment[RING_MAP].as_MapFrame = tracking->map;
    moment[RING_CHART].as_ChartFrame = tracking->chart;
}

static void remove_instance(void)
{
    instance_remove(instance);
}

void fuzz_seeds(Take *take)
{
    static struct {
        Damage damage;
        uint8_t frame[sizeof(AnyFrame)];
    } seed;
    instance = instance_of_this_process();
    atexit(remove_instance);
    keep_moment(moments[0], false);
    keep_moment(moments[1], true);
    for (int i = 0; i < 2 * RING_COUNT; i++) {
        const RingId ring = (RingId)i % RING_COUNT;
        const AnyFrame *frame = &moments[i / RING_COUNT][ring];
        size_t size = RINGS[ring].type()->size;
        assert(!frame_flaw(ring, frame));
        seed.damage = (Damage){(uint8_t)ring, (uint8_t)(i / RING_COUNT)};
        memcpy(seed.frame, frame, size);
        while (size > 2 * sizeof(Stamp) && seed.frame[size - 1] == 0) {
            size--;
        }
        take((const uint8_t *)&seed, sizeof(Damage) + size);
    }
}
