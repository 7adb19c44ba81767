#pragma once

/* Writes an official game log of a simulated kick-off, and returns its path. It ends in the middle
 * of a record if `cut`. */
const char *simulated_log(float duration_s, bool gzipped, bool cut);
