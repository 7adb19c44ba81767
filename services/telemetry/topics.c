#include "services/telemetry/topics.h"

#define RATE(name) offsetof(TelemetryParams, name)

const Topic TOPICS[TOPIC_COUNT + 1] = {
    {"ball", RATE(ball_rate), {{"/dugout/ball", RING_WORLD, "ball"}}},
    {"robots",
     RATE(robots_rate),
     {{"/dugout/ours", RING_WORLD, "ours"}, {"/dugout/theirs", RING_WORLD, "theirs"}}},
    {"referee",
     RATE(referee_rate),
     {{"/dugout/referee", RING_REFEREE, NULL},
      {"/dugout/game", RING_WORLD, "game"},
      {"/dugout/view", RING_WORLD, "view"}}},
    {"intents",
     RATE(intents_rate),
     {{"/dugout/intent", RING_INTENT, "robots"}, {"/dugout/progress", RING_PROGRESS, "robots"}}},
    {"plans",
     RATE(plans_rate),
     {{"/dugout/plan", RING_PLAN, "robots"}, {"/dugout/authority", RING_PLAN, "authority"}}},
    {"commands", RATE(commands_rate), {{"/dugout/command", RING_COMMANDS, "robots"}}},
    {"feedback", RATE(feedback_rate), {{"/dugout/feedback", RING_COMMANDS, "feedback"}}},
    {"health",
     RATE(health_rate),
     {{"/dugout/health/PROCESS", RING_HEALTH, NULL},
      {"/dugout/strategy", RING_CHOICE, "seat"},
      {"/dugout/stopped", RING_STOP, "stopped"}}},
};

Member branch_member(const Branch *branch)
{
    const TypeGetter frame = RINGS[branch->ring].type;
    return branch->member ? *type_member(frame(), branch->member)
                          : (Member){.type = frame, .capacity = 1};
}
