#include "services/world/onboard/intake.h"

#include "libshared/league/field.h"
#include "libshared/physics/robot.h"

/* A count that has gone farther than the robot could have is a new count. */
#define JUMP 0.3f
/* An echo this much short of the map's wall is from something else. */
#define SHORTFALL 0.15f
#define ECHO_DOUBT(range) (0.02f + 0.025f * (range))
#define STRANGER_RANGE 1.5f

static void count_wheels(Navigator *navigator, const ObservationFrame *observation,
                         const RobotParams *limits)
{
    const Odometry *before = &navigator->senses.odometry;
    const RobotState *count = &observation->odometry.state;
    const float elapsed_s = seconds(observation->stamp.capture_ns - navigator->counted.capture_ns);
    RobotState *robot = &navigator->reckoned;
    const Vec2 step = robot_local(&before->state, count->position);
    if (before->present && before->epoch == observation->odometry.epoch &&
        vec2_length(step) < JUMP + 2 * limits->max_speed * fabsf(elapsed_s)) {
        const float turn = angle_wrap(count->heading - before->state.heading);
        robot->position = vec2_add(robot->position, vec2_rotate(step, robot->heading));
        robot->heading = angle_wrap(robot->heading + turn);
        fix_drift(&navigator->fix, robot, step.x, turn);
    }
    robot->velocity = vec2_rotate(count->velocity, robot->heading - count->heading);
    robot->spin = count->spin;
    navigator->senses.odometry = observation->odometry;
    navigator->counted = observation->stamp;
}

static void look(Navigator *navigator, const Glance *glance, const Field *field)
{
    const Look *picture = glance->look;
    things_see(&navigator->things, glance);
    for (const Sight *sight = picture->sights; sight < picture->sights + picture->sights_count;
         sight++) {
        if (sight->thing >= THING_THEIR_LEFT_POST && navigator->itinerary.goals_count == 0) {
            const Spot spot = glance_spot(glance, sight);
            fix_see_post(&navigator->fix, field, sight->thing, &spot);
            *(sight->thing <= THING_THEIR_RIGHT_POST ? &navigator->senses.their_goal_ns
                                                     : &navigator->senses.our_goal_ns) =
                glance->stamp.arrival_ns;
        }
    }
}

/* Returns whether the echo is strange. */
static bool hear_in_rooms(Navigator *navigator, const NavigatorInput *in, const RobotState *robot,
                          uint32_t sonar, float range)
{
    const OnboardParams *params = &in->settings->params.onboard;
    const RobotState placed = fix_robot(&navigator->fix, *robot);
    const Beam beam = sonar_beam(params, sonar, &placed);
    const Reflection wall = sonar_reflect(beam, params->sonar_cone, in->map->walls,
                                          params->knows_walls ? in->map->walls_count : 0);
    float direction = 0;
    float doubt = 0;
    if (wall.square && isfinite(range)) {
        fix_hear_wall(&navigator->fix, beam.from, wall.way, range - wall.range, ECHO_DOUBT(range));
    } else if (!params->knows_walls &&
               wall_stretch_add(&navigator->stretches[sonar], sonar_beam(params, sonar, robot),
                                range, &direction, &doubt)) {
        fix_follow_wall(&navigator->fix, direction, doubt);
    }
    evidence_stand(&navigator->evidence, placed.position, params->radius);
    const bool unmapped = params->knows_walls && range < wall.range - SHORTFALL;
    return evidence_hear(&navigator->evidence, beam, params->sonar_cone, range,
                         params->knows_walls && !unmapped) ||
           unmapped;
}

static bool is_from_a_robot(const Navigator *navigator, const OnboardParams *params,
                            const Ping *ping)
{
    bool found = false;
    for (const ThingTrack *track = navigator->things.tracks + 1;
         track < navigator->things.tracks + MAX_THINGS; track++) {
        found |= track->confidence >= params->least_confidence &&
                 vec2_distance(belief_place(&track->belief), ping->to) <
                     params->radius + SHORTFALL +
                         params->sonar_cone * vec2_distance(ping->from, ping->to) / 2;
    }
    return found;
}

static void hear(Navigator *navigator, const NavigatorInput *in, const RobotState *robot, Echo echo)
{
    const OnboardParams *params = &in->settings->params.onboard;
    const Beam beam = sonar_beam(params, echo.sonar, robot);
    const bool heard = echo.range < params->sonar_range;
    Ping *ping = &navigator->senses.pings[echo.sonar];
    *ping = (Ping){true, heard, .from = beam.from,
                   .to = vec2_along(beam.from, beam.axis, minf(echo.range, params->sonar_range))};
    const bool strange =
        is_in_rooms(in->settings)
            ? hear_in_rooms(navigator, in, robot, echo.sonar, heard ? echo.range : INFINITY)
            : heard && !is_from_a_robot(navigator, params, ping);
    if (strange && echo.range < STRANGER_RANGE) {
        const uint32_t slot = navigator->strangers++ % MAX_STRANGERS;
        navigator->senses.strangers[slot] = *ping;
        navigator->strangers_ns[slot] = navigator->newest.arrival_ns;
    }
}

void intake_observation(Navigator *navigator, const ObservationFrame *observation,
                        const NavigatorInput *in)
{
    const Params *params = &in->settings->params;
    if (observation->odometry.present) {
        count_wheels(navigator, observation, &params->robot);
    }
    const float lead_s = seconds(observation->stamp.capture_ns - navigator->counted.capture_ns);
    if (fabsf(lead_s) > LONGEST_LEAD_S) {
        return;
    }
    const RobotState robot = robot_after(navigator->reckoned, lead_s);
    const Field field = field_of(params->simulator.division);
    for (uint32_t lens = 0; lens < params->onboard.cameras; lens++) {
        if (observation->looks[lens].present) {
            look(navigator,
                 &(Glance){&params->onboard, &robot, lens, &observation->looks[lens],
                           observation->stamp},
                 &field);
        }
    }
    if (observation->looks[LENS_PANNING].present) {
        navigator->senses.pan = observation->looks[LENS_PANNING].pan;
    }
    for (uint32_t i = 0; i < observation->echoes_count; i++) {
        if (observation->echoes[i].sonar < params->onboard.sonar_angles_count) {
            hear(navigator, in, &robot, observation->echoes[i]);
        }
    }
}
