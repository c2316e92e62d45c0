// Whether play keeps the first two state variables in order, as the ends of an interval, although
// their domain does not.
#pragma once

#include "analysis/bounds.h"

// In every position that play reaches, the second is at least the first plus `least`.
typedef struct {
    bool found;
    int least; // -1, 0 or 1
} Gap;

// `usage` has the queries. A failure stays in the task.
Gap gap_find(Machine *machine, const Usage *usage);
