#include "prove/logic/linear.h"

#include <string.h>

#include "rules/value.h"

Linear linear_variable(Arena *arena, int variable) {
    const Summand *summand = arena_copy(arena, &(Summand){variable, 1}, sizeof *summand);
    return (Linear){summand, summand ? 1 : 0, 0};
}

// Keeps every number below 2^62 in magnitude, so that it can be negated, or have another added.
static int64_t add_product(Task *task, int64_t first, int64_t factor, int64_t second) {
    int64_t result = 0;
    if (__builtin_mul_overflow(factor, second, &result) ||
        __builtin_add_overflow(first, result, &result) ||
        integer_is_big(WIDTH_EXACT, integer_value(result))) {
        return task_unable(task, "a constant is too large");
    }
    return result;
}

Linear linear_add(Arena *arena, Linear first, int64_t factor, Linear second) {
    Linear sum = first;
    sum.constant = add_product(arena->task, first.constant, factor, second.constant);
    if (second.count == 0) {
        return sum;
    }
    Summand *summands = arena_take(arena, (first.count + second.count) * sizeof *summands);
    sum.summands = summands;
    sum.count = 0;
    for (int i = 0, j = 0; summands && (i < first.count || j < second.count);) {
        int64_t left = i < first.count ? first.summands[i].variable : INT64_MAX;
        int64_t right = j < second.count ? second.summands[j].variable : INT64_MAX;
        int64_t own = left <= right ? first.summands[i++].coefficient : 0;
        int64_t added = right <= left ? second.summands[j++].coefficient : 0;
        int64_t coefficient = add_product(arena->task, own, factor, added);
        if (coefficient != 0) {
            summands[sum.count++] = (Summand){left < right ? left : right, coefficient};
        }
    }
    return sum;
}

bool linear_equal(Linear first, Linear second) {
    return first.count == second.count && first.constant == second.constant &&
           (first.count == 0 ||
            memcmp(first.summands, second.summands, first.count * sizeof(Summand)) == 0);
}

bool linear_has_sign(Linear linear, int sign) {
    for (int i = 0; i < linear.count; i++) {
        if (linear.summands[i].coefficient * sign < 0) {
            return false;
        }
    }
    return true;
}
