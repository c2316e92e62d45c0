// Tests the claim that `canon` makes, against a plain search of small positions.
#pragma once

#include "search/engine.h"

// Tests small positions that play from this one reaches, as far as a small budget allows. A false
// claim is an error that shows both positions. One that is false only for lengths is FAILURE_LIMIT.
bool canon_check(Search *search, Goal goal, const Position *position);

// To be called when the rules' parameters change.
void canon_check_reset(CanonCheck *check);

void canon_check_destroy(CanonCheck *check);
