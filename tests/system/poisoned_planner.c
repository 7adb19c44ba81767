/* Linked round the real planner's step: it dies whenever it is to obey a keeper's intent. */
#include "services/planner/planner.h"

#include <signal.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names.
void __real_planner_step(Planner *planner, const PlannerInput *in, Nanos now);
void __wrap_planner_step(Planner *planner, const PlannerInput *in, Nanos now);

void __wrap_planner_step(Planner *planner, const PlannerInput *in, Nanos now)
{
    if (!in->quarantined && in->intents->robots[0].skill == SKILL_KEEP_GOAL) {
        raise(SIGKILL);
    }
    __real_planner_step(planner, in, now);
}
// NOLINTEND(bugprone-reserved-identifier)
