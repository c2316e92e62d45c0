// Numbers in a move that automata cannot state: products, powers, square roots and common divisors.
//
// Each becomes a variable with bounds that its real value meets. They fix it where an operand is
// small, and otherwise say little more than its remainder. A move may be legal if it is for some
// value within the bounds, and must be legal if it is for all.
#include "prove/translate/translator.h"

#include "base/numbers.h"
#include "prove/terms/digits.h"

enum { SMALL_OPERAND = 12, LARGEST_PRODUCT_MODULUS = 24, LARGEST_EXPONENT = 4 };

static Term nonlinear_variable(Translator *translator, int *variable) {
    *variable = algebra_variable(&translator->algebra, NULL, false, NO_BOUND);
    translator->approximated = true;
    return term_variable(&translator->algebra, *variable);
}

// Off the present path an operand may have no value at all, so there nothing is bounded.
static void bound(Translator *translator, int variable, const Fact *bounds) {
    Logic *logic = translator_logic(translator);
    bounds = fact_or(logic, fact_not(logic, translator->algebra.path), bounds);
    Nonlinear nonlinear = {variable, fact_named(logic, "bounds", bounds), translator->nonlinear};
    const Nonlinear *added = arena_copy(translator->algebra.arena, &nonlinear, sizeof nonlinear);
    translator->nonlinear = added ? added : translator->nonlinear;
}

static const Fact *equals(Algebra *algebra, Term term, int64_t constant) {
    return term_compare_constant(algebra, OPERATION_EQUAL, term, constant);
}

static const Fact *has_remainder(Algebra *algebra, Term term, int64_t modulus, int64_t remainder) {
    return equals(algebra,
                  term_binary(algebra, OPERATION_REMAINDER, term, term_constant(algebra, modulus)),
                  remainder);
}

static bool is_wide(const Translator *translator, Term term) {
    int64_t low = 0;
    int64_t high = 0;
    return term.count > 0 && !term_range(&translator->algebra, term, &low, &high);
}

// Both are natural. Where they differ by a constant, fixing the second fixes the first too.
static Term natural_product(Translator *translator, Term first, Term second) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    int variable = 0;
    Term product = nonlinear_variable(translator, &variable);
    int64_t gap = 0;
    bool tied = term_as_constant(term_sum(algebra, first, -1, second), &gap) &&
                magnitude(gap) <= SMALL_OPERAND;
    int64_t modulus =
        translator->modulus * (2 * translator->modulus <= LARGEST_PRODUCT_MODULUS ? 2 : 1);
    modulus = modulus <= LARGEST_PRODUCT_MODULUS ? modulus : 1;
    int64_t limit = tied ? SMALL_OPERAND : SMALL_OPERAND / 3;
    const Fact *small = logic->no;
    const Fact *congruent = logic->no;
    for (int64_t value = 0; value <= limit || value < modulus; value++) {
        Term rest =
            term_sum(algebra, product, -value, tied ? term_constant(algebra, value + gap) : first);
        if (value <= limit) {
            small =
                fact_or(logic, small,
                        fact_and(logic, equals(algebra, second, value), equals(algebra, rest, 0)));
        }
        if (value < modulus) {
            congruent = fact_or(logic, congruent,
                                fact_and(logic, has_remainder(algebra, second, modulus, value),
                                         has_remainder(algebra, rest, modulus, 0)));
        }
    }
    const Fact *large = fact_and(
        logic, term_compare_constant(algebra, OPERATION_GREATER, second, limit),
        term_compare(algebra, OPERATION_AT_LEAST, product, term_times(algebra, first, 2, 0)));
    bound(translator, variable, fact_or(logic, small, fact_and(logic, large, congruent)));
    return product;
}

static Term product(Translator *translator, Term first, Term second) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    Term size = natural_product(translator, term_magnitude(algebra, first),
                                term_magnitude(algebra, second));
    const Fact *one = term_compare_constant(algebra, OPERATION_LESS, first, 0);
    const Fact *other = term_compare_constant(algebra, OPERATION_LESS, second, 0);
    const Fact *negative =
        fact_or(logic, fact_unless(logic, one, other), fact_unless(logic, other, one));
    return term_choose(algebra, negative, term_times(algebra, size, -1, 0), size);
}

// Where the exponent is negative, which is a fault, the bounds allow any power.
static Term power(Translator *translator, int64_t base, Term exponent) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, exponent, 0),
                    "a negative exponent or shift");
    int variable = 0;
    Term result = nonlinear_variable(translator, &variable);
    const Fact *bounds = family_is_power(translator, base, variable).may;
    for (int64_t i = 0, value = 1; value <= SMALL_OPERAND * SMALL_OPERAND; i++, value *= base) {
        bounds = fact_unless(
            logic, bounds,
            fact_unless(logic, equals(algebra, exponent, i), equals(algebra, result, value)));
    }
    bound(translator, variable, bounds);
    return result;
}

bool nonlinear_binary(Translator *translator, Operation operation, Term first, Term second,
                      Term *result) {
    int64_t constant = 0;
    if (!translator->bounds_nonlinear) {
        return false;
    }
    if (operation == OPERATION_MULTIPLY && is_wide(translator, first) &&
        is_wide(translator, second)) {
        *result = product(translator, first, second);
        return true;
    }
    if (operation == OPERATION_POWER && is_wide(translator, first) &&
        term_as_constant(second, &constant) && constant >= 2 && constant <= LARGEST_EXPONENT) {
        for (*result = first; constant > 1; constant--) {
            *result = product(translator, *result, first);
        }
        return true;
    }
    bool shift = operation == OPERATION_SHIFT_LEFT;
    if ((shift || operation == OPERATION_POWER) && term_as_constant(first, &constant) &&
        is_wide(translator, second) &&
        !digits_in_use(&translator->algebra, second.pieces[0].value) &&
        (shift ? constant == 1 : constant >= 2 && constant < INT32_MAX)) {
        *result = power(translator, shift ? 2 : constant, second);
        return true;
    }
    return false;
}

Term nonlinear_root(Translator *translator, Term number) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, number, 0),
                    "the square root of a negative number");
    int variable = 0;
    Term root = nonlinear_variable(translator, &variable);
    const Fact *bounds =
        term_compare(algebra, OPERATION_AT_MOST, root, term_magnitude(algebra, number));
    for (int64_t value = 1; value <= SMALL_OPERAND; value++) {
        const Fact *reached = term_compare_constant(algebra, OPERATION_AT_LEAST, root, value);
        const Fact *needed =
            term_compare_constant(algebra, OPERATION_AT_LEAST, number, value * value);
        bounds = fact_unless(logic, bounds,
                             fact_or(logic, fact_unless(logic, reached, needed),
                                     fact_unless(logic, needed, reached)));
    }
    bound(translator, variable, bounds);
    return root;
}

// It is 1 if either number is, and has just the primes of the modulus that both have.
Term nonlinear_common_divisor(Translator *translator, Term first, Term second) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    int variable = 0;
    Term divisor = nonlinear_variable(translator, &variable);
    const Fact *unit = fact_or(logic, equals(algebra, first, 1), equals(algebra, second, 1));
    const Fact *bounds = fact_or(logic, fact_not(logic, unit), equals(algebra, divisor, 1));
    int64_t primes[MOST_PRIME_FACTORS];
    for (int i = prime_factors(translator->modulus, primes) - 1; i >= 0; i--) {
        if (primes[i] <= LARGEST_PRODUCT_MODULUS) {
            const Fact *both = fact_and(logic, has_remainder(algebra, first, primes[i], 0),
                                        has_remainder(algebra, second, primes[i], 0));
            const Fact *own = has_remainder(algebra, divisor, primes[i], 0);
            bounds = fact_unless(
                logic, bounds,
                fact_or(logic, fact_unless(logic, both, own), fact_unless(logic, own, both)));
        }
    }
    bound(translator, variable, bounds);
    return divisor;
}

// The newest comes first, since its bounds may mention older ones.
Truth nonlinear_settle(Translator *translator, Truth truth) {
    Logic *logic = translator_logic(translator);
    for (const Nonlinear *nonlinear = translator->nonlinear; nonlinear;
         nonlinear = nonlinear->older) {
        if (fact_mentions(truth.may, nonlinear->variable)) {
            truth.may = fact_exists_one(logic, nonlinear->variable,
                                        fact_and(logic, nonlinear->bounds, truth.may));
        }
        if (fact_mentions(truth.must, nonlinear->variable)) {
            const Fact *fails = fact_unless(logic, nonlinear->bounds, truth.must);
            truth.must = fact_not(logic, fact_exists_one(logic, nonlinear->variable, fails));
        }
    }
    return truth;
}
