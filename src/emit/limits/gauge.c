// Walks the tree, and gives each node its extent.
#include <stdlib.h>

#include "emit/limits/extent.h"

// Past this many nodes a helper is walked only once more, for all its calls together.
enum { MOST_VISITS = 1000000 };

// An integer of the input that has no stated limit is taken to leave a little room in 64 bits.
static const double LARGEST_UNLIMITED = 9.1e18;

void gauge_bind(Gauge *gauge, const Variable *variable, Extent extent) {
    (void)VECTOR_PUSH(gauge->task, &gauge->known, (KnownExtent){variable, extent});
}

static Extent variable_extent(const Gauge *gauge, const Variable *variable) {
    for (int64_t i = gauge->known.count - 1; i >= 0; i--) {
        if (gauge->known.items[i].variable == variable) {
            return gauge->known.items[i].extent;
        }
    }
    return ANY_EXTENT;
}

static Extent value_extent(const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return extent_between((double)value.integer, (double)value.integer);
    }
    Extent item = NO_EXTENT;
    for (int64_t i = 0; type != &type_string && i < value.list->length; i++) {
        item = extent_hull(item, value_extent(type_stored_at(type, i), value.list->items[i]));
    }
    return extent_of_list(item, (double)value.list->length);
}

static Extent bounds_extent(Gauge *gauge, const Bounds *bounds) {
    if (bounds->members) {
        return extent_of_item(gauge_node(gauge, bounds->members), bounds->members->type);
    }
    return extent_between(bounds->low ? gauge_node(gauge, bounds->low).low : -INFINITY,
                          bounds->high ? gauge_node(gauge, bounds->high).high : INFINITY);
}

Extent gauge_domain(Gauge *gauge, const Declaration *declaration) {
    const Domain *domain = &declaration->domain;
    Extent extent = bounds_extent(gauge, &domain->items);
    if (domain->depth > 0 && domain->items.members && domain->items.members->type == &type_string) {
        extent = NO_EXTENT;
    }
    for (int depth = domain->depth - 1; depth >= 0; depth--) {
        extent = extent_of_list(
            extent, fmin(bounds_extent(gauge, &domain->lengths[depth]).high, LONGEST_LIST));
    }
    return extent;
}

static Extent parameter_extent(Gauge *gauge, Machine *machine, int index) {
    const Declaration *declaration = &gauge->game->parameters[index];
    Value value;
    if (declaration->origin == ORIGIN_CASE) {
        return extent_between(1, fmin(bounds_extent(gauge, gauge->game->cases).high, LONGEST_LIST));
    }
    if (machine_has_parameter(machine, index) && machine_parameter(machine, index, &value)) {
        return value_extent(declaration->variable.type, value);
    }
    Extent extent = gauge_domain(gauge, declaration);
    extent.low = extent.low == -INFINITY ? -LARGEST_UNLIMITED : extent.low;
    extent.high = extent.high == INFINITY ? LARGEST_UNLIMITED : extent.high;
    return extent;
}

void gauge_open(Gauge *gauge, Machine *machine) {
    Task *task = machine_task(machine);
    *gauge = (Gauge){.game = machine_game(machine),
                     .task = task,
                     .opened_helpers.task = task,
                     .passes = 1,
                     .overflowing.task = task};
    for (int i = 0; i < gauge->game->parameter_count; i++) {
        Extent extent = parameter_extent(gauge, machine, i);
        gauge_bind(gauge, &gauge->game->parameters[i].variable, extent);
        gauge->largest = fmax(gauge->largest, extent_magnitude(extent));
    }
    gauge_bind(gauge, gauge->game->turn, extent_between(0, 1));
    for (int i = 0; i < MOST_STATE_VARIABLES; i++) {
        gauge->asked[i] = NO_EXTENT;
    }
    for (int i = 0; i < QUERY_KINDS; i++) {
        gauge->answers[i] = ANY_EXTENT;
    }
}

void gauge_close(Gauge *gauge) {
    VECTOR_FREE(&gauge->known);
    VECTOR_FREE(&gauge->queries);
    key_set_free(&gauge->opened_helpers);
    key_set_free(&gauge->overflowing);
}

// Narrows `term`, which is at most (or with `above` at least) `bound`.
static void narrow(Gauge *gauge, const Node *term, bool above, double bound) {
    if (term->kind == NODE_VARIABLE && isfinite(bound)) {
        Extent allowed = above ? extent_between(bound, INFINITY) : extent_between(-INFINITY, bound);
        gauge_bind(gauge, term->variable,
                   extent_meet(variable_extent(gauge, term->variable), allowed));
    } else if (term->kind == NODE_BINARY && term->operation <= OPERATION_SUBTRACT) {
        Extent other = gauge_node(gauge, term->children[1]);
        narrow(gauge, term->children[0], above,
               term->operation == OPERATION_ADD ? bound - (above ? other.high : other.low)
                                                : bound + (above ? other.low : other.high));
    }
}

void gauge_assume(Gauge *gauge, const Node *condition, bool holds) {
    const Node *const *children = condition->children;
    if (condition->kind == NODE_NOT || condition->kind == (holds ? NODE_AND : NODE_OR)) {
        for (int i = 0; i < condition->count; i++) {
            gauge_assume(gauge, children[i], holds != (condition->kind == NODE_NOT));
        }
    }
    if (condition->kind != NODE_COMPARE || condition->operation < OPERATION_LESS ||
        !type_is_number(children[0]->type) || !type_is_number(children[1]->type)) {
        return;
    }
    Operation operation = condition->operation;
    bool swapped = (operation >= OPERATION_GREATER) == holds;
    double gap = (operation == OPERATION_LESS || operation == OPERATION_GREATER) == holds;
    double steps = gauge->steps;
    narrow(gauge, children[swapped], false, gauge_node(gauge, children[!swapped]).high - gap);
    narrow(gauge, children[!swapped], true, gauge_node(gauge, children[swapped]).low + gap);
    gauge->steps = steps;
}

static void bind_target(Gauge *gauge, const Node *target, Extent extent) {
    if (target->kind == NODE_VARIABLE) {
        gauge_bind(gauge, target->variable,
                   type_is_sequence(target->type) ? extent
                                                  : extent_between(extent.low, extent.high));
    }
    for (int i = 0; i < target->count; i++) {
        bind_target(gauge, target->children[i], extent_of_item(extent, target->type));
    }
}

// An index and its item are told apart, as they would not be in a tuple.
static void bind_loop(Gauge *gauge, const Node *target, const Node *source) {
    bool counts =
        source->kind == NODE_BUILTIN && source->builtin == BUILTIN_ENUMERATE && target->count == 2;
    const Node *walked = counts ? source->children[0] : source;
    Extent sequence = gauge_node(gauge, walked);
    if (counts) {
        bind_target(gauge, target->children[0],
                    extent_apply(OPERATION_ADD, gauge_node(gauge, source->children[1]),
                                 extent_between(0, sequence.lengths[0] - 1)));
    }
    bind_target(gauge, counts ? target->children[1] : target,
                extent_of_item(sequence, walked->type));
    gauge->passes *= fmax(sequence.lengths[0], 1);
    gauge_spend(gauge, 1);
}

void gauge_clause(Gauge *gauge, const Node *clause) {
    const Node *const *children = clause->children;
    if (clause->kind == NODE_FOR) {
        bind_loop(gauge, children[0], children[1]);
    } else if (clause->kind == NODE_LET) {
        bind_target(gauge, children[0], gauge_node(gauge, children[1]));
    } else {
        gauge_node(gauge, children[0]);
        gauge_assume(gauge, children[0], true);
    }
}

static Extent comprehension_extent(Gauge *gauge, const Node *node) {
    GaugeMark mark = gauge_mark(gauge);
    double steps = gauge->steps;
    gauge->passes = isfinite(mark.passes) ? mark.passes : 1;
    double before = gauge->passes;
    for (int i = 1; i < node->count; i++) {
        gauge_clause(gauge, node->children[i]);
    }
    double length = round(gauge->passes / before);
    Extent list = extent_of_list(gauge_node(gauge, node->children[0]), length);
    gauge_release(gauge, mark);
    gauge->steps = isfinite(mark.passes) ? gauge->steps : steps + mark.passes;
    return list;
}

static Extent helper_extent(Gauge *gauge, const Node *node) {
    const Helper *helper = node->helper;
    bool in_general = helper->recursive || gauge->visits > MOST_VISITS;
    GaugeMark mark = gauge_mark(gauge);
    // The arguments are first bound to nothing, since one may hold a call of this very helper.
    for (int i = 0; i < node->count; i++) {
        Extent argument = gauge_node(gauge, node->children[i]);
        gauge_bind(gauge, NULL, in_general ? ANY_EXTENT : argument);
    }
    for (int i = 0; i < node->count && !task_failed(gauge->task); i++) {
        gauge->known.items[mark.known_count + i].variable = &helper->arguments[i];
    }
    bool is_new = true;
    if (in_general) {
        key_set_add(&gauge->opened_helpers, &helper->index, sizeof helper->index, &is_new);
    }
    gauge->passes = node->count == 0 ? 1 : gauge->passes;
    Extent result = is_new ? gauge_node(gauge, helper->body) : ANY_EXTENT;
    gauge_release(gauge, mark);
    return in_general ? ANY_EXTENT : result;
}

static Extent query_extent(Gauge *gauge, const Node *node) {
    bool counts = node->query == QUERY_COUNT_LOSING;
    Extent heaps = NO_EXTENT;
    for (int i = 0; i + 1 < node->count; i++) {
        Extent argument = gauge_node(gauge, node->children[i]);
        heaps = extent_hull(heaps, argument);
        gauge->asked[counts ? 0 : i] = extent_hull(gauge->asked[counts ? 0 : i], argument);
    }
    gauge_node(gauge, node->children[node->count - 1]);
    gauge->asked_counts[node->query] += gauge->passes * (counts ? fmax(extent_count(heaps), 1) : 1);
    (void)VECTOR_PUSH(gauge->task, &gauge->queries, node);
    return counts ? extent_between(0, extent_count(heaps)) : gauge->answers[node->query];
}

static Extent branch_extent(Gauge *gauge, const Node *node, bool holds) {
    GaugeMark mark = gauge_mark(gauge);
    gauge_assume(gauge, node->children[0], holds);
    Extent extent = gauge_node(gauge, node->children[holds ? 1 : 2]);
    gauge_release(gauge, mark);
    return extent;
}

static Extent sequence_extent(Gauge *gauge, const Node *node, const Extent *children, Extent all) {
    switch (node->kind) {
    case NODE_RANGE: {
        Extent items = extent_between(children[0].low, children[1].high);
        return extent_of_list(items.low > items.high ? NO_EXTENT : items, extent_count(items));
    }
    case NODE_LIST:
        return extent_of_list(all, node->count);
    case NODE_SLICE:
        return children[0];
    case NODE_CONCATENATE:
        all.lengths[0] = children[0].lengths[0] + children[1].lengths[0];
        break;
    default:
        all = children[0];
        all.lengths[0] *= fmin(fmax(children[1].high, 0), LONGEST_LIST);
    }
    all.lengths[0] = fmin(all.lengths[0], LONGEST_LIST);
    gauge_spend(gauge, all.lengths[0]);
    return all;
}

static Extent operation_extent(Gauge *gauge, const Node *node) {
    Extent children[3] = {NO_EXTENT, NO_EXTENT, NO_EXTENT};
    Extent all = NO_EXTENT;
    for (int i = 0; i < node->count; i++) {
        Extent child = gauge_node(gauge, node->children[i]);
        if (i < COUNT_OF(children)) {
            children[i] = child;
        }
        all = extent_hull(all, child);
    }
    switch (node->kind) {
    case NODE_UNARY:
        return extent_apply(OPERATION_SUBTRACT,
                            extent_between(-(node->operation == OPERATION_INVERT), 0), all);
    case NODE_BINARY:
        return extent_apply(node->operation, children[0], children[1]);
    case NODE_INDEX:
        return extent_of_item(children[0], node->children[0]->type);
    case NODE_BUILTIN:
        return gauge_builtin(gauge, node, children, all);
    case NODE_CONTAINS:
        gauge_spend(gauge, node->children[1]->kind == NODE_VARIABLE ? children[1].lengths[0] : 1);
        return all;
    default:
        return type_is_sequence(node->type) ? sequence_extent(gauge, node, children, all) : all;
    }
}

static Extent node_extent(Gauge *gauge, const Node *node) {
    switch (node->kind) {
    case NODE_OMITTED:
        return NO_EXTENT;
    case NODE_INTEGER:
        return value_extent(&type_integer, integer_value(node->integer));
    case NODE_BIG_INTEGER:
        return extent_between(fmin(strtod(node->digits, NULL), FITS_128_BITS),
                              fmax(strtod(node->digits, NULL), -FITS_128_BITS));
    case NODE_STRING:
        return value_extent(&type_string, node->string);
    case NODE_VARIABLE:
        return variable_extent(gauge, node->variable);
    case NODE_COMPREHENSION:
        return comprehension_extent(gauge, node);
    case NODE_HELPER:
        return helper_extent(gauge, node);
    case NODE_QUERY:
        return query_extent(gauge, node);
    case NODE_CONDITIONAL: {
        gauge_node(gauge, node->children[0]);
        Extent if_true = branch_extent(gauge, node, true);
        return extent_hull(if_true, branch_extent(gauge, node, false));
    }
    default:
        return operation_extent(gauge, node);
    }
}

Extent gauge_node(Gauge *gauge, const Node *node) {
    gauge->visits++;
    if (task_failed(gauge->task) || !task_charge(gauge->task, 1)) {
        return NO_EXTENT;
    }
    Extent extent = node_extent(gauge, node);
    if (node->type == &type_boolean) {
        return node->kind == NODE_INTEGER ? extent : extent_between(0, 1);
    }
    if (node->type != &type_integer) {
        return extent;
    }
    gauge->largest = fmax(gauge->largest, extent_magnitude(extent));
    if (extent_magnitude(extent) >= FITS_128_BITS) {
        key_set_add(&gauge->overflowing, &node, sizeof node, NULL);
    }
    return extent_between(extent.low, extent.high);
}
