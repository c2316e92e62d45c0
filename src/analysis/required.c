// What a `require` says of each item of a list, for a loop over that list. After
// `require all(u < w for u, w in edges)`, a move `for a, b in edges` knows that a < b.
#include "analysis/required.h"

typedef struct {
    Facts *facts;
    const Node *from; // the target of the requirement's loop
    const Node *to;   // that of the other loop
} Renaming;

// Other nodes become atoms, which would stand for the requirement's own variables.
static Linear renamed_form(const Renaming *renaming, const Node *node) {
    Facts *facts = renaming->facts;
    for (int i = 0; i < renaming->from->count; i++) {
        const Node *name = renaming->from->children[i];
        if (name->kind == NODE_VARIABLE && node_is_variable(node, name->variable)) {
            const Node *own = renaming->to->children[i];
            return own->kind == NODE_VARIABLE ? facts_linear(facts, own) : NOT_LINEAR;
        }
    }
    if (node->kind == NODE_BINARY && node->operation <= OPERATION_SUBTRACT) {
        return facts_sum(facts, renamed_form(renaming, node->children[0]),
                         node->operation == OPERATION_ADD ? 1 : -1,
                         renamed_form(renaming, node->children[1]));
    }
    bool is_fixed = node->kind == NODE_INTEGER ||
                    (node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER);
    return is_fixed ? facts_linear(facts, node) : NOT_LINEAR;
}

static void add_renamed(void *data, Inequality known) {
    const Renaming *renaming = data;
    if (!known.is_unequal) {
        facts_add(renaming->facts, renamed_form(renaming, known.low), known.gap,
                  renamed_form(renaming, known.high));
    }
}

static void assume_condition(Facts *facts, const Node *condition, const Node *loop) {
    for (int i = 0; condition->kind == NODE_AND && i < condition->count; i++) {
        assume_condition(facts, condition->children[i], loop);
    }
    const Node *tests = node_calls(condition, BUILTIN_ALL) ? condition->children[0] : NULL;
    const Node *own =
        tests && tests->kind == NODE_COMPREHENSION && tests->count == 2 ? tests->children[1] : NULL;
    if (own && own->kind == NODE_FOR && own->children[0]->count == loop->children[0]->count &&
        node_equal(own->children[1], loop->children[1])) {
        condition_inequalities(tests->children[0], true, add_renamed,
                               &(Renaming){facts, own->children[0], loop->children[0]});
    }
}

void facts_assume_required(Facts *facts, Clauses clauses) {
    const Game *game = facts->analyser.game;
    for (int i = 0; i < clauses.count; i++) {
        for (int j = 0; clauses.items[i]->kind == NODE_FOR && j < game->requirement_count; j++) {
            assume_condition(facts, game->requirements[j].condition, clauses.items[i]);
        }
    }
}
