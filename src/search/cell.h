// What a store holds for a position, and a dense array of that.
#pragma once

#include <stdint.h>

typedef uint64_t Cell;

enum {
    CELL_UNKNOWN,
    CELL_OPEN,    // the search is inside it
    CELL_REPEATS, // play from it can repeat, so it has no Grundy value or margin
    CELL_SOLVED,  // this and above: a value
    // Outcomes, like all signed values, are stored in the order 0, -1, 1, ...
    CELL_LOSS = CELL_SOLVED,
    CELL_DRAW,
    CELL_WIN,
};

enum { MOST_AXES = 9 };

// A dense array of cells, with an axis for each state variable and then one for a partizan turn.
// The last axis is contiguous: tables run along it, and so does a search whose rules change the
// variables in order.
typedef struct {
    void *cells;
    int64_t width; // of a cell, in bytes: 1, 2, 4 or 8
    int64_t low[MOST_AXES];
    int64_t size[MOST_AXES]; // all 0 in an empty box
    int64_t stride[MOST_AXES];
} Box;

static inline Cell cell_load(const void *cells, int64_t width, int64_t index) {
    if (__builtin_expect(width == 1, 1)) {
        return ((const uint8_t *)cells)[index];
    }
    if (width == 2) {
        return ((const uint16_t *)cells)[index];
    }
    return width == 4 ? ((const uint32_t *)cells)[index] : ((const uint64_t *)cells)[index];
}

static inline int cell_fits(int64_t width, Cell cell) {
    return width == 8 || cell >> (8 * width) == 0;
}

static inline void cell_store(void *cells, int64_t width, int64_t index, Cell cell) {
    if (__builtin_expect(width == 1, 1)) {
        ((uint8_t *)cells)[index] = (uint8_t)cell;
    } else if (width == 2) {
        ((uint16_t *)cells)[index] = (uint16_t)cell;
    } else if (width == 4) {
        ((uint32_t *)cells)[index] = (uint32_t)cell;
    } else {
        ((uint64_t *)cells)[index] = cell;
    }
}

// Where a point's cell is, or -1 for a point outside.
static inline int64_t box_index(const Box *box, int axes, const int64_t *point) {
    uint64_t index = 0;
#pragma GCC unroll 4
    for (int axis = 0; axis < axes; axis++) {
        uint64_t offset = (uint64_t)point[axis] - (uint64_t)box->low[axis];
        if (offset >= (uint64_t)box->size[axis]) {
            return -1;
        }
        index += offset * (uint64_t)box->stride[axis];
    }
    return (int64_t)index;
}
