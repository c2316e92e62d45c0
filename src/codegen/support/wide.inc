// An answer that does not fit 128 bits stops the program, so that none is wrong.
static inline Int unless_overflowed(int overflowed, const Int *result) {
    if (overflowed) {
        abort();
    }
    return *result;
}

static inline Int checked_add(Int x, Int y) {
    return unless_overflowed(__builtin_add_overflow(x, y, &x), &x);
}

static inline Int checked_subtract(Int x, Int y) {
    return unless_overflowed(__builtin_sub_overflow(x, y, &x), &x);
}

static inline Int checked_multiply(Int x, Int y) {
    return unless_overflowed(__builtin_mul_overflow(x, y, &x), &x);
}

#define ADD_FITS(x, y) ((void)checked_add(x, y))

#define PRODUCT_FITS(x, y) ((void)checked_multiply(x, y))

static inline Int shift_left(Int x, Int places) {
    return x == 0 ? 0 : places > 126 ? checked_multiply((Int)1 << 126, 2) : checked_multiply(x, (Int)1 << places);
}

static inline Int shift_right(Int x, Int places) {
    return x >> (places < 127 ? places : 127);
}

static inline Int bit_length(Int x) {
    x = x < 0 ? -x : x;
    return x >> 64 ? 128 - __builtin_clzll(x >> 64) : x ? 64 - __builtin_clzll(x) : 0;
}

static inline Int count_ones(Int x) {
    x = x < 0 ? -x : x;
    return __builtin_popcountll(x >> 64) + __builtin_popcountll(x);
}

static inline Int trailing_zeros(Int x) {
    return bit_length(x & -x) - 1;
}

// Beyond 63 bits it doubles and adds.
static Int modular_product(Int x, Int y, Int modulus) {
    if ((x | y) >> 63 == 0) {
        return x * y % modulus;
    }
    Int half = modular_product(x < y ? x : y, (x < y ? y : x) / 2, modulus);
    Int odd = (x < y ? y : x) % 2 * (x < y ? x : y);
    return checked_add(checked_add(half, half) % modulus, odd) % modulus;
}
