#include "services/world/flight.h"

#define CAMERA_DISAGREEMENT 0.04f
/* A chip that has not shown itself by now is none. */
#define LONGEST_DOUBT_S 0.7f
#define LONGEST_UNSEEN_S 0.1f
/* In squared deviations: what a sighting may add, and how much better the arc must fit. */
#define STRAY 40.0f
#define CONVINCING 6.0f
#define SLOPE_DOUBT 0.12f
#define LEAST_CLIMB 0.9f
#define FASTEST_CHIP 8.5f
/* A bounce may come this much before it is due. */
#define BOUNCE_LEAD (8 * MILLISECOND)

constexpr int FEWEST_SIGHTINGS = 5;
constexpr int MOST_STRAYS = 2;

/* The line has a slowing along x and y where the arc has its height and climb. */
enum {
    X,
    Y,
    SPEED_X,
    SPEED_Y,
    OFFSET_X,
    OFFSET_Y,
    HEIGHT,
    CLIMB,
    UNKNOWNS
};
constexpr int SLOWING_X = HEIGHT;
constexpr int SLOWING_Y = CLIMB;

static void begin(Flight *flight, Exposure exposure, Vec2 origin)
{
    *flight = (Flight){.open = true,
                       .start_ns = exposure.capture_ns,
                       .origin = origin,
                       .arc = {UNKNOWNS},
                       .cameras = {exposure.camera, exposure.camera},
                       .slide_s = LONGEST_DOUBT_S};
    fit_assume(&flight->arc, OFFSET_X, 0, CAMERA_DISAGREEMENT);
    fit_assume(&flight->arc, OFFSET_Y, 0, CAMERA_DISAGREEMENT);
    fit_assume(&flight->arc, SPEED_X, 0, FASTEST_CHIP);
    fit_assume(&flight->arc, SPEED_Y, 0, FASTEST_CHIP);
    flight->line = flight->arc;
}

void flight_open(Flight *flight, Exposure exposure, Vec2 position, float unseen_s)
{
    begin(flight, exposure, position);
    flight->unseen_s = minf(unseen_s, LONGEST_UNSEEN_S);
    const float risen = 0.01f + 1.2f * flight->unseen_s;
    fit_assume(&flight->arc, HEIGHT, risen, risen);
    fit_assume(&flight->arc, CLIMB, 2.5f, 2.5f);
    fit_assume(&flight->line, SLOWING_X, 0, 20);
    fit_assume(&flight->line, SLOWING_Y, 0, 20);
}

/* A bounce leaves the ball roughly as the model says. */
static void open_hop(Flight *flight, Exposure exposure, BallState ball)
{
    begin(flight, exposure, ball.position);
    const float doubt = 0.1f + 0.15f * vec2_length(ball.velocity);
    fit_assume(&flight->arc, SPEED_X, ball.velocity.x, doubt);
    fit_assume(&flight->arc, SPEED_Y, ball.velocity.y, doubt);
    fit_assume(&flight->arc, HEIGHT, ball.height, 0.02f);
    fit_assume(&flight->arc, CLIMB, ball.climb, 0.3f);
    flight->launch = ball;
    flight->chipped = true;
}

BallState flight_at(const Flight *flight, const BallModel *model, Nanos time)
{
    return ball_after(flight->launch, model, seconds(time - flight->start_ns));
}

/* Returns whether the fits have the sighting. */
static bool add_equations(Flight *flight, Exposure exposure, Vec2 position,
                          const CameraPlace *camera, const BallModel *model)
{
    if (flight->cameras[0] == flight->cameras[1]) {
        flight->cameras[1] = exposure.camera;
    }
    if (!camera->present ||
        (exposure.camera != flight->cameras[0] && exposure.camera != flight->cameras[1])) {
        return false;
    }
    const float t = seconds(exposure.capture_ns - flight->start_ns);
    const float second = exposure.camera != flight->cameras[0] ? 1.0f : 0.0f;
    const Vec2 seen = vec2_sub(position, flight->origin);
    const Vec2 slope = vec2_scale(vec2_sub(position, camera->position), 1 / camera->height);
    const Vec2 without_fall = vec2_along(seen, slope, GRAVITY * t * t / 2);
    const float rolled = square(maxf(t - flight->slide_s, 0)) *
                         (1 - model->roll_deceleration / model->slide_deceleration);
    const float slowed = (rolled - t * t) / 2;
    const float noise = exposure_noise(exposure, vec2_length(flight->launch.velocity));
    fit_add(&flight->arc, (float[]){1, 0, t, 0, second, 0, slope.x, slope.x * t}, without_fall.x,
            noise);
    fit_add(&flight->arc, (float[]){0, 1, 0, t, 0, second, slope.y, slope.y * t}, without_fall.y,
            noise);
    fit_add(&flight->line, (float[]){1, 0, t, 0, second, 0, slowed, 0}, seen.x, noise);
    fit_add(&flight->line, (float[]){0, 1, 0, t, 0, second, 0, slowed}, seen.y, noise);
    flight->sightings++;
    return true;
}

/* A chipper sends the ball up at about 45 degrees, which settles what few rays cannot. */
static void solve_arc(Flight *flight)
{
    float arc[MAX_UNKNOWNS];
    LeastSquares fit = flight->arc;
    const Vec2 way = vec2_unit(flight->launch.velocity);
    if (flight->launch.bounces == 0 && flight->sightings > 2) {
        const float doubt =
            SLOPE_DOUBT * vec2_length(flight->launch.velocity) + GRAVITY * flight->unseen_s / 3;
        fit_add(&fit, (float[MAX_UNKNOWNS]){[SPEED_X] = way.x, way.y, [CLIMB] = -1},
                GRAVITY * flight->unseen_s / 2, doubt);
    }
    flight->arc_misses = fit_solve(&fit, arc);
    flight->launch = (BallState){.position = vec2_add(flight->origin, vec2(arc[X], arc[Y])),
                                 .velocity = {arc[SPEED_X], arc[SPEED_Y]},
                                 .height = maxf(arc[HEIGHT], 1e-6f),
                                 .climb = arc[CLIMB],
                                 .bounces = flight->launch.bounces};
}

/* The floor slows a ball along its way, about as hard as the model says. */
static void solve_line(Flight *flight, Vec2 position, const BallModel *model)
{
    const Vec2 way = vec2_direction(flight->origin, position);
    const float slide = model->slide_deceleration;
    LeastSquares fit = flight->line;
    fit_add(&fit, (float[MAX_UNKNOWNS]){[SLOWING_X] = way.x, way.y}, 0.8f * slide, 0.2f * slide);
    fit_add(&fit, (float[MAX_UNKNOWNS]){[SLOWING_X] = -way.y, way.x}, 0, 0.15f);
    float line[MAX_UNKNOWNS];
    flight->line_misses = fit_solve(&fit, line);
    flight->slide_s =
        (1 - model->roll_fraction) * vec2_length(vec2(line[SPEED_X], line[SPEED_Y])) / slide;
}

static bool looks_chipped(const Flight *flight)
{
    const float speed = vec2_length(flight->launch.velocity);
    const float climb = flight->launch.climb;
    const float margin =
        flight->chipped
            ? 0
            : CONVINCING + maxf(flight->arc_misses - 2.0f * (float)flight->sightings, 0);
    return flight->sightings >= FEWEST_SIGHTINGS &&
           flight->line_misses > flight->arc_misses + margin && climb > LEAST_CLIMB &&
           climb > 0.35f * speed && climb < 2.5f * speed &&
           square(speed) + square(climb) < square(FASTEST_CHIP);
}

/* Starts the next hop if this one is over. False if there is none. */
static bool keep_hopping(Flight *flight, Exposure exposure, const BallModel *model)
{
    const BallState ball = flight_at(flight, model, exposure.capture_ns);
    if (ball.bounces != flight->launch.bounces && ball_is_flying(&ball)) {
        open_hop(flight, exposure, ball);
    }
    return ball_is_flying(&ball);
}

bool flight_add(Flight *flight, Exposure exposure, Vec2 position, const CameraPlace *camera,
                const BallModel *model)
{
    if (flight->chipped ? !keep_hopping(flight, exposure, model)
                        : seconds(exposure.capture_ns - flight->start_ns) > LONGEST_DOUBT_S) {
        flight->open = flight->chipped = false;
        return true;
    }
    const bool landing =
        flight->chipped && flight_at(flight, model, exposure.capture_ns + BOUNCE_LEAD).bounces !=
                               flight->launch.bounces;
    Flight next = *flight;
    if (landing || !add_equations(&next, exposure, position, camera, model)) {
        return true;
    }
    solve_arc(&next);
    bool fits = next.arc_misses < flight->arc_misses + STRAY;
    if (next.launch.bounces == 0) {
        solve_line(&next, position, model);
        fits |= !flight->chipped && next.line_misses < flight->line_misses + STRAY;
        next.chipped = looks_chipped(&next);
    }
    if (!fits) {
        return flight->chipped && ++flight->strays < MOST_STRAYS;
    }
    next.strays = 0;
    *flight = next;
    return true;
}
