#include "contest/wide.h"

// A bound that needs other variables cannot be told yet, and counts as narrow.
static bool overflows(Machine *machine, const Node *bound) {
    Task *task = machine_task(machine);
    Value value;
    if (!bound || machine_evaluate(machine, bound, NULL, 0, &value) || !task_is_invalid(task)) {
        return false;
    }
    bool overflowed = task->error.failure == FAILURE_OVERFLOW;
    task_clear(task);
    return overflowed;
}

bool wide_is_needed(Machine *machine) {
    const Game *game = machine_game(machine);
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *declaration = &game->parameters[i];
        if (declaration->origin == ORIGIN_READ &&
            (overflows(machine, declaration->domain.items.low) ||
             overflows(machine, declaration->domain.items.high))) {
            return true;
        }
    }
    return false;
}

bool wide_mirror(Problem *problem, int index, Value value) {
    const Type *type = problem->game->parameters[index].variable.type;
    if (!value_fits(type, value)) {
        machine_unset_parameter(problem->narrow, index);
        return true;
    }
    Arena *scratch = machine_scratch(problem->narrow);
    ArenaMark mark = arena_mark(scratch);
    bool mirrored = value_convert(scratch, WIDTH_EXACT, WIDTH_64, type, value, &value) &&
                    machine_set_parameter(problem->narrow, index, value);
    arena_release(scratch, mark);
    return mirrored;
}

static const Type *argument_type(const Game *game, Query query, int index) {
    return query == QUERY_COUNT_LOSING ? &type_integer : game->state[index].variable.type;
}

static bool fits(Problem *problem, Query query, const Value *arguments, int count) {
    const Game *game = problem->game;
    bool all = true;
    for (int i = 0; i < count; i++) {
        all &= value_fits(argument_type(game, query, i), arguments[i]);
    }
    for (int i = 0; i < game->parameter_count; i++) {
        all &= !game->parameters[i].in_rules || machine_has_parameter(problem->narrow, i);
    }
    return all;
}

static bool ask_narrowly(Problem *problem, Query query, const Value *arguments, int count, int turn,
                         Arena *arena, Value *result) {
    Value narrow[MOST_STATE_VARIABLES];
    for (int i = 0; i < count; i++) {
        if (!value_convert(arena, WIDTH_EXACT, WIDTH_64, argument_type(problem->game, query, i),
                           arguments[i], &narrow[i])) {
            return false;
        }
    }
    return solver_query(problem->solver, query, narrow, turn, result) &&
           value_convert(arena, WIDTH_64, WIDTH_EXACT, &type_integer, *result, result);
}

static bool ask_exactly(Problem *problem, Query query, const Position *position, Arena *arena,
                        Value *result) {
    static const Outcome outcomes[] = {
        [QUERY_WINS] = OUTCOME_WIN, [QUERY_LOSES] = OUTCOME_LOSS, [QUERY_DRAWS] = OUTCOME_DRAW};
    Answer answer = {0};
    if (query <= QUERY_VALUE &&
        !solver_solve(problem->solver, problem->machine, position, 0, arena, &answer)) {
        return false;
    }
    problem->basis = basis_weaker(problem->basis, answer.basis);
    *result = query <= QUERY_DRAWS    ? integer_value(answer.outcome == outcomes[query])
              : query == QUERY_GRUNDY ? answer.grundy
                                      : answer.value;
    return query <= QUERY_DRAWS || (query == QUERY_GRUNDY ? answer.has_grundy : answer.has_value) ||
           task_unable(problem->task, "no pattern gives `%s` for integers past 64 bits",
                       query_name(query));
}

bool wide_query(void *data, Query query, const Value *arguments, int turn, Value *result) {
    Problem *problem = data;
    int count = query == QUERY_COUNT_LOSING ? 2 : problem->game->state_count;
    Arena arena = {.task = problem->task};
    bool answered =
        fits(problem, query, arguments, count)
            ? ask_narrowly(problem, query, arguments, count, turn, &arena, result)
            : ask_exactly(problem, query, &(Position){arguments, 1, turn}, &arena, result);
    answered = answered && value_copy(machine_scratch(problem->machine), WIDTH_EXACT, &type_integer,
                                      *result, result);
    arena_free(&arena);
    return answered;
}
