// Says why the output of a `.game` problem is right.
#pragma once

#include "contest/problem.h"

// Appends a line for each of the first positions that the present case asks about: its worth, and a
// winning move where there is one.
bool explain_queries(Problem *problem, Text *explanation);
