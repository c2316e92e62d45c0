// Compiles the rules once the interpreter has worked long enough, and stands in for it from then
// on.
//
// Compiled code never reports an error in the rules. It gives up, and the interpreter does that
// position again, so messages are the same with or without a compiler.
#pragma once

#include "search/engine.h"

// Returns NULL on failure.
Native *native_create(Search *search);

void native_destroy(Native *native);

// To be called at the start of each question, after any change of parameters was followed.
void native_begin(Native *native);

// Accounts for the work since the last call, and compiles what would speed up a depth-first search
// of that table, or with NULL any search. A sweep gives in `expected` how many more steps are sure
// to follow.
bool native_review(Native *native, Table *table, int64_t expected);

// Like the functions of rules/machine.h, which they use where there is no compiled code.
Flow native_moves(Native *native, const Value *state, int turn, MoveVisitor visit, void *data);
bool native_ending(Native *native, const Value *state, int turn, bool stuck, Ending *ending);
bool native_canon(Native *native, const Value *state, int turn, Value *canonical);

bool native_is_in_use(Native *native);

// Whether compiled code can search that table's single positions by itself.
bool native_has_points(const Native *native, const Table *table);

// Solves the position at the end of the table's path and closes it, like depth_first_descend.
Cell native_evaluate(Native *native, Table *table, const Position *position);

// Solves `count` positions from `first` on, along the last variable, and returns how many it did.
// Those outside the domain get CELL_UNKNOWN. The path is empty before, and may not be after.
int64_t native_sweep(Native *native, Table *table, const Position *first, int64_t count,
                     Cell *cells);
