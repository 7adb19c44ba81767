/* Requests as libmicrohttpd hands them over, to a live console and to one that shows a recording.
 * An input is a byte of flags, and then the request's parts, one to a line. No program is run. */
#include "libshared/base/array.h"
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/ipc/soundness.h"
#include "libshared/net/endpoint.h"
#include "services/console/routes.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define TOKEN "0123456789abcdef0123456789abcdef"

constexpr int FROM_AFAR = 1;
constexpr int WITH_BODY = 2;
constexpr int RECORDED = 4;

static Params defaults;
static Source recorded;

/* `dugout set` must be left a value that it can check, and no path or address to follow. */
static bool tune(const char *key, const char *value, Error *said)
{
    Param param;
    const bool known = param_find(key, &param, said);
    assert(known && param.member->type()->kind != KIND_TEXT &&
           param.member->type()->kind != KIND_ENDPOINT);
    static ParamsFrame settings;
    settings.params = defaults;
    const bool taken = param_set(&settings.params, key, value, said);
    assert(!frame_flaw(RING_PARAMS, &settings));
    return taken;
}

static bool pretend(void *context, const Action *action, Error *said)
{
    const Request *request = context;
    const Caller *caller = &request->caller;
    assert(text_equal(request->method, "POST") && caller->token);
    assert(endpoint_is_loopback(caller->peer) || text_equal(caller->token, TOKEN));
    assert(!caller->origin || text_equal(caller->origin + strlen("http://"), caller->host));
    if (!action->words[0]) {
        assert(!frame_flaw(RING_MEDDLE, &action->meddling) && action->meddling.robot < MAX_ROBOTS);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(action->words) && action->words[i]; i++) {
        if (text_equal(action->words[i], "--")) {
            break;
        }
        assert(action->words[i] != request->a && action->words[i] != request->b);
    }
    return !text_equal(action->words[0], "set") || tune(action->words[2], action->words[3], said);
}

static void answer(const Request *request, bool live)
{
    Source source = recorded;
    /* A live scene takes nothing from the request. */
    if (live && !text_equal(request->path, "/scene")) {
        source.operate = pretend;
        source.context = (void *)request;
    }
    char *body = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&body, &size);
    const Reply reply = route_request(&source, TOKEN, request, out);
    fclose(out);
    assert(reply.status == 200 || (reply.status / 100 == 4 && size > 0));
    /* Only the page itself may be taken for HTML. */
    assert(!strstr(reply.type, "html") || text_equal(request->path, "/"));
    free(body);
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return;
    }
    char *text = strndup((const char *)bytes + 1, size - 1);
    char *rest = text;
    Request request = {.caller.peer = {bytes[0] & FROM_AFAR ? 0x0a000007 : LOOPBACK_HOST},
                       .has_body = bytes[0] & WITH_BODY};
    const char **const parts[] = {&request.method,       &request.path, &request.caller.host,
                                  &request.caller.token, &request.a,    &request.b,
                                  &request.caller.origin};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *parts[i] = strsep(&rest, "\n");
    }
    request.at = request.a;
    request.step = request.b;
    if (request.path) {
        answer(&request, !(bytes[0] & RECORDED));
    }
    free(text);
}

void fuzz_seeds(Take *take)
{
    static const char WITH_TOKEN[] = "1POST\n/do/set\n10.0.0.1\n" TOKEN "\nby_id.max_speed\n0,1.5";
    static const char *const SEEDS[] = {
        "0GET\n/\nlocalhost:8642",
        "4GET\n/about\n127.0.0.1",
        "4GET\n/scene\n127.0.0.1\n\n0.1\n-1",
        "0POST\n/do/stop\n127.0.0.1:8642\nnone\n\n\nhttp://127.0.0.1:8642",
        WITH_TOKEN,
        "0POST\n/do/set\nlocalhost\n\nplanner.method\na-star",
        "0POST\n/do/set\nlocalhost\n\nteam.key\nfile",
        "0POST\n/do/shadow\nlocalhost\n\n--help",
        "0POST\n/do/move\nlocalhost\n\nblue 3\n1.5 -2",
        "0POST\n/do/call\nlocalhost\n\nforce_start"};
    static Recording recording;
    Error error;
    const bool open =
        recording_open(&recording, SOURCE_DIR "/tests/recordings/0.4.0.dugout", &error);
    assert(open);
    recorded = source_recorded(&recording, "recording");
    defaults = params_defaults();
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) {
        take((const uint8_t *)SEEDS[i], strlen(SEEDS[i]));
    }
}
