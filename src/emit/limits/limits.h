// How large a contest problem can get within its `read` limits.
#pragma once

#include "emit/limits/extent.h"
#include "rules/claim.h"

// All of these are upper bounds. End with limits_free.
typedef struct {
    Gauge gauge;                        // after a walk over the `print` statements
    Extent state[MOST_STATE_VARIABLES]; // of every position that play can reach
    double position_digits;             // the logarithm of their number
    double moves;                       // from one position
    double position_steps;              // to list those moves
    double print_steps;                 // of one case, without the work of its queries
    double cases;
    Extent margins;
    bool rules_use_input;
} Limits;

// For a solution that plays the game. With `box`, an extent for each state variable, it visits all
// of those positions too. The `read` variables have no value in the machine.
bool limits_of_play(Limits *limits, Machine *machine, const Extent *box);

// For a solution that answers from a claim, and whose `position_steps` are those of one answer.
bool limits_of_claim(Limits *limits, Machine *machine, const Claim *claim);

void limits_free(Limits *limits);

static inline bool limits_ask(const Limits *limits, Query query) {
    return limits->gauge.asked_counts[query] > 0;
}
