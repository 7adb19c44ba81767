#include "services/referee/liaison.h"

#include <openssl/crypto.h>
#include <string.h>

#include "libshared/base/array.h"
#include "libshared/base/clock.h"
#include "libshared/base/text.h"
#include "libshared/league/referee.h"
#include "libshared/service/service.h"
#include "services/referee/captain.h"
#include "services/referee/client.h"

#define TICK (100 * MILLISECOND)
/* Between tries to register, between pings, and before a request is made again. */
#define PAUSE SECOND

typedef struct {
    const char *instance;
    ParamsFrame settings;
    RefereeFrame referee;
    WorldFrame world;
    CommandsFrame commands;
    Captain captain;
    Client client;
    LiaisonFrame frame;
    Nanos now, tried_ns, spoken_ns, keeper_asked_ns, substitution_asked_ns;
    /* What the controller holds of our asking. A substitution that people asked for is theirs. */
    bool playing_on, substituting;
} Liaison;

static void set_trouble(Liaison *liaison, const char *text)
{
    Line trouble;
    TEXT_SET(trouble, "%s", text);
    text_make_printable(trouble);
    if (*trouble && !text_equal(trouble, liaison->frame.trouble)) {
        log_say(LOG_WARNING, "%s", trouble);
    }
    memcpy(liaison->frame.trouble, trouble, sizeof trouble);
}

/* Registering under a name that is not ours would lock the other team out. With no port, there is
 * nobody to register with. */
static Identity identity_now(const Liaison *liaison)
{
    const Params *params = &liaison->settings.params;
    const RefereeFrame *referee = &liaison->referee;
    const Team color = referee_view(referee, &params->team, liaison->now).team;
    Identity identity = {.color = color};
    if (referee_is_heard(referee, liaison->now) && referee->source.host != 0 &&
        params->team.name[0] &&
        text_equal(referee_sheet(referee, color)->name, params->team.name)) {
        identity.address = (Endpoint){referee->source.host, params->referee.team_port};
        memcpy(identity.name, params->team.name, sizeof identity.name);
        memcpy(identity.key, params->team.key, sizeof identity.key);
    }
    return identity;
}

static void tend_connection(Liaison *liaison)
{
    Client *client = &liaison->client;
    const Identity identity = identity_now(liaison);
    /* The controller sends from each of its addresses, so any that works will do. */
    Identity current = client->identity;
    current.address.host = identity.address.host;
    if (client->fd >= 0 && memcmp(&identity, &current, sizeof identity) != 0) {
        client_close(client);
        /* After a change of colours, the other team's leaving would wipe what the controller
         * knows of us, so it is given time to go first. */
        liaison->tried_ns = liaison->now;
    }
    if (identity.address.port == 0) {
        set_trouble(liaison, "");
    } else if (client->fd < 0 && liaison->now - liaison->tried_ns >= PAUSE) {
        Error error;
        liaison->tried_ns = liaison->now;
        liaison->playing_on = false;
        set_trouble(liaison, client_register(client, &identity, &error) ? "" : error.text);
    }
}

/* The most pressing request, if any is due. */
static bool choose_request(Liaison *liaison, Wire__Request *request)
{
    const Wishes *wishes = &liaison->frame.wishes;
    const TeamSheet *sheet = referee_sheet(&liaison->referee, liaison->client.identity.color);
    const Nanos now = liaison->now;
    const bool may_ask = now - liaison->substitution_asked_ns >= PAUSE;
    liaison->substituting &= sheet->wants_substitution || !may_ask;
    if (wishes->keeper != sheet->keeper && now - liaison->keeper_asked_ns >= PAUSE) {
        liaison->keeper_asked_ns = now;
        WIRE_SET(*request, keeper, (int32_t)wishes->keeper);
    } else if (may_ask && wishes->substitution != sheet->wants_substitution &&
               (wishes->substitution || liaison->substituting)) {
        liaison->substitution_asked_ns = now;
        liaison->substituting = wishes->substitution;
        WIRE_SET(*request, substitution, wishes->substitution);
    } else if (wishes->play_on != liaison->playing_on) {
        liaison->playing_on = wishes->play_on;
        WIRE_SET(*request, play_on, wishes->play_on);
    } else if (now - liaison->spoken_ns >= PAUSE) {
        WIRE_SET(*request, ping, true);
    } else {
        return false;
    }
    return true;
}

static void speak(Liaison *liaison)
{
    Wire__Request request = WIRE__REQUEST__INIT;
    if (liaison->client.fd < 0 || !choose_request(liaison, &request)) {
        return;
    }
    Error error;
    const bool granted = client_ask(&liaison->client, request, &error);
    liaison->spoken_ns = liaison->now;
    if (!request.has_ping || !granted) {
        liaison->frame.granted += granted;
        liaison->frame.refused += !granted && liaison->client.fd >= 0;
        set_trouble(liaison, granted ? "" : error.text);
    }
}

static void step(Liaison *liaison)
{
    const Params *params = &liaison->settings.params;
    const Team color = referee_view(&liaison->referee, &params->team, liaison->now).team;
    const CaptainInput in = {&liaison->world, &liaison->commands, &liaison->referee,
                             &params->referee};
    const bool sighted = liaison->now - liaison->world.stamp.arrival_ns < STALE_WORLD &&
                         liaison->world.view.team == color;
    liaison->frame.wishes =
        sighted ? captain_step(&liaison->captain, &in, liaison->now)
                : (Wishes){.keeper = referee_sheet(&liaison->referee, color)->keeper};
    tend_connection(liaison);
    speak(liaison);
    liaison->frame.registered = liaison->client.fd >= 0;
    liaison->frame.verified = liaison->client.verified;
}

static void *run(void *context)
{
    Liaison *liaison = context;
    const RingId rings[] = {RING_PARAMS, RING_REFEREE, RING_WORLD, RING_COMMANDS};
    void *const frames[] = {&liaison->settings, &liaison->referee, &liaison->world,
                            &liaison->commands};
    Reader readers[COUNT_OF(rings)];
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        reader_open(&readers[i], (RingName){liaison->instance, rings[i], NULL});
    }
    Writer out;
    Error error;
    bool open =
        writer_open(&out, (RingName){liaison->instance, RING_LIAISON, NULL}, SECOND, &error);
    for (; open; open = writer_mend(&out, &error)) {
        for (size_t i = 0; i < COUNT_OF(rings); i++) {
            reader_mend(&readers[i]);
            reader_newest(&readers[i], frames[i]);
        }
        const LiaisonFrame before = liaison->frame;
        liaison->now = clock_now();
        step(liaison);
        if (before.stamp.seq == 0 || ring_head(&out.ring) == 0 ||
            memcmp(&before, &liaison->frame, sizeof before) != 0) {
            liaison->frame.stamp.now_ns = liaison->now;
            writer_publish(&out, &liaison->frame);
        }
        clock_sleep(TICK);
    }
    log_say(LOG_ERR, "%s", error.text);
    return NULL;
}

void liaison_start(const char *instance)
{
    static Liaison liaison;
    liaison.instance = instance;
    liaison.client.fd = -1;
    /* The process may end while this thread is inside the library. */
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
    pthread_t thread;
    if (!process_start_thread(&thread, run, &liaison)) {
        log_say(LOG_ERR, "cannot start a thread, so nothing can be asked of the game controller");
    }
}
