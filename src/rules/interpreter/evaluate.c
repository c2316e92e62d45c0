// Evaluates a node by its kind.
#include "rules/interpreter/interpreter.h"

enum { MOST_OPERANDS = 4 };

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
    Value sides[2];
    if (!evaluate_pair(machine, node, frame, sides)) {
        return false;
    }
    const Type *type = node->children[0]->type;
    int order = type_is_sequence(type) ? value_compare(machine->width, type, sides[0], sides[1])
                                       : integer_compare(machine->width, sides[0], sides[1]);
    switch (node->operation) {
    case OPERATION_EQUAL:
        result->integer = order == 0;
        break;
    case OPERATION_UNEQUAL:
        result->integer = order != 0;
        break;
    case OPERATION_LESS:
        result->integer = order < 0;
        break;
    case OPERATION_AT_MOST:
        result->integer = order <= 0;
        break;
    case OPERATION_GREATER:
        result->integer = order > 0;
        break;
    default:
        result->integer = order >= 0;
    }
    return true;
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

static bool evaluate_extreme(Machine *machine, const Node *node, Value *frame, Value *result) {
    int sign = node->builtin == BUILTIN_MAX ? 1 : -1;
    for (int i = 0; i < node->count; i++) {
        Value value;
        if (!evaluate(machine, node->children[i], frame, &value)) {
            return false;
        }
        if (i == 0 || sign * value_compare(machine->width, node->type, value, *result) > 0) {
            *result = value;
        }
    }
    return true;
}

static bool evaluate_builtin(Machine *machine, const Node *node, Value *frame, Value *result) {
    Builtin builtin = node->builtin;
    if (builtin == BUILTIN_MIN || builtin == BUILTIN_MAX) {
        return evaluate_extreme(machine, node, frame, result);
    }
    if (builtin >= BUILTIN_LEN && builtin <= BUILTIN_INDEX) {
        return evaluate_fold(machine, node, frame, result);
    }
    if (is_family(node) || (builtin >= BUILTIN_ENUMERATE && builtin <= BUILTIN_PERMUTATIONS)) {
        return collect(machine, node, frame, result);
    }
    Value arguments[MOST_OPERANDS] = {{0}};
    if (!evaluate_all(machine, node->children, node->count, frame, arguments)) {
        return false;
    }
    if (builtin <= BUILTIN_ZECKENDORF) {
        return apply_number_builtin(machine, node, arguments, result);
    }
    return builtin >= BUILTIN_PIECES ? apply_string_builtin(machine, node, arguments, result)
                                     : apply_list_builtin(machine, node, arguments, result);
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
        return machine_parameter(machine, node->variable->slot, result);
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
