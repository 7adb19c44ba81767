#include "services/world/ball_tracker.h"

#include "libshared/league/field.h"
#include "libshared/physics/ball.h"
#include "services/world/ball_guess.h"

/* With no sighting, and no robot to hide it, a ball is believed in for this long. */
#define EXPIRY (3 * SECOND)
#define UNCONFIRMED_EXPIRY (60 * MILLISECOND)
#define LOST_AFTER (60 * MILLISECOND)
/* A ball that was there all along is a spare, until ours has been gone this long. */
#define SPARE_PATIENCE (2 * SECOND)
/* A sighting belongs to a track within this, plus what a kick could have added, up to this. */
#define GATE 0.12f
#define WIDEST_GATE 0.4f

static bool is_alive(const BallTrack *ball, Nanos now)
{
    const Nanos lifetime = track_is_confirmed(&ball->track) ? EXPIRY : UNCONFIRMED_EXPIRY;
    return ball->track.sightings > 0 && now - ball->believed_ns < lifetime;
}

/* The nearest unclaimed sighting that the ball could have reached, or -1. */
static int nearest_sighting(const BallTrack *ball, const DetectionsFrame *frame,
                            const Surroundings *around, const bool *claimed)
{
    const BallState state = ball_estimate(ball, around->model, frame->stamp.capture_ns);
    const Vec2 expected = ball_as_seen(&state, &around->cameras[frame->camera]);
    const float gap_s = fabsf(seconds(frame->stamp.capture_ns - ball->captured_ns));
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

static void follow_unseen(BallTracker *tracker, Exposure exposure, const Surroundings *around)
{
    BallTrack *ball = &tracker->tracks[tracker->match_ball];
    const bool known = ball_tracker_match_ball(tracker, exposure.arrival_ns);
    if (!known && around->sensing) {
        ball_track_start(ball, exposure, around->sensing->track.filter.position);
        ball->track.sightings = CONFIRMING_SIGHTINGS;
        ball->track.seen_ns = ball->track.filter.time_ns = exposure.capture_ns - SPARE_PATIENCE;
    }
    if ((known || around->sensing) && exposure.arrival_ns - ball->track.seen_ns > LOST_AFTER) {
        ball_follow_unseen(ball, exposure, around);
    }
}

const BallSighting *ball_tracker_observe(BallTracker *tracker, const DetectionsFrame *frame,
                                         Exposure exposure, const Surroundings *around)
{
    const Nanos now = exposure.arrival_ns;
    const BallSighting *sightings[MAX_BALL_TRACKS] = {0};
    bool claimed[MAX_BALL_SIGHTINGS] = {0};
    /* The match ball chooses first. */
    for (uint32_t turn = 0; turn < MAX_BALL_TRACKS && frame->balls_count > 0; turn++) {
        const uint32_t i = (tracker->match_ball + turn) % MAX_BALL_TRACKS;
        BallTrack *ball = &tracker->tracks[i];
        const int found = is_alive(ball, now) ? nearest_sighting(ball, frame, around, claimed) : -1;
        if (found >= 0) {
            claimed[found] = true;
            sightings[i] = &frame->balls[found];
            ball_track_correct(ball, exposure, sightings[i]->position, around);
        }
    }
    for (uint32_t i = 0; i < frame->balls_count; i++) {
        BallTrack *ball = claimed[i] ? NULL : spare_track(tracker, now);
        if (ball) {
            ball_track_start(ball, exposure, frame->balls[i].position);
        }
    }
    for (uint32_t i = 0; i < MAX_BALL_TRACKS; i++) {
        if (outranks(&tracker->tracks[i], &tracker->tracks[tracker->match_ball], around->field,
                     now)) {
            tracker->match_ball = i;
        }
    }
    follow_unseen(tracker, exposure, around);
    return sightings[tracker->match_ball];
}

const BallTrack *ball_tracker_match_ball(const BallTracker *tracker, Nanos now)
{
    const BallTrack *ball = &tracker->tracks[tracker->match_ball];
    return is_alive(ball, now) && track_is_confirmed(&ball->track) ? ball : NULL;
}
