#include "rules/game.h"

#include <limits.h>
#include <string.h>

#include "base/unicode.h"
#include "rules/typing/checker.h"

static bool read_source(Game *game, const char *text, size_t length, size_t *source_length) {
    if (length > LONGEST_RULES) {
        return task_invalid(game->task, NOWHERE, "the rules are longer than the limit of 16 MiB");
    }
    Text source = {.task = game->task};
    text_append_bytes(&source, text, length);
    unicode_normalise(&source);
    *source_length = source.length;
    game->source = text_finish(&source, &game->arena);
    return game->source != NULL;
}

static Game *parse(Task *task, const char *text, size_t length, bool misere, SyntaxEditor edit,
                   void *data) {
    Game *game = memory_allocate(task, 1, sizeof *game);
    if (!game) {
        return NULL;
    }
    game->task = task;
    game->arena.task = task;
    Checker *checker = game->checker = arena_take(&game->arena, sizeof *checker);
    if (checker) {
        *checker = (Checker){.game = game,
                             .task = task,
                             .arena = &game->arena,
                             .types = {.arena = &game->arena, .keys = {.task = task}},
                             .parameter_names = {.task = task},
                             .definition_names = {.task = task},
                             .instance_keys = {.task = task},
                             .lowest_open_used = INT_MAX};
    }
    if (checker && read_source(game, text, length, &length) &&
        syntax_parse(&game->arena, game->source, length, &checker->syntax) &&
        (!edit || edit(data, &game->arena, &checker->syntax)) && check_declarations(checker) &&
        check_statements(checker) && publish_helpers(checker) && check_usage(checker, misere)) {
        game->description = checker->syntax.description;
        game->slips = checker->syntax.slips.items;
        game->slip_count = (int)checker->syntax.slips.count;
        return game;
    }
    game_destroy(game);
    return NULL;
}

Game *game_parse(Task *task, const char *text, size_t length, bool misere) {
    return parse(task, text, length, misere, NULL, NULL);
}

Game *game_parse_edited(const Game *original, SyntaxEditor edit, void *data) {
    const char *source = original->source;
    return parse(original->task, source, strlen(source), original->misere, edit, data);
}

void game_destroy(Game *game) {
    if (!game) {
        return;
    }
    Checker *checker = game->checker;
    if (checker) {
        syntax_free(&checker->syntax);
        type_table_free(&checker->types);
        key_set_free(&checker->parameter_names);
        key_set_free(&checker->definition_names);
        key_set_free(&checker->instance_keys);
        VECTOR_FREE(&checker->instances);
        VECTOR_FREE(&checker->provisional);
    }
    VECTOR_FREE(&game->helpers);
    arena_free(&game->arena);
    memory_free(game);
}

bool game_has_integer_state(const Game *game) {
    for (int i = 0; i < game->state_count; i++) {
        if (game->state[i].variable.type != &type_integer) {
            return false;
        }
    }
    return true;
}

static bool bounds_use(const Bounds *bounds, const Variable *variable) {
    return node_uses(bounds->low, variable) || node_uses(bounds->high, variable) ||
           node_uses(bounds->members, variable);
}

bool domain_uses(const Domain *domain, const Variable *variable) {
    for (int level = 0; level < domain->depth; level++) {
        if (bounds_use(&domain->lengths[level], variable)) {
            return true;
        }
    }
    return bounds_use(&domain->items, variable);
}

static bool is_outside_rules(const Node *node, const void *data) {
    const Game *game = data;
    if (node->kind == NODE_HELPER) {
        return !node->helper->in_rules;
    }
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER &&
           !game->parameters[node->variable->slot].in_rules;
}

Declaration game_sure_parameter(const Game *game, int index) {
    Declaration sure = game->parameters[index];
    const Node **bounds[] = {&sure.domain.items.low, &sure.domain.items.high,
                             &sure.domain.items.members};
    for (int i = 0; i < COUNT_OF(bounds); i++) {
        if (node_any(*bounds[i], is_outside_rules, game) && (*bounds[i])->type != &type_string) {
            *bounds[i] = NULL;
        }
    }
    return sure;
}

int game_column_count(const Game *game, const Declaration *column) {
    const Declaration *end = column;
    while (end < game->parameters + game->parameter_count && end->line == column->line) {
        end++;
    }
    return (int)(end - column);
}

int game_find_parameter(const Game *game, const char *name) {
    return (int)key_set_find(&game->checker->parameter_names, name, strlen(name));
}

const Node *game_type_tree(Game *game, const Node *tree, int *slot_count) {
    Checker *checker = game->checker;
    Scope outer = checker->scope;
    checker->scope = (Scope){.is_derived = true, .slot_count = *slot_count};
    const Node *typed = check_expression(checker, tree);
    *slot_count = checker->scope.slot_count;
    checker->scope = outer;
    return typed;
}

TypeTable *game_types(Game *game) {
    return &game->checker->types;
}

const Formula *formula_parse(Game *game, const char *text, bool condition) {
    Checker *checker = game->checker;
    Formula *formula = arena_take(&game->arena, sizeof *formula);
    const char *copy = arena_copy(&game->arena, text, strlen(text));
    if (!formula || !copy) {
        return NULL;
    }
    open_statement(checker, true);
    const Node *written = declare_own_helpers(checker, syntax_parse_expression(&game->arena, copy));
    // A formula over the input stands for what is printed.
    const Node *root = (checker->prefers_input ? check_shown : check_expression)(checker, written);
    root = condition ? build_truth(checker, root)
                     : require_type(checker, root, &type_integer, "the formula");
    if (!root || !publish_helpers(checker)) {
        return NULL;
    }
    const Node *query = find_query(root);
    if (query) {
        return REFUSE(checker, query->place, "a formula cannot ask the solver");
    }
    *formula = (Formula){copy, root, checker->scope.slot_count};
    return formula;
}
