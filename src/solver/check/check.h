// Tests a user's formula: proves it, finds its smallest counterexample, or says how far it held.
#pragma once

#include "solver/solver.h"

typedef struct {
    Measure measure;
    const Formula *formula;
    Outcome outcome;   // for MEASURE_OUTCOME: the formula says where the player to move has this
    bool thorough;     // search on until the time is nearly up
    Text *certificate; // see ProofOptions
} CheckRequest;

// Its values are WIDTH_EXACT.
typedef struct {
    Position position;
    const Value *parameters; // as Game.parameters; only those that `CheckReport.variables` marks
    Value claimed;           // what the formula gives there
    bool has_truth;
    Value truth;          // the real measure, as a number
    bool smallest;        // otherwise there may be a smaller one among the positions not searched
    bool searched;        // search found or confirmed it; otherwise it rests on a proof
    const Position *line; // the first moves of best play from it
    int line_length;
} Counterexample;

typedef enum { CHECK_UNPROVED, CHECK_PROVED, CHECK_REFUTED } CheckResult;

typedef struct {
    CheckResult result;
    const bool *variables;   // for each parameter, whether it has no value and the claim is for all
    const char *method;      // of the proof or refutation, or NULL
    const char *explanation; // why it holds, or why it is not proved; or NULL
    const char *checked;     // the positions on which search agreed with it
    bool formula_failed;     // the pending failure has its place in the formula
    bool assumes_canon;      // the result rests on a search that did
    Counterexample counterexample;
} CheckReport;

// `exact` is a WIDTH_EXACT machine with the solver's parameters. The report is in `arena`. Running
// out of time leaves the formula unproved, and is no failure.
bool solver_check(Solver *solver, Machine *exact, const CheckRequest *request, Arena *arena,
                  CheckReport *report);
