// Lists all positions of a game from the smallest on: by their size, which is the largest magnitude
// or length in them, and then variable by variable, parameters first and the turn last.
#pragma once

#include "rules/machine.h"

// One choice in the making of a position, and its last alternative.
typedef struct {
    int64_t taken;
    int64_t last;
} Decision;

// Start one with order_open, and end it with order_close.
typedef struct {
    Machine *machine;      // WIDTH_64; it is given each position's parameters
    const bool *variables; // the parameters that vary
    int last_variable;     // the last of those
    bool turns;            // both players to move
    int64_t size;          // all smaller positions were listed
    bool exhausted;        // there are no more

    // The latest position. Its lists last until the next.
    Value *parameters;
    Value *state;
    int turn;

    Arena arena;
    VECTOR(Decision) decisions;
    int64_t depth;     // how many decisions the position has made so far
    int64_t *ceilings; // for each variable, a size that no variable after it can pass
    bool reached;      // something in the position has the present size
    bool cut;          // the present size was too small for some position
} PositionOrder;

bool order_open(PositionOrder *order, Machine *machine, const bool *variables, bool turns);
void order_close(PositionOrder *order);

// Makes the next position, or sets `exhausted`. After a failure it starts the present size again.
bool order_next(PositionOrder *order);

// Starts the present size again.
void order_rewind(PositionOrder *order);
