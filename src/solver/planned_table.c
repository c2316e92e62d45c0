// The rows of a table, by compiled plans.
#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "solver/planned_parts.h"

enum {
    LONGEST_RUN = 1024, // of rows that compiled code measures in one call
    ROWS_PER_STEP = 8,
    SLAB_PARTS = 4, // so all earlier slabs take a third as long as the table
};

// A table that is estimated to take more passes keeps its first row back for a second or longer.
static const double SLABBED_PASSES = (double)NEAR_END_STEPS * PASSES_PER_STEP / 2;

// Each slab starts again, as does the general search where a plan gives up. They pass over the rows
// that were visited.
typedef struct {
    RunVisitor visit; // or NULL
    void *data;
    int width; // of a state
    int64_t visited;
    int64_t met; // since the start
} Rows;

static bool visit_new_rows(void *data, const Value *first, const int64_t *values, int64_t count) {
    Rows *rows = data;
    int64_t old = smaller(rows->visited - rows->met, count);
    rows->met += count;
    rows->visited += count - old;
    if (old == count || !rows->visit) {
        return true;
    }
    Value state[MOST_STATE_VARIABLES];
    memcpy(state, first, rows->width * sizeof *state);
    state[rows->width - 1].integer += old;
    return rows->visit(rows->data, state, values + old, count - old);
}

// Visits the rows of a batch that are in the domain. `canon` is tested at the first of each run.
static bool visit_batch(Planned *planned, Rows *rows) {
    const Batch *batch = &planned->batch;
    int64_t *values = batch->results;
    bool is_own = planned_answering_plan(planned)->measure == planned->table.measure;
    bool going = task_charge(planned->solver->task, 1 + batch->count / ROWS_PER_STEP);
    for (int64_t start = 0, end = 0; going && start < batch->count; start = ++end) {
        int64_t found = values[start];
        for (; end < batch->count && values[end] != OUTSIDE_DOMAIN; end++) {
            values[end] = is_own
                              ? values[end]
                              : planned_measure_from(planned, planned->table.measure, values[end]);
        }
        Position first = {(const Value *)batch->states + start * rows->width, 1, batch->turn};
        going = end == start || (planned_passes_audit(planned, &first, NULL) &&
                                 planned_passes_audit(planned, &first, &found) &&
                                 visit_new_rows(rows, first.parts, values + start, end - start));
    }
    return going;
}

// Returns whether it visited all the rows along the last variable from `state`. `states` are
// those of the batch.
static bool visit_line(Planned *planned, Rows *rows, Value *state, Value *states) {
    const Solver *solver = planned->solver;
    int last = rows->width - 1;
    Range range = planned->table.ranges[last];
    Offer offer = {ENDLESS_STEPS, .has_met_cycle = search_has_met_cycle(solver->search)};
    bool going = true;
    for (int64_t done = 0; going && done <= range.high - range.low; done += LONGEST_RUN) {
        int64_t count = smaller(range.high - range.low - done + 1, LONGEST_RUN);
        for (int i = 0; i <= last; i++) {
            int64_t first = i < last ? state[i].integer : range.low + done;
            for (int64_t row = 0; row < count; row++) {
                states[row * rows->width + i].integer = i < last ? first : first + row;
            }
        }
        planned->batch.count = count;
        going = (runner_continue(planned->runner) == OFFER_FINISHED ||
                 (!task_failed(solver->task) &&
                  runner_take_offer(planned->runner, offer) == OFFER_FINISHED)) &&
                visit_batch(planned, rows);
    }
    return going;
}

// Returns whether the plan visited all rows.
static bool visit_lines(Planned *planned, Rows *rows) {
    const Range *ranges = planned->table.ranges;
    Value *states =
        arena_allocate(&planned->arena, (int64_t)LONGEST_RUN * rows->width, sizeof *states);
    int64_t *values = arena_allocate(&planned->arena, LONGEST_RUN, sizeof *values);
    planned->batch = (Batch){states, 0, planned->table.turn, values};
    Value state[MOST_STATE_VARIABLES] = {0};
    for (int i = 0; i < rows->width; i++) {
        state[i].integer = ranges[i].low;
    }
    for (int carried = 0; carried >= 0;) {
        if (!states || !values || !visit_line(planned, rows, state, states)) {
            return false;
        }
        for (carried = rows->width - 2;
             carried >= 0 && state[carried].integer == ranges[carried].high; carried--) {
            state[carried].integer = ranges[carried].low;
        }
        state[larger(carried, 0)].integer += carried >= 0;
    }
    return true;
}

// The estimate for filling a table, where nested loops are to do that, and otherwise 0.
static double filling_passes(Planned *planned) {
    Task *task = planned->solver->task;
    Allowance outer = task_begin_attempt(task, PLANNING_STEPS);
    Plan plan = {.language = LANGUAGE_C, .is_hosted = true, .threads = 1};
    bool is_filled = plan_problem(&plan, planned->machine) && plan.method == METHOD_BOX;
    double passes = is_filled ? plan.solving_passes : 0;
    plan_free(&plan);
    task_forgive_invalid(task);
    return task_end_attempt(task, outer) ? passes : 0;
}

// Nested loops give no row until they have solved all. So before a long table comes a *slab*: the
// table of its first rows, where that is much quicker. A limit or Ctrl-C then leaves those rows.
static void visit_slabs(Solver *solver, const TableRequest *table, double passes, Rows *rows) {
    if (passes <= SLABBED_PASSES) {
        return;
    }
    TableRequest slab = *table;
    Range *range = slab.ranges;
    while (range < slab.ranges + rows->width - 1 && range->low == range->high) {
        range++;
    }
    range->high = range->low + (range->high - range->low) / SLAB_PARTS;
    Planned *planned = planned_for_table(solver, &slab);
    double own = planned && planned_open_runner(planned) ? filling_passes(planned) : 0;
    if (planned && own > 0 && own <= passes / 2) {
        visit_slabs(solver, &slab, own, rows);
        (void)(!task_failed(solver->task) && visit_lines(planned, rows));
        rows->met = 0;
    }
    planned_destroy(planned);
}

// Whether the general search fails to finish the table in less time than compiling would take.
static bool is_long_table(Solver *solver, const TableRequest *table) {
    Task *task = solver->task;
    Allowance outer = task_begin_attempt(task, STEPS_BEFORE_COMPILING);
    search_table(solver->search, table->measure, table->ranges, table->turn, visit_new_rows,
                 &(Rows){0});
    bool is_long = task->error.failure == FAILURE_ALLOWANCE;
    task_forgive_invalid(task);
    return task_end_attempt(task, outer) && is_long;
}

bool planned_table_rows(Solver *solver, const TableRequest *table, RunVisitor visit, void *data) {
    Rows rows = {visit, data, .width = solver->game->state_count};
    Planned *planned = search_of(solver) ? planned_for_table(solver, table) : NULL;
    bool done = false;
    if (planned && planned_open_runner(planned) &&
        (solver->options.compiles_at_once || is_long_table(solver, table))) {
        search_forget(solver->search);
        visit_slabs(solver, table, filling_passes(planned), &rows);
        done = !task_failed(solver->task) && visit_lines(planned, &rows);
        if (rows.visited > 0 && solver->game->canon) {
            search_assume_canon(solver->search);
        }
    }
    planned_destroy(planned);
    rows.met = 0;
    return done || (!task_failed(solver->task) &&
                    search_table(solver->search, table->measure, table->ranges, table->turn,
                                 visit_new_rows, &rows));
}
