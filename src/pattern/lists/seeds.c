// Seeds the grammar with what the rules already say. A rule for a game tends to be made of the
// game's own parts: a game that ends when `xor(a) == 1` has a rule about `xor(a) ^ 1`.
#include "pattern/lists/grammar.h"

enum {
    HEAVIEST_SEED = 40, // nodes; a larger part is a rule of play, not a feature of a position
    MOST_SEEDS = 60,
    MOST_ROOTS = 2 * MOST_COLUMNS,
    MOST_LOOPS = 32,
};

// A sequence that a rule is about: a variable, or a part of the opening position.
typedef struct {
    const Node *expression;
    const Type *type;
} Root;

typedef struct {
    Vocabulary *vocabulary;
    const Layout *layout;
    Arena *arena;
    int root_count;
    Root roots[MOST_ROOTS];
    int loop_count;
    const Node *loops[MOST_LOOPS]; // the `for` clauses of the statement that is being read
    int seed_count;
    KeySet seen;
    bool for_opponent; // `turn` is read as the player who is not to move
    // While a part is untyped: what to write for its unknown.
    const Node *unknown;
    const Node *stand_in;
} Seeder;

// What a part of the rules depends on besides the position.
typedef struct {
    const Seeder *seeder;
    const Node *part;
    const Node *first; // a local variable, or an item such as `a[i]`; NULL where there is none
    bool has_others;
} Unknowns;

// A variable that has no value in a formula.
static bool is_unbound(const Node *node, const void *data) {
    const Unknowns *unknowns = data;
    const Layout *layout = unknowns->seeder->layout;
    if (node->kind != NODE_VARIABLE || node->variable->kind == VARIABLE_PARAMETER) {
        return false;
    }
    return node->variable->kind == VARIABLE_LOCAL ? !node_binds(unknowns->part, node->variable)
                                                  : layout->is_input && !layout->opening;
}

static bool is_item(const Node *node) {
    return node->kind == NODE_INDEX && node->children[0]->kind == NODE_VARIABLE;
}

static void find_unknowns(Unknowns *unknowns, const Node *node) {
    if (is_item(node) || is_unbound(node, unknowns)) {
        unknowns->has_others |= unknowns->first && !node_equal(unknowns->first, node);
        unknowns->first = node;
        return;
    }
    for (int i = 0; i < node->count; i++) {
        find_unknowns(unknowns, node->children[i]);
    }
}

static const Node *opponent(const Seeder *seeder) {
    const Layout *layout = seeder->layout;
    const Node *turn = layout->opening ? layout->opening[layout->game->state_count]
                                       : expression_name(seeder->arena, "turn");
    return turn && turn->kind == NODE_INTEGER ? expression_integer(seeder->arena, 1 - turn->integer)
                                              : EXPRESSION(seeder->arena, "1 - A", turn);
}

static const Node *replace(void *data, const Node *node) {
    const Seeder *seeder = data;
    if (seeder->unknown && node_equal(node, seeder->unknown)) {
        return seeder->stand_in;
    }
    if (node->kind != NODE_VARIABLE) {
        return NULL;
    }
    if (node->variable->kind == VARIABLE_TURN && seeder->for_opponent) {
        return opponent(seeder);
    }
    bool is_position =
        node->variable->kind == VARIABLE_STATE || node->variable->kind == VARIABLE_TURN;
    return is_position && seeder->layout->opening ? seeder->layout->opening[node->variable->slot]
                                                  : NULL;
}

static const Node *untype(Seeder *seeder, const Node *node, const Node *unknown,
                          const Node *stand_in) {
    seeder->unknown = unknown;
    seeder->stand_in = stand_in;
    return expression_untype(seeder->arena, node, replace, seeder);
}

// Types an expression that was not offered before, and that is fit for a formula.
static bool admit(Seeder *seeder, const Node *expression, Formula *formula) {
    Text text = {.task = seeder->arena->task};
    expression_print(&text, expression);
    bool is_new = false;
    if (expression && !text.failed && seeder->seed_count < MOST_SEEDS) {
        key_set_add(&seeder->seen, text.bytes, text.length, &is_new);
    }
    text_free(&text);
    bool is_fit = is_new && type_expression(seeder->vocabulary, expression, formula) &&
                  columns_used(seeder->layout, formula->root) &&
                  takes_linear_time(seeder->layout->game, formula->root);
    seeder->seed_count += is_fit;
    return is_fit;
}

// A number or a sequence that depends on the position alone.
static void offer_whole(Seeder *seeder, const Node *expression) {
    Formula formula;
    if (!admit(seeder, expression, &formula)) {
        return;
    }
    const Node *root = formula.root;
    if (type_is_sequence(root->type)) {
        add_sequence(seeder->vocabulary, 1, expression, root);
        // What can be said of the divisors is mostly said more briefly of the prime factors.
        if (node_calls(root, BUILTIN_DIVISORS)) {
            add_leaf(seeder->vocabulary, 1,
                     EXPRESSION(seeder->arena, "factors(A)", expression->children[0]));
        }
        return;
    }
    bool is_aggregate = node_has_sequence(root);
    vocabulary_add(seeder->vocabulary, 1 + !is_aggregate + (root->type == &type_boolean),
                   expression);
    if (is_aggregate && root->type == &type_integer && !node_calls(root, BUILTIN_LEN)) {
        add_operand(seeder->vocabulary, 0, expression, ROLE_VALUE);
    }
}

static void offer_list(Seeder *seeder, int cost, const Node *item, const Node *target,
                       const Node *source) {
    const Node *list = EXPRESSION_NODE(seeder->arena, NODE_COMPREHENSION, item,
                                       EXPRESSION_NODE(seeder->arena, NODE_FOR, target, source));
    Formula formula;
    if (admit(seeder, list, &formula)) {
        add_leaf(seeder->vocabulary, cost, list);
    }
}

static bool is_literal(const Node *node) {
    return node->kind == NODE_INTEGER || node->kind == NODE_OMITTED;
}

// Whether a part is useless as a seed, since it tells nothing or the grammars make it anyway: `n -
// 1`, `x > 0`, `len(a)`, `a[1:]`.
static bool is_trivial(const Node *node) {
    const Node *const *parts = node->children;
    switch (node->kind) {
    case NODE_BINARY:
        return node->weight == 3 && node->operation <= OPERATION_SUBTRACT &&
               (is_literal(parts[0]) || is_literal(parts[1]));
    case NODE_COMPARE:
        return node->weight == 3 && parts[0]->type != &type_string;
    case NODE_SLICE:
        return parts[0]->kind == NODE_VARIABLE && is_literal(parts[1]) && is_literal(parts[2]);
    case NODE_BUILTIN:
        return node->builtin == BUILTIN_ENUMERATE || node->builtin == BUILTIN_ZIP ||
               node->builtin == BUILTIN_ORD ||
               (node->builtin == BUILTIN_LEN && parts[0]->kind == NODE_VARIABLE &&
                parts[0]->variable->kind != VARIABLE_LOCAL);
    case NODE_NOT:
    case NODE_UNARY:
    case NODE_RANGE:
    case NODE_LIST:
        return true;
    default:
        return node->count == 0 && node->kind != NODE_HELPER;
    }
}

// How far two aggregates that the rules compare are from being equal.
static void offer_distance(Seeder *seeder, const Node *comparison) {
    const Node *left = comparison->children[0];
    const Node *right = comparison->children[1];
    bool is_zero = node_is_integer(right, 0);
    if (left->type == &type_integer && node_has_sequence(comparison) && !is_zero &&
        !is_item(left) && !node_calls(left, BUILTIN_LEN)) {
        offer_whole(seeder, expression_operation(seeder->arena, untype(seeder, left, NULL, NULL),
                                                 node_calls(left, BUILTIN_XOR) ? OPERATION_BIT_XOR
                                                                               : OPERATION_SUBTRACT,
                                                 untype(seeder, right, NULL, NULL)));
    }
}

// Whether a variable runs over a range, and so is a place or an amount and not an item.
static bool is_counter(const Seeder *seeder, const Node *unknown) {
    for (int i = 0; unknown->kind == NODE_VARIABLE && i < seeder->loop_count; i++) {
        const Node *target = seeder->loops[i]->children[0];
        const Node *source = seeder->loops[i]->children[1];
        if (node_calls(source, BUILTIN_ENUMERATE) && target->count == 2
                ? node_uses(target->children[0], unknown->variable)
                : (source->kind == NODE_RANGE || node_row(source)->group == CLASS_FAMILY) &&
                      node_uses(target, unknown->variable)) {
            return true;
        }
    }
    return false;
}

// A part with one unknown is applied to each root of that type, and to the items of the others:
// `s[0] in "89"` gives `[x in "89" for x in s]`.
static void apply_to_roots(Seeder *seeder, const Node *part, const Node *unknown) {
    const Node *name = vocabulary_fresh_name(seeder->vocabulary, "x");
    for (int i = 0; i < seeder->root_count && !is_counter(seeder, unknown); i++) {
        const Root *root = &seeder->roots[i];
        if (root->type == unknown->type && !is_item(unknown)) {
            offer_whole(seeder, untype(seeder, part, unknown, root->expression));
        }
        const Type *item = root->type == &type_string ? root->type : root->type->items[0];
        if (item == unknown->type && type_is_number(part->type) && name) {
            const Node *rest = untype(seeder, part, unknown, expression_integer(seeder->arena, 0));
            const Node *own = expression_mentions(rest, name->name)
                                  ? vocabulary_fresh_name(seeder->vocabulary, "item")
                                  : name;
            offer_list(seeder, 0, untype(seeder, part, unknown, own), own, root->expression);
        }
    }
}

typedef struct {
    const Unknowns *unknowns;
    const Node *target;
} Binding;

static bool is_unbound_by(const Node *node, const void *data) {
    const Binding *binding = data;
    return is_unbound(node, binding->unknowns) && !node_uses(binding->target, node->variable);
}

// A part whose unknowns all come from one loop is listed over that loop: `s[i - 1] != s[i + 1]`
// gives `[s[i - 1] != s[i + 1] for i in 1..len(s) - 2]`.
static void apply_to_loop(Seeder *seeder, const Unknowns *unknowns) {
    for (int i = 0; i < seeder->loop_count; i++) {
        const Node *const *loop = seeder->loops[i]->children;
        if (!node_any(unknowns->part, is_unbound_by, &(Binding){unknowns, loop[0]})) {
            offer_list(seeder, 1, untype(seeder, unknowns->part, NULL, NULL),
                       untype(seeder, loop[0], NULL, NULL), untype(seeder, loop[1], NULL, NULL));
        }
    }
}

// A word such as "ab" that the rules mention may be what is counted.
static void offer_word_counts(Seeder *seeder, const Node *word) {
    for (int i = 0; i < seeder->root_count; i++) {
        if (seeder->roots[i].type == &type_string) {
            ADD_WORD(seeder->vocabulary, 2, "count(A, B)", seeder->roots[i].expression, word);
        }
    }
}

// Whether a condition joins one on its unknown with one on the position, which is no test of items.
static bool mixes_conditions(const Seeder *seeder, const Node *part) {
    bool mixes = false;
    for (int i = 0; (part->kind == NODE_AND || part->kind == NODE_OR) && i < part->count; i++) {
        Unknowns unknowns = {seeder, part, NULL, false};
        find_unknowns(&unknowns, part->children[i]);
        mixes |= !unknowns.first;
    }
    return mixes;
}

static void offer_part(Seeder *seeder, const Node *part) {
    Unknowns unknowns = {seeder, part, NULL, false};
    find_unknowns(&unknowns, part);
    if (!node_any(part, is_unbound, &unknowns)) {
        bool is_threshold = part->kind == NODE_COMPARE && part->children[1]->kind == NODE_INTEGER;
        if (!is_item(part) && !is_threshold) {
            offer_whole(seeder, untype(seeder, part, NULL, NULL));
        }
        if (part->kind == NODE_COMPARE) {
            offer_distance(seeder, part);
        }
    } else if (type_is_number(part->type) && seeder->root_count > 0 &&
               (unknowns.has_others || node_has_sequence(part))) {
        apply_to_loop(seeder, &unknowns);
    }
    if (unknowns.first && unknowns.first != part && !unknowns.has_others &&
        !mixes_conditions(seeder, part)) {
        apply_to_roots(seeder, part, unknowns.first);
    }
}

static void note_loop(Seeder *seeder, const Node *node) {
    if (node->kind == NODE_FOR && seeder->loop_count < MOST_LOOPS) {
        seeder->loops[seeder->loop_count++] = node;
    }
}

// Offers the parts of an expression or clause, the smallest first.
static void read_parts(Seeder *seeder, const Node *node) {
    enum { LONGEST_WORD = 4 };
    if (!node || seeder->seed_count >= MOST_SEEDS || !task_charge(seeder->arena->task, 1)) {
        return;
    }
    int outer = seeder->loop_count;
    for (int i = 0; i < node->count; i++) {
        note_loop(seeder, node->children[i]);
    }
    for (int i = node->kind == NODE_FOR || node->kind == NODE_LET; i < node->count; i++) {
        read_parts(seeder, node->children[i]);
    }
    seeder->loop_count = outer;
    if (node->kind == NODE_STRING && node->string.list->length > 1 &&
        node->string.list->length <= LONGEST_WORD) {
        offer_word_counts(seeder, node);
    } else if (node->type && node->weight <= HEAVIEST_SEED && !is_trivial(node)) {
        offer_part(seeder, node);
    }
}

static void read_move(Seeder *seeder, const MoveRule *move) {
    for (int i = 0; i < move->clauses.count; i++) {
        read_parts(seeder, move->clauses.items[i]);
        note_loop(seeder, move->clauses.items[i]);
    }
    read_parts(seeder, move->score);
    for (int i = 0; move->state && i < seeder->layout->game->state_count; i++) {
        if (seeder->root_count > 0) {
            read_parts(seeder, move->state[i]);
        }
    }
    seeder->loop_count = 0;
}

static void read_rules(Seeder *seeder) {
    const Game *game = seeder->layout->game;
    for (int i = 0; i < game->ending_count; i++) {
        read_parts(seeder, game->endings[i].condition);
        read_parts(seeder, game->endings[i].payoff);
    }
    read_parts(seeder, game->final_payoff);
    for (int i = 0; i < game->move_count; i++) {
        read_move(seeder, &game->moves[i]);
    }
    for (int i = 0; game->canon && i < game->state_count; i++) {
        read_parts(seeder, game->canon[i]);
    }
    for (int64_t i = 0, count = game->helpers.count; i < count; i++) {
        if (game->helpers.items[i]->in_rules && !game->helpers.items[i]->is_derived) {
            read_parts(seeder, game->helpers.items[i]->body);
        }
    }
}

// A hint is the user's own idea, so it is as cheap as a variable, however long it takes.
static void read_hints(Seeder *seeder) {
    const Game *game = seeder->layout->game;
    for (int i = 0; i < game->hint_count; i++) {
        const Node *hint = game->hints[i];
        if (!node_any(hint, is_unbound, &(Unknowns){seeder, hint, NULL, false})) {
            add_favourite(seeder->vocabulary, untype(seeder, hint, NULL, NULL));
        }
    }
}

// Whether a list is like `[v for v in 1..N]` or `[0] * N`, which says no more than its bounds.
static bool is_regular(const Node *list) {
    return list->kind == NODE_COMPREHENSION
               ? list->count == 2 && list->children[0]->kind == NODE_VARIABLE &&
                     is_regular(list->children[1]->children[1])
               : list->kind == NODE_RANGE || list->kind == NODE_REPEAT;
}

static void add_root(Seeder *seeder, const Node *expression) {
    Formula formula;
    if (seeder->root_count == MOST_ROOTS || !admit(seeder, expression, &formula)) {
        return;
    }
    const Type *type = formula.root->type;
    if (!type_is_sequence(type)) {
        vocabulary_add(seeder->vocabulary, 1, expression);
        return;
    }
    if (is_regular(formula.root)) {
        return;
    }
    add_sequence(seeder->vocabulary, 0, expression, formula.root);
    for (int i = 0; i < seeder->root_count; i++) {
        const Node *other = seeder->roots[i].expression;
        if (seeder->roots[i].type == type) {
            ADD_WORD(seeder->vocabulary, 2, "A == B", other, expression);
            ADD_WORD(seeder->vocabulary, 2, "len(distinct(A + B))", other, expression);
            ADD_WORD(seeder->vocabulary, 3, "sorted(A) == sorted(B)", other, expression);
            add_leaf(seeder->vocabulary, 1, EXPRESSION(seeder->arena, "A + B", other, expression));
        }
    }
    if (type->kind != TYPE_TUPLE) {
        seeder->roots[seeder->root_count++] = (Root){expression, type};
    }
}

void add_seeds(Vocabulary *vocabulary) {
    const Layout *layout = vocabulary->layout;
    Seeder seeder = {vocabulary, layout, &vocabulary->arena,
                     .seen = {.task = vocabulary->arena.task}};
    for (int column = 0; column < layout->width - 1; column++) {
        if (layout_declaration(layout, column)->domain.depth > 0) {
            add_root(&seeder, vocabulary_variable(vocabulary, column));
        }
    }
    for (int i = 0; layout->opening && i < layout->game->state_count; i++) {
        // A few things in brackets, such as `[A]`, say no more than the things do.
        if (layout->opening[i]->kind != NODE_LIST) {
            add_root(&seeder, layout->opening[i]);
        }
    }
    read_hints(&seeder);
    read_rules(&seeder);
    seeder.for_opponent = layout->game->partizan;
    if (seeder.for_opponent) {
        read_rules(&seeder);
    }
    key_set_free(&seeder.seen);
}
