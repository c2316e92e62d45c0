// Keeps the outputs of generated cases varied, so that no one answer passes most of them.
#pragma once

#include "contest/generate/maker.h"

// Start one as `Balance balance = {.outputs = {.task = task}}`, and end it with balance_free.
typedef struct {
    KeySet outputs; // their hashes
    Integers counts;
    int64_t total;
    int64_t fruitless; // searches in a row that found no rarer output
} Balance;

// Counts a case that was just drawn at a scale. Where its output is too common already, it first
// looks for a case with a rarer one to put in its place.
bool balance_case(Balance *balance, Maker *maker, Scale scale, Case *made);

void balance_free(Balance *balance);
