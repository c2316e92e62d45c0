#include "contest/sliced.h"

#include "base/effort.h"
#include "base/numbers.h"
#include "contest/restate.h"
#include "derive/slices.h"
#include "plan/plan.h"
#include "rules/matrix.h"

enum {
    SHORT_LISTS = 16, // in items; a single case of no more does not repay restating the rules
    TIME_PARTS = 2,   // all cases together get this part of the time limit
};

struct Sliced {
    SlicedGame sliced;
    Restated restated;
    int64_t fitting_length; // the most items for which a plan was seen to fit
};

Problem *sliced_problem(Problem *original) {
    if (!original->sliced && !original->options.plain && original->machine == original->narrow &&
        !game_has_integer_state(original->game)) {
        Sliced *sliced = original->sliced = memory_allocate(original->task, 1, sizeof *sliced);
        if (!sliced || !slice_game(original->game, &sliced->sliced) || !sliced->sliced.game) {
            return NULL;
        }
        sliced->restated = (Restated){.game = sliced->sliced.game, .first_line = 1};
        if (restated_open_certain(&sliced->restated, original)) {
            sliced->restated.steps_left = task_steps_in_time_limit(original->task) / TIME_PARTS;
        }
    }
    return original->sliced && original->sliced->restated.steps_left > 0
               ? &original->sliced->restated.problem
               : NULL;
}

void sliced_destroy(Sliced *sliced) {
    if (sliced) {
        problem_close(&sliced->restated.problem);
        game_destroy(sliced->sliced.game);
        memory_free(sliced);
    }
}

// Whether each list is in the domain of its variable, as its slices then are. It adds up their
// lengths.
static bool has_lists_inside(Problem *original, int64_t *length) {
    Machine *machine = original->machine;
    ArenaMark mark = arena_mark(machine_scratch(machine));
    bool inside = true;
    for (int i = 0; inside && i < original->game->state_count; i++) {
        const Node *node = original->sliced->sliced.lists[i];
        Value list;
        inside =
            !node ||
            (machine_evaluate(machine, node, NULL, 0, &list) &&
             machine_in_domain(machine, &original->game->state[i], NULL, list, &inside) && inside);
        *length += inside && node ? list.list->length : 0;
    }
    arena_release(machine_scratch(machine), mark);
    return inside;
}

// Longer lists are left to the guessers, which need the rules as written.
static bool fits(Sliced *sliced, int64_t length) {
    if (length <= larger(sliced->fitting_length, SHORT_LISTS)) {
        return true;
    }
    Plan plan = {.language = LANGUAGE_C, .is_hosted = true};
    bool does = plan_problem(&plan, sliced->restated.problem.machine) &&
                plan.solving_passes / PASSES_PER_STEP <= NEAR_END_STEPS;
    plan_free(&plan);
    sliced->fitting_length = does ? length : sliced->fitting_length;
    return does;
}

static bool applies(Problem *original) {
    int64_t length = 0;
    return has_lists_inside(original, &length) && fits(original->sliced, length);
}

static bool has_long_list(Problem *problem) {
    bool has = false;
    for (int i = 0; !has && i < problem_read_count(problem); i++) {
        const Matrix *matrix = machine_matrix(problem->machine, problem->first_read + i);
        Value value;
        has = matrix ? matrix->height > SHORT_LISTS
                     : type_is_sequence(problem_variable(problem, i)->variable.type) &&
                           machine_has_parameter(problem->machine, problem->first_read + i) &&
                           problem_get(problem, i, &value) && value.list->length > SHORT_LISTS;
    }
    return has;
}

bool sliced_answer(Problem *original, Text *output) {
    bool may_pay = !game_has_integer_state(original->game) &&
                   (original->case_count > SHORT_LISTS || has_long_list(original));
    return may_pay && sliced_problem(original) &&
           restated_try_answer(&original->sliced->restated, original, applies, output);
}
