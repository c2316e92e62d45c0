// Finds a counterexample where the inductive step fails.
#pragma once

#include "prove/obligations.h"
#include "prove/prove.h"
#include "prove/termination.h"

// Fills in the proof's result, its counterexample and what is known of that, in the arena. The
// result is PROOF_DECLINED where the step may fail only because moves were approximated. `rank` is
// one that every move lowers, or NULL.
bool find_counterexample(Model *model, const Step *step, const Rank *rank, Arena *arena,
                         Proof *proof);
