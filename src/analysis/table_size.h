// The size of a table that holds every position that a problem needs.
#pragma once

#include "analysis/facts.h"
#include "analysis/limits.h"
#include "analysis/order.h"

typedef struct TableSize {
    // Each variable has two ends, except perhaps that of a line, which is not negative.
    bool found;
    bool is_line;       // it is of one heap, so it can grow as far as is asked
    bool follows_input; // a small input fills only a little of it
    // For each state variable: the values that it needs room for, and the last that it needs for
    // the present input, or NULL for all.
    Interval ranges[MOST_AXES];
    const Node *lasts[MOST_AXES];
    // A bit for each variable that rises with no end in its domain. Its range is that of play, so
    // the table serves only if no move from any of its positions leaves that.
    unsigned bounded_by_play;
    // A bit for each variable whose last value stands for all greater ones; see
    // table_end_with_play.
    unsigned capped;
    Gap gap; // the table leaves out the positions that lack it
    double
        cells; // counted from the origin of each variable, and for both players where they differ
} TableSize;

// `limits` are those of play, and `order` nests or goes by diagonals. A failure stays in the task.
void table_size(Limits *limits, const TableOrder *order, TableSize *size);

// Where stones pass from heap to heap and their sum never rises, moves lead out of any box. This
// ends each heap that grows at what the outer ones leave of the sum, which no move can pass.
void table_end_at_sum(Machine *machine, const Limits *limits, const TableOrder *order,
                      TableSize *size);

// Where a move can carry a variable far past an end condition, as doubling does, this ends its
// range at the first value from which on play is over, with one result. Moves must stay inside the
// table as it was, and its order must be strict.
void table_end_with_play(Limits *limits, TableSize *size);

// The value of a variable that has the index 0.
static inline int64_t table_origin(const TableSize *size, int variable) {
    return (int64_t)end_min(size->ranges[variable].low, 0);
}

static inline int64_t table_axis_size(const TableSize *size, int variable) {
    return (int64_t)end_min(end_add(size->ranges[variable].high, -table_origin(size, variable)),
                            INT64_MAX - 1) +
           1;
}

// Takes it as known that the state is one that the table holds.
void facts_assume_table(Facts *facts, const TableSize *size);

// order.c: whether no rule can fail at such a state. A failure stays in the task.
bool rules_are_total_within(Machine *machine, const TableSize *size);
