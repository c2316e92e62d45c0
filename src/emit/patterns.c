// Gets the patterns that a solution can answer from.
#include <inttypes.h>

#include "emit/plan.h"

enum {
    MOST_NUMBERS = 12000, // in a table of the source, which judges keep to about 64 KB
    MOST_LISTED = 4000,   // heaps that a formula names one by one
    QUICK_HUNT = 1 << 14,
    LARGEST_PRECOMPUTED = 1000000000,
};

static bool parse_claim(Game *game, Text *text, Claim *claim) {
    if (text->length > 0 && !text->failed) {
        claim->formula = formula_parse(game, text->bytes, claim->measure == MEASURE_OUTCOME);
    }
    text_free(text);
    return !task_failed(game->task);
}

// Writes out a period that is too long for `grundy pattern` to show.
static bool make_usable(Game *game, Pattern *pattern) {
    Claim *claim = &pattern->claim;
    Text text = {.task = game->task};
    if (claim->period && !claim->formula) {
        period_formula(&text, claim->period, game->state[0].variable.name,
                       claim->measure == MEASURE_OUTCOME, MOST_NUMBERS);
    }
    bool done = parse_claim(game, &text, claim);
    if (!claim->formula &&
        (!claim->automaton ||
         claim->automaton->state_count * claim->automaton->symbol_count > MOST_NUMBERS)) {
        pattern->basis = BASIS_UNKNOWN;
    }
    return done;
}

bool find_usable_pattern(Plan *plan, Problem *problem, const SolverOptions *options,
                         bool proved_only, Pattern *pattern) {
    const Game *game = problem->game;
    const Limits *limits = &plan->limits;
    bool looks_at_moves = limits_ask(limits, QUERY_COUNT_WINNING_MOVES);
    bool needs_finer = limits_ask(limits, QUERY_GRUNDY) || limits_ask(limits, QUERY_VALUE) ||
                       (looks_at_moves && (game->splits || game->points));
    Measure measure = !needs_finer   ? MEASURE_OUTCOME
                      : game->points ? MEASURE_VALUE
                                     : MEASURE_GRUNDY;
    const Pattern *found = NULL;
    (void)options;
    if (!solver_problem_pattern(problem->solver, measure,
                                looks_at_moves || limits_ask(limits, QUERY_COUNT_LOSING),
                                proved_only, &found)) {
        return false;
    }
    *pattern = found ? *found : (Pattern){.basis = BASIS_UNKNOWN};
    return make_usable(problem->game, pattern);
}

// Appends the heaps that lose, or else those that do not, whichever list is short.
static void list_outcomes(const Heap *heap, int64_t count, const char *name, Text *text) {
    int64_t losses = 0;
    for (int64_t n = 0; n < count; n++) {
        losses += heap_value(heap, n) == 0;
    }
    bool lists_losses = losses <= count - losses;
    if ((lists_losses ? losses : count - losses) > MOST_LISTED || losses == 0 || losses == count) {
        return;
    }
    text_format(text, "%s %s", name, lists_losses ? "in" : "not in");
    const char *separator = " [";
    for (int64_t n = 0; n < count; n++) {
        if ((heap_value(heap, n) == 0) == lists_losses) {
            text_format(text, "%s%" PRId64, separator, n);
            separator = ", ";
        }
    }
    text_append(text, "]");
}

static void list_values(const Heap *heap, int64_t count, const char *name, Text *text) {
    for (int64_t n = 0; n < count; n++) {
        text_format(text, "%s%" PRId64, n > 0 ? ", " : "[", heap_value(heap, n));
    }
    text_format(text, "][%s]", name);
}

bool precompute_heaps(Plan *plan, Problem *problem, const SolverOptions *options,
                      Pattern *pattern) {
    Task *task = problem->task;
    const Limits *limits = &plan->limits;
    bool as_values = limits_ask(limits, QUERY_GRUNDY) ||
                     (problem->game->splits && limits_ask(limits, QUERY_COUNT_WINNING_MOVES));
    double last = limits->state[0].high;
    if (plan->method != METHOD_LINE || limits->rules_use_input || plan->measure == MEASURE_VALUE ||
        last > (as_values ? MOST_NUMBERS : LARGEST_PRECOMPUTED)) {
        return true;
    }
    int64_t count = (int64_t)last + 1;
    int64_t steps = task_steps_in_time_limit(task) / 2;
    Text text = {.task = task};
    Heap *heap = NULL;
    HeapPeriod period = {0};
    Allowance outer = task_begin_optional_attempt(task, 0);
    if (heap_open(problem->machine, plan->measure, &(HeapOptions){.threads = options->threads},
                  &heap) &&
        heap && heap_find_period(heap, QUICK_HUNT, &period) && !period.proved &&
        heap_cost(heap, count) < (double)steps && heap_extend(heap, count)) {
        (as_values ? list_values : list_outcomes)(heap, count,
                                                  problem->game->state[0].variable.name, &text);
    }
    if (heap) {
        heap_close(heap);
    }
    *pattern = (Pattern){.claim.measure = as_values ? MEASURE_GRUNDY : MEASURE_OUTCOME};
    bool done = task_end_attempt(task, outer);
    done = parse_claim(problem->game, &text, &pattern->claim) && done;
    pattern->basis = pattern->claim.formula ? BASIS_COMPUTED : BASIS_UNKNOWN;
    return done;
}
