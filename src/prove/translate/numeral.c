// What rules and formulas ask about the digits of a number, in a base or in Fibonacci numeration.
#include "prove/translate/translator.h"

#include "base/numbers.h"
#include "prove/terms/digits.h"

enum { MOST_FACTORS = 8 };

// The number in `digits(n, b)` or `zeckendorf(n)` as a variable; the numeration must be that one.
static int numeral_of(Translator *translator, const Node *call, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    Term number = translate_number(translator, call->children[0], scope);
    int64_t base = FIBONACCI_NUMERATION;
    if (call->builtin == BUILTIN_DIGITS &&
        (!term_as_constant(translate_number(translator, call->children[1], scope), &base) ||
         base < 2 || base > LARGEST_RADIX)) {
        algebra_decline(algebra, "digits in that base");
        return 0;
    }
    algebra_needs(algebra, (int)base, builtin_name(call->builtin));
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, number, 0),
                    "the digits of a negative number");
    return term_natural(algebra, number);
}

static const Fact *is_zero(Algebra *algebra, int variable) {
    return algebra_equal(algebra, algebra_linear(algebra, variable), linear_constant(0));
}

// The digits of 0 are [0], but a tally skips leading zeros, so 0 is a special case.
static Term tally_digits(Algebra *algebra, int variable, const uint8_t *weights) {
    Term tally = term_linear(algebra, digits_tally(algebra, variable, weights));
    if (weights[0] == 0) {
        return tally;
    }
    return term_choose(algebra, is_zero(algebra, variable), term_constant(algebra, weights[0]),
                       tally);
}

static Term count_digit(Algebra *algebra, int variable, int64_t digit) {
    uint8_t weights[LARGEST_RADIX] = {0};
    if (digit < 0 || digit >= logic_radix(&algebra->logic)) {
        return term_constant(algebra, 0);
    }
    weights[digit] = 1;
    return tally_digits(algebra, variable, weights);
}

static bool ask_digits(Translator *translator, const Node *node, const Scope *scope, Term *result) {
    Algebra *algebra = &translator->algebra;
    const Node *call = node->children[0];
    if (node->kind == NODE_INDEX) {
        if (node->children[1]->kind != NODE_INTEGER || node->children[1]->integer != -1) {
            return false;
        }
        Term number = term_variable(algebra, numeral_of(translator, call, scope));
        *result = term_binary(algebra, OPERATION_REMAINDER, number,
                              term_constant(algebra, logic_radix(&algebra->logic)));
        return true;
    }
    int64_t digit = 0;
    if (node->builtin == BUILTIN_COUNT &&
        term_as_constant(translate_number(translator, node->children[1], scope), &digit)) {
        *result = count_digit(algebra, numeral_of(translator, call, scope), digit);
        return true;
    }
    if (node->builtin != BUILTIN_SUM && node->builtin != BUILTIN_LEN) {
        return false;
    }
    uint8_t weights[LARGEST_RADIX];
    for (int i = 0; i < LARGEST_RADIX; i++) {
        weights[i] = (uint8_t)(node->builtin == BUILTIN_SUM ? i : 1);
    }
    *result = tally_digits(algebra, numeral_of(translator, call, scope), weights);
    return true;
}

static bool ask_zeckendorf(Translator *translator, const Node *node, const Scope *scope,
                           Term *result) {
    Algebra *algebra = &translator->algebra;
    if (node_calls(node, BUILTIN_LEN)) {
        *result = count_digit(algebra, numeral_of(translator, node->children[0], scope), 1);
        return true;
    }
    bool index = node->kind == NODE_INDEX && node->children[1]->kind == NODE_INTEGER;
    bool lowest = index ? node->children[1]->integer == 0 : node_calls(node, BUILTIN_MIN_OF);
    bool highest = index ? node->children[1]->integer == -1 : node_calls(node, BUILTIN_MAX_OF);
    if (!lowest && !highest) {
        return false;
    }
    int variable = numeral_of(translator, node->children[0], scope);
    *result = term_variable(algebra, lowest ? digits_lowest_place(algebra, variable)
                                            : digits_highest_place(algebra, variable));
    if (index || node->count == 1) {
        algebra_require(algebra, fact_not(&algebra->logic, is_zero(algebra, variable)),
                        "an item of an empty list");
    } else {
        Term fallback = translate_number(translator, node->children[1], scope);
        *result = term_choose(algebra, is_zero(algebra, variable), fallback, *result);
    }
    return true;
}

static Term ask_bits(Translator *translator, const Node *node, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    Term number = translate_number(translator, node->children[0], scope);
    algebra_needs(algebra, 2, builtin_name(node->builtin));
    int variable = term_natural(algebra, term_magnitude(algebra, number));
    if (node->builtin == BUILTIN_POPCOUNT) {
        return count_digit(algebra, variable, 1);
    }
    if (node->builtin == BUILTIN_BIT_LENGTH) {
        return term_linear(algebra, digits_length(algebra, variable));
    }
    algebra_require(algebra, fact_not(&algebra->logic, is_zero(algebra, variable)), "ctz(0)");
    Linear length = digits_length(algebra, digits_lowest_place(algebra, variable));
    return term_linear(algebra, linear_scale(algebra->arena, length, 1, -1));
}

bool numeral_digit(Translator *translator, const Node *quotient, const Scope *scope, int64_t base,
                   Term *digit) {
    Algebra *algebra = &translator->algebra;
    const Symbolic *divisor = scope_find(scope, quotient->children[1]);
    int64_t low = 0;
    int64_t high = 0;
    if (base > LARGEST_RADIX || !divisor || divisor->kind != SYMBOLIC_NUMBER ||
        divisor->number.count != 1 || algebra_is_fixed(algebra, divisor->number.pieces[0].value) ||
        term_range(algebra, divisor->number, &low, &high) || !algebra_prefers(algebra, (int)base)) {
        return false;
    }
    Term whole = translate_number(translator, quotient->children[0], scope);
    int number = term_natural(algebra, whole);
    int place = term_natural(algebra, divisor->number);
    const Fact *natural = term_compare_constant(algebra, OPERATION_AT_LEAST, whole, 0);
    algebra_require(algebra,
                    fact_and(&algebra->logic, natural, digits_are_power(algebra, place, 1)),
                    "a division by a variable that is no power of the base");
    Pieces pieces = {0};
    for (int value = 0; value < base; value++) {
        pieces_add(algebra, &pieces, digits_have(algebra, number, place, value),
                   linear_constant(value));
    }
    *digit = pieces_finish(algebra, &pieces);
    return true;
}

// A product, as a constant and its other factors.
typedef struct {
    Term constant;
    Term factors[MOST_FACTORS];
    int count;
} Factors;

static void gather_factors(Translator *translator, const Node *node, const Scope *scope,
                           Factors *product) {
    bool binary = node->kind == NODE_BINARY;
    bool square =
        binary && node->operation == OPERATION_POWER && node_is_integer(node->children[1], 2);
    if (translator_failed(translator)) {
        return;
    }
    if (square || (binary && node->operation == OPERATION_MULTIPLY)) {
        gather_factors(translator, node->children[0], scope, product);
        gather_factors(translator, node->children[square ? 0 : 1], scope, product);
        return;
    }
    Term factor = translate_number(translator, node, scope);
    int64_t constant = 0;
    if (term_as_constant(factor, &constant)) {
        product->constant = term_times(&translator->algebra, product->constant, constant, 0);
    } else if (product->count < MOST_FACTORS) {
        product->factors[product->count++] = factor;
    } else {
        algebra_decline(&translator->algebra, "a product of two variables");
    }
}

// With the golden ratio g, isqrt(5 d^2) is floor(2 d g) - d, and for m > 0 floor(m g) is one more
// than m - 1 with a zero after its Fibonacci digits.
static Term root_of_five_squares(Algebra *algebra, Term side) {
    algebra_needs(algebra, FIBONACCI_NUMERATION, "the golden ratio");
    int below = term_natural(algebra, term_times(algebra, side, 2, -1));
    Term shifted =
        term_times(algebra, term_variable(algebra, digits_shifted(algebra, below)), 1, 1);
    return term_choose(algebra, term_compare_constant(algebra, OPERATION_EQUAL, side, 0),
                       term_constant(algebra, 0), term_sum(algebra, shifted, -1, side));
}

static Term square_root(Translator *translator, const Node *node, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    Factors product = {.constant = term_constant(algebra, 1)};
    gather_factors(translator, node->children[0], scope, &product);
    int64_t constant = 0;
    term_as_constant(product.constant, &constant);
    int64_t root = constant > 0 ? integer_square_root(constant / 5) : 0;
    bool golden = product.count == 2 && root > 0 && 5 * root * root == constant;
    if (!golden && translator->bounds_nonlinear) {
        return nonlinear_root(translator, translate_number(translator, node->children[0], scope));
    }
    if (!golden) {
        return symbolic_declined(translator, "a square root other than isqrt(5 * d * d)").number;
    }
    algebra_require(algebra,
                    term_compare(algebra, OPERATION_EQUAL, product.factors[0], product.factors[1]),
                    "a square root other than isqrt(5 * d * d)");
    Term side =
        term_variable(algebra, term_natural(algebra, term_magnitude(algebra, product.factors[0])));
    return root_of_five_squares(algebra, term_times(algebra, side, root, 0));
}

bool translate_numeral(Translator *translator, const Node *node, const Scope *scope, Term *result) {
    if (node->kind != NODE_INDEX && (node->kind != NODE_BUILTIN || node->count == 0)) {
        return false;
    }
    if (node_calls(node, BUILTIN_POPCOUNT) || node_calls(node, BUILTIN_BIT_LENGTH) ||
        node_calls(node, BUILTIN_CTZ)) {
        *result = ask_bits(translator, node, scope);
        return true;
    }
    if (node_calls(node, BUILTIN_ISQRT)) {
        *result = square_root(translator, node, scope);
        return true;
    }
    if (node_calls(node->children[0], BUILTIN_DIGITS)) {
        return ask_digits(translator, node, scope, result);
    }
    return node_calls(node->children[0], BUILTIN_ZECKENDORF) &&
           ask_zeckendorf(translator, node, scope, result);
}

bool numeral_walk(Translator *translator, const Node *node, const Scope *scope,
                  Branches *branches) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    int number = numeral_of(translator, node, scope);
    BranchList list = {0};
    if (node->builtin == BUILTIN_ZECKENDORF) {
        int place = algebra_variable(algebra, NULL, false, NO_BOUND);
        branches_add(translator, &list,
                     (Branch){variables_with(logic, (Variables){0}, place),
                              truth_exactly(digits_have(algebra, number, place, 1)),
                              symbolic_number(term_variable(algebra, place)), .picks = 0});
    }
    for (int digit = 0; node->builtin == BUILTIN_DIGITS && digit < logic->base; digit++) {
        Term count = count_digit(algebra, number, digit);
        const Fact *present = term_compare_constant(algebra, OPERATION_GREATER, count, 0);
        branches_add(translator, &list,
                     (Branch){.condition = truth_exactly(present),
                              .item = symbolic_number(term_constant(algebra, digit))});
    }
    *branches = branches_finish(translator, &list);
    return true;
}
