// The largest constant that a rule can reach. A pattern that was not tested beyond it means little.
#include "base/numbers.h"
#include "heap/shape/piece.h"

typedef struct {
    Machine *machine;
    bool *seen_helpers;
    int64_t largest;
} Scan;

static void note_value(Scan *scan, const Type *type, Value value) {
    if (type->kind == TYPE_INTEGER) {
        uint64_t size = magnitude(value.integer);
        scan->largest = size > INT64_MAX ? INT64_MAX : larger(scan->largest, (int64_t)size);
    } else if (type->kind == TYPE_LIST || type->kind == TYPE_TUPLE) {
        for (int64_t i = 0; i < value.list->length; i++) {
            note_value(scan, type_stored_at(type, i), value.list->items[i]);
        }
    }
}

static bool is_open(const Node *node, const void *data) {
    (void)data;
    return node->kind == NODE_VARIABLE && node->variable->kind != VARIABLE_PARAMETER;
}

static void scan_node(Scan *scan, const Node *node) {
    Task *task = machine_task(scan->machine);
    if (task_failed(task)) {
        return;
    }
    bool has_value =
        node->type && (node->type->kind == TYPE_INTEGER || node->kind == NODE_VARIABLE);
    if (has_value && !node_any(node, is_open, NULL)) {
        Value value;
        if (machine_evaluate(scan->machine, node, NULL, 0, &value)) {
            note_value(scan, node->type, value);
        } else if (task_is_invalid(task)) {
            task_clear(task);
            scan->largest = INT64_MAX;
        }
    }
    for (int i = 0; i < node->count; i++) {
        scan_node(scan, node->children[i]);
    }
    if (node->kind == NODE_HELPER && !scan->seen_helpers[node->helper->index]) {
        scan->seen_helpers[node->helper->index] = true;
        scan_node(scan, node->helper->body);
    }
}

int64_t reader_largest_constant(Reader *reader) {
    const MoveRule *rule = reader->rule;
    Scan scan = {.machine = reader->machine};
    scan.seen_helpers = reader_allocate(reader, machine_game(reader->machine)->helpers.count + 1);
    if (!scan.seen_helpers) {
        return INT64_MAX;
    }
    for (int i = 0; i < rule->clauses.count; i++) {
        scan_node(&scan, rule->clauses.items[i]);
    }
    scan_node(&scan, rule->state[0]);
    return scan.largest;
}
