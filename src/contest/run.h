// Solves a judge's input.
#pragma once

#include "contest/problem.h"

// Writes the answers of the cases as they are ready. `basis` is the weakest that they rest on. Only
// the judge of an interactive problem can reject them.
bool run_problem(Problem *problem, Source source, Sink sink, Basis *basis, Judgement *judgement);
