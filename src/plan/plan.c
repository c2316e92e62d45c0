#include "plan/plan.h"

#include "heap/period/window.h"

enum {
    MOST_DIGITS = 100,        // of an estimate that is worth stating
    PERIODS_PER_WINDOW = 200, // how far a period is expected, in windows
};

// What a judge usually allows: about two seconds, in passes of a simple loop, and its memory.
static const double PASSES_IN_C = 1e9;
static const double PASSES_IN_PYTHON = 3e7;
static const double USUAL_BYTES = 256e6;
static const double LARGEST_TABLE_BYTES = 5e8;

// A move of a search is hashed and stored, which costs this many such passes.
static const double SEARCHED_IN_C = 40;
static const double SEARCHED_IN_PYTHON = 8;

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
    return steps * limits->cases;
}

// Adds up the work, where the logarithm of the number of positions to solve is `digits`.
static void estimate(Plan *plan, double digits, double steps_per_move) {
    const Limits *limits = &plan->limits;
    double steps = limits->position_steps + limits->moves * steps_per_move;
    double solving = digits + log10(steps * (limits->rules_use_input ? limits->cases : 1));
    double asking = asking_passes(plan, 1 + steps_per_move, limits->position_steps,
                                  plan->method == METHOD_WINDOW);
    plan->pass_digits = fmax(solving, log10(asking));
}

// Sets the method to a table's where one can hold the limits. One that does not fit a judge's time
// is still better than a search, as long as a small input fills only a little of it.
static void consider_table(Plan *plan) {
    table_size(&plan->limits, &plan->order, &plan->size);
    if (!plan->size.found) {
        return;
    }
    bool is_line = plan->size.is_line;
    double cells = plan->size.cells;
    Plan table = *plan;
    table.method = is_line ? METHOD_LINE : METHOD_BOX;
    table.bytes = cells * (plan->language == LANGUAGE_PYTHON || plan->measure == MEASURE_VALUE ? 8
                           : plan->measure == MEASURE_GRUNDY                                   ? 4
                                                                                               : 1);
    estimate(&table, log10(cells), 0);
    double window = (double)plan->window;
    if (window > 0 && (!plan_fits(&table) || table.bytes > USUAL_BYTES) && cells > 4 * window) {
        table.method = METHOD_WINDOW;
        table.basis = BASIS_PROVED; // by the theorem of heap/period/window.h
        table.bytes = 0;
        estimate(&table, log10(fmin(cells, PERIODS_PER_WINDOW * window)), 0);
    }
    if (table.bytes <= LARGEST_TABLE_BYTES &&
        (is_line || plan->size.follows_input || plan_fits(&table))) {
        *plan = table;
    }
}

// Chooses a search or a table, given the limits.
static bool choose_exact_method(Plan *plan, Machine *machine, Measure asked) {
    const Game *game = machine_game(machine);
    const Limits *limits = &plan->limits;
    bool asks_length = limits_ask(limits, QUERY_LENGTH);
    plan->whole_sums |= game->splits && (asks_length || !game_allows_grundy(game));
    plan->measure = game->points                        ? MEASURE_VALUE
                    : game->splits && !plan->whole_sums ? MEASURE_GRUNDY
                                                        : asked;
    if (!order_find(machine, &plan->order)) {
        return false;
    }
    // A sum of components is about as many positions as a partition of their sizes.
    estimate(plan,
             plan->whole_sums ? pow(10, limits->position_digits / 2) : limits->position_digits,
             plan->language == LANGUAGE_PYTHON ? SEARCHED_IN_PYTHON : SEARCHED_IN_C);
    if (!plan->plain && !window_find(machine, &plan->order, &plan->window)) {
        return false;
    }
    if (plan->order.found && !asks_length) {
        consider_table(plan);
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
        estimate(plan, -INFINITY, 0);
        return true;
    }
    if (!choose_exact_method(plan, machine,
                             limits_ask(limits, QUERY_GRUNDY) ? MEASURE_GRUNDY : MEASURE_OUTCOME)) {
        return false;
    }
    if (plan->method == METHOD_SEARCH) {
        return true;
    }
    // A table also holds positions that play does not reach.
    limits_free(limits);
    return limits_of_play(limits, machine, plan->size.ranges);
}

bool plan_position(Plan *plan, Machine *machine, Measure measure, const Value *state) {
    return limits_of_position(&plan->limits, machine, state) &&
           choose_exact_method(plan, machine, measure);
}

bool plan_take_pattern(Plan *plan, Machine *machine, const Pattern *pattern) {
    plan->method = METHOD_PATTERN;
    plan->pattern = *pattern;
    plan->measure = pattern->claim.measure;
    plan->basis = pattern->basis;
    plan->whole_sums = false;
    plan->bytes = 0;
    limits_free(&plan->limits);
    if (!limits_of_claim(&plan->limits, machine, &pattern->claim)) {
        return false;
    }
    const Period *period = pattern->claim.period;
    plan->pass_digits = log10(asking_passes(plan, plan->limits.position_steps, plan->limits.moves,
                                            period && period->saltus == 0));
    return true;
}

void plan_free(Plan *plan) {
    limits_free(&plan->limits);
}

static void append_power(Text *text, double digits) {
    if (digits > MOST_DIGITS) {
        text_format(text, "more than 10^%d", MOST_DIGITS);
    } else if (digits < 3) {
        double unit = pow(10, floor(digits));
        text_format(text, "about %.0f", ceil(pow(10, digits) / unit) * unit);
    } else {
        text_format(text, "about 10^%.0f", digits);
    }
}

// Nothing is known of the values of a recursive helper, so they alone are no cause for alarm.
static bool may_pass_128_bits(const Plan *plan) {
    const Usage *usage = &plan->limits.usage;
    return plan->language != LANGUAGE_PYTHON && usage->largest >= FITS_128_BITS &&
           !usage->recursive;
}

void plan_warn(const Plan *plan, Text *warning) {
    if (!plan_fits(plan)) {
        text_append(warning, "this solution may be too slow: at the `read` limits it can take ");
        append_power(warning, plan->pass_digits);
        text_append(warning, " steps");
        if (plan->pass_digits <= MOST_DIGITS) {
            text_append(warning, ", ");
            append_power(warning, plan->pass_digits - allowed_digits(plan));
            text_append(warning, " times what a judge allows");
        }
        if (plan->limits.cases > 1) {
            text_append(warning, ", if every case is at those limits");
        }
    } else if (may_pass_128_bits(plan)) {
        text_append(warning, "at the `read` limits integers may pass 128 bits, and this solution "
                             "may then abort; one in Python has no such limit");
    } else if (plan->bytes > USUAL_BYTES) {
        text_format(warning,
                    "this solution may be too large: at the `read` limits its table takes %.0f MB",
                    plan->bytes / 1e6);
    }
}
