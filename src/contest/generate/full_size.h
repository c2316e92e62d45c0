// A seeded series of valid inputs at a problem's limits. They have no answers, so they serve only
// to time a solution.
#pragma once

#include "contest/generate/maker.h"

typedef struct {
    const char *text; // NULL where there is no such input
    int64_t cases;
} FullInput;

// It must stay where it is. In either case of full_size_open, end with full_size_close.
typedef struct {
    Problem problem;
    Maker maker;
    Arena arena;
    Span case_counts;
    VECTOR(FullInput) inputs;
    int64_t steps_left;
    ListForm form; // of all inputs, once the rules have failed on one
    // Some variable has no limit, or one that is too large to draw, so the inputs fall short of it.
    bool falls_short;
} FullSize;

// Takes the game and the `param` values of a machine whose `read` variables have no value.
bool full_size_open(FullSize *series, const Machine *model);

// Gives an input, counted from 0. The series ends once its steps are used up, which is at once
// where the requirements are hard to meet at that size.
bool full_size_input(FullSize *series, int64_t index, FullInput *input);

// Drops the inputs from one on which the rules fail. The next ones have more of the structure that
// statements promise, such as a graph without cycles. Returns false where all such were tried.
bool full_size_reject(FullSize *series, int64_t index);

void full_size_close(FullSize *series);
