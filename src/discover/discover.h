// From rules to a pattern, for any game: compute, guess, test, prove, refine.
#pragma once

#include "discover/pattern.h"

typedef struct Site Site;

// What a pattern is to be about. By default that is every position.
typedef struct {
    Measure measure;
    // Only the positions that the game's problem asks about, on valid inputs. The `read` variables
    // then have no value in the machine, and the pattern is at best conjectured.
    bool is_asked;
    Site *site;   // or NULL; otherwise the same holds, and the pattern is over the input
    bool on_grid; // for a site: every small input is solved, rather than a sample of them
    int threads;
    bool seeks_clues; // for Pattern.clues, once the quick guessers have failed
} Subject;

// How far a discovery goes. Each depth takes several times the steps of the one before, so a caller
// with several subjects takes all of them to one depth before it goes deeper.
typedef enum { DEPTH_QUICK, DEPTH_WIDE, DEPTH_FULL } Depth;

// One discovery, which keeps its evidence from one depth to the next.
typedef struct Explorer Explorer;

// Copies the machine, which is WIDTH_64. A parameter of the rules that has no value in it stays a
// variable of the formula. What patterns refer to is in `arena` or in the game.
Explorer *explorer_create(const Machine *machine, const Subject *subject, Arena *arena);

void explorer_destroy(Explorer *explorer);

// Goes on until it has a proof, has nothing left to try at that depth, or the attempt around it
// ends; the same rules and steps give the same result. An error of the rules is no failure: see
// Pattern.fault. Even after a failure, `*pattern` is the best that it had, and the explorer then
// starts afresh at the next call.
bool explorer_advance(Explorer *explorer, Depth depth, Pattern *pattern);
