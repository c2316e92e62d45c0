// Grundy values of positions on an impartial Board, part by part. A search that is cut short keeps
// what it had finished.
#pragma once

#include "boards/parts.h"

typedef struct {
    Walker *walker;
    PartTable table; // the value of each part, or some values that it is known not to have
} Impartial;

// Finds the value of every part that play can reach. That is the faster way where those are few.
bool grundy_by_mex(Impartial *search, const Word *position, int64_t *value);

// These look only at the parts that they need, by the nimber pruning of Lemoine and Viennot.
bool grundy_by_pruning(Impartial *search, const Word *position, int64_t *value);
bool grundy_is_zero(Impartial *search, const Word *position, bool *is_zero);
