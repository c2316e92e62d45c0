// The builtin functions that give a number or a truth.
#include "prove/translate/translator.h"

#include "base/numbers.h"

enum { LARGEST_GCD_OPERAND = 1000 };

static Symbolic decline_call(Translator *translator, const Node *node) {
    (void)task_unable(translator_logic(translator)->task, "the prover does not cover %s() here",
                      builtin_name(node->builtin));
    return symbolic_number((Term){0});
}

static Truth quantify(Translator *translator, const Node *node, const Scope *scope) {
    Logic *logic = translator_logic(translator);
    bool all = node->builtin == BUILTIN_ALL;
    Branches branches = translate_each_item(translator, node->children[0], scope, WALK_AS_SET);
    Truth found = truth_exactly(logic->no);
    for (int i = 0; i < branches.count; i++) {
        Branch branch = branches.items[i];
        Truth item = as_truth(translator, branch.item);
        Truth here = truth_and(logic, branch.condition, all ? truth_not(logic, item) : item);
        found = truth_or(logic, found, truth_exists(logic, branch.variables, here));
    }
    return all ? truth_not(logic, found) : found;
}

// What one item adds to a sum, a count or an xor. `sought` is the item that `count` counts.
static Term contribution(Translator *translator, Builtin builtin, Symbolic item, Symbolic sought) {
    Algebra *algebra = &translator->algebra;
    switch (builtin) {
    case BUILTIN_LEN:
        return term_constant(algebra, 1);
    case BUILTIN_COUNT_TRUE:
        return term_of_fact(algebra, as_fact(translator, as_truth(translator, item)));
    case BUILTIN_COUNT:
        return term_of_fact(algebra, symbolic_compare(translator, OPERATION_EQUAL, item, sought));
    default:
        return as_number(translator, item);
    }
}

static Symbolic accumulate(Translator *translator, const Node *node, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    Branches branches = translate_each_item(translator, node->children[0], scope, WALK_IN_ORDER);
    Symbolic sought = {0};
    if (node->builtin == BUILTIN_COUNT) {
        sought = translate(translator, node->children[1], scope);
        if (node->children[0]->type->kind == TYPE_STRING && sought.count != 1) {
            return decline_call(translator, node);
        }
    }
    Operation operation = node->builtin == BUILTIN_XOR ? OPERATION_BIT_XOR : OPERATION_ADD;
    Term zero = term_constant(algebra, 0);
    Term total = zero;
    for (int i = 0; i < branches.count; i++) {
        Branch branch = branches.items[i];
        Term added = contribution(translator, node->builtin, branch.item, sought);
        added = term_choose(algebra, as_fact(translator, branch.condition), added, zero);
        total = term_binary(algebra, operation, total, added);
    }
    return symbolic_number(total);
}

static Term extreme(Algebra *algebra, Builtin builtin, Term first, Term second) {
    return builtin == BUILTIN_MIN || builtin == BUILTIN_MIN_OF
               ? term_minimum(algebra, first, second)
               : term_maximum(algebra, first, second);
}

static Symbolic extreme_item(Translator *translator, const Node *node, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    Branches branches = translate_each_item(translator, node->children[0], scope, WALK_IN_ORDER);
    Term best = node->count > 1 ? translate_number(translator, node->children[1], scope)
                                : term_constant(algebra, 0);
    const Fact *some = logic->no;
    for (int i = 0; i < branches.count; i++) {
        const Fact *present = as_fact(translator, branches.items[i].condition);
        Term item = as_number(translator, branches.items[i].item);
        Term better = term_choose(algebra, some, extreme(algebra, node->builtin, best, item), item);
        best = term_choose(algebra, present, better, best);
        some = fact_or(logic, some, present);
    }
    if (node->count == 1) {
        algebra_require(algebra, some, "the least or largest item of an empty list");
    }
    return symbolic_number(best);
}

static Symbolic extreme_argument(Translator *translator, const Node *node, const Scope *scope) {
    Term best = translate_number(translator, node->children[0], scope);
    for (int i = 1; i < node->count; i++) {
        Term next = translate_number(translator, node->children[i], scope);
        best = extreme(&translator->algebra, node->builtin, best, next);
    }
    return symbolic_number(best);
}

// With one operand a constant, the other matters only by its remainder.
static Symbolic common_divisor(Translator *translator, const Node *node, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    Term first = translate_number(translator, node->children[0], scope);
    Term second = translate_number(translator, node->children[1], scope);
    int64_t constant = 0;
    Term other = term_as_constant(first, &constant) ? second : first;
    if (constant == 0) {
        other = first;
        term_as_constant(second, &constant);
    }
    if (constant <= 0 || constant > LARGEST_GCD_OPERAND) {
        return translator->bounds_nonlinear
                   ? symbolic_number(nonlinear_common_divisor(translator, first, second))
                   : decline_call(translator, node);
    }
    Term remainder =
        term_binary(algebra, OPERATION_REMAINDER, other, term_constant(algebra, constant));
    Pieces pieces = {0};
    for (int64_t i = 0; i < constant; i++) {
        pieces_add(algebra, &pieces, term_compare_constant(algebra, OPERATION_EQUAL, remainder, i),
                   linear_constant((int64_t)greatest_common_divisor(i, constant)));
    }
    return symbolic_number(pieces_finish(algebra, &pieces));
}

// `ord(c)` or `int(c)` of one character.
static Symbolic character_value(Translator *translator, const Node *node, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    Symbolic text = as_items(translator, translate(translator, node->children[0], scope));
    bool digit = node->builtin == BUILTIN_INT;
    if (text.count != 1 || (digit && !node_is_integer(node->children[1], 10))) {
        return decline_call(translator, node);
    }
    Term value = term_times(algebra, as_number(translator, text.items[0]), 1, digit ? -'0' : 0);
    if (digit) {
        algebra_require(algebra,
                        fact_and(&algebra->logic,
                                 term_compare_constant(algebra, OPERATION_AT_LEAST, value, 0),
                                 term_compare_constant(algebra, OPERATION_AT_MOST, value, 9)),
                        "int() of a character that is no digit");
    }
    return symbolic_number(value);
}

Symbolic translate_builtin_call(Translator *translator, const Node *node, const Scope *scope) {
    switch (node->builtin) {
    case BUILTIN_ABS:
        return symbolic_number(term_magnitude(
            &translator->algebra, translate_number(translator, node->children[0], scope)));
    case BUILTIN_ORD:
    case BUILTIN_INT:
        return character_value(translator, node, scope);
    case BUILTIN_GCD:
        return common_divisor(translator, node, scope);
    case BUILTIN_IS_PRIME:
        return symbolic_truth(
            family_is_prime(translator, translate_number(translator, node->children[0], scope)));
    case BUILTIN_ANY:
    case BUILTIN_ALL:
        return symbolic_truth(quantify(translator, node, scope));
    case BUILTIN_LEN:
    case BUILTIN_SUM:
    case BUILTIN_XOR:
    case BUILTIN_COUNT_TRUE:
    case BUILTIN_COUNT:
        return accumulate(translator, node, scope);
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF:
        return extreme_item(translator, node, scope);
    case BUILTIN_MIN:
    case BUILTIN_MAX:
        return extreme_argument(translator, node, scope);
    default:
        return decline_call(translator, node);
    }
}
