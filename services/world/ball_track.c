#include "services/world/ball_track.h"

#include "libshared/league/field.h"
#include "libshared/physics/contact.h"

#define LONGEST_GUESS_S 2.5f
#define SURPRISE_LASTS_S 0.1f
/* The deviation of a velocity that a blow has just changed. */
#define KICK_DOUBT 3.0f
/* A sighting this many deviations off means a blow. It takes more where nothing could strike. */
#define BLOW_DEVIATIONS 4.0f
#define LONE_BLOW_DEVIATIONS 7.0f
/* Gaps between ball and robot that allow for the cameras. */
#define TOUCHING 0.008f
#define STRIKING 0.04f
#define SLOWEST_KICK 0.7f
/* A kicked ball is within 45 degrees of straight ahead. */
#define FRONT_COSINE 0.7f
#define STRIKE_SHOWS (20 * MILLISECOND)
#define KICKS_APART (100 * MILLISECOND)

/* After a blow: those that may show it to be a kick, and that may still raise its speed. */
constexpr int KICK_SIGHTINGS = 3;
constexpr int SETTLING_SIGHTINGS = 12;

/* What the ball's own physics leaves unexplained. */
static const Wander ROLLING = {.agility = 0.05f, .memory_s = 0.3f, .drift = 0.02f};
static const Wander SLIDING = {.agility = 0.6f, .memory_s = 0.15f, .drift = 0.1f};
static const Wander JOSTLED = {.agility = 1.0f, .memory_s = 0.1f, .drift = 0.3f};

void ball_track_start(BallTrack *ball, Exposure exposure, Vec2 position)
{
    *ball = (BallTrack){.track = track_start(exposure, position, KICK_DOUBT, ROLLING),
                        .captured_ns = exposure.capture_ns,
                        .believed_ns = exposure.arrival_ns,
                        .roll_speed = FASTEST_KICK};
    flight_open(&ball->flight, exposure, position, 1);
}

void ball_track_place(BallTrack *ball, Exposure exposure, BallState state, float speed_doubt)
{
    ball->track.filter = kalman_start(exposure.capture_ns, state.position, 10 * exposure.noise,
                                      speed_doubt, ROLLING);
    ball->track.filter.velocity = state.velocity;
    ball->roll_speed = state.roll_speed;
}

static BallState run_on(const Kalman *filter, float roll_speed, const BallModel *model, Nanos time)
{
    const float ahead_s = clampf(seconds(time - filter->time_ns), 0, LONGEST_GUESS_S);
    BallState ball = ball_after(
        (BallState){filter->position, filter->velocity, .roll_speed = roll_speed}, model, ahead_s);
    /* An unexplained acceleration does not last, and cannot move a ball at rest. */
    const float lasts_s =
        minf(ahead_s, SURPRISE_LASTS_S) * minf(vec2_length(ball.velocity) * 10, 1);
    ball.position =
        vec2_along(ball.position, filter->acceleration, lasts_s * (ahead_s - lasts_s / 2));
    ball.velocity = vec2_along(ball.velocity, filter->acceleration, lasts_s);
    return ball;
}

BallState ball_estimate(const BallTrack *ball, const BallModel *model, Nanos time)
{
    return ball->flight.chipped
               ? flight_at(&ball->flight, model,
                           earlier(time, ball->captured_ns + nanos(LONGEST_GUESS_S)))
               : run_on(&ball->track.filter, ball->roll_speed, model, time);
}

/* The filter's covariance moves on as usual, and its state by the ball's own physics. */
static void advance(BallTrack *ball, const BallModel *model, Nanos time, bool jostled)
{
    Kalman *filter = &ball->track.filter;
    const BallState state = run_on(filter, ball->roll_speed, model, time);
    /* When a slide ends is uncertain too, so the doubt lasts a little longer. */
    const float slide_s =
        (1 / model->roll_fraction - 1) * ball->roll_speed / model->slide_deceleration;
    const bool sliding = seconds(time - ball->blow.time_ns) < slide_s + SURPRISE_LASTS_S;
    kalman_advance(filter, time, jostled ? JOSTLED : sliding ? SLIDING : ROLLING);
    filter->position = state.position;
    filter->velocity = state.velocity;
}

/* A blow is taken back if the next sighting is where the ball would have been without it. */
static void undo_false_blow(BallTrack *ball, Exposure exposure, Vec2 position,
                            const BallModel *model)
{
    Blow *blow = &ball->blow;
    const Vec2 unmoved =
        run_on(&blow->before, blow->roll_speed_before, model, exposure.capture_ns).position;
    const Vec2 seen = vec2_sub(position, ball->track.views[exposure.camera].offset);
    const float variance = blow->before.covariance[POSITION][POSITION] +
                           square(exposure_noise(exposure, vec2_length(blow->before.velocity)));
    if (blow->sightings == 1 && vec2_distance(unmoved, seen) < BLOW_DEVIATIONS * sqrtf(variance)) {
        ball->track.filter = blow->before;
        ball->roll_speed = blow->roll_speed_before;
        *blow = (Blow){0};
    }
}

static void take_blow(BallTrack *ball, Exposure exposure, const Neighbour *by, float gap_s)
{
    Kalman *filter = &ball->track.filter;
    /* A kick that came late in its gap, or in a shadow, only shows at its second sighting. */
    const bool same = exposure.capture_ns - ball->beside.who.time_ns < nanos(gap_s) + STRIKE_SHOWS;
    ball->blow = (Blow){exposure.capture_ns - nanos(minf(gap_s, 0.03f) / 2),
                        same ? ball->beside : *by, 0, *filter, ball->roll_speed};
    /* It came at some time in the gap, so position and velocity are doubted apart. */
    filter->covariance[POSITION][POSITION] += square(KICK_DOUBT * gap_s);
    filter->covariance[POSITION][VELOCITY] += square(KICK_DOUBT) * gap_s;
    filter->covariance[VELOCITY][POSITION] += square(KICK_DOUBT) * gap_s;
    filter->covariance[VELOCITY][VELOCITY] += 2 * square(KICK_DOUBT);
    filter->acceleration = vec2(0, 0);
}

static bool could_strike(const Neighbour *robot)
{
    return robot->distance < ROBOT_RADIUS + BALL_RADIUS + STRIKING;
}

/* A kick sends the ball off a robot's front faster than a rebound would. */
static void look_for_kick(BallTrack *ball, const Surroundings *around)
{
    const Blow *blow = &ball->blow;
    const RobotState *robot = &blow->by.state;
    const Vec2 forward = vec2_polar(robot->heading, 1);
    const float leaving = vec2_dot(vec2_sub(ball->track.filter.velocity, robot->velocity), forward);
    const float coming = vec2_dot(vec2_sub(robot->velocity, blow->before.velocity), forward);
    const Kicker armed =
        blow->by.who.team == around->team ? around->armed[blow->by.who.robot] : (Kicker){0};
    const bool at_front = vec2_dot(vec2_direction(robot->position, ball->track.filter.position),
                                   forward) > FRONT_COSINE;
    const bool kept =
        around->sensing == &around->robots->robots[blow->by.who.team][blow->by.who.robot];
    if (!at_front || kept || blow->time_ns - ball->kick.time_ns < KICKS_APART ||
        leaving < (armed.speed > 0 ? SLOWEST_KICK / 2 : maxf(SLOWEST_KICK, coming / 2))) {
        return;
    }
    ball->kick = blow->by.who;
    /* One sighting cannot tell the speed, but our own command can. */
    if (blow->sightings == 1 && armed.speed > 0 && !armed.chip) {
        ball->track.filter.velocity =
            vec2_scale(vec2_unit(ball->track.filter.velocity), armed.speed);
    }
}

static void settle_after_blow(BallTrack *ball, Exposure exposure, const Surroundings *around)
{
    Blow *blow = &ball->blow;
    blow->sightings++;
    if (blow->sightings <= KICK_SIGHTINGS && could_strike(&blow->by)) {
        ball->touch = blow->by.who;
        look_for_kick(ball, around);
    }
    const float speed = vec2_length(ball->track.filter.velocity);
    if (blow->sightings <= 2 ||
        (blow->sightings <= SETTLING_SIGHTINGS && speed > ball->roll_speed)) {
        const float lost =
            around->model->slide_deceleration * seconds(exposure.capture_ns - blow->time_ns);
        ball->roll_speed = (speed + lost) * around->model->roll_fraction;
    }
}

/* Returns whether something has hit the ball. */
static bool correct_on_floor(BallTrack *ball, Exposure exposure, Vec2 position,
                             const Surroundings *around, float gap_s)
{
    Track *track = &ball->track;
    undo_false_blow(ball, exposure, position, around->model);
    const Neighbour robot =
        robot_nearest(around->robots, track->filter.position,
                      ball_estimate(ball, around->model, exposure.capture_ns).position, exposure);
    const bool touching =
        could_strike(&robot) && robot_contact(&robot.state, position).gap < TOUCHING;
    ball->beside = could_strike(&robot) ? robot : ball->beside;
    advance(ball, around->model, exposure.capture_ns, touching);
    const bool exposed = could_strike(&robot) || !field_contains(around->field, position, -0.1f);
    const float usual =
        (exposed ? BLOW_DEVIATIONS : LONE_BLOW_DEVIATIONS) * sqrtf(track_variance(track, exposure));
    const bool struck = vec2_length(track_surprise(track, exposure, position)) > usual &&
                        !track_is_new_to(track, exposure);
    if (struck) {
        take_blow(ball, exposure, &robot, gap_s);
    }
    track_correct(track, exposure, position);
    if (ball->blow.time_ns != 0) {
        settle_after_blow(ball, exposure, around);
    }
    if (touching) {
        ball->touch = robot.who;
    }
    return struck;
}

void ball_track_correct(BallTrack *ball, Exposure exposure, Vec2 position,
                        const Surroundings *around)
{
    Flight *flight = &ball->flight;
    const CameraPlace *camera = &around->cameras[exposure.camera];
    const float gap_s = maxf(seconds(exposure.capture_ns - ball->captured_ns), 0.005f);
    const bool was_chipped = flight->chipped;
    const bool unbroken =
        flight->open && flight_add(flight, exposure, position, camera, around->model);
    ball->captured_ns = later(ball->captured_ns, exposure.capture_ns);
    ball->believed_ns = exposure.arrival_ns;
    ball->held = false;
    if (flight->chipped && unbroken) {
        /* Towards the camera, a chip can look too slow for a kick. */
        if (!was_chipped && could_strike(&ball->blow.by) &&
            ball->blow.time_ns - ball->kick.time_ns > KICKS_APART) {
            ball->kick = ball->blow.by.who;
        }
        const Track before = ball->track;
        ball->track = (Track){.anchor = exposure.camera,
                              .sightings = before.sightings + 1,
                              .born_ns = before.born_ns,
                              .seen_ns = exposure.arrival_ns};
        ball_track_place(ball, exposure, flight_at(flight, around->model, exposure.capture_ns),
                         0.3f);
        ball->roll_speed = FASTEST_KICK;
        ball->blow = (Blow){0};
        return;
    }
    if (was_chipped) {
        ball->track.filter.covariance[POSITION][POSITION] += square(0.1f);
    }
    const bool broken = flight->open && !unbroken;
    flight->chipped = false;
    if ((correct_on_floor(ball, exposure, position, around, gap_s) && !flight->open) || broken) {
        flight_open(flight, exposure, position, 2 * gap_s);
        flight_add(flight, exposure, position, camera, around->model);
    }
}
