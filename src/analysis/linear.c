#include "analysis/linear.h"

#include <string.h>

#include "rules/value.h"

Linear linear_variable(Arena *arena, int variable) {
    const Summand *summand = arena_copy(arena, &(Summand){variable, 1}, sizeof *summand);
    return (Linear){summand, summand ? 1 : 0, 0};
}

static bool add_product(int64_t *sum, int64_t factor, int64_t addend, int64_t largest) {
    return !__builtin_mul_overflow(factor, addend, &addend) &&
           !__builtin_add_overflow(*sum, addend, sum) && *sum <= largest && *sum >= -largest;
}

bool linear_combine(Arena *arena, Linear first, int64_t factor, Linear second, int64_t largest,
                    Linear *sum) {
    *sum = first;
    bool fits = add_product(&sum->constant, factor, second.constant, largest);
    if (second.count == 0) {
        return fits;
    }
    Summand *summands = arena_take(arena, (first.count + second.count) * sizeof *summands);
    sum->summands = summands;
    sum->count = 0;
    for (int i = 0, j = 0; summands && fits && (i < first.count || j < second.count);) {
        int64_t left = i < first.count ? first.summands[i].variable : INT64_MAX;
        int64_t right = j < second.count ? second.summands[j].variable : INT64_MAX;
        int64_t coefficient = left <= right ? first.summands[i++].coefficient : 0;
        int64_t added = right <= left ? second.summands[j++].coefficient : 0;
        fits = add_product(&coefficient, factor, added, largest);
        if (coefficient != 0) {
            summands[sum->count++] = (Summand){left < right ? left : right, coefficient};
        }
    }
    return summands && fits;
}

Linear linear_add(Arena *arena, Linear first, int64_t factor, Linear second) {
    Linear sum;
    if (!linear_combine(arena, first, factor, second, SMALLEST_BIG_INTEGER - 1, &sum)) {
        task_record(arena->task, FAILURE_LIMIT, NOWHERE, "a constant is too large");
        return linear_constant(0);
    }
    return sum;
}

int64_t linear_coefficient(Linear linear, int64_t variable) {
    for (int i = 0; i < linear.count; i++) {
        if (linear.summands[i].variable == variable) {
            return linear.summands[i].coefficient;
        }
    }
    return 0;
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
