// Compares a formula with a claim that is already proved. No move enters into it.
#include "prove/counterexample.h"
#include "prove/methods.h"

static Term known_measure(Model *model) {
    Algebra *algebra = model->algebra;
    const Situation *now = &model->situations[0];
    if (model->claim->measure != MEASURE_OUTCOME) {
        return now->value;
    }
    return term_sum(algebra, term_of_fact(algebra, now->wins), -1,
                    term_of_fact(algebra, now->draws));
}

static Term outcome_from(Model *model, Term measure) {
    Algebra *algebra = model->algebra;
    if (model->claim->measure == MEASURE_OUTCOME) {
        return measure;
    }
    Term wins =
        term_of_fact(algebra, term_compare_constant(algebra, OPERATION_GREATER, measure, 0));
    if (model->claim->measure == MEASURE_GRUNDY) {
        return wins;
    }
    const Fact *draws = term_compare_constant(algebra, OPERATION_EQUAL, measure, 0);
    return term_sum(algebra, wins, -1, term_of_fact(algebra, draws));
}

bool prove_by_comparison(Model *model, const Rival *rival, Arena *arena, Proof *proof) {
    Algebra *algebra = model->algebra;
    Logic *logic = model->logic;
    Symbolic value;
    if (!model_build_comparison(model, rival->formula, &value)) {
        return false;
    }
    Term truth = known_measure(model);
    Term expected = truth;
    if (rival->condition) {
        truth = outcome_from(model, truth);
        expected = term_of_fact(
            algebra, term_compare_constant(algebra, OPERATION_EQUAL, truth, rival->outcome));
    }
    const Fact *same =
        term_compare(algebra, OPERATION_EQUAL, as_number(&model->translator, value), expected);
    Step step = {.broken = truth_exactly(fact_unless(logic, model->present, same))};
    if (!model_is_faultless(model, logic->yes)) {
        return false;
    }
    if (model_excludes(model, "they differ", step.broken.may)) {
        Text text = {.task = logic->task};
        text_append(&text, "The formula agrees with that pattern at every position.\n");
        return proof_complete(proof, model, &text, arena);
    }
    step.candidate = truth;
    step.fits = truth_exactly(logic->yes);
    proof->method = "automata";
    proof->explanation = "the formula could not be shown to equal a proved pattern";
    return !task_failed(logic->task) && find_counterexample(model, &step, NULL, arena, proof);
}
