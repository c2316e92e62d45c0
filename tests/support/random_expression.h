// Seeded random expressions, and `read` limits near the edges of the integer types.
#pragma once

#include "base/random.h"
#include "base/text.h"

enum { INPUT_INTEGERS = 3 };

// The limits of the integers A and B, and of the items of the list C.
typedef struct {
    const char *lows[INPUT_INTEGERS];
    const char *highs[INPUT_INTEGERS];
} InputLimits;

// Appends `read` statements for A, B, the list C and the string T, and the helpers that
// expressions call.
void random_limits(Random *random, InputLimits *limits, Text *rules);

// Appends a valid input whose integers are at or next to the ends of their limits.
void random_input(Random *random, const InputLimits *limits, Text *input);

// Appends `form` with a random expression for each of $i (an integer), $b (a condition), $l (a list
// of integers), $s (a string) and $v (any value). They may fail. `extras` are more forms for
// integers, and end with NULL.
void random_expression(Random *random, const char *form, int depth, const char *const *extras,
                       Text *text);
