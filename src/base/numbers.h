// Arithmetic and number theory on 64-bit integers.
#pragma once

#include "base/memory.h"

static inline int64_t smaller(int64_t first, int64_t second) {
    return first < second ? first : second;
}

static inline int64_t larger(int64_t first, int64_t second) {
    return first > second ? first : second;
}

// Rounds down. The divisor is not 0, and the quotient fits.
static inline int64_t floor_divide(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor != 0 && (dividend < 0) != (divisor < 0));
}

// Has the sign of the divisor, which is not 0.
static inline int64_t floor_remainder(int64_t dividend, int64_t divisor) {
    int64_t remainder = divisor == -1 ? 0 : dividend % divisor;
    return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

static inline uint64_t magnitude(int64_t number) {
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

static inline int bit_length(uint64_t number) {
    return number ? 64 - __builtin_clzll(number) : 0;
}

enum { LONGEST_INTEGER = 20 };

// Writes a number in decimal so that it ends at `end`, and returns where it starts.
static inline char *integer_digits(char *end, int64_t number) {
    uint64_t rest = magnitude(number);
    do {
        *--end = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--end = '-';
    }
    return end;
}

uint64_t greatest_common_divisor(uint64_t first, uint64_t second);

// Rounds down. The number is not negative.
int64_t integer_square_root(int64_t number);

// Returns false on overflow. The exponent is not negative.
bool checked_power(int64_t base, int64_t exponent, int64_t *power);

// Exact for every 64-bit number.
bool is_prime(int64_t number);

enum { MOST_PRIME_FACTORS = 63 };

// Writes the prime factors of a positive number, ascending and with repeats; returns how many.
int prime_factors(int64_t number, int64_t factors[MOST_PRIME_FACTORS]);

void sort_integers(int64_t *items, int64_t count);

bool integers_contain(const Integers *integers, int64_t wanted);
