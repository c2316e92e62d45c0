// grundy_table.
#include <string.h>

#include "api/handle.h"
#include "solver/tabulate.h"

typedef struct {
    grundy *handle;
    grundy_row_handler *handler;
    void *data;
    Text position;
} Rows;

// Reads "3..9", or "9" for 0..9. It overwrites the word.
static bool parse_range(Task *task, char *word, Range *range) {
    char *dots = strstr(word, "..");
    *range = (Range){0, 0};
    if (dots) {
        *dots = '\0';
    }
    if ((dots && !typed_integer_parse(task, "the start of a range", word, &range->low)) ||
        !typed_integer_parse(task, "the end of a range", dots ? dots + 2 : word, &range->high)) {
        return false;
    }
    return range->low <= range->high ||
           task_invalid(task, NOWHERE, "a range of the table is empty: it ends before it starts");
}

// No range gives the defaults, and one range serves every variable.
static bool parse_ranges(grundy *handle, const char *text, Range *ranges) {
    Task *task = &handle->task;
    int wanted = handle->game->state_count;
    char *copy = arena_copy(&handle->arena, text, strlen(text));
    if (!copy) {
        return false;
    }
    if (strstr(text, ",000")) {
        return task_invalid(
            task, NOWHERE, "%.60s has a thousands separator; leave out the commas, or use _", text);
    }
    int count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(copy, " ,\t", &rest); word; word = strtok_r(NULL, " ,\t", &rest)) {
        if (!parse_range(task, word, &ranges[count++ % wanted])) {
            return false;
        }
    }
    if (count > 1 && count != wanted) {
        return task_invalid(task, NOWHERE,
                            "the table takes a range for each of %d variable%s, not %d ranges",
                            wanted, wanted == 1 ? "" : "s", count);
    }
    for (int i = 1; count == 1 && i < wanted; i++) {
        ranges[i] = ranges[0];
    }
    return count > 0 || table_default_ranges(handle->machine, ranges);
}

static void describe_ranges(grundy *handle, const TableRequest *table) {
    const Game *game = handle->game;
    json_t *report = handle->report;
    json_t *variables = handle_put(handle, report, "variables", json_array());
    json_t *ranges =
        game_has_integer_state(game) ? handle_put(handle, report, "ranges", json_array()) : NULL;
    for (int i = 0; i < game->state_count; i++) {
        handle_put(handle, variables, NULL, json_string(game->state[i].variable.name));
        if (ranges) {
            json_t *range = handle_put(handle, ranges, NULL, json_object());
            handle_put(handle, range, "low", handle_count(handle, table->ranges[i].low));
            handle_put(handle, range, "high", handle_count(handle, table->ranges[i].high));
        }
    }
}

static void describe_values(grundy *handle, const TableRequest *table) {
    json_t *report = handle->report;
    handle_put(handle, report, "of", json_string(measure_name(table->measure)));
    if (table->period) {
        handle_put(handle, report, "period", json_integer(table->period->period));
        handle_put(handle, report, "preperiod", json_integer(table->period->preperiod));
        handle_put(handle, report, "saltus", json_integer(table->period->saltus));
    }
}

static bool pass_row(void *data, const Value *state, int64_t value) {
    Rows *rows = data;
    text_truncate(&rows->position, 0);
    state_print(&rows->position, rows->handle->game, WIDTH_64, state);
    return !rows->position.failed && (!rows->handle->destroyed || task_poll(&rows->handle->task)) &&
           (rows->handler(rows->data, text_string(&rows->position), value) == 0 ||
            task_invalid(&rows->handle->task, NOWHERE, "the table could not be written"));
}

static void put_histogram(grundy *handle, const TableRequest *table) {
    Tallies tallies = {0};
    if (table_tally(handle->solver, table, &tallies)) {
        json_t *histogram = handle_put(handle, handle->report, "histogram", json_array());
        for (int64_t i = 0; i < tallies.count; i++) {
            json_t *entry = handle_put(handle, histogram, NULL, json_object());
            handle_put(handle, entry, "value", handle_count(handle, tallies.items[i].value));
            handle_put(handle, entry, "count", handle_count(handle, tallies.items[i].count));
        }
    }
    VECTOR_FREE(&tallies);
}

static bool open_table(grundy *handle, const char *ranges, TableRequest *table) {
    const Options *options = &handle->options;
    if (*ranges || options->checkpoint) {
        handle_lift_default_time_limit(handle);
    }
    if (!handle_prepare_play(handle) || !parse_ranges(handle, ranges, table->ranges)) {
        return false;
    }
    describe_ranges(handle, table);
    table->turn = handle->game->partizan ? (int)options->turn : 0;
    table->measure = (Measure)options->of;
    return (options->of >= 0 ? handle_require_measure(handle, table->measure)
                             : table_default_measure(handle->solver, table)) &&
           table_prepare(handle->solver, table);
}

grundy_status grundy_table(grundy *handle, const char *ranges, grundy_row_handler *handler,
                           void *data) {
    if (!handle_begin(handle, DEFAULT_SECONDS)) {
        return GRUNDY_INVALID;
    }
    TableRequest table = {0};
    Basis basis = BASIS_UNKNOWN;
    if (handle_require_argument(handle, ranges, "text of the ranges") &&
        open_table(handle, ranges, &table)) {
        describe_values(handle, &table);
        if (handler) {
            Rows rows = {handle, handler, data, {.task = &handle->task}};
            table_rows(handle->solver, &table, pass_row, &rows);
            text_free(&rows.position);
        } else {
            put_histogram(handle, &table);
        }
        basis = solver_take_basis(handle->solver);
        handle_put(handle, handle->report, "basis", json_string(basis_name(basis)));
    }
    return handle_end(handle, status_of_basis(basis));
}
