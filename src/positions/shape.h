// The domain of a variable, worked out for the values of the variables before it.
//
// Items are handled by their codes: an integer is its own code, and one of a list or alphabet has
// its index. A rank orders codes from the simplest: 0, 1, -1, 2, and so on, within a span.
#pragma once

#include "rules/machine.h"

enum { MOST_LEVELS = 6 };

// The most items of one generated variable.
enum { MOST_ITEMS = 1 << 20 };

// Both ends are included.
typedef struct {
    int64_t low;
    int64_t high;
} Span;

// The number of codes but one, which is the highest rank.
static inline uint64_t span_width(Span span) {
    return (uint64_t)span.high - (uint64_t)span.low;
}

int64_t span_clamp(Span span, int64_t code);
int64_t span_at_rank(Span span, uint64_t rank);
uint64_t span_rank(Span span, int64_t code);

// The part of a span that is within `reach` of its simplest code.
Span span_near_simplest(Span span, int64_t reach);

typedef struct {
    bool empty; // no value fits; the rest means nothing
    bool whole; // it holds the whole domain, with no end brought nearer and no member left out
    int depth;  // of lists, a string counting as one
    Span lengths[MOST_LEVELS];
    Span codes;
    bool has_numbers;     // the items are numbers, and ascend with their codes
    const Value *members; // NULL for a range of integers
    const Type *member_type;
    int64_t origin; // an integer of a stepped range is origin + code * stride
    int64_t stride;
} Shape;

// `frame` holds the state variables before this one, and has room for Game.slot_count values. For
// an input, open ends are closed at sizes that any solution should take, and what no token can
// spell is left out.
bool shape_of(Machine *machine, const Declaration *declaration, Value *frame, bool is_input,
              Arena *arena, Shape *shape);

// Whether the items are one of a few, such as letters: a choice that does not make a case larger.
static inline bool shape_is_small_choice(const Shape *shape) {
    return shape->members && shape->codes.high < 64;
}

Value shape_item(const Shape *shape, int64_t code);

// The code of an item. A number outside the domain gets the code of a neighbour.
int64_t shape_code(const Shape *shape, Value item);

// Appends the codes of a value's items, in order. Integers outside a plain range stay as they are.
bool shape_flatten(Task *task, const Shape *shape, Value value, Integers *codes);

// Makes a value that is laid out like `model`, from codes as shape_flatten gives them.
bool shape_refill(Arena *arena, const Shape *shape, Value model, const int64_t *codes,
                  Value *value);

// Copies a list with `removed` items from `at` on replaced by `inserted`, or by nothing for NULL.
bool list_splice(Arena *arena, Value list, int64_t at, int64_t removed, const Value *inserted,
                 Value *spliced);
