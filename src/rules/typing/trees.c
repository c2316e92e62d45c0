// Makes new typed trees from typed ones, for the forms that stand for others.
#include <string.h>

#include "rules/expression.h"
#include "rules/typing/checker.h"

void add_nodes(Checker *checker, NodeRun *run, const Node *const *nodes, int count) {
    for (int i = 0; i < count; i++) {
        add_node(checker, run, nodes[i]);
    }
}

// The nodes of a template are new, and so can still be given the place that errors will name.
static void set_places(const Node *written, Place place) {
    if (written && !written->type) {
        ((Node *)written)->place = place;
        for (int i = 0; i < written->count; i++) {
            set_places(written->children[i], place);
        }
    }
}

const Node *build_from(Checker *checker, Place place, const char *template,
                       const Node *const *holes) {
    if (task_failed(checker->task)) {
        return NULL;
    }
    const Node *tree = expression_fill(checker->arena, template, "ABCDEF", holes);
    set_places(tree, place);
    int slot_count = checker->scope.slot_count;
    const Node *typed = game_type_tree(checker->game, tree, &slot_count);
    checker->scope.slot_count = slot_count;
    return typed;
}

const Node *build_clause(Checker *checker, NodeKind kind, const Node *first, const Node *source) {
    const Node *children[] = {first, source};
    return first
               ? node_create(checker->arena, kind, first->place, children, kind == NODE_IF ? 1 : 2)
               : NULL;
}

const Node *build_comprehension(Checker *checker, const Node *item, NodeRun clauses) {
    NodeRun children = {0};
    add_node(checker, &children, item);
    // The language has no comprehension without a loop.
    bool loops = false;
    for (int i = 0; i < clauses.count; i++) {
        loops |= clauses.items[i] && clauses.items[i]->kind == NODE_FOR;
    }
    if (item && !loops) {
        const Node *once = build_local(checker, item->place, "once", &type_integer);
        add_node(checker, &children,
                 build_clause(checker, NODE_FOR, once, BUILD(checker, item->place, "0..0", NULL)));
    }
    add_nodes(checker, &children, clauses.items, clauses.count);
    return item && !task_failed(checker->task)
               ? build(checker, NODE_COMPREHENSION, item->place,
                       type_list(&checker->types, item->type), children.items, children.count)
               : NULL;
}

static bool is_visible(const Checker *checker, const char *name) {
    bool is = name_has_meaning(checker, name, false);
    for (const Binding *binding = checker->scope.locals; binding; binding = binding->outer) {
        is = is || strcmp(binding->variable->name, name) == 0;
    }
    return is;
}

// Trees are written out again by their names (expression_untype), so a name must not be captured.
static const Node *local_named(Checker *checker, Place place, const char *name, const Type *type,
                               bool is_new) {
    while (name && (is_visible(checker, name) || (is_new && strstr(checker->game->source, name)))) {
        name = arena_format(checker->arena, "%s_", name);
        is_new = true;
    }
    return name ? build_variable(checker, place, declare_local(checker, name, type)) : NULL;
}

const Node *build_local(Checker *checker, Place place, const char *wanted, const Type *type) {
    return local_named(checker, place, wanted, type, true);
}

void rebinding_add(Checker *checker, Rebinding *rebinding, const Variable *variable,
                   const Node *value) {
    add_node(checker, &rebinding->variables, build_variable(checker, NOWHERE, variable));
    add_node(checker, &rebinding->values, value);
}

static void renew_targets(Checker *checker, Rebinding *rebinding, const Node *target) {
    if (target->kind == NODE_VARIABLE) {
        const Variable *old = target->variable;
        rebinding_add(checker, rebinding, old,
                      local_named(checker, target->place, old->name, old->type, false));
    }
    for (int i = 0; i < target->count; i++) {
        renew_targets(checker, rebinding, target->children[i]);
    }
}

const Node *rebind(Checker *checker, Rebinding *rebinding, const Node *node) {
    if (!node || task_failed(checker->task)) {
        return NULL;
    }
    for (int i = rebinding->variables.count - 1; node->kind == NODE_VARIABLE && i >= 0; i--) {
        if (rebinding->variables.items[i]->variable == node->variable) {
            return rebinding->values.items[i];
        }
    }
    if (node->kind == NODE_FOR || node->kind == NODE_LET) {
        renew_targets(checker, rebinding, node->children[0]);
    }
    // The clauses of a comprehension bind what its item uses, so the item goes last.
    const Node **children = arena_allocate(checker->arena, node->count, sizeof *children);
    for (int i = 1; children && i <= node->count; i++) {
        children[i % node->count] = rebind(checker, rebinding, node->children[i % node->count]);
    }
    if (children && node->kind == NODE_HELPER && rebinding->inlines_helpers) {
        for (int i = 0; i < node->count; i++) {
            rebinding_add(checker, rebinding, &node->helper->arguments[i], children[i]);
        }
        return rebind(checker, rebinding, node->helper->body);
    }
    Node *copy = children
                     ? node_create(checker->arena, node->kind, node->place, children, node->count)
                     : NULL;
    if (copy) {
        copy->type = node->type;
        copy->integer = node->integer; // as wide as any other member of the union
    }
    return copy;
}

const Node *build_shown(Checker *checker, const Node *node) {
    return !node || node->type == &type_string
               ? node
               : build_builtin(checker, node->place, BUILTIN_STR, &type_string, &node, 1);
}

// Whether a sequence has the form that `winning_moves` takes.
static bool lists_moves(const Node *sequence) {
    return sequence->kind == NODE_CONCATENATE
               ? lists_moves(sequence->children[0]) && lists_moves(sequence->children[1])
               : sequence->kind == NODE_COMPREHENSION && node_has(sequence, NODE_QUERY);
}

// The first item of `[E BEFORE for x in S AFTER]`, where S lists moves and is the clause `at`.
static const Node *first_through(Checker *checker, const Node *whole, int at) {
    const Node *target = whole->children[at]->children[0];
    const Node *source = whole->children[at]->children[1];
    NodeRun clauses = {0};
    add_nodes(checker, &clauses, whole->children + 1, at - 1);
    if (source->kind == NODE_COMPREHENSION) {
        source = rebind(checker, &(Rebinding){0}, source);
        if (!source) {
            return NULL;
        }
        add_nodes(checker, &clauses, source->children + 1, source->count - 1);
        add_node(checker, &clauses, build_clause(checker, NODE_LET, target, source->children[0]));
        add_nodes(checker, &clauses, whole->children + at + 1, whole->count - at - 1);
        return build_first(checker, build_comprehension(checker, whole->children[0], clauses));
    }
    const Node *sides[2];
    for (int i = 0; i < 2; i++) {
        NodeRun rest = {0};
        add_node(checker, &rest, build_clause(checker, NODE_FOR, target, source->children[i]));
        add_nodes(checker, &rest, whole->children + at + 1, whole->count - at - 1);
        sides[i] = rebind(checker, &(Rebinding){0},
                          build_comprehension(checker, whole->children[0], rest));
    }
    const Node *first =
        build_first(checker, build(checker, NODE_CONCATENATE, whole->place, whole->type, sides, 2));
    if (at == 1) {
        return first;
    }
    const Node *item = build_local(checker, whole->place, "item", whole->children[0]->type);
    add_node(checker, &clauses, build_clause(checker, NODE_FOR, item, first));
    return build_first(checker, build_comprehension(checker, item, clauses));
}

const Node *build_first(Checker *checker, const Node *sequence) {
    if (!sequence || task_failed(checker->task) || sequence->type == &type_nothing) {
        return task_failed(checker->task) ? NULL : sequence;
    }
    Place place = sequence->place;
    if (sequence->kind == NODE_CONCATENATE) {
        const Node *left = build_first(checker, sequence->children[0]);
        const Node *right = build_first(checker, sequence->children[1]);
        const Node *found = build_local(checker, place, "found", sequence->type);
        const Node *parts[] = {BUILD(checker, place, "A if A else B", found, right),
                               build_clause(checker, NODE_LET, found, left)};
        const Node *only = build(checker, NODE_COMPREHENSION, place,
                                 type_list(&checker->types, sequence->type), parts, 2);
        return build_builtin(checker, place, BUILTIN_LET, sequence->type, &only, 1);
    }
    for (int i = 1; sequence->kind == NODE_COMPREHENSION && i < sequence->count; i++) {
        const Node *clause = sequence->children[i];
        if (clause->kind == NODE_FOR && lists_moves(clause->children[1])) {
            return first_through(checker, sequence, i);
        }
    }
    Node *slice = (Node *)BUILD(checker, place, "A[:1]", sequence);
    if (slice) {
        slice->integer = 1;
    }
    return slice;
}
