#include "derive/terms.h"

#include "analysis/needless.h"

enum {
    LARGEST_FACTOR = 1 << 20,
    DEEPEST_TERM = 60, // nodes further down are left as they are, to spare the C stack
};

bool is_more_than_sum(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_BINARY ? node->operation > OPERATION_MULTIPLY
                                     : node->count > 0 && node->kind != NODE_LIST;
}

static void add_term(Deriver *deriver, TermSum *sum, int64_t factor, const Node *term) {
    int i = 0;
    while (i < sum->count && !is_same_tree(deriver, sum->terms[i], term)) {
        i++;
    }
    if (i == MOST_TERMS) {
        sum->is_too_large = true;
        return;
    }
    sum->terms[i] = term;
    sum->factors[i] += factor;
    sum->count += i == sum->count;
}

static bool is_small_literal(const Node *node, uint64_t largest) {
    return node->kind == NODE_INTEGER && magnitude(node->integer) <= largest;
}

void sum_add(Deriver *deriver, TermSum *sum, int64_t factor, const Node *number) {
    const Node *const *sides = number->children;
    bool is_binary = number->kind == NODE_BINARY;
    int literal = is_binary && is_small_literal(sides[1], LARGEST_FACTOR);
    if (magnitude(factor) > LARGEST_FACTOR || magnitude(sum->constant) > INT64_MAX / 2 ||
        number->height > DEEPEST_TERM) {
        sum->is_too_large = true;
    } else if (is_small_literal(number, INT32_MAX)) {
        sum->constant += factor * number->integer;
    } else if (number->kind == NODE_UNARY && number->operation == OPERATION_NEGATE) {
        sum_add(deriver, sum, -factor, sides[0]);
    } else if (is_binary && number->operation <= OPERATION_SUBTRACT) {
        sum_add(deriver, sum, factor, sides[0]);
        sum_add(deriver, sum, number->operation == OPERATION_ADD ? factor : -factor, sides[1]);
    } else if (is_binary && number->operation == OPERATION_MULTIPLY &&
               is_small_literal(sides[literal], LARGEST_FACTOR)) {
        sum_add(deriver, sum, factor * sides[literal]->integer, sides[!literal]);
    } else {
        add_term(deriver, sum, factor, number);
    }
}

int64_t sum_take(TermSum *sum, const Variable *variable) {
    int64_t factor = 0;
    for (int i = 0; i < sum->count; i++) {
        if (sum->terms[i]->kind == NODE_VARIABLE && sum->terms[i]->variable == variable) {
            factor = sum->factors[i];
            sum->factors[i] = 0;
        }
    }
    return factor;
}

const Node *make_operator(Deriver *deriver, const Node *left, Operation operation,
                          const Node *right) {
    return make_node(deriver, (Node){NODE_BINARY, .type = &type_integer, .operation = operation},
                     (const Node *[]){left, right}, 2);
}

// Adds the terms whose factors have that sign to a node or to NULL, or else takes them away.
static const Node *with_terms(Deriver *deriver, const Node *node, const TermSum *sum, int sign) {
    for (int i = 0; i < sum->count; i++) {
        int64_t factor = sign * sum->factors[i];
        if (factor <= 0) {
            continue;
        }
        const Node *term = factor == 1 ? sum->terms[i]
                                       : make_operator(deriver, make_integer(deriver, factor),
                                                       OPERATION_MULTIPLY, sum->terms[i]);
        node = !node ? term
                     : make_operator(deriver, node, sign > 0 ? OPERATION_ADD : OPERATION_SUBTRACT,
                                     term);
    }
    return node;
}

const Node *sum_node(Deriver *deriver, const TermSum *sum) {
    End most = magnitude(sum->constant);
    for (int i = 0; i < sum->count; i++) {
        End size = sum->factors[i] ? interval_magnitude(interval_here(deriver, sum->terms[i])) : 0;
        most = end_add(most, end_multiply(size, magnitude(sum->factors[i])));
    }
    if (sum->is_too_large || most >= FITS_64_BITS / 2) {
        return NULL;
    }
    const Node *gains = with_terms(deriver, NULL, sum, 1);
    const Node *node =
        with_terms(deriver, gains ? gains : make_integer(deriver, sum->constant), sum, -1);
    if (gains && (sum->constant != 0 || node->type != &type_integer)) {
        node = make_operator(deriver, node, sum->constant < 0 ? OPERATION_SUBTRACT : OPERATION_ADD,
                             make_integer(deriver, (int64_t)magnitude(sum->constant)));
    }
    return node;
}

const Node *make_truth(Deriver *deriver, bool holds) {
    return make_node(deriver, (Node){NODE_INTEGER, .type = &type_boolean, .integer = holds}, NULL,
                     0);
}

// The functions below take a node whose children are simple already.

static const Node *simple_sum(Deriver *deriver, const Node *node) {
    TermSum sum = {0};
    sum_add(deriver, &sum, 1, node);
    const Node *collected = sum_node(deriver, &sum);
    return collected && collected->weight < node->weight ? collected : node;
}

static const Node *simple_comparison(Deriver *deriver, const Node *node) {
    Operation operation = node->operation;
    bool swaps = operation == OPERATION_GREATER || operation == OPERATION_AT_LEAST;
    bool is_strict = operation == OPERATION_LESS || operation == OPERATION_GREATER;
    const Node *low = node->children[swaps];
    const Node *high = node->children[!swaps];
    if (low->type != &type_integer || high->type != &type_integer) {
        return node;
    }
    if (operation > OPERATION_UNEQUAL) {
        return shows(deriver, low, is_strict, high)    ? make_truth(deriver, true)
               : shows(deriver, high, !is_strict, low) ? make_truth(deriver, false)
                                                       : node;
    }
    bool are_literals = low->kind == NODE_INTEGER && high->kind == NODE_INTEGER;
    for (int side = 0; !are_literals && side < 2; side++) {
        // Where one side cannot pass the other, the test is of an order, which can limit a loop.
        if (node_uses_kind(node, VARIABLE_STATE) && !node_any(low, is_more_than_sum, NULL) &&
            !node_any(high, is_more_than_sum, NULL) &&
            shows(deriver, node->children[side], 0, node->children[!side])) {
            static const Operation orders[2][2] = {{OPERATION_AT_LEAST, OPERATION_LESS},
                                                   {OPERATION_AT_MOST, OPERATION_GREATER}};
            Node model = *node;
            model.operation = orders[side][operation == OPERATION_UNEQUAL];
            return make_node(deriver, model, node->children, 2);
        }
    }
    return are_literals ? make_truth(deriver, (low->integer == high->integer) ==
                                                  (operation == OPERATION_EQUAL))
                        : node;
}

static const Node *simple_logic(Deriver *deriver, const Node *node) {
    bool is_and = node->kind == NODE_AND;
    Nodes open = {0};
    for (int i = 0; i < node->count; i++) {
        const Node *part = node->children[i];
        if (part->kind != NODE_INTEGER) {
            nodes_add(deriver, &open, part);
        } else if (part->integer != is_and) {
            return part;
        }
    }
    return open.count == 0   ? make_truth(deriver, is_and)
           : open.count == 1 ? open.items[0]
                             : with_children(deriver, node, open.items, open.count);
}

static const Node *simple_extreme(Deriver *deriver, const Node *node) {
    const Node *const *sides = node->children;
    bool are_integers =
        node->count == 2 && sides[0]->type == &type_integer && sides[1]->type == &type_integer;
    for (int low = 0; are_integers && low < 2; low++) {
        if (shows(deriver, sides[low], 0, sides[!low])) {
            return sides[node->builtin == BUILTIN_MIN ? low : !low];
        }
    }
    return node;
}

static bool is_beside_rules(const Node *node, const void *game) {
    return node->kind == NODE_HELPER ||
           (node->kind == NODE_VARIABLE &&
            !((const Game *)game)->parameters[node->variable->slot].in_rules);
}

// The length that a list of the input or one of its rows is declared with, which takes no look-up.
static const Node *declared_length(Deriver *deriver, const Node *node) {
    const Node *list = node->children[0];
    int depth = 0;
    for (; list->kind == NODE_INDEX; list = list->children[0]) {
        depth++;
    }
    if (list->kind != NODE_VARIABLE || list->variable->kind != VARIABLE_PARAMETER) {
        return node;
    }
    const Domain *domain = &deriver->game->parameters[list->variable->slot].domain;
    const Node *length = depth < domain->depth ? domain->lengths[depth].low : NULL;
    return length && length->type == &type_integer &&
                   !node_any(length, is_beside_rules, deriver->game) &&
                   shows(deriver, length, 0, node) && shows(deriver, node, 0, length)
               ? length
               : node;
}

// The length of a slice that has both its ends inside the list.
static const Node *simple_length(Deriver *deriver, const Node *node) {
    const Node *slice = node->children[0];
    if (slice->kind != NODE_SLICE || slice->children[3]->kind != NODE_OMITTED) {
        return declared_length(deriver, node);
    }
    const Node *const *parts = slice->children;
    const Node *zero = make_integer(deriver, 0);
    const Node *whole = declared_length(deriver, with_children(deriver, node, parts, 1));
    const Node *start = parts[1]->kind == NODE_OMITTED ? zero : parts[1];
    const Node *stop = parts[2]->kind == NODE_OMITTED ? whole : parts[2];
    bool is_inside = !node_takes_first(slice) && shows(deriver, zero, 0, start) &&
                     shows(deriver, start, 0, stop) && shows(deriver, stop, 0, whole);
    return is_inside ? simple_sum(deriver, make_operator(deriver, stop, OPERATION_SUBTRACT, start))
                     : node;
}

// An index that does not fail, and does not count from the end, is inside its sequence.
static const Node *simple_index(Deriver *deriver, const Node *node) {
    Node model = *node;
    model.integer = SURE_INDEX;
    return shows(deriver, make_integer(deriver, 0), 0, node->children[1])
               ? make_node(deriver, model, node->children, node->count)
               : node;
}

static const Node *simple_node(Deriver *deriver, const Node *node) {
    const Node *const *children = node->children;
    switch (node->kind) {
    case NODE_UNARY:
    case NODE_BINARY:
        return node->type == &type_integer ? simple_sum(deriver, node) : node;
    case NODE_INDEX:
        return simple_index(deriver, node);
    case NODE_COMPARE:
        return simple_comparison(deriver, node);
    case NODE_NOT:
        return children[0]->kind == NODE_INTEGER ? make_truth(deriver, !children[0]->integer)
                                                 : node;
    case NODE_AND:
    case NODE_OR:
        return simple_logic(deriver, node);
    case NODE_CONDITIONAL: {
        const Node *chosen =
            children[0]->kind == NODE_INTEGER ? children[children[0]->integer ? 1 : 2] : node;
        return chosen->type == node->type ? chosen : node;
    }
    default:
        return node_calls(node, BUILTIN_LEN) ? simple_length(deriver, node)
               : node_calls(node, BUILTIN_MIN) || node_calls(node, BUILTIN_MAX)
                   ? simple_extreme(deriver, node)
                   : node;
    }
}

// Nothing is known of the variables that a comprehension binds. What depends only on the input is
// left whole, so that the code still computes it once.
const Node *simplify_term(Deriver *deriver, const Node *node) {
    if (!node || node->count == 0 || node->type == &type_nothing ||
        deriver->depth >= DEEPEST_TERM || !task_charge(deriver->task, 1) ||
        task_failed(deriver->task) || (node_is_costly(node) && is_constant(deriver, node))) {
        return node;
    }
    Facts *facts = &deriver->frame->facts;
    FactsMark start = facts_mark(facts);
    Nodes children = {0};
    deriver->depth++;
    for (int i = 0; i < node->count; i++) {
        if (node->kind == NODE_CONDITIONAL && i > 0) {
            facts_release(facts, start);
            facts_assume(facts, node->children[0], i == 1);
        }
        nodes_add(deriver, &children, simplify_term(deriver, node->children[i]));
        if (node->kind == NODE_AND || node->kind == NODE_OR) {
            facts_assume(facts, node->children[i], node->kind == NODE_AND);
        }
    }
    facts_release(facts, start);
    const Node *simple = with_children(deriver, node, children.items, children.count);
    simple = task_failed(deriver->task) ? node : simple_node(deriver, simple);
    deriver->depth--;
    return simple;
}
