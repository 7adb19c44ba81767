#include "libshared/base/text.h"
#include "libshared/league/referee.h"
#include "libshared/net/endpoint.h"
#include "libshared/net/packet.h"
#include "libshared/onboard/sensors.h"
#include "services/cli/doctor/findings.h"

#define SLOW_CAMERA_HZ 45
#define LONG_GAP (100 * MILLISECOND)

static void examine_input(const InputSurvey *input, const char *subject, Findings *findings)
{
    if (input->trouble.text[0]) {
        report(findings, LEVEL_PROBLEM, subject, "Correct the address in the config.", "%s",
               input->trouble.text);
    }
    if (input->packets.rival > 0) {
        report(findings, LEVEL_PROBLEM, subject,
               "It is ignored. Have it switched off, and put this field's host in vision.senders "
               "or referee.senders.",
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

/* A Pioneer reports only through a running radio, so this looks at the running stack. */
static void examine_senses(const Survey *survey, Findings *findings)
{
    const WorldFrame *world = &survey->stack.world;
    const bool heard = survey->running && world->senses.present &&
                       world->ours[survey->params.onboard.robot].present;
    report(findings,
           heard             ? LEVEL_OK
           : survey->running ? LEVEL_PROBLEM
                             : LEVEL_WARNING,
           "vision",
           survey->running ? "Check the robot's link, vision.address and onboard.robot."
                           : "Start the stack, and ask again.",
           "robot %u's odometry is %s", survey->params.onboard.robot,
           heard             ? "heard"
           : survey->running ? "not heard"
                             : "not listened for");
    if (heard && !world->senses.located) {
        report(findings, LEVEL_WARNING, "vision", "Let it see a goal, or set onboard.map.",
               "it does not know where it is");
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

static void examine_liaison(const Survey *survey, Findings *findings)
{
    const LiaisonFrame *liaison = &survey->liaison;
    const char *name = survey->params.team.name;
    if (!referee_is_heard(&survey->call, survey->stack.now) ||
        survey->params.referee.team_port == 0) {
        return;
    }
    if (!*name) {
        report(
            findings, LEVEL_WARNING, "team", "Set team.name to our name at the game controller.",
            "we have no name, so we cannot follow a change of colours or ask for another keeper");
    } else if (!text_equal(name, survey->call.blue.name) &&
               !text_equal(name, survey->call.yellow.name)) {
        report(findings, LEVEL_WARNING, "team",
               "Correct team.name, or have the operator choose our team. It must match exactly.",
               "the game controller does not show \"%s\"", name);
    } else if (survey->running && liaison->registered) {
        report(findings, LEVEL_OK, "team", NULL, "registered with the game controller, %s",
               liaison->verified ? "signed" : "unsigned");
    }
    if (survey->running && liaison->trouble[0]) {
        report(findings, LEVEL_WARNING, "team",
               "Check team.key against the public key that the organisers hold, and that no other "
               "PC of ours is connected.",
               "%s", liaison->trouble);
    }
}

void examine_field(const Survey *survey, Findings *findings)
{
    examine_input(&survey->vision, "vision", findings);
    (is_onboard(&survey->params) ? examine_senses : examine_cameras)(survey, findings);
    examine_input(&survey->referee, "referee", findings);
    examine_referee(survey, findings);
    if (is_onboard(&survey->params)) {
        return;
    }
    examine_team(survey, findings);
    examine_liaison(survey, findings);
}
