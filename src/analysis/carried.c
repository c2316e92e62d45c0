// Finds the running totals that a bit mask decides, such as the sum of the items that it marks.
#include "analysis/bits.h"
#include "analysis/order.h"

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
