// Writes a contest problem as one standalone program.
#pragma once

#include "solver/solver.h"

typedef enum { LANGUAGE_C, LANGUAGE_CPP, LANGUAGE_PYTHON } Language;

// Start one with the task in both texts, and end it with submission_free.
typedef struct {
    Basis basis;
    const char *method; // "formula", "period", "table" or "search"
    Text source;
    Text warning; // empty unless the program may not fit the `read` limits
} Submission;

// Takes the game and the `param` values of a WIDTH_64 machine, which it leaves as it is. It looks
// for patterns in part of the task's time, and does without one where that runs out.
bool emit_submission(const Machine *model, const SolverOptions *options, Language language,
                     Submission *submission);

void submission_free(Submission *submission);
