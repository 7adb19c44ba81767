#include "services/cli/calibrate/calibration.h"

#include "libshared/math/median.h"
#include "libshared/physics/robot.h"

static void keep(Measurements *measurements, float value)
{
    measurements->values[measurements->count++ % MOST_KEPT] = value;
}

float measurements_median(const Measurements *measurements)
{
    Measurements sorted = *measurements;
    return median_of(sorted.values, sorted.count < MOST_KEPT ? sorted.count : MOST_KEPT);
}

void calibration_take_commands(Calibration *calibration, const CommandsFrame *commands)
{
    world_note_commands(&calibration->world, commands);
}

static void keep_fit(Calibration *calibration, const Carpet *carpet)
{
    if (carpet->fit.shows_roll) {
        keep(&calibration->roll, carpet->fit.roll_deceleration);
    }
    if (carpet->fit.shows_slide) {
        keep(&calibration->slide, carpet->fit.slide_deceleration);
        keep(&calibration->fraction, carpet->fit.roll_fraction);
    }
    if (carpet->fit.shows_slide && calibration->told_speed > 0) {
        keep(&calibration->kick_gains[carpet->fitted.robot],
             carpet->fit.kick_speed / calibration->told_speed);
    }
}

void calibration_take_detections(Calibration *calibration, const DetectionsFrame *frame)
{
    static const RefereeFrame NO_REFEREE;
    World *world = &calibration->world;
    const Carpet *carpet = &world->carpet;
    const uint32_t fits = carpet->fits;
    const Nanos kicked = carpet->kick.time_ns;
    world_observe(world, frame,
                  &(WorldInput){&calibration->geometry, &NO_REFEREE, &calibration->settings});
    if (carpet->fits != fits) {
        keep_fit(calibration, carpet);
    }
    if (carpet->kick.time_ns != kicked) {
        const Kicker armed = world->armed[carpet->kick.robot];
        calibration->told_speed =
            carpet->kick.team == world->team && !armed.chip
                ? armed.speed /
                      robot_kick_gain(&calibration->settings.params.radio, carpet->kick.robot)
                : 0;
    }
    delay_watch(&calibration->delay, &world->in_flight, frame, world->team);
}
