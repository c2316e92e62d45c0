#include "search/by_parts.h"

#include "base/effort.h"
#include "base/numbers.h"
#include "boards/solver.h"
#include "positions/draft.h"
#include "search/native/native.h"

enum {
    KEPT_BOARDS = 8,
    // A grounded board gets this many times each turn of plain search, since it nearly always wins.
    BOARD_SHARE = 32,
    // The same where `canon` may know something that the board does not.
    BOARD_SHARE_WITH_CANON = 4,
};

struct ByParts {
    BoardSolver *boards[KEPT_BOARDS]; // NULL or a board; a new one replaces the oldest
    int64_t made_count;
    int64_t least_declined; // the size of the smallest state that could not be grounded or solved
    int64_t steps_in_vain;  // the most that a grounding has run out of since the last success
};

static void free_boards(ByParts *by_parts) {
    for (int i = 0; i < KEPT_BOARDS; i++) {
        board_solver_destroy(by_parts->boards[i]);
        by_parts->boards[i] = NULL;
    }
}

void by_parts_forget(Search *search) {
    if (search->by_parts) {
        free_boards(search->by_parts);
        memory_free(search->by_parts);
    }
    search->by_parts = NULL;
}

int64_t by_parts_position_count(const Search *search) {
    int64_t count = 0;
    for (int i = 0; search->by_parts && i < KEPT_BOARDS; i++) {
        const BoardSolver *board = search->by_parts->boards[i];
        count += board ? board_solver_position_count(board) : 0;
    }
    return count;
}

bool by_parts_may_help(const Search *search) {
    return !search->options.plain && board_solver_may_apply(search->game);
}

// The place of a board that has loaded the state, or NULL.
static BoardSolver **load(ByParts *by_parts, Value state) {
    for (int i = 0; by_parts && i < KEPT_BOARDS; i++) {
        if (by_parts->boards[i] && board_solver_load(by_parts->boards[i], state)) {
            return &by_parts->boards[i];
        }
    }
    return NULL;
}

static int64_t size_of(const Search *search, Value state) {
    return value_size(search->game->state[0].variable.type, state, INT32_MAX);
}

// Tries to add a board for the state. It fails only where the task cannot go on.
static bool ground(Search *search, Value state, int64_t steps) {
    Task *task = search->task;
    if (!search->by_parts) {
        search->by_parts = memory_allocate(task, 1, sizeof *search->by_parts);
        if (!search->by_parts) {
            return false;
        }
        search->by_parts->least_declined = INT64_MAX;
    }
    ByParts *by_parts = search->by_parts;
    if (steps <= by_parts->steps_in_vain || size_of(search, state) >= by_parts->least_declined) {
        return true;
    }
    int64_t start = task_steps(task);
    Allowance outer = task_begin_attempt(task, steps);
    BoardSolver *board = board_solver_create(search->machine, state);
    if (board) {
        BoardSolver **place = &by_parts->boards[by_parts->made_count++ % KEPT_BOARDS];
        board_solver_destroy(*place);
        *place = board;
        by_parts->steps_in_vain = 0;
    } else if (task->error.failure < FAILURE_ALLOWANCE) {
        by_parts->least_declined = size_of(search, state);
    } else {
        by_parts->steps_in_vain = task_steps(task) - start;
    }
    return end_made_up_attempt(task, outer);
}

// The place of a board for the state before a turn of plain search with that many steps, or NULL.
static BoardSolver **board_for_turn(Search *search, Value state, int64_t steps) {
    BoardSolver **board = load(search->by_parts, state);
    return !board && steps > FIRST_TURN_STEPS &&
                   ground(search, state, smaller(steps, GROUNDING_STEPS))
               ? load(search->by_parts, state)
               : board;
}

// Gives up a board that can do no more.
static void check_board(Search *search, BoardSolver **board, Value state) {
    if (search->task->error.failure == FAILURE_LIMIT) {
        task_clear(search->task);
        board_solver_destroy(*board);
        *board = NULL;
        search->by_parts->least_declined = size_of(search, state);
    }
}

bool by_parts_turn(Search *search, Goal goal, const Position *position, int64_t steps, Cell *cell) {
    if (goal == GOAL_LENGTH || position->count != 1 || !by_parts_may_help(search)) {
        return true;
    }
    BoardSolver **board = board_for_turn(search, position->parts[0], steps);
    bool is_solved = false;
    int64_t result = 0;
    int64_t share = search->uses_canon ? BOARD_SHARE_WITH_CANON : BOARD_SHARE;
    BoardQuestion question = {goal == GOAL_GRUNDY, position->turn, BOARD_BOTH_METHODS};
    if (board && !board_solver_work(*board, question, share * steps, &is_solved, &result)) {
        check_board(search, board, position->parts[0]);
    }
    native_begin(search->native); // a board's steps are no reason to compile
    if (is_solved) {
        *cell = cell_of(goal, result);
        search->answered_by_forms = true;
    }
    return !task_failed(search->task);
}

bool by_parts_form_turn(Search *search, Value state, int64_t steps, Forms *forms, Form **form) {
    BoardSolver **board = board_for_turn(search, state, steps);
    *form = NULL;
    if (board && !board_solver_find_form(*board, BOARD_SHARE * steps, forms, form)) {
        check_board(search, board, state);
    }
    return !task_failed(search->task);
}

bool by_parts_make_room(Search *search) {
    if (by_parts_position_count(search) == 0 || search->task->error.failure != FAILURE_MEMORY) {
        return false;
    }
    free_boards(search->by_parts);
    search->by_parts->least_declined = 0;
    task_clear(search->task);
    return true;
}

bool search_boards_stay_whole(const Search *search) {
    const ByParts *by_parts = search->by_parts;
    bool stay = false;
    for (int i = 0; by_parts && i < KEPT_BOARDS; i++) {
        stay |= by_parts->boards[i] && board_solver_stays_whole(by_parts->boards[i]);
    }
    return stay;
}

bool search_may_find_board(const Search *search) {
    return by_parts_may_help(search) && !search_boards_stay_whole(search) &&
           (!search->by_parts || search->by_parts->least_declined == INT64_MAX);
}

bool search_find_board(Search *search, const Position *position, int64_t steps_in_vain) {
    if (position->count != 1 || !by_parts_may_help(search)) {
        return false;
    }
    Value state = position->parts[0];
    engine_follow_parameters(search);
    if (load(search->by_parts, state)) {
        return true;
    }
    // A state is likely to be hard if one of about its size was.
    int64_t size = size_of(search, state);
    bool seems_hard = steps_in_vain > 0 || (search->hard_size > 0 && 2 * size >= search->hard_size);
    int64_t steps = smaller(larger(8 * steps_in_vain, LEAST_GROUNDING_STEPS), GROUNDING_STEPS);
    if (!seems_hard || !ground(search, state, steps) || !load(search->by_parts, state)) {
        return false;
    }
    search->hard_size = search->hard_size > 0 ? smaller(size, search->hard_size) : size;
    return true;
}
