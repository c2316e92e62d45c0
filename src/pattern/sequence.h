// Finds the period of a sequence of numbers, and writes it as a formula.
#pragma once

#include "rules/period.h"

// Finds the period with the least preperiod + period among those that fill most of the sequence
// and are seen at least three times. `period->period` is 0 where there is none. The period refers
// to `values`.
bool sequence_period(Task *task, const int64_t *values, int64_t count, Period *period);

// Fills the values before `first`, which mean nothing, so that they continue the period of the
// rest.
bool sequence_continue_backwards(Task *task, int64_t *values, int64_t first, int64_t count);

// Writes a formula over `name` for a sequence that ends in a period; with `zeros`, the condition
// that it is 0. `*formula` is NULL where there is no period, or none that is short enough to write.
// `*size` is about how many numbers the formula holds.
bool sequence_formula(Arena *arena, const int64_t *values, int64_t count, const char *name,
                      bool zeros, const char **formula, int64_t *size);
