// The periodicity theorem for any game of one heap with bounded moves, with a known shape or not.
//
// Suppose that no move takes more than w, and that from w on every heap allows the same amounts and
// has the same end conditions. Then each value from w on is one fixed function of the w values
// before it. So once w values in a row come again, all that follow them do too.
#pragma once

#include "analysis/order.h"
#include "heap/heap.h"
#include "heap/table.h"

// Gives that w, or 0 where the theorem does not evidently apply. A parameter that has no value in
// the machine may have any of its domain. `order` is that of the same machine.
bool window_find(Machine *machine, const TableOrder *order, int64_t *window);

// Appends the argument, as a sentence with no capital and no stop.
void window_explain(Text *text, int64_t window);

// Looks for the repeat among the values of heaps 0, 1, 2, and so on. The period refers to the table
// and to the arena.
bool window_find_period(const Table *values, int64_t window, Arena *arena, HeapPeriod *result);
