// A solver's life, and keeping its knowledge in step with the parameters.
#include "base/effort.h"
#include "base/numbers.h"
#include "boards/regions/regions.h"
#include "positions/parameters.h"
#include "solver/planned.h"
#include "solver/strips.h"

void solver_drop_plans(Solver *solver) {
    for (int i = 0; i < MEASURE_KINDS; i++) {
        planned_destroy(solver->planned[i]);
        solver->planned[i] = NULL;
    }
}

static void forget(Solver *solver) {
    for (int i = 0; i < MEASURE_KINDS; i++) {
        if (solver->knowledge[i].heap) {
            heap_close(solver->knowledge[i].heap);
        }
        solver->knowledge[i] = (Knowledge){.periodic.basis = BASIS_UNKNOWN};
        explorer_destroy(solver->findings[i][SCOPE_INSTANCE].explorer);
        solver->findings[i][SCOPE_INSTANCE] = (Finding){.pattern.basis = BASIS_UNKNOWN};
    }
    regions_destroy(solver->regions);
    solver->regions = NULL;
    arena_free(&solver->arena);
}

Solver *solver_create(Machine *machine, const SolverOptions *options) {
    Task *task = machine_task(machine);
    Solver *solver = memory_allocate(task, 1, sizeof *solver);
    if (!solver) {
        return NULL;
    }
    *solver = (Solver){.machine = machine,
                       .game = machine_game(machine),
                       .task = task,
                       .options = *options,
                       .revision = -1,
                       .arena = {.task = task},
                       .lasting_arena = {.task = task},
                       .next_review = EARLY_DUE_STEPS,
                       .guess_due = ENDLESS_STEPS};
    for (int i = 0; i < MEASURE_KINDS * SCOPE_KINDS; i++) {
        solver->findings[i / SCOPE_KINDS][i % SCOPE_KINDS].pattern.basis = BASIS_UNKNOWN;
    }
    return solver;
}

void solver_destroy(Solver *solver) {
    if (!solver) {
        return;
    }
    forget(solver);
    solver_drop_plans(solver);
    if (solver->search) {
        search_destroy(solver->search);
    }
    for (int i = 0; i < MEASURE_KINDS * SCOPE_KINDS; i++) {
        explorer_destroy(solver->findings[i / SCOPE_KINDS][i % SCOPE_KINDS].explorer);
    }
    strip_solver_destroy(solver->strip);
    answer_seeker_destroy(solver->seeker);
    arena_free(&solver->lasting_arena);
    memory_free(solver);
}

bool solver_has_guessed(const Solver *solver) {
    return solver->basis == BASIS_CONJECTURED;
}

const Error *solver_overflow(const Solver *solver) {
    return solver->overflow.failure == FAILURE_OVERFLOW ? &solver->overflow : NULL;
}

Basis solver_take_basis(Solver *solver) {
    Basis basis = solver->basis;
    solver->basis = BASIS_COMPUTED;
    solver->overflow.failure = FAILURE_NONE;
    solver->earlier_steps = solver->exact_steps;
    solver->guess_due = ENDLESS_STEPS;
    solver->guess_count = 0;
    return basis;
}

bool solver_audit_canon(Solver *solver, Measure measure, const Position *position,
                        const int64_t *result, int64_t steps) {
    return search_of(solver) &&
           search_audit_canon(solver->search, measure, position, result, steps);
}

bool solver_found_repetition(const Solver *solver) {
    return solver->search && search_found_repetition(solver->search);
}

bool solver_has_all_parameters(Solver *solver) {
    for (int i = 0; i < solver->game->parameter_count; i++) {
        if (solver->game->parameters[i].in_rules && !machine_has_parameter(solver->machine, i)) {
            return false;
        }
    }
    return true;
}

// Input is checked as it is read, but the default or the domain of a `param` may depend on it.
static bool check_parameters(Solver *solver) {
    bool fits = true;
    for (int i = 0; fits && i < solver->game->parameter_count; i++) {
        const Declaration *parameter = &solver->game->parameters[i];
        if (parameter->origin == ORIGIN_PARAM && parameter->in_rules &&
            !parameter_fits(solver->machine, i, &fits)) {
            return false;
        }
    }
    solver->off_domain = !fits;
    return true;
}

Knowledge *knowledge_of(Solver *solver, Measure measure) {
    if (solver->revision != machine_revision(solver->machine)) {
        if (!check_parameters(solver)) {
            return NULL;
        }
        solver->revision = machine_revision(solver->machine);
        solver->revision_count++;
        forget(solver);
    }
    Knowledge *knowledge = &solver->knowledge[measure];
    if (!knowledge->heap_tried && measure != MEASURE_VALUE && solver_has_all_parameters(solver)) {
        HeapOptions options = {.plain = solver->options.plain,
                               .threads = solver->options.threads,
                               .checkpoint = solver->options.checkpoint};
        if (!heap_open(solver->machine, measure, &options, &knowledge->heap)) {
            return NULL;
        }
        const Heap *other =
            solver->knowledge[measure == MEASURE_GRUNDY ? MEASURE_OUTCOME : MEASURE_GRUNDY].heap;
        if (knowledge->heap && other) {
            heap_borrow(knowledge->heap, other);
        }
    }
    knowledge->heap_tried = true;
    if (!knowledge->heap && solver->options.checkpoint) {
        task_record(
            solver->task, FAILURE_INVALID, NOWHERE,
            "--checkpoint needs a game of one heap with a known shape, such as a subtraction "
            "or octal game");
        return NULL;
    }
    return knowledge;
}

Search *search_of(Solver *solver) {
    if (!solver->search) {
        solver->search =
            search_create(solver->machine,
                          &(SearchOptions){.plain = solver->options.plain,
                                           .compiles_at_once = solver->options.compiles_at_once});
    }
    if (solver->search) {
        search_expect(solver->search, solver->cases_left / larger(solver->case_number, 1));
    }
    return solver->search;
}

void solver_set_offer_handler(Solver *solver, OfferResult (*handler)(void *data, Offer offer),
                              void *data) {
    solver->offer_handler = handler;
    solver->offer_data = data;
}

BoardKind solver_board(Solver *solver, const Position *position, int64_t steps_in_vain) {
    if (!solver->search || !search_find_board(solver->search, position, steps_in_vain)) {
        return NO_BOARD;
    }
    return search_boards_stay_whole(solver->search) ? WHOLE_BOARD : SPLITTING_BOARD;
}

Offer solver_offer(const Solver *solver, int64_t steps, bool is_optional) {
    return (Offer){steps, solver->exact_steps + solver->counting_steps, is_optional,
                   solver->search && search_has_met_cycle(solver->search),
                   .may_meet_board = solver->search && search_may_find_board(solver->search)};
}

bool offer_steps(Solver *solver, Offer offer) {
    if (!solver->offer_handler) {
        return false;
    }
    OfferResult result = solver->offer_handler(solver->offer_data, offer);
    if (result == OFFER_FINISHED) {
        task_record(solver->task, FAILURE_LIMIT, NOWHERE, "the case is answered already");
    }
    return result != OFFER_DECLINED;
}

// Cases that share what was solved say nothing about the work to come.
void solver_expect_cases(Solver *solver, int64_t number, int64_t count) {
    solver->case_number = number;
    solver->case_count = count;
    for (int i = 0; i < solver->game->parameter_count; i++) {
        const Declaration *parameter = &solver->game->parameters[i];
        if (parameter->origin == ORIGIN_READ && parameter->in_rules) {
            solver->cases_left = count - number;
        }
    }
}
