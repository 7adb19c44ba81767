#pragma once

constexpr int MAX_ASSIGNED = 16;

/* Gives each of `count` jobs its own worker, at the least total of costs[job][worker]. */
void assign(int count, float costs[][MAX_ASSIGNED], int *worker_of);
