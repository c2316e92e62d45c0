// Lists the states of a game's domain, within bounds.
#pragma once

#include "rules/machine.h"

// Both ends are included. It bounds an integer; for a list or string, the items that are not taken
// from given members, and every length that is not fixed.
typedef struct {
    int64_t low;
    int64_t high;
} Range;

// The state lasts until the visitor returns.
typedef Flow (*StateVisitor)(void *data, const Value *state);

// Visits the states of a WIDTH_64 machine in order, the last variable changing fastest and shorter
// lists first. There is a range for each state variable.
Flow states_within(Machine *machine, const Range *ranges, StateVisitor visit, void *data);

// An order of states: negative, zero or positive.
int state_compare(const Game *game, Width width, const Value *first, const Value *second);
