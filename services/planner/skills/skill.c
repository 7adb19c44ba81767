#include "services/planner/skills/skill.h"

static MotionRequest motion_step(SkillState *state, const SkillInput *in)
{
    (void)state;
    return in->intent->motion;
}

static SkillStep *const SKILLS[] = {
    [SKILL_STAND] = stand_step, [SKILL_MOTION] = motion_step,       [SKILL_GO_TO] = go_to_step,
    [SKILL_KICK] = kick_step,   [SKILL_KEEP_GOAL] = keep_goal_step,
};

MotionRequest skill_step(SkillState *state, const SkillInput *in)
{
    return SKILLS[in->intent->skill](state, in);
}

float skill_face_ball(const SkillInput *in, Vec2 from)
{
    return in->world->ball.present ? vec2_angle(vec2_sub(in->world->ball.state.position, from))
                                   : in->robot->heading;
}
