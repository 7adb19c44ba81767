/* Runs of packets from up to four game controllers, through referee into the game and the captain.
 */
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/ipc/soundness.h"
#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "services/referee/captain.h"
#include "services/referee/referee.h"
#include "services/world/game.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/bytes.h"
#include "tests/support/episode.h"

#include <assert.h>
#include <string.h>

/* In a packet's tag. */
constexpr int BALL_IS_AWAY = 1;

static ParamsFrame settings;

static void assert_printable(const char *text)
{
    Name printable;
    TEXT_SET(printable, "%s", text);
    text_make_printable(printable);
    assert(text_equal(printable, text));
}

static void play_on(const RefereeFrame *referee, WorldFrame *world, Captain *captain,
                    const Episode *episode)
{
    static const CommandsFrame COMMANDS;
    const Nanos now = episode->packet.arrival_ns;
    world->view = referee_view(referee, &settings.params.team, now);
    world->ball =
        (Ball){true, .seen_ns = now, .state.position.x = (float)(episode->tag & BALL_IS_AWAY)};
    world->game = game_step(world->game, referee, &settings, world, now);
    assert(!record_flaw(TYPE_OF(Game), &world->game));
    assert(referee->command != CALL_HALT || world->game.phase == PHASE_HALT);
    const Wishes wishes = captain_step(
        captain, &(CaptainInput){world, &COMMANDS, referee, &settings.params.referee}, now);
    assert(wishes.keeper == referee_sheet(referee, world->view.team)->keeper ||
           world->ours[wishes.keeper].present);
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static Episode episode;
    static Referee referee;
    memset(&referee, 0, offsetof(Referee, arena));
    referee_configure(&referee, &settings.params);
    WorldFrame world = {.field = field_of(DIVISION_B), .ours[1].present = true};
    Captain captain = {0};
    for (episode_begin(&episode, bytes, size); episode_next(&episode);) {
        const RefereeFrame before = referee.frame;
        if (referee_step(&referee, &episode.packet, episode.packet.arrival_ns) == PACKET_ACCEPTED) {
            referee.frame.stamp.seq++;
            assert(!frame_flaw(RING_REFEREE, &referee.frame));
            assert_printable(referee.frame.blue.name);
            assert_printable(referee.frame.yellow.name);
            assert_printable(referee.frame.controller);
        } else {
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): equal bytes are meant.
            assert(memcmp(&before, &referee.frame, sizeof before) == 0);
        }
        play_on(&referee.frame, &world, &captain, &episode);
    }
}

void fuzz_seeds(Take *take)
{
    const Call calls[] = {CALL_HALT,          CALL_STOP,         CALL_KICKOFF_BLUE,
                          CALL_NORMAL_START,  CALL_NORMAL_START, CALL_PLACEMENT_YELLOW,
                          CALL_DIRECT_YELLOW, CALL_PENALTY_BLUE, CALL_NORMAL_START};
    settings.params = params_defaults();
    TEXT_SET(settings.params.team.name, "Us");
    for (int rival = 0; rival < 2; rival++) {
        EpisodeDraft draft = {0};
        for (uint32_t i = 0; i < sizeof calls / sizeof *calls; i++) {
            const bool theirs = rival && i % 2;
            Bytes message = referee_message(1000 + i, calls[i], calls[i], theirs ? "Them" : "Us");
            Bytes spot = {0};
            put_float(&spot, 1, 1500);
            put_float(&spot, 2, -700);
            put_message(&message, 9, &spot);
            put_varint(&message, 3, 600000000);
            put_varint(&message, 12, CALL_DIRECT_BLUE);
            if (rival) {
                put_varint(&message, 15, 5000000);
                put_text(&message, 18, theirs ? "second" : "first");
            }
            episode_add(&draft, (uint8_t)(theirs << 6 | (i > 3)), 25, packet_of(&message, 0, 0));
        }
        take(draft.bytes, draft.size);
    }
}
