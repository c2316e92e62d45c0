// Compares the code that is generated for a problem with plain search.
#pragma once

#include "support/random_problem.h"
#include "support/scratch.h"
#include "support/seeds.h"

// Checks that compiled code in `run` gives the output or the error of plain search, and that the
// solution in C prints that output under sanitizers. It passes over a problem whose solution lacks
// a word. Returns whether the solution was run.
bool check_generated_code(Scratch *scratch, const char *rules, const char *input, const char *word);

// The same for a random problem, on inputs with and without an error. With no word it needs no
// compiler: it checks the usual engine of `run`, and the solution in Python.
bool check_random_problem(uint64_t seed, ProblemStyle style, const char *word);

// The solution in C of that problem.
const char *random_solution(Arena *arena, uint64_t seed, ProblemStyle style);
