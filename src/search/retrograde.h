// Retrograde analysis, for outcomes and lengths where play can repeat.
#pragma once

#include "search/engine.h"

// Solves a stored position by listing all that it reaches and working back from the ends. What is
// never decided is a draw, but only once the list is complete. All results go into the table.
bool retrograde_solve(Search *search, Table *table, const Position *position, Cell *cell);
