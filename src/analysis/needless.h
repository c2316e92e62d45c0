// The checks that code for the rules can leave out, at any position of the domain.
#pragma once

#include "rules/machine.h"

struct TableSize;

enum { LOW_END = 1, HIGH_END = 2 };

// End with needless_free.
typedef struct {
    KeySet sure;
    KeySet doubted; // a shared node may be both
} Needless;

// Looks at the moves, end conditions and payoffs of `game`, but not into helpers. It finds
// nothing where the state may be outside its domain. With `size`, which may be NULL, it is in
// that table, where no rule can fail. A failure stays in the task.
void needless_find(Machine *machine, const Game *game, const struct TableSize *size,
                   Needless *needless);

void needless_free(Needless *needless);

// The `integer` of a NODE_INDEX that src/derive/ knows to be such as needless_index_check says.
enum { SURE_INDEX = 1 };

// Whether a NODE_INDEX is sure to count from the start, and to stay inside its sequence.
bool needless_index_check(const Needless *needless, const Node *node);

// The ends of its domain that an expression of a move's target is sure to respect, as bits. `slot`
// is where the move holds it.
unsigned needless_end_checks(const Needless *needless, const Node *const *slot);
