/* The Hungarian method: each job in turn is added along the cheapest chain of reassignments. */
#include "libshared/math/assignment.h"

#include <math.h>

constexpr int NOBODY = MAX_ASSIGNED;
constexpr int NO_JOB = -1;

/* The prices are the dual variables. A new job starts out held by NOBODY. */
typedef struct {
    float job_prices[MAX_ASSIGNED], worker_prices[MAX_ASSIGNED + 1];
    int job_of[MAX_ASSIGNED + 1];
} Market;

static void add_job(Market *market, int count, float costs[][MAX_ASSIGNED], int job)
{
    float slack[MAX_ASSIGNED];
    int reached_from[MAX_ASSIGNED];
    bool visited[MAX_ASSIGNED + 1] = {0};
    for (int w = 0; w < MAX_ASSIGNED; w++) {
        slack[w] = INFINITY;
        reached_from[w] = NOBODY;
    }
    int worker = NOBODY;
    market->job_of[worker] = job;
    while (market->job_of[worker] != NO_JOB) {
        const int held = market->job_of[worker];
        int next = NOBODY;
        visited[worker] = true;
        for (int w = 0; w < count; w++) {
            const float cost = costs[held][w] - market->job_prices[held] - market->worker_prices[w];
            if (!visited[w] && cost < slack[w]) {
                slack[w] = cost;
                reached_from[w] = worker;
            }
            next = !visited[w] && (next == NOBODY || slack[w] < slack[next]) ? w : next;
        }
        const float step = next == NOBODY ? 0 : slack[next];
        market->job_prices[job] += step;
        for (int w = 0; w < count; w++) {
            if (visited[w]) {
                market->job_prices[market->job_of[w]] += step;
                market->worker_prices[w] -= step;
            } else {
                slack[w] -= step;
            }
        }
        worker = next;
    }
    for (; worker != NOBODY; worker = reached_from[worker]) {
        market->job_of[worker] = market->job_of[reached_from[worker]];
    }
}

void assign(int count, float costs[][MAX_ASSIGNED], int *worker_of)
{
    Market market = {0};
    for (int w = 0; w <= MAX_ASSIGNED; w++) {
        market.job_of[w] = NO_JOB;
    }
    for (int job = 0; job < count; job++) {
        add_job(&market, count, costs, job);
    }
    for (int w = 0; w < count; w++) {
        worker_of[market.job_of[w]] = w;
    }
}
