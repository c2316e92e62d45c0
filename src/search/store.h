// A cell for each position. Positions of a few integers are points, which live in a dense box as
// long as they fill enough of it. All else is hashed.
#pragma once

#include "search/box.h"
#include "search/key_table.h"

typedef struct {
    const Game *game;
    int axes; // of a point; 0 where nothing is stored as one
    Box box;
    int64_t width;   // enough for every point's cell so far, and kept when all else is forgotten
    KeyTable strays; // points outside the box
    Extent extent;   // of the box and the strays
    int64_t next_review; // the count at which a stray makes the box try to grow
    KeyTable others;     // positions that are not points
    Key key;
    int64_t count; // of positions
} Store;

// Without `dense`, everything is a record of `others`. End with store_free.
void store_init(Store *store, const Game *game, bool dense);

// Frees everything. The store can be used again.
void store_free(Store *store);

// Forgets all positions, but keeps a box that was well used, as the next case is likely to fit it.
void store_clear(Store *store);

// Makes the box cover the points of an extent, if memory allows.
void store_expect(Store *store, const Extent *extent);

// Where the cell of a single position is in the box, or -1. `count` is Game.state_count: a caller
// that passes a constant gets no loop.
static inline int64_t store_index(const Store *store, int count, const Value *state, int turn) {
    const Box *box = &store->box;
    uint64_t index = 0;
#pragma GCC unroll 2
    for (int axis = 0; axis < count; axis++) {
        uint64_t offset = (uint64_t)state[axis].integer - (uint64_t)box->low[axis];
        if (offset >= (uint64_t)box->size[axis]) {
            return -1; // an empty box ends the loop at once, however many variables there are
        }
        index += offset * (uint64_t)box->stride[axis];
    }
    if (store->axes == count) {
        return (int64_t)index;
    }
    uint64_t offset = (uint64_t)(turn - box->low[count]);
    return offset < (uint64_t)box->size[count]
               ? (int64_t)(index + offset * (uint64_t)box->stride[count])
               : -1;
}

// The cell of a single position that is in the box, and CELL_UNKNOWN for any other.
static inline Cell store_peek(const Store *store, int count, const Value *state, int turn) {
    int64_t index = store_index(store, count, state, turn);
    return index < 0 ? CELL_UNKNOWN : cell_load(store->box.cells, store->box.width, index);
}

bool store_find(Store *store, const Position *position, Cell *cell);

// Gives a position's cell like store_find. Where that is CELL_UNKNOWN, it then does store_put with
// CELL_OPEN, but looks the position up only once.
bool store_open(Store *store, const Position *position, Cell *cell, Integers *handles);

// Sets a position's cell. With `handles`, it also appends a handle by which to find it again: the
// state's values and then -1 - turn for a point, and otherwise a short key or the offset of a long
// one.
bool store_put(Store *store, const Position *position, Cell cell, Integers *handles);

// A handle is named by the address just past its end. This gives the number of its integers.
int store_handle_length(const Store *store, const int64_t *handle);

bool store_position(const Store *store, const int64_t *handle, Arena *arena, Position *position);

// Sets the cell of a position that is in the store. A cell below CELL_SOLVED needs no memory.
bool store_update(Store *store, const int64_t *handle, Cell cell);
