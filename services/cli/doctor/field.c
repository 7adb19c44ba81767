#include "libshared/base/text.h"
#include "libshared/league/referee.h"
#include "libshared/net/endpoint.h"
#include "libshared/net/packet.h"
#include "services/cli/doctor/findings.h"

#define SLOW_CAMERA_HZ 45
#define LONG_GAP (100 * MILLISECOND)
#define HIGH_LOSS 0.25f
#define LOW_BATTERY 0.3f

static void examine_input(const InputSurvey *input, const char *subject, Findings *findings)
{
    if (input->trouble.text[0]) {
        report(findings, LEVEL_PROBLEM, subject, "Correct the address in the config.", "%s",
               input->trouble.text);
    }
    if (input->packets.rival > 0) {
        report(findings, LEVEL_PROBLEM, subject,
               "Dugout follows the one that it heard first. Have the other switched off, or use "
               "the port of this field's.",
               "a second sender is on the network, at %s", endpoint_text(input->rival).text);
    }
    if (packets_refused(&input->packets) > 0) {
        report(findings, LEVEL_WARNING, subject, "Find what else is sending to this port.",
               "%u bad packets were dropped", packets_refused(&input->packets));
    }
}

static void examine_cameras(const Survey *survey, Findings *findings)
{
    bool any = false;
    for (int id = 0; id < MAX_CAMERAS; id++) {
        const CameraSurvey *camera = &survey->cameras[id];
        if (camera->frames == 0) {
            if (survey->geometry.cameras[id].present) {
                report(findings, LEVEL_PROBLEM, "vision", "Ask the vision crew to restart it.",
                       "camera %d is calibrated, but sends no frames", id);
            }
            continue;
        }
        any = true;
        const double rate = (camera->frames - 1.0) /
                            fmax((double)(camera->last_ns - camera->first_ns) / SECOND, 1e-3);
        const Nanos gap = later(camera->longest_gap, survey->stack.now - camera->last_ns);
        report(findings, rate < SLOW_CAMERA_HZ || gap > LONG_GAP ? LEVEL_WARNING : LEVEL_OK,
               "vision",
               "Frames are going missing: use a cable, not Wi-Fi, and check the vision PC's load.",
               "camera %d from %s: %.0f Hz, longest gap %.0f ms, clock offset %+.3f s (corrected)",
               id, endpoint_text(camera->source).text, rate, (double)gap / MILLISECOND,
               camera->clock_offset_s);
    }
    if (!any) {
        report(findings, LEVEL_PROBLEM, "vision",
               "Check the cable and the firewall, and vision.address (simulators use port 10020).",
               "no camera frames on %s", endpoint_text(survey->params.vision.address).text);
        return;
    }
    const Vec2 half = survey->geometry.field.half_size;
    if (survey->geometry.stamp.seq == 0) {
        report(findings, LEVEL_WARNING, "vision",
               "It comes every 3 s: try --duration 4, then ask the vision crew to publish it.",
               "no field geometry has arrived");
    } else {
        report(findings, LEVEL_OK, "vision", NULL, "the field is %.2f x %.2f m",
               (double)(2 * half.x), (double)(2 * half.y));
    }
    if (!survey->ball_seen) {
        report(findings, LEVEL_WARNING, "vision", "Put a ball on the field.", "no ball is seen");
    }
}

static void examine_referee(const Survey *survey, Findings *findings)
{
    const RefereeFrame *call = &survey->call;
    const bool practice = survey->params.referee.practice;
    if (referee_is_heard(call, survey->stack.now)) {
        report(findings, LEVEL_OK, "referee", NULL, "from %s: blue is \"%s\", yellow is \"%s\"; %s",
               endpoint_text(call->source).text, call->blue.name, call->yellow.name,
               type_label(TYPE_OF(Call), call->command));
    } else if (!practice) {
        report(findings, LEVEL_PROBLEM, "referee",
               "Start the game controller, or check referee.address. To play without one, set "
               "referee.practice.",
               "no packets on %s, so the robots stay halted",
               endpoint_text(survey->params.referee.address).text);
    }
    if (practice) {
        report(findings, LEVEL_WARNING, "referee",
               "Before a match: dugout set referee.practice false",
               "practice mode is on, so robots play when the referee is silent");
    }
}

static void examine_team(const Survey *survey, Findings *findings)
{
    const bool heard = referee_is_heard(&survey->call, survey->stack.now);
    const View view = referee_view(&survey->call, &survey->params.team, survey->stack.now);
    const TeamSheet *sheet = referee_sheet(&survey->call, view.team);
    const uint32_t keeper = heard ? sheet->keeper : survey->params.team.keeper;
    const uint32_t *sightings = survey->sightings[view.team];
    Line ids = "";
    uint32_t count = 0;
    for (int id = 0; id < MAX_ROBOTS; id++) {
        if (sightings[id] > 2) {
            text_append(ids, sizeof ids, " %d", id);
            count++;
        }
    }
    report(findings, count ? LEVEL_OK : LEVEL_PROBLEM, "team",
           "Put the robots on the field, or correct team.color.",
           "we are %s%s%s%s, defending the %s half; robots seen:%s",
           type_label(TYPE_OF(Team), view.team), heard ? " (\"" : "", heard ? sheet->name : "",
           heard ? "\")" : "", type_label(TYPE_OF(Side), view.side), count ? ids : " none");
    if (heard && count > sheet->max_robots) {
        report(findings, LEVEL_WARNING, "team", "Take the extra robots off.",
               "%u robots are seen, and %u are allowed", count, sheet->max_robots);
    }
    if (keeper >= MAX_ROBOTS || sightings[keeper] == 0) {
        report(findings, LEVEL_WARNING, "team",
               "Give the game controller's operator our keeper's id; without one, set team.keeper.",
               "our keeper, robot %u, is not seen", keeper);
        return;
    }
    const bool at_home = (survey->sum_x[view.team][keeper] > 0) == (view.side == SIDE_POSITIVE);
    report(findings, at_home ? LEVEL_OK : LEVEL_WARNING, "team",
           "Check the sides and colours in the game controller; without one, set team.side.",
           "our keeper, robot %u, is in %s half", keeper, at_home ? "our" : "the opponent's");
}

static void examine_robots(const CommandsFrame *commands, Nanos now, Findings *findings)
{
    int replying = 0;
    int with_battery = 0;
    float worst = 0;
    for (const Feedback *robot = commands->feedback; robot < commands->feedback + MAX_ROBOTS;
         robot++) {
        replying += robot->present;
        with_battery += robot->battery > 0;
        worst = maxf(worst, robot->loss);
    }
    if (replying == 0) {
        report(findings, LEVEL_WARNING, "radio",
               "Check radio.address, the base station and its channel.", "no robot has replied");
        return;
    }
    report(findings, LEVEL_OK, "radio", NULL, "%d robots reply; the worst loses %.0f%%; %s",
           replying, (double)worst * 100,
           with_battery ? "batteries are reported" : "this link reports no batteries");
    for (int id = 0; id < MAX_ROBOTS; id++) {
        const Feedback *robot = &commands->feedback[id];
        if (commands->robots[id].present && (!robot->present || now - robot->heard_ns > SECOND)) {
            report(findings, LEVEL_WARNING, "radio", "Switch it on, and check its id and channel.",
                   "robot %d does not reply", id);
        } else if (robot->loss > HIGH_LOSS) {
            report(findings, LEVEL_WARNING, "radio", "Change channel, or move the antenna.",
                   "robot %d loses %.0f%% of commands or replies", id, (double)robot->loss * 100);
        }
        if (robot->battery > 0 && robot->battery < LOW_BATTERY) {
            report(findings, LEVEL_WARNING, "battery", "Change it before the match.",
                   "robot %d has %.0f%% left", id, (double)robot->battery * 100);
        }
    }
}

void examine_field(const Survey *survey, Findings *findings)
{
    examine_input(&survey->vision, "vision", findings);
    examine_cameras(survey, findings);
    examine_input(&survey->referee, "referee", findings);
    examine_referee(survey, findings);
    examine_team(survey, findings);
    if (survey->running) {
        examine_robots(&survey->stack.commands, survey->stack.now, findings);
    }
}
