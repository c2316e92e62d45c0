// Answers the queries of `print` and `require`.
#include "base/effort.h"
#include "solver/route.h"

static bool choose(Solver *solver, const Question *question, Route *route) {
    if (!route_find(solver, question, route)) {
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

static bool measure_position(Solver *solver, Measure measure, const Position *position,
                             bool is_asked, int64_t *result) {
    if (solver->search && search_recall(solver->search, measure, position, result)) {
        return true;
    }
    Route route;
    return choose(
               solver,
               &(Question){measure, position, position->count, EFFORT_FULL, .is_asked = is_asked},
               &route) &&
           measure_by(solver, &route, position, result);
}

bool solver_measure(Solver *solver, Measure measure, const Position *position, int64_t *result) {
    return measure_position(solver, measure, position, false, result);
}

typedef struct {
    Machine *machine;
    const Route *route;
    const Position *position;
    Value count;
} Counter;

static Flow count_move(void *data, const Move *move) {
    Counter *counter = data;
    Machine *machine = counter->machine;
    Choice choice;
    bool known = false;
    if (!route_appraise(counter->route, machine, counter->position, 0, move, &choice, &known)) {
        return FLOW_FAILED;
    }
    if (!known) {
        return flow_if(
            task_unable(machine_task(machine), "the pattern does not tell what a move is worth"));
    }
    if (choice.outcome == OUTCOME_WIN &&
        !machine_calculate(machine, OPERATION_ADD, counter->count, move->ways, &counter->count)) {
        return FLOW_FAILED;
    }
    // The digits of a larger count would not outlast this visit.
    return flow_if(!integer_is_big(machine_width(machine), counter->count) ||
                   task_unable(machine_task(machine), "the winning moves are too many to count"));
}

static bool offer_counting(Solver *solver, const Position *position, int64_t steps) {
    Offer offer = solver_offer(solver, steps, false);
    offer.board = solver_board(solver, position, steps > GLANCE_STEPS ? GLANCE_STEPS : 0);
    return offer_steps(solver, offer);
}

// The options may take far longer than the position did, so a compiled plan is offered their work
// in the same portions as by the schedule.
static bool count_by_search(Solver *solver, const Position *position, int64_t *count) {
    static const int64_t portions[] = {GLANCE_STEPS, PACING_STEPS};
    Task *task = solver->task;
    for (int i = 0; solver->offer_handler && i < COUNT_OF(portions); i++) {
        if (offer_counting(solver, position, portions[i])) {
            if (task_failed(task)) {
                return false;
            }
            continue;
        }
        int64_t start = task_steps(task);
        Allowance outer = task_begin_attempt(task, portions[i]);
        bool done = search_count_winning_moves(solver->search, position, count);
        solver->counting_steps += task_steps(task) - start;
        if (!task_end_attempt(task, outer) || done) {
            return done && !task_failed(task);
        }
    }
    if (solver->offer_handler) {
        offer_counting(solver, position, ENDLESS_STEPS);
    }
    return !task_failed(task) && search_count_winning_moves(solver->search, position, count);
}

// The position is in the machine's width. In WIDTH_EXACT it is one that only a pattern can answer.
static bool count_winning_moves(Solver *solver, Machine *machine, const Position *position,
                                Value *count) {
    const Game *game = solver->game;
    const Position *narrow = machine == solver->machine ? position : NULL;
    const Knowledge *knowledge = knowledge_of(solver, MEASURE_OUTCOME);
    if (!knowledge) {
        return false;
    }
    Route route = {.kind = ROUTE_SEARCH};
    Measure measure = game->points ? MEASURE_VALUE
                      : game->splits && (knowledge->heap || !narrow) && game_allows_grundy(game)
                          ? MEASURE_GRUNDY
                          : MEASURE_OUTCOME;
    if ((!game->splits || measure == MEASURE_GRUNDY || !narrow) &&
        !choose(solver, &(Question){measure, narrow, 1, .effort = EFFORT_FULL}, &route)) {
        return false;
    }
    if (route.kind == ROUTE_SEARCH) {
        return search_of(solver) && count_by_search(solver, position, &count->integer);
    }
    Counter counter = {machine, &route, position, {0}};
    Ending ending;
    bool done = machine_ending(machine, position->parts, position->turn, &ending) &&
                (ending.ended || machine_moves(machine, position->parts, position->turn, count_move,
                                               &counter) != FLOW_FAILED);
    *count = counter.count;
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
    if (!choose(solver, &(Question){MEASURE_OUTCOME, &position, 1, .effort = EFFORT_FULL},
                &route) ||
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

// What `wins`, `loses` or `draws` says of an outcome. Any other query gives its measure as it is.
static Value result_of(Query query, Value measure) {
    return query_measure(query) == MEASURE_OUTCOME
               ? integer_value(measure.integer == query_outcome(query))
               : measure;
}

bool solver_query(Solver *solver, Query query, const Value *arguments, int turn, Value *result) {
    Position position = {arguments, 1, turn};
    Route route = {0};
    bool done = false;
    switch (query) {
    case QUERY_LENGTH:
        done = choose(solver, &(Question){MEASURE_OUTCOME, &position, 1, EFFORT_FULL, true, true},
                      &route);
        result->integer = route.searched;
        return done;
    case QUERY_COUNT_WINNING_MOVES:
        return count_winning_moves(solver, solver->machine, &position, result);
    case QUERY_COUNT_LOSING:
        return count_losing(solver, arguments[0].integer, arguments[1].integer, turn,
                            &result->integer);
    default:
        done = measure_position(solver, query_measure(query), &position, true, &result->integer);
        *result = result_of(query, *result);
        return done;
    }
}

// How many heaps below `end` lose, for a WIDTH_EXACT integer of any size.
static bool count_losing_below(Machine *exact, const Period *period, Value end, Value *count) {
    int64_t start = period->preperiod + period->period;
    if (!integer_is_big(WIDTH_EXACT, end)) {
        *count = integer_value(period_count_zeros(period, end.integer));
        return true;
    }
    Value lap = integer_value(period_count_zeros(period, start + period->period) -
                              period_count_zeros(period, start));
    Value laps;
    Value rest;
    return machine_calculate(exact, OPERATION_SUBTRACT, end, integer_value(start), &end) &&
           machine_calculate(exact, OPERATION_DIVIDE, end, integer_value(period->period), &laps) &&
           machine_calculate(exact, OPERATION_REMAINDER, end, integer_value(period->period),
                             &rest) &&
           machine_calculate(exact, OPERATION_MULTIPLY, laps, lap, count) &&
           machine_calculate(exact, OPERATION_ADD, *count,
                             integer_value(period_count_zeros(period, start + rest.integer)),
                             count);
}

static bool count_losing_exactly(Solver *solver, Machine *exact, const Value *ends, Value *count) {
    Route route;
    Value end;
    Value below;
    if (!machine_calculate(exact, OPERATION_SUBTRACT, ends[1], ends[0], count) ||
        count->integer < 0) {
        *count = integer_value(0);
        return !task_failed(solver->task);
    }
    if (!choose(solver, &(Question){MEASURE_OUTCOME, NULL, 1, .effort = EFFORT_FULL}, &route)) {
        return false;
    }
    const Period *period = route.pattern->claim.period;
    if (!period || period->preperiod + period->period >= SMALLEST_BIG_INTEGER / 2 ||
        solver->game->state[0].domain.items.members) {
        return task_unable(solver->task, "`count_losing` needs a period for integers past 64 bits");
    }
    return machine_calculate(exact, OPERATION_ADD, ends[1], integer_value(1), &end) &&
           count_losing_below(exact, period, end, count) &&
           count_losing_below(exact, period, ends[0], &below) &&
           machine_calculate(exact, OPERATION_SUBTRACT, *count, below, count);
}

bool solver_query_exactly(Solver *solver, Machine *exact, Query query, const Value *arguments,
                          int turn, Value *result) {
    const Game *game = solver->game;
    Arena *arena = machine_scratch(exact);
    Value narrow[MOST_STATE_VARIABLES];
    bool fits = solver_has_all_parameters(solver);
    for (int i = 0; fits && i < (query == QUERY_COUNT_LOSING ? 2 : game->state_count); i++) {
        const Type *type = game->state[query == QUERY_COUNT_LOSING ? 0 : i].variable.type;
        fits = value_fits(type, arguments[i]);
        if (fits && !value_convert(arena, WIDTH_EXACT, WIDTH_64, type, arguments[i], &narrow[i])) {
            return false;
        }
    }
    if (fits && solver_query(solver, query, narrow, turn, result)) {
        return value_convert(arena, WIDTH_64, WIDTH_EXACT, &type_integer, *result, result);
    }
    if (fits && (query > QUERY_VALUE || solver->task->error.failure != FAILURE_OVERFLOW)) {
        return false;
    }
    Position position = {arguments, 1, turn};
    if (query > QUERY_VALUE) {
        return query == QUERY_COUNT_LOSING ? count_losing_exactly(solver, exact, arguments, result)
               : query == QUERY_COUNT_WINNING_MOVES
                   ? count_winning_moves(solver, exact, &position, result)
                   : task_unable(solver->task,
                                 "no pattern gives `length` for integers past 64 bits");
    }
    // A pattern's result may pass 64 bits too. Without one, an overflow in play stays the reason.
    Error overflow = solver->task->error;
    task_clear(solver->task);
    Route route;
    bool known = false;
    if (!choose(solver, &(Question){query_measure(query), NULL, 1, EFFORT_FULL, .is_asked = true},
                &route)) {
        bool is_reason = fits && solver->task->error.failure == FAILURE_LIMIT;
        solver->task->error = is_reason ? overflow : solver->task->error;
        return false;
    }
    bool done = route_measure(&route, exact, &position, result, &known);
    *result = result_of(query, *result);
    return done;
}

bool solver_standing_claim(Solver *solver, Measure measure, bool seeks, const Claim **claim) {
    enum { LAST_HEAP = 1 << 12 };
    if (seeks && solver->knowledge[measure].heap && !seek_period(solver, measure, LAST_HEAP, 0)) {
        return false;
    }
    const Pattern *pattern = solver->revision == machine_revision(solver->machine)
                                 ? known_pattern(solver, measure)
                                 : NULL;
    bool stands = pattern && (pattern->basis == BASIS_PROVED || solver->basis == BASIS_CONJECTURED);
    *claim = stands ? &pattern->claim : NULL;
    solver->basis = basis_weaker(solver->basis, stands ? pattern->basis : BASIS_COMPUTED);
    return true;
}
