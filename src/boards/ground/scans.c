// Looks along a line for the nearest cell that holds a value, and asks about no cell beyond it.
#include "boards/ground/partial.h"

// Whether a node is `j`, or that plus or minus a literal.
static bool follows(const Node *node, const Variable *counter) {
    bool shifts = node->kind == NODE_BINARY && node->children[1]->kind == NODE_INTEGER &&
                  (node->operation == OPERATION_ADD || node->operation == OPERATION_SUBTRACT);
    return node_is_variable(shifts ? node->children[0] : node, counter);
}

// Whether a node is a literal, or a variable with any indexes that are variables.
static bool is_lookup(const Node *node) {
    return node->kind == NODE_INDEX
               ? is_lookup(node->children[0]) && node->children[1]->kind == NODE_VARIABLE
               : node->kind == NODE_VARIABLE || node->kind == NODE_STRING ||
                     node->kind == NODE_INTEGER;
}

// Like `max(j + 1 for j in range(i) if line[j] == "o")`.
bool partial_is_scan(const Node *extreme) {
    const Node *items = extreme->children[0];
    if (items->kind != NODE_COMPREHENSION || items->count != 3 ||
        items->children[1]->kind != NODE_FOR || items->children[2]->kind != NODE_IF) {
        return false;
    }
    const Node *const *loop = items->children[1]->children;
    const Node *test = items->children[2]->children[0];
    return loop[0]->kind == NODE_VARIABLE && loop[1]->kind == NODE_RANGE &&
           follows(items->children[0], loop[0]->variable) && test->kind == NODE_COMPARE &&
           is_lookup(test->children[0]) && is_lookup(test->children[1]);
}

// The rules test every index, so one that is out of range is an error even past the nearest cell.
// The cells of a line are alike in that, so it is enough to look up the last.
static bool can_look_up(Partial *partial, const Node *test) {
    Value value;
    return partial_evaluate(partial, test->children[0], &value) &&
           partial_evaluate(partial, test->children[1], &value);
}

bool partial_scan(Partial *partial, const Node *extreme, Value *result) {
    const Node *items = extreme->children[0];
    const Node *const *loop = items->children[1]->children;
    const Node *test = items->children[2]->children[0];
    bool is_max = node_calls(extreme, BUILTIN_MAX_OF);
    Value *counter = &partial->frame[loop[0]->variable->slot];
    Value ends[2];
    for (int i = 0; i < 2; i++) {
        if (!partial_evaluate(partial, loop[1]->children[i], &ends[i]) ||
            !partial_reveal(partial, &type_integer, &ends[i])) {
            return false;
        }
    }
    if (extreme->count > 1 && !partial_evaluate(partial, extreme->children[1], result)) {
        return false;
    }
    *counter = ends[!is_max];
    if (ends[0].integer <= ends[1].integer && can_look_up(partial, test)) {
        for (*counter = ends[is_max]; !task_failed(partial->cases.task);
             counter->integer += is_max ? -1 : 1) {
            if (partial_is_true(partial, test)) {
                return partial_evaluate(partial, items->children[0], result);
            }
            if (counter->integer == ends[!is_max].integer) {
                break;
            }
        }
    }
    return extreme->count > 1 || decline_board(partial->cases.task);
}
