// States a claim, in any of its forms, about a situation.
#include "prove/model.h"

enum { LONGEST_PERIOD = 1 << 19 };

// A piece for each output of a table.
static Term table_term(Model *model, const DigitAutomaton *table, const Situation *situation) {
    Algebra *algebra = model->algebra;
    int count = situation->number_count;
    int *tracks = arena_allocate(algebra->arena, count + 1, sizeof *tracks);
    if (!tracks || table->base != model->logic->base || table->next[0] != 0 ||
        table->track_count != count + model->game->partizan) {
        algebra_decline(algebra, "that automaton");
        return (Term){0};
    }
    for (int i = 0; i < table->track_count; i++) {
        Term number = i < count ? situation->numbers[i] : situation->turn;
        algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, number, 0),
                        "a negative number in an automaton");
        tracks[i] = term_natural(algebra, number);
    }
    Pieces pieces = {0};
    for (int state = 0; state < table->state_count && !task_failed(model->logic->task); state++) {
        int64_t output = table->output[state];
        int64_t seen = 0;
        while (seen < pieces.count && pieces.items[seen].value.constant != output) {
            seen++;
        }
        if (seen == pieces.count) {
            pieces_add(algebra, &pieces, algebra_table(algebra, table, tracks, output),
                       linear_constant(output));
        }
    }
    return pieces_finish(algebra, &pieces);
}

// Less `saltus * (n // period)` the values repeat exactly, and a table can read them off.
static Term period_term(Model *model, const Period *period, const Situation *situation) {
    Algebra *algebra = model->algebra;
    int64_t count = period->preperiod + period->period;
    int base = model->logic->base;
    if (count > LONGEST_PERIOD || base == FIBONACCI_NUMERATION) {
        algebra_decline(algebra, "so long a period");
        return (Term){0};
    }
    BlankTable blank = table_create(model->logic, 1, count);
    if (!blank.table) {
        return (Term){0};
    }
    for (int64_t n = 0; n < count; n++) {
        blank.output[n] =
            linear_add(algebra->arena, linear_constant(period->value(period->table, n)),
                       -(n / period->period), linear_constant(period->saltus))
                .constant;
    }
    for (int64_t n = 0; n < count * base; n++) {
        blank.next[n] = (int32_t)(n < count ? n : period->preperiod + (n - count) % period->period);
    }
    Term repeating = table_term(model, blank.table, situation);
    if (period->period <= algebra->largest_exact_modulus) {
        model->translator.modulus = period->period;
    }
    if (period->saltus == 0) {
        return repeating;
    }
    Term rounds = term_binary(algebra, OPERATION_DIVIDE, situation->numbers[0],
                              term_constant(algebra, period->period));
    return term_sum(algebra, repeating, period->saltus, rounds);
}

// A Grundy value `A // m`, where automata cannot divide by m, is kept as A.
static bool is_scaled(Model *model, const Node *root) {
    if (model->purpose != PURPOSE_INDUCTION || model->claim->measure != MEASURE_GRUNDY ||
        model->game->splits || root->kind != NODE_BINARY || root->operation != OPERATION_DIVIDE ||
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
    if (term_as_constant(divisor, &constant)) {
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

Claim claim_in_one_form(const Claim *claim) {
    if (claim->period) {
        return (Claim){.measure = claim->measure, .period = claim->period};
    }
    return claim->automaton ? (Claim){.measure = claim->measure, .automaton = claim->automaton}
                            : *claim;
}

void model_state_claim(Model *model, Situation *situation) {
    const Claim *claim = model->claim;
    if (!claim->formula && model->translator.view != VIEW_INTEGERS) {
        algebra_decline(model->algebra, "a table of such a game");
    } else if (claim->automaton) {
        situation->value = table_term(model, claim->automaton, situation);
    } else if (claim->period && situation->number_count == 1) {
        situation->value = period_term(model, claim->period, situation);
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
