// How large a contest problem can get: within its `read` limits, or for the values that those
// variables have in the machine.
#pragma once

#include "analysis/descent.h"
#include "analysis/gap.h"
#include "rules/claim.h"

// The ranges hold every true value, and the doubles are upper estimates. End with limits_free.
typedef struct {
    Analyser analyser;
    Usage usage;                          // of the rules and of the `print` statements
    Interval state[MOST_STATE_VARIABLES]; // of every position that play can reach
    // A bit for each integer of the state that grows without end, but slowly. Its range assumes
    // that no line of play is longer than memory holds, so code that relies on it has to check.
    uint64_t assumed;
    Descent descent;     // this and the next are only from limits_of_play, for a state with lists
    End longest_descent; // the most moves in a row, or UNBOUNDED
    Gap gap;             // only from limits_of_play
    Interval scores;
    Interval payoffs;
    Interval margins;
    double position_digits; // the logarithm of the number of positions
    double moves;           // from one position
    double position_steps;  // to list those moves
    double print_steps;     // of one case, without the work of its queries
    double cases;
    double full_cases;    // so many at the limits are as much work as any input; see `total`
    bool rules_use_input; // which has no value in the machine
} Limits;

// For a solution that plays the game from what `print` asks about. With `box`, a range for each
// state variable, it visits all of those positions too.
bool limits_of_play(Limits *limits, Machine *machine, const Interval *box);

// For play from one state, in the machine's width. It ignores the `print` statements.
bool limits_of_position(Limits *limits, Machine *machine, const Value *state);

// For a solution that answers from a claim, and whose `position_steps` are those of one answer.
bool limits_of_claim(Limits *limits, Machine *machine, const Claim *claim);

void limits_free(Limits *limits);

static inline bool limits_ask(const Limits *limits, Query query) {
    return limits->usage.asked_counts[query] > 0;
}
