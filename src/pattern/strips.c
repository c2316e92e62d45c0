// Games in which one variable is unbounded and the others take few values. Each choice of those
// leaves a strip, whose values are a sequence that may have a period.
#include "pattern/guess.h"
#include "pattern/sequence.h"

enum { MOST_STRIPS = 512, MOST_CASES = 64, LATEST_START = 4096 };

typedef struct {
    const Dataset *grid;
    Arena *arena;
    int along;       // the unbounded column
    int64_t *values; // of the strip in hand, from 0
    int64_t count;
    bool draws; // the condition for a draw is being written
    bool has_draws;
    bool fits; // every strip so far has a formula
    int64_t size;
} Strips;

// Reads the strip through a row of the grid. Returns its first n in the domain, or -1.
static int64_t read_strip(Strips *strips, int64_t start) {
    const Dataset *grid = strips->grid;
    int64_t low = grid->axes[strips->along].low;
    int64_t stride = dataset_stride(grid, strips->along);
    int64_t first = -1;
    for (int64_t n = low; n < strips->count; n++) {
        int64_t result = grid->results.items[start + (n - low) * stride];
        strips->fits &= result != RESULT_UNKNOWN;
        if (!result_is_known(result)) {
            strips->values[n] = first < 0 ? 0 : strips->values[n - 1];
            continue;
        }
        first = first < 0 ? n : first;
        if (grid->layout->measure == MEASURE_OUTCOME) {
            strips->has_draws |= result == OUTCOME_DRAW;
            result = result != (strips->draws ? OUTCOME_DRAW : OUTCOME_LOSS);
        }
        strips->values[n] = result;
    }
    return first;
}

static bool write_strip(Strips *strips, int64_t start, const Node **expression) {
    const Layout *layout = strips->grid->layout;
    int64_t first = read_strip(strips, start);
    if (first < 0) {
        return true;
    }
    if (!sequence_continue_backwards(strips->arena->task, strips->values, first, strips->count)) {
        return false;
    }
    *expression = sequence_expression(strips->arena, strips->values, strips->count,
                                      layout_variable(layout, strips->along)->name,
                                      layout->measure == MEASURE_OUTCOME);
    strips->fits &= *expression != NULL;
    strips->size += count_numbers(*expression) + 2;
    return !task_failed(strips->arena->task);
}

// Joins the formulas for each value of a column, with one case for those that are the same.
static const Node *join_cases(const Strips *strips, int column, const Node **cases) {
    Arena *arena = strips->arena;
    const Axis *axis = &strips->grid->axes[column];
    const Node *name = expression_name(arena, layout_variable(strips->grid->layout, column)->name);
    const Node *joined = NULL;
    for (int64_t last = axis->extent - 1; last >= 0; last--) {
        const Node *formula = cases[last];
        int64_t values[MOST_CASES];
        int count = 0;
        for (int64_t i = 0; formula && i <= last; i++) {
            if (cases[i] && expression_equal(cases[i], formula)) {
                values[count++] = axis->low + i;
                cases[i] = NULL;
            }
        }
        if (count > 0) {
            joined = joined ? expression_choice(arena, expression_among(arena, name, values, count),
                                                NULL, formula, joined)
                            : formula;
        }
    }
    return joined;
}

// Writes the strips that share the columns before this one with row `start`. The expression is NULL
// where all of them are empty.
static bool write_cases(Strips *strips, int column, int64_t start, const Node **expression) {
    const Dataset *grid = strips->grid;
    *expression = NULL;
    if (column == grid->layout->width) {
        return write_strip(strips, start, expression);
    }
    if (column == strips->along) {
        return write_cases(strips, column + 1, start, expression);
    }
    const Node *cases[MOST_CASES] = {0};
    for (int64_t i = 0; strips->fits && i < grid->axes[column].extent; i++) {
        if (!write_cases(strips, column + 1, start + i * dataset_stride(grid, column), &cases[i])) {
            return false;
        }
    }
    *expression = join_cases(strips, column, cases);
    return !task_failed(strips->arena->task);
}

// The column to run along: the unbounded one, or else the longest. -1 where the grid is no strip.
static int find_direction(const Dataset *grid) {
    int along = 0;
    for (int column = 1; column < grid->layout->width; column++) {
        const Axis *axis = &grid->axes[column];
        if (grid->axes[along].whole && (!axis->whole || axis->extent > grid->axes[along].extent)) {
            along = column;
        }
    }
    for (int column = 0; column < grid->layout->width; column++) {
        const Axis *axis = &grid->axes[column];
        if (column != along && (!axis->whole || axis->extent > MOST_CASES)) {
            return -1;
        }
    }
    const Axis *axis = &grid->axes[along];
    bool usable = axis->low >= 0 && axis->low <= LATEST_START &&
                  dataset_count(grid) / axis->extent <= MOST_STRIPS;
    return usable ? along : -1;
}

bool grid_is_strips(const Dataset *grid) {
    return find_direction(grid) >= 0;
}

// Gives the guess for a game of one heap its period as well.
static bool add_period(const Strips *strips, Guess *guess) {
    Period period;
    if (!sequence_period(strips->arena->task, strips->values, strips->count, &period)) {
        return false;
    }
    if (period.period == 0) {
        return true;
    }
    int64_t length = period.preperiod + period.period;
    period.table = arena_copy(strips->arena, strips->values, length * sizeof(int64_t));
    guess->period = arena_copy(strips->arena, &period, sizeof period);
    guess->size = guess->formula ? guess->size : length;
    return period.table && guess->period;
}

static bool write_guess(Strips *strips, Guess *guess) {
    const Layout *layout = strips->grid->layout;
    const Node *losses = NULL;
    const Node *draws = NULL;
    if (!write_cases(strips, 0, 0, &losses)) {
        return false;
    }
    strips->draws = strips->has_draws;
    if (strips->draws && !write_cases(strips, 0, 0, &draws)) {
        return false;
    }
    bool one_heap = layout->width == 2 && !layout->game->partizan;
    *guess = (Guess){.size = strips->size, .method = one_heap ? "a period" : "periodic strips"};
    if (strips->fits) {
        guess->formula = losses;
        guess->draws = draws;
    }
    for (int64_t i = 0; one_heap && i < dataset_count(strips->grid); i++) {
        one_heap = strips->grid->results.items[i] != RESULT_UNKNOWN;
    }
    return !one_heap || strips->has_draws || add_period(strips, guess);
}

bool guess_periods(const Dataset *grid, Arena *arena, Guess *guess) {
    *guess = (Guess){0};
    Strips strips = {.grid = grid, .arena = arena, .along = find_direction(grid), .fits = true};
    if (strips.along < 0) {
        return true;
    }
    strips.count = grid->axes[strips.along].low + grid->axes[strips.along].extent;
    strips.values = memory_allocate(arena->task, strips.count, sizeof *strips.values);
    bool done = strips.values && write_guess(&strips, guess);
    memory_free(strips.values);
    return done;
}
