#include "pattern/simplify/caution.h"

#include "pattern/simplify/tree.h"

enum { LARGEST_DROPPED_NUMBER = 16 };

static bool is_large_number(const Node *node) {
    return node->kind == NODE_INTEGER && node->integer > LARGEST_DROPPED_NUMBER;
}

static bool is_table(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_INDEX && node->children[0]->kind == NODE_LIST;
}

// Whether a node changes its behaviour at a large number.
static bool is_threshold(const Node *node, const void *unused) {
    (void)unused;
    return (node->kind == NODE_COMPARE || tree_calls(node, "min") || tree_calls(node, "max")) &&
           (is_large_number(node->children[0]) || is_large_number(node->children[node->count - 1]));
}

// A guesser may know from the rules, or from a longer table, what happens where no example goes.
// So large numbers, tables, and the cases that they tell apart must stay as they are.
static bool is_wrongly_lost(const Node *node, const void *rest) {
    bool has_cases =
        node->kind == NODE_CONDITIONAL || node->kind == NODE_AND || node->kind == NODE_OR;
    bool must_stay =
        is_large_number(node) || is_table(node, NULL) || is_threshold(node, NULL) ||
        (has_cases && (node_any(node, is_threshold, NULL) || node_any(node, is_table, NULL)));
    return must_stay && tree_count_occurrences(rest, node) == 0;
}

// Whether a list may be as long as a number is large, or exponentially longer than another.
static bool may_be_huge(const Node *node) {
    static const char *const makers[] = {"range",   "squares",      "primes",      "divisors",
                                         "subsets", "combinations", "permutations"};
    bool may = node->kind == NODE_RANGE ||
               (node_applies(node, OPERATION_MULTIPLY) &&
                (node->children[0]->kind == NODE_LIST || node->children[0]->kind == NODE_STRING));
    for (int i = 0; i < COUNT_OF(makers); i++) {
        may |= tree_calls(node, makers[i]);
    }
    return may;
}

// Whether a child of a comprehension is a `for` with another loop beside it.
static bool is_among_loops(const Node *node, int index) {
    bool has_other = false;
    for (int i = 0; node->children[index]->kind == NODE_FOR && i < node->count; i++) {
        has_other |= i != index && node_has(node->children[i], NODE_FOR);
    }
    return has_other;
}

// `range(max(a))` may do for `range(bit_length(max(a)))`, but not in time.
static bool walks_further(const Node *node, const Node *before) {
    if (may_be_huge(node) && tree_count_occurrences(before, node) == 0) {
        return true;
    }
    for (int i = 0; i < node->count; i++) {
        const Node *child = node->children[i];
        bool is_only_tested = node->kind == NODE_CONTAINS && child->kind == NODE_RANGE;
        if ((!is_only_tested && walks_further(child, before)) ||
            (is_among_loops(node, i) && tree_count_occurrences(before, child) == 0)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    int loops;
    int remainders; // inside those
} Census;

static void take_census(const Node *node, bool is_in_loop, Census *census) {
    census->loops += node->kind == NODE_COMPREHENSION;
    census->remainders += is_in_loop && node_applies(node, OPERATION_REMAINDER);
    for (int i = 0; i < node->count; i++) {
        take_census(node->children[i], is_in_loop || node->kind == NODE_COMPREHENSION, census);
    }
}

// A remainder keeps the numbers of a loop small, so it may go only with a loop.
static bool lets_numbers_grow(const Node *before, const Node *after) {
    Census old = {0};
    Census new = {0};
    take_census(before, false, &old);
    take_census(after, false, &new);
    return new.remainders < old.remainders &&new.loops >= old.loops;
}

bool edit_is_cautious(const Node *before, const Node *after) {
    return !node_any(before, is_wrongly_lost, after) && !walks_further(after, before) &&
           !lets_numbers_grow(before, after);
}
