// What planned.c gives planned_table.c.
#pragma once

#include "solver/planned.h"
#include "solver/runner/runner.h"

struct Planned {
    Solver *solver;
    int64_t revision;   // of the solver's machine
    int64_t first_step; // of the solver's exact work
    Arena arena;
    TableRequest table; // for a position, only its measure counts, and ranges for `keeps_layers`
    Position position;
    bool is_table;
    bool keeps_layers; // its table is to have no rolling array, since play goes on
    bool has_moved;    // play has led to `position` from the one that the problem states

    bool is_opened;   // or that was tried
    Machine *machine; // runs the rules with the problem's `print` in place of their own
    Runner *runner;   // NULL where no plan can serve
    PrintHost host;
    Batch batch;
    int64_t steps; // that the runner has taken
};

// Returns whether there is a runner. A failure stays in the task.
bool planned_open_runner(Planned *planned);

// NULL, or the plan whose code gave the last answer.
const Plan *planned_answering_plan(const Planned *planned);

// A plan for outcomes may have had to find Grundy values or margins.
int64_t planned_measure_from(const Planned *planned, Measure wanted, int64_t found);

// Tests `canon` before the plan solves a position, and then with the plan's own measure of it.
bool planned_passes_audit(Planned *planned, const Position *position, const int64_t *found);
