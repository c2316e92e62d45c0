// Solves positions for discovery: whole grids of integers, random positions of any type, and the
// positions that a contest problem asks about.
#pragma once

#include "heap/heap.h"
#include "pattern/constants.h"
#include "pattern/table.h"
#include "search/search.h"

enum { ITEM_SCALES = 13 };

typedef struct {
    const Layout *layout;
    const Constants *constants;
    Task *task;
    Machine *original; // it shows which parameters are free
    Machine *machine;
    Search *search;
    Heap *heap; // or NULL
    Random random;
    int lengths[ITEM_SCALES]; // how long the lists may be that a search finishes, by size of item
    bool solved_any;
    Error first_error; // of the rules, at a position that was left unsolved for it
} Oracle;

// Whether or not it succeeds, end with oracle_close.
bool oracle_open(Oracle *oracle, Machine *machine, const Layout *layout,
                 const Constants *constants);

void oracle_close(Oracle *oracle);

// Forgives a pending error of the rules, and notes the first. Returns whether the task can go on.
bool oracle_forgive(Oracle *oracle);

// The result may be RESULT_OUTSIDE, or RESULT_UNKNOWN where the rules fail.
bool oracle_solve(Oracle *oracle, const Value *row, int64_t *result);

// Sets the axes of a grid with about so many cells, for a numeric layout.
bool oracle_plan_grid(Oracle *oracle, int64_t cells, Table *grid);

// Solves a planned grid. If `steps` do not suffice, it is left with no rows.
bool oracle_fill_grid(Oracle *oracle, int64_t steps, Table *grid);

// The last value of a column's domain; INT64_MAX where it has none, or none that is fixed.
bool oracle_ceiling(Oracle *oracle, int column, int64_t *ceiling);

typedef struct {
    int64_t rows;
    int64_t steps;
    int longest; // how far a length may pass the least of its domain
    int scales;  // how many of the sizes of items are drawn, from the smallest
    bool asked;  // draw inputs of the problem, and keep the positions that it asks about
} SampleRequest;

// Adds random positions to a table, as large as the steps allow.
bool oracle_sample(Oracle *oracle, SampleRequest request, Table *table);

// Draws a row without solving it. Its integers pass the least of their domain by at most `items`,
// and its lengths by at most `length`.
bool oracle_draw(Oracle *oracle, int64_t items, int length, Arena *arena, Value *row, bool *drawn);
