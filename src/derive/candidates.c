// Shortens a loop over a long range to the few numbers that its condition can accept: the
// neighbours of a vertex, the divisors of a number, the primes, squares or powers of 2, one class
// of remainders, or the steps before an obstacle.
#include "derive/window.h"

enum {
    SHORT_RANGE = 64,
    SHORT_STRIDE = 8, // a plain range, which a table can sweep by rows, is as quick up to this
};

typedef struct {
    Deriver *deriver;
    const Node *counter;
    const Node *source; // a range, or `primes`
    const Node *range;  // the source, or the numbers that it is among
} Loop;

// A list that has every number of the range for which a condition holds, and perhaps others.
typedef struct {
    const Node *list;  // NULL where none is known
    bool is_ascending; // strictly
    bool is_exact;     // it has no others of the range
} Candidates;

static bool is_counter(const Loop *loop, const Node *node) {
    return node->kind == NODE_VARIABLE && node->variable == loop->counter->variable;
}

static bool uses_counter(const Loop *loop, const Node *node) {
    return node_uses(node, loop->counter->variable);
}

// For `(v, w) in edges`, it is `[e[1] for e in edges if e[0] == v]`.
static Candidates from_tuples(const Loop *loop, const Node *tuple, const Node *list) {
    Deriver *deriver = loop->deriver;
    if (list->type->kind != TYPE_LIST || list->type->items[0]->kind < TYPE_LIST ||
        !is_constant(deriver, list)) {
        return (Candidates){0};
    }
    const Type *type = list->type->items[0];
    const Node *row = make_local(deriver, "edge", type);
    const Node *found = NULL;
    Nodes clauses = {0};
    nodes_add(deriver, &clauses, make_clause(deriver, NODE_FOR, row, list));
    for (int i = 0; i < tuple->count && (type->kind == TYPE_LIST || i < type->count); i++) {
        const Node *part = FILL(deriver, "A[B]", row, make_integer(deriver, i));
        if (is_counter(loop, tuple->children[i])) {
            found = part;
        } else if (!uses_counter(loop, tuple->children[i])) {
            const Node *same = FILL(deriver, "A == B", part, tuple->children[i]);
            nodes_add(deriver, &clauses, make_clause(deriver, NODE_IF, same, NULL));
        }
    }
    return (Candidates){
        .list = found && clauses.count > 1 ? make_comprehension(deriver, found, clauses) : NULL};
}

static Candidates from_membership(const Loop *loop, const Node *item, const Node *list) {
    Deriver *deriver = loop->deriver;
    if (uses_counter(loop, list)) {
        return (Candidates){0};
    }
    if (item->kind == NODE_LIST) {
        return from_tuples(loop, item, list);
    }
    // A long constant list is better looked up, since the range may be short.
    if (!is_counter(loop, item) || list->type->kind < TYPE_LIST ||
        (!is_built(list) && list->kind != NODE_COMPREHENSION) ||
        (is_constant(deriver, list) && interval_here(deriver, list).lengths[0] > SHORT_RANGE)) {
        return (Candidates){0};
    }
    return (Candidates){list, node_calls(list, BUILTIN_NEIGHBOURS), true};
}

// For `n % d == 0`, where the loop is long enough to pay for factoring n.
static Candidates from_divisors(const Loop *loop, const Node *number) {
    Deriver *deriver = loop->deriver;
    const Node *last = loop->range->children[1];
    const Node *one = make_integer(deriver, 1);
    bool is_root =
        node_calls(last, BUILTIN_ISQRT) && is_same_tree(deriver, last->children[0], number);
    if (uses_counter(loop, number) || !shows(deriver, one, 0, loop->range->children[0]) ||
        interval_here(deriver, loop->range->children[0]).high > SHORT_RANGE ||
        (!is_root && !shows(deriver, number, 0, FILL(deriver, "4 * A + 16", last)))) {
        return (Candidates){0};
    }
    Nodes conditions = {0};
    require_order(deriver, &conditions, one, 0, number);
    require_order(deriver, &conditions, number, 0, make_integer(deriver, INT32_MAX));
    const Node *divisors =
        FILL(deriver, loop->source == loop->range ? "divisors(A)" : "distinct(factors(A))", number);
    return (Candidates){make_guarded(deriver, divisors, conditions, loop->source), true, false};
}

// The counter at which a sum that has it once, such as `i - j + 1`, equals `wanted`; or NULL.
static const Node *solve_for_counter(const Loop *loop, const Node *sum, const Node *wanted) {
    if (sum->kind != NODE_BINARY || sum->operation > OPERATION_SUBTRACT) {
        return is_counter(loop, sum) ? wanted : NULL;
    }
    bool on_right = uses_counter(loop, sum->children[1]);
    const Node *other = sum->children[!on_right];
    const char *inverse = sum->operation == OPERATION_ADD ? "A - B" : on_right ? "B - A" : "A + B";
    return uses_counter(loop, other)
               ? NULL
               : solve_for_counter(loop, sum->children[on_right],
                                   FILL(loop->deriver, inverse, wanted, other));
}

// For `(j - i) % m == r`, and for `abs(j - i) % m == 0`.
static Candidates from_congruence(const Loop *loop, const Node *remainder, const Node *wanted) {
    Deriver *deriver = loop->deriver;
    const Node *sum = remainder->children[0];
    const Node *modulus = remainder->children[1];
    if (node_calls(sum, BUILTIN_ABS) && wanted->kind == NODE_INTEGER && wanted->integer == 0) {
        sum = sum->children[0];
    }
    const Node *root = solve_for_counter(loop, sum, wanted);
    if (!root || uses_counter(loop, modulus) ||
        interval_here(deriver, modulus).high <= SHORT_STRIDE ||
        !shows(deriver, make_integer(deriver, 1), 0, modulus)) {
        return (Candidates){0};
    }
    const Node *const *ends = loop->range->children;
    return (Candidates){
        FILL(deriver, "range(A + (C - A) % D, B + 1, D)", ends[0], ends[1], root, modulus), true,
        false};
}

// A constant range that holds the loop's, where one end is constant already.
static const Node *widest_range(const Loop *loop) {
    Deriver *deriver = loop->deriver;
    const Node *first = loop->range->children[0];
    const Node *last = loop->range->children[1];
    End least = interval_here(deriver, first).low;
    if (is_constant(deriver, first) && !is_constant(deriver, last)) {
        const Node *below = parameter_bound(deriver, last, 1, -1);
        last = below ? below : parameter_bound(deriver, last, 1, 0);
    } else if (!is_constant(deriver, first)) {
        first = least >= 0 && least <= SHORT_RANGE ? make_integer(deriver, (int64_t)least) : NULL;
    }
    return first && last && is_constant(deriver, last) ? FILL(deriver, "A..B", first, last) : NULL;
}

static Candidates from_equation(const Loop *loop, const Node *condition, const Node *side,
                                const Node *other) {
    Deriver *deriver = loop->deriver;
    Nodes counters = {(const Node *[]){loop->counter}, 1, 1};
    if (side->kind == NODE_BINARY && side->operation == OPERATION_REMAINDER &&
        is_counter(loop, side->children[1]) && other->kind == NODE_INTEGER && other->integer == 0) {
        return from_divisors(loop, side->children[0]);
    }
    if (loop->source != loop->range) {
        return (Candidates){0};
    }
    if (is_counter(loop, side)) {
        return (Candidates){FILL(deriver, "[A]", other), true, true};
    }
    Candidates stride = side->kind == NODE_BINARY && side->operation == OPERATION_REMAINDER
                            ? from_congruence(loop, side, other)
                            : (Candidates){0};
    if (stride.list) {
        return stride;
    }
    // What is left is for derive_join.
    const Node *range = uses_only(deriver, side, counters) && !is_constant(deriver, other)
                            ? widest_range(loop)
                            : NULL;
    if (!range) {
        return (Candidates){0};
    }
    const Node *each = make_local(deriver, loop->counter->variable->name, &type_integer);
    const Node *clauses[] = {
        make_clause(deriver, NODE_FOR, each, range),
        make_clause(deriver, NODE_IF, substitute(deriver, condition, loop->counter, each), NULL),
        each};
    if (derive_join(deriver, (Nodes){clauses, 3, 3}).count == 0) {
        return (Candidates){0};
    }
    return (Candidates){make_comprehension(deriver, each, (Nodes){clauses, 2, 2}), true, true};
}

// For `all(is_free(j) for j in 1..k)`, which holds until k comes to the first obstacle. A test that
// prefix sums can answer is left to them, since the loop may end long before that.
static Candidates from_free_path(const Loop *loop, const Node *condition) {
    Deriver *deriver = loop->deriver;
    Reduction blocked = read_reduction(deriver, condition);
    if (blocked.fold != BUILTIN_ANY || !blocked.negated || blocked.clauses.count != 1 ||
        blocked.clauses.items[0]->kind != NODE_FOR) {
        return (Candidates){0};
    }
    const Node *step = blocked.clauses.items[0]->children[0];
    const Node *path = blocked.clauses.items[0]->children[1];
    Window window;
    if (step->kind != NODE_VARIABLE || path->kind != NODE_RANGE ||
        uses_counter(loop, path->children[0]) || uses_counter(loop, blocked.item) ||
        window_of(deriver, condition, &window)) {
        return (Candidates){0};
    }
    const Node *end = path->children[1];
    bool is_short = end->kind == NODE_BINARY && end->operation == OPERATION_SUBTRACT &&
                    end->children[1]->kind == NODE_INTEGER;
    if (!is_counter(loop, is_short ? end->children[0] : end)) {
        return (Candidates){0};
    }
    const Node *const *ends = loop->range->children;
    const Node *farthest = substitute(deriver, end, loop->counter, ends[1]);
    const Node *each = make_local(deriver, step->variable->name, &type_integer);
    const Node *walk =
        make_clause(deriver, NODE_FOR, each, FILL(deriver, "A..B", path->children[0], farthest));
    const Node *obstacles = make_comprehension(
        deriver, substitute(deriver, blocked.item, step, each), (Nodes){&walk, 1, 1});
    // With no obstacle the index is -1, which the remainder turns into the length of the path.
    const Node *last_free = FILL(deriver, "A - 1 + index(C, True) % max(B - A + 2, 1)",
                                 path->children[0], farthest, obstacles);
    return (Candidates){
        FILL(deriver, "A..min(B, C)", ends[0], ends[1], solve_for_counter(loop, end, last_free)),
        true, true};
}

// For `u == v and w == k` in some pass of a loop, with the counter k, it is `[w LOOP if u == v]`.
static Candidates from_passes(const Loop *loop, const Node *passes, const Node *test) {
    Deriver *deriver = loop->deriver;
    Candidates all = {.is_exact = true};
    for (int i = 0; test->kind == NODE_OR && i < test->count; i++) {
        Candidates part = from_passes(loop, passes, test->children[i]);
        if (!part.list) {
            return part;
        }
        all.list = all.list ? FILL(deriver, "A + B", all.list, part.list) : part.list;
        all.is_exact &= part.is_exact;
    }
    const Node *found = NULL;
    Nodes clauses = {0};
    nodes_add(deriver, &clauses, passes);
    for (int i = 0; test->kind == NODE_AND && i < test->count; i++) {
        const Node *part = test->children[i];
        bool equates = part->kind == NODE_COMPARE && part->operation == OPERATION_EQUAL;
        int side = equates && is_counter(loop, part->children[1]);
        if (!uses_counter(loop, part)) {
            nodes_add(deriver, &clauses, make_clause(deriver, NODE_IF, part, NULL));
        } else if (!found && equates && is_counter(loop, part->children[side]) &&
                   part->children[!side]->type == &type_integer &&
                   !uses_counter(loop, part->children[!side])) {
            found = part->children[!side];
        } else {
            all.is_exact = false;
        }
    }
    all.list = found && clauses.count > 1 ? make_comprehension(deriver, found, clauses) : all.list;
    return all;
}

// For `any(u == v and w == k for u, w in edges)`.
static Candidates from_search(const Loop *loop, const Node *tests) {
    bool searches = tests->kind == NODE_COMPREHENSION && tests->count == 2 &&
                    tests->children[1]->kind == NODE_FOR &&
                    is_constant(loop->deriver, tests->children[1]->children[1]);
    return searches ? from_passes(loop, tests->children[1], tests->children[0]) : (Candidates){0};
}

// For the usual tests of whether a positive counter is a power of 2 or a square.
static Candidates from_family(const Loop *loop, const Node *equation) {
    static const char *const tests[][2] = {{"(A & (A - 1)) == 0", "powers(2, A)"},
                                           {"(A & -A) == A", "powers(2, A)"},
                                           {"popcount(A) == 1", "powers(2, A)"},
                                           {"isqrt(A) ** 2 == A", "squares(A)"},
                                           {"isqrt(A) * isqrt(A) == A", "squares(A)"}};
    Deriver *deriver = loop->deriver;
    Nodes counters = {(const Node *[]){loop->counter}, 1, 1};
    const Node *first = loop->range->children[0];
    if (loop->source != loop->range || !uses_only(deriver, equation, counters) ||
        !shows(deriver, make_integer(deriver, 1), 0, first) ||
        interval_here(deriver, first).high > SHORT_RANGE) {
        return (Candidates){0};
    }
    const Node *swapped = FILL(deriver, "B == A", equation->children[0], equation->children[1]);
    for (int i = 0; i < COUNT_OF(tests); i++) {
        const Node *test = FILL(deriver, tests[i][0], loop->counter);
        if (is_same_tree(deriver, test, equation) || is_same_tree(deriver, test, swapped)) {
            return (Candidates){FILL(deriver, tests[i][1], loop->range->children[1]), true, true};
        }
    }
    return (Candidates){0};
}

static Candidates candidates_of(const Loop *loop, const Node *condition);

static Candidates from_logic(const Loop *loop, const Node *condition) {
    Candidates all = {.is_exact = true};
    for (int i = 0; i < condition->count; i++) {
        Candidates part = candidates_of(loop, condition->children[i]);
        if ((part.list != NULL) == (condition->kind == NODE_AND)) {
            return (Candidates){part.list, part.is_ascending, false};
        }
        if (part.list) {
            all.list = all.list ? FILL(loop->deriver, "A + B", all.list, part.list) : part.list;
            all.is_exact &= part.is_exact;
        }
    }
    return all;
}

static Candidates candidates_of(const Loop *loop, const Node *condition) {
    Deriver *deriver = loop->deriver;
    const Node *const *sides = condition->children;
    if (condition->kind == NODE_AND || condition->kind == NODE_OR) {
        return from_logic(loop, condition);
    }
    if (condition->kind == NODE_CONTAINS && loop->source == loop->range) {
        return from_membership(loop, sides[0], sides[1]);
    }
    if (condition->kind == NODE_COMPARE && condition->operation == OPERATION_EQUAL) {
        bool on_right = uses_counter(loop, sides[1]);
        Candidates family = from_family(loop, condition);
        return family.list || on_right == uses_counter(loop, sides[0])
                   ? family
                   : from_equation(loop, condition, sides[on_right], sides[!on_right]);
    }
    if (node_calls(condition, BUILTIN_IS_PRIME) && loop->source == loop->range &&
        is_counter(loop, sides[0]) && interval_here(deriver, loop->range->children[0]).high <= 2) {
        return (Candidates){FILL(deriver, "primes(A)", loop->range->children[1]), true, true};
    }
    if (node_calls(condition, BUILTIN_ANY) && loop->source == loop->range) {
        return from_search(loop, sides[0]);
    }
    if (node_calls(condition, BUILTIN_ALL) && loop->source == loop->range) {
        return from_free_path(loop, condition);
    }
    const Node *body = inline_call(deriver, condition);
    return body ? candidates_of(loop, body) : (Candidates){0};
}

// The longest start of a condition that cannot fail; or NULL.
static const Node *safe_start(Deriver *deriver, const Node *condition) {
    if (is_total(deriver, condition)) {
        return condition;
    }
    if (condition->kind != NODE_AND) {
        return NULL;
    }
    return safe_start(deriver, condition->count == 2
                                   ? condition->children[0]
                                   : with_children(deriver, condition, condition->children,
                                                   condition->count - 1));
}

// The clauses for a loop over the numbers of a list that are in the range.
static Nodes loop_within(const Loop *loop, const Node *list) {
    Deriver *deriver = loop->deriver;
    Facts *facts = &deriver->frame->facts;
    const Node *first = make_clause(deriver, NODE_FOR, loop->counter, list);
    Nodes clauses = {0};
    Nodes conditions = {0};
    if (task_failed(deriver->task)) {
        return clauses;
    }
    FactsMark mark = facts_mark(facts);
    facts_assume_clause(facts, first);
    require_order(deriver, &conditions, loop->range->children[0], 0, loop->counter);
    require_order(deriver, &conditions, loop->counter, 0, loop->range->children[1]);
    facts_release(facts, mark);
    nodes_add(deriver, &clauses, first);
    for (int i = 0; i < conditions.count; i++) {
        nodes_add(deriver, &clauses, make_clause(deriver, NODE_IF, conditions.items[i], NULL));
    }
    return clauses;
}

Nodes derive_candidates(Deriver *deriver, Nodes clauses) {
    const Node *first = clauses.items[0];
    Loop loop = {deriver, first->children[0], first->children[1], first->children[1]};
    if (node_calls(loop.source, BUILTIN_PRIMES)) {
        loop.range = FILL(deriver, "2..A", loop.source->children[0]);
    }
    if (loop.range->kind != NODE_RANGE || clauses.count < 3 || clauses.items[1]->kind != NODE_IF ||
        interval_here(deriver, loop.range).lengths[0] <= SHORT_RANGE ||
        !is_total(deriver, loop.range)) {
        return (Nodes){0};
    }
    Facts *facts = &deriver->frame->facts;
    FactsMark mark = facts_mark(facts);
    facts_assume_clause(facts, first);
    const Node *condition = safe_start(deriver, clauses.items[1]->children[0]);
    facts_release(facts, mark);
    Candidates found = condition ? candidates_of(&loop, condition) : (Candidates){0};
    if (!found.list || !is_total(deriver, found.list)) {
        return (Nodes){0};
    }
    const Node *list =
        found.is_ascending ? found.list : FILL(deriver, "sorted(distinct(A))", found.list);
    int skipped = found.is_exact && condition == clauses.items[1]->children[0] ? 2 : 1;
    Nodes shorter = loop_within(&loop, list);
    nodes_add_all(deriver, &shorter, clauses.items + skipped, clauses.count - skipped);
    return shorter;
}
