// The sparse space of a game that splits: a division of the values into rare and common ones.
//
// A value is rare at heap n if its bits under a mask, and perhaps the parity of n, add up to an
// even number. The xor of two common or of two rare values is then rare, so a move to a common
// value must leave a rare heap. With a good mask there are only a few of those.
#pragma once

#include "heap/shape/shape.h"
#include "heap/table.h"

typedef struct {
    uint32_t mask;
    // Where `by_parity` is 1, heaps for which n + parity_shift is odd have the two kinds exchanged.
    uint32_t by_parity;
    uint32_t parity_shift;
} SparseSpace;

static inline bool space_is_common(SparseSpace space, int64_t n, uint32_t value) {
    return (__builtin_parity(value & space.mask) ^ (space.by_parity & (n + space.parity_shift))) &
           1;
}

// The bits below the lowest of the mask, which is not 0.
static inline uint32_t space_low_bits(SparseSpace space) {
    return (space.mask & -space.mask) - 1;
}

// A value without the mask's lowest bit, which follows from its kind. Among the values of one kind
// these indexes keep the order, and the index of a xor is the xor of the indexes.
static inline uint32_t space_index(SparseSpace space, uint32_t value) {
    uint32_t low = space_low_bits(space);
    return (value & low) | (value >> 1 & ~low);
}

// The value of that index and kind at heap n.
static inline uint32_t space_value(SparseSpace space, int64_t n, uint32_t index, bool common) {
    uint32_t low = space_low_bits(space);
    uint32_t value = (index & low) | (index & ~low) << 1;
    return space_is_common(space, n, value) == common ? value : value | (low + 1);
}

// Counts heaps by value and parity: item 2 * value + n % 2 is for heap n.
bool census_add(const Table *table, int64_t first, int64_t end, Integers *census);

// Finds the space with the fewest rare heaps in a census, and their number.
bool space_choose(Task *task, const Shape *shape, const Integers *census, SparseSpace *space,
                  int64_t *rare_count);
