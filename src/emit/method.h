// Completes the plan of a solution with what only solving can tell.
#pragma once

#include "contest/problem.h"
#include "plan/plan.h"

// The problem's `read` variables have no value. The plan's pattern lasts as long as the problem.
bool choose_method(Plan *plan, Problem *problem, const SolverOptions *options);
