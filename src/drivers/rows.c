// The loops that fill a table a row at a time (see plan/sweep.h).
#include <string.h>

#include "drivers/across.h"

// A row: `origin` is the position that it would have where its variable is 0.
typedef struct {
    Run run;
    Operand origin[MOST_AXES + 1];
    const char *layer;
    const char *mark;
    const char *block; // NULL, or the block of Grundy values that is being gathered
} Row;

// Gives the position of a lane. The turn is that of the origin.
static void row_position(const Row *row, const char *lane, Operand *position) {
    Emitter *emitter = row->run.emitter;
    move_along(emitter, row->origin, emitter->plan->sweep.steps, lane, position);
    position[emitter->plan->sweep.lane].text = lane;
}

static const char *row_arguments(const Row *row, const char *lane) {
    Operand position[MOST_AXES + 1];
    row_position(row, lane, position);
    return translate_arguments(row->run.emitter->translator, position);
}

// Weighs the moves of the lanes from `first` on, where the condition holds. `span` is the distance
// to the last of them.
static void write_weigh_call(const Row *row, const char *condition, const char *first,
                             const char *span) {
    Emitter *emitter = row->run.emitter;
    translator_statement_if(emitter->translator, condition, "%s(%s, %s%s)",
                            row->block ? "weigh_block" : "weigh_row", row_arguments(row, first),
                            span, row->block ? FORMAT(", %s", row->block) : "");
}

// The number that an axis adds to that of a layer, at its least or its greatest.
static const char *layer_term(Emitter *emitter, Axis axis, bool greatest) {
    const TableSize *size = &emitter->plan->size;
    bool takes_last = greatest != axis.descending;
    const Node *end = takes_last ? size->lasts[axis.variable]
                                 : emitter->game->state[axis.variable].domain.items.low;
    Interval range = size->ranges[axis.variable];
    const char *value =
        end && !node_uses_kind(end, VARIABLE_STATE)
            ? translate_term(emitter->translator, end)
            : translate_integer(emitter->translator, takes_last ? range.high : range.low);
    return axis.descending
               ? difference_text(emitter, translate_integer(emitter->translator, range.high), value,
                                 0)
               : difference_text(emitter, value, "0", table_layer_offset(emitter, axis));
}

// Opens the loop over the diagonals, and finds the ends of each.
static void open_diagonal(Row *row) {
    Emitter *emitter = row->run.emitter;
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    const Axis *axes = plan->order.axes;
    const char *ends[2];
    for (int i = 0; i < 2; i++) {
        const char *own = layer_term(emitter, axes[0], i);
        ends[i] = FORMAT("%s + %s", own, layer_term(emitter, axes[1], i));
    }
    if (plan->order.by_diagonals) {
        translator_line(translator, "// Every move leads to an earlier diagonal.");
    }
    row->layer = translator_open_count(translator, "layer", ends[0], ends[1], false);
    write_layer_start(emitter);
    const char *offset_text = translate_integer(
        translator, table_layer_offset(emitter, axes[0]) + table_layer_offset(emitter, axes[1]));
    int partner = axes[1].variable;
    row->origin[partner] =
        (Operand){.text = translator_variable(
                      translator, &type_integer, "diagonal",
                      axes[1].descending ? difference_text(emitter, offset_text, row->layer, 0)
                                         : difference_text(emitter, row->layer, offset_text, 0)),
                  .interval = ANY_INTERVAL};
    translator_bind(translator, &emitter->game->state[plan->sweep.lane].variable,
                    row->origin[plan->sweep.lane]);
    if (plan->size.gap.found) {
        translator_open_if(translator,
                           FORMAT("%s >= %d", row->origin[partner].text, plan->size.gap.least));
    }
    const int *steps = plan->sweep.steps;
    const Node *last = plan->size.lasts[partner];
    limit_run(&row->run, table_first(emitter, partner), 0, row->origin[partner].text,
              steps[partner] - lane_slope(emitter->game->state[partner].domain.items.low, steps));
    limit_run(&row->run, row->origin[partner].text, 0, table_last(emitter, partner),
              (last ? lane_slope(last, steps) : 0) - steps[partner]);
}

static void open_row(Row *row) {
    Emitter *emitter = row->run.emitter;
    Translator *translator = emitter->translator;
    const Sweep *sweep = &emitter->plan->sweep;
    int count = emitter->game->state_count;
    row->origin[sweep->lane] = (Operand){.text = "0", .interval = interval_point(0)};
    for (int level = 0; !sweep->is_skewed && level < count - 1; level++) {
        open_axis(emitter, level, row->origin);
    }
    row->run.first = table_first(emitter, sweep->lane);
    row->run.last = table_last(emitter, sweep->lane);
    if (sweep->is_skewed) {
        open_diagonal(row);
    }
    row->run.first = translator_variable(translator, &type_integer, "first", row->run.first);
    row->run.last = translator_variable(translator, &type_integer, "last", row->run.last);
    for (int level = 2; sweep->is_skewed && level < count; level++) {
        open_axis(emitter, level, row->origin);
    }
    write_row_charge(emitter, row->run.first, row->run.last);
    translator_open_if(translator, FORMAT("%s <= %s", row->run.first, row->run.last));
}

static const char *open_lanes(const Row *row, const char *last, bool descending) {
    Emitter *emitter = row->run.emitter;
    return translator_open_count(emitter->translator,
                                 emitter->game->state[emitter->plan->sweep.lane].variable.name,
                                 row->run.first, last, descending);
}

// Weighs the one run of lanes in which no end condition holds.
static void write_run_weighing(const Row *row) {
    Emitter *emitter = row->run.emitter;
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    Operand position[MOST_AXES + 1];
    row_position(row, row->run.first, position);
    for (int i = 0; i < game->state_count; i++) {
        position[i].interval = emitter->plan->size.ranges[i];
        position[i].text =
            strchr(position[i].text, ' ') ? FORMAT("(%s)", position[i].text) : position[i].text;
    }
    translator_bind_position(translator, position);
    Run run = {emitter, "0", FORMAT("%s - %s", row->run.last, row->run.first)};
    for (int i = 0; i < game->ending_count; i++) {
        condition_inequalities(game->endings[i].condition, false, limit_by_inequality, &run);
    }
    const char *start = translator_variable(translator, &type_integer, "start",
                                            FORMAT("%s + %s", row->run.first, run.first));
    const char *end = translator_variable(translator, &type_integer, "end",
                                          FORMAT("%s + %s", row->run.first, run.last));
    write_weigh_call(row, FORMAT("%s <= %s", start, end), start, FORMAT("%s - %s", end, start));
}

// The rules are safe only where play goes on, so each run of such lanes is weighed by itself.
static void write_weighing(const Row *row) {
    Emitter *emitter = row->run.emitter;
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    const char *first = row->run.first;
    const char *last = row->run.last;
    bool ends_alike = true;
    for (int i = 0, slope = 0; i < game->ending_count; i++) {
        ends_alike &= node_slope(game->endings[i].condition, emitter->plan->sweep.steps, &slope) &&
                      slope == 0;
    }
    if (ends_alike) {
        const char *arguments = row_arguments(row, first);
        write_weigh_call(row, game->ending_count ? FORMAT("!is_over(%s)", arguments) : "1", first,
                         FORMAT("%s - %s", last, first));
        return;
    }
    if (emitter->plan->sweep.endings_limit_lanes) {
        write_run_weighing(row);
        return;
    }
    const char *start = translator_variable(translator, &type_integer, "start", first);
    const char *lane = open_lanes(row, FORMAT("%s + 1", last), false);
    translator_open_if(translator,
                       FORMAT("%s > %s || is_over(%s)", lane, last, row_arguments(row, lane)));
    write_weigh_call(row, FORMAT("%s < %s", start, lane), start,
                     FORMAT("%s - 1 - %s", lane, start));
    translator_statement(translator, "%s = %s + 1", start, lane);
}

// Writes the loop that solves the positions of a row. `large` is NULL, or notes a Grundy value that
// a lane has no bit for.
static void write_finishing(Row *row, bool resumes, const char *large) {
    Emitter *emitter = row->run.emitter;
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    bool in_any_order = __builtin_popcount(plan->sweep.across) == emitter->game->move_count;
    Scope loops = translator_open(translator);
    if (in_any_order) {
        open_turns(emitter, row->origin);
    }
    const char *lane =
        open_lanes(row, row->run.last,
                   !in_any_order && plan->order.axes[emitter->game->state_count - 1].descending);
    if (!in_any_order) {
        open_turns(emitter, row->origin);
    }
    Operand position[MOST_AXES + 1];
    row_position(row, lane, position);
    const char *cell = table_cell(emitter, position, row->layer);
    const char *arguments = translate_arguments(translator, position);
    translator_statement(translator, "%s = %s", cell,
                         resumes
                             ? FORMAT("evaluate(%s, %s)", arguments, lane_text(emitter, position))
                             : FORMAT("evaluate_fully(%s)", arguments));
    if (large) {
        translator_statement(translator, "%s |= %s >= %d", large, cell, LANE_BITS);
    }
    write_release(emitter, in_any_order ? NULL : row->mark);
    translator_close(translator, loops);
    write_release(emitter, in_any_order ? row->mark : NULL);
}

static void write_gathering(Row *row) {
    Emitter *emitter = row->run.emitter;
    Translator *translator = emitter->translator;
    Scope turns = translator_open(translator);
    open_turns(emitter, row->origin);
    Scope loop = translator_open(translator);
    Operand position[MOST_AXES + 1];
    row_position(row, open_lanes(row, row->run.last, false), position);
    translator_statement(translator, "%s = %s", lane_text(emitter, position), lane_start(emitter));
    translator_close(translator, loop);
    write_weighing(row);
    translator_close(translator, turns);
}

// A cell whose options have all values of one block holds the first of the next, and is then raised
// by that block.
static void write_blocks(Row *row) {
    Emitter *emitter = row->run.emitter;
    Translator *translator = emitter->translator;
    const char *block = row->block = translator_local_name(translator, "block");
    const char *last = translator_local_name(translator, "last_block");
    translator_open_loop(translator, FORMAT("for (int %s = 0, %s = 0; %s <= %s; %s++)", block, last,
                                            block, last, block));
    write_gathering(row);
    Scope loop = translator_open(translator);
    Operand position[MOST_AXES + 1];
    open_turns(emitter, row->origin);
    row_position(row, open_lanes(row, row->run.last, false), position);
    const char *cell = table_cell(emitter, position, row->layer);
    translator_open_if(translator,
                       FORMAT("%s == 0 || %s == %d * %s", block, cell, LANE_BITS, block));
    translator_statement(translator, "%s = %d * %s + evaluate(%s, %s)", cell, LANE_BITS, block,
                         translate_arguments(translator, position), lane_text(emitter, position));
    translator_statement(translator, "%s = larger(%s, %s / %d)", last, last, cell, LANE_BITS);
    translator_close(translator, loop);
    write_release(emitter, row->mark);
}

// The row that has the first large Grundy value is solved again in a slower way, as are all later
// ones.
void write_rows(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Row row = {.run.emitter = emitter, .mark = write_mark(emitter, "evaluate weigh_row is_over")};
    const char *large = may_outgrow_lanes(emitter)
                            ? translator_variable(translator, &type_integer, "is_large", "0")
                            : NULL;
    emitter->layer_flag = large;
    open_row(&row);
    Scope small = translator_open(translator);
    translator_open_if(translator, large ? FORMAT("!%s", large) : "1");
    write_gathering(&row);
    write_finishing(&row, true, large);
    translator_close(translator, small);
    if (large) {
        translator_open_if(translator, large);
        if (gathers_blocks(emitter)) {
            write_blocks(&row);
        } else {
            write_finishing(&row, false, NULL);
        }
    }
}
