// States that are bit masks: the many spellings of a test of one bit, and what follows from one.
#pragma once

#include "analysis/facts.h"

// A node plus a number.
typedef struct {
    const Node *node;
    int64_t offset;
} BitPlace;

typedef struct {
    const Node *mask; // a variable
    BitPlace place;
    bool is_set;
} BitTest;

// Whether a node is like `1 << i` or `2**(i - 1)`, or calls a helper that is.
bool node_is_bit(const Node *node, BitPlace *place);

// Whether a condition is like `m >> i & 1` or `m & 2**(i - 1) == 0`, or calls a helper that is.
bool node_tests_bit(const Node *condition, BitTest *test);

// Whether a condition says that all bits of a node are set in a variable, as `s & m == s` does, or
// that all are clear. It leaves `place` alone.
bool node_tests_submask(const Node *condition, const Node *submask, BitTest *test);

// Whether it is a test of the bit whose place is a variable, or that plus a number.
static inline bool node_tests_bit_at(const Node *condition, const Variable *place, BitTest *test) {
    return node_tests_bit(condition, test) && node_is_variable(test->place.node, place) &&
           test->mask->variable != place;
}

// Notes the bits that are known where a condition holds, or where it does not.
void facts_assume_bits(Facts *facts, const Node *condition, bool holds);

// Whether a node is a variable, or that with some bits set; or without `sets`, with some cleared.
bool facts_show_nested_bits(Facts *facts, const Node *node, const Variable *mask, bool sets);

// The atom of a node. All spellings of `2**i` share one, and so do all of `popcount(m)`.
Linear facts_node_atom(Facts *facts, const Node *node);

// Adds what is known of a node that works on bits, such as `m ^ 1 << i`, `2**i` or `popcount(m)`.
void facts_bound_bits(Facts *facts, const Node *node, Linear atom);
