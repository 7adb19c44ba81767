#include "libshared/base/text.h"
#include "libshared/net/endpoint.h"
#include "libshared/recording/place.h"
#include "libshared/service/process.h"
#include "services/cli/doctor/findings.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <libgen.h>
#include <net/if.h>
#include <sys/resource.h>
#include <unistd.h>

static uint32_t host_of(const struct sockaddr *address)
{
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr);
}

/* Names what arrives from the interface's own subnet. */
static void note_senders(const Survey *survey, uint32_t host, uint32_t mask, Line senders)
{
    for (int id = 0; id < MAX_CAMERAS; id++) {
        if (survey->cameras[id].frames && !((survey->cameras[id].source.host ^ host) & mask)) {
            text_append(senders, sizeof(Line), ", camera %d", id);
        }
    }
    if (survey->call.stamp.seq && !((survey->call.source.host ^ host) & mask)) {
        text_append(senders, sizeof(Line), ", the referee");
    }
}

static void examine_interfaces(const Survey *survey, Findings *findings)
{
    struct ifaddrs *all = NULL;
    bool can_multicast = false;
    getifaddrs(&all);
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET) {
            continue;
        }
        const Endpoint address = {host_of(each->ifa_addr), 0};
        const bool up = each->ifa_flags & IFF_RUNNING;
        Line senders = "";
        note_senders(survey, address.host, host_of(each->ifa_netmask), senders);
        can_multicast |= up && (each->ifa_flags & IFF_MULTICAST);
        report(findings, LEVEL_OK, "network", NULL, "%s is %s, %s%s%s", each->ifa_name,
               endpoint_text(address).text, up ? "up" : "with no link",
               *senders ? ", and carries" : "", senders + (*senders != '\0'));
    }
    freeifaddrs(all);
    if (!can_multicast && endpoint_is_multicast(survey->params.vision.address)) {
        report(findings, LEVEL_PROBLEM, "network", "Connect the field's cable, and get an address.",
               "no interface is up that can receive multicast");
    }
}

static void examine_processes(const Snapshot *stack, Findings *findings)
{
    const char *const read_log =
        "Read its log: sudo journalctl -u 'dugout-*', or the output of dugout run.";
    const bool whole = snapshot_is_whole(stack);
    report(findings, whole ? LEVEL_OK : LEVEL_PROBLEM, "processes",
           "`dugout status` shows which. Start it again, and read its log.",
           "%s, with the strategy \"%s\"", whole ? "every stage is running" : "a stage is down",
           stack->choice.seat);
    for (const Process *each = stack->processes; each < stack->processes + stack->process_count;
         each++) {
        if (each->health.restarts > 0) {
            report(findings, LEVEL_WARNING, "processes", read_log, "%s has died %u times",
                   each->name, each->health.restarts);
        }
        if (each->health.problem[0]) {
            report(findings, LEVEL_WARNING, "processes", read_log, "%s says: %s", each->name,
                   each->health.problem);
        }
    }
    if (stack->stop.stopped) {
        report(findings, LEVEL_PROBLEM, "processes", "Run: dugout resume",
               "the operator's stop is on");
    }
    if (stack->settings.params.service.hang_limit_s == 0) {
        report(findings, LEVEL_WARNING, "processes", "Run: dugout set service.hang_limit_s 0.1",
               "a process that hangs will not be restarted");
    }
}

static void examine_rights(const Survey *survey, Findings *findings)
{
    const Process *radio = snapshot_process(&survey->stack, "radio");
    struct rlimit limit = {0};
    getrlimit(RLIMIT_RTPRIO, &limit);
    const bool granted =
        radio ? radio->health.realtime : geteuid() == 0 || limit.rlim_cur >= PRIORITY_RADIO;
    report(
        findings, granted ? LEVEL_OK : LEVEL_WARNING, "real-time",
        survey->params.service.realtime
            ? "Use the system units; or add \"USER - rtprio 20\" and \"USER - memlock unlimited\" "
              "to /etc/security/limits.conf, and log in again."
            : "Set service.realtime to true, and restart.",
        "%s %s real-time priority", radio ? "radio" : "this user", granted ? "has" : "lacks");
}

static void examine_disk(const char *path, double least_gb, Findings *findings)
{
    const double free_gb = disk_free_gb(path);
    report(findings, free_gb < least_gb ? LEVEL_WARNING : LEVEL_OK, "disk",
           "Free some space there.", "%s has %.2f GB free", path, free_gb);
}

void examine_pc(const Survey *survey, Findings *findings)
{
    if (survey->config_trouble.text[0]) {
        report(findings, LEVEL_WARNING, "config",
               "Mend it: it is not in force, and the next start will fail.", "%s",
               survey->config_trouble.text);
    }
    examine_interfaces(survey, findings);
    if (survey->running) {
        examine_processes(&survey->stack, findings);
    } else {
        report(findings, LEVEL_WARNING, "processes",
               "Start it with `systemctl start dugout.target` or `dugout run`.",
               "Dugout is not running, so the radio and the robots were not checked");
    }
    examine_rights(survey, findings);
    examine_disk("/dev/shm", 0.02, findings);
    const Process *recorder = snapshot_process(&survey->stack, "recorder");
    FolderPath folder = recordings_folder(&survey->params.recorder);
    if (recorder && recorder->health.address[0]) {
        TEXT_SET(folder.text, "%s", recorder->health.address);
        dirname(folder.text);
    }
    /* A gigabyte is several matches. */
    examine_disk(folder.text, (double)survey->params.recorder.keep_free_gb + 1, findings);
}
