// Whether an expression evidently has a value. A table needs that, since it computes positions that
// play never reaches, and on which the rules may well fail.
#include "emit/limits/facts.h"

static void require_at_least(Facts *facts, const Node *node, double least) {
    facts->may_fail |= !facts_show(facts, linear_of_number(least), 0, facts_linear(facts, node));
}

static void check_index(Facts *facts, const Node *sequence, const Node *index) {
    Linear length = facts_length(facts, sequence);
    Linear place = facts_linear(facts, index);
    facts->may_fail |= !facts_show(facts, place, 1, length);
    require_at_least(facts, index, 0);
}

static void check_builtin(Facts *facts, const Node *node) {
    const Node *const *children = node->children;
    switch (node->builtin) {
    case BUILTIN_ISQRT:
    case BUILTIN_DIVISORS:
    case BUILTIN_FACTORS:
    case BUILTIN_ZECKENDORF:
        require_at_least(facts, children[0], 0);
        break;
    case BUILTIN_DIGITS:
        require_at_least(facts, children[0], 0);
        require_at_least(facts, children[1], 2);
        break;
    case BUILTIN_CTZ:
    case BUILTIN_POWERS:
        require_at_least(facts, children[0], 1);
        break;
    case BUILTIN_STEPPED_RANGE:
        facts->may_fail |= children[2]->kind != NODE_INTEGER || children[2]->integer == 0;
        break;
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF: {
        bool is_digits =
            children[0]->kind == NODE_BUILTIN && children[0]->builtin == BUILTIN_DIGITS;
        facts->may_fail |=
            node->count == 1 && !is_digits &&
            !facts_show(facts, linear_of_number(0), 1, facts_length(facts, children[0]));
        break;
    }
    default:
        facts->may_fail |= node->builtin == BUILTIN_MODULAR_POWER ||
                           (node->builtin >= BUILTIN_PUT && node->builtin != BUILTIN_ENUMERATE &&
                            node->builtin != BUILTIN_ZIP && node->builtin != BUILTIN_STR);
    }
}

static void check_helper(Facts *facts, const Node *node) {
    const Helper *helper = node->helper;
    facts->may_fail |= helper->recursive;
    for (int i = 0; i < node->count && !facts->may_fail; i++) {
        const Variable *variable = &helper->arguments[i];
        Node target = {.kind = NODE_VARIABLE, .type = variable->type, .variable = variable};
        const Node *children[] = {&target, node->children[i]};
        facts_assume_clause(facts, &(Node){.kind = NODE_LET, .count = 2, .children = children});
    }
    facts_check(facts, helper->body);
}

static void check_branch(Facts *facts, const Node *node, bool holds) {
    FactsMark mark = facts_mark(facts);
    facts_assume(facts, node->children[0], holds);
    facts_check(facts, node->children[holds ? 1 : 2]);
    facts_release(facts, mark);
}

static void check_operation(Facts *facts, const Node *node) {
    const Node *const *children = node->children;
    for (int i = 0; i < node->count; i++) {
        facts_check(facts, children[i]);
        if (node->kind == NODE_AND || node->kind == NODE_OR) {
            facts_assume(facts, children[i], node->kind == NODE_AND);
        }
    }
    if (node->kind == NODE_INDEX) {
        check_index(facts, children[0], children[1]);
    } else if (node->kind == NODE_SLICE) {
        facts->may_fail |= children[3]->kind != NODE_OMITTED && children[3]->kind != NODE_INTEGER;
    } else if (node->kind == NODE_BUILTIN) {
        check_builtin(facts, node);
    } else if (node->kind == NODE_HELPER) {
        check_helper(facts, node);
    } else if (node->kind == NODE_BINARY) {
        Operation operation = node->operation;
        bool divides = operation == OPERATION_DIVIDE || operation == OPERATION_REMAINDER;
        if (divides || operation == OPERATION_POWER || operation >= OPERATION_SHIFT_LEFT) {
            require_at_least(facts, children[1], divides);
        }
    }
}

void facts_check(Facts *facts, const Node *node) {
    if (!node || facts->may_fail || !task_charge(facts->gauge.task, 1)) {
        return;
    }
    FactsMark mark = facts_mark(facts);
    if (node->kind == NODE_COMPREHENSION) {
        for (int i = 1; i < node->count; i++) {
            facts_check_clause(facts, node->children[i]);
        }
        facts_check(facts, node->children[0]);
    } else if (node->kind == NODE_CONDITIONAL) {
        facts_check(facts, node->children[0]);
        check_branch(facts, node, true);
        check_branch(facts, node, false);
    } else {
        check_operation(facts, node);
    }
    facts_release(facts, mark);
}

// Unpacking fails on a list of another length. One from the input has the same for all positions.
void facts_check_clause(Facts *facts, const Node *clause) {
    const Node *target = clause->children[0];
    const Node *source = clause->children[clause->kind != NODE_IF];
    facts_check(facts, source);
    if (clause->kind != NODE_IF && target->kind == NODE_LIST) {
        bool is_input =
            source->kind == NODE_VARIABLE && source->variable->kind == VARIABLE_PARAMETER;
        facts->may_fail |= target->type->kind != TYPE_TUPLE && !is_input;
    }
    facts_assume_clause(facts, clause);
}
