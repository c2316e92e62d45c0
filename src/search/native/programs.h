// The two programs that the search compiles for a game.
#pragma once

#include "codegen/module.h"
#include "codegen/moves.h"
#include "search/engine.h"
#include "search/native/shared.h"

// The rules, for any state. Each entry may return GAVE_UP.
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

// The whole depth-first search for one goal, where all positions are points. It reads the box
// without a call. It is made for the present width of
// the cells, and has the second entry only with `sweeps`. The entries are in points.inc.
typedef Cell (*EvaluateEntry)(PointTable *table, const int64_t *point);
typedef int (*SweepEntry)(PointTable *table, int64_t *point, int64_t count, Cell *cells);

bool points_can_be_compiled(const Table *table);
Module *compile_points(Machine *machine, const Table *table, bool sweeps);

// For writing both.

// Compiles what a translator has, and destroys it.
Module *finish_program(Machine *machine, Translator *translator, const char *entries);

// Binds the state and the turn to variables, filled from `point` or from `state` and `turn`.
void declare_state(Translator *translator, const Game *game, bool from_point);
