#include "analysis/interval.h"

#include "rules/big_integer.h"

// No integer that fits in memory has more digits.
#define MOST_DIGITS ((End)1 << 40)

static bool is_infinite(End end) {
    return end >= UNBOUNDED || end <= -UNBOUNDED;
}

End end_add(End first, End second) {
    End sum = 0;
    if (is_infinite(first) || is_infinite(second)) {
        return is_infinite(first) ? first : second;
    }
    if (__builtin_add_overflow(first, second, &sum) || is_infinite(sum)) {
        return first < 0 ? -UNBOUNDED : UNBOUNDED;
    }
    return sum;
}

// The product of an infinity and anything but 0 is no smaller, and so is infinite too.
End end_multiply(End first, End second) {
    End product = 0;
    if (__builtin_mul_overflow(first, second, &product) || is_infinite(product)) {
        return (first < 0) != (second < 0) ? -UNBOUNDED : UNBOUNDED;
    }
    return product;
}

End end_power(End base, End exponent) {
    End power = 1;
    for (exponent = end_min(exponent, 128); exponent > 0; exponent /= 2) {
        power = exponent % 2 ? end_multiply(power, base) : power;
        base = end_multiply(base, base);
    }
    return power;
}

End end_digits(End number, End base) {
    End digits = 0;
    for (End place = 1; place <= number && place < UNBOUNDED; place = end_multiply(place, base)) {
        digits++;
    }
    return number == UNBOUNDED ? MOST_DIGITS : digits;
}

End end_root(End number, int degree) {
    End root = 0;
    for (End bit = (End)1 << 63; bit > 0; bit /= 2) {
        root += bit <= number && end_power(root + bit, degree) <= number ? bit : 0;
    }
    return number == UNBOUNDED ? UNBOUNDED : root;
}

Interval interval_hull(Interval first, Interval second) {
    Interval hull = {end_min(first.low, second.low), end_max(first.high, second.high), {0}};
    for (int i = 0; i < INTERVAL_DEPTH; i++) {
        hull.lengths[i] = end_max(first.lengths[i], second.lengths[i]);
    }
    return hull;
}

Interval interval_meet(Interval first, Interval second) {
    Interval meet =
        interval_between(end_max(first.low, second.low), end_min(first.high, second.high));
    for (int i = 0; i < INTERVAL_DEPTH; i++) {
        meet.lengths[i] = end_min(first.lengths[i], second.lengths[i]);
    }
    return meet;
}

bool interval_covers(Interval outer, Interval inner) {
    bool covers = outer.low <= inner.low && outer.high >= inner.high;
    for (int i = 0; i < INTERVAL_DEPTH; i++) {
        covers = covers && outer.lengths[i] >= inner.lengths[i];
    }
    return covers;
}

Interval interval_of_list(Interval item, End length) {
    return (Interval){
        item.low,
        item.high,
        {end_max(length, 0), item.lengths[0], end_max(item.lengths[1], item.lengths[2])}};
}

Interval interval_of_item(Interval sequence, const Type *type) {
    if (type == &type_string) {
        return interval_of_list(EMPTY_INTERVAL, 1);
    }
    return (Interval){sequence.low,
                      sequence.high,
                      {sequence.lengths[1], sequence.lengths[2], sequence.lengths[2]}};
}

static End end_of_integer(Width width, Value value) {
    if (!integer_is_big(width, value)) {
        return value.integer;
    }
    const BigInteger *big = big_integer_of(value);
    End size = 0;
    for (int64_t i = big->limb_count - 1; i >= 0 && size < UNBOUNDED; i--) {
        size = end_add(end_multiply(size, (End)1 << 64), big->limbs[i]);
    }
    return value.integer < 0 ? -size : size;
}

static void include_numbers(Interval *range, const List *list) {
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    for (int64_t i = 0; i < list->length; i++) {
        int64_t item = list->items[i].integer;
        low = item < low ? item : low;
        high = item > high ? item : high;
    }
    if (list->length > 0) {
        range->low = end_min(range->low, low);
        range->high = end_max(range->high, high);
    }
}

// Input can have millions of items, so this works in place.
static void include_list(Interval *range, Width width, const Type *type, const List *list,
                         int depth) {
    range->lengths[depth] = end_max(range->lengths[depth], list->length);
    if (width == WIDTH_64 && type->kind == TYPE_LIST && !type_is_sequence(type->items[0])) {
        include_numbers(range, list);
        return;
    }
    for (int64_t i = 0; type != &type_string && i < list->length; i++) {
        const Type *inner = type_stored_at(type, i);
        Value item = list->items[i];
        if (type_is_sequence(inner)) {
            include_list(range, width, inner, item.list, depth + (depth + 1 < INTERVAL_DEPTH));
        } else if (integer_is_big(width, item) || item.integer < range->low ||
                   item.integer > range->high) {
            *range = interval_hull(*range, interval_point(end_of_integer(width, item)));
        }
    }
}

Interval interval_of_value(Width width, const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return interval_point(end_of_integer(width, value));
    }
    Interval range = EMPTY_INTERVAL;
    include_list(&range, width, type, value.list, 0);
    return range;
}

// Rounds down. The divisor is positive.
static End end_divide(End dividend, End divisor) {
    return is_infinite(dividend) ? dividend : dividend / divisor - (dividend % divisor < 0);
}

// For an operation that is monotonic in each operand.
static Interval between_corners(End (*apply)(End, End), Interval left, Interval right) {
    Interval result = EMPTY_INTERVAL;
    for (int corner = 0; corner < 4 && !interval_is_empty(right); corner++) {
        End value = apply(corner & 1 ? left.high : left.low, corner & 2 ? right.high : right.low);
        result = interval_hull(result, interval_point(value));
    }
    return result;
}

static Interval negated(Interval range) {
    return interval_between(-range.high, -range.low);
}

static Interval at_least(Interval range, End least) {
    return interval_between(end_max(range.low, least), range.high);
}

static Interval power_range(Interval base, Interval exponent) {
    if (base.low >= 0 || interval_is_empty(exponent)) {
        return between_corners(end_power, base, exponent);
    }
    End largest = end_power(interval_magnitude(base), exponent.high);
    return interval_between(-largest, largest);
}

static Interval remainder_range(Interval dividend, Interval divisor) {
    End high = divisor.high > 0 ? end_add(divisor.high, -1) : 0;
    return interval_between(divisor.low < 0 ? end_add(divisor.low, 1) : 0,
                            dividend.low >= 0 ? end_min(high, dividend.high) : high);
}

static Interval bitwise_range(Operation operation, Interval left, Interval right) {
    if (operation == OPERATION_BIT_AND && (left.low >= 0 || right.low >= 0)) {
        return interval_between(0, end_min(left.low >= 0 ? left.high : UNBOUNDED,
                                           right.low >= 0 ? right.high : UNBOUNDED));
    }
    // The result has no more bits than the longer operand.
    Interval both = interval_hull(left, right);
    End power = end_power(2, end_digits(interval_magnitude(both), 2));
    return interval_between(both.low >= 0 ? 0 : -power, end_add(power, -1));
}

Interval interval_apply(Operation operation, Interval left, Interval right) {
    if (interval_is_empty(left) || interval_is_empty(right)) {
        return EMPTY_INTERVAL;
    }
    switch (operation) {
    case OPERATION_ADD:
        return interval_between(end_add(left.low, right.low), end_add(left.high, right.high));
    case OPERATION_SUBTRACT:
        return interval_apply(OPERATION_ADD, left, negated(right));
    case OPERATION_MULTIPLY:
        return between_corners(end_multiply, left, right);
    case OPERATION_DIVIDE:
        return interval_hull(
            between_corners(end_divide, left, at_least(right, 1)),
            between_corners(end_divide, negated(left), at_least(negated(right), 1)));
    case OPERATION_REMAINDER:
        return remainder_range(left, right);
    case OPERATION_POWER:
        return power_range(left, at_least(right, 0));
    case OPERATION_SHIFT_LEFT:
    case OPERATION_SHIFT_RIGHT:
        return between_corners(operation == OPERATION_SHIFT_LEFT ? end_multiply : end_divide, left,
                               power_range(interval_point(2), at_least(right, 0)));
    default:
        return bitwise_range(operation, left, right);
    }
}
