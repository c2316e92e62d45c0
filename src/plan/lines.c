// Recognises the statements whose moves go 1, 2, 3, ... steps in one direction.
#include <stdlib.h>

#include "plan/plan.h"

enum {
    LONGEST_STEP = 16,
    // A loop with fewer passes is as quick: on its own, and where it could go across a row.
    SHORTEST_LINE = 8,
    SHORTEST_LINE_OF_ROWS = 200,
    // With fewer moves on all lines, rows are quicker, and Grundy values likely to fit their lanes.
    FEWEST_MOVES_OF_WINDOWS = 48,
};

// The records of all lines, unless the table has more cells; and what it may take to clear them for
// all cases.
static const double MOST_LINE_BYTES = 64e6;
static const double MOST_CLEARED_BYTES = 2e9;

int64_t line_axis_size(const TableSize *size, const TableLine *line, int variable) {
    return table_axis_size(size, variable) +
           abs(line->steps[variable]) * (table_axis_size(size, line->pivot) - 1);
}

// Finds the direction, given what the move adds to each variable and the atom of its loop. `length`
// is then the number of steps.
static bool find_direction(Facts *facts, const TableOrder *order, const Linear *gains, int64_t atom,
                           TableLine *line, Linear *length) {
    int count = facts->analyser.game->state_count;
    int sign = 0;
    line->pivot = -1;
    for (int level = 0; level < count; level++) {
        Axis axis = order->axes[level];
        int64_t step = linear_coefficient(gains[axis.variable], atom);
        if (gains[axis.variable].count < 0 || step < -LONGEST_STEP || step > LONGEST_STEP) {
            return false;
        }
        if (sign == 0 && step != 0) {
            sign = (step > 0) == axis.descending ? 1 : -1;
        }
        line->steps[axis.variable] = sign * (int)step;
        line->pivot = line->pivot < 0 && (step == 1 || step == -1) ? axis.variable : line->pivot;
    }
    if (line->pivot < 0) {
        return false;
    }
    line->far_end = sign > 0;
    *length = facts_scaled(facts, gains[line->pivot], line->steps[line->pivot], 0);
    bool is_straight = true;
    for (int i = 0; is_straight && i < count; i++) {
        Linear expected = facts_scaled(facts, *length, line->steps[i], 0);
        is_straight = expected.count >= 0 && linear_equal(gains[i], expected);
    }
    return is_straight;
}

// Whether the facts show that the loop's variable does not pass one end of its range.
static bool stays_within(Facts *facts, Linear variable, const Node *end, bool is_upper) {
    if (!node_calls(end, is_upper ? BUILTIN_MIN : BUILTIN_MAX)) {
        Linear form = facts_linear(facts, end);
        return facts_show(facts, is_upper ? variable : form, 0, is_upper ? form : variable);
    }
    bool stays = true;
    for (int i = 0; stays && i < end->count; i++) {
        stays = stays_within(facts, variable, end->children[i], is_upper);
    }
    return stays;
}

static bool is_line(Facts *facts, const MoveRule *rule, const TableOrder *order, TableLine *line) {
    const Game *game = facts->analyser.game;
    int last = rule->clauses.count - 1;
    const Node *loop = last >= 0 ? rule->clauses.items[last] : NULL;
    bool is = loop && loop->kind == NODE_FOR && loop->children[0]->kind == NODE_VARIABLE &&
              loop->children[1]->kind == NODE_RANGE && rule->state && !rule->again;
    for (int i = 0; is && i < last; i++) {
        is = rule->clauses.items[i]->kind != NODE_FOR;
    }
    if (!is) {
        return false;
    }
    Linear variable = facts_atom(facts, loop->children[0]->variable);
    Linear next[MOST_AXES] = {0};
    Linear gains[MOST_AXES] = {0};
    for (int i = 0; i < game->state_count; i++) {
        next[i] = facts_linear(facts, rule->state[i]);
        gains[i] = facts_sum(facts, next[i], -1, facts_atom(facts, &game->state[i].variable));
    }
    Linear length;
    if (variable.count != 1 ||
        !find_direction(facts, order, gains, variable.summands[0].variable, line, &length)) {
        return false;
    }
    const Node *const *ends = loop->children[1]->children;
    Linear to_near_end = facts_sum(facts, facts_linear(facts, ends[!line->far_end]), -1, variable);
    Linear shortest = facts_sum(facts, length, line->far_end ? 1 : -1, to_near_end);
    facts_assume_domain(facts, next);
    line->is_whole = last == 0 && stays_within(facts, variable, ends[line->far_end], line->far_end);
    return shortest.count == 0 && shortest.constant == 1 &&
           interval_magnitude(bounds_of(&facts->analyser, ends[line->far_end])) < INT64_MAX / 4;
}

static double line_bytes(const SweepRequest *request, const TableLine *line, bool has_windows) {
    const Game *game = request->rules;
    double values = end_estimate(request->limits->usage.answers[QUERY_GRUNDY].high);
    int64_t places = table_axis_size(request->size, line->pivot);
    double bytes = request->measure != MEASURE_GRUNDY ? 16
                   : has_windows ? (values + WINDOW_BLOCK) * cell_bytes(interval_between(0, places))
                                 : 8 + values / 8;
    for (int i = 0; i < game->state_count; i++) {
        bytes *= i == line->pivot ? 1 : (double)line_axis_size(request->size, line, i);
    }
    return bytes;
}

// Takes the lines that fit the memory. Returns the most moves of any.
static double take_lines(const SweepRequest *request, uint32_t lines, const double *rule_passes,
                         Sweep *sweep) {
    const Limits *limits = request->limits;
    double most_bytes = fmin(fmax(MOST_LINE_BYTES, request->size->cells),
                             MOST_CLEARED_BYTES / (limits->rules_use_input ? limits->cases : 1));
    double longest = 0;
    sweep->lined = 0;
    sweep->line_bytes = 0;
    for (int i = 0; i < request->rules->move_count; i++) {
        double bytes =
            lines >> i & 1 ? line_bytes(request, &sweep->lines[i], sweep->has_windows) : INFINITY;
        if (sweep->line_bytes + bytes <= most_bytes) {
            sweep->lined |= 1U << i;
            sweep->line_bytes += bytes;
            longest = fmax(longest, rule_passes[i]);
        }
    }
    return longest;
}

void find_lines(Facts *facts, const SweepRequest *request, const double *rule_passes,
                Sweep *sweep) {
    const Game *game = request->rules;
    const Limits *limits = request->limits;
    bool can = request->measure != MEASURE_VALUE && request->size->cells < INT32_MAX &&
               !limits_ask(limits, QUERY_LENGTH);
    for (int i = 0; i < game->ending_count; i++) {
        can = can && game->endings[i].outcome != OUTCOME_DRAW;
    }
    for (int i = 0; i < game->state_count; i++) {
        can = can && table_origin(request->size, i) == 0;
    }
    uint32_t lines = 0;
    uint32_t whole = 0;
    double moves = 0;
    for (int i = 0; can && i < game->move_count; i++) {
        FactsMark mark = facts_mark(facts);
        if (rule_passes[i] >= SHORTEST_LINE &&
            is_line(facts, &game->moves[i], request->order, &sweep->lines[i])) {
            lines |= 1U << i;
            moves += rule_passes[i];
            whole |= (uint32_t)sweep->lines[i].is_whole << i;
        }
        facts_release(facts, mark);
    }
    sweep->has_windows = request->measure == MEASURE_GRUNDY && lines != whole;
    double longest = take_lines(request, lines, rule_passes, sweep);
    if (sweep->has_windows && (sweep->lined != lines || moves < FEWEST_MOVES_OF_WINDOWS)) {
        sweep->has_windows = false;
        longest = take_lines(request, whole, rule_passes, sweep);
    }
    bool rows_are_quicker = request->measure == MEASURE_OUTCOME &&
                            longest < SHORTEST_LINE_OF_ROWS && (sweep->lined & ~sweep->across) == 0;
    sweep->lined = rows_are_quicker ? 0 : sweep->lined;
}
