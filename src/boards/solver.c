// Two methods take turns: one solves every part, and the other only those that it needs.
#include "boards/solver.h"

#include "boards/impartial.h"
#include "boards/partizan.h"
#include "boards/whole.h"

// Solving every part is given up once it has met this many for each pair of facts. The parts of a
// strip or of a set of intervals stay below that, and those of a grid soon pass it.
enum { PARTS_PER_PAIR = 2 };

// Until then, pruning gets one of this many parts of its steps.
enum { PRUNING_PARTS = 3 };

// On a partizan board it gets only one of SLOW_PARTS parts of the steps where a part takes more
// than SLOW_PART_STEPS, as when forms grow fast, or where there are more parts than a strip would
// have.
enum { SLOW_PARTS = 16, SLOW_PART_STEPS = 1 << 12, STRIP_PARTS_PER_FACT = 16 };

// A board that splits at all does so within this many positions, since search soon nears the end.
enum { TELLING_POSITIONS = 200 };

struct BoardSolver {
    Grounding grounding;
    Board board;
    Walker walker;
    Impartial impartial;
    PartizanBoard partizan;
    WholeBoard whole;
    int64_t parts_left; // for solving every part
    bool is_slow;       // that method was, in its last turn
    uint8_t contents[MOST_CELLS];
    Word position[MOST_WORDS];
};

bool board_solver_may_apply(const Game *game) {
    return rules_may_ground_with_patterns(game);
}

BoardSolver *board_solver_create(Machine *machine, Value state) {
    Task *task = machine_task(machine);
    BoardSolver *solver = memory_allocate(task, 1, sizeof *solver);
    if (!solver) {
        return NULL;
    }
    const Board *board = &solver->board;
    if (!ground_with_patterns(machine, state, &solver->grounding) ||
        !board_build(&solver->board, &solver->grounding) || !walker_open(&solver->walker, board) ||
        (board->is_partizan && !(solver->partizan.forms = forms_create(task)))) {
        board_solver_destroy(solver);
        return NULL;
    }
    solver->impartial.walker = solver->partizan.walker = &solver->walker;
    solver->impartial.table.words = solver->partizan.parts.words = board->words;
    solver->partizan.outcomes.words = solver->partizan.sums.words = board->words + 1;
    solver->whole = (WholeBoard){&solver->walker, &solver->grounding, {.words = board->words + 1}};
    solver->parts_left = solver->grounding.keeps_ends
                             ? 0
                             : (int64_t)PARTS_PER_PAIR * board->fact_count * board->fact_count;
    return solver;
}

void board_solver_destroy(BoardSolver *solver) {
    if (solver) {
        memory_free(solver->impartial.table.slots);
        memory_free(solver->partizan.parts.slots);
        memory_free(solver->partizan.outcomes.slots);
        memory_free(solver->partizan.sums.slots);
        memory_free(solver->whole.table.slots);
        VECTOR_FREE(&solver->partizan.results);
        VECTOR_FREE(&solver->partizan.part_forms);
        forms_destroy(solver->partizan.forms);
        walker_close(&solver->walker);
        board_free(&solver->board);
        grounding_free(&solver->grounding);
        memory_free(solver);
    }
}

bool board_solver_load(BoardSolver *solver, Value state) {
    const Grounding *grounding = &solver->grounding;
    task_spend(solver->walker.task,
               (grounding->cells.count + grounding->moves.all.count + grounding->bans.all.count) /
                   8);
    if (!cells_read(&grounding->cells, state, solver->contents) ||
        shows_any_pattern(&grounding->bans, solver->contents)) {
        return false;
    }
    board_read(&solver->board, grounding, solver->contents, solver->position);
    return true;
}

int64_t board_solver_position_count(const BoardSolver *solver) {
    return solver->impartial.table.count + solver->partizan.parts.count +
           solver->partizan.results.count + solver->whole.table.count;
}

bool board_solver_stays_whole(const BoardSolver *solver) {
    return !solver->board.is_partizan && !solver->walker.has_split &&
           solver->walker.whole_count >= TELLING_POSITIONS;
}

static bool solve(BoardSolver *solver, BoardQuestion question, int64_t *result) {
    const Word *position = solver->position;
    bool solves_all = question.method == BOARD_EVERY_PART;
    bool done = false;
    bool wins = false;
    if (solver->grounding.keeps_ends) {
        Outcome outcome = OUTCOME_LOSS;
        int mover = solver->board.is_partizan && question.turn;
        done = question.seeks_grundy ? decline_board(solver->walker.task)
                                     : outcome_of_whole(&solver->whole, position, mover, &outcome);
        *result = outcome;
        return done;
    }
    if (solver->board.is_partizan) {
        Player mover = question.turn ? RIGHT : LEFT;
        done = solves_all ? wins_by_forms(&solver->partizan, position, mover, &wins)
                          : wins_by_search(&solver->partizan, position, mover, &wins);
    } else if (solves_all || question.seeks_grundy) {
        done = solves_all ? grundy_by_mex(&solver->impartial, position, result)
                          : grundy_by_pruning(&solver->impartial, position, result);
        wins = done && *result != 0;
    } else {
        bool loses = false;
        done = grundy_is_zero(&solver->impartial, position, &loses);
        wins = !loses;
    }
    if (!question.seeks_grundy) {
        *result = wins ? OUTCOME_WIN : OUTCOME_LOSS;
    }
    return done;
}

typedef struct {
    ArenaMark mark;
    Allowance outer;
} Attempt;

static Attempt begin_attempt(BoardSolver *solver, int64_t steps) {
    walker_start(&solver->walker);
    return (Attempt){arena_mark(&solver->walker.scratch),
                     task_begin_attempt(solver->walker.task, steps)};
}

// `*is_stuck` tells whether it met a limit that more steps would not lift.
static bool end_attempt(BoardSolver *solver, Attempt attempt, bool *is_stuck) {
    Task *task = solver->walker.task;
    arena_release(&solver->walker.scratch, attempt.mark);
    *is_stuck = task->error.failure == FAILURE_LIMIT || task->error.failure == FAILURE_MEMORY;
    return task_end_attempt(task, attempt.outer);
}

// Gives one method its turn. Where solving every part meets a limit, the other method may not.
static bool take_turn(BoardSolver *solver, BoardQuestion question, int64_t steps, bool *is_solved,
                      int64_t *result) {
    Task *task = solver->walker.task;
    int64_t held = board_solver_position_count(solver);
    Attempt attempt = begin_attempt(solver, steps);
    *is_solved = solve(solver, question, result) && !task_failed(task);
    bool is_stuck = false;
    bool going = end_attempt(solver, attempt, &is_stuck);
    if (question.method == BOARD_EVERY_PART) {
        int64_t gained = board_solver_position_count(solver) - held;
        solver->parts_left = is_stuck ? 0 : solver->parts_left - gained;
        int64_t most_parts = (int64_t)STRIP_PARTS_PER_FACT * solver->board.fact_count;
        solver->is_slow =
            solver->board.is_partizan && !*is_solved &&
            (steps > SLOW_PART_STEPS * gained || solver->partizan.parts.count > most_parts);
        return going;
    }
    return going && (!is_stuck || decline_board(task));
}

bool board_solver_work(BoardSolver *solver, BoardQuestion question, int64_t steps, bool *is_solved,
                       int64_t *result) {
    Outcome outcome = OUTCOME_LOSS;
    *is_solved = grounding_decides(&solver->grounding, solver->contents, &outcome);
    *result = outcome;
    if (!*is_solved && question.method == BOARD_BOTH_METHODS) {
        question.method = BOARD_EVERY_PART;
        if (solver->parts_left > 0) {
            bool is_slow = solver->is_slow;
            if (!take_turn(solver, question, is_slow ? steps / SLOW_PARTS + 1 : steps, is_solved,
                           result)) {
                return false;
            }
            steps = is_slow ? steps : steps / PRUNING_PARTS + 1;
        }
        question.method = BOARD_NEEDED_PARTS;
    }
    return *is_solved || take_turn(solver, question, steps, is_solved, result);
}

bool board_solver_find_form(BoardSolver *solver, int64_t steps, Forms *forms, Form **form) {
    *form = NULL;
    if (!solver->board.is_partizan || solver->grounding.keeps_ends) {
        return true;
    }
    Task *task = solver->walker.task;
    Attempt attempt = begin_attempt(solver, steps);
    const Form *own = form_of_position(&solver->partizan, solver->position);
    bool is_stuck = false;
    if (!end_attempt(solver, attempt, &is_stuck) || (is_stuck && !decline_board(task))) {
        return false;
    }
    *form = own ? form_copy(forms, own) : NULL;
    return !task_failed(task);
}
