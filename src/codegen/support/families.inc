static List digits_of(Int n, Int base) {
    REQUIRE(n >= 0 && base >= 2);
    Builder builder = {0, 0, 0};
    do {
        add_item(&builder, of_integer(n % base));
        n /= base;
    } while (n > 0);
    return reversed_list(built(&builder));
}

static List factors_of(Int n) {
    REQUIRE(n >= 0 && n < 1LL << 48);
    Builder builder = {0, 0, 0};
    for (Int p = 2; n > 1; n /= p) {
        for (p = is_prime(n) ? n : p; n % p != 0; p += 1 + (p > 2)) {
            SPEND(4);
        }
        add_item(&builder, of_integer(p));
    }
    return built(&builder);
}

static List divisors_of(Int n) {
    List primes = factors_of(n);
    Builder builder = {0, 0, 0};
    if (n > 0) {
        add_item(&builder, of_integer(1));
    }
    for (Int i = 0, start = 0; i < primes->length; i++) {
        Int p = primes->items[i].integer, end = builder.length;
        for (Int j = i > 0 && primes->items[i - 1].integer == p ? start : 0; j < end; j++) {
            add_item(&builder, of_integer(builder.items[j].integer * p));
        }
        start = end;
    }
    return sorted_list("i", built(&builder));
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
