#include "plan/plan.h"

#include "analysis/margins.h"
#include "heap/period/window.h"
#include "plan/packed.h"
#include "plan/store.h"

enum {
    MOST_DIGITS = 30,         // of an estimate that is worth stating
    PERIODS_PER_WINDOW = 200, // how far a period is expected, in windows
    SHORT_AXIS =
        64, // play is likely to reach a fair part of so few values, such as of the last move
};

// What a judge usually allows: about two seconds, in passes of a simple loop, and its memory.
static const double PASSES_IN_C = 1e9;
static const double PASSES_IN_PYTHON = 3e7;
static const double USUAL_BYTES = 256e6;
static const double LARGEST_TABLE_BYTES = 5e8;

// The bound on a table's work is often this many digits too high. A recursion would be no quicker.
static const double LOOSE_DIGITS = 1;

// A judge does not notice this much work: about a hundredth of a second.
static const double UNNOTICED_PASSES = 2e7;

// A move of a search is hashed and stored, which costs this many such passes.
static const double SEARCHED_IN_C = 40;
static const double SEARCHED_IN_PYTHON = 8;

// A recursion costs this many for each move.
static const double RECALLED_FROM_ARRAY = 1;
static const double RECALLED_BY_HASH = 10;

// Retrograde analysis stores a move in 8 bytes.
static const double MOST_STORED_MOVES = 3e7;

// A cell holds a margin with an offset, so margins beyond this are left to a search.
#define LARGEST_KEPT_MARGIN ((End)1 << 61)

// A table is filled, although play may reach little of it, where this part of it is asked about.
static const double ASKED_PARTS = 16;

static double allowed_digits(const Plan *plan) {
    return log10(plan->language == LANGUAGE_PYTHON ? PASSES_IN_PYTHON : PASSES_IN_C);
}

bool plan_fits(const Plan *plan) {
    return plan->pass_digits <= allowed_digits(plan);
}

// The work of the `print` statements in all cases, given that of one answer.
static double asking_passes(const Plan *plan, double answer_steps, double move_steps,
                            bool has_period) {
    const Limits *limits = &plan->limits;
    double steps = limits->print_steps + 1;
    for (int query = 0; query < QUERY_KINDS; query++) {
        double count = limits->usage.asked_counts[query];
        if (count > 0 && (query != QUERY_COUNT_LOSING || !has_period)) {
            steps += count * answer_steps * (query == QUERY_COUNT_WINNING_MOVES ? move_steps : 1);
        }
    }
    return steps * limits->full_cases;
}

// Adds up the work, where the logarithm of the number of positions to solve is `digits`.
static void estimate(Plan *plan, double digits, double position_passes, double steps_per_move) {
    const Limits *limits = &plan->limits;
    double steps = position_passes + limits->moves * steps_per_move;
    double solving = digits + log10(steps * (limits->rules_use_input ? limits->full_cases : 1));
    plan->solving_passes = pow(10, digits) * steps;
    double asking = asking_passes(plan, 1 + steps_per_move, limits->position_steps,
                                  plan->method == METHOD_WINDOW);
    plan->pass_digits = fmax(solving, log10(asking));
}

int cell_bytes(Interval range) {
    int bytes = 1;
    for (End room = 256; bytes < 8; bytes *= 2, room *= room) {
        if (range.low < 0 ? range.low >= -room / 2 && range.high < room / 2 : range.high < room) {
            break;
        }
    }
    return bytes;
}

// To be called whenever the limits change.
static void bound_worths(Plan *plan, const Game *game) {
    const Limits *limits = &plan->limits;
    plan->longest_play =
        limits->assumed ? UNBOUNDED : order_longest_play(&plan->order, game, limits->state);
    plan->margins = limits->margins;
    bool keeps_lengths = limits_ask(limits, QUERY_LENGTH) && plan->measure == MEASURE_OUTCOME &&
                         plan->order.ends && !plan->order.staying && !plan->whole_sums &&
                         !game->canon;
    plan->horizon = keeps_lengths ? end_min(plan->longest_play, LARGEST_KEPT_MARGIN / 2) + 1 : 0;
    End best = end_max(plan->horizon, 1);
    plan->worths = plan->measure == MEASURE_VALUE    ? plan->margins
                   : plan->measure == MEASURE_GRUNDY ? limits->usage.answers[QUERY_GRUNDY]
                                                     : interval_between(-best, best);
}

// Replaces the limits of play by those of a whole table, which has more positions. Returns false
// where moves may leave the table.
static bool cover_table(Plan *table, Machine *machine) {
    const Game *game = machine_game(machine);
    bool is_closed = limits_of_play(&table->limits, machine, table->size.ranges);
    for (int i = 0; is_closed && i < game->state_count; i++) {
        is_closed =
            !(table->size.bounded_by_play >> i & 1) ||
            (table->limits.state[i].high <= table->size.ranges[i].high && !table->limits.assumed);
    }
    Limits *limits = &table->limits;
    End margin = end_add(most_scored_in_table(machine, &table->order, &table->size, limits->scores),
                         interval_magnitude(limits->payoffs));
    limits->margins = interval_meet(limits->margins, interval_between(-margin, margin));
    bound_worths(table, game);
    return is_closed;
}

// Finds the cost of a table, or of one that ends with its period where that is too much.
static void weigh_table(Plan *table, Machine *machine, bool is_written) {
    const TableSize *size = &table->size;
    Sweep *sweep = &table->sweep;
    const Sweep plain = {.layers = table_axis_size(size, table->order.axes[0].variable),
                         .cells = size->cells,
                         .passes = table->limits.position_steps};
    bool python = table->language == LANGUAGE_PYTHON;
    *sweep = plain;
    estimate(table, log10(size->cells), plain.passes, 0);
    bool is_quick = table->pass_digits <= log10(UNNOTICED_PASSES);
    if (is_written && !python && !(table->favours_brevity && is_quick)) {
        // The method that takes over from a weak order shares the rules, and needs them everywhere.
        sweep_find(
            &(SweepRequest){machine, &table->limits, &table->order, size, table->measure, NULL},
            table->is_hosted || !table->order.staying, sweep);
    }
    table->method = size->is_line ? METHOD_LINE : METHOD_BOX;
    table->bytes = sweep->cells * (python ? 8 : cell_bytes(table->worths)) + sweep->line_bytes;
    estimate(table, log10(size->cells), sweep->passes, 0);
    double window = (double)table->window;
    if (window > 0 && (!plan_fits(table) || table->bytes > USUAL_BYTES) &&
        size->cells > 4 * window) {
        table->method = METHOD_WINDOW;
        table->basis = BASIS_PROVED; // by the theorem of heap/period/window.h
        table->bytes = 0;
        *sweep = plain;
        estimate(table, log10(fmin(size->cells, PERIODS_PER_WINDOW * window)), sweep->passes, 0);
    }
}

// Weighs a table that ends where play does, if it can. Lines, queues and diagonals do not look up
// each option by itself, so they need the whole one.
static void weigh_least_table(Plan *table, Machine *machine, bool is_written) {
    TableSize whole = table->size;
    if (is_written && table->order.found && table->language != LANGUAGE_PYTHON) {
        table_end_with_play(&table->limits, &table->size);
    }
    weigh_table(table, machine, is_written);
    if (table->size.capped &&
        (table->sweep.lined || table->sweep.queued || table->sweep.is_skewed)) {
        table->size = whole;
        weigh_table(table, machine, is_written);
    }
}

// Whether the input decides which moves there are, as a graph does. It may allow very few.
static bool filters_by_lists(const Game *game) {
    bool filters = false;
    for (int i = 0; i < game->move_count; i++) {
        Clauses clauses = game->moves[i].clauses;
        for (int j = 0; j < clauses.count; j++) {
            filters |= clauses.items[j]->kind == NODE_IF && node_has_sequence(clauses.items[j]);
        }
    }
    return filters;
}

// Whether a table is likely to be quicker than solving only what play reaches.
static bool prefers_table(const Plan *table, const Game *game) {
    const Limits *limits = &table->limits;
    double asked = 0;
    for (int query = 0; query < QUERY_KINDS; query++) {
        asked += limits->usage.asked_counts[query] * (limits->rules_use_input ? 1 : limits->cases);
    }
    // A recursion stops at the first winning move, and so meets few of the subsets of a set.
    bool stops_early = table->measure == MEASURE_OUTCOME && order_has_mask(&table->order);
    bool is_reached = table->order.swept != 0 && !stops_early && !table->order.carried;
    for (int i = 0; i < game->state_count; i++) {
        is_reached &= table->order.swept >> i & 1 ||
                      (table_axis_size(&table->size, i) <= SHORT_AXIS && !filters_by_lists(game));
    }
    return table->method == METHOD_WINDOW || table->sweep.queued || is_reached ||
           asked * ASKED_PARTS >= table->size.cells;
}

// Takes a table where one can hold the limits. One that does not fit a judge's time is still better
// than a search, as long as a small input fills only a little of it.
static void consider_table(Plan *plan, Machine *machine, bool is_written) {
    table_size(&plan->limits, &plan->order, &plan->size);
    if (is_written && plan->size.found) {
        table_end_at_sum(machine, &plan->limits, &plan->order, &plan->size);
    }
    bool is_natural = true;
    for (int i = 0; i < machine_game(machine)->state_count; i++) {
        is_natural &= plan->size.ranges[i].low >= 0;
    }
    if (!plan->size.found || plan_has_narrow_bands(plan) ||
        (plan->language == LANGUAGE_PYTHON && !is_natural) ||
        (!plan->order.found && !rules_are_total_within(machine, &plan->size))) {
        return;
    }
    Plan table = *plan;
    table.store = (Store){0};
    bool is_taken = !is_written || cover_table(&table, machine);
    if (is_taken) {
        weigh_least_table(&table, machine, is_written);
        table.may_repeat =
            plan->order.staying && plan->measure == MEASURE_OUTCOME && !plan->is_hosted;
        is_taken = table.bytes <= LARGEST_TABLE_BYTES &&
                   (!table.order.by_diagonals || table.sweep.is_skewed) &&
                   (table.is_hosted || table.size.is_line || table.size.follows_input ||
                    table.pass_digits <= allowed_digits(&table) + LOOSE_DIGITS) &&
                   (plan->method == METHOD_SEARCH || prefers_table(&table, machine_game(machine)));
    }
    if (is_written) {
        limits_free(is_taken ? &plan->limits : &table.limits);
    }
    *plan = is_taken ? table : *plan;
}

static void consider_recursion(Plan *plan, const Game *game) {
    const Limits *limits = &plan->limits;
    bool may_be_endless = plan->measure == MEASURE_OUTCOME && !plan->order.ends;
    Plan recursion = *plan;
    recursion.worths =
        interval_meet(plan->worths, interval_between(-LARGEST_KEPT_MARGIN, LARGEST_KEPT_MARGIN));
    bool is_safe = plan->is_hosted || (interval_covers(recursion.worths, plan->worths) &&
                                       !(may_be_endless && limits->assumed));
    if (plan->language == LANGUAGE_PYTHON || !game_has_integer_state(game) || plan->whole_sums ||
        (limits_ask(limits, QUERY_LENGTH) && !plan->horizon) || !is_safe ||
        !store_choose(&recursion, game, &recursion.store)) {
        return;
    }
    const Store *store = &recursion.store;
    recursion.method = METHOD_RECURSION;
    recursion.may_repeat = may_be_endless && !plan->is_hosted;
    recursion.bytes = store->bytes;
    estimate(&recursion, limits->position_digits - (store->tagged ? log10((double)store->tags) : 0),
             limits->position_steps, store->is_dense ? RECALLED_FROM_ARRAY : RECALLED_BY_HASH);
    *plan = recursion;
}

// Whether the problem asks for draws that only a repetition can give: by name, or as what is
// neither won nor lost.
static bool asks_about_cycles(const Game *game, const Limits *limits) {
    bool asks_both = limits_ask(limits, QUERY_WINS) && limits_ask(limits, QUERY_LOSES);
    return (limits_ask(limits, QUERY_DRAWS) || asks_both) && !game_has_draw_ending(game);
}

// Retrograde analysis lists every move, where a recursion stops at a win. So for outcomes it waits
// for a sign of cycles, and until then stands by to take over.
static void consider_retrograde(Plan *plan, Machine *machine) {
    const Limits *limits = &plan->limits;
    bool has_cycles = !plan->order.ends &&
                      (plan->expects_cycles ||
                       (!plan_has_table(plan) && asks_about_cycles(machine_game(machine), limits)));
    bool is_wanted = has_cycles || (limits_ask(limits, QUERY_LENGTH) && !plan_counts_moves(plan)) ||
                     (plan->method == METHOD_SEARCH && !plan->is_hosted && !plan->order.ends);
    if (plan->measure != MEASURE_OUTCOME || (!is_wanted && !plan->may_repeat)) {
        return;
    }
    Plan analysis = *plan;
    retrograde_lay_out(&analysis.retrograde, machine, limits, plan->language == LANGUAGE_PYTHON);
    const Retrograde *layout = &analysis.retrograde;
    analysis.method = METHOD_RETROGRADE;
    analysis.may_repeat = false;
    analysis.bytes = layout->bytes;
    estimate(&analysis, limits->position_digits, layout->passes, RECALLED_FROM_ARRAY);
    // Where the moves may be too many to store, another method is first unless it stores them too.
    bool is_affordable =
        layout->stored_moves <= MOST_STORED_MOVES || has_cycles ||
        (limits_ask(limits, QUERY_LENGTH) && !(plan->is_hosted && plan->order.ends));
    if (layout->cells && is_affordable && is_wanted) {
        *plan = analysis;
    } else if (layout->cells && is_affordable) {
        plan->retrograde = *layout;
    }
}

// Chooses among the exact methods, given the limits. A plan that is not to be written as code only
// bounds the work of src/search/.
static bool choose_exact_method(Plan *plan, Machine *machine, Measure asked, bool is_written) {
    const Game *game = machine_game(machine);
    const Limits *limits = &plan->limits;
    bool asks_length = limits_ask(limits, QUERY_LENGTH);
    plan->whole_sums |= game->splits && (asks_length || !game_allows_grundy(game));
    plan->measure = game->points                        ? MEASURE_VALUE
                    : game->splits && !plan->whole_sums ? MEASURE_GRUNDY
                                                        : asked;
    if (!(is_written ? order_find_for_input : order_find)(machine, &plan->order)) {
        return false;
    }
    bound_worths(plan, game);
    // A sum of components is about as many positions as a partition of their sizes.
    estimate(plan,
             plan->whole_sums ? pow(10, limits->position_digits / 2) : limits->position_digits,
             limits->position_steps,
             plan->language == LANGUAGE_PYTHON ? SEARCHED_IN_PYTHON : SEARCHED_IN_C);
    if (!plan->plain && !asks_length && !window_find(machine, &plan->order, &plan->window)) {
        return false;
    }
    if (is_written) {
        consider_recursion(plan, game);
        consider_packing(plan, machine);
    }
    // A move that stays in place needs another method to take over.
    bool takes_weak =
        plan->method == METHOD_RECURSION && (plan->is_hosted || plan->measure == MEASURE_OUTCOME);
    if ((is_written ? plan->order.by_diagonals ||
                          (plan->order.nests && (!plan->order.staying || takes_weak))
                    : plan->order.found) &&
        (!asks_length || plan->horizon) && !plan->shuns_tables) {
        consider_table(plan, machine, is_written);
    }
    if (is_written) {
        consider_retrograde(plan, machine);
    }
    return !task_failed(game->task);
}

static bool require_measures(const Game *game, const Limits *limits) {
    const char *missing = limits_ask(limits, QUERY_GRUNDY) && !game_allows_grundy(game)
                              ? "a Grundy value"
                          : game->points && limits_ask(limits, QUERY_LENGTH) ? "a length"
                          : !game->points && limits_ask(limits, QUERY_VALUE) ? "a margin in points"
                                                                             : NULL;
    return !missing ||
           task_invalid(game->task, NOWHERE,
                        "the problem asks for %s, which this game does not have", missing);
}

bool plan_problem(Plan *plan, Machine *machine) {
    Limits *limits = &plan->limits;
    if (!limits_of_play(limits, machine, NULL) ||
        !require_measures(machine_game(machine), limits)) {
        return false;
    }
    if (limits->usage.queries.count == 0) {
        estimate(plan, -INFINITY, 1, 0);
        return true;
    }
    return choose_exact_method(
        plan, machine, limits_ask(limits, QUERY_GRUNDY) ? MEASURE_GRUNDY : MEASURE_OUTCOME, true);
}

bool plan_position(Plan *plan, Machine *machine, Measure measure, const Value *state) {
    return limits_of_position(&plan->limits, machine, state) &&
           choose_exact_method(plan, machine, measure, false);
}

bool plan_take_pattern(Plan *plan, Machine *machine, const Pattern *pattern) {
    plan->method = METHOD_PATTERN;
    plan->pattern = *pattern;
    plan->measure = pattern->claim.measure;
    plan->basis = pattern->basis;
    plan->whole_sums = plan->may_repeat = false;
    plan->bytes = 0;
    plan->packing = (Packing){0};
    limits_free(&plan->limits);
    if (!limits_of_claim(&plan->limits, machine, &pattern->claim)) {
        return false;
    }
    const Period *period = pattern->claim.period;
    plan->pass_digits = log10(asking_passes(plan, plan->limits.position_steps, plan->limits.moves,
                                            period && period->saltus == 0));
    return true;
}

void plan_take_parts(Plan *plan) {
    plan->method = METHOD_PARTS;
    plan->measure = MEASURE_GRUNDY;
    plan->may_repeat = false;
    plan->packing = (Packing){0};
}

void plan_free(Plan *plan) {
    limits_free(&plan->limits);
}

static void append_power(Text *text, double digits) {
    if (digits < 3) {
        double unit = pow(10, floor(digits));
        text_format(text, "about %.0f", ceil(pow(10, digits) / unit) * unit);
    } else {
        text_format(text, "about 10^%.0f", digits);
    }
}

// Nothing is known of the values of a recursive helper, so they alone are no cause for alarm.
bool plan_may_pass_128_bits(const Plan *plan) {
    const Usage *usage = &plan->limits.usage;
    return plan->language != LANGUAGE_PYTHON && usage->largest >= FITS_128_BITS &&
           !usage->recursive;
}

void plan_warn_of_size(const Plan *plan, Text *warning) {
    if (plan->pass_digits > MOST_DIGITS) {
        text_append(warning, "this solution was not timed, and may be too slow: the `read` limits "
                             "alone give no useful bound on its work");
    } else if (!plan_fits(plan)) {
        text_append(warning, "this solution was not timed, and may be too slow: at the `read` "
                             "limits it is estimated to take ");
        append_power(warning, plan->pass_digits);
        text_append(warning, " steps, ");
        append_power(warning, plan->pass_digits - allowed_digits(plan));
        text_append(warning, " times what a judge allows");
        if (plan->limits.cases > 1) {
            text_append(warning, ", if every case is at those limits");
        }
    } else if (plan->bytes > USUAL_BYTES) {
        text_format(warning,
                    "this solution may be too large: at the `read` limits its table takes %.0f MB",
                    plan->bytes / 1e6);
    }
}
