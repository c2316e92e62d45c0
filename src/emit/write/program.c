// Puts a solution together: its support code, its method, and a main function.
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "emit/write/program.h"

extern const EmbeddedFile embedded_io[];

// Bounds on the numbers and characters of a whole input.
static const double FEW_ITEMS = 2e4;  // scanf reads these in a few milliseconds
static const double KEPT_ITEMS = 4e5; // these take too little memory to be worth giving back

static double items_of_case(const Plan *plan, const Game *game) {
    double total = 0;
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *declaration = &game->parameters[i];
        Interval range = plan->limits.analyser.known.items[i].range;
        double items = declaration->origin == ORIGIN_READ;
        for (int depth = 0; depth < declaration->domain.depth; depth++) {
            items *= end_estimate(depth < INTERVAL_DEPTH ? range.lengths[depth] : LONGEST_LIST);
        }
        total += items;
    }
    return total;
}

// Whether each case is to give back the memory of its input, and of the lists that it builds.
static bool releases_cases(const Emitter *emitter) {
    const Limits *limits = &emitter->plan->limits;
    const Bounds *cases = emitter->game->cases;
    return cases && (!cases->high || limits->cases * (items_of_case(emitter->plan, emitter->game) +
                                                      limits->print_steps) >
                                         KEPT_ITEMS);
}

// Whether the `print` statements of one case build too little to be worth giving back.
static bool prints_build_little(const Emitter *emitter) {
    const Limits *limits = &emitter->plan->limits;
    bool is_little = !limits->usage.recursive && limits->print_steps <= FEW_ITEMS;
    for (int query = 0; query < QUERY_KINDS; query++) {
        is_little &= !emitter->query_leaves_lists[query];
    }
    return is_little;
}

// Opens the loop over the cases, and returns its counter.
static const char *open_cases(Emitter *emitter) {
    Translator *translator = emitter->translator;
    if (!emitter->game->cases_until) {
        const char *count =
            translator_variable(translator, &type_integer, "cases", "read_integer()");
        return translator_open_count(translator, "test", "1", count, false);
    }
    const char *number = translator_local_name(translator, "test");
    if (emitter->python) {
        translator_line(translator, "for %s, _ in enumerate(iter(more_input, False), 1):", number);
    } else {
        translator_line(translator, "for (Int %s = 1; next_byte(0) != EOF; %s++) {", number,
                        number);
    }
    return number;
}

static void write_end_of_case(Emitter *emitter) {
    Translator *translator = emitter->translator;
    if (emitter->game->cases &&
        (emitter->plan->limits.rules_use_input || translator_remembers_input(translator))) {
        write_forgetting(emitter);
        translator_statement(translator, "forget_helpers()");
        if (emitter->python || !plan_searches(emitter->plan) ||
            emitter->plan->limits.usage.queries.count == 0) {
            translator_only_for(translator, emitter->python ? "memoised" : "current_era");
        }
    }
}

static const char *write_main(Emitter *emitter, Validation validation) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    bool fills_once = game->cases && !emitter->plan->limits.rules_use_input;
    Scope scope = translator_begin_function(translator);
    write_digit_limit(emitter);
    write_settings(emitter);
    if (fills_once) {
        write_preparation(emitter);
    }
    const char *mark = releases_cases(emitter) ? write_mark(emitter, "new_list") : NULL;
    const char *totals = validation.of_input ? write_totals(emitter, validation.of_input) : NULL;
    Scope cases = translator_open(translator);
    if (game->cases) {
        const char *number = translator_parameter(translator, game_find_parameter(game, "case"));
        translator_statement(translator, "%s = %s", number, open_cases(emitter));
        translator_only_for(translator, number);
    }
    write_reads(emitter);
    if (validation.of_input) {
        write_input_checks(emitter, validation.is_narrow);
    }
    if (!fills_once) {
        write_preparation(emitter);
    }
    if (validation.of_input) {
        write_requirements(emitter, validation.of_input, totals);
    } else if (validation.of_output) {
        write_output_checks(emitter, validation.of_output);
    } else {
        translator_keep_lists(translator, prints_build_little(emitter));
        write_prints(emitter);
        translator_keep_lists(translator, false);
    }
    write_release(emitter, mark);
    write_end_of_case(emitter);
    if (validation.of_input) {
        translator_close(translator, cases);
        write_input_end(emitter, validation.is_narrow);
    }
    return validation.of_output ? end_output_validator(emitter, scope)
                                : translator_end_main(translator, scope);
}

// Appends stand-ins for those of GCC's builtins that the code uses. Code with `__int128` needs GCC
// or Clang anyway.
static void append_stand_ins(const char *code, Text *source) {
    Text used = {.task = source->task};
    const char *next = strstr(code, "__int128") ? "" : embedded_text(embedded_io, "builtins_c");
    while (*next) {
        const char *end = strstr(next, "\n\n");
        size_t length = end ? (size_t)(end + 1 - next) : strlen(next);
        const char *start = next + strlen("#define ");
        char name[32];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(start, " ("), start);
        if (strstr(code, name)) {
            text_append_bytes(&used, next, length);
        }
        next += length + (end != NULL);
    }
    if (used.length > 0) {
        bool needs_header = strstr(code, "__builtin_mem") || strstr(code, "__builtin_strlen");
        text_format(source, "#if defined _MSC_VER && !defined __clang__\n%s%s#endif\n",
                    needs_header ? "#include <string.h>\n" : "", text_string(&used));
    }
    text_free(&used);
}

// Python on Windows would take the input and the output to be in a local code page.
static void append_encoding(const char *code, Text *source) {
    while (*code && (unsigned char)*code < 0x80) {
        code++;
    }
    if (*code) {
        text_append(source, "import sys\nsys.stdin.reconfigure(encoding=\"utf-8\")\n"
                            "sys.stdout.reconfigure(encoding=\"utf-8\")\n");
    }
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
    append_stand_ins(code, source);
    text_append(source, "\n");
}

static const char *call_query(void *emitter, const Node *query, const char *const *arguments) {
    return query_call(emitter, query->query, arguments);
}

// The first definition of a name is the one that counts, so special readers precede the general
// ones.
static void append_readers(const Plan *plan, const Game *game, bool wide, Text *support) {
    if (plan->language == LANGUAGE_PYTHON) {
        text_format(support, "%s\n%s",
                    reads_lines(game) || game->cases_until
                        ? embedded_text(embedded_io, "lines_python")
                        : "",
                    embedded_text(embedded_io, "io_python"));
        return;
    }
    bool is_bounded = !game->cases_until || game->cases->high;
    bool scans = is_bounded && plan->limits.cases * items_of_case(plan, game) <= FEW_ITEMS;
    text_format(support, "%s\n%s\n%s\n", scans ? embedded_text(embedded_io, "scanned_c") : "",
                embedded_text(embedded_io, "bytes_c"),
                wide || scans ? embedded_text(embedded_io, wide ? "wide_c" : "small_c") : "");
    append_string_reader(plan, game, scans, support);
    text_format(support, "\n%s", embedded_text(embedded_io, "io_c"));
}

static void append_purpose(Validation validation, Text *source) {
    if (validation.of_input) {
        append_comment(source,
                       "An input validator. It exits with 42 if standard input is valid to the "
                       "byte, and otherwise with 43.",
                       true);
    } else if (validation.of_output) {
        append_comment(source,
                       "An output validator, run as `validator INPUT ANSWER FEEDBACK_DIR "
                       "[case_sensitive] < OUTPUT`. It finds the right lines itself, and exits "
                       "with 42 to accept or 43 to reject.",
                       false);
    }
}

// Tries to hold the parameters of `as_matrices` as matrices, and starts again where some cannot be,
// or where a search has to stand by.
static bool write_source(const Plan *plan, Machine *machine, Validation validation,
                         uint64_t as_matrices, Text *source) {
    const Usage *usage = &plan->limits.usage;
    bool wide = plan->language != LANGUAGE_PYTHON && usage->largest >= FITS_64_BITS;
    Text readers = {.task = source->task};
    if (validation.of_input || validation.of_output) {
        text_format(
            &readers, "%s\n",
            embedded_text(embedded_io, validation.of_input ? "validator_python" : "validator_c"));
    }
    append_readers(plan, machine_game(machine), wide, &readers);
    const char *support[] = {text_string(&readers), NULL};
    Emitter emitter;
    Dialect dialect = {.query = call_query,
                       .data = &emitter,
                       .wide = wide,
                       .overflowing =
                           wide && usage->largest >= FITS_128_BITS ? &usage->overflowing : NULL,
                       .as_matrices = as_matrices,
                       .support = support};
    bool is_open = emitter_open(&emitter, plan, machine, dialect);
    text_free(&readers);
    if (!is_open) {
        return false;
    }
    if (lacks_reserve(&emitter)) {
        Plan cautious = *plan;
        cautious.has_reserve = true;
        cautious.searches_words = false;
        translator_destroy(emitter.translator);
        return write_source(&cautious, machine, validation, as_matrices, source);
    }
    Text code = {.task = source->task};
    bool done = translator_finish(emitter.translator, write_main(&emitter, validation), &code);
    uint64_t missing = done ? translator_missing_rows(emitter.translator) : 0;
    if (missing) {
        text_free(&code);
        translator_destroy(emitter.translator);
        return write_source(plan, machine, validation, as_matrices & ~missing, source);
    }
    append_purpose(validation, source);
    if (!validation.of_input) {
        append_heading(plan, emitter.game, text_string(&code), source);
    }
    if (emitter.python) {
        append_encoding(text_string(&code), source);
    } else {
        append_includes(plan, text_string(&code), source);
    }
    append_wrapped(source, text_string(&code), emitter.python);
    text_free(&code);
    translator_destroy(emitter.translator);
    return done && !source->failed;
}

bool write_program(const Plan *plan, Machine *machine, Text *source) {
    return write_validator(plan, machine, (Validation){0}, source);
}

bool write_validator(const Plan *plan, Machine *machine, Validation validation, Text *source) {
    return write_source(plan, machine, validation,
                        plan->language == LANGUAGE_PYTHON ? 0 : UINT64_MAX, source);
}
