// Draws a random value of a shape, at a scale.
#pragma once

#include "positions/random_codes.h"

// How large a value should be: how far lengths and codes may be from their simplest.
typedef struct {
    int64_t length;
    int64_t magnitude;
    Bias bias;
} Scale;

#define ANY_SCALE ((Scale){INT64_MAX, INT64_MAX, BIAS_NONE})

// What of a value can be made to equal a number. An integer has only the first.
typedef enum {
    ASPECT_ITEM,
    ASPECT_LENGTH,
    ASPECT_INNER_LENGTH, // of each innermost list
    ASPECT_SUM,
    ASPECT_COUNT, // of the items that equal one of them
    ASPECT_KINDS,
} Aspect;

// A structure for every list that can have it. The others are as the scale's bias makes them.
typedef enum {
    FORM_ANY,
    FORM_ALL_FIRST, // letters, or a few numbers, are all the first that the domain has
    FORM_ALL_LAST,
    // What statements promise and domains cannot: edges and parents have no cycle, and a grid is
    // mostly open, with a wall of its last letter or its first around it.
    FORM_WALL_OF_LAST,
    FORM_WALL_OF_FIRST,
} ListForm;

typedef struct {
    Arena *arena;
    Random *random;
    Scale scale;
    Integers counts; // the integers drawn so far, of which one may be a number of vertices
    // Where this is not NULL, a large alphabet is cut down to about as many letters as the scale's
    // magnitude, so that letters repeat. These code points are the first to be kept.
    const Integers *letters;
    const Integers *numbers; // or NULL; draft_vary sets items to these, and to their multiples
    ListForm form;
} Sampler;

// Equal recipes give values of the same structure: both sorted, say, or both trees. It fails as
// unable where the shape asks for more than MOST_ITEMS.
bool sample_value(Sampler *sampler, const Shape *shape, uint64_t recipe, Value *value);

// The same for a value in which an aspect equals a number; FLOW_STOP where the shape has none.
Flow sample_aimed_value(Sampler *sampler, const Shape *shape, uint64_t recipe, Aspect aspect,
                        int64_t number, Value *value);

// Draws one item of a list at a level of the shape.
bool sample_item(Sampler *sampler, const Shape *shape, int level, Value *item);
