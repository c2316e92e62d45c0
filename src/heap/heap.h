// Games of one heap whose rules have a known shape: their values by fast kernels, and their periods
// by theorems.
#pragma once

#include "rules/claim.h"

typedef struct Heap Heap;

typedef struct {
    bool plain;             // the textbook loop
    int threads;            // 1 or more; results do not depend on it
    const char *checkpoint; // a file to resume from and save to, or NULL
} HeapOptions;

// Recognises the rules with the parameters of a WIDTH_64 machine, which outlives the heap and keeps
// them while the heap is in use. `*heap` is NULL, with no error, where the rules have no shape or
// its kernels cannot give that measure. Recognising takes microseconds for ordinary rules.
bool heap_open(Machine *machine, Measure measure, const HeapOptions *options, Heap **heap);

// The game that takes one of these positive amounts, made without rules. Returns NULL on failure.
Heap *heap_open_subtraction(Task *task, const int64_t *amounts, int count, bool misere,
                            Measure measure, const HeapOptions *options);

void heap_close(Heap *heap);

// A game that splits needs Grundy values for either measure. This fills an empty heap with those of
// `other`, the same game under the other measure, where memory allows.
void heap_borrow(Heap *heap, const Heap *other);

// Whether a formula gives every value, so that extending and counting are quick at any size.
bool heap_has_formula(const Heap *heap);

// Whether it is an octal game that splits, or one like Grundy's. No pattern but a period is known
// for any such game, so looking for a formula is in vain.
bool heap_is_octal(const Heap *heap);

// Computes heaps 0..count-1. After a failure the heaps below heap_count stay valid.
bool heap_extend(Heap *heap, int64_t count);

// How many heaps, from 0, are computed.
int64_t heap_count(const Heap *heap);

// Roughly the steps that heap_extend would take; infinity where it would not fit in memory.
double heap_cost(const Heap *heap, int64_t count);

// The measure of a computed heap: an Outcome or a Grundy value.
int64_t heap_value(const Heap *heap, int64_t n);

// Adds to `counts->items[v]` how many of the computed heaps first..last have the measure v, and
// grows `counts` as needed.
bool heap_histogram(const Heap *heap, int64_t first, int64_t last, Integers *counts);

// Of the Grundy values of the computed heaps.
typedef struct {
    int64_t count; // 0 where there are none to speak of
    int64_t largest;
    int64_t largest_at; // the first such heap
    int64_t zero_count;
    int64_t last_zero;
    // A value is rare where it has an even number of the mask's bits; but an odd number at heaps
    // with n % 2 == exchanged_at, which may be -1. The mask is 0 unless the game splits in two.
    int64_t mask;
    int exchanged_at;
    int64_t rare_count;
    int64_t last_rare;
} HeapStatistics;

bool heap_statistics(const Heap *heap, HeapStatistics *statistics);

// It lasts until the next call of heap_find_period or heap_close.
typedef struct {
    bool found;
    bool proved;        // by a theorem; otherwise it only matches, far beyond where it was found
    bool none;          // a theorem shows that there is no period, so looking further is in vain
    Period period;      // the least period, with its least preperiod
    const char *method; // a few words, such as "periodicity theorem for octal games"
    const char *reason; // a sentence or two on why it holds, or why there is none
} HeapPeriod;

// Looks for a period, computing heaps only as needed and at most up to `last`. It stops at a proof.
// After a failure `*result` still holds the best that was known.
bool heap_find_period(Heap *heap, int64_t last, HeapPeriod *result);

// `parts` are WIDTH_EXACT heap sizes, which last until the visitor returns.
typedef Flow (*HeapMoveVisitor)(void *data, const Value *parts, int64_t part_count);

// Visits each distinct move from a heap of any size that leaves the measure `target`: the xor of
// the parts' Grundy values, or the Outcome for the player who moves next. It solves for moves and
// does not scan them. Values come from `period`, which may be NULL where the heap is computed.
// FLOW_CONTINUE means that there are no more; FLOW_STOP that the visitor stopped it, or that there
// may be more.
Flow heap_moves_to(Heap *heap, const Period *period, const mpz_t n, const mpz_t target,
                   HeapMoveVisitor visit, void *data);
