// The values of all positions within some ranges.
#pragma once

#include "rules/states.h"
#include "solver/solver.h"

typedef struct {
    Measure measure;
    int turn;
    Range ranges[MOST_STATE_VARIABLES];
    const Period *period; // set by table_prepare, where one is known
} TableRequest;

// Ranges for a table that fits a screen.
bool table_default_ranges(Machine *machine, Range *ranges);

// Sets the measure that tells most: the margin, the Grundy value, or else the outcome.
bool table_default_measure(Solver *solver, TableRequest *table);

// Does what can be done before the first row.
bool table_prepare(Solver *solver, TableRequest *table);

typedef bool (*RowVisitor)(void *data, const Value *state, int64_t value);

bool table_rows(Solver *solver, const TableRequest *table, RowVisitor visit, void *data);

typedef struct {
    int64_t value;
    int64_t count;
} Tally;

typedef VECTOR(Tally) Tallies;

// Appends how often each value occurs, by ascending value.
bool table_tally(Solver *solver, const TableRequest *table, Tallies *tallies);
