// Linear facts about the variables in scope, and what plainly follows from them.
//
// It is far from complete. "No" means only that a thing is not evident.
#pragma once

#include "emit/limits/extent.h"

enum { MOST_TERMS = 8 };

// An atom is a Variable, or a Node that is not linear.
typedef struct {
    int count; // of terms; -1 where it got too long or too large to hold
    const void *atoms[MOST_TERMS];
    double factors[MOST_TERMS];
    double constant;
} Linear;

// Start one with facts_open, and end it with facts_close.
typedef struct {
    Gauge gauge;
    VECTOR(Linear) known; // each is at least 0
    bool may_fail;        // a node that was checked might be an error
} Facts;

typedef struct {
    GaugeMark gauge;
    int64_t known_count;
} FactsMark;

// It knows that the state is in its domain.
void facts_open(Facts *facts, Machine *machine);
void facts_close(Facts *facts);

FactsMark facts_mark(const Facts *facts);
void facts_release(Facts *facts, FactsMark mark);

Linear facts_linear(Facts *facts, const Node *node);
Linear linear_of_atom(const void *atom);
Linear linear_of_number(double number);

// Whether `low + gap <= high` is evident, and taking it as known.
bool facts_show(Facts *facts, Linear low, double gap, Linear high);
void facts_add(Facts *facts, Linear low, double gap, Linear high);

// Whether a condition evidently holds, or evidently does not.
bool facts_decide(Facts *facts, const Node *condition);

void facts_assume(Facts *facts, const Node *condition, bool holds);
void facts_assume_clause(Facts *facts, const Node *clause);

// Takes it as known that a state of integers is in the domain.
void facts_assume_domain(Facts *facts, const Linear *state);

// The length of a sequence, where its declaration or spelling fixes that.
Linear facts_length(Facts *facts, const Node *sequence);

// These set `may_fail` unless a node or NULL evidently has a value. A clause is also assumed.
void facts_check(Facts *facts, const Node *node);
void facts_check_clause(Facts *facts, const Node *clause);
