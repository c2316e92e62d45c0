// The calls between the solver and compiled `print` statements.
// This file is also compiled into that code, so it includes nothing of the project.
#ifndef GRUNDY_SOLVER_RUNNER_SHARED_H
#define GRUNDY_SOLVER_RUNNER_SHARED_H

#include <stdint.h>

// A Period with its values written out; `period` is 0 where there is none.
typedef struct {
    int64_t preperiod;
    int64_t period;
    int64_t saltus;
    const int64_t *values;
} Shortcut;

// States whose measure is wanted: an Outcome, a Grundy value or a margin, as the plan has it.
typedef struct {
    const void *states; // Values
    int64_t count;
    int turn;
    int64_t *results;
} Batch;

#define OUTSIDE_DOMAIN INT64_MIN // the result for such a state

typedef struct PrintHost {
    // NULL, or what the code of a plan answers in place of its one statement. It then uses no other
    // member.
    Batch *batch;
    // For outcomes, Grundy values and margins.
    Shortcut shortcuts[3];
    _Bool formula_stands[3]; // the one that was compiled in
    // These return 0 on failure. `arguments` are Values, and `items` is a List.
    int (*ask)(struct PrintHost *host, int query, const void *arguments, int turn, void *result);
    // Tests `canon` at a position, before a plan solves it and then with its measure.
    int (*audit)(struct PrintHost *host, int measure, const void *arguments, int turn,
                 const void *result);
    int (*write_line)(struct PrintHost *host, int statement, const void *items);
    void (*forget_lines)(struct PrintHost *host); // of a plan that did not finish the case
} PrintHost;

#endif
