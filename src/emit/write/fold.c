// A position's worth, from the worths of the positions that its moves lead to.
#include "emit/write/emitter.h"

static const char *outcome_text(Emitter *emitter, Outcome outcome) {
    return translate_outcome(emitter->translator, outcome,
                             emitter->worth == WORTH_WINS ? QUERY_WINS : QUERY_KINDS);
}

static const char *ending_worth(void *data, const EndRule *ending) {
    Emitter *emitter = data;
    return ending->payoff ? translate_payoff(emitter->translator, ending->payoff)
                          : outcome_text(emitter, ending->outcome);
}

// `data` names the variable that says whether there is a move, or is NULL.
static void visit_for_win(Emitter *emitter, const MoveRule *rule, const char *after,
                          const void *data) {
    Translator *translator = emitter->translator;
    translator_statement_if(translator, rule->again ? after : translate_negation(translator, after),
                            "return %s", outcome_text(emitter, OUTCOME_WIN));
    if (data) {
        translator_statement(translator, "%s = %s", (const char *)data,
                             outcome_text(emitter, OUTCOME_LOSS));
    }
}

static void visit_for_grundy(Emitter *emitter, const MoveRule *rule, const char *after,
                             const void *data) {
    (void)rule;
    if (emitter->python) {
        translator_statement(emitter->translator, "%s.add(%s)", (const char *)data, after);
    } else {
        translator_statement(emitter->translator, "note_option(%s)", after);
    }
}

static void visit_for_best(Emitter *emitter, const MoveRule *rule, const char *after,
                           const void *data) {
    const char *best = data;
    translator_statement(emitter->translator, "%s = %s", best,
                         larger_text(emitter, best, gain_text(emitter, rule, after)));
}

// Declares what the walk gathers, and returns the position's worth once it has.
static const char *begin_fold(Emitter *emitter, Walk *walk) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    if (emitter->worth == WORTH_WINS) {
        const char *stuck = outcome_text(emitter, game->misere ? OUTCOME_WIN : OUTCOME_LOSS);
        walk->visit = visit_for_win;
        walk->data =
            game->misere ? translator_variable(translator, &type_integer, "stuck", stuck) : NULL;
        return game->misere ? walk->data : stuck;
    }
    if (emitter->worth == WORTH_GRUNDY) {
        walk->visit = visit_for_grundy;
        walk->data = emitter->python
                         ? translator_variable(translator, &type_integer, "options", "set()")
                         : NULL;
        return emitter->python ? FORMAT("mex(%s)", (const char *)walk->data) : "mex_of_options()";
    }
    const char *best = translator_variable(translator, &type_integer, "best", "NO_MOVE");
    walk->visit = visit_for_best;
    walk->data = best;
    const char *stuck = game->final_payoff ? translate_guard(translator, game->final_payoff)
                        : game->points     ? "0"
                        : game->misere     ? "1"
                                           : "-1";
    return translate_choice(translator, FORMAT("%s == NO_MOVE", best), stuck, best);
}

void write_evaluate(Emitter *emitter, Walk lookups) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *sum = NULL;
    const char *parameters = bind_position(emitter, &sum);
    translate_endings(translator, ending_worth, emitter);
    const char *result = begin_fold(emitter, &lookups);
    write_position_moves(emitter, sum, lookups);
    translator_statement(translator, "return %s", result);
    translator_end_routine(translator, scope, "evaluate", "Int", parameters);
}
