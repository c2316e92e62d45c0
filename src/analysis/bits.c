#include "analysis/bits.h"

// The E of `1 << E` or `2**E`, or NULL.
static const Node *exponent_of(const Node *node) {
    bool is_power =
        (node_applies(node, OPERATION_SHIFT_LEFT) && node_is_integer(node->children[0], 1)) ||
        (node_applies(node, OPERATION_POWER) && node_is_integer(node->children[0], 2));
    return is_power ? node->children[1] : NULL;
}

// Whether a node is 0 exactly where one bit is clear. `is_unit` tells that it is otherwise 1.
static bool extracts_bit(const Node *node, BitTest *test, bool *is_unit) {
    bool masks = node_applies(node, OPERATION_BIT_AND);
    for (int i = 0; i < (masks ? 2 : node_applies(node, OPERATION_REMAINDER)); i++) {
        const Node *value = node->children[i];
        const Node *other = node->children[1 - i];
        *is_unit = node_is_integer(other, masks ? 1 : 2);
        if (*is_unit && node_applies(value, OPERATION_SHIFT_RIGHT)) {
            *test = (BitTest){.mask = value->children[0], .place = value->children[1]};
        } else if (*is_unit && node_applies(value, OPERATION_DIVIDE)) {
            *test = (BitTest){.mask = value->children[0], .place = exponent_of(value->children[1])};
        } else {
            *test = (BitTest){.mask = value, .place = masks ? exponent_of(other) : NULL};
        }
        if (test->place && test->place->kind == NODE_VARIABLE &&
            test->mask->kind == NODE_VARIABLE) {
            return test->place->variable != test->mask->variable;
        }
    }
    return false;
}

bool node_tests_bit(const Node *condition, BitTest *test) {
    if (condition->kind == NODE_NOT) {
        bool tests = node_tests_bit(condition->children[0], test);
        test->is_set = tests && !test->is_set;
        return tests;
    }
    bool is_unit = false;
    if (condition->kind != NODE_COMPARE || !extracts_bit(condition->children[0], test, &is_unit)) {
        return false;
    }
    Operation operation = condition->operation;
    bool with_zero = node_is_integer(condition->children[1], 0);
    test->is_set = (operation == OPERATION_EQUAL) != with_zero;
    return operation <= OPERATION_UNEQUAL
               ? with_zero || (is_unit && node_is_integer(condition->children[1], 1))
               : with_zero && operation == OPERATION_GREATER;
}

// An atom for the bit itself.
static Linear bit_atom(Facts *facts, const Variable *mask, const Variable *place) {
    const Variable *const pair[] = {mask, place};
    return linear_variable(&facts->arena, (int)key_set_add(&facts->atoms, pair, sizeof pair, NULL));
}

void facts_assume_bits(Facts *facts, const Node *condition, bool holds) {
    BitTest test = {0};
    if (node_tests_bit(condition, &test)) {
        Linear bit = bit_atom(facts, test.mask->variable, test.place->variable);
        bool is_set = test.is_set == holds;
        facts_add(facts, is_set ? (Linear){0} : bit, is_set, is_set ? bit : (Linear){0});
    } else if (condition->kind == NODE_NOT || condition->kind == (holds ? NODE_AND : NODE_OR)) {
        for (int i = 0; i < condition->count; i++) {
            facts_assume_bits(facts, condition->children[i],
                              holds != (condition->kind == NODE_NOT));
        }
    }
}

// Whether `power` is a bit that is known to be set in `mask`, or known to be clear.
static bool has_bit(Facts *facts, const Node *mask, const Node *power, bool is_set) {
    const Node *place = exponent_of(power);
    if (!place || place->kind != NODE_VARIABLE || mask->kind != NODE_VARIABLE) {
        return false;
    }
    Linear bit = bit_atom(facts, mask->variable, place->variable);
    return facts_show(facts, is_set ? (Linear){0} : bit, is_set, is_set ? bit : (Linear){0});
}

bool facts_show_nested_bits(Facts *facts, const Node *node, const Variable *mask, bool sets) {
    if (node->kind != NODE_BINARY) {
        return node->kind == NODE_VARIABLE && node->variable == mask;
    }
    const Node *left = node->children[0];
    const Node *right = node->children[1];
    if (node_applies(node, sets ? OPERATION_BIT_OR : OPERATION_BIT_AND)) {
        return facts_show_nested_bits(facts, left, mask, sets) ||
               facts_show_nested_bits(facts, right, mask, sets);
    }
    return (node_applies(node, OPERATION_BIT_XOR) ||
            node_applies(node, sets ? OPERATION_ADD : OPERATION_SUBTRACT)) &&
           left->kind == NODE_VARIABLE && left->variable == mask &&
           has_bit(facts, left, right, !sets);
}

// `mask` is one operand of `&`, `|` or `^`.
static void bound_by_operand(Facts *facts, Operation operation, const Node *mask, const Node *other,
                             Linear atom) {
    Linear own = facts_linear(facts, mask);
    if (!facts_show(facts, (Linear){0}, 0, own)) {
        return;
    }
    if (operation == OPERATION_BIT_AND) {
        bool clears = other->kind == NODE_UNARY && other->operation == OPERATION_INVERT &&
                      has_bit(facts, mask, other->children[0], true);
        facts_add(facts, (Linear){0}, 0, atom);
        facts_add(facts, atom, clears, own);
    } else if (has_bit(facts, mask, other, false)) {
        facts_add(facts, own, 1, atom);
    } else if (operation == OPERATION_BIT_XOR && has_bit(facts, mask, other, true)) {
        facts_add(facts, (Linear){0}, 0, atom);
        facts_add(facts, atom, 1, own);
    } else if (operation == OPERATION_BIT_OR && bounds_of(&facts->analyser, other).low >= 0) {
        facts_add(facts, own, 0, atom);
    }
}

// A state variable whose domain ends below 2**E has at most E bits.
static void bound_bit_count(Facts *facts, const Node *mask, Linear atom) {
    const Game *game = facts->analyser.game;
    if (mask->kind != NODE_VARIABLE || mask->variable->kind != VARIABLE_STATE) {
        return;
    }
    const Node *high = game->state[mask->variable->slot].domain.items.high;
    const Node *bits =
        high && node_applies(high, OPERATION_SUBTRACT) && node_is_integer(high->children[1], 1)
            ? exponent_of(high->children[0])
            : NULL;
    if (bits && facts_show(facts, (Linear){0}, 0, facts_linear(facts, mask))) {
        facts_add(facts, atom, 0, facts_linear(facts, bits));
    }
}

void facts_bound_bits(Facts *facts, const Node *node, Linear atom) {
    if (node_calls(node, BUILTIN_POPCOUNT) || node_calls(node, BUILTIN_BIT_LENGTH)) {
        bound_bit_count(facts, node->children[0], atom);
    } else if (node->kind == NODE_BINARY && node->operation >= OPERATION_BIT_AND &&
               node->operation <= OPERATION_BIT_XOR) {
        for (int i = 0; i < 2; i++) {
            bound_by_operand(facts, node->operation, node->children[i], node->children[1 - i],
                             atom);
        }
    }
}
