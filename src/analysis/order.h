// Finds an order in which a table of all positions can be filled, where the rules make one evident.
#pragma once

#include "rules/machine.h"

enum { MOST_AXES = 4 };

typedef struct {
    int variable;     // of the state
    bool descending;  // its loop counts down, since moves raise it
    bool never_rises; // in any move
} Axis;

// Nested loops over the state variables, outermost first, that meet each position after all that
// its moves lead to. The rules cannot fail on any position of the domain.
typedef struct {
    bool found;
    Axis axes[MOST_AXES];
} TableOrder;

bool order_find(Machine *machine, TableOrder *order);
