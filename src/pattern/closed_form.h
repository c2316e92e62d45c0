// A formula for a sequence with no period, from the same search that serves whole games.
#pragma once

#include "pattern/vocabulary.h"

// Seeks a short formula over `name` that gives values[i] for each i in first..count-1. `*formula`
// is in the vocabulary's arena, or NULL where a small allowance finds none.
bool closed_form(Vocabulary *outer, const int64_t *values, int64_t first, int64_t count,
                 const char *name, const char **formula);
