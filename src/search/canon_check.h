// Tests the claim that `canon` makes, against a plain search of small positions.
#pragma once

#include "search/engine.h"

// Tests small positions that play from this one reaches, as far as a small budget allows. A false
// claim is an error that shows both positions. One that is false only for lengths is FAILURE_LIMIT.
bool canon_check(Search *search, Goal goal, const Position *position);

// Puts a part in order where it has no move only because the rules leave the ordering to `canon`.
// It follows canon_check, and the result is in the scratch arena.
bool canon_order_part(Search *search, Position *part);

// To be called when the rules' parameters change.
void canon_check_reset(CanonCheck *check);

void canon_check_destroy(CanonCheck *check);
