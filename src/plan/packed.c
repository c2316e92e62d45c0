#include "plan/packed.h"

#include "analysis/list_changes.h"
#include "plan/store.h"

enum {
    // Positions with more integers or letters are hardly ever solved by trying their moves.
    LARGEST_POSITION = 400,
    // A cell is made for play of up to this many moves, or for lists alone this many for each item,
    // and for this Grundy value. The code gives up on more.
    LONGEST_EXPECTED_PLAY = 4000,
    MOVES_PER_ITEM = 16,
    LARGEST_EXPECTED_GRUNDY = 1022,
};

#define LARGEST_KEPT_WORTH ((End)1 << 61)

// A standalone search that takes fewer passes, as a logarithm, is not worth the longer code.
static const double FEW_PASS_DIGITS = 7;

// The passes of a simple loop that a record adds to the moves of its position.
static const double KEPT_IN_RECORD = 100;

static End position_size(const Plan *plan, const Game *game) {
    End size = 0;
    for (int i = 0; i < game->state_count; i++) {
        size = end_add(size, asked_size(&plan->limits, i));
    }
    return size;
}

static Interval expected_worths(const Plan *plan, const Game *game) {
    const Limits *limits = &plan->limits;
    End moves = MOVES_PER_ITEM * position_size(plan, game);
    for (int i = 0; i < game->state_count; i++) {
        bool only_shrinks =
            plan->packing.kind == PACKING_SUBLIST && packing_holds(&plan->packing, i);
        moves = only_shrinks ? moves : LONGEST_EXPECTED_PLAY;
    }
    End most = plan->measure == MEASURE_VALUE
                   ? end_add(end_multiply(interval_magnitude(limits->scores), moves),
                             interval_magnitude(limits->payoffs))
                   : LARGEST_EXPECTED_GRUNDY;
    most = end_min(most, LARGEST_KEPT_WORTH);
    return interval_meet(plan->worths, interval_between(-most, most));
}

static void choose_store(Plan *plan, const Game *game) {
    Plan kept = *plan;
    kept.worths = plan->kept_worths;
    kept.order = (TableOrder){.carried = list_totals_find(game, &plan->packing)};
    bool has = plan->packing.kind != PACKING_NONE;
    for (int i = 0; i < game->state_count; i++) {
        has &= packing_holds(&plan->packing, i) || type_is_number(game->state[i].variable.type);
    }
    plan->has_store = has && store_choose(&kept, game, &plan->store);
    plan->store = plan->has_store ? plan->store : (Store){.passes = KEPT_IN_RECORD};
    plan->bytes = plan->store.bytes;
}

// The words bound the number of positions.
static void tighten_estimate(Plan *plan) {
    const Limits *limits = &plan->limits;
    if (plan->store.cells > 0) {
        double saved = fmax(limits->position_digits - log10((double)plan->store.cells), 0);
        double steps = limits->position_steps + plan->store.passes + limits->moves;
        double passes = pow(10, limits->position_digits - saved) * steps;
        if (passes < plan->solving_passes) {
            plan->solving_passes = passes;
            plan->pass_digits = log10(fmax(passes, limits->print_steps) * fmax(limits->cases, 1));
        }
    }
}

static bool may_ask_unsorted(const Plan *plan, const Game *game) {
    unsigned order = plan->packing.descends ? ITEMS_DESCEND : ITEMS_ASCEND;
    bool may = false;
    for (int i = 0; i < game->state_count; i++) {
        may |= packing_holds(&plan->packing, i) && !(plan->limits.descent.asked_orders[i] & order);
    }
    return may;
}

// `run` plans again where a list does not fit, but a standalone solution cannot.
static bool needs_list_rules(const Plan *plan, const Game *game) {
    const Packing *packing = &plan->packing;
    bool is_sorted = packing->kind == PACKING_SET || packing->kind == PACKING_MULTISET;
    return (is_sorted && !packing->ignores_order && may_ask_unsorted(plan, game)) ||
           (!plan->is_hosted && packing->kind == PACKING_MULTISET && !packing->holds_all);
}

// Whether a rule is `move drop(a, i) for i, x in enumerate(a)`, or the same over `range(len(a))`.
static bool drops_any_item(const MoveRule *rule) {
    if (!rule->state || rule->clauses.count != 1 || rule->clauses.items[0]->kind != NODE_FOR ||
        !node_calls(rule->state[0], BUILTIN_DROP)) {
        return false;
    }
    const Node *index = NULL;
    const Node *list = list_with_indexes(rule->clauses.items[0], &index);
    const Node *const *dropped = rule->state[0]->children;
    return list && list->kind == NODE_VARIABLE && list->variable->kind == VARIABLE_STATE &&
           dropped[0]->kind == NODE_VARIABLE && dropped[0]->variable == list->variable &&
           index->kind == NODE_VARIABLE && dropped[1]->kind == NODE_VARIABLE &&
           dropped[1]->variable == index->variable;
}

// Whether solving a position surely solves all of its sublists.
static bool reaches_all_sublists(const Plan *plan, const Game *game) {
    const Bounds *lengths = game->state[0].domain.lengths;
    return plan->drops_any_item && plan->packing.kind == PACKING_SUBLIST && plan->store.is_dense &&
           plan->measure != MEASURE_OUTCOME && game->state_count == 1 && !game->partizan &&
           game->ending_count == 0 && !game->cases && lengths->low->kind == NODE_INTEGER &&
           lengths->low->integer <= 0;
}

// Whether every position in play has a key, its worth fits a cell, and the recursion stays shallow.
static bool is_bounded(const Plan *plan, const Game *game) {
    const Limits *limits = &plan->limits;
    End size = 0;
    for (int i = 0; i < game->state_count; i++) {
        const End *lengths = limits->state[i].lengths;
        size = end_add(size, game->state[i].domain.depth > 2
                                 ? UNBOUNDED
                                 : end_multiply(end_max(lengths[0], 1), end_max(lengths[1], 1)));
    }
    return limits->longest_descent < packed_depth(plan) && size <= LARGEST_POSITION &&
           interval_magnitude(plan->worths) < LARGEST_KEPT_WORTH &&
           (plan->packing.kind == PACKING_NONE || plan->packing.holds_all);
}

// Whether only a repetition can make play deep, in a game where that is an error. A line of play
// passes through one sublist of each length, and a Grundy value is at most the length of play.
static bool is_shallow_or_faulty(const Plan *plan, const Game *game) {
    const Packing *packing = &plan->packing;
    End longest = (packing->bits + 1) << game->partizan;
    for (int i = 0; i < game->state_count; i++) {
        End count = type_is_number(game->state[i].variable.type)
                        ? end_max(interval_count(plan->limits.state[i]), 1)
                        : UNBOUNDED;
        longest = end_multiply(longest, packing_holds(packing, i) ? 1 : count);
    }
    return packing->kind == PACKING_SUBLIST && packing->holds_all &&
           __builtin_popcountll(packing->variables) == 1 && plan->measure != MEASURE_OUTCOME &&
           !game->splits && interval_magnitude(plan->kept_worths) < LARGEST_KEPT_WORTH &&
           longest <= LARGEST_EXPECTED_GRUNDY;
}

void consider_packing(Plan *plan, Machine *machine) {
    const Game *game = machine_rules(machine);
    bool asks_length = limits_ask(&plan->limits, QUERY_LENGTH);
    if (plan->method != METHOD_SEARCH || plan->language == LANGUAGE_PYTHON || plan->whole_sums ||
        game_has_integer_state(game) ||
        (asks_length && (game->canon || plan->measure != MEASURE_OUTCOME)) ||
        position_size(plan, game) > LARGEST_POSITION ||
        (!plan->is_hosted && plan->pass_digits < FEW_PASS_DIGITS)) {
        return;
    }
    plan->method = METHOD_PACKED;
    if (!plan->shuns_words) {
        packing_find(machine, &plan->limits, &plan->packing);
    }
    plan->is_bounded = is_bounded(plan, game);
    if (asks_length) {
        plan->horizon =
            1 + (plan->is_bounded ? plan->limits.longest_descent : LONGEST_EXPECTED_PLAY);
        plan->worths = interval_between(-plan->horizon, plan->horizon);
    }
    plan->kept_worths =
        plan->is_bounded || asks_length ? plan->worths : expected_worths(plan, game);
    choose_store(plan, game);
    plan->has_list_rules = needs_list_rules(plan, game);
    for (int i = 0; i < game->move_count; i++) {
        plan->drops_any_item |= drops_any_item(&game->moves[i]);
    }
    plan->fills_sublists = reaches_all_sublists(plan, game);
    plan->has_reserve = !plan->is_hosted && !plan->is_bounded && !is_shallow_or_faulty(plan, game);
    // A word of a sublist means something else for each pool, and the parts of a split may be
    // lists.
    plan->searches_words = plan->has_reserve && plan->packing.holds_all &&
                           plan->packing.bits < 63 && plan->packing.kind != PACKING_SUBLIST &&
                           !plan->has_list_rules && !game->canon && !game->splits;
    tighten_estimate(plan);
}
