// Translates an expression by the kind of its node.
#include "prove/translate/window.h"

enum { DEEPEST_TRANSLATION = 300 };

static Symbolic look_up(Translator *translator, const Node *node, const Scope *scope) {
    const Symbolic *value = scope_find(scope, node);
    if (!value && node->variable->kind == VARIABLE_PARAMETER) {
        return domain_parameter(translator, node->variable->slot);
    }
    return value ? *value : symbolic_declined(translator, "that use of a variable");
}

// `a % b == 0`, where a clause chooses b, is bounded as divisibility. False for other comparisons.
static bool compare_by_division(Translator *translator, const Node *node, const Scope *scope,
                                Truth *result) {
    Algebra *algebra = &translator->algebra;
    const Node *left = node_zero_remainder(node);
    if (!left || left->children[1]->kind != NODE_VARIABLE) {
        return false;
    }
    Term divisor = translate_number(translator, left->children[1], scope);
    int64_t low = 0;
    int64_t high = 0;
    if (divisor.count != 1 || algebra_is_fixed(algebra, divisor.pieces[0].value) ||
        term_range(algebra, divisor, &low, &high)) {
        return false;
    }
    Term number = term_magnitude(algebra, translate_number(translator, left->children[0], scope));
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_UNEQUAL, divisor, 0),
                    "a division by zero");
    Truth zero = truth_exactly(term_compare_constant(algebra, OPERATION_EQUAL, number, 0));
    Truth divides = truth_or(&algebra->logic, zero,
                             family_divides(translator, term_magnitude(algebra, divisor), number));
    *result = node->operation == OPERATION_EQUAL ? divides : truth_not(&algebra->logic, divides);
    return true;
}

static Truth compare(Translator *translator, const Node *node, const Scope *scope) {
    Truth result;
    if (compare_by_division(translator, node, scope, &result)) {
        return result;
    }
    Symbolic first = translate(translator, node->children[0], scope);
    Symbolic second = translate(translator, node->children[1], scope);
    return truth_exactly(symbolic_compare(translator, node->operation, first, second));
}

// Each operand is evaluated only where those before it did not decide.
static Truth connect(Translator *translator, const Node *node, const Scope *scope) {
    Logic *logic = translator_logic(translator);
    bool conjunction = node->kind == NODE_AND;
    Truth result = truth_exactly(conjunction ? logic->yes : logic->no);
    for (int i = 0; i < node->count; i++) {
        const Fact *open = conjunction ? result.may : fact_not(logic, result.must);
        if (open == logic->no) {
            break;
        }
        const Fact *outer = translator_enter(translator, open);
        Truth operand = translate_truth(translator, node->children[i], scope);
        translator->algebra.path = outer;
        result = conjunction ? truth_and(logic, result, operand) : truth_or(logic, result, operand);
    }
    return result;
}

static Symbolic choose(Translator *translator, const Node *node, const Scope *scope) {
    Logic *logic = translator_logic(translator);
    Truth sides[2] = {translate_truth(translator, node->children[0], scope)};
    sides[1] = truth_not(logic, sides[0]);
    Symbolic values[2];
    for (int i = 0; i < 2; i++) {
        if (sides[i].must == logic->yes) {
            return translate(translator, node->children[1 + i], scope);
        }
    }
    for (int i = 0; i < 2; i++) {
        const Fact *outer = translator_enter(translator, sides[i].may);
        values[i] = translate(translator, node->children[1 + i], scope);
        translator->algebra.path = outer;
    }
    if (node->type->kind == TYPE_BOOLEAN) {
        Truth first = truth_and(logic, sides[0], as_truth(translator, values[0]));
        Truth second = truth_and(logic, sides[1], as_truth(translator, values[1]));
        return symbolic_truth(truth_or(logic, first, second));
    }
    return symbolic_choose(translator, as_fact(translator, sides[0]), values[0], values[1]);
}

// The scope in which a helper's body is evaluated for a call.
static const Scope *translate_arguments(Translator *translator, const Node *call,
                                        const Scope *scope) {
    if (call->helper->asks_solver) {
        algebra_decline(&translator->algebra, "a helper that asks the solver");
    }
    const Scope *inner = NULL;
    for (int i = 0; i < call->count; i++) {
        Symbolic argument = translate(translator, call->children[i], scope);
        inner = scope_with(translator, inner, &call->helper->arguments[i], argument);
    }
    return inner;
}

static Symbolic call_helper(Translator *translator, const Node *node, const Scope *scope) {
    if (node->helper->recursive) {
        return symbolic_declined(translator, "a recursive helper");
    }
    return translate(translator, node->helper->body, translate_arguments(translator, node, scope));
}

// Whether a node is `a % m` or `a & m - 1` for a literal m, and which; otherwise 0.
static int64_t literal_modulus(const Node *node) {
    enum { LARGEST = 30 };
    if (node->kind != NODE_BINARY || node->children[1]->kind != NODE_INTEGER) {
        return 0;
    }
    int64_t literal = node->children[1]->integer;
    if (node->operation == OPERATION_BIT_AND) {
        return literal == 1 ? 2 : 0;
    }
    return node->operation == OPERATION_REMAINDER && literal >= 2 && literal <= LARGEST ? literal
                                                                                        : 0;
}

// A product's remainder needs only those of its factors, and one digit needs no shift.
static Term remainder_of(Translator *translator, const Node *node, const Scope *scope,
                         int64_t modulus) {
    Algebra *algebra = &translator->algebra;
    bool binary = node->kind == NODE_BINARY;
    Term number;
    if (binary && node->operation == OPERATION_MULTIPLY &&
        node->children[0]->kind != NODE_INTEGER && node->children[1]->kind != NODE_INTEGER) {
        Term first = remainder_of(translator, node->children[0], scope, modulus);
        number = term_binary(algebra, OPERATION_MULTIPLY, first,
                             remainder_of(translator, node->children[1], scope, modulus));
    } else if (binary && node->operation == OPERATION_SHIFT_RIGHT && modulus == 2 &&
               node->children[1]->kind != NODE_INTEGER) {
        Term bits = translate_number(translator, node->children[0], scope);
        Term place = term_binary(algebra, OPERATION_SHIFT_LEFT, term_constant(algebra, 1),
                                 translate_number(translator, node->children[1], scope));
        number = term_of_fact(
            algebra,
            term_compare_constant(algebra, OPERATION_UNEQUAL,
                                  term_binary(algebra, OPERATION_BIT_AND, bits, place), 0));
    } else if (!binary || node->operation != OPERATION_DIVIDE ||
               !numeral_digit(translator, node, scope, modulus, &number)) {
        number = translate_number(translator, node, scope);
    }
    return term_binary(algebra, OPERATION_REMAINDER, number, term_constant(algebra, modulus));
}

static Term calculate(Translator *translator, const Node *node, const Scope *scope) {
    Algebra *algebra = &translator->algebra;
    if (literal_modulus(node)) {
        return remainder_of(translator, node->children[0], scope, literal_modulus(node));
    }
    Term first = translate_number(translator, node->children[0], scope);
    if (node->kind == NODE_UNARY) {
        return term_times(algebra, first, -1, node->operation == OPERATION_INVERT ? -1 : 0);
    }
    Term second = translate_number(translator, node->children[1], scope);
    Term nonlinear;
    return nonlinear_binary(translator, node->operation, first, second, &nonlinear)
               ? nonlinear
               : term_binary(algebra, node->operation, first, second);
}

// Whether a sequence is better left as its expression. It may be very long, or its length vary.
static bool is_deferred(const Node *node) {
    if (node->kind == NODE_CONDITIONAL) {
        return node->type->kind == TYPE_LIST;
    }
    return node->kind == NODE_RANGE || node->kind == NODE_COMPREHENSION || node_lists_numbers(node);
}

// The sequence is walked once here, to note the errors that building it can raise.
static Symbolic defer(Translator *translator, const Node *node, const Scope *scope) {
    translate_each_item(translator, node, scope, WALK_AS_SET);
    return (Symbolic){.kind = SYMBOLIC_DEFERRED, .node = node, .scope = scope};
}

static bool translate_in_view(Translator *translator, const Node *node, const Scope *scope,
                              Symbolic *result) {
    if (translator->view == VIEW_PRIME_COUNT) {
        return translate_factored(translator, node, scope, result);
    }
    if (translator->window) {
        return translate_bag_fold(translator, node, scope, result) ||
               translate_sameness(translator, node, scope, result) ||
               translate_chain(translator, node, scope, result);
    }
    return translator->bag &&
           (translate_bag_fold(translator, node, scope, result) ||
            (translator->view == VIEW_BAG ? translate_bag(translator, node, scope, result)
                                          : translate_exponents(translator, node, scope, result)));
}

static Symbolic translate_kind(Translator *translator, const Node *node, const Scope *scope) {
    Symbolic special = {0};
    if (translate_in_view(translator, node, scope, &special)) {
        return special;
    }
    Term number;
    if (translate_numeral(translator, node, scope, &number)) {
        return symbolic_number(number);
    }
    switch (node->kind) {
    case NODE_VARIABLE:
        return look_up(translator, node, scope);
    case NODE_UNARY:
    case NODE_BINARY:
        return symbolic_number(calculate(translator, node, scope));
    case NODE_COMPARE:
        return symbolic_truth(compare(translator, node, scope));
    case NODE_CONTAINS:
        return symbolic_truth(translate_membership(
            translator, translate(translator, node->children[0], scope), node->children[1], scope));
    case NODE_NOT:
        return symbolic_truth(truth_not(translator_logic(translator),
                                        translate_truth(translator, node->children[0], scope)));
    case NODE_AND:
    case NODE_OR:
        return symbolic_truth(connect(translator, node, scope));
    case NODE_CONDITIONAL:
        return choose(translator, node, scope);
    case NODE_HELPER:
        return call_helper(translator, node, scope);
    case NODE_BUILTIN:
        if (node->builtin == BUILTIN_LET) {
            const Node *named = node->children[0];
            return translate(translator, named->children[0],
                             scope_with_lets(translator, scope, clauses_of(named)));
        }
        return type_is_number(node->type) ? translate_builtin_call(translator, node, scope)
                                          : translate_items(translator, node, scope);
    default:
        return translate_items(translator, node, scope);
    }
}

// A nonlinear number must not depend on a variable that is bound inside the move's own quantifiers.
static bool may_quantify(const Node *node) {
    return node->kind == NODE_CONTAINS || node_row(node)->group == CLASS_FOLD;
}

Symbolic translate(Translator *translator, const Node *node, const Scope *scope) {
    if (translator->depth >= DEEPEST_TRANSLATION || translator_failed(translator)) {
        return symbolic_declined(translator, "an expression that is nested so deeply");
    }
    if (node->kind == NODE_INTEGER && node->integer < SMALLEST_BIG_INTEGER &&
        node->integer > -SMALLEST_BIG_INTEGER) {
        return symbolic_of_value(translator, node->type, integer_value(node->integer));
    }
    translator->depth++;
    Symbolic result;
    bool bounds_nonlinear = translator->bounds_nonlinear;
    translator->bounds_nonlinear = bounds_nonlinear && !may_quantify(node);
    bool local = node->kind == NODE_VARIABLE && node->variable->kind != VARIABLE_PARAMETER;
    if (is_deferred(node) && !(translator->window && uses_chain(node, scope))) {
        result = defer(translator, node, scope);
    } else if (local || !translate_known_value(translator, node, scope, &result)) {
        result = translate_kind(translator, node, scope);
    }
    translator->bounds_nonlinear = bounds_nonlinear;
    translator->depth--;
    return result;
}

Term translate_number(Translator *translator, const Node *node, const Scope *scope) {
    return as_number(translator, translate(translator, node, scope));
}

Truth translate_truth(Translator *translator, const Node *node, const Scope *scope) {
    return as_truth(translator, translate(translator, node, scope));
}
