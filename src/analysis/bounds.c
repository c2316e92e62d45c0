// Walks the tree, and gives each node its range.
#include "analysis/bounds.h"

#include "analysis/recursion.h"

// Helpers that call others several times can take exponentially many visits.
enum { MOST_VISITS = 1000000 };

// The range of a fold that has not settled after this many passes is taken to grow without bound.
enum { MOST_FOLD_ROUNDS = 6 };

void usage_open(Usage *usage, Task *task) {
    *usage = (Usage){.overflowing.task = task, .summarised.task = task};
    for (int i = 0; i < MOST_STATE_VARIABLES; i++) {
        usage->asked[i] = EMPTY_INTERVAL;
    }
    for (int i = 0; i < QUERY_KINDS; i++) {
        usage->answers[i] = ANY_INTERVAL;
    }
}

void usage_close(Usage *usage) {
    VECTOR_FREE(&usage->queries);
    key_set_free(&usage->summarised);
    key_set_free(&usage->overflowing);
}

void analyser_close(Analyser *analyser) {
    VECTOR_FREE(&analyser->known);
}

void analyser_refresh(Analyser *analyser) {
    analyser->visits_left = MOST_VISITS;
}

void analyser_bind(Analyser *analyser, const Variable *variable, Interval range) {
    (void)VECTOR_PUSH(analyser->game->task, &analyser->known, (KnownInterval){variable, range});
}

static Interval variable_range(const Analyser *analyser, const Variable *variable) {
    for (int64_t i = analyser->known.count - 1; i >= 0; i--) {
        if (analyser->known.items[i].variable == variable) {
            return analyser->known.items[i].range;
        }
    }
    return ANY_INTERVAL;
}

static Interval allowed_range(Analyser *analyser, const Bounds *bounds) {
    if (bounds->members) {
        return interval_of_item(bounds_of(analyser, bounds->members), bounds->members->type);
    }
    return interval_between(bounds->low ? bounds_of(analyser, bounds->low).low : -UNBOUNDED,
                            bounds->high ? bounds_of(analyser, bounds->high).high : UNBOUNDED);
}

Interval bounds_of_domain(Analyser *analyser, const Declaration *declaration) {
    const Domain *domain = &declaration->domain;
    Interval range = allowed_range(analyser, &domain->items);
    if (domain->depth > 0 && domain->items.members && domain->items.members->type == &type_string) {
        range = EMPTY_INTERVAL;
    }
    for (int depth = domain->depth - 1; depth >= 0; depth--) {
        End length = allowed_range(analyser, &domain->lengths[depth]).high;
        range = interval_of_list(range, end_min(length, LONGEST_LIST));
    }
    return range;
}

Interval interval_of_matrix(const Matrix *matrix) {
    Interval range =
        matrix->low <= matrix->high ? interval_between(matrix->low, matrix->high) : EMPTY_INTERVAL;
    range.lengths[0] = matrix->height;
    range.lengths[1] = matrix->height > 0 ? matrix->width : 0;
    return range;
}

static Interval parameter_range(Analyser *analyser, Machine *machine, int index) {
    const Declaration *declaration = &analyser->game->parameters[index];
    const Bounds *items = &declaration->domain.items;
    Value value;
    if (machine && machine_matrix(machine, index)) {
        return interval_of_matrix(machine_matrix(machine, index));
    }
    if (machine && machine_has_parameter(machine, index)) {
        if (machine_parameter(machine, index, &value)) {
            return interval_of_value(machine_width(machine), declaration->variable.type, value);
        }
        if (analyser->game->task->error.failure == FAILURE_OVERFLOW) {
            task_clear(analyser->game->task); // a default past 64 bits, which play takes exactly
        }
        return ANY_INTERVAL;
    }
    if (declaration->origin == ORIGIN_CASE) {
        return interval_between(
            1, end_min(allowed_range(analyser, analyser->game->cases).high, INT32_MAX));
    }
    Interval range = bounds_of_domain(analyser, declaration);
    Interval assumed = ANY_INTERVAL;
    if (machine && is_unlimited_input(declaration)) {
        assumed.low = items->low ? -UNBOUNDED : -LARGEST_UNLIMITED;
        assumed.high = range.low > LARGEST_UNLIMITED ? UNBOUNDED : LARGEST_UNLIMITED;
    }
    return interval_meet(range, assumed);
}

static void open_with(Analyser *analyser, const Game *game, Machine *machine, bool in_domains) {
    *analyser = (Analyser){.game = game,
                           .integers = interval_between(-UNBOUNDED, UNBOUNDED),
                           .visits_left = MOST_VISITS,
                           .passes = 1,
                           .fullness = 1};
    for (int i = 0; i < game->parameter_count; i++) {
        analyser_bind(analyser, &game->parameters[i].variable,
                      in_domains ? parameter_range(analyser, machine, i) : ANY_INTERVAL);
    }
    analyser_bind(analyser, game->turn, interval_between(0, 1));
}

void analyser_open(Analyser *analyser, const Game *game, bool in_domains) {
    open_with(analyser, game, NULL, in_domains);
}

void analyser_open_machine(Analyser *analyser, Machine *machine) {
    open_with(analyser, machine_game(machine), machine, true);
}

static Interval range_without_usage(Analyser *analyser, const Node *node) {
    Usage *usage = analyser->usage;
    analyser->usage = NULL;
    Interval range = bounds_of(analyser, node);
    analyser->usage = usage;
    return range;
}

// Narrows the variable of a sum, which is known to lie in `allowed`.
static void narrow(Analyser *analyser, const Node *term, Interval allowed) {
    if (term->kind == NODE_VARIABLE) {
        analyser_bind(analyser, term->variable,
                      interval_meet(variable_range(analyser, term->variable), allowed));
    } else if (term->kind == NODE_BINARY && term->operation <= OPERATION_SUBTRACT) {
        Operation inverse = term->operation == OPERATION_ADD ? OPERATION_SUBTRACT : OPERATION_ADD;
        narrow(analyser, term->children[0],
               interval_apply(inverse, allowed, bounds_of(analyser, term->children[1])));
        if (term->children[1]->kind == NODE_VARIABLE) {
            Interval left = bounds_of(analyser, term->children[0]);
            narrow(analyser, term->children[1],
                   term->operation == OPERATION_ADD
                       ? interval_apply(OPERATION_SUBTRACT, allowed, left)
                       : interval_apply(OPERATION_SUBTRACT, left, allowed));
        }
    } else if (node_applies(term, OPERATION_MULTIPLY) && allowed.high >= 0 &&
               allowed.high < UNBOUNDED) {
        const End lows[] = {bounds_of(analyser, term->children[0]).low,
                            bounds_of(analyser, term->children[1]).low};
        for (int i = 0; i < 2; i++) {
            if (lows[!i] > 0) {
                narrow(analyser, term->children[i],
                       interval_between(-UNBOUNDED, allowed.high / lows[!i]));
            }
        }
    }
}

void analyser_assume_within(Analyser *analyser, const Node *term, Interval range) {
    Usage *usage = analyser->usage;
    analyser->usage = NULL;
    narrow(analyser, term, range);
    analyser->usage = usage;
}

static void narrow_sides(void *data, Inequality known) {
    Analyser *analyser = data;
    if (!known.is_unequal) {
        End most = end_add(bounds_of(analyser, known.high).high, -known.gap);
        narrow(analyser, known.low, interval_between(-UNBOUNDED, most));
        End least = end_add(bounds_of(analyser, known.low).low, known.gap);
        narrow(analyser, known.high, interval_between(least, UNBOUNDED));
    }
}

// The sides of comparisons are walked again, which is not work that the rules do.
void analyser_assume(Analyser *analyser, const Node *condition, bool holds) {
    Usage *usage = analyser->usage;
    analyser->usage = NULL;
    condition_inequalities(condition, holds, narrow_sides, analyser);
    analyser->usage = usage;
}

static void bind_target(Analyser *analyser, const Node *target, Interval range) {
    if (target->kind == NODE_VARIABLE) {
        analyser_bind(analyser, target->variable, range);
    }
    for (int i = 0; i < target->count; i++) {
        bind_target(analyser, target->children[i], interval_of_item(range, target->type));
    }
}

static double likely_length(const Analyser *analyser, Interval sequence) {
    return ceil(end_estimate(sequence.lengths[0]) * analyser->fullness);
}

// The index and the item of `enumerate` each get a range, where a tuple would have one for both.
static End enter_loop(Analyser *analyser, const Node *target, const Node *source) {
    bool counts = node_builtin(source) == BUILTIN_ENUMERATE && target->count == 2;
    const Node *walked = counts ? source->children[0] : source;
    analyser->fullness = 1;
    Interval sequence = bounds_of(analyser, walked);
    // All groups together have no more items than one can.
    double passes = node_calls(source, BUILTIN_GROUPED) ? 1 : likely_length(analyser, sequence);
    if (counts) {
        bind_target(analyser, target->children[0],
                    interval_apply(OPERATION_ADD, bounds_of(analyser, source->children[1]),
                                   interval_between(0, end_add(sequence.lengths[0], -1))));
    }
    bind_target(analyser, counts ? target->children[1] : target,
                interval_of_item(sequence, walked->type));
    analyser->passes *= fmax(passes, 1);
    analyser_spend(analyser, 1);
    return sequence.lengths[0];
}

End analyser_enter_clause(Analyser *analyser, const Node *clause) {
    const Node *const *children = clause->children;
    if (clause->kind == NODE_FOR) {
        return enter_loop(analyser, children[0], children[1]);
    }
    if (clause->kind == NODE_LET) {
        bind_target(analyser, children[0], bounds_of(analyser, children[1]));
    } else {
        bounds_of(analyser, children[0]);
        analyser_assume(analyser, children[0], true);
    }
    return 1;
}

static Interval comprehension_range(Analyser *analyser, const Node *node) {
    End length = 1;
    for (int i = 1; i < node->count; i++) {
        length = end_multiply(length, analyser_enter_clause(analyser, node->children[i]));
    }
    return interval_of_list(bounds_of(analyser, node->children[0]), length);
}

// The values that one pass puts in the accumulator, where that is in a range.
static Interval step_range(Analyser *analyser, const Node *node, Interval accumulator) {
    FoldParts fold = fold_parts(node);
    AnalyserMark mark = analyser_mark(analyser);
    analyser_bind(analyser, fold.accumulator, accumulator);
    for (int i = 0; i < fold.clause_count; i++) {
        analyser_enter_clause(analyser, fold.clauses[i]);
    }
    bool in_place = fold_updates_in_place(node); // which costs no copy of the list
    if (in_place) {
        bounds_of(analyser, fold.step->children[1]);
    }
    Interval range = in_place ? interval_of_list(bounds_of(analyser, fold.step->children[2]), 0)
                              : bounds_of(analyser, fold.step);
    analyser_release(analyser, mark);
    return range;
}

// A range that holds the start and that no pass leaves, so it holds every value of the accumulator.
// Only the last walk of the passes is work that the rules do.
static Interval fold_range(Analyser *analyser, const Node *node) {
    Interval range = bounds_of(analyser, fold_parts(node).start);
    Usage *usage = analyser->usage;
    analyser->usage = NULL;
    bool settled = false;
    for (int round = 0; round < MOST_FOLD_ROUNDS && !settled; round++) {
        Interval next = step_range(analyser, node, range);
        settled = interval_covers(range, next);
        range = interval_hull(range, next);
    }
    analyser->usage = usage;
    range = settled ? range : ANY_INTERVAL;
    if (usage) {
        step_range(analyser, node, range);
    }
    return range;
}

// Notes what a helper computes and asks in any call. The conditions around this call need not hold
// in the others, so the parameters get their first ranges back.
static void summarise_helper(Analyser *analyser, const Helper *helper) {
    bool is_new = false;
    analyser->usage->recursive |= helper->recursive;
    key_set_add(&analyser->usage->summarised, &helper->index, sizeof helper->index, &is_new);
    for (int i = 0; is_new && i < analyser->game->parameter_count; i++) {
        analyser_bind(analyser, analyser->known.items[i].variable, analyser->known.items[i].range);
    }
    for (int i = 0; is_new && i < helper->argument_count; i++) {
        analyser_bind(analyser, &helper->arguments[i], ANY_INTERVAL);
    }
    if (is_new) {
        bounds_of(analyser, helper->body);
    }
}

// The body of a helper without arguments is evaluated once for an input.
static Interval table_range(Analyser *analyser, const Node *body) {
    Usage *usage = analyser->usage;
    double steps = usage ? usage->steps : 0;
    analyser->passes = 1;
    Interval range = bounds_of(analyser, body);
    if (usage) {
        usage->table_steps = fmax(usage->table_steps, usage->steps - steps);
        usage->steps = steps;
    }
    return range;
}

static Interval helper_range(Analyser *analyser, const Node *node) {
    const Helper *helper = node->helper;
    int64_t first = analyser->known.count;
    // The arguments get their variables last, since one may hold a call of this very helper.
    for (int i = 0; i < node->count; i++) {
        analyser_bind(analyser, NULL, bounds_of(analyser, node->children[i]));
    }
    for (int i = 0; i < node->count && !task_failed(analyser->game->task); i++) {
        analyser->known.items[first + i].variable = &helper->arguments[i];
    }
    if (!helper->recursive && analyser->visits_left > 0) {
        return (node->count == 0 ? table_range : bounds_of)(analyser, helper->body);
    }
    Interval result;
    if (helper->recursive && bound_recursive_call(analyser, helper, &result)) {
        return result;
    }
    if (analyser->usage) {
        summarise_helper(analyser, helper);
    }
    return ANY_INTERVAL;
}

static Interval query_range(Analyser *analyser, const Node *node) {
    Usage *usage = analyser->usage;
    if (!usage) {
        return ANY_INTERVAL;
    }
    bool counts = node->query == QUERY_COUNT_LOSING;
    Interval heaps = EMPTY_INTERVAL;
    for (int i = 0; i + 1 < node->count; i++) {
        Interval argument = bounds_of(analyser, node->children[i]);
        heaps = interval_hull(heaps, argument);
        usage->asked[counts ? 0 : i] = interval_hull(usage->asked[counts ? 0 : i], argument);
    }
    bounds_of(analyser, node->children[node->count - 1]);
    usage->asked_counts[node->query] +=
        analyser->passes * end_estimate(counts ? end_max(interval_count(heaps), 1) : 1);
    (void)VECTOR_PUSH(analyser->game->task, &usage->queries, node);
    return counts ? interval_between(0, interval_count(heaps)) : usage->answers[node->query];
}

static Interval branch_range(Analyser *analyser, const Node *node, bool holds) {
    AnalyserMark mark = analyser_mark(analyser);
    analyser_assume(analyser, node->children[0], holds);
    Interval range = bounds_of(analyser, node->children[holds ? 1 : 2]);
    analyser_release(analyser, mark);
    return range;
}

// Splits a sum into its first term and the interval of the others.
static const Node *first_term(Analyser *analyser, const Node *sum, Interval *others) {
    for (; sum->kind == NODE_BINARY && sum->operation <= OPERATION_SUBTRACT;
         sum = sum->children[0]) {
        *others = interval_apply(sum->operation, *others, bounds_of(analyser, sum->children[1]));
    }
    return sum;
}

// The most that `stop - start` can be where both count from one variable, as `i` and `i + 3` do.
static End widest_gap(Analyser *analyser, const Node *start, const Node *stop) {
    Usage *usage = analyser->usage;
    analyser->usage = NULL;
    Interval offsets[2] = {interval_point(0), interval_point(0)};
    start = first_term(analyser, start, &offsets[0]);
    stop = first_term(analyser, stop, &offsets[1]);
    analyser->usage = usage;
    bool cancels = start->kind == NODE_VARIABLE && stop->kind == NODE_VARIABLE &&
                   start->variable == stop->variable;
    return cancels ? interval_apply(OPERATION_SUBTRACT, offsets[1], offsets[0]).high : UNBOUNDED;
}

// A slice is no longer than the gap of its ends, unless only its stop counts from the far end.
static Interval slice_range(Analyser *analyser, const Node *node, const Interval *children) {
    const Node *const *parts = node->children;
    Interval slice = children[0];
    if (parts[3]->kind == NODE_OMITTED &&
        (children[1].high < 0 || (parts[2]->kind != NODE_OMITTED && children[2].low >= 0))) {
        End gap = end_min(interval_apply(OPERATION_SUBTRACT, children[2], children[1]).high,
                          widest_gap(analyser, parts[1], parts[2]));
        slice.lengths[0] = end_min(slice.lengths[0], end_max(gap, 0));
    }
    return slice;
}

static void spend_on_items(Analyser *analyser, Interval sequence) {
    if (analyser->usage && sequence.lengths[0] > 0) {
        analyser->usage->steps += analyser->passes * likely_length(analyser, sequence);
    }
}

static Interval built_list(Analyser *analyser, Interval list, End length) {
    list.lengths[0] = end_min(length, LONGEST_LIST);
    spend_on_items(analyser, list);
    return list;
}

// The items of an index are taken to be spread evenly over the keys that can be looked up.
static void note_group(Analyser *analyser, const Node *node, const Interval *children) {
    const Node *table = node->children[0];
    const Node *key = node->children[1];
    if (!analyser->usage || table->kind != NODE_HELPER || !table->helper->is_derived ||
        table->count > 0 || !node_has_call(table->helper->body, BUILTIN_GROUPED)) {
        return;
    }
    End keys = interval_count(children[1]);
    if (node_calls(key, BUILTIN_FIND_PLACE) && type_is_number(key->children[2]->type)) {
        keys = end_min(keys, interval_count(range_without_usage(analyser, key->children[2])));
    }
    analyser->fullness = fmin(analyser->fullness, 1 / end_estimate(end_max(keys, 1)));
}

static Interval operation_range(Analyser *analyser, const Node *node) {
    Interval children[3] = {EMPTY_INTERVAL, EMPTY_INTERVAL, EMPTY_INTERVAL};
    Interval all = EMPTY_INTERVAL;
    for (int i = 0; i < node->count; i++) {
        Interval child = bounds_of(analyser, node->children[i]);
        if (i < COUNT_OF(children)) {
            children[i] = child;
        }
        all = interval_hull(all, child);
        if ((node->kind == NODE_AND || node->kind == NODE_OR) && i + 1 < node->count) {
            analyser_assume(analyser, node->children[i], node->kind == NODE_AND);
        }
    }
    End length = children[0].lengths[0];
    switch (node->kind) {
    case NODE_UNARY:
        return interval_apply(OPERATION_SUBTRACT,
                              interval_point(-(node->operation == OPERATION_INVERT)), all);
    case NODE_BINARY:
        return interval_apply(node->operation, children[0], children[1]);
    case NODE_INDEX:
        note_group(analyser, node, children);
        return interval_of_item(children[0], node->children[0]->type);
    case NODE_BUILTIN:
        if (!node_row(node)->cheap && node->children[0]->kind != NODE_COMPREHENSION) {
            spend_on_items(analyser, children[0]);
        }
        return bounds_of_builtin(node, children, all);
    case NODE_CONTAINS:
        analyser_spend(analyser,
                       node->children[1]->kind == NODE_VARIABLE ? children[1].lengths[0] : 1);
        return all;
    case NODE_RANGE:
        all = interval_between(children[0].low, children[1].high);
        length = end_add(widest_gap(analyser, node->children[0], node->children[1]), 1);
        return interval_of_list(all, end_min(interval_count(all), length));
    case NODE_SLICE:
        return slice_range(analyser, node, children);
    case NODE_LIST:
        return interval_of_list(all, node->count);
    case NODE_CONCATENATE:
        return built_list(analyser, all, end_add(length, children[1].lengths[0]));
    case NODE_REPEAT:
        return built_list(analyser, children[0],
                          end_multiply(length, end_max(children[1].high, 0)));
    default:
        return children[0];
    }
}

static Interval literal_range(const char *digits) {
    End size = 0;
    for (const char *digit = digits + (*digits == '-'); *digit && size < UNBOUNDED; digit++) {
        size = end_add(end_multiply(size, 10), *digit - '0');
    }
    return interval_point(*digits == '-' ? -size : size);
}

// It leaves variables bound.
static Interval node_range(Analyser *analyser, const Node *node) {
    switch (node->kind) {
    case NODE_OMITTED:
        return interval_point(0);
    case NODE_INTEGER:
        return interval_point(node->integer);
    case NODE_BIG_INTEGER:
        return literal_range(node->digits);
    case NODE_STRING:
        return interval_of_list(EMPTY_INTERVAL, node->string.list->length);
    case NODE_VARIABLE:
        return variable_range(analyser, node->variable);
    case NODE_COMPREHENSION:
        return comprehension_range(analyser, node);
    case NODE_HELPER:
        return helper_range(analyser, node);
    case NODE_QUERY:
        return query_range(analyser, node);
    case NODE_CONDITIONAL: {
        bounds_of(analyser, node->children[0]);
        Interval if_true = branch_range(analyser, node, true);
        return interval_hull(if_true, branch_range(analyser, node, false));
    }
    default:
        return (node_calls(node, BUILTIN_FOLD) ? fold_range : operation_range)(analyser, node);
    }
}

// A sequence that is not built can be of any length.
static Interval unexamined_range(const Node *node) {
    Interval range = ANY_INTERVAL;
    range.lengths[0] = UNBOUNDED;
    return node->type == &type_boolean ? interval_between(0, 1) : range;
}

// The length of a range is computed too, where a loop counts its passes. `accumulate` makes
// integers that no other node stands for.
static void note_size(Usage *usage, const Node *node, Interval range) {
    bool is_span = node->kind == NODE_RANGE || node_builtin(node) == BUILTIN_STEPPED_RANGE;
    End size = is_span ? interval_count(range) : interval_magnitude(range);
    if (is_span || node->type == &type_integer || node_calls(node, BUILTIN_ACCUMULATE)) {
        usage->largest = end_max(usage->largest, size);
        if (size >= FITS_128_BITS) {
            key_set_add(&usage->overflowing, &node, sizeof node, NULL);
        }
    }
}

// With a Usage every node is visited, so that none of its queries is missed.
Interval bounds_of(Analyser *analyser, const Node *node) {
    Task *task = analyser->game->task;
    bool examines = analyser->visits_left-- > 0 || analyser->usage || node->count == 0;
    AnalyserMark mark = analyser_mark(analyser);
    double fullness = analyser->fullness;
    analyser->fullness = 1;
    Interval range = examines && !task_failed(task) && task_charge(task, 1)
                         ? node_range(analyser, node)
                         : unexamined_range(node);
    analyser_release(analyser, mark);
    analyser->fullness =
        type_is_sequence(node->type) ? fmin(fullness, analyser->fullness) : fullness;
    if (node->type == &type_boolean) {
        return node->kind == NODE_INTEGER ? range : interval_between(0, 1);
    }
    if (node->original) {
        range = interval_meet(range, range_without_usage(analyser, node->original));
    }
    if (node->type == &type_integer) {
        range = interval_meet(range, analyser->integers);
    }
    if (analyser->usage) {
        note_size(analyser->usage, node, range);
    }
    return range;
}
