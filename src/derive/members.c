// Spells a loop over the members of a mask as `for i in range(N) if m >> i & 1`, which builds no
// list and visits only the bits that are set.
#include "analysis/bits.h"
#include "derive/deriver.h"

static bool is_bit_test(const Node *node, const void *unused) {
    (void)unused;
    return node->type == &type_boolean && node_tests_bit(node, &(BitTest){0});
}

bool tests_bits(const Node *node) {
    return node_any(node, is_bit_test, NULL);
}

// Whether a node is like `[i for i in range(N) if m >> i & 1]`, and cannot fail.
static bool lists_members(Deriver *deriver, const Node *node) {
    return node->kind == NODE_COMPREHENSION && node->count == 3 && tests_bits(node->children[2]) &&
           !node_any(node->children[0], takes_work, NULL) && is_total(deriver, node);
}

static void add_substituted(Deriver *deriver, Nodes *result, Nodes clauses, const Node *variable,
                            const Node *value) {
    for (int i = 0; i < clauses.count; i++) {
        nodes_add(deriver, result, substitute(deriver, clauses.items[i], variable, value));
    }
}

// The list may occur again inside its own loop, so it gets new variables.
static Nodes fuse(Deriver *deriver, const Node *target, const Node *list, Nodes rest) {
    Nodes own = {0};
    Nodes fresh = {0};
    add_bound_variables(deriver, &own, list);
    bool is_named = false;
    for (int i = 0; i < own.count; i++) {
        const Variable *variable = own.items[i]->variable;
        bool is_item = target->kind == NODE_VARIABLE && target->type == variable->type &&
                       node_is_variable(list->children[0], variable);
        nodes_add(deriver, &fresh,
                  is_item ? target : make_local(deriver, variable->name, variable->type));
        is_named |= is_item;
    }
    list = substitute_all(deriver, list, own, fresh);
    Nodes result = {0};
    nodes_add_all(deriver, &result, list->children + 1, list->count - 1);
    if (!is_named) {
        nodes_add(deriver, &result, make_clause(deriver, NODE_LET, target, list->children[0]));
    }
    nodes_add_all(deriver, &result, rest.items, rest.count);
    return result;
}

// Whether a variable is used other than as all that a `for` goes through.
static bool is_held(const Node *node, const Variable *list) {
    bool is = node_is_variable(node, list);
    for (int i = 0; !is && i < node->count; i++) {
        is = !(node->kind == NODE_FOR && node_is_variable(node->children[i], list)) &&
             is_held(node->children[i], list);
    }
    return is;
}

static Nodes respell_tuples(Deriver *deriver, const Node *target, const Node *source, Nodes rest) {
    const Node *const *names = target->children;
    const Node *list = source->children[0];
    Nodes result = {0};
    if (node_calls(source, BUILTIN_ENUMERATE) && list->kind == NODE_VARIABLE &&
        is_constant(deriver, source) && source->children[1]->kind == NODE_INTEGER) {
        const Node *first = source->children[1];
        const Node *last = make_sum(deriver, FILL(deriver, "len(A) - 1", list), 1, first);
        nodes_add(deriver, &result,
                  make_clause(deriver, NODE_FOR, names[0], FILL(deriver, "A..B", first, last)));
        add_substituted(deriver, &result, rest, names[1],
                        FILL(deriver, "A[B]", list, make_sum(deriver, names[0], -1, first)));
    } else if (node_calls(source, BUILTIN_COMBINATIONS) && list->kind == NODE_RANGE &&
               node_is_integer(source->children[1], 2) && is_total(deriver, list)) {
        const Node *later = FILL(deriver, "A + 1..B", names[0], list->children[1]);
        nodes_add(deriver, &result, make_clause(deriver, NODE_FOR, names[0], list));
        nodes_add(deriver, &result, make_clause(deriver, NODE_FOR, names[1], later));
        nodes_add_all(deriver, &result, rest.items, rest.count);
    }
    return result;
}

Nodes respell_members(Deriver *deriver, Nodes clauses) {
    const Node *clause = clauses.items[0];
    const Node *target = clause->children[0];
    const Node *source = clause->children[1];
    Nodes rest = {clauses.items + 1, clauses.count - 1, clauses.count - 1};
    Nodes result = {0};
    if (clause->kind == NODE_FOR && source->kind == NODE_BUILTIN && target->count == 2 &&
        target->children[0]->kind == NODE_VARIABLE && target->children[1]->kind == NODE_VARIABLE &&
        rest.items[0]->kind == NODE_IF && tests_bits(rest.items[0])) {
        return respell_tuples(deriver, target, source, rest);
    }
    const Node *list = source->kind == NODE_HELPER && node_uses_kind(source, VARIABLE_STATE) &&
                               tests_bits(source->helper->body)
                           ? inline_call(deriver, source)
                           : source;
    if (!list || !lists_members(deriver, list)) {
        return result;
    }
    if (clause->kind == NODE_FOR) {
        return fuse(deriver, target, list, rest);
    }
    bool is_kept = target->kind != NODE_VARIABLE;
    for (int i = 0; !is_kept && i < rest.count; i++) {
        is_kept = is_held(rest.items[i], target->variable);
    }
    if (!is_kept) {
        add_substituted(deriver, &result, rest, target, source);
    }
    return result;
}
