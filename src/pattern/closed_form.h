// A formula for a sequence with no period, from the same search that serves whole games.
#pragma once

#include "pattern/vocabulary.h"

// Seeks a short expression over `name` that gives values[i] for each i in first..count-1, in the
// vocabulary's arena. Returns NULL, with no error, where CLOSED_FORM_STEPS find none.
const Node *closed_form(Vocabulary *outer, const int64_t *values, int64_t first, int64_t count,
                        const char *name);
