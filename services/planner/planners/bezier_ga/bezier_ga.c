#include "services/planner/planners/bezier_ga/bezier_ga.h"

#define CROSSOVER 0.8f
#define MUTATION 0.2f
#define WIDEST 0.6f
/* How far a mutation moves a gene, at most. */
#define MUTATION_REACH 0.2f
/* How far past either parent a crossing may go. */
#define OVERSHOOT 0.5f
/* Weak selection keeps more than one way round the obstacles alive. */
#define LENIENCE 4.0f
/* How far along the first control point may start. */
#define LATEST_FIRST 0.8f

constexpr int POPULATION = 40;
constexpr int GENERATIONS = 16;
constexpr int SIDES = 6;

typedef struct {
    Genes genes;
    float fitness;
} Individual;

/* A gene ranges over the whole way to the target, or across it over WIDEST of that. */
static float in_range(int gene, float value)
{
    return gene % 2 ? clampf(value, -WIDEST, WIDEST) : clampf(value, 0, 1);
}

static const Individual *fittest(const Individual *population)
{
    const Individual *best = population;
    for (const Individual *each = population; each < population + POPULATION; each++) {
        best = each->fitness > best->fitness ? each : best;
    }
    return best;
}

/* Shares go by fitness above a floor near the mean, or all would be much the same. */
static void make_wheel(const Individual *population, float *wheel)
{
    float mean = 0;
    for (int i = 0; i < POPULATION; i++) {
        mean += population[i].fitness / POPULATION;
    }
    const float floor = mean - LENIENCE * (fittest(population)->fitness - mean);
    float total = 0;
    for (int i = 0; i < POPULATION; i++) {
        wheel[i] = total += maxf(population[i].fitness - floor, 1e-6f);
    }
}

static Individual spin(const Individual *population, const float *wheel, Random *random)
{
    const float lot = random_between(random, 0, wheel[POPULATION - 1]);
    int passed = 0;
    for (int i = 0; i < POPULATION - 1; i++) {
        passed += wheel[i] < lot;
    }
    return population[passed];
}

/* Returns whether it changed anything. The genes between the two cuts are real numbers, so
 * they are traded in part, or a little past the whole. */
static bool cross(Genes *a, Genes *b, Random *random)
{
    const int first = (int)(random_next(random) % GENES);
    const int last = first + (int)(random_next(random) % (GENES - 1));
    const float share = random_between(random, -OVERSHOOT, 1 + OVERSHOOT);
    bool changed = false;
    for (int i = first; i <= last; i++) {
        const int gene = i % GENES;
        const float shift = share * (b->values[gene] - a->values[gene]);
        changed |= shift != 0;
        a->values[gene] = in_range(gene, a->values[gene] + shift);
        b->values[gene] = in_range(gene, b->values[gene] - shift);
    }
    return changed;
}

static void mutate(Genes *genes, Random *random)
{
    const int gene = (int)(random_next(random) % GENES);
    genes->values[gene] = in_range(
        gene, genes->values[gene] + random_between(random, -MUTATION_REACH, MUTATION_REACH));
}

static void breed(Individual *population, const Stretch *stretch, Merit merit, Random *random)
{
    Individual children[POPULATION];
    float wheel[POPULATION];
    make_wheel(population, wheel);
    for (Individual *pair = children; pair < children + POPULATION; pair += 2) {
        pair[0] = spin(population, wheel, random);
        pair[1] = spin(population, wheel, random);
        const bool crossed =
            random_chance(random, CROSSOVER) && cross(&pair[0].genes, &pair[1].genes, random);
        for (Individual *child = pair; child < pair + 2; child++) {
            const bool mutated = random_chance(random, MUTATION);
            if (mutated) {
                mutate(&child->genes, random);
            }
            if (crossed || mutated) {
                child->fitness = curve_fitness(&child->genes, stretch, merit);
            }
        }
    }
    population[0] = *fittest(population);
    for (int i = 1; i < POPULATION; i++) {
        population[i] = children[i];
    }
}

static float across(int side, Random *random)
{
    return WIDEST * (2 * ((float)side + random_between(random, 0, 1)) / SIDES - 1);
}

Genes bezier_evolve(const Stretch *stretch, Merit merit, Random *random, Insight *insight)
{
    Individual population[POPULATION];
    for (Individual *each = population; each < population + POPULATION; each++) {
        /* Every pair of sides is tried, since a search seldom crosses an obstacle. */
        const int index = (int)(each - population);
        const float first = random_between(random, 0, LATEST_FIRST);
        each->genes =
            (Genes){{first, across(index % SIDES, random), random_between(random, first, 1),
                     across(index / SIDES % SIDES, random)}};
        each->fitness = curve_fitness(&each->genes, stretch, merit);
    }
    for (int generation = 0; generation < GENERATIONS; generation++) {
        breed(population, stretch, merit, random);
        if (insight) {
            Curve curve;
            curve_of(&curve, &fittest(population)->genes);
            insight->history[insight->iterations++] = curve_length(&curve, stretch);
        }
    }
    return fittest(population)->genes;
}

void bezier_path(const Genes *genes, const Stretch *stretch, Path *path)
{
    Curve curve;
    curve_of(&curve, genes);
    for (path->count = 0; path->count <= CURVE_LINES; path->count++) {
        path->points[path->count] =
            stretch_point(stretch, vec2(curve.x[path->count], curve.y[path->count]));
    }
}
