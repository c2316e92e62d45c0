// From rules to a pattern, for any game: compute, guess, test, prove, refine.
#pragma once

#include "discover/pattern.h"

// The machine is WIDTH_64 and is left as it was. A parameter of the rules that has no value in it
// stays a variable of the formula. It stops at a proof, when it has nothing left to try, or with
// the attempt around it; the same rules and steps give the same result. An error of the rules is no
// failure: see Pattern.fault. Even after a failure, `*pattern` is the best that it had. What it
// refers to is in `arena` or in the game.
bool discover_pattern(Machine *machine, Measure measure, Arena *arena, Pattern *pattern);

// The same for only the positions that the game's contest problem asks about, on valid inputs. The
// `read` variables have no value in the machine. The pattern is at best conjectured, and says
// nothing of other positions.
bool discover_asked_pattern(Machine *machine, Measure measure, Arena *arena, Pattern *pattern);
