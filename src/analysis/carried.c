// Finds the running totals that a bit mask or a list decides, such as the sum of the items that it
// marks.
#include "analysis/bits.h"
#include "analysis/list_changes.h"
#include "analysis/order.h"
#include "analysis/packing.h"

static bool is_beyond_place(const Node *node, const void *place) {
    return node->kind == NODE_VARIABLE && node->variable != place &&
           node->variable->kind != VARIABLE_PARAMETER;
}

// Whether the order in which a node's operation takes its terms does not matter.
static bool commutes(const Node *node) {
    return node->kind == NODE_BINARY
               ? node->operation <= OPERATION_MULTIPLY ||
                     (node->operation >= OPERATION_BIT_AND && node->operation <= OPERATION_BIT_XOR)
               : node->count == 2 &&
                     (node_calls(node, BUILTIN_MIN) || node_calls(node, BUILTIN_MAX) ||
                      node_calls(node, BUILTIN_GCD));
}

// Whether a node is like `total + a[i]` or `(total * i) % K`, for the place i of a bit.
static bool accumulates(const Node *node, const Variable *total, const Variable *place) {
    if (node_applies(node, OPERATION_REMAINDER) &&
        !node_any(node->children[1], is_beyond_place, NULL) &&
        node->children[0]->kind == NODE_BINARY &&
        node->children[0]->operation <= OPERATION_MULTIPLY) {
        node = node->children[0];
    }
    if (!commutes(node)) {
        return false;
    }
    bool is_first = node_is_variable(node->children[0], total);
    return (is_first || (node_is_variable(node->children[1], total) &&
                         !node_applies(node, OPERATION_SUBTRACT))) &&
           !node_any(node->children[is_first], is_beyond_place, place);
}

// The rules must all update the total in one way: they are one statement, or ignore the place.
static bool is_carried(const Game *game, int total, int mask) {
    const MoveRule *first = &game->moves[0];
    bool is = true;
    for (int i = 0; is && i < game->move_count; i++) {
        const MoveRule *rule = &game->moves[i];
        const Node *flip = rule->state ? rule->state[mask] : NULL;
        BitPlace place;
        is =
            flip && flip->kind == NODE_BINARY && !node_applies(flip, OPERATION_BIT_AND) &&
            node_is_variable(flip->children[0], &game->state[mask].variable) &&
            node_is_bit(flip->children[1], &place) && place.node->kind == NODE_VARIABLE &&
            accumulates(rule->state[total], &game->state[total].variable, place.node->variable) &&
            ((rule->place.line == first->place.line && rule->place.column == first->place.column) ||
             node_equal(rule->state[total], first->state[total]));
    }
    return is;
}

unsigned order_find_carried(const Game *game, unsigned masks) {
    unsigned carried = 0;
    for (int mask = 0; game->move_count > 0 && !carried && mask < game->state_count; mask++) {
        for (int total = 0; masks >> mask & 1 && total < game->state_count; total++) {
            carried |= (unsigned)(total != mask && is_carried(game, total, mask)) << total;
        }
    }
    return carried;
}

// The x of `x != y` or `y != x`, given y. NULL for any other condition.
static const Node *other_side(const Node *test, const Node *side) {
    bool is_unequal = test->kind == NODE_COMPARE && test->operation == OPERATION_UNEQUAL;
    int own = is_unequal && node_equal(test->children[1], side);
    return is_unequal && node_equal(test->children[own], side) ? test->children[!own] : NULL;
}

// The one item by which the next list differs from this one, or NULL where that is not evident.
static const Node *moved_item(const MoveRule *rule, const Node *next, const Variable *list) {
    next = node_calls(next, BUILTIN_SORTED) ? next->children[0] : next;
    const Node *const *parts = next->children;
    if (next->kind == NODE_CONCATENATE && node_is_variable(parts[0], list)) {
        return parts[1]->kind == NODE_LIST && parts[1]->count == 1 ? parts[1]->children[0] : NULL;
    }
    if (filtered_sequence(next) && node_is_variable(filtered_sequence(next), list)) {
        return next->count == 3 && parts[2]->kind == NODE_IF
                   ? other_side(parts[2]->children[0], parts[0])
                   : NULL;
    }
    if (!node_calls(next, BUILTIN_DROP) || !node_is_variable(parts[0], list)) {
        return NULL;
    }
    if (node_calls(parts[1], BUILTIN_INDEX) && node_is_variable(parts[1]->children[0], list)) {
        return parts[1]->children[1];
    }
    for (int i = 0; i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        const Node *index = NULL;
        const Node *walked = clause->kind == NODE_FOR ? list_with_indexes(clause, &index) : NULL;
        if (walked && node_is_variable(walked, list) && index != clause->children[0] &&
            node_equal(index, parts[1])) {
            return clause->children[0]->children[1];
        }
    }
    return NULL;
}

unsigned list_totals_find(const Game *game, const Packing *packing) {
    const MoveRule *rule = game->moves;
    if (game->move_count != 1 || !rule->state || game->state_count > MOST_AXES ||
        __builtin_popcountll(packing->variables) != 1) {
        return 0;
    }
    int list = __builtin_ctzll(packing->variables);
    const Node *item = moved_item(rule, rule->state[list], &game->state[list].variable);
    unsigned totals = 0;
    for (int i = 0; item && item->kind == NODE_VARIABLE && i < game->state_count; i++) {
        totals |= (unsigned)(item->variable->kind == VARIABLE_LOCAL &&
                             accumulates(rule->state[i], &game->state[i].variable, item->variable))
                  << i;
    }
    return totals;
}
