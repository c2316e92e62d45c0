// What the files that narrow a loop share. A node *varies* if it depends on the loop's variable, or
// on one that a later loop binds. Any other is *fixed*, and can be evaluated before the loop.
#pragma once

#include "derive/deriver.h"
#include "derive/narrow.h"

// The least and the greatest value, as fixed nodes; both NULL where nothing is known.
typedef struct {
    const Node *low;
    const Node *high;
} Extent;

typedef struct {
    Deriver *deriver;
    const Claims *claims;
    Nodes varying; // variables; the first is that of the loop
    Nodes lows;    // the extent of each within a block of the loop's range
    Nodes highs;
    int splits_left;
    int64_t period; // see block_repeats
} Narrower;

static inline bool varies(const Narrower *narrower, const Node *node) {
    return uses_any(node, narrower->varying);
}

typedef struct {
    Deriver deriver;
    Frame frame;
    const Claims *claims;
    Nodes given; // variables whose values are looked for
    bool has_checked_input;
} Narrowing;

// narrow_loops.c. `rest` holds the clauses that follow.

// Adds the clauses that replace a `for`, if any do better.
bool narrow_loop(Narrowing *narrowing, const Node *written, Nodes rest, Nodes *clauses);

// For `let b = put(a, i, x)`, adds clauses that replace the first `if` clauses after it, and need
// no copy of the list. Returns how many they replace.
int test_without_copy(Narrowing *narrowing, const Node *let, Nodes rest, Nodes *clauses);

// narrow_terms.c

// Whether an operation fails for some operands. A query and `put` become arithmetic instead.
bool is_partial(const Node *node);

// The same value with formulas in place of queries, and with operations on lists that vary written
// as arithmetic where that can be done: `xor(put(a, i, x))` becomes `xor(a) ^ a[i] ^ x`.
const Node *as_arithmetic(Narrower *narrower, const Node *node);

// Adds what a `let` binds to a substitution. False where the target unpacks more than a tuple.
bool add_bindings(Narrower *narrower, const Node *target, const Node *value, Nodes *from,
                  Nodes *to);

// narrow_blocks.c: fixed conditions about a block of the range. NULL stands for True.

const Node *both(Deriver *deriver, const Node *first, const Node *second);

Extent extent_of(Narrower *narrower, const Node *number);

// It is false only where the condition is nowhere `truth` in the block.
const Node *block_allows(Narrower *narrower, const Node *condition, bool truth);

// It is true only where the node's values in the block repeat with `period`, which it raises. Here
// NULL stands for False.
const Node *block_repeats(Narrower *narrower, const Node *node);

// The only value of the loop's variable for which a condition can hold, as a fixed node; or NULL.
const Node *only_solution(Narrower *narrower, const Node *condition);
