// Solving single rows and whole grids.
#include "discover/oracle.h"

#include <math.h>

#include "base/numbers.h"

enum {
    ROW_STEPS = 4, // for a row apart from its search, with the guesses that it is compared with
    PROBE_VALUE = 1 << 20, // stands for an open end when later domains are measured
    SMALL_DOMAIN = 16,     // so many values are always taken in full
};

bool oracle_open(Oracle *oracle, Machine *machine, const Layout *layout,
                 const Constants *constants) {
    *oracle = (Oracle){.layout = layout,
                       .constants = constants,
                       .task = machine_task(machine),
                       .original = machine,
                       .machine = machine_copy(machine, WIDTH_64)};
    oracle->search = oracle->machine ? search_create(oracle->machine, &(SearchOptions){0}) : NULL;
    return oracle->search &&
           (layout->parameter_count > 0 || heap_open(oracle->machine, layout->measure,
                                                     &(HeapOptions){.threads = 1}, &oracle->heap));
}

void oracle_close(Oracle *oracle) {
    if (oracle->heap) {
        heap_close(oracle->heap);
    }
    if (oracle->search) {
        search_destroy(oracle->search);
    }
    if (oracle->machine) {
        machine_destroy(oracle->machine);
    }
}

bool oracle_forgive(Oracle *oracle) {
    bool no_such_measure =
        oracle->layout->measure == MEASURE_GRUNDY && search_found_repetition(oracle->search);
    if (task_is_invalid(oracle->task) && !no_such_measure) {
        if (oracle->first_error.failure == FAILURE_NONE) {
            oracle->first_error = oracle->task->error;
        }
        task_clear(oracle->task);
    }
    return !task_failed(oracle->task);
}

bool oracle_solve(Oracle *oracle, const Value *row, int64_t *result) {
    const Layout *layout = oracle->layout;
    Position position = {layout_state(layout, row), 1, layout_turn(layout, row)};
    bool inside = false;
    bool solved =
        task_charge(oracle->task, ROW_STEPS) && layout_enter(layout, oracle->machine, row, &inside);
    if (solved && !inside) {
        *result = RESULT_OUTSIDE;
        return true;
    }
    if (solved && oracle->heap && row[0].integer < heap_count(oracle->heap)) {
        *result = heap_value(oracle->heap, row[0].integer);
    } else if (!solved || !search_measure(oracle->search, layout->measure, &position, result)) {
        *result = RESULT_UNKNOWN;
        return oracle_forgive(oracle);
    }
    oracle->solved_any = true;
    return true;
}

// The least and greatest integer of a column, given the columns before it.
static bool read_bounds(Oracle *oracle, const Value *row, int column, int64_t bounds[2]) {
    const Bounds *items = &layout_declaration(oracle->layout, column)->domain.items;
    const Value *state = layout_state(oracle->layout, row);
    Value value;
    if (items->members) {
        if (!machine_evaluate(oracle->machine, items->members, state, 0, &value)) {
            return false;
        }
        for (int64_t i = 0; i < value.list->length; i++) {
            bounds[0] = smaller(bounds[0], value.list->items[i].integer);
            bounds[1] = larger(bounds[1], value.list->items[i].integer);
        }
        return true;
    }
    for (int end = 0; end < 2; end++) {
        const Node *node = end == 0 ? items->low : items->high;
        value.integer = end == 0 ? INT64_MIN : INT64_MAX;
        if (node && !machine_evaluate(oracle->machine, node, state, 0, &value)) {
            return false;
        }
        bounds[end] =
            end == 0 ? smaller(bounds[0], value.integer) : larger(bounds[1], value.integer);
    }
    return true;
}

// Finds the bounds of every column. A domain may depend on the columns before it, so it is read
// with those at their least and at their greatest.
static bool measure_domains(Oracle *oracle, int64_t bounds[][2]) {
    const Layout *layout = oracle->layout;
    Arena *scratch = machine_scratch(oracle->machine);
    for (int column = 0; column < layout->width - 1; column++) {
        bounds[column][0] = INT64_MAX;
        bounds[column][1] = INT64_MIN;
    }
    for (int corner = 0; corner < 2; corner++) {
        Value row[MOST_COLUMNS] = {0};
        for (int column = 0; column < layout->width - 1; column++) {
            ArenaMark mark = arena_mark(scratch);
            bool read = read_bounds(oracle, row, column, bounds[column]);
            arena_release(scratch, mark);
            if (!read) {
                bounds[column][0] = smaller(bounds[column][0], 0);
                bounds[column][1] = INT64_MAX;
            }
            row[column].integer =
                larger(-PROBE_VALUE, smaller(PROBE_VALUE, bounds[column][corner]));
            if (!oracle_forgive(oracle) ||
                (column < layout->parameter_count &&
                 !parameter_update(oracle->machine, layout->parameters[column], row[column]))) {
                return false;
            }
        }
    }
    bounds[layout->width - 1][0] = 0;
    bounds[layout->width - 1][1] = layout->game->partizan;
    return true;
}

bool oracle_ceiling(Oracle *oracle, int column, int64_t *ceiling) {
    int64_t bounds[MOST_COLUMNS][2];
    if (!measure_domains(oracle, bounds)) {
        return false;
    }
    *ceiling = bounds[column][1];
    return true;
}

// A parameter needs fewer values than a heap, which should be many times as large.
static double weight_of(const Layout *layout, int column) {
    return column < layout->parameter_count ? 0.5 : 1;
}

// The extent of an open axis of weight 1, when the open axes share what the whole ones leave.
static double open_extent(const Table *grid, int64_t cells) {
    double room = (double)cells;
    double weights = 0;
    for (int column = 0; column < grid->layout->width; column++) {
        const Axis *axis = &grid->axes[column];
        room /= axis->whole ? sqrt((double)axis->extent) : 1;
        weights += axis->whole ? 0 : weight_of(grid->layout, column);
    }
    return pow(room, 1 / fmax(weights, 1));
}

static void center_axis(Axis *axis, const int64_t bounds[2], int64_t extent) {
    int64_t low =
        larger(bounds[0], smaller(-extent / 2, larger(bounds[1], INT64_MIN / 2) - extent + 1));
    *axis = (Axis){smaller(low, INT64_MAX / 2), extent, false};
}

bool oracle_plan_grid(Oracle *oracle, int64_t cells, Table *grid) {
    const Layout *layout = oracle->layout;
    int64_t bounds[MOST_COLUMNS][2];
    if (!measure_domains(oracle, bounds)) {
        return false;
    }
    grid->grid = true;
    for (int pass = 0; pass <= layout->width; pass++) {
        double extent = open_extent(grid, cells);
        for (int column = 0; column < layout->width; column++) {
            double size = (double)bounds[column][1] - (double)bounds[column][0] + 1;
            double share = fmax(2, round(pow(extent, weight_of(layout, column))));
            if (size <= fmax(share, SMALL_DOMAIN) &&
                fabs((double)bounds[column][0]) < PROBE_VALUE) {
                grid->axes[column] = (Axis){bounds[column][0], (int64_t)fmax(size, 1), true};
            } else if (!grid->axes[column].whole) {
                center_axis(&grid->axes[column], bounds[column], (int64_t)share);
            }
        }
    }
    return true;
}

// A variable may be bounded by a later one's domain, which shows in an empty half of its axis.
static void mark_hidden_bounds(Table *grid) {
    int64_t highest[MOST_COLUMNS] = {0};
    bool any_outside = false;
    for (int64_t index = 0; index < table_count(grid); index++) {
        any_outside |= grid->results.items[index] == RESULT_OUTSIDE;
    }
    for (int64_t index = 0; any_outside && index < table_count(grid); index++) {
        Value row[MOST_COLUMNS];
        table_row(grid, index, row);
        for (int column = 0; column < grid->layout->width; column++) {
            if (grid->results.items[index] != RESULT_OUTSIDE) {
                highest[column] =
                    larger(highest[column], row[column].integer - grid->axes[column].low + 1);
            }
        }
    }
    for (int column = 0; any_outside && column < grid->layout->width; column++) {
        Axis *axis = &grid->axes[column];
        axis->whole |= highest[column] > 0 && highest[column] <= SMALL_DOMAIN &&
                       4 * highest[column] <= axis->extent && axis->low >= 0;
    }
}

bool oracle_fill_grid(Oracle *oracle, int64_t steps, Table *grid) {
    Task *task = oracle->task;
    double cells = 1;
    for (int column = 0; column < grid->layout->width; column++) {
        cells *= (double)grid->axes[column].extent;
    }
    if (cells > (double)steps) {
        return true;
    }
    int64_t count = (int64_t)cells;
    Allowance outer = task_begin_attempt(task, 0, steps);
    bool filled = VECTOR_RESERVE(task, &grid->results, count) &&
                  (!oracle->heap || heap_extend(oracle->heap, grid->axes[0].low + count));
    for (int64_t index = 0; filled && index < count; index++) {
        Value row[MOST_COLUMNS];
        table_row(grid, index, row);
        filled = oracle_solve(oracle, row, &grid->results.items[index]);
    }
    grid->results.count = filled ? count : 0;
    mark_hidden_bounds(grid);
    return task_end_attempt(task, outer);
}
