// Bounds on the margin of a game of points. They decide how wide a table's cells are.
#pragma once

#include "analysis/table_size.h"

// The most by which one player can outscore the other in so many moves.
End most_scored(const Game *game, Interval scores, End moves);

// The same for any play within a table, or UNBOUNDED. A failure stays in the task.
End most_scored_in_table(Machine *machine, const TableOrder *order, const TableSize *size,
                         Interval scores);
