// Decision trees whose branches are conditions, and whose leaves are conditions or terms.
#pragma once

#include "pattern/condition.h"

typedef enum {
    TREE_BRANCH,    // `yes` if `condition` else `no`
    TREE_TRUTH,     // `offset`, as a boolean
    TREE_CONDITION, // `condition`
    TREE_TERM,      // `term` + `offset`
    TREE_LOOKUP,    // `table[term]`, where the term is a remainder by a constant
} TreeKind;

typedef struct DecisionTree {
    TreeKind kind;
    int cost;
    Condition condition;
    const struct DecisionTree *yes;
    const struct DecisionTree *no;
    Term term;
    int offset;
    const int64_t *table;
} DecisionTree;

enum { NO_TREE = 1 << 28 }; // the cost of a tree that was not found

// Some of the examples, by their numbers.
typedef struct {
    int32_t *items;
    int32_t count;
} Rows;

// What is to be explained.
typedef struct {
    const Bank *bank;
    const int32_t *targets; // for each example
    bool boolean;
    Arena *arena;
} Goal;

// The cheapest leaf that costs less than `bound` and gives the targets of all the rows; or one that
// costs NO_TREE. It tries pairs of terms whose numbers have a product up to `pairs`, and is fastest
// where the targets of the first rows differ.
DecisionTree tree_find_leaf(const Goal *goal, Rows rows, int64_t pairs, int bound);

typedef struct {
    int most_cost;
    int64_t pairs; // as for tree_find_leaf, at the root
    int64_t steps; // after these it stops looking for a cheaper tree than it has
} TreeEffort;

// A cheap tree that gives the targets of all the rows. `*tree` is NULL where it finds none.
bool tree_learn(const Goal *goal, Rows rows, TreeEffort effort, const DecisionTree **tree);
