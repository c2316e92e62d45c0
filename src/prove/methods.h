// The arguments that the prover can make, each under one reading of the rules.
//
// A method is given a model that is not yet built. It returns false, with a failure in the task,
// where it reaches no verdict; FAILURE_LIMIT then says why. The proof's texts go into the arena.
#pragma once

#include "prove/model.h"
#include "prove/prove.h"

// No rule can raise an error, play ends, and the inductive step holds everywhere.
bool prove_by_induction(Model *model, Arena *arena, Proof *proof);

// See prove_agreement. The model's claim is the known one.
typedef struct {
    const Formula *formula;
    bool condition;
    Outcome outcome;
} Rival;

bool prove_by_comparison(Model *model, const Rival *rival, Arena *arena, Proof *proof);

// Ends an explanation by saying how it was decided, and sets it and the method of a complete proof.
bool proof_complete(Proof *proof, const Model *model, Text *explanation, Arena *arena);
