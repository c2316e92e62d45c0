// The moves of a position on a Board, its independent parts, and the keys of those.
#pragma once

#include "boards/board.h"

// A hash table from keys of a fixed number of words to a word other than 0. Whole keys are
// compared.
typedef struct {
    int words;
    Word *slots; // a value, or 0 in an empty slot, and then its key
    uint64_t slot_count;
    int64_t count;
} PartTable;

// The value of a key, or 0.
Word part_table_find(const PartTable *table, const Word *key);

// Makes a later look-up of the key faster.
void part_table_prefetch(const PartTable *table, const Word *key);

bool part_table_put(Task *task, PartTable *table, const Word *key, Word value);

// What the searches of a board share.
typedef struct {
    const Board *board;
    Task *task;
    Arena scratch;
    uintptr_t stack_floor; // the call stack may grow down to here
    int *rows;             // room for all rows
    Word *found;           // room for all parts
    int64_t whole_count;   // of the positions that split_position left in one part
    bool has_split;        // it has found several in some position
} Walker;

bool walker_open(Walker *walker, const Board *board);
void walker_close(Walker *walker);

// To be called where a search starts.
void walker_start(Walker *walker);

// Charges for looking into a position. It declines where the call stack is used up.
bool walker_descend(Walker *walker);

enum { WORDS_PER_STEP = 12 };

// Accounts for that many operations on a word.
static inline void walker_spend(Walker *walker, int64_t words) {
    task_spend(walker->task, 1 + words / WORDS_PER_STEP);
}

// Room for that many sets of facts in the scratch arena, or NULL.
static inline Word *walker_take(Walker *walker, int count) {
    return arena_take(&walker->scratch, (size_t)count * walker->board->words * sizeof(Word));
}

enum { EITHER_PLAYER = -1 };

typedef struct {
    int *items; // in the scratch arena; NULL on failure
    int count;
} Moves;

Moves legal_moves(Walker *walker, const Word *position, int player);

// The rows that play from some position may ever meet. Not for a placement.
typedef struct {
    const int *moves; // in the scratch arena; NULL on failure
    const int *patterns;
    int move_count;
    int pattern_count;
} LiveRows;

LiveRows live_rows(Walker *walker, const Word *position);

// The same, but the lists stay in Walker.rows until its next use.
LiveRows list_live_rows(Walker *walker, const Word *position);

// Leaves the legal moves of both players in Walker.rows, and returns their number. Where the board
// has bans, `live` must be from a position that leads to this one. Not for a placement.
int select_moves(Walker *walker, const LiveRows *live, const Word *position);

static inline void play_move(const Board *board, const Word *position, int move, Word *next) {
    const Word *clears = board_row(board, board->clears, move);
    for (int i = 0; i < board->words; i++) {
        next[i] = position[i] & ~clears[i];
    }
    if (!board->is_placement) {
        bits_unite(next, board_row(board, board->sets, move), board->words);
    }
}

// Moves by falling merit. Those of equal merit keep their order.
typedef struct {
    struct Ranked {
        int move;
        int merit;
    } * items; // in the scratch arena; NULL on failure
    int count;
} Ranking;

static inline Ranking ranking_start(Walker *walker, int room) {
    return (Ranking){arena_take(&walker->scratch, room * sizeof(struct Ranked)), 0};
}

static inline void ranking_add(Ranking *ranking, int move, int merit) {
    int place = ranking->count++;
    for (; place > 0 && ranking->items[place - 1].merit < merit; place--) {
        ranking->items[place] = ranking->items[place - 1];
    }
    ranking->items[place] = (struct Ranked){move, merit};
}

typedef struct {
    Word *items; // in the scratch arena; NULL on failure
    int count;
} Parts;

// The position is the sum of these. Facts that no move can ever use are left out, and those that
// never change may be in several parts.
Parts split_position(Walker *walker, const Word *position);

// Shifts a position to the lowest facts. The result serves only as a key.
void shift_to_origin(const Board *board, Word *position);

typedef struct {
    bool swaps_players; // the key stands for the position's negative
    bool is_own_negative;
    bool is_zero; // the second player wins by mirroring every move
} KeyNotes;

// Writes the least of the shifted images of a position that is not empty.
KeyNotes position_key(Walker *walker, const Word *position, Word *key);
