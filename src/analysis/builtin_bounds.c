// The ranges of builtins: what the row of the table says, and closer bounds where it says little.
#include "analysis/bounds.h"

static Interval measured(BuiltinMeasure measure, Interval argument) {
    End least = end_max(end_max(argument.low, -argument.high), 0);
    End most = interval_magnitude(argument);
    switch (measure) {
    case OF_ZERO:
        return interval_point(0);
    case OF_VALUE:
        return argument;
    case OF_MAGNITUDE:
        return interval_between(least, most);
    case OF_BITS:
        return interval_between(0, end_digits(most, 2));
    case OF_ROOT:
        return interval_between(0, end_root(end_max(argument.high, 0), 2));
    case OF_LENGTH:
        return interval_between(0, argument.lengths[0]);
    default:
        return ANY_INTERVAL;
    }
}

static Interval bound_range(BuiltinBound bound, const Interval *arguments) {
    Interval scaled = interval_apply(OPERATION_MULTIPLY, interval_point(bound.factor),
                                     measured(bound.measure, arguments[bound.argument]));
    return bound.measure == OF_NOTHING
               ? ANY_INTERVAL
               : interval_apply(OPERATION_ADD, scaled, interval_point(bound.offset));
}

// Where the values of a result come from. The length of a list is left open.
static Interval origin_range(const Node *node, const Interval *arguments, Interval all) {
    Interval first = arguments[0];
    switch (node_row(node)->origin) {
    case FROM_ARGUMENT:
        return all;
    case FROM_ITEM:
        return interval_hull(interval_of_item(first, node->children[0]->type), arguments[1]);
    case FROM_ITEMS:
        return first;
    case FROM_SELECTIONS:
        return interval_of_list(first, UNBOUNDED);
    default:
        break;
    }
    if (node->type == &type_string) {
        return interval_of_list(EMPTY_INTERVAL, LONGEST_LIST);
    }
    bool of_integers = node_row(node)->low.measure != OF_NOTHING;
    return interval_of_list(of_integers ? interval_between(-UNBOUNDED, UNBOUNDED) : ANY_INTERVAL,
                            UNBOUNDED);
}

static Interval row_range(const Node *node, const Interval *arguments, Interval all) {
    const BuiltinRow *row = node_row(node);
    Interval allowed = interval_between(bound_range(row->low, arguments).low,
                                        end_min(bound_range(row->high[0], arguments).high,
                                                bound_range(row->high[1], arguments).high));
    allowed.lengths[0] = end_max(bound_range(row->longest, arguments).high, 0);
    allowed.lengths[1] = allowed.lengths[2] = UNBOUNDED;
    return interval_meet(origin_range(node, arguments, all), allowed);
}

static Interval with_length(Interval list, End length) {
    list.lengths[0] = end_min(list.lengths[0], length);
    return list;
}

static Interval extreme_range(const Node *node, const Interval *arguments, Interval range) {
    for (int i = 0; i < node->count && i < 3 && type_is_number(node->type); i++) {
        range = node->builtin == BUILTIN_MIN
                    ? interval_meet(range, interval_between(-UNBOUNDED, arguments[i].high))
                    : interval_meet(range, interval_between(arguments[i].low, UNBOUNDED));
    }
    return range;
}

static Interval steps_range(const Interval *arguments) {
    Interval ends = interval_hull(arguments[0], arguments[1]);
    Interval step = measured(OF_MAGNITUDE, arguments[2]);
    Interval steps =
        interval_apply(OPERATION_DIVIDE, interval_between(0, interval_count(ends)), step);
    return interval_of_list(ends, end_add(steps.high, 1));
}

// Each integer takes a sign and its digits, and each item a space.
static End shown_length(Interval value) {
    End length = end_digits(interval_magnitude(value), 10) + 1;
    for (int i = 0; i < INTERVAL_DEPTH && value.lengths[i] > 0; i++) {
        length = end_multiply(end_add(length, 1), value.lengths[i]);
    }
    return value.lengths[INTERVAL_DEPTH - 1] > 0 ? UNBOUNDED : length;
}

static End factorial(End number) {
    End product = 1;
    for (End factor = 2; factor <= number && product < UNBOUNDED; factor++) {
        product = end_multiply(product, factor);
    }
    return product;
}

Interval bounds_of_builtin(const Node *node, const Interval *arguments, Interval all) {
    Interval row = row_range(node, arguments, all);
    Interval first = arguments[0];
    Interval item = interval_of_item(first, node->children[0]->type);
    Interval or_zero = interval_hull(item, interval_point(0));
    End length = first.lengths[0];
    End size = interval_magnitude(first);
    switch (node->builtin) {
    case BUILTIN_GCD:
        return interval_between(0, interval_magnitude(all));
    case BUILTIN_GCD_OF:
        return interval_between(0, size);
    case BUILTIN_ACCUMULATE:
        return interval_of_list(
            interval_apply(OPERATION_MULTIPLY, or_zero, interval_between(0, length)), length);
    case BUILTIN_DISTANCES:
        return with_length(row, end_add(end_max(first.high, end_max(arguments[1].high, 0)), 1));
    case BUILTIN_ROOTED: // a vertex beside a list of them
        item = interval_between(0, end_max(first.high, arguments[1].high));
        return interval_of_list(interval_of_list(interval_of_list(item, length), 2),
                                end_add(length, 1));
    case BUILTIN_LCM:
        return interval_between(0, end_multiply(size, interval_magnitude(arguments[1])));
    case BUILTIN_MODULAR_POWER:
        return interval_apply(OPERATION_REMAINDER, ANY_INTERVAL, arguments[2]);
    case BUILTIN_DIGITS:
        return with_length(row, end_max(end_digits(size, end_max(arguments[1].low, 2)), 1));
    case BUILTIN_DIVISORS: // no number has more than 3.53 times its cube root
        return with_length(row, end_multiply(4, end_add(end_root(size, 3), 1)));
    case BUILTIN_STEPPED_RANGE:
        return steps_range(arguments);
    case BUILTIN_SUM: // every partial sum too
        return interval_apply(OPERATION_MULTIPLY, or_zero, interval_between(0, length));
    case BUILTIN_XOR:
        return interval_apply(OPERATION_BIT_XOR, or_zero, or_zero);
    case BUILTIN_MIN:
    case BUILTIN_MAX:
        return extreme_range(node, arguments, row);
    case BUILTIN_PUT:
        return node->type == &type_string
                   ? with_length(row, end_add(length, end_max(arguments[2].lengths[0] - 1, 0)))
                   : interval_hull(first, interval_of_list(arguments[2], 1));
    case BUILTIN_ENUMERATE:
        item = interval_hull(
            item, interval_apply(OPERATION_ADD, arguments[1], interval_between(0, length)));
        return interval_of_list(interval_of_list(item, 2), length);
    case BUILTIN_ZIP: // any of the sequences may be a string
        item = interval_hull(interval_of_item(all, NULL), interval_of_item(all, &type_string));
        return interval_of_list(interval_of_list(item, node->count), length);
    case BUILTIN_SUBSETS:
        return with_length(row, end_power(2, length));
    case BUILTIN_COMBINATIONS:
        return with_length(with_length(row, end_power(2, length)),
                           end_power(end_max(length, 1), arguments[1].high));
    case BUILTIN_PERMUTATIONS:
        return with_length(row, factorial(length));
    case BUILTIN_NEIGHBOURS:
    case BUILTIN_REACH: // an edge may be a string
        item = interval_hull(interval_of_item(item, NULL), interval_of_item(item, &type_string));
        return interval_of_list(interval_hull(arguments[1], item), row.lengths[0]);
    case BUILTIN_GROUPED:
        return interval_of_list(arguments[1], row.lengths[0]);
    case BUILTIN_JOIN:
        return with_length(row, end_multiply(length, item.lengths[0]));
    case BUILTIN_INT:
        size = end_power(end_max(arguments[1].high, 2), length);
        return interval_between(length <= 1 ? 0 : -size, size == UNBOUNDED ? size : size - 1);
    case BUILTIN_STR:
        return with_length(row, shown_length(first));
    default:
        return row;
    }
}
