// Pieces of formulas as text, joined with just the brackets that they need.
#pragma once

#include "base/text.h"

// How tightly the outermost operator of a phrase binds, from the loosest.
typedef enum {
    BINDING_CONDITIONAL,
    BINDING_OR,
    BINDING_AND,
    BINDING_NOT,
    BINDING_COMPARISON,
    BINDING_BITS,
    BINDING_XOR, // apart from the other bit operators, so that a chain of it needs no brackets
    BINDING_SUM,
    BINDING_PRODUCT,
    BINDING_ATOM,
} Binding;

// `text` is NULL after a failed allocation, and so is that of every phrase made from it.
typedef struct {
    const char *text;
    Binding binding;
} Phrase;

// Finds the binding of a formula from the operators outside its brackets, which have a space on
// either side.
Phrase phrase_of(const char *text);

// The text, in brackets if it binds less tightly than `least`. "" after a failure.
const char *phrase_inside(Arena *arena, Phrase phrase, Binding least);

// The text as one side of a comparison.
const char *phrase_compared(Arena *arena, Phrase phrase);

Phrase phrase_xor(Arena *arena, Phrase first, Phrase second);

// `yes if condition else no`, or an `and` or `or` where a branch is "True" or "False". `opposite`
// is the negation of the condition.
Phrase phrase_choose(Arena *arena, Phrase condition, Phrase opposite, Phrase yes, Phrase no);

// `name == 3` or `name in [3, 5]`; or with `negated`, the opposite.
Phrase phrase_among(Arena *arena, Phrase subject, const int64_t *values, int count, bool negated);
