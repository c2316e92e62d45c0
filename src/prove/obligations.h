// The inductive step: where a claim that is right after every move would still be wrong.
#pragma once

#include "prove/model.h"

typedef struct {
    // The positions at which the step fails.
    Truth broken;
    // Where the claim is right after every move: whether the real measure is `candidate`, or for a
    // Grundy value whether some move reaches it. `candidate` has no pieces if that is not known.
    Term candidate;
    Truth fits;
    bool reaches;
    const char *argument; // what it means for the step to hold everywhere, as lines of a list
} Step;

Step inductive_step(Model *model);

// That a transition's move leaves the opponent a claimed outcome.
const Fact *leaves_outcome(Model *model, const Transition *transition, Outcome outcome);

// That it leaves a claimed Grundy value. The facts are about the situations after it.
const Fact *leaves_grundy(Model *model, const Transition *transition, Term value);

// What it is worth to the mover, by the claimed margins.
Term claimed_worth(Model *model, const Transition *transition);
