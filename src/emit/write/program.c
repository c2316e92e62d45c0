// Puts a solution together: its support code, its method, and a main function.
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "emit/write/emitter.h"

extern const EmbeddedFile embedded_templates[];

enum { LONGEST_FILE_NAME = 32 };

// The global names of the templates that are added late, and of what those call.
static const char table_names[] =
    "before evaluate fill_table filled forget_table period period_start table";
static const char search_names[] =
    "Move Node add_move agenda agenda_count can_move collections drawn evaluate expand explore "
    "find_draws forget_positions is_settled is_unexplored known_value lengths list_moves listed "
    "move_count moves moves_from node_at node_count node_slots nodes open_moves open_node opening "
    "outcomes pending pending_count present_round relink schedule searched_length searched_outcome "
    "searched_value settle size_of slot_count slot_for store stored stores suppose top_move values "
    "visit_node visited visited_count waiting with_component";

static const char *template_text(const char *name, bool python) {
    char file[LONGEST_FILE_NAME];
    snprintf(file, sizeof file, "%s_%s", name, python ? "python" : "c");
    return embedded_text(embedded_templates, file);
}

const char *keep_text(Emitter *emitter, Text *text) {
    const char *kept = FORMAT("%s", text_string(text));
    text_free(text);
    return kept;
}

void add_template(Emitter *emitter, const char *name, const Field *fields) {
    Text text = {.task = emitter->game->task};
    for (const char *rest = template_text(name, emitter->python); *rest;) {
        const Field *field = fields;
        while (field->placeholder &&
               strncmp(rest, field->placeholder, strlen(field->placeholder)) != 0) {
            field++;
        }
        if (field->placeholder) {
            text_append(&text, field->text);
            rest += strlen(field->placeholder);
        } else {
            text_append_bytes(&text, rest++, 1);
        }
    }
    translator_add_support(emitter->translator, keep_text(emitter, &text));
}

bool leaves_lists(Emitter *emitter, const char *function) {
    return !emitter->python && translator_reaches(emitter->translator, function, "allocate");
}

const char *write_mark(Emitter *emitter, const char *function) {
    if (!leaves_lists(emitter, function)) {
        return NULL;
    }
    const char *mark = translator_local_name(emitter->translator, "mark");
    translator_statement(emitter->translator, "Mark %s = memory_mark()", mark);
    return mark;
}

void write_release(Emitter *emitter, const char *mark) {
    if (mark) {
        translator_statement(emitter->translator, "release_to(%s)", mark);
    }
}

const char *larger_text(Emitter *emitter, const char *first, const char *second) {
    return FORMAT("%s(%s, %s)", emitter->python ? "max" : "larger", first, second);
}

// What was solved stays from case to case unless it depends on the input.
static void write_forgetting(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Method method = emitter->plan->method;
    if ((method == METHOD_LINE || method == METHOD_WINDOW) &&
        emitter->plan->limits.rules_use_input) {
        translator_statement(translator, "forget_table()");
    }
    if (method == METHOD_SEARCH && emitter->plan->limits.usage.queries.count > 0) {
        translator_statement(translator, "forget_positions()");
    }
    translator_statement(translator, "forget_helpers()");
    if (emitter->python || method != METHOD_SEARCH) {
        translator_only_for(translator, emitter->python ? "memoised" : "current_era");
    }
}

static const char *write_main(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    bool fills_once = game->cases && !emitter->plan->limits.rules_use_input;
    Scope scope = translator_begin_function(translator);
    write_digit_limit(emitter);
    write_settings(emitter);
    if (emitter->plan->method == METHOD_BOX && fills_once) {
        translator_statement(translator, "fill_table()");
    }
    if (game->cases) {
        const char *count =
            translator_variable(translator, &type_integer, "cases", "read_integer()");
        const char *number = translator_parameter(translator, game_find_parameter(game, "case"));
        translator_statement(translator, "%s = %s", number,
                             translator_open_count(translator, "test", "1", count, false));
        translator_only_for(translator, number);
    }
    write_reads(emitter);
    if (emitter->plan->method == METHOD_BOX && !fills_once) {
        translator_statement(translator, "fill_table()");
    }
    write_prints(emitter);
    if (game->cases &&
        (emitter->plan->limits.rules_use_input || translator_remembers_input(translator))) {
        write_forgetting(emitter);
    }
    return translator_end_main(translator, scope);
}

static void append_includes(const Plan *plan, const char *code, Text *source) {
    const char *headers[] = {strstr(code, "setjmp") ? "setjmp" : NULL, "stdio",
                             strstr(code, "abort(") || strstr(code, "alloc") ? "stdlib" : NULL};
    for (int i = 0; i < COUNT_OF(headers); i++) {
        if (headers[i]) {
            text_format(source,
                        plan->language == LANGUAGE_CPP ? "#include <c%s>\n" : "#include <%s.h>\n",
                        headers[i]);
        }
    }
    text_append(source, "\n");
}

static Translator *open_translator(Emitter *emitter) {
    const Plan *plan = emitter->plan;
    const Usage *usage = &plan->limits.usage;
    bool python = emitter->python;
    bool wide = !python && usage->largest >= FITS_64_BITS;
    const char *support[4] = {0};
    int count = 0;
    if (python ? reads_lines(emitter->game) : wide) {
        support[count++] = template_text(python ? "lines" : "wide", python);
    }
    support[count++] = template_text("io", python);
    support[count] = template_text("common", python);
    Dialect dialect = {.hoists_constants = true,
                       .query = query_call,
                       .data = emitter,
                       .python = python,
                       .wide = wide,
                       .overflowing =
                           wide && usage->largest >= FITS_128_BITS ? &usage->overflowing : NULL,
                       .support = support,
                       .reserved = plan->method == METHOD_SEARCH    ? search_names
                                   : plan->method == METHOD_PATTERN ? NULL
                                                                    : table_names};
    return translator_create(emitter->game, &dialect);
}

bool write_program(const Plan *plan, Machine *machine, Text *source) {
    Emitter emitter = {.game = machine_game(machine),
                       .plan = plan,
                       .machine = machine,
                       .python = plan->language == LANGUAGE_PYTHON};
    emitter.translator = open_translator(&emitter);
    if (!emitter.translator) {
        return false;
    }
    name_queries(&emitter);
    if (plan->method == METHOD_PATTERN) {
        write_pattern(&emitter);
    } else if (plan->method != METHOD_SEARCH) {
        write_table(&emitter);
    } else if (plan->limits.usage.queries.count > 0) {
        write_search(&emitter);
    }
    write_queries(&emitter);
    Text code = {.task = source->task};
    bool done = translator_finish(emitter.translator, write_main(&emitter), &code);
    append_heading(plan, emitter.game, source);
    if (!emitter.python) {
        append_includes(plan, text_string(&code), source);
    }
    append_wrapped(source, text_string(&code), emitter.python);
    text_free(&code);
    translator_destroy(emitter.translator);
    return done && !source->failed;
}
