#include "services/strategy/team/defence.h"

#include "services/strategy/goal_front.h"

/* Two robots this far either side of a line leave no room for the ball. */
#define WALL_SPREAD 0.102f
/* In half fields from our goal: where a ball needs two in the wall, and a threat a tight marker. */
#define SHOOTING_RANGE 0.93f
#define MARKING_RANGE 0.56f
/* A threat out wide has less goal to aim at, so each metre of that counts as this much farther. */
#define WIDTH_DISCOUNT 0.24f
/* An opponent this near the ball is the wall's business. */
#define AT_THE_BALL 0.58f
/* A threat this near the wall's place is marked from there. A farther one that is out of range is
 * marked from this share of the way out to it. */
#define AT_THE_WALL 0.4f
#define LOOSE_MARKING 0.45f
/* A ball is being fought for unless we lead the race to it by this much. */
#define CLEAR_LEAD_S 0.75f
/* This near our area, the wall is the cover. */
#define COVERED_BY_WALL 0.5f
#define WALL_URGENCY 3.69f
#define COVER_URGENCY 2.5f
#define TIGHT_URGENCY 1.5f
#define LOOSE_URGENCY 1.2f
#define TARGET_GRID 0x1p-7f

/* With no more free robots than this, none is spared to cover. */
constexpr int TOO_FEW_TO_COVER = 2;

typedef struct {
    uint32_t id;
    Vec2 place;
    float distance;
} Threat;

/* Opponents that could be passed to, the nearest to our goal first. */
static int list_threats(const Situation *situation, Threat *threats)
{
    const WorldFrame *world = situation->world;
    int count = 0;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        const Vec2 place =
            vec2_clamp(vec2_add(world->theirs[id].state.position,
                                chasing_lead(&world->theirs[id].state, situation->limits)),
                       world->field.half_size);
        const Threat threat = {id, place,
                               vec2_distance(place, field_goal(&world->field, OUR_END)) +
                                   WIDTH_DISCOUNT * fabsf(place.y)};
        if (!world->theirs[id].present || place.x > world->field.half_size.x / 2 ||
            vec2_distance(place, situation->threat) < AT_THE_BALL) {
            continue;
        }
        int i = count++;
        for (; i > 0 && threats[i - 1].distance > threat.distance; i--) {
            threats[i] = threats[i - 1];
        }
        threats[i] = threat;
    }
    return count;
}

static void add_marker(Jobs *jobs, const Situation *situation, const Threat *threat)
{
    const Field *field = &situation->world->field;
    const Vec2 foot = field_bisector_foot(field, threat->place);
    const Vec2 wall = wall_point(field, threat->place, 0);
    const float beyond = vec2_distance(wall, threat->place);
    if (threat->distance > MARKING_RANGE * field->half_size.x || beyond < AT_THE_WALL) {
        jobs_add(
            jobs, ROLE_MARKER, SKILL_BLOCK,
            vec2_towards(wall, threat->place, beyond < AT_THE_WALL ? 0 : LOOSE_MARKING * beyond),
            LOOSE_URGENCY, "between a threat and the goal");
    } else if (jobs->count < jobs->room) {
        jobs_add(jobs, ROLE_MARKER, SKILL_MARK, vec2_towards(threat->place, foot, 0.3f),
                 TIGHT_URGENCY, "marking a threat");
        jobs->list[jobs->count - 1].intent.opponent = threat->id;
        jobs->list[jobs->count - 1].intent.target = vec2_snap(foot, TARGET_GRID);
    }
}

/* The keeper has the middle, so two in the wall stand this far aside, to guard the corners. */
static float corner_offset(const Field *field, Vec2 ball)
{
    const float half_angle =
        fabsf(vec2_turn(vec2_sub(vec2(-field->half_size.x, field->goal_half_width), ball),
                        vec2_sub(field_bisector_foot(field, ball), ball)));
    return half_angle * vec2_distance(ball, wall_point(field, ball, 0)) - 0.88f * ROBOT_RADIUS;
}

bool defence_add_cover(Jobs *jobs, const Situation *situation)
{
    const Field *field = &situation->world->field;
    const Vec2 ball = situation->threat;
    const float distance = situation->params->cover_distance;
    const Vec2 place = vec2_towards(ball, field_bisector_foot(field, ball), distance);
    if (distance == 0 || jobs->room <= TOO_FEW_TO_COVER ||
        situation->their_s >= situation->our_s + CLEAR_LEAD_S ||
        is_in_area(field, OUR_END, place, COVERED_BY_WALL) ||
        is_in_area(field, THEIR_END, ball, 0)) {
        return false;
    }
    jobs_add(jobs, ROLE_MARKER, SKILL_BLOCK, place, COVER_URGENCY, "covering the challenge");
    return true;
}

void defence_add_jobs(Jobs *jobs, const Situation *situation, int count)
{
    const WorldFrame *world = situation->world;
    const Field *field = &world->field;
    const Vec2 ball = situation->threat;
    const int room = jobs->room;
    Threat threats[MAX_ROBOTS];
    const int threat_count = list_threats(situation, threats);
    const bool keeperless =
        world->game.keeper >= MAX_ROBOTS || !world->ours[world->game.keeper].present;
    const bool in_range =
        vec2_distance(ball, field_goal(field, OUR_END)) < SHOOTING_RANGE * field->half_size.x;
    const int wall = count > 1 && (keeperless || threat_count == 0 || in_range) ? 2 : 1;
    jobs->room = jobs->count + count < room ? jobs->count + count : room;
    const float spread = keeperless ? WALL_SPREAD : maxf(WALL_SPREAD, corner_offset(field, ball));
    for (int i = 0; i < wall; i++) {
        jobs_add(jobs, ROLE_DEFENDER, SKILL_BLOCK,
                 wall_point(field, ball, (float)(2 * i + 1 - wall) * spread), WALL_URGENCY,
                 "in the wall");
    }
    for (int i = 0; i < threat_count; i++) {
        add_marker(jobs, situation, &threats[i]);
    }
    for (int i = 0; i < threat_count && i < 2 && situation->their_s < situation->our_s; i++) {
        const float length = vec2_distance(threats[i].place, ball);
        jobs_add(jobs, ROLE_MARKER, SKILL_BLOCK,
                 vec2_towards(threats[i].place, ball, minf(length / 2, 1)), 1, "cutting a pass");
    }
    jobs->room = room;
}
