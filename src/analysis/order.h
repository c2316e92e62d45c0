// Finds an order in which a table of all positions can be filled, where the rules make one evident.
#pragma once

#include "analysis/interval.h"
#include "rules/machine.h"

enum { MOST_AXES = 6 };

typedef struct {
    int variable;     // of the state
    bool descending;  // its loop counts down, since moves raise it
    bool never_rises; // in any move
} Axis;

// Nested loops over the state variables, outermost first, that meet each position after all that
// its moves lead to. The rules cannot fail on any position of the domain.
typedef struct {
    bool found;
    // The loops exist, but the rules may fail, and the statements with a bit in `staying` are not
    // known to change the state.
    bool nests;
    uint64_t staying;
    // There are no such loops, but the axes serve where the first two run along their diagonals.
    bool by_diagonals;
    bool ends;           // all play does
    bool sum_stays_down; // no move raises the sum of all variables
    // Every move lowers that sum, or one in which some variables are left out or taken away.
    bool sum_falls;
    // A bit for each variable that all moves take in one direction, if they change it; and whether
    // every move changes one of those.
    unsigned monotonic;
    bool progresses;
    unsigned changing; // those of them that every move changes
    // A bit for each variable in which all moves only set bits, or all only clear them.
    unsigned bitwise;
    // A bit for each variable that some move shifts, turns round or lets run through a range. Play
    // is likely to reach most values of those.
    unsigned swept;
    unsigned creeping; // a bit for each variable that some move shifts by no more than a few
    // A bit for each variable that a mask decides, in all play from one position.
    unsigned carried;
    Axis axes[MOST_AXES];
    // Other such loops, which need not follow the domains. Every move changes one of the outer
    // variables, and shifts the innermost by no more than a few. The rules cannot fail, and no
    // domain depends on the innermost. `has_bands` says whether there are such loops.
    bool has_bands;
    // Every move also changes an outer variable by at least the new value of the innermost. Play
    // then has room for only about the square root of that one's range.
    bool has_narrow_bands;
    Axis band_axes[MOST_AXES];
} TableOrder;

// Whether the state is a few integers in ranges, and each move spells out where it leads.
bool game_has_box(const Game *game);

bool order_find(Machine *machine, TableOrder *order);

// The same for input that meets the requirements, unless machine_rules has none.
bool order_find_for_input(Machine *machine, TableOrder *order);

// The most moves of any play that keeps within these ranges; UNBOUNDED unless all is known to end.
End order_longest_play(const TableOrder *order, const Game *game, const Interval *state);

// `masks` has a bit for each variable in which every move sets some bit, or every move clears one.
unsigned order_find_carried(const Game *game, unsigned masks); // carried.c

static inline bool order_has_mask(const TableOrder *order) {
    return (order->bitwise & order->swept) != 0;
}
