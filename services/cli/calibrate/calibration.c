#include "services/cli/calibrate/calibration.h"

#include "libshared/math/median.h"
#include "libshared/physics/robot.h"

/* A robot's push, or a rebound, adds speed that is not the kicker's. */
#define AT_REST 0.18f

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

static void note_kick(Calibration *calibration)
{
    const World *world = &calibration->world;
    const Touch kick = world->carpet.kick;
    const Kicker armed = world->armed[kick.robot];
    const float gain = robot_kick_gain(&calibration->settings.params.radio, kick.robot);
    const Blow *blow = &world->balls.tracks[world->balls.match_ball].blow;
    const bool from_rest = vec2_length(blow->by.state.velocity) < AT_REST &&
                           vec2_length(blow->before.velocity) < AT_REST;
    calibration->told_speed =
        kick.team == world->team && !armed.chip && from_rest ? armed.speed / gain : 0;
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
        note_kick(calibration);
    }
    delay_watch(&calibration->delay, &world->in_flight, frame, world->team);
}
