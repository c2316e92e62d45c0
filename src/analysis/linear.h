// Linear forms with 64-bit coefficients, over variables that their user numbers.
//
// Unless it says otherwise, a function leaves an overflow or a failed allocation in the arena's
// task, and its result is then harmless.
#pragma once

#include "base/arena.h"

typedef struct {
    int64_t variable;
    int64_t coefficient; // not 0
} Summand;

typedef struct {
    const Summand *summands; // by ascending variable
    int count;
    int64_t constant;
} Linear;

static inline Linear linear_constant(int64_t constant) {
    return (Linear){.constant = constant};
}

Linear linear_variable(Arena *arena, int variable);

// first + factor * second. Returns false, with no error, where a number in it would pass `largest`
// in magnitude; and on a failed allocation.
bool linear_combine(Arena *arena, Linear first, int64_t factor, Linear second, int64_t largest,
                    Linear *sum);

// The same with all numbers below 2^62, so that each can be negated or have another added.
Linear linear_add(Arena *arena, Linear first, int64_t factor, Linear second);

static inline Linear linear_subtract(Arena *arena, Linear first, Linear second) {
    return linear_add(arena, first, -1, second);
}

// factor * linear + constant.
static inline Linear linear_scale(Arena *arena, Linear linear, int64_t factor, int64_t constant) {
    return linear_add(arena, linear_constant(constant), factor, linear);
}

int64_t linear_coefficient(Linear linear, int64_t variable);

bool linear_equal(Linear first, Linear second);

// Whether no coefficient has the opposite of that sign, which is 1 or -1.
bool linear_has_sign(Linear linear, int sign);

// Whether it is never negative where no variable is.
static inline bool linear_is_natural(Linear linear) {
    return linear.constant >= 0 && linear_has_sign(linear, 1);
}

// The variable that it consists of, or -1.
static inline int linear_as_variable(Linear linear) {
    bool bare = linear.count == 1 && linear.constant == 0 && linear.summands[0].coefficient == 1;
    return bare ? (int)linear.summands[0].variable : -1;
}
