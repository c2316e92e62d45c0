// What the steps of choosing a route share.
#pragma once

#include "solver/route/route.h"

// One choice of a route. Each step returns false on failure, and sets `route->kind` on success.
typedef struct {
    Solver *solver;
    Knowledge *knowledge;
    Measure measure;
    const Position *position;
    bool separable; // a table or a pattern of single components answers it
    Effort effort;
    Route *route;
    Error search_error; // why search last stopped
} Chooser;

static inline bool is_chosen(const Chooser *chooser) {
    return chooser->route->kind != ROUTE_NONE;
}

// Takes the best known pattern, if it is at least that strong, and says whether a route is chosen.
bool take_pattern(Chooser *chooser, Basis weakest);

// Guesses for at most that many steps (0 for no limit of that kind).
bool try_discovery(Chooser *chooser, int64_t steps);

// These look for a certain answer, for one heap with a known shape and for any other game.
bool choose_with_shape(Chooser *chooser);
bool choose_without_shape(Chooser *chooser);

// Always fails, saying how far the steps got.
bool explain_failure(const Chooser *chooser, bool with_shape);
