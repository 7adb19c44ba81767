#include "services/strategy/built_in.h"

#include "libshared/base/array.h"
#include "libshared/base/install.h"
#include "libshared/base/text.h"
#include "libshared/ipc/instance.h"
#include "services/strategy/calibrate.h"
#include "services/strategy/onboard/onboard.h"
#include "services/strategy/simple/simple.h"
#include "services/strategy/team/team.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void idle_decide(const StrategyInput *in, Intent *intents)
{
    for (int id = 0; id < MAX_ROBOTS; id++) {
        intents[id] = (Intent){.present = in->world->ours[id].present, .skill = SKILL_STAND};
    }
}

static const Strategy STRATEGIES[] = {
    {"default", team_decide},
    {"simple", simple_decide},
    {"press", press_decide},
    {"packed", packed_decide},
    {"idle", idle_decide},
    {"calibrate", calibrate_decide},
    {"two-camera", two_camera_decide},
    {"reactive", reactive_decide},
    {"tour", tour_decide},
};

const Strategy *strategy_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(STRATEGIES); i++) {
        if (text_equal(STRATEGIES[i].name, name)) {
            return &STRATEGIES[i];
        }
    }
    return NULL;
}

bool strategy_locate(const char *name, const Params *params, StrategySource *source, Error *error)
{
    if (!name_check("a strategy", name, error)) {
        return false;
    }
    *source = (StrategySource){0};
    TEXT_SET(source->program, "%s/%s", params->strategy.folder, name);
    if (access(source->program, F_OK) == 0) {
        return access(source->program, X_OK) == 0 ||
               FAIL(error, "%s is not executable: run chmod +x on it", source->program);
    }
    source->built_in = strategy_find(name);
    if (source->built_in) {
        return true;
    }
    Line names = "";
    for (size_t i = 0; i < COUNT_OF(STRATEGIES); i++) {
        text_append(names, sizeof names, "%s%s", i ? ", " : "", STRATEGIES[i].name);
    }
    return FAIL(error,
                "there is no strategy named \"%s\": it is not built in (%s), nor a program in %s",
                name, names, params->strategy.folder);
}

void strategy_prepare_environment(void)
{
    const char *others = getenv("PYTHONPATH");
    InstallPath path = install_path(INSTALL_PYTHON, "dist-packages");
    text_append(path.text, sizeof path.text, "%s%s", others ? ":" : "", others ? others : "");
    setenv("PYTHONPATH", path.text, true);
}

void strategy_print_names(const Params *params)
{
    for (size_t i = 0; i < COUNT_OF(STRATEGIES); i++) {
        puts(STRATEGIES[i].name);
    }
    struct dirent **entries = NULL;
    const int count = scandir(params->strategy.folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        StrategySource source;
        Error error;
        if (!strategy_find(entries[i]->d_name) &&
            strategy_locate(entries[i]->d_name, params, &source, &error)) {
            puts(entries[i]->d_name);
        }
        free(entries[i]);
    }
    free(entries);
}
