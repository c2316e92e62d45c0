// Games on the prime factors of a positive integer, which automata cannot read from its digits.
//
// In VIEW_PRIME_COUNT a number is known only by how many prime factors it has. That is exact where
// the rules choose among divisors by no other property, since every count up to the number's own
// is a divisor's. In VIEW_EXPONENTS the number is the bag of its exponents, and a move picks a
// prime. Any other use of such a number is declined, as it is no SYMBOLIC_NUMBER.
#include "prove/translate/bag.h"

Symbolic symbolic_factored(Translator *translator, Term count, int multiple) {
    return (Symbolic){.kind = SYMBOLIC_FACTORED,
                      .number = count,
                      .count = ++translator->factored_count,
                      .part = multiple};
}

static bool divides(Symbolic divisor, Symbolic whole) {
    return divisor.kind == SYMBOLIC_FACTORED && whole.kind == SYMBOLIC_FACTORED &&
           divisor.part == whole.count;
}

static bool is_one(Symbolic value) {
    int64_t constant = 0;
    return value.kind == SYMBOLIC_NUMBER && term_as_constant(value.number, &constant) &&
           constant == 1;
}

// Whether the node is a variable, or a quotient of one, of a kind that only this file can handle.
static bool involves(const Node *node, const Scope *scope) {
    const Symbolic *value = scope_find(scope, node);
    if (value) {
        return value->kind >= SYMBOLIC_BAG;
    }
    return node->kind == NODE_BINARY && involves(node->children[0], scope) &&
           (node->operation == OPERATION_DIVIDE || node->operation == OPERATION_POWER);
}

// A number is 1 exactly where its count is 0, and a divisor is smaller where its count is.
static const Fact *factored_compare(Translator *translator, Operation operation, Symbolic first,
                                    Symbolic second) {
    Algebra *algebra = &translator->algebra;
    if (divides(first, second) || divides(second, first)) {
        return term_compare(algebra, operation, first.number, second.number);
    }
    Symbolic counted = is_one(first) ? second : first;
    Term zero = term_constant(algebra, 0);
    int64_t bound = 0;
    bool by_count = counted.kind == SYMBOLIC_FACTORED || counted.kind == SYMBOLIC_POWER;
    if (by_count && (is_one(first) || is_one(second))) {
        return is_one(first) ? term_compare(algebra, operation, zero, counted.number)
                             : term_compare(algebra, operation, counted.number, zero);
    }
    if (by_count && second.kind == SYMBOLIC_NUMBER && term_as_constant(second.number, &bound) &&
        bound == 2 && (operation == OPERATION_LESS || operation == OPERATION_AT_LEAST)) {
        return term_compare_constant(algebra, operation, counted.number, 1);
    }
    algebra_decline(algebra, "that comparison in a game on prime factors");
    return algebra->logic.no;
}

Term factored_count(Translator *translator, Symbolic value) {
    if (is_one(value)) {
        return term_constant(&translator->algebra, 0);
    }
    return value.kind == SYMBOLIC_FACTORED
               ? value.number
               : symbolic_declined(translator, "that number in a game on prime factors").number;
}

// Whether a node is a builtin call on a number that is known by its factors.
static bool factors_call(const Node *node, Builtin builtin, const Scope *scope) {
    return node_calls(node, builtin) && involves(node->children[0], scope);
}

static bool compare_factored(Translator *translator, const Node *node, const Scope *scope,
                             Symbolic *result) {
    if (node->kind != NODE_COMPARE ||
        !(involves(node->children[0], scope) || involves(node->children[1], scope))) {
        return false;
    }
    Symbolic first = translate(translator, node->children[0], scope);
    Symbolic second = translate(translator, node->children[1], scope);
    *result =
        symbolic_truth(truth_exactly(factored_compare(translator, node->operation, first, second)));
    return true;
}

bool translate_factored(Translator *translator, const Node *node, const Scope *scope,
                        Symbolic *result) {
    Algebra *algebra = &translator->algebra;
    bool length =
        node_calls(node, BUILTIN_LEN) && factors_call(node->children[0], BUILTIN_FACTORS, scope);
    if (length || factors_call(node, BUILTIN_IS_PRIME, scope)) {
        const Node *number = (length ? node->children[0] : node)->children[0];
        Term count = factored_count(translator, translate(translator, number, scope));
        *result = length ? symbolic_number(count)
                         : symbolic_truth(truth_exactly(
                               term_compare_constant(algebra, OPERATION_EQUAL, count, 1)));
        return true;
    }
    const Node *remainder = node_zero_remainder(node);
    const Symbolic *number = remainder ? scope_find(scope, remainder->children[0]) : NULL;
    const Symbolic *part = number ? scope_find(scope, remainder->children[1]) : NULL;
    if (part && divides(*part, *number)) {
        bool holds = node->operation == OPERATION_EQUAL;
        *result = symbolic_truth(truth_exactly(holds ? algebra->logic.yes : algebra->logic.no));
        return true;
    }
    if (node->kind != NODE_BINARY || node->operation != OPERATION_DIVIDE ||
        !involves(node, scope)) {
        return compare_factored(translator, node, scope, result);
    }
    Symbolic whole = translate(translator, node->children[0], scope);
    Symbolic divisor = translate(translator, node->children[1], scope);
    *result =
        divides(divisor, whole)
            ? symbolic_factored(translator, term_sum(algebra, whole.number, -1, divisor.number),
                                whole.count)
            : symbolic_declined(translator, "that division in a game on prime factors");
    return true;
}

static Branches one_choice(Translator *translator, int variable, Truth condition, Symbolic item) {
    BranchList list = {0};
    Variables variables = variables_with(translator_logic(translator), (Variables){0}, variable);
    branches_add(translator, &list,
                 (Branch){.variables = variables, .condition = condition, .item = item});
    return branches_finish(translator, &list);
}

bool factored_walk(Translator *translator, const Node *node, const Scope *scope,
                   Branches *branches) {
    Algebra *algebra = &translator->algebra;
    if (!factors_call(node, BUILTIN_DIVISORS, scope) &&
        !factors_call(node, BUILTIN_FACTORS, scope)) {
        return false;
    }
    Symbolic whole = translate(translator, node->children[0], scope);
    int variable = algebra_variable(algebra, NULL, false, NO_BOUND);
    Term count = node->builtin == BUILTIN_FACTORS ? term_constant(algebra, 1)
                                                  : term_variable(algebra, variable);
    const Fact *within =
        term_compare(algebra, OPERATION_AT_MOST, count, factored_count(translator, whole));
    *branches = one_choice(translator, variable, truth_exactly(within),
                           symbolic_factored(translator, count, whole.count));
    return true;
}

// The number that a clause, before anything else, requires a loop's variable to divide; or NULL.
static const Symbolic *tested_multiple(const Node *loop, const Node *clause, const Scope *scope) {
    const Node *test = clause && clause->kind == NODE_IF ? clause->children[0] : NULL;
    test = test && test->kind == NODE_AND ? test->children[0] : test;
    const Node *remainder = test ? node_zero_remainder(test) : NULL;
    const Node *target = loop->children[0];
    if (!remainder || test->operation != OPERATION_EQUAL || target->kind != NODE_VARIABLE ||
        remainder->children[1]->kind != NODE_VARIABLE ||
        remainder->children[1]->variable != target->variable) {
        return NULL;
    }
    const Symbolic *whole = scope_find(scope, remainder->children[0]);
    return whole && whole->kind == SYMBOLIC_FACTORED ? whole : NULL;
}

bool factored_trial_walk(Translator *translator, const Node *loop, const Node *next,
                         const Scope *scope, Branches *branches) {
    Algebra *algebra = &translator->algebra;
    const Symbolic *whole = tested_multiple(loop, next, scope);
    const Node *source = loop->children[1];
    bool primes = node_calls(source, BUILTIN_PRIMES);
    bool range = source->kind == NODE_RANGE && (node_is_integer(source->children[0], 1) ||
                                                node_is_integer(source->children[0], 2));
    if (!whole || (!primes && !range)) {
        return false;
    }
    const Node *last = source->children[range];
    bool proper = node_applies(last, OPERATION_SUBTRACT) && node_is_integer(last->children[1], 1);
    if (scope_find(scope, proper ? last->children[0] : last) != whole) {
        return false;
    }
    int variable = algebra_variable(algebra, NULL, false, NO_BOUND);
    Term count = primes ? term_constant(algebra, 1)
                        : term_times(algebra, term_variable(algebra, variable), 1,
                                     source->children[0]->integer - 1);
    const Fact *within =
        term_compare(algebra, proper ? OPERATION_LESS : OPERATION_AT_MOST, count, whole->number);
    *branches = one_choice(translator, variable, truth_exactly(within),
                           symbolic_factored(translator, count, whole->count));
    return true;
}

static Term picked_exponent(Translator *translator) {
    return term_variable(&translator->algebra, translator->bag->picked);
}

static bool is_picked_prime(const Translator *translator, Symbolic value) {
    return value.kind == SYMBOLIC_PLACE && value.number.count == 1 &&
           linear_as_variable(value.number.pieces[0].value) == translator->bag->picked;
}

// The exponent of a power of the picked prime.
static Term power_exponent(Translator *translator, const Node *node, const Scope *scope) {
    Symbolic value = translate(translator, node, scope);
    if (is_picked_prime(translator, value)) {
        return term_constant(&translator->algebra, 1);
    }
    return value.kind == SYMBOLIC_POWER
               ? value.number
               : symbolic_declined(translator, "that divisor in a game on prime factors").number;
}

static bool is_position(const Node *node, const Scope *scope) {
    const Symbolic *bag = bag_named(node, scope);
    return bag && bag->part == BAG_WHOLE;
}

// `n // q` and `p ** k`, for the picked prime p and a power q of it.
static bool calculate_exponents(Translator *translator, const Node *node, const Scope *scope,
                                Symbolic *result) {
    Algebra *algebra = &translator->algebra;
    const Symbolic *base = scope_find(scope, node->children[0]);
    if (node->operation == OPERATION_POWER && base && is_picked_prime(translator, *base)) {
        Term exponent = translate_number(translator, node->children[1], scope);
        algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, exponent, 0),
                        "a negative exponent");
        *result = (Symbolic){.kind = SYMBOLIC_POWER, .number = exponent};
        return true;
    }
    if (node->operation != OPERATION_DIVIDE || !is_position(node->children[0], scope)) {
        return false;
    }
    Term left = term_sum(algebra, picked_exponent(translator), -1,
                         power_exponent(translator, node->children[1], scope));
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, left, 0),
                    "a division that leaves a remainder");
    Symbolic *item = symbolic_sequence(translator, 1, result);
    if (item) {
        *item = symbolic_number(left);
    }
    result->kind = SYMBOLIC_BAG;
    result->part = PART_REST;
    return true;
}

// `len(factors(n))`, and `count(factors(n), p)` for a prime that a loop has reached.
static bool count_factors(Translator *translator, const Node *node, const Scope *scope,
                          Symbolic *result) {
    const Node *factors = node->children[0];
    const Symbolic *bag =
        node_calls(factors, BUILTIN_FACTORS) ? bag_named(factors->children[0], scope) : NULL;
    if (bag && node->builtin == BUILTIN_LEN) {
        Term exponent = term_variable(&translator->algebra, translator->bag->item);
        *result = symbolic_number(bag_fold(translator, FOLD_SUM, 0, exponent, bag->part));
        return true;
    }
    const Symbolic *prime = bag ? scope_find(scope, node->children[1]) : NULL;
    if (prime && prime->kind == SYMBOLIC_PLACE && prime->part == bag->part) {
        *result = symbolic_number(prime->number);
        return true;
    }
    return false;
}

bool translate_exponents(Translator *translator, const Node *node, const Scope *scope,
                         Symbolic *result) {
    if (node->kind == NODE_BINARY) {
        return calculate_exponents(translator, node, scope, result);
    }
    if (node_calls(node, BUILTIN_LEN) || node_calls(node, BUILTIN_COUNT)) {
        return count_factors(translator, node, scope, result);
    }
    const Node *remainder = node_zero_remainder(node);
    if (!remainder || !is_position(remainder->children[0], scope)) {
        return compare_factored(translator, node, scope, result);
    }
    Term exponent = power_exponent(translator, remainder->children[1], scope);
    Operation operation =
        node->operation == OPERATION_EQUAL ? OPERATION_AT_MOST : OPERATION_GREATER;
    *result = symbolic_truth(truth_exactly(
        term_compare(&translator->algebra, operation, exponent, picked_exponent(translator))));
    return true;
}

// The powers that divide the number are certainly not above it. Of the others nothing is known.
bool exponents_walk(Translator *translator, const Node *node, const Scope *scope,
                    Branches *branches) {
    Algebra *algebra = &translator->algebra;
    const Symbolic *base =
        node_calls(node, BUILTIN_POWERS) ? scope_find(scope, node->children[0]) : NULL;
    if (!base || !is_picked_prime(translator, *base) || !is_position(node->children[1], scope)) {
        return false;
    }
    int variable = algebra_variable(algebra, NULL, false, NO_BOUND);
    Term exponent = term_variable(algebra, variable);
    Truth listed = {algebra->logic.yes, term_compare(algebra, OPERATION_AT_MOST, exponent,
                                                     picked_exponent(translator))};
    *branches = one_choice(translator, variable, listed,
                           (Symbolic){.kind = SYMBOLIC_POWER, .number = exponent});
    return true;
}
