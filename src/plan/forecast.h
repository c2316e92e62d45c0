// How much work it will be to search from one position.
#pragma once

#include "plan/plan.h"

typedef struct {
    double most_steps; // an upper bound, from the same plan that `emit` makes; may be infinite
    double positions;  // roughly how many the search will meet
    bool is_doubtful;  // they look too many, so patterns are sought first
    bool is_hopeless;  // a search is unlikely ever to finish
} Forecast;

// The machine and the position are WIDTH_64, and every parameter of the rules has a value.
bool forecast_search(Machine *machine, Measure measure, const Position *position,
                     Forecast *forecast);

// The chance that a plan ends soon although its bound is far too high.
typedef enum {
    HOPE_NONE,   // play surely reaches very many positions
    HOPE_SLIGHT, // long lists, of which nothing tells how many play reaches
    HOPE_FAIR,   // integers that play may reach few of, or alpha-beta
    HOPE_GOOD,   // a short list or a mask of bits, for which a problem usually means search
} Hope;

Hope forecast_hope(const Plan *plan, const Game *game);
