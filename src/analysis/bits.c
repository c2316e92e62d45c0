#include "analysis/bits.h"

enum { HEAVIEST_PLACE = 16 }; // in nodes, of a place or a submask

// The body of the helper that a node calls, or NULL.
static const Node *called_body(const Node *node) {
    return node->kind == NODE_HELPER && !node->helper->recursive ? node->helper->body : NULL;
}

// What a call gives for a variable of its helper's body.
static const Node *passed_for(const Node *call, const Node *variable) {
    for (int i = 0; i < call->count; i++) {
        if (variable->variable == &call->helper->arguments[i]) {
            return call->children[i];
        }
    }
    return variable;
}

// Adds a node like `i - 1` to a place that has only an offset so far.
static bool read_place(const Node *node, BitPlace *place) {
    bool adds = node_applies(node, OPERATION_ADD);
    const Node *shift = adds || node_applies(node, OPERATION_SUBTRACT) ? node->children[1] : NULL;
    if (shift && shift->kind == NODE_INTEGER && shift->integer >= 0 && shift->integer < 64) {
        place->offset += adds ? shift->integer : -shift->integer;
        return read_place(node->children[0], place);
    }
    place->node = node;
    return node->weight <= HEAVIEST_PLACE;
}

// The E of `1 << E` or `2**E`, or NULL.
static const Node *exponent_of(const Node *node) {
    bool is_power =
        (node_applies(node, OPERATION_SHIFT_LEFT) && node_is_integer(node->children[0], 1)) ||
        (node_applies(node, OPERATION_POWER) && node_is_integer(node->children[0], 2));
    return is_power ? node->children[1] : NULL;
}

bool node_is_bit(const Node *node, BitPlace *place) {
    const Node *body = called_body(node);
    *place = (BitPlace){0};
    return body ? node_is_bit(body, place) && place->node->kind == NODE_VARIABLE &&
                      read_place(passed_for(node, place->node), place)
                : exponent_of(node) && read_place(exponent_of(node), place);
}

// Turns a test in the body of a helper into one of a call's arguments.
static bool leave_call(const Node *call, BitTest *test) {
    test->mask = passed_for(call, test->mask);
    return test->place.node->kind == NODE_VARIABLE && test->mask->kind == NODE_VARIABLE &&
           read_place(passed_for(call, test->place.node), &test->place);
}

// Whether a node is 0 exactly where one bit is clear. `is_unit` tells that it is otherwise 1.
static bool extracts_bit(const Node *node, BitTest *test, bool *is_unit) {
    if (called_body(node)) {
        return extracts_bit(called_body(node), test, is_unit) && leave_call(node, test);
    }
    bool masks = node_applies(node, OPERATION_BIT_AND);
    for (int i = 0; i < (masks ? 2 : node_applies(node, OPERATION_REMAINDER)); i++) {
        const Node *value = node->children[i];
        const Node *other = node->children[1 - i];
        *is_unit = node_is_integer(other, masks ? 1 : 2);
        bool shifts = *is_unit && node_applies(value, OPERATION_SHIFT_RIGHT);
        bool divides = *is_unit && node_applies(value, OPERATION_DIVIDE);
        *test = (BitTest){.mask = shifts || divides ? value->children[0] : value};
        bool has_place = shifts    ? read_place(value->children[1], &test->place)
                         : divides ? node_is_bit(value->children[1], &test->place)
                                   : masks && node_is_bit(other, &test->place);
        if (has_place && test->mask->kind == NODE_VARIABLE) {
            return true;
        }
    }
    return false;
}

bool node_tests_bit(const Node *condition, BitTest *test) {
    if (called_body(condition)) {
        return node_tests_bit(called_body(condition), test) && leave_call(condition, test);
    }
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

bool node_tests_submask(const Node *condition, const Node *submask, BitTest *test) {
    bool negates = condition->kind == NODE_NOT;
    condition = negates ? condition->children[0] : condition;
    if (condition->kind != NODE_COMPARE ||
        condition->operation != (negates ? OPERATION_UNEQUAL : OPERATION_EQUAL)) {
        return false;
    }
    const Node *both = condition->children[0];
    const Node *result = condition->children[1];
    bool unites = node_applies(both, OPERATION_BIT_OR);
    if (!unites && !node_applies(both, OPERATION_BIT_AND)) {
        return false;
    }
    bool is_first = node_equal(both->children[0], submask);
    const Node *mask = both->children[is_first];
    bool inverts = !unites && mask->kind == NODE_UNARY && mask->operation == OPERATION_INVERT;
    test->mask = inverts ? mask->children[0] : mask;
    test->is_set = node_is_integer(result, 0) == inverts;
    return node_equal(both->children[!is_first], submask) && test->mask->kind == NODE_VARIABLE &&
           !node_equal(test->mask, submask) &&
           (unites ? node_is_variable(result, test->mask->variable)
                   : node_is_integer(result, 0) || node_equal(result, submask));
}

// Writes three numbers for each node of a tree, which only equal trees share. Returns their end.
static int64_t *spell_out(const Node *node, int64_t *end) {
    bool has_operation = node->kind >= NODE_UNARY && node->kind <= NODE_COMPARE;
    *end++ = node->kind;
    *end++ = node->count;
    *end++ = has_operation ? node->operation : node->integer;
    for (int i = 0; i < node->count; i++) {
        end = spell_out(node->children[i], end);
    }
    return end;
}

// An atom for the bit itself; or for a place without a node, for the number of bits that are set;
// or without a mask, for the bit's value.
static Linear bit_atom(Facts *facts, const Variable *mask, BitPlace place) {
    int64_t key[2 + 3 * HEAVIEST_PLACE] = {(intptr_t)mask, place.offset};
    size_t count = (place.node ? spell_out(place.node, key + 2) : key + 2) - key;
    return linear_variable(&facts->arena,
                           (int)key_set_add(&facts->atoms, key, count * sizeof *key, NULL));
}

static Linear place_form(Facts *facts, BitPlace place) {
    return facts_scaled(facts, facts_linear(facts, place.node), 1, place.offset);
}

// Only such a node is taken for a place, and only another for a width, so neither leads to itself.
static bool is_of_play(const Node *node) {
    return node_uses_kind(node, VARIABLE_STATE) || node_uses_kind(node, VARIABLE_LOCAL);
}

// For a state variable that is within a domain like `0..2**E - 1`: the E, and the greatest mask.
typedef struct {
    Linear bits;
    Linear full;
} MaskWidth;

static MaskWidth width_of(Facts *facts, const Variable *mask) {
    const Node *high = mask->kind == VARIABLE_STATE
                           ? facts->analyser.game->state[mask->slot].domain.items.high
                           : NULL;
    const Node *bits =
        high && node_applies(high, OPERATION_SUBTRACT) && node_is_integer(high->children[1], 1)
            ? exponent_of(high->children[0])
            : NULL;
    Linear own = facts_atom(facts, mask);
    bits = bits && !is_of_play(bits) ? bits : NULL;
    Linear full = bits ? facts_linear(facts, high) : NOT_LINEAR;
    return bits && facts_show(facts, (Linear){0}, 0, own) && facts_show(facts, own, 0, full)
               ? (MaskWidth){facts_linear(facts, bits), full}
               : (MaskWidth){NOT_LINEAR, NOT_LINEAR};
}

static bool is_within(Facts *facts, BitPlace place, MaskWidth width) {
    Linear form = place_form(facts, place);
    return facts_show(facts, (Linear){0}, 0, form) && facts_show(facts, form, 1, width.bits);
}

static void assume_bit(Facts *facts, BitTest test) {
    const Variable *mask = test.mask->variable;
    Linear bit = bit_atom(facts, mask, test.place);
    Linear count = bit_atom(facts, mask, (BitPlace){0});
    MaskWidth width = width_of(facts, mask);
    if (test.is_set) {
        facts_add(facts, (Linear){0}, 1, bit);
        facts_add(facts, (Linear){0}, 1, count);
    } else {
        facts_add(facts, bit, 0, (Linear){0});
        facts_add(facts, count, 1, is_within(facts, test.place, width) ? width.bits : NOT_LINEAR);
    }
}

// An atom that is positive where all bits of a node are set in a mask, or all are clear.
static Linear submask_atom(Facts *facts, const Variable *mask, const Node *submask, bool is_set) {
    return bit_atom(facts, mask, (BitPlace){submask, INT64_MAX - is_set});
}

static void assume_submask(Facts *facts, const Node *condition, const Node *part) {
    BitTest test = {0};
    if (part->weight <= HEAVIEST_PLACE && node_tests_submask(condition, part, &test)) {
        facts_add(facts, (Linear){0}, 1,
                  submask_atom(facts, test.mask->variable, part, test.is_set));
    }
}

// `m >> i & 3 == 3` is about the submask `3 << i`, and so is `m >> i & 3 == 0`.
static void assume_run(Facts *facts, const Node *condition) {
    bool equates = condition->kind == NODE_COMPARE && condition->operation == OPERATION_EQUAL;
    const Node *both = equates ? condition->children[0] : condition;
    if (!equates || !node_applies(both, OPERATION_BIT_AND) || both->weight > HEAVIEST_PLACE ||
        !node_applies(both->children[0], OPERATION_SHIFT_RIGHT)) {
        return;
    }
    const Node *mask = both->children[0]->children[0];
    const Node *parts[] = {both->children[1], both->children[0]->children[1]};
    Node run = {NODE_BINARY, .count = 2, .children = parts, .operation = OPERATION_SHIFT_LEFT};
    bool is_clear = node_is_integer(condition->children[1], 0);
    if (mask->kind == NODE_VARIABLE && (is_clear || node_equal(condition->children[1], parts[0]))) {
        facts_add(facts, (Linear){0}, 1, submask_atom(facts, mask->variable, &run, !is_clear));
    }
}

void facts_assume_bits(Facts *facts, const Node *condition, bool holds) {
    BitTest test = {0};
    const Node *compared = condition->kind == NODE_NOT ? condition->children[0] : condition;
    for (int i = 0; holds && compared->kind == NODE_COMPARE && i < compared->children[0]->count;
         i++) {
        assume_submask(facts, condition, compared->children[0]->children[i]);
    }
    if (holds) {
        assume_run(facts, condition);
    }
    if (node_tests_bit(condition, &test)) {
        test.is_set = test.is_set == holds;
        assume_bit(facts, test);
    } else if (condition->kind == NODE_NOT || condition->kind == (holds ? NODE_AND : NODE_OR)) {
        for (int i = 0; i < condition->count; i++) {
            facts_assume_bits(facts, condition->children[i],
                              holds != (condition->kind == NODE_NOT));
        }
    }
}

static bool knows_bit(Facts *facts, const Variable *mask, BitPlace place, bool is_set) {
    Linear bit = bit_atom(facts, mask, place);
    return facts_show(facts, is_set ? (Linear){0} : bit, is_set, is_set ? bit : (Linear){0});
}

// Whether `power` is one or more bits that are known to be set in `mask`, or known to be clear. The
// mask may have had other bits flipped, as in `m ^ 1 << i`.
static bool has_bit(Facts *facts, const Node *mask, const Node *power, bool is_set) {
    BitPlace place;
    BitPlace other;
    if (mask->kind == NODE_VARIABLE && power->weight <= HEAVIEST_PLACE &&
        facts_show(facts, (Linear){0}, 1, submask_atom(facts, mask->variable, power, is_set))) {
        return facts_show(facts, (Linear){0}, 1, facts_linear(facts, power));
    }
    if (!node_is_bit(power, &place)) {
        return false;
    }
    if (mask->kind == NODE_VARIABLE) {
        return knows_bit(facts, mask->variable, place, is_set);
    }
    return node_applies(mask, OPERATION_BIT_XOR) && node_is_bit(mask->children[1], &other) &&
           (facts_show(facts, place_form(facts, place), 1, place_form(facts, other)) ||
            facts_show(facts, place_form(facts, other), 1, place_form(facts, place))) &&
           has_bit(facts, mask->children[0], power, is_set);
}

bool facts_show_nested_bits(Facts *facts, const Node *node, const Variable *mask, bool sets) {
    if (node->kind != NODE_BINARY) {
        return node_is_variable(node, mask);
    }
    const Node *left = node->children[0];
    const Node *right = node->children[1];
    if (node_applies(node, sets ? OPERATION_BIT_OR : OPERATION_BIT_AND)) {
        return facts_show_nested_bits(facts, left, mask, sets) ||
               facts_show_nested_bits(facts, right, mask, sets);
    }
    return (node_applies(node, OPERATION_BIT_XOR) ||
            node_applies(node, sets ? OPERATION_ADD : OPERATION_SUBTRACT)) &&
           has_bit(facts, left, right, !sets) && facts_show_nested_bits(facts, left, mask, sets);
}

// Whether a node like `a[v] | 1 << v` has a bit that is known to be set in a mask, or to be clear.
static bool includes_bit(Facts *facts, const Node *mask, const Node *node, bool is_set) {
    if (!node_applies(node, OPERATION_BIT_OR)) {
        return has_bit(facts, mask, node, is_set);
    }
    return includes_bit(facts, mask, node->children[0], is_set) ||
           includes_bit(facts, mask, node->children[1], is_set);
}

// Whether a node like `m & ~a[v] & ~(1 << v)` lacks a bit that is known to be set in a mask.
static bool lacks_bit(Facts *facts, const Node *mask, const Node *node) {
    return node->kind == NODE_UNARY ? node->operation == OPERATION_INVERT &&
                                          includes_bit(facts, mask, node->children[0], true)
                                    : node_applies(node, OPERATION_BIT_AND) &&
                                          (lacks_bit(facts, mask, node->children[0]) ||
                                           lacks_bit(facts, mask, node->children[1]));
}

// `mask` is one operand of `&`, `|` or `^`.
static void bound_by_operand(Facts *facts, Operation operation, const Node *mask, const Node *other,
                             Linear atom) {
    Linear own = facts_linear(facts, mask);
    if (!facts_show(facts, (Linear){0}, 0, own)) {
        return;
    }
    if (operation == OPERATION_BIT_AND) {
        facts_add(facts, (Linear){0}, 0, atom);
        bool clears = other->kind == NODE_UNARY && other->operation == OPERATION_INVERT &&
                      has_bit(facts, mask, other->children[0], true);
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

// The width of the mask that a node like `m | 1 << i | 1 << j` starts from, if it keeps to that.
static MaskWidth kept_width(Facts *facts, const Node *node) {
    BitPlace place;
    if (node->kind == NODE_VARIABLE) {
        return width_of(facts, node->variable);
    }
    if ((node_applies(node, OPERATION_BIT_OR) || node_applies(node, OPERATION_BIT_XOR)) &&
        node_is_bit(node->children[1], &place)) {
        MaskWidth width = kept_width(facts, node->children[0]);
        if (is_within(facts, place, width)) {
            return width;
        }
    }
    return (MaskWidth){NOT_LINEAR, NOT_LINEAR};
}

// A chain of `&` or of `|` that starts from a mask changes it, if it changes one known bit.
static void bound_chain(Facts *facts, const Node *node, Linear atom) {
    const Node *mask = node;
    while (node_applies(mask, node->operation)) {
        mask = mask->children[0];
    }
    if (mask->kind != NODE_VARIABLE ||
        !facts_show(facts, (Linear){0}, 0, facts_linear(facts, mask))) {
        return;
    }
    if (lacks_bit(facts, mask, node)) {
        facts_add(facts, atom, 1, facts_linear(facts, mask));
    } else if (node->operation == OPERATION_BIT_OR && includes_bit(facts, mask, node, false) &&
               facts_show(facts, (Linear){0}, 0, atom)) {
        facts_add(facts, facts_linear(facts, mask), 1, atom);
    }
}

// A bit that is set can be subtracted from a mask, and one that is clear can be added.
static void bound_power(Facts *facts, BitPlace place, Linear atom) {
    const Game *game = facts->analyser.game;
    for (int i = 0; i < game->state_count; i++) {
        const Variable *mask = &game->state[i].variable;
        Linear own = facts_atom(facts, mask);
        if (knows_bit(facts, mask, place, true) && facts_show(facts, (Linear){0}, 0, own)) {
            facts_add(facts, atom, 0, own);
        } else if (knows_bit(facts, mask, place, false)) {
            MaskWidth width = width_of(facts, mask);
            facts_add(facts, facts_sum(facts, own, 1, atom), 0,
                      is_within(facts, place, width) ? width.full : NOT_LINEAR);
        }
    }
}

Linear facts_node_atom(Facts *facts, const Node *node) {
    BitPlace place;
    if (node_calls(node, BUILTIN_POPCOUNT) && node->children[0]->kind == NODE_VARIABLE) {
        return bit_atom(facts, node->children[0]->variable, (BitPlace){0});
    }
    return node_is_bit(node, &place) ? bit_atom(facts, NULL, place) : facts_atom(facts, node);
}

void facts_bound_bits(Facts *facts, const Node *node, Linear atom) {
    BitPlace place;
    if ((node_calls(node, BUILTIN_POPCOUNT) || node_calls(node, BUILTIN_BIT_LENGTH)) &&
        node->children[0]->kind == NODE_VARIABLE) {
        facts_add(facts, atom, 0, width_of(facts, node->children[0]->variable).bits);
    } else if (node_is_bit(node, &place) && is_of_play(place.node)) {
        bound_power(facts, place, atom);
    } else if (node->kind == NODE_BINARY && node->operation >= OPERATION_BIT_AND &&
               node->operation <= OPERATION_BIT_XOR) {
        for (int i = 0; i < 2; i++) {
            bound_by_operand(facts, node->operation, node->children[i], node->children[1 - i],
                             atom);
        }
        bound_chain(facts, node, atom);
        facts_add(facts, atom, 0, kept_width(facts, node).full);
    }
}
