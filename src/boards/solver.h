// Solves the positions of one board, strip or set by its independent parts.
#pragma once

#include "forms/form.h"
#include "rules/machine.h"

typedef struct BoardSolver BoardSolver;

// Whether the rules are of a kind that board_solver_create may succeed on.
bool board_solver_may_apply(const Game *game);

// Grounds the rules for the present parameters, on the cells of a state. Where that cannot be done
// it gives NULL with FAILURE_LIMIT, or with an error of the rules that play may never meet.
BoardSolver *board_solver_create(Machine *machine, Value state);

// Frees it, or NULL.
void board_solver_destroy(BoardSolver *solver);

// Takes a state as the one to solve, and tells whether it is one of this board.
bool board_solver_load(BoardSolver *solver, Value state);

typedef enum {
    BOARD_BOTH_METHODS, // in turns
    BOARD_EVERY_PART,   // finds the value of every part that play can reach
    BOARD_NEEDED_PARTS, // prunes, and so leaves most parts of a grid unsolved
} BoardMethod;

typedef struct {
    bool seeks_grundy; // rather than the Outcome
    int turn;
    BoardMethod method;
} BoardQuestion;

// Works for about that many steps on the loaded state.
// `*is_solved` tells whether `*result` is set. Later calls go on from what was found. Where it
// fails with FAILURE_LIMIT, the solver can do no more.
bool board_solver_work(BoardSolver *solver, BoardQuestion question, int64_t steps, bool *is_solved,
                       int64_t *result);

// The same for the canonical form, which it makes in `forms`. `*form` is NULL until that is found,
// and stays so on a board that is impartial or no sum.
bool board_solver_find_form(BoardSolver *solver, int64_t steps, Forms *forms, Form **form);

// Whether it is impartial, and none of the many positions that it has met had several parts.
bool board_solver_stays_whole(const BoardSolver *solver);

// How many parts and positions it holds.
int64_t board_solver_position_count(const BoardSolver *solver);
