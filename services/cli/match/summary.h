/* Sums up many games, each as result_json gives it. */
#pragma once

#include <cjson/cJSON.h>

/* Prints each figure's mean and 95% interval, over an array of at least one. */
void summary_print(const cJSON *games);

/* The same for a file with a game on each line; "-" is standard input. Exits on failure. */
void summary_of_file(const char *path);
