#include "discover/population.h"

#include <math.h>

#include "base/effort.h"
#include "base/numbers.h"

enum {
    SPECIMEN_STEPS = 40,   // for keeping one, apart from its search
    INTERPRETED_STEP = 2,  // a step of many small interpreted searches takes as long as so many
    RETRY_FACTOR = 3,      // a search that was given up is repeated with so many times the steps
    ENUMERATION_PARTS = 8, // one small draft may take this fraction of the enumeration's steps
    MOST_SKIPPED = 3,      // an enumeration pauses after so many in a row that are too costly
};

Population *discovery_population(Discovery *discovery) {
    Task *task = discovery->task;
    if (!discovery->population) {
        Population *population = memory_allocate(task, 1, sizeof *population);
        if (population) {
            Draft *draft = population->draft = discovery_draft(discovery);
            draft->sampler.numbers = &discovery->constants.numbers;
            population->discovery = discovery;
            population->arena.task = population->keys.task = task;
            population->rows = dataset_start(&discovery->layout);
            population->enumeration = (Enumeration){
                draft, !draft->is_input && discovery->layout.game->partizan, .few_letters = true};
        }
        discovery->population = population;
    }
    return discovery->population;
}

void population_destroy(Population *population) {
    if (population) {
        arena_free(&population->arena);
        key_set_free(&population->keys);
        VECTOR_FREE(&population->specimens);
        dataset_clear(&population->rows);
        enumeration_free(&population->enumeration);
        memory_free(population);
    }
}

int population_class(const Population *population, int64_t result) {
    int found = 0;
    while (found < smaller(population->class_count, RESULT_CLASSES - 1) &&
           population->classes[found] != result) {
        found++;
    }
    return found;
}

int64_t specimen_result(const Population *population, const Specimen *specimen) {
    return specimen->end_row > specimen->first_row
               ? population->rows.results.items[specimen->end_row - 1]
               : RESULT_UNKNOWN;
}

void specimen_row(const Population *population, const Specimen *specimen, Value *row) {
    const Draft *draft = population->draft;
    Position position = {specimen->values + (draft->state - draft->values), 1, specimen->turn};
    make_row(&population->discovery->layout, specimen->values, &position, row);
}

bool specimen_load(Population *population, const Specimen *specimen) {
    Draft *draft = population->draft;
    arena_release(&draft->arena, (ArenaMark){0});
    draft->turn = specimen->turn;
    return draft_load(draft, specimen->values);
}

static bool encode_draft(const Draft *draft, Bytes *key) {
    bool done = VECTOR_PUSH(draft->task, key, (uint8_t)draft->turn);
    for (int i = 0; done && i < draft->count; i++) {
        const DraftVariable *variable = &draft->variables[i];
        done = !variable->is_free ||
               value_encode(draft->task, key, WIDTH_64, variable->declaration->variable.type,
                            draft->values[i]);
    }
    return done;
}

bool population_knows(Population *population, bool *knows) {
    Bytes key = {0};
    bool done = encode_draft(population->draft, &key);
    int64_t index = done ? key_set_find(&population->keys, key.items, key.count) : -1;
    *knows = index >= 0 && population->specimens.items[index].is_solved;
    VECTOR_FREE(&key);
    return done;
}

// The index of the draft's specimen, which it adds if it is new; -1 on failure.
static int64_t find_specimen(Population *population) {
    Draft *draft = population->draft;
    Bytes key = {0};
    bool done = encode_draft(draft, &key);
    int64_t index = done ? key_set_find(&population->keys, key.items, key.count) : -1;
    if (done && index < 0) {
        Specimen specimen = {draft_copy_values(draft, &population->arena), .turn = draft->turn};
        done = specimen.values && draft_extent(draft, &specimen.extent) &&
               task_charge(draft->task, SPECIMEN_STEPS) &&
               VECTOR_RESERVE(draft->task, &population->specimens, population->specimens.count + 1);
        index = done ? key_set_add(&population->keys, key.items, key.count, NULL) : -1;
        if (index >= 0) {
            population->specimens.items[population->specimens.count++] = specimen;
            population->unsolved_count++;
        }
    }
    VECTOR_FREE(&key);
    return index;
}

void population_count_rows(Population *population, const Specimen *specimen) {
    for (int64_t row = specimen->first_row; row < specimen->end_row; row++) {
        int64_t result = population->rows.results.items[row];
        int found = population_class(population, result);
        population->classes[found] = result;
        population->class_rows[found]++;
        population->class_count = (int)larger(population->class_count, found + 1);
    }
}

Attempt population_solve(Population *population, int64_t steps, int64_t *index) {
    Discovery *discovery = population->discovery;
    Task *task = discovery->task;
    *index = find_specimen(population);
    if (*index < 0) {
        return ATTEMPT_FAILED;
    }
    Specimen *specimen = &population->specimens.items[*index];
    if (specimen->is_solved || specimen->steps == ENDLESS_STEPS) {
        return ATTEMPT_REPEATED;
    }
    if (specimen->steps > steps / RETRY_FACTOR) {
        return ATTEMPT_UNFINISHED;
    }
    Arena *scratch = machine_scratch(population->draft->machine);
    ArenaMark mark = arena_mark(scratch);
    int64_t start = task_steps(task);
    int64_t price = search_is_compiled(discovery->reference.search) ? 1 : INTERPRETED_STEP;
    // The first searches also test `canon`.
    int64_t testing = discovery->layout.game->canon ? 2 * CANON_DOMAIN_STEPS / (*index + 1) : 0;
    Allowance outer = task_begin_attempt(task, steps / price + testing + 1);
    if (population->is_endless) {
        search_expect_endless_play(discovery->reference.search, steps);
    }
    specimen->first_row = dataset_count(&population->rows);
    specimen->is_solved = solve_draft(discovery, population->draft, &population->rows);
    specimen->end_row = dataset_count(&population->rows);
    bool rules_fail = task_is_invalid(task);
    specimen->overflows = task->error.failure == FAILURE_OVERFLOW;
    task_spend(task, (price - 1) * (task_steps(task) - start));
    specimen->steps = specimen->is_solved ? task_steps(task) - start
                      : rules_fail        ? ENDLESS_STEPS
                                          : steps;
    population->unsolved_count -= specimen->is_solved || rules_fail;
    population_count_rows(population, specimen);
    (void)discovery_forgive(discovery);
    arena_release(scratch, mark);
    if (!task_end_attempt(task, outer)) {
        return ATTEMPT_FAILED;
    }
    return rules_fail                                     ? ATTEMPT_REPEATED
           : !population_probe_play(population, specimen) ? ATTEMPT_FAILED
           : specimen->is_solved                          ? ATTEMPT_SOLVED
                                                          : ATTEMPT_UNFINISHED;
}

// Gives FLOW_STOP where no next draft comes within the steps.
static Flow enumerate_one(Population *population, int64_t steps) {
    Discovery *discovery = population->discovery;
    Allowance outer = task_begin_attempt(discovery->task, steps);
    Flow flow = enumeration_next(&population->enumeration);
    (void)discovery_forgive(discovery);
    return !task_end_attempt(discovery->task, outer) ? FLOW_FAILED
           : flow == FLOW_CONTINUE                   ? flow
                                                     : FLOW_STOP;
}

bool population_enumerate(Population *population, int64_t rows, int64_t steps) {
    Task *task = population->discovery->task;
    int64_t last_step = task_steps(task) + steps;
    int64_t last_row = dataset_count(&population->rows) + rows;
    for (int skipped = 0; (skipped < MOST_SKIPPED || population->is_endless) &&
                          !population->enumeration.exhausted && task_steps(task) < last_step &&
                          dataset_count(&population->rows) < last_row;) {
        int64_t share = population->is_endless ? steps / rows : steps / ENUMERATION_PARTS;
        int64_t index = 0;
        Flow flow = enumerate_one(population, steps / ENUMERATION_PARTS);
        Attempt attempt = flow == FLOW_CONTINUE ? population_solve(population, share, &index)
                          : flow == FLOW_STOP   ? ATTEMPT_UNFINISHED
                                                : ATTEMPT_FAILED;
        if (attempt == ATTEMPT_FAILED) {
            return false;
        }
        skipped = attempt == ATTEMPT_UNFINISHED ? skipped + 1 : 0;
    }
    return true;
}

double population_usual_bulk(const Population *population) {
    double logarithms = 0;
    double count = 0;
    for (int64_t i = 0; i < population->specimens.count; i++) {
        const Specimen *specimen = &population->specimens.items[i];
        if (specimen->is_solved && !specimen->is_presumed) {
            logarithms += log(1 + specimen->extent.bulk);
            count++;
        }
    }
    return exp(logarithms / fmax(count, 1));
}

const Specimen *population_smallest_open(const Population *population) {
    const Specimen *smallest = NULL;
    for (int64_t i = 0; i < population->specimens.count; i++) {
        const Specimen *specimen = &population->specimens.items[i];
        if (specimen_is_open(specimen) &&
            (!smallest || specimen->extent.bulk < smallest->extent.bulk)) {
            smallest = specimen;
        }
    }
    return smallest;
}

bool population_persist(Population *population, int64_t steps) {
    Task *task = population->discovery->task;
    int64_t last_step = task_steps(task) + steps;
    Attempt attempt = ATTEMPT_SOLVED;
    while (attempt == ATTEMPT_SOLVED && !population->is_endless && task_steps(task) < last_step) {
        int64_t left = last_step - task_steps(task);
        int64_t index = 0;
        const Specimen *smallest = population_smallest_open(population);
        if (!smallest) {
            return true;
        }
        attempt = task_charge(task, population->specimens.count / 8) &&
                          specimen_load(population, smallest)
                      ? population_solve(population, left, &index)
                      : ATTEMPT_FAILED;
    }
    return attempt != ATTEMPT_FAILED;
}
