// How much work it will be to search from one position.
#pragma once

#include "rules/claim.h"

typedef struct {
    double most_steps; // an upper bound, from the same plan that `emit` makes; may be infinite
    double positions;  // roughly how many the search will meet
    bool is_doubtful;  // they look too many, so patterns are sought first
    bool is_hopeless;  // a search is unlikely ever to finish
} Forecast;

// The machine and the position are WIDTH_64, and every parameter of the rules has a value.
bool forecast_search(Machine *machine, Measure measure, const Position *position,
                     Forecast *forecast);
