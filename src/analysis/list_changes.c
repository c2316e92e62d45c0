#include "analysis/list_changes.h"

#include "analysis/spelling.h"

// Helpers are followed only this far, since each may call the next several times.
enum { MOST_VISITS = 20000 };

// A chain of the names in scope.
typedef struct Name {
    const Variable *variable;
    ListChanges changes; // 0 for a whole list of the state
    const struct Name *outer;
} Name;

typedef struct {
    const Game *game;
    uint64_t variables;
    int visits_left;
} Reader;

bool item_rebuilds_target(const Node *item, const Node *target) {
    bool same = item->kind == target->kind && item->count == target->count &&
                (item->kind != NODE_VARIABLE || item->variable == target->variable);
    for (int i = 0; same && i < item->count; i++) {
        same = item_rebuilds_target(item->children[i], target->children[i]);
    }
    return same;
}

const Node *filtered_sequence(const Node *node) {
    bool filters = node->kind == NODE_COMPREHENSION && node->children[1]->kind == NODE_FOR;
    for (int i = 2; filters && i < node->count; i++) {
        filters = node->children[i]->kind != NODE_FOR;
    }
    if (!filters) {
        return NULL;
    }
    const Node *target = node->children[1]->children[0];
    const Node *source = node->children[1]->children[1];
    if (node_calls(source, BUILTIN_ENUMERATE) && target->count == 2) {
        target = target->children[1];
        source = source->children[0];
    }
    return source->type != &type_string && item_rebuilds_target(node->children[0], target) ? source
                                                                                           : NULL;
}

const Node *list_with_indexes(const Node *clause, const Node **index) {
    const Node *target = clause->children[0];
    const Node *source = clause->children[1];
    if (node_calls(source, BUILTIN_ENUMERATE) && target->count == 2) {
        *index = target->children[0];
        return node_is_integer(source->children[1], 0) ? source->children[0] : NULL;
    }
    *index = target;
    const Node *last = source->kind == NODE_RANGE ? source->children[1] : NULL;
    return last && node_is_integer(source->children[0], 0) && last->kind == NODE_BINARY &&
                   last->operation == OPERATION_SUBTRACT && node_is_integer(last->children[1], 1) &&
                   node_calls(last->children[0], BUILTIN_LEN)
               ? last->children[0]->children[0]
               : NULL;
}

static const Name *find_name(const Name *names, const Node *node) {
    while (names && (node->kind != NODE_VARIABLE || names->variable != node->variable)) {
        names = names->outer;
    }
    return names;
}

static bool is_chosen(const Reader *reader, const Node *node) {
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_STATE &&
           reader->variables >> node->variable->slot & 1;
}

// ---- Changes ----

static ListChanges changes_of(Reader *reader, const Node *node, const Name *names);

static ListChanges after_clauses(Reader *reader, Clauses clauses, const Node *node,
                                 const Name *names) {
    for (int i = 0; i < clauses.count; i++) {
        const Node *const *parts = clauses.items[i]->children;
        if (clauses.items[i]->kind == NODE_LET && parts[0]->kind == NODE_VARIABLE) {
            Name name = {parts[0]->variable, changes_of(reader, parts[1], names), names};
            return after_clauses(reader, (Clauses){clauses.items + i + 1, clauses.count - i - 1},
                                 node, &name);
        }
    }
    return changes_of(reader, node, names);
}

static ListChanges after_call(Reader *reader, const Node *call, int argument, const Name *outer,
                              const Name *inner) {
    if (argument == call->count) {
        return changes_of(reader, call->helper->body, inner);
    }
    Name name = {&call->helper->arguments[argument],
                 changes_of(reader, call->children[argument], outer), inner};
    return after_call(reader, call, argument + 1, outer, &name);
}

static bool is_cut(const Node *node, int omitted_end) {
    return node->kind == NODE_SLICE && node->children[omitted_end]->kind == NODE_OMITTED;
}

static ListChanges concatenation_changes(Reader *reader, const Node *node, const Name *names) {
    ListChanges first = changes_of(reader, node->children[0], names);
    ListChanges second = changes_of(reader, node->children[1], names);
    if (is_cut(node->children[0], 1) && is_cut(node->children[1], 2) &&
        (first | second) == LIST_SHRINKS) {
        return LIST_SHRINKS;
    }
    return !first || !second || (first | second) & LIST_GROWS ? LIST_GROWS : LIST_IS_OTHER;
}

static ListChanges changes_of(Reader *reader, const Node *node, const Name *names) {
    const Node *const *children = node->children;
    const Name *name = find_name(names, node);
    if (name || is_chosen(reader, node)) {
        return name ? name->changes : 0;
    }
    if (reader->visits_left-- <= 0 || !type_is_sequence(node->type)) {
        return LIST_IS_OTHER;
    }
    if (filtered_sequence(node) || node_calls(node, BUILTIN_DROP) ||
        (node->kind == NODE_SLICE && children[3]->kind == NODE_OMITTED)) {
        const Node *whole = filtered_sequence(node) ? filtered_sequence(node) : children[0];
        return LIST_SHRINKS | changes_of(reader, whole, names);
    }
    if (node_calls(node, BUILTIN_LET)) {
        const Node *only = children[0];
        return after_clauses(reader, clauses_of(only), only->children[0], names);
    }
    switch (node->kind) {
    case NODE_CONDITIONAL:
        return changes_of(reader, children[1], names) | changes_of(reader, children[2], names);
    case NODE_CONCATENATE:
        return concatenation_changes(reader, node, names);
    case NODE_HELPER:
        return node->helper->recursive ? LIST_IS_OTHER : after_call(reader, node, 0, names, NULL);
    default:
        return node_calls(node, BUILTIN_SORTED) ? LIST_IS_SORTED
               : sorts_downwards(node)          ? LIST_DESCENDS
                                                : LIST_IS_OTHER;
    }
}

static bool lists_its_parts(const Game *game, const MoveRule *rule) {
    return rule->parts && !split_is_spelled_out(game, rule);
}

ListChanges list_changes_find(const Game *game, uint64_t variables) {
    Reader reader = {game, variables, MOST_VISITS};
    ListChanges changes = 0;
    for (const MoveRule *rule = game->moves; rule < game->moves + game->move_count; rule++) {
        if (lists_its_parts(game, rule)) {
            changes |= LIST_IS_OTHER;
            continue;
        }
        for (int part = 0; part < move_target_count(rule); part++) {
            for (int i = 0; i < game->state_count; i++) {
                if (variables >> i & 1) {
                    changes |= after_clauses(&reader, rule->clauses,
                                             move_target(game, rule, part)[i], NULL);
                }
            }
        }
    }
    return changes;
}

// ---- Uses ----

static ListUses uses_in(Reader *reader, const Node *node, const Name *names);

static bool is_one_of_the_lists(const Reader *reader, const Node *node, const Name *names) {
    return is_chosen(reader, node) || find_name(names, node);
}

static ListUses uses_in_call(Reader *reader, const Node *call, int argument, const Name *outer,
                             const Name *inner) {
    if (argument == call->count) {
        return !inner                    ? 0
               : call->helper->recursive ? USES_ORDER
                                         : uses_in(reader, call->helper->body, inner);
    }
    Name name = {&call->helper->arguments[argument], 0, inner};
    return is_one_of_the_lists(reader, call->children[argument], outer)
               ? uses_in_call(reader, call, argument + 1, outer, &name)
               : uses_in(reader, call->children[argument], outer) |
                     uses_in_call(reader, call, argument + 1, outer, inner);
}

static ListUses uses_in(Reader *reader, const Node *node, const Name *names) {
    if (!node) {
        return 0;
    }
    if (reader->visits_left-- <= 0 || is_one_of_the_lists(reader, node, names)) {
        return USES_ORDER;
    }
    if (node->kind == NODE_HELPER) {
        return uses_in_call(reader, node, 0, names, NULL);
    }
    bool counts = node_calls(node, BUILTIN_LEN) || node_calls(node, BUILTIN_COUNT);
    int subject = node->kind == NODE_CONTAINS ? 1 : counts ? 0 : -1;
    ListUses uses = 0;
    for (int i = 0; i < node->count; i++) {
        if (i == subject && is_one_of_the_lists(reader, node->children[i], names)) {
            uses |= counts ? 0 : USES_MEMBERSHIP;
        } else {
            uses |= uses_in(reader, node->children[i], names);
        }
    }
    return uses;
}

// For a node whose items all go into one of the lists of the next position.
static ListUses uses_in_target(Reader *reader, const Node *node) {
    const Node *const *children = node->children;
    if (node->kind == NODE_CONCATENATE) {
        return uses_in_target(reader, children[0]) | uses_in_target(reader, children[1]);
    }
    if (node->kind == NODE_CONDITIONAL) {
        return uses_in(reader, children[0], NULL) | uses_in_target(reader, children[1]) |
               uses_in_target(reader, children[2]);
    }
    return node_calls(node, BUILTIN_SORTED) ? uses_in_target(reader, children[0])
           : is_chosen(reader, node)        ? 0
                                            : uses_in(reader, node, NULL);
}

static ListUses uses_in_rule(Reader *reader, const MoveRule *rule) {
    ListUses uses = uses_in(reader, rule->score, NULL) | uses_in(reader, rule->ways, NULL) |
                    uses_in(reader, rule->parts, NULL);
    for (int i = 0; i < rule->clauses.count; i++) {
        uses |= uses_in(reader, rule->clauses.items[i], NULL);
    }
    for (int i = 0; rule->state && i < reader->game->state_count; i++) {
        uses |= reader->variables >> i & 1 ? uses_in_target(reader, rule->state[i])
                                           : uses_in(reader, rule->state[i], NULL);
    }
    return uses;
}

ListUses list_uses_find(const Game *game, uint64_t variables) {
    Reader reader = {game, variables, MOST_VISITS};
    ListUses uses = uses_in(&reader, game->final_payoff, NULL);
    for (int i = 0; i < game->move_count; i++) {
        uses |= uses_in_rule(&reader, &game->moves[i]);
    }
    for (int i = 0; i < game->ending_count; i++) {
        uses |= uses_in(&reader, game->endings[i].condition, NULL) |
                uses_in(&reader, game->endings[i].payoff, NULL);
    }
    for (int i = 0; i < game->state_count; i++) {
        for (int j = 0; j < i; j++) {
            bool is_used =
                variables >> j & 1 && domain_uses(&game->state[i].domain, &game->state[j].variable);
            uses |= is_used ? USES_ORDER : 0;
        }
    }
    return uses;
}
