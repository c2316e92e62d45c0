// The operations on two terms that are not linear.
#include "prove/terms/term.h"

#include "base/numbers.h"
#include "prove/terms/digits.h"

enum { LARGEST_MASK_AS_MODULUS = 64 };

static Linear inverted(Algebra *algebra, Linear linear) {
    return linear_scale(algebra->arena, linear, -1, -1);
}

static const Fact *is_negative(Algebra *algebra, Linear linear) {
    return algebra_less(algebra, linear, linear_constant(0));
}

static bool is_power_of_two(int64_t number) {
    return number > 0 && (number & (number - 1)) == 0;
}

static Term multiply(Algebra *algebra, Linear first, Linear second) {
    if (first.count == 0 || second.count == 0) {
        Linear other = first.count == 0 ? second : first;
        int64_t factor = first.count == 0 ? first.constant : second.constant;
        return term_linear(algebra, linear_scale(algebra->arena, other, factor, 0));
    }
    Term constants;
    if (term_enumerate(algebra, term_linear(algebra, second), &constants)) {
        return term_binary(algebra, OPERATION_MULTIPLY, term_linear(algebra, first), constants);
    }
    if (term_enumerate(algebra, term_linear(algebra, first), &constants)) {
        return term_binary(algebra, OPERATION_MULTIPLY, constants, term_linear(algebra, second));
    }
    algebra_decline(algebra, "a product of two variables");
    return (Term){0};
}

// The quotient, or 0 where that is negative.
static Linear natural_quotient(Algebra *algebra, Linear dividend, int64_t divisor) {
    Logic *logic = &algebra->logic;
    bool fresh = false;
    int variable =
        algebra_derive(algebra, RECIPE_QUOTIENT, divisor, dividend, linear_constant(0), &fresh);
    Linear quotient = algebra_linear(algebra, variable);
    if (fresh) {
        Linear rest = linear_add(algebra->arena, dividend, -divisor, quotient);
        const Fact *reached = fact_not(logic, is_negative(algebra, rest));
        if (!linear_is_natural(dividend)) {
            reached = fact_or(logic, reached, algebra_equal(algebra, quotient, linear_constant(0)));
        }
        const Fact *definition =
            fact_and(logic, reached, algebra_less(algebra, rest, linear_constant(divisor)));
        algebra_define(algebra, variable, fact_named(logic, "quotient", definition),
                       floor_divide(algebra_most(algebra, dividend), divisor));
    }
    return quotient;
}

static Term quotient_by(Algebra *algebra, Linear dividend, int64_t divisor) {
    Term upward = term_linear(algebra, natural_quotient(algebra, dividend, divisor));
    if (linear_is_natural(dividend)) {
        return upward;
    }
    Linear mirrored = natural_quotient(algebra, inverted(algebra, dividend), divisor);
    return term_choose(algebra, is_negative(algebra, dividend),
                       term_linear(algebra, inverted(algebra, mirrored)), upward);
}

static Term remainder_by(Algebra *algebra, Linear dividend, int64_t divisor) {
    bool fresh = false;
    int variable =
        algebra_derive(algebra, RECIPE_REMAINDER, divisor, dividend, linear_constant(0), &fresh);
    Linear remainder = algebra_linear(algebra, variable);
    if (fresh) {
        Logic *logic = &algebra->logic;
        const Fact *small = algebra_less(algebra, remainder, linear_constant(divisor));
        const Fact *congruent = algebra_divisible(
            algebra, linear_subtract(algebra->arena, dividend, remainder), divisor);
        algebra_define(algebra, variable,
                       fact_named(logic, "remainder", fact_and(logic, small, congruent)),
                       divisor - 1);
        algebra_quantity(algebra, variable)->modulus = divisor;
        algebra_quantity(algebra, variable)->source = dividend;
    }
    return term_linear(algebra, remainder);
}

static int truths_of(Operation operation) {
    return operation == OPERATION_BIT_AND ? 8 : operation == OPERATION_BIT_OR ? 14 : 6;
}

// A negative number is the inverse of a natural one, so each pair of signs has a table of its own.
static Term bitwise_by_signs(Algebra *algebra, int truths, Linear first, Linear second) {
    Logic *logic = &algebra->logic;
    Pieces pieces = {0};
    const Linear operands[] = {second, first};
    for (int signs = 0; signs < 4; signs++) {
        const Fact *guard = logic->yes;
        int variables[2] = {0};
        for (int i = 0; i < 2 && guard != logic->no; i++) {
            Linear natural = signs >> i & 1 ? inverted(algebra, operands[i]) : operands[i];
            guard = fact_unless(logic, guard, is_negative(algebra, natural));
            variables[i] = guard == logic->no ? 0 : algebra_natural(algebra, natural);
        }
        int negative = truths >> signs & 1;
        int table = 0;
        for (int bits = 0; bits < 4; bits++) {
            table |= ((truths >> (bits ^ signs) & 1) ^ negative) << bits;
        }
        if (guard != logic->no) {
            Linear result =
                algebra_linear(algebra, digits_bitwise(algebra, table, variables[1], variables[0]));
            pieces_add(algebra, &pieces, guard, negative ? inverted(algebra, result) : result);
        }
    }
    return pieces_finish(algebra, &pieces);
}

static Term bitwise(Algebra *algebra, Operation operation, Linear first, Linear second) {
    if (first.count == 0 && second.count == 0) {
        int64_t both = first.constant & second.constant;
        int64_t either = first.constant | second.constant;
        return term_constant(algebra, operation == OPERATION_BIT_AND  ? both
                                      : operation == OPERATION_BIT_OR ? either
                                                                      : either ^ both);
    }
    if (first.count == 0) {
        return bitwise(algebra, operation, second, first);
    }
    if (second.count == 0 && second.constant == 0) {
        return term_linear(algebra, operation == OPERATION_BIT_AND ? second : first);
    }
    if (second.count == 0 && operation == OPERATION_BIT_AND &&
        second.constant < LARGEST_MASK_AS_MODULUS && is_power_of_two(second.constant + 1)) {
        return remainder_by(algebra, first, second.constant + 1);
    }
    Term left;
    Term right;
    if (!algebra_prefers(algebra, 2) &&
        term_enumerate(algebra, term_linear(algebra, first), &left) &&
        term_enumerate(algebra, term_linear(algebra, second), &right)) {
        return term_binary(algebra, operation, left, right);
    }
    if (!algebra_needs(algebra, 2, "operations on bits")) {
        return (Term){0};
    }
    return bitwise_by_signs(algebra, truths_of(operation), first, second);
}

static Term divide(Algebra *algebra, Operation operation, Linear dividend, Linear divisor) {
    bool quotient = operation == OPERATION_DIVIDE;
    Term constants;
    if (divisor.count > 0 && term_enumerate(algebra, term_linear(algebra, divisor), &constants)) {
        return term_binary(algebra, operation, term_linear(algebra, dividend), constants);
    }
    int64_t modulus = divisor.constant;
    if (divisor.count > 0) {
        return anchored_division(algebra, operation, dividend, divisor);
    }
    if (modulus == 0) {
        algebra_require(algebra, algebra->logic.no, "a division by zero");
        return term_constant(algebra, 0);
    }
    if (modulus < 0) {
        Term flipped = divide(algebra, operation, linear_scale(algebra->arena, dividend, -1, 0),
                              linear_constant(-modulus));
        return quotient ? flipped : term_times(algebra, flipped, -1, 0);
    }
    if (dividend.count == 0) {
        return term_constant(algebra, quotient ? floor_divide(dividend.constant, modulus)
                                               : floor_remainder(dividend.constant, modulus));
    }
    if (modulus == 1) {
        return quotient ? term_linear(algebra, dividend) : term_constant(algebra, 0);
    }
    if (modulus <= algebra->largest_exact_modulus) {
        return quotient ? quotient_by(algebra, dividend, modulus)
                        : remainder_by(algebra, dividend, modulus);
    }
    if (!quotient && is_power_of_two(modulus) && algebra->logic.base == 2) {
        return bitwise_by_signs(algebra, truths_of(OPERATION_BIT_AND), dividend,
                                linear_constant(modulus - 1));
    }
    return anchored_division(algebra, operation, dividend, divisor);
}

static Term constant_power(Algebra *algebra, int64_t base, int64_t exponent) {
    int64_t result = 0;
    if (exponent >= 0 && !checked_power(base, exponent, &result)) {
        algebra_decline(algebra, "so large a constant");
    }
    return term_constant(algebra, result);
}

// The base to the power of a length, give or take a constant.
static Term power_of_length(Algebra *algebra, int ceiling, int64_t offset) {
    Term scale = constant_power(algebra, algebra->logic.base, (int64_t)magnitude(offset));
    return term_binary(algebra, offset < 0 ? OPERATION_DIVIDE : OPERATION_MULTIPLY,
                       term_variable(algebra, ceiling), scale);
}

static Term power(Algebra *algebra, Linear base, Linear exponent) {
    algebra_require(algebra, fact_not(&algebra->logic, is_negative(algebra, exponent)),
                    "a negative exponent or shift");
    Term constants;
    if (exponent.count == 0 && base.count == 0) {
        return constant_power(algebra, base.constant, exponent.constant);
    }
    if (exponent.count == 0 && exponent.constant <= 1) {
        return term_linear(algebra, exponent.constant == 1 ? base : linear_constant(1));
    }
    if (base.count > 0 && term_enumerate(algebra, term_linear(algebra, base), &constants)) {
        return term_binary(algebra, OPERATION_POWER, constants, term_linear(algebra, exponent));
    }
    if (base.count == 0 && term_enumerate(algebra, term_linear(algebra, exponent), &constants)) {
        return term_binary(algebra, OPERATION_POWER, term_linear(algebra, base), constants);
    }
    if (base.count == 0 && base.constant == algebra->logic.base && exponent.count == 1 &&
        exponent.summands[0].coefficient == 1) {
        int ceiling = digits_ceiling(algebra, exponent.summands[0].variable);
        if (ceiling >= 0) {
            return power_of_length(algebra, ceiling, exponent.constant);
        }
    }
    algebra_decline(algebra, "a power or shift with a variable in it");
    return (Term){0};
}

static Term apply(Algebra *algebra, Operation operation, Linear first, Linear second) {
    switch (operation) {
    case OPERATION_MULTIPLY:
        return multiply(algebra, first, second);
    case OPERATION_DIVIDE:
    case OPERATION_REMAINDER:
        return divide(algebra, operation, first, second);
    case OPERATION_POWER:
        return power(algebra, first, second);
    case OPERATION_SHIFT_LEFT:
    case OPERATION_SHIFT_RIGHT:
        return term_binary(
            algebra, operation == OPERATION_SHIFT_LEFT ? OPERATION_MULTIPLY : OPERATION_DIVIDE,
            term_linear(algebra, first), power(algebra, linear_constant(2), second));
    default:
        return bitwise(algebra, operation, first, second);
    }
}

Term term_binary(Algebra *algebra, Operation operation, Term first, Term second) {
    Logic *logic = &algebra->logic;
    if (operation == OPERATION_ADD || operation == OPERATION_SUBTRACT) {
        return term_sum(algebra, first, operation == OPERATION_ADD ? 1 : -1, second);
    }
    const Fact *path = algebra->path;
    Pieces pieces = {0};
    for (int i = 0; i < first.count; i++) {
        for (int j = 0; j < second.count && !task_failed(logic->task); j++) {
            const Fact *guard = fact_and(logic, first.pieces[i].guard, second.pieces[j].guard);
            if (guard != logic->no) {
                algebra->path = fact_and(logic, path, guard);
                Term result =
                    apply(algebra, operation, first.pieces[i].value, second.pieces[j].value);
                pieces_add_term(algebra, &pieces, guard, result);
            }
        }
    }
    algebra->path = path;
    return pieces_finish(algebra, &pieces);
}
