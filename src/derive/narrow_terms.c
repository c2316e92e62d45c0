// Rewrites a condition of a loop as arithmetic on the loop's variable. Each step keeps the value.
#include "derive/narrowing.h"

enum { HEAVIEST_TERM = 2000, MOST_ALTERNATIVES = 8 };

static const Node *reduced(Narrower *narrower, const Node *node);

// A template over nodes that are arithmetic already, made so itself.
#define REDUCED(narrower, ...) as_arithmetic(narrower, FILL((narrower)->deriver, __VA_ARGS__))

bool add_bindings(Narrower *narrower, const Node *target, const Node *value, Nodes *from,
                  Nodes *to) {
    Deriver *deriver = narrower->deriver;
    if (target->kind == NODE_VARIABLE) {
        nodes_add(deriver, from, target);
        nodes_add(deriver, to, value);
        return true;
    }
    bool done = value->type->kind == TYPE_TUPLE;
    for (int i = 0; done && i < target->count; i++) {
        const Node *item = FILL(deriver, "A[B]", value, make_integer(deriver, i));
        done = add_bindings(narrower, target->children[i], reduced(narrower, item), from, to);
    }
    return done;
}

bool is_partial(const Node *node) {
    if (node->kind == NODE_BINARY) {
        return node->operation > OPERATION_MULTIPLY;
    }
    if (node->kind == NODE_BUILTIN) {
        return node_row(node)->needs[0].kind != NEED_NOTHING && node->builtin != BUILTIN_PUT;
    }
    return node->kind == NODE_INDEX || (node->kind == NODE_HELPER && node->helper->recursive);
}

static const Node *variable_node(Deriver *deriver, const Variable *variable) {
    return make_node(deriver, (Node){NODE_VARIABLE, .type = variable->type, .variable = variable},
                     NULL, 0);
}

// Whether an operation that may fail evidently does not. For arithmetic that depends only on the
// second operand.
static bool is_safe(Deriver *deriver, const Node *node) {
    return is_total(
        deriver,
        node->kind == NODE_BINARY
            ? with_children(deriver, node,
                            (const Node *[]){make_integer(deriver, 1), node->children[1]}, 2)
            : node);
}

static bool fails_ahead(Deriver *deriver, const Node *node, Nodes *varying, bool is_guarded);

// The same for the parts of a comprehension, in the order in which they run. A sum over a list that
// varies is worked out from the old items too, so behind a guard its items count as fixed.
static bool passes_fail_ahead(Deriver *deriver, const Node *passes, Nodes *varying,
                              bool is_guarded) {
    bool was_guarded = is_guarded;
    for (int i = 1; i < passes->count; i++) {
        const Node *clause = passes->children[i];
        const Node *source = clause->children[clause->count - 1];
        if (fails_ahead(deriver, source, varying, is_guarded)) {
            return true;
        }
        if (uses_any(source, *varying)) {
            is_guarded |= clause->kind != NODE_LET;
            if (clause->kind != NODE_FOR || !was_guarded) {
                add_bound_variables(deriver, varying, clause);
            }
        }
    }
    return fails_ahead(deriver, passes->children[0], varying, is_guarded);
}

// A fixed guard stays in the test of a block, so what follows it may assume it.
static bool parts_fail_ahead(Deriver *deriver, const Node *node, Nodes *varying, bool is_guarded) {
    Facts *facts = &deriver->frame->facts;
    bool is_choice = node->kind == NODE_CONDITIONAL;
    bool has_guards = is_choice || node->kind == NODE_AND || node->kind == NODE_OR;
    bool fails = false;
    for (int i = 0; !fails && i < node->count; i++) {
        FactsMark mark = facts_mark(facts);
        for (int j = 0; has_guards && j < (is_choice ? i > 0 : i); j++) {
            if (uses_any(node->children[j], *varying)) {
                is_guarded = true;
            } else {
                facts_assume(facts, node->children[j], is_choice ? i == 1 : node->kind == NODE_AND);
            }
        }
        fails = fails_ahead(deriver, node->children[i], varying, is_guarded);
        facts_release(facts, mark);
    }
    return fails;
}

static bool body_fails_ahead(Deriver *deriver, const Node *call, Nodes varying, bool is_guarded) {
    Nodes arguments = {0};
    for (int i = 0; i < call->count; i++) {
        if (uses_any(call->children[i], varying)) {
            nodes_add(deriver, &arguments, variable_node(deriver, &call->helper->arguments[i]));
        }
    }
    return fails_ahead(deriver, call->helper->body, &arguments, is_guarded);
}

// Whether a formula has a part like `a // b`, in which b is fixed and may be 0, behind a guard that
// varies. The test of a block cannot decide such a guard, and would evaluate the part in spite of
// it.
static bool fails_ahead(Deriver *deriver, const Node *node, Nodes *varying, bool is_guarded) {
    if (!task_charge(deriver->task, node->height) ||
        (is_guarded && is_partial(node) && node->count > 0 &&
         !uses_any(node->children[node->count - 1], *varying) && !is_safe(deriver, node))) {
        return true;
    }
    if (node->kind == NODE_COMPREHENSION) {
        return passes_fail_ahead(deriver, node, varying, is_guarded);
    }
    return parts_fail_ahead(deriver, node, varying, is_guarded) ||
           (node->kind == NODE_HELPER && !node->helper->recursive &&
            body_fails_ahead(deriver, node, *varying, is_guarded));
}

// The formula at the position of a query, or NULL where it cannot stand in for the query.
static const Node *claimed(Narrower *narrower, const Formula *formula, const Node *query,
                           bool is_guarded) {
    Deriver *deriver = narrower->deriver;
    const Game *game = deriver->game;
    Nodes from = {0};
    Nodes to = {0};
    Nodes varying = {0};
    for (int i = 0; i <= game->state_count; i++) {
        const Node *variable =
            variable_node(deriver, i < game->state_count ? &game->state[i].variable : game->turn);
        nodes_add(deriver, &from, variable);
        nodes_add(deriver, &to, query->children[i]);
        nodes_add_all(deriver, &varying, &variable, varies(narrower, query->children[i]));
    }
    return fails_ahead(deriver, formula->root, &varying, is_guarded)
               ? NULL
               : as_arithmetic(narrower, with_new_locals(deriver, formula->root, from, to));
}

static const Node *answer_of(Narrower *narrower, const Node *node) {
    Deriver *deriver = narrower->deriver;
    Query query = node->query;
    const Claim *claims = narrower->claims->of;
    const Claim *claim = query <= QUERY_VALUE ? &claims[query_measure(query)] : NULL;
    if (claim && !claim->formula && query <= QUERY_DRAWS) {
        claim = &claims[deriver->game->points ? MEASURE_VALUE : MEASURE_GRUNDY];
    }
    if (!claim || !claim->formula || query == QUERY_DRAWS) {
        return NULL;
    }
    const Node *value = claimed(narrower, claim->formula, node, false);
    if (!value || query > QUERY_DRAWS ||
        (claim->measure == MEASURE_OUTCOME && query == QUERY_LOSES)) {
        return value;
    }
    if (claim->measure != MEASURE_OUTCOME) {
        const char *loses = claim->measure == MEASURE_VALUE ? "A < 0" : "A == 0";
        return FILL(deriver, query == QUERY_WINS ? "A > 0" : loses, value);
    }
    if (!claim->draws) {
        return FILL(deriver, "not A", value);
    }
    // The second formula is evaluated only where the first is false, which is a guard as well.
    const Node *draws = claimed(narrower, claim->draws, node, true);
    return draws ? FILL(deriver, "not A and not B", value, draws) : NULL;
}

static const Node *inlined(Narrower *narrower, const Node *call) {
    Deriver *deriver = narrower->deriver;
    Nodes from = {0};
    Nodes to = {0};
    for (int i = 0; i < call->count; i++) {
        nodes_add(deriver, &from, variable_node(deriver, &call->helper->arguments[i]));
        nodes_add(deriver, &to, call->children[i]);
    }
    return as_arithmetic(narrower, with_new_locals(deriver, call->helper->body, from, to));
}

// The item of `[E CLAUSES]`, which has no `for` from the clause `first` on, or 0 where an `if`
// fails.
static const Node *only_item(Narrower *narrower, const Node *passes, int first, Nodes from,
                             Nodes to) {
    Deriver *deriver = narrower->deriver;
    Nodes conditions = {0};
    for (int i = first; i < passes->count; i++) {
        const Node *clause = passes->children[i];
        const Node *value = substitute_all(deriver, clause->children[clause->count - 1], from, to);
        if (clause->kind == NODE_IF) {
            nodes_add(deriver, &conditions, value);
        } else if (clause->kind == NODE_FOR ||
                   !add_bindings(narrower, clause->children[0], value, &from, &to)) {
            return NULL;
        }
    }
    const Node *item = substitute_all(deriver, passes->children[0], from, to);
    return as_arithmetic(narrower,
                         make_guarded(deriver, item, conditions, make_integer(deriver, 0)));
}

// A sum or an xor of `[E for x in S CLAUSES]`, in which only S varies.
typedef struct {
    Narrower *narrower;
    const Node *passes;
    bool is_xor;
} Summation;

static const Node *share_of(const Summation *total, const Node *item) {
    Nodes from = {0};
    Nodes to = {0};
    return add_bindings(total->narrower, total->passes->children[1]->children[0], item, &from, &to)
               ? only_item(total->narrower, total->passes, 2, from, to)
               : NULL;
}

static const Node *combined(const Summation *total, const Node *first, int sign,
                            const Node *second) {
    return first && second ? FILL(total->narrower->deriver,
                                  total->is_xor ? "A ^ B"
                                  : sign > 0    ? "A + B"
                                                : "A - B",
                                  first, second)
                           : NULL;
}

static const Node *total_over(const Summation *total, const Node *source);

static bool is_natural_literal(const Node *node) {
    return node->kind == NODE_OMITTED || (node->kind == NODE_INTEGER && node->integer >= 0);
}

// The source is `put(a, i, x)`, or a view of that by places: `enumerate` or a slice like `[1::2]`.
static const Node *total_after_put(const Summation *total, const Node *source) {
    Narrower *narrower = total->narrower;
    Deriver *deriver = narrower->deriver;
    const Node *put = node_calls(source, BUILTIN_PUT) ? source : source->children[0];
    if (!node_calls(put, BUILTIN_PUT) || put->type == &type_string ||
        varies(narrower, put->children[1])) {
        return NULL;
    }
    const Node *list = put->children[0];
    const Node *place = REDUCED(narrower, "A % len(B)", put->children[1], list);
    const Node *items[] = {REDUCED(narrower, "A[B]", list, put->children[1]), put->children[2]};
    const Node *before = list;
    if (source != put) {
        const Node *parts[4] = {list};
        for (int i = 1; i < source->count; i++) {
            parts[i] = source->children[i];
        }
        before = with_children(deriver, source, parts, source->count);
    }
    for (int i = 0; node_calls(source, BUILTIN_ENUMERATE) && i < 2; i++) {
        items[i] = FILL(deriver, "(A + B, C)", place, source->children[1], items[i]);
    }
    const Node *change = combined(total, share_of(total, items[1]), -1, share_of(total, items[0]));
    if (change && source->kind == NODE_SLICE) {
        const Node *step = source->children[3];
        change = FILL(deriver, "A if B >= C and (B - C) % D == 0 else 0", change, place,
                      make_integer(deriver, source->children[1]->integer),
                      make_integer(deriver, step->kind == NODE_OMITTED ? 1 : step->integer));
    }
    return combined(total, total_over(total, before), 1, change);
}

static const Node *total_over(const Summation *total, const Node *source) {
    Narrower *narrower = total->narrower;
    Deriver *deriver = narrower->deriver;
    const Node *const *parts = source->children;
    if (!varies(narrower, source)) {
        const Node *passes = total->passes;
        Nodes clauses = {0};
        nodes_add(deriver, &clauses,
                  make_clause(deriver, NODE_FOR, passes->children[1]->children[0], source));
        nodes_add_all(deriver, &clauses, passes->children + 2, passes->count - 2);
        bool is_plain =
            passes->count == 2 && passes->children[0] == passes->children[1]->children[0];
        return FILL(deriver, total->is_xor ? "xor(A)" : "sum(A)",
                    is_plain ? source : make_comprehension(deriver, passes->children[0], clauses));
    }
    if (source->kind == NODE_LIST) {
        const Node *sum = share_of(total, parts[0]);
        for (int i = 1; i < source->count; i++) {
            sum = combined(total, sum, 1, share_of(total, parts[i]));
        }
        return sum;
    }
    if (source->kind == NODE_CONCATENATE) {
        return combined(total, total_over(total, parts[0]), 1, total_over(total, parts[1]));
    }
    if (node_calls(source, BUILTIN_SORTED) || node_calls(source, BUILTIN_REVERSED)) {
        return total_over(total, parts[0]);
    }
    bool is_view = node_calls(source, BUILTIN_ENUMERATE) ||
                   (source->kind == NODE_SLICE && is_natural_literal(parts[1]) &&
                    parts[2]->kind == NODE_OMITTED && is_natural_literal(parts[3]));
    return is_view || node_calls(source, BUILTIN_PUT) ? total_after_put(total, source) : NULL;
}

// `any`, `all` and `count` are sums of ones and zeros.
static const Node *reduced_total(Narrower *narrower, const Node *node) {
    Deriver *deriver = narrower->deriver;
    Builtin builtin = node->builtin;
    const Node *passes = node->children[0];
    if (passes->type == &type_string) {
        return NULL;
    }
    Nodes clauses = {0};
    const Node *item = NULL;
    if (passes->kind == NODE_COMPREHENSION) {
        item = passes->children[0];
        nodes_add_all(deriver, &clauses, passes->children + 1, passes->count - 1);
    } else {
        item = make_local(deriver, "item", type_walked(game_types(deriver->game), passes->type));
        nodes_add(deriver, &clauses, make_clause(deriver, NODE_FOR, item, passes));
    }
    if (builtin != BUILTIN_SUM && builtin != BUILTIN_XOR) {
        item = FILL(deriver,
                    builtin == BUILTIN_COUNT ? "A == B"
                    : builtin == BUILTIN_ALL ? "not A"
                                             : "A != 0",
                    item, node->children[node->count - 1]);
    }
    bool is_simple = !task_failed(deriver->task) && clauses.items[0]->kind == NODE_FOR &&
                     !varies(narrower, item);
    for (int i = 1; i < clauses.count; i++) {
        is_simple = is_simple && !varies(narrower, clauses.items[i]);
    }
    Summation total = {narrower, make_comprehension(deriver, item, clauses),
                       builtin == BUILTIN_XOR};
    const Node *sum = is_simple ? total_over(&total, clauses.items[0]->children[1]) : NULL;
    return sum && node->type == &type_boolean
               ? FILL(deriver, builtin == BUILTIN_ALL ? "A == 0" : "A > 0", sum)
               : sum;
}

static const Node *reduced_extreme(Narrower *narrower, const Node *node) {
    Deriver *deriver = narrower->deriver;
    const Node *list = node->children[0];
    bool is_max = node->builtin == BUILTIN_MAX_OF;
    if (list->kind == NODE_LIST && list->count > 0) {
        const Node *extreme = list->children[0];
        for (int i = 1; i < list->count; i++) {
            extreme = FILL(deriver, is_max ? "max(A, B)" : "min(A, B)", extreme, list->children[i]);
        }
        return extreme;
    }
    if (!node_calls(list, BUILTIN_PUT) || varies(narrower, list->children[0]) ||
        varies(narrower, list->children[1])) {
        return NULL;
    }
    return FILL(deriver,
                is_max ? "C if len(A) == 1 else max(C, sorted(A)[-2] if A[B] == max(A) else max(A))"
                       : "C if len(A) == 1 else min(C, sorted(A)[1] if A[B] == min(A) else min(A))",
                list->children[0], list->children[1], list->children[2]);
}

static const Node *reduced_index(Narrower *narrower, const Node *list, const Node *index) {
    if (list->kind == NODE_LIST && index->kind == NODE_INTEGER && index->integer < list->count &&
        index->integer >= -list->count) {
        return list->children[(index->integer + list->count) % list->count];
    }
    if (!node_calls(list, BUILTIN_PUT) || list->type == &type_string) {
        return NULL;
    }
    return REDUCED(narrower, "C if (B - D) % len(A) == 0 else A[D]", list->children[0],
                   list->children[1], list->children[2], index);
}

static const Node *reduced_equality(Narrower *narrower, const Node *list, const Node *other) {
    Deriver *deriver = narrower->deriver;
    const Node *all = FILL(deriver, "len(A) == B", other, make_integer(deriver, list->count));
    for (int i = 0; i < list->count; i++) {
        if (other->type->kind == TYPE_TUPLE && i >= other->type->count) {
            break;
        }
        all = both(
            deriver, all,
            REDUCED(narrower, "A == B[C]", list->children[i], other, make_integer(deriver, i)));
    }
    return all;
}

static const Node *reduced_membership(Narrower *narrower, const Node *item, const Node *list) {
    Deriver *deriver = narrower->deriver;
    if (list->kind == NODE_RANGE) {
        return FILL(deriver, "B <= A and A <= C", item, list->children[0], list->children[1]);
    }
    const Node *any = NULL;
    for (int i = 0; list->kind == NODE_LIST && list->count <= MOST_ALTERNATIVES && i < list->count;
         i++) {
        const Node *equal = REDUCED(narrower, "A == B", item, list->children[i]);
        any = any ? FILL(deriver, "A or B", any, equal) : equal;
    }
    return any;
}

static const Node *reduced_builtin(Narrower *narrower, const Node *node) {
    const Node *first = node->children[0];
    switch (node->builtin) {
    case BUILTIN_LET:
        return only_item(narrower, first, 1, (Nodes){0}, (Nodes){0});
    case BUILTIN_LEN:
        return first->kind == NODE_LIST ? make_integer(narrower->deriver, first->count)
               : node_calls(first, BUILTIN_PUT) && first->type != &type_string
                   ? REDUCED(narrower, "len(A)", first->children[0])
                   : NULL;
    case BUILTIN_SUM:
    case BUILTIN_XOR:
    case BUILTIN_ANY:
    case BUILTIN_ALL:
    case BUILTIN_COUNT:
    case BUILTIN_COUNT_TRUE:
        return reduced_total(narrower, node);
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF:
        return type_is_number(node->type) ? reduced_extreme(narrower, node) : NULL;
    case BUILTIN_SORTED:
        return first->kind == NODE_LIST && first->count == 2
                   ? FILL(narrower->deriver, "[min(A, B), max(A, B)]", first->children[0],
                          first->children[1])
                   : NULL;
    default:
        return NULL;
    }
}

// One step, at a node whose children are arithmetic already.
static const Node *reduced(Narrower *narrower, const Node *node) {
    const Node *const *parts = node->children;
    const Node *result = NULL;
    if (node->weight > HEAVIEST_TERM || task_failed(narrower->deriver->task)) {
        return node;
    }
    if (node->kind == NODE_INDEX) {
        result = reduced_index(narrower, parts[0], parts[1]);
    } else if (!varies(narrower, node)) {
        return node;
    } else if (node->kind == NODE_QUERY) {
        result = answer_of(narrower, node);
    } else if (node->kind == NODE_HELPER && !node->helper->recursive) {
        result = inlined(narrower, node);
    } else if (node->kind == NODE_BUILTIN) {
        result = reduced_builtin(narrower, node);
    } else if (node->kind == NODE_CONTAINS) {
        result = reduced_membership(narrower, parts[0], parts[1]);
    } else if (node->kind == NODE_COMPARE && node->operation == OPERATION_EQUAL &&
               parts[0]->kind == NODE_LIST) {
        result = reduced_equality(narrower, parts[0], parts[1]);
    }
    return result ? result : node;
}

const Node *as_arithmetic(Narrower *narrower, const Node *node) {
    Deriver *deriver = narrower->deriver;
    if (!task_charge(deriver->task, node->height) || task_failed(deriver->task) ||
        node->weight > HEAVIEST_TERM) {
        return node;
    }
    Nodes children = {0};
    for (int i = 0; i < node->count; i++) {
        nodes_add(deriver, &children, as_arithmetic(narrower, node->children[i]));
    }
    return reduced(narrower, with_children(deriver, node, children.items, children.count));
}
