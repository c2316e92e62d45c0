// Plainer expressions for the rules of a table (see table_rules.h). They must be unable to fail.
#pragma once

#include "derive/deriver.h"

enum { MOST_TERMS = 12 };

// Multiples of terms that are no sums themselves, and a constant. Start one as {0}.
typedef struct {
    const Node *terms[MOST_TERMS];
    int64_t factors[MOST_TERMS];
    int count;
    int64_t constant;
    bool is_too_large;
} TermSum;

// For node_any: whether a node does more than add, subtract, multiply or make a tuple.
bool is_more_than_sum(const Node *node, const void *unused);

void sum_add(Deriver *deriver, TermSum *sum, int64_t factor, const Node *number);

// Takes a variable out of a sum, and gives its factor.
int64_t sum_take(TermSum *sum, const Variable *variable);

// NULL where it is too large, or adding it up might overflow.
const Node *sum_node(Deriver *deriver, const TermSum *sum);

const Node *make_truth(Deriver *deriver, bool holds);
const Node *make_operator(Deriver *deriver, const Node *left, Operation operation,
                          const Node *right);

// An expression with the same value wherever the present facts hold. It gives NULL for NULL.
const Node *simplify_term(Deriver *deriver, const Node *node);
