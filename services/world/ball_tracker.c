#include "services/world/ball_tracker.h"

#include "libshared/league/field.h"
#include "libshared/physics/ball.h"

/* A ball can hide behind a robot for this long, and still be believed in. */
#define EXPIRY (5 * SECOND)
#define UNCONFIRMED_EXPIRY (60 * MILLISECOND)
#define LOST_AFTER (60 * MILLISECOND)
/* A ball that was there all along is a spare, until ours has been gone this long. */
#define SPARE_PATIENCE (2 * SECOND)
/* A hidden ball has probably met a robot, so its path is not followed far. */
#define LONGEST_GUESS_S 0.5f
#define GATE 0.12f
#define WIDEST_GATE 0.4f
#define FASTEST_KICK 8.0f
#define KICK_DOUBT 3.0f
/* A sighting this many deviations off means that something has hit the ball. */
#define KICK_DEVIATIONS 3.5f

enum {
    SETTLING_SIGHTINGS = 3
};

static const Wander ROLLING = {.memory_s = 1e3f, .drift = 0.08f};

static bool is_alive(const BallTrack *ball, Nanos now)
{
    const Nanos lifetime = track_is_confirmed(&ball->track) ? EXPIRY : UNCONFIRMED_EXPIRY;
    return ball->track.sightings > 0 && now - ball->track.seen_ns < lifetime;
}

BallState ball_estimate(const BallTrack *ball, const BallModel *model, Nanos time)
{
    const Kalman *filter = &ball->track.filter;
    const BallState state = {
        .position = filter->position, .velocity = filter->velocity, .roll_speed = ball->roll_speed};
    return ball_after(state, model, minf(seconds(time - filter->time_ns), LONGEST_GUESS_S));
}

/* The filter's covariance moves on as usual, and its state by the ball's own physics. */
static void advance(BallTrack *ball, const BallModel *model, Nanos time)
{
    const BallState state = ball_estimate(ball, model, time);
    kalman_advance(&ball->track.filter, time, ROLLING);
    ball->track.filter.position = state.position;
    ball->track.filter.velocity = state.velocity;
}

static void correct(BallTrack *ball, Exposure exposure, Vec2 position, const BallModel *model,
                    float noise)
{
    Kalman *filter = &ball->track.filter;
    const float gap_s = maxf(seconds(exposure.capture_ns - filter->time_ns), 0.005f);
    advance(ball, model, exposure.capture_ns);
    const float miss = vec2_length(track_surprise(&ball->track, exposure, position));
    const float deviation = sqrtf(filter->covariance[POSITION][POSITION] + square(noise));
    if (miss > KICK_DEVIATIONS * deviation && !track_is_new_to(&ball->track, exposure)) {
        /* The blow came at some time in the gap, so position and velocity are doubted apart. */
        filter->covariance[POSITION][POSITION] += square(KICK_DOUBT * gap_s);
        filter->covariance[POSITION][VELOCITY] += square(KICK_DOUBT) * gap_s;
        filter->covariance[VELOCITY][POSITION] += square(KICK_DOUBT) * gap_s;
        filter->covariance[VELOCITY][VELOCITY] += 2 * square(KICK_DOUBT);
        ball->settling = SETTLING_SIGHTINGS;
    }
    track_correct(&ball->track, exposure, position, noise);
    if (ball->settling > 0) {
        ball->settling--;
        ball->roll_speed = vec2_length(filter->velocity) * model->roll_fraction;
    }
}

/* The nearest unclaimed sighting that the ball could have reached, or -1. */
static int nearest_sighting(const BallTrack *ball, const DetectionsFrame *frame,
                            const BallModel *model, const bool *claimed)
{
    const Vec2 expected = ball_estimate(ball, model, frame->stamp.capture_ns).position;
    const float gap_s = fabsf(seconds(frame->stamp.capture_ns - ball->track.filter.time_ns));
    float gate = minf(GATE + FASTEST_KICK * gap_s, WIDEST_GATE);
    int nearest = -1;
    for (uint32_t i = 0; i < frame->balls_count; i++) {
        const float miss = vec2_distance(frame->balls[i].position, expected);
        if (!claimed[i] && miss < gate) {
            gate = miss;
            nearest = (int)i;
        }
    }
    return nearest;
}

/* A free track; else the longest unseen that is not the match ball and had nothing this frame. */
static BallTrack *spare_track(BallTracker *tracker, Nanos now)
{
    BallTrack *spare = NULL;
    for (uint32_t i = 0; i < MAX_BALL_TRACKS; i++) {
        BallTrack *ball = &tracker->tracks[i];
        if (!is_alive(ball, now)) {
            return ball;
        }
        if (i != tracker->match_ball && now - ball->track.seen_ns > UNCONFIRMED_EXPIRY &&
            (!spare || ball->track.seen_ns < spare->track.seen_ns)) {
            spare = ball;
        }
    }
    return spare;
}

static bool outranks(const BallTrack *rival, const BallTrack *holder, const Field *field, Nanos now)
{
    const Track *ours = &holder->track;
    if (!track_is_confirmed(&rival->track) || now - rival->track.seen_ns > LOST_AFTER) {
        return false;
    }
    if (!is_alive(holder, now) || !track_is_confirmed(ours) ||
        now - ours->seen_ns > SPARE_PATIENCE) {
        return true;
    }
    if (now - ours->seen_ns > LOST_AFTER && rival->track.born_ns > ours->seen_ns - LOST_AFTER) {
        return true;
    }
    return rival->track.seen_ns - rival->track.born_ns > 5 * LOST_AFTER &&
           field_contains(field, rival->track.filter.position, 0) &&
           !field_contains(field, ours->filter.position, 0.05f);
}

bool ball_tracker_observe(BallTracker *tracker, const DetectionsFrame *frame,
                          const GeometryFrame *geometry, const WorldParams *params)
{
    const Exposure exposure = {frame->camera, frame->stamp.capture_ns, frame->stamp.arrival_ns};
    const Nanos now = exposure.arrival_ns;
    bool claimed[MAX_BALL_SIGHTINGS] = {0};
    /* The match ball chooses first. */
    for (uint32_t i = 0; i < MAX_BALL_TRACKS; i++) {
        BallTrack *ball = &tracker->tracks[(tracker->match_ball + i) % MAX_BALL_TRACKS];
        const int found = is_alive(ball, now)
                              ? nearest_sighting(ball, frame, &geometry->ball_model, claimed)
                              : -1;
        if (found >= 0) {
            claimed[found] = true;
            correct(ball, exposure, frame->balls[found].position, &geometry->ball_model,
                    params->position_noise);
        }
    }
    for (uint32_t i = 0; i < frame->balls_count; i++) {
        BallTrack *ball = claimed[i] ? NULL : spare_track(tracker, now);
        if (ball) {
            *ball = (BallTrack){.track = track_start(exposure, frame->balls[i].position,
                                                     params->position_noise, KICK_DOUBT, ROLLING),
                                .roll_speed = FASTEST_KICK};
        }
    }
    for (uint32_t i = 0; i < MAX_BALL_TRACKS; i++) {
        if (outranks(&tracker->tracks[i], &tracker->tracks[tracker->match_ball], &geometry->field,
                     now)) {
            tracker->match_ball = i;
        }
    }
    return tracker->tracks[tracker->match_ball].track.seen_ns == now;
}

const BallTrack *ball_tracker_match_ball(const BallTracker *tracker, Nanos now)
{
    const BallTrack *ball = &tracker->tracks[tracker->match_ball];
    return is_alive(ball, now) && track_is_confirmed(&ball->track) ? ball : NULL;
}
