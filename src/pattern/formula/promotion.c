#include "pattern/formula/promotion.h"

#include <math.h>
#include <string.h>

#include "base/numbers.h"

enum {
    MOST_PARTS_SEEN = 128,
    LEAST_AGREEMENTS =
        10, // of examples with a rare result, before a variable is taken not to matter
    MOST_INVARIANTS = 3,
};

typedef struct {
    const Term *term;
    double credit;
} Part;

typedef struct {
    Workshop *workshop;
    Part parts[MOST_PARTS_SEEN];
    int count;
} Tally;

static bool same_values(const Term *first, const Term *second, int32_t count) {
    return memcmp(first->values, second->values, count * sizeof *first->values) == 0;
}

static void credit_term(Tally *tally, const Term *term, double credit) {
    if (!term || term->cost <= 1 || term->kind == TERM_CONSTANT || term->low == term->high) {
        return;
    }
    int place = 0;
    while (place < tally->count &&
           !same_values(tally->parts[place].term, term, tally->workshop->row_count)) {
        place++;
    }
    if (place == tally->count && place < MOST_PARTS_SEEN) {
        tally->parts[tally->count++] = (Part){term, 0};
    }
    if (place < tally->count) {
        // A term with only two values, such as a parity, is seldom worth building on, so it gets
        // half the credit.
        tally->parts[place].credit += (int64_t)term->high - term->low > 1 ? credit : credit / 2;
    }
    credit_term(tally, term->left, credit);
    credit_term(tally, term->right == term->left ? NULL : term->right, credit);
}

static void credit_tree(Tally *tally, const DecisionTree *tree) {
    double credit = sqrt(tree->row_count);
    if (tree->term) {
        credit_term(tally, tree->term, credit);
        return;
    }
    const Term *left = tree->condition.left;
    const Term *right = tree->condition.right;
    bool subtracts = right->kind != TERM_CONSTANT && left->sort != WORD_TRUTH;
    credit_term(tally,
                subtracts ? term_combine(tally->workshop, TERM_SUBTRACT, left, right, 1) : left,
                credit);
    credit_term(tally, subtracts ? NULL : right, credit);
    credit_tree(tally, tree->yes);
    credit_tree(tally, tree->no);
}

bool promote_parts(Bank *bank, const DecisionTree *tree, int most, Workshop *lasting,
                   Promoted *promoted, bool *changed) {
    Tally tally = {&bank->workshop, .count = 0};
    credit_tree(&tally, tree);
    Promoted before = *promoted;
    *changed = false;
    for (promoted->count = 0; promoted->count < smaller(most, tally.count);) {
        Part *best = tally.parts;
        for (int i = 1; i < tally.count; i++) {
            best = tally.parts[i].credit > best->credit ? &tally.parts[i] : best;
        }
        best->credit = -1;
        const Term *copy = term_copy(lasting, best->term);
        if (!copy) {
            return false;
        }
        bool is_new = true;
        for (int i = 0; i < before.count; i++) {
            is_new &= !same_values(before.items[i], copy, lasting->row_count);
        }
        *changed |= is_new;
        promoted->items[promoted->count++] = copy;
    }
    return !task_failed(lasting->arena.task);
}

// Whether the results depend on two columns only through `row[second] + sign * row[first]`.
static bool is_invariant(const Dataset *examples, int first, int second, int sign) {
    Task *task = examples->layout->game->task;
    KeySet keys = {.task = task};
    Integers results = {0};
    int64_t agreements[2] = {0, 0}; // on the result of the first example, and on others
    bool holds = true;
    for (int64_t index = 0; holds && index < dataset_count(examples); index++) {
        Value row[MOST_COLUMNS];
        dataset_row(examples, index, row);
        row[second].integer =
            (int64_t)((uint64_t)row[second].integer + sign * (uint64_t)row[first].integer);
        row[first].integer = 0;
        int64_t result = examples->results.items[index];
        bool added = false;
        int64_t number = key_set_add(&keys, row, examples->layout->width * sizeof *row, &added);
        holds = number >= 0 && task_charge(task, 4) &&
                (added ? VECTOR_PUSH(task, &results, result)
                       : results.items && results.items[number] == result);
        agreements[result != examples->results.items[0]] += !added;
    }
    key_set_free(&keys);
    VECTOR_FREE(&results);
    return holds && smaller(agreements[0], agreements[1]) >= LEAST_AGREEMENTS / 2;
}

static const Term *variable_term(const Dataset *examples, Workshop *workshop, int column) {
    const Node *name = vocabulary_variable(workshop->vocabulary, column);
    int32_t *values = name ? term_start(workshop) : NULL;
    for (int32_t index = 0; values && index < workshop->row_count; index++) {
        Value row[MOST_COLUMNS];
        dataset_row(examples, index, row);
        values[index] = term_value(row[column].integer);
    }
    Term term = {TERM_SPELT, 1, 1, .sources = UINT64_C(1) << column, .expression = name};
    return values ? term_finish(workshop, term, values) : NULL;
}

bool promote_invariants(const Dataset *examples, Workshop *lasting, Promoted *promoted) {
    const Layout *layout = examples->layout;
    int end = layout_is_numeric(layout) ? layout->width - 1 : 0;
    for (int second = layout->first_subject; second < end; second++) {
        for (int pair = 2 * layout->first_subject;
             pair < 2 * second && promoted->count < MOST_INVARIANTS; pair++) {
            int first = pair / 2;
            bool adds = pair % 2;
            const Term *term =
                is_invariant(examples, first, second, adds ? 1 : -1)
                    ? term_combine(lasting, adds ? TERM_ADD : TERM_SUBTRACT,
                                   variable_term(examples, lasting, adds ? first : second),
                                   variable_term(examples, lasting, adds ? second : first), 1)
                    : NULL;
            promoted->items[promoted->count] = term;
            promoted->count += term != NULL;
        }
    }
    return !task_failed(lasting->arena.task);
}
