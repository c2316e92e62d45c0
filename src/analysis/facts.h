// Linear facts about the variables in scope, and what plainly follows from them.
//
// It is far from complete. "No" means only that a thing is not evident.
#pragma once

#include "analysis/bounds.h"
#include "analysis/linear.h"
#include "analysis/totality.h"

// The variables of its forms are atoms: a Variable, or a Node that is not linear. A form with a
// count of -1 stands for one that is too large to hold, of which nothing is evident.
typedef struct {
    Analyser analyser;
    Machine *machine;
    Arena arena;          // holds the forms
    KeySet atoms;         // their addresses, which this numbers
    VECTOR(Linear) known; // each is at least 0
    bool may_fail;        // a node that was checked might be an error
} Facts;

typedef struct {
    AnalyserMark analyser;
    int64_t known_count;
} FactsMark;

// It starts knowing what analyser_open_machine does, and that the state is in its domain.
void facts_open(Facts *facts, Machine *machine);
void facts_close(Facts *facts);

FactsMark facts_mark(const Facts *facts);
void facts_release(Facts *facts, FactsMark mark);

Linear facts_atom(Facts *facts, const void *address);
Linear facts_linear(Facts *facts, const Node *node);

// factor * form + constant.
Linear facts_scaled(Facts *facts, Linear form, int64_t factor, int64_t constant);

// Whether `low + gap <= high` is evident, and taking it as known.
bool facts_show(Facts *facts, Linear low, int64_t gap, Linear high);
void facts_add(Facts *facts, Linear low, int64_t gap, Linear high);

// Whether a condition evidently holds, or evidently does not.
bool facts_decide(Facts *facts, const Node *condition);

void facts_assume(Facts *facts, const Node *condition, bool holds);
void facts_assume_clause(Facts *facts, const Node *clause);

// Takes it as known that a state of integers is in the domain.
void facts_assume_domain(Facts *facts, const Linear *state);

// The length of a sequence, where its declaration or spelling fixes that.
Linear facts_length(Facts *facts, const Node *sequence);

// totality.c

// Sets `may_fail` unless a node or NULL evidently has a value.
void facts_check(Facts *facts, const Node *node);

// The same for a whole move statement. It assumes the clauses, and the domain of a `move`'s result.
Totality facts_check_rule(Facts *facts, const MoveRule *rule);
