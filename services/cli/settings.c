#include "services/cli/settings.h"

#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "libshared/config/playbook.h"
#include "libshared/ipc/channel.h"
#include "libshared/net/endpoint.h"
#include "libshared/onboard/sensors.h"
#include "libshared/physics/robot.h"
#include "services/cli/plan/premises.h"

#include <string.h>

static bool check_drive(const Params *params, Error *error)
{
    return params->radio.backend != PROTOCOL_PIONEER ||
           robot_params(params, params->onboard.robot).drive == DRIVE_DIFFERENTIAL ||
           FAIL(error, "radio.backend is pioneer, which cannot move sideways: set robot.drive to "
                       "differential, and its limits as amigobot.json does");
}

static bool check_onboard(const Params *params, Error *error)
{
    const OnboardParams *onboard = &params->onboard;
    if (!is_onboard(params)) {
        return true;
    }
    if (onboard->sonar_x_count != onboard->sonar_angles_count ||
        onboard->sonar_y_count != onboard->sonar_angles_count) {
        return FAIL(error,
                    "onboard.sonar_angles, sonar_x and sonar_y have %u, %u and %u entries: give "
                    "each one for every sonar, together in a config",
                    onboard->sonar_angles_count, onboard->sonar_x_count, onboard->sonar_y_count);
    }
    return !endpoint_is_multicast(params->vision.address) ||
           FAIL(error,
                "vision.source is onboard, but vision.address is the multicast group %s: use an "
                "address of this PC, such as 127.0.0.1:10040",
                endpoint_text(params->vision.address).text);
}

bool settings_load_map(ParamsFrame *settings, MapFrame *map, bool anywhere, Error *error)
{
    const Params *params = &settings->params;
    memset(&settings->itinerary, 0, sizeof settings->itinerary);
    memset(map, 0, sizeof *map);
    return check_onboard(params, error) &&
           (!is_onboard(params) || !params->onboard.map[0] ||
            premises_read(params, anywhere, &settings->itinerary, map, error));
}

bool settings_load(ParamsFrame *settings, MapFrame *map, Error *error)
{
    return check_drive(&settings->params, error) && settings_load_playbook(settings, error) &&
           settings_load_map(settings, map, false, error);
}

/* A map goes before the parameters that it belongs to. */
static bool post_map(const char *instance, const ParamsFrame *settings, MapFrame *map, Error *error)
{
    static MapFrame posted;
    const RingName ring = {instance, RING_MAP, NULL};
    if (!is_onboard(&settings->params)) {
        return true;
    }
    /* Posting the same again would make the world forget what its sonars have found. */
    const bool same = channel_peek(ring, &posted) && memcmp(&posted.walls_count, &map->walls_count,
                                                            sizeof *map - sizeof(Stamp)) == 0;
    return same || channel_post(ring, map, error);
}

bool settings_post(const char *instance, const Params *params, Error *error)
{
    static MapFrame map;
    ParamsFrame settings = {.params = *params};
    return settings_load(&settings, &map, error) && post_map(instance, &settings, &map, error) &&
           channel_post((RingName){instance, RING_PARAMS, NULL}, &settings, error);
}

bool settings_change(const char *instance, ParamsFrame *settings, const char *key, const char *text,
                     Error *error)
{
    static MapFrame map;
    Params *params = &settings->params;
    if (!param_set(params, key, text, error) || !check_drive(params, error) ||
        !check_onboard(params, error)) {
        return false;
    }
    if (text_equal(key, "onboard.map") || text_equal(key, "onboard.knows_walls") ||
        text_equal(key, "vision.source")) {
        return settings_load_map(settings, &map, false, error) &&
               post_map(instance, settings, &map, error);
    }
    return !text_equal(key, "strategy.playbook") || settings_load_playbook(settings, error);
}
