// The calls between the search and its compiled code.
// This file is also compiled into that code, after search/cell.h.
#ifndef GRUNDY_SEARCH_SHARED_H
#define GRUNDY_SEARCH_SHARED_H

#ifndef GRUNDY_SEARCH_CELL_H
#include "search/cell.h"
#endif

// What an entry returns where the interpreter must take over, unless the task has failed.
enum { GAVE_UP = -1 };

// Integers, as in base/memory.h.
typedef struct {
    int64_t *items;
    int64_t count;
    int64_t capacity;
} SharedIntegers;

// Move, as in rules/machine.h.
typedef struct {
    const void *parts;
    int64_t part_count;
    int64_t score;
    int64_t ways;
    _Bool again;
} SharedMove;

// A table, as the code that searches points sees it. A point is the state, and then any turn.
typedef struct PointTable {
    Box *box;
    int64_t *count;
    SharedIntegers *path;
    SharedIntegers *large_values;
    const uintptr_t *stack_floor;
    // The functions of search/depth_first.h, for all that the box alone cannot do.
    Cell (*descend)(struct PointTable *table, const int64_t *point);
    int (*close)(struct PointTable *table, Cell cell);
    int (*keep_large)(struct PointTable *table, Cell cell);
    Cell (*large_mex)(struct PointTable *table, int64_t start, Cell first);
} PointTable;

#endif
