#include "libshared/math/scalar.h"
#include "services/cli/doctor/findings.h"

/* For the team's mean. The league's simulator loses 13% by design. */
#define HIGH_LOSS 0.17f
/* For one robot, above that mean. */
#define ODD_LOSS 0.15f
#define LONG_DELAY_S 0.09f
#define LOW_BATTERY 0.3f

static void examine_delay(const Survey *survey, Findings *findings)
{
    const float delay_s = survey->stack.world.command_delay_s;
    if (delay_s > 0) {
        report(findings, delay_s > LONG_DELAY_S ? LEVEL_WARNING : LEVEL_OK, "radio",
               "The link is slow, which costs passes and saves. Use a cable to the transmitter, "
               "and a free channel.",
               "robots move %.0f ms after a command; robot.command_delay_s is %.0f ms%s",
               (double)delay_s * 1000, (double)survey->params.robot.command_delay_s * 1000,
               survey->params.robot.learn_delay ? "" : ", and robot.learn_delay is off");
    }
}

static bool is_replying(const Survey *survey, const Feedback *robot)
{
    return robot->present && survey->stack.now - robot->heard_ns <= SECOND;
}

static void examine_robot(const Survey *survey, int id, float mean_loss, Findings *findings)
{
    const Feedback *robot = &survey->stack.commands.feedback[id];
    const bool silent = !is_replying(survey, robot);
    if (mean_loss >= 0 && survey->stack.world.ours[id].present && silent) {
        report(findings, LEVEL_WARNING, "radio", "Switch it on, and check its id and channel.",
               "robot %d does not reply", id);
    } else if (!silent && robot->loss > mean_loss + ODD_LOSS && mean_loss >= 0) {
        report(findings, LEVEL_WARNING, "radio", "Check its antenna.",
               "robot %d loses %.0f%% of commands or replies", id, (double)robot->loss * 100);
    }
    if (survey->liaison.wishes.broken >> id & 1) {
        report(findings, LEVEL_WARNING, "team", "Substitute it.",
               "robot %d does not move when told to, or its battery is flat", id);
    }
    if (robot->battery > 0 && robot->battery < LOW_BATTERY) {
        report(findings, LEVEL_WARNING, "battery", "Change it before the match.",
               "robot %d has %.0f%% left", id, (double)robot->battery * 100);
    }
}

/* Returns the team's mean loss, or a negative one if there are no replies to judge by. */
static float examine_replies(const Survey *survey, Findings *findings)
{
    const Protocol backend = survey->params.radio.backend;
    if (backend == PROTOCOL_GRSIM || backend == PROTOCOL_ROCOS) {
        report(findings, LEVEL_OK, "radio", NULL, "this link reports only the ball sensors");
        return -1;
    }
    const Feedback *robots = survey->stack.commands.feedback;
    int replying = 0;
    bool batteries = false;
    float loss = 0;
    for (const Feedback *robot = robots; robot < robots + MAX_ROBOTS; robot++) {
        if (is_replying(survey, robot)) {
            replying++;
            batteries |= robot->battery > 0;
            loss += (robot->loss - loss) / (float)replying;
        }
    }
    if (replying == 0) {
        report(findings, LEVEL_WARNING, "radio",
               "Check radio.address, the base station and its channel.", "no robot has replied");
        return -1;
    }
    report(findings, loss > HIGH_LOSS ? LEVEL_WARNING : LEVEL_OK, "radio",
           "Change channel, or move the antenna.",
           "%d robots reply, and %.0f%% of commands or replies are lost; %s", replying,
           (double)loss * 100,
           batteries ? "batteries are reported" : "this link reports no batteries");
    return loss;
}

void examine_radio(const Survey *survey, Findings *findings)
{
    if (!survey->stack.commands.linked && survey->stack.commands.stamp.seq != 0) {
        report(findings, LEVEL_PROBLEM, "radio",
               "Check the transmitter's cable and power, and radio.address or radio.device.",
               "the link to the transmitter is down");
    }
    const float mean_loss = examine_replies(survey, findings);
    examine_delay(survey, findings);
    for (int id = 0; id < MAX_ROBOTS; id++) {
        examine_robot(survey, id, mean_loss, findings);
    }
}
