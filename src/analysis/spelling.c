#include "analysis/spelling.h"

bool node_lists_integers(const Node *node) {
    bool lists = node->kind == NODE_LIST && node->count > 0;
    for (int i = 0; lists && i < node->count; i++) {
        lists = node->children[i]->kind == NODE_INTEGER;
    }
    return lists;
}

bool split_is_spelled_out(const Game *game, const MoveRule *rule) {
    bool spelled = rule->parts->kind == NODE_LIST;
    for (int i = 0; spelled && game->state_count > 1 && i < rule->parts->count; i++) {
        const Node *part = rule->parts->children[i];
        spelled = part->kind == NODE_LIST && part->count == game->state_count;
    }
    return spelled;
}

void condition_inequalities(const Node *condition, bool holds,
                            void (*visit)(void *data, Inequality inequality), void *data) {
    const Node *const *sides = condition->children;
    if (condition->kind == NODE_NOT || condition->kind == (holds ? NODE_AND : NODE_OR)) {
        for (int i = 0; i < condition->count; i++) {
            condition_inequalities(sides[i], holds != (condition->kind == NODE_NOT), visit, data);
        }
    }
    if (condition->kind != NODE_COMPARE || !type_is_number(sides[0]->type) ||
        !type_is_number(sides[1]->type)) {
        return;
    }
    Operation operation = condition->operation;
    if (operation >= OPERATION_LESS) {
        bool swapped = (operation >= OPERATION_GREATER) == holds;
        bool strict = (operation == OPERATION_LESS || operation == OPERATION_GREATER) == holds;
        visit(data, (Inequality){sides[swapped], strict, sides[!swapped], false});
        return;
    }
    bool is_unequal = (operation == OPERATION_EQUAL) != holds;
    visit(data, (Inequality){sides[0], is_unequal, sides[1], is_unequal});
    visit(data, (Inequality){sides[1], is_unequal, sides[0], is_unequal});
}

const Node *const *move_target(const Game *game, const MoveRule *rule, int part) {
    if (!rule->parts) {
        return rule->state;
    }
    return game->state_count > 1 ? rule->parts->children[part]->children
                                 : &rule->parts->children[part];
}
