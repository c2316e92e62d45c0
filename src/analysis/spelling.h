// What the form of an expression alone says about it.
#pragma once

#include "rules/game.h"

// Whether it is like `[1, 3, 4]`, with at least one item.
bool node_lists_integers(const Node *node);

// Whether a `split` is written like `[(a, b), (c, d)]`.
bool split_is_spelled_out(const Game *game, const MoveRule *rule);

// The expressions of one position that a move or such a split leads to, and how many there are.
const Node *const *move_target(const Game *game, const MoveRule *rule, int part);

static inline int move_target_count(const MoveRule *rule) {
    return rule->parts ? rule->parts->count : 1;
}

// low + gap <= high, between integers. With `is_unequal` it says only that the two differ.
typedef struct {
    const Node *low;
    int gap;
    const Node *high;
    bool is_unequal;
} Inequality;

// Visits the inequalities that follow where a condition holds, or where it does not.
void condition_inequalities(const Node *condition, bool holds,
                            void (*visit)(void *data, Inequality inequality), void *data);
