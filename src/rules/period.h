// A sequence over one heap that repeats, perhaps rising: f(n + period) = f(n) + saltus for every
// n >= preperiod.
#pragma once

#include "rules/expression.h"

typedef struct {
    int64_t preperiod;
    int64_t period;
    int64_t saltus;
    // f(n), for 0 <= n < preperiod + period.
    int64_t (*value)(const void *table, int64_t n);
    const void *table;
    // Optional, so that a period of 10^9 need not be scanned: f is 0 exactly on `zero_count` heaps
    // in a row from `first_zero`, in every lap where it has neither preperiod nor saltus, and
    // otherwise only once. Where f takes more than two values, it rises by 1 every `zero_count`.
    int64_t first_zero;
    int64_t zero_count;
} Period;

// f(n) for n >= 0. Returns false, with no error, on overflow.
bool period_value(const Period *period, int64_t n, int64_t *value);

void period_exact_value(const Period *period, const mpz_t n, mpz_t value);

// How many n of 0 <= n < end have f(n) = 0.
int64_t period_count_zeros(const Period *period, int64_t end);

// f as an expression over the variable `name`; with `zeros`, the condition f(n) == 0. Returns NULL,
// with no error, where that would list more than `most_numbers` numbers.
const Node *period_expression(Arena *arena, const Period *period, const char *name, bool zeros,
                              int64_t most_numbers);
