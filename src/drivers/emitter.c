// Chooses the driver that a plan calls for, and has the tools that all drivers use.
#include "drivers/emitter.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"

extern const EmbeddedFile embedded_templates[];

enum { LONGEST_FILE_NAME = 32, LARGE_TABLE_BYTES = 4 << 20 };

// The global names of the templates that are added late, and of what those call.
#define TABLE_NAMES                                                                                \
    "VECTORISED before clear_lines evaluate evaluate_fully fill_table fillings is_over lanes "     \
    "note_position weigh_row weigh_block block_bit "                                               \
    " filled forget_table period period_start stamps table "
#define PRUNING_NAMES                                                                              \
    "AT_LEAST AT_MOST Bracket NO_BOUND close_bracket cuts_off falls_short narrow_window "          \
    "open_bracket open_window searches second_searches stops_pruning window_high window_low "
#define RECURSION_NAMES                                                                            \
    PRUNING_NAMES                                                                                  \
    "Option best_of_deferred defer_option deferred deferred_count deferred_room merit_of merits "  \
    "bound_of_deferred margin_of_deferred next_option reward settles "                             \
    "mex_of_deferred solve_option grow_slots slot_mask "                                           \
    "Point Slot aside_count cell_count cells depth descend evaluate forget_cells halfway "         \
    "keep_cell kept_keys put_aside recall_cell search_base slot_of slots "                         \
    "home_slot solve_in_parts "                                                                    \
    "start_again add_block block_bits block_count blocks cell_in forget_blocks keep_block "        \
    "recall_block untagged used_slots "
#define BAND_NAMES                                                                                 \
    "Band add_band band_count band_of bands evaluate evaluate_place forget_cells is_solved "       \
    "last_row list_moves list_place meet solve_bands solve_place unlisted worth_at worths "
#define SEARCH_NAMES                                                                               \
    "Move Node add_move agenda agenda_count can_move collections drawn evaluate expand explore "   \
    "find_draws forget_positions is_settled is_unexplored known_value lengths list_moves listed "  \
    "move_count moves moves_from node_at node_count node_slots nodes open_moves open_node "        \
    "opening "                                                                                     \
    "outcomes pending pending_count present_round relink schedule searched_length "                \
    "searched_outcome "                                                                            \
    "searched_value settle size_of slot_count slot_for store stored stores suppose top_move "      \
    "values "                                                                                      \
    "visit_node visited visited_count waiting with_component"
#define RETROGRADE_NAMES                                                                           \
    "Arc DRAWN Keys LONG_PLAY LOST Span WON analyse arc_count arc_room arcs count_moves due "      \
    "due_count ending_at final_keys forget_graph has_solved is_met is_unfinished last_into "       \
    "layer learn learn_later length_at length_of list_group long_lengths "                         \
    "meet_key move_slot "                                                                          \
    "moves_left moves_of next_layer note_key noted outcome_at pass_back push_key reached "         \
    "shifts shifts_from shifts_into spans status step_back store_move take_layer "                 \
    "undo_moves count_decided decide count_inverted grow_keys is_settled_by keep_long_length "     \
    "learn_due longer_first on_ring open_position work_back "

#define PACKED_NAMES                                                                               \
    "abandon add_bytes_to_key add_list_to_key add_number_to_key cell_of_lists cell_of_words "      \
    "count_on_words length_slowly "                                                                \
    "evaluation_of_lists evaluation_of_words failures filled find_record forget_records "          \
    "forget_worths grow_record_slots grow_records key_end key_length line_depth record_count "     \
    "record_mask record_slots records records_end records_room solve_quickly "                     \
    "solve_slowly way_out worth_of_lists worth_of_words write_number "

#define PARTS_NAMES                                                                                \
    "Bits entry_of keep_part known_count known_parts known_room link_moves linked new_words "      \
    "ruled_out set_words sum_of_parts take_part "

static const char *reserved_names(const Plan *plan) {
    if (plan->method == METHOD_PACKED) {
        return PACKED_NAMES RECURSION_NAMES SEARCH_NAMES;
    }
    return plan->may_repeat ? "repeats " TABLE_NAMES RECURSION_NAMES RETROGRADE_NAMES SEARCH_NAMES
           : plan->method == METHOD_RETROGRADE ? RETROGRADE_NAMES
           : plan->method == METHOD_SEARCH     ? SEARCH_NAMES
           : plan->method == METHOD_RECURSION
               ? (plan->store.has_bands ? BAND_NAMES : RECURSION_NAMES)
           : plan->method == METHOD_PARTS   ? PARTS_NAMES
           : plan->method == METHOD_PATTERN ? NULL
                                            : TABLE_NAMES;
}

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
        while (field->placeholder && !starts_with(rest, field->placeholder)) {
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
    return !emitter->python && translator_leaves_lists(emitter->translator, function);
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

void write_charge(Emitter *emitter, double passes) {
    if (emitter->hosted) {
        translator_statement(emitter->translator, "SPEND(%.0f)", passes);
    }
}

bool may_overflow(const Emitter *emitter, Interval range) {
    return !emitter->python &&
           interval_magnitude(range) >= (emitter->hosted ? FITS_64_BITS : FITS_128_BITS);
}

const char *larger_text(Emitter *emitter, const char *first, const char *second) {
    return FORMAT("%s(%s, %s)", emitter->python ? "max" : "larger", first, second);
}

static void write_driver(Emitter *emitter) {
    const Plan *plan = emitter->plan;
    if (plan->method == METHOD_PATTERN) {
        write_pattern(emitter);
    } else if (plan->method == METHOD_PARTS) {
        add_template(emitter, "parts", (Field[]){{"$solve", emitter->solve}, {NULL, NULL}});
    } else if (plan->method == METHOD_RECURSION) {
        write_pruned(emitter, plan->store.has_bands ? write_bands : write_recursion);
    } else if (plan->method == METHOD_PACKED) {
        write_packed(emitter);
    } else if (plan->method == METHOD_RETROGRADE) {
        write_retrograde(emitter);
    } else if (plan->method != METHOD_SEARCH) {
        write_table(emitter);
    } else if (plan->limits.usage.queries.count > 0) {
        write_search(emitter);
    }
}

// The plan's driver sets `repeats` where it cannot go on, and a search then takes over.
static void write_driver_and_search(Emitter *emitter) {
    Translator *translator = emitter->translator;
    translator_define(translator, "repeats",
                      "// Whether play may come back to a position, which takes a slower search.\n"
                      "static int repeats;\n");
    Emitter quick = *emitter;
    quick.worth = driver_worth(emitter->plan, emitter->game);
    quick.solve = translator_global_name(translator, quick.worth == WORTH_WINS ? "surely_wins"
                                                                               : "quick_outcome");
    write_driver(&quick);
    Emitter slow = *emitter;
    slow.solve = translator_global_name(translator, "slow_outcome");
    if (emitter->plan->retrograde.cells) {
        write_retrograde(&slow);
    } else {
        write_search(&slow);
    }
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    const char *arguments = translate_arguments(translator, translator_position(translator));
    const char *worth = translator_variable(translator, &type_integer, "worth",
                                            FORMAT("repeats ? 0 : %s(%s)", quick.solve, arguments));
    translator_statement(translator, "return repeats ? %s(%s) : %s%s", slow.solve, arguments, worth,
                         quick.worth == WORTH_WINS ? " ? 1 : -1" : "");
    translator_end_routine(translator, scope, emitter->solve, "Int", parameters);
}

bool emitter_open(Emitter *emitter, const Plan *plan, Machine *machine, Dialect dialect) {
    dialect.hosted = plan->is_hosted;
    dialect.python = plan->language == LANGUAGE_PYTHON;
    dialect.hoists_constants = true;
    dialect.packing = &plan->packing;
    dialect.reserved = reserved_names(plan);
    dialect.machine = plan->is_hosted ? machine : NULL;
    dialect.fits_64_bits = plan->limits.usage.largest < FITS_64_BITS;
    dialect.common = template_text("common", dialect.python);
    const Game *rules =
        plan_has_table(plan) && plan->sweep.rules ? plan->sweep.rules : machine_rules(machine);
    *emitter = (Emitter){.game = rules,
                         .plan = plan,
                         .machine = machine,
                         .translator = translator_create(rules, &dialect),
                         .python = dialect.python,
                         .hosted = dialect.hosted};
    if (!emitter->translator) {
        return false;
    }
    name_queries(emitter);
    Needless needless;
    needless_find(machine, rules, plan_has_table(plan) ? &plan->size : NULL, &needless);
    translator_trust(emitter->translator, plan->method == METHOD_PATTERN ? NULL : &needless);
    (plan->may_repeat ? write_driver_and_search : write_driver)(emitter);
    translator_trust(emitter->translator, NULL);
    needless_free(&needless);
    write_queries(emitter);
    return true;
}

// Whether all of a large table is written, so that large pages waste no memory. They take a
// quarter of the time to map.
static bool is_table_full(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    bool is = !plan->limits.rules_use_input && plan->bytes >= LARGE_TABLE_BYTES;
    for (int i = 0; i < emitter->game->state_count; i++) {
        const Bounds *ends = &emitter->game->state[i].domain.items;
        is &= !node_uses_kind(ends->low, VARIABLE_STATE) &&
              !node_uses_kind(ends->high, VARIABLE_STATE);
    }
    return is;
}

void write_preparation(Emitter *emitter) {
    if (emitter->hosted && emitter->plan->method == METHOD_BOX && is_table_full(emitter)) {
        translator_statement(emitter->translator,
                             "host->expect_dense(table, %" PRId64 " * sizeof *table)",
                             emitter->plan->sweep.layers);
    }
    if (emitter->plan->method == METHOD_BOX) {
        translator_statement(emitter->translator, "fill_table()");
    }
}

// What was solved stays from case to case unless it depends on the input. A search loses its keys
// with what the helpers remember, so it always forgets.
void write_forgetting(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    if (plan->limits.rules_use_input) {
        if (plan->method == METHOD_LINE || plan->method == METHOD_WINDOW) {
            translator_statement(translator, "forget_table()");
        } else if (plan->method == METHOD_RECURSION) {
            translator_statement(translator, "forget_cells()");
        } else if (plan->method == METHOD_PACKED) {
            translator_statement(translator, "forget_worths()");
        }
        if (plan->method == METHOD_RETROGRADE || (plan->may_repeat && plan->retrograde.cells)) {
            translator_statement(translator, "forget_graph()");
        }
        if (plan->may_repeat) {
            translator_statement(translator, "repeats = 0");
        }
    }
    if (plan_searches(plan) && plan->limits.usage.queries.count > 0) {
        translator_statement(translator, "forget_positions()");
    }
}
