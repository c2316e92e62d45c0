// Draws a random value of a shape, at a scale.
#pragma once

#include "contest/generate/codes.h"

// How large a value should be: how far lengths and codes may be from their simplest.
typedef struct {
    int64_t length;
    int64_t magnitude;
    Bias bias;
} Scale;

typedef struct {
    Arena *arena;
    Random *random;
    Scale scale;
    Integers counts; // the integers drawn so far, of which one may be a number of vertices
} Sampler;

// Equal recipes give values of the same structure: both sorted, say, or both trees. It fails as
// unable where the shape asks for more than MOST_ITEMS.
bool sample_value(Sampler *sampler, const Shape *shape, uint64_t recipe, Value *value);

// Draws one item of a list at a level of the shape.
bool sample_item(Sampler *sampler, const Shape *shape, int level, Value *item);
