// Problems whose input may hold integers past 64 bits. Their statements run on an exact machine,
// while the solver keeps its own with the parameters that fit.
#pragma once

#include "contest/problem.h"

// Whether a `read` variable has a bound that the WIDTH_64 machine cannot hold.
bool wide_is_needed(Machine *machine);

// Passes a parameter of the exact machine on to the solver's.
bool wide_mirror(Problem *problem, int index, Value value);
