// Whether rules evidently cannot fail. A table needs that, since it computes positions that play
// never reaches, and so does a theorem, which speaks of positions that nothing computes.
#pragma once

#include "analysis/interval.h"
#include "rules/machine.h"

// Of one move statement, on every position of the domain.
typedef struct {
    bool moves;   // its clauses and the positions that they lead to have values
    bool options; // so have `score` and `ways`, which is not negative
    // Nothing that may fail in the moves sees a loop variable of greater magnitude than this.
    End doubted_passes;
} Totality;

// A failure stays in the task.
Totality rule_totality(Machine *machine, const MoveRule *rule);

// Of an expression over the state, on every position of the domain.
bool expression_is_total(Machine *machine, const Node *node);
