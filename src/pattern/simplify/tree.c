#include "pattern/simplify/tree.h"

#include <string.h>

#include "pattern/simplify/arithmetic.h"

bool tree_calls(const Node *tree, const char *name) {
    return tree->kind == NODE_CALL && strcmp(tree->name, name) == 0;
}

Use child_use(const Node *parent, Use use, int index) {
    switch (parent->kind) {
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
    case NODE_IF:
        return USE_CONDITION;
    case NODE_CONDITIONAL:
        return index == 0 ? USE_CONDITION : use;
    case NODE_WHERE:
        return index == 0 ? use : USE_VALUE;
    case NODE_DEFINE:
        return index == 2 ? use : USE_VALUE;
    case NODE_COMPREHENSION:
        return index == 0 && use == USE_CONDITIONS ? USE_CONDITION : USE_VALUE;
    default:
        return parent->count == 1 && (tree_calls(parent, "any") || tree_calls(parent, "all") ||
                                      tree_calls(parent, "count"))
                   ? USE_CONDITIONS
                   : USE_VALUE;
    }
}

const Node *tree_replace_all(Arena *arena, const Node *tree, const Node *old, const Node *new) {
    if (!tree || expression_equal(tree, old)) {
        return tree ? new : NULL;
    }
    const Node *result = tree;
    for (int i = 0; tree->weight > old->weight && i < tree->count; i++) {
        const Node *child = tree_replace_all(arena, tree->children[i], old, new);
        result = child == tree->children[i] ? result : tree_with_child(arena, result, i, child);
    }
    return result;
}

int tree_count_occurrences(const Node *tree, const Node *part) {
    int count = expression_equal(tree, part);
    for (int i = 0; tree->weight > part->weight && i < tree->count; i++) {
        count += tree_count_occurrences(tree->children[i], part);
    }
    return count;
}

bool tree_is_literal(const Node *tree, int64_t *value) {
    bool is_negated = node_applies(tree, OPERATION_NEGATE);
    const Node *digits = is_negated ? tree->children[0] : tree;
    if (digits->kind != NODE_INTEGER || magnitude(digits->integer) > LARGEST_OPERAND) {
        return false;
    }
    *value = is_negated ? -digits->integer : digits->integer;
    return true;
}

bool tree_is_truth(const Node *tree) {
    switch (tree->kind) {
    case NODE_COMPARE:
    case NODE_CONTAINS:
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
        return true;
    case NODE_NAME:
        return strcmp(tree->name, "True") == 0 || strcmp(tree->name, "False") == 0;
    case NODE_CONDITIONAL:
        return tree_is_truth(tree->children[1]) && tree_is_truth(tree->children[2]);
    case NODE_WHERE:
        return tree_is_truth(tree->children[0]);
    default:
        return tree_calls(tree, "any") || tree_calls(tree, "all") || tree_calls(tree, "is_prime");
    }
}

static int own_cost(const Node *node) {
    switch (node->kind) {
    case NODE_OMITTED:
    case NODE_COMPREHENSION:
    case NODE_FOR:
        return 0;
    case NODE_CALL:
        return tree_calls(node, "gcd") || tree_calls(node, "xor") ? 4 * SYMBOL_COST
               : tree_calls(node, "ctz")                          ? 3 * SYMBOL_COST
                                                                  : SYMBOL_COST;
    case NODE_INTEGER:
        return SYMBOL_COST + bit_length(magnitude(node->integer)) / 2;
    case NODE_COMPARE:
        return SYMBOL_COST + (node->operation != OPERATION_EQUAL);
    case NODE_UNARY:
        return node->operation == OPERATION_INVERT ? 3 * SYMBOL_COST : SYMBOL_COST;
    case NODE_BINARY:
        return node->operation == OPERATION_BIT_AND    ? 6 * SYMBOL_COST
               : node->operation > OPERATION_BIT_AND   ? 2 * SYMBOL_COST
               : node->operation >= OPERATION_MULTIPLY ? SYMBOL_COST + 1
                                                       : SYMBOL_COST;
    case NODE_CONTAINS:
    case NODE_CONDITIONAL:
        return 2 * SYMBOL_COST;
    default:
        return SYMBOL_COST;
    }
}

int reading_cost(const Node *tree, Use use) {
    bool passes_use_on =
        tree->kind == NODE_CONDITIONAL || tree->kind == NODE_WHERE || tree->kind == NODE_DEFINE;
    bool lacks_comparison = use == USE_CONDITIONS ? tree->kind != NODE_COMPREHENSION
                                                  : use == USE_CONDITION && !tree_is_truth(tree);
    int cost = own_cost(tree) + (lacks_comparison && !passes_use_on ? 3 * SYMBOL_COST : 0);
    bool takes_numbers = tree->kind == NODE_BINARY || tree->kind == NODE_COMPARE;
    for (int i = 0; i < tree->count; i++) {
        cost += reading_cost(tree->children[i], child_use(tree, use, i)) +
                (takes_numbers && tree_is_truth(tree->children[i]) ? SYMBOL_COST : 0);
    }
    return cost;
}
