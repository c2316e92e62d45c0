#include "boards/ground/partial.h"

#include <string.h>

#include "base/numbers.h"
#include "rules/comparison.h"

enum {
    DEEPEST_PARTIAL = 160, // of expressions, clauses and calls together, for the C stack's sake
    LONGEST_RANGE = 1 << 16,
    STEPS_OF_ASSEMBLING = 16,
};

static Task *task_of(const Partial *partial) {
    return partial->cases.task;
}

// A real integer must never be taken for a mark.
static bool require_unmarked(Partial *partial, const Type *type, Value value) {
    return !has_marks(task_of(partial), type, value) || decline_board(task_of(partial));
}

// The same for a parameter or a helper without arguments, which is looked at only once.
static bool require_unmarked_constant(Partial *partial, const void *source, const Type *type,
                                      Value value) {
    bool is_new = false;
    return key_set_add(&partial->unmarked, (const void *)&source, sizeof source, &is_new) >= 0 &&
           (!is_new || require_unmarked(partial, type, value));
}

bool partial_reveal(Partial *partial, const Type *type, Value *value) {
    Task *task = task_of(partial);
    if (!has_marks(task, type, *value)) {
        return true;
    }
    if (!type_is_sequence(type)) {
        int number = cell_content(&partial->cases, marked_cell(*value));
        *value = integer_value(partial->cases.cells->values[number]);
        return !task_failed(task);
    }
    const List *list = value->list;
    Value *items = list_create(partial->cases.scratch, list->length, value);
    bool going = items && !task_failed(task);
    for (int64_t i = 0; going && i < list->length; i++) {
        items[i] = list->items[i];
        going = partial_reveal(partial, type_stored_at(type, i), &items[i]);
    }
    return going;
}

static bool evaluate_revealed(Partial *partial, const Node *node, Value *result) {
    return partial_evaluate(partial, node, result) && partial_reveal(partial, node->type, result);
}

bool partial_is_true(Partial *partial, const Node *condition) {
    Value value;
    return evaluate_revealed(partial, condition, &value) && value.integer != 0;
}

// ---- Comparisons ----

// It asks one question about a cell, rather than for its content.
static bool compare_integers(Partial *partial, Operation operation, Value left, Value right) {
    if (left.integer == right.integer) {
        return order_satisfies(operation, 0);
    }
    if (marked_cell(left) >= 0 && marked_cell(right) >= 0 &&
        !partial_reveal(partial, &type_integer, &left)) {
        return false;
    }
    int cell = (int)larger(marked_cell(left), marked_cell(right));
    const Cells *cells = partial->cases.cells;
    ValueSet satisfying = 0;
    for (int i = 0; i < (cell >= 0 ? cells->value_count : 1); i++) {
        int64_t first = marked_cell(left) >= 0 ? cells->values[i] : left.integer;
        int64_t second = marked_cell(right) >= 0 ? cells->values[i] : right.integer;
        satisfying |= order_satisfies(operation, (first > second) - (first < second)) << i;
    }
    return cell >= 0 ? cell_holds(&partial->cases, cell, satisfying) : satisfying != 0;
}

bool partial_equal(Partial *partial, const Type *type, Value first, Value second) {
    if (!type_is_sequence(type)) {
        return compare_integers(partial, OPERATION_EQUAL, first, second);
    }
    bool equal = first.list->length == second.list->length;
    for (int64_t i = 0; equal && i < first.list->length; i++) {
        equal = task_charge(task_of(partial), 1) &&
                partial_equal(partial, type_stored_at(type, i), first.list->items[i],
                              second.list->items[i]);
    }
    return equal;
}

static bool compare(Partial *partial, const Node *node, Value left, Value right) {
    const Type *type = node->children[0]->type;
    if (!type_is_sequence(type)) {
        return compare_integers(partial, node->operation, left, right);
    }
    if (node->operation == OPERATION_EQUAL || node->operation == OPERATION_UNEQUAL) {
        return partial_equal(partial, type, left, right) == (node->operation == OPERATION_EQUAL);
    }
    return partial_reveal(partial, type, &left) &&
           partial_reveal(partial, node->children[1]->type, &right) &&
           order_satisfies(node->operation, value_compare(WIDTH_64, type, left, right));
}

bool partial_occurs_at(Partial *partial, const Node *contains, Value item, Value sequence,
                       int64_t place) {
    const List *list = sequence.list;
    if (contains->children[1]->type->kind != TYPE_STRING) {
        return place < list->length &&
               partial_equal(partial, contains->children[0]->type, item, list->items[place]);
    }
    List part = {item.list->length, list->items + place};
    return place + part.length <= list->length &&
           partial_equal(partial, &type_string, item, (Value){.list = &part});
}

static bool contains(Partial *partial, const Node *node, Value item, Value sequence) {
    Task *task = task_of(partial);
    for (int64_t i = 0; i <= sequence.list->length && !task_failed(task); i++) {
        if (partial_occurs_at(partial, node, item, sequence, i)) {
            return true;
        }
    }
    task_spend(task, sequence.list->length / 4);
    return false;
}

// ---- What the interpreter does ----

// Whether a node only moves the items of that child about, and never looks at them.
static bool only_moves(const Node *node, int child) {
    switch (node_builtin(node)) {
    case BUILTIN_PUT:
        return child != 1;
    case BUILTIN_ZIP:
        return true;
    case BUILTIN_DROP:
    case BUILTIN_REVERSED:
    case BUILTIN_ENUMERATE:
    case BUILTIN_JOIN:
    case BUILTIN_SUBSETS:
    case BUILTIN_COMBINATIONS:
    case BUILTIN_PERMUTATIONS:
        return child == 0;
    default:
        return node->kind == NODE_CONCATENATE ||
               (child == 0 && (node->kind == NODE_REPEAT || node->kind == NODE_SLICE));
    }
}

// Has the interpreter apply a node to these values of its children.
static bool interpret(Partial *partial, const Node *node, Value *arguments, Value *result) {
    Arena *scratch = partial->cases.scratch;
    struct {
        Variable variable;
        Node node;
    } *holders = arena_allocate(scratch, node->count, sizeof *holders);
    const Node **children = (const Node **)arena_allocate(scratch, node->count, sizeof *children);
    if (!holders || !children) {
        return false;
    }
    for (int i = 0; i < node->count; i++) {
        const Node *child = node->children[i];
        holders[i].variable = (Variable){"argument", VARIABLE_LOCAL, i, child->type};
        holders[i].node =
            (Node){NODE_VARIABLE, child->place,        .height = 1,
                   .weight = 1,   .type = child->type, .variable = &holders[i].variable};
        children[i] = child->kind == NODE_OMITTED ? child : &holders[i].node;
    }
    Node call = *node;
    call.children = children;
    return task_charge(task_of(partial), STEPS_OF_ASSEMBLING) &&
           machine_evaluate_in(partial->machine, node->count > 0 ? &call : node, arguments, result);
}

static bool evaluate_children(Partial *partial, const Node *node, Value *values) {
    bool going = values != NULL;
    for (int i = 0; going && i < node->count; i++) {
        going = node->children[i]->kind == NODE_OMITTED ||
                partial_evaluate(partial, node->children[i], &values[i]);
    }
    return going;
}

static Value *new_frame(Partial *partial, int64_t size) {
    size = larger(size, machine_game(partial->machine)->slot_count);
    return arena_allocate(partial->cases.scratch, size, sizeof(Value));
}

// Puts one item in a sequence, and tells whether that was all there was to do. Moves do so for each
// cell that they write, which the interpreter would take ten times as long over.
static bool puts_one_item(Partial *partial, const Node *node, const Value *arguments,
                          Value *result) {
    const List *list = arguments[0].list;
    bool is_string = node->type->kind == TYPE_STRING;
    if (arguments[1].integer < 0 || arguments[1].integer >= list->length ||
        (is_string && arguments[2].list->length != 1)) {
        return false;
    }
    Value *items = list_create(partial->cases.scratch, list->length, result);
    if (items) {
        memcpy(items, list->items, list->length * sizeof *items);
        items[arguments[1].integer] = is_string ? arguments[2].list->items[0] : arguments[2];
    }
    task_spend(task_of(partial), list->length / 16);
    return items != NULL;
}

static bool evaluate_operator(Partial *partial, const Node *node, Value *result) {
    Value *arguments = new_frame(partial, node->count);
    bool going = evaluate_children(partial, node, arguments);
    for (int i = 0; going && i < node->count; i++) {
        const Node *child = node->children[i];
        going = child->kind == NODE_OMITTED || only_moves(node, i) ||
                partial_reveal(partial, child->type, &arguments[i]);
    }
    if (going && node_calls(node, BUILTIN_PUT) && puts_one_item(partial, node, arguments, result)) {
        return true;
    }
    // `enumerate` makes integers of its own, but they count up from one that is no mark.
    return going && interpret(partial, node, arguments, result) &&
           (only_moves(node, 0) || require_unmarked(partial, node->type, *result));
}

Value *partial_call_frame(Partial *partial, const Node *call) {
    Value *frame = new_frame(partial, call->helper->slot_count);
    return evaluate_children(partial, call, frame) ? frame : NULL;
}

bool call_sees_cells(const Partial *partial, const Node *call, const Value *frame) {
    bool sees = false;
    for (int i = 0; i < call->count && !sees; i++) {
        sees = has_marks(partial->cases.task, call->children[i]->type, frame[i]);
    }
    return sees;
}

static bool evaluate_helper(Partial *partial, const Node *node, Value *result) {
    const Helper *helper = node->helper;
    Value *frame = partial_call_frame(partial, node);
    if (!frame) {
        return false;
    }
    if (!call_sees_cells(partial, node, frame)) {
        return interpret(partial, node, frame, result) &&
               (node->count > 0 ? require_unmarked(partial, node->type, *result)
                                : require_unmarked_constant(partial, helper, node->type, *result));
    }
    Value *outer = partial->frame;
    partial->frame = frame;
    bool done = partial_evaluate(partial, helper->body, result);
    partial->frame = outer;
    return done;
}

// ---- Lists ----

typedef struct {
    Partial *partial;
    const Node *item;
    VECTOR(Value) items;
    bool sought; // the truth that ends `any` or `all`
} Collector;

static bool make_list(Partial *partial, const Value *items, int64_t count, Value *result) {
    Value *copies = list_create(partial->cases.scratch, count, result);
    if (copies && count > 0) {
        memcpy(copies, items, count * sizeof *items);
    }
    return copies != NULL;
}

static Flow collect_item(void *data) {
    Collector *collector = data;
    Value item;
    return flow_if(partial_evaluate(collector->partial, collector->item, &item) &&
                   VECTOR_PUSH(task_of(collector->partial), &collector->items, item));
}

static bool evaluate_comprehension(Partial *partial, const Node *node, Value *result) {
    Collector collector = {.partial = partial, .item = node->children[0]};
    Passes passes = {partial, clauses_of(node), false, collect_item, &collector};
    bool done = partial_passes(passes) != FLOW_FAILED &&
                make_list(partial, collector.items.items, collector.items.count, result);
    VECTOR_FREE(&collector.items);
    return done;
}

static Flow test_item(void *data) {
    const Collector *collector = data;
    bool is_true = partial_is_true(collector->partial, collector->item);
    return is_true == collector->sought ? FLOW_STOP : FLOW_CONTINUE;
}

static bool evaluate_any_or_all(Partial *partial, const Node *node, Value *result) {
    const Node *items = node->children[0];
    if (items->kind != NODE_COMPREHENSION || !type_is_number(items->children[0]->type)) {
        return evaluate_operator(partial, node, result);
    }
    Collector collector = {partial, items->children[0], .sought = node_calls(node, BUILTIN_ANY)};
    Flow flow = partial_passes((Passes){partial, clauses_of(items), false, test_item, &collector});
    *result = integer_value((flow == FLOW_STOP) == collector.sought);
    return flow != FLOW_FAILED;
}

static bool evaluate_range(Partial *partial, const Node *node, Value *result) {
    Value first;
    Value last;
    if (!evaluate_revealed(partial, node->children[0], &first) ||
        !evaluate_revealed(partial, node->children[1], &last)) {
        return false;
    }
    bool is_empty = last.integer < first.integer;
    uint64_t span = is_empty ? 0 : (uint64_t)last.integer - (uint64_t)first.integer;
    if (span >= LONGEST_RANGE) {
        return decline_board(task_of(partial));
    }
    int64_t count = is_empty ? 0 : (int64_t)span + 1;
    Value *items = list_create(partial->cases.scratch, count, result);
    for (int64_t i = 0; items && i < count; i++) {
        items[i] = integer_value(first.integer + i);
    }
    return items && task_charge(task_of(partial), count / 8);
}

static bool evaluate_index(Partial *partial, const Node *node, Value *result) {
    Value sequence;
    Value index;
    if (!partial_evaluate(partial, node->children[0], &sequence) ||
        !evaluate_revealed(partial, node->children[1], &index)) {
        return false;
    }
    int64_t place = index.integer + (index.integer < 0 ? sequence.list->length : 0);
    if (place < 0 || place >= sequence.list->length) {
        return decline_board(task_of(partial));
    }
    *result = sequence.list->items[place];
    return node->children[0]->type->kind != TYPE_STRING ||
           make_list(partial, &sequence.list->items[place], 1, result);
}

// The list of the items that are present.
static bool evaluate_set(Partial *partial, Value *result) {
    const Cells *cells = partial->cases.cells;
    Value *items = arena_allocate(partial->cases.scratch, cells->count, sizeof *items);
    int64_t count = 0;
    for (int cell = 0; items && cell < cells->count; cell++) {
        items[count] = cells->shape.list->items[cell];
        count += cell_holds(&partial->cases, cell, 1U << PRESENT);
    }
    return items && task_charge(task_of(partial), cells->count / 4) &&
           make_list(partial, items, count, result);
}

// ---- Nodes ----

static bool evaluate_variable(Partial *partial, const Variable *variable, Value *result) {
    if (variable->kind == VARIABLE_PARAMETER) {
        return machine_parameter(partial->machine, variable->slot, result) &&
               require_unmarked_constant(partial, variable, variable->type, *result);
    }
    *result = partial->frame[variable->slot];
    return variable->kind != VARIABLE_STATE || !partial->cases.cells->is_set ||
           evaluate_set(partial, result);
}

static bool evaluate_builtin(Partial *partial, const Node *node, Value *result) {
    Value list;
    switch (node->builtin) {
    case BUILTIN_ANY:
    case BUILTIN_ALL:
        return evaluate_any_or_all(partial, node, result);
    case BUILTIN_LEN:
    case BUILTIN_LET:
        if (!partial_evaluate(partial, node->children[0], &list)) {
            return false;
        }
        *result =
            node_calls(node, BUILTIN_LEN) ? integer_value(list.list->length) : list.list->items[0];
        return true;
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF:
        return (partial_is_scan(node) ? partial_scan : evaluate_operator)(partial, node, result);
    case BUILTIN_FOLD:
        return decline_board(task_of(partial));
    default:
        return evaluate_operator(partial, node, result);
    }
}

static bool evaluate_pair(Partial *partial, const Node *node, Value *result) {
    Value pair[2];
    if (!partial_evaluate(partial, node->children[0], &pair[0]) ||
        !partial_evaluate(partial, node->children[1], &pair[1])) {
        return false;
    }
    if (node->kind != NODE_BINARY) {
        *result =
            integer_value(node->kind == NODE_COMPARE ? compare(partial, node, pair[0], pair[1])
                                                     : contains(partial, node, pair[0], pair[1]));
        return true;
    }
    return partial_reveal(partial, &type_integer, &pair[0]) &&
           partial_reveal(partial, &type_integer, &pair[1]) &&
           machine_calculate(partial->machine, node->operation, pair[0], pair[1], result) &&
           require_unmarked(partial, &type_integer, *result);
}

static bool junction_holds(Partial *partial, const Node *node) {
    bool deciding = node->kind == NODE_OR;
    for (int i = 0; i < node->count; i++) {
        if (partial_is_true(partial, node->children[i]) == deciding) {
            return deciding;
        }
    }
    return !deciding;
}

static bool evaluate_node(Partial *partial, const Node *node, Value *result) {
    switch (node->kind) {
    case NODE_INTEGER:
        *result = integer_value(node->integer);
        return require_unmarked(partial, &type_integer, *result);
    case NODE_STRING:
        *result = node->string;
        return true;
    case NODE_VARIABLE:
        return evaluate_variable(partial, node->variable, result);
    case NODE_BINARY:
    case NODE_COMPARE:
    case NODE_CONTAINS:
        return evaluate_pair(partial, node, result);
    case NODE_NOT:
        *result = integer_value(!partial_is_true(partial, node->children[0]));
        return true;
    case NODE_AND:
    case NODE_OR:
        *result = integer_value(junction_holds(partial, node));
        return true;
    case NODE_CONDITIONAL:
        return partial_evaluate(
            partial, node->children[partial_is_true(partial, node->children[0]) ? 1 : 2], result);
    case NODE_RANGE:
        return evaluate_range(partial, node, result);
    case NODE_LIST:
        return evaluate_children(partial, node,
                                 list_create(partial->cases.scratch, node->count, result));
    case NODE_COMPREHENSION:
        return evaluate_comprehension(partial, node, result);
    case NODE_INDEX:
        return evaluate_index(partial, node, result);
    case NODE_BUILTIN:
        return evaluate_builtin(partial, node, result);
    case NODE_HELPER:
        return evaluate_helper(partial, node, result);
    case NODE_UNARY:
    case NODE_CONCATENATE:
    case NODE_REPEAT:
    case NODE_SLICE:
        return evaluate_operator(partial, node, result);
    default:
        return decline_board(task_of(partial));
    }
}

bool partial_evaluate(Partial *partial, const Node *node, Value *result) {
    Task *task = task_of(partial);
    if (partial->nesting >= DEEPEST_PARTIAL || node->type->kind == TYPE_NOTHING) {
        return decline_board(task);
    }
    partial->nesting++;
    bool done = !task_failed(task) && task_charge(task, 1) && evaluate_node(partial, node, result);
    partial->nesting--;
    return done && !task_failed(task);
}
