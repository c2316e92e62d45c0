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
