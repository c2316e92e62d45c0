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

// The state of a single position and then any turn, where `axes` is not 0.
void store_point(const Store *store, const Position *position, int64_t point[MOST_AXES]);

bool store_find(Store *store, const Position *position, Cell *cell);

// Sets a position's cell. With `handles`, it also appends a handle by which to find it again: the
// state's values and then -1 - turn for a point, and otherwise a short key or the offset of a long
// one.
bool store_put(Store *store, const Position *position, Cell cell, Integers *handles);

// A handle is named by the address just past its end. This gives the number of its integers.
int store_handle_length(const Store *store, const int64_t *handle);

bool store_position(const Store *store, const int64_t *handle, Arena *arena, Position *position);

// Sets the cell of a position that is in the store. A cell below CELL_SOLVED needs no memory.
bool store_update(Store *store, const int64_t *handle, Cell cell);
