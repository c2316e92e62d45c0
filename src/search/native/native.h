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

// Accounts for the work since the last call, and compiles the rules once that is worth its cost.
bool native_review(Native *native);

// Like the functions of rules/machine.h, which they use where there is no compiled code.
Flow native_moves(Native *native, const Value *state, int turn, MoveVisitor visit, void *data);
bool native_ending(Native *native, const Value *state, int turn, bool stuck, Ending *ending);
bool native_canon(Native *native, const Value *state, int turn, Value *canonical);

bool native_is_in_use(const Native *native);
