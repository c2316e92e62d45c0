// Gets the patterns that a solution can answer from.
#include "emit/plan.h"
#include "rules/expression.h"

enum {
    MOST_NUMBERS = 12000, // in a table of the source, which judges keep to about 64 KB
    MOST_LISTED = 4000,   // heaps that a formula names one by one
    LAST_HEAP_OF_PERIOD = 1 << 14,
    LARGEST_PRECOMPUTED = 1000000000,
};

// Writes out a period that is too long for `grundy pattern` to show.
static bool make_usable(Game *game, Pattern *pattern) {
    Claim *claim = &pattern->claim;
    bool done = claim_write_period(game, claim, MOST_NUMBERS);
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

// Lists the Grundy values; or the heaps that lose, or else those that do not, whichever list is
// short. Returns NULL, with no error, where neither is.
static const Node *list_heaps(Arena *arena, const Heap *heap, int64_t count, bool as_values,
                              const Node *variable) {
    int64_t losses = 0;
    for (int64_t n = 0; n < count; n++) {
        losses += heap_value(heap, n) == 0;
    }
    bool lists_losses = losses <= count - losses;
    int64_t length = as_values ? count : lists_losses ? losses : count - losses;
    int64_t *items = as_values || (length > 0 && length <= MOST_LISTED)
                         ? arena_allocate(arena, length, sizeof *items)
                         : NULL;
    if (!items) {
        return NULL;
    }
    for (int64_t n = 0, listed = 0; n < count; n++) {
        if (as_values || (heap_value(heap, n) == 0) == lists_losses) {
            items[listed++] = as_values ? heap_value(heap, n) : n;
        }
    }
    return EXPRESSION(arena,
                      as_values      ? "A[B]"
                      : lists_losses ? "B in A"
                                     : "B not in A",
                      expression_integers(arena, items, length), variable);
}

bool precompute_heaps(Plan *plan, Problem *problem, const SolverOptions *options,
                      Pattern *pattern) {
    Task *task = problem->task;
    const Limits *limits = &plan->limits;
    bool as_values = limits_ask(limits, QUERY_GRUNDY) ||
                     (problem->game->splits && limits_ask(limits, QUERY_COUNT_WINNING_MOVES));
    End last = limits->state[0].high;
    if (plan->method != METHOD_LINE || limits->rules_use_input || plan->measure == MEASURE_VALUE ||
        last > (as_values ? MOST_NUMBERS : LARGEST_PRECOMPUTED)) {
        return true;
    }
    int64_t count = (int64_t)end_max(last, 0) + 1;
    int64_t steps = task_steps_in_time_limit(task) / 2;
    const Node *list = NULL;
    Heap *heap = NULL;
    HeapPeriod period = {0};
    Allowance outer = task_begin_optional_attempt(task, 0);
    if (heap_open(problem->machine, plan->measure, &(HeapOptions){.threads = options->threads},
                  &heap) &&
        heap && heap_find_period(heap, LAST_HEAP_OF_PERIOD, &period) && !period.proved &&
        heap_cost(heap, count) < (double)steps && heap_extend(heap, count)) {
        list = list_heaps(&plan->arena, heap, count, as_values,
                          expression_name(&plan->arena, problem->game->state[0].variable.name));
    }
    if (heap) {
        heap_close(heap);
    }
    *pattern = (Pattern){.claim.measure = as_values ? MEASURE_GRUNDY : MEASURE_OUTCOME};
    bool done = task_end_attempt(task, outer);
    pattern->claim.formula = formula_create(problem->game, list, !as_values);
    pattern->basis = pattern->claim.formula ? BASIS_COMPUTED : BASIS_UNKNOWN;
    return done && !task_failed(task);
}
