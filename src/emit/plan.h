// Chooses how a solution is to answer the problem's queries.
#pragma once

#include "analysis/table_size.h"
#include "contest/problem.h"
#include "emit/emit.h"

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

    TableOrder order;
    TableSize size;

    Limits limits;
    double step_digits; // the logarithm of the most work that valid input can take
    double bytes;       // of a table
    Arena arena;
} Plan;

// The problem's `read` variables have no value.
bool plan_make(Plan *plan, Problem *problem, const SolverOptions *options, Language language);

void plan_free(Plan *plan);

// Appends a warning where the method may take more time, memory or bits than there are.
void plan_warn(const Plan *plan, Text *warning);

// patterns.c

// The best pattern that answers the queries. Its claim has a formula or an automaton. With
// `proved_only` it looks briefly, and takes no conjecture.
bool find_usable_pattern(Plan *plan, Problem *problem, const SolverOptions *options,
                         bool proved_only, Pattern *pattern);

// The values of every heap that can be asked about, as a formula that lists them, where a kernel
// can compute them now and the list is short. Otherwise the basis is unknown.
bool precompute_heaps(Plan *plan, Problem *problem, const SolverOptions *options, Pattern *pattern);

// trial.c

// Whether play comes back to a position, on small inputs.
bool find_repetition(const Problem *problem, const SolverOptions *options, bool *repeats);

// Whether a claim is wrong about a position that a generated input asks about.
bool refute_claim(const Problem *problem, const SolverOptions *options, const Claim *claim,
                  bool *refuted);
