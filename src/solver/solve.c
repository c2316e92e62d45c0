// Solves one position in full: its outcome, its Grundy value or margin, its length and its moves.
#include "solver/solve.h"

#include "base/effort.h"
#include "solver/choices.h"
#include "solver/planned.h"

enum {
    LARGEST_HEAP_WITH_LENGTH = 1 << 12,
    // A plan that takes more has too many moves for the interpreter to find a length.
    MOST_PASSES_WITH_LENGTH = 4 * LENGTH_STEPS,
};

// Makes the WIDTH_64 position, where it and the parameters fit.
static bool narrow_position(Solved *solved, Position *narrow) {
    Solver *solver = solved->solver;
    const Game *game = solver->game;
    bool fits = position_fits(game, solved->position);
    for (int i = 0; i < game->parameter_count; i++) {
        fits &= !game->parameters[i].in_rules || machine_has_parameter(solver->machine, i);
    }
    solved->narrow = fits ? narrow : NULL;
    return !fits ||
           position_convert(solved->arena, game, WIDTH_EXACT, WIDTH_64, solved->position, narrow);
}

// All other searching for an answer is for what is only nice to have.
static bool choose(const Solved *solved, Measure measure, Effort effort, Route *route) {
    Search *search = search_of(solved->solver);
    Planned **planned = &solved->solver->planned[measure];
    if (search && solved->narrow && !*planned) {
        *planned = planned_for_position(solved->solver, measure, solved->narrow);
    }
    if (task_failed(solved->solver->task)) {
        return false;
    }
    search_shun_growth(search, effort != EFFORT_FULL);
    bool chosen = route_choose(solved->solver, measure, solved->narrow, solved->position->count,
                               effort, route);
    search_shun_growth(search, true);
    return chosen;
}

// Like `choose`, but a game that turns out to repeat positions has ROUTE_NONE.
static bool choose_grundy(const Solved *solved, Effort effort, Route *route) {
    Solver *solver = solved->solver;
    route->kind = ROUTE_NONE;
    if (solver_found_repetition(solver) || choose(solved, MEASURE_GRUNDY, effort, route)) {
        return true;
    }
    if (!solver_found_repetition(solver) || solver->task->error.failure != FAILURE_INVALID) {
        return false;
    }
    task_clear(solver->task);
    return true;
}

// The outcome of a sum, or of a heap that splits, comes from Grundy values anyway.
static bool needs_grundy(const Solved *solved, bool *needed) {
    const Knowledge *knowledge = knowledge_of(solved->solver, MEASURE_GRUNDY);
    *needed = solved->position->count > 1 ||
              (knowledge && knowledge->heap && solved->solver->game->splits);
    return knowledge != NULL;
}

// A Grundy value tells more than an outcome, but may be much harder to get. So it gets a glance
// first, and up to half of the work that the time limit stands for once the outcome is known.
static bool choose_impartial(const Solved *solved, Route *route) {
    Task *task = solved->solver->task;
    bool needed = false;
    if (!needs_grundy(solved, &needed) ||
        !choose_grundy(solved, needed ? EFFORT_FULL : EFFORT_GLANCE, route)) {
        return false;
    }
    if (route->kind != ROUTE_NONE) {
        return true;
    }
    Error outcome_error = {0};
    if (!choose(solved, MEASURE_OUTCOME, EFFORT_FULL, route)) {
        if (task->error.failure != FAILURE_LIMIT) {
            return false;
        }
        outcome_error = task->error;
        task_clear(task);
    }
    if (route->kind == ROUTE_SEARCH && route->searched == OUTCOME_DRAW) {
        return true;
    }
    Route grundy = {0};
    bool is_unlikely = route->kind == ROUTE_SEARCH && search_may_be_endless(solved->solver->search);
    Allowance outer = task_begin_optional_attempt(
        task, is_unlikely ? UNLIKELY_GRUNDY_STEPS : task_steps_in_time_limit(task) / 2 + 1);
    choose_grundy(solved, EFFORT_EXTRA, &grundy);
    if (!task_end_attempt(task, outer)) {
        return false;
    }
    if (grundy.kind != ROUTE_NONE) {
        *route = grundy;
    }
    task->error = route->kind == ROUTE_NONE ? outcome_error : task->error;
    return route->kind != ROUTE_NONE;
}

// A margin may have no pattern where its sign has one.
static bool choose_for_points(const Solved *solved, Route *route) {
    Task *task = solved->solver->task;
    if (choose(solved, MEASURE_VALUE, EFFORT_FULL, route) || task->error.failure != FAILURE_LIMIT) {
        return !task_failed(task);
    }
    task_clear(task);
    return choose(solved, MEASURE_OUTCOME, EFFORT_FULL, route);
}

static bool choose_sought(const Solved *solved, Route *route) {
    bool needed = false;
    if (*solved->sought == MEASURE_OUTCOME && game_allows_grundy(solved->solver->game) &&
        (!needs_grundy(solved, &needed) ||
         (needed && !choose_grundy(solved, EFFORT_FULL, route)))) {
        return false;
    }
    return route->kind != ROUTE_NONE || choose(solved, *solved->sought, EFFORT_FULL, route);
}

static bool choose_route(const Solved *solved, Route *route) {
    const Game *game = solved->solver->game;
    return solved->sought             ? choose_sought(solved, route)
           : game->points             ? choose_for_points(solved, route)
           : game_allows_grundy(game) ? choose_impartial(solved, route)
                                      : choose(solved, MEASURE_OUTCOME, EFFORT_FULL, route);
}

static bool take_measure(const Solved *solved, Answer *answer) {
    const Route *route = &solved->route;
    Value value = integer_value(route->searched);
    bool known = false;
    if (route->kind == ROUTE_SEARCH
            ? !value_convert(solved->arena, WIDTH_64, WIDTH_EXACT, &type_integer, value, &value)
            : !route_measure(route, solved->exact, solved->position, &value, &known) ||
                  !value_copy(solved->arena, WIDTH_EXACT, &type_integer, value, &value)) {
        return false;
    }
    answer->basis = route->basis;
    answer->outcome = outcome_of(route->measure, value);
    answer->has_value = route->measure == MEASURE_VALUE;
    answer->has_grundy =
        route->measure == MEASURE_GRUNDY && (!solved->sought || *solved->sought == MEASURE_GRUNDY);
    answer->value = answer->grundy = value;
    return true;
}

// Who wins is the question, so for one heap the rule for that is shown, where it is at hand.
static bool take_pattern(const Solved *solved, Answer *answer) {
    const Route *route = &solved->route;
    const Period *period = route->pattern ? route->pattern->claim.period : NULL;
    Route outcome = {0};
    if (period && period->saltus == 0 && route->measure == MEASURE_GRUNDY && route->heap &&
        route->basis == BASIS_PROVED && solved->position->count == 1 &&
        !solved->solver->game->splits && !solved->sought &&
        !choose(solved, MEASURE_OUTCOME, EFFORT_GLANCE, &outcome)) {
        return false;
    }
    answer->pattern = outcome.pattern ? outcome.pattern : route->pattern;
    return !answer->pattern || write_out_period(solved->solver, answer->pattern->claim.measure);
}

static bool try_length(const Solved *solved, Answer *answer) {
    Solver *solver = solved->solver;
    const Route *route = &solved->route;
    bool small = route->kind == ROUTE_SEARCH ||
                 (route->kind == ROUTE_HEAP && heap_count(route->heap) <= LARGEST_HEAP_WITH_LENGTH);
    bool is_vast = planned_passes(solver->planned[route->measure]) > MOST_PASSES_WITH_LENGTH;
    if (!small || is_vast || solved->sought || solver->game->points ||
        answer->outcome == OUTCOME_DRAW) {
        return true;
    }
    Allowance outer = task_begin_optional_attempt(solver->task, LENGTH_STEPS);
    answer->has_length =
        search_of(solver) && search_length(solver->search, solved->narrow, &answer->length);
    if (solver->task->error.failure == FAILURE_OVERFLOW) {
        task_clear(solver->task);
    }
    return task_end_attempt(solver->task, outer);
}

// A game in play keeps the plans that have solved its earlier positions.
static bool follow_plans(const Solved *solved) {
    for (int i = 0; i < MEASURE_KINDS; i++) {
        Planned **planned = &solved->solver->planned[i];
        if (!solved->narrow || !planned_follow(*planned, solved->narrow)) {
            planned_destroy(*planned);
            *planned = NULL;
        }
    }
    return !task_failed(solved->solver->task);
}

static bool find_answer(Solved *solved, Position *narrow, Answer *answer) {
    Task *task = solved->solver->task;
    int64_t start = task_steps(task);
    *answer = (Answer){.basis = BASIS_UNKNOWN};
    Ending ending = {0};
    bool done =
        narrow_position(solved, narrow) && follow_plans(solved) &&
        choose_route(solved, &solved->route) && take_measure(solved, answer) &&
        take_pattern(solved, answer) &&
        (task_steps(task) - start > CHEAP_ANSWER_STEPS || try_length(solved, answer)) &&
        machine_ending(solved->exact, solved->position->parts, solved->position->turn, &ending);
    answer->ended = ending.ended;
    return done;
}

// Lists all moves for a negative `most_moves`.
static bool solve(Solved *solved, int64_t most_moves, Answer *answer) {
    ArenaMark mark = arena_mark(machine_scratch(solved->exact));
    Position narrow;
    bool done = find_answer(solved, &narrow, answer) &&
                (most_moves < 0 ? list_all_moves(solved, answer)
                                : list_winning_moves(solved, most_moves, answer));
    arena_release(machine_scratch(solved->exact), mark);
    if (solved->solver->search) {
        search_shun_growth(solved->solver->search, false);
    }
    solved->narrow = NULL;
    return done;
}

bool solver_solve(Solver *solver, Machine *exact, const Position *position, int64_t most_moves,
                  Arena *arena, Answer *answer) {
    Solved solved = {.solver = solver, .exact = exact, .position = position, .arena = arena};
    return solve(&solved, most_moves, answer);
}

bool solver_solve_for(Solver *solver, Machine *exact, const Position *position, Measure measure,
                      int64_t most_moves, Arena *arena, Answer *answer) {
    Solved solved = {
        .solver = solver, .exact = exact, .position = position, .sought = &measure, .arena = arena};
    return solve(&solved, most_moves, answer);
}

bool solver_list_moves(Solver *solver, Machine *exact, const Position *position, Arena *arena,
                       Answer *answer) {
    return solver_solve(solver, exact, position, -1, arena, answer);
}

bool solver_find_cycle(Solver *solver, const Position *position, Arena *arena,
                       const Position **cycle, int64_t *count) {
    Solved solved = {.solver = solver, .position = position, .arena = arena};
    Position narrow;
    Position *positions = NULL;
    *count = 0;
    if (!solver->search || solver->game->points) {
        return true;
    }
    Allowance outer = task_begin_optional_attempt(solver->task, CYCLE_STEPS);
    bool found = narrow_position(&solved, &narrow) && solved.narrow;
    Planned *planned = solver->planned[MEASURE_OUTCOME];
    if (found && planned_covers(planned, &narrow) && planned_has_whole_graph(planned)) {
        search_use_oracle(solver->search, planned_measure, planned);
    }
    found = found && search_cycle(solver->search, &narrow, arena, &positions, count);
    search_use_oracle(solver->search, NULL, NULL);
    for (int64_t i = 0; found && i < *count; i++) {
        found = position_convert(arena, solver->game, WIDTH_64, WIDTH_EXACT, &positions[i],
                                 &positions[i]);
    }
    *cycle = positions;
    *count = found ? *count : 0;
    return task_end_attempt(solver->task, outer);
}

bool solver_take_canon_assumption(Solver *solver) {
    bool assumes = solver->search && search_assumes_canon(solver->search);
    if (assumes) {
        search_clear_assumptions(solver->search);
    }
    return assumes;
}
