// Walks expressions and clauses, gathering the facts that hold at each node, and offers each node
// to the rewrites.
#include "derive/deriver.h"

enum { DEEPEST_REWRITE = 100 }; // nodes further down are left as they are, to spare the C stack

typedef struct {
    FactsMark facts;
    int let_count;
    bool repeats;
} Mark;

static Mark take_mark(const Frame *frame) {
    return (Mark){facts_mark(&frame->facts), frame->lets.count, frame->repeats};
}

static void release_mark(Frame *frame, Mark mark) {
    facts_release(&frame->facts, mark.facts);
    frame->lets.count = mark.let_count;
    frame->repeats = mark.repeats;
}

// Makes the later uses of a name for a constant list, as in `let b = sorted(a)`, constant too.
static void propagate_constant(Deriver *deriver, Nodes pending) {
    const Node *target = pending.items[0]->children[0];
    const Node *value = pending.items[0]->children[1];
    if (target->kind != NODE_VARIABLE || !type_is_sequence(value->type) ||
        !is_constant(deriver, value)) {
        return;
    }
    const Node *named = value->count == 0 ? value : hoist(deriver, value);
    if (named) {
        pending.items[0] =
            with_children(deriver, pending.items[0], (const Node *[]){target, named}, 2);
    }
    for (int i = 1; named && i < pending.count; i++) {
        pending.items[i] = substitute(deriver, pending.items[i], target, named);
    }
}

static Nodes shorten_loop(Deriver *deriver, Nodes loop) {
    Nodes shorter = derive_join(deriver, loop);
    shorter = shorter.count > 0 ? shorter : derive_candidates(deriver, loop);
    deriver->lookups += shorter.count > 0;
    return shorter.count > 0 ? shorter : loop;
}

static Nodes lighten_clauses(Deriver *deriver, Nodes clauses) {
    NodeKind kind = clauses.items[0]->kind;
    Nodes lighter = (kind == NODE_IF ? drop_evident : respell_members)(deriver, clauses);
    lighter = lighter.count == 0 && kind == NODE_FOR ? lift_invariant(deriver, clauses) : lighter;
    lighter = lighter.count == 0 && kind == NODE_FOR ? derive_mask(deriver, clauses) : lighter;
    deriver->is_changed |= lighter.count > 0;
    return lighter;
}

// Where the state has lists too, only a range up to one of its integers can be long. Other loops
// keep the shape that packing looks for.
static Nodes lighten_long_range(Deriver *deriver, Nodes clauses) {
    const Node *range = clauses.items[0]->kind == NODE_FOR ? clauses.items[0]->children[1] : NULL;
    bool is_long = range && range->kind == NODE_RANGE && !deriver->slicing &&
                   deriver->frame->repeats && deriver->frame->in_rules &&
                   node_uses_position(range->children[1]) && !node_has_sequence(range->children[1]);
    Nodes lighter = is_long ? lift_invariant(deriver, clauses) : (Nodes){0};
    deriver->is_changed |= lighter.count > 0;
    return lighter;
}

static const Node *rewrite_clause(Deriver *deriver, const Node *clause) {
    Frame *frame = deriver->frame;
    const Node *children[] = {clause->children[0], clause->children[clause->count - 1]};
    children[clause->count - 1] = rewrite(deriver, children[1]);
    facts_assume_clause(&frame->facts, clause);
    frame->repeats |= clause->kind == NODE_FOR;
    if (clause->kind == NODE_LET) {
        nodes_add(deriver, &frame->lets, clause);
    }
    return with_children(deriver, clause, children, clause->count);
}

static bool has_loop(Clauses clauses) {
    bool has = false;
    for (int i = 0; i < clauses.count; i++) {
        has |= clauses.items[i]->kind == NODE_FOR;
    }
    return has;
}

// `changing` is NULL, or the accumulator of the fold that has these clauses. A loop cannot be
// shortened by a condition that changes as it runs.
static Nodes rewrite_passes(Deriver *deriver, Clauses clauses, const Node **rest,
                            const Variable *changing) {
    bool is_steady = true;
    for (int i = 0; changing && i < clauses.count; i++) {
        is_steady &= !node_uses(clauses.items[i], changing);
    }
    Nodes pending = {0};
    Nodes done = {0};
    nodes_add_all(deriver, &pending, clauses.items, clauses.count);
    nodes_add(deriver, &pending, *rest);
    while (pending.count > 1 && !task_failed(deriver->task)) {
        Nodes lighter = changing
                            ? (Nodes){0}
                            : (is_integer_play(deriver) ? lighten_clauses
                                                        : lighten_long_range)(deriver, pending);
        if (lighter.count > 0) {
            pending = lighter;
            continue;
        }
        NodeKind kind = deriver->slicing ? NODE_OMITTED : pending.items[0]->kind;
        if (kind == NODE_LET && (deriver->frame->repeats || has_loop(clauses))) {
            propagate_constant(deriver, pending);
        } else if (kind == NODE_FOR && deriver->frame->repeats && is_steady) {
            pending = shorten_loop(deriver, pending);
        }
        if (!task_failed(deriver->task)) {
            nodes_add(deriver, &done, rewrite_clause(deriver, pending.items[0]));
        }
        pending = (Nodes){pending.items + 1, pending.count - 1, pending.count - 1};
    }
    *rest = task_failed(deriver->task) ? *rest : pending.items[0];
    return done;
}

Nodes rewrite_clauses(Deriver *deriver, Clauses clauses, const Node **rest) {
    return rewrite_passes(deriver, clauses, rest, NULL);
}

// The first `let` of a fold says nothing of the accumulator's later values.
static const Node *rewrite_comprehension(Deriver *deriver, const Node *node, bool of_fold) {
    Mark mark = take_mark(deriver->frame);
    const Node *item = node->children[0];
    Nodes children = {0};
    nodes_add(deriver, &children, item);
    if (of_fold) {
        const Node *first = node->children[1];
        const Node *parts[] = {first->children[0], rewrite(deriver, first->children[1])};
        nodes_add(deriver, &children, with_children(deriver, first, parts, 2));
    }
    Clauses written = {node->children + 1 + of_fold, node->count - 1 - of_fold};
    Nodes clauses = rewrite_passes(deriver, written, &item,
                                   of_fold ? node->children[1]->children[0]->variable : NULL);
    nodes_add_all(deriver, &children, clauses.items, clauses.count);
    if (!task_failed(deriver->task)) {
        children.items[0] = rewrite(deriver, item);
    }
    release_mark(deriver->frame, mark);
    return with_children(deriver, node, children.items, children.count);
}

static const Node *rewrite_body(Deriver *deriver, const Helper *helper, int *slot_count) {
    Frame frame;
    open_frame_for(deriver, &frame, helper->slot_count, helper->in_rules);
    frame.repeats = helper->argument_count > 0;
    const Node *body = rewrite(deriver, helper->body);
    *slot_count = frame.slot_count;
    close_frame(deriver);
    return body;
}

// A recursive helper that changes is rewritten twice, the second time to call its new self.
static const Helper *rewrite_helper(Deriver *deriver, const Helper *helper) {
    Game *game = deriver->game;
    if (helper->is_derived || deriver->helpers.items[helper->index]) {
        return helper->is_derived ? helper : deriver->helpers.items[helper->index];
    }
    deriver->helpers.items[helper->index] = helper;
    Helper changed = *helper;
    changed.body = rewrite_body(deriver, helper, &changed.slot_count);
    changed.index = (int)game->helpers.count;
    changed.is_derived = true;
    changed.is_memoised &= helper->argument_count == 0 || node_any(changed.body, takes_work, NULL);
    Helper *copy = changed.body != helper->body && !task_failed(deriver->task)
                       ? arena_copy(deriver->arena, &changed, sizeof changed)
                       : NULL;
    if (!copy || !VECTOR_PUSH(deriver->task, &game->helpers, copy)) {
        return helper;
    }
    deriver->helpers.items[helper->index] = copy;
    if (helper->recursive) {
        copy->body = rewrite_body(deriver, helper, &copy->slot_count);
    }
    return copy;
}

static const Node *rewrite_operands(Deriver *deriver, const Node *node) {
    Facts *facts = &deriver->frame->facts;
    FactsMark start = facts_mark(facts);
    Nodes children = {0};
    for (int i = 0; i < node->count; i++) {
        const Node *child = node->children[i];
        if (node->kind == NODE_CONDITIONAL && i > 0) {
            facts_release(facts, start);
            facts_assume(facts, node->children[0], i == 1);
        }
        bool binds = node_calls(node, BUILTIN_FOLD) || node_calls(node, BUILTIN_LET);
        nodes_add(deriver, &children,
                  binds ? rewrite_comprehension(deriver, child, node->builtin == BUILTIN_FOLD)
                        : rewrite(deriver, child));
        if (node->kind == NODE_AND || node->kind == NODE_OR) {
            facts_assume(facts, child, node->kind == NODE_AND);
        }
    }
    facts_release(facts, start);
    return with_children(deriver, node, children.items, children.count);
}

// `[c for c in children[v]]` needs no copy.
static const Node *without_copy(const Node *list) {
    const Node *loop = list->count == 2 ? list->children[1] : NULL;
    bool copies = loop && loop->kind == NODE_FOR && loop->children[1]->type == list->type &&
                  list->children[0]->kind == NODE_VARIABLE &&
                  loop->children[0]->kind == NODE_VARIABLE &&
                  list->children[0]->variable == loop->children[0]->variable;
    return copies && is_built(loop->children[1]) ? loop->children[1] : list;
}

const Node *rewrite_children(Deriver *deriver, const Node *node) {
    if (node->kind == NODE_COMPREHENSION) {
        const Node *list = rewrite_comprehension(deriver, node, false);
        return list == node ? node : without_copy(list);
    }
    node = rewrite_operands(deriver, node);
    Node model = *node;
    if (node->kind == NODE_HELPER && !deriver->slicing) {
        model.helper = rewrite_helper(deriver, node->helper);
    }
    return node->kind == NODE_HELPER && model.helper != node->helper
               ? make_node(deriver, model, node->children, node->count)
               : node;
}

// Rewrites another spelling of a node, and gives the result if that replaced a loop.
static const Node *try_spelling(Deriver *deriver, const Node *spelling) {
    int64_t lookups = deriver->lookups;
    const Node *rewritten = spelling ? rewrite(deriver, spelling) : NULL;
    return deriver->lookups > lookups ? rewritten : NULL;
}

// A helper that is given the input, a slice of it or a mask cannot know that of its argument, nor
// that the ends of a stretch are inside its list.
static const Node *inline_for_input(Deriver *deriver, const Node *call) {
    if (call->kind == NODE_HELPER && is_integer_play(deriver) &&
        call->helper->body->weight <= LIGHT_BODY) {
        return inline_call(deriver, call);
    }
    for (int i = 0; call->kind == NODE_HELPER && i < call->count; i++) {
        const Node *list = call->children[i];
        while (list->kind == NODE_SLICE || list->kind == NODE_INDEX) {
            list = list->children[0];
        }
        if (type_is_sequence(call->children[i]->type) ? is_constant(deriver, list)
                                                      : tests_bits(call->helper->body)) {
            return inline_call(deriver, call);
        }
    }
    return NULL;
}

static bool compares(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_CONTAINS ||
           (node->kind == NODE_COMPARE && node->operation <= OPERATION_UNEQUAL);
}

// Spells `any(u == v for u, w in edges)` and its kin with the test as a clause.
static const Node *test_as_clause(Deriver *deriver, const Node *node) {
    Builtin builtin = node_builtin(node);
    bool tests = builtin == BUILTIN_ANY || builtin == BUILTIN_ALL;
    if (!tests && builtin != BUILTIN_SUM && builtin != BUILTIN_COUNT_TRUE) {
        return NULL;
    }
    const Node *source = node->children[0];
    const Node *item = source->kind == NODE_COMPREHENSION ? source->children[0] : NULL;
    if (!item || item->type != &type_boolean || !node_any(item, compares, NULL)) {
        return NULL;
    }
    Nodes clauses = {0};
    nodes_add_all(deriver, &clauses, source->children + 1, source->count - 1);
    item = builtin == BUILTIN_ALL ? make_negation(deriver, item) : item;
    nodes_add(deriver, &clauses, make_clause(deriver, NODE_IF, item, NULL));
    return FILL(deriver,
                builtin == BUILTIN_ALL ? "not any(A)"
                : tests                ? "any(A)"
                                       : "sum(A)",
                make_comprehension(deriver, FILL(deriver, "True", NULL), clauses));
}

// Spells `str(d)` of one digit as a letter, whose length every analysis of moves knows. In `print`
// it stays a number, which is printed with no string built.
static const Node *digit_as_letter(Deriver *deriver, const Node *node) {
    bool is_digit =
        deriver->frame->in_rules && node_calls(node, BUILTIN_STR) &&
        node->children[0]->type == &type_integer &&
        interval_covers(interval_between(0, 9), interval_here(deriver, node->children[0]));
    return is_digit ? FILL(deriver, "DIGITS[A]", rewrite(deriver, node->children[0])) : NULL;
}

// For a node that reverses or sorts a list, gives the test that this changes nothing, and goes down
// to that list. Otherwise NULL.
static const char *test_of_rearrangement(const Node **node) {
    const Node *const *parts = (*node)->children;
    bool reverses = node_calls(*node, BUILTIN_REVERSED) ||
                    ((*node)->kind == NODE_SLICE && parts[1]->kind == NODE_OMITTED &&
                     parts[2]->kind == NODE_OMITTED && node_is_integer(parts[3], -1));
    *node = reverses ? parts[0] : *node;
    if (!node_calls(*node, BUILTIN_SORTED)) {
        return reverses ? "(all(part[i] == part[len(part) - 1 - i] for i in range(len(part) // 2))"
                          " let part = A)"
                        : NULL;
    }
    *node = (*node)->children[0];
    return reverses ? "(all(part[i] >= part[i + 1] for i in range(len(part) - 1)) let part = A)"
                    : "(all(part[i] <= part[i + 1] for i in range(len(part) - 1)) let part = A)";
}

// Tests whether a slice is a palindrome, or sorted, only up to the first pair that says no.
static const Node *compare_by_pairs(Deriver *deriver, const Node *node) {
    bool is_test = node->kind == NODE_COMPARE && node->operation <= OPERATION_UNEQUAL;
    for (int i = 0; is_test && i < 2; i++) {
        const Node *slice = node->children[i];
        const Node *other = node->children[!i];
        const char *spelling = test_of_rearrangement(&other);
        if (spelling && slice->kind == NODE_SLICE && slice->type->kind != TYPE_TUPLE &&
            is_same_tree(deriver, other, slice)) {
            const Node *test = FILL(deriver, spelling, slice);
            return node->operation == OPERATION_EQUAL ? test : make_negation(deriver, test);
        }
    }
    return NULL;
}

// A helper of a mask that still has a loop is better remembered.
static const Node *try_inlining(Deriver *deriver, const Node *node) {
    const Node *inlined = try_spelling(deriver, inline_for_input(deriver, node));
    bool is_kept = inlined && type_is_number(node->type) && node->helper->is_memoised &&
                   tests_bits(node->helper->body) && node_any(inlined, takes_work, NULL);
    return is_kept ? NULL : inlined;
}

static const Node *replace_loop(Deriver *deriver, const Node *node) {
    const Node *lookup = derive_window(deriver, node);
    lookup = lookup ? lookup : derive_search(deriver, node);
    lookup = lookup ? lookup : derive_bit_sum(deriver, node);
    lookup = lookup ? lookup : digit_as_letter(deriver, node);
    deriver->lookups += lookup != NULL;
    lookup = lookup ? lookup : try_spelling(deriver, test_as_clause(deriver, node));
    lookup = lookup ? lookup : try_inlining(deriver, node);
    return lookup ? with_original(deriver, lookup, node) : NULL;
}

const Node *rewrite(Deriver *deriver, const Node *node) {
    if (!node || (node->count == 0 && node->kind != NODE_HELPER) || node->type == &type_nothing ||
        deriver->depth >= DEEPEST_REWRITE || !task_charge(deriver->task, 1) ||
        task_failed(deriver->task)) {
        return node;
    }
    Place outer = deriver->place;
    deriver->place = node->place.line > 0 ? node->place : outer;
    deriver->depth++;
    const Node *rewritten = NULL;
    bool may_loop =
        node_is_costly(node) || node->kind == NODE_CONTAINS || node_calls(node, BUILTIN_LEN);
    if (deriver->slicing) {
        rewritten = rewrite_by_ends(deriver, node);
    } else if (deriver->frame->repeats && may_loop) {
        rewritten = hoist(deriver, node);
        rewritten = rewritten ? rewritten : replace_loop(deriver, node);
    }
    if (!rewritten && is_integer_play(deriver)) {
        rewritten = derive_item_table(deriver, node);
        rewritten = rewritten ? rewritten : compare_by_pairs(deriver, node);
        rewritten = rewrite(deriver, rewritten ? rewritten : inline_light_call(deriver, node));
        deriver->is_changed |= rewritten != NULL;
        rewritten =
            rewritten ? rewritten : name_indexed_table(deriver, rewrite_children(deriver, node));
    }
    rewritten = rewritten ? rewritten : rewrite_children(deriver, node);
    deriver->depth--;
    deriver->place = outer;
    return rewritten;
}
