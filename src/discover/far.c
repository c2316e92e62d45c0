// Tests a claim on positions that no search reaches. A true claim agrees with itself: what it says
// of a position follows from what it says of the positions one move away. That is checked along
// short lines of play from large random positions, and from those at the rules' own constants.
#include <string.h>

#include "base/numbers.h"
#include "discover/trial.h"
#include "pattern/vocabulary.h"

enum {
    POSITION_STEPS = 150000,
    CONSTANT_STEPS = 4000000, // for the position that shows whether a constant can be reached
    RANDOM_STEPS = 3000000,
    RANDOM_LINES = 400,
    LINE_LENGTH = 6,
    MOST_BITS = 56,
    LONGEST_FAR_LIST = 48,
    TESTED_CONSTANTS = 6,   // the largest ones
    MULTIPLES = 8,          // of a constant, that are tested too
    NEAR = 3,               // how far below a constant positions are tested
    PAST = 40,              // and how far above, where that is cheap
    SAMPLED_CONSTANT = 128, // random items pass every constant up to this
    MEX_LIMIT = 4096,
};

typedef struct {
    Discovery *discovery;
    const Claim *claim;
    Arena arena;
    Value row[MOST_COLUMNS];
    Value next[MOST_COLUMNS]; // a best move, drawn at random
    int64_t best_moves;
    int64_t best; // the worth of that move: a margin, or an outcome's rank
    bool reached[MEX_LIMIT];
    bool blind; // the claim does not say what some move is worth
    bool wrong;
} Tester;

static int64_t rank_of(int64_t outcome) {
    return outcome == OUTCOME_DRAW ? 0 : outcome == OUTCOME_WIN ? 1 : -1;
}

// An overflow leaves the position untested, but any other error is the claim's fault.
static bool claimed(Tester *tester, const Value *state, int turn, int64_t *result) {
    Task *task = tester->discovery->task;
    Value value = {0};
    bool evaluated =
        claim_evaluate(tester->discovery->evaluator, tester->claim, state, turn, &value);
    tester->wrong |= task->error.failure == FAILURE_INVALID;
    *result = value.integer;
    return evaluated;
}

static bool remember_move(Tester *tester, const Move *move, int turn, int64_t worth) {
    const Layout *layout = &tester->discovery->layout;
    if (tester->best_moves > 0 && worth < tester->best) {
        return true;
    }
    tester->best_moves = worth > tester->best ? 1 : tester->best_moves + 1;
    tester->best = worth;
    if (random_between(&tester->discovery->random, 1, tester->best_moves) > 1) {
        return true;
    }
    tester->next[layout->width - 1].integer = turn;
    for (int i = 0; move->part_count > 0 && i < layout->game->state_count; i++) {
        if (!value_copy(&tester->arena, WIDTH_64, layout->game->state[i].variable.type,
                        move->parts[i], &tester->next[layout->parameter_count + i])) {
            return false;
        }
    }
    return true;
}

static Flow weigh_move(void *data, const Move *move) {
    Tester *tester = data;
    const Layout *layout = &tester->discovery->layout;
    int turn = layout_turn(layout, tester->row) ^ (layout->game->partizan && !move->again);
    if ((move->part_count != 1 && layout->measure != MEASURE_GRUNDY) ||
        (layout->game->points && layout->measure == MEASURE_OUTCOME)) {
        tester->blind = true;
        return FLOW_STOP;
    }
    int64_t worth = 0;
    for (int64_t i = 0, result = 0; i < move->part_count; i++) {
        if (!claimed(tester, move->parts + i * layout->game->state_count, turn, &result)) {
            return FLOW_FAILED;
        }
        worth ^= result;
    }
    if (layout->measure == MEASURE_GRUNDY) {
        tester->reached[smaller(larger(worth, 0), MEX_LIMIT - 1)] = true;
        return flow_if(remember_move(tester, move, turn, worth == 0));
    }
    worth = layout->measure == MEASURE_OUTCOME ? rank_of(worth) : worth;
    int64_t score = layout->game->points ? move->score.integer : 0;
    tester->blind = move->again ? __builtin_add_overflow(score, worth, &worth)
                                : __builtin_sub_overflow(score, worth, &worth);
    if (tester->blind) {
        return FLOW_STOP;
    }
    return flow_if(remember_move(tester, move, turn, worth));
}

// Sets `wrong` if the claim at `row` does not follow from the rules and the claim after each move.
static bool check_position(Tester *tester) {
    const Layout *layout = &tester->discovery->layout;
    Machine *machine = tester->discovery->evaluator;
    const Value *state = layout_state(layout, tester->row);
    int turn = layout_turn(layout, tester->row);
    Ending ending;
    int64_t result = 0;
    if (!claimed(tester, state, turn, &result) || !machine_ending(machine, state, turn, &ending) ||
        (!ending.ended && machine_moves(machine, state, turn, weigh_move, tester) == FLOW_FAILED)) {
        return false;
    }
    if (tester->blind) {
        return true;
    }
    if (!ending.ended && tester->best_moves == 0 && !machine_stuck(machine, state, turn, &ending)) {
        return false;
    }
    int64_t mex = 0;
    while (mex < MEX_LIMIT - 1 && tester->reached[mex]) {
        mex++;
    }
    bool moves = tester->best_moves > 0;
    if (layout->measure == MEASURE_GRUNDY) {
        tester->wrong |= mex != smaller(result, MEX_LIMIT - 1);
    } else if (layout->measure == MEASURE_VALUE) {
        tester->wrong |= result != (moves ? tester->best : ending.payoff.integer);
    } else {
        tester->wrong |= rank_of(result) != (moves ? tester->best : rank_of(ending.outcome));
    }
    return true;
}

// Checks a line of best play from `row`. `*finished` is false where its first position took more
// than `steps`, or could not be checked.
static bool check_line(Tester *tester, int64_t steps, int length, bool *finished) {
    Discovery *discovery = tester->discovery;
    Task *task = discovery->task;
    Arena *scratch = machine_scratch(discovery->evaluator);
    bool going = true;
    for (int played = 0; going && played < length && !tester->wrong; played++) {
        memcpy(tester->next, tester->row, sizeof tester->row);
        memset(tester->reached, 0, sizeof tester->reached);
        tester->best_moves = 0;
        tester->best = INT64_MIN;
        tester->blind = false;
        ArenaMark mark = arena_mark(scratch);
        Allowance outer = task_begin_attempt(task, 0, steps);
        bool inside = false;
        going = layout_enter(&discovery->layout, discovery->evaluator, tester->row, &inside) &&
                (!inside || check_position(tester)) && !tester->blind;
        arena_release(scratch, mark);
        if (task_is_invalid(task)) {
            task_clear(task);
        }
        if (!task_end_attempt(task, outer)) {
            return false;
        }
        *finished = played == 0 ? going : *finished;
        going &= tester->best_moves > 0;
        if (!tester->wrong) {
            memcpy(tester->row, tester->next, sizeof tester->row);
        }
    }
    return true;
}

// Exceptions to a rule tend to sit at numbers that chance would never draw: powers and their
// neighbours, squares, round numbers, and those close to another variable.
static void make_special(Tester *tester, int column) {
    const Layout *layout = &tester->discovery->layout;
    Random *random = &tester->discovery->random;
    int64_t *number = &tester->row[column].integer;
    int other = (int)random_between(random, 0, layout->width - 2);
    if (*number < 2 || *number > INT64_MAX / 8) {
        return;
    }
    int64_t kind = random_between(random, 0, 9);
    if (kind <= 2) {
        int64_t base = kind < 2 ? 2 : random_between(random, 3, 10);
        int64_t power = 1;
        while (power <= *number / base) {
            power *= base;
        }
        *number = power;
    } else if (kind == 3) {
        *number = integer_square_root(*number) * integer_square_root(*number);
    } else if (kind == 4) {
        *number &= -(INT64_C(1) << random_between(random, 0, bit_length(*number) - 1));
    } else if (kind == 5) {
        *number = smaller(tester->row[other].integer, INT64_MAX / 2);
    }
    *number += random_between(random, 0, 2) == 0 ? random_between(random, -1, 1) : 0;
}

// Grows the items and the lengths, each for as long as all the moves can be listed.
static bool check_random_lines(Tester *tester) {
    Discovery *discovery = tester->discovery;
    int64_t last_step = task_steps(discovery->task) + RANDOM_STEPS;
    int most_bits = 6;
    for (int line = 0;
         line < RANDOM_LINES && !tester->wrong && task_steps(discovery->task) < last_step; line++) {
        int64_t bits = random_between(&discovery->random, 1, most_bits);
        int length = (int)random_between(&discovery->random, 1, bits > 6 ? 6 : LONGEST_FAR_LIST);
        bool drawn = false;
        bool finished = false;
        if (!oracle_draw(&discovery->oracle, INT64_C(1) << bits, length, &tester->arena,
                         tester->row, &drawn)) {
            return false;
        }
        bool special = drawn && layout_is_numeric(&discovery->layout);
        for (int column = 0; special && column < discovery->layout.width - 1; column++) {
            make_special(tester, column);
        }
        if (drawn && !check_line(tester, POSITION_STEPS, LINE_LENGTH, &finished)) {
            return false;
        }
        most_bits = (int)(finished ? smaller(most_bits + 1, MOST_BITS) : larger(bits, 6));
        arena_free(&tester->arena);
    }
    return true;
}

// Checks small positions in which one integer is near a number. `*finished` says whether they could
// be checked.
static bool check_near(Tester *tester, int column, int64_t number, bool *finished) {
    Discovery *discovery = tester->discovery;
    *finished = true;
    int64_t last_step = task_steps(discovery->task) + POSITION_STEPS;
    for (int i = 0; *finished && i < 2 * PAST && !tester->wrong; i++) {
        bool drawn = false;
        if (!oracle_draw(&discovery->oracle, 8, 3, &tester->arena, tester->row, &drawn)) {
            return false;
        }
        tester->row[column].integer = number - NEAR + (i < PAST ? i : i % (2 * NEAR + 1));
        if (drawn && !check_line(tester, CONSTANT_STEPS, 1, finished)) {
            return false;
        }
        if (task_steps(discovery->task) > last_step && i > NEAR) {
            break;
        }
    }
    return true;
}

static bool check_column(Tester *tester, int column, bool *reached) {
    Discovery *discovery = tester->discovery;
    const Integers *numbers = &discovery->constants.numbers;
    const Table *newest = discovery_newest(discovery);
    const Axis *axis = &newest->axes[column];
    int64_t covered = newest->grid ? (axis->low + axis->extent) / 2 : SAMPLED_CONSTANT;
    int64_t ceiling = INT64_MAX;
    bool finished = true;
    if (newest->grid && !oracle_ceiling(&discovery->oracle, column, &ceiling)) {
        return false;
    }
    for (int64_t i = larger(0, numbers->count - TESTED_CONSTANTS);
         i < numbers->count && !tester->wrong; i++) {
        int64_t number = numbers->items[i];
        if (number > covered && number <= ceiling && *reached) {
            *reached = number < INT64_MAX / 4;
            if (*reached && !check_near(tester, column, number, reached)) {
                return false;
            }
            discovery->stumped |= tester->wrong && number >= LARGEST_TERM_VALUE;
        }
        finished = *reached && number > SAMPLED_CONSTANT && number < INT64_MAX / (2 * MULTIPLES);
        for (int64_t times = 2; finished && times <= MULTIPLES; times++) {
            if (!check_near(tester, column, times * number, &finished)) {
                return false;
            }
        }
    }
    return ceiling >= INT64_MAX / 2 || check_near(tester, column, ceiling - NEAR, &finished);
}

static bool check_all(Tester *tester, bool *reached) {
    Discovery *discovery = tester->discovery;
    const Layout *layout = &discovery->layout;
    const Table *newest = discovery_newest(discovery);
    *reached = (newest->grid && !discovery->asked) ||
               constants_largest(&discovery->constants) <= SAMPLED_CONSTANT;
    if (discovery->asked) {
        return true;
    }
    for (int column = 0; newest->grid && column < layout->width - 1; column++) {
        if (!newest->axes[column].whole && !check_column(tester, column, reached)) {
            return false;
        }
    }
    return !*reached || check_random_lines(tester);
}

bool discovery_test_far(Discovery *discovery, const Claim *claim, FarResult *result) {
    Tester *tester = memory_allocate(discovery->task, 1, sizeof *tester);
    if (!tester) {
        return false;
    }
    tester->discovery = discovery;
    tester->claim = claim;
    tester->arena.task = discovery->task;
    bool reached = false;
    bool done = check_all(tester, &reached);
    *result = tester->wrong ? FAR_FAILED : reached && done ? FAR_HELD : FAR_UNREACHED;
    if (tester->wrong) {
        discovery->fails_far = true;
        discovery_need(discovery, tester->row);
    }
    arena_free(&tester->arena);
    memory_free(tester);
    return done;
}
