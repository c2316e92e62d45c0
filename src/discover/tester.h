// The ways to test a claim: against solved positions, and one move deep where none can be solved.
// Each gives FLOW_STOP where the claim is false. Machines are WIDTH_64.
#pragma once

#include "base/random.h"
#include "heap/heap.h"

// Gets the claimed measure of a position. A claim that has an error there is false; an overflow is
// a failure, which leaves it untested.
Flow claim_try(Machine *machine, const Claim *claim, const Position *position, int64_t *claimed);

// Against the computed heaps of a table for the claim's measure; a sample, if there are millions.
Flow claim_test_heap(Machine *machine, const Claim *claim, const Heap *heap);

// A true claim is consistent: what it says of a position follows from what it says of the positions
// one move away. A line of best play is tested for that, with no search.
typedef struct {
    Value state[MOST_STATE_VARIABLES]; // where it starts; afterwards, where it ended
    int turn;
    int64_t moves; // how many positions to test at most
    int64_t steps; // after which it tests no further position
    Random *random;
    Arena *arena;      // for the later positions
    bool inconclusive; // the claim does not say what the moves from the first position are worth
} LineOfPlay;

Flow claim_test_consistency(Machine *machine, const Claim *claim, LineOfPlay *line);
