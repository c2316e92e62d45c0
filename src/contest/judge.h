// Checks one output of a problem that is not interactive.
#pragma once

#include "contest/problem.h"

// `answer` holds a right output, or has no `read`. It is checked too as far as that is quick, and
// trusted beyond. A fault in it or in the input is a failure, and never the output's.
bool judge_output(Problem *problem, Source input, Source output, Source answer,
                  Judgement *judgement);
