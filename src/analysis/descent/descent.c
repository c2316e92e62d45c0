#include "analysis/descent/tally.h"

#include "analysis/list_changes.h"

enum {
    MOST_WORK = 50000, // nodes that are made or tallied, for all measures together
    MOST_TALLIED_LETTERS = 8,
    MOST_ADDED = 8, // items that one move adds to a set
    ANY_ORDER = ITEMS_ASCEND | ITEMS_DESCEND | ITEMS_DIFFER,
};

typedef struct {
    const MoveRule *rule;
    int part;
} Target;

static const Node *state_node(Tally *tally, int index) {
    const Variable *variable = &tally->facts.analyser.game->state[index].variable;
    return shared_node(tally, (Node){NODE_VARIABLE, .type = variable->type, .variable = variable},
                       NULL, 0);
}

static bool is_measured(const Game *game, Trend trend, int variable) {
    return trend.is_joint ? game->state[variable].domain.depth > 0 : variable == trend.variable;
}

static unsigned study_change(Tally *tally, const void *data) {
    const Target *target = data;
    const Game *game = tally->facts.analyser.game;
    const Substitution *names = enter_clauses(tally, target->rule->clauses, NULL);
    Linear before = {0};
    Linear after = {0};
    for (int i = 0; i < game->state_count; i++) {
        if (is_measured(game, tally->trend, i)) {
            const Node *next =
                inlined(tally, move_target(game, target->rule, target->part)[i], names);
            before = facts_sum(&tally->facts, before, 1, tally_of(tally, state_node(tally, i)));
            after = facts_sum(&tally->facts, after, 1, tally_of(tally, next));
        }
    }
    return possible_changes(tally, before, after);
}

// The union of what a study gives for all positions that a statement leads to.
static unsigned study_rule(Tally *tally, const MoveRule *rule,
                           unsigned (*study)(Tally *tally, const void *target)) {
    unsigned results = 0;
    tally->list = state_node(tally, tally->trend.variable);
    for (int part = 0; part < move_target_count(rule); part++) {
        analyser_refresh(&tally->facts.analyser);
        results |= in_all_cases(tally, study, &(Target){rule, part});
    }
    return results;
}

static void add_trend(Descent *descent, Tally *tally, Trend trend) {
    const Game *game = tally->facts.analyser.game;
    tally->trend = trend;
    for (int i = 0; i < game->move_count; i++) {
        unsigned changes = study_rule(tally, &game->moves[i], study_change);
        trend.may_rise |= (uint64_t) !!(changes & MAY_RISE) << i;
        trend.may_fall |= (uint64_t) !!(changes & MAY_FALL) << i;
        trend.may_stay |= (uint64_t) !!(changes & MAY_STAY) << i;
    }
    if (tally->work_left >= 0 && descent->trend_count < MOST_MEASURES) {
        descent->trends[descent->trend_count++] = trend;
    }
}

// ---- Sets ----

// The next list as items of the present one, and some more.
typedef struct {
    int sources;
    int count;
    const Node *items[MOST_ADDED];
} Additions;

static bool add_items(Additions *added, const Node *const *items, int count) {
    for (int i = 0; i < count && added->count < MOST_ADDED; i++) {
        added->items[added->count++] = items[i];
    }
    return added->count < MOST_ADDED;
}

static bool find_additions(Tally *tally, const Node *node, Additions *added) {
    const Node *const *parts = node->children;
    const Node *source = node->kind == NODE_CONDITIONAL ? choose_branch(tally, node)
                         : source_of_items(node)        ? source_of_items(node)
                                                        : filtered_sequence(node);
    if (source) {
        return find_additions(tally, source, added);
    }
    if (node->kind == NODE_CONCATENATE) {
        return find_additions(tally, parts[0], added) && find_additions(tally, parts[1], added);
    }
    if (node_calls(node, BUILTIN_PUT)) {
        return find_additions(tally, parts[0], added) && add_items(added, parts + 2, 1);
    }
    return node->kind == NODE_LIST ? add_items(added, parts, node->count)
                                   : node == tally->list && added->sources++ == 0;
}

// Whether a move may put an item into a list that has it.
static unsigned study_repeats(Tally *tally, const void *data) {
    const Target *target = data;
    const Node *const *state = move_target(tally->facts.analyser.game, target->rule, target->part);
    const Node *next = inlined(tally, state[tally->trend.variable],
                               enter_clauses(tally, target->rule->clauses, NULL));
    Additions added = {0};
    bool are_new = tally->work_left >= 0 && find_additions(tally, next, &added);
    for (int i = 0; are_new && i < added.count; i++) {
        are_new = has_membership(tally, added.items[i], tally->list, false);
        for (int j = 0; are_new && j < i; j++) {
            are_new = evidently_differ(tally, added.items[i], added.items[j]);
        }
    }
    return !are_new;
}

// ---- What is asked about ----

static unsigned order_of_literal(const Node *list) {
    bool ascends = true;
    bool descends = true;
    bool repeats = false;
    for (int i = 1; i < list->count; i++) {
        ascends &= list->children[i - 1]->integer <= list->children[i]->integer;
        descends &= list->children[i - 1]->integer >= list->children[i]->integer;
        repeats |= list->children[i - 1]->integer == list->children[i]->integer;
    }
    return (ascends ? ITEMS_ASCEND : 0) | (descends ? ITEMS_DESCEND : 0) |
           ((ascends || descends) && !repeats ? ITEMS_DIFFER : 0);
}

static unsigned order_of(Tally *tally, const Node *list) {
    Analyser *analyser = &tally->facts.analyser;
    Interval items = bounds_of(analyser, list);
    const Node *const *parts = list->children;
    bool is_flat = list->type->kind == TYPE_LIST && type_is_number(list->type->items[0]);
    if (items.lengths[0] <= 1 || (is_flat && items.low == items.high)) {
        return items.lengths[0] <= 1 ? ANY_ORDER : ITEMS_ASCEND | ITEMS_DESCEND;
    }
    if (list->kind == NODE_RANGE || node_lists_integers(list)) {
        return list->kind == NODE_RANGE ? ITEMS_ASCEND | ITEMS_DIFFER : order_of_literal(list);
    }
    if (list->kind == NODE_CONCATENATE && is_flat) {
        Interval first = bounds_of(analyser, parts[0]);
        Interval second = bounds_of(analyser, parts[1]);
        return order_of(tally, parts[0]) & order_of(tally, parts[1]) &
               ((first.high <= second.low ? ITEMS_ASCEND : 0) |
                (first.low >= second.high ? ITEMS_DESCEND : 0));
    }
    const Node *source = source_of_items(list) ? source_of_items(list) : filtered_sequence(list);
    unsigned order = source ? order_of(tally, source) : 0;
    if (node_calls(list, BUILTIN_REVERSED)) {
        return (order & ITEMS_DIFFER) | (order & ITEMS_ASCEND ? ITEMS_DESCEND : 0) |
               (order & ITEMS_DESCEND ? ITEMS_ASCEND : 0);
    }
    return node_calls(list, BUILTIN_SORTED)     ? (order & ITEMS_DIFFER) | ITEMS_ASCEND
           : node_calls(list, BUILTIN_DISTINCT) ? order | ITEMS_DIFFER
           : list->kind == NODE_SLICE && parts[3]->kind != NODE_OMITTED ? order & ITEMS_DIFFER
                                                                        : order;
}

// The least number that a form evidently does not pass, by bisection; or UNBOUNDED.
static End least_bound(Facts *facts, Linear form) {
    int64_t below = -1;
    int64_t bound = INT32_MAX;
    if (!facts_show(facts, form, 0, linear_constant(bound))) {
        return UNBOUNDED;
    }
    while (bound - below > 1) {
        int64_t middle = (below + bound) / 2;
        *(facts_show(facts, form, 0, linear_constant(middle)) ? &bound : &below) = middle;
    }
    return bound;
}

static void note_query(Tally *tally, const Node *query, Descent *descent) {
    for (int i = 0; i + 1 < query->count && tally->work_left >= 0; i++) {
        const Node *list = query->children[i];
        if (type_is_sequence(list->type)) {
            descent->asked_orders[i] &= order_of(tally, list);
            descent->asked_sums[i] =
                end_max(descent->asked_sums[i], least_bound(&tally->facts, tally_of(tally, list)));
        }
    }
}

static void visit_clauses(Tally *tally, Clauses clauses, const Node *item, Descent *descent);

// Visits the queries of an inlined node. A helper that is left may ask about anything.
static void visit_queries(Tally *tally, const Node *node, Descent *descent) {
    if (tally->work_left < 0 || !find_query(node)) {
        return;
    }
    if (node->kind == NODE_COMPREHENSION) {
        visit_clauses(tally, clauses_of(node), node->children[0], descent);
        return;
    }
    if (node_calls(node, BUILTIN_FOLD) ||
        (node->kind == NODE_HELPER && node->helper->asks_solver)) {
        tally->work_left = -1;
    } else if (node->kind == NODE_QUERY) {
        note_query(tally, node, descent);
    }
    for (int i = 0; i < node->count; i++) {
        visit_queries(tally, node->children[i], descent);
    }
}

static void visit_clauses(Tally *tally, Clauses clauses, const Node *item, Descent *descent) {
    CaseMark mark = case_mark(tally);
    const Substitution *names = NULL;
    for (int i = 0; i < clauses.count; i++) {
        const Node *clause = clauses.items[i];
        visit_queries(tally, inlined(tally, clause->children[clause->count - 1], names), descent);
        names = enter_clauses(tally, (Clauses){clauses.items + i, 1}, names);
    }
    visit_queries(tally, inlined(tally, item, names), descent);
    case_release(tally, mark);
}

static End item_count(Interval range, const Declaration *declaration) {
    End count = 1;
    for (int depth = 0; depth < declaration->domain.depth; depth++) {
        count =
            end_multiply(count, range.lengths[depth < INTERVAL_DEPTH ? depth : INTERVAL_DEPTH - 1]);
    }
    return count;
}

// The statements that the machine runs may ask about other positions than the written ones do.
static void study_asked(Descent *descent, Tally *tally, const Interval *asked) {
    const Game *game = machine_rules(tally->facts.machine);
    tally->trend = (Trend){.kind = TALLY_SUM};
    for (int i = 0; i < game->state_count; i++) {
        descent->asked_orders[i] = ANY_ORDER;
    }
    for (int i = 0; i < game->print_count; i++) {
        visit_clauses(tally, game->prints[i].clauses, game->prints[i].items, descent);
    }
    for (int i = 0; i < game->state_count; i++) {
        End most = end_multiply(item_count(asked[i], &game->state[i]), end_max(asked[i].high, 0));
        bool is_known = tally->work_left >= 0 && game->state[i].domain.depth > 0;
        descent->asked_sums[i] = is_known ? end_min(descent->asked_sums[i], most) : most;
        descent->asked_orders[i] = is_known ? descent->asked_orders[i] : 0;
    }
}

// ---- The whole ----

static bool can_study(const Game *game) {
    bool can = game->move_count < 64;
    for (int i = 0; can && i < game->move_count; i++) {
        can = !game->moves[i].parts || split_is_spelled_out(game, &game->moves[i]);
    }
    for (int i = 0; can && game->canon && i < game->state_count; i++) {
        const Node *kept = game->canon[i];
        kept = node_calls(kept, BUILTIN_SORTED) ? kept->children[0] : kept;
        can = kept->kind == NODE_VARIABLE && kept->variable == &game->state[i].variable;
        for (int j = 0; j < game->state_count; j++) {
            can &= !domain_uses(&game->state[j].domain, &game->state[i].variable);
        }
    }
    return can;
}

static void study_variable(Descent *descent, Tally *tally, int index) {
    const Game *game = tally->facts.analyser.game;
    const Domain *domain = &game->state[index].domain;
    const Node *members = domain->items.members;
    if (domain->depth > 0) {
        add_trend(descent, tally, (Trend){index, .kind = TALLY_LENGTH});
    }
    if (!members) {
        add_trend(descent, tally, (Trend){index, .kind = TALLY_SUM});
    } else if (members->kind == NODE_STRING &&
               members->string.list->length <= MOST_TALLIED_LETTERS) {
        for (int i = 0; i < members->string.list->length; i++) {
            add_trend(
                descent, tally,
                (Trend){index, TALLY_LETTER, .letter = members->string.list->items[i].integer});
        }
    }
    bool is_distinct = !members && descent->asked_orders[index] & ITEMS_DIFFER;
    for (int i = 0; is_distinct && i < game->move_count; i++) {
        is_distinct = !study_rule(tally, &game->moves[i], study_repeats);
    }
    if (is_distinct && tally->work_left >= 0) {
        Interval range = bounds_of_domain(&tally->facts.analyser, &game->state[index]);
        End numbers = interval_count(range);
        descent->distinct |= UINT64_C(1) << index;
        descent->caps[index].lengths[0] = domain->depth == 1 ? numbers
                                          : domain->depth == 2
                                              ? end_power(end_add(numbers, 1), range.lengths[1])
                                              : UNBOUNDED;
    }
}

// A sum that never rises bounds each item unless some may be negative, and the length of a plain
// list unless some may be 0.
static void apply_trend(Descent *descent, Analyser *analyser, Trend trend, Interval asked) {
    const Declaration *declaration = &analyser->game->state[trend.variable];
    Interval *cap = &descent->caps[trend.variable];
    End least = bounds_of_domain(analyser, declaration).low;
    End sum = descent->asked_sums[trend.variable];
    if (!trend.may_rise && trend.kind == TALLY_LENGTH && !trend.is_joint) {
        cap->lengths[0] = end_min(cap->lengths[0], asked.lengths[0]);
    } else if (!trend.may_rise && trend.kind == TALLY_SUM && least >= 0 && sum < UNBOUNDED) {
        descent->sums[trend.variable] = cap->high = sum;
        if (least > 0 && declaration->domain.depth == 1) {
            cap->lengths[0] = end_min(cap->lengths[0], sum / least);
        }
    }
}

void descent_find(Descent *descent, Machine *machine, const Interval *asked) {
    const Game *game = machine_game(machine);
    *descent = (Descent){.game = game};
    for (int i = 0; i < game->state_count; i++) {
        descent->sums[i] = UNBOUNDED;
        descent->caps[i] = (Interval){-UNBOUNDED, UNBOUNDED, {UNBOUNDED, UNBOUNDED, UNBOUNDED}};
    }
    if (game_has_integer_state(game)) {
        return;
    }
    Tally tally = {.arena.task = game->task, .keys.task = game->task, .work_left = MOST_WORK};
    facts_open_parameters(&tally.facts, machine);
    study_asked(descent, &tally, asked);
    tally.work_left = MOST_WORK;
    facts_assume_state(&tally.facts);
    for (int i = 0, lists = 0; can_study(game) && i < game->state_count; i++) {
        study_variable(descent, &tally, i);
        if (game->state[i].domain.depth > 0 && ++lists == 2) {
            add_trend(descent, &tally, (Trend){i, TALLY_LENGTH, .is_joint = true});
        }
    }
    for (int i = 0; i < descent->trend_count && !task_failed(game->task); i++) {
        Trend trend = descent->trends[i];
        apply_trend(descent, &tally.facts.analyser, trend, asked[trend.variable]);
    }
    facts_close(&tally.facts);
    arena_free(&tally.arena);
    key_set_free(&tally.keys);
    VECTOR_FREE(&tally.nodes);
    VECTOR_FREE(&tally.guards);
    VECTOR_FREE(&tally.indexes);
    VECTOR_FREE(&tally.cuts);
}

// How far apart two values of a measure can be.
static End spread_of(const Descent *descent, const Game *game, Trend trend, const Interval *state) {
    Interval range = state[trend.variable];
    End items = item_count(range, &game->state[trend.variable]);
    End length = 0;
    for (int i = 0; i < game->state_count; i++) {
        length = end_add(length, is_measured(game, trend, i) ? state[i].lengths[0] : 0);
    }
    if (trend.kind != TALLY_SUM) {
        return trend.kind == TALLY_LENGTH ? length : items;
    }
    End width = end_add(end_max(range.high, 0), end_max(-range.low, 0));
    return end_min(end_multiply(items, width), descent->sums[trend.variable]);
}

// It takes measures one by one. Each must go one way in all statements that are still open, and it
// closes those that always change it. A statement that was closed earlier may set it back.
End descent_longest_play(const Descent *descent, const Interval *state) {
    const Game *game = descent->game;
    uint64_t open = descent->trend_count > 0 ? (UINT64_C(1) << game->move_count) - 1 : 1;
    End moves = 0;
    while (open && moves < UNBOUNDED) {
        End fewest = UNBOUNDED;
        uint64_t closed = 0;
        for (int i = 0; i < descent->trend_count; i++) {
            Trend trend = descent->trends[i];
            End spread = spread_of(descent, game, trend, state);
            bool is_monotonic = !trend.may_rise || !trend.may_fall;
            End more = end_multiply(spread, is_monotonic ? 1 : end_add(moves, 1));
            if (!(trend.may_rise & open && trend.may_fall & open) && ~trend.may_stay & open &&
                more < fewest) {
                fewest = more;
                closed = ~trend.may_stay;
            }
        }
        moves = end_add(moves, fewest);
        open &= ~closed;
    }
    return moves;
}
