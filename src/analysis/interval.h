// Interval arithmetic on integers of any size.
//
// An end of a range is a 128-bit integer, and UNBOUNDED and -UNBOUNDED are the infinities. An end
// that does not fit is rounded outwards, so a result always holds every true value.
#pragma once

#include <math.h>

#include "rules/node.h"

// Arenas align to only 8 bytes.
__extension__ typedef __int128 End __attribute__((aligned(8)));

#define UNBOUNDED ((((End)1 << 126) - 1) * 2 + 1)

// Magnitudes below these fit 64 and 128 bits, with room for a loop to count past its last value.
#define FITS_64_BITS ((End)9200000000000000000)
#define FITS_128_BITS ((End)127 << 120)

static inline End end_min(End first, End second) {
    return first < second ? first : second;
}

static inline End end_max(End first, End second) {
    return first > second ? first : second;
}

// These saturate. An infinite operand stays infinite, unless it is multiplied by 0.
End end_add(End first, End second);
End end_multiply(End first, End second);
End end_power(End base, End exponent); // of natural numbers

// How many digits a natural number has at most, which is finite even for UNBOUNDED.
End end_digits(End number, End base);

// The root of a natural number, rounded down.
End end_root(End number, int degree);

// For estimates of work, which alone may be inexact.
static inline double end_estimate(End end) {
    return end == UNBOUNDED ? INFINITY : (double)end;
}

enum { INTERVAL_DEPTH = 3 };

// Holds an integer; or all the integers in a sequence, with upper bounds on its lengths, outermost
// first. The last length stands for all deeper ones too. A string has no integers.
typedef struct {
    End low;
    End high;
    End lengths[INTERVAL_DEPTH];
} Interval;

#define EMPTY_INTERVAL ((Interval){UNBOUNDED, -UNBOUNDED, {0}})
#define ANY_INTERVAL ((Interval){-UNBOUNDED, UNBOUNDED, {LONGEST_LIST, LONGEST_LIST, LONGEST_LIST}})

// Either end may be either infinity, as saturated arithmetic leaves it.
static inline Interval interval_between(End low, End high) {
    return low > high ? EMPTY_INTERVAL
                      : (Interval){end_min(low, UNBOUNDED - 1), end_max(high, 1 - UNBOUNDED), {0}};
}

static inline Interval interval_point(End value) {
    return interval_between(value, value);
}

static inline bool interval_is_empty(Interval range) {
    return range.low > range.high;
}

static inline End interval_magnitude(Interval range) {
    return end_max(end_max(-range.low, range.high), 0);
}

// How many integers it holds.
static inline End interval_count(Interval range) {
    return interval_is_empty(range) ? 0 : end_add(end_add(range.high, -range.low), 1);
}

Interval interval_hull(Interval first, Interval second);
Interval interval_meet(Interval first, Interval second);
bool interval_covers(Interval outer, Interval inner);

Interval interval_of_list(Interval item, End length);

// `type` is the sequence's. It may be NULL where that is no string.
Interval interval_of_item(Interval sequence, const Type *type);

Interval interval_of_value(Width width, const Type *type, Value value);

// The results of an operation of NODE_BINARY. Operands on which it fails add nothing.
Interval interval_apply(Operation operation, Interval left, Interval right);
