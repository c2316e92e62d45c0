// Solves all points of a box, a run along the last variable at a time.
#include "base/numbers.h"
#include "search/depth_first.h"
#include "search/native/native.h"

enum { LONGEST_RUN = 1024, ROWS_PER_STEP = 8, LEAST_STEPS_PER_ROW = 4, ROWS_FOR_CANON = 4096 };

typedef struct {
    Search *search;
    Measure measure;
    Table *table; // the one that the measure follows from
    Value state[MOST_STATE_VARIABLES];
    Position position;
    int64_t rows_left;
    int64_t ordinary_rows; // those solved one by one
    RunVisitor visit;
    void *data;
} Sweep;

static Goal goal_for(const Game *game, Measure measure) {
    if (measure == MEASURE_OUTCOME && game->points) {
        return GOAL_VALUE;
    }
    return measure == MEASURE_OUTCOME && game->splits && game_allows_grundy(game) ? GOAL_GRUNDY
                                                                                  : (Goal)measure;
}

static int64_t measure_in(const Sweep *sweep, Cell cell) {
    Goal goal = sweep->table->goal;
    int64_t value = cell_value(goal, cell);
    if (goal == (Goal)sweep->measure) {
        return value;
    }
    return goal == GOAL_GRUNDY ? value != 0 : outcome_of_margin(value);
}

// Visits some of the next `count` rows by compiled code, and tells how many.
static bool visit_compiled(Sweep *sweep, int64_t count, int64_t *done) {
    Search *search = sweep->search;
    *done = 0;
    if (!native_review(search->native, sweep->table,
                       smaller(sweep->rows_left, INT32_MAX) * LEAST_STEPS_PER_ROW)) {
        return false;
    }
    if (!native_has_points(search->native, sweep->table)) {
        return true;
    }
    Cell cells[LONGEST_RUN];
    int64_t values[LONGEST_RUN];
    ArenaMark mark = arena_mark(search->scratch);
    depth_first_begin(search, sweep->table);
    *done = native_sweep(search->native, sweep->table, &sweep->position, count, cells);
    search->assumes_canon |= search->uses_canon;
    arena_release(search->scratch, mark);
    Value *last = &sweep->state[search->game->state_count - 1];
    int64_t first = last->integer;
    bool going = !task_failed(search->task) && task_charge(search->task, 1 + *done / ROWS_PER_STEP);
    for (int64_t start = 0, end = 0; going && start < *done; start = ++end) {
        for (; end < *done && cells[end] != CELL_UNKNOWN; end++) {
            values[end] = measure_in(sweep, cells[end]);
        }
        last->integer = first + start;
        going =
            end == start || sweep->visit(sweep->data, sweep->state, values + start, end - start);
    }
    return going;
}

static bool visit_row(Sweep *sweep) {
    bool inside = false;
    int64_t value = 0;
    if (!task_charge(sweep->search->task, 1) ||
        !machine_has_state(sweep->search->machine, sweep->state, &inside)) {
        return false;
    }
    sweep->ordinary_rows += inside;
    return !inside || (search_measure(sweep->search, sweep->measure, &sweep->position, &value) &&
                       sweep->visit(sweep->data, sweep->state, &value, 1));
}

// The first rows take the ordinary way, which checks the measure and `canon`. So does any row at
// which compiled code stops.
static bool visit_line(Sweep *sweep, Range range) {
    Search *search = sweep->search;
    Value *last = &sweep->state[search->game->state_count - 1];
    for (int64_t offset = 0, length = range.high - range.low + 1; offset < length;) {
        int64_t count = smaller(length - offset, LONGEST_RUN);
        int64_t done = 0;
        last->integer = range.low + offset;
        if (sweep->ordinary_rows > (search->uses_canon ? ROWS_FOR_CANON : 0) &&
            !visit_compiled(sweep, count, &done)) {
            return false;
        }
        if (done < count) {
            last->integer = range.low + offset + done++;
            if (!visit_row(sweep)) {
                return false;
            }
        }
        offset += done;
        sweep->rows_left -= done;
    }
    return true;
}

bool search_table(Search *search, Measure measure, const Range *ranges, int turn, RunVisitor visit,
                  void *data) {
    const Game *game = search->game;
    int count = game->state_count;
    Sweep sweep = {.search = search,
                   .measure = measure,
                   .table = &search->tables[goal_for(game, measure)],
                   .visit = visit,
                   .data = data};
    sweep.position = (Position){sweep.state, 1, game->partizan ? turn : 0};
    Extent extent = {.axes = sweep.table->store.axes};
    sweep.rows_left = 1;
    for (int i = 0; i < count; i++) {
        sweep.state[i].integer = ranges[i].low;
        sweep.rows_left *= ranges[i].high - ranges[i].low + 1;
    }
    for (int axis = 0; axis < extent.axes; axis++) {
        extent.low[axis] = axis < count ? ranges[axis].low : 0;
        extent.high[axis] = axis < count ? ranges[axis].high : 1;
    }
    engine_follow_parameters(search);
    store_expect(&sweep.table->store, &extent);
    while (sweep.rows_left > 0) {
        if (!visit_line(&sweep, ranges[count - 1])) {
            return false;
        }
        for (int i = count - 2; i >= 0 && sweep.state[i].integer++ == ranges[i].high; i--) {
            sweep.state[i].integer = ranges[i].low;
        }
    }
    return true;
}
