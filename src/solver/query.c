// Answers the queries of `print` and `require`.
#include "solver/route/route.h"

static bool choose(Solver *solver, Measure measure, const Position *position, Route *route) {
    if (!route_choose(solver, measure, position, position->count, EFFORT_FULL, route)) {
        return false;
    }
    solver->basis = basis_weaker(solver->basis, route->basis);
    return true;
}

// A pattern's terms may pass 64 bits where its result does not.
static bool measure_exactly(Solver *solver, const Route *route, const Position *position,
                            Value *result) {
    task_clear(solver->task);
    Machine *exact = machine_copy(solver->machine, WIDTH_EXACT);
    Position wide;
    bool known = false;
    bool done = exact &&
                position_convert(machine_scratch(exact), solver->game, WIDTH_64, WIDTH_EXACT,
                                 position, &wide) &&
                route_measure(route, exact, &wide, result, &known) &&
                value_convert(machine_scratch(exact), WIDTH_EXACT, WIDTH_64, &type_integer, *result,
                              result);
    machine_destroy(exact);
    return done;
}

static bool measure_by(Solver *solver, const Route *route, const Position *position,
                       int64_t *result) {
    Value value = integer_value(route->searched);
    bool known = false;
    bool done = route->kind == ROUTE_SEARCH ||
                route_measure(route, solver->machine, position, &value, &known) ||
                (solver->task->error.failure == FAILURE_OVERFLOW &&
                 measure_exactly(solver, route, position, &value));
    *result = value.integer;
    return done;
}

bool solver_measure(Solver *solver, Measure measure, const Position *position, int64_t *result) {
    if (solver->search && search_recall(solver->search, measure, position, result)) {
        return true;
    }
    Route route;
    return choose(solver, measure, position, &route) &&
           measure_by(solver, &route, position, result);
}

typedef struct {
    Solver *solver;
    const Route *route;
    const Position *position;
    Value count;
} Counter;

static Flow count_move(void *data, const Move *move) {
    Counter *counter = data;
    Machine *machine = counter->solver->machine;
    Choice choice;
    bool known = false;
    if (!route_appraise(counter->route, machine, counter->position, 0, move, &choice, &known)) {
        return FLOW_FAILED;
    }
    if (!known) {
        return flow_if(
            task_unable(counter->solver->task, "the pattern does not tell what a move is worth"));
    }
    return flow_if(
        choice.outcome != OUTCOME_WIN ||
        machine_calculate(machine, OPERATION_ADD, counter->count, move->ways, &counter->count));
}

static bool count_winning_moves(Solver *solver, const Position *position, int64_t *count) {
    const Game *game = solver->game;
    Measure measure = game->points ? MEASURE_VALUE : MEASURE_OUTCOME;
    const Knowledge *knowledge = knowledge_of(solver, MEASURE_OUTCOME);
    if (!knowledge) {
        return false;
    }
    Route route = {.kind = ROUTE_SEARCH};
    if (game->splits && knowledge->heap && game_allows_grundy(game)) {
        measure = MEASURE_GRUNDY;
    }
    if ((!game->splits || measure == MEASURE_GRUNDY) &&
        !choose(solver, measure, position, &route)) {
        return false;
    }
    if (route.kind == ROUTE_SEARCH) {
        return search_of(solver) && search_count_winning_moves(solver->search, position, count);
    }
    Counter counter = {solver, &route, position, {0}};
    Ending ending;
    bool done = machine_ending(solver->machine, position->parts, position->turn, &ending) &&
                (ending.ended || machine_moves(solver->machine, position->parts, position->turn,
                                               count_move, &counter) != FLOW_FAILED);
    *count = counter.count.integer;
    return done;
}

static bool count_losing(Solver *solver, int64_t low, int64_t high, int turn, int64_t *count) {
    *count = 0;
    if (low > high) {
        return true;
    }
    Value heap = integer_value(high);
    Position position = {&heap, 1, turn};
    Route route;
    int64_t outcome = 0;
    if (!choose(solver, MEASURE_OUTCOME, &position, &route) ||
        !measure_by(solver, &route, &position, &outcome)) {
        return false;
    }
    *count = outcome == OUTCOME_LOSS;
    const Period *period = route.kind == ROUTE_PATTERN ? route.pattern->claim.period : NULL;
    if (period && !solver->game->state[0].domain.items.members) {
        *count += period_count_zeros(period, high) - period_count_zeros(period, low);
        return true;
    }
    if (route.kind == ROUTE_HEAP) {
        Integers counts = {0};
        bool done = heap_histogram(route.heap, low, high, &counts);
        *count = counts.count > OUTCOME_LOSS ? counts.items[OUTCOME_LOSS] : 0;
        VECTOR_FREE(&counts);
        return done;
    }
    for (heap.integer = low; heap.integer < high; heap.integer++) {
        if (!task_charge(solver->task, 1) || !machine_require_state(solver->machine, &heap) ||
            !solver_measure(solver, MEASURE_OUTCOME, &position, &outcome)) {
            return false;
        }
        *count += outcome == OUTCOME_LOSS;
    }
    return true;
}

static bool answer_query(Solver *solver, Query query, const Value *arguments, int turn,
                         Value *result) {
    static const Outcome asked[] = {
        [QUERY_WINS] = OUTCOME_WIN, [QUERY_LOSES] = OUTCOME_LOSS, [QUERY_DRAWS] = OUTCOME_DRAW};
    Position position = {arguments, 1, turn};
    int64_t *answer = &result->integer;
    switch (query) {
    case QUERY_GRUNDY:
        return solver_measure(solver, MEASURE_GRUNDY, &position, answer);
    case QUERY_VALUE:
        return solver_measure(solver, MEASURE_VALUE, &position, answer);
    case QUERY_LENGTH:
        return route_length(solver, &position, answer);
    case QUERY_COUNT_WINNING_MOVES:
        return count_winning_moves(solver, &position, answer);
    case QUERY_COUNT_LOSING:
        return count_losing(solver, arguments[0].integer, arguments[1].integer, turn, answer);
    default:
        if (!solver_measure(solver, MEASURE_OUTCOME, &position, answer)) {
            return false;
        }
        *answer = *answer == asked[query];
        return true;
    }
}

bool solver_query(Solver *solver, Query query, const Value *arguments, int turn, Value *result) {
    const Game *game = solver->game;
    if (!solver->printing || query == QUERY_COUNT_LOSING || game->state_count != 1 ||
        game->state[0].variable.type != &type_integer) {
        return answer_query(solver, query, arguments, turn, result);
    }
    LastQuery *last = &solver->last_query;
    if (!last->valid || last->query != query || last->heap != arguments[0].integer ||
        last->turn != turn) {
        *last = (LastQuery){false, query, arguments[0].integer, turn, {0}};
        last->valid = answer_query(solver, query, arguments, turn, &last->result);
    }
    *result = last->result;
    return last->valid;
}
