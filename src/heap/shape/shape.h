// The shape of a one-heap game: which amounts a move may take, and how many heaps it may leave.
#pragma once

#include "heap/spans.h"
#include "rules/machine.h"

enum { MOST_PARTS = 3, LARGEST_SPLITTING_AMOUNT = 1 << 20 };

typedef struct Piece Piece;

// The best-known set that holds all values of a loop variable.
typedef enum {
    FAMILY_INTEGERS,
    FAMILY_POWERS,
    FAMILY_PRIME_POWERS,
    FAMILY_PRIMES,
    FAMILY_SQUARES,
    FAMILY_FIBONACCIS,
} FamilyKind;

// Positive amounts that do not depend on the heap, and that only running their rule can list.
typedef struct {
    const MoveRule *rule;
    int64_t high;             // no amount is above it; may be ENDLESS
    int64_t largest_constant; // that the rules mention
    const Piece *piece;       // the amount and its conditions, as formulas
    int driver;               // the one unknown of the piece that the amount follows from, or -1
    FamilyKind kind;          // of the driver
    int64_t base;             // for FAMILY_POWERS
    bool direct;              // the amount is the driver itself
    bool whole;               // the amounts are all of `kind`, from some size on
    bool total;               // its formulas are known in full, and cannot fail however large it is
} Family;

typedef struct {
    // takes[c] has the amounts that may be taken leaving exactly c heaps, none of them empty. Those
    // for 0 and 1 heaps are positive, and the others at most LARGEST_SPLITTING_AMOUNT.
    Spans takes[MOST_PARTS + 1];
    // More amounts for takes[0] and takes[1]. Only a subtraction game has them.
    const Family *families;
    int64_t family_count;
    bool unequal; // two heaps that are left must differ, as in Grundy's game
    bool misere;  // never in a game that splits
} Shape;

static inline bool shape_splits(const Shape *shape) {
    return shape->takes[2].count > 0 || shape->takes[3].count > 0;
}

// Whether the moves are "take an amount of a set", be it the whole heap or not.
static inline bool shape_is_subtraction(const Shape *shape) {
    return !shape_splits(shape) && spans_equal(shape->takes[0], shape->takes[1]);
}

// Finds the shape of the rules under the machine's parameters, by reasoning on the syntax tree
// alone. `*found` is false where they have none, or none that can be shown.
bool shape_recognise(Machine *machine, Arena *arena, Shape *shape, bool *found);

// Sets marks[r] for every r that an amount above `bound` can leave modulo `modulus`, and perhaps
// for more. `*known` is false where nothing can be said.
bool family_residues(Task *task, const Family *family, int64_t bound, int64_t modulus,
                     uint8_t *marks, bool *known);
