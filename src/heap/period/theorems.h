// The periodicity theorems: when a repeat in the table goes on for ever.
#pragma once

#include "heap/period/repeat.h"
#include "heap/state.h"

typedef enum {
    REPEAT_OPEN,     // no theorem applies, or not yet
    REPEAT_DOUBTFUL, // amounts beyond the table may well break it, so it is not even a conjecture
    REPEAT_PROVED,
} RepeatStatus;

// Judges a repeat of the whole table. A proof sets `*method` and writes `heap->reason`.
bool theorems_judge(Heap *heap, Repeat repeat, RepeatStatus *status, const char **method);

// The same by the theorem for sets with known residues alone, for a subtraction game.
bool residues_judge(Heap *heap, Repeat repeat, RepeatStatus *status);

// The reason why the game has no period, or NULL where no theorem says so.
const char *theorems_exclude_period(const Shape *shape);

// The length of the stretch whose repeating would be a proof; 0 where it is not fixed.
int64_t theorems_window(const Heap *heap);
