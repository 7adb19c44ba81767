#pragma once

#include "services/cli/doctor/survey.h"

typedef enum {
    LEVEL_OK,
    LEVEL_WARNING,
    /* The team cannot play like this. */
    LEVEL_PROBLEM,
} Level;

typedef struct {
    Level level;
    const char *subject;
    char text[256];
    const char *cure;
} Finding;

constexpr int MAX_FINDINGS = 160;

typedef struct {
    Finding list[MAX_FINDINGS];
    size_t count;
} Findings;

/* The cure is kept only for a warning or a problem. */
[[gnu::format(printf, 5, 6)]] void report(Findings *findings, Level level, const char *subject,
                                          const char *cure, const char *format, ...);

/* Cameras, referee, our colour, side and keeper. */
void examine_field(const Survey *survey, Findings *findings);

/* The link and the robots of a running stack. */
void examine_radio(const Survey *survey, Findings *findings);

/* Interfaces, processes, real-time rights and disk space. */
void examine_pc(const Survey *survey, Findings *findings);
