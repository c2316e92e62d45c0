// Tables for loops over the bits of a mask. For `for j in range(N) if left >> j & 1 if a[i] ==
// a[j]` one has the mask of those j for each i. For `sum(a[j] for j in range(N) if left >> j & 1)`
// two have the sums for the low bits and for the high ones.
#include "analysis/bits.h"
#include "derive/deriver.h"

enum {
    MOST_BITS = 62,
    MOST_KEYS = 2,
    MOST_ROWS = 4096,
    FEWEST_SUMMED_BITS = 8,
    MOST_SUMMED_BITS = 26
};

// A constant range that holds a variable here, or NULL.
static const Node *range_around(Deriver *deriver, const Node *variable) {
    Interval range = interval_here(deriver, variable);
    if (interval_is_empty(range) || interval_magnitude(range) > MOST_ROWS) {
        return NULL;
    }
    const Node *last = parameter_bound(deriver, variable, 1, -1);
    last = last ? last : parameter_bound(deriver, variable, 1, 0);
    if (!last || interval_anywhere(deriver, last).high > range.high + 1) {
        last = make_integer(deriver, (int64_t)range.high);
    }
    return FILL(deriver, "A..B", make_integer(deriver, (int64_t)range.low), last);
}

static bool reads_list(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_HELPER || (node->type && type_is_sequence(node->type));
}

// The first integer of play that a node uses, besides some; or NULL.
static const Node *other_variable(const Node *node, Nodes known) {
    if (node->kind == NODE_VARIABLE) {
        bool is_other = node->variable->kind != VARIABLE_PARAMETER && !uses_any(node, known) &&
                        node->type == &type_integer;
        return is_other ? node : NULL;
    }
    const Node *found = NULL;
    for (int i = 0; i < node->count && !found; i++) {
        found = other_variable(node->children[i], known);
    }
    return found;
}

typedef struct {
    const Node *counter;
    const Node *counters; // a constant range that holds it
    int64_t offset;       // of its bit
    Nodes keys;           // the counter, and perhaps the variable that picks a row of the table
    Nodes bit_tests;
    Nodes tabulated;
} MaskLoop;

// It is called inside the loop.
static void sort_conjuncts(Deriver *deriver, Nodes conjuncts, MaskLoop *loop) {
    for (int i = 0; i < conjuncts.count; i++) {
        const Node *condition = conjuncts.items[i];
        BitTest test = {0};
        if (node_tests_bit_at(condition, loop->counter->variable, &test)) {
            if (test.mask->variable->kind == VARIABLE_STATE && is_total(deriver, condition)) {
                loop->offset = test.place.offset;
                nodes_add(deriver, &loop->bit_tests, condition);
            }
        } else if (node_uses(condition, loop->counter->variable) &&
                   node_any(condition, reads_list, NULL)) {
            const Node *other = other_variable(condition, (Nodes){&loop->counter, 1, 1});
            Nodes keys = {(const Node *[]){loop->counter, other}, 1 + (other != NULL), 2};
            keys = loop->keys.count == 2 ? loop->keys : keys;
            if (uses_only(deriver, condition, keys)) {
                nodes_add_all(deriver, &loop->keys, keys.items + loop->keys.count,
                              keys.count - loop->keys.count);
                nodes_add(deriver, &loop->tabulated, condition);
            }
        }
    }
}

static bool is_total_anywhere(Deriver *deriver, const Node *constant) {
    Frame frame;
    open_frame_for(deriver, &frame, deriver->frame->slot_count, true);
    bool is = is_total(deriver, constant);
    close_frame(deriver);
    return is;
}

// Looks a value up in a table that has it for all values of some variables. NULL unless those are
// few, and it cannot fail for any.
static const Node *tabulate(Deriver *deriver, const char *name, const Node *value, Nodes keys) {
    const Node *firsts[MOST_KEYS];
    End cells = 1;
    for (int i = keys.count - 1; i >= 0; i--) {
        const Node *range = range_around(deriver, keys.items[i]);
        if (!range || task_failed(deriver->task)) {
            return NULL;
        }
        const Node *each = make_local(deriver, keys.items[i]->variable->name, &type_integer);
        const Node *loop = make_clause(deriver, NODE_FOR, each, range);
        value = make_comprehension(deriver, substitute(deriver, value, keys.items[i], each),
                                   (Nodes){&loop, 1, 1});
        cells *= interval_count(interval_here(deriver, keys.items[i]));
        firsts[i] = range->children[0];
    }
    if (cells > MOST_ROWS || !is_total_anywhere(deriver, value)) {
        return NULL;
    }
    value = make_table(deriver, name, value, NULL);
    for (int i = 0; i < keys.count; i++) {
        value = FILL(deriver, "A[B]", value, make_sum(deriver, keys.items[i], -1, firsts[i]));
    }
    return value;
}

// The mask of the passes that the tabulated conditions accept, or NULL.
static const Node *accepted_mask(Deriver *deriver, const MaskLoop *loop) {
    const Node *place = make_shifted(deriver, loop->counter, loop->offset);
    const Node *clauses[] = {make_clause(deriver, NODE_FOR, loop->counter, loop->counters),
                             make_filter(deriver, loop->tabulated)};
    const Node *masks =
        FILL(deriver, "xor(A)",
             make_comprehension(deriver, FILL(deriver, "1 << A", place), (Nodes){clauses, 2, 2}));
    return task_failed(deriver->task)
               ? NULL
               : tabulate(deriver, "masks", masks,
                          (Nodes){loop->keys.items + 1, loop->keys.count - 1, 0});
}

// Such a game has far more positions than items.
static bool has_mask_state(const Game *game) {
    bool has = false;
    for (int i = 0; i < game->state_count; i++) {
        const Node *high = game->state[i].domain.items.high;
        has |= high && node_applies(high, OPERATION_SUBTRACT) &&
               node_is_bit(high->children[0], &(BitPlace){0});
    }
    return has;
}

const Node *derive_item_table(Deriver *deriver, const Node *node) {
    bool is_costly = node_calls(node, BUILTIN_GCD) || node_calls(node, BUILTIN_LCM) ||
                     (takes_work(node, NULL) && !inline_light_call(deriver, node));
    if (!is_costly || node->type != &type_integer || deriver->frame->is_table ||
        !has_mask_state(deriver->game)) {
        return NULL;
    }
    Nodes known = {0};
    add_bound_variables(deriver, &known, node);
    int first = known.count;
    for (int i = 0; i < MOST_KEYS && other_variable(node, known); i++) {
        nodes_add(deriver, &known, other_variable(node, known));
    }
    Nodes keys = {known.items + first, known.count - first, 0};
    return keys.count > 0 && uses_only(deriver, node, keys) ? tabulate(deriver, "items", node, keys)
                                                            : NULL;
}

// Looks up `index` in a table of a fold, whose mask is `k << shift` for each k below `count`. The
// first of `variables` is that mask, and another one picks a row. NULL where the fold may fail.
static const Node *partial_sum(Deriver *deriver, const Node *fold, Nodes variables,
                               const Node *count, const Node *shift, const Node *index) {
    const Node *each = make_local(deriver, "part", &type_integer);
    const Node *clauses[] = {
        make_clause(deriver, NODE_FOR, each, FILL(deriver, "range(A)", count)),
        make_clause(deriver, NODE_LET, variables.items[0], FILL(deriver, "A << B", each, shift))};
    const Node *sums =
        tabulate(deriver, "bit_sums", make_comprehension(deriver, fold, (Nodes){clauses, 2, 2}),
                 (Nodes){variables.items + 1, variables.count - 1, 0});
    return sums ? name_indexed_table(deriver, FILL(deriver, "A[B]", sums, index)) : NULL;
}

const Node *derive_bit_sum(Deriver *deriver, const Node *node) {
    bool adds = node_calls(node, BUILTIN_SUM) || node_calls(node, BUILTIN_COUNT_TRUE);
    const Node *passes = adds || node_calls(node, BUILTIN_XOR) ? node->children[0] : NULL;
    if (!passes || passes->kind != NODE_COMPREHENSION || passes->count < 3 ||
        deriver->frame->is_table || !is_integer_play(deriver) ||
        passes->children[1]->kind != NODE_FOR || passes->children[2]->kind != NODE_IF) {
        return NULL;
    }
    const Node *counter = passes->children[1]->children[0];
    const Node *range = passes->children[1]->children[1];
    Nodes conjuncts = {0};
    add_conjuncts(deriver, &conjuncts, passes->children[2]->children[0]);
    BitTest test = {0};
    if (task_failed(deriver->task) || range->kind != NODE_RANGE ||
        !node_tests_bit_at(conjuncts.items[0], counter->variable, &test)) {
        return NULL;
    }
    // The new fold tests a mask of its own, for a bit that is set.
    const Node *mask = make_local(deriver, "mask", &type_integer);
    const Node *place = make_shifted(deriver, counter, test.place.offset);
    conjuncts.items[0] = FILL(deriver, "A >> B & 1 != 0", mask, place);
    Nodes clauses = {0};
    nodes_add_all(deriver, &clauses, passes->children + 1, passes->count - 1);
    if (task_failed(deriver->task)) {
        return NULL;
    }
    clauses.items[1] = make_filter(deriver, conjuncts);
    const Node *items = make_comprehension(deriver, passes->children[0], clauses);
    const Node *fold = with_children(deriver, node, &items, 1);
    Nodes known = {0};
    nodes_add(deriver, &known, mask);
    add_bound_variables(deriver, &known, fold);
    const Node *row = other_variable(fold, known);
    Nodes variables = {(const Node *[]){mask, row}, 1 + (row != NULL), 2};
    if (!uses_only(deriver, fold, variables) || !is_constant(deriver, range) ||
        (row && interval_count(interval_here(deriver, row)) > MOST_BITS)) {
        return NULL;
    }
    const Node *width = make_shifted(deriver, range->children[1], test.place.offset + 1);
    End most = interval_anywhere(deriver, width).high;
    if (most < FEWEST_SUMMED_BITS || most > MOST_SUMMED_BITS) {
        return NULL;
    }
    // Among many cases most are small, and so should their tables be.
    bool varies = deriver->game->cases != NULL;
    int64_t most_half = (int64_t)(most + 1) / 2;
    const Node *half =
        varies ? FILL(deriver, "max(A + 1, 0) >> 1", width) : make_integer(deriver, most_half);
    const Node *count =
        varies ? FILL(deriver, "1 << A", half) : make_integer(deriver, INT64_C(1) << most_half);
    const Node *bits = test.is_set ? test.mask : FILL(deriver, "~A", test.mask);
    const Node *last = make_shifted(deriver, count, -1);
    const Node *low = partial_sum(deriver, fold, variables, count, make_integer(deriver, 0),
                                  FILL(deriver, "A & B", bits, last));
    const Node *high = low ? partial_sum(deriver, fold, variables, count, half,
                                         FILL(deriver, "A >> B & C", bits, half, last))
                           : NULL;
    return high ? FILL(deriver, adds ? "A + B" : "A ^ B", low, high) : NULL;
}

Nodes derive_mask(Deriver *deriver, Nodes clauses) {
    const Node *first = clauses.items[0];
    int end = 1;
    while (clauses.items[end]->kind == NODE_IF) {
        end++;
    }
    Nodes result = {0};
    if (end == 1 || first->children[1]->kind != NODE_RANGE) {
        return result;
    }
    MaskLoop loop = {.counter = first->children[0]};
    Nodes conjuncts = movable_conjuncts(deriver, (Nodes){clauses.items, end + 1, end + 1});
    Facts *facts = &deriver->frame->facts;
    FactsMark mark = facts_mark(facts);
    facts_assume_clause(facts, first);
    sort_conjuncts(deriver, conjuncts, &loop);
    Interval places = interval_here(deriver, make_shifted(deriver, loop.counter, loop.offset));
    bool applies = loop.bit_tests.count > 0 && loop.tabulated.count > 0 &&
                   interval_covers(interval_between(0, MOST_BITS - 2), places);
    loop.counters = applies ? range_around(deriver, loop.counter) : NULL;
    facts_release(facts, mark);
    const Node *mask = loop.counters ? accepted_mask(deriver, &loop) : NULL;
    if (!mask) {
        return result;
    }
    const Node *name = make_local(deriver, "accepted", &type_integer);
    Nodes moved = loop.tabulated;
    nodes_add_all(deriver, &moved, loop.bit_tests.items, loop.bit_tests.count);
    nodes_add(
        deriver, &loop.bit_tests,
        FILL(deriver, "A >> B & 1 != 0", name, make_shifted(deriver, loop.counter, loop.offset)));
    nodes_add(deriver, &result, make_clause(deriver, NODE_LET, name, mask));
    nodes_add(deriver, &result, first);
    nodes_add(deriver, &result, make_filter(deriver, loop.bit_tests));
    add_clauses_without(deriver, &result,
                        (Nodes){clauses.items + 1, clauses.count - 1, clauses.count - 1}, moved);
    return result;
}
