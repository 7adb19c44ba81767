#include "libshared/base/install.h"
#include "libshared/base/text.h"
#include "libshared/config/params.h"
#include "services/cli/drill/drill.h"

const Drill *const DRILLS[] = {
    &PLACEMENT_DRILL,  &PASS_DRILL,       &SHOT_DRILL,       &ONE_TOUCH_DRILL,
    &KEEPER_DRILL,     &ATTACK_DRILL,     &FREE_KICK_DRILL,  &DEFENCE_DRILL,
    &TWO_CAMERA_DRILL, &ONE_CAMERA_DRILL, &REACTIVE_DRILL,   &STOLEN_DRILL,
    &BLOCKED_DRILL,    &TOUR_DRILL,       &SONAR_TOUR_DRILL, NULL};

/* The simulated robot: deploy/configs/amigobot.json, with a kicker and the simulator's delay. A
 * drill must not change with a file that users edit, so a test keeps the two alike instead. */
static const char *const AMIGOBOT[] = {"vision.source=onboard",
                                       "vision.address=127.0.0.1:10040",
                                       "robot.drive=differential",
                                       "robot.max_speed=0.75",
                                       "robot.max_acceleration=1",
                                       "robot.max_spin=5.23",
                                       "robot.max_spin_acceleration=5.23",
                                       "robot.wheel_arm=0.091",
                                       "robot.max_wheel_speed=1",
                                       "robot.max_kick_speed=3",
                                       "robot.command_delay_s=0.02",
                                       "planner.method=rolling-window",
                                       "planner.window=2",
                                       "simulator.division=B",
                                       NULL};

const Drill *drill_find(const char *name)
{
    const Drill *const *drill = DRILLS;
    while (*drill && !text_equal((*drill)->name, name)) {
        drill++;
    }
    return *drill;
}

DrillNames drill_names(bool only_onboard)
{
    DrillNames names = {""};
    for (const Drill *const *drill = DRILLS; *drill; drill++) {
        if ((*drill)->settings || !only_onboard) {
            text_append(names.text, sizeof names.text, "%s%s", names.text[0] ? ", " : "",
                        (*drill)->name);
        }
    }
    return names;
}

bool drill_configure(const Drill *drill, Params *params, Error *error)
{
    if (!drill->settings) {
        return true;
    }
    const bool tours = text_equal(drill->strategy, "tour");
    return params_set_all(params, AMIGOBOT, error) &&
           params_set_all(params, drill->settings, error) &&
           ((tours && params->onboard.map[0]) ||
            param_set(params, "onboard.map",
                      tours ? install_path(INSTALL_DATA, "rooms.map").text : "", error));
}
