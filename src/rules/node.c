#include "rules/node.h"

#include <string.h>

#include "base/numbers.h"

// More than the longest rules can spell out, so only sharing can reach it.
enum { HEAVIEST_TREE = 1 << 25 };

const char *operation_symbol(Operation operation) {
    static const char *const symbols[] = {
        [OPERATION_NEGATE] = "-",       [OPERATION_INVERT] = "~",   [OPERATION_ADD] = "+",
        [OPERATION_SUBTRACT] = "-",     [OPERATION_MULTIPLY] = "*", [OPERATION_DIVIDE] = "//",
        [OPERATION_REMAINDER] = "%",    [OPERATION_POWER] = "**",   [OPERATION_BIT_AND] = "&",
        [OPERATION_BIT_OR] = "|",       [OPERATION_BIT_XOR] = "^",  [OPERATION_SHIFT_LEFT] = "<<",
        [OPERATION_SHIFT_RIGHT] = ">>", [OPERATION_EQUAL] = "==",   [OPERATION_UNEQUAL] = "!=",
        [OPERATION_LESS] = "<",         [OPERATION_AT_MOST] = "<=", [OPERATION_GREATER] = ">",
        [OPERATION_AT_LEAST] = ">="};
    return symbols[operation];
}

const char *query_name(Query query) {
    static const char *const names[] = {[QUERY_WINS] = "wins",
                                        [QUERY_LOSES] = "loses",
                                        [QUERY_DRAWS] = "draws",
                                        [QUERY_GRUNDY] = "grundy",
                                        [QUERY_VALUE] = "value",
                                        [QUERY_LENGTH] = "length",
                                        [QUERY_COUNT_WINNING_MOVES] = "count_winning_moves",
                                        [QUERY_COUNT_LOSING] = "count_losing"};
    return names[query];
}

Node *node_create(Arena *arena, NodeKind kind, Place place, const Node *const *children,
                  int count) {
    int64_t height = 0;
    int64_t weight = 1;
    for (int i = 0; i < count; i++) {
        if (!children[i]) {
            return NULL;
        }
        height = larger(height, children[i]->height);
        weight += children[i]->weight;
    }
    if (height >= DEEPEST_TREE || weight > HEAVIEST_TREE) {
        task_record(arena->task, FAILURE_INVALID, place,
                    "this expression is nested beyond the limit of 1,000 deep");
        return NULL;
    }
    Node *node = arena_take(arena, sizeof *node + count * sizeof *children);
    if (!node || !task_charge(arena->task, 1)) {
        return NULL;
    }
    const Node **copy = (const Node **)(node + 1);
    for (int i = 0; i < count; i++) {
        copy[i] = children[i];
    }
    *node = (Node){.kind = kind,
                   .place = place,
                   .height = (int)height + 1,
                   .weight = (int)weight,
                   .count = count,
                   .children = copy};
    return node;
}

bool node_any(const Node *node, bool (*test)(const Node *node, const void *data),
              const void *data) {
    if (!node) {
        return false;
    }
    bool found = test(node, data);
    for (int i = 0; i < node->count && !found; i++) {
        found = node_any(node->children[i], test, data);
    }
    return found;
}

static bool is_of_kind(const Node *node, const void *kind) {
    return node->kind == *(const NodeKind *)kind;
}

bool node_has(const Node *node, NodeKind kind) {
    return node_any(node, is_of_kind, &kind);
}

static bool calls(const Node *node, const void *builtin) {
    return node_calls(node, *(const Builtin *)builtin);
}

bool node_has_call(const Node *node, Builtin builtin) {
    return node_any(node, calls, &builtin);
}

static bool is_sequence(const Node *node, const void *unused) {
    (void)unused;
    return node->type && type_is_sequence(node->type);
}

bool node_has_sequence(const Node *node) {
    return node_any(node, is_sequence, NULL);
}

static bool is_variable(const Node *node, const void *variable) {
    return node_is_variable(node, variable);
}

bool node_uses(const Node *node, const Variable *variable) {
    return node_any(node, is_variable, variable);
}

static bool is_variable_of_kind(const Node *node, const void *kind) {
    return node->kind == NODE_VARIABLE && node->variable->kind == *(const VariableKind *)kind;
}

bool node_uses_kind(const Node *node, VariableKind kind) {
    return node_any(node, is_variable_of_kind, &kind);
}

bool node_uses_position(const Node *node) {
    return node_uses_kind(node, VARIABLE_STATE) || node_uses_kind(node, VARIABLE_TURN);
}

static bool binds(const Node *node, const void *variable) {
    return (node->kind == NODE_FOR || node->kind == NODE_LET) &&
           node_uses(node->children[0], variable);
}

bool node_binds(const Node *node, const Variable *variable) {
    return node_any(node, binds, variable);
}

bool node_equal(const Node *first, const Node *second) {
    if (!first || !second || first == second) {
        return first == second;
    }
    // `integer` is as wide as any other member of the union.
    bool same = first->kind == second->kind && first->count == second->count &&
                (first->kind == NODE_STRING
                     ? value_compare(WIDTH_64, &type_string, first->string, second->string) == 0
                     : first->integer == second->integer);
    for (int i = 0; same && i < first->count; i++) {
        same = node_equal(first->children[i], second->children[i]);
    }
    return same;
}

const Node *find_query(const Node *node) {
    if (!node || node->kind == NODE_QUERY ||
        (node->kind == NODE_HELPER && node->helper->asks_solver)) {
        return node;
    }
    const Node *query = NULL;
    for (int i = 0; i < node->count && !query; i++) {
        query = find_query(node->children[i]);
    }
    return query;
}

bool seeks_extreme_by_query(const Node *node) {
    const Node *source = node->children[0];
    if (node_row(node)->origin != FROM_ITEM || source->kind != NODE_COMPREHENSION) {
        return false;
    }
    const Node *last = source->children[source->count - 1];
    return last->kind == NODE_IF && find_query(last) && !find_query(source->children[0]);
}

bool node_is_costly(const Node *node) {
    switch (node->kind) {
    case NODE_COMPREHENSION:
    case NODE_CONCATENATE:
    case NODE_REPEAT:
    case NODE_QUERY:
    case NODE_HELPER:
        return true;
    case NODE_BUILTIN:
        return !node_row(node)->cheap;
    default:
        return false;
    }
}

FoldParts fold_parts(const Node *fold) {
    const Node *passes = fold->children[0];
    const Node *first = passes->children[1];
    return (FoldParts){first->children[0]->variable, first->children[1], passes->children[0],
                       passes->children + 2, passes->count - 2};
}

static bool only_indexes(const Node *node, const Variable *list) {
    bool only = !node_is_variable(node, list);
    int first = node->kind == NODE_INDEX && node_is_variable(node->children[0], list);
    for (int i = first; only && i < node->count; i++) {
        only = only_indexes(node->children[i], list);
    }
    return only;
}

bool fold_updates_in_place(const Node *fold) {
    FoldParts parts = fold_parts(fold);
    const Node *const *arguments = parts.step->children;
    bool updates = node_calls(parts.step, BUILTIN_PUT) && fold->type->kind == TYPE_LIST &&
                   type_is_number(fold->type->items[0]) &&
                   node_is_variable(arguments[0], parts.accumulator) &&
                   only_indexes(arguments[1], parts.accumulator) &&
                   only_indexes(arguments[2], parts.accumulator);
    for (int i = 0; updates && i < parts.clause_count; i++) {
        updates = only_indexes(parts.clauses[i], parts.accumulator);
    }
    return updates;
}

bool name_is_builtin(const char *name) {
    bool is = false;
    for (Builtin builtin = 0; builtin < BUILTIN_NONE; builtin++) {
        is = is || strcmp(name, builtin_name(builtin)) == 0;
    }
    for (Query query = 0; query < QUERY_KINDS; query++) {
        is = is || strcmp(name, query_name(query)) == 0;
    }
    return is;
}
