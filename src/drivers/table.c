// A solution that fills a table from the bottom up.
#include <inttypes.h>
#include <string.h>

#include "drivers/emitter.h"

enum {
    LONG_FOLD = 32, // in passes for a position
    MOST_HELD_TABLES = 8,
};

const char *table_index(Emitter *emitter, const Operand *position, int variable) {
    int64_t origin =
        variable < emitter->game->state_count ? table_origin(&emitter->plan->size, variable) : 0;
    return origin ? FORMAT("(%s + %" PRId64 ")", position[variable].text, -origin)
                  : position[variable].text;
}

int64_t table_layer_offset(const Emitter *emitter, Axis axis) {
    const TableSize *size = &emitter->plan->size;
    return axis.descending ? (int64_t)size->ranges[axis.variable].high
                           : -table_origin(size, axis.variable);
}

const char *table_layer(Emitter *emitter, const Operand *position) {
    const Axis *axes = emitter->plan->order.axes;
    if (!emitter->plan->sweep.is_skewed) {
        return table_index(emitter, position, axes[0].variable);
    }
    int64_t offset = table_layer_offset(emitter, axes[0]) + table_layer_offset(emitter, axes[1]);
    return FORMAT("(%s%s %c %s)",
                  offset || axes[0].descending
                      ? FORMAT("%" PRId64 " %c ", offset, axes[0].descending ? '-' : '+')
                      : "",
                  position[axes[0].variable].text, axes[1].descending ? '-' : '+',
                  position[axes[1].variable].text);
}

// Python's table is a list of lists in the order of the declarations. In C the indexes follow the
// loops, and the lanes of a row lie side by side. Gives the variable of an index: the number of
// variables for the turn, and -1 for the layer.
static int index_variable(const Emitter *emitter, int index) {
    const Plan *plan = emitter->plan;
    int count = emitter->game->state_count;
    if (emitter->python || index == 0) {
        return emitter->python ? index : -1;
    }
    if (!sweep_has_rows(&plan->sweep)) {
        return index < count ? plan->order.axes[index].variable : count;
    }
    return index < count - 1 ? plan->order.axes[index + plan->sweep.is_skewed].variable
           : index == count - 1 && emitter->game->partizan ? count
                                                           : plan->sweep.lane;
}

const char *table_cell(Emitter *emitter, const Operand *position, const char *layer) {
    const Plan *plan = emitter->plan;
    int64_t layers = plan->sweep.layers;
    layer = layer ? layer : table_layer(emitter, position);
    const Axis *axes = plan->order.axes;
    if (layers <
        table_axis_size(&plan->size, axes[0].variable) +
            (plan->sweep.is_skewed ? table_axis_size(&plan->size, axes[1].variable) - 1 : 0)) {
        bool is_power = (layers & (layers - 1)) == 0;
        layer = FORMAT("%s %c %" PRId64, layer, is_power ? '&' : '%', layers - is_power);
    }
    const char *cell = "table";
    for (int i = 0; i < emitter->game->state_count + emitter->game->partizan; i++) {
        int variable = index_variable(emitter, i);
        cell =
            FORMAT("%s[%s]", cell, variable < 0 ? layer : table_index(emitter, position, variable));
    }
    return cell;
}

void cap_position(Emitter *emitter, unsigned variables, Operand *position) {
    const TableSize *size = &emitter->plan->size;
    for (int i = 0; i < emitter->game->state_count; i++) {
        if ((variables & size->capped) >> i & 1) {
            position[i].text = FORMAT("smaller(%s, %s)", position[i].text,
                                      translate_integer(emitter->translator, size->ranges[i].high));
        }
    }
}

// The cell to read for any position that play reaches.
static const char *cell_text(Emitter *emitter, const Operand *position) {
    Operand capped[MOST_AXES + 1];
    memcpy(capped, position,
           (emitter->game->state_count + emitter->game->partizan) * sizeof *capped);
    cap_position(emitter, ~0U, capped);
    return table_cell(emitter, capped, NULL);
}

static const char *cell_type(const Emitter *emitter) {
    return narrowest_type(emitter->plan->worths);
}

static void define_table(Emitter *emitter) {
    const Plan *plan = emitter->plan;
    int count = emitter->game->state_count;
    const char *sizes = "";
    for (int i = 0; i < count + emitter->game->partizan; i++) {
        int variable = index_variable(emitter, i);
        sizes = FORMAT("%s[%" PRId64 "]", sizes,
                       variable < 0        ? plan->sweep.layers
                       : variable == count ? 2
                                           : table_axis_size(&plan->size, variable));
    }
    if (emitter->stripes.count > 1) { // the threads point theirs at one array
        translator_define(emitter->translator, "table",
                          FORMAT("static %s own_table%s, (*table)%s = own_table;\n",
                                 cell_type(emitter), sizes, strchr(sizes, ']') + 1));
        return;
    }
    translator_define(emitter->translator, "table",
                      emitter->python ? "table = []\n"
                      : plan->method == METHOD_WINDOW
                          ? FORMAT("static %s *table;\n", cell_type(emitter))
                          : FORMAT("static %s table%s;\n", cell_type(emitter), sizes));
}

const char *table_first(Emitter *emitter, int variable) {
    const TableSize *size = &emitter->plan->size;
    const Declaration *state = emitter->game->state;
    const char *low = translate_term(emitter->translator, state[variable].domain.items.low);
    low = within_stripe(emitter, variable, low, false);
    if (!size->gap.found || variable != 1 || emitter->plan->sweep.is_skewed) {
        return low;
    }
    const char *start = translator_operand(emitter->translator, &state[0].variable).text;
    return larger_text(emitter, low,
                       size->gap.least ? FORMAT("%s %c 1", start, size->gap.least > 0 ? '+' : '-')
                                       : start);
}

const char *table_last(Emitter *emitter, int variable) {
    const TableSize *size = &emitter->plan->size;
    const char *last = size->lasts[variable]
                           ? translate_term(emitter->translator, size->lasts[variable])
                           : translate_integer(emitter->translator, size->ranges[variable].high);
    return within_stripe(emitter, variable, last, true);
}

void open_axis(Emitter *emitter, int level, Operand *position) {
    Axis axis = emitter->plan->order.axes[level];
    const Variable *variable = &emitter->game->state[axis.variable].variable;
    const char *first = table_first(emitter, axis.variable);
    const char *name = translator_open_count(emitter->translator, variable->name, first,
                                             table_last(emitter, axis.variable), axis.descending);
    position[axis.variable] =
        (Operand){.text = name, .interval = emitter->plan->size.ranges[axis.variable]};
    translator_bind(emitter->translator, variable, position[axis.variable]);
    if (level == 0) {
        write_layer_start(emitter);
    }
}

bool pays_by_rows(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    int count = emitter->game->state_count;
    return plan->method == METHOD_BOX && count > 1 &&
           (sweep_has_rows(&plan->sweep) ||
            table_axis_size(&plan->size, plan->order.axes[count - 1].variable) <= LONGEST_ROW);
}

void write_row_charge(Emitter *emitter, const char *first, const char *last) {
    if (emitter->hosted && pays_by_rows(emitter)) {
        double passes = is_prepaid(emitter) ? emitter->plan->sweep.passes : 1;
        translator_statement(emitter->translator, "SPEND(1 + larger(%s - (%s) + 1, 0) * %.0f)",
                             last, first, ceil(passes) * (1 + emitter->game->partizan));
    }
}

void open_turns(Emitter *emitter, Operand *position) {
    bool partizan = emitter->game->partizan;
    position[emitter->game->state_count] = (Operand){
        .text =
            partizan ? translator_open_count(emitter->translator, "turn", "0", "1", false) : "0",
        .interval = interval_between(0, partizan)};
}

static void write_python_allocation(Emitter *emitter) {
    const char *rows = emitter->game->partizan ? "[0, 0]" : NULL;
    for (int i = emitter->game->state_count - 1; i >= 0; i--) {
        const Node *last = emitter->plan->size.lasts[i];
        bool is_fixed = !last || last->kind == NODE_INTEGER || node_uses_kind(last, VARIABLE_STATE);
        const char *size = is_fixed ? FORMAT("%" PRId64, table_axis_size(&emitter->plan->size, i))
                                    : FORMAT("%s + 1", table_last(emitter, i));
        rows = rows ? FORMAT("[%s for _ in range(%s)]", rows, size)
                    : FORMAT(is_fixed ? "[0] * %s" : "[0] * (%s)", size);
    }
    translator_statement(emitter->translator, "table[:] = %s", rows);
}

// A position goes into the records of its lines once both turns are solved.
static void write_positions(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    int count = emitter->game->state_count;
    const char *mark = write_mark(emitter, "evaluate");
    Operand position[MOST_AXES + 1] = {0};
    for (int level = 0; level < count; level++) {
        int variable = plan->order.axes[level].variable;
        if (level > 0 && level == count - 1 && emitter->hosted) {
            write_row_charge(emitter, table_first(emitter, variable),
                             table_last(emitter, variable));
        }
        open_axis(emitter, level, position);
    }
    Scope turns = translator_open(translator);
    open_turns(emitter, position);
    translator_statement(translator, "%s = evaluate(%s)", table_cell(emitter, position, NULL),
                         translate_arguments(translator, position));
    write_release(emitter, mark);
    translator_close(translator, turns);
    if (plan->sweep.lined) {
        open_turns(emitter, position);
        translator_statement(translator, "note_position(%s, %s)",
                             translate_arguments(translator, position),
                             cell_text(emitter, position));
    }
}

// What asks for vector instructions in the function that fills the table, where they may pay.
static const char *vector_attribute(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    const Sweep *sweep = &plan->sweep;
    bool folds_moves =
        emitter->worth == WORTH_VALUE || (emitter->worth == WORTH_GRUNDY && plan->worths.high < 64);
    bool pays = sweep->across || sweep->has_windows ||
                (folds_moves && sweep->rules && !sweep->queued && sweep->passes >= LONG_FOLD);
    return pays && !emitter->hosted ? "VECTORISED " : "";
}

// The tables of the input that moves begin by naming. They are fetched once for each filling, not
// at each position.
typedef struct {
    HeldHelper helpers[MOST_HELD_TABLES];
    const Node *calls[MOST_HELD_TABLES];
    int count;
} HeldTables;

static void hold_table(Emitter *emitter, Facts *facts, const Node *call, HeldTables *held) {
    bool is_new = held->count < MOST_HELD_TABLES;
    for (int i = 0; i < held->count; i++) {
        is_new &= held->helpers[i].helper != call->helper;
    }
    facts->may_fail = !is_new;
    facts_check(facts, call);
    if (!facts->may_fail) {
        const char *name =
            translator_global_name(emitter->translator, FORMAT("held_%s", call->helper->name));
        translator_define(emitter->translator, name, FORMAT("static List %s;\n", name));
        held->calls[held->count] = call;
        held->helpers[held->count++] = (HeldHelper){call->helper, name};
    }
}

static void find_held_tables(Emitter *emitter, HeldTables *held) {
    const Plan *plan = emitter->plan;
    Facts facts;
    facts_open_parameters(&facts, emitter->machine);
    for (int i = 0; plan->sweep.rules && i < emitter->game->move_count; i++) {
        Clauses clauses = emitter->game->moves[i].clauses;
        for (int j = 0; j < clauses.count && clauses.items[j]->kind == NODE_LET; j++) {
            const Node *value = clauses.items[j]->children[1];
            if (value->kind == NODE_HELPER && value->count == 0 && type_is_sequence(value->type) &&
                !(plan->sweep.across >> i & 1)) {
                hold_table(emitter, &facts, value, held);
            }
        }
    }
    facts_close(&facts);
}

static void write_fill(Emitter *emitter, const HeldTables *held) {
    Translator *translator = emitter->translator;
    bool has_rows = sweep_has_rows(&emitter->plan->sweep);
    Scope scope = translator_begin_function(translator);
    if (emitter->python) {
        write_python_allocation(emitter);
    }
    for (int i = 0; i < held->count; i++) {
        translator_statement(translator, "%s = %s", held->helpers[i].name,
                             translate_list(translator, held->calls[i]));
    }
    if (emitter->plan->sweep.lined || emitter->plan->sweep.queued) {
        translator_statement(translator, "clear_lines()");
    }
    (has_rows ? write_rows : write_positions)(emitter);
    if (emitter->stripes.count > 1) {
        translator_end_function(
            translator, scope, "fill_layers",
            "__attribute__((noinline)) static void fill_layers(Pace *pace, Int stripe_start)");
        write_stripes(emitter);
        return;
    }
    translator_end_routine(translator, scope, "fill_table",
                           FORMAT("%svoid", vector_attribute(emitter)), "");
}

static void write_lookup(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_state(translator);
    translator_statement(translator, "return %s",
                         cell_text(emitter, translator_position(translator)));
    translator_end_routine(translator, scope, emitter->solve, "Int", parameters);
}

// The heap being filled, as the template calls it, with a 0 in place of those below the domain.
static const char *next_cell(Emitter *emitter) {
    const Node *low = emitter->game->state[0].domain.items.low;
    const char *heap = emitter->python ? "len(table)" : "filled";
    const char *worth = FORMAT("evaluate(%s)", heap);
    if (low->kind == NODE_INTEGER && low->integer == 0) {
        return worth;
    }
    return translate_choice(emitter->translator,
                            FORMAT("%s < %s", heap, translate_term(emitter->translator, low)), "0",
                            worth);
}

void write_table(Emitter *emitter) {
    const Plan *plan = emitter->plan;
    emitter->stripes = choose_stripes(emitter);
    define_table(emitter);
    if (*vector_attribute(emitter)) {
        add_template(emitter, "vectors", &(Field){NULL, NULL});
    }
    Walk walk = {.of_state = cell_text,
                 .skipped = plan->sweep.lined | plan->sweep.queued,
                 .checks_order = true};
    define_lines(emitter);
    define_queues(emitter);
    HeldTables held = {0};
    if (plan->method == METHOD_BOX) {
        find_held_tables(emitter, &held);
    }
    translator_hold_helpers(emitter->translator, held.helpers, held.count);
    if (sweep_has_rows(&plan->sweep)) {
        define_rows(emitter, walk);
    } else {
        write_evaluate(emitter, "evaluate", walk, false);
    }
    translator_hold_helpers(emitter->translator, NULL, 0);
    if (plan->method == METHOD_BOX) {
        write_fill(emitter, &held);
        write_lookup(emitter);
        return;
    }
    const char *heap =
        translator_spare_name(emitter->translator, emitter->game->state[0].variable.name);
    bool releases = leaves_lists(emitter, "evaluate");
    const Field fields[] = {
        {"$solve", emitter->solve},
        {"$vectorised ", vector_attribute(emitter)},
        {"$heap", heap},
        {"$next", next_cell(emitter)},
        {"$cell", cell_type(emitter)},
        {"$window", FORMAT("%" PRId64, plan->window)},
        {"        $note\n",
         plan->sweep.lined
             ? FORMAT("        if (filled >= %s) note_position(filled, table[filled]);\n",
                      table_first(emitter, 0))
             : ""},
        {"    $clear\n", plan->sweep.lined || plan->sweep.queued ? "    clear_lines();\n" : ""},
        {"        $mark\n", releases ? "        Mark before = memory_mark();\n" : ""},
        {"        $release\n", releases ? "        release_to(before);\n" : ""},
        {NULL, NULL}};
    add_template(emitter, plan->method == METHOD_LINE ? "line" : "window", fields);
}
