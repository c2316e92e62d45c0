// What the files of search/ share.
#pragma once

#include "search/search.h"
#include "search/store.h"

// What a table holds for each position. The first three are the measures.
typedef enum {
    GOAL_OUTCOME = MEASURE_OUTCOME,
    GOAL_GRUNDY = MEASURE_GRUNDY,
    GOAL_VALUE = MEASURE_VALUE,
    GOAL_LENGTH, // 1 more than the length for a win, minus that for a loss, and 0 for a draw
    GOAL_KINDS,
} Goal;

typedef struct Graph Graph;

typedef struct {
    Goal goal;
    Store store;
    // Handles of the open positions, from the one asked for to the deepest. After an attempt runs
    // out they stay, so that the next can go on from there.
    Integers path;
    int64_t first_handle_length; // in `path`; 0 until it is needed
    Graph *graph;                // that retrograde analysis has listed, or NULL
    int64_t listed_moves;        // by those that are over
    int64_t next_large_round;    // the count of those moves at which it is due
} Table;

// Why a depth-first search unwinds where the task has not failed.
typedef enum {
    HALT_NONE,
    HALT_RESUME, // to go on from the end of the path, with an empty call stack
    HALT_REPEAT,
} Halt;

typedef struct ByParts ByParts;
typedef struct CanonCheck CanonCheck;
typedef struct Native Native;
typedef struct Partizan Partizan;

struct Search {
    Machine *machine;
    const Game *game;
    Task *task;
    Arena *scratch;
    SearchOptions options;
    bool uses_canon;
    bool assumes_canon; // see search_assumes_canon
    bool shuns_growth;  // see search_shun_growth
    int64_t revision;
    int64_t times_to_come; // see search_expect

    Oracle oracle; // or NULL
    void *oracle_data;

    Table tables[GOAL_KINDS];
    Store liveness; // whether a part of a sum has any move left

    Halt halt;
    uintptr_t stack_floor; // the call stack may grow down to here
    int64_t pause_step;    // of the task, from which a depth-first search is to pause
    Integers large_values; // of the options of open positions, where too large for their frames

    // The steps that retrograde analysis gets first, where it has lately beaten depth-first search.
    int64_t head_start;
    int64_t rescue_steps; // those that it gets where depth-first search cannot go on

    bool has_met_cycle; // in a search for an outcome or a length, with any parameters
    bool found_repetition;
    char repeated[200]; // describes the first position that was seen to repeat

    CanonCheck *canon_check;
    Native *native;

    ByParts *by_parts;      // grounded boards; NULL until one is first tried
    int64_t hard_size;      // of the least state that search_find_board has grounded, or 0
    Partizan *partizan;     // canonical forms; NULL until they are first needed
    bool forms_failed;      // they do not exist or grew too large, so outcomes do without them
    bool answered_by_forms; // or by a board, in the last engine_solve, which so used no `canon`
};

static inline Cell cell_of(Goal goal, int64_t value) {
    return CELL_SOLVED + (goal == GOAL_GRUNDY ? (uint64_t)value : zigzag(value));
}

static inline int64_t cell_value(Goal goal, Cell cell) {
    return goal == GOAL_GRUNDY ? (int64_t)(cell - CELL_SOLVED) : unzigzag(cell - CELL_SOLVED);
}

// A move's outcome for its mover, from the outcome for whoever moves next.
static inline Outcome outcome_for_mover(Outcome next, bool again) {
    if (again || next == OUTCOME_DRAW) {
        return next;
    }
    return next == OUTCOME_WIN ? OUTCOME_LOSS : OUTCOME_WIN;
}

static inline Outcome outcome_of_margin(int64_t margin) {
    if (margin == 0) {
        return OUTCOME_DRAW;
    }
    return margin > 0 ? OUTCOME_WIN : OUTCOME_LOSS;
}

// The value for GOAL_LENGTH.
static inline int64_t signed_length(Outcome outcome, int64_t length) {
    if (outcome == OUTCOME_DRAW) {
        return 0;
    }
    return outcome == OUTCOME_WIN ? length + 1 : -length - 1;
}

// Whether the outcome of a position comes from the Grundy values of its parts.
static inline bool engine_solves_parts(const Game *game, const Position *position) {
    return game_allows_grundy(game) && (game->splits || position->count != 1);
}

// Whether the oracle gave the value. A failure stays in the task.
static inline bool engine_ask_oracle(Search *search, Goal goal, const Position *position,
                                     int64_t *value) {
    return search->oracle && goal != GOAL_LENGTH && search->uses_canon == !!search->game->canon &&
           search->oracle(search->oracle_data, (Measure)goal, position, value);
}

// Forgets all that was solved, and goes on without `canon` or the compiled code that applies it.
bool engine_drop_canon(Search *search);

// Forgets what was solved for other parameters.
void engine_follow_parameters(Search *search);

// The value of a position as the user gave it, by whichever method applies. `canon` is not checked.
bool engine_solve(Search *search, Goal goal, const Position *position, int64_t *value);
