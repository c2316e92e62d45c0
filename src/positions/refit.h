// Makes the rest of a case fit again, after one of its variables was made smaller.
#pragma once

#include "positions/draft.h"

// Sets the draft to `values`, of which the one at `changed` is new. Later lists that are now too
// long lose their items from index `cut` on, and items that are now too large are renumbered. A
// requirement that this breaks is repaired where that is easy. It gives FLOW_STOP where it is not.
Flow refit(Draft *draft, const Value *values, int changed, int64_t cut);
