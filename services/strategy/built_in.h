/* The strategies that come with Dugout. */
#pragma once

#include "libshared/base/error.h"
#include "libshared/strategy/strategy.h"

#include <limits.h>

/* The built-in strategy of this name, or NULL. */
const Strategy *strategy_find(const char *name);

/* A team's own strategy is a program in strategy.folder, and hides a built-in one of its name. */
typedef struct {
    const Strategy *built_in;
    char program[PATH_MAX];
} StrategySource;

/* Lets a program that is about to be started import Dugout's Python binding. */
void strategy_prepare_environment(void);

/* Prints every strategy's name, one to a line. */
void strategy_print_names(const Params *params);

/* Fails, saying what there is, if the name is neither. */
bool strategy_locate(const char *name, const Params *params, StrategySource *source, Error *error);
