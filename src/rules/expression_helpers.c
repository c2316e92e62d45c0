// Moves the helpers of a formula to its front, under names that mean nothing else.
#include <string.h>

#include "rules/expression.h"
#include "rules/typing/checker.h"

typedef struct {
    Arena *arena;
    const Game *game;
    const Node *formula;
    VECTOR(const Node *) helpers; // NODE_DEFINE nodes, whose own rest is of no account
} Gathering;

typedef struct {
    const char *old_name;
    const char *new_name;
    bool callable; // calls and values have their names apart
} Renaming;

static Node *duplicate(Arena *arena, const Node *model, const Node *const *children) {
    Node *node = node_create(arena, model->kind, NOWHERE, children, model->count);
    if (node) {
        node->integer = model->integer; // as wide as any other member of the union
    }
    return node;
}

static bool is_callable(const Node *helper) {
    return helper->children[0]->kind == NODE_TUPLE;
}

// A local variable that hides a value is renamed with it, and so still hides it.
static const Node *renamed(Arena *arena, const Node *tree, const Renaming *renaming, bool in_fold) {
    const Node **children = arena_allocate(arena, tree->count + 1, sizeof *children);
    bool is_fold = tree->kind == NODE_CALL && strcmp(tree->name, "fold") == 0;
    for (int i = 0; children && i < tree->count; i++) {
        children[i] = renamed(arena, tree->children[i], renaming, is_fold);
    }
    Node *node = children ? duplicate(arena, tree, children) : NULL;
    bool is_value = tree->kind == NODE_NAME || (tree->kind == NODE_KEYWORD && in_fold);
    bool applies = tree->kind == NODE_DEFINE ? is_callable(tree) == renaming->callable
                   : renaming->callable      ? tree->kind == NODE_CALL
                                             : is_value;
    if (node && applies && strcmp(node->name, renaming->old_name) == 0) {
        node->name = renaming->new_name;
    }
    return node;
}

static bool is_taken(const Gathering *gathering, const char *name, bool callable) {
    bool taken = name_has_meaning(gathering->game->checker, name, callable);
    for (int64_t i = 0; i < gathering->helpers.count; i++) {
        taken = taken || strcmp(gathering->helpers.items[i]->name, name) == 0;
    }
    return taken;
}

static bool spells(const Node *node, const void *name) {
    return (node->kind == NODE_NAME || node->kind == NODE_CALL || node->kind == NODE_KEYWORD ||
            node->kind == NODE_DEFINE) &&
           strcmp(node->name, name) == 0;
}

// f2, f3, ... for f.
static const char *fresh_name(const Gathering *gathering, const Node *group, const Node *helper) {
    for (int number = 2;; number++) {
        const char *name = arena_format(gathering->arena, "%s%d", helper->name, number);
        if (!name ||
            (!is_taken(gathering, name, is_callable(helper)) &&
             !node_any(gathering->formula, spells, name) && !node_any(group, spells, name))) {
            return name;
        }
    }
}

// Renames those of a group of helpers, which are defined one directly around the other, that need
// it. Returns the new group.
static const Node *with_free_names(const Gathering *gathering, const Node *group) {
    for (const Node *helper = group; group && helper->kind == NODE_DEFINE;) {
        if (!is_taken(gathering, helper->name, is_callable(helper))) {
            helper = helper->children[2];
            continue;
        }
        Renaming renaming = {helper->name, fresh_name(gathering, group, helper),
                             is_callable(helper)};
        helper = group =
            renaming.new_name ? renamed(gathering->arena, group, &renaming, false) : NULL;
    }
    return group;
}

static const Node *without_helpers(Gathering *gathering, const Node *tree) {
    if (tree && tree->kind == NODE_DEFINE) {
        tree = with_free_names(gathering, tree);
        for (; tree && tree->kind == NODE_DEFINE; tree = tree->children[2]) {
            if (!VECTOR_PUSH(gathering->arena->task, &gathering->helpers, tree)) {
                return NULL;
            }
        }
    }
    if (!tree || !node_has(tree, NODE_DEFINE)) {
        return tree;
    }
    const Node **children = arena_allocate(gathering->arena, tree->count, sizeof *children);
    for (int i = 0; children && i < tree->count; i++) {
        children[i] = without_helpers(gathering, tree->children[i]);
    }
    return children ? duplicate(gathering->arena, tree, children) : NULL;
}

const Node *expression_gather_helpers(Arena *arena, const Game *game, const Node *tree) {
    Gathering gathering = {.arena = arena, .game = game, .formula = tree};
    tree = without_helpers(&gathering, tree);
    // A definition may hold helpers too, which join the end of the list.
    for (int64_t i = 0; tree && i < gathering.helpers.count; i++) {
        const Node *helper = gathering.helpers.items[i];
        const Node *parts[] = {helper->children[0],
                               without_helpers(&gathering, helper->children[1]), tree};
        gathering.helpers.items[i] = duplicate(arena, helper, parts);
        tree = gathering.helpers.items[i] ? tree : NULL;
    }
    for (int64_t i = gathering.helpers.count - 1; tree && i >= 0; i--) {
        const Node *helper = gathering.helpers.items[i];
        tree = duplicate(arena, helper,
                         (const Node *[]){helper->children[0], helper->children[1], tree});
    }
    VECTOR_FREE(&gathering.helpers);
    return tree;
}

const Node *expression_split_helpers(Arena *arena, const Game *game, const Node *tree,
                                     Text *statements) {
    tree = expression_gather_helpers(arena, game, tree);
    for (; tree && tree->kind == NODE_DEFINE; tree = tree->children[2]) {
        expression_print_helper(statements, tree);
        text_append(statements, "\n");
    }
    return tree;
}
