// The smaller values that shrinking tries for one variable.
#pragma once

#include "positions/shape.h"

// Tries a value, and gives FLOW_STOP where it takes it. `cut` is as for refit.
typedef Flow (*Offer)(void *data, Value value, int64_t cut);

typedef struct {
    Shape shape;
    Value value;
    Integers codes; // as shape_flatten gives them
    bool is_length;
    Arena *scratch;
    Offer offer;
    void *data;
} Target;

// Reductions are numbered. The first takes items out, and the others make items simpler.
enum { REDUCTION_SHORTENING = 0 };

int64_t reduction_count(const Target *target);

// Offers the values of one reduction, the boldest first, until one is taken.
Flow reduction_offer(Target *target, int64_t number);
