// The periods of one heap, as patterns.
#include "rules/expression.h"
#include "solver/knowledge.h"

Pattern pattern_of_period(const HeapPeriod *found, Measure measure) {
    return (Pattern){.basis = !found->found   ? BASIS_UNKNOWN
                              : found->proved ? BASIS_PROVED
                                              : BASIS_CONJECTURED,
                     .claim = {.measure = measure, .period = found->found ? &found->period : NULL},
                     .method = found->method,
                     .explanation = found->reason};
}

void append_heaps_checked(Text *text, const char *name, const Heap *heap) {
    if (heap_count(heap) > 0) {
        text_append(text, name);
        text_append(text, " = 0..");
        text_append_count(text, heap_count(heap) - 1);
    }
}

bool seek_period(Solver *solver, Measure measure, int64_t last, int64_t steps) {
    Knowledge *knowledge = &solver->knowledge[measure];
    HeapPeriod *found = &knowledge->period;
    if (found->proved || found->none || last <= knowledge->examined) {
        return true;
    }
    Allowance outer = task_begin_optional_attempt(solver->task, steps);
    bool reached = heap_find_period(knowledge->heap, last, found);
    knowledge->examined = reached ? last : knowledge->examined;
    knowledge->periodic = pattern_of_period(found, measure);
    return task_end_attempt(solver->task, outer) && drop_refuted_guesses(solver, measure);
}

bool write_out_period(Solver *solver, Measure measure) {
    Knowledge *knowledge = &solver->knowledge[measure];
    Pattern *pattern = &knowledge->periodic;
    if (!knowledge->heap) {
        return true;
    }
    const char *name = solver->game->state[0].variable.name;
    Text text = {.task = solver->task};
    append_heaps_checked(&text, name, knowledge->heap);
    pattern->checked = text_finish(&text, &solver->arena);
    return pattern->checked &&
           claim_write_period(solver->game, &pattern->claim, MOST_FORMULA_NUMBERS);
}

bool solver_heap_statistics(Solver *solver, Measure measure, HeapStatistics *statistics) {
    const Heap *heap = solver->knowledge[measure].heap;
    *statistics = (HeapStatistics){0};
    return !heap || heap_statistics(heap, statistics);
}

bool claim_write_period(Game *game, Claim *claim, int64_t most_numbers) {
    Arena arena = {.task = game->task};
    bool zeros = claim->measure == MEASURE_OUTCOME;
    if (claim->period && !claim->formula) {
        const char *name = game->state[0].variable.name;
        claim->formula = formula_create(
            game, period_expression(&arena, claim->period, name, zeros, most_numbers), zeros);
    }
    arena_free(&arena);
    return !task_failed(game->task);
}
