#include "solver/tabulate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "positions/draft.h"
#include "solver/planned.h"
#include "solver/route.h"

enum {
    EARLY_ROWS = 1 << 10, // a probe that gets this far has met a large table, not a hard row
    SHOWN_PERIOD_HEAPS = 1 << 11, // a table is wrapped at a period that so many heaps prove
    LEAST_ROWS_IN_BULK = 1 << 12,
    SMALL_VALUES = 1 << 10
};

// Evaluates a bound, unless it is absent or depends on other state variables.
static bool fixed_bound(Machine *machine, const Node *bound, int64_t *number) {
    Value value = integer_value(*number);
    bool done = !bound || node_uses_kind(bound, VARIABLE_STATE) ||
                machine_evaluate(machine, bound, NULL, 0, &value);
    *number = value.integer;
    return done;
}

bool table_default_ranges(Machine *machine, Range *ranges) {
    static const int64_t spans[] = {99, 19, 5, 3, 2, 1};
    const Game *game = machine_game(machine);
    for (int i = 0; i < game->state_count; i++) {
        const Domain *domain = &game->state[i].domain;
        int64_t highest = INT64_MAX;
        ranges[i] = (Range){0, game->state_count + domain->depth > 2 ? 2 : 3};
        if (game->state[i].variable.type != &type_integer) {
            continue;
        }
        if (!fixed_bound(machine, domain->items.low, &ranges[i].low) ||
            !fixed_bound(machine, domain->items.high, &highest)) {
            return false;
        }
        int64_t span = game_has_integer_state(game)
                           ? spans[smaller(game->state_count, COUNT_OF(spans)) - 1]
                           : 2;
        ranges[i].high = larger(ranges[i].low,
                                smaller(highest, smaller(ranges[i].low, INT64_MAX - span) + span));
    }
    return true;
}

// Whether a table is large and starts near 0, so that search does little besides filling it.
static bool suits_bulk_search(Solver *solver, const TableRequest *table) {
    double rows = 1;
    double rows_from_zero = 1;
    for (int i = 0; i < solver->game->state_count; i++) {
        double low = (double)table->ranges[i].low;
        double high = (double)table->ranges[i].high;
        rows *= fmax(high - low + 1, 0);
        rows_from_zero *= fmax(high, 0) - fmin(low, 0) + 1;
    }
    const Pattern *pattern = known_pattern(solver, table->measure);
    return game_has_integer_state(solver->game) && !(pattern && pattern->basis == BASIS_PROVED) &&
           rows >= LEAST_ROWS_IN_BULK && rows_from_zero <= fmin(16 * rows, 1e15);
}

// Tries the first rows of a table, to see whether they have Grundy values.
typedef struct {
    Solver *solver;
    int64_t rows; // that got one
    bool is_endless;
} Probe;

static bool count_run(void *data, const Value *first, const int64_t *values, int64_t count) {
    (void)first;
    (void)values;
    ((Probe *)data)->rows += count;
    return true;
}

static Flow probe_grundy_value(void *data, const Value *state) {
    Probe *probe = data;
    int64_t value = 0;
    return flow_if(
        search_measure(probe->solver->search, MEASURE_GRUNDY, &(Position){state, 1, 0}, &value) &&
        count_run(probe, state, &value, 1));
}

// Looks at the first row that got no Grundy value. Play from it counts as endless if its outcome
// lies past a line that search cannot finish, and no other route gives it a Grundy value.
static Flow probe_unsolved_row(void *data, const Value *state) {
    Probe *probe = data;
    Solver *solver = probe->solver;
    if (probe->rows-- > 0) {
        return FLOW_CONTINUE;
    }
    Position position = {state, 1, 0};
    int64_t outcome = 0;
    Allowance outer = task_begin_attempt(solver->task, GRUNDY_PROBE_STEPS);
    probe->is_endless = search_measure(solver->search, MEASURE_OUTCOME, &position, &outcome) &&
                        (outcome == OUTCOME_DRAW || search_may_be_endless(solver->search));
    Route route = {.kind = ROUTE_NONE};
    if (end_made_up_attempt(solver->task, outer) && probe->is_endless && outcome != OUTCOME_DRAW) {
        search_shun_growth(solver->search, true);
        route_choose(solver, MEASURE_GRUNDY, &position, 1, EFFORT_EXTRA, &route);
        search_shun_growth(solver->search, false);
    }
    probe->is_endless &= route.kind == ROUTE_NONE;
    return FLOW_STOP;
}

bool table_default_measure(Solver *solver, TableRequest *table) {
    const Game *game = solver->game;
    Task *task = solver->task;
    table->measure = game->points               ? MEASURE_VALUE
                     : game_allows_grundy(game) ? MEASURE_GRUNDY
                                                : MEASURE_OUTCOME;
    const Knowledge *knowledge = knowledge_of(solver, table->measure);
    if (!knowledge || knowledge->heap || table->measure != MEASURE_GRUNDY || !search_of(solver)) {
        return !task_failed(task);
    }
    // What this solves is kept, so probing costs little. An error is left for the real work to
    // find.
    Probe probe = {.solver = solver};
    Allowance outer = task_begin_attempt(task, GRUNDY_PROBE_STEPS);
    bool finished =
        suits_bulk_search(solver, table)
            ? search_table(solver->search, MEASURE_GRUNDY, table->ranges, 0, count_run, &probe)
            : states_within(solver->machine, table->ranges, probe_grundy_value, &probe) !=
                  FLOW_FAILED;
    bool going = end_made_up_attempt(task, outer);
    if (going && !finished && probe.rows < EARLY_ROWS && !solver_found_repetition(solver)) {
        outer = task_begin_attempt(task, UNSOLVED_ROW_STEPS);
        states_within(solver->machine, table->ranges, probe_unsolved_row, &probe);
        going = end_made_up_attempt(task, outer);
    }
    search_clear_assumptions(solver->search);
    if (probe.is_endless || solver_found_repetition(solver)) {
        table->measure = MEASURE_OUTCOME;
    }
    return going;
}

// The route to the last heap of a game with a shape, which serves all below it; else ROUTE_NONE.
static bool choose_for_heaps(Solver *solver, const TableRequest *table, Route *route) {
    const Knowledge *knowledge = knowledge_of(solver, table->measure);
    Value last = integer_value(table->ranges[0].high);
    *route = (Route){.kind = ROUTE_NONE};
    if (!knowledge || !knowledge->heap || last.integer < 0) {
        return knowledge != NULL;
    }
    if (heap_has_formula(knowledge->heap) && last.integer < INT64_MAX &&
        !heap_extend(knowledge->heap, last.integer + 1)) {
        return false;
    }
    if (!route_choose(solver, table->measure, &(Position){&last, 1, 0}, 1, EFFORT_FULL, route)) {
        return false;
    }
    solver->basis = basis_weaker(solver->basis, route->basis);
    return true;
}

bool table_prepare(Solver *solver, TableRequest *table) {
    Route route;
    if (!choose_for_heaps(solver, table, &route)) {
        return false;
    }
    if (route.kind == ROUTE_HEAP && !solver->options.plain && !solver->options.checkpoint &&
        !seek_period(solver, table->measure, SHOWN_PERIOD_HEAPS, 0)) {
        return false;
    }
    const Pattern *pattern = known_pattern(solver, table->measure);
    table->period = pattern && pattern->basis == BASIS_PROVED ? pattern->claim.period : NULL;
    return true;
}

typedef struct {
    Solver *solver;
    const TableRequest *table;
    RowVisitor visit;
    void *data;
} Rows;

static Flow solve_row(void *data, const Value *state) {
    const Rows *rows = data;
    int64_t value = 0;
    return flow_if(solver_measure(rows->solver, rows->table->measure,
                                  &(Position){state, 1, rows->table->turn}, &value) &&
                   rows->visit(rows->data, state, value));
}

static bool visit_run(void *data, const Value *first, const int64_t *values, int64_t count) {
    const Rows *rows = data;
    int last = rows->solver->game->state_count - 1;
    Value state[MOST_STATE_VARIABLES];
    memcpy(state, first, (last + 1) * sizeof *state);
    bool done = true;
    for (int64_t i = 0; done && i < count; i++) {
        state[last].integer = first[last].integer + i;
        done = rows->visit(rows->data, state, values[i]);
    }
    return done;
}

// Each row goes through the schedule, since a pattern may answer it.
static bool solve_rows(Rows *rows) {
    Solver *solver = rows->solver;
    const TableRequest *table = rows->table;
    if (game_has_integer_state(solver->game)) {
        solver->planned[table->measure] = planned_for_table(solver, table);
    }
    bool done = !task_failed(solver->task) &&
                states_within(solver->machine, table->ranges, solve_row, rows) != FLOW_FAILED;
    solver_drop_plans(solver);
    return done;
}

bool table_rows(Solver *solver, const TableRequest *table, RowVisitor visit, void *data) {
    Route route;
    solver_drop_plans(solver);
    if (!choose_for_heaps(solver, table, &route)) {
        return false;
    }
    if (route.kind == ROUTE_NONE && suits_bulk_search(solver, table)) {
        return planned_table_rows(solver, table, visit_run, &(Rows){solver, table, visit, data});
    }
    const Period *period = route.kind == ROUTE_PATTERN ? route.pattern->claim.period : NULL;
    if (route.kind != ROUTE_HEAP && !period) {
        return solve_rows(&(Rows){solver, table, visit, data});
    }
    Range range = {larger(table->ranges[0].low, 0), table->ranges[0].high};
    for (uint64_t row = 0; range.high >= 0 && row <= (uint64_t)(range.high - range.low); row++) {
        Value heap = integer_value(range.low + (int64_t)row);
        int64_t value = period ? 0 : heap_value(route.heap, heap.integer);
        task_report(solver->task, "rows", (int64_t)row,
                    smaller(range.high - range.low, INT64_MAX - 1) + 1);
        // Where the period's value does not fit, the usual way says so.
        bool done = !period || period_value(period, heap.integer, &value)
                        ? visit(data, &heap, value)
                        : solve_row(&(Rows){solver, table, visit, data}, &heap) != FLOW_FAILED;
        if (!done || !task_charge(solver->task, 1)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    KeySet values; // numbered as the tallies
    Tallies *tallies;
    int64_t small[SMALL_VALUES]; // rows counted by value, which is quicker than a look-up
} Histogram;

static bool tally(Histogram *histogram, int64_t value, int64_t count) {
    bool added = false;
    int64_t number = count == 0 ? 0 : key_set_add(&histogram->values, &value, sizeof value, &added);
    if (number < 0 ||
        (added && !VECTOR_PUSH(histogram->values.task, histogram->tallies, (Tally){value, 0}))) {
        return false;
    }
    if (count > 0) {
        histogram->tallies->items[number].count += count;
    }
    return true;
}

static bool tally_row(void *data, const Value *state, int64_t value) {
    Histogram *histogram = data;
    (void)state;
    if (value < 0 || value >= SMALL_VALUES) {
        return tally(histogram, value, 1);
    }
    histogram->small[value]++;
    return true;
}

static bool tally_heaps(Histogram *histogram, const Heap *heap, Range range) {
    Integers counts = {0};
    bool done = heap_histogram(heap, range.low, range.high, &counts);
    for (int64_t value = 0; done && value < counts.count; value++) {
        done = tally(histogram, value, counts.items[value]);
    }
    VECTOR_FREE(&counts);
    return done;
}

// Each heap of the first lap stands for all those of the range that are whole laps above it.
static bool tally_laps(Histogram *histogram, const Period *period, Range range) {
    int64_t start = larger(range.low, period->preperiod);
    bool done = true;
    for (int64_t n = range.low; done && n <= range.high && n - start < period->period; n++) {
        int64_t value = 0;
        done = period_value(period, n, &value) &&
               tally(histogram, value, n < start ? 1 : (range.high - n) / period->period + 1);
    }
    return done;
}

static int compare_tallies(const void *first, const void *second) {
    int64_t left = ((const Tally *)first)->value;
    int64_t right = ((const Tally *)second)->value;
    return (left > right) - (left < right);
}

bool table_tally(Solver *solver, const TableRequest *table, Tallies *tallies) {
    Route route;
    if (!choose_for_heaps(solver, table, &route)) {
        return false;
    }
    Histogram histogram = {.values.task = solver->task, .tallies = tallies};
    Range range = {larger(table->ranges[0].low, 0), table->ranges[0].high};
    const Period *period = route.kind == ROUTE_PATTERN ? route.pattern->claim.period : NULL;
    bool done = route.kind == ROUTE_HEAP ? tally_heaps(&histogram, route.heap, range)
                : period && period->saltus == 0 && range.high < INT64_MAX
                    ? tally_laps(&histogram, period, range)
                    : table_rows(solver, table, tally_row, &histogram);
    for (int value = 0; done && value < SMALL_VALUES; value++) {
        done = tally(&histogram, value, histogram.small[value]);
    }
    key_set_free(&histogram.values);
    if (tallies->count > 1) {
        qsort(tallies->items, tallies->count, sizeof *tallies->items, compare_tallies);
    }
    return done;
}
