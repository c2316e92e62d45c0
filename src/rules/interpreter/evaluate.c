// Evaluates a node by its kind.
#include "rules/interpreter/interpreter.h"

enum { MOST_OPERANDS = 4 };

const Implementation implementations[BUILTIN_NONE + 1] = {
#define APPLY(function) .apply = (function)
#define EVALUATE(function) .evaluate = (function)
#define WALK(function) .walk = (function)
#define BUILTIN(id, checker, interpreter, ...) [BUILTIN_##id] = {interpreter},
#include "rules/builtin_table.h"
};

bool evaluate_all(Machine *machine, const Node *const *nodes, int count, Value *frame,
                  Value *results) {
    for (int i = 0; i < count; i++) {
        if (!evaluate(machine, nodes[i], frame, &results[i])) {
            return false;
        }
    }
    return true;
}

static bool evaluate_pair(Machine *machine, const Node *node, Value *frame, Value pair[2]) {
    return evaluate(machine, node->children[0], frame, &pair[0]) &&
           evaluate(machine, node->children[1], frame, &pair[1]);
}

static bool evaluate_comparison(Machine *machine, const Node *node, Value *frame, Value *result) {
    // For each comparison, whether it holds where the left side is less, equal and greater.
    static const bool holds[][3] = {
        [OPERATION_EQUAL] = {0, 1, 0},   [OPERATION_UNEQUAL] = {1, 0, 1},
        [OPERATION_LESS] = {1, 0, 0},    [OPERATION_AT_MOST] = {1, 1, 0},
        [OPERATION_GREATER] = {0, 0, 1}, [OPERATION_AT_LEAST] = {0, 1, 1}};
    Value sides[2];
    int order = 0;
    bool done = evaluate_pair(machine, node, frame, sides) &&
                compare(machine, node->children[0]->type, sides[0], sides[1], &order);
    result->integer = holds[node->operation][(order >= 0) + (order > 0)];
    return done;
}

static bool evaluate_containment(Machine *machine, const Node *node, Value *frame, Value *result) {
    const Node *item = node->children[0];
    Value value;
    bool found = false;
    bool done = evaluate(machine, item, frame, &value) &&
                contains(machine, node->children[1], frame, item->type, value, &found);
    result->integer = found;
    return done;
}

static bool evaluate_logic(Machine *machine, const Node *node, Value *frame, Value *result) {
    int64_t decisive = node->kind == NODE_OR;
    result->integer = !decisive;
    for (int i = 0; i < node->count && result->integer != decisive; i++) {
        if (!evaluate(machine, node->children[i], frame, result)) {
            return false;
        }
    }
    return true;
}

bool evaluate_extreme(Machine *machine, const Node *node, Value *frame, Value *result) {
    bool done = evaluate(machine, node->children[0], frame, result);
    for (int i = 1; done && i < node->count; i++) {
        Value value;
        int order = 0;
        done = evaluate(machine, node->children[i], frame, &value) &&
               compare(machine, node->type, value, *result, &order);
        if (done && (node->builtin == BUILTIN_MAX ? order > 0 : order < 0)) {
            *result = value;
        }
    }
    return done;
}

// The other kinds of need are tested by each builtin as it goes.
static bool meets(const BuiltinNeed *need, Value argument) {
    if (need->kind != NEED_BETWEEN && need->kind != NEED_LENGTH) {
        return need->kind != NEED_NONZERO || argument.integer != 0;
    }
    int64_t measured = need->kind == NEED_LENGTH ? argument.list->length : argument.integer;
    return need->low <= measured && measured <= need->high;
}

bool evaluate_arguments(Machine *machine, const Node *node, Value *frame, Value *arguments) {
    const BuiltinRow *row = node_row(node);
    bool done = evaluate_all(machine, node->children, node->count, frame, arguments);
    for (int i = 0; done && i < COUNT_OF(row->needs) && row->needs[i].kind != NEED_NOTHING; i++) {
        int which = row->needs[i].argument;
        done = meets(&row->needs[i], arguments[which]) ||
               fault(machine, node, "%s needs %s, not %s", row->name, row->needs[i].wording,
                     show_value(machine, node->children[which]->type, arguments[which]));
    }
    return done;
}

static bool evaluate_builtin(Machine *machine, const Node *node, Value *frame, Value *result) {
    const Implementation *implementation = &implementations[node->builtin];
    if (!implementation->apply) {
        return (implementation->walk ? collect : implementation->evaluate)(machine, node, frame,
                                                                           result);
    }
    Value arguments[MOST_OPERANDS] = {{0}};
    return evaluate_arguments(machine, node, frame, arguments) &&
           implementation->apply(machine, node, arguments, result);
}

// An item of a range is found without building the range.
static bool evaluate_range_item(Machine *machine, const Node *node, Value *frame, Value *result) {
    Value ends[2];
    Value index;
    if (!evaluate_pair(machine, node->children[0], frame, ends) ||
        !evaluate(machine, node->children[1], frame, &index)) {
        return false;
    }
    bool backwards = index.integer < 0;
    if (!apply_operation(machine, node, OPERATION_ADD, index, integer_value(backwards), result) ||
        !apply_operation(machine, node, OPERATION_ADD, ends[backwards], *result, result)) {
        return false;
    }
    return (integer_compare(machine->width, ends[0], *result) <= 0 &&
            integer_compare(machine->width, *result, ends[1]) <= 0) ||
           fault(machine, node, "the index %s is outside the range",
                 show_value(machine, &type_integer, index));
}

static bool evaluate_sequence_operation(Machine *machine, const Node *node, Value *frame,
                                        Value *result) {
    if (node->kind == NODE_INDEX && node->children[0]->kind == NODE_RANGE) {
        return evaluate_range_item(machine, node, frame, result);
    }
    Value operands[MOST_OPERANDS];
    if (!evaluate_pair(machine, node, frame, operands) ||
        !evaluate_all(machine, node->children + 2, node->count - 2, frame, operands + 2)) {
        return false;
    }
    const List *list = operands[0].list;
    int64_t index = 0;
    switch (node->kind) {
    case NODE_INDEX:
        return resolve_index(machine, node, list, operands[1], &index) &&
               item_at(machine, node->children[0]->type, list, index, result);
    case NODE_CONCATENATE:
        return splice(machine, list, list->length, 0, operands[1].list, result);
    case NODE_REPEAT:
        return apply_repeat(machine, node, operands, result);
    default:
        return apply_slice(machine, node, operands, result);
    }
}

static bool evaluate_list(Machine *machine, const Node *node, Value *frame, Value *result) {
    Value *items = list_create(&machine->scratch, node->count, result);
    return items && evaluate_all(machine, node->children, node->count, frame, items);
}

bool evaluate_compound(Machine *machine, const Node *node, Value *frame, Value *result) {
    Value operands[2] = {{0}};
    switch (node->kind) {
    case NODE_INTEGER:
        return take_integer(machine, node, node->integer, result);
    case NODE_BIG_INTEGER:
        mpz_set_str(machine->number, node->digits, 10);
        return take_number(machine, node, result);
    case NODE_STRING:
        *result = node->string;
        return true;
    case NODE_VARIABLE:
        if (machine_parameter(machine, node->variable->slot, result)) {
            return true;
        }
        // A parameter past 64 bits is an intermediate value like any other.
        machine->faulted = machine->task->error.failure == FAILURE_OVERFLOW;
        return false;
    case NODE_UNARY:
        return evaluate(machine, node->children[0], frame, operands) &&
               apply_operation(machine, node, node->operation, operands[0], operands[1], result);
    case NODE_BINARY:
        return evaluate_pair(machine, node, frame, operands) &&
               apply_operation(machine, node, node->operation, operands[0], operands[1], result);
    case NODE_COMPARE:
        return evaluate_comparison(machine, node, frame, result);
    case NODE_CONTAINS:
        return evaluate_containment(machine, node, frame, result);
    case NODE_NOT:
        if (!evaluate(machine, node->children[0], frame, operands)) {
            return false;
        }
        result->integer = !operands[0].integer;
        return true;
    case NODE_AND:
    case NODE_OR:
        return evaluate_logic(machine, node, frame, result);
    case NODE_CONDITIONAL:
        return evaluate(machine, node->children[0], frame, operands) &&
               evaluate(machine, node->children[operands[0].integer ? 1 : 2], frame, result);
    case NODE_RANGE:
    case NODE_COMPREHENSION:
        return collect(machine, node, frame, result);
    case NODE_LIST:
        return evaluate_list(machine, node, frame, result);
    case NODE_BUILTIN:
        return evaluate_builtin(machine, node, frame, result);
    case NODE_HELPER:
        return call_helper(machine, node, frame, result);
    case NODE_QUERY:
        return call_query(machine, node, frame, result);
    case NODE_OMITTED:
        result->integer = 0;
        return true;
    default:
        return evaluate_sequence_operation(machine, node, frame, result);
    }
}
