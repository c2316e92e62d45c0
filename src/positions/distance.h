// How far a condition is from holding, to guide a local search (Korel's branch distance).
#pragma once

#include "rules/machine.h"

typedef struct {
    double total;  // 0 where the condition is as wanted
    int64_t gap;   // between the two sides of the first comparison of integers that fails; or 0
    int64_t index; // of the first pass of an `all`, or item of a list, that fails; or -1
} Distance;

#define NO_DISTANCE ((Distance){0, 0, -1})

// Adds how far a condition is from being `wanted`, in a frame as for machine_evaluate_in. One that
// cannot be evaluated, such as an index out of range, is far from both.
bool distance_add(Machine *machine, Value *frame, const Node *condition, bool wanted,
                  Distance *distance);
