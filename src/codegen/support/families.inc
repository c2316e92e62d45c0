static inline List digits_of(Int n, Int base) {
    REQUIRE(n >= 0 && base >= 2);
    Int room = bit_length(n) / (bit_length(base) - 1) + 1, length = 0;
    Value *end = (Value *)allocate(room * sizeof(Value)) + room;
    do {
        end[-++length].integer = n % base;
        n /= base;
    } while (n > 0);
    return view_of(end - length, length);
}

// The least prime factor of a number, which has none below `from`.
static Int least_factor(Int n, Int from) {
    REQUIRE(n < 1LL << 48);
    Int p = is_prime(n) ? n : n < SIEVE_SIZE ? sieved_factor(n) : from;
    for (; n % p != 0; p += 1 + (p > 2)) {
        SPEND(4);
    }
    return p;
}

// The same for a number below SIEVE_SIZE.
static inline Int least_sieved_factor(Int n, Int from) {
    Int p = sieved_factor(n);
    return larger(from, p ? p : n);
}

// Divides a number by a prime factor as often as that goes. The usual cases need no division.
static inline void take_out(Int *n, Int p) {
    if (p == 2 || p == *n) {
        *n = p == 2 ? *n >> trailing_zeros(*n) : 1;
        return;
    }
    do {
        *n /= p;
    } while (*n % p == 0);
}

static inline List factors_of(Int n, Int (*next_factor)(Int, Int)) {
    REQUIRE(n >= 0);
    Value *factors = (Value *)allocate(bit_length(n) * sizeof(Value));
    Int count = 0;
    for (Int p = 2; n > 1; n /= p) {
        factors[count++].integer = p = next_factor(n, p);
    }
    return view_of(factors, count);
}

// Each prime factor merges the divisors so far with their multiples by it.
static List divisors_by_factors(Int n, Int (*next_factor)(Int, Int)) {
    REQUIRE(n >= 0);
    Value *old = (Value *)allocate(sizeof(Value));
    Int length = n > 0;
    old[0].integer = 1;
    for (Int p = 2; n > 1; n /= p) {
        p = next_factor(n, p);
        Value *merged = (Value *)allocate(2 * length * sizeof(Value));
        Int count = 0;
        SPEND(4 * length);
        for (Int i = 0, j = 0; j < length; count++) {
            Int multiple = old[j].integer * p, own = i < length ? old[i].integer : multiple;
            merged[count].integer = smaller(own, multiple);
            i += own <= multiple;
            j += multiple <= own;
        }
        old = merged;
        length = count;
    }
    return view_of(old, length);
}

// While numbers are asked for in order, their divisors up to the square root are sieved a block at
// a time. No number below 2^24 has more than 256 of those.
static List divisors_of(Int n, Int (*next_factor)(Int, Int)) {
    static unsigned short small[256][1024 + 32], counts[1024]; // padded to spread over the cache
    static Int first = -1024, asked, run;
    run = n == asked + 1 ? run + 1 : n == asked ? run : 0;
    asked = n;
    if (run >= 16 && n > 0 && n < (1 << 24) - 1024 && (n < first || n >= first + 1024)) {
        first = n;
        __builtin_memset(counts, 0, sizeof counts);
        for (unsigned d = 1, start = (unsigned)n; d * d < start + 1024; d++) {
            for (unsigned i = d * d >= start ? d * d - start : (d - start % d) % d; i < 1024; i += d) {
                small[counts[i]++][i] = (unsigned short)d;
            }
        }
    }
    if (n < 1 || n < first || n >= first + 1024) {
        return divisors_by_factors(n, next_factor);
    }
    Int half = counts[n - first], root = small[half - 1][n - first];
    Int length = 2 * half - (root * root == n);
    List result;
    Value *items = new_list(length, &result);
    SPEND(length);
    for (Int i = 0; i < half; i++) {
        unsigned d = small[i][n - first];
        items[i].integer = d;
        items[length - 1 - i].integer = (unsigned)n / d;
    }
    return result;
}

static List powers_up_to(Int base, Int n) {
    REQUIRE(base >= 1);
    Builder builder = {0, 0, 0};
    for (Int x = 1, last = n / base; x <= n; x *= base) {
        add_item(&builder, of_integer(x));
        if (base == 1 || x > last) {
            break;
        }
    }
    return built(&builder);
}

static List fibonaccis_up_to(Int n) {
    Builder builder = {0, 0, 0};
    for (Int x = 1, before = 1; x <= n;) {
        add_item(&builder, of_integer(x));
        if (before > n - x) {
            break;
        }
        x += before;
        before = x - before;
    }
    return built(&builder);
}

static List zeckendorf_terms(Int n) {
    REQUIRE(n >= 0);
    List terms = fibonaccis_up_to(n);
    Builder builder = {0, 0, 0};
    for (Int i = terms->length - 1; i >= 0; i--) {
        if (terms->items[i].integer <= n) {
            add_item(&builder, terms->items[i]);
            n -= terms->items[i].integer;
        }
    }
    return reversed_list(built(&builder));
}
