// What the loop of schedule.c shares with its stages.
#pragma once

#include "plan/forecast.h"
#include "solver/route.h"

// Stands for every heap that is too large for a table, whose heaps are the same in both widths.
#define HUGE_HEAP (SMALLEST_BIG_INTEGER - 1)

enum { LAST_HEAP_OF_QUICK_PERIOD = 1 << 14 };

// One question on its way through the loop. Each function returns false on failure, and sets
// `route->kind` where it has the answer.
typedef struct {
    Solver *solver;
    const Question *question;
    Knowledge *knowledge;
    Route *route;
    bool is_separable;    // a table or a pattern of single components answers it
    Heap *heap;           // the exact method, or NULL for a search
    int64_t largest_heap; // of the position
    Forecast forecast;    // of the exact method; its steps are for the cases to come too
    double likely_steps;  // the same, at the pace so far
    Error search_error;   // why search last stopped
    bool is_by_parts;     // the search has a grounded board
    bool is_by_plan;      // a compiled plan took the last steps
} Schedule;

// The strongest pattern that could answer the question, or NULL.
const Pattern *best_pattern(const Schedule *schedule);

// Whether a conjecture at hand could answer it: such a pattern, or a rule over the input.
bool has_guess(const Schedule *schedule);

// The steps that the heap's kernel needs for the position; infinity if it cannot get there.
double heap_steps(const Schedule *schedule);

// One way to look for a pattern.
typedef struct Stage {
    bool (*seek)(const Schedule *schedule, const struct Stage *stage);
    Depth depth;    // of a discovery
    unsigned needs; // the circumstances in which it is of use
    int64_t steps;
    int64_t due; // once the exact method has had this many steps
} Stage;

// In the order in which they are tried. The last has no function.
extern const Stage stages[];

bool stage_is_of_use(const Schedule *schedule, const Stage *stage);
