#include "boards/restate/editing.h"

#include <string.h>

#include "boards/ground/ground.h"
#include "rules/syntax/syntax.h"

// A helper of that name would change what the restated rules mean.
static bool is_reserved(const char *name) {
    return name_is_builtin(name) || strcmp(name, "transposed") == 0;
}

static bool asks_too_much(const Node *node, const void *game) {
    if (node->kind != NODE_QUERY) {
        return node->kind == NODE_HELPER && node->helper->asks_solver;
    }
    const Node *turn = node->children[node->count - 1];
    return turn->kind != NODE_INTEGER || turn->integer != 0 ||
           (node->query != QUERY_WINS && node->query != QUERY_LOSES &&
            (node->query != QUERY_GRUNDY || !game_allows_grundy(game)));
}

static bool is_query(const Node *node, const void *data) {
    (void)data;
    return node->kind == NODE_QUERY;
}

static bool prints_have(const Game *game, bool (*test)(const Node *node, const void *game)) {
    bool have = false;
    for (int i = 0; i < game->print_count; i++) {
        const PrintRule *rule = &game->prints[i];
        have |= node_any(rule->items, test, game);
        for (int j = 0; j < rule->clauses.count; j++) {
            have |= node_any(rule->clauses.items[j], test, game);
        }
    }
    return have;
}

// A rule over the input has no query, and its source has other `print` statements before its own.
bool problem_may_be_restated(const Game *game) {
    return rules_may_ground(game) && !game->partizan && game->state[0].domain.depth > 0 &&
           prints_have(game, is_query) && !prints_have(game, asks_too_much) &&
           !prints_have(game, expression_hides_global);
}

static bool is_global(const Game *game, const char *name) {
    bool is = game_find_parameter(game, name) >= 0 || !strcmp(game->state[0].variable.name, name);
    for (int64_t i = 0; i < game->helpers.count; i++) {
        is |= strcmp(game->helpers.items[i]->name, name) == 0;
    }
    return is;
}

const char *unused_name(const Game *game, Arena *arena, const char *name) {
    for (const char *longer = name; longer && is_global(game, name);) {
        longer = arena_format(arena, "%s_", name);
        name = longer ? longer : name;
    }
    return name;
}

typedef struct {
    const Game *game;
    Edit edit;
    Arena *arena; // the new game's
} Editor;

static const Node *written(Editor *editor, const Node *node);

static const Node *replace_query(void *data, const Node *node) {
    Editor *editor = data;
    return node->kind == NODE_QUERY
               ? editor->edit.write_query(editor->edit.data, editor->arena, node,
                                          written(editor, node->children[0]))
               : NULL;
}

static const Node *written(Editor *editor, const Node *node) {
    return expression_untype(editor->arena, node, replace_query, editor);
}

// A `choose` becomes the `print` of its first line.
static void edit_prints(Editor *editor, Syntax *syntax) {
    for (int i = 0; i < editor->game->print_count; i++) {
        const PrintRule *typed = &editor->game->prints[i];
        const Node **clauses =
            arena_allocate(editor->arena, typed->clauses.count + 1, sizeof *clauses);
        for (int j = 0; clauses && j < typed->clauses.count; j++) {
            clauses[j] = written(editor, typed->clauses.items[j]);
        }
        syntax->prints.items[i] = (PrintRule){.place = typed->place,
                                              .clauses = {clauses, typed->clauses.count},
                                              .items = written(editor, typed->items)};
    }
}

static void take_rules(Task *task, const Syntax *rules, Syntax *syntax) {
    syntax->state.count = syntax->moves.count = syntax->endings.count = syntax->hints.count = 0;
    syntax->canon = NULL;
    for (int64_t i = 0; i < rules->state.count; i++) {
        (void)VECTOR_PUSH(task, &syntax->state, rules->state.items[i]);
    }
    for (int64_t i = 0; i < rules->moves.count; i++) {
        (void)VECTOR_PUSH(task, &syntax->moves, rules->moves.items[i]);
    }
    for (int64_t i = 0; i < rules->definitions.count; i++) {
        (void)VECTOR_PUSH(task, &syntax->definitions, rules->definitions.items[i]);
    }
}

// The requirements stay for the sake of generated input, apart from those that ask the solver.
static bool edit_syntax(void *data, Arena *arena, Syntax *syntax) {
    Editor *editor = data;
    const Game *game = editor->game;
    editor->arena = arena;
    for (int64_t i = 0; i < syntax->definitions.count; i++) {
        const Definition *definition = &syntax->definitions.items[i];
        if (definition->callable && is_reserved(definition->name)) {
            return false;
        }
    }
    // The typed requirements start with those that were written.
    int64_t written_count = syntax->requirements.count;
    syntax->requirements.count = 0;
    for (int64_t i = 0; i < written_count; i++) {
        if (!find_query(game->requirements[i].condition)) {
            syntax->requirements.items[syntax->requirements.count++] =
                syntax->requirements.items[i];
        }
    }
    size_t length = strlen(editor->edit.statements);
    const char *text = arena_copy(arena, editor->edit.statements, length);
    Syntax rules = {0};
    if (text && syntax_parse(arena, text, length, &rules)) {
        take_rules(game->task, &rules, syntax);
        edit_prints(editor, syntax);
    }
    syntax_free(&rules);
    syntax->description = arena_format(arena, "%s%s%s", game->description,
                                       *game->description ? " " : "", editor->edit.remark);
    return !task_failed(game->task);
}

Game *restate_problem(const Game *game, Edit edit) {
    Game *restated = edit.statements && edit.remark && !task_failed(game->task)
                         ? game_parse_edited(game, edit_syntax, &(Editor){game, edit, NULL})
                         : NULL;
    task_forgive_invalid(game->task);
    return restated;
}
