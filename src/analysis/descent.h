// Finds measures of a state with lists that moves never raise, or never lower. Those bound how
// large its lists get and how long play is. Whatever is not evident is left unbounded.
#pragma once

#include "analysis/bounds.h"

enum { MOST_MEASURES = 24 };

typedef enum {
    TALLY_LENGTH,
    TALLY_SUM,    // of all integers, at any depth; or an integer of the state itself
    TALLY_LETTER, // how often one letter occurs, at any depth
} TallyKind;

// A measure of one state variable. The masks have a bit for each move statement.
typedef struct {
    int variable;
    TallyKind kind;
    int64_t letter;
    bool is_joint; // it adds up the lengths of all lists, since moves may swap them
    uint64_t may_rise;
    uint64_t may_fall;
    uint64_t may_stay;
} Trend;

enum { ITEMS_ASCEND = 1, ITEMS_DESCEND = 2, ITEMS_DIFFER = 4 };

typedef struct {
    const Game *game; // as it is written
    int trend_count;
    Trend trends[MOST_MEASURES];
    // These are for each state variable.
    End asked_sums[MOST_STATE_VARIABLES];        // the greatest that `print` asks about
    unsigned asked_orders[MOST_STATE_VARIABLES]; // the ITEMS_ bits of all lists that it asks about
    End sums[MOST_STATE_VARIABLES];              // the greatest in play, or UNBOUNDED
    Interval caps[MOST_STATE_VARIABLES];         // each holds all values in play
    uint64_t distinct;                           // a bit for each that never has an item twice
} Descent;

// `asked` holds the positions that `print` asks about. A failure stays in the task.
void descent_find(Descent *descent, Machine *machine, const Interval *asked);

// The most moves in a row, given the ranges of all positions in play; or UNBOUNDED.
End descent_longest_play(const Descent *descent, const Interval *state);
