// A list of short rows of the input, such as `edges[M][2]`, held as one list for each column. A row
// of two numbers then takes 16 bytes where it would take 40, and an index needs no copy of a
// column.
//
// A machine builds the rows only when machine_parameter is asked for them. Loops over the list, its
// items and its length do not need them.
#pragma once

#include "rules/machine.h"

enum { WIDEST_ROW = 6 };

// How many numbers each row has, or 0 where the parameter is no list of such rows.
int row_width(const Declaration *declaration);

// Whether a clause is like `for u, w in S`.
bool unpacks_to_names(const Node *clause);

// The place of the variable in `[u for u, w in S]`, or -1 for a node of another form.
int picked_column(const Node *list);

// Makes rows of columns. There is at least one column, and all are equally long.
bool rows_of_columns(Arena *arena, const List *columns, Value *rows);

// Like machine_adopt_parameter, given a list of the columns.
void machine_adopt_columns(Machine *machine, int index, Value columns, Arena *arena);

// The list of a parameter's columns, or NULL where it is not held so.
const List *machine_columns(const Machine *machine, int index);

// A bit for each of the first 64 parameters that is.
uint64_t machine_column_bits(const Machine *machine);

// Gives those columns, or else the value. Both have the same type and the same numbers.
bool machine_held_parameter(Machine *machine, int index, Value *value);
