// Rewrites each `for k in low..high` of a move as `for k in [a few guesses] if k in low..high`, and
// lets the interpreter do the rest, so that whatever it visits is a legal move.
#include "solver/likely_moves.h"

#include <string.h>

enum { MOST_KEYS = 8, MOST_ITEMS = 32, END_AMOUNTS = 3 };

typedef struct {
    Machine *machine;
    Task *task;
    Arena arena;
    // The values of the formula's parts, such as xor(a), as literals.
    const Node *keys[MOST_KEYS];
    int key_count;
    const Node *items[MOST_ITEMS]; // the first integers of the state
    int item_count;
    VECTOR(const Node *) guesses;
} Rewriter;

static Node *typed(Rewriter *rewriter, NodeKind kind, const Type *type, const Node *const *children,
                   int count) {
    Node *node = node_create(&rewriter->arena, kind, NOWHERE, children, count);
    if (node) {
        node->type = type;
    }
    return node;
}

static const Node *literal(Rewriter *rewriter, Value value) {
    bool big = integer_is_big(WIDTH_EXACT, value);
    Node *node = typed(rewriter, big ? NODE_BIG_INTEGER : NODE_INTEGER, &type_integer, NULL, 0);
    if (node && big) {
        Text digits = {.task = rewriter->task};
        value_print(&digits, WIDTH_EXACT, STYLE_FLAT, &type_integer, value);
        node->digits = text_finish(&digits, &rewriter->arena);
        return node->digits ? node : NULL;
    }
    if (node) {
        node->integer = value.integer;
    }
    return node;
}

static const Node *apply(Rewriter *rewriter, Operation operation, const Node *left,
                         const Node *right) {
    Node *node = typed(rewriter, NODE_BINARY, &type_integer, (const Node *[]){left, right}, 2);
    if (node) {
        node->operation = operation;
    }
    return node;
}

static void add_key(Rewriter *rewriter, Value value) {
    if (value.integer > 0 && rewriter->key_count < MOST_KEYS) {
        rewriter->keys[rewriter->key_count++] = literal(rewriter, value);
    }
}

// A part that cannot be evaluated at this state is passed over.
static void collect_keys(Rewriter *rewriter, const Node *node, Value *frame) {
    bool computed = node->kind == NODE_BUILTIN || node->kind == NODE_BINARY;
    bool closed = node->kind == NODE_BUILTIN || !node_uses_kind(node, VARIABLE_LOCAL);
    Value value;
    if (node->kind == NODE_COMPREHENSION || task_failed(rewriter->task)) {
        return;
    }
    if (computed && closed && node->type == &type_integer) {
        if (machine_evaluate_in(rewriter->machine, node, frame, &value)) {
            add_key(rewriter, value);
        } else if (task_is_invalid(rewriter->task)) {
            task_clear(rewriter->task);
        }
    }
    for (int i = 0; i < node->count; i++) {
        collect_keys(rewriter, node->children[i], frame);
    }
}

static void collect_items(Rewriter *rewriter, const Type *type, Value value) {
    if (type == &type_integer && value.integer > 0 && rewriter->item_count < MOST_ITEMS) {
        rewriter->items[rewriter->item_count++] = literal(rewriter, value);
    }
    for (int64_t i = 0; type->kind == TYPE_LIST && i < value.list->length && i < MOST_ITEMS; i++) {
        collect_items(rewriter, type->items[0], value.list->items[i]);
    }
}

static void guess(Rewriter *rewriter, const Node *amount) {
    (void)VECTOR_PUSH(rewriter->task, &rewriter->guesses, amount);
}

// With `widely`, also the amounts that would change any item of the state by a key, up or down.
static const Node *list_guesses(Rewriter *rewriter, const Node *range, bool widely) {
    const Node *high = range->children[1];
    rewriter->guesses.count = 0;
    for (int i = 0; i < END_AMOUNTS; i++) {
        const Node *step = literal(rewriter, integer_value(i));
        guess(rewriter, apply(rewriter, OPERATION_ADD, range->children[0], step));
        guess(rewriter, apply(rewriter, OPERATION_SUBTRACT, high, step));
    }
    for (int i = 0; i < rewriter->key_count; i++) {
        const Node *key = rewriter->keys[i];
        guess(rewriter, key);
        guess(rewriter, apply(rewriter, OPERATION_SUBTRACT, high, key));
        for (int j = -1; j < (widely ? rewriter->item_count : 0); j++) {
            const Node *item = j < 0 ? high : rewriter->items[j];
            const Node *changed = apply(rewriter, OPERATION_BIT_XOR, item, key);
            guess(rewriter, changed);
            guess(rewriter, apply(rewriter, OPERATION_SUBTRACT, item, changed));
            guess(rewriter, apply(rewriter, OPERATION_SUBTRACT, changed, item));
        }
    }
    return task_failed(rewriter->task)
               ? NULL
               : typed(rewriter, NODE_LIST, range->type, rewriter->guesses.items,
                       (int)rewriter->guesses.count);
}

// A range that indexes a list is no longer than that list, and stays.
static bool is_length(const Node *node) {
    return node->kind == NODE_BINARY
               ? is_length(node->children[0]) && node->children[1]->kind == NODE_INTEGER
               : node->kind == NODE_BUILTIN && node->builtin == BUILTIN_LEN;
}

static bool rewrite(Rewriter *rewriter, const MoveRule *rule, bool widely, MoveRule *copy) {
    const Node **clauses =
        arena_allocate(&rewriter->arena, 2 * rule->clauses.count + 1, sizeof *clauses);
    int count = 0;
    for (int i = 0; clauses && i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        const Node *range = clause->kind == NODE_FOR ? clause->children[1] : clause;
        if (range->kind != NODE_RANGE || is_length(range->children[1])) {
            clauses[count++] = clause;
            continue;
        }
        const Node *target = clause->children[0];
        const Node *walk[] = {target, list_guesses(rewriter, range, widely)};
        const Node *test =
            typed(rewriter, NODE_CONTAINS, &type_boolean, (const Node *[]){target, range}, 2);
        clauses[count++] = typed(rewriter, NODE_FOR, NULL, walk, 2);
        clauses[count++] = typed(rewriter, NODE_IF, NULL, &test, 1);
    }
    *copy = *rule;
    copy->clauses = (Clauses){clauses, count};
    return !task_failed(rewriter->task);
}

static bool gather(Rewriter *rewriter, const Claim *claim, const Value *state, int turn,
                   Value total) {
    const Game *game = machine_game(rewriter->machine);
    add_key(rewriter, total);
    for (int i = 0; i < game->state_count; i++) {
        collect_items(rewriter, game->state[i].variable.type, state[i]);
    }
    Value *frame =
        claim->formula
            ? arena_allocate(&rewriter->arena, claim->formula->slot_count + game->state_count + 1,
                             sizeof *frame)
            : NULL;
    if (frame) {
        memcpy(frame, state, game->state_count * sizeof *frame);
        frame[game->state_count].integer = turn;
        collect_keys(rewriter, claim->formula->root, frame);
    }
    return !task_failed(rewriter->task);
}

Flow likely_moves(Machine *machine, const Claim *claim, const Value *state, int turn, Value total,
                  MoveVisitor visit, void *data) {
    const Game *game = machine_game(machine);
    Rewriter rewriter = {machine, game->task, .arena = {.task = game->task}};
    Flow flow = flow_if(gather(&rewriter, claim, state, turn, total));
    for (int i = 0; flow == FLOW_CONTINUE && i < 2 * game->move_count; i++) {
        MoveRule rule;
        flow = rewrite(&rewriter, &game->moves[i % game->move_count], i >= game->move_count, &rule)
                   ? machine_rule_moves(machine, &rule, state, turn, visit, data)
                   : FLOW_FAILED;
    }
    VECTOR_FREE(&rewriter.guesses);
    arena_free(&rewriter.arena);
    return flow;
}
