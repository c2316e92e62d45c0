// Finds the period of a sequence of numbers, and writes it as a formula.
#pragma once

#include "rules/period.h"

// Finds the period with the least preperiod + period among those that fill most of the sequence
// and are seen at least three times. `period->period` is 0 where there is none. The period refers
// to `values`.
bool sequence_period(Task *task, const int64_t *values, int64_t count, Period *period);

// Overwrites the values before `first`, so that they continue the period of the rest.
bool sequence_continue_backwards(Task *task, int64_t *values, int64_t first, int64_t count);

// An expression over `name` for a sequence that ends in a period; with `zeros`, the condition that
// it is 0. Returns NULL, with no error, where there is no period that is short enough to write.
const Node *sequence_expression(Arena *arena, const int64_t *values, int64_t count,
                                const char *name, bool zeros);

// How many numbers an expression holds; 0 for NULL.
int64_t count_numbers(const Node *expression);
