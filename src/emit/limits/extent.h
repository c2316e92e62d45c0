// Bounds on the values of expressions and on the work of computing them, for all valid input.
//
// They are held as floating-point numbers, since they easily pass every integer type. Those that
// size a table are small enough to be exact.
#pragma once

#include <math.h>

#include "rules/machine.h"

enum { EXTENT_DEPTH = 3 };

// Covers an integer, or all integers in a sequence together with its lengths, outermost first. The
// last length stands for all deeper ones too.
typedef struct {
    double low;
    double high;
    double lengths[EXTENT_DEPTH];
} Extent;

#define NO_EXTENT ((Extent){INFINITY, -INFINITY, {0}})
#define ANY_EXTENT ((Extent){-INFINITY, INFINITY, {LONGEST_LIST, LONGEST_LIST, LONGEST_LIST}})

// Integers below these magnitudes fit 64 and 128 bits, whatever was lost in rounding.
#define FITS_64_BITS 9.2e18
#define FITS_128_BITS 1.7e38

static inline Extent extent_between(double low, double high) {
    return (Extent){low, high, {0}};
}

static inline double extent_magnitude(Extent extent) {
    return extent.low > extent.high ? 0 : fmax(fabs(extent.low), fabs(extent.high));
}

// How many integers it holds.
static inline double extent_count(Extent extent) {
    return extent.low > extent.high ? 0 : extent.high - extent.low + 1;
}

Extent extent_hull(Extent first, Extent second);
Extent extent_meet(Extent first, Extent second);
bool extent_covers(Extent outer, Extent inner);

Extent extent_of_list(Extent item, double length);
Extent extent_of_item(Extent sequence, const Type *type);

Extent extent_apply(Operation operation, Extent left, Extent right);

typedef struct {
    const Variable *variable;
    Extent extent;
} KnownExtent;

// Walks expressions in place of running them. Start one with gauge_open, and end it with
// gauge_close. A failure stays in the task, and the results then mean nothing.
typedef struct {
    const Game *game;
    Task *task;
    VECTOR(KnownExtent) known;
    KeySet opened_helpers; // those that were walked with arguments of any size
    int64_t visits;

    double passes;      // how often the present expression is computed
    double steps;       // all passes of all loops so far
    double largest;     // the greatest magnitude that was computed
    KeySet overflowing; // the addresses of the nodes that may pass 128 bits

    Extent answers[QUERY_KINDS];        // what queries give
    double asked_counts[QUERY_KINDS];   // how many positions they ask about
    Extent asked[MOST_STATE_VARIABLES]; // and which
    VECTOR(const Node *) queries;
} Gauge;

// The parameters that have a value in the machine keep it, and the others cover their domains.
void gauge_open(Gauge *gauge, Machine *machine);

void gauge_close(Gauge *gauge);

Extent gauge_node(Gauge *gauge, const Node *node);

Extent gauge_domain(Gauge *gauge, const Declaration *declaration);

// Variables stay bound, and `passes` multiplied, until the gauge goes back to an earlier mark.
typedef struct {
    int64_t known_count;
    double passes;
} GaugeMark;

void gauge_bind(Gauge *gauge, const Variable *variable, Extent extent);
void gauge_clause(Gauge *gauge, const Node *clause);

// Narrows the variables by a condition that is known to hold, or not to.
void gauge_assume(Gauge *gauge, const Node *condition, bool holds);

static inline GaugeMark gauge_mark(const Gauge *gauge) {
    return (GaugeMark){gauge->known.count, gauge->passes};
}

static inline void gauge_release(Gauge *gauge, GaugeMark mark) {
    gauge->known.count = mark.known_count;
    gauge->passes = mark.passes;
}

static inline void gauge_spend(Gauge *gauge, double steps) {
    gauge->steps += steps > 0 ? gauge->passes * steps : 0;
}

// For gauge_node: a builtin's result, given its first three arguments and the hull of all.
Extent gauge_builtin(Gauge *gauge, const Node *node, const Extent *arguments, Extent all);
