// What the files behind heap.h share.
#pragma once

#include "heap/heap.h"
#include "heap/kernels/kernel.h"
#include "heap/splitting/splitter.h"

typedef struct Checkpoint Checkpoint;

struct Heap {
    Task *task;
    Machine *machine; // NULL for a shape that was given directly
    Measure measure;
    HeapOptions options;
    Arena arena;
    Shape shape;

    // The shape with its families replaced by their amounts below `listed_below`.
    Shape listed;
    SpanList listed_amounts;
    int64_t listed_below;
    bool rules_failed; // listing further met an error in the rules

    // With one range of amounts a formula gives every value, and only `table.count` is kept.
    bool by_formula;
    // The measure; but Grundy values for the outcomes of a game that splits.
    Table table;
    int64_t stride; // how far heap_extend may work ahead
    int64_t goal;   // how far a search for a period may go, for the progress report
    Splitter *splitter;
    Checkpoint *checkpoint; // or NULL

    HeapPeriod period;
    HeapPeriod table_period; // of what the table holds
    int64_t examined;        // the number of heaps that these two come from
    char reason[400];
};

// ---- amounts.c ----

// Lists the amounts below `count`.
bool amounts_list(Heap *heap, int64_t count);

// Whether `listed` is the whole shape.
bool amounts_complete(const Heap *heap);

// Roughly how many amounts are below `count`, and in how many ranges.
void amounts_estimate(const Heap *heap, int64_t count, double *amounts, double *ranges);

// Roughly the seconds that amounts_list would take.
double amounts_listing_cost(const Heap *heap, int64_t count);

// ---- period/find.c ----

// Looks for a period in the heaps that are computed.
bool period_examine(Heap *heap);

// ---- checkpoint.c ----

// Fills the empty table from the file of the options, or else makes that file.
bool checkpoint_open(Heap *heap);

// Saves the table, if there is a checkpoint and anything new. A failure replaces any pending one.
bool checkpoint_save(Heap *heap, bool only_if_due);

void checkpoint_close(Checkpoint *checkpoint);

// ---- compute.c ----

// heap_extend, without working ahead.
bool heap_compute(Heap *heap, int64_t count);

// ---- range.c ----

// Whether the shape is "take low..high" with ends that the formulas below can handle.
bool range_applies(const Shape *shape);

int64_t range_value(const Heap *heap, int64_t n);
bool range_histogram(const Heap *heap, int64_t first, int64_t last, Integers *counts);

// Sets all but the period's values.
void range_period(Heap *heap, HeapPeriod *result);

// The heaps of the first round that have a value, as at most two ranges; returns how many. The
// values repeat in rounds of low + high heaps.
int range_heaps_of(const Heap *heap, int64_t value, Span runs[2]);
