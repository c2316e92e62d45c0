#pragma once

#include "plan/plan.h"

// The values of a variable, or the turn, in a key. Of a long word that is the high half.
Interval store_axis(const Plan *plan, const Game *game, int axis);

// The number of words in a key.
static inline int store_words(const Store *store) {
    return 1 + __builtin_popcount(store->word_starts) + __builtin_popcount(store->long_words);
}

// For a state of integers and packed lists, and the plan's worths. Returns false where no store can
// hold those.
bool store_choose(const Plan *plan, const Game *game, Store *store);
