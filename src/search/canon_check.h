// Tests the claim that `canon` makes. A false claim is an error that shows both positions, and one
// that is false only for lengths is FAILURE_LIMIT. Both tests may make the search drop `canon`.
#pragma once

#include "search/engine.h"

// Before a question: tests the domain, unless that was done for these parameters, and the end of
// play from this position.
bool canon_check(Search *search, Goal goal, const Position *position);

// After the search has taken `steps` to find `value`: has a plain search confirm it. Where
// that is too much work, it tests the position one move deep, and sets Search.assumes_canon.
bool canon_confirm(Search *search, Goal goal, const Position *position, int64_t steps,
                   int64_t value);

// Puts a part in order where it has no move only because the rules leave the ordering to `canon`.
// It follows canon_check, and the result is in the scratch arena.
bool canon_order_part(Search *search, Position *part);

// To be called when the rules' parameters change.
void canon_check_reset(CanonCheck *check);

void canon_check_destroy(CanonCheck *check);
