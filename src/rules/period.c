#include "rules/period.h"

#include "base/numbers.h"

static int64_t listed(const Period *period, int64_t n) {
    return period->value(period->table, n);
}

bool period_value(const Period *period, int64_t n, int64_t *value) {
    if (n < period->preperiod + period->period) {
        *value = listed(period, n);
        return true;
    }
    int64_t past = n - period->preperiod;
    int64_t rise = 0;
    return !__builtin_mul_overflow(past / period->period, period->saltus, &rise) &&
           !__builtin_add_overflow(listed(period, period->preperiod + past % period->period), rise,
                                   value);
}

void period_exact_value(const Period *period, const mpz_t n, mpz_t value) {
    if (mpz_cmp_si(n, period->preperiod) < 0) {
        mpz_set_si(value, listed(period, mpz_get_si(n)));
        return;
    }
    mpz_sub_ui(value, n, period->preperiod);
    int64_t offset = (int64_t)mpz_fdiv_q_ui(value, value, period->period);
    int64_t first = listed(period, period->preperiod + offset);
    mpz_mul_si(value, value, period->saltus);
    (first < 0 ? mpz_sub_ui : mpz_add_ui)(value, value, magnitude(first));
}

static bool zeros_recur(const Period *period) {
    return period->preperiod == 0 && period->saltus == 0;
}

int64_t period_count_zeros(const Period *period, int64_t end) {
    if (period->zero_count > 0) {
        int64_t laps = zeros_recur(period) ? end / period->period : 0;
        int64_t rest = end - laps * period->period - period->first_zero;
        return laps * period->zero_count + larger(0, smaller(rest, period->zero_count));
    }
    int64_t count = 0;
    for (int64_t n = 0; n < smaller(end, period->preperiod + period->period); n++) {
        int64_t value = listed(period, n);
        int64_t laps = n < period->preperiod ? 1 : (end - 1 - n) / period->period + 1;
        if (period->saltus == 0) {
            count += value == 0 ? laps : 0;
        } else if (value % period->saltus == 0) {
            count += -value / period->saltus >= 0 && -value / period->saltus < laps;
        }
    }
    return count;
}

// The n with that remainder in the first lap.
static int64_t first_with_remainder(const Period *period, int64_t remainder) {
    return period->preperiod + floor_remainder(remainder - period->preperiod, period->period);
}

// f(n) - saltus * (n // period), which depends only on n % period once the period has begun.
static int64_t lap_value(const Period *period, int64_t remainder) {
    int64_t n = first_with_remainder(period, remainder);
    return listed(period, n) - period->saltus * (n / period->period);
}

typedef struct {
    Arena *arena;
    const Period *period;
    const Node *n;
    Integers numbers; // of the list being made
    int64_t numbers_left;
} Builder;

// Adds to the list being made. Returns false where the formula has grown too long.
static bool add_number(Builder *builder, int64_t number) {
    return builder->numbers_left-- > 0 &&
           VECTOR_PUSH(builder->arena->task, &builder->numbers, number);
}

// n, or its remainder where `modulus` is not 0.
static const Node *reduced(const Builder *builder, int64_t modulus) {
    return modulus > 0 ? expression_with(builder->arena, builder->n, OPERATION_REMAINDER, modulus)
                       : builder->n;
}

// The condition that `reduced` is in first..last.
static const Node *within(const Builder *builder, int64_t modulus, int64_t first, int64_t last) {
    Arena *arena = builder->arena;
    const Node *subject = reduced(builder, modulus);
    if (first < last && (first == 0 || last + 1 == modulus)) {
        return first == 0 ? expression_with(arena, subject, OPERATION_LESS, last + 1)
                          : expression_with(arena, subject, OPERATION_AT_LEAST, first);
    }
    if (last - first < 2) {
        return expression_among(arena, subject, (int64_t[]){first, last}, last - first + 1);
    }
    return EXPRESSION_NODE(arena, NODE_CONTAINS, subject,
                           EXPRESSION_NODE(arena, NODE_RANGE, expression_integer(arena, first),
                                           expression_integer(arena, last)));
}

typedef bool (*Member)(const Period *period, int64_t number);

static bool zero_in_lap(const Period *period, int64_t remainder) {
    return period->saltus == 0 && lap_value(period, remainder) == 0;
}

static bool early_zero(const Period *period, int64_t n) {
    return listed(period, n) == 0 && !zero_in_lap(period, n % period->period);
}

static bool early_nonzero(const Period *period, int64_t n) {
    return listed(period, n) != 0 && zero_in_lap(period, n % period->period);
}

// The condition that `reduced` is one of the members below `end`, such as `n % 5 in [0, 2]`.
static const Node *membership(Builder *builder, int64_t modulus, Member member, int64_t end) {
    int64_t count = 0;
    int64_t first = 0;
    int64_t last = 0;
    for (int64_t i = 0; i < end; i++) {
        if (member(builder->period, i)) {
            first = count++ == 0 ? i : first;
            last = i;
        }
    }
    if (count == 0 || count == modulus) {
        return expression_name(builder->arena, count == 0 ? "False" : "True");
    }
    if (last - first + 1 == count) {
        return within(builder, modulus, first, last);
    }
    builder->numbers.count = 0;
    for (int64_t i = first; i <= last; i++) {
        if (member(builder->period, i) && !add_number(builder, i)) {
            return NULL;
        }
    }
    return expression_among(builder->arena, reduced(builder, modulus), builder->numbers.items,
                            count);
}

static const Node *zeros_of(Builder *builder) {
    const Period *period = builder->period;
    if (period->zero_count > 0) {
        return within(builder, zeros_recur(period) ? period->period : 0, period->first_zero,
                      period->first_zero + period->zero_count - 1);
    }
    // With a saltus, a value that is still heading for 0 could give a zero in a later lap.
    int64_t early_end = period->preperiod + (period->saltus != 0 ? period->period : 0);
    for (int64_t n = period->preperiod; n < early_end; n++) {
        if (listed(period, n) != 0 && (listed(period, n) < 0) != (period->saltus < 0)) {
            return NULL;
        }
    }
    Arena *arena = builder->arena;
    const Node *yes = expression_name(arena, "True");
    const Node *no = expression_name(arena, "False");
    const Node *added = membership(builder, 0, early_zero, early_end);
    const Node *usual = membership(builder, period->period, zero_in_lap, period->period);
    const Node *removed = membership(builder, 0, early_nonzero, period->preperiod);
    const Node *kept = expression_choice(arena, removed, NULL, no, yes);
    return expression_choice(arena, added, NULL, yes,
                             expression_choice(arena, usual, NULL, kept, no));
}

// The width of the steps where the lap is `n % period // width`, as most simple games' is; else 0.
static int64_t staircase_width(const Period *period) {
    int64_t width = larger(period->zero_count, 1);
    while (width < period->period && lap_value(period, width) == 0) {
        width++;
    }
    int64_t first_tested =
        period->zero_count > 0 && period->first_zero == 0 ? period->period - 1 : 0;
    for (int64_t remainder = first_tested; remainder < period->period; remainder++) {
        if (lap_value(period, remainder) != remainder / width) {
            return 0;
        }
    }
    bool fits = period->saltus == 0 ? period->period > 1 : period->saltus * width == period->period;
    return fits ? width : 0;
}

static int64_t lap_offset(const Period *period, int64_t remainder) {
    return lap_value(period, remainder) - remainder;
}

// The list of `value` for 0..count-1, at an index; or the value itself where there is just one.
static const Node *lookup(Builder *builder, int64_t (*value)(const Period *period, int64_t n),
                          int64_t count, const Node *index) {
    builder->numbers.count = 0;
    for (int64_t i = 0; i < count; i++) {
        if (!add_number(builder, value(builder->period, i))) {
            return NULL;
        }
    }
    const Node *list = expression_integers(builder->arena, builder->numbers.items, count);
    return list && count == 1 ? list->children[0]
                              : EXPRESSION_NODE(builder->arena, NODE_INDEX, list, index);
}

// The values from the preperiod on.
static const Node *laps_of(Builder *builder) {
    Arena *arena = builder->arena;
    const Period *period = builder->period;
    const Node *remainder = reduced(builder, period->period);
    int64_t width = staircase_width(period);
    if (width > 0) {
        return expression_with(arena, period->saltus == 0 ? remainder : builder->n,
                               OPERATION_DIVIDE, width);
    }
    if (period->saltus == period->period) {
        return period->period == 1
                   ? expression_with(arena, builder->n, OPERATION_ADD, lap_value(period, 0))
                   : expression_operation(arena, builder->n, OPERATION_ADD,
                                          lookup(builder, lap_offset, period->period, remainder));
    }
    const Node *lap = lookup(builder, lap_value, period->period, remainder);
    if (period->saltus == 0) {
        return lap;
    }
    const Node *rise = expression_with(arena, builder->n, OPERATION_DIVIDE, period->period);
    if (magnitude(period->saltus) > 1) {
        const Node *factor = expression_integer(arena, (int64_t)magnitude(period->saltus));
        rise = expression_operation(arena, factor, OPERATION_MULTIPLY, rise);
    }
    return expression_operation(arena, lap, period->saltus > 0 ? OPERATION_ADD : OPERATION_SUBTRACT,
                                rise);
}

static const Node *values_of(Builder *builder) {
    int64_t preperiod = builder->period->preperiod;
    if (preperiod == 0) {
        return laps_of(builder);
    }
    const Node *early = lookup(builder, listed, preperiod, builder->n);
    return EXPRESSION_NODE(builder->arena, NODE_CONDITIONAL, within(builder, 0, 0, preperiod - 1),
                           early, laps_of(builder));
}

const Node *period_expression(Arena *arena, const Period *period, const char *name, bool zeros,
                              int64_t most_numbers) {
    Builder builder = {arena, period, expression_name(arena, name), {0}, most_numbers};
    const Node *expression = zeros ? zeros_of(&builder) : values_of(&builder);
    VECTOR_FREE(&builder.numbers);
    return expression;
}
