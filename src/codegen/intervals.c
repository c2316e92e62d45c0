// Bounds on the values of expressions. They let generated code skip checks and use C's own
// operators where those mean the same.
#include "base/numbers.h"
#include "codegen/writer.h"

// Bounds are asked for at every level of a tree, so each looks only this far down.
enum { DEEPEST_LOOK = 8 };

#define NON_NEGATIVE ((Interval){0, INT64_MAX})

static Interval look(Translator *translator, const Node *node, int depth);

static Interval hull(Interval first, Interval second) {
    return (Interval){smaller(first.low, second.low), larger(first.high, second.high)};
}

// A result that does not fit is an error, so what is left lies between the saturated corners.
static bool apply_to_corners(Operation operation, Interval left, Interval right, Interval *result) {
    bool fits = true;
    for (int corner = 0; corner < 4; corner++) {
        int64_t x = corner & 1 ? left.high : left.low;
        int64_t y = corner & 2 ? right.high : right.low;
        int64_t value = 0;
        bool overflows = operation == OPERATION_ADD        ? __builtin_add_overflow(x, y, &value)
                         : operation == OPERATION_SUBTRACT ? __builtin_sub_overflow(x, y, &value)
                                                           : __builtin_mul_overflow(x, y, &value);
        if (overflows) {
            bool negative = operation == OPERATION_MULTIPLY ? (x < 0) != (y < 0) : x < 0;
            value = negative ? INT64_MIN : INT64_MAX;
            fits = false;
        }
        *result = corner ? hull(*result, (Interval){value, value}) : (Interval){value, value};
    }
    return fits;
}

bool interval_apply(Operation operation, Interval left, Interval right, Interval *result) {
    bool natural = left.low >= 0 && right.low >= 0;
    *result = ANY_INTEGER;
    switch (operation) {
    case OPERATION_ADD:
    case OPERATION_SUBTRACT:
    case OPERATION_MULTIPLY:
        return apply_to_corners(operation, left, right, result);
    case OPERATION_DIVIDE:
    case OPERATION_SHIFT_RIGHT:
        *result = natural ? (Interval){0, left.high} : *result;
        return operation == OPERATION_DIVIDE ? natural && right.low > 0
                                             : right.low >= 0 && right.high < 64;
    case OPERATION_REMAINDER:
        *result = right.low >= 0 ? (Interval){0, larger(right.high, 1) - 1} : *result;
        return natural && right.low > 0;
    case OPERATION_SHIFT_LEFT:
        *result = natural ? NON_NEGATIVE : *result;
        return natural && right.high < 63 && left.high <= INT64_MAX >> larger(right.high, 0);
    case OPERATION_POWER:
        *result = left.low >= 0 ? NON_NEGATIVE : *result;
        return false;
    case OPERATION_BIT_AND:
        if (left.low >= 0 || right.low >= 0) {
            *result = (Interval){0, left.low >= 0 ? left.high : right.high};
        }
        return true;
    default:
        *result = natural ? NON_NEGATIVE : *result;
        return true;
    }
}

// What the domain of a list says of the integers in it, at any depth. Only standalone code assumes
// it.
static Interval look_inside(Translator *translator, const Node *list, int depth) {
    while (list->kind == NODE_INDEX || list->kind == NODE_SLICE) {
        list = list->children[0];
    }
    const Game *game = translator->game;
    VariableKind kind = list->kind == NODE_VARIABLE ? list->variable->kind : VARIABLE_LOCAL;
    bool is_state = kind == VARIABLE_STATE && state_is_in_domain(translator);
    if (translator->dialect.hosted || (kind != VARIABLE_PARAMETER && !is_state)) {
        return ANY_INTEGER;
    }
    const Bounds *items =
        &(is_state ? game->state : game->parameters)[list->variable->slot].domain.items;
    int64_t low =
        items->low && !items->members ? look(translator, items->low, depth).low : INT64_MIN;
    int64_t high = items->high ? look(translator, items->high, depth).high : INT64_MAX;
    return (Interval){low, larger(low, high)};
}

static Interval look_at_builtin(Translator *translator, const Node *node, int depth) {
    switch (node->builtin) {
    case BUILTIN_POPCOUNT:
    case BUILTIN_BIT_LENGTH:
    case BUILTIN_CTZ:
        return (Interval){0, 64};
    case BUILTIN_ORD:
        return (Interval){0, 0x110000};
    case BUILTIN_LEN:
        return node->children[0]->kind == NODE_VARIABLE ? (Interval){0, LONGEST_LIST}
                                                        : NON_NEGATIVE;
    case BUILTIN_ABS:
    case BUILTIN_GCD:
    case BUILTIN_LCM:
    case BUILTIN_ISQRT:
    case BUILTIN_MEX:
    case BUILTIN_COUNT:
    case BUILTIN_COUNT_TRUE:
        return NON_NEGATIVE;
    case BUILTIN_SUM:
    case BUILTIN_XOR:
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF:
        return node->count == 1 && look_inside(translator, node->children[0], depth).low >= 0
                   ? NON_NEGATIVE
                   : ANY_INTEGER;
    case BUILTIN_MIN:
    case BUILTIN_MAX: {
        int64_t (*pick)(int64_t, int64_t) = node->builtin == BUILTIN_MIN ? smaller : larger;
        Interval result = look(translator, node->children[0], depth);
        for (int i = 1; i < node->count; i++) {
            Interval other = look(translator, node->children[i], depth);
            result = (Interval){pick(result.low, other.low), pick(result.high, other.high)};
        }
        return result;
    }
    default:
        return ANY_INTEGER;
    }
}

static Interval look(Translator *translator, const Node *node, int depth) {
    Interval result = ANY_INTEGER;
    if (node->kind == NODE_INTEGER) {
        return (Interval){node->integer, node->integer};
    }
    if (node->type == &type_boolean) {
        return (Interval){0, 1};
    }
    if (node->type != &type_integer || depth++ > DEEPEST_LOOK) {
        return result;
    }
    const Node *const *children = node->children;
    if (node->kind == NODE_VARIABLE) {
        const Binding *binding = find_binding(translator, node->variable);
        if (binding) {
            result = binding->operand.interval;
        } else if (node->variable->kind == VARIABLE_PARAMETER && !translator->dialect.hosted) {
            const Bounds *items = &translator->game->parameters[node->variable->slot].domain.items;
            result.low = items->low ? look(translator, items->low, depth).low : INT64_MIN;
            result.high = items->high ? look(translator, items->high, depth).high : INT64_MAX;
        }
    } else if (node->kind == NODE_BINARY) {
        interval_apply(node->operation, look(translator, children[0], depth),
                       look(translator, children[1], depth), &result);
    } else if (node->kind == NODE_CONDITIONAL) {
        result = hull(look(translator, children[1], depth), look(translator, children[2], depth));
    } else if (node->kind == NODE_INDEX) {
        result = look_inside(translator, children[0], depth);
    } else if (node->kind == NODE_BUILTIN) {
        result = look_at_builtin(translator, node, depth);
    }
    return result;
}

Interval interval_of(Translator *translator, const Node *node) {
    return look(translator, node, 0);
}

// The bounds of an empty range may cross, which the rest of this file must not see.
static Interval from_ends(Translator *translator, const Node *first, const Node *last) {
    int64_t low = first ? interval_of(translator, first).low : INT64_MIN;
    int64_t high = last ? interval_of(translator, last).high : INT64_MAX;
    return (Interval){low, larger(low, high)};
}

Interval interval_of_items(Translator *translator, const Node *sequence) {
    if (sequence->kind == NODE_RANGE) {
        return from_ends(translator, sequence->children[0], sequence->children[1]);
    }
    if (sequence->kind == NODE_LIST && sequence->count > 0) {
        Interval result = interval_of(translator, sequence->children[0]);
        for (int i = 1; i < sequence->count; i++) {
            result = hull(result, interval_of(translator, sequence->children[i]));
        }
        return result;
    }
    Builtin builtin = sequence->kind == NODE_BUILTIN ? sequence->builtin : BUILTIN_ABS;
    bool is_positive = builtin >= BUILTIN_DIVISORS && builtin <= BUILTIN_FIBONACCIS &&
                       builtin != BUILTIN_STEPPED_RANGE;
    return is_positive ? (Interval){1, INT64_MAX} : look_inside(translator, sequence, 0);
}

Interval interval_of_domain(Translator *translator, const Declaration *declaration) {
    const Bounds *items = &declaration->domain.items;
    if (type_is_sequence(declaration->variable.type)) {
        return ANY_INTEGER;
    }
    return items->members ? interval_of_items(translator, items->members)
                          : from_ends(translator, items->low, items->high);
}
