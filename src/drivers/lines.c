// The records of a table's lines (see plan/sweep.h). For outcomes, a record is 1 more than the
// pivot of the line's latest loss, or 0; in a misere game the latest position of any kind follows
// it. For Grundy values it is a set, with a bit for each value; or with windows, the latest place
// of each value.
#include <inttypes.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "drivers/emitter.h"

static bool is_lined(const Emitter *emitter, int rule) {
    return rule < MOST_SWEPT_RULES && emitter->plan->sweep.lined >> rule & 1;
}

static int64_t word_count(const Emitter *emitter) {
    return (int64_t)emitter->plan->worths.high / 64 + 1;
}

// Each other variable, less its steps times the pivot, is the same all along a line.
static const char *record_text(Emitter *emitter, int rule, const Operand *position,
                               const char *turn) {
    const TableLine *line = &emitter->plan->sweep.lines[rule];
    const char *pivot = position[line->pivot].text;
    const char *record = emitter->line_names[rule];
    for (int i = 0; i < emitter->game->state_count; i++) {
        int slope = line->steps[i] * line->steps[line->pivot];
        const char *multiple = abs(slope) == 1 ? pivot : FORMAT("%d * %s", abs(slope), pivot);
        int64_t offset = slope * (table_axis_size(&emitter->plan->size, line->pivot) - 1);
        record = i == line->pivot ? record
                 : slope == 0     ? FORMAT("%s[%s]", record, position[i].text)
                 : slope < 0      ? FORMAT("%s[%s + %s]", record, position[i].text, multiple)
                                  : FORMAT("%s[%s - %s + %" PRId64 "]", record, position[i].text,
                                           multiple, offset);
    }
    return emitter->game->partizan ? FORMAT("%s[%s]", record, turn) : record;
}

// The places of a line count from 1 in the order in which they are filled.
static const char *place_text(Emitter *emitter, const TableLine *line, const char *pivot) {
    return line->steps[line->pivot] < 0
               ? FORMAT("%s + 1", pivot)
               : FORMAT("%" PRId64 " - %s", table_axis_size(&emitter->plan->size, line->pivot),
                        pivot);
}

// One type for all lines lets vector instructions compare them together.
static const char *place_type(const Emitter *emitter) {
    int64_t most = WINDOW_BLOCK;
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (is_lined(emitter, i)) {
            int pivot = emitter->plan->sweep.lines[i].pivot;
            most = larger(most, table_axis_size(&emitter->plan->size, pivot));
        }
    }
    return narrowest_type(interval_between(0, most));
}

static void define_records(Emitter *emitter, int rule) {
    const Game *game = emitter->game;
    const TableLine *line = &emitter->plan->sweep.lines[rule];
    bool has_sets = emitter->worth == WORTH_GRUNDY;
    bool has_windows = emitter->plan->sweep.has_windows;
    const char *name = translator_global_name(emitter->translator, has_windows ? "latest_places"
                                                                   : has_sets  ? "on_line"
                                                                               : "latest_loss");
    const char *sizes = "";
    for (int i = 0; i < game->state_count; i++) {
        sizes = i == line->pivot ? sizes
                                 : FORMAT("%s[%" PRId64 "]", sizes,
                                          line_axis_size(&emitter->plan->size, line, i));
    }
    translator_define(emitter->translator, name,
                      FORMAT("static %s %s%s%s[%" PRId64 "];\n",
                             has_windows ? place_type(emitter)
                             : has_sets  ? "unsigned long long"
                                         : "int",
                             name, sizes, game->partizan ? "[2]" : "",
                             has_windows ? (int64_t)emitter->plan->worths.high + WINDOW_BLOCK
                             : has_sets  ? word_count(emitter)
                                         : 1 + game->misere));
    emitter->line_names[rule] = name;
}

static void write_note(Emitter *emitter, int rule, const char *worth) {
    Translator *translator = emitter->translator;
    const Operand *position = translator_position(translator);
    const char *record =
        record_text(emitter, rule, position, position[emitter->game->state_count].text);
    const char *pivot = position[emitter->plan->sweep.lines[rule].pivot].text;
    if (emitter->plan->sweep.has_windows) {
        translator_statement(translator, "%s[%s] = %s", record, worth,
                             place_text(emitter, &emitter->plan->sweep.lines[rule], pivot));
        return;
    }
    if (emitter->worth == WORTH_GRUNDY) {
        translator_statement(translator, "%s[%s >> 6] |= 1ULL << (%s & 63)", record, worth, worth);
        return;
    }
    translator_statement_if(translator, FORMAT("!%s", worth), "%s[0] = %s + 1", record, pivot);
    if (emitter->game->misere) {
        translator_statement(translator, "%s[1] = %s + 1", record, pivot);
    }
}

void define_lines(Emitter *emitter) {
    Translator *translator = emitter->translator;
    if (!emitter->plan->sweep.lined) {
        return;
    }
    Scope scope = translator_begin_function(translator);
    if (emitter->plan->method == METHOD_BOX) {
        translator_statement(translator, "static Int fillings");
        translator_statement_if(translator, "fillings++ == 0", "return");
    }
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (is_lined(emitter, i)) {
            define_records(emitter, i);
            const char *name = emitter->line_names[i];
            translator_statement(translator, "__builtin_memset(%s, 0, sizeof %s)", name, name);
        }
    }
    translator_end_routine(translator, scope, "clear_lines", "void", "");
    scope = translator_begin_function(translator);
    const char *parameters = translator_bind_state(translator);
    const char *worth = translator_local_name(translator, "worth");
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (is_lined(emitter, i)) {
            write_note(emitter, i, worth);
        }
    }
    translator_end_routine(translator, scope, "note_position", "inline void",
                           FORMAT("%s, Int %s", parameters, worth));
}

// Writes a statement's clauses before its loop, and gives the pivot after its longest move.
static const char *open_farthest(Emitter *emitter, int index) {
    Translator *translator = emitter->translator;
    const MoveRule *rule = &emitter->game->moves[index];
    const TableLine *line = &emitter->plan->sweep.lines[index];
    const Node *loop = rule->clauses.items[rule->clauses.count - 1];
    translate_clauses(translator, (Clauses){rule->clauses.items, rule->clauses.count - 1});
    const Variable *variable = loop->children[0]->variable;
    translator_bind(translator, variable,
                    translate_operand(translator, loop->children[1]->children[line->far_end],
                                      &type_integer, variable->name));
    return translate_operand(translator, rule->state[line->pivot], &type_integer, "farthest").text;
}

static void write_line_win(Emitter *emitter, int index, const char *stuck) {
    Translator *translator = emitter->translator;
    const TableLine *line = &emitter->plan->sweep.lines[index];
    const Operand *position = translator_position(translator);
    const char *record = record_text(emitter, index, position,
                                     FORMAT("1 - %s", position[emitter->game->state_count].text));
    const char *farthest = open_farthest(emitter, index);
    for (int i = 0; i <= (stuck != NULL); i++) {
        const char *latest = FORMAT("%s[%d]", record, i);
        const char *is_near = FORMAT("%s && %s - 1 %c= %s", latest, latest,
                                     line->steps[line->pivot] < 0 ? '>' : '<', farthest);
        translator_statement_if(translator, is_near, "%s",
                                i ? FORMAT("%s = 0", stuck) : "return 1");
    }
}

void write_line_wins(Emitter *emitter, const char *stuck) {
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (is_lined(emitter, i)) {
            Scope scope = translator_open(emitter->translator);
            write_line_win(emitter, i, stuck);
            translator_close(emitter->translator, scope);
        }
    }
}

// Declares the first place that a statement's moves reach, which is the position's own for none.
static const char *write_window_start(Emitter *emitter, int index) {
    Translator *translator = emitter->translator;
    const TableLine *line = &emitter->plan->sweep.lines[index];
    const char *start = translator_local_name(translator, "since");
    translator_statement(
        translator, "%s %s = %s", place_type(emitter), start,
        place_text(emitter, line, translator_position(translator)[line->pivot].text));
    Scope scope = translator_open(translator);
    translator_statement(translator, "%s = smaller(%s, larger(%s, 1))", start, start,
                         place_text(emitter, line, open_farthest(emitter, index)));
    translator_close(translator, scope);
    return start;
}

// The loop over a block has no branch, so that it becomes a few vector instructions.
static void write_window_mex(Emitter *emitter, const char *stamp) {
    Translator *translator = emitter->translator;
    const char *type = place_type(emitter);
    const char *mex = translator_local_name(translator, "mex");
    const char *step = translator_local_name(translator, "step");
    const char *least = translator_local_name(translator, "least");
    const char *own = translator_local_name(translator, "own");
    const char *taken = NULL;
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (is_lined(emitter, i)) {
            const char *start = write_window_start(emitter, i);
            const char *test = FORMAT(
                "(%s[%s + %s] >= %s)",
                record_text(emitter, i, translator_position(translator), NULL), mex, step, start);
            taken = taken ? FORMAT("%s | %s", taken, test) : test;
        }
    }
    translator_line(translator, "for (Int %s = 0;;) {", mex);
    translator_statement(translator, "%s %s = %d", type, least, WINDOW_BLOCK);
    translator_line(translator, "for (%s %s = 0; %s < %d; %s++) {", type, step, step, WINDOW_BLOCK,
                    step);
    translator_statement(translator, "%s %s = (%s) ? %d : %s", type, own, taken, WINDOW_BLOCK,
                         step);
    translator_statement(translator, "%s = %s < %s ? %s : %s", least, own, least, own, least);
    translator_line(translator, "}");
    translator_statement(translator, "%s += %s", mex, least);
    const char *is_found = FORMAT("%s < %d", least, WINDOW_BLOCK);
    translator_statement_if(
        translator, stamp ? FORMAT("%s && stamps[%s++] != %s", is_found, mex, stamp) : is_found,
        stamp ? "return %s - 1" : "return %s", mex);
}

void write_line_mex(Emitter *emitter, const char *stamp) {
    Translator *translator = emitter->translator;
    if (emitter->plan->sweep.has_windows) {
        write_window_mex(emitter, stamp);
        return;
    }
    const Operand *position = translator_position(translator);
    const char *word = translator_local_name(translator, "word");
    const char *missing = translator_local_name(translator, "missing");
    const char *taken = NULL;
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (is_lined(emitter, i)) {
            const char *own = FORMAT("%s[%s]", record_text(emitter, i, position, NULL), word);
            taken = taken ? FORMAT("%s | %s", taken, own) : own;
        }
    }
    translator_line(translator, "for (Int %s = 0;; %s++) {", word, word);
    translator_statement(translator, "unsigned long long %s = ~(%s)", missing, taken);
    const char *least = FORMAT("64 * %s + __builtin_ctzll(%s)", word, missing);
    if (stamp) {
        translator_line(translator, "while (%s && stamps[%s] == %s) {", missing, least, stamp);
        translator_statement(translator, "%s &= %s - 1", missing, missing);
        translator_line(translator, "}");
    }
    translator_statement_if(translator, missing, "return %s", least);
}
