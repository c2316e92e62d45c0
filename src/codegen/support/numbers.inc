static inline Int floor_divide(Int x, Int y) {
    REQUIRE(y != 0 && (y != -1 || x != INT64_MIN));
    return x / y - (x % y != 0 && (x < 0) != (y < 0));
}

static inline Int floor_remainder(Int x, Int y) {
    REQUIRE(y != 0 && (y != -1 || x != INT64_MIN));
    Int rest = x % y;
    return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

static inline Int shift_right(Int x, Int places) {
    REQUIRE(places >= 0);
    return x >> (places < 63 ? places : 63);
}

static inline Int raised(Int base, Int exponent) {
    REQUIRE(exponent >= 0);
    Int result = 1;
    for (; exponent > 0; exponent /= 2) {
        Int factor = exponent % 2 ? base : 1, next = exponent > 1 ? base : 1;
        PRODUCT_FITS(result, factor);
        PRODUCT_FITS(base, next);
        result *= factor;
        base *= next;
    }
    return result;
}

static inline Int as_integer(Int x) {
    return x;
}

static inline Int absolute(Int x) {
    REQUIRE(x != INT64_MIN);
    return x < 0 ? -x : x;
}

static inline Int smaller(Int x, Int y) {
    return x < y ? x : y;
}

static inline Int larger(Int x, Int y) {
    return x > y ? x : y;
}

static inline Int between(Int x, Int low, Int high) {
    return low <= x && x <= high;
}

static inline Int range_length(Int first, Int last) {
    REQUIRE(last < first || (unsigned long long)last - first < INT64_MAX);
    return last < first ? 0 : last - first + 1;
}

// How many of start, start + step, ... come before stop.
static inline Int step_count(Int start, Int stop, Int step) {
    REQUIRE(step != 0 && step != INT64_MIN);
    Int span = step > 0 ? range_length(start, stop) : range_length(stop, start);
    return span < 2 ? 0 : (span - 2) / (step > 0 ? step : -step) + 1;
}

static inline Int in_steps(Int x, Int start, Int stop, Int step) {
    REQUIRE(step_count(start, stop, step) >= 0);
    return (step > 0 ? start <= x && x < stop : stop < x && x <= start) && (range_length(smaller(x, start), larger(x, start)) - 1) % step == 0;
}

static inline Int common_divisor(Int x, Int y) {
    for (x = absolute(x), y = absolute(y); y != 0;) {
        Int rest = x % y;
        x = y;
        y = rest;
    }
    return x;
}

static inline Int common_multiple(Int x, Int y) {
    Int share = x == 0 ? 0 : absolute(x) / common_divisor(x, y);
    PRODUCT_FITS(share, absolute(y));
    return share * absolute(y);
}

static inline Int bit_length(Int x) {
    return x == 0 ? 0 : 64 - __builtin_clzll(absolute(x));
}

// Compilers turn this into one instruction where there is one, and otherwise it beats their call.
static inline Int count_ones(Int x) {
    unsigned long long bits = absolute(x);
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

// The bits from `first` to `last`, which are below 63 if there are any.
static inline Int bits_between(Int first, Int last) {
    return first <= last ? (Int)((2ULL << last) - (1ULL << first)) : 0;
}

// The next greater number whose bits are all in the mask. It is negative where there is none.
static inline Int next_submask(Int submask, Int mask) {
    Int next = (Int)((unsigned long long)(submask | ~mask) + 1) & mask;
    return next ? next : -1;
}

static inline Int trailing_zeros(Int x) {
    REQUIRE(x != 0);
    return __builtin_ctzll(x);
}

// Rounds down, by Newton's method from above.
static Int square_root(Int n) {
    REQUIRE(n >= 0);
    Int root = n < 2 ? n : (Int)1 << (bit_length(n) + 1) / 2;
    while (root > 1 && (root + n / root) / 2 < root) {
        root = (root + n / root) / 2;
    }
    return root;
}

static inline Int count_squares(Int n) {
    return n < 1 ? 0 : square_root(n);
}

static inline Int in_squares(Int x, Int n) {
    return 1 <= x && x <= n && square_root(x) * square_root(x) == x;
}

// For x below the modulus and y up to 2^32. The quotient is so nearly right that the rest fits 64 bits.
static inline unsigned long long short_product(unsigned long long x, unsigned long long y, Int modulus) {
    unsigned long long quotient = (Int)((double)(Int)x * (double)(Int)y / (double)modulus + 0.5);
    Int rest = (Int)(x * y - quotient * modulus);
    return rest < 0 ? rest + modulus : rest;
}

static inline Int modular_product(Int x, Int y, Int modulus) {
    if ((x | y) >> 31 == 0) {
        return x * y % modulus;
    }
    unsigned long long high = short_product(short_product(x, y >> 32, modulus), 1ULL << 32, modulus);
    return (Int)((high + short_product(x, y & 0xFFFFFFFF, modulus)) % modulus);
}

static Int modular_power(Int base, Int exponent, Int modulus) {
    REQUIRE(exponent >= 0);
    Int size = absolute(modulus), result = 1;
    for (base = floor_remainder(base, size); exponent > 0; exponent /= 2) {
        result = exponent % 2 ? modular_product(result, base, size) : result;
        base = modular_product(base, base, size);
    }
    return floor_remainder(result, modulus);
}

#define SIEVE_SIZE (1 << 22)

// For each odd number, its least prime factor, or 0 for a prime.
static unsigned short odd_factors[SIEVE_SIZE / 2];

static Int sieved;

// Smaller factors come later, and overwrite the others.
static void sieve_past(Int n) {
    Int end = smaller(n + n / 4 + 64, SIEVE_SIZE);
    for (Int p = 2047; p > 2; p -= 2) {
        Int multiple = p * p >= end || odd_factors[p / 2] ? end : (larger(p, (sieved + p - 1) / p) | 1) * p;
        for (; multiple < end; multiple += 2 * p) {
            odd_factors[multiple / 2] = (unsigned short)p;
        }
    }
    sieved = end;
}

// The least prime factor of a number from 2 up to SIEVE_SIZE, or 0 for a prime.
static inline Int sieved_factor(Int n) {
    if (n >= sieved) {
        sieve_past(n);
    }
    return n & 1 ? odd_factors[n >> 1] : n > 2 ? 2 : 0;
}

static int known_primes[SIEVE_SIZE / 14];

// How many primes there are up to a number below SIEVE_SIZE. They are then among the known ones.
static Int count_primes(Int n) {
    static Int count, listed = 1;
    for (; listed < n; listed++) {
        if (!sieved_factor(listed + 1)) {
            known_primes[count++] = (int)listed + 1;
        }
    }
    Int low = 0;
    for (Int step = 1 << 18; step > 0; step /= 2) {
        low += low + step <= count && known_primes[low + step - 1] <= n ? step : 0;
    }
    return low;
}

static inline Int is_sieved_prime(Int n) {
    return n > 1 && !sieved_factor(n);
}

// Small numbers are sieved. For the others, these Miller-Rabin bases decide all below 2^64.
static Int is_prime(Int n) {
    static const int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    if (n < SIEVE_SIZE) {
        return is_sieved_prime(n);
    }
    for (int i = 0; i < 12; i++) {
        if (n % bases[i] == 0) {
            return 0;
        }
    }
    SPEND(256);
    for (int i = 0, twos = (int)trailing_zeros(n - 1); i < (n < 3215031751 ? 4 : 12); i++) {
        Int x = modular_power(bases[i], (n - 1) >> twos, n), passes = x == 1;
        for (int j = 0; j < twos && !passes; j++, x = modular_product(x, x, n)) {
            passes = x == n - 1;
        }
        if (!passes) {
            return 0;
        }
    }
    return 1;
}

static inline Int in_primes(Int x, Int n) {
    return x <= n && is_prime(x);
}
