// Depth-first search with a table, for play that does not repeat.
//
// It recurses while the call stack is shallow. Past that it unwinds, and goes on from the end of
// the table's path, so the depth of a game is limited only by memory.
#pragma once

#include "search/engine.h"

// Solves a stored position. Where it meets a repetition, `*cell` is CELL_REPEATS. Where it
// pauses at Search.pause_step it is CELL_OPEN, and a call for the same position goes on.
bool depth_first_solve(Search *search, Table *table, const Position *position, Cell *cell);

// Stores a cell that was found in another way. If that position is open, the path is cut back to
// just before it.
bool depth_first_overrule(Table *table, const Position *position, Cell cell);
