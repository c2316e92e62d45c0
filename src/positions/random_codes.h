// Random codes with the structure that contest input has: runs, repeats, permutations, graphs.
#pragma once

#include "base/random.h"
#include "positions/shape.h"

// What kind of values to favour.
typedef enum {
    BIAS_NONE,
    BIAS_ENDS,    // the ends of a span
    BIAS_TOP,     // the largest code
    BIAS_SPECIAL, // numbers at which rules have exceptions: powers, squares, round numbers
    BIAS_PLAIN,   // lists whose items are drawn one by one, with no structure
    BIAS_ALIKE,   // lists whose items are all equal, or all but one or two
} Bias;

// Two sources of chance. `recipe` picks the structure and `random` the data, so a recipe that met a
// requirement once can be used again for other data.
typedef struct {
    Task *task;
    Random recipe;
    Random *random;
    Span codes;    // the domain
    int64_t reach; // how far from its simplest code to go, where the structure allows
    Bias bias;
} CodeSource;

static inline bool one_in(Random *random, int64_t chances) {
    return random_between(random, 1, chances) == 1;
}

// A code of a span. With no bias it is often one of the largest, and now and then of any order of
// magnitude.
int64_t draw_code(Random *random, Span span, Bias bias);

// Fills a list in one of many styles and orders.
bool draw_codes(CodeSource *source, int64_t *codes, int64_t count);

// Fills two lists with the ends of the edges of a simple graph, often a tree or a connected one.
// `vertices` is a guess at their number, or 0.
bool draw_edges(CodeSource *source, int64_t vertices, int64_t *starts, int64_t *ends,
                int64_t count);
