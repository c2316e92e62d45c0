#include "positions/distance.h"

#include <math.h>

#include "base/numbers.h"

static const double UNDEFINED_DISTANCE = 1e6;

typedef struct {
    Task *task;
    Machine *machine;
    Value *frame;
    Distance *hints;
} Context;

static bool measure(const Context *context, const Node *node, bool wanted, double *distance);

static bool evaluate(const Context *context, const Node *node, Value *value) {
    return machine_evaluate_in(context->machine, node, context->frame, value);
}

static void hint_index(const Context *context, int64_t index) {
    context->hints->index = context->hints->index < 0 ? index : context->hints->index;
}

static bool order_satisfies(Operation operation, int order) {
    switch (operation) {
    case OPERATION_EQUAL:
        return order == 0;
    case OPERATION_UNEQUAL:
        return order != 0;
    case OPERATION_LESS:
        return order < 0;
    case OPERATION_AT_MOST:
        return order <= 0;
    case OPERATION_GREATER:
        return order > 0;
    default:
        return order >= 0;
    }
}

// For equal lengths the items that differ; otherwise the lengths, since one missing item shifts
// all.
static double list_difference(const Context *context, const Type *type, Value first, Value second) {
    int64_t shorter = smaller(first.list->length, second.list->length);
    int64_t missing = larger(first.list->length, second.list->length) - shorter;
    int64_t differing = 0;
    for (int64_t i = 0; i < shorter; i++) {
        if (value_compare(WIDTH_64, type_stored_at(type, i), first.list->items[i],
                          second.list->items[i]) != 0) {
            hint_index(context, i);
            differing++;
        }
    }
    return missing > 0 ? (double)missing * (double)(shorter + 1) : (double)differing;
}

static bool measure_comparison(const Context *context, const Node *node, bool wanted,
                               double *distance) {
    const Type *type = node->children[0]->type;
    Value first;
    Value second;
    if (!evaluate(context, node->children[0], &first) ||
        !evaluate(context, node->children[1], &second)) {
        return false;
    }
    int order = value_compare(machine_width(context->machine), type, first, second);
    *distance = order_satisfies(node->operation, order) != wanted;
    bool equal_would_do = order_satisfies(node->operation, 0) == wanted;
    if (*distance > 0 && type_is_number(type)) {
        uint64_t gap = order > 0 ? (uint64_t)first.integer - (uint64_t)second.integer
                                 : (uint64_t)second.integer - (uint64_t)first.integer;
        *distance = (double)gap + !equal_would_do;
        if (context->hints->gap == 0 && gap < INT64_MAX) {
            context->hints->gap = (int64_t)gap + !equal_would_do;
        }
    } else if (*distance > 0 && equal_would_do) {
        *distance = fmax(1, list_difference(context, type, first, second));
    }
    return true;
}

// How often an item is in a sequence, or a part in a string.
static int64_t count_occurrences(const Type *type, Value item, const List *sequence) {
    int64_t count = 0;
    for (int64_t i = 0; i < sequence->length; i++) {
        if (type->kind != TYPE_STRING) {
            count +=
                value_compare(WIDTH_64, type_stored_at(type, i), sequence->items[i], item) == 0;
        } else if (i + item.list->length <= sequence->length) {
            List part = {item.list->length, sequence->items + i};
            count += value_compare(WIDTH_64, type, (Value){.list = &part}, item) == 0;
        }
    }
    return count;
}

static bool measure_plainly(const Context *context, const Node *node, bool wanted,
                            double *distance) {
    Value value;
    if (!evaluate(context, node, &value)) {
        return false;
    }
    *distance = (value.integer != 0) != wanted;
    if (*distance == 0 || wanted || node->kind != NODE_CONTAINS) {
        return true;
    }
    // Ranges and families are tested without being built, and hold an item only once anyway.
    const Node *sequence = node->children[1];
    Value item;
    if (sequence->kind == NODE_RANGE || node_row(sequence)->group == CLASS_FAMILY) {
        return true;
    }
    if (!evaluate(context, node->children[0], &item) || !evaluate(context, sequence, &value)) {
        return false;
    }
    *distance = fmax(1, (double)count_occurrences(sequence->type, item, value.list));
    return task_charge(context->task, value.list->length);
}

// Conditions of which all must be as wanted, or else any one.
typedef struct {
    const Context *context;
    bool wanted;
    bool all;
    double distance;
    int64_t passes;
} Tally;

static Tally start_tally(const Context *context, bool wanted, bool all) {
    return (Tally){context, wanted, all, all ? 0 : UNDEFINED_DISTANCE, 0};
}

static Flow tally_condition(Tally *tally, const Node *condition) {
    Task *task = tally->context->task;
    Distance hints = *tally->context->hints;
    double distance = 0;
    if (!measure(tally->context, condition, tally->wanted, &distance)) {
        // Evaluation would have stopped before this condition, which an earlier one guards.
        if (!tally->all || tally->distance == 0 || !task_is_invalid(task)) {
            return FLOW_FAILED;
        }
        task_clear(task);
        distance = 1;
    }
    if (distance == 0) {
        *tally->context->hints = hints;
    }
    tally->distance = tally->all           ? tally->distance + distance
                      : tally->passes == 0 ? distance
                                           : fmin(tally->distance, distance);
    tally->passes++;
    return !tally->all && distance == 0 ? FLOW_STOP : FLOW_CONTINUE;
}

typedef struct {
    Tally *tally;
    const Node *comprehension;
    int clause; // its index among the children
} Pass;

// Returns false where the target cannot take the value as it is.
static bool bind(Value *frame, const Node *target, Value value) {
    if (target->kind == NODE_VARIABLE) {
        frame[target->variable->slot] = value;
        return true;
    }
    bool bound = value.list->length == target->count;
    for (int i = 0; bound && i < target->count; i++) {
        bound = bind(frame, target->children[i], value.list->items[i]);
    }
    return bound;
}

static Flow run_clauses(const Pass *pass);

static Flow visit_item(void *data, Value item) {
    const Pass *pass = data;
    const Node *clause = pass->comprehension->children[pass->clause];
    const Context *context = pass->tally->context;
    if (!bind(context->frame, clause->children[0], item)) {
        return flow_if(task_invalid(context->task, clause->place, "cannot unpack an item"));
    }
    return run_clauses(&(Pass){pass->tally, pass->comprehension, pass->clause + 1});
}

static Flow run_clauses(const Pass *pass) {
    Tally *tally = pass->tally;
    const Context *context = tally->context;
    if (pass->clause == pass->comprehension->count) {
        bool clean = tally->distance == 0;
        Flow flow = tally_condition(tally, pass->comprehension->children[0]);
        if (clean && tally->distance > 0) {
            context->hints->index = tally->passes - 1;
        }
        return flow;
    }
    const Node *clause = pass->comprehension->children[pass->clause];
    const Node *operand = clause->children[clause->count - 1];
    if (clause->kind == NODE_FOR) {
        return machine_walk_in(context->machine, operand, context->frame, visit_item, (void *)pass);
    }
    Value value;
    if (!evaluate(context, operand, &value)) {
        return FLOW_FAILED;
    }
    if (clause->kind == NODE_LET) {
        return visit_item((void *)pass, value);
    }
    return value.integer ? run_clauses(&(Pass){tally, pass->comprehension, pass->clause + 1})
                         : FLOW_CONTINUE;
}

// Whether a target unpacks a string, whose items are not stored as the strings that they bind.
static bool unpacks_string(const Node *target, const Type *type) {
    bool unpacks = target->kind == NODE_LIST && type->kind == TYPE_STRING;
    for (int i = 0; i < target->count && !unpacks; i++) {
        unpacks = unpacks_string(target->children[i], type_stored_at(type, i));
    }
    return unpacks;
}

static bool is_plain_quantifier(const Node *node) {
    if (node->kind != NODE_BUILTIN ||
        (node->builtin != BUILTIN_ALL && node->builtin != BUILTIN_ANY) ||
        node->children[0]->kind != NODE_COMPREHENSION) {
        return false;
    }
    const Node *comprehension = node->children[0];
    for (int i = 1; i < comprehension->count; i++) {
        const Node *clause = comprehension->children[i];
        if (clause->kind == NODE_IF || clause->children[0]->kind == NODE_VARIABLE) {
            continue;
        }
        const Type *type = clause->children[1]->type;
        if (unpacks_string(clause->children[0],
                           clause->kind == NODE_FOR && type->count > 0 ? type->items[0] : type)) {
            return false;
        }
    }
    return true;
}

static bool measure_helper(const Context *context, const Node *call, bool wanted,
                           double *distance) {
    Context inner = *context;
    inner.frame = arena_allocate(machine_scratch(context->machine),
                                 (size_t)call->helper->slot_count + 1, sizeof *inner.frame);
    for (int i = 0; inner.frame && i < call->count; i++) {
        if (!evaluate(context, call->children[i], &inner.frame[i])) {
            return false;
        }
    }
    return inner.frame && measure(&inner, call->helper->body, wanted, distance);
}

static bool measure(const Context *context, const Node *node, bool wanted, double *distance) {
    if (node->kind == NODE_NOT) {
        return measure(context, node->children[0], !wanted, distance);
    }
    if (node->kind == NODE_COMPARE) {
        return measure_comparison(context, node, wanted, distance);
    }
    if (node->kind == NODE_HELPER && !node->helper->recursive) {
        return measure_helper(context, node, wanted, distance);
    }
    Tally tally;
    Flow flow = FLOW_CONTINUE;
    if (node->kind == NODE_AND || node->kind == NODE_OR) {
        tally = start_tally(context, wanted, wanted == (node->kind == NODE_AND));
        for (int i = 0; i < node->count && flow == FLOW_CONTINUE; i++) {
            flow = tally_condition(&tally, node->children[i]);
        }
    } else if (is_plain_quantifier(node)) {
        tally = start_tally(context, wanted, wanted == (node->builtin == BUILTIN_ALL));
        flow = run_clauses(&(Pass){&tally, node->children[0], 1});
    } else {
        return measure_plainly(context, node, wanted, distance);
    }
    *distance = tally.distance;
    return flow != FLOW_FAILED;
}

bool distance_add(Machine *machine, Value *frame, const Node *condition, bool wanted,
                  Distance *distance) {
    Task *task = machine_task(machine);
    ArenaMark mark = arena_mark(machine_scratch(machine));
    double measured = 0;
    bool defined =
        measure(&(Context){task, machine, frame, distance}, condition, wanted, &measured);
    arena_release(machine_scratch(machine), mark);
    if (!defined && task_is_invalid(task)) {
        task_clear(task);
    }
    distance->total += defined ? measured : UNDEFINED_DISTANCE;
    return !task_failed(task);
}
