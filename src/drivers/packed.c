// A recursion for states with lists. It holds lists in words where the plan packs them, and keeps a
// position in a store where it has only words and numbers, and otherwise in a record. Where the
// plan has rules on lists besides those on words, the recursion is written twice.
//
// It gives up on a list that does not fit its word, on a worth that does not fit its cell, and on
// deep play, which includes any that goes in a circle. Each calls `abandon()`, and a search then
// takes over. A solution whose rules cannot reach that call has no search.
#include "drivers/emitter.h"

enum { HASHED_PASSES = 16 }; // that a look into a hash table takes

static bool has_words(const Emitter *emitter) {
    return emitter->plan->packing.kind != PACKING_NONE;
}

// The name of a function of the present recursion.
static const char *own_name(Emitter *emitter, const char *stem) {
    return FORMAT("%s_of_%s", stem, has_words(emitter) ? "words" : "lists");
}

static int position_width(const Emitter *emitter) {
    return emitter->game->state_count + emitter->game->partizan;
}

static bool is_packed(const Emitter *emitter, int variable) {
    return variable < emitter->game->state_count &&
           packing_holds(&emitter->plan->packing, variable);
}

// What the driver itself calls where play is too deep, or a worth or a key is too large. With no
// search to take over, the plan has shown that only faulty rules get there.
static const char *giving_up(const Emitter *emitter) {
    return emitter->hosted || emitter->retries ? "abandon" : "never";
}

static Interval worth_range(const Emitter *emitter) {
    return emitter->worth == WORTH_WINS ? interval_between(0, 1) : emitter->plan->kept_worths;
}

// What a cell holds beyond the worth, so that none is 0.
static const char *offset_text(Emitter *emitter) {
    return translate_integer(emitter->translator, 1 - worth_range(emitter).low);
}

static const char *word_arguments(Emitter *emitter, const Operand *position) {
    Operand words[MOST_STATE_VARIABLES + 1] = {0};
    for (int i = 0; i < position_width(emitter); i++) {
        words[i].text = is_packed(emitter, i) ? translate_word(emitter->translator, position[i])
                                              : position[i].text;
    }
    return translate_arguments(emitter->translator, words);
}

// Words are sorted as they are built, and that is all that `canon` does in a game which has them.
static bool applies_canon(const Emitter *emitter) {
    return emitter->game->canon && !has_words(emitter);
}

static const char *looked_up(Emitter *emitter, const Operand *position) {
    if (applies_canon(emitter)) {
        translator_note_allocation(emitter->translator);
    }
    return FORMAT("%s(%s)", own_name(emitter, "worth"), word_arguments(emitter, position));
}

static bool defers_options(const Emitter *emitter) {
    return emitter->plan->has_store && can_defer(emitter);
}

static void write_stored_lookup(Emitter *emitter, const Operand *position) {
    Translator *translator = emitter->translator;
    End largest = interval_count(worth_range(emitter));
    const char *cell = translator_variable(translator, &type_integer, "cell",
                                           store_recall(emitter, position, largest));
    Scope block = translator_open(translator);
    translator_open_if(translator, FORMAT("__builtin_expect(%s, 0)",
                                          is_unsettled(emitter, cell, offset_text(emitter))));
    translator_statement(translator, "%s = %s(%s)", cell, own_name(emitter, "cell"),
                         translate_arguments(translator, position));
    translator_statement(translator, "%s", store_keep(emitter, position, largest, cell));
    translator_close(translator, block);
    translator_statement(translator, "return %s - %s", cell, offset_text(emitter));
}

static void write_record_lookup(Emitter *emitter, const Operand *position) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    write_charge(emitter, 2 * HASHED_PASSES);
    if (emitter->plan->has_list_rules) {
        translator_statement(translator, "add_number_to_key(%d)", has_words(emitter));
    }
    for (int i = 0; i < position_width(emitter); i++) {
        const Type *type = i < game->state_count ? game->state[i].variable.type : &type_integer;
        if (is_packed(emitter, i)) {
            translator_statement(translator, "add_bytes_to_key(&%s, sizeof(Word))",
                                 position[i].text);
        } else if (type_is_sequence(type)) {
            translator_statement(translator, "add_list_to_key(%s, %s)",
                                 translate_shape(translator, type), position[i].text);
        } else {
            translator_statement(translator, "add_number_to_key(%s)", position[i].text);
        }
    }
    const char *record = translator_variable(translator, &type_integer, "record", "find_record()");
    const char *cell =
        translator_variable(translator, &type_integer, "cell", FORMAT("records[%s]", record));
    Scope block = translator_open(translator);
    translator_open_if(translator, is_unsettled(emitter, cell, offset_text(emitter)));
    translator_statement(translator, "%s = %s(%s)", cell, own_name(emitter, "cell"),
                         translate_arguments(translator, position));
    translator_statement(translator, "records[%s] = %s", record, cell);
    translator_close(translator, block);
    translator_statement(translator, "return %s - %s", cell, offset_text(emitter));
}

// Hands a position on to the recursion on words, unless that has failed or a list is out of order.
static void write_handover(Emitter *emitter, Emitter *words) {
    Translator *translator = emitter->translator;
    const Operand *position = translator_position(translator);
    const char *condition = emitter->retries ? "!failures" : "1";
    for (int i = 0; i < position_width(emitter); i++) {
        if (is_packed(words, i)) {
            condition = translate_both(translator, condition,
                                       FORMAT("is_in_word_order(%s)", position[i].text));
        }
    }
    translator_statement_if(translator, condition, "return %s", looked_up(words, position));
}

// `words` is NULL, or the other recursion.
static void write_list_lookup(Emitter *emitter, Emitter *words) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    if (applies_canon(emitter)) {
        translator_bind_position(translator, translate_canon(translator));
    }
    if (words) {
        write_handover(emitter, words);
    }
    write_record_lookup(emitter, translator_position(translator));
    translator_end_routine(translator, scope, "worth_of_lists", "Int", parameters);
}

static void write_word_lookup(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    const Operand *position = translator_position(translator);
    bool has_twins = plan->packing.kind == PACKING_SUBLIST && !plan->fills_sublists;
    for (int i = 0; has_twins && i < position_width(emitter); i++) {
        if (is_packed(emitter, i)) {
            translator_statement(translator, "%s = word_key(%s)", position[i].text,
                                 position[i].text);
        }
    }
    if (plan->fills_sublists && plan->is_bounded) {
        translator_statement(translator, "return recall_cell(%s) - %s", position[0].text,
                             offset_text(emitter));
    } else if (plan->fills_sublists) {
        translator_statement(translator, "return %s < (Word)filled ? recall_cell(%s) - %s : %s()",
                             position[0].text, position[0].text, offset_text(emitter),
                             giving_up(emitter));
    } else if (plan->has_store) {
        if (emitter->hosted && !plan->store.is_dense) {
            translator_statement(translator, "SPEND_QUIETLY(%d)", HASHED_PASSES);
        }
        write_stored_lookup(emitter, position);
    } else {
        write_record_lookup(emitter, position);
    }
    translator_end_routine(translator, scope, own_name(emitter, "worth"), "inline Int", parameters);
}

static void write_cell(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Interval range = worth_range(emitter);
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_state(translator);
    bool is_bounded = emitter->plan->is_bounded;
    if (!is_bounded) {
        translator_statement_if(translator,
                                FORMAT("++line_depth > %d", packed_depth(emitter->plan)), "%s()",
                                giving_up(emitter));
    }
    const char *mark = write_mark(emitter, own_name(emitter, "evaluation"));
    const char *worth = FORMAT("%s(%s)", own_name(emitter, "evaluation"),
                               translate_arguments(translator, translator_position(translator)));
    // A cell is a field of a few bits, so a worth outside its range would pass unseen.
    bool checks = !is_bounded || emitter->worth == WORTH_VALUE || emitter->worth == WORTH_GRUNDY;
    if (mark || checks) {
        worth = translator_variable(translator, &type_integer, "worth", worth);
    }
    write_release(emitter, mark);
    const char *cell = FORMAT("%s + %s", worth, offset_text(emitter));
    if (!is_bounded) {
        translator_statement(translator, "line_depth--");
    }
    if (!is_bounded && plan_counts_moves(emitter->plan)) { // one move more would make it a draw
        cell = FORMAT("absolute(%s) != 1 ? %s : %s()", worth, cell, giving_up(emitter));
    } else if (checks) {
        cell = FORMAT("between(%s, %s, %s) ? %s : %s()", worth,
                      translate_integer(translator, range.low),
                      translate_integer(translator, range.high), cell, giving_up(emitter));
    }
    translator_statement(translator, "return %s", cell);
    translator_end_routine(translator, scope, own_name(emitter, "cell"), "Int", parameters);
}

static void write_forget_worths(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    if (emitter->plan->has_store) {
        translator_statement(translator, "forget_cells()");
    }
    if (!emitter->plan->has_store || emitter->plan->has_list_rules) {
        translator_statement(translator, "forget_records()");
    }
    if (emitter->plan->has_reserve) {
        translator_statement(translator, "failures = 0");
    }
    if (emitter->plan->fills_sublists) {
        translator_statement(translator, "filled = 0");
    }
    if (has_words(emitter)) {
        translator_statement(translator, "filter_era++");
    }
    translator_end_function(translator, scope, "forget_worths", "static void forget_worths(void)");
}

// Lists that are not in the pool make a new one.
static void write_pooling(Emitter *emitter, const Operand *position) {
    Translator *translator = emitter->translator;
    const char *is_missing = NULL;
    for (int i = 0; i < position_width(emitter); i++) {
        if (is_packed(emitter, i)) {
            const char *own = FORMAT("find_in_pool(%s) == NO_WORD", position[i].text);
            is_missing = is_missing ? FORMAT("%s || %s", is_missing, own) : own;
        }
    }
    Scope block = translator_open(translator);
    translator_open_if(translator, is_missing);
    translator_statement(translator, "forget_worths()");
    translator_statement(translator, "clear_pool()");
    for (int i = 0; i < position_width(emitter); i++) {
        if (is_packed(emitter, i)) {
            translator_statement(translator, "add_to_pool(%s)", position[i].text);
        }
    }
    translator_close(translator, block);
}

// Solves all sublists of the pool, each after its own.
static void write_filling(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Scope loop = translator_open(translator);
    translator_line(translator, "for (; filled >> pool_size == 0; filled++) {");
    translator_statement(translator, "cells[filled] = cell_of_words(filled)");
    translator_close(translator, loop);
}

static void write_entry(Emitter *emitter, Emitter *first) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    const Operand *position = emitter->game->canon && has_words(first)
                                  ? translate_canon(translator)
                                  : translator_position(translator);
    if (!emitter->plan->is_bounded) {
        translator_statement(translator, "line_depth = 0");
    }
    if (emitter->retries && !first->plan->has_store) {
        translator_statement(translator, "key_length = 0");
    }
    if (emitter->retries && defers_options(emitter)) {
        translator_statement(translator, "deferred_count = 0");
    }
    if (emitter->plan->packing.kind == PACKING_SUBLIST) {
        write_pooling(emitter, position);
    }
    if (emitter->plan->fills_sublists) {
        write_filling(emitter);
    }
    translator_statement(translator, "return %s", looked_up(first, position));
    translator_end_routine(translator, scope, emitter->solve,
                           emitter->retries ? "__attribute__((noinline)) Int" : "Int", parameters);
}

static void define_abandon(Emitter *emitter) {
    Translator *translator = emitter->translator;
    translator_add_support(translator, "static int line_depth;\n\nstatic int failures;\n\n"
                                       "static Int filled;\n\nstatic jmp_buf way_out;\n");
    translator_define(translator, "abandon",
                      !emitter->retries
                          ? "static Int abandon(void) {\n    abort();\n}\n"
                          : "// Leaves a quick method for one that solves more positions.\n"
                            "static Int abandon(void) {\n    failures++;\n"
                            "    longjmp(way_out, 1);\n}\n");
}

// Declarations come before the definition of `Word`.
static void declare_cell(Emitter *emitter) {
    const char *word =
        emitter->plan->packing.bits < 64 ? "unsigned long long" : "unsigned __int128";
    const char *types = "";
    for (int i = 0; i < position_width(emitter); i++) {
        types = FORMAT("%s%s%s", types, i > 0 ? ", " : "",
                       is_packed(emitter, i) ? word
                       : i < emitter->game->state_count
                           ? translate_type(emitter->game->state[i].variable.type)
                           : "Int");
    }
    const char *name = own_name(emitter, "cell");
    translator_declare(emitter->translator, name, FORMAT("static Int %s(%s)", name, types));
}

// `words` is as for write_list_lookup.
static void write_one_recursion(Emitter *emitter, Emitter *words) {
    translator_use_words(emitter->translator, has_words(emitter));
    declare_cell(emitter);
    if (has_words(emitter)) {
        write_word_lookup(emitter);
    } else {
        write_list_lookup(emitter, words);
    }
    Walk lookups = defers_options(emitter)
                       ? define_deferring(emitter, looked_up, interval_count(worth_range(emitter)),
                                          offset_text(emitter))
                       : (Walk){.of_state = looked_up};
    write_evaluate(emitter, own_name(emitter, "evaluation"), lookups, false);
    write_cell(emitter);
    translator_use_words(emitter->translator, false);
}

static void write_quick_solver(Emitter *emitter) {
    define_abandon(emitter);
    if (emitter->plan->has_store) {
        write_store(emitter, interval_count(worth_range(emitter)));
    }
    add_template(emitter, "records", (Field[]){{"$give_up", giving_up(emitter)}, {NULL, NULL}});
    write_one_recursion(emitter, NULL);
    Plan unpacked = *emitter->plan;
    unpacked.packing = (Packing){0};
    unpacked.has_store = false;
    Emitter lists = *emitter;
    lists.plan = &unpacked;
    if (unpacked.has_list_rules) {
        write_one_recursion(&lists, emitter);
    }
    write_forget_worths(emitter);
    write_entry(emitter, unpacked.has_list_rules ? &lists : emitter);
}

bool counts_on_words(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    return plan->method == METHOD_PACKED && has_words(emitter) && !plan->has_reserve &&
           !plan->has_list_rules && !emitter->game->canon && !emitter->game->splits &&
           emitter->worth != WORTH_VALUE && emitter->worth != WORTH_OUTCOME &&
           plan->packing.kind != PACKING_SUBLIST;
}

void write_count_on_words(Emitter *emitter, CounterWriter write_counter) {
    Translator *translator = emitter->translator;
    Emitter words = *emitter;
    words.solve = own_name(emitter, "worth");
    translator_use_words(translator, true);
    write_counter(&words, "count_on_words", false);
    translator_use_words(translator, false);
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    translator_statement(translator, "return count_on_words(%s)",
                         word_arguments(emitter, translator_position(translator)));
    translator_end_routine(translator, scope, emitter->queries[QUERY_COUNT_WINNING_MOVES], "Int",
                           parameters);
}

bool lacks_reserve(Emitter *emitter) {
    const Plan *plan = emitter->plan;
    const char *rules = plan->has_reserve ? "solve_slowly" : "evaluation_of_words count_on_words";
    return plan->method == METHOD_PACKED && (!plan->has_reserve || plan->searches_words) &&
           translator_reaches(emitter->translator, rules, "abandon");
}

// Defines a function that answers by the recursion until that has given up, and then by a search.
// `quick` is NULL, or the text around a call of the recursion.
static void write_choice(Emitter *emitter, const char *name, const char *const *quick,
                         const char *slow) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    const Operand *position = translator_position(translator);
    const char *arguments = translate_arguments(translator, position);
    if (quick) {
        translator_statement(translator, "setjmp(way_out)");
        translator_statement_if(translator,
                                FORMAT("failures < %d", 1 + emitter->plan->has_list_rules),
                                "return %ssolve_quickly(%s)%s", quick[0], arguments, quick[1]);
    }
    translator_statement(translator, "return %s(%s)", slow,
                         emitter->plan->searches_words ? word_arguments(emitter, position)
                                                       : arguments);
    translator_end_routine(translator, scope, name, "Int", parameters);
}

// A recursion could overflow on an endless line of play, which the search does not follow far.
void write_packed(Emitter *emitter) {
    Translator *translator = emitter->translator;
    if (!emitter->plan->has_reserve) {
        write_pruned(emitter, write_quick_solver);
        return;
    }
    Emitter slow = *emitter;
    slow.solve = "solve_slowly";
    slow.queries[QUERY_LENGTH] = "length_slowly";
    translator_use_words(translator, emitter->plan->searches_words);
    bool is_endless = write_search(&slow);
    translator_use_words(translator, false);
    Plan recursion = *emitter->plan;
    recursion.has_reserve = false;
    Emitter quick = *emitter;
    quick.worth = driver_worth(&recursion, emitter->game);
    quick.solve = "solve_quickly";
    quick.retries = true;
    if (is_endless) {
        define_abandon(emitter);
        // A search on words keeps filters and patterns, which hold for one input.
        translator_define(translator, "forget_worths",
                          emitter->plan->searches_words ? "#define forget_worths() filter_era++\n"
                                                        : "#define forget_worths()\n");
    } else {
        write_pruned(&quick, write_quick_solver);
    }
    const char *const worth[] = {"", quick.worth == WORTH_WINS ? " ? 1 : -1" : ""};
    write_choice(emitter, emitter->solve, is_endless ? NULL : worth, slow.solve);
    if (plan_counts_moves(emitter->plan)) {
        const char *horizon = translate_integer(translator, emitter->plan->horizon);
        const char *const length[] = {FORMAT("%s - absolute(", horizon), ")"};
        write_choice(emitter, emitter->queries[QUERY_LENGTH], length, slow.queries[QUERY_LENGTH]);
    }
}
