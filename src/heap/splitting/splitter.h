// The kernel for games that split a heap in two: octal games and Grundy's game.
//
// It goes heap by heap while rare values (see space.h) keep turning up. After that it guesses in
// batches that every value is common, verifies the guesses, and goes back to the first wrong one.
#pragma once

#include "heap/kernels/vectors.h"
#include "heap/splitting/space.h"

typedef struct Splitter Splitter;

// The shape has no move to three heaps. It and the table, of 16-bit cells, outlive the splitter.
Splitter *splitter_create(const Vectors *vectors, const Shape *shape, Table *table, int threads);

void splitter_destroy(Splitter *splitter);

// Adds values to the reserved table, up to `count` and for at most about a second. It must not be
// called again once a value has made the cells wider.
bool splitter_step(Splitter *splitter, int64_t count);

// Whether it guesses in batches now, so that further heaps cost no more than the last did.
bool splitter_is_batching(const Splitter *splitter);

// Roughly the seconds that heaps first..end-1 will take. The splitter may be NULL.
double splitter_cost(const Splitter *splitter, int64_t first, int64_t end);
