#include "services/world/onboard/things.h"

#include "libshared/onboard/sensors.h"
#include "libshared/physics/robot.h"

/* How far a velocity wanders in a second: left alone, and where the robot may be pushing it. */
#define WANDER 0.04f
#define PUSHED_WANDER 1.5f
#define PUSHING_GAP 0.1f
#define FIRST_SPEED_DOUBT 0.5f
#define WORST_MISFIT 16.0f
/* Confidence gained by a sure sight, kept at a miss, and its life with no news. */
#define GAIN 0.5f
#define MISS_KEEPS 0.8f
#define MEMORY_S 20.0f
#define FORGOTTEN 0.1f
/* A camera is sure to find what is this near, and this far inside its picture. */
#define SURE_RANGE 4.0f
#define SURE_COVER 0.15f
/* A thing keeps its velocity for this long unseen. */
#define COASTS_S 0.5f
/* In squared deviations: a velocity above this is no noise. */
#define SURELY_MOVING 9.0f

constexpr int VX = 2;
constexpr int VY = 3;

Spot glance_spot(const Glance *glance, const Sight *sight)
{
    const Vec2 ray = vec2_polar(glance->robot->heading + glance->look->pan + sight->bearing, 1);
    return (Spot){vec2_along(glance->robot->position, ray, sight->range), ray, sight->range_doubt,
                  sight->range * sight->bearing_doubt, maxf(sight->confidence, 0.01f)};
}

static void advance(ThingTrack *track, const Glance *glance, float elapsed_s)
{
    Belief *belief = &track->belief;
    const bool pushed = vec2_distance(belief_place(belief), glance->robot->position) <
                        glance->params->radius + PUSHING_GAP;
    const float wander = (pushed ? PUSHED_WANDER : WANDER) * sqrtf(elapsed_s);
    const float moved_s =
        glance->stamp.arrival_ns - track->seen_ns < nanos(COASTS_S) ? minf(elapsed_s, COASTS_S) : 0;
    belief_blur(belief, (Blend){.of[VX] = wander});
    belief_blur(belief, (Blend){.of[VY] = wander});
    belief->mean[0] += belief->mean[VX] * moved_s;
    belief->mean[1] += belief->mean[VY] * moved_s;
    belief_couple(belief, 0, VX, moved_s);
    belief_couple(belief, 1, VY, moved_s);
    /* What is out of sight is left where it was lost, but is no longer known to be just there. */
    belief_blur(belief, (Blend){{wander, 0}});
    belief_blur(belief, (Blend){{0, wander}});
    track->confidence *= expf(-elapsed_s / MEMORY_S);
    track->confidence = track->confidence < FORGOTTEN ? 0 : track->confidence;
}

/* The track that a sight belongs to; else the one that it may replace, cleared; else NULL. */
static ThingTrack *track_for(Things *things, Thing thing, const Spot *spot)
{
    ThingTrack *const first = things->tracks + (thing != THING_BALL);
    ThingTrack *const end = things->tracks + (thing == THING_BALL ? 1 : MAX_THINGS);
    ThingTrack *best = NULL;
    ThingTrack *weakest = first;
    float least = WORST_MISFIT;
    for (ThingTrack *track = first; track < end; track++) {
        const float misfit = belief_misfit(&track->belief, spot);
        if (track->confidence > 0 && track->thing == thing && misfit < least) {
            least = misfit;
            best = track;
        }
        weakest = track->confidence < weakest->confidence ? track : weakest;
    }
    if (best) {
        return best;
    }
    /* There is only one ball, so a sight of it elsewhere speaks against its track. */
    weakest->confidence *= thing == THING_BALL ? 1 - GAIN * square(spot->confidence) : 1;
    if (weakest->confidence >= GAIN * spot->confidence) {
        return NULL;
    }
    const float doubt = 3 * spot->along_doubt;
    *weakest = (ThingTrack){
        thing, belief_start((Blend){{spot->point.x, spot->point.y}},
                            (Blend){{doubt, doubt, FIRST_SPEED_DOUBT, FIRST_SPEED_DOUBT}})};
    return weakest;
}

static bool should_be_seen(const Things *things, const ThingTrack *track, const Glance *glance)
{
    const Vec2 place = belief_place(&track->belief);
    const Vec2 local = robot_local(glance->robot, place);
    bool seen = vec2_length(local) < SURE_RANGE &&
                lens_cover(glance->params, glance->lens, 0.9f * vec2_length(local),
                           vec2_angle(local) - glance->look->pan) > SURE_COVER;
    for (const ThingTrack *other = things->tracks + 1; other < things->tracks + MAX_THINGS;
         other++) {
        seen &= other == track || other->confidence < glance->params->least_confidence ||
                segment_distance(glance->robot->position, place, belief_place(&other->belief)) >
                    glance->params->radius;
    }
    return seen;
}

void things_see(Things *things, const Glance *glance)
{
    const float elapsed_s =
        clampf(seconds(glance->stamp.capture_ns - things->time_ns), 0, MEMORY_S);
    things->time_ns = later(things->time_ns, glance->stamp.capture_ns);
    for (int i = 0; i < MAX_THINGS; i++) {
        if (things->tracks[i].confidence > 0) {
            advance(&things->tracks[i], glance, elapsed_s);
        }
    }
    bool found[MAX_THINGS] = {0};
    const Look *look = glance->look;
    for (const Sight *sight = look->sights; sight < look->sights + look->sights_count; sight++) {
        const Spot spot = glance_spot(glance, sight);
        ThingTrack *track =
            sight->thing <= THING_MATE ? track_for(things, sight->thing, &spot) : NULL;
        if (track) {
            belief_see(&track->belief, &spot);
            track->confidence += (1 - track->confidence) * GAIN * spot.confidence;
            track->seen_ns = glance->stamp.arrival_ns;
            found[track - things->tracks] = true;
        }
    }
    for (int i = 0; i < MAX_THINGS; i++) {
        if (!found[i] && should_be_seen(things, &things->tracks[i], glance)) {
            things->tracks[i].confidence *= MISS_KEEPS;
        }
    }
}

RobotState thing_estimate(const Things *things, const ThingTrack *track, Nanos time)
{
    const Belief *belief = &track->belief;
    const Vec2 velocity = {belief->mean[VX], belief->mean[VY]};
    const Vec2 way = vec2_unit(velocity);
    const bool moving =
        time - track->seen_ns < nanos(COASTS_S) &&
        vec2_dot(velocity, velocity) >
            SURELY_MOVING * belief_variance(belief, (Blend){.of[VX] = way.x, .of[VY] = way.y});
    const RobotState state = {belief_place(belief), moving ? velocity : vec2(0, 0)};
    return robot_after(state, seconds(time - things->time_ns));
}
