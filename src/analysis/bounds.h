// Bounds on the values of expressions, from those of their variables, without running them.
//
// Every value that an expression can have lies in the range that it is given. Where it fails, or is
// never reached, it has no value, so a range may be empty.
#pragma once

#include "analysis/interval.h"
#include "analysis/spelling.h"
#include "rules/machine.h"
#include "rules/matrix.h"

// What the expressions that were walked compute and ask. The doubles are estimates of work.
typedef struct {
    double steps;       // the passes of all loops
    double table_steps; // those of the longest that runs once for an input, which `steps` omits
    End largest;        // the greatest magnitude of an integer
    KeySet overflowing; // the addresses of the nodes that may reach FITS_128_BITS
    KeySet summarised;  // the helpers that were walked once for all arguments
    bool recursive;     // a recursive helper was met, of whose values and work little may be known

    VECTOR(const Node *) queries;
    double asked_counts[QUERY_KINDS];     // how many positions each kind asks about
    Interval asked[MOST_STATE_VARIABLES]; // and which
    Interval answers[QUERY_KINDS];        // what they give, which the caller says
} Usage;

void usage_open(Usage *usage, Task *task);
void usage_close(Usage *usage);

typedef struct {
    const Variable *variable;
    Interval range;
} KnownInterval;

// The variables in scope. A failure stays in the game's task, and results then mean nothing.
typedef struct {
    const Game *game;
    VECTOR(KnownInterval) known; // the parameters come first; an unbound variable may be anything
    Interval integers;           // holds every integer, where passing it is an error
    int64_t visits_left;         // nodes to walk, after which bounds get loose
    double passes;               // how often the present expression is computed
    // The part of its greatest length that the last sequence is likely to have. It is below 1 for
    // one group of an index, such as the edges at a vertex.
    double fullness;
    Usage *usage;                // NULL where only ranges are wanted
    struct Recursion *recursion; // the innermost recursive helper being walked; see recursion.c
} Analyser;

// Binds `turn`, and each parameter to its domain or else to anything. End with analyser_close.
void analyser_open(Analyser *analyser, const Game *game, bool in_domains);

// The same for valid input. A parameter that has a value in the machine keeps it, and an integer of
// the input that has no stated limit is taken to be at most LARGEST_UNLIMITED in magnitude.
void analyser_open_machine(Analyser *analyser, Machine *machine);

#define LARGEST_UNLIMITED INT64_C(9100000000000000000)

// Whether it makes that assumption of a parameter.
static inline bool is_unlimited_input(const Declaration *parameter) {
    const Bounds *items = &parameter->domain.items;
    return parameter->origin == ORIGIN_READ && !items->members && !items->high;
}

void analyser_close(Analyser *analyser);

// Gives the analyser its full number of visits again.
void analyser_refresh(Analyser *analyser);

Interval bounds_of(Analyser *analyser, const Node *node);
Interval bounds_of_domain(Analyser *analyser, const Declaration *declaration);

// Variables stay bound, and `passes` multiplied, until the analyser goes back to an earlier mark.
typedef struct {
    int64_t known_count;
    double passes;
} AnalyserMark;

void analyser_bind(Analyser *analyser, const Variable *variable, Interval range);

// Returns the most passes that the clause makes.
End analyser_enter_clause(Analyser *analyser, const Node *clause);

// Narrows the variables by a condition that is known to hold, or not to.
void analyser_assume(Analyser *analyser, const Node *condition, bool holds);

// The same by an integer expression that is known to be in a range.
void analyser_assume_within(Analyser *analyser, const Node *term, Interval range);

static inline AnalyserMark analyser_mark(const Analyser *analyser) {
    return (AnalyserMark){analyser->known.count, analyser->passes};
}

static inline void analyser_release(Analyser *analyser, AnalyserMark mark) {
    analyser->known.count = mark.known_count;
    analyser->passes = mark.passes;
}

// Adds work that is done in each pass.
static inline void analyser_spend(Analyser *analyser, End steps) {
    if (analyser->usage && steps > 0) {
        analyser->usage->steps += analyser->passes * end_estimate(steps);
    }
}

// For bounds_of: the result of a builtin, given its first three arguments and the hull of all.
Interval bounds_of_builtin(const Node *node, const Interval *arguments, Interval all);

Interval interval_of_matrix(const Matrix *matrix);
