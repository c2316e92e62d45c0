// Linear facts about the variables in scope, and what plainly follows from them.
//
// It is far from complete. "No" means only that a thing is not evident.
#pragma once

#include "analysis/bounds.h"
#include "analysis/linear.h"
#include "analysis/totality.h"

// Stands for a form that is unknown or too large to hold, of which nothing is evident.
#define NOT_LINEAR ((Linear){.count = -1})

// Like an Interval, but in terms of variables: `read edges[M][2] in 1..N` has the bounds 1 and N,
// and the lengths M and 2. The lengths are exact.
typedef struct {
    Linear low;
    Linear high;
    Linear lengths[INTERVAL_DEPTH];
    Linear value;         // of a number, exactly
    const Node *alphabet; // NULL, or a NODE_STRING that has every character of the strings inside
} Outline;

typedef struct {
    const Variable *variable;
    Outline outline;
} KnownOutline;

// The variables of its forms are atoms: a Variable, or a Node that is not linear. The atom of a
// list is its length.
typedef struct Facts {
    Analyser analyser;
    Machine *machine;
    Arena arena;          // holds the forms
    KeySet atoms;         // their addresses, which this numbers
    VECTOR(Linear) known; // each is at least 0
    VECTOR(KnownOutline) outlines;
    bool may_fail; // a node that was checked might be an error
    // NULL, or what facts_check calls for each index, in place of all its checks. It then goes
    // through every node, but not into helpers.
    void (*visit_index)(struct Facts *facts, const Node *node);
} Facts;

typedef struct {
    AnalyserMark analyser;
    int64_t known_count;
    int64_t outline_count;
} FactsMark;

// It starts knowing what analyser_open_machine does, and that the state is in its domain.
void facts_open(Facts *facts, Machine *machine);

// The same in two steps, of which the first knows nothing of the state.
void facts_open_parameters(Facts *facts, Machine *machine);
void facts_assume_state(Facts *facts);

void facts_close(Facts *facts);

FactsMark facts_mark(const Facts *facts);
void facts_release(Facts *facts, FactsMark mark);

Linear facts_atom(Facts *facts, const void *address);
Linear facts_linear(Facts *facts, const Node *node);

// An end of the domain of a state variable, at another state.
Linear facts_bound(Facts *facts, const Node *bound, const Linear *state);

// first + factor * second.
Linear facts_sum(Facts *facts, Linear first, int64_t factor, Linear second);

// factor * form + constant.
Linear facts_scaled(Facts *facts, Linear form, int64_t factor, int64_t constant);

// Whether `low + gap <= high` is evident, and taking it as known.
bool facts_show(Facts *facts, Linear low, int64_t gap, Linear high);
void facts_add(Facts *facts, Linear low, int64_t gap, Linear high);

// Whether a condition evidently holds, or evidently does not.
bool facts_decide(Facts *facts, const Node *condition);

void facts_assume(Facts *facts, const Node *condition, bool holds);
void facts_assume_clause(Facts *facts, const Node *clause);

// Assumes clauses, and calls `visit`. Where a loop unpacks a short literal list, such as the steps
// of a knight, or one of two, it does so for each item. The facts are afterwards as before.
void facts_visit_cases(Facts *facts, Clauses clauses, void (*visit)(void *data), void *data);

// Takes it as known that a state of integers is in the domain.
void facts_assume_domain(Facts *facts, const Linear *state);

// outline.c

Outline facts_outline(Facts *facts, const Node *node);
Outline facts_declared(Facts *facts, const Declaration *declaration);

static inline Linear facts_length(Facts *facts, const Node *sequence) {
    return facts_outline(facts, sequence).lengths[0];
}

// These give variables their outlines, until the facts go back to an earlier mark.
void facts_bind(Facts *facts, const Variable *variable, Outline outline);
void facts_bind_clause(Facts *facts, const Node *clause);

// totality.c

// Sets `may_fail` unless a node or NULL evidently has a value.
void facts_check(Facts *facts, const Node *node);

// Binds the arguments of a helper to those of a call.
void facts_assume_arguments(Facts *facts, const Node *call);

// Whether the target of a `for` or `let` evidently takes what it is given.
bool facts_unpacks(Facts *facts, const Node *clause);

// Like facts_check for a clause, which it also assumes.
void facts_check_clause(Facts *facts, const Node *clause);

// The same for the end conditions and their payoffs. It assumes that none holds.
void facts_check_endings(Facts *facts, const Game *game);

// The same for a whole move statement. It assumes the clauses, and the domain of a `move`'s result.
Totality facts_check_rule(Facts *facts, const MoveRule *rule);
