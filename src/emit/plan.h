// Chooses how a solution is to answer the problem's queries.
#pragma once

#include "contest/problem.h"
#include "emit/emit.h"
#include "emit/limits/limits.h"
#include "emit/limits/order.h"

typedef enum {
    METHOD_PATTERN, // the claim's formula or automaton
    METHOD_LINE,    // a table of one heap, which grows as far as is asked
    METHOD_WINDOW,  // the same, until its last values repeat
    METHOD_BOX,     // a table that nested loops fill
    METHOD_SEARCH,  // only the positions that play reaches
} Method;

// End one with plan_free. Its pattern lasts as long as it and the problem do.
typedef struct {
    Language language;
    Method method;
    Measure measure; // what the method gives; every query but `length` follows from it
    Basis basis;
    Pattern pattern;
    bool whole_sums; // a position is a list of components, since they have no Grundy values

    Order order;
    // For each state variable of a table: the values that it has room for, and the last that it
    // needs for the present input, or NULL for all.
    Extent box[MOST_AXES];
    const Node *lasts[MOST_AXES];

    Limits limits;
    double step_digits; // the logarithm of the most work that valid input can take
    double bytes;       // of a table
    Arena arena;
} Plan;

// The problem's `read` variables have no value.
bool plan_make(Plan *plan, Problem *problem, const SolverOptions *options, Language language);

void plan_free(Plan *plan);

// Appends a warning where the method may take more time or memory than a judge gives.
void plan_warn(const Plan *plan, Text *warning);

// patterns.c

// The best pattern that gives the plan's measure or a finer one, from at most that share of the
// time. Its claim has a formula or an automaton. With `proved_only` it looks for no mere
// conjecture.
bool find_usable_pattern(Plan *plan, Problem *problem, double share, bool proved_only,
                         Pattern *pattern);

// The values of every heap that can be asked about, as a formula that lists them, where a kernel
// can compute them now and the list is short. Otherwise the basis is unknown.
bool precompute_heaps(Plan *plan, Problem *problem, const SolverOptions *options, Pattern *pattern);
