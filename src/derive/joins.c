// Shortens a loop over a constant list to the items that have the key which it looks for.
#include "derive/index.h"

enum { MOST_INDEXES = 4 }; // for the numbers of one item

// A condition that can hold only where `probe` is one of `keys`.
typedef struct {
    const Node *keys; // a list
    const Node *probe;
    bool is_exact; // it holds there always
} Match;

typedef struct {
    Deriver *deriver;
    Nodes rest;     // the clauses that are not yet read, and last what they lead to
    Nodes constant; // those that were read and depend only on the loop's items
    Nodes kept;     // the others that were read
    Nodes inner;    // the variables that the constant clauses bind
    Nodes bound;    // those, and the ones of the kept clauses
    Match match;
    bool needs_pass; // the probe may fail, so it is evaluated only where the loop has a pass
} Join;

static bool is_key(const Join *join, const Node *node) {
    return uses_any(node, join->inner) && uses_only(join->deriver, node, join->inner);
}

static bool is_probe(const Join *join, const Node *node) {
    return !uses_any(node, join->bound) && !is_constant(join->deriver, node) && !find_query(node);
}

static Match match_of(const Join *join, const Node *condition);

// `u == v or w == v` has two keys.
static Match match_of_either(const Join *join, const Node *condition) {
    Deriver *deriver = join->deriver;
    Match all = match_of(join, condition->children[0]);
    for (int i = 1; all.keys && i < condition->count; i++) {
        Match next = match_of(join, condition->children[i]);
        if (!next.keys || all.keys->kind != NODE_LIST || next.keys->kind != NODE_LIST ||
            all.keys->type != next.keys->type || !is_same_tree(deriver, all.probe, next.probe)) {
            return (Match){0};
        }
        Nodes keys = {0};
        nodes_add_all(deriver, &keys, all.keys->children, all.keys->count);
        nodes_add_all(deriver, &keys, next.keys->children, next.keys->count);
        all.keys = with_children(deriver, all.keys, keys.items, keys.count);
        all.is_exact &= next.is_exact;
    }
    return all;
}

// Spells `not u != v` and `u - v == 0` as `u == v`, or gives NULL.
static const Node *as_equation(Deriver *deriver, const Node *condition) {
    const Node *const *sides = condition->children;
    if (condition->kind == NODE_NOT && sides[0]->type == &type_boolean) {
        const Node *opposite = make_negation(deriver, sides[0]);
        return opposite->kind == NODE_NOT || task_failed(deriver->task) ? NULL : opposite;
    }
    bool equates = condition->kind == NODE_COMPARE && condition->operation == OPERATION_EQUAL;
    for (int i = 0; equates && i < 2; i++) {
        if (node_applies(sides[i], OPERATION_SUBTRACT) && sides[!i]->kind == NODE_INTEGER &&
            sides[!i]->integer == 0) {
            return FILL(deriver, "A == B", sides[i]->children[0], sides[i]->children[1]);
        }
    }
    return NULL;
}

// Whether a node is `A != B` for two conditions, of which one must then hold.
static bool is_exclusive_or(const Node *node) {
    bool differs = (node->kind == NODE_COMPARE && node->operation == OPERATION_UNEQUAL) ||
                   node_applies(node, OPERATION_BIT_XOR);
    return differs && node->children[0]->type == &type_boolean &&
           node->children[1]->type == &type_boolean;
}

static Match match_of(const Join *join, const Node *condition) {
    const Node *const *sides = condition->children;
    bool equates = condition->kind == NODE_COMPARE && condition->operation == OPERATION_EQUAL;
    for (int i = 0; equates && i < 2; i++) {
        if (is_key(join, sides[i]) && is_probe(join, sides[!i])) {
            return (Match){FILL(join->deriver, "[A]", sides[i]), sides[!i], true};
        }
    }
    if (condition->kind == NODE_CONTAINS && sides[1]->type->kind >= TYPE_LIST &&
        is_built(sides[1]) && is_key(join, sides[1]) && is_probe(join, sides[0])) {
        return (Match){sides[1], sides[0], true};
    }
    for (int i = 0; condition->kind == NODE_AND && i < condition->count; i++) {
        Match part = match_of(join, sides[i]);
        if (part.keys) {
            return (Match){part.keys, part.probe, false};
        }
    }
    if (is_exclusive_or(condition)) {
        Match either = match_of_either(join, condition);
        return (Match){either.keys, either.probe, false};
    }
    const Node *body = as_equation(join->deriver, condition);
    body = body ? body : inline_call(join->deriver, condition);
    if (body) {
        return match_of(join, body);
    }
    return condition->kind == NODE_OR ? match_of_either(join, condition) : (Match){0};
}

// Takes the next clause from the rest, or only the first part of an `if A and B`.
static const Node *take_clause(Deriver *deriver, Nodes *rest) {
    const Node *clause = rest->items[0];
    const Node *both = clause->kind == NODE_IF ? clause->children[0] : NULL;
    Nodes later = {0};
    if (both && both->kind == NODE_AND) {
        const Node *others =
            both->count == 2 ? both->children[1]
                             : with_children(deriver, both, both->children + 1, both->count - 1);
        nodes_add(deriver, &later, make_clause(deriver, NODE_IF, others, NULL));
        clause = make_clause(deriver, NODE_IF, both->children[0], NULL);
    }
    nodes_add_all(deriver, &later, rest->items + 1, rest->count - 1);
    *rest = later;
    if (!task_failed(deriver->task) && both && clause->children[0]->kind == NODE_AND) {
        later = (Nodes){0};
        nodes_add(deriver, &later, clause);
        nodes_add_all(deriver, &later, rest->items, rest->count);
        *rest = later;
        return take_clause(deriver, rest);
    }
    return clause;
}

static bool has_one_key(Match match) {
    return match.keys && match.is_exact && match.keys->kind == NODE_LIST && match.keys->count == 1;
}

// Reads clauses up to one that matches. Those before it will be skipped for most items, so they
// must not be able to fail.
static bool find_match(Join *join) {
    Deriver *deriver = join->deriver;
    while (join->rest.count > 1) {
        const Node *clause = take_clause(deriver, &join->rest);
        if (task_failed(deriver->task)) {
            return false;
        }
        bool is_safe = is_total(deriver, clause);
        join->match = clause->kind == NODE_IF ? match_of(join, clause->children[0]) : (Match){0};
        if (join->match.keys) {
            join->needs_pass = !is_safe;
            if (!join->match.is_exact) {
                nodes_add(deriver, &join->kept, clause);
            }
            return true;
        }
        bool is_inner = uses_only(deriver, clause, join->inner);
        if (!is_safe || (!is_inner && clause->kind == NODE_FOR)) {
            return false;
        }
        nodes_add(deriver, is_inner ? &join->constant : &join->kept, clause);
        add_bound_variables(deriver, &join->bound, clause);
        if (is_inner) {
            add_bound_variables(deriver, &join->inner, clause);
        }
        facts_assume_clause(&deriver->frame->facts, clause);
    }
    return false;
}

// Makes one key of `x == r and y == c`, unless the second has only a few values. Returns
// whether it did.
static bool widen_key(Join *join) {
    Deriver *deriver = join->deriver;
    Nodes rest = join->rest;
    if (!has_one_key(join->match) || join->needs_pass || join->kept.count > 0 || rest.count < 2) {
        return false;
    }
    const Node *clause = take_clause(deriver, &rest);
    Match next = clause->kind == NODE_IF ? match_of(join, clause->children[0]) : (Match){0};
    if (has_one_key(next) && is_total(deriver, clause) &&
        interval_count(interval_here(deriver, next.probe)) > SHORT_LIST) {
        join->match.keys =
            FILL(deriver, "[(A, B)]", join->match.keys->children[0], next.keys->children[0]);
        join->match.probe = FILL(deriver, "(A, B)", join->match.probe, next.probe);
        join->rest = rest;
        return true;
    }
    return false;
}

// A pass with several keys is filed under each of them once.
static const Node *single_key(Join *join) {
    Deriver *deriver = join->deriver;
    const Node *keys = join->match.keys;
    int count = keys->kind == NODE_LIST ? keys->count : 0;
    if (count == 1) {
        return keys->children[0];
    }
    keys = count == 2
               ? FILL(deriver, "[A] if A == B else [A, B]", keys->children[0], keys->children[1])
               : FILL(deriver, "distinct(A)", keys);
    const Node *key =
        make_local(deriver, "key", type_walked(game_types(deriver->game), keys->type));
    nodes_add(deriver, &join->constant, make_clause(deriver, NODE_FOR, key, keys));
    return key;
}

// The variables of the constant clauses that anything later needs, as one item.
static const Node *needed_item(const Join *join) {
    Deriver *deriver = join->deriver;
    Nodes needed = {0};
    for (int i = 0; i < join->inner.count; i++) {
        const Variable *variable = join->inner.items[i]->variable;
        bool is_used = false;
        for (int j = 0; j < join->kept.count + join->rest.count; j++) {
            is_used |= node_uses(j < join->kept.count ? join->kept.items[j]
                                                      : join->rest.items[j - join->kept.count],
                                 variable);
        }
        if (is_used) {
            nodes_add(deriver, &needed, join->inner.items[i]);
        }
    }
    return needed.count > 1    ? make_tuple(deriver, needed)
           : needed.count == 1 ? needed.items[0]
                               : make_integer(deriver, 0);
}

static int part_count(const Node *item) {
    return item->kind == NODE_LIST ? item->count : 1;
}

static bool is_index(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_INDEX;
}

// Gives a name to a number like `to[e]`, which then goes into the index.
static const Node *name_for_index(void *data, const Node *node) {
    Join *join = data;
    Deriver *deriver = join->deriver;
    if (node->type != &type_integer || !is_key(join, node) || !node_any(node, is_index, NULL) ||
        node_any(node, takes_work, NULL) || !is_total(deriver, node) ||
        interval_magnitude(interval_here(deriver, node)) >= FITS_64_BITS) {
        return NULL;
    }
    for (int i = 0; i < join->constant.count; i++) {
        const Node *clause = join->constant.items[i];
        if (clause->kind == NODE_LET && clause->children[0]->kind == NODE_VARIABLE &&
            is_same_tree(deriver, clause->children[1], node)) {
            return clause->children[0];
        }
    }
    const char *subject = arena_format(deriver->arena, "%s_item", subject_of(node, "input"));
    const Node *name = make_local(deriver, subject, &type_integer);
    nodes_add(deriver, &join->constant, make_clause(deriver, NODE_LET, name, node));
    nodes_add(deriver, &join->inner, name);
    return name;
}

// The join whose index holds what the loop would look up for each item, so that it reads memory in
// order. More numbers for an item pay only where many items share a key.
static Join with_lookups_done(const Join *join) {
    Deriver *deriver = join->deriver;
    Join done = {deriver, .kept = join->kept, .match = join->match, .needs_pass = join->needs_pass};
    nodes_add_all(deriver, &done.constant, join->constant.items, join->constant.count);
    nodes_add_all(deriver, &done.inner, join->inner.items, join->inner.count);
    for (int i = 0; i < join->rest.count; i++) {
        nodes_add(deriver, &done.rest,
                  transform(deriver, join->rest.items[i], name_for_index, &done));
    }
    if (task_failed(deriver->task) || done.inner.count == join->inner.count) {
        return *join;
    }
    End items = interval_here(deriver, join->constant.items[0]->children[1]).lengths[0];
    End keys = interval_count(interval_here(deriver, join->match.probe));
    int most = items / SHORT_LIST >= keys ? MOST_INDEXES : part_count(needed_item(join));
    return part_count(needed_item(&done)) <= most ? done : *join;
}

// A list of pairs takes 40 bytes a pair, so numbers that go together get an index each. That is not
// done for a hashed key, which would be looked up once for each.
static const Node *groups_of(Deriver *deriver, const Index *index, const Node *item,
                             const char *by) {
    bool is_split = index->bound && item->kind == NODE_LIST && item->count >= 2 &&
                    item->count <= MOST_INDEXES && !node_any(index->probe, takes_work, NULL);
    for (int i = 0; is_split && i < item->count; i++) {
        is_split = item->children[i]->type == &type_integer;
    }
    if (!is_split) {
        return group_of(deriver, index, item, false,
                        arena_format(deriver->arena, "%s_by_%s", index->subject, by));
    }
    const Node *groups[MOST_INDEXES] = {0};
    for (int i = 0; i < item->count; i++) {
        const Node *part = item->children[i];
        groups[i] = group_of(deriver, index, part, false,
                             arena_format(deriver->arena, "%s_by_%s", part->variable->name, by));
    }
    static const char *const zips[] = {"zip(A, B)", "zip(A, B, C)", "zip(A, B, C, D)"};
    return FILL(deriver, zips[item->count - 2], groups[0], groups[1], groups[2], groups[3]);
}

// The items that match, for a constant sequence or a choice among such.
static const Node *matches_in(const Join *join, const Node *source, const Node *key,
                              const Node *item) {
    Deriver *deriver = join->deriver;
    if (source->kind == NODE_CONDITIONAL && !is_constant(deriver, source)) {
        const Node *first = matches_in(join, source->children[1], key, item);
        const Node *second = first ? matches_in(join, source->children[2], key, item) : NULL;
        return second ? FILL(deriver, "A if B else C", first, source->children[0], second) : NULL;
    }
    Index index = {.key = key, .probe = join->match.probe};
    nodes_add(deriver, &index.clauses,
              make_clause(deriver, NODE_FOR, join->constant.items[0]->children[0], source));
    nodes_add_all(deriver, &index.clauses, join->constant.items + 1, join->constant.count - 1);
    if (!is_constant(deriver, source) || !open_index(deriver, &index)) {
        return NULL;
    }
    const char *by = key->kind == NODE_VARIABLE ? key->variable->name : "key";
    const Node *group = groups_of(deriver, &index, item, by);
    return join->needs_pass || !index.is_total
               ? FILL(deriver, "A if len(B) > 0 else []", group, key_table(deriver, &index))
               : group;
}

// The clauses that take the place of the loop, or none.
static Nodes loop_over_matches(Join *join, const Node *source) {
    Deriver *deriver = join->deriver;
    const Node *item = needed_item(join);
    const Node *matches = matches_in(join, source, single_key(join), item);
    Nodes shorter = {0};
    if (matches) {
        item = item->kind == NODE_INTEGER ? make_local(deriver, "match", &type_integer) : item;
        nodes_add(deriver, &shorter, make_clause(deriver, NODE_FOR, item, matches));
        nodes_add_all(deriver, &shorter, join->kept.items, join->kept.count);
        nodes_add_all(deriver, &shorter, join->rest.items, join->rest.count);
    }
    return shorter;
}

static Nodes join_of(Deriver *deriver, Nodes loop) {
    const Node *source = loop.items[0]->children[1];
    if (source->kind != NODE_CONDITIONAL && !is_constant(deriver, source)) {
        return (Nodes){0};
    }
    Join join = {.deriver = deriver, .rest = {loop.items + 1, loop.count - 1, loop.count - 1}};
    nodes_add(deriver, &join.constant, loop.items[0]);
    add_bound_variables(deriver, &join.inner, loop.items[0]);
    add_bound_variables(deriver, &join.bound, loop.items[0]);
    Facts *facts = &deriver->frame->facts;
    FactsMark mark = facts_mark(facts);
    facts_assume_clause(facts, loop.items[0]);
    bool found = find_match(&join);
    bool is_direct = found && join.kept.count == 0 && join.match.keys->kind == NODE_LIST;
    if (found && widen_key(&join)) {
        is_direct = false;
    }
    Join ahead = found ? with_lookups_done(&join) : join;
    facts_release(facts, mark);
    // The probe is now evaluated before the loop, where less is known. If it may fail there, the
    // loop as written must be sure to evaluate it in its first pass.
    join.needs_pass = found && (join.needs_pass || !is_total(deriver, join.match.probe));
    if (!found || (join.needs_pass && !is_direct) || task_failed(deriver->task)) {
        return (Nodes){0};
    }
    ahead.needs_pass = join.needs_pass;
    Nodes shorter =
        ahead.inner.count > join.inner.count ? loop_over_matches(&ahead, source) : (Nodes){0};
    return shorter.count > 0 ? shorter : loop_over_matches(&join, source);
}

// The first item like `P[c - 2]` of a list of the input, for a counter c; or NULL.
static const Node *find_counted_item(const Node *node, const Variable *counter) {
    if (node->kind == NODE_INDEX && node->children[0]->kind == NODE_VARIABLE &&
        node->children[0]->variable->kind == VARIABLE_PARAMETER) {
        const Node *index = node->children[1];
        bool is_shifted = index->kind == NODE_BINARY && index->operation <= OPERATION_SUBTRACT &&
                          index->children[1]->kind == NODE_INTEGER;
        if (node_is_variable(is_shifted ? index->children[0] : index, counter)) {
            return node;
        }
    }
    const Node *found = NULL;
    for (int i = 0; !found && i < node->count; i++) {
        found = find_counted_item(node->children[i], counter);
    }
    return found;
}

// For `for c in 2..N if P[c - 2] == v`, where the limits do not show that P is long enough. The
// index is of the part of the range that P covers, and serves where that is all of it.
static Nodes join_within_list(Deriver *deriver, Nodes loop) {
    const Node *counter = loop.items[0]->children[0];
    const Node *range = loop.items[0]->children[1];
    if (range->kind != NODE_RANGE || loop.count < 3 || loop.items[1]->kind != NODE_IF ||
        counter->kind != NODE_VARIABLE || !is_constant(deriver, range) ||
        !is_total(deriver, range)) {
        return (Nodes){0};
    }
    Nodes rest = {loop.items + 1, loop.count - 1, loop.count - 1};
    const Node *test = take_clause(deriver, &rest);
    const Node *item =
        task_failed(deriver->task) ? NULL : find_counted_item(test, counter->variable);
    if (!item) {
        return (Nodes){0};
    }
    const Node *shift = substitute(deriver, item->children[1], counter, make_integer(deriver, 0));
    const Node *last = FILL(deriver, "len(A) - 1 - B", item->children[0], shift);
    const Node *covered =
        FILL(deriver, "A..min(B, C)", range->children[0], range->children[1], last);
    const Node *own = make_local(deriver, counter->variable->name, &type_integer);
    Nodes inner = {0};
    nodes_add(deriver, &inner, make_clause(deriver, NODE_FOR, own, covered));
    nodes_add(deriver, &inner, substitute(deriver, test, counter, own));
    nodes_add(deriver, &inner, own);
    inner = task_failed(deriver->task) ? (Nodes){0} : join_of(deriver, inner);
    Nodes shorter = {0};
    if (inner.count > 0 && !task_failed(deriver->task)) {
        inner.count--;
        const Node *matches = make_comprehension(deriver, inner.items[inner.count], inner);
        const Node *source =
            FILL(deriver, "A if B <= C else D", matches, range->children[1], last, range);
        nodes_add(deriver, &shorter, make_clause(deriver, NODE_FOR, counter, source));
        nodes_add_all(deriver, &shorter, loop.items + 1, loop.count - 1);
    }
    return shorter;
}

Nodes derive_join(Deriver *deriver, Nodes loop) {
    Nodes shorter = join_of(deriver, loop);
    return shorter.count > 0 || task_failed(deriver->task) ? shorter
                                                           : join_within_list(deriver, loop);
}
