#include "services/planner/skills/handling.h"

#include "libshared/league/field.h"

static MotionRequest motion_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    return in->intent->motion;
}

static SkillStep *const SKILLS[] = {
    [SKILL_STAND] = stand_step,         [SKILL_MOTION] = motion_step,
    [SKILL_GO_TO] = go_to_step,         [SKILL_KICK] = kick_step,
    [SKILL_KEEP_GOAL] = keep_goal_step, [SKILL_INTERCEPT] = intercept_step,
    [SKILL_RECEIVE] = receive_step,     [SKILL_REDIRECT] = redirect_step,
    [SKILL_DRIBBLE] = dribble_step,     [SKILL_SHIELD] = shield_step,
    [SKILL_STEAL] = steal_step,         [SKILL_BLOCK] = block_step,
    [SKILL_MARK] = mark_step,           [SKILL_CLEAR] = clear_step,
    [SKILL_PULL] = pull_step,           [SKILL_PLACE] = place_step,
    [SKILL_STEER] = steer_step,
};

/* The skills that move sideways with the ball give way to a charge at it. */
static MotionRequest differential_step(SkillState *state, const SkillInput *in, Skill skill)
{
    if (skill == SKILL_INTERCEPT || skill == SKILL_STEAL || skill == SKILL_DRIBBLE ||
        skill == SKILL_SHIELD) {
        return skill_borrow(charge_step, state, in, field_goal(&in->world->field, THEIR_END),
                            (Kicker){0});
    }
    MotionRequest request = SKILLS[skill](state, in);
    if (skill == SKILL_KEEP_GOAL && request.kicker.speed == 0) {
        request.heading = copysignf(PI / 2, angle_wrap(in->robot->heading));
    }
    return request;
}

MotionRequest skill_step(SkillState *state, const SkillInput *in)
{
    const Skill skill = in->intent->skill;
    const bool needs_ball = skill != SKILL_MOTION && skill != SKILL_GO_TO &&
                            skill != SKILL_KEEP_GOAL && skill != SKILL_BLOCK &&
                            skill != SKILL_MARK && skill != SKILL_STEER;
    if (needs_ball && !in->world->ball.present) {
        return stand_step(state, in);
    }
    const Grip grip = state->grip = grip_after(state->grip, in);
    const MotionRequest request = in->params->drive == DRIVE_DIFFERENTIAL
                                      ? differential_step(state, in, skill)
                                      : SKILLS[skill](state, in);
    state->grip = grip;
    return request;
}

MotionRequest skill_borrow(SkillStep *step, SkillState *state, const SkillInput *in, Vec2 target,
                           Kicker kick)
{
    const Intent intent = {.role = in->intent->role, .target = target, .kick = kick};
    SkillInput borrowed = *in;
    borrowed.intent = &intent;
    return step(state, &borrowed);
}

float skill_face_ball(const SkillInput *in, Vec2 from)
{
    return in->world->ball.present ? vec2_angle(vec2_sub(in->world->ball.state.position, from))
                                   : in->robot->heading;
}
