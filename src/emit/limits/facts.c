// Gathers linear facts, and derives a goal by cancelling its atoms one at a time.
#include "emit/limits/facts.h"

enum { LONGEST_DERIVATION = 5, MOST_FACTS_TRIED = 200 };

static const double LARGEST_EXACT = 1e15;

#define NOT_LINEAR ((Linear){.count = -1})

Linear linear_of_atom(const void *atom) {
    return (Linear){1, {atom}, {1}, 0};
}

Linear linear_of_number(double number) {
    return fabs(number) < LARGEST_EXACT ? (Linear){.constant = number} : NOT_LINEAR;
}

static double factor_of(const Linear *linear, const void *atom) {
    for (int i = 0; i < linear->count; i++) {
        if (linear->atoms[i] == atom) {
            return linear->factors[i];
        }
    }
    return 0;
}

static Linear combined(double first_times, const Linear *first, double second_times,
                       const Linear *second) {
    double constants[] = {first_times * first->constant, second_times * second->constant};
    if (first->count < 0 || second->count < 0 ||
        fabs(constants[0]) + fabs(constants[1]) > 4 * LARGEST_EXACT) {
        return NOT_LINEAR;
    }
    Linear sum = {.constant = constants[0] + constants[1]};
    for (int i = 0; i < first->count + second->count; i++) {
        const void *atom = i < first->count ? first->atoms[i] : second->atoms[i - first->count];
        double terms[] = {first_times * factor_of(first, atom),
                          second_times * factor_of(second, atom)};
        if (fabs(terms[0]) + fabs(terms[1]) > LARGEST_EXACT || sum.count == MOST_TERMS) {
            return NOT_LINEAR;
        }
        if (terms[0] + terms[1] != 0 && factor_of(&sum, atom) == 0) {
            sum.atoms[sum.count] = atom;
            sum.factors[sum.count++] = terms[0] + terms[1];
        }
    }
    return sum;
}

static Linear scaled(double times, Linear linear) {
    return combined(times, &linear, 0, &linear);
}

// Whether a form is above 0.
static bool derive(Facts *facts, const Linear *goal, int depth) {
    if (goal->count <= 0 || goal->count > 3 * depth) {
        return goal->count == 0 && goal->constant > 0;
    }
    int64_t first =
        facts->known.count > MOST_FACTS_TRIED ? facts->known.count - MOST_FACTS_TRIED : 0;
    for (int64_t i = facts->known.count - 1; i >= first && task_charge(facts->gauge.task, 1); i--) {
        const Linear *fact = &facts->known.items[i];
        double factor = factor_of(fact, goal->atoms[0]);
        if (factor * goal->factors[0] > 0) {
            Linear rest = combined(fabs(factor), goal, -fabs(goal->factors[0]), fact);
            if (derive(facts, &rest, depth - 1)) {
                return true;
            }
        }
    }
    return false;
}

// Among integers, being above -1 is being at least 0.
bool facts_show(Facts *facts, Linear low, double gap, Linear high) {
    Linear goal = combined(1, &high, -1, &low);
    goal.constant += 1 - gap;
    return derive(facts, &goal, LONGEST_DERIVATION);
}

void facts_add(Facts *facts, Linear low, double gap, Linear high) {
    Linear fact = combined(1, &high, -1, &low);
    fact.constant -= gap;
    bool is_new = fact.count > 0;
    for (int64_t i = 0; is_new && i < facts->known.count; i++) {
        Linear difference = combined(1, &fact, -1, &facts->known.items[i]);
        is_new = difference.count != 0 || difference.constant < 0;
    }
    if (is_new) {
        (void)VECTOR_PUSH(facts->gauge.task, &facts->known, fact);
    }
}

static void add_extent(Facts *facts, Linear atom, Extent extent) {
    facts_add(facts, linear_of_number(fmin(extent.low, LARGEST_EXACT / 2)), 0, atom);
    facts_add(facts, atom, 0, linear_of_number(fmax(extent.high, -LARGEST_EXACT / 2)));
}

// Makes a node an atom, with what is known of it.
static Linear opaque(Facts *facts, const Node *node) {
    Linear atom = linear_of_atom(node);
    Extent extent = gauge_node(&facts->gauge, node);
    if (extent.low <= extent.high) {
        add_extent(facts, atom, extent);
    }
    bool is_extreme = node->kind == NODE_BUILTIN &&
                      (node->builtin == BUILTIN_MIN || node->builtin == BUILTIN_MAX);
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
        facts_add(facts, scaled(divisor.constant, atom), 0, dividend);
        facts_add(facts, dividend, 1 - divisor.constant, scaled(divisor.constant, atom));
    }
    if (facts_show(facts, zero, 0, dividend)) {
        facts_add(facts, atom, 0, dividend);
    }
    return atom;
}

// With `state` in place of the state variables, and then without making atoms of nodes.
static Linear linear_form(Facts *facts, const Node *node, const Linear *state) {
    if (node->kind == NODE_INTEGER) {
        return linear_of_number((double)node->integer);
    }
    if (node->kind == NODE_VARIABLE) {
        bool is_replaced = state && node->variable->kind == VARIABLE_STATE;
        return is_replaced ? state[node->variable->slot] : linear_of_atom(node->variable);
    }
    if (node->kind == NODE_BINARY && node->operation <= OPERATION_MULTIPLY) {
        Linear left = linear_form(facts, node->children[0], state);
        Linear right = linear_form(facts, node->children[1], state);
        if (node->operation != OPERATION_MULTIPLY) {
            return combined(1, &left, node->operation == OPERATION_ADD ? 1 : -1, &right);
        }
        if (left.count == 0 || right.count == 0) {
            return left.count == 0 ? scaled(left.constant, right) : scaled(right.constant, left);
        }
    }
    if (node->kind == NODE_BUILTIN && node->builtin == BUILTIN_LEN) {
        Linear length = facts_length(facts, node->children[0]);
        if (length.count >= 0) {
            return length;
        }
    }
    return state ? NOT_LINEAR : opaque(facts, node);
}

Linear facts_linear(Facts *facts, const Node *node) {
    return linear_form(facts, node, NULL);
}

Linear facts_length(Facts *facts, const Node *sequence) {
    if (sequence->type->kind == TYPE_TUPLE || sequence->kind == NODE_LIST) {
        return linear_of_number(sequence->kind == NODE_LIST ? sequence->count
                                                            : sequence->type->count);
    }
    int depth = 0;
    for (; sequence->kind == NODE_INDEX; sequence = sequence->children[0]) {
        depth++;
    }
    if (sequence->kind != NODE_VARIABLE || sequence->variable->kind != VARIABLE_PARAMETER) {
        return NOT_LINEAR;
    }
    const Domain *domain = &facts->gauge.game->parameters[sequence->variable->slot].domain;
    const Bounds *bounds = depth < domain->depth ? &domain->lengths[depth] : NULL;
    if (bounds && bounds->low && bounds->low == bounds->high) {
        return facts_linear(facts, bounds->low);
    }
    return bounds && depth == 0 ? linear_of_atom(bounds) : NOT_LINEAR;
}

static bool compares_numbers(const Node *node) {
    return node->kind == NODE_COMPARE && type_is_number(node->children[0]->type) &&
           type_is_number(node->children[1]->type);
}

bool facts_decide(Facts *facts, const Node *condition) {
    if (!compares_numbers(condition)) {
        return false;
    }
    Operation operation = condition->operation;
    bool swapped = operation == OPERATION_GREATER || operation == OPERATION_AT_MOST;
    Linear left = facts_linear(facts, condition->children[swapped]);
    Linear right = facts_linear(facts, condition->children[!swapped]);
    return facts_show(facts, left, 1, right) ||
           facts_show(facts, right, operation <= OPERATION_UNEQUAL, left);
}

void facts_assume(Facts *facts, const Node *condition, bool holds) {
    if (condition->kind == NODE_NOT || condition->kind == (holds ? NODE_AND : NODE_OR)) {
        for (int i = 0; i < condition->count; i++) {
            facts_assume(facts, condition->children[i], holds != (condition->kind == NODE_NOT));
        }
    }
    if (!compares_numbers(condition)) {
        return;
    }
    Operation operation = condition->operation;
    Linear sides[] = {facts_linear(facts, condition->children[0]),
                      facts_linear(facts, condition->children[1])};
    if (operation >= OPERATION_LESS) {
        bool swapped = (operation >= OPERATION_GREATER) == holds;
        bool strict = (operation == OPERATION_LESS || operation == OPERATION_GREATER) == holds;
        facts_add(facts, sides[swapped], strict, sides[!swapped]);
        return;
    }
    bool equal = (operation == OPERATION_EQUAL) == holds;
    for (int side = 0; side < 2; side++) {
        if (equal || facts_show(facts, sides[side], 0, sides[!side])) {
            facts_add(facts, sides[side], !equal, sides[!side]);
        }
    }
}

static void add_target_extents(Facts *facts, const Node *target) {
    if (target->kind == NODE_VARIABLE && type_is_number(target->type)) {
        Extent extent = gauge_node(&facts->gauge, target);
        add_extent(facts, linear_of_atom(target->variable),
                   extent.low > extent.high ? ANY_EXTENT : extent);
    }
    for (int i = 0; i < target->count; i++) {
        add_target_extents(facts, target->children[i]);
    }
}

static void assume_item(Facts *facts, Linear item, const Node *sequence) {
    const Node *const *children = sequence->children;
    Builtin builtin = sequence->kind == NODE_BUILTIN ? sequence->builtin : BUILTIN_ABS;
    if (sequence->kind == NODE_RANGE) {
        facts_add(facts, facts_linear(facts, children[0]), 0, item);
        facts_add(facts, item, 0, facts_linear(facts, children[1]));
    } else if (builtin == BUILTIN_STEPPED_RANGE && children[2]->kind == NODE_INTEGER) {
        bool rises = children[2]->integer > 0;
        facts_add(facts, facts_linear(facts, children[!rises]), !rises, item);
        facts_add(facts, item, rises, facts_linear(facts, children[rises]));
    } else if (builtin >= BUILTIN_DIGITS && builtin < BUILTIN_LEN &&
               builtin != BUILTIN_STEPPED_RANGE) {
        facts_add(facts, item, 0, facts_linear(facts, children[builtin == BUILTIN_POWERS]));
    }
}

void facts_assume_clause(Facts *facts, const Node *clause) {
    const Node *target = clause->children[0];
    gauge_clause(&facts->gauge, clause);
    if (clause->kind == NODE_IF) {
        facts_assume(facts, target, true);
        return;
    }
    add_target_extents(facts, target);
    if (target->kind != NODE_VARIABLE || !type_is_number(target->type)) {
        return;
    }
    Linear variable = linear_of_atom(target->variable);
    if (clause->kind == NODE_FOR) {
        assume_item(facts, variable, clause->children[1]);
    } else {
        Linear value = facts_linear(facts, clause->children[1]);
        facts_add(facts, variable, 0, value);
        facts_add(facts, value, 0, variable);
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
    const Game *game = facts->gauge.game;
    for (int i = 0; i < game->state_count; i++) {
        assume_bounds(facts, &game->state[i].domain.items, state[i], state);
    }
}

void facts_open(Facts *facts, Machine *machine) {
    *facts = (Facts){0};
    Gauge *gauge = &facts->gauge;
    gauge_open(gauge, machine);
    const Game *game = gauge->game;
    for (int i = 0; i < game->state_count; i++) {
        gauge_bind(gauge, &game->state[i].variable, gauge_domain(gauge, &game->state[i]));
    }
    for (int64_t i = 0; i < gauge->known.count; i++) {
        KnownExtent known = gauge->known.items[i];
        if (!type_is_number(known.variable->type) || known.extent.low > known.extent.high) {
            continue;
        }
        add_extent(facts, linear_of_atom(known.variable), known.extent);
        if (known.variable->kind != VARIABLE_TURN) {
            const Declaration *all =
                known.variable->kind == VARIABLE_STATE ? game->state : game->parameters;
            assume_bounds(facts, &all[known.variable->slot].domain.items,
                          linear_of_atom(known.variable), NULL);
        }
    }
}

void facts_close(Facts *facts) {
    gauge_close(&facts->gauge);
    VECTOR_FREE(&facts->known);
}

FactsMark facts_mark(const Facts *facts) {
    return (FactsMark){gauge_mark(&facts->gauge), facts->known.count};
}

void facts_release(Facts *facts, FactsMark mark) {
    gauge_release(&facts->gauge, mark.gauge);
    facts->known.count = mark.known_count;
}
