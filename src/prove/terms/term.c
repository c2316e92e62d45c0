// Terms by cases: building, comparing and adding them.
#include "prove/terms/term.h"

#include "base/numbers.h"

enum { MOST_PIECES = 4096, WIDEST_ENUMERATION = 100 };

void pieces_add(Algebra *algebra, Pieces *pieces, const Fact *guard, Linear value) {
    Logic *logic = &algebra->logic;
    if (guard == logic->no || !task_charge(logic->task, 1 + pieces->count / 16)) {
        return;
    }
    for (int64_t i = 0; i < pieces->count; i++) {
        if (linear_equal(pieces->items[i].value, value)) {
            pieces->items[i].guard = fact_or(logic, pieces->items[i].guard, guard);
            return;
        }
    }
    if (pieces->count == MOST_PIECES) {
        algebra_decline(algebra, "an expression with so many cases");
    } else {
        (void)VECTOR_PUSH(logic->task, pieces, (Piece){guard, value});
    }
}

void pieces_add_term(Algebra *algebra, Pieces *pieces, const Fact *guard, Term term) {
    for (int i = 0; i < term.count; i++) {
        pieces_add(algebra, pieces, fact_and(&algebra->logic, guard, term.pieces[i].guard),
                   term.pieces[i].value);
    }
}

// A lone piece needs no guard: it fails only together with a fault.
Term pieces_finish(Algebra *algebra, Pieces *pieces) {
    Term term = {0};
    if (pieces->count == 1) {
        term = term_linear(algebra, pieces->items[0].value);
    } else if (pieces->count > 1 && !task_failed(algebra->logic.task)) {
        term.pieces = arena_copy(algebra->arena, pieces->items, pieces->count * sizeof(Piece));
        term.count = term.pieces ? (int)pieces->count : 0;
    }
    VECTOR_FREE(pieces);
    return term;
}

Term term_linear(Algebra *algebra, Linear linear) {
    Piece whole = {algebra->logic.yes, linear_scale(algebra->arena, linear, 1, 0)};
    const Piece *piece = arena_copy(algebra->arena, &whole, sizeof whole);
    return (Term){piece, piece ? 1 : 0};
}

Term term_constant(Algebra *algebra, int64_t constant) {
    return term_linear(algebra, linear_constant(constant));
}

Term term_variable(Algebra *algebra, int variable) {
    return term_linear(algebra, algebra_linear(algebra, variable));
}

bool term_as_constant(Term term, int64_t *constant) {
    if (term.count != 1 || term.pieces[0].value.count != 0) {
        return false;
    }
    *constant = term.pieces[0].value.constant;
    return true;
}

bool term_is_natural(Term term) {
    for (int i = 0; i < term.count; i++) {
        if (!linear_is_natural(term.pieces[i].value)) {
            return false;
        }
    }
    return true;
}

bool term_range(const Algebra *algebra, Term term, int64_t *low, int64_t *high) {
    Interval range = EMPTY_INTERVAL;
    for (int i = 0; i < term.count; i++) {
        range = interval_hull(range, algebra_range(algebra, term.pieces[i].value));
    }
    *low = (int64_t)range.low;
    *high = (int64_t)range.high;
    return term.count > 0 && range.high < UNBOUNDED;
}

bool term_enumerate(Algebra *algebra, Term term, Term *constants) {
    Logic *logic = &algebra->logic;
    for (int i = 0; i < term.count; i++) {
        if (interval_count(algebra_range(algebra, term.pieces[i].value)) > WIDEST_ENUMERATION + 1) {
            return false;
        }
    }
    Pieces pieces = {0};
    const Fact *covered = logic->no;
    for (int i = 0; i < term.count; i++) {
        Piece piece = term.pieces[i];
        Interval range = algebra_range(algebra, piece.value);
        const Fact *within = logic->no;
        for (int64_t value = (int64_t)range.low; value <= range.high; value++) {
            const Fact *equal = algebra_equal(algebra, piece.value, linear_constant(value));
            pieces_add(algebra, &pieces, fact_and(logic, piece.guard, equal),
                       linear_constant(value));
            within = fact_or(logic, within, equal);
        }
        covered = fact_or(logic, covered, fact_and(logic, piece.guard, within));
    }
    algebra_require(algebra, covered, "a number that is not as small as it seems");
    *constants = pieces_finish(algebra, &pieces);
    return true;
}

int term_natural(Algebra *algebra, Term term) {
    if (term.count == 1) {
        return algebra_natural(algebra, term.pieces[0].value);
    }
    Logic *logic = &algebra->logic;
    int variable = algebra_variable(algebra, NULL, false, NO_BOUND);
    Linear result = algebra_linear(algebra, variable);
    const Fact *definition = logic->no;
    const Fact *earlier = logic->no;
    // Pieces may overlap or leave gaps where a fault holds, but a definition must not.
    for (int i = 0; i < term.count; i++) {
        Piece piece = term.pieces[i];
        const Fact *applies =
            fact_unless(logic, piece.guard, algebra_less(algebra, piece.value, linear_constant(0)));
        const Fact *equal = algebra_equal(algebra, result, piece.value);
        definition = fact_or(logic, definition,
                             fact_and(logic, fact_unless(logic, applies, earlier), equal));
        earlier = fact_or(logic, earlier, applies);
    }
    const Fact *zero = algebra_equal(algebra, result, linear_constant(0));
    definition = fact_or(logic, definition, fact_unless(logic, zero, earlier));
    algebra_define(algebra, variable, fact_named(logic, "cases", definition), NO_BOUND);
    return variable;
}

Term term_choose(Algebra *algebra, const Fact *condition, Term if_true, Term if_false) {
    Pieces pieces = {0};
    pieces_add_term(algebra, &pieces, condition, if_true);
    pieces_add_term(algebra, &pieces, fact_not(&algebra->logic, condition), if_false);
    return pieces_finish(algebra, &pieces);
}

Term term_of_fact(Algebra *algebra, const Fact *fact) {
    return term_choose(algebra, fact, term_constant(algebra, 1), term_constant(algebra, 0));
}

static const Fact *compare_linear(Algebra *algebra, Operation operation, Linear first,
                                  Linear second) {
    switch (operation) {
    case OPERATION_EQUAL:
        return algebra_equal(algebra, first, second);
    case OPERATION_UNEQUAL:
        return fact_not(&algebra->logic, algebra_equal(algebra, first, second));
    case OPERATION_LESS:
        return algebra_less(algebra, first, second);
    case OPERATION_AT_MOST:
        return algebra_at_most(algebra, first, second);
    case OPERATION_GREATER:
        return algebra_less(algebra, second, first);
    default:
        return algebra_at_most(algebra, second, first);
    }
}

const Fact *term_compare(Algebra *algebra, Operation operation, Term first, Term second) {
    Logic *logic = &algebra->logic;
    const Fact *result = logic->no;
    bool always = true;
    for (int i = 0; i < first.count && task_charge(logic->task, second.count); i++) {
        const Fact *given = logic->no;
        for (int j = 0; j < second.count; j++) {
            const Fact *holds =
                compare_linear(algebra, operation, first.pieces[i].value, second.pieces[j].value);
            given = fact_or(logic, given, fact_and(logic, second.pieces[j].guard, holds));
            always = always && holds == logic->yes;
        }
        result = fact_or(logic, result, fact_and(logic, first.pieces[i].guard, given));
    }
    return always ? logic->yes : result;
}

const Fact *term_compare_constant(Algebra *algebra, Operation operation, Term term,
                                  int64_t constant) {
    return term_compare(algebra, operation, term, term_constant(algebra, constant));
}

Term term_sum(Algebra *algebra, Term first, int64_t factor, Term second) {
    Pieces pieces = {0};
    for (int i = 0; i < first.count && !task_failed(algebra->logic.task); i++) {
        for (int j = 0; j < second.count; j++) {
            Piece left = first.pieces[i];
            Piece right = second.pieces[j];
            pieces_add(algebra, &pieces, fact_and(&algebra->logic, left.guard, right.guard),
                       linear_add(algebra->arena, left.value, factor, right.value));
        }
    }
    return pieces_finish(algebra, &pieces);
}

Term term_times(Algebra *algebra, Term term, int64_t factor, int64_t constant) {
    return term_sum(algebra, term_constant(algebra, constant), factor, term);
}

Term term_minimum(Algebra *algebra, Term first, Term second) {
    return term_choose(algebra, term_compare(algebra, OPERATION_AT_MOST, first, second), first,
                       second);
}

Term term_maximum(Algebra *algebra, Term first, Term second) {
    return term_choose(algebra, term_compare(algebra, OPERATION_AT_MOST, first, second), second,
                       first);
}

Term term_magnitude(Algebra *algebra, Term term) {
    return term_choose(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, term, 0), term,
                       term_times(algebra, term, -1, 0));
}
