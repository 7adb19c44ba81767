#include "services/simulator/onboard/perception.h"

#include "libshared/onboard/observation.h"
#include "libshared/onboard/sensors.h"
#include "libshared/physics/robot.h"

/* Phantom balls in a picture. */
#define PHANTOM_CHANCE 0.01f
#define LOST_ECHO_CHANCE 0.02f
#define ECHO_NOISE(range) (0.005f + 0.005f * (range))
#define NEAREST_ECHO 0.1f

/* Range comes from a thing's row in the picture, so its error grows with the square. The lower
 * camera looks along the floor, which makes that worse. */
static const struct {
    float least_doubt, doubt_growth, bearing_doubt;
} LENSES[] = {[LENS_FIXED] = {0.004f, 0.03f, 0.015f}, [LENS_PANNING] = {0.01f, 0.006f, 0.008f}};

typedef struct {
    const Rover *rover;
    const Pitch *pitch;
    const Body *body;
    const SimulatorParams *params;
    Random *random;
} Outing;

static float farthest(Thing thing)
{
    return thing == THING_BALL ? 5.0f : thing <= THING_MATE ? 6.0f : 12.0f;
}

/* Other robots are as tall as the cameras. */
static bool is_hidden(const Outing *outing, Vec2 place)
{
    bool hidden = false;
    for (int i = 0; i < 2 * MAX_ROBOTS && outing->params->occlusion; i++) {
        const Body *other = &outing->pitch->robots[i % 2][i / 2];
        hidden |= other->present && other != outing->body &&
                  vec2_distance(other->state.position, place) > 0 &&
                  segment_distance(outing->body->state.position, place, other->state.position) <
                      outing->pitch->radius;
    }
    return hidden;
}

static void add_sight(const Outing *outing, Look *look, Lens lens, Sight sight)
{
    const float noise = LENSES[lens].least_doubt + LENSES[lens].doubt_growth * square(sight.range);
    sight.range = maxf(sight.range + random_normal(outing->random, noise), sight.range / 2);
    sight.bearing += random_normal(outing->random, LENSES[lens].bearing_doubt);
    /* A detector knows only the range that it has measured. */
    sight.range_doubt = LENSES[lens].least_doubt + LENSES[lens].doubt_growth * square(sight.range);
    sight.bearing_doubt = LENSES[lens].bearing_doubt;
    if (look->sights_count < MAX_SIGHTS) {
        look->sights[look->sights_count++] = sight;
    }
}

static void see(const Outing *outing, Look *look, Lens lens, Thing thing, Vec2 place)
{
    const Vec2 local = robot_local(&outing->body->state, place);
    const float range = vec2_length(local);
    const float bearing = angle_wrap(vec2_angle(local) - look->pan);
    const float cover = lens_cover(&outing->rover->params, lens, range, bearing);
    if (cover >= 0 && range < farthest(thing) && !is_hidden(outing, place) &&
        !random_chance(outing->random, outing->params->missed_balls)) {
        const float confidence =
            (1 - 0.6f * square(range / farthest(thing))) * (0.6f + 0.4f * ramp(cover, 0, 0.2f));
        add_sight(outing, look, lens, (Sight){thing, range, bearing, .confidence = confidence});
    }
}

static void take_picture(const Outing *outing, Look *look, Lens lens)
{
    const Pitch *pitch = outing->pitch;
    *look = (Look){true, .pan = lens == LENS_PANNING ? outing->rover->pan : 0};
    if (outing->rover->in_rooms) {
        return;
    }
    see(outing, look, lens, THING_BALL, pitch->ball.position);
    for (Thing post = THING_THEIR_LEFT_POST; post <= THING_OUR_RIGHT_POST; post++) {
        see(outing, look, lens, post, post_position(&pitch->field, post));
    }
    for (uint32_t i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Body *other = &pitch->robots[i % 2][i / 2];
        if (other->present && other != outing->body) {
            see(outing, look, lens, i % 2 == outing->rover->team ? THING_MATE : THING_OPPONENT,
                other->state.position);
        }
    }
    if (random_chance(outing->random, PHANTOM_CHANCE)) {
        const Vec2 where = random_point(outing->random, vec2(2, 0.4f));
        add_sight(outing, look, lens,
                  (Sight){THING_BALL, 3 + where.x, where.y,
                          .confidence = random_between(outing->random, 0.2f, 0.6f)});
    }
}

/* The ball is too low to echo. */
static float sound(const Outing *outing, uint32_t sonar)
{
    const Rover *rover = outing->rover;
    const Beam beam = sonar_beam(&rover->params, sonar, &outing->body->state);
    const float cone = rover->params.sonar_cone;
    float range = sonar_reflect(beam, cone, rover->map.walls, rover->map.walls_count).range;
    for (int i = 0; i < 2 * MAX_ROBOTS; i++) {
        const Body *other = &outing->pitch->robots[i % 2][i / 2];
        if (!other->present || other == outing->body) {
            continue;
        }
        const Vec2 offset = vec2_sub(other->state.position, beam.from);
        const Vec2 way =
            vec2_rotate(beam.axis, clampf(vec2_turn(beam.axis, offset), -cone / 2, cone / 2));
        const float half_chord = square(outing->pitch->radius) - square(vec2_cross(way, offset));
        if (half_chord > 0 && vec2_dot(way, offset) > 0) {
            range = minf(range, vec2_dot(way, offset) - sqrtf(half_chord));
        }
    }
    return range > rover->params.sonar_range || random_chance(outing->random, LOST_ECHO_CHANCE)
               ? rover->params.sonar_range
               : maxf(range + random_normal(outing->random, ECHO_NOISE(range)), NEAREST_ECHO);
}

void rover_report(Rover *rover, Pitch *pitch, const SimulatorParams *params, Random *random,
                  Packet *packet)
{
    const Outing outing = {rover, pitch, rover_body(rover, pitch), params, random};
    ObservationFrame frame = {.robot = rover->params.robot,
                              .odometry = {true, .epoch = params->seed, .state = rover->odometry}};
    for (uint32_t lens = 0; lens < rover->params.cameras; lens++) {
        take_picture(&outing, &frame.looks[lens], lens);
    }
    if (rover->params.sonar_angles_count > 0) {
        const uint32_t sonar = rover->next_sonar++ % rover->params.sonar_angles_count;
        frame.echoes[frame.echoes_count++] = (Echo){sonar, sound(&outing, sonar)};
    }
    observation_write(&frame, params->vision_delay_s, packet);
    rover->report_ns += REPORT_INTERVAL;
}
