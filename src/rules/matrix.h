// A rectangle of numbers or letters in the input, held more compactly than as a list of lists.
//
// Short rows, as in `edges[M][2]`, are held as one list for each column. A row of two numbers then
// takes 16 bytes where it would take 40, and an index needs no copy of a column. A *grid* of ASCII
// letters or of small numbers takes a byte a cell. A machine builds the rows only when
// machine_parameter is asked for them, which the usual loops and look-ups do not need.
#pragma once

#include "rules/machine.h"

enum { WIDEST_ROW = 6 };

typedef struct {
    int64_t height;
    int64_t width;
    int64_t low; // of its numbers; above `high` where it has none
    int64_t high;
    const uint8_t *cells; // of a grid, row by row; or else NULL
    Value columns[WIDEST_ROW];
} Matrix;

// How many numbers each row has, or 0 where the parameter is no list of short rows.
int row_width(const Declaration *declaration);

bool is_grid(const Game *game, const Declaration *declaration);

// Whether a clause is like `for u, w in S`.
bool unpacks_to_names(const Node *clause);

// The place of the variable in `[u for u, w in S]`, or -1 for a node of another form.
int picked_column(const Node *list);

// Sets `low` and `high` of a matrix of numbers.
void matrix_measure(Matrix *matrix);

// For two values of one parameter.
bool matrix_equals(const Matrix *first, const Matrix *second);

bool matrix_rows(Arena *arena, const Matrix *matrix, Value *rows);

// Like machine_adopt_parameter, for a matrix that lies wholly in the arena.
void machine_adopt_matrix(Machine *machine, int index, const Matrix *matrix, Arena *arena);

// NULL where a parameter is not held so.
const Matrix *machine_matrix(const Machine *machine, int index);

// A bit for each of the first 64 parameters that is.
uint64_t machine_matrix_bits(const Machine *machine);
