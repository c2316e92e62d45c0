#include "prove/terms/digits.h"

#include <string.h>

#include "base/numbers.h"

enum { LARGEST_TALLY = 256, LONGEST_SHIFT = 8 };

// A small machine over digits. It returns the next state, or REFUSED.
typedef int (*Stepper)(int state, const int *digits, int detail);

enum { REFUSED = -1, EVERY_STATE = -1 };

// That a machine, reading two or three variables, ends in the state `last`.
static const Fact *runs(Algebra *algebra, Stepper step, int detail, int state_count, int last,
                        Variables tracks) {
    int radix = logic_radix(&algebra->logic);
    BlankTable blank = table_create(&algebra->logic, tracks.count, state_count + 1);
    for (int state = 0; blank.table && state <= state_count; state++) {
        blank.output[state] = state < state_count && (last == EVERY_STATE || state == last);
        for (int symbol = 0; symbol < blank.table->symbol_count; symbol++) {
            int digits[] = {symbol % radix, symbol / radix % radix, symbol / radix / radix};
            int next = state < state_count ? step(state, digits, detail) : REFUSED;
            blank.next[state * blank.table->symbol_count + symbol] =
                next == REFUSED ? state_count : next;
        }
    }
    return algebra_table(algebra, blank.table, tracks.items, 1);
}

static int step_power(int state, const int *digits, int stride) {
    if (state == 0) {
        return digits[0] <= 1 ? digits[0] : REFUSED;
    }
    return digits[0] == 0 ? state % stride + 1 : REFUSED;
}

const Fact *digits_are_power(Algebra *algebra, int variable, int stride) {
    return runs(algebra, step_power, stride, stride + 1, 1, (Variables){&variable, 1});
}

static int step_placed(int state, const int *digits, int digit) {
    if (digits[1] == 0) {
        return state;
    }
    return state == 0 && digits[1] == 1 && digits[0] == digit ? 1 : REFUSED;
}

const Fact *digits_have(Algebra *algebra, int variable, int place, int digit) {
    return runs(algebra, step_placed, digit, 2, 1, (Variables){(int[]){variable, place}, 2});
}

// In state 1 the place has been read. In state 2 a digit that is not zero came without it, so it is
// still to come.
static int step_lowest(int state, const int *digits, int detail) {
    (void)detail;
    if (digits[0] == 0) {
        return digits[1] == 0 ? state : REFUSED;
    }
    return state == 1 || digits[1] > 1 ? REFUSED : 2 - digits[1];
}

// The state is whether the number has begun.
static int step_highest(int state, const int *digits, int detail) {
    (void)detail;
    return digits[1] == (state == 0 && digits[0] != 0) ? state || digits[0] != 0 : REFUSED;
}

// The state is the digit that the number must show next.
static int step_shifted(int state, const int *digits, int detail) {
    (void)detail;
    return digits[0] == state ? digits[1] : REFUSED;
}

static int step_bitwise(int state, const int *digits, int truths) {
    return digits[2] == (truths >> (2 * digits[0] + digits[1]) & 1) ? state : REFUSED;
}

static int derive(Algebra *algebra, Recipe recipe, int64_t detail, int variable, bool *fresh) {
    return algebra_derive(algebra, recipe, detail, algebra_linear(algebra, variable),
                          linear_constant(0), fresh);
}

int digits_lowest_place(Algebra *algebra, int variable) {
    bool fresh = false;
    int place = derive(algebra, RECIPE_PLACE, 0, variable, &fresh);
    if (fresh) {
        Variables tracks = {(int[]){variable, place}, 2};
        const Fact *none = runs(algebra, step_lowest, 0, 3, 0, tracks);
        const Fact *met = runs(algebra, step_lowest, 0, 3, 1, tracks);
        algebra_define(algebra, place, fact_or(&algebra->logic, none, met), NO_BOUND);
    }
    return place;
}

int digits_highest_place(Algebra *algebra, int variable) {
    bool fresh = false;
    int place = derive(algebra, RECIPE_PLACE, 1, variable, &fresh);
    if (fresh) {
        Variables tracks = {(int[]){variable, place}, 2};
        algebra_define(algebra, place, runs(algebra, step_highest, 0, 2, EVERY_STATE, tracks),
                       NO_BOUND);
    }
    return place;
}

int digits_shifted(Algebra *algebra, int variable) {
    bool fresh = false;
    int shifted = derive(algebra, RECIPE_SHIFTED, 0, variable, &fresh);
    if (fresh) {
        Variables tracks = {(int[]){variable, shifted}, 2};
        int radix = logic_radix(&algebra->logic);
        algebra_define(algebra, shifted, runs(algebra, step_shifted, 0, radix, 0, tracks),
                       NO_BOUND);
    }
    return shifted;
}

int digits_bitwise(Algebra *algebra, int truths, int first, int second) {
    enum { EXCLUSIVE_OR = 6 };
    bool fresh = false;
    Linear one = algebra_linear(algebra, first);
    Linear other = algebra_linear(algebra, second);
    int result = algebra_derive(algebra, RECIPE_BITWISE, truths, one, other, &fresh);
    if (fresh) {
        int64_t bits =
            algebra_quantity(algebra, first)->most | algebra_quantity(algebra, second)->most;
        Variables tracks = {(int[]){first, second, result}, 3};
        algebra_define(algebra, result, runs(algebra, step_bitwise, truths, 1, 0, tracks),
                       bits < 0 ? NO_BOUND : (INT64_C(1) << bit_length(bits)) - 1);
        Linear difference = linear_subtract(algebra->arena, one, other);
        algebra_quantity(algebra, result)->zero_with_source = truths == EXCLUSIVE_OR;
        algebra_quantity(algebra, result)->source = difference;
    }
    return result;
}

Linear digits_tally(Algebra *algebra, int variable, const uint8_t *weights) {
    Tally tally = {.variable = variable};
    uint64_t packed = 0;
    for (int digit = 0; digit < logic_radix(&algebra->logic); digit++) {
        tally.weights[digit] = weights[digit];
        packed = packed * LARGEST_RADIX + weights[digit];
    }
    bool fresh = false;
    int result = derive(algebra, RECIPE_TALLY, (int64_t)packed, variable, &fresh);
    if (fresh) {
        algebra_quantity(algebra, result)->tally = arena_copy(algebra->arena, &tally, sizeof tally);
    }
    return algebra_linear(algebra, result);
}

Linear digits_length(Algebra *algebra, int variable) {
    uint8_t ones[LARGEST_RADIX];
    memset(ones, 1, sizeof ones);
    return digits_tally(algebra, variable, ones);
}

int digits_ceiling(Algebra *algebra, int64_t tally) {
    Logic *logic = &algebra->logic;
    const Tally *length = algebra_quantity(algebra, tally)->tally;
    if (!length || logic->base == FIBONACCI_NUMERATION) {
        return -1;
    }
    for (int digit = 0; digit < logic->base; digit++) {
        if (length->weights[digit] != 1) {
            return -1;
        }
    }
    bool fresh = false;
    int ceiling = derive(algebra, RECIPE_CEILING, 0, length->variable, &fresh);
    if (fresh) {
        Linear number = algebra_linear(algebra, length->variable);
        Linear power = algebra_linear(algebra, ceiling);
        Linear limit = linear_scale(algebra->arena, number, logic->base, 1);
        const Fact *above = algebra_less(algebra, number, power);
        const Fact *least = fact_and(logic, above, algebra_at_most(algebra, power, limit));
        algebra_define(algebra, ceiling,
                       fact_and(logic, least, digits_are_power(algebra, ceiling, 1)), NO_BOUND);
    }
    return ceiling;
}

// A table whose state 1 + c has counted c, modulo `limit` or else up to `limit - 1`. State 0 has
// read only zeros. It has no outputs yet.
static BlankTable counter(Algebra *algebra, const Tally *tally, int64_t limit, bool wraps) {
    if (limit > LARGEST_TALLY) {
        algebra_decline(algebra, "so large a count of digits");
        return (BlankTable){0};
    }
    int radix = logic_radix(&algebra->logic);
    BlankTable blank = table_create(&algebra->logic, 1, limit + 1);
    for (int64_t i = 1; blank.table && i < (limit + 1) * radix; i++) {
        int64_t count = larger(i / radix - 1, 0) + tally->weights[i % radix];
        blank.next[i] = 1 + (int32_t)(wraps ? count % limit : smaller(count, limit - 1));
    }
    return blank;
}

bool digits_in_use(const Algebra *algebra, Linear linear) {
    for (int i = 0; i < linear.count; i++) {
        if (algebra_quantity(algebra, linear.summands[i].variable)->tally) {
            return true;
        }
    }
    return false;
}

static const Fact *compare_with_constant(Algebra *algebra, Linear difference, bool exactly) {
    Summand summand = difference.summands[0];
    const Tally *tally = algebra_quantity(algebra, summand.variable)->tally;
    int64_t limit = (int64_t)(magnitude(difference.constant) / magnitude(summand.coefficient)) + 2;
    BlankTable blank = counter(algebra, tally, limit, false);
    for (int64_t state = 0; blank.table && state <= limit; state++) {
        Linear count = linear_constant(larger(state - 1, 0));
        int64_t value =
            linear_scale(algebra->arena, count, summand.coefficient, difference.constant).constant;
        blank.output[state] = exactly ? value == 0 : value <= 0;
    }
    return algebra_table(algebra, blank.table, &tally->variable, 1);
}

const Fact *digits_compare(Algebra *algebra, Linear difference, bool exactly) {
    if (difference.count == 1) {
        return compare_with_constant(algebra, difference, exactly);
    }
    const Summand *summands = difference.summands;
    int added = summands[0].coefficient < 0;
    int first = digits_ceiling(algebra, summands[added].variable);
    int second = digits_ceiling(algebra, summands[!added].variable);
    if (difference.count != 2 || summands[added].coefficient != 1 ||
        summands[!added].coefficient != -1 || first < 0 || second < 0 ||
        magnitude(difference.constant) > LONGEST_SHIFT) {
        algebra_decline(algebra, "a count of digits that is used as an ordinary number");
        return algebra->logic.no;
    }
    Linear sides[] = {algebra_linear(algebra, first), algebra_linear(algebra, second)};
    Linear *raised = &sides[difference.constant < 0];
    for (uint64_t i = 0; i < magnitude(difference.constant); i++) {
        *raised = linear_scale(algebra->arena, *raised, algebra->logic.base, 0);
    }
    return exactly ? algebra_equal(algebra, sides[0], sides[1])
                   : algebra_at_most(algebra, sides[0], sides[1]);
}

static int tally_remainder(Algebra *algebra, int variable, int64_t modulus) {
    Logic *logic = &algebra->logic;
    const Tally *tally = algebra_quantity(algebra, variable)->tally;
    bool fresh = false;
    int remainder = derive(algebra, RECIPE_TALLY_REMAINDER, modulus, variable, &fresh);
    const Fact *definition = logic->no;
    for (int64_t value = 0; fresh && value < modulus && !task_failed(logic->task); value++) {
        BlankTable blank = counter(algebra, tally, modulus, true);
        if (blank.table) {
            blank.output[0] = value == 0;
            blank.output[1 + value] = 1;
        }
        const Fact *counted = algebra_table(algebra, blank.table, &tally->variable, 1);
        const Fact *named =
            algebra_equal(algebra, algebra_linear(algebra, remainder), linear_constant(value));
        definition = fact_or(logic, definition, fact_and(logic, counted, named));
    }
    if (fresh) {
        algebra_define(algebra, remainder, fact_named(logic, "count", definition), modulus - 1);
    }
    return remainder;
}

Linear digits_reduce(Algebra *algebra, Linear linear, int64_t modulus) {
    Linear reduced = linear_constant(linear.constant);
    for (int i = 0; i < linear.count; i++) {
        int variable = (int)linear.summands[i].variable;
        if (algebra_quantity(algebra, variable)->tally) {
            variable = tally_remainder(algebra, variable, modulus);
        }
        reduced = linear_add(algebra->arena, reduced, linear.summands[i].coefficient,
                             algebra_linear(algebra, variable));
    }
    return reduced;
}
