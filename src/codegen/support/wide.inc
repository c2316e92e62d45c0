#define LARGEST_INT (((Int)1 << 126) - 1 + ((Int)1 << 126))

// A number this close to the end of 128 bits may stand for any of greater magnitude.
static inline int is_saturated(Int x) {
    return x >= (Int)127 << 120 || x <= -((Int)127 << 120);
}

// A value that is needed and does not fit 128 bits stops the program, so that no answer is wrong.
static inline int is_exact(Int x) {
    if (is_saturated(x)) {
        abort();
    }
    return 1;
}

static inline Int exact(Int x) {
    return is_exact(x) * x;
}

static inline Int saturated_add(Int x, Int y) {
    Int sum;
    if (__builtin_add_overflow(x, y, &sum) || sum < -LARGEST_INT) {
        return x < 0 ? -LARGEST_INT : LARGEST_INT;
    }
    return is_saturated(sum) || (is_exact(x) && is_exact(y)) ? sum : 0;
}

static inline Int saturated_subtract(Int x, Int y) {
    return saturated_add(x, -y);
}

static inline Int saturated_multiply(Int x, Int y) {
    Int product;
    if (__builtin_mul_overflow(x, y, &product) || product < -LARGEST_INT) {
        return (x < 0) != (y < 0) ? -LARGEST_INT : LARGEST_INT;
    }
    return product;
}

static inline Int saturated_power(Int base, Int exponent) {
    Int result = 1;
    for (; exponent > 0; exponent /= 2, base = saturated_multiply(base, base)) {
        result = exponent % 2 ? saturated_multiply(result, base) : result;
    }
    return result;
}

static inline Int saturated_shift(Int x, Int places) {
    return saturated_multiply(x, places > 126 ? LARGEST_INT : (Int)1 << places);
}

static inline Int checked_add(Int x, Int y) {
    return exact(saturated_add(x, y));
}

static inline Int checked_subtract(Int x, Int y) {
    return exact(saturated_add(x, -y));
}

static inline Int checked_multiply(Int x, Int y) {
    return exact(saturated_multiply(x, y));
}

static inline Int saturated_remainder(Int x, Int y) {
    Int rest = x % y;
    return rest != 0 && (rest < 0) != (y < 0) ? checked_add(rest, y) : rest;
}

static inline Int range_length(Int first, Int last) {
    return last < first ? 0 : checked_subtract(last, first) + 1;
}

#define ADD_FITS(x, y) ((void)checked_add(x, y))

#define PRODUCT_FITS(x, y) ((void)checked_multiply(x, y))

static inline Int shift_left(Int x, Int places) {
    return exact(saturated_shift(x, places));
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
