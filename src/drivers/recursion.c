// A solution that recurses from the positions that are asked about, and remembers each worth.
#include "drivers/emitter.h"

enum {
    // Calls, each of up to 400 bytes. A judge's stack has at least 1 MB, and a host's may have
    // less.
    DEEPEST_STANDALONE = 2500,
    DEEPEST_HOSTED = 1000,
    // Where play may be endless, a line that has put this many positions aside is given up.
    MOST_ASIDE = 1 << 10,
};

static int deepest(const Emitter *emitter) {
    return emitter->hosted ? DEEPEST_HOSTED : DEEPEST_STANDALONE;
}

static bool is_deep(const Emitter *emitter) {
    return emitter->plan->longest_play > deepest(emitter);
}

// A good order of moves pays where there are too many masks for an array. An option's key is worked
// out before its range could be checked.
static bool defers_options(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    return can_defer(emitter) && emitter->worth != WORTH_GRUNDY && !plan->store.is_dense &&
           !plan->limits.assumed && plan->order.ends && order_has_mask(&plan->order);
}

static Interval worth_range(const Emitter *emitter) {
    return emitter->worth == WORTH_WINS ? interval_between(0, 1) : emitter->plan->worths;
}

static End largest_cell(const Emitter *emitter) {
    return interval_count(worth_range(emitter));
}

// What a cell holds beyond the worth, so that none is 0.
static const char *offset_text(Emitter *emitter) {
    return translate_integer(emitter->translator, 1 - worth_range(emitter).low);
}

static void write_halfway(Emitter *emitter, const Operand *position) {
    for (int i = 0; i < emitter->game->state_count + emitter->game->partizan; i++) {
        translator_statement(emitter->translator, "halfway.parts[%d] = %s", i, position[i].text);
    }
}

// Defines a function that recalls a position, and otherwise descends to it or starts from it.
static void write_lookup(Emitter *emitter, const char *name, bool starts) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    const Operand *position =
        emitter->game->canon ? translate_canon(translator) : translator_position(translator);
    translator_bind_position(translator, position);
    write_range_checks(emitter);
    const char *cell = translator_variable(translator, &type_integer, "cell",
                                           store_recall(emitter, position, largest_cell(emitter)));
    translator_statement_if(translator,
                            emitter->prunes
                                ? FORMAT("!(%s)", is_unsettled(emitter, cell, offset_text(emitter)))
                                : FORMAT("__builtin_expect(%s != 0, 1)", cell),
                            "return %s - %s", cell, offset_text(emitter));
    if (starts) {
        write_halfway(emitter, position);
        translator_statement(translator, "return solve_in_parts()");
    } else {
        translator_statement(translator, "return descend(%s)",
                             translate_arguments(translator, position));
    }
    translator_end_routine(translator, scope, name, starts ? "Int" : "inline Int", parameters);
}

static void write_depth_check(Emitter *emitter, const Operand *position) {
    Translator *translator = emitter->translator;
    Scope block = translator_open(translator);
    translator_open_if(translator, FORMAT("++depth == %d", deepest(emitter) / 2));
    write_halfway(emitter, position);
    translator_line(translator, "} else if (depth == %d) {", deepest(emitter));
    translator_statement(translator, "start_again()");
    translator_close(translator, block);
}

static void write_descend(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_state(translator);
    const Operand *position = translator_position(translator);
    if (is_deep(emitter)) {
        write_depth_check(emitter, position);
    }
    const char *mark = write_mark(emitter, "evaluate");
    const char *worth =
        translator_variable(translator, &type_integer, "worth",
                            FORMAT("evaluate(%s)", translate_arguments(translator, position)));
    write_release(emitter, mark);
    if (emitter->hosted && emitter->worth == WORTH_VALUE &&
        !interval_covers(emitter->plan->worths, emitter->plan->margins)) {
        translator_statement(translator, "REQUIRE(between(%s, %s, %s))", worth,
                             translate_integer(translator, emitter->plan->worths.low),
                             translate_integer(translator, emitter->plan->worths.high));
    }
    translator_statement(translator, "%s",
                         store_keep(emitter, position, largest_cell(emitter),
                                    FORMAT("%s + %s", worth, offset_text(emitter))));
    if (is_deep(emitter)) {
        translator_statement(translator, "depth--");
    }
    translator_statement(translator, "return %s", worth);
    translator_end_routine(translator, scope, "descend", "Int", parameters);
}

static void add_deep_template(Emitter *emitter) {
    const Plan *plan = emitter->plan;
    int axes = emitter->game->state_count + emitter->game->partizan;
    const char *top = "top.parts[0]";
    for (int i = 1; i < axes; i++) {
        top = FORMAT("%s, top.parts[%d]", top, i);
    }
    bool releases = leaves_lists(emitter, "evaluate");
    bool is_capped = plan->measure == MEASURE_OUTCOME && !plan->order.ends && !plan->store.is_dense;
    const Field fields[] = {
        {"$axes", FORMAT("%d", axes)},
        {"$deepest", FORMAT("%d", deepest(emitter))},
        {"    $mark\n", releases ? "    static Mark before;\n    before = memory_mark();\n" : ""},
        {"    $release\n", releases ? "    release_to(before);\n" : ""},
        {"$too_deep", is_capped ? FORMAT("aside_count == %d || (", MOST_ASIDE) : ""},
        {"$end", is_capped ? ")" : ""},
        {"$give_up", plan->may_repeat ? "return repeats = 1" : "never()"},
        {"        $window\n",
         FORMAT("%s%s", emitter->prunes ? "        open_window();\n" : "",
                defers_options(emitter) ? "        deferred_count = 0;\n" : "")},
        {"$top", top},
        {NULL, NULL}};
    add_template(emitter, "deep", fields);
}

static const char *looked_up(Emitter *emitter, const Operand *position) {
    return FORMAT("%s(%s)", emitter->solve, translate_arguments(emitter->translator, position));
}

void write_recursion(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const char *parameters = "Int";
    for (int i = 1; i < emitter->game->state_count + emitter->game->partizan; i++) {
        parameters = FORMAT("%s, Int", parameters);
    }
    translator_declare(translator, "descend", FORMAT("static Int descend(%s)", parameters));
    write_store(emitter, largest_cell(emitter));
    Emitter inner = *emitter;
    inner.solve = is_deep(emitter) ? translator_global_name(translator, "worth_of") : inner.solve;
    write_lookup(&inner, inner.solve, false);
    write_evaluate(
        &inner, "evaluate",
        defers_options(emitter)
            ? define_deferring(&inner, looked_up, largest_cell(emitter), offset_text(emitter))
            : (Walk){.of_state = looked_up},
        false);
    if (is_deep(emitter)) {
        add_deep_template(emitter);
    }
    write_descend(emitter);
    if (is_deep(emitter)) {
        write_lookup(emitter, emitter->solve, true);
    }
}
