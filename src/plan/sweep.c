// Chooses the rows and layers of a table, and how many layers to keep.
#include "plan/sweep.h"

#include "base/numbers.h"

enum { SHORTEST_ROW = 16, MOST_ROLLING_LAYERS = 1 << 16 };

// In passes of a simple loop: a move in one lane, a line, and a word of a line's Grundy values.
static const double LANE_PASSES[] = {
    [MEASURE_OUTCOME] = 0.05, [MEASURE_GRUNDY] = 0.25, [MEASURE_VALUE] = 0.25};
static const double LINE_PASSES = 3;
static const double WORD_PASSES = 0.5;

// A remainder in each index would slow moves that are made a position at a time, as they are for
// large Grundy values. So up to this size, no diagonal takes the place of another.
static const double MOST_SPREAD_CELLS = 1e7;

// A queue costs this many, mostly for branches that cannot be foreseen.
static const double QUEUE_PASSES = 16;

// Each statement that goes across takes time to compile, so a short loop is unrolled for rows only
// where at most this part of the work is left.
static const double UNROLLED_PART = 0.8;

int sweep_layer_weight(const Sweep *sweep, const TableOrder *order, int variable) {
    for (int level = 0; level <= sweep->is_skewed; level++) {
        if (order->axes[level].variable == variable) {
            return order->axes[level].descending ? -1 : 1;
        }
    }
    return 0;
}

typedef struct {
    const SweepRequest *request;
    const Game *game;
    MoveRule *const *forms; // of its statements; NULL where it has only the one
    Facts facts;            // of a position of the table where play goes on
    Analyser table;         // of any position of the table
    double rule_passes[MOST_SWEPT_RULES];
} Finder;

// How far a move goes back: along one axis, or for a level of -1 in layers.
static Linear way_back(Finder *finder, const Sweep *sweep, const Linear *next, int level) {
    Facts *facts = &finder->facts;
    const TableOrder *order = finder->request->order;
    Linear way = {0};
    for (int i = 0; i < finder->game->state_count; i++) {
        int weight = level < 0                          ? sweep_layer_weight(sweep, order, i)
                     : order->axes[level].variable != i ? 0
                     : order->axes[level].descending    ? -1
                                                        : 1;
        Linear here = facts_atom(facts, &finder->game->state[i].variable);
        way = weight ? facts_sum(facts, way, weight, facts_sum(facts, here, -1, next[i])) : way;
    }
    return way;
}

// Where a statement leads.
typedef struct {
    bool leaves_row; // for an earlier one. With a weak order, a move may stay where it is instead
    int64_t layers;  // a power of 2 above the most that it goes back, or 0
} Reach;

static void note_target(Finder *finder, const Sweep *sweep, int index, int part, Reach *reach) {
    Facts *facts = &finder->facts;
    const Game *game = finder->game;
    const Linear zero = {0};
    Linear next[MOST_AXES];
    for (int i = 0; i < game->state_count; i++) {
        next[i] = facts_linear(facts, move_target(game, &game->moves[index], part)[i]);
    }
    facts_assume_domain(facts, next);
    Linear layers = way_back(finder, sweep, next, -1);
    bool leaves = facts_show(facts, zero, 1, layers);
    for (int level = 1; !sweep->is_skewed && !leaves && level < game->state_count - 1; level++) {
        leaves = facts_show(facts, zero, 1, way_back(finder, sweep, next, level));
    }
    if (!leaves && sweep->is_skewed && game->state_count > 2) {
        leaves = facts_show(facts, zero, 0, layers) &&
                 facts_show(facts, zero, 1, way_back(finder, sweep, next, 2));
    }
    if (!leaves && sweep->is_skewed && game->state_count == 2 &&
        finder->request->order->staying >> index & 1) {
        leaves = facts_show(facts, zero, 0, way_back(finder, sweep, next, 0)) &&
                 facts_show(facts, zero, 0, way_back(finder, sweep, next, 1));
    }
    reach->leaves_row &= leaves;
    while (reach->layers > 0 && !facts_show(facts, layers, 1, linear_constant(reach->layers))) {
        reach->layers = 2 * reach->layers % (2 * MOST_ROLLING_LAYERS);
    }
}

typedef struct {
    Finder *finder;
    const Sweep *sweep;
    int index;
    Reach reach;
} RuleVisit;

static void note_case(void *data) {
    RuleVisit *visit = data;
    Finder *finder = visit->finder;
    finder->rule_passes[visit->index] = finder->facts.analyser.passes;
    for (int part = 0; part < move_target_count(&finder->game->moves[visit->index]); part++) {
        note_target(finder, visit->sweep, visit->index, part, &visit->reach);
    }
}

static Reach find_reach(Finder *finder, const Sweep *sweep, int index, int64_t layers) {
    RuleVisit visit = {finder, sweep, index, {true, layers}};
    facts_visit_cases(&finder->facts, finder->game->moves[index].clauses, note_case, &visit);
    return visit.reach;
}

// Whether every query is about the position that the loop of an axis ends with.
static bool asks_last(Finder *finder, Axis axis) {
    Facts *facts = &finder->facts;
    const Usage *usage = &finder->request->limits->usage;
    const TableSize *size = finder->request->size;
    const Node *end = axis.descending ? finder->game->state[axis.variable].domain.items.low
                                      : size->lasts[axis.variable];
    Interval range = size->ranges[axis.variable];
    Linear last = end && !node_uses_kind(end, VARIABLE_STATE)
                      ? facts_linear(facts, end)
                      : linear_constant((int64_t)(axis.descending ? range.low : range.high));
    bool asks = true;
    for (int64_t i = 0; asks && i < usage->queries.count; i++) {
        const Node *query = usage->queries.items[i];
        Linear asked = facts_linear(facts, query->children[axis.variable]);
        asks = query->query != QUERY_COUNT_LOSING && asked.count >= 0 && linear_equal(asked, last);
    }
    return asks;
}

// Whether each lane takes another row of a grid, which is slow to read.
static bool crosses_grid(const Node *node, const void *steps) {
    int slope = 0;
    return node->kind == NODE_INDEX && type_is_sequence(node->type) &&
           node->children[0]->type != &type_string &&
           (!node_slope(node->children[1], steps, &slope) || slope != 0);
}

static bool rules_cross_grid(const Game *game, const int *steps) {
    bool crosses = false;
    for (int i = 0; i < game->move_count; i++) {
        const MoveRule *rule = &game->moves[i];
        crosses |= node_any(rule->score, crosses_grid, steps);
        for (int j = 0; j < rule->clauses.count; j++) {
            crosses |= node_any(rule->clauses.items[j], crosses_grid, steps);
        }
    }
    return crosses;
}

// The positions of a diagonal must be one run of the first variable, whose ends are sums.
static bool can_skew(const Finder *finder, const Sweep *sweep) {
    const TableOrder *order = finder->request->order;
    const TableSize *size = finder->request->size;
    bool can = table_axis_size(size, order->axes[1].variable) >= SHORTEST_ROW &&
               (order->by_diagonals || !rules_cross_grid(finder->game, sweep->steps));
    for (int level = 1; level < finder->game->state_count; level++) {
        int variable = order->axes[level].variable;
        const Node *ends[] = {finder->game->state[variable].domain.items.low,
                              size->lasts[variable]};
        for (int i = 0; can && i < COUNT_OF(ends); i++) {
            int slope = 0;
            can = !ends[i] || (level == 1 ? node_slope(ends[i], sweep->steps, &slope) &&
                                                magnitude(slope - sweep->steps[variable]) <= 1
                                          : !node_uses_kind(ends[i], VARIABLE_STATE));
        }
    }
    return can;
}

static bool costs_a_branch(const Node *node, const void *unused) {
    (void)unused;
    return node_is_costly(node) || node->kind == NODE_CONTAINS || node->kind == NODE_SLICE;
}

// Whether a node has a small value wherever the facts hold. Code may have left out the checks of
// its indexes, so they must not count from the end.
static bool is_safe_term(Facts *facts, const Node *node) {
    const Node *const *sides = node->children;
    bool is_safe = node->count == 0 || node->kind == NODE_INDEX ||
                   (node->kind >= NODE_NOT && node->kind <= NODE_OR) ||
                   node->kind == NODE_COMPARE ||
                   (node->kind == NODE_BINARY && node->operation <= OPERATION_MULTIPLY);
    for (int i = 0; is_safe && i < node->count; i++) {
        is_safe = is_safe_term(facts, sides[i]);
    }
    if (is_safe && node->kind == NODE_INDEX) {
        Linear place = facts_linear(facts, sides[1]);
        is_safe = facts_show(facts, (Linear){0}, 0, place) &&
                  facts_show(facts, place, 1, facts_length(facts, sides[0]));
    }
    return is_safe && node->kind != NODE_HELPER &&
           interval_magnitude(bounds_of(&facts->analyser, node)) < FITS_64_BITS / 4;
}

// Whether the cells and the score of a move can be read even where its last condition fails. It
// sets `is_eager`.
static bool can_mask(Finder *finder, const MoveRule *rule, RowClauses *row) {
    int last = rule->clauses.count - 1;
    const Node *condition = last >= 0 ? rule->clauses.items[last] : NULL;
    if (!condition || condition->kind != NODE_IF || row->roles[last] != CLAUSE_OWN ||
        node_any(condition, costs_a_branch, NULL)) {
        return false;
    }
    Facts *facts = &finder->facts;
    FactsMark mark = facts_mark(facts);
    for (int i = 0; i < last; i++) {
        facts_assume_clause(facts, rule->clauses.items[i]);
    }
    row->is_eager = is_safe_term(facts, condition->children[0]);
    bool can =
        !rule->score || (interval_magnitude(finder->request->limits->margins) < FITS_64_BITS / 4 &&
                         is_safe_term(facts, rule->score));
    for (int part = 0; part < move_target_count(rule); part++) {
        for (int i = 0; can && i < finder->game->state_count; i++) {
            Linear next = facts_linear(facts, move_target(finder->game, rule, part)[i]);
            const TableSize *size = finder->request->size;
            can = facts_show(facts, linear_constant(table_origin(size, i)), 0, next) &&
                  facts_show(facts, next, 0, linear_constant((int64_t)size->ranges[i].high));
        }
    }
    facts_release(facts, mark);
    return can;
}

static bool goes_across(Finder *finder, Sweep *sweep, int index) {
    for (MoveForm form = 0; form < (finder->forms ? MOVE_FORMS : 1); form++) {
        const MoveRule *rule = &(finder->forms ? finder->forms[form] : finder->game->moves)[index];
        sweep->clauses[index] = (RowClauses){.form = form};
        if (split_row_clauses(&finder->facts.analyser, rule, sweep, finder->request->order,
                              &sweep->clauses[index])) {
            sweep->clauses[index].is_masked = can_mask(finder, rule, &sweep->clauses[index]);
            return true;
        }
    }
    return false;
}

// Returns false where the table cannot be laid out so. Lanes are sought only if it `has_rows`.
static bool lay_out(Finder *finder, bool has_rows, bool is_skewed, Sweep *sweep) {
    const Game *game = finder->game;
    const SweepRequest *request = finder->request;
    const Axis *axes = request->order->axes;
    *sweep = (Sweep){.is_skewed = is_skewed,
                     .lane = axes[is_skewed ? 0 : game->state_count - 1].variable};
    sweep->steps[sweep->lane] = 1;
    if (is_skewed) {
        sweep->steps[axes[1].variable] = axes[0].descending == axes[1].descending ? -1 : 1;
    }
    int64_t lanes = table_axis_size(request->size, sweep->lane);
    has_rows = has_rows && lanes >= SHORTEST_ROW && lanes <= LONGEST_ROW;
    if (is_skewed && (!has_rows || !can_skew(finder, sweep))) {
        return false;
    }
    bool rolls = !request->size->is_line && asks_last(finder, axes[0]) &&
                 (!is_skewed || asks_last(finder, axes[1]));
    int64_t layers = rolls;
    for (int i = 0; i < game->move_count; i++) {
        Reach reach = find_reach(finder, sweep, i, layers);
        layers = reach.layers;
        if (has_rows && reach.leaves_row && goes_across(finder, sweep, i)) {
            sweep->across |= 1U << i;
        } else if (is_skewed && !request->order->by_diagonals) {
            return false;
        }
    }
    sweep->endings_limit_lanes = game->ending_count > 0;
    for (int i = 0; i < game->ending_count; i++) {
        sweep->endings_limit_lanes &=
            limits_lanes(&finder->table, game->endings[i].condition, false, sweep->steps);
    }
    int64_t all = table_axis_size(request->size, axes[is_skewed].variable);
    sweep->layers = layers > 0 ? smaller(layers, all) : all;
    if (is_skewed && sweep->layers == all &&
        (request->measure == MEASURE_GRUNDY || request->order->by_diagonals) &&
        request->size->cells <= MOST_SPREAD_CELLS) {
        sweep->layers = all + lanes - 1;
    }
    sweep->cells = request->size->cells / (double)all * (double)sweep->layers;
    return true;
}

static void estimate(const Finder *finder, Sweep *sweep) {
    const SweepRequest *request = finder->request;
    double all = 0;
    double kept = 0;
    double lines = 0;
    for (int i = 0; i < finder->game->move_count; i++) {
        double passes = finder->rule_passes[i];
        all += passes;
        if (sweep->lined >> i & 1) {
            lines += request->measure == MEASURE_GRUNDY
                         ? LINE_PASSES + WORD_PASSES * request->limits->moves /
                                             (sweep->has_windows ? WINDOW_BLOCK : 64)
                         : LINE_PASSES;
        } else if (sweep->queued >> i & 1) {
            lines += QUEUE_PASSES;
        } else {
            kept += passes * (sweep->across >> i & 1 ? LANE_PASSES[request->measure] : 1);
        }
    }
    sweep->passes = lines + (kept < all ? 1 + request->limits->position_steps * kept / all
                                        : request->limits->position_steps);
}

// Queues take the place of rows, where that is quicker.
static void consider_queues(Finder *finder, Sweep *sweep) {
    const SweepRequest *request = finder->request;
    if (request->measure != MEASURE_VALUE || request->limits->usage.largest >= FITS_64_BITS / 16) {
        return;
    }
    Sweep queued;
    lay_out(finder, false, false, &queued);
    for (int i = 0; i < finder->game->move_count; i++) {
        queued.queued |= (uint32_t)find_queue(request, i, finder->rule_passes[i], &queued.queues[i])
                         << i;
    }
    estimate(finder, &queued);
    if (queued.queued && queued.passes < sweep->passes) {
        *sweep = queued;
    }
}

static void find_in(Finder *finder, Sweep *sweep) {
    const SweepRequest *request = finder->request;
    const Game *game = finder->game;
    bool has_rows = game->state_count > 1 && request->limits->usage.largest < FITS_64_BITS;
    lay_out(finder, has_rows, false, sweep);
    Sweep skewed;
    bool needs_skew = request->order->by_diagonals;
    if (has_rows && (needs_skew || __builtin_popcount(sweep->across) < game->move_count) &&
        lay_out(finder, true, true, &skewed)) {
        *sweep = skewed;
    }
    if (needs_skew) {
        estimate(finder, sweep);
        return;
    }
    Sweep lined = *sweep;
    find_lines(&finder->facts, request, finder->rule_passes, &lined);
    if (lined.lined) {
        lay_out(finder, false, false, sweep);
        sweep->lined = lined.lined;
        sweep->has_windows = lined.has_windows;
        sweep->line_bytes = lined.line_bytes;
        for (int i = 0; i < game->move_count; i++) {
            sweep->lines[i] = lined.lines[i];
        }
    }
    estimate(finder, sweep);
    consider_queues(finder, sweep);
}

// `rules` is NULL for machine_rules.
static void find_for(SweepRequest request, const TableRules *rules, Sweep *sweep) {
    request.rules = rules ? rules->game : machine_rules(request.machine);
    Finder finder = {
        .request = &request, .game = request.rules, .forms = rules ? rules->forms : NULL};
    Facts *facts = &finder.facts;
    facts_open(facts, request.machine);
    facts_assume_table(facts, request.size);
    for (int i = 0; i < finder.game->ending_count; i++) {
        facts_assume(facts, finder.game->endings[i].condition, false);
    }
    analyser_open_machine(&finder.table, request.machine);
    for (int i = 0; i < finder.game->state_count; i++) {
        analyser_bind(&finder.table, &finder.game->state[i].variable, request.size->ranges[i]);
    }
    find_in(&finder, sweep);
    analyser_close(&finder.table);
    facts_close(facts);
    for (int i = 0; rules && i < finder.game->move_count; i++) {
        MoveForm form = sweep->across >> i & 1 ? sweep->clauses[i].form : FORM_TIGHT;
        rules->forms[FORM_TIGHT][i] = rules->forms[form][i];
    }
    sweep->rules = request.rules;
}

void sweep_find(const SweepRequest *request, bool may_rewrite, Sweep *sweep) {
    Machine *machine = request->machine;
    const Game *game = machine_rules(machine);
    bool is_spelled_out = game->move_count <= MOST_SWEPT_RULES;
    for (int i = 0; is_spelled_out && i < game->move_count; i++) {
        is_spelled_out = !game->moves[i].parts || split_is_spelled_out(game, &game->moves[i]);
    }
    if (!is_spelled_out) {
        return;
    }
    TableRules rules;
    unsigned changes = limits_ask(request->limits, QUERY_COUNT_WINNING_MOVES) ? 0 : DROPS_MIRRORS;
    // No row runs along a mask, and rewriting would put back what was taken out of its loops.
    bool is_rewritten = may_rewrite && !order_has_mask(request->order) &&
                        request->limits->usage.largest < FITS_64_BITS &&
                        table_rules_derive(machine, request->order, request->size, changes, &rules);
    find_for(*request, is_rewritten ? &rules : NULL, sweep);
    if (is_rewritten && rules.has_short_loop && !request->order->staying &&
        table_rules_derive(machine, request->order, request->size, changes | UNROLLS, &rules)) {
        Sweep unrolled;
        find_for(*request, &rules, &unrolled);
        // Large Grundy values slow rows far more than their estimate says, and do not slow lines.
        if (unrolled.has_windows || !(unrolled.across | sweep->across) ||
            unrolled.passes < UNROLLED_PART * sweep->passes) {
            *sweep = unrolled;
        }
    }
}
