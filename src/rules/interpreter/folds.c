// The builtins that reduce a sequence to one value. They walk it, and do not build it.
#include "rules/interpreter/interpreter.h"

typedef struct {
    Machine *machine;
    const Node *node;
    Value wanted; // for `count` and `index`
    Value result;
    int64_t count; // of the items so far
} Fold;

static Flow fold_item(void *data, Value item) {
    Fold *fold = data;
    Machine *machine = fold->machine;
    const Node *node = fold->node;
    int64_t index = fold->count++;
    switch (node->builtin) {
    case BUILTIN_SUM:
    case BUILTIN_XOR: {
        Operation operation = node->builtin == BUILTIN_SUM ? OPERATION_ADD : OPERATION_BIT_XOR;
        bool done = apply_operation(machine, node, operation, fold->result, item, &fold->result);
        machine->pins += is_big(machine, fold->result);
        return flow_if(done);
    }
    case BUILTIN_ANY:
    case BUILTIN_ALL:
        return (item.integer != 0) == (node->builtin == BUILTIN_ANY) ? FLOW_STOP : FLOW_CONTINUE;
    case BUILTIN_COUNT_TRUE:
        fold->result.integer += item.integer != 0;
        return FLOW_CONTINUE;
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF: {
        int sign = node->builtin == BUILTIN_MAX_OF ? 1 : -1;
        if (index == 0 ||
            sign * value_compare(machine->width, node->type, item, fold->result) > 0) {
            fold->result = item;
            pin(machine, node->type);
        }
        return FLOW_CONTINUE;
    }
    case BUILTIN_COUNT:
    case BUILTIN_INDEX: {
        bool equal =
            value_compare(machine->width, node->children[1]->type, fold->wanted, item) == 0;
        fold->result.integer += equal;
        return equal && node->builtin == BUILTIN_INDEX ? FLOW_STOP : FLOW_CONTINUE;
    }
    default:
        return FLOW_CONTINUE;
    }
}

static bool evaluate_mex(Machine *machine, const Node *node, Value *frame, Value *result) {
    Value list;
    if (!evaluate(machine, node->children[0], frame, &list)) {
        return false;
    }
    int64_t length = list.list->length;
    bool *seen = arena_allocate(&machine->scratch, length + 1, sizeof *seen);
    if (!seen) {
        return false;
    }
    for (int64_t i = 0; i < length; i++) {
        int64_t item = list.list->items[i].integer;
        if (item >= 0 && item < length) {
            seen[item] = true;
        }
    }
    for (result->integer = 0; seen[result->integer];) {
        result->integer++;
    }
    return task_charge(machine->task, length / 16);
}

static bool search_string(Machine *machine, const Node *node, Value *frame, Value *result) {
    Value string;
    Value part;
    if (!evaluate(machine, node->children[0], frame, &string) ||
        !evaluate(machine, node->children[1], frame, &part)) {
        return false;
    }
    int64_t place = find_part(string.list, part.list, 0);
    result->integer = node->builtin == BUILTIN_INDEX ? place : 0;
    for (; node->builtin == BUILTIN_COUNT && place >= 0; result->integer++) {
        place = find_part(string.list, part.list, place + larger(part.list->length, 1));
    }
    return task_charge(machine->task, string.list->length / 16);
}

static bool finish_fold(const Fold *fold, bool stopped, Value *frame, Value *result) {
    const Node *node = fold->node;
    *result = fold->result;
    switch (node->builtin) {
    case BUILTIN_LEN:
        result->integer = fold->count;
        break;
    case BUILTIN_ANY:
    case BUILTIN_ALL:
        result->integer = stopped == (node->builtin == BUILTIN_ANY);
        break;
    case BUILTIN_INDEX:
        result->integer = stopped ? fold->count - 1 : -1;
        break;
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF:
        if (fold->count == 0 && node->count == 1) {
            return fault(fold->machine, node, "%s of nothing has no value; give it default=",
                         builtin_name(node->builtin));
        }
        return fold->count > 0 || evaluate(fold->machine, node->children[1], frame, result);
    default:
        break;
    }
    return true;
}

bool evaluate_fold(Machine *machine, const Node *node, Value *frame, Value *result) {
    const Node *sequence = node->children[0];
    bool searches = node->builtin == BUILTIN_COUNT || node->builtin == BUILTIN_INDEX;
    if (node->builtin == BUILTIN_MEX) {
        return evaluate_mex(machine, node, frame, result);
    }
    if (searches && sequence->type->kind == TYPE_STRING) {
        return search_string(machine, node, frame, result);
    }
    if (node->builtin == BUILTIN_LEN && family_has_formula(sequence)) {
        return family_length(machine, sequence, frame, result);
    }
    if (node->builtin == BUILTIN_LEN && sequence->kind != NODE_COMPREHENSION &&
        !is_family(sequence)) {
        bool done = evaluate(machine, sequence, frame, result);
        result->integer = done ? result->list->length : 0;
        return done;
    }
    Fold fold = {.machine = machine, .node = node};
    if (searches && !evaluate(machine, node->children[1], frame, &fold.wanted)) {
        return false;
    }
    int64_t pins = machine->pins;
    Flow flow = walk(machine, sequence, frame, &(Walk){fold_item, &fold, false});
    machine->pins = pins;
    return flow != FLOW_FAILED && finish_fold(&fold, flow == FLOW_STOP, frame, result);
}
