/* Runs of camera packets, or of a robot's own observations, through vision into the world model. */
#include "libshared/config/params.h"
#include "libshared/ipc/soundness.h"
#include "libshared/onboard/observation.h"
#include "services/cli/tracking.h"
#include "services/simulator/cameras.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/bytes.h"
#include "tests/support/episode.h"

#include <assert.h>
#include <string.h>

/* The first packet's tag. */
constexpr int ONBOARD = 1;
constexpr int IN_ROOMS = 2;
constexpr int WALLS_WITHHELD = 4;

static Tracking tracking;
static Params defaults;

static void set_up(uint8_t tag)
{
    memset(&tracking, 0, sizeof tracking);
    Params *params = &tracking.settings.params;
    *params = defaults;
    params->vision.source = tag & ONBOARD ? VIEWPOINT_ONBOARD : VIEWPOINT_OVERHEAD;
    params->onboard.knows_walls = !(tag & WALLS_WITHHELD);
    if (tag & IN_ROOMS) {
        tracking.settings.itinerary = (Itinerary){.low = {-2, -2}, .high = {2, 2}, 1};
        tracking.map.walls[tracking.map.walls_count++] = (Wall){{-1.5f, 1}, {1.5f, 1}};
        tracking.map.walls[tracking.map.walls_count++] = (Wall){{1.5f, 1}, {1.5f, -1}};
    }
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static Episode episode;
    episode_begin(&episode, bytes, size);
    for (bool first = true; episode_next(&episode); first = false) {
        if (first) {
            set_up(episode.tag);
        }
        const Renewed renewed = tracking_take(&tracking, &episode.packet, RECORD_VISION);
        assert(!renewed.detections || !frame_flaw(RING_DETECTIONS, &tracking.detections));
        assert(!renewed.geometry || !frame_flaw(RING_GEOMETRY, &tracking.vision.geometry));
        assert(!renewed.observation || !frame_flaw(RING_OBSERVATIONS, &tracking.observation));
        assert(!renewed.world || !frame_flaw(RING_WORLD, &tracking.frame));
    }
}

/* One simulated camera, with the geometry, then two by hand that watch a robot kick or chip. */
static void seed_overhead(Take *take, bool chipped)
{
    static Pitch pitch;
    static Packet packet;
    EpisodeDraft draft = {0};
    pitch_start(&pitch, DIVISION_FIVE, SECOND);
    SimCamera camera = camera_mount(&pitch, &defaults.simulator, 0);
    camera_capture(&camera, &pitch, &defaults.simulator, &(Random){1}, &packet);
    episode_add(&draft, 0, 0, &packet);
    for (uint32_t i = 0; i < 22; i++) {
        const float flight_s = maxf(0.015f * (float)i - 0.12f, 0);
        const float height = chipped ? 3 * flight_s - 4.9f * square(flight_s) : 0;
        Bytes frame = camera_frame(i % 4 == 3, 2 + 0.015 * i);
        put_varint(&frame, 1, i);
        put_ball(&frame, vec2_scale(vec2(1.1f + 3 * flight_s, 1), 6 / (6 - height)));
        put_robot(&frame, chipped ? TEAM_YELLOW : TEAM_BLUE, 2, vec2(1, 1), 0);
        episode_add(&draft, 0, 15, packet_of(&frame, 1, 0));
    }
    take(draft.bytes, draft.size);
}

static void seed_onboard(Take *take, uint8_t tag)
{
    static Packet packet;
    EpisodeDraft draft = {0};
    for (uint32_t i = 0; i < 6; i++) {
        const float x = 0.03f * (float)i;
        const ObservationFrame seen = {
            .odometry = {true, .state = {{x, 0}, {0.3f, 0}}},
            .looks = {{true, .sights_count = 2,
                       .sights = {{THING_BALL, 0.5f - x, 0.1f, 0.02f, 0.01f, 0.9f},
                                  {THING_OPPONENT, 2 - x, -0.3f, 0.1f, 0.01f, 0.9f}}},
                      {true, .sights_count = 2,
                       .sights = {{THING_THEIR_LEFT_POST, 4 - x, 0.2f, 0.2f, 0.01f, 1},
                                  {THING_THEIR_RIGHT_POST, 4 - x, -0.2f, 0.2f, 0.01f, 1}}}},
            .echoes_count = 2,
            .echoes = {{0, 0.9f}, {2, 1.35f - x}}};
        observation_write(&seen, 0.02f, &packet);
        episode_add(&draft, tag, 100, &packet);
    }
    take(draft.bytes, draft.size);
}

void fuzz_seeds(Take *take)
{
    defaults = params_defaults();
    seed_overhead(take, false);
    seed_overhead(take, true);
    seed_onboard(take, ONBOARD);
    seed_onboard(take, ONBOARD | IN_ROOMS);
    seed_onboard(take, ONBOARD | IN_ROOMS | WALLS_WITHHELD);
}
