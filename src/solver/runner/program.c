#include "solver/runner/program.h"

#include "base/embedded.h"
#include "drivers/emitter.h"
#include "rules/matrix.h"

extern const EmbeddedFile embedded_print_shared[];
extern const EmbeddedFile embedded_print[];

static const char *call_query(void *data, const Node *query, const char *const *arguments) {
    Emitter *emitter = data;
    const char *call = FORMAT("ask_%s(", query_name(query->query));
    for (int i = 0; i < query->count; i++) {
        call = FORMAT("%s%s%s", call, arguments[i], i + 1 < query->count ? ", " : ")");
    }
    if (emitter->query_leaves_lists[query->query]) {
        translator_note_allocation(emitter->translator);
    }
    return call;
}

static void write_formula(Translator *translator, Query query, const Claim *claim,
                          const Operand *position) {
    Scope scope = translator_open(translator);
    translator_bind_position(translator, position);
    translator_line(translator, "if (printer->formula_stands[%d]) {", claim->measure);
    translate_claim(translator, claim, query);
    translator_close(translator, scope);
}

static void write_shortcut(Translator *translator, Query query, const char *heap) {
    Measure measure = query_measure(query);
    translator_line(
        translator, "if (__builtin_expect(has_shortcut(%d, %s), 1)) return by_shortcut(%d, %s)%s;",
        measure, heap, measure, heap,
        measure != MEASURE_OUTCOME ? ""
                                   : translator_format(translator, " == %d", query_outcome(query)));
}

static void write_asking(const Emitter *emitter, Query query, const Claim *claims,
                         const Operand *arguments, const char *values) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    if (query <= QUERY_VALUE && game->state_count == 1 && game_has_integer_state(game)) {
        write_shortcut(translator, query, arguments[0].text);
    }
    if (query <= QUERY_VALUE && claims[query_measure(query)].formula) {
        write_formula(translator, query, &claims[query_measure(query)], arguments);
    }
    translator_line(translator, "return ask_solver(%d, (Value[]){%s}, %s);", query, values,
                    game->partizan ? "turn" : "0");
}

// Returns a variable with the plan's measure of a position.
static const char *write_measure(Emitter *emitter, const Operand *position) {
    Translator *translator = emitter->translator;
    const char *worth = translator_local_name(translator, "worth");
    translator_line(translator, "Int %s = %s(%s);", worth, emitter->solve,
                    translate_arguments(translator, position));
    if (emitter->worth == WORTH_OUTCOME) {
        translator_line(translator, "%s = %s > 0 ? %d : %s < 0 ? %d : %d;", worth, worth,
                        OUTCOME_WIN, worth, OUTCOME_LOSS, OUTCOME_DRAW);
    }
    return worth;
}

// Has the solver test `canon` around the driver's work on a position, as it does around its own.
static void write_audit(Emitter *emitter, const Operand *position, const char *values) {
    Translator *translator = emitter->translator;
    const char *call =
        FORMAT("printer->audit(printer, %d, (Value[]){%s}, %s", emitter->plan->measure, values,
               emitter->game->partizan ? "turn" : "0");
    translator_line(translator, "REQUIRE(%s, 0));", call);
    translator_line(translator, "REQUIRE(%s, &%s));", call, write_measure(emitter, position));
}

// Checks what the interpreter checks, and then asks the solver, or without `claims` the plan's
// driver.
static void write_query(Emitter *emitter, Query query, const Claim *claims) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    bool counts = query == QUERY_COUNT_LOSING;
    Scope function = translator_begin_function(translator);
    const char *turn = game->partizan ? "turn" : "0";
    Operand arguments[MOST_STATE_VARIABLES + 1];
    arguments[game->state_count] = (Operand){.text = turn, .interval = ANY_INTERVAL};
    const char *parameters = "";
    const char *values = "";
    const char *texts[MOST_STATE_VARIABLES + 1];
    int count = counts ? 2 : game->state_count;
    texts[count] = turn;
    for (int i = 0; i < count; i++) {
        const Type *type = game->state[counts ? 0 : i].variable.type;
        arguments[i] =
            (Operand){.text = translator_local_name(translator, ""), .interval = ANY_INTERVAL};
        texts[i] = arguments[i].text;
        parameters = translator_format(translator, "%s%s %s, ", parameters, translate_type(type),
                                       arguments[i].text);
        values = translator_format(translator, "%s{.%s = %s}, ", values, translate_member(type),
                                   arguments[i].text);
    }
    const char *inside = translate_domain(translator, arguments);
    if (counts) {
        inside = translator_format(translator, "%s > %s || (%s && %s)", arguments[0].text,
                                   arguments[1].text, inside,
                                   translate_domain(translator, arguments + 1));
    }
    translator_line(translator, "REQUIRE((turn == 0 || turn == 1) && (%s));", inside);
    if (!claims && game->canon && !counts) {
        write_audit(emitter, arguments, values);
    }
    if (!claims) {
        translator_line(translator, "return %s;", query_call(emitter, query, texts));
    } else {
        write_asking(emitter, query, claims, arguments, values);
    }
    const char *name = translator_format(translator, "ask_%s", query_name(query));
    const char *signature = translator_format(
        translator, "__attribute__((always_inline)) static inline Int %s(%sInt turn)", name,
        parameters);
    translator_declare(translator, name, signature);
    translator_end_function(translator, function, name, "%s", signature);
}

// The items of a line stay on the stack, so most programs need no allocator to be compiled.
static const char *line_text(Translator *translator, const Node *items) {
    const char *values = "";
    for (int i = 0; i < items->count; i++) {
        const Node *item = items->children[i];
        values =
            translator_format(translator, "%s{.%s = %s}, ", values, translate_member(item->type),
                              translate_value(translator, item, item->type));
    }
    return translator_format(translator, "(&(struct Sequence){%d, (Value[]){%s}})", items->count,
                             values);
}

static void write_batch(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    Scope loop = translator_open(translator);
    const char *row =
        translator_open_count(translator, "row", "0", "printer->batch->count - 1", false);
    const char *result = FORMAT("printer->batch->results[%s]", row);
    Operand position[MOST_STATE_VARIABLES + 1];
    position[game->state_count] =
        (Operand){.text = game->partizan ? "printer->batch->turn" : "0", .interval = ANY_INTERVAL};
    for (int i = 0; i < game->state_count; i++) {
        const Type *type = game->state[i].variable.type;
        const char *value = FORMAT("((const Value *)printer->batch->states)[%s * %d + %d].%s", row,
                                   game->state_count, i, translate_member(type));
        position[i] = (Operand){.text = translator_variable(translator, type, "", value),
                                .interval = ANY_INTERVAL};
    }
    translator_line(translator, "%s = OUTSIDE_DOMAIN;", result);
    translator_open_if(translator, translate_domain(translator, position));
    const char *measure = write_measure(emitter, position);
    translator_line(translator, "REQUIRE(%s != OUTSIDE_DOMAIN), %s = %s;", measure, result,
                    measure);
    translator_close(translator, loop);
}

static void write_prints(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    for (int i = 0; i < game->print_count; i++) {
        Scope loops = translator_open(translator);
        translator_line(translator, "if (statement == %d) {", i);
        translate_clauses(translator, game->prints[i].clauses);
        translator_line(translator, "REQUIRE(printer->write_line(printer, %d, %s));", i,
                        line_text(translator, game->prints[i].items));
        translator_close(translator, loops);
    }
}

static void write_statements(Emitter *emitter, bool has_batches) {
    Translator *translator = emitter->translator;
    Scope function = translator_begin_function(translator);
    if (emitter->plan) {
        Scope block = translator_open(translator);
        translator_line(translator, "if (statement == %d) {", PREPARING_STATEMENT);
        write_forgetting(emitter);
        write_preparation(emitter);
        translator_line(translator, "return 1;");
        translator_close(translator, block);
    }
    (has_batches ? write_batch : write_prints)(emitter);
    translator_line(translator, "return 1;");
    translator_end_function(translator, function, "print_statement",
                            "__attribute__((noinline)) static int print_statement(int statement)");
}

// Destroys the translator.
static Module *finish_module(Emitter *emitter, Machine *machine, const Claim *claims,
                             bool has_batches, bool *remembers_input) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    translator_declare(translator, "print_statement", "static int print_statement(int statement)");
    translator_add_support(translator, embedded_print[0].text);
    bool is_heap = game->state_count == 1 && game_has_integer_state(game);
    for (Query query = 0; query < (is_heap ? QUERY_KINDS : QUERY_COUNT_LOSING); query++) {
        write_query(emitter, query, claims);
    }
    write_statements(emitter, has_batches);
    *remembers_input = translator_remembers_input(translator);
    Module *module =
        module_load(machine, translator, embedded_print_shared[0].text,
                    "#define ENTRIES enter_print\n", emitter->plan ? emitter->plan->threads : 1);
    translator_destroy(translator);
    return module;
}

Module *compile_prints(Machine *machine, const Claim *claims) {
    Emitter emitter = {.game = machine_rules(machine)};
    Dialect dialect = {.hosted = true,
                       .hoists_constants = true,
                       .as_matrices = machine_matrix_bits(machine),
                       .query = call_query,
                       .data = &emitter};
    emitter.translator = translator_create(emitter.game, &dialect);
    return emitter.translator ? finish_module(&emitter, machine, claims, false, &(bool){false})
                              : NULL;
}

Module *compile_plan(Machine *machine, const Plan *plan, Machine *planned, bool has_batches,
                     bool *remembers_input) {
    Emitter emitter;
    Dialect dialect = {
        .query = call_query, .data = &emitter, .as_matrices = machine_matrix_bits(machine)};
    return emitter_open(&emitter, plan, planned, dialect)
               ? finish_module(&emitter, machine, NULL, has_batches, remembers_input)
               : NULL;
}
