// Checks the precondition of each operation against the linear facts that hold where it stands.
#include "analysis/facts.h"

static bool is_between(Facts *facts, Linear value, int64_t low, int64_t high) {
    return facts_show(facts, linear_constant(low), 0, value) &&
           (high == INT64_MAX || facts_show(facts, value, 0, linear_constant(high)));
}

static bool is_nonzero(Facts *facts, Linear value) {
    return is_between(facts, value, 1, INT64_MAX) || facts_show(facts, value, 1, (Linear){0});
}

// The length of a sequence, or else the least that the domain of a row of the input allows.
static Linear least_length(Facts *facts, const Node *sequence) {
    Linear length = facts_length(facts, sequence);
    int depth = 0;
    for (; sequence->kind == NODE_INDEX; depth++) {
        sequence = sequence->children[0];
    }
    if (length.count >= 0 || depth == 0 || sequence->kind != NODE_VARIABLE ||
        sequence->variable->kind != VARIABLE_PARAMETER) {
        return length;
    }
    const Domain *domain = &facts->analyser.game->parameters[sequence->variable->slot].domain;
    const Node *low = depth < domain->depth ? domain->lengths[depth].low : NULL;
    return low && low->kind == NODE_INTEGER ? facts_linear(facts, low) : length;
}

static bool is_index(Facts *facts, const Node *sequence, const Node *index) {
    Linear length = least_length(facts, sequence);
    Linear place = facts_linear(facts, index);
    return facts_show(facts, place, 1, length) &&
           facts_show(facts, facts_scaled(facts, length, -1, 0), 0, place);
}

static bool is_number(Linear form, int64_t number) {
    return form.count == 0 && form.constant == number;
}

// Whether `int` evidently gets digits of its base.
static bool gets_digits(Facts *facts, const Node *call) {
    Outline string = facts_outline(facts, call->children[0]);
    Linear base = facts_linear(facts, call->children[1]);
    bool gets = string.alphabet && base.count == 0 && is_between(facts, string.lengths[0], 1, 18);
    for (int64_t i = 0; gets && i < string.alphabet->string.list->length; i++) {
        int64_t digit = string.alphabet->string.list->items[i].integer - '0';
        gets = digit >= 0 && digit <= 9 && digit < base.constant;
    }
    return gets;
}

static bool has_contents(Facts *facts, const Node *call) {
    if (call->builtin == BUILTIN_INT) {
        return gets_digits(facts, call);
    }
    return call->builtin == BUILTIN_NEIGHBOURS &&
           is_number(facts_outline(facts, call->children[0]).lengths[1], 2);
}

static bool meets_need(Facts *facts, const Node *call, const BuiltinNeed *need) {
    const Node *argument = call->children[need->argument];
    BuiltinBound shortest = node_row(argument)->shortest;
    switch (need->kind) {
    case NEED_NOTHING:
        return true;
    case NEED_BETWEEN:
        return is_between(facts, facts_linear(facts, argument), need->low, need->high);
    case NEED_NONZERO:
        return is_nonzero(facts, facts_linear(facts, argument));
    case NEED_LENGTH:
        return is_between(facts, facts_length(facts, argument), need->low, need->high);
    case NEED_ITEM:
        return call->count > 1 || (shortest.measure == OF_ZERO && shortest.offset > 0) ||
               is_between(facts, facts_length(facts, argument), 1, INT64_MAX);
    case NEED_INDEX:
        return is_index(facts, call->children[0], argument);
    default:
        return has_contents(facts, call);
    }
}

// Whether the operands, which have values, are ones that the node takes.
static bool takes_operands(Facts *facts, const Node *node) {
    const Node *const *children = node->children;
    switch (node->kind) {
    case NODE_INDEX:
        return is_index(facts, children[0], children[1]);
    case NODE_SLICE:
        return children[3]->kind == NODE_OMITTED ||
               is_nonzero(facts, facts_linear(facts, children[3]));
    case NODE_BUILTIN:
        return meets_need(facts, node, &node_row(node)->needs[0]) &&
               meets_need(facts, node, &node_row(node)->needs[1]);
    case NODE_BINARY:
        if (node->operation == OPERATION_DIVIDE || node->operation == OPERATION_REMAINDER) {
            return is_nonzero(facts, facts_linear(facts, children[1]));
        }
        return (node->operation != OPERATION_POWER && node->operation < OPERATION_SHIFT_LEFT) ||
               is_between(facts, facts_linear(facts, children[1]), 0, INT64_MAX);
    default:
        return node->kind != NODE_QUERY;
    }
}

void facts_assume_arguments(Facts *facts, const Node *call) {
    for (int i = 0; i < call->count; i++) {
        const Variable *variable = &call->helper->arguments[i];
        Node target = {.kind = NODE_VARIABLE, .type = variable->type, .variable = variable};
        const Node *children[] = {&target, call->children[i]};
        facts_assume_clause(facts, &(Node){.kind = NODE_LET, .count = 2, .children = children});
    }
}

static void check_helper(Facts *facts, const Node *node) {
    facts->may_fail |= node->helper->recursive;
    if (!facts->may_fail) {
        facts_assume_arguments(facts, node);
    }
    facts_check(facts, node->helper->body);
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
    if (facts->visit_index) {
        if (node->kind == NODE_INDEX) {
            facts->visit_index(facts, node);
        }
        return;
    }
    facts->may_fail = facts->may_fail || !takes_operands(facts, node);
    if (node->kind == NODE_HELPER) {
        check_helper(facts, node);
    }
}

// Whether a target unpacks only sequences of its own lengths. `depth` is its level in the outline.
static bool unpacks(const Node *target, const Outline *outline, int depth) {
    bool fits = target->kind != NODE_LIST || target->type->kind == TYPE_TUPLE ||
                (depth < INTERVAL_DEPTH && is_number(outline->lengths[depth], target->count));
    for (int i = 0; fits && i < target->count; i++) {
        fits = unpacks(target->children[i], outline, depth + 1);
    }
    return fits;
}

bool facts_unpacks(Facts *facts, const Node *clause) {
    const Node *target = clause->children[0];
    if (target->kind != NODE_LIST) {
        return true;
    }
    const Node *source = clause->children[1];
    bool counts =
        clause->kind == NODE_FOR && node_calls(source, BUILTIN_ENUMERATE) && target->count == 2;
    Outline outline = facts_outline(facts, counts ? source->children[0] : source);
    return unpacks(counts ? target->children[1] : target, &outline, clause->kind == NODE_FOR);
}

void facts_check_clause(Facts *facts, const Node *clause) {
    facts_check(facts, clause->children[clause->kind != NODE_IF]);
    facts->may_fail = facts->may_fail || (clause->kind != NODE_IF && !facts->visit_index &&
                                          !facts_unpacks(facts, clause));
    facts_assume_clause(facts, clause);
}

// Nothing is assumed of the accumulator.
static void check_passes(Facts *facts, FoldParts fold) {
    facts_check(facts, fold.start);
    for (int i = 0; i < fold.clause_count; i++) {
        facts_check_clause(facts, fold.clauses[i]);
    }
    facts_check(facts, fold.step);
}

void facts_check(Facts *facts, const Node *node) {
    if (!node || facts->may_fail || !task_charge(facts->arena.task, 1)) {
        return;
    }
    FactsMark mark = facts_mark(facts);
    if (node->kind == NODE_COMPREHENSION) {
        for (int i = 1; i < node->count; i++) {
            facts_check_clause(facts, node->children[i]);
        }
        facts_check(facts, node->children[0]);
    } else if (node_calls(node, BUILTIN_FOLD)) {
        check_passes(facts, fold_parts(node));
    } else if (node->kind == NODE_CONDITIONAL) {
        facts_check(facts, node->children[0]);
        check_branch(facts, node, true);
        check_branch(facts, node, false);
    } else {
        check_operation(facts, node);
    }
    facts_release(facts, mark);
}

void facts_check_endings(Facts *facts, const Game *game) {
    for (int i = 0; i < game->ending_count; i++) {
        const EndRule *ending = &game->endings[i];
        facts_check(facts, ending->condition);
        FactsMark mark = facts_mark(facts);
        facts_assume(facts, ending->condition, true);
        facts_check(facts, ending->payoff);
        facts_release(facts, mark);
        facts_assume(facts, ending->condition, false);
    }
}

// The greatest magnitude of a loop variable among the first clauses.
static End largest_pass(Facts *facts, Clauses clauses, int count) {
    End largest = 0;
    for (int i = 0; i < count; i++) {
        if (clauses.items[i]->kind == NODE_FOR) {
            Interval passes = bounds_of(&facts->analyser, clauses.items[i]->children[0]);
            largest = end_max(largest, interval_magnitude(passes));
        }
    }
    return largest;
}

Totality facts_check_rule(Facts *facts, const MoveRule *rule) {
    const Game *game = facts->analyser.game;
    bool failed_before = facts->may_fail;
    Totality totality = {.moves = true};
    for (int i = 0; i <= rule->clauses.count; i++) {
        End passes = largest_pass(facts, rule->clauses, i);
        facts->may_fail = false;
        if (i < rule->clauses.count) {
            facts_check_clause(facts, rule->clauses.items[i]);
        }
        for (int j = 0; i == rule->clauses.count && j < game->state_count; j++) {
            facts_check(facts, rule->state ? rule->state[j] : rule->parts);
        }
        totality.moves &= !facts->may_fail;
        totality.doubted_passes = end_max(totality.doubted_passes, facts->may_fail ? passes : 0);
    }
    Linear next[MOST_STATE_VARIABLES];
    if (rule->state && game_has_integer_state(game)) {
        for (int i = 0; i < game->state_count; i++) {
            next[i] = facts_linear(facts, rule->state[i]);
        }
        facts_assume_domain(facts, next);
    }
    facts->may_fail = false;
    facts_check(facts, rule->score);
    facts_check(facts, rule->ways);
    totality.options =
        !facts->may_fail &&
        (!rule->ways || is_between(facts, facts_linear(facts, rule->ways), 0, INT64_MAX));
    facts->may_fail = failed_before || !totality.moves || !totality.options;
    return totality;
}

Totality rule_totality(Machine *machine, const MoveRule *rule) {
    Facts facts;
    facts_open(&facts, machine);
    Totality totality = facts_check_rule(&facts, rule);
    facts_close(&facts);
    return task_failed(machine_task(machine)) ? (Totality){.doubted_passes = UNBOUNDED} : totality;
}

bool expression_is_total(Machine *machine, const Node *node) {
    Facts facts;
    facts_open(&facts, machine);
    facts_check(&facts, node);
    bool is_total = !facts.may_fail && !task_failed(machine_task(machine));
    facts_close(&facts);
    return is_total;
}
