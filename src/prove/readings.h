// The order in which readings are tried. What one attempt ran into says which others could help.
#pragma once

#include "prove/model.h"

enum { MOST_READINGS = 6 };

typedef struct {
    Reading items[MOST_READINGS];
    int count;
    bool base_is_fixed;
} Readings;

// The claim has just one of its forms.
Readings readings_begin(const Claim *claim);

// Adds those that could settle what a model did not. `finished` is whether it ran to a verdict.
void readings_follow(Readings *readings, Reading reading, const Model *model, bool finished);
