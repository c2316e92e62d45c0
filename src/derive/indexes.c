// Builds indexes, and answers `in`, `count`, `index` and `neighbours` from them.
#include "derive/index.h"

enum { MOST_BITS = 1 << 26, MOST_BITS_OF_A_CASE = 1 << 12 };

static const Node *derived_call(Deriver *deriver, Builtin builtin, const Type *type,
                                const Node *first, const Node *second, const Node *third) {
    return make_node(deriver, (Node){NODE_BUILTIN, .type = type, .builtin = builtin},
                     (const Node *[]){first, second, third}, second ? 3 : 1);
}

static const char *name_of(Deriver *deriver, const Index *index, const char *kind) {
    return arena_format(deriver->arena, "%s_%s", index->subject, kind);
}

// `[item CLAUSES]`, which may be just the sequence of the one clause.
static const Node *column(Deriver *deriver, const Index *index, const Node *item) {
    if (index->is_of_edges) {
        Nodes edges = {index->clauses.items, 1, 1};
        return FILL(deriver, "A + B", make_comprehension(deriver, item->children[1], edges),
                    make_comprehension(deriver, item->children[2], edges));
    }
    const Node *const *loop = index->clauses.items[0]->children;
    bool is_sequence = index->clauses.count == 1 && item->kind == NODE_VARIABLE &&
                       loop[0]->kind == NODE_VARIABLE && loop[0]->variable == item->variable &&
                       loop[1]->type->kind == TYPE_LIST;
    return is_sequence ? loop[1] : make_comprehension(deriver, item, index->clauses);
}

static bool indexes_by(const Node *node, const void *variables) {
    return node->kind == NODE_INDEX && uses_any(node->children[1], *(const Nodes *)variables);
}

// Whether the passes are about as many as the items of the input. A range that is not bounded is
// no longer than a list that it indexes without fail.
static bool has_modest_size(Deriver *deriver, const Index *index, End first_passes, End others) {
    const Node *loop = index->clauses.items[0];
    const Node *source = loop->children[1];
    Nodes counters = {0};
    add_bound_variables(deriver, &counters, loop);
    bool walks_input =
        is_built(source) || node_calls(source, BUILTIN_ENUMERATE) || node_calls(source, BUILTIN_ZIP)
            ? subject_of(source, NULL) != NULL
            : node_any(index->key, indexes_by, &counters);
    return end_multiply(first_passes, others) <= LARGEST_TABLE ||
           (walks_input && others <= SHORT_LIST);
}

// A parameter or a small number that no key exceeds, where none is negative; or NULL. A name for
// the key has the bounds that linear facts miss, as those of `u if side else w`.
static const Node *key_bound(Deriver *deriver, const Node *key) {
    const Node *name = make_local(deriver, "key", key->type);
    const Node *naming = make_clause(deriver, NODE_LET, name, key);
    if (task_failed(deriver->task)) {
        return NULL;
    }
    facts_assume_clause(&deriver->frame->facts, naming);
    if (!shows(deriver, make_integer(deriver, 0), 0, name)) {
        return NULL;
    }
    const Node *bound = parameter_bound(deriver, name, 1, 0);
    End most = interval_here(deriver, name).high;
    bool is_small = !deriver->game->cases && most >= 0 && most <= LARGEST_TABLE / 50;
    return bound || !is_small ? bound : make_integer(deriver, (int64_t)most);
}

bool open_index(Deriver *deriver, Index *index) {
    Frame frame;
    open_frame_for(deriver, &frame, 0, deriver->frame->in_rules);
    const Node *loop = index->clauses.items[0];
    const Node *source = loop->children[1];
    index->is_total = is_total(deriver, source);
    index->subject = subject_of(source, subject_of(index->key, "numbers"));
    End passes[2] = {1, 1};
    bool is_safe = (index->is_total || is_built(source)) && facts_unpacks(&frame.facts, loop);
    for (int i = 0; is_safe && i < index->clauses.count; i++) {
        const Node *clause = index->clauses.items[i];
        is_safe = i == 0 || is_total(deriver, clause);
        if (clause->kind == NODE_FOR) {
            End length = interval_here(deriver, clause->children[1]).lengths[0];
            passes[i > 0] = end_multiply(passes[i > 0], length);
        }
        facts_assume_clause(&frame.facts, clause);
    }
    is_safe = is_safe && is_total(deriver, index->key) &&
              has_modest_size(deriver, index, passes[0], passes[1]);
    index->bound =
        is_safe && type_is_number(index->key->type) ? key_bound(deriver, index->key) : NULL;
    close_frame(deriver);
    if (!is_safe || end_multiply(passes[0], passes[1]) <= SHORT_LIST) {
        return false;
    }
    const Node *table = hoist(deriver, source);
    const Node *parts[] = {loop->children[0], table ? table : source};
    index->clauses.items[0] = with_children(deriver, loop, parts, 2);
    index->keys = column(deriver, index, index->key);
    return !task_failed(deriver->task);
}

const Node *key_table(Deriver *deriver, const Index *index) {
    const Type *type = list_type(
        deriver, type_join(game_types(deriver->game), index->key->type, index->probe->type));
    return index->keys->count == 0 && index->keys->type == type
               ? index->keys
               : make_table(deriver, name_of(deriver, index, "keys"), index->keys, type);
}

static const Node *find_key(Deriver *deriver, const Index *index, const Node *key) {
    const Node *keys = key_table(deriver, index);
    const Node *slots = derived_call(deriver, BUILTIN_HASH_PLACES,
                                     list_type(deriver, &type_integer), keys, NULL, NULL);
    slots = make_table(deriver, name_of(deriver, index, "hashes"), slots, NULL);
    return derived_call(deriver, BUILTIN_FIND_PLACE, &type_integer, slots, keys, key);
}

// The conditions under which the probe is a place of an array for the keys.
static Nodes within_bound(Deriver *deriver, const Index *index) {
    Nodes conditions = {0};
    require_order(deriver, &conditions, make_integer(deriver, 0), 0, index->probe);
    require_order(deriver, &conditions, index->probe, 0, index->bound);
    return conditions;
}

const Node *group_of(Deriver *deriver, const Index *index, const Node *item, bool as_set,
                     const char *name) {
    const Node *numbers = index->keys;
    const Node *count = index->bound;
    // A key that is missing gets -1, which names a last group that is empty.
    if (!index->bound) {
        const Node *keys = key_table(deriver, index);
        const Node *key =
            make_local(deriver, "key", type_walked(game_types(deriver->game), keys->type));
        const Node *loop = make_clause(deriver, NODE_FOR, key, keys);
        numbers = make_comprehension(deriver, find_key(deriver, index, key), (Nodes){&loop, 1, 1});
        count = FILL(deriver, "len(A)", keys);
    }
    bool sorts = as_set && item->type == &type_integer;
    const Node *arguments[] = {numbers, column(deriver, index, item),
                               make_shifted(deriver, count, 1), make_integer(deriver, sorts)};
    const Node *groups =
        make_node(deriver,
                  (Node){NODE_BUILTIN, .type = list_type(deriver, list_type(deriver, item->type)),
                         .builtin = BUILTIN_GROUPED},
                  arguments, COUNT_OF(arguments));
    if (as_set && !sorts) {
        groups = FILL(deriver, "[sorted(distinct(group)) for group in A]", groups);
    }
    groups = make_table(deriver, name, groups, NULL);
    return index->bound ? make_guarded(deriver, FILL(deriver, "A[B]", groups, index->probe),
                                       within_bound(deriver, index), FILL(deriver, "[]", NULL))
                        : FILL(deriver, "A[B]", groups, find_key(deriver, index, index->probe));
}

static const Node *derive_neighbours(Deriver *deriver, const Node *node) {
    const Node *edges = node->children[0];
    const Type *vertex = node->type->items[0];
    const Type *edge = type_walked(game_types(deriver->game), edges->type);
    if (!edge || edge->kind < TYPE_LIST || type_walked(game_types(deriver->game), edge) != vertex) {
        return NULL;
    }
    const Node *ends[] = {make_local(deriver, "first", vertex),
                          make_local(deriver, "second", vertex)};
    const Node *side = make_local(deriver, "side", &type_integer);
    const Node *loops[] = {make_clause(deriver, NODE_FOR,
                                       make_node(deriver, (Node){NODE_LIST, .type = edge}, ends, 2),
                                       edges),
                           make_clause(deriver, NODE_FOR, side, FILL(deriver, "0..1", NULL))};
    Index index = {.clauses = {loops, 2, 2},
                   .key = FILL(deriver, "A if C else B", ends[0], ends[1], side),
                   .probe = node->children[1],
                   .is_of_edges = true};
    if (!open_index(deriver, &index) || !index.is_total) {
        return NULL;
    }
    return group_of(deriver, &index, FILL(deriver, "B if C else A", ends[0], ends[1], side), true,
                    "adjacent");
}

// A bound for a set of bits whose keys no parameter bounds. The set is cleared for each case, so
// among many cases it must be small.
static const Node *literal_bound(Deriver *deriver, const Index *index) {
    Interval range = interval_anywhere(deriver, index->keys);
    End most = deriver->game->cases ? MOST_BITS_OF_A_CASE : MOST_BITS;
    return type_is_number(index->key->type) && range.low >= 0 && range.high >= 0 &&
                   range.high < most
               ? make_integer(deriver, (int64_t)range.high)
               : NULL;
}

static const Node *has_key(Deriver *deriver, Index *index) {
    index->bound = index->bound || !index->is_total ? index->bound : literal_bound(deriver, index);
    if (!index->bound) {
        return FILL(deriver, "A >= 0", find_key(deriver, index, index->probe));
    }
    const Node *set = FILL(deriver,
                           "fold(put(t, key >> 5, t[key >> 5] | 1 << (key & 31)) for key in A, "
                           "t=[0] * ((B >> 5) + 1))",
                           index->keys, index->bound);
    set = name_table(deriver, make_table(deriver, name_of(deriver, index, "bits"), set, NULL),
                     "bits");
    return make_guarded(deriver, FILL(deriver, "A[B >> 5] >> (B & 31) & 1 != 0", set, index->probe),
                        within_bound(deriver, index), FILL(deriver, "False", NULL));
}

// Makes one number of each pair of small numbers, as for `(r, c) in walls`. The probe can be such a
// pair only under the conditions.
static void pack_pairs(Deriver *deriver, Index *index, const Node *list, Nodes *conditions) {
    const Node *const *parts = index->probe->children;
    Linear length = facts_outline(&deriver->frame->facts, list).lengths[1];
    Interval range = interval_anywhere(deriver, list);
    const Type *part = type_walked(game_types(deriver->game), index->key->type);
    if (index->probe->kind != NODE_LIST || index->probe->count != 2 || length.count != 0 ||
        length.constant != 2 || part != &type_integer || range.low < 0 || range.high < 0 ||
        range.high >= INT32_MAX || !is_total(deriver, index->probe) || !is_total(deriver, list)) {
        return;
    }
    const Node *base = make_integer(deriver, (int64_t)range.high + 1);
    for (int i = 0; i < 2; i++) {
        require_order(deriver, conditions, make_integer(deriver, 0), 0, parts[i]);
        require_order(deriver, conditions, parts[i], 1, base);
    }
    index->key = FILL(deriver, "A[0] * B + A[1]", index->key, base);
    index->probe = FILL(deriver, "A * C + B", parts[0], parts[1], base);
}

static const Node *derive_membership(Deriver *deriver, const Node *node, const Node *list,
                                     const Node *probe) {
    const Node *key = make_local(deriver, "key", list->type->items[0]);
    const Node *loop = make_clause(deriver, NODE_FOR, key, list);
    Index index = {.clauses = {&loop, 1, 1}, .key = key, .probe = probe};
    Nodes conditions = {0};
    if (node->kind == NODE_CONTAINS) {
        pack_pairs(deriver, &index, list, &conditions);
    }
    if (!open_index(deriver, &index) || (!index.is_total && !is_total(deriver, probe))) {
        return NULL;
    }
    index.bound = index.is_total ? index.bound : NULL;
    if (node_calls(node, BUILTIN_INDEX)) {
        return find_key(deriver, &index, probe);
    }
    if (node_calls(node, BUILTIN_COUNT)) {
        const char *name = name_of(deriver, &index, "copies");
        return FILL(deriver, "len(A)",
                    group_of(deriver, &index, make_integer(deriver, 0), false, name));
    }
    Facts *facts = &deriver->frame->facts;
    FactsMark mark = facts_mark(facts);
    for (int i = 0; i < conditions.count; i++) {
        facts_assume(facts, conditions.items[i], true);
    }
    const Node *has = has_key(deriver, &index);
    facts_release(facts, mark);
    return make_guarded(deriver, has, conditions, FILL(deriver, "False", NULL));
}

const Node *derive_search(Deriver *deriver, const Node *node) {
    bool contains = node->kind == NODE_CONTAINS;
    bool is_graph = node_calls(node, BUILTIN_NEIGHBOURS);
    if (!contains && !is_graph && !node_calls(node, BUILTIN_COUNT) &&
        !node_calls(node, BUILTIN_INDEX)) {
        return NULL;
    }
    const Node *list = node->children[contains];
    const Node *probe = node->children[!contains];
    if (list->type->kind != TYPE_LIST ||
        !(is_built(list) || list->kind == NODE_COMPREHENSION || node_calls(list, BUILTIN_ZIP)) ||
        !is_constant(deriver, list) || find_query(probe)) {
        return NULL;
    }
    const Node *lookup =
        is_graph ? derive_neighbours(deriver, node) : derive_membership(deriver, node, list, probe);
    return rewrite(deriver, lookup);
}
