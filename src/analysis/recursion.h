// What can be told of a helper that calls itself.
#pragma once

#include "analysis/bounds.h"

// Whether a call takes a few steps for each digit of its integers, however it ends.
// One that never ends has a lone argument, which stays at 0 or -1.
bool helper_is_quick(const Helper *helper);

// For bounds.c, where the arguments of a recursive helper are the variables that were bound last.
// Returns false, and changes nothing, where it cannot bound the call.
bool bound_recursive_call(Analyser *analyser, const Helper *helper, Interval *result);
