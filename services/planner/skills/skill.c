#include "services/planner/skills/skill.h"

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
};

MotionRequest skill_step(SkillState *state, const SkillInput *in)
{
    const Skill skill = in->intent->skill;
    const bool needs_ball = skill != SKILL_MOTION && skill != SKILL_GO_TO &&
                            skill != SKILL_KEEP_GOAL && skill != SKILL_BLOCK && skill != SKILL_MARK;
    return SKILLS[needs_ball && !in->world->ball.present ? SKILL_STAND : skill](state, in);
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
