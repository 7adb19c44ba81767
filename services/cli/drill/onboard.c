/* The drills for a robot with its own eyes. Any touch of a wall or a robot fails them. */
#include "libshared/league/field.h"
#include "libshared/physics/ball.h"
#include "services/cli/drill/drill.h"

/* How near the robot must truly come to a goal, with the walls known and with sonar alone. */
#define VISIT 0.3f
#define BLIND_VISIT 1.0f

static DrillResult judge_goal(DrillRun *run)
{
    const Pitch *pitch = run->pitch;
    if (run->simulator->rover.touches > 0) {
        return DRILL_FAILED;
    }
    if (field_contains(&pitch->field, pitch->ball.position, BALL_RADIUS)) {
        return DRILL_RUNNING;
    }
    return drill_is_goal(run) ? DRILL_SUCCEEDED : DRILL_FAILED;
}

/* It must still have the ball when that is nearer the goal than the opponent is. */
static DrillResult judge_dribble(DrillRun *run)
{
    const Rover *rover = &run->simulator->rover;
    const Vec2 goal = field_goal(&run->pitch->field, THEIR_END);
    run->stage |= pitch_senses_ball(run->pitch, rover_body(rover, run->pitch)) &&
                  vec2_distance(run->pitch->ball.position, goal) <
                      vec2_distance(script_opponent(rover, run->pitch)->state.position, goal);
    const DrillResult result = judge_goal(run);
    return result == DRILL_SUCCEEDED && run->stage == 0 ? DRILL_FAILED : result;
}

static DrillResult judge_recovery(DrillRun *run)
{
    const DrillResult result = judge_goal(run);
    return result == DRILL_SUCCEEDED && run->simulator->script.upsets == 0 ? DRILL_FAILED : result;
}

static DrillResult judge_tour(DrillRun *run)
{
    const Rover *rover = &run->simulator->rover;
    const Itinerary *itinerary = &run->settings->itinerary;
    const bool has_skipped = run->told[rover->params.robot].serial > run->stage;
    if (rover->touches > 0 || has_skipped || itinerary->goals_count == 0) {
        return DRILL_FAILED;
    }
    run->stage += vec2_distance(rover_body(rover, run->pitch)->state.position,
                                itinerary->goals[run->stage].position) <
                  (rover->params.knows_walls ? VISIT : BLIND_VISIT);
    return run->stage == itinerary->goals_count ? DRILL_SUCCEEDED : DRILL_RUNNING;
}

#define SETTINGS(...)                                                                              \
    .settings = (const char *const[])                                                              \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

const Drill TWO_CAMERA_DRILL = {
    "two-camera",
    "With its own two cameras: find the ball, dribble round a still opponent, and score",
    "two-camera",
    60,
    NULL,
    judge_dribble,
    SETTINGS("onboard.cameras=2", "simulator.scenario=opponent")};

const Drill ONE_CAMERA_DRILL = {"one-camera",
                                "The same, with the fixed camera alone",
                                "two-camera",
                                60,
                                NULL,
                                judge_dribble,
                                SETTINGS("onboard.cameras=1", "simulator.scenario=opponent")};

const Drill REACTIVE_DRILL = {
    "reactive",
    "Score by MARSS's rules, from each of the four zones round the ball in turn",
    "reactive",
    60,
    NULL,
    judge_goal,
    SETTINGS("onboard.cameras=2", "simulator.scenario=zones")};

const Drill STOLEN_DRILL = {
    "stolen",
    "The same, but the ball is taken off the dribbler and put 1 to 2 m away",
    "reactive",
    60,
    NULL,
    judge_recovery,
    SETTINGS("onboard.cameras=2", "simulator.scenario=stolen")};

const Drill BLOCKED_DRILL = {"blocked",
                             "The same, but a robot steps into its way",
                             "reactive",
                             60,
                             NULL,
                             judge_recovery,
                             SETTINGS("onboard.cameras=2", "simulator.scenario=blocked")};

const Drill TOUR_DRILL = {
    "tour",
    "Visit the goals of onboard.map in turn, past moving obstacles, touching nothing",
    "tour",
    900,
    NULL,
    judge_tour,
    SETTINGS("onboard.cameras=0", "onboard.knows_walls=true")};

const Drill SONAR_TOUR_DRILL = {"sonar-tour",
                                "The same, told the goals but not the walls",
                                "tour",
                                1800,
                                NULL,
                                judge_tour,
                                SETTINGS("onboard.cameras=0", "onboard.knows_walls=false")};
