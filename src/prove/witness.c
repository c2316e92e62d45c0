#include "prove/witness.h"

const Fact *term_is_number(Algebra *algebra, Term term, const mpz_t number) {
    enum { SMALL = 8 }; // in bits
    if (mpz_sizeinbase(number, 2) <= SMALL) {
        return term_compare_constant(algebra, OPERATION_EQUAL, term, mpz_get_si(number));
    }
    Logic *logic = &algebra->logic;
    int variable = algebra_variable(algebra, NULL, false, NO_BOUND);
    mpz_t size;
    mpz_init(size);
    mpz_abs(size, number);
    const Fact *fixed = fact_is_number(logic, variable, size);
    mpz_clear(size);
    Term signed_size = term_times(algebra, term_variable(algebra, variable), mpz_sgn(number), 0);
    const Fact *same = term_compare(algebra, OPERATION_EQUAL, term, signed_size);
    return fact_exists_one(logic, variable, fact_and(logic, fixed, same));
}

const Fact *symbolic_is_value(Algebra *algebra, Symbolic symbolic, Value value) {
    if (symbolic.kind == SYMBOLIC_ITEMS) {
        const Fact *same =
            value.list->length == symbolic.count ? algebra->logic.yes : algebra->logic.no;
        for (int i = 0; i < symbolic.count && same != algebra->logic.no; i++) {
            same = fact_and(&algebra->logic, same,
                            symbolic_is_value(algebra, symbolic.items[i], value.list->items[i]));
        }
        return same;
    }
    mpz_t number;
    mpz_init(number);
    integer_to_gmp(WIDTH_EXACT, value, number);
    const Fact *same = term_is_number(algebra, symbolic.number, number);
    mpz_clear(number);
    return same;
}

const Fact *minimise_term(Algebra *algebra, const Fact *fact, Term term, mpz_t least) {
    Logic *logic = &algebra->logic;
    int variable = term.count == 1 ? linear_as_variable(term.pieces[0].value) : -1;
    const Fact *measured = fact;
    if (variable < 0 || algebra_quantity(algebra, variable)->definition ||
        algebra_quantity(algebra, variable)->tally) {
        variable = algebra_variable(algebra, NULL, false, NO_BOUND);
        measured = fact_and(
            logic, fact,
            term_compare(algebra, OPERATION_EQUAL, term, term_variable(algebra, variable)));
    }
    if (!fact_least(logic, measured, variable, least)) {
        return logic->no;
    }
    const Fact *fixed = fact_and(logic, measured, fact_is_number(logic, variable, least));
    return measured == fact ? fixed : fact_bind(logic, variable, fixed);
}

static const Fact *choose_number(Algebra *algebra, const Fact *fact, Term term, mpz_t number) {
    Logic *logic = &algebra->logic;
    fact = minimise_term(algebra, fact, term_magnitude(algebra, term), number);
    const Fact *natural =
        fact_and(logic, fact, term_compare_constant(algebra, OPERATION_AT_LEAST, term, 0));
    if (!fact_is_impossible(logic, natural)) {
        return natural;
    }
    mpz_neg(number, number);
    return fact;
}

const Fact *choose_value(Algebra *algebra, const Fact *fact, Symbolic symbolic, Arena *arena,
                         Value *value) {
    if (symbolic.kind == SYMBOLIC_ITEMS) {
        Value *items = list_create(arena, symbolic.count, value);
        for (int i = 0; items && i < symbolic.count; i++) {
            fact = choose_value(algebra, fact, symbolic.items[i], arena, &items[i]);
        }
        return fact;
    }
    mpz_t number;
    mpz_init(number);
    fact = choose_number(algebra, fact, symbolic.number, number);
    integer_from_gmp(arena, number, value);
    mpz_clear(number);
    return fact;
}

const Fact *fix_anchors(Algebra *algebra, const Fact *position) {
    Logic *logic = &algebra->logic;
    mpz_t dividend;
    mpz_t modulus;
    mpz_t quotient;
    mpz_inits(dividend, modulus, quotient, NULL);
    position = fact_and(logic, position, algebra->actual);
    for (int64_t i = 0; i < algebra->anchors.count; i++) {
        Anchor anchor = algebra->anchors.items[i];
        choose_number(algebra, position, term_linear(algebra, anchor.dividend), dividend);
        choose_number(algebra, position, term_linear(algebra, anchor.modulus), modulus);
        mpz_set_ui(quotient, 0);
        if (mpz_sgn(dividend) >= 0 && mpz_sgn(modulus) > 0) {
            mpz_fdiv_q(quotient, dividend, modulus);
        }
        if (anchor.quotient >= 0) {
            position = fact_and(logic, position, fact_is_number(logic, anchor.quotient, quotient));
        }
        mpz_mul(quotient, quotient, modulus);
        position = fact_and(logic, position, fact_is_number(logic, anchor.multiple, quotient));
    }
    mpz_clears(dividend, modulus, quotient, NULL);
    return position;
}
