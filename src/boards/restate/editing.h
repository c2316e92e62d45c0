// What the restatements of this folder share.
#pragma once

#include "boards/restate/restate.h"
#include "rules/expression.h"

// Whether `print` itself asks the solver, and only for outcomes or Grundy values of a game that has
// one state variable and is impartial; and whether no helper hides a builtin.
bool problem_may_be_restated(const Game *game);

// That name, or one like it that no parameter, helper or state variable has.
const char *unused_name(const Game *game, Arena *arena, const char *name);

typedef struct {
    const char *statements; // the state, the moves and more helpers
    const char *remark;     // a sentence for the end of the description
    // Gives the expression in place of a typed query, whose position is written as `position`.
    const Node *(*write_query)(void *data, Arena *arena, const Node *query, const Node *position);
    void *data;
} Edit;

// The problem with other rules. Where they cannot be typed, it gives NULL with no error.
Game *restate_problem(const Game *game, Edit edit);
