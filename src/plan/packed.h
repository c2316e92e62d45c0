// The plan for a game whose state has short lists.
#pragma once

#include "plan/plan.h"

// Takes METHOD_PACKED in place of METHOD_SEARCH, where that is likely to be quicker.
void consider_packing(Plan *plan, Machine *machine);
