// The periods of one heap, as patterns.
#include <string.h>

#include "base/numbers.h"
#include "heap/period/window.h"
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

// A period has no way to state a draw, so one ends the search for it.
static bool append_values(void *table, const Value *first, const int64_t *values, int64_t count) {
    bool done = true;
    (void)first;
    for (int64_t i = 0; done && i < count; i++) {
        done = values[i] >= 0 ? table_append(table, values[i])
                              : task_unable(((Table *)table)->task, "the game has draws");
    }
    return done;
}

static bool search_for_period(Solver *solver, Measure measure, int64_t last, HeapPeriod *found) {
    TableOrder order;
    int64_t window = 0;
    if (!order_find(solver->machine, &order) || !window_find(solver->machine, &order, &window) ||
        window == 0) {
        return !task_failed(solver->task);
    }
    Table *values = arena_allocate(&solver->arena, 1, sizeof *values);
    bool going = values && search_of(solver);
    Table table = {.task = solver->task, .bits = 16};
    // Past the end of the domain the table stops growing.
    for (int64_t count = 0; going && !found->found && count <= last && table.count == count;) {
        Range more = {count, smaller(2 * larger(count, window), last)};
        count = more.high + 1;
        going = table_reserve(&table, count) &&
                search_table(solver->search, measure, &more, 0, append_values, &table);
        *values = table;
        going = going && window_find_period(values, window, &solver->arena, found);
    }
    // The period reads the table, so its cells move to where the rest of the knowledge is.
    size_t bytes = (size_t)table.count * table.bits / 8;
    if (found->found && values && table.cells &&
        (values->cells = arena_take(&solver->arena, bytes))) {
        memcpy(values->cells, table.cells, bytes);
    } else {
        *found = (HeapPeriod){0};
    }
    table_free(&table);
    return !task_failed(solver->task);
}

bool seek_period(Solver *solver, Measure measure, int64_t last, int64_t steps) {
    Knowledge *knowledge = &solver->knowledge[measure];
    HeapPeriod *found = &knowledge->period;
    if (found->proved || found->none || last <= knowledge->examined) {
        return true;
    }
    Allowance outer = task_begin_optional_attempt(solver->task, steps);
    bool reached = knowledge->heap ? heap_find_period(knowledge->heap, last, found)
                                   : search_for_period(solver, measure, last, found);
    knowledge->examined = reached ? last : knowledge->examined;
    knowledge->periodic = pattern_of_period(found, measure);
    return task_end_attempt(solver->task, outer) && drop_refuted_guesses(solver, measure);
}

bool write_out_period(Solver *solver, Measure measure) {
    Knowledge *knowledge = &solver->knowledge[measure];
    Pattern *pattern = &knowledge->periodic;
    Text text = {.task = solver->task};
    if (knowledge->heap) {
        append_heaps_checked(&text, solver->game->state[0].variable.name, knowledge->heap);
    }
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
