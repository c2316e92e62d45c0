#include "contest/sums.h"

#include "analysis/bounds.h"
#include "base/effort.h"
#include "boards/restate/restate.h"
#include "contest/restate.h"
#include "positions/draft.h"

enum {
    SHORT_STRIP = 64,     // search soon solves one of no more cells
    FEWEST_MOVES = 24,    // and a set with no more moves
    MOST_MOVES = 1 << 11, // of a set; listing them takes the square of this
    TIME_PARTS = 2,       // all cases of a strip together get this part of the time limit
    // Most sets do not fall apart, and are left to the guessers. So they get only this part.
    TIME_PARTS_OF_SET = 16,
};

// Bounds the numbers and the lists of the input.
static Interval input_size(Problem *problem) {
    Interval all = EMPTY_INTERVAL;
    for (int i = 0; i < problem_read_count(problem); i++) {
        Value value;
        const Matrix *matrix = machine_matrix(problem->machine, problem->first_read + i);
        if (matrix) {
            all = interval_hull(all, interval_of_matrix(matrix));
        } else if (machine_has_parameter(problem->machine, problem->first_read + i) &&
                   problem_get(problem, i, &value)) {
            all = interval_hull(all, interval_of_value(machine_width(problem->machine),
                                                       problem_variable(problem, i)->variable.type,
                                                       value));
        }
    }
    return all;
}

static void restate(Problem *original, Restated *sum) {
    Machine *model = machine_copy(original->narrow, WIDTH_64);
    for (int i = 0; model && i < original->game->parameter_count; i++) {
        if (original->game->parameters[i].origin != ORIGIN_PARAM) {
            machine_unset_parameter(model, i);
        }
    }
    sum->game = model ? restate_strip(model, true) : NULL;
    int parts = sum->game ? TIME_PARTS : TIME_PARTS_OF_SET;
    sum->game = sum->game || task_failed(original->task) ? sum->game : restate_set(model, true);
    machine_destroy(model);
    if (sum->game && restated_open_certain(sum, original)) {
        sum->steps_left = task_steps_in_time_limit(original->task) / parts;
    }
}

static Flow count_move(void *count, const Move *move) {
    (void)move;
    return ++*(int *)count <= MOST_MOVES ? FLOW_CONTINUE : FLOW_STOP;
}

// A set is restated only where the problem asks about the empty one.
static bool has_many_moves(Problem *original) {
    int count = 0;
    Allowance outer = task_begin_attempt(original->task, GLANCE_STEPS);
    Flow flow =
        machine_moves(original->narrow, &(Value){.list = &(List){0}}, 0, count_move, &count);
    return end_made_up_attempt(original->task, outer) && flow == FLOW_CONTINUE &&
           count > FEWEST_MOVES;
}

bool sums_answer(Problem *original, Text *output) {
    const Game *game = original->game;
    if (original->options.plain || game->state_count > 1 || game_has_integer_state(game) ||
        (original->sum && original->sum->steps_left <= 0)) {
        return false;
    }
    Interval input = input_size(original);
    End size = end_max(input.high, input.lengths[0]);
    if (!original->sum && size > FEWEST_MOVES &&
        (original->sum = memory_allocate(original->task, 1, sizeof *original->sum))) {
        restate(original, original->sum);
    }
    Restated *sum = original->sum;
    return sum && sum->steps_left > 0 &&
           (game_has_integer_state(sum->game) ? size > SHORT_STRIP : has_many_moves(original)) &&
           restated_try_answer(sum, original, NULL, output);
}
