// Alpha-beta for a recursion in a game of points, or in one with draws, whose outcomes are
// margins from -1 to 1.
//
// A recursion that prunes passes around and stores *marked* worths: four times a margin, plus a
// mark that says whether it is exact or a bound. The window goes in global variables. So the
// drivers need not know of either, and only the entry below, whose window is unbounded, answers
// queries.
#include "drivers/emitter.h"

// Marked worths must fit 64 bits, and so must a window that each score of a deep line has shifted.
#define LARGEST_PRUNED ((End)1 << 58)
#define LARGEST_SCORE ((End)1 << 44)

static Interval kept_worths(const Plan *plan) {
    return plan->measure == MEASURE_OUTCOME ? interval_between(-1, 1)
           : plan->method == METHOD_PACKED  ? plan->kept_worths
                                            : plan->margins;
}

// Where all positions are sure to fit an array or the time, solving each once is as good. So it is
// where they come in blocks, since many lines of play then lead to each.
static bool is_worth_pruning(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    bool has_draws = emitter->worth == WORTH_OUTCOME && game_has_draw_ending(emitter->game) &&
                     !plan_counts_moves(plan) &&
                     (plan->method == METHOD_PACKED || plan->order.ends) && !plan->may_repeat;
    return (emitter->worth == WORTH_VALUE || has_draws) && !plan->store.is_dense &&
           !plan->store.block_axis && !plan_fits(plan) &&
           interval_magnitude(kept_worths(plan)) < LARGEST_PRUNED &&
           interval_magnitude(plan->limits.scores) < LARGEST_SCORE &&
           interval_magnitude(plan->limits.payoffs) < LARGEST_PRUNED;
}

void write_pruned(Emitter *emitter, void (*write_driver)(Emitter *emitter)) {
    Translator *translator = emitter->translator;
    if (!is_worth_pruning(emitter)) {
        write_driver(emitter);
        return;
    }
    Plan marked = *emitter->plan;
    Interval worths = kept_worths(&marked);
    marked.worths = marked.margins = marked.kept_worths =
        interval_between(4 * worths.low, 4 * worths.high + 3);
    Emitter inner = *emitter;
    inner.plan = &marked;
    inner.prunes = true;
    inner.solve = translator_global_name(translator, "marked_worth");
    add_template(
        emitter, "pruning",
        (Field[]){{"$bound", emitter->worth == WORTH_VALUE ? "(1LL << 60)" : "1"}, {NULL, NULL}});
    write_driver(&inner);
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    translator_statement(translator, "open_window()");
    translator_statement(translator, "return %s(%s) >> 2", inner.solve,
                         translate_arguments(translator, translator_position(translator)));
    translator_end_routine(translator, scope, emitter->solve, "Int", parameters);
}

const char *is_unsettled(Emitter *emitter, const char *cell, const char *offset) {
    return emitter->prunes ? FORMAT("!%s || falls_short(%s - %s)", cell, cell, offset)
                           : FORMAT("!%s", cell);
}

const char *exact_worth(Emitter *emitter, const char *margin) {
    return emitter->prunes ? FORMAT("4 * (Int)(%s)", margin) : margin;
}

// `data` names the position's Bracket.
static void visit_pruning(Emitter *emitter, const MoveRule *rule, const char *after,
                          const void *data) {
    Translator *translator = emitter->translator;
    const char *bracket = data;
    const char *score =
        translator_variable(translator, &type_integer, "score", translate_score(translator, rule));
    int sign = rule->again ? 1 : -1;
    translator_statement(translator, "narrow_window(&%s, %s, %d)", bracket, score, sign);
    translator_statement_if(translator,
                            FORMAT("cuts_off(&%s, %s, %d, %s)", bracket, score, sign, after),
                            "return 4 * %s.best + AT_LEAST", bracket);
}

const char *begin_pruning(Emitter *emitter, Walk *walk, const char *stuck) {
    const char *bracket = translator_local_name(emitter->translator, "bracket");
    translator_statement(emitter->translator, "Bracket %s = open_bracket()", bracket);
    walk->visit = visit_pruning;
    walk->data = bracket;
    return FORMAT("%s.best == NO_MOVE ? %s : close_bracket(&%s)", bracket,
                  exact_worth(emitter, stuck), bracket);
}
