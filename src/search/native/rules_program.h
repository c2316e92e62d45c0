// The compiled counterparts of machine_moves, machine_ending and machine_canon.
#pragma once

#include "codegen/module.h"
#include "search/native/shared.h"

// Each entry may return GAVE_UP.
// - "enter_moves" is machine_moves. `*visited` counts the moves that it has offered.
// - "enter_ending" gives 1 more than the index of the end condition that holds, or 0. With `stuck`
//   it evaluates `payoff E` instead.
// - "enter_canon" is machine_canon.
typedef int (*MovesEntry)(const Value *state, int64_t turn, MoveVisitor visit, void *data,
                          int64_t *visited);
typedef int (*EndingEntry)(const Value *state, int64_t turn, int stuck, Value *payoff);
typedef int (*CanonEntry)(const Value *state, int64_t turn, Value *canonical);

// Returns NULL, with no error, where there is no compiler.
Module *compile_rules(Machine *machine);
