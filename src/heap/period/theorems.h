// The periodicity theorems: when a repeat in the table goes on for ever.
#pragma once

#include "heap/period/repeat.h"
#include "heap/state.h"

typedef enum {
    VERDICT_OPEN,     // no theorem applies, or not yet
    VERDICT_DOUBTFUL, // amounts beyond the table may well break it, so it is not even a conjecture
    VERDICT_PROVED,
} Verdict;

// Judges a repeat of the whole table. A proof sets `*method` and writes `heap->reason`.
bool theorems_judge(Heap *heap, Repeat repeat, Verdict *verdict, const char **method);

// The same by the theorem for sets with known residues alone, for a subtraction game.
bool residues_judge(Heap *heap, Repeat repeat, Verdict *verdict);

// The reason why the game has no period, or NULL where no theorem says so.
const char *theorems_exclude_period(const Shape *shape);

// The length of the stretch whose repeating would be a proof; 0 where it is not fixed.
int64_t theorems_window(const Heap *heap);
