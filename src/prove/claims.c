// States a claim, in any of its forms, about a situation.
#include "prove/model.h"

enum { LONGEST_PERIOD = 4096 };

static Term period_term(Model *model, const Period *period, Term heap) {
    Algebra *algebra = model->algebra;
    Logic *logic = model->logic;
    if (period->preperiod > LONGEST_PERIOD || period->period > LONGEST_PERIOD) {
        algebra_decline(algebra, "so long a period");
        return (Term){0};
    }
    algebra->largest_exact_modulus = LONGEST_PERIOD;
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, heap, 0),
                    "a negative heap");
    Term length = term_constant(algebra, period->period);
    Term remainder = term_binary(algebra, OPERATION_REMAINDER, heap, length);
    Pieces early = {0};
    Pieces late = {0};
    for (int64_t n = 0; n < period->preperiod + period->period && !task_failed(logic->task); n++) {
        Linear value = linear_constant(period->value(period->table, n));
        if (n < period->preperiod) {
            pieces_add(algebra, &early, term_compare_constant(algebra, OPERATION_EQUAL, heap, n),
                       value);
        } else {
            const Fact *alike =
                term_compare_constant(algebra, OPERATION_EQUAL, remainder, n % period->period);
            pieces_add(algebra, &late, alike,
                       linear_add(algebra->arena, value, -(n / period->period),
                                  linear_constant(period->saltus)));
        }
    }
    Term repeating = pieces_finish(algebra, &late);
    if (period->saltus != 0) {
        Term rounds = term_binary(algebra, OPERATION_DIVIDE, heap, length);
        repeating = term_sum(algebra, repeating, period->saltus, rounds);
    }
    const Fact *before = term_compare_constant(algebra, OPERATION_LESS, heap, period->preperiod);
    return term_choose(algebra, before, pieces_finish(algebra, &early), repeating);
}

static Term automaton_term(Model *model, const DigitAutomaton *automaton,
                           const Situation *situation) {
    Algebra *algebra = model->algebra;
    int count = situation->number_count;
    int *tracks = arena_allocate(algebra->arena, count + 1, sizeof *tracks);
    if (!tracks || automaton->base != model->logic->base || automaton->next[0] != 0 ||
        automaton->track_count != count + model->game->partizan) {
        algebra_decline(algebra, "that automaton");
        return (Term){0};
    }
    for (int i = 0; i < automaton->track_count; i++) {
        Term number = i < count ? situation->numbers[i] : situation->turn;
        algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, number, 0),
                        "a negative number in an automaton");
        tracks[i] = term_natural(algebra, number);
    }
    Pieces pieces = {0};
    for (int state = 0; state < automaton->state_count; state++) {
        int64_t output = automaton->output[state];
        int first = 0;
        while (automaton->output[first] != output) {
            first++;
        }
        if (first == state) {
            pieces_add(algebra, &pieces, algebra_table(algebra, automaton, tracks, output),
                       linear_constant(output));
        }
    }
    return pieces_finish(algebra, &pieces);
}

// A Grundy value `A // m`, where automata cannot divide by m, is kept as A.
static bool is_scaled(Model *model, const Node *root) {
    if (model->claim->measure != MEASURE_GRUNDY || model->game->splits ||
        root->kind != NODE_BINARY || root->operation != OPERATION_DIVIDE ||
        node_uses(root->children[1], model->game->turn)) {
        return false;
    }
    for (int i = 0; i < model->game->state_count; i++) {
        if (node_uses(root->children[1], &model->game->state[i].variable)) {
            return false;
        }
    }
    Algebra *algebra = model->algebra;
    Term divisor = translate_number(&model->translator, root->children[1], NULL);
    int64_t constant = 0;
    if (term_as_constant(divisor, &constant) && constant <= algebra->largest_exact_modulus) {
        return false;
    }
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_GREATER, divisor, 0),
                    "a divisor that is not positive");
    model->scale = divisor;
    return true;
}

static const Fact *condition(Model *model, const Formula *formula, const Situation *situation) {
    Translator *translator = &model->translator;
    return as_fact(translator, translate_truth(translator, formula->root, situation->scope));
}

static void state_outcomes(Model *model, Situation *situation) {
    const Claim *claim = model->claim;
    Logic *logic = model->logic;
    const Fact *loses = NULL;
    const Fact *draws = logic->no;
    if (claim->formula) {
        loses = condition(model, claim->formula, situation);
    } else {
        loses =
            term_compare_constant(model->algebra, OPERATION_EQUAL, situation->value, OUTCOME_LOSS);
        draws =
            term_compare_constant(model->algebra, OPERATION_EQUAL, situation->value, OUTCOME_DRAW);
    }
    situation->loses = fact_named(logic, "loses", loses);
    if (claim->draws) {
        const Fact *outer = translator_enter(&model->translator, fact_not(logic, situation->loses));
        draws = fact_unless(logic, condition(model, claim->draws, situation), situation->loses);
        model->algebra->path = outer;
    }
    situation->draws = fact_named(logic, "draws", draws);
    situation->wins = fact_not(logic, fact_or(logic, situation->loses, situation->draws));
}

void model_state_claim(Model *model, Situation *situation) {
    const Claim *claim = model->claim;
    if (claim->automaton) {
        situation->value = automaton_term(model, claim->automaton, situation);
    } else if (claim->period && situation->number_count == 1) {
        situation->value = period_term(model, claim->period, situation->numbers[0]);
    } else if (!claim->formula) {
        algebra_decline(model->algebra, "a period of such a game");
    } else if (claim->measure != MEASURE_OUTCOME) {
        const Node *root = claim->formula->root;
        root = is_scaled(model, root) ? root->children[0] : root;
        situation->value = translate_number(&model->translator, root, situation->scope);
    }
    if (claim->measure == MEASURE_OUTCOME) {
        state_outcomes(model, situation);
    }
}
