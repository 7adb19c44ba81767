#include "services/radio/radio.h"

#include "libshared/league/referee.h"
#include "libshared/onboard/sensors.h"
#include "libshared/physics/robot.h"
#include "libshared/physics/trajectory.h"
#include "libshared/physics/wheels.h"
#include "services/radio/gate.h"
#include "services/radio/tracking.h"

/* Past this the estimate is mostly our own commands played back, and only the plan is followed. */
#define FEEDBACK_LASTS (80 * MILLISECOND)

static Command stopped(Gate reason)
{
    return (Command){.present = true, .gate = reason};
}

void radio_stop_all(CommandsFrame *commands, Gate reason, Nanos now)
{
    commands->stamp.now_ns = now;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        if (commands->robots[id].present) {
            commands->robots[id] = stopped(reason);
        }
    }
}

/* Slowed until neither part is more than is allowed, so that it keeps its way. */
static Vec2 shrunk_to(Vec2 velocity, Vec2 allowed)
{
    return vec2_scale(velocity, minf((fabsf(allowed.x) + 0.01f) / (fabsf(velocity.x) + 0.01f),
                                     (fabsf(allowed.y) + 0.01f) / (fabsf(velocity.y) + 0.01f)));
}

/* The body's turning is taken out, and led by the time that the camera takes to follow. */
static float pan_for(Gaze gaze, float heading, float spin, const OnboardParams *params)
{
    if (!gaze.present) {
        return 0;
    }
    const float pan = angle_wrap(gaze.direction - heading - spin * PAN_LAG_S);
    return snap(clampf(pan, -params->pan_limit, params->pan_limit), HEADING_GRID);
}

static Command drive(Radio *radio, const RadioInput *in, const Wheels *omni, uint32_t id, Nanos now)
{
    const CommandsFrame *last = &radio->commands;
    const bool was_in_the_way =
        last->plan_seq == in->plan->stamp.seq && last->robots[id].gate == GATE_IN_THE_WAY;
    const Params *params = &in->settings->params;
    const Gate gate = gate_permission(in, id, now);
    if (gate != GATE_OPEN) {
        radio->trims[id] = (Trim){0};
        return stopped(gate);
    }
    const RobotParams limits = robot_params(params, id);
    const Robot *robot = &in->world->ours[id];
    const RobotPlan *plan = &in->plan->robots[id];
    const Nanos effect = now + in->world->state_ns - in->world->stamp.now_ns;
    const float plan_s = seconds(effect - in->plan->start_ns);
    const bool seen = now - robot->seen_ns < FEEDBACK_LASTS;
    const RobotState estimate =
        seen ? robot_after(robot->state, seconds(effect - in->world->state_ns))
             : plan_reference(plan, plan_s);
    RobotState wanted =
        tracking_step(&radio->trims[id], plan, plan_s, &estimate, params, limits.drive,
                      seconds(earlier(now - last->stamp.now_ns, RADIO_TICK)));

    const bool fresh = gate_plan_is_fresh(in->plan, now);
    if (!fresh && (was_in_the_way || gate_is_in_the_way(in, id, &wanted, effect))) {
        return stopped(GATE_IN_THE_WAY);
    }
    const bool paired = limits.drive == DRIVE_DIFFERENTIAL;
    const Wheels wheels = paired ? wheels_of(&limits) : *omni;
    const Vec2 allowed = gate_limit_velocity(in, id, &wanted, now);
    wanted.velocity = paired ? shrunk_to(wanted.velocity, allowed) : allowed;
    wanted.spin = clampf(wanted.spin, -limits.max_spin, limits.max_spin);
    const Twist twist = wheels_saturate(
        &wheels, (Twist){vec2_rotate(wanted.velocity, -wanted.heading), wanted.spin});
    Command command = {.present = true,
                       .velocity = vec2_snap(twist.velocity, VELOCITY_GRID),
                       .spin = snap(twist.spin, SPIN_GRID),
                       .kicker = plan->kicker,
                       .pan = pan_for(plan->gaze, wanted.heading, twist.spin, &params->onboard)};
    if (!fresh || !seen) {
        command.kicker.speed = 0;
    }
    if (call_limits_speed(referee_call(in->referee, in->settings, now))) {
        command.kicker = (Kicker){0};
    }
    command.kicker.speed = clampf(command.kicker.speed, 0, limits.max_kick_speed);
    return command;
}

void radio_step(Radio *radio, const RadioInput *in, Nanos now)
{
    CommandsFrame *commands = &radio->commands;
    RobotParams omni = in->settings->params.robot;
    omni.drive = DRIVE_OMNI;
    const Wheels wheels = wheels_of(&omni);
    const Team team = referee_view(in->referee, &in->settings->params.team, now).team;
    if (commands->team != team) {
        *commands = (CommandsFrame){.team = team};
    }
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        Command *command = &commands->robots[id];
        if (command->present || (in->world->ours[id].present && in->world->view.team == team)) {
            *command = drive(radio, in, &wheels, id, now);
        }
    }
    commands->stamp = (Stamp){0, 0, now, in->plan->stamp.capture_ns, in->plan->stamp.arrival_ns};
    commands->plan_seq = in->plan->stamp.seq;
    commands->world_seq = in->world->stamp.seq;
    commands->referee_seq = in->referee->stamp.seq;
    commands->stop_seq = in->stop->stamp.seq;
    commands->params_seq = in->settings->stamp.seq;
}
