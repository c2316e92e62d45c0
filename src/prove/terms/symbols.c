#include "prove/terms/symbols.h"

enum { NEARBY = 16, LEAST_FACTOR = -1, LARGEST_FACTOR = 2 };

// Writes a number as small multiples of the symbols from `first` on, plus a small constant.
static bool express(Algebra *algebra, const mpz_t number, int first, Linear *linear) {
    if (first == algebra->symbol_count) {
        *linear = linear_constant(mpz_get_si(number));
        return mpz_cmpabs_ui(number, NEARBY) <= 0;
    }
    Symbol symbol = algebra->symbols[first];
    mpz_t rest;
    mpz_init(rest);
    bool found = false;
    for (int factor = LEAST_FACTOR; factor <= LARGEST_FACTOR && !found; factor++) {
        integer_to_gmp(WIDTH_EXACT, symbol.value, rest);
        mpz_mul_si(rest, rest, -factor);
        mpz_add(rest, rest, number);
        found = express(algebra, rest, first + 1, linear);
        if (found) {
            *linear = linear_add(algebra->arena, *linear, factor,
                                 algebra_linear(algebra, symbol.variable));
        }
    }
    mpz_clear(rest);
    return found;
}

// All that is assumed of it is true: it is large, and it has its order among the others.
static Linear add_symbol(Algebra *algebra, const mpz_t size) {
    Logic *logic = &algebra->logic;
    Symbol symbol = {algebra_variable(algebra, "a large constant", true, NO_BOUND), {0}};
    Linear linear = algebra_linear(algebra, symbol.variable);
    if (!integer_from_gmp(algebra->arena, size, &symbol.value)) {
        return linear;
    }
    const Fact *known = algebra_less(algebra, linear_constant(2 * NEARBY), linear);
    for (int i = 0; i < algebra->symbol_count; i++) {
        Symbol other = algebra->symbols[i];
        const Fact *less = algebra_less(algebra, linear, algebra_linear(algebra, other.variable));
        bool is_less = value_compare(WIDTH_EXACT, &type_integer, symbol.value, other.value) < 0;
        known = fact_and(logic, known, is_less ? less : fact_not(logic, less));
    }
    algebra->assumed = fact_and(logic, algebra->assumed, known);
    algebra->actual =
        fact_and(logic, algebra->actual, fact_is_number(logic, symbol.variable, size));
    algebra->symbols[algebra->symbol_count++] = symbol;
    return linear;
}

Term symbols_constant(Algebra *algebra, const mpz_t number) {
    Linear linear;
    bool large = mpz_cmpabs_ui(number, algebra->largest_exact_modulus) > 0;
    if (algebra->uses_symbols && large && express(algebra, number, 0, &linear)) {
        return term_linear(algebra, linear);
    }
    if (algebra->uses_symbols && large && algebra->symbol_count < MOST_SYMBOLS) {
        mpz_t size;
        mpz_init(size);
        mpz_abs(size, number);
        linear = linear_scale(algebra->arena, add_symbol(algebra, size), mpz_sgn(number), 0);
        mpz_clear(size);
        return term_linear(algebra, linear);
    }
    if (!mpz_fits_slong_p(number) ||
        integer_is_big(WIDTH_EXACT, integer_value(mpz_get_si(number)))) {
        algebra->wants_symbols = true;
        algebra_decline(algebra, "so large a constant");
    }
    return term_constant(algebra, mpz_get_si(number));
}
