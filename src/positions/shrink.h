// Makes the values of a draft as small as they can be while something still holds of them.
#pragma once

#include "positions/draft.h"

// Judges the draft, which is valid and smaller than the best values so far. To take it, it points
// `*best` at a copy of its values and gives FLOW_STOP.
typedef Flow (*ShrinkJudge)(void *data, const Value **best);

// Tries every reduction of every variable, each for as long as it helps. It gives FLOW_STOP where
// any was taken, and then another pass may find more.
Flow shrink_values(Draft *draft, const Value *values, ShrinkJudge judge, void *data);
