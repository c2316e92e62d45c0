// The built-in problems that are not games, and so have no rules.
#pragma once

#include "contest/problem.h"

extern const ProblemKind power_arrangers;
extern const ProblemKind robot_programming;

// The puzzle that is called so, or NULL.
const ProblemKind *puzzle_kind(const char *name);

// Gives the puzzles one by one from index 0, and false after the last.
bool puzzle_at(int index, const char **name, const char **description);
