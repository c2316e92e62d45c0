// The built-in problems that are not games, and so have no rules.
#pragma once

#include <stdbool.h>

// The static name of the puzzle that is called so, or NULL.
const char *puzzle_find(const char *name);

// Gives the puzzles one by one from index 0, and false after the last.
bool puzzle_at(int index, const char **name, const char **description);
