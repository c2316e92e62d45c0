// The expressions that are tried as ranks. They are only guesses: termination.c tests each.
#pragma once

#include "prove/model.h"

typedef struct {
    Term terms[1 + MOST_PARTS]; // its value in each situation
    const char *text;           // NULL where this one does not apply to the game
} Candidate;

// Makes the candidate of that number, the likeliest first. False where there are no more.
bool rank_candidate(Model *model, int number, Candidate *candidate);
