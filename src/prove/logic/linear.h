// Linear expressions with 64-bit coefficients over variables that are natural numbers.
//
// An overflow or a failed allocation is left in the arena's task, and the result is then harmless.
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

// first + factor * second.
Linear linear_add(Arena *arena, Linear first, int64_t factor, Linear second);

static inline Linear linear_subtract(Arena *arena, Linear first, Linear second) {
    return linear_add(arena, first, -1, second);
}

// factor * linear + constant.
static inline Linear linear_scale(Arena *arena, Linear linear, int64_t factor, int64_t constant) {
    return linear_add(arena, linear_constant(constant), factor, linear);
}

bool linear_equal(Linear first, Linear second);

// Whether no coefficient has the opposite of that sign, which is 1 or -1.
bool linear_has_sign(Linear linear, int sign);

// Whether its form alone shows that it is never negative.
static inline bool linear_is_natural(Linear linear) {
    return linear.constant >= 0 && linear_has_sign(linear, 1);
}

// The variable that it consists of, or -1.
static inline int linear_as_variable(Linear linear) {
    bool bare = linear.count == 1 && linear.constant == 0 && linear.summands[0].coefficient == 1;
    return bare ? (int)linear.summands[0].variable : -1;
}
