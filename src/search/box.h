// Making, growing and widening the dense arrays of search/cell.h.
#pragma once

#include "base/memory.h"
#include "search/cell.h"

// The points from `low` to `high` on every axis, both included.
typedef struct {
    int axes;
    int64_t low[MOST_AXES];
    int64_t high[MOST_AXES];
} Extent;

// The number of points, or INT64_MAX where that does not fit.
int64_t extent_volume(const Extent *extent);

int64_t box_volume(const Box *box, int axes);

// Makes a copy of a box, with cells of the same width, that covers a larger extent.
bool box_enlarge(Task *task, const Box *box, const Extent *extent, Box *copy);

// Writes a cell, first widening all cells if it needs more bytes.
bool box_write(Task *task, Box *box, int axes, int64_t index, Cell cell);

void box_free(Box *box);
