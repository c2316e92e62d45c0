// A position's worth, from the worths of the positions that its moves lead to.
#include "drivers/emitter.h"

enum {
    MOST_STAMPS = 1 << 22,
    // So few moves that come from lists, as divisors do, seldom give a Grundy value of 64. A word
    // holds the others without the stores that make each look-up wait for the last.
    MOST_SCATTERED_MOVES = 1 << 10,
    // Hosted code pays for the loops of a position at once, where they are sure to be this short.
    MOST_PREPAID_PASSES = 1 << 8,
};

static const char *outcome_text(Emitter *emitter, Outcome outcome) {
    if (plan_counts_moves(emitter->plan) && outcome != OUTCOME_DRAW) {
        End horizon = emitter->plan->horizon;
        return translate_integer(emitter->translator, outcome == OUTCOME_WIN ? horizon : -horizon);
    }
    return translate_outcome(emitter->translator, outcome,
                             emitter->worth == WORTH_WINS ? QUERY_WINS : QUERY_KINDS);
}

static const char *ending_worth(void *data, const EndRule *ending) {
    Emitter *emitter = data;
    return exact_worth(emitter, ending->payoff
                                    ? translate_payoff(emitter->translator, ending->payoff)
                                    : outcome_text(emitter, ending->outcome));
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

// `data` is the statement that notes an option, in two halves.
static void visit_for_grundy(Emitter *emitter, const MoveRule *rule, const char *after,
                             const void *data) {
    const char *const *halves = data;
    (void)rule;
    translator_statement(emitter->translator, "%s%s%s", halves[0], after, halves[1]);
}

// The work on one position.
typedef struct {
    Emitter *emitter;
    Walk walk;
    const char *gathered;  // NULL, or what its lane holds
    const char *halves[2]; // see visit_for_grundy
    const char *stamp;     // or NULL
} Fold;

static void begin_stamps(Fold *fold) {
    Emitter *emitter = fold->emitter;
    int bits = (int)end_digits(emitter->plan->worths.high, 2);
    translator_define(emitter->translator, "stamps", FORMAT("static Int stamps[%d];\n", 1 << bits));
    fold->stamp = translator_variable(emitter->translator, &type_integer, "stamp", "++last_stamp");
    fold->halves[0] = "stamps[";
    fold->halves[1] = FORMAT("] = %s", fold->stamp);
}

static bool loops_over_range(const Game *game) {
    bool loops = false;
    for (int i = 0; i < game->move_count; i++) {
        for (int j = 0; j < game->moves[i].clauses.count; j++) {
            const Node *clause = game->moves[i].clauses.items[j];
            loops |= clause->kind == NODE_FOR && node_has(clause, NODE_RANGE);
        }
    }
    return loops;
}

// A table stamps the options in one array. Elsewhere several positions are open at once, so each
// has a word for its small options and a part of a stack for the others.
static const char *begin_options(Fold *fold) {
    Emitter *emitter = fold->emitter;
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    const char **halves = fold->halves;
    End largest = plan->worths.high;
    fold->walk.visit = visit_for_grundy;
    fold->walk.data = halves;
    halves[1] = ")";
    if (emitter->python) {
        const char *options = translator_variable(translator, &type_integer, "options", "set()");
        halves[0] = FORMAT("%s.add(", options);
        return FORMAT("mex(%s)", options);
    }
    if (fold->gathered) {
        halves[0] = FORMAT("%s |= small_bit(", fold->gathered);
        return FORMAT("__builtin_ctzll(~(Int)%s)", fold->gathered);
    }
    if (plan->sweep.lined) {
        if (__builtin_popcount(plan->sweep.lined) < emitter->game->move_count) {
            begin_stamps(fold);
        }
        return NULL;
    }
    if (largest >= 64 && largest < MOST_STAMPS && plan_has_table(plan) &&
        (largest > MOST_SCATTERED_MOVES || loops_over_range(emitter->game))) {
        begin_stamps(fold);
        return FORMAT("least_unstamped(stamps, %s)", fold->stamp);
    }
    const char *options = translator_local_name(translator, "options");
    translator_statement(translator, "unsigned long long %s = 0", options);
    halves[0] = FORMAT(largest < 64 ? "%s |= 1ULL << (" : "%s |= option_bit(", options);
    return largest < 64
               ? FORMAT("__builtin_ctzll(~%s)", options)
               : FORMAT("mex_of_options(%s, %s)", options,
                        translator_variable(translator, &type_integer, "start", "large_count"));
}

static void visit_for_best(Emitter *emitter, const MoveRule *rule, const char *after,
                           const void *data) {
    const char *best = data;
    translator_statement(emitter->translator, "%s = %s", best,
                         larger_text(emitter, best, gain_text(emitter, rule, after)));
    if (emitter->worth == WORTH_OUTCOME && !plan_counts_moves(emitter->plan)) {
        translator_statement_if(emitter->translator, FORMAT("%s == 1", best), "return 1");
    }
}

// A lane gathers 1 for a move and 2 for a winning move.
static const char *begin_wins(Fold *fold) {
    Emitter *emitter = fold->emitter;
    Translator *translator = emitter->translator;
    bool misere = emitter->game->misere;
    const char *stuck = outcome_text(emitter, misere ? OUTCOME_WIN : OUTCOME_LOSS);
    if (fold->gathered && __builtin_popcount(fold->walk.skipped) == emitter->game->move_count) {
        return FORMAT(misere ? "%s != 1" : "%s > 1", fold->gathered);
    }
    if (fold->gathered) {
        translator_statement_if(translator, FORMAT("%s > 1", fold->gathered), "return 1");
        stuck = misere ? FORMAT("!%s", fold->gathered) : stuck;
    }
    fold->walk.visit = visit_for_win;
    fold->walk.data =
        misere ? translator_variable(translator, &type_integer, "stuck", stuck) : NULL;
    write_line_wins(emitter, fold->walk.data);
    return misere ? fold->walk.data : stuck;
}

static const char *stuck_text(Emitter *emitter) {
    const Game *game = emitter->game;
    return game->final_payoff ? translate_guard(emitter->translator, game->final_payoff)
           : game->points     ? "0"
                              : outcome_text(emitter, game->misere ? OUTCOME_WIN : OUTCOME_LOSS);
}

static const char *begin_best(Fold *fold) {
    Emitter *emitter = fold->emitter;
    Translator *translator = emitter->translator;
    if (emitter->prunes) {
        return begin_pruning(emitter, &fold->walk, stuck_text(emitter));
    }
    const char *none = fold->gathered ? lane_start(emitter) : "NO_MOVE";
    const char *best = fold->gathered
                           ? fold->gathered
                           : translator_variable(translator, &type_integer, "best", none);
    fold->walk.visit = visit_for_best;
    fold->walk.joins_halves = !emitter->python && !emitter->game->partizan &&
                              !emitter->plan->whole_sums && !emitter->plan->order.staying;
    fold->walk.data = best;
    write_queues(emitter, best);
    const char *worth = plan_counts_moves(emitter->plan)
                            ? FORMAT("%s - (%s > 0) + (%s < 0)", best, best, best) // one move more
                            : best;
    return translate_choice(translator, FORMAT("%s == %s", best, none), stuck_text(emitter), worth);
}

const char *lane_type(Emitter *emitter) {
    Interval worths = emitter->plan->worths;
    return emitter->worth == WORTH_GRUNDY
               ? "unsigned"
               : narrowest_type(interval_between(worths.low - 1, worths.high));
}

const char *lane_start(Emitter *emitter) {
    bool is_best = emitter->worth == WORTH_VALUE || emitter->worth == WORTH_OUTCOME;
    return is_best ? translate_integer(emitter->translator, emitter->plan->worths.low - 1) : "0";
}

void write_lane_fold(Emitter *emitter, const MoveRule *rule, const char *lane, const char *after,
                     const char *condition, const char *block) {
    Translator *translator = emitter->translator;
    const char *type = lane_type(emitter);
    bool is_best = emitter->worth != WORTH_WINS && emitter->worth != WORTH_GRUNDY;
    const char *text = is_best ? gain_text(emitter, rule, after)
                       : block ? FORMAT("block_bit(%s, %s)", after, block)
                       : emitter->worth == WORTH_GRUNDY
                           ? FORMAT("small_bit(%s)", after)
                           : FORMAT("%s %s", rule->again ? "1 +" : "2 -", after);
    if (!is_best && !condition) {
        translator_statement(translator, "%s |= %s", lane, text);
        return;
    }
    // In C++ a choice of the lane itself would take its address, and so let any list alias it.
    const char *gain = translator_local_name(translator, "gain");
    const char *best = translator_local_name(translator, "best");
    translator_statement(translator, "%s %s = %s, %s = %s", type, gain, text, best, lane);
    if (!is_best) {
        translator_statement(translator, "%s = %s | (%s & -(%s)(%s))", lane, best, gain, type,
                             condition);
    } else {
        const char *gains = FORMAT("%s > %s", gain, best);
        translator_statement(translator, "%s = %s ? %s : %s", lane,
                             condition ? FORMAT("(%s) & (%s)", condition, gains) : gains, gain,
                             best);
    }
}

bool is_prepaid(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    return (plan->sweep.lined || plan->sweep.queued
                ? plan->sweep.passes
                : plan->limits.position_steps) <= MOST_PREPAID_PASSES;
}

void write_position_charge(Emitter *emitter) {
    const Plan *plan = emitter->plan;
    translator_prepay(emitter->translator, is_prepaid(emitter));
    if (!pays_by_rows(emitter)) {
        double passes = plan_has_table(plan) ? plan->sweep.passes : plan->limits.position_steps;
        write_charge(emitter, (is_prepaid(emitter) ? passes : 1) + plan->store.passes);
    }
}

void write_evaluate(Emitter *emitter, const char *name, Walk lookups, bool resumes) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *sum = NULL;
    const char *parameters = bind_position(emitter, &sum);
    Fold fold = {.emitter = emitter, .walk = lookups};
    if (resumes) {
        fold.gathered = translator_local_name(translator, "gathered");
        parameters = FORMAT("%s, %s %s", parameters, lane_type(emitter), fold.gathered);
    }
    write_position_charge(emitter);
    translate_endings(translator, ending_worth, emitter);
    const char *result = lookups.defers ? begin_deferring(emitter, stuck_text(emitter))
                         : emitter->worth == WORTH_WINS   ? begin_wins(&fold)
                         : emitter->worth == WORTH_GRUNDY ? begin_options(&fold)
                                                          : begin_best(&fold);
    write_position_moves(emitter, sum, fold.walk);
    translator_prepay(translator, false);
    if (result) {
        translator_statement(translator, "return %s", result);
    } else {
        write_line_mex(emitter, fold.stamp);
    }
    translator_end_routine(translator, scope, name, "Int", parameters);
}
