#include "analysis/range.h"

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

Range range_hull(Range first, Range second) {
    Range hull = {end_min(first.low, second.low), end_max(first.high, second.high), {0}};
    for (int i = 0; i < RANGE_DEPTH; i++) {
        hull.lengths[i] = end_max(first.lengths[i], second.lengths[i]);
    }
    return hull;
}

Range range_meet(Range first, Range second) {
    Range meet = range_between(end_max(first.low, second.low), end_min(first.high, second.high));
    for (int i = 0; i < RANGE_DEPTH; i++) {
        meet.lengths[i] = end_min(first.lengths[i], second.lengths[i]);
    }
    return meet;
}

bool range_covers(Range outer, Range inner) {
    bool covers = outer.low <= inner.low && outer.high >= inner.high;
    for (int i = 0; i < RANGE_DEPTH; i++) {
        covers = covers && outer.lengths[i] >= inner.lengths[i];
    }
    return covers;
}

Range range_of_list(Range item, End length) {
    return (Range){
        item.low,
        item.high,
        {end_max(length, 0), item.lengths[0], end_max(item.lengths[1], item.lengths[2])}};
}

Range range_of_item(Range sequence, const Type *type) {
    if (type == &type_string) {
        return range_of_list(EMPTY_RANGE, 1);
    }
    return (Range){sequence.low,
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

Range range_of_value(Width width, const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return range_point(end_of_integer(width, value));
    }
    Range items = EMPTY_RANGE;
    for (int64_t i = 0; type != &type_string && i < value.list->length; i++) {
        const Type *inner = type_stored_at(type, i);
        Value item = value.list->items[i];
        if (type_is_sequence(inner) || integer_is_big(width, item) || item.integer < items.low ||
            item.integer > items.high) {
            items = range_hull(items, range_of_value(width, inner, item));
        }
    }
    return range_of_list(items, value.list->length);
}

// Rounds down. The divisor is positive.
static End end_divide(End dividend, End divisor) {
    return is_infinite(dividend) ? dividend : dividend / divisor - (dividend % divisor < 0);
}

// For an operation that is monotonic in each operand.
static Range between_corners(End (*apply)(End, End), Range left, Range right) {
    Range result = EMPTY_RANGE;
    for (int corner = 0; corner < 4 && !range_is_empty(right); corner++) {
        End value = apply(corner & 1 ? left.high : left.low, corner & 2 ? right.high : right.low);
        result = range_hull(result, range_point(value));
    }
    return result;
}

static Range negated(Range range) {
    return range_between(-range.high, -range.low);
}

static Range at_least(Range range, End least) {
    return range_between(end_max(range.low, least), range.high);
}

static Range power_range(Range base, Range exponent) {
    if (base.low >= 0 || range_is_empty(exponent)) {
        return between_corners(end_power, base, exponent);
    }
    End largest = end_power(range_magnitude(base), exponent.high);
    return range_between(-largest, largest);
}

static Range remainder_range(Range dividend, Range divisor) {
    End high = divisor.high > 0 ? end_add(divisor.high, -1) : 0;
    return range_between(divisor.low < 0 ? end_add(divisor.low, 1) : 0,
                         dividend.low >= 0 ? end_min(high, dividend.high) : high);
}

static Range bitwise_range(Operation operation, Range left, Range right) {
    if (operation == OPERATION_BIT_AND && (left.low >= 0 || right.low >= 0)) {
        return range_between(0, end_min(left.low >= 0 ? left.high : UNBOUNDED,
                                        right.low >= 0 ? right.high : UNBOUNDED));
    }
    // The result has no more bits than the longer operand.
    Range both = range_hull(left, right);
    End power = end_power(2, end_digits(range_magnitude(both), 2));
    return range_between(both.low >= 0 ? 0 : -power, end_add(power, -1));
}

Range range_apply(Operation operation, Range left, Range right) {
    if (range_is_empty(left) || range_is_empty(right)) {
        return EMPTY_RANGE;
    }
    switch (operation) {
    case OPERATION_ADD:
        return range_between(end_add(left.low, right.low), end_add(left.high, right.high));
    case OPERATION_SUBTRACT:
        return range_apply(OPERATION_ADD, left, negated(right));
    case OPERATION_MULTIPLY:
        return between_corners(end_multiply, left, right);
    case OPERATION_DIVIDE:
        return range_hull(between_corners(end_divide, left, at_least(right, 1)),
                          between_corners(end_divide, negated(left), at_least(negated(right), 1)));
    case OPERATION_REMAINDER:
        return remainder_range(left, right);
    case OPERATION_POWER:
        return power_range(left, at_least(right, 0));
    case OPERATION_SHIFT_LEFT:
    case OPERATION_SHIFT_RIGHT:
        return between_corners(operation == OPERATION_SHIFT_LEFT ? end_multiply : end_divide, left,
                               power_range(range_point(2), at_least(right, 0)));
    default:
        return bitwise_range(operation, left, right);
    }
}
