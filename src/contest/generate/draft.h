// A case in the making: a value for each `read` variable, set on the machine one after another.
//
// Requirements are met by general means. Each is tested as soon as its variables are known. Values
// of many structures are tried, and the nearest is repaired by local search.
#pragma once

#include "contest/generate/format.h"
#include "contest/generate/sample.h"

enum { REMEMBERED_RECIPES = 8 };

// Recipes whose values of one variable met its requirements with no repair.
typedef struct {
    uint64_t recipes[REMEMBERED_RECIPES];
    int64_t count;
} Cookbook;

typedef struct {
    Format *format;
    Problem *problem;
    Sampler sampler;
    Value *values; // they point into the sampler's arena, as the shapes do
    Shape *shapes;
    Cookbook *cookbooks;
    int64_t patience; // the steps for which a search may go on without coming closer
    Scale widest;     // the least scale that covers every domain met so far
} Draft;

// Values will be made in the arena. In either case, end with draft_close.
bool draft_open(Draft *draft, Format *format, Arena *arena, Random *random);

void draft_close(Draft *draft);

bool draft_set(Draft *draft, int variable, Value value);

// Works out the shape of a variable from the values before it. Returns NULL on failure.
const Shape *draft_shape(Draft *draft, int variable);

// Sets every variable, and works out its shape.
bool draft_load(Draft *draft, const Value *values);

// Gives a pinned variable its value.
bool draft_keep(Draft *draft, int variable);

// The functions below give FLOW_STOP where they found nothing.

// Draws a whole case that meets the requirements.
Flow draft_draw(Draft *draft, Scale scale);

// Tests the requirements that end with a variable.
Flow draft_test(Draft *draft, int variable);

// Changes that variable, by at most `changes` small steps, until they hold.
Flow draft_repair(Draft *draft, int variable, int64_t changes);

// Changes a whole case a little, so that the condition which decides its output turns round.
Flow draft_reverse(Draft *draft);
