#pragma once

#include "plan/plan.h"

// For a state of integers, and the plan's worths. Returns false where no store can hold those.
bool store_choose(const Plan *plan, const Game *game, Store *store);
