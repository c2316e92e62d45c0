// The layout of a dense retrograde analysis, which solves games whose play repeats, and lengths.
//
// A position is one number, its key, with a digit for the turn and for each state variable. A
// move adds a shift to the key. Move statements are put in groups by the variables that they read
// or change. Positions that agree on those have the same shifts, which are listed and stored once:
// in a pursuit, the moves of one token are stored for each of its places, whatever the other's
// place is.
#pragma once

#include "analysis/limits.h"

enum { MOST_GROUPS = 10 };

typedef enum {
    MOVES_SHARED,   // among positions, since some variables have no part in them
    MOVES_INVERTED, // never stored; see inverse.h
    MOVES_STORED,   // for each position
} MoveKind;

typedef struct {
    uint32_t rules;     // a bit for each move statement
    uint64_t variables; // a bit for each state variable that they read or change
    bool again;
    MoveKind kind;
    int64_t first_slot; // the group has a slot for each value of its variables and the turn
} MoveGroup;

typedef struct {
    int64_t cells; // the number of keys; 0 where the game is not to be solved this way
    Interval cell; // the range of one
    // All positions are solved at once, with no pass forward to find those that play reaches.
    bool is_whole;
    int group_count;
    MoveGroup groups[MOST_GROUPS]; // those that are shared come first
    int64_t shared_slots;
    int64_t slots;
    double stored_moves; // an estimate
    double passes;       // of a simple loop, for a position without its moves
    double bytes;        // without those
} Retrograde;

// Leaves `cells` 0 where the game has no such layout, or where it would take too much memory.
void retrograde_lay_out(Retrograde *layout, Machine *machine, const Limits *limits, bool python);
