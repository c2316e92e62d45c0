// From a broken inductive step to the position that is to blame.
#pragma once

#include "prove/obligations.h"
#include "prove/prove.h"
#include "prove/termination.h"

// Fills in the proof's suspect and what is known of it, in the arena. `rank` is one that every move
// lowers, or NULL. The step may be broken somewhere.
bool find_suspect(Model *model, const Step *step, const Rank *rank, Arena *arena, Proof *proof);
