#include "analysis/table_size.h"

static bool is_beyond_input(const Node *node, const void *data) {
    (void)data;
    return node->kind == NODE_VARIABLE ? node->variable->kind != VARIABLE_PARAMETER
           : node->kind == NODE_BINARY ? node->operation > OPERATION_MULTIPLY
                                       : node->kind != NODE_INTEGER;
}

// For two terms of the input.
static bool is_same_term(const Node *first, const Node *second) {
    if (first->kind != second->kind || first->kind != NODE_BINARY) {
        return first->kind == second->kind &&
               (first->kind == NODE_INTEGER ? first->integer == second->integer
                                            : first->variable == second->variable);
    }
    return first->operation == second->operation &&
           is_same_term(first->children[0], second->children[0]) &&
           is_same_term(first->children[1], second->children[1]);
}

// The one simple expression of the input that all queries give for a variable, or NULL.
static const Node *asked_value(const Usage *usage, int variable) {
    const Node *value = NULL;
    for (int64_t i = 0; i < usage->queries.count; i++) {
        const Node *query = usage->queries.items[i];
        const Node *given = query->children[query->query == QUERY_COUNT_LOSING ? 1 : variable];
        if (node_any(given, is_beyond_input, NULL) || (value && !is_same_term(value, given))) {
            return NULL;
        }
        value = given;
    }
    return value;
}

// The table is filled before any condition around a query is tested, so its argument can end a
// loop only if it stays inside the table, and overflows nothing, without those conditions.
static bool can_end_loop(Limits *limits, const Node *last, Interval room) {
    Usage usage;
    usage_open(&usage, limits->analyser.game->task);
    limits->analyser.usage = &usage;
    bool can = bounds_of(&limits->analyser, last).high <= room.high && usage.largest < FITS_64_BITS;
    limits->analyser.usage = NULL;
    usage_close(&usage);
    return can;
}

static void size_axis(Limits *limits, Axis axis, TableSize *size) {
    const Game *game = limits->analyser.game;
    const Declaration *declaration = &game->state[axis.variable];
    const Node *last = declaration->domain.items.high;
    Interval room = bounds_of_domain(&limits->analyser, declaration);
    End reached = limits->state[axis.variable].high;
    if (!size->is_line && !last && !axis.never_rises && !limits->assumed) {
        room.high = end_max(room.low, reached);
        size->bounded_by_play |= 1U << axis.variable;
    } else if (size->is_line || (axis.never_rises &&
                                 (!last || (last->kind == NODE_INTEGER && reached < room.high)))) {
        room.high = end_max(room.low, end_min(room.high, reached));
        bool is_filled_once = game->cases && !limits->rules_use_input;
        last = is_filled_once ? NULL : asked_value(&limits->usage, axis.variable);
        last = last && can_end_loop(limits, last, room) ? last : NULL;
    }
    analyser_bind(&limits->analyser, &declaration->variable, room);
    size->ranges[axis.variable] = room;
    size->lasts[axis.variable] = last;
    size->found &= room.low > -INT32_MAX && room.low < FITS_64_BITS && !interval_is_empty(room) &&
                   (size->is_line || room.high < UNBOUNDED);
    size->follows_input &= room.high < 2 || node_uses_kind(last, VARIABLE_PARAMETER);
    size->cells *= end_estimate(room.high) + 1 - end_estimate(end_min(room.low, 0));
}

static const Node *make_number(Arena *arena, Node model, const Node *const *children, int count) {
    Node *node = node_create(arena, model.kind, NOWHERE, children, count);
    if (node) {
        node->type = &type_integer;
        node->integer = model.integer; // as wide as any other member of the union
    }
    return node;
}

void table_end_at_sum(Machine *machine, const Limits *limits, const TableOrder *order,
                      TableSize *size) {
    Game *game = machine_game(machine);
    int count = game->state_count;
    End total = 0;
    bool can =
        order->sum_stays_down && size->bounded_by_play >> order->axes[count - 1].variable & 1;
    for (int i = 0; can && i < count; i++) {
        total = end_add(total, end_max(limits->usage.asked[i].high, 0));
        can = size->ranges[i].low >= 0 && total < INT32_MAX;
    }
    if (!can) {
        return;
    }
    Arena *arena = &game->arena;
    const Node *left = make_number(arena, (Node){NODE_INTEGER, .integer = (int64_t)total}, NULL, 0);
    for (int level = 0; level < count; level++) {
        int i = order->axes[level].variable;
        if (size->bounded_by_play >> i & 1) {
            size->cells /= (double)table_axis_size(size, i);
            size->ranges[i].high = end_max(size->ranges[i].low, total);
            size->cells *= (double)table_axis_size(size, i);
            size->lasts[i] = left;
        }
        const Node *sides[] = {
            left, make_number(arena, (Node){NODE_VARIABLE, .variable = &game->state[i].variable},
                              NULL, 0)};
        left = make_number(arena, (Node){NODE_BINARY, .operation = OPERATION_SUBTRACT}, sides, 2);
    }
    size->bounded_by_play = 0;
    size->found &= left != NULL;
}

static bool has_independent_ranges(const Game *game, const TableSize *size) {
    bool has = !size->gap.found;
    for (int i = 0; i < game->state_count; i++) {
        const Bounds *bounds = &game->state[i].domain.items;
        has &= bounds->low->kind == NODE_INTEGER && !node_uses_kind(bounds->high, VARIABLE_STATE) &&
               !node_uses_kind(size->lasts[i], VARIABLE_STATE);
    }
    return has;
}

void table_end_with_play(Limits *limits, TableSize *size) {
    Analyser *analyser = &limits->analyser;
    const Game *game = analyser->game;
    if (!size->bounded_by_play || game->points || !has_independent_ranges(game, size)) {
        return;
    }
    AnalyserMark mark = analyser_mark(analyser);
    analyser_refresh(analyser);
    for (int i = 0; i < game->state_count; i++) {
        analyser_bind(analyser, &game->state[i].variable, size->ranges[i]);
    }
    const EndRule *endings = game->endings;
    for (int i = 0; i < game->ending_count && endings[i].outcome == endings[0].outcome; i++) {
        analyser_assume(analyser, endings[i].condition, false);
    }
    for (int i = 0; i < game->state_count; i++) {
        const Node name = {NODE_VARIABLE, .type = &type_integer,
                           .variable = &game->state[i].variable};
        Interval in_play = bounds_of(analyser, &name);
        // A cap costs a little in each look-up, so it must save a quarter of the range.
        if (size->bounded_by_play >> i & 1 && !interval_is_empty(in_play) && in_play.high >= 0 &&
            in_play.high < size->ranges[i].high / 4 * 3) {
            size->cells /= (double)table_axis_size(size, i);
            size->ranges[i].high = in_play.high + 1;
            size->cells *= (double)table_axis_size(size, i);
            size->capped |= 1U << i;
        }
    }
    analyser_release(analyser, mark);
}

void table_size(Limits *limits, const TableOrder *order, TableSize *size) {
    const Game *game = limits->analyser.game;
    *size = (TableSize){.found = true,
                        .is_line =
                            game->state_count == 1 && !game->partizan && !order->axes[0].descending,
                        .follows_input = true,
                        .cells = game->partizan ? 2 : 1};
    size->is_line &= bounds_of_domain(&limits->analyser, &game->state[0]).low >= 0;
    const Axis *axes = order->axes;
    if (limits->gap.found && axes[0].variable == 0 && axes[0].descending && axes[1].variable == 1 &&
        !axes[1].descending) {
        size->gap = limits->gap;
    }
    // Otherwise the table has positions without the gap, whose moves the limits do not follow.
    for (int i = 0; limits->gap.found && !size->gap.found && i < game->state_count; i++) {
        size->found &=
            axes[i].variable != 0 || axes[i].never_rises || game->state[0].domain.items.high;
    }
    AnalyserMark mark = analyser_mark(&limits->analyser);
    for (int i = 0; i < game->state_count; i++) {
        size_axis(limits, order->axes[i], size);
    }
    analyser_release(&limits->analyser, mark);
}

void facts_assume_table(Facts *facts, const TableSize *size) {
    const Game *game = facts->analyser.game;
    if (size->gap.found) {
        facts_add(facts, facts_atom(facts, &game->state[0].variable), size->gap.least,
                  facts_atom(facts, &game->state[1].variable));
    }
    for (int i = 0; i < game->state_count; i++) {
        const Variable *variable = &game->state[i].variable;
        Linear atom = facts_atom(facts, variable);
        analyser_bind(&facts->analyser, variable, size->ranges[i]);
        if (size->ranges[i].high < SMALLEST_BIG_INTEGER) {
            facts_add(facts, atom, 0, linear_constant((int64_t)size->ranges[i].high));
        }
        if (size->lasts[i]) {
            facts_add(facts, atom, 0, facts_linear(facts, size->lasts[i]));
        }
    }
}
