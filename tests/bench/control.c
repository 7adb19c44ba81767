/* Step responses of the three controllers, through the cameras, world, radio and the motors. */
#include "libshared/config/params.h"
#include "libshared/schema/schema.h"
#include "libshared/service/options.h"
#include "services/cli/lockstep/team.h"
#include "services/radio/backends/backend.h"
#include "tests/bench/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEP_AT (102 * SECOND)
#define STEP 0.06f
/* The second response is to a steady pull, as from a slipping wheel. */
#define DRIFT 0.08f
#define SETTLED (0.05f * STEP)

constexpr int SAMPLES = 600;
constexpr int RUNS = 20;
constexpr int CONTROLS = 3;

static void steer(LockstepTeam *team, Simulator *simulator, Vec2 target, Nanos now)
{
    const Tracking *tracking = &team->tracking;
    PlanFrame *plan = &team->planner.plan;
    *plan = (PlanFrame){.stamp = {1, 0, now}, .start_ns = now};
    plan->robots[1] = (RobotPlan){.present = true, .path.position = target};
    radio_step(&team->radio,
               &(RadioInput){plan, &tracking->frame, &tracking->referee.frame, &team->stop,
                             &tracking->settings},
               now);
    team_send(team, simulator);
    team->tracking.commands = &team->radio.commands;
}

/* Adds this run's share of the mean response. */
static void respond(const ParamsFrame *settings, bool drifts, float *response)
{
    static Simulator simulator;
    static LockstepTeam team;
    static Packet packet;
    simulator_start(&simulator, &settings->params.simulator, STEP_AT - 2 * SECOND);
    umpire_overrule(&simulator.umpire, &simulator.pitch, CALL_FORCE_START);
    simulator.umpire.held = true;
    memset(simulator.pitch.robots, 0, sizeof simulator.pitch.robots);
    Body *robot = &simulator.pitch.robots[TEAM_BLUE][1];
    *robot = (Body){.present = true, .state.position = {-2, 0}};
    team_start(&team, settings, NULL);
    for (Nanos now = simulator.pitch.now; now < STEP_AT + SAMPLES * PITCH_STEP; now += PITCH_STEP) {
        for (RecordType type;
             simulator_next(&simulator, &settings->params.simulator, now, &packet, &type);) {
            if (tracking_take(&team.tracking, &packet, type).world) {
                steer(&team, &simulator, vec2(-2, now >= STEP_AT && !drifts ? STEP : 0),
                      packet.arrival_ns);
            }
        }
        if (now >= STEP_AT) {
            robot->state.position.y += drifts ? DRIFT * seconds(PITCH_STEP) : 0;
            response[(now - STEP_AT) / PITCH_STEP] += robot->state.position.y / RUNS;
        }
    }
}

static void print_row(const char *name, const float *step, const float *drift)
{
    float peak = 0;
    int settled = 0;
    for (int i = 0; i < SAMPLES; i++) {
        peak = maxf(peak, step[i]);
        settled = fabsf(step[i] - STEP) > SETTLED ? i + 1 : settled;
    }
    printf("| `%s` | %.1f%% | %s%.0f ms | %.1f mm | %.1f mm |\n", name,
           (double)maxf(peak / STEP - 1, 0) * 100, settled == SAMPLES ? "over " : "",
           settled * milliseconds(PITCH_STEP), (double)fabsf(step[SAMPLES - 1] - STEP) * 1000,
           (double)fabsf(drift[SAMPLES - 1]) * 1000);
}

static void plot(FILE *svg, float responses[2][CONTROLS][SAMPLES])
{
    static const char *const COLORS[] = {"#0072b2", "#d55e00", "#009e73"};
    static const char *const TITLES[] = {"A 60 mm step", "A steady pull of 80 mm/s"};
    fputs("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 290' font-family='sans-serif' "
          "font-size='12'><rect width='760' height='290' fill='#fff'/>\n",
          svg);
    for (int panel = 0; panel < 2; panel++) {
        fprintf(svg, "<g transform='translate(%d 250)'><text y='-232' font-size='14'>%s</text>\n",
                55 + 375 * panel, TITLES[panel]);
        for (int mark = 0; mark <= 3; mark++) {
            fprintf(svg,
                    "<path d='M0 %dh300' stroke='#ddd'/><text x='-5' y='%d' text-anchor='end'>%d "
                    "mm</text><text x='%d' y='20' text-anchor='middle'>%.1f s</text>\n",
                    -60 * mark, 4 - 60 * mark, 20 * mark, 100 * mark, 0.5 * mark);
        }
        for (int control = 0; control < CONTROLS; control++) {
            fprintf(svg,
                    "<text x='230' y='%d' fill='%s'>%s</text><polyline fill='none' "
                    "stroke-width='1.5' stroke='%s' points='",
                    16 * control - 150, COLORS[control], TYPE_OF(Control)->labels[control],
                    COLORS[control]);
            for (int i = 0; i < SAMPLES; i += 4) {
                fprintf(svg, "%d,%.1f ", i / 2, -3000 * (double)responses[panel][control][i]);
            }
            fputs("'/>\n", svg);
        }
        fputs("</g>\n", svg);
    }
    fputs("</svg>\n", svg);
}

int bench_control(int argc, char **argv)
{
    const char *path = NULL;
    const char *changes[9] = {0};
    options_parse(
        &(Usage){"dugout-bench control",
                 "Measures each controller's step response, as the mean of 20 runs.", NULL,
                 (Option[]){{"svg", "FILE", "Plot them", &path, 0},
                            {"set", "KEY=VALUE", "A parameter; may be repeated", changes, 7},
                            {0}}},
        argc, argv);
    static float responses[2][CONTROLS][SAMPLES];
    static ParamsFrame settings;
    Error error = {"cannot write the plot"};
    settings.params = params_defaults();
    FILE *svg = path ? fopen(path, "we") : NULL;
    if ((path && !svg) || !params_set_all(&settings.params, changes, &error)) {
        quit(EXIT_FAILURE, "%s", error.text);
    }
    puts("| controller | overshoot | settles to 5% | error after 1.5 s | the same under a pull "
         "|\n| --- | --- | --- | --- | --- |");
    for (Control control = CONTROL_FUZZY_PID; control <= CONTROL_FUZZY; control++) {
        for (uint32_t run = 0; run < 2 * RUNS; run++) {
            settings.params.radio.controller = control;
            settings.params.simulator.seed = run;
            respond(&settings, run % 2, responses[run % 2][control]);
        }
        print_row(TYPE_OF(Control)->labels[control], responses[0][control], responses[1][control]);
    }
    if (svg) {
        plot(svg, responses);
        fclose(svg);
    }
    return EXIT_SUCCESS;
}
