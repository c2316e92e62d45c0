// The periods of one heap, as patterns.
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
    bool zeros = measure == MEASURE_OUTCOME;
    if (pattern->claim.period && !pattern->claim.formula &&
        period_formula(&text, pattern->claim.period, name, zeros, MOST_FORMULA_NUMBERS) &&
        !text.failed) {
        pattern->claim.formula = formula_parse(solver->game, text.bytes, zeros);
    }
    text_free(&text);
    return pattern->checked && !task_failed(solver->task);
}

bool solver_heap_statistics(Solver *solver, Measure measure, HeapStatistics *statistics) {
    const Heap *heap = solver->knowledge[measure].heap;
    *statistics = (HeapStatistics){0};
    return !heap || heap_statistics(heap, statistics);
}
