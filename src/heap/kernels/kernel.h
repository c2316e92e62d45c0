// The ways to compute a table. Each appends to `table`, which is reserved, until it has `count`
// values. They all give the same values, and can go on from where another stopped.
//
// A table of bits gets outcomes and any other Grundy values. The shape has no families: those of
// the game are listed in `takes`, as far as they matter.
#pragma once

#include "heap/kernels/vectors.h"
#include "heap/shape/shape.h"
#include "heap/table.h"

// The definition, move by move: the plain twin of all the others.
bool textbook_extend(const Shape *shape, Table *table, int64_t count);

// For games that do not split. It counts the values within reach of each range of amounts as that
// slides along, so a range costs the same whatever its length.
bool window_extend(const Shape *shape, Table *table, int64_t count);

// For subtraction games, with cells of at most 16 bits. It costs a bit for each amount, heap and
// value. Where a value needs wider cells it only widens them.
bool bitmap_extend(const Vectors *vectors, const Shape *shape, Table *table, int64_t count,
                   int threads);

enum { LARGEST_WORD_AMOUNT = 62 };

// For subtraction games with no larger amount, and cells of at most 16 bits. It costs a few
// instructions for each heap and value, and nothing to start.
bool word_extend(const Shape *shape, Table *table, int64_t count);

// For games that may leave three heaps. It costs a bit for each value and each pair of heaps.
bool triples_extend(const Shape *shape, Table *table, int64_t count);
