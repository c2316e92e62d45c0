// Arithmetic on extents, and the extents of builtins.
#include "emit/limits/extent.h"

#include "base/unicode.h"

Extent extent_hull(Extent first, Extent second) {
    Extent hull = extent_between(fmin(first.low, second.low), fmax(first.high, second.high));
    for (int i = 0; i < EXTENT_DEPTH; i++) {
        hull.lengths[i] = fmax(first.lengths[i], second.lengths[i]);
    }
    return hull;
}

Extent extent_meet(Extent first, Extent second) {
    Extent meet = extent_between(fmax(first.low, second.low), fmin(first.high, second.high));
    meet = meet.low > meet.high ? NO_EXTENT : meet;
    for (int i = 0; i < EXTENT_DEPTH; i++) {
        meet.lengths[i] = fmin(first.lengths[i], second.lengths[i]);
    }
    return meet;
}

bool extent_covers(Extent outer, Extent inner) {
    bool covers = outer.low <= inner.low && outer.high >= inner.high;
    for (int i = 0; i < EXTENT_DEPTH; i++) {
        covers = covers && outer.lengths[i] >= inner.lengths[i];
    }
    return covers;
}

Extent extent_of_list(Extent item, double length) {
    return (Extent){item.low,
                    item.high,
                    {fmax(length, 0), item.lengths[0], fmax(item.lengths[1], item.lengths[2])}};
}

Extent extent_of_item(Extent sequence, const Type *type) {
    if (type == &type_string) {
        return extent_of_list(NO_EXTENT, 1);
    }
    return (Extent){sequence.low,
                    sequence.high,
                    {sequence.lengths[1], sequence.lengths[2], sequence.lengths[2]}};
}

static double times(double first, double second) {
    return first == 0 || second == 0 ? 0 : first * second;
}

static Extent product(Extent left, Extent right) {
    Extent result = NO_EXTENT;
    for (int corner = 0; corner < 4; corner++) {
        double value =
            times(corner & 1 ? left.high : left.low, corner & 2 ? right.high : right.low);
        result = extent_hull(result, extent_between(value, value));
    }
    return result;
}

// Up to a magnitude, and from `least` where the operands are `natural`.
static Extent up_to(double magnitude, bool natural, double least) {
    return extent_between(natural ? least : -magnitude, magnitude);
}

Extent extent_apply(Operation operation, Extent left, Extent right) {
    if (left.low > left.high || right.low > right.high) {
        return NO_EXTENT;
    }
    bool natural = left.low >= 0 && right.low >= 0;
    double magnitude = extent_magnitude(left);
    switch (operation) {
    case OPERATION_ADD:
        return extent_between(left.low + right.low, left.high + right.high);
    case OPERATION_SUBTRACT:
        return extent_between(left.low - right.high, left.high - right.low);
    case OPERATION_MULTIPLY:
        return product(left, right);
    case OPERATION_DIVIDE:
        return up_to(natural ? floor(magnitude / fmax(right.low, 1)) : magnitude, natural, 0);
    case OPERATION_REMAINDER:
        return up_to(fmin(fmax(extent_magnitude(right) - 1, 0), natural ? magnitude : INFINITY),
                     right.low >= 0, 0);
    case OPERATION_POWER:
        return up_to(pow(fmax(magnitude, 1), fmax(right.high, 0)), left.low >= 0,
                     left.low < 1 ? 0 : fmin(pow(left.low, fmax(right.low, 0)), FITS_128_BITS));
    case OPERATION_SHIFT_LEFT:
        return up_to(times(magnitude, exp2(fmax(right.high, 0))), left.low >= 0, left.low);
    case OPERATION_SHIFT_RIGHT:
        return up_to(magnitude, left.low >= 0, 0);
    default:
        break;
    }
    if (operation == OPERATION_BIT_AND && (left.low >= 0 || right.low >= 0)) {
        return extent_between(
            0, fmin(left.low >= 0 ? left.high : INFINITY, right.low >= 0 ? right.high : INFINITY));
    }
    // The result is no longer than the longer operand.
    double power = exp2(ceil(log2(fmax(magnitude, extent_magnitude(right)) + 1)));
    return extent_between(natural ? 0 : -power, power - 1);
}

static double bits_of(Extent extent) {
    return floor(log2(extent_magnitude(extent) + 1)) + 1;
}

static Extent of_integers(Builtin builtin, const Extent *arguments, Extent all) {
    double magnitude = extent_magnitude(all);
    switch (builtin) {
    case BUILTIN_LCM:
        return extent_between(0, extent_magnitude(product(arguments[0], arguments[1])));
    case BUILTIN_ISQRT:
        return extent_between(0, floor(sqrt(magnitude)));
    case BUILTIN_POPCOUNT:
    case BUILTIN_BIT_LENGTH:
    case BUILTIN_CTZ:
        return extent_between(0, fmin(bits_of(all), 128));
    case BUILTIN_MODULAR_POWER:
        return up_to(extent_magnitude(arguments[2]), arguments[2].low >= 0, 0);
    default:
        return extent_between(0, magnitude);
    }
}

// The lengths are only for estimates, and for sums, which they overstate.
static Extent of_families(Builtin builtin, const Extent *arguments) {
    Extent last = arguments[builtin == BUILTIN_POWERS];
    Extent positive = extent_between(1, fmax(last.high, 1));
    switch (builtin) {
    case BUILTIN_DIGITS:
        return extent_of_list(extent_between(0, fmin(last.high, arguments[1].high - 1)),
                              floor(bits_of(last) / log2(fmax(arguments[1].low, 2))) + 1);
    case BUILTIN_DIVISORS:
        return extent_of_list(positive, fmin(positive.high, floor(4 * cbrt(positive.high))));
    case BUILTIN_STEPPED_RANGE: {
        Extent ends = extent_hull(arguments[0], arguments[1]);
        double step = fmax(fmax(arguments[2].low, -arguments[2].high), 1);
        return extent_of_list(ends, ceil(extent_count(ends) / step));
    }
    case BUILTIN_SQUARES:
        return extent_of_list(positive, floor(sqrt(positive.high)));
    case BUILTIN_PRIMES:
        return extent_of_list(positive, positive.high);
    default:
        return extent_of_list(positive, floor(1.5 * bits_of(last)));
    }
}

static Extent of_folds(const Node *node, const Extent *arguments) {
    double length = arguments[0].lengths[0];
    Extent item = extent_of_item(arguments[0], node->children[0]->type);
    switch (node->builtin) {
    case BUILTIN_SUM:
        return product(extent_hull(item, extent_between(0, 0)), extent_between(0, length));
    case BUILTIN_XOR:
        item = extent_hull(item, extent_between(0, 0));
        return extent_apply(OPERATION_BIT_XOR, item, item);
    case BUILTIN_MIN_OF:
    case BUILTIN_MAX_OF:
        return node->count > 1 ? extent_hull(item, arguments[1]) : item;
    default:
        return extent_between(node->builtin == BUILTIN_INDEX ? -1 : 0,
                              length + (node->builtin == BUILTIN_COUNT));
    }
}

static Extent of_extremes(const Node *node, const Extent *arguments, Extent all) {
    for (int i = 0; i < node->count && i < 3 && type_is_number(node->type); i++) {
        if (node->builtin == BUILTIN_MIN) {
            all.high = fmin(all.high, arguments[i].high);
        } else {
            all.low = fmax(all.low, arguments[i].low);
        }
    }
    return all.low > all.high ? NO_EXTENT : all;
}

static Extent of_sequences(const Node *node, const Extent *arguments, Extent all) {
    Extent first = arguments[0];
    double length = first.lengths[0];
    const Type *type = node->children[0]->type;
    switch (node->builtin) {
    case BUILTIN_PUT:
        return type == &type_string
                   ? extent_of_list(NO_EXTENT, length + fmax(arguments[2].lengths[0] - 1, 0))
                   : extent_hull(first, extent_of_list(arguments[2], 1));
    case BUILTIN_ENUMERATE: {
        Extent index = extent_apply(OPERATION_ADD, arguments[1], extent_between(0, length));
        return extent_of_list(extent_of_list(extent_hull(index, extent_of_item(first, type)), 2),
                              length);
    }
    case BUILTIN_ZIP: {
        Extent item = extent_hull(extent_of_item(all, NULL), extent_of_list(NO_EXTENT, 1));
        return extent_of_list(extent_of_list(item, node->count), length);
    }
    case BUILTIN_SUBSETS:
        return extent_of_list(first, exp2(length));
    case BUILTIN_COMBINATIONS:
        return extent_of_list(first, fmin(exp2(length), pow(length, arguments[1].high)));
    case BUILTIN_PERMUTATIONS:
        return extent_of_list(first, tgamma(length + 1));
    case BUILTIN_NEIGHBOURS:
    case BUILTIN_REACH:
        return extent_of_list(
            extent_hull(arguments[1], extent_of_item(extent_of_item(first, NULL), NULL)),
            length + 1);
    default:
        return first;
    }
}

static Extent of_strings(const Node *node, const Extent *arguments) {
    Extent first = arguments[0];
    switch (node->builtin) {
    case BUILTIN_PIECES:
        return extent_of_list(first, first.lengths[0] + 1);
    case BUILTIN_JOIN:
        return extent_of_list(NO_EXTENT, times(first.lengths[0], fmax(first.lengths[1], 1)));
    case BUILTIN_INT:
        return up_to(pow(arguments[1].high, first.lengths[0]), false, 0);
    case BUILTIN_STR: {
        double length = floor(log10(extent_magnitude(first) + 1)) + 1 + (first.low < 0);
        for (int i = 0; i < EXTENT_DEPTH && first.lengths[i] > 0; i++) {
            length = (length + 1) * first.lengths[i];
        }
        return extent_of_list(NO_EXTENT, length);
    }
    case BUILTIN_ORD:
        return extent_between(0, LAST_CODE_POINT);
    default:
        return extent_of_list(NO_EXTENT, 1);
    }
}

Extent gauge_builtin(Gauge *gauge, const Node *node, const Extent *arguments, Extent all) {
    Builtin builtin = node->builtin;
    if (builtin < BUILTIN_DIGITS) {
        return of_integers(builtin, arguments, all);
    }
    if (builtin < BUILTIN_LEN) {
        return of_families(builtin, arguments);
    }
    if (builtin != BUILTIN_LEN && node->children[0]->kind != NODE_COMPREHENSION) {
        gauge_spend(gauge, arguments[0].lengths[0]);
    }
    if (builtin < BUILTIN_MIN) {
        return of_folds(node, arguments);
    }
    if (builtin < BUILTIN_SORTED) {
        return of_extremes(node, arguments, all);
    }
    return builtin < BUILTIN_PIECES ? of_sequences(node, arguments, all)
                                    : of_strings(node, arguments);
}
