// Gathers linear facts, and derives a goal by cancelling its atoms one at a time.
#include "analysis/facts.h"

#include "analysis/bits.h"
#include "base/numbers.h"

enum { LONGEST_DERIVATION = 5, MOST_FACTS_TRIED = 200, MOST_CASES = 32 };

static Linear number_form(End number) {
    return number > -INT64_MAX && number < INT64_MAX ? linear_constant((int64_t)number)
                                                     : NOT_LINEAR;
}

Linear facts_atom(Facts *facts, const void *address) {
    int64_t number = key_set_add(&facts->atoms, &address, sizeof address, NULL);
    return linear_variable(&facts->arena, (int)number);
}

Linear facts_sum(Facts *facts, Linear first, int64_t factor, Linear second) {
    Linear sum;
    bool fits = first.count >= 0 && second.count >= 0 &&
                linear_combine(&facts->arena, first, factor, second, INT64_MAX, &sum);
    return fits ? sum : NOT_LINEAR;
}

Linear facts_scaled(Facts *facts, Linear form, int64_t factor, int64_t constant) {
    return facts_sum(facts, linear_constant(constant), factor, form);
}

// Whether a form is above 0.
static bool derive(Facts *facts, Linear goal, int depth) {
    if (goal.count <= 0 || goal.count > 3 * depth) {
        return goal.count == 0 && goal.constant > 0;
    }
    Summand leading = goal.summands[goal.count - 1];
    int64_t first = larger(facts->known.count - MOST_FACTS_TRIED, 0);
    bool derived = false;
    for (int64_t i = facts->known.count - 1;
         i >= first && !derived && task_charge(facts->arena.task, 1); i--) {
        Linear fact = facts->known.items[i];
        int64_t factor = linear_coefficient(fact, leading.variable);
        if (factor != 0 && (factor > 0) == (leading.coefficient > 0)) {
            ArenaMark mark = arena_mark(&facts->arena);
            Linear rest = facts_sum(facts, facts_scaled(facts, goal, (int64_t)magnitude(factor), 0),
                                    -(int64_t)magnitude(leading.coefficient), fact);
            derived = derive(facts, rest, depth - 1);
            arena_release(&facts->arena, mark);
        }
    }
    return derived;
}

// Among integers, being above -1 is being at least 0.
bool facts_show(Facts *facts, Linear low, int64_t gap, Linear high) {
    return derive(facts, facts_sum(facts, facts_scaled(facts, high, 1, 1 - gap), -1, low),
                  LONGEST_DERIVATION);
}

void facts_add(Facts *facts, Linear low, int64_t gap, Linear high) {
    Linear fact = facts_sum(facts, facts_scaled(facts, high, 1, -gap), -1, low);
    bool is_new = fact.count > 0;
    for (int64_t i = 0; is_new && i < facts->known.count; i++) {
        Linear weaker = facts->known.items[i];
        weaker.constant = larger(weaker.constant, fact.constant);
        is_new = !linear_equal(weaker, fact);
    }
    if (is_new) {
        (void)VECTOR_PUSH(facts->arena.task, &facts->known, fact);
    }
}

// A far end is brought nearer where that only weakens the fact.
static void add_range(Facts *facts, Linear atom, Interval range) {
    if (!interval_is_empty(range)) {
        facts_add(facts, number_form(end_min(range.low, SMALLEST_BIG_INTEGER)), 0, atom);
        facts_add(facts, atom, 0, number_form(end_max(range.high, -SMALLEST_BIG_INTEGER)));
    }
}

// Adds the upper bounds in a builtin's row that are linear, for its result or an item of that.
static void add_row_bounds(Facts *facts, Linear result, const Node *call) {
    const BuiltinRow *row = node_row(call);
    for (int i = 0; i < COUNT_OF(row->high); i++) {
        BuiltinBound high = row->high[i];
        if (high.measure == OF_VALUE) {
            Linear argument = facts_linear(facts, call->children[high.argument]);
            facts_add(facts, result, 0, facts_scaled(facts, argument, high.factor, high.offset));
        }
    }
}

static void add_outline(Facts *facts, Linear atom, const Node *node) {
    Outline outline = facts_outline(facts, node);
    facts_add(facts, outline.low, 0, atom);
    facts_add(facts, atom, 0, outline.high);
}

// Makes a node an atom, with what is known of it.
static Linear node_atom(Facts *facts, const Node *node) {
    Linear atom = facts_node_atom(facts, node);
    add_range(facts, atom, bounds_of(&facts->analyser, node));
    if (node->kind == NODE_INDEX || node->kind == NODE_HELPER) {
        add_outline(facts, atom, node);
    }
    facts_bound_bits(facts, node, atom);
    bool is_extreme = node_builtin(node) == BUILTIN_MIN || node_builtin(node) == BUILTIN_MAX;
    for (int i = 0; is_extreme && i < node->count; i++) {
        Linear argument = facts_linear(facts, node->children[i]);
        bool least = node->builtin == BUILTIN_MIN;
        facts_add(facts, least ? atom : argument, 0, least ? argument : atom);
    }
    if (node->kind != NODE_BINARY || node->operation < OPERATION_DIVIDE ||
        node->operation > OPERATION_REMAINDER) {
        return atom;
    }
    Linear dividend = facts_linear(facts, node->children[0]);
    Linear divisor = facts_linear(facts, node->children[1]);
    Linear zero = {0};
    if (!facts_show(facts, zero, 1, divisor)) {
        return atom;
    }
    if (node->operation == OPERATION_REMAINDER) {
        facts_add(facts, atom, 1, divisor);
    } else if (divisor.count == 0) {
        Linear multiple = facts_scaled(facts, atom, divisor.constant, 0);
        facts_add(facts, multiple, 0, dividend);
        facts_add(facts, dividend, 1 - divisor.constant, multiple);
    }
    if (facts_show(facts, zero, 0, dividend)) {
        bool halves = node->operation != OPERATION_REMAINDER && divisor.count > 0 &&
                      facts_show(facts, zero, 2, divisor);
        facts_add(facts, atom, 0, dividend);
        if (halves) {
            facts_add(facts, facts_scaled(facts, atom, 2, 0), 0, dividend);
        }
    }
    return atom;
}

// A parameter with one possible value is that number, so that multiples of it are linear.
static Linear variable_form(Facts *facts, const Variable *variable) {
    if (variable->kind == VARIABLE_PARAMETER && !task_failed(facts->arena.task)) {
        Interval range = facts->analyser.known.items[variable->slot].range;
        if (range.low == range.high && number_form(range.low).count == 0) {
            return number_form(range.low);
        }
    }
    return facts_atom(facts, variable);
}

// The same for a factor that is a local variable.
static Linear fixed_form(Facts *facts, const Node *factor, Linear form) {
    bool is_local = factor->kind == NODE_VARIABLE && factor->variable->kind == VARIABLE_LOCAL;
    Interval range = is_local ? bounds_of(&facts->analyser, factor) : ANY_INTERVAL;
    return range.low == range.high ? number_form(range.low) : form;
}

// With `state` in place of the state variables, and then without making atoms of nodes.
static Linear linear_form(Facts *facts, const Node *node, const Linear *state) {
    if (node->kind == NODE_INTEGER) {
        return number_form(node->integer);
    }
    if (node->kind == NODE_VARIABLE) {
        bool is_replaced = state && node->variable->kind == VARIABLE_STATE;
        return is_replaced ? state[node->variable->slot] : variable_form(facts, node->variable);
    }
    if (node->kind == NODE_BINARY && node->operation <= OPERATION_MULTIPLY) {
        Linear left = linear_form(facts, node->children[0], state);
        Linear right = linear_form(facts, node->children[1], state);
        if (node->operation != OPERATION_MULTIPLY) {
            return facts_sum(facts, left, node->operation == OPERATION_ADD ? 1 : -1, right);
        }
        left = state ? left : fixed_form(facts, node->children[0], left);
        right = state ? right : fixed_form(facts, node->children[1], right);
        if (left.count == 0 || right.count == 0) {
            return left.count == 0 ? facts_scaled(facts, right, left.constant, 0)
                                   : facts_scaled(facts, left, right.constant, 0);
        }
    }
    // An outline is of the present state, so it says nothing of a length at another.
    if (node_builtin(node) == BUILTIN_LEN && !(state && node_uses_kind(node, VARIABLE_STATE))) {
        Linear length = facts_length(facts, node->children[0]);
        if (length.count >= 0) {
            add_range(facts, length, bounds_of(&facts->analyser, node));
            return length;
        }
    }
    return state ? NOT_LINEAR : node_atom(facts, node);
}

Linear facts_bound(Facts *facts, const Node *bound, const Linear *state) {
    return linear_form(facts, bound, node_uses_kind(bound, VARIABLE_STATE) ? state : NULL);
}

Linear facts_linear(Facts *facts, const Node *node) {
    return linear_form(facts, node, NULL);
}

bool facts_decide(Facts *facts, const Node *condition) {
    if (condition->kind != NODE_COMPARE || !type_is_number(condition->children[0]->type) ||
        !type_is_number(condition->children[1]->type)) {
        return false;
    }
    Operation operation = condition->operation;
    bool swapped = operation == OPERATION_GREATER || operation == OPERATION_AT_MOST;
    Linear left = facts_linear(facts, condition->children[swapped]);
    Linear right = facts_linear(facts, condition->children[!swapped]);
    return facts_show(facts, left, 1, right) ||
           facts_show(facts, right, operation <= OPERATION_UNEQUAL, left);
}

// Of two integers that differ, one that is at most the other is below it.
static void add_inequality(void *data, Inequality known) {
    Linear low = facts_linear(data, known.low);
    Linear high = facts_linear(data, known.high);
    if (!known.is_unequal || facts_show(data, low, 0, high)) {
        facts_add(data, low, known.gap, high);
    }
}

void facts_assume(Facts *facts, const Node *condition, bool holds) {
    condition_inequalities(condition, holds, add_inequality, facts);
    facts_assume_bits(facts, condition, holds);
}

static void add_target_ranges(Facts *facts, const Node *target) {
    if (target->kind == NODE_VARIABLE && type_is_number(target->type)) {
        add_range(facts, facts_atom(facts, target->variable), bounds_of(&facts->analyser, target));
        add_outline(facts, facts_atom(facts, target->variable), target);
    }
    for (int i = 0; i < target->count; i++) {
        add_target_ranges(facts, target->children[i]);
    }
}

static void assume_item(Facts *facts, Linear item, const Node *sequence) {
    const Node *const *children = sequence->children;
    if (sequence->kind == NODE_RANGE) {
        facts_add(facts, facts_linear(facts, children[0]), 0, item);
        facts_add(facts, item, 0, facts_linear(facts, children[1]));
    } else if (node_builtin(sequence) == BUILTIN_STEPPED_RANGE &&
               children[2]->kind == NODE_INTEGER) {
        bool rises = children[2]->integer > 0;
        facts_add(facts, facts_linear(facts, children[!rises]), !rises, item);
        facts_add(facts, item, rises, facts_linear(facts, children[rises]));
    } else {
        add_row_bounds(facts, item, sequence);
    }
}

void facts_assume_clause(Facts *facts, const Node *clause) {
    const Node *target = clause->children[0];
    analyser_enter_clause(&facts->analyser, clause);
    if (clause->kind == NODE_IF) {
        facts_assume(facts, target, true);
        return;
    }
    facts_bind_clause(facts, clause);
    add_target_ranges(facts, target);
    if (target->kind != NODE_VARIABLE || !type_is_number(target->type)) {
        return;
    }
    Linear variable = facts_atom(facts, target->variable);
    if (clause->kind == NODE_FOR) {
        assume_item(facts, variable, clause->children[1]);
    } else {
        Linear value = facts_linear(facts, clause->children[1]);
        facts_add(facts, variable, 0, value);
        facts_add(facts, value, 0, variable);
    }
}

// A list like `[(1, 0), (0, 1)]` for a loop's target, or NULL.
static const Node *literal_cases(const Node *target, const Node *list) {
    list = list->kind == NODE_HELPER && list->count == 0 ? list->helper->body : list;
    bool is_literal = list->kind == NODE_LIST && list->count <= MOST_CASES;
    for (int i = 0; is_literal && i < list->count; i++) {
        const Node *item = list->children[i];
        is_literal = target->kind == NODE_LIST
                         ? item->kind == NODE_LIST && item->count == target->count
                         : item->kind != NODE_INTEGER;
    }
    return is_literal && list->count > 0 ? list : NULL;
}

// Whether a clause loops over such a list, or over one of two. The second is otherwise NULL.
static bool find_cases(const Node *clause, const Node *lists[2]) {
    const Node *source = clause->children[clause->count - 1];
    bool chooses = source->kind == NODE_CONDITIONAL;
    bool found = clause->kind == NODE_FOR;
    lists[0] = lists[1] = NULL;
    for (int i = 0; found && i <= chooses; i++) {
        lists[i] = literal_cases(clause->children[0], chooses ? source->children[1 + i] : source);
        found = lists[i] != NULL;
    }
    return found;
}

static void assume_case(Facts *facts, const Node *target, const Node *item) {
    for (int i = 0; item->kind == NODE_LIST && i < smaller(target->count, item->count); i++) {
        assume_case(facts, target->children[i], item->children[i]);
    }
    if (target->kind == NODE_VARIABLE && target->type == &type_integer &&
        item->type == &type_integer) {
        Linear variable = facts_atom(facts, target->variable);
        Linear value = facts_linear(facts, item);
        analyser_bind(&facts->analyser, target->variable, bounds_of(&facts->analyser, item));
        facts_add(facts, variable, 0, value);
        facts_add(facts, value, 0, variable);
    }
}

void facts_visit_cases(Facts *facts, Clauses clauses, void (*visit)(void *data), void *data) {
    FactsMark start = facts_mark(facts);
    const Node *lists[2];
    int place = 0;
    while (place < clauses.count && !find_cases(clauses.items[place], lists)) {
        place++;
    }
    int count = place >= clauses.count ? 1 : lists[0]->count + (lists[1] ? lists[1]->count : 0);
    for (int item = 0; item < count; item++) {
        for (int i = 0; i < clauses.count; i++) {
            facts_assume_clause(facts, clauses.items[i]);
            if (i == place) {
                int first = lists[0]->count;
                assume_case(facts, clauses.items[i]->children[0],
                            item < first ? lists[0]->children[item]
                                         : lists[1]->children[item - first]);
            }
        }
        visit(data);
        facts_release(facts, start);
    }
}

static void assume_bounds(Facts *facts, const Bounds *bounds, Linear value, const Linear *state) {
    if (bounds->low && !bounds->members) {
        facts_add(facts, linear_form(facts, bounds->low, state), 0, value);
    }
    if (bounds->high && !bounds->members) {
        facts_add(facts, value, 0, linear_form(facts, bounds->high, state));
    }
}

void facts_assume_domain(Facts *facts, const Linear *state) {
    const Game *game = facts->analyser.game;
    for (int i = 0; i < game->state_count; i++) {
        assume_bounds(facts, &game->state[i].domain.items, state[i], state);
    }
}

// A variable that has a value needs no domain, which is not sure to hold it.
static void assume_declaration(Facts *facts, const Declaration *declaration, Interval range) {
    Linear variable = variable_form(facts, &declaration->variable);
    if (type_is_number(declaration->variable.type) && variable.count > 0) {
        add_range(facts, variable, range);
        assume_bounds(facts, &declaration->domain.items, variable, NULL);
    }
}

void facts_open_parameters(Facts *facts, Machine *machine) {
    const Game *game = machine_game(machine);
    *facts = (Facts){.machine = machine, .arena.task = game->task, .atoms.task = game->task};
    Analyser *analyser = &facts->analyser;
    analyser_open_machine(analyser, machine);
    for (int i = 0; i < game->parameter_count && !task_failed(game->task); i++) {
        assume_declaration(facts, &game->parameters[i], analyser->known.items[i].range);
    }
    add_range(facts, facts_atom(facts, game->turn), interval_between(0, 1));
}

void facts_assume_state(Facts *facts) {
    Analyser *analyser = &facts->analyser;
    const Game *game = analyser->game;
    for (int i = 0; i < game->state_count; i++) {
        Interval range = bounds_of_domain(analyser, &game->state[i]);
        analyser_bind(analyser, &game->state[i].variable, range);
        assume_declaration(facts, &game->state[i], range);
        if (type_is_sequence(game->state[i].variable.type)) {
            facts_bind(facts, &game->state[i].variable, facts_declared(facts, &game->state[i]));
        }
    }
}

void facts_open(Facts *facts, Machine *machine) {
    facts_open_parameters(facts, machine);
    facts_assume_state(facts);
}

void facts_close(Facts *facts) {
    analyser_close(&facts->analyser);
    arena_free(&facts->arena);
    key_set_free(&facts->atoms);
    VECTOR_FREE(&facts->known);
    VECTOR_FREE(&facts->outlines);
}

FactsMark facts_mark(const Facts *facts) {
    return (FactsMark){analyser_mark(&facts->analyser), facts->known.count, facts->outlines.count};
}

void facts_release(Facts *facts, FactsMark mark) {
    analyser_release(&facts->analyser, mark.analyser);
    facts->known.count = mark.known_count;
    facts->outlines.count = mark.outline_count;
}
