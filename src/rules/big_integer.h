// How a WIDTH_EXACT integer of 2^62 or more is stored. Only the files that implement value.h and
// exact arithmetic need this.
#pragma once

#include "base/numbers.h"
#include "rules/value.h"

_Static_assert(sizeof(long) == sizeof(int64_t) && sizeof(mp_limb_t) == sizeof(int64_t),
               "GMP's long and limb must hold 64 bits");

// The magnitude of the number. The value is 2^62 + its address / 8, with the number's sign.
typedef struct {
    int64_t limb_count;
    mp_limb_t limbs[];
} BigInteger;

static inline const BigInteger *big_integer_of(Value value) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const BigInteger *)(uintptr_t)(8 * (magnitude(value.integer) - SMALLEST_BIG_INTEGER));
}

// Room for a view of an integer as a GMP number, which needs no allocation and no clearing.
typedef struct {
    mpz_t number;
    mp_limb_t limb;
} IntegerView;

static inline mpz_srcptr integer_view(IntegerView *view, Width width, Value value) {
    int sign = value.integer < 0 ? -1 : 1;
    if (integer_is_big(width, value)) {
        const BigInteger *big = big_integer_of(value);
        return mpz_roinit_n(view->number, big->limbs, sign * big->limb_count);
    }
    view->limb = magnitude(value.integer);
    return mpz_roinit_n(view->number, &view->limb, sign);
}

static inline int integer_compare(Width width, Value first, Value second) {
    if (integer_is_big(width, first) && integer_is_big(width, second)) {
        IntegerView views[2];
        return mpz_cmp(integer_view(&views[0], width, first),
                       integer_view(&views[1], width, second));
    }
    return (first.integer > second.integer) - (first.integer < second.integer);
}
