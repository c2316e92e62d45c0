// Seeded random rule files, for tests that compare two ways to the same answer.
#pragma once

#include "base/random.h"
#include "rules/position.h"

// What the rules may use. Each is used in some games only, and never in a combination that the
// language forbids. With none, a game is impartial and ends, and its state is one to three
// integers.
enum {
    RULES_SEQUENCES = 1 << 0, // a list or a string as the state
    RULES_SPLITS = 1 << 1,
    RULES_MISERE = 1 << 2,
    RULES_TURN = 1 << 3,
    RULES_AGAIN = 1 << 4,
    RULES_ENDINGS = 1 << 5,
    RULES_POINTS = 1 << 6,
    RULES_REPEATS = 1 << 7,
    RULES_CANON = 1 << 8, // always a true one
    RULES_ANYTHING = (1 << 9) - 1,
};

// No move makes an integer of a state greater than both this and the greatest that it had.
enum { RANDOM_RULES_CEILING = 6 };

// Appends rules that evaluate without error. They may use a parameter `p`, which has a default.
void random_rules(Random *random, unsigned features, Text *rules);

// One component in the domain of such rules, with integers up to `size`.
Position random_position(Random *random, const Game *game, int size, Arena *arena);
