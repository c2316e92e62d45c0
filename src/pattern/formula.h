// Guesses a formula from examples, as a decision tree over enumerated terms.
#pragma once

#include "pattern/decision_tree.h"
#include "pattern/guess.h"

typedef struct {
    Grammar grammar;
    TreeEffort tree;
} FormulaEffort;

// The examples are solved rows, and only ever grow between calls with one vocabulary.
bool guess_formula(Vocabulary *vocabulary, const Dataset *examples, const FormulaEffort *effort,
                   Arena *arena, Guess *guess);
