#include "plan/packed.h"

#include "analysis/list_changes.h"

enum {
    // Positions with more integers or letters are hardly ever solved by trying their moves.
    LARGEST_POSITION = 400,
    // A cell is made for play of up to this many moves, or for lists alone this many for each item,
    // and for this Grundy value. The code gives up on more.
    LONGEST_EXPECTED_PLAY = 4000,
    MOVES_PER_ITEM = 16,
    LARGEST_EXPECTED_GRUNDY = 1022,
    // A word that needs more bits than a short key leaves it has a record while it is long.
    FEWEST_SHORT_BITS = 32,
};

#define LARGEST_KEPT_WORTH ((End)1 << 61)

// A standalone search that takes fewer passes, as a logarithm, is not worth the longer code.
static const double FEW_PASS_DIGITS = 7;

// Play is likely to reach much of an array of sublists, and little of any other.
static const double LARGEST_SUBLIST_BYTES = 7e7;
static const double LARGEST_OTHER_BYTES = 3.4e7;

// The passes of a simple loop that solving a position adds to its moves.
static const double KEPT_IN_ARRAY = 16;
static const double KEPT_BY_HASH = 100;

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

// How many values the variables that are not packed have together, with the turn.
static End other_cells(const Plan *plan, const Game *game) {
    End cells = 1 + game->partizan;
    for (int i = 0; i < game->state_count; i++) {
        Interval range = plan->limits.state[i];
        bool is_small = type_is_number(game->state[i].variable.type) &&
                        interval_magnitude(range) < FITS_64_BITS;
        if (!packing_holds(&plan->packing, i)) {
            cells = end_multiply(cells, is_small ? end_max(interval_count(range), 1) : UNBOUNDED);
        }
    }
    return cells;
}

static void choose_keys(Plan *plan, const Game *game) {
    const Packing *packing = &plan->packing;
    int words = __builtin_popcountll(packing->variables);
    End others = other_cells(plan, game);
    int other_bits = others > 1 ? (int)end_digits(others - 1, 2) : 0;
    Interval cell = interval_between(0, interval_count(plan->kept_worths));
    int room = 64 - other_bits - (int)end_digits(cell.high, 2);
    // A multiset seldom fills its word. In `run`, records would take longer to compile than they
    // save.
    bool is_roomy =
        packing->kind == PACKING_MULTISET && !plan->is_hosted && room >= words * FEWEST_SHORT_BITS;
    if (words > 0 && words * packing->bits + other_bits < 64 &&
        (!is_roomy || words * packing->bits <= room)) {
        plan->short_word_bits = packing->bits;
    } else if (words > 0 && room >= words * FEWEST_SHORT_BITS) {
        plan->short_word_bits = room / words;
    }
    plan->store = (Store){.passes = KEPT_BY_HASH};
    if (plan->short_word_bits > 0) {
        End cells = others << words * plan->short_word_bits;
        double bytes = (double)cells * cell_bytes(cell);
        bool is_dense =
            bytes <= (packing->kind == PACKING_SUBLIST && words == 1 ? LARGEST_SUBLIST_BYTES
                                                                     : LARGEST_OTHER_BYTES);
        plan->store = (Store){.is_dense = is_dense,
                              .cells = cells,
                              .key_bits = other_bits + words * plan->short_word_bits,
                              .passes = is_dense ? KEPT_IN_ARRAY : KEPT_BY_HASH};
        plan->bytes = is_dense ? bytes : 0;
    }
}

// The words bound the number of positions.
static void tighten_estimate(Plan *plan) {
    const Limits *limits = &plan->limits;
    if (plan->short_word_bits > 0 && plan->short_word_bits == plan->packing.bits) {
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
    return packing->kind == PACKING_SUBLIST && packing->holds_all &&
           __builtin_popcountll(packing->variables) == 1 && plan->measure != MEASURE_OUTCOME &&
           !game->splits && interval_magnitude(plan->kept_worths) < LARGEST_KEPT_WORTH &&
           end_multiply(packing->bits + 1, other_cells(plan, game)) <= LARGEST_EXPECTED_GRUNDY;
}

void consider_packing(Plan *plan, Machine *machine) {
    const Game *game = machine_rules(machine);
    if (plan->method != METHOD_SEARCH || plan->language == LANGUAGE_PYTHON || plan->whole_sums ||
        game_has_integer_state(game) || limits_ask(&plan->limits, QUERY_LENGTH) ||
        position_size(plan, game) > LARGEST_POSITION ||
        (!plan->is_hosted && plan->pass_digits < FEW_PASS_DIGITS)) {
        return;
    }
    plan->method = METHOD_PACKED;
    if (!plan->shuns_words) {
        packing_find(machine, &plan->limits, &plan->packing);
    }
    plan->is_bounded = is_bounded(plan, game);
    plan->kept_worths = plan->is_bounded ? plan->worths : expected_worths(plan, game);
    choose_keys(plan, game);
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
