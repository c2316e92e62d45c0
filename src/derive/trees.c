#include <string.h>

#include "derive/deriver.h"

enum { LIGHT_ARGUMENT = 32 }; // in nodes

// Stands in for a node that could not be made, and can be read like a variable or a clause.
static const Variable failed_variable = {"", VARIABLE_LOCAL, 0, &type_nothing};
static const Node failed_node;
static const Node *const failed_children[] = {&failed_node, &failed_node, &failed_node,
                                              &failed_node};
static const Node failed_node = {.kind = NODE_OMITTED,
                                 .children = failed_children,
                                 .type = &type_nothing,
                                 .variable = &failed_variable};

void nodes_add(Deriver *deriver, Nodes *nodes, const Node *node) {
    if (nodes->count == nodes->capacity) {
        int capacity = 2 * nodes->count + 8;
        const Node **items = arena_allocate(&deriver->scratch, capacity, sizeof *items);
        if (!items) {
            return;
        }
        for (int i = 0; i < nodes->count; i++) {
            items[i] = nodes->items[i];
        }
        *nodes = (Nodes){items, nodes->count, capacity};
    }
    nodes->items[nodes->count++] = node;
}

void nodes_add_all(Deriver *deriver, Nodes *nodes, const Node *const *items, int count) {
    for (int i = 0; i < count; i++) {
        nodes_add(deriver, nodes, items[i]);
    }
}

const Node *fill(Deriver *deriver, const char *template, const Node *const *holes) {
    if (task_failed(deriver->task)) {
        return &failed_node;
    }
    const Node *tree = expression_fill(deriver->arena, template, "ABCDEF", holes);
    const Node *typed = game_type_tree(deriver->game, tree, &deriver->frame->slot_count);
    return typed ? typed : &failed_node;
}

const Node *make_node(Deriver *deriver, Node model, const Node *const *children, int count) {
    Place place = model.place.line > 0 ? model.place : deriver->place;
    Node *node = node_create(deriver->arena, model.kind, place, children, count);
    if (!node || task_failed(deriver->task)) {
        return &failed_node;
    }
    node->type = model.type;
    node->original = model.original;
    node->integer = model.integer; // as wide as any other member of the union
    return node;
}

const Node *with_children(Deriver *deriver, const Node *node, const Node *const *children,
                          int count) {
    if (count == node->count &&
        (count == 0 || memcmp(children, node->children, count * sizeof *children) == 0)) {
        return node;
    }
    Node model = *node;
    model.original = NULL;
    return make_node(deriver, model, children, count);
}

const Node *with_original(Deriver *deriver, const Node *node, const Node *original) {
    Node model = *node;
    model.original = original;
    model.place = node->place.line > 0 ? node->place : original->place;
    return make_node(deriver, model, node->children, node->count);
}

const Node *make_integer(Deriver *deriver, int64_t integer) {
    return make_node(deriver, (Node){NODE_INTEGER, .type = &type_integer, .integer = integer}, NULL,
                     0);
}

const Node *make_variable(Deriver *deriver, const Variable *variable) {
    Node model = {NODE_VARIABLE, .type = variable->type, .variable = variable};
    return make_node(deriver, model, NULL, 0);
}

const Node *make_local(Deriver *deriver, const char *name, const Type *type) {
    Variable *variable = type ? arena_take(deriver->arena, sizeof *variable) : NULL;
    if (!variable) {
        return &failed_node;
    }
    *variable = (Variable){name, VARIABLE_LOCAL, deriver->frame->slot_count++, type};
    return make_variable(deriver, variable);
}

const Node *make_tuple(Deriver *deriver, Nodes items) {
    const Type **types = arena_allocate(&deriver->scratch, items.count + 1, sizeof *types);
    for (int i = 0; types && i < items.count; i++) {
        types[i] = items.items[i]->type;
    }
    const Type *type = types ? type_tuple(game_types(deriver->game), types, items.count) : NULL;
    return make_node(deriver, (Node){NODE_LIST, .type = type}, items.items, items.count);
}

const Node *make_clause(Deriver *deriver, NodeKind kind, const Node *first, const Node *source) {
    return make_node(deriver, (Node){.kind = kind}, (const Node *[]){first, source},
                     source ? 2 : 1);
}

const Type *list_type(Deriver *deriver, const Type *item) {
    const Type *type = type_list(game_types(deriver->game), item);
    return type ? type : &type_nothing;
}

const Node *make_comprehension(Deriver *deriver, const Node *item, Nodes clauses) {
    Nodes children = {0};
    nodes_add(deriver, &children, item);
    nodes_add_all(deriver, &children, clauses.items, clauses.count);
    return make_node(deriver, (Node){NODE_COMPREHENSION, .type = list_type(deriver, item->type)},
                     children.items, children.count);
}

static bool is_small_literal(const Node *node) {
    return node->kind == NODE_INTEGER && node->integer > INT32_MIN && node->integer < INT32_MAX;
}

// Adds the literal at the end of a sum to `*total`, and returns the rest, which is NULL for none.
static const Node *take_literal(const Node *sum, int sign, int64_t *total) {
    if (is_small_literal(sum)) {
        *total += sign * sum->integer;
        return NULL;
    }
    if (sum->kind != NODE_BINARY || sum->operation > OPERATION_SUBTRACT ||
        !is_small_literal(sum->children[1])) {
        return sum;
    }
    *total += (sum->operation == OPERATION_ADD ? sign : -sign) * sum->children[1]->integer;
    return take_literal(sum->children[0], sign, total);
}

static const Node *make_operation(Deriver *deriver, const Node *left, int sign, const Node *right) {
    Node model = {NODE_BINARY, .type = &type_integer,
                  .operation = sign > 0 ? OPERATION_ADD : OPERATION_SUBTRACT};
    return make_node(deriver, model, (const Node *[]){left, right}, 2);
}

const Node *make_sum(Deriver *deriver, const Node *first, int sign, const Node *second) {
    if (task_failed(deriver->task)) {
        return &failed_node;
    }
    int64_t total = 0;
    first = take_literal(first, 1, &total);
    second = take_literal(second, sign, &total);
    if (!first && (!second || sign < 0)) {
        first = make_integer(deriver, total);
        total = 0;
    }
    const Node *sum = !first    ? second
                      : !second ? first
                                : make_operation(deriver, first, sign, second);
    int side = total < 0 ? -1 : 1;
    return total == 0 ? sum
                      : make_operation(deriver, sum, side, make_integer(deriver, side * total));
}

const Node *make_shifted(Deriver *deriver, const Node *number, int64_t shift) {
    return make_sum(deriver, number, 1, make_integer(deriver, shift));
}

const Node *make_negation(Deriver *deriver, const Node *condition) {
    Node model = *condition;
    model.original = NULL;
    if (condition->kind == NODE_NOT) {
        return condition->children[0];
    }
    if (condition->kind == NODE_COMPARE && condition->operation <= OPERATION_UNEQUAL) {
        model.operation = model.operation == OPERATION_EQUAL ? OPERATION_UNEQUAL : OPERATION_EQUAL;
        return make_node(deriver, model, condition->children, 2);
    }
    if (condition->kind != NODE_AND && condition->kind != NODE_OR) {
        return FILL(deriver, "not A", condition);
    }
    Nodes parts = {0};
    for (int i = 0; i < condition->count; i++) {
        nodes_add(deriver, &parts, make_negation(deriver, condition->children[i]));
    }
    model.kind = model.kind == NODE_AND ? NODE_OR : NODE_AND;
    return make_node(deriver, model, parts.items, parts.count);
}

const Node *make_guarded(Deriver *deriver, const Node *value, Nodes conditions,
                         const Node *otherwise) {
    if (conditions.count == 0) {
        return value;
    }
    const Node *all = conditions.count == 1
                          ? conditions.items[0]
                          : make_node(deriver, (Node){NODE_AND, .type = &type_boolean},
                                      conditions.items, conditions.count);
    return FILL(deriver, "A if B else C", value, all, otherwise);
}

const Node *transform(Deriver *deriver, const Node *node, Replacer replace, void *data) {
    if (!task_charge(deriver->task, 1) || task_failed(deriver->task)) {
        return node;
    }
    const Node *replacement = replace(data, node);
    if (replacement) {
        return replacement;
    }
    Nodes children = {0};
    for (int i = 0; i < node->count; i++) {
        nodes_add(deriver, &children, transform(deriver, node->children[i], replace, data));
    }
    return with_children(deriver, node, children.items, children.count);
}

static int find_variable(Nodes variables, const Node *node) {
    for (int i = 0; node->kind == NODE_VARIABLE && i < variables.count; i++) {
        if (variables.items[i]->variable == node->variable) {
            return i;
        }
    }
    return -1;
}

typedef struct {
    Deriver *deriver;
    Nodes from;
    Nodes to;
    bool renames;
} Substitution;

static const Node *replace_variable(void *data, const Node *node) {
    Substitution *substitution = data;
    Deriver *deriver = substitution->deriver;
    int index = find_variable(substitution->from, node);
    if (index >= 0 && index < substitution->to.count) {
        return substitution->to.items[index];
    }
    if (!substitution->renames || node->kind != NODE_VARIABLE ||
        node->variable->kind != VARIABLE_LOCAL) {
        return NULL;
    }
    const Node *renamed = make_local(deriver, node->variable->name, node->variable->type);
    nodes_add(deriver, &substitution->from, node);
    nodes_add(deriver, &substitution->to, renamed);
    return renamed;
}

const Node *substitute(Deriver *deriver, const Node *node, const Node *variable,
                       const Node *value) {
    return substitute_all(deriver, node, (Nodes){&variable, 1, 1}, (Nodes){&value, 1, 1});
}

const Node *substitute_all(Deriver *deriver, const Node *node, Nodes from, Nodes to) {
    return transform(deriver, node, replace_variable, &(Substitution){deriver, from, to, false});
}

const Node *with_new_locals(Deriver *deriver, const Node *node, Nodes from, Nodes to) {
    return transform(deriver, node, replace_variable, &(Substitution){deriver, from, to, true});
}

bool takes_work(const Node *node, const void *unused) {
    (void)unused;
    return node_is_costly(node) && (node->kind != NODE_HELPER || node->count > 0);
}

const Node *inline_call(Deriver *deriver, const Node *call) {
    if (call->kind != NODE_HELPER || call->count == 0 || call->helper->recursive ||
        call->helper->asks_solver || call->helper->is_derived) {
        return NULL;
    }
    Nodes from = {0};
    Nodes to = {0};
    for (int i = 0; i < call->count; i++) {
        const Node *argument = call->children[i];
        const Variable *variable = &call->helper->arguments[i];
        if (argument->weight > LIGHT_ARGUMENT || node_any(argument, takes_work, NULL) ||
            !is_total(deriver, argument)) {
            return NULL;
        }
        Node model = {NODE_VARIABLE, .type = variable->type, .variable = variable};
        nodes_add(deriver, &from, make_node(deriver, model, NULL, 0));
        nodes_add(deriver, &to, argument);
    }
    return with_new_locals(deriver, call->helper->body, from, to);
}

static void add_targets(Deriver *deriver, Nodes *variables, const Node *target) {
    if (target->kind == NODE_VARIABLE) {
        nodes_add(deriver, variables, target);
    }
    for (int i = 0; i < target->count; i++) {
        add_targets(deriver, variables, target->children[i]);
    }
}

void add_bound_variables(Deriver *deriver, Nodes *variables, const Node *node) {
    if (node->kind == NODE_FOR || node->kind == NODE_LET) {
        add_targets(deriver, variables, node->children[0]);
    }
    for (int i = 0; i < node->count && task_charge(deriver->task, 1); i++) {
        add_bound_variables(deriver, variables, node->children[i]);
    }
}

static bool is_among(const Node *node, const void *variables) {
    return find_variable(*(const Nodes *)variables, node) >= 0;
}

bool uses_any(const Node *node, Nodes variables) {
    return node_any(node, is_among, &variables);
}

static bool is_other_variable(const Node *node, const void *variables) {
    return node->kind == NODE_VARIABLE && node->variable->kind != VARIABLE_PARAMETER &&
           !is_among(node, variables);
}

bool uses_only(Deriver *deriver, const Node *node, Nodes variables) {
    ArenaMark mark = arena_mark(&deriver->scratch);
    variables.capacity = variables.count; // so that the caller's are left alone
    add_bound_variables(deriver, &variables, node);
    bool only = !task_failed(deriver->task) && !node_any(node, is_other_variable, &variables) &&
                !find_query(node);
    arena_release(&deriver->scratch, mark);
    return only;
}

static bool is_same_leaf(const Node *first, const Node *second, const Nodes *bound) {
    switch (first->kind) {
    case NODE_VARIABLE: {
        int index = find_variable(bound[0], first);
        return index == find_variable(bound[1], second) &&
               (index >= 0 || first->variable == second->variable);
    }
    case NODE_STRING:
        return value_compare(WIDTH_64, &type_string, first->string, second->string) == 0;
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_COMPARE:
        return first->operation == second->operation;
    case NODE_BUILTIN:
        return first->builtin == second->builtin;
    default:
        return first->integer == second->integer;
    }
}

static bool is_same_below(const Node *first, const Node *second, const Nodes *bound) {
    bool same = first->kind == second->kind && first->count == second->count &&
                first->type == second->type && is_same_leaf(first, second, bound);
    for (int i = 0; same && i < first->count; i++) {
        same = is_same_below(first->children[i], second->children[i], bound);
    }
    return same;
}

bool is_same_tree(Deriver *deriver, const Node *first, const Node *second) {
    if (first->weight != second->weight) {
        return false;
    }
    Nodes bound[2] = {{0}};
    add_bound_variables(deriver, &bound[0], first);
    add_bound_variables(deriver, &bound[1], second);
    return is_same_below(first, second, bound);
}
