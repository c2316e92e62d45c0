// Finds moves among too many to list, where the prover cannot solve for them.
#pragma once

#include "rules/claim.h"

// Visits some legal moves from a state of a WIDTH_EXACT machine. From each range in the rules it
// takes the ends, and the amounts that would cancel a part of the claim's formula or `total`. A
// move may be visited more than once.
Flow likely_moves(Machine *machine, const Claim *claim, const Value *state, int turn, Value total,
                  MoveVisitor visit, void *data);
