// Holds the leaves, and has the interpreter evaluate them on the examples.
#include "pattern/lists/grammar.h"

// A formula must be a number, so the expression is typed as the only item of a list. A row of the
// input has no state, although a part of the rules may name it.
bool type_expression(Vocabulary *vocabulary, const Node *expression, Formula *formula) {
    Arena *arena = &vocabulary->arena;
    const Node *tuple = EXPRESSION_NODE(arena, NODE_TUPLE, expression);
    const Formula *whole =
        formula_create(vocabulary->layout->game, EXPRESSION(arena, "len(A)", tuple), false);
    task_forgive_invalid(arena->task);
    if (!whole || !node_calls(whole->root, BUILTIN_LEN) ||
        (vocabulary->layout->is_input && node_uses_kind(whole->root, VARIABLE_STATE))) {
        return false;
    }
    *formula = *whole;
    formula->root = whole->root->children[0]->children[0];
    return true;
}

uint32_t columns_used(const Layout *layout, const Node *node) {
    uint32_t columns = 0;
    for (int column = 0; column < layout->width; column++) {
        columns |= (uint32_t)node_uses(node, layout_variable(layout, column)) << column;
    }
    return columns;
}

const Domain *domain_of(const Game *game, const Node *node) {
    const Variable *variable = node->kind == NODE_VARIABLE ? node->variable : NULL;
    return !variable                              ? NULL
           : variable->kind == VARIABLE_STATE     ? &game->state[variable->slot].domain
           : variable->kind == VARIABLE_PARAMETER ? &game->parameters[variable->slot].domain
                                                  : NULL;
}

static bool is_positive(const Game *game, const Node *node) {
    if (!node || node->kind == NODE_INTEGER) {
        return node && node->integer > 0;
    }
    if (node->kind == NODE_BINARY) {
        return (node->operation == OPERATION_ADD || node->operation == OPERATION_MULTIPLY) &&
               is_positive(game, node->children[0]) && is_positive(game, node->children[1]);
    }
    const Domain *domain = domain_of(game, node);
    return domain && is_positive(game, domain->items.low);
}

static bool is_never_empty(const Game *game, const Node *list) {
    const Domain *domain = domain_of(game, list);
    if (domain) {
        return domain->depth > 0 && is_positive(game, domain->lengths[0].low);
    }
    if (list->kind == NODE_COMPREHENSION) {
        return list->count == 2 && is_never_empty(game, list->children[1]->children[1]);
    }
    if (node_calls(list, BUILTIN_STR)) {
        return type_is_number(list->children[0]->type);
    }
    BuiltinBound shortest = node_row(list)->shortest;
    return shortest.measure == OF_LENGTH
               ? shortest.offset == 0 && is_never_empty(game, list->children[shortest.argument])
               : shortest.measure == OF_ZERO && shortest.offset > 0;
}

// Whether a list is like `[x % 2 for x in a]`, whose items serve as truths.
static bool lists_parities(const Node *list) {
    const Node *item = list->kind == NODE_COMPREHENSION ? list->children[0] : list;
    return item != list && node_applies(item, OPERATION_REMAINDER) &&
           node_is_integer(item->children[1], 2);
}

static Leaf *add(Vocabulary *vocabulary, int cost, const Node *expression, int roles) {
    Lists *lists = vocabulary->lists;
    Task *task = vocabulary->arena.task;
    bool is_new = expression && !task_failed(task);
    for (int64_t i = 0; is_new && i < lists->leaves.count; i++) {
        const Leaf *old = lists->leaves.items[i];
        is_new = old->view.cost > cost || (old->roles | roles) != old->roles ||
                 !expression_equal(old->expression, expression);
    }
    Formula formula;
    if (!is_new || !type_expression(vocabulary, expression, &formula)) {
        return NULL;
    }
    const Type *type = formula.root->type;
    const Type *item = roles ? type : type->kind == TYPE_LIST ? type->items[0] : &type_nothing;
    Leaf *leaf = type_is_number(item) || (!roles && type == &type_string)
                     ? arena_take(&vocabulary->arena, sizeof *leaf)
                     : NULL;
    if (!leaf) {
        return NULL;
    }
    *leaf = (Leaf){
        expression, formula, roles,
        .view = {cost,
                 type == &type_string                                    ? ITEMS_CHARACTERS
                 : item == &type_boolean || lists_parities(formula.root) ? ITEMS_TRUTHS
                                                                         : ITEMS_NUMBERS,
                 .columns = columns_used(vocabulary->layout, formula.root),
                 .is_never_empty = is_never_empty(vocabulary->layout->game, formula.root),
                 .points = cost * POINTS_A_COST, .discount = vocabulary->discount, .leaf = leaf}};
    forget_views(vocabulary);
    return VECTOR_PUSH(task, &lists->leaves, leaf) ? leaf : NULL;
}

Leaf *add_leaf(Vocabulary *vocabulary, int cost, const Node *expression) {
    return add(vocabulary, cost, expression, 0);
}

void add_operand(Vocabulary *vocabulary, int cost, const Node *expression, int roles) {
    add(vocabulary, cost, expression, roles);
}

bool evaluate_on_row(Vocabulary *vocabulary, const Formula *formula, const Value *row,
                     Value *value) {
    const Layout *layout = vocabulary->layout;
    Task *task = vocabulary->arena.task;
    bool defined = machine_formula(vocabulary->machine, formula, layout_state(layout, row),
                                   layout_turn(layout, row), value);
    if (task_is_invalid(task) || task->error.failure == FAILURE_LIMIT) {
        task_clear(task);
    }
    return defined;
}

static bool evaluate_leaf(Vocabulary *vocabulary, Leaf *leaf, const Value *row) {
    Task *task = vocabulary->arena.task;
    Arena *scratch = machine_scratch(vocabulary->machine);
    ArenaMark mark = arena_mark(scratch);
    Value value;
    bool defined = evaluate_on_row(vocabulary, &leaf->formula, row, &value);
    List list = !defined ? (List){0} : leaf->roles ? (List){1, &value} : *value.list;
    defined = defined && list.length <= LONGEST_VIEW;
    int64_t start = leaf->items.count;
    bool done = !task_failed(task) &&
                (start > 0 || leaf->starts.count > 0 || VECTOR_PUSH(task, &leaf->starts, 0)) &&
                VECTOR_RESERVE(task, &leaf->items, start + 1 + defined * list.length) &&
                VECTOR_RESERVE(task, &leaf->starts, leaf->starts.count + 1);
    for (int64_t i = 0; done && defined && i < list.length; i++) {
        leaf->items.items[start + i] = term_value(list.items[i].integer);
        defined = leaf->items.items[start + i] != UNDEFINED;
    }
    arena_release(scratch, mark);
    if (!done || !VECTOR_PUSH(task, &leaf->missing, !defined)) {
        return false;
    }
    leaf->items.count += defined * list.length;
    leaf->starts.items[leaf->starts.count++] = (int32_t)leaf->items.count;
    return true;
}

bool evaluate_leaves(Vocabulary *vocabulary, const Dataset *examples, int most_cost) {
    const Lists *lists = vocabulary->lists;
    for (int64_t index = 0; index < dataset_count(examples); index++) {
        Value row[MOST_COLUMNS];
        bool entered = false;
        for (int64_t i = 0; i < lists->leaves.count; i++) {
            Leaf *leaf = lists->leaves.items[i];
            if (leaf->view.cost > most_cost || leaf->missing.count > index) {
                continue;
            }
            if (!entered) {
                dataset_row(examples, index, row);
                entered = layout_enter(vocabulary->layout, vocabulary->machine, row, NULL);
            }
            if (!entered || !evaluate_leaf(vocabulary, leaf, row)) {
                return false;
            }
        }
    }
    for (int64_t i = 0; i < lists->leaves.count; i++) {
        Leaf *leaf = lists->leaves.items[i];
        leaf->view.starts = leaf->starts.items;
        leaf->view.items = leaf->items.items;
        leaf->view.missing = NULL;
        for (int64_t index = 0; index < leaf->missing.count; index++) {
            leaf->view.missing =
                leaf->missing.items[index] ? leaf->missing.items : leaf->view.missing;
        }
    }
    return true;
}
