// Chooses how the lists of a state are held in words of 64 or 128 bits.
//
// The choice only looks at how the moves are spelled. Unless the limits show that all positions
// fit, code checks each list that it makes and may give up, so a bad choice never changes an
// answer.
#pragma once

#include "analysis/limits.h"

enum {
    MOST_LETTERS = 64,
    MOST_PATTERNS = 8,
    MOST_PATTERN_TESTS = 8,
    MOST_POOLED = 8, // the length of an item of a sublist that is a list itself
};

typedef enum {
    PACKING_NONE,
    PACKING_DIGITS,   // a few bits for each item, the first lowest, and a 1 above the last
    PACKING_SUBLIST,  // a bit for each item of the list that was asked about, while it is left
    PACKING_SET,      // a bit for each possible item of an ascending list without repeats
    PACKING_MULTISET, // for each possible item in turn, a 1 for each copy and then a 0
} PackingKind;

typedef struct {
    PackingKind kind;
    uint64_t variables;       // a bit for each state variable that is packed
    const Declaration *model; // one of them; all have the same domain
    int bits;                 // the most that a word uses, up to 127
    int item_bits;            // of a digit
    int64_t lowest;           // of the integers that an item may hold
    int64_t count;            // of those, or of the letters
    bool has_letters;
    int32_t letters[MOST_LETTERS]; // those of the alphabet that can occur in play
    bool is_grid;                  // the digits are those of rows of one length
    bool has_pairs;                // the items of a set are pairs of integers
    bool descends;                 // a multiset is a list from its greatest item down
    bool ignores_order; // the rules cannot tell the order of the items, or `canon` sorts them
    // Every position that play reaches, or that is asked about, surely fits. So a list after a move
    // that does not fit is outside the domain.
    bool holds_all;
    // The statements whose passes are learnt as masks, and then NULL. See analysis/patterns.h.
    struct {
        const MoveRule *rule;
        int fixed_clauses;
    } patterns[MOST_PATTERNS];
} Packing;

// Leaves PACKING_NONE where no kind suits. The limits are those of play.
void packing_find(Machine *machine, Limits *limits, Packing *packing);

// A bit for each integer of the state that is a running total of the items which the moves take
// from a packed list, or add to it. The list then decides it. See Store.tagged.
unsigned list_totals_find(const Game *game, const Packing *packing); // carried.c

// The most integers or characters in one state variable of a position that is asked about.
End asked_size(const Limits *limits, int variable);

static inline bool packing_holds(const Packing *packing, int variable) {
    return packing->variables >> variable & 1;
}
