// Lists the moves of a set from which each move takes items.
//
// The rules may use the set only to pick items from it and to test that some are there, and each
// move filters it by a test that does not look at it. So what a move needs and what it removes are
// the same in every position, and can be listed once from the position that is asked about.
#include <string.h>

#include "analysis/list_changes.h"
#include "boards/restate/sets.h"

enum { MOST_PICKS = 8 };

typedef enum { NAME_PICKED, NAME_NEEDED, NAME_OTHER, NAME_KINDS } NameKind;

typedef struct {
    const Game *game;
    Arena *arena;
    const Node *set; // its name
    bool is_refused;
    bool drops; // a move removes one of several equal items
    bool tests; // a move needs any one of several equal items

    // Of the move statement at hand.
    VECTOR(const Node *) clauses; // the first is kept for the item
    const Node *needs;
    const Variable *indexes[MOST_PICKS]; // the user's, of items that are picked
    int index_count;
    int name_counts[NAME_KINDS];
} Lister;

static bool is_index(const Lister *lister, const Node *node) {
    bool is = false;
    for (int i = 0; node->kind == NODE_VARIABLE && i < lister->index_count; i++) {
        is |= node->variable == lister->indexes[i];
    }
    return is;
}

static const Node *plainly(Lister *lister, const Node *node) {
    return expression_untype(lister->arena, node, NULL, NULL);
}

// An index changes as items go, but its item and its order among the others do not. No other
// variable may take the name of the set or of an index.
static const Node *refuse_the_set(void *data, const Node *node) {
    Lister *lister = data;
    if ((node->kind == NODE_INDEX && node_is_state(node->children[0]) &&
         is_index(lister, node->children[1])) ||
        (node->kind == NODE_COMPARE && is_index(lister, node->children[0]) &&
         is_index(lister, node->children[1]))) {
        return plainly(lister, node);
    }
    for (int i = 0; node->kind == NODE_VARIABLE && i <= lister->index_count; i++) {
        const char *name = i < lister->index_count ? lister->indexes[i]->name : lister->set->name;
        lister->is_refused |= strcmp(node->variable->name, name) == 0;
    }
    return NULL;
}

// A node that means the same in every position.
static const Node *written(Lister *lister, const Node *node) {
    return expression_untype(lister->arena, node, refuse_the_set, lister);
}

// A name that neither the rules nor this statement have yet.
static const Node *new_name(Lister *lister, NameKind kind) {
    const char *stem = (const char *[]){"picked_at", "needed_at", "other_at"}[kind];
    const char *name = NULL;
    do {
        name = ++lister->name_counts[kind] == 1
                   ? stem
                   : arena_format(lister->arena, "%s_%d", stem, lister->name_counts[kind]);
    } while (name && strstr(lister->game->source, name));
    return name ? expression_name(lister->arena, name) : NULL;
}

// ---- What a move needs ----

static void add_clause(Lister *lister, const Node *clause) {
    lister->is_refused |= !clause || !VECTOR_PUSH(lister->arena->task, &lister->clauses, clause);
}

static void add_needs(Lister *lister, const Node *indexes) {
    lister->needs =
        lister->needs ? EXPRESSION(lister->arena, "A + B", lister->needs, indexes) : indexes;
}

static const Node *enumeration(Lister *lister, const Node *index, const Node *item) {
    Arena *arena = lister->arena;
    return EXPRESSION_NODE(arena, NODE_FOR, EXPRESSION_NODE(arena, NODE_LIST, index, item),
                           EXPRESSION(arena, "enumerate(A)", lister->set));
}

// The variable that a loop such as `for i, x in enumerate(a)` gives each index of the set, or NULL.
static const Node *index_of_loop(const Node *loop) {
    const Node *index = NULL;
    const Node *list = list_with_indexes(loop, &index);
    return list && node_is_state(list) ? index : NULL;
}

static void list_loop(Lister *lister, const Node *loop) {
    const Node *index = index_of_loop(loop);
    if (node_is_state(loop->children[1])) {
        index = new_name(lister, NAME_PICKED);
        add_clause(lister, enumeration(lister, index, written(lister, loop->children[0])));
    } else if (index && lister->index_count < MOST_PICKS) {
        (void)written(lister, index);
        add_clause(lister, plainly(lister, loop));
        lister->indexes[lister->index_count++] = index->variable;
        // The item may take the name of the index too, as in `for _, (_, r) in enumerate(a)`.
        if (index != loop->children[0]) {
            (void)written(lister, loop->children[0]->children[1]);
        }
        index = plainly(lister, index);
    } else {
        add_clause(lister, written(lister, loop));
        return;
    }
    add_needs(lister, EXPRESSION(lister->arena, "[A]", index));
}

static bool tests_for_item(const Node *node) {
    return node->kind == NODE_CONTAINS && node_is_state(node->children[1]);
}

// The indexes that `x in a` or `all(x in a for ...)` needs, or NULL for any other condition.
static const Node *tested_indexes(Lister *lister, const Node *condition) {
    Arena *arena = lister->arena;
    if (tests_for_item(condition)) {
        return EXPRESSION(arena, "[index(A, B)]", lister->set,
                          written(lister, condition->children[0]));
    }
    const Node *items = node_calls(condition, BUILTIN_ALL) ? condition->children[0] : NULL;
    if (!items || items->kind != NODE_COMPREHENSION || !tests_for_item(items->children[0])) {
        return NULL;
    }
    const Node **parts = arena_allocate(arena, items->count, sizeof *parts);
    for (int i = 0; parts && i < items->count; i++) {
        parts[i] = i > 0 ? written(lister, items->children[i])
                         : EXPRESSION(arena, "index(A, B)", lister->set,
                                      written(lister, items->children[0]->children[0]));
    }
    return parts ? node_create(arena, NODE_COMPREHENSION, NOWHERE, parts, items->count) : NULL;
}

static void list_condition(Lister *lister, const Node *condition) {
    Arena *arena = lister->arena;
    if (condition->kind == NODE_AND) {
        for (int i = 0; i < condition->count; i++) {
            list_condition(lister, condition->children[i]);
        }
        return;
    }
    const Node *indexes = tested_indexes(lister, condition);
    add_clause(lister,
               EXPRESSION_NODE(arena, NODE_IF, (indexes ? plainly : written)(lister, condition)));
    if (indexes) {
        const Node *name = new_name(lister, NAME_NEEDED);
        add_clause(lister, EXPRESSION_NODE(arena, NODE_LET, name, indexes));
        add_needs(lister, name);
        lister->tests = true;
    }
}

// ---- What a move removes ----

static bool is_slice(const Node *node, int omitted) {
    return node->kind == NODE_SLICE && node_is_state(node->children[0]) &&
           node->children[omitted]->kind == NODE_OMITTED && node->children[3]->kind == NODE_OMITTED;
}

// The i of `drop(a, i)` or `a[:i] + a[i + 1:]`, or NULL.
static const Node *dropped_index(const Lister *lister, const Node *list) {
    const Node *index = node_calls(list, BUILTIN_DROP) && node_is_state(list->children[0])
                            ? list->children[1]
                            : NULL;
    if (list->kind == NODE_CONCATENATE && is_slice(list->children[0], 1) &&
        is_slice(list->children[1], 2)) {
        const Node *stop = list->children[0]->children[2];
        const Node *start = list->children[1]->children[1];
        bool is_next = node_applies(start, OPERATION_ADD) && is_index(lister, stop) &&
                       is_index(lister, start->children[0]) &&
                       start->children[0]->variable == stop->variable &&
                       node_is_integer(start->children[1], 1);
        index = is_next ? stop : NULL;
    }
    return index && is_index(lister, index) ? index : NULL;
}

static const Node *removed_indexes(Lister *lister, const Node *next) {
    Arena *arena = lister->arena;
    bool filters = next->kind == NODE_COMPREHENSION && next->count > 2 &&
                   next->children[1]->kind == NODE_FOR &&
                   item_rebuilds_target(next->children[0], next->children[1]->children[0]);
    const Node *source = filters ? next->children[1]->children[1] : next;
    const Node *dropped = plainly(lister, dropped_index(lister, source));
    lister->drops |= dropped != NULL;
    if (!filters || (!dropped && !node_is_state(source))) {
        return filters || !dropped ? NULL : EXPRESSION(arena, "[A]", dropped);
    }
    const Node *stays = NULL;
    for (int i = 2; i < next->count; i++) {
        const Node *test = written(lister, next->children[i]->children[0]);
        lister->is_refused |= next->children[i]->kind != NODE_IF;
        stays = stays ? EXPRESSION(arena, "A and B", stays, test) : test;
    }
    const Node *index = new_name(lister, NAME_OTHER);
    const Node *goes = expression_negation(arena, stays);
    goes = dropped ? EXPRESSION(arena, "A == B or C", index, dropped, goes) : goes;
    return EXPRESSION_NODE(arena, NODE_COMPREHENSION, index,
                           enumeration(lister, index, written(lister, next->children[0])),
                           EXPRESSION_NODE(arena, NODE_IF, goes));
}

// ---- Statements ----

static const Node *list_moves(Lister *lister, const MoveRule *rule) {
    lister->clauses.count = lister->index_count = 0;
    memset(lister->name_counts, 0, sizeof lister->name_counts);
    lister->needs = NULL;
    add_clause(lister, lister->set);
    for (int i = 0; i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        if (clause->kind == NODE_FOR) {
            list_loop(lister, clause);
        } else if (clause->kind == NODE_IF) {
            list_condition(lister, clause->children[0]);
        } else {
            add_clause(lister, written(lister, clause));
        }
    }
    const Node *removed = removed_indexes(lister, rule->state[0]);
    if (lister->is_refused || !lister->needs || !removed) {
        return NULL;
    }
    lister->clauses.items[0] = EXPRESSION(lister->arena, "[A, B]", lister->needs, removed);
    return node_create(lister->arena, NODE_COMPREHENSION, NOWHERE, lister->clauses.items,
                       (int)lister->clauses.count);
}

bool write_shrinking_set(const Game *game, Arena *arena, const char *helper, Text *text) {
    Lister lister = {
        .game = game, .arena = arena, .set = expression_name(arena, game->state[0].variable.name)};
    const Node *moves = lister.set ? list_moves(&lister, &game->moves[0]) : NULL;
    for (int i = 1; moves && i < game->move_count; i++) {
        const Node *own = list_moves(&lister, &game->moves[i]);
        moves = own ? EXPRESSION(arena, "A + B", moves, own) : NULL;
    }
    VECTOR_FREE(&lister.clauses);
    if (!moves || (lister.drops && lister.tests)) {
        return false;
    }
    text_format(text, "def %s(%s) = ", helper, lister.set->name);
    expression_print(text, moves);
    return true;
}
