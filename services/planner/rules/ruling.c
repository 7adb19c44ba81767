/* The ways in which a rule changes a course. */
#include "services/planner/rules/rule.h"

void ruling_report(Ruling *ruling, Correction reason)
{
    Progress *progress = ruling->progress;
    for (uint32_t i = 0; i < progress->corrections_count; i++) {
        if (progress->corrections[i] == reason) {
            return;
        }
    }
    if (progress->corrections_count < MAX_CORRECTIONS) {
        progress->corrections[progress->corrections_count++] = reason;
    }
}

void ruling_move_target(Ruling *ruling, Vec2 to, Correction reason)
{
    Course *course = ruling->course;
    if (to.x != course->target.x || to.y != course->target.y) {
        course->target = to;
        course->velocity = vec2(0, 0);
        ruling_report(ruling, reason);
    }
}

void ruling_limit_speed(Ruling *ruling, float speed, Correction reason)
{
    Course *course = ruling->course;
    if (course->limits.speed > speed) {
        course->limits.speed = speed;
        /* A limit that the robot would not have reached has changed nothing. */
        if (vec2_length(course->start.velocity) > speed ||
            vec2_distance(course->start.position, course->target) * course->limits.acceleration >
                square(speed)) {
            ruling_report(ruling, reason);
        }
    }
}

void ruling_add_box(Ruling *ruling, Box box, Correction reason)
{
    ruling->box_reasons[ruling->course->box_count] = reason;
    ruling->course->boxes[ruling->course->box_count++] = box;
}

void ruling_add_disc(Ruling *ruling, Vec2 position, Vec2 velocity, float radius, Correction reason)
{
    ruling->disc_reasons[ruling->course->discs.count] = reason;
    course_add_disc(ruling->course, position, velocity, radius);
}

void ruling_forbid_ball(Ruling *ruling, float distance, Correction reason)
{
    MotionRequest *request = ruling->request;
    if (request->kicker.speed > 0 || request->kicker.dribble) {
        ruling_report(ruling, reason);
    }
    request->kicker = (Kicker){0};
    if (distance > ruling->ball_distance) {
        ruling->ball_distance = distance;
        ruling->ball_reason = reason;
    }
}
