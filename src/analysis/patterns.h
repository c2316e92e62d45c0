// Finds the move statements in which each pass tests some fixed cells of a board one by one, and
// makes each cell of the next board from at most one fixed cell. What such a pass does to any board
// follows from what it does to a few.
#pragma once

#include "rules/machine.h"

// For a game whose state is one list or grid of a fixed shape. Gives the number of the first
// clauses, which ignore the cells and are followed only by such tests. It is 0 for a statement that
// is of another kind, may fail on some board, or is quick as it stands.
int pattern_move_clauses(Machine *machine, const MoveRule *rule);
