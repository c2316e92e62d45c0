// Depth-first search with a table, for play that does not repeat.
//
// It recurses while the call stack is shallow. Past that it unwinds, and goes on from the end of
// the table's path, so the depth of a game is limited only by memory.
#pragma once

#include "search/engine.h"

// Solves a stored position. Where it meets a repetition, `*cell` is CELL_REPEATS. Where it
// pauses at Search.pause_step it is CELL_OPEN, and a call for the same position goes on.
bool depth_first_solve(Search *search, Table *table, const Position *position, Cell *cell);

// Starts a search, giving up any that was interrupted.
void depth_first_begin(Search *search, Table *table);

// The cell of a stored position that is one move from the end of the path. A cell below CELL_SOLVED
// means that the search must unwind: the task has failed, or Search.halt says why.
Cell depth_first_descend(Search *search, Table *table, const Position *position);

// Takes the last position off the path, with its solved cell.
bool depth_first_close(Table *table, Cell cell);

// Stores a cell that was found in another way. If that position is open, the path is cut back to
// just before it.
bool depth_first_overrule(Table *table, const Position *position, Cell cell);

// The least cell from `first` on that is not among Search.large_values from index `start` on, which
// it removes. CELL_UNKNOWN on failure.
Cell depth_first_large_mex(Search *search, int64_t start, Cell first);
