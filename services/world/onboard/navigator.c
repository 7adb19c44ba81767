#include "services/world/onboard/navigator.h"

#include "libshared/league/field.h"
#include "libshared/league/referee.h"
#include "libshared/physics/ball.h"
#include "libshared/physics/robot.h"
#include "services/world/game.h"
#include "services/world/onboard/intake.h"

#include <string.h>

/* After longer than this without a world, the robot is taken to be starting afresh. */
#define CARRIES_ON (10 * SECOND)
#define CHART_INTERVAL (100 * MILLISECOND)
#define ROBOT_LASTS SECOND
/* A strange thing may slip between two cones, so it is remembered. */
#define STRANGER_LASTS (1500 * MILLISECOND)
/* The lower camera tells that the ball is at the dribbler, to within this. */
#define HOLD_SLACK 0.02f
#define HOLD_LASTS (200 * MILLISECOND)

static const ChartFrame BLANK;

static void open_chart(Navigator *navigator, const NavigatorInput *in, const ChartFrame *last)
{
    navigator->knows_walls = in->settings->params.onboard.knows_walls;
    navigator->senses.map_seq = in->map->stamp.seq;
    evidence_begin(&navigator->evidence, navigator->itinerary.low, navigator->itinerary.high, last);
    for (uint32_t i = 0; navigator->knows_walls && i < in->map->walls_count; i++) {
        evidence_add_wall(&navigator->evidence, in->map->walls[i]);
    }
}

static void go_home(Navigator *navigator, const ParamsFrame *settings)
{
    const Itinerary *itinerary = &settings->itinerary;
    navigator->reckoned = (RobotState){itinerary->home, .heading = itinerary->home_heading};
    navigator->fix = is_in_rooms(settings) ? fix_at(itinerary->home) : (Fix){0};
    navigator->things = (Things){0};
}

void navigator_begin(Navigator *navigator, const NavigatorInput *in, const WorldFrame *last,
                     const ChartFrame *last_chart, Nanos now)
{
    const bool carries_on = last->senses.present && now - last->stamp.now_ns < CARRIES_ON;
    memset(navigator, 0, offsetof(Navigator, evidence));
    navigator->itinerary = in->settings->itinerary;
    navigator->senses.chart_seq = last_chart->stamp.seq;
    go_home(navigator, in->settings);
    if (carries_on) {
        navigator->game = last->game;
        navigator->reckoned = last->senses.placed;
        navigator->senses.odometry = last->senses.odometry;
        navigator->counted.capture_ns = last->stamp.capture_ns;
        navigator->fix = last->senses.located ? fix_at(last->senses.placed.position) : (Fix){0};
    }
    open_chart(navigator, in, carries_on ? last_chart : &BLANK);
}

/* Another home is another building. Other walls or goals are only news about this one. */
static void follow_settings(Navigator *navigator, const NavigatorInput *in)
{
    const Itinerary *given = &in->settings->itinerary;
    Itinerary *kept = &navigator->itinerary;
    if (vec2_distance(given->home, kept->home) > 0 || given->home_heading != kept->home_heading ||
        (given->goals_count > 0) != (kept->goals_count > 0)) {
        go_home(navigator, in->settings);
    }
    const bool moved =
        vec2_distance(given->low, kept->low) + vec2_distance(given->high, kept->high) > 0;
    *kept = *given;
    if (moved || navigator->knows_walls != in->settings->params.onboard.knows_walls ||
        navigator->senses.map_seq != in->map->stamp.seq) {
        open_chart(navigator, in, &BLANK);
    }
}

void navigator_observe(Navigator *navigator, const ObservationFrame *observation,
                       const NavigatorInput *in)
{
    follow_settings(navigator, in);
    navigator->new_observations++;
    navigator->newest = observation->stamp;
    intake_observation(navigator, observation, in);
}

void navigator_note_commands(Navigator *navigator, const CommandsFrame *commands)
{
    in_flight_add(&navigator->in_flight, commands);
    navigator->commands_seq = commands->stamp.seq;
    navigator->new_commands++;
}

Nanos navigator_due(const Navigator *navigator, const WorldParams *params)
{
    return navigator->stepped_ns + nanos(navigator->new_observations ? params->least_interval_s
                                                                     : params->greatest_interval_s);
}

/* In rooms the field's walls only have to be out of the way. */
static Field field_for(const ParamsFrame *settings)
{
    const Itinerary *itinerary = &settings->itinerary;
    Field field = field_of(settings->params.simulator.division);
    if (is_in_rooms(settings)) {
        field.walls = vec2(maxf(-itinerary->low.x, itinerary->high.x),
                           maxf(-itinerary->low.y, itinerary->high.y));
    }
    return field;
}

static void place_robot(const Navigator *navigator, const Params *params, WorldFrame *out)
{
    const Nanos counted = navigator->counted.capture_ns;
    const Nanos delay = out->state_ns - out->stamp.now_ns;
    const Nanos until = earlier(out->state_ns, counted + nanos(LONGEST_LEAD_S) + delay);
    RobotState robot = navigator->reckoned;
    if (!in_flight_replay(&navigator->in_flight, out->view.team, params->onboard.robot,
                          counted - delay, until - delay, &robot)) {
        robot = robot_after(robot, seconds(until - counted));
    }
    out->ours[params->onboard.robot] =
        (Robot){.present = true,
                .seen_ns = navigator->counted.arrival_ns,
                .state = robot_snapped(fix_robot(&navigator->fix, robot))};
}

static void place_ball(const Navigator *navigator, const OnboardParams *params, WorldFrame *out)
{
    const ThingTrack *track = navigator->things.tracks;
    const Things *things = &navigator->things;
    const RobotState then = robot_after(
        navigator->reckoned, clampf(seconds(things->time_ns - navigator->counted.capture_ns),
                                    -LONGEST_LEAD_S, LONGEST_LEAD_S));
    const RobotState nose = robot_nose(&then, params->radius);
    Robot *robot = &out->ours[params->robot];
    RobotState ball = fix_robot(&navigator->fix, thing_estimate(things, track, out->state_ns));
    robot->has_ball = robot->present && out->stamp.now_ns - track->seen_ns < HOLD_LASTS &&
                      robot_holds(&nose, belief_place(&track->belief), HOLD_SLACK);
    if (robot->has_ball) {
        ball = robot->state;
        ball.position =
            vec2_add(ball.position,
                     vec2_rotate(robot_local(&then, belief_place(&track->belief)), ball.heading));
    }
    out->ball =
        (Ball){true, .seen_ns = track->seen_ns,
               .state = {ball.position, ball.velocity, .roll_speed = vec2_length(ball.velocity)}};
}

static void place_things(const Navigator *navigator, const OnboardParams *params, WorldFrame *out)
{
    const Things *things = &navigator->things;
    out->senses.ball_confidence = things->tracks[0].confidence;
    if (things->tracks[0].confidence > params->least_confidence) {
        place_ball(navigator, params, out);
    }
    for (int i = 1; i < MAX_THINGS; i++) {
        const ThingTrack *track = &things->tracks[i];
        if (track->confidence <= params->least_confidence) {
            continue;
        }
        const RobotState state =
            fix_robot(&navigator->fix, thing_estimate(things, track, out->state_ns));
        if (track->thing == THING_MATE) {
            out->senses.has_mate = true;
            out->senses.mate = state.position;
        } else {
            out->theirs[i] = (Robot){true, .seen_ns = track->seen_ns, .state = state};
        }
    }
}

static Ping place_ping(const Fix *fix, Ping ping)
{
    return ping.present ? (Ping){true, ping.heard,
                                 .from = vec2_snap(fix_point(fix, ping.from), POSITION_GRID),
                                 .to = vec2_snap(fix_point(fix, ping.to), POSITION_GRID)}
                        : ping;
}

static Senses senses_of(const Navigator *navigator, const OnboardParams *params, Nanos now)
{
    const Fix *fix = &navigator->fix;
    Senses senses = navigator->senses;
    senses.present = true;
    senses.located = fix->located;
    senses.robot = params->robot;
    senses.heading_doubt = fix_heading_doubt(fix);
    senses.placed = fix_robot(fix, navigator->reckoned);
    for (int i = 0; i < MAX_SONARS; i++) {
        senses.pings[i] = place_ping(fix, senses.pings[i]);
    }
    for (int i = 0; i < MAX_STRANGERS; i++) {
        senses.strangers[i] = now - navigator->strangers_ns[i] < STRANGER_LASTS
                                  ? place_ping(fix, senses.strangers[i])
                                  : (Ping){0};
    }
    return senses;
}

bool navigator_step(Navigator *navigator, const NavigatorInput *in, Nanos now, WorldFrame *out)
{
    const Params *params = &in->settings->params;
    follow_settings(navigator, in);
    *out = (WorldFrame){
        .stamp = {0, 0, now, navigator->newest.capture_ns, navigator->newest.arrival_ns},
        .detections_seq = navigator->newest.seq,
        .referee_seq = in->referee->stamp.seq,
        .commands_seq = navigator->commands_seq,
        .params_seq = in->settings->stamp.seq,
        .detections = navigator->new_observations,
        .commands = navigator->new_commands,
        .state_ns = now + nanos(params->robot.command_delay_s),
        .view = referee_view(in->referee, &params->team, now),
        .field = field_for(in->settings),
        .ball_model = ball_model_defaults(),
        .senses = senses_of(navigator, &params->onboard, now)};
    if (now - navigator->counted.arrival_ns < ROBOT_LASTS) {
        place_robot(navigator, params, out);
    }
    place_things(navigator, &params->onboard, out);
    out->game = navigator->game = game_step(navigator->game, in->referee, in->settings, out, now);
    navigator->new_observations = navigator->new_commands = 0;
    navigator->stepped_ns = now;
    Stamp *charted = &navigator->evidence.chart.stamp;
    const bool due = is_in_rooms(in->settings) && now - charted->now_ns >= CHART_INTERVAL;
    *charted = due ? out->stamp : *charted;
    return due;
}
