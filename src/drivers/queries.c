// The functions that `print` calls, each made from the one that solves a position.
#include <inttypes.h>
#include <string.h>

#include "drivers/emitter.h"

Worth driver_worth(const Plan *plan, const Game *game) {
    const Claim *claim = &plan->pattern.claim;
    if (plan->measure != MEASURE_OUTCOME) {
        return plan->measure == MEASURE_GRUNDY ? WORTH_GRUNDY : WORTH_VALUE;
    }
    if (plan->method != METHOD_PATTERN) {
        bool searches = plan_searches(plan) && !plan->may_repeat;
        return searches || plan->method == METHOD_RETROGRADE || plan_counts_moves(plan) ||
                       game_has_draw_ending(game)
                   ? WORTH_OUTCOME
                   : WORTH_WINS;
    }
    return !claim->formula || claim->draws         ? WORTH_OUTCOME
           : limits_ask(&plan->limits, QUERY_WINS) ? WORTH_WINS
                                                   : WORTH_LOSES;
}

void name_queries(Emitter *emitter) {
    const Limits *limits = &emitter->plan->limits;
    emitter->worth =
        emitter->plan->may_repeat ? WORTH_OUTCOME : driver_worth(emitter->plan, emitter->game);
    Query own = (Query)emitter->worth;
    for (Query query = 0; query < QUERY_KINDS; query++) {
        if (query == own || limits_ask(limits, query) ||
            (query == QUERY_LOSES && limits_ask(limits, QUERY_COUNT_LOSING))) {
            emitter->queries[query] =
                translator_global_name(emitter->translator, query_name(query));
        }
    }
    emitter->solve = own < QUERY_KINDS ? emitter->queries[own]
                                       : translator_global_name(emitter->translator, "outcome");
}

const char *query_call(Emitter *emitter, Query query, const char *const *arguments) {
    int count = query == QUERY_COUNT_LOSING ? 2 : emitter->game->state_count;
    const char *list = arguments[0];
    for (int i = 1; i < count + emitter->game->partizan; i++) {
        list = FORMAT("%s, %s", list, arguments[i]);
    }
    // The limits may show that a query is never reached.
    const char *name = emitter->queries[query];
    if (emitter->query_leaves_lists[query]) {
        translator_note_allocation(emitter->translator);
    }
    return name ? FORMAT("%s(%s)", name, list) : "never()";
}

// The condition that a worth, which is a call or in brackets, means an outcome.
static const char *means(Emitter *emitter, const char *worth, Query outcome) {
    if (emitter->worth == WORTH_OUTCOME || emitter->worth == WORTH_VALUE) {
        return FORMAT("%s %s 0", worth,
                      outcome == QUERY_WINS    ? ">"
                      : outcome == QUERY_LOSES ? "<"
                                               : "==");
    }
    if (outcome == QUERY_DRAWS) {
        return FORMAT("0 * %s", worth);
    }
    if (emitter->worth == WORTH_GRUNDY) {
        return FORMAT("%s %s 0", worth, outcome == QUERY_WINS ? "!=" : "==");
    }
    bool agrees = (emitter->worth == WORTH_WINS) == (outcome == QUERY_WINS);
    return agrees ? worth : translate_negation(emitter->translator, worth);
}

static const char *solved(Emitter *emitter, const Operand *position) {
    return FORMAT("%s(%s)", emitter->solve, translate_arguments(emitter->translator, position));
}

static void write_outcome_test(Emitter *emitter, Query query) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_state(translator);
    translator_statement(translator, "return %s",
                         means(emitter, solved(emitter, translator_position(translator)), query));
    translator_end_routine(translator, scope, emitter->queries[query], "Int", parameters);
}

static void write_length(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_state(translator);
    const char *worth = translator_variable(translator, &type_integer, "worth",
                                            solved(emitter, translator_position(translator)));
    if (emitter->hosted) {
        translator_statement(translator, "REQUIRE(%s)", worth); // a draw has no length
    }
    translator_statement(translator, "return %s - %s(%s)",
                         translate_integer(translator, emitter->plan->horizon),
                         emitter->python ? "abs" : "absolute", worth);
    translator_end_routine(translator, scope, emitter->queries[QUERY_LENGTH], "Int", parameters);
}

typedef struct {
    const char *total;
    const char *stuck; // NULL, or the variable that says that there is no move
} Count;

static void visit_counting(Emitter *emitter, const MoveRule *rule, const char *after,
                           const void *data) {
    Translator *translator = emitter->translator;
    const Count *count = data;
    bool is_xor = !emitter->plan->whole_sums && rule->parts && strstr(after, " ^ ");
    const char *wins = emitter->worth == WORTH_VALUE
                           ? FORMAT("%s > 0", gain_text(emitter, rule, after))
                           : means(emitter, is_xor ? FORMAT("(%s)", after) : after,
                                   rule->again ? QUERY_WINS : QUERY_LOSES);
    const char *ways = translate_ways(translator, rule);
    const Usage *usage = &emitter->plan->limits.usage;
    if (may_overflow(emitter, usage->answers[QUERY_COUNT_WINNING_MOVES])) {
        translator_statement_if(translator, wins, "%s = checked_add(%s, %s)", count->total,
                                count->total, ways);
    } else {
        translator_statement_if(translator, wins, "%s += %s", count->total, ways);
    }
    if (count->stuck) {
        translator_statement(translator, "%s = 0", count->stuck);
    }
}

// Defines a function that counts the winning moves as the user would make them, before `canon`.
// With `tells_stuck` it gives -1 for a position that has no move, and may be given a canonical one.
static void write_counter(Emitter *emitter, const char *name, bool tells_stuck) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters =
        (tells_stuck ? translator_bind_state : translator_bind_asked_state)(translator);
    translate_endings(translator, NULL, NULL);
    if (emitter->plan->packing.kind == PACKING_SUBLIST) { // so that all options share one pool
        translator_statement(translator, "%s", solved(emitter, translator_position(translator)));
    }
    Count count = {.total = translator_variable(translator, &type_integer, "total", "0")};
    count.stuck = tells_stuck ? translator_variable(translator, &type_integer, "stuck", "1") : NULL;
    write_moves(emitter, (Walk){.of_state = solved,
                                .of_key = emitter->worth == WORTH_OUTCOME ? "searched_outcome"
                                                                          : "searched_value",
                                .visit = visit_counting,
                                .data = &count,
                                .others = empty_sum(emitter)});
    translator_statement(translator, "return %s",
                         tells_stuck ? FORMAT("%s - %s", count.total, count.stuck) : count.total);
    translator_end_routine(translator, scope, name, "Int", parameters);
}

// The integers of a state as a sorted list.
static const char *sorted_state(Emitter *emitter, const Operand *state) {
    const char *values[MOST_STATE_VARIABLES];
    const Type *types[MOST_STATE_VARIABLES];
    for (int i = 0; i < emitter->game->state_count; i++) {
        values[i] = state[i].text;
        types[i] = &type_integer;
    }
    return FORMAT(emitter->python ? "sorted(%s)" : "sorted_list(\"i\", %s.list)",
                  translate_pack(emitter->translator, values, types, emitter->game->state_count));
}

// Rules may state moves only for integers that are in order, and leave the ordering to `canon`. A
// position that has no move then has those of its canonical form, as it does for the solver.
static void write_count_winning_moves(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    const char *name = emitter->queries[QUERY_COUNT_WINNING_MOVES];
    if (counts_on_words(emitter)) {
        write_count_on_words(emitter, write_counter);
        return;
    }
    if (!game->canon || game->state_count == 1 || !game_has_integer_state(game)) {
        write_counter(emitter, name, false);
        return;
    }
    const char *counter = translator_global_name(translator, "count_in_order");
    write_counter(emitter, counter, true);
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    const Operand *state = translator_position(translator);
    const Operand *ordered = translate_canon(translator);
    const char *total =
        translator_variable(translator, &type_integer, "total",
                            FORMAT("%s(%s)", counter, translate_arguments(translator, state)));
    const char *before = sorted_state(emitter, state);
    const char *reorders =
        FORMAT(emitter->python ? "%s < 0 and %s == %s" : "%s < 0 && !compare_integers(%s, %s)",
               total, before, sorted_state(emitter, ordered));
    translator_statement_if(translator, reorders, "%s = %s(%s)", total, counter,
                            translate_arguments(translator, ordered));
    translator_statement(translator, "return %s", larger_text(emitter, total, "0"));
    translator_end_routine(translator, scope, name, "Int", parameters);
}

// Adds `weight` times the losses of first..last to a total.
static void write_loss_loop(Emitter *emitter, const char *total, const char *weight,
                            const char *first, const char *last, const char *turn) {
    Translator *translator = emitter->translator;
    Scope loop = translator_open(translator);
    const char *mark = write_mark(emitter, emitter->solve);
    const char *heap = translator_open_count(translator, emitter->game->state[0].variable.name,
                                             first, last, false);
    const Operand position[] = {{.text = heap}, {.text = turn}};
    translator_statement(translator, "%s += %s%s(%s)", total, weight, emitter->queries[QUERY_LOSES],
                         translate_arguments(translator, position));
    write_release(emitter, mark);
    write_charge(emitter, 1);
    translator_close(translator, loop);
}

// With a period, the whole laps at the end of the range are counted by one of them.
static void write_count_losing(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    const Period *known = plan->method == METHOD_PATTERN ? plan->pattern.claim.period : NULL;
    Scope scope = translator_begin_function(translator);
    const char *names[] = {"low", "high", "turn"};
    const char *parameters = "";
    for (int i = 0; i < 2 + emitter->game->partizan; i++) {
        names[i] = translator_local_name(translator, names[i]);
        parameters = FORMAT("%s%s%s", parameters, i > 0 ? ", " : "",
                            translate_declarator(translator, &type_integer, names[i]));
    }
    const char *total = translator_variable(translator, &type_integer, "total", "0");
    const char *last = names[1];
    if (plan->method == METHOD_WINDOW || (known && known->saltus == 0)) {
        const char *period = known ? FORMAT("%" PRId64, known->period) : "period";
        if (!known) {
            translator_statement_if(translator, FORMAT("%s <= %s", names[0], names[1]), "%s(%s)",
                                    emitter->solve, names[1]);
        }
        const char *start = known ? FORMAT("%" PRId64, known->preperiod) : "period_start";
        const char *laps =
            translator_variable(translator, &type_integer, "laps",
                                FORMAT("whole_laps(%s, %s, %s)",
                                       larger_text(emitter, names[0], start), names[1], period));
        Scope block = translator_open(translator);
        translator_open_if(translator, laps);
        write_loss_loop(emitter, total, FORMAT("%s * ", laps), FORMAT("%s - %s + 1", last, period),
                        last, names[2]);
        translator_close(translator, block);
        last = FORMAT("%s - %s * %s", last, laps, period);
    }
    write_loss_loop(emitter, total, "", names[0], last, names[2]);
    translator_statement(translator, "return %s", total);
    translator_end_routine(translator, scope, emitter->queries[QUERY_COUNT_LOSING], "Int",
                           parameters);
}

void write_queries(Emitter *emitter) {
    for (Query query = QUERY_WINS; query <= QUERY_DRAWS; query++) {
        if (emitter->queries[query] && emitter->queries[query] != emitter->solve) {
            write_outcome_test(emitter, query);
        }
    }
    if (plan_counts_moves(emitter->plan) && !emitter->plan->has_reserve) {
        write_length(emitter);
    }
    if (emitter->queries[QUERY_COUNT_WINNING_MOVES]) {
        write_count_winning_moves(emitter);
    }
    if (emitter->queries[QUERY_COUNT_LOSING]) {
        write_count_losing(emitter);
    }
    for (Query query = 0; query < QUERY_KINDS; query++) {
        emitter->query_leaves_lists[query] =
            emitter->queries[query] && leaves_lists(emitter, emitter->queries[query]);
    }
}
