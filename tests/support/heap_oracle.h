// One-heap games straight from their rules, to compare src/heap with.
#pragma once

#include "base/random.h"
#include "heap/heap.h"
#include "support/testing.h"

// The heap of a fixture, or NULL where its rules have no shape.
Heap *open_heap(Fixture *fixture, Measure measure, bool plain);

// One number for the heaps that a move leaves, in any order and without the empty ones. There are
// at most three, each below 2^20.
int64_t encode_parts(const Value *parts, int64_t count);

// The distinct encoded moves of a heap, ascending. Returns false, with no error, where the rules
// fail or a move does not shrink the heap.
bool oracle_moves(Fixture *fixture, int64_t n, Integers *moves);

// Grundy values, or outcomes for a misère game, of heaps 0..count-1. Fails as oracle_moves does.
bool oracle_values(Fixture *fixture, int64_t count, Integers *values);

// The xor of the values of an encoded move's heaps, or the value of heap 0 if it leaves none.
int64_t oracle_move_value(const Integers *values, int64_t move);

// Rules that take 1 to `most` random amounts of 1..largest.
void append_random_subtraction(Text *rules, Random *random, int most, int64_t largest);
