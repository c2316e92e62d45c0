// Positions as a player thinks of them. A split may leave heaps of 0, which would pile up on the
// screen and have to be typed, so where they have no moves they are left out.
#pragma once

#include "cli/invocation.h"

// The grundy_moves report of a position, with next to no time for solving it: it has the "position"
// as it was understood, or else an "error". NULL on failure.
json_t *position_glance(Invocation *invocation, const char *position);

// Whether the game is played on heaps, of which one of 0 makes no difference to a sum.
bool empty_heaps_are_inert(Invocation *invocation);

// Takes heaps of 0 out of a grundy_moves report, but for the last of a position that has no other,
// and merges the moves that then look alike.
bool empty_heaps_drop(Task *task, json_t *report);
