// Division by a parameter or a large constant, which automata cannot do.
//
// For a dividend that the position determines, an anchor stands for the multiple of the divisor m
// just below it. All that is assumed of it is true: it is within m of the dividend, and is 0, m or
// at least 2m. So what holds for every such value holds for the real one. Another dividend, such
// as the heap after a move, is divided by finding a neighbouring multiple; having none is a fault.
#include "prove/terms/term.h"

enum { MOST_ANCHORS = 12 };

static const Fact *within(Algebra *algebra, Linear start, Linear number, Linear width) {
    const Fact *above = algebra_at_most(algebra, start, number);
    Linear end = linear_add(algebra->arena, start, 1, width);
    return fact_and(&algebra->logic, above, algebra_less(algebra, number, end));
}

// That a number is `times` units or, for 2, at least that.
static const Fact *is_times(Algebra *algebra, int variable, int64_t times, Linear unit) {
    Linear number = algebra_linear(algebra, variable);
    Linear multiple = linear_scale(algebra->arena, unit, times, 0);
    return times < 2 ? algebra_equal(algebra, number, multiple)
                     : algebra_at_most(algebra, multiple, number);
}

// Where the dividend is negative or the modulus is not positive, the anchor and its quotient are 0.
static void assume_spacing(Algebra *algebra, Anchor anchor) {
    Logic *logic = &algebra->logic;
    const Fact *spaced = logic->no;
    for (int64_t times = 0; times <= 2; times++) {
        const Fact *multiple = is_times(algebra, anchor.multiple, times, anchor.modulus);
        const Fact *quotient = anchor.quotient < 0
                                   ? logic->yes
                                   : is_times(algebra, anchor.quotient, times, linear_constant(1));
        spaced = fact_or(logic, spaced, fact_and(logic, multiple, quotient));
    }
    algebra->assumed = fact_and(logic, algebra->assumed, spaced);
}

static void add_anchor(Algebra *algebra, Linear dividend, Linear modulus) {
    Logic *logic = &algebra->logic;
    for (int64_t i = 0; i < algebra->anchors.count; i++) {
        const Anchor *anchor = &algebra->anchors.items[i];
        if (linear_equal(anchor->dividend, dividend) && linear_equal(anchor->modulus, modulus)) {
            return;
        }
    }
    if (algebra->anchors.count == MOST_ANCHORS) {
        algebra_decline(algebra, "so many divisions by variables");
        return;
    }
    Anchor anchor = {dividend, modulus, algebra_variable(algebra, "multiple", true, NO_BOUND), -1};
    Linear multiple = algebra_linear(algebra, anchor.multiple);
    Linear zero = linear_constant(0);
    const Fact *negative = algebra_less(algebra, dividend, zero);
    const Fact *idle = fact_or(logic, negative, algebra_at_most(algebra, modulus, zero));
    idle = fact_and(logic, idle, algebra_equal(algebra, multiple, zero));
    const Fact *placed = fact_or(logic, idle, within(algebra, multiple, dividend, modulus));
    algebra->assumed = fact_and(logic, algebra->assumed, placed);
    assume_spacing(algebra, anchor);
    (void)VECTOR_PUSH(logic->task, &algebra->anchors, anchor);
}

// The order in which anchors are tried: 0 for the dividend's own, 1 for that of the same expression
// before the move, and 2 for any other.
static int distance(Algebra *algebra, const Anchor *anchor, Linear dividend) {
    Linear before = linear_constant(dividend.constant);
    for (int i = 0; i < dividend.count; i++) {
        int counterpart = algebra_quantity(algebra, dividend.summands[i].variable)->counterpart;
        before = linear_add(algebra->arena, before, dividend.summands[i].coefficient,
                            algebra_linear(algebra, counterpart));
    }
    return linear_equal(anchor->dividend, dividend) ? 0
                                                    : 2 - linear_equal(anchor->dividend, before);
}

typedef struct {
    Algebra *algebra;
    bool quotient;
    Linear dividend;
    Linear modulus;
    Pieces pieces;
    const Fact *found; // where some multiple tried so far is the right one
} Division;

static void try_multiple(Division *division, Linear multiple, Linear quotient) {
    Algebra *algebra = division->algebra;
    Logic *logic = &algebra->logic;
    const Fact *right = within(algebra, multiple, division->dividend, division->modulus);
    Linear remainder = linear_subtract(algebra->arena, division->dividend, multiple);
    pieces_add(algebra, &division->pieces, fact_unless(logic, right, division->found),
               division->quotient ? quotient : remainder);
    division->found = fact_or(logic, division->found, right);
}

static void try_anchor(Division *division, Anchor *anchor, int64_t reach) {
    Algebra *algebra = division->algebra;
    if (division->quotient && anchor->quotient < 0) {
        anchor->quotient = algebra_variable(algebra, "quotient", true, NO_BOUND);
        assume_spacing(algebra, *anchor);
    }
    Linear multiple = algebra_linear(algebra, anchor->multiple);
    Linear quotient =
        division->quotient ? algebra_linear(algebra, anchor->quotient) : linear_constant(0);
    for (int64_t offset = -reach; offset <= reach; offset++) {
        try_multiple(division, linear_add(algebra->arena, multiple, offset, division->modulus),
                     linear_scale(algebra->arena, quotient, 1, offset));
    }
}

Term anchored_division(Algebra *algebra, Operation operation, Linear dividend, Linear divisor) {
    Logic *logic = &algebra->logic;
    if (divisor.count == 0) {
        algebra->wants_symbols = true;
        algebra->refused_modulus = divisor.constant;
        algebra_decline(algebra, "a division by so large a constant");
        return (Term){0};
    }
    if (!algebra_is_fixed(algebra, divisor)) {
        algebra_decline(algebra, "a division by a variable");
        return (Term){0};
    }
    algebra_require(algebra, algebra_less(algebra, linear_constant(0), divisor),
                    "a divisor that is not positive");
    bool own = algebra_is_fixed(algebra, dividend);
    if (own) {
        add_anchor(algebra, dividend, divisor);
    }
    Division division = {algebra, operation == OPERATION_DIVIDE, dividend, divisor, {0}, logic->no};
    for (int wanted = 0; wanted <= (own ? 0 : 2); wanted++) {
        for (int64_t i = 0; i < algebra->anchors.count; i++) {
            Anchor *anchor = &algebra->anchors.items[i];
            if (linear_equal(anchor->modulus, divisor) &&
                distance(algebra, anchor, dividend) == wanted) {
                try_anchor(&division, anchor,
                           own && linear_is_natural(dividend) ? 0 : algebra->reach);
            }
        }
    }
    if (!own) {
        try_multiple(&division, linear_constant(0), linear_constant(0));
    }
    algebra_require(algebra, division.found, "a move that is longer than a variable modulus");
    return pieces_finish(algebra, &division.pieces);
}
