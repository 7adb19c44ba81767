#include "services/world/drawing.h"

#include "libshared/debug/debug.h"
#include "libshared/league/referee.h"

/* The ball's path is drawn with a mark at each of these steps. */
#define PATH_STEP_S 0.4f

constexpr int PATH_STEPS = 6;

void world_draw(const World *world, const WorldInput *in, const WorldFrame *out)
{
    for (const CameraPlace *camera = in->geometry->cameras;
         camera < in->geometry->cameras + MAX_CAMERAS; camera++) {
        if (camera->present) {
            debug_circle(in->debug, "cameras", view_vector(out->view, camera->position), 0.15f);
        }
    }
    for (const BallTrack *ball = world->balls.tracks; ball < world->balls.tracks + MAX_BALL_TRACKS;
         ball++) {
        if (out->stamp.now_ns - ball->track.seen_ns < SECOND / 2) {
            debug_circle(in->debug, "ball candidates",
                         view_vector(out->view, ball->track.filter.position), 0.07f);
        }
    }
    BallState ball = out->ball.state;
    for (int i = 0; i < PATH_STEPS && out->ball.present && vec2_length(ball.velocity) > 0.1f; i++) {
        const BallState next = ball_after(ball, &out->ball_model, PATH_STEP_S);
        debug_line(in->debug, "ball path", ball.position, next.position);
        debug_circle(in->debug, "ball path", next.position, BALL_RADIUS + next.height / 10);
        ball = next;
    }
    if (ball_is_flying(&out->ball.state)) {
        const BallState *flying = &out->ball.state;
        debug_circle(in->debug, "ball path",
                     vec2_along(flying->position, flying->velocity, ball_landing_s(flying)), 0.15f);
    }
    debug_value(in->debug, "ball speed", vec2_length(out->ball.state.velocity));
}
