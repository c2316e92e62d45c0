// The builtins that take only integers.
#include "rules/interpreter/interpreter.h"

static bool push(Machine *machine, Value item) {
    return VECTOR_PUSH(machine->task, &machine->collected, item) && task_charge(machine->task, 1);
}

static bool push_integer(Machine *machine, const Node *node, int64_t integer) {
    Value item;
    return take_integer(machine, node, integer, &item) && push(machine, item);
}

static void reverse_collected(Machine *machine, int64_t base) {
    Value *items = machine->collected.items;
    for (int64_t low = base, high = machine->collected.count - 1; low < high; low++, high--) {
        Value held = items[low];
        items[low] = items[high];
        items[high] = held;
    }
}

static bool too_large_to_factor(Machine *machine, const Node *node) {
    return fault_as(machine, FAILURE_LIMIT, node, "primes and factors are limited to 63 bits");
}

bool test_prime(Machine *machine, const Node *node, Value number, bool *prime) {
    IntegerView view;
    mpz_srcptr exact = integer_view(&view, machine->width, number);
    if (mpz_fits_slong_p(exact) || number.integer < 0) {
        *prime = number.integer > 0 && is_prime(mpz_get_si(exact));
        return task_charge(machine->task, 2);
    }
    // GMP is certain when it says that a number is composite, but not when it says prime.
    *prime = false;
    return mpz_probab_prime_p(exact, 1) == 0 || too_large_to_factor(machine, node);
}

static bool push_factors(Machine *machine, const Node *node, mpz_srcptr number) {
    if (!mpz_fits_slong_p(number)) {
        return too_large_to_factor(machine, node);
    }
    int64_t factors[MOST_PRIME_FACTORS];
    int64_t whole = mpz_get_si(number);
    int count = whole > 0 ? prime_factors(whole, factors) : 0;
    // The work grows as the square root of the second largest factor.
    bool done =
        task_charge(machine->task, count > 1 ? 8 * integer_square_root(factors[count - 2]) : 4);
    if (node->builtin == BUILTIN_FACTORS) {
        for (int i = 0; done && i < count; i++) {
            done = push_integer(machine, node, factors[i]);
        }
        return done;
    }
    Integers divisors = {0};
    done = done && (whole == 0 || VECTOR_PUSH(machine->task, &divisors, 1));
    // A repeated factor multiplies only the divisors that it made the time before.
    for (int64_t i = 0, fresh = 0; done && i < count; i++) {
        int64_t end = divisors.count;
        for (int64_t j = i > 0 && factors[i] == factors[i - 1] ? fresh : 0; done && j < end; j++) {
            done = VECTOR_PUSH(machine->task, &divisors, divisors.items[j] * factors[i]);
        }
        fresh = end;
    }
    sort_integers(divisors.items, divisors.count);
    for (int64_t i = 0; done && i < divisors.count; i++) {
        done = push_integer(machine, node, divisors.items[i]);
    }
    VECTOR_FREE(&divisors);
    return done;
}

static bool push_number(Machine *machine, const Node *node, mpz_srcptr number) {
    Value item;
    mpz_set(machine->number, number);
    return take_number(machine, node, &item) && push(machine, item);
}

// Least significant first.
static bool push_digits(Machine *machine, const Node *node, Value number, Value base) {
    bool done = true;
    if (is_big(machine, number) || is_big(machine, base)) {
        IntegerView view;
        mpz_t rest;
        mpz_t digit;
        mpz_inits(rest, digit, NULL);
        integer_to_gmp(WIDTH_EXACT, number, rest);
        do {
            mpz_fdiv_qr(rest, digit, rest, integer_view(&view, WIDTH_EXACT, base));
            done = push_number(machine, node, digit) &&
                   task_charge(machine->task, (int64_t)mpz_size(rest) / 8);
        } while (done && mpz_sgn(rest) > 0);
        mpz_clears(rest, digit, NULL);
        return done;
    }
    do {
        done = push(machine, integer_value(number.integer % base.integer));
        number.integer /= base.integer;
    } while (done && number.integer > 0);
    return done;
}

// Largest first.
static bool push_fibonacci_terms(Machine *machine, const Node *node, mpz_srcptr number) {
    mpz_t rest;
    mpz_t term;
    mpz_t below;
    mpz_init_set(rest, number);
    mpz_inits(term, below, NULL);
    // Fibonacci numbers grow by more than two thirds of a bit each.
    mpz_fib2_ui(term, below, 3 * mpz_sizeinbase(number, 2) / 2 + 3);
    bool done = true;
    while (done && mpz_sgn(rest) > 0) {
        if (mpz_cmp(term, rest) <= 0) {
            mpz_sub(rest, rest, term);
            done = push_number(machine, node, term);
        }
        mpz_sub(term, term, below);
        mpz_swap(term, below);
    }
    mpz_clears(rest, term, below, NULL);
    return done;
}

static bool apply_list_of_numbers(Machine *machine, const Node *node, const Value *arguments,
                                  Value *result) {
    IntegerView view;
    mpz_srcptr number = integer_view(&view, machine->width, arguments[0]);
    int64_t base = machine->collected.count;
    bool done = false;
    if (node->builtin == BUILTIN_DIGITS) {
        done = (arguments[1].integer >= 2 ||
                fault(machine, node, "digits needs a base of 2 or more")) &&
               push_digits(machine, node, arguments[0], arguments[1]);
        reverse_collected(machine, base);
    } else if (node->builtin == BUILTIN_ZECKENDORF) {
        done = push_fibonacci_terms(machine, node, number);
        reverse_collected(machine, base);
    } else {
        done = push_factors(machine, node, number);
    }
    return finish_collected(machine, base, done, result);
}

static bool apply_modular_power(Machine *machine, const Node *node, mpz_srcptr *numbers) {
    if (mpz_sgn(numbers[1]) < 0 || mpz_sgn(numbers[2]) == 0) {
        return fault(machine, node,
                     "pow needs an exponent of 0 or more and a modulus other than 0");
    }
    // GMP cannot be interrupted, so a power that would take minutes is not begun.
    int64_t limbs = (int64_t)mpz_size(numbers[2]);
    int64_t steps = (int64_t)mpz_sizeinbase(numbers[1], 2) * limbs * limbs / 8;
    if (steps > LONGEST_LIST) {
        return fault_as(machine, FAILURE_LIMIT, node, "these numbers are too long for pow");
    }
    mpz_powm(machine->number, numbers[0], numbers[1], numbers[2]);
    mpz_fdiv_r(machine->number, machine->number, numbers[2]);
    return task_charge(machine->task, steps);
}

// Leaves the result in Machine.number.
static bool compute(Machine *machine, const Node *node, mpz_srcptr *numbers) {
    mpz_ptr result = machine->number;
    switch (node->builtin) {
    case BUILTIN_GCD:
        mpz_gcd(result, numbers[0], numbers[1]);
        break;
    case BUILTIN_LCM:
        mpz_lcm(result, numbers[0], numbers[1]);
        break;
    case BUILTIN_ISQRT:
        mpz_sqrt(result, numbers[0]);
        break;
    case BUILTIN_POPCOUNT:
        mpz_abs(result, numbers[0]);
        mpz_set_ui(result, mpz_popcount(result));
        break;
    case BUILTIN_BIT_LENGTH:
        mpz_set_ui(result, mpz_sgn(numbers[0]) == 0 ? 0 : mpz_sizeinbase(numbers[0], 2));
        break;
    case BUILTIN_CTZ:
        mpz_set_ui(result, mpz_scan1(numbers[0], 0));
        break;
    case BUILTIN_MODULAR_POWER:
        return apply_modular_power(machine, node, numbers);
    default:
        mpz_abs(result, numbers[0]);
    }
    return true;
}

bool apply_number_builtin(Machine *machine, const Node *node, const Value *arguments,
                          Value *result) {
    Builtin builtin = node->builtin;
    if (arguments[0].integer < 0 && (builtin == BUILTIN_ISQRT || builtin >= BUILTIN_DIGITS)) {
        return fault(machine, node, "%s needs a number of 0 or more, not %s", builtin_name(builtin),
                     show_value(machine, &type_integer, arguments[0]));
    }
    if (arguments[0].integer == 0 && builtin == BUILTIN_CTZ) {
        return fault(machine, node, "ctz(0) has no value");
    }
    if (builtin >= BUILTIN_DIGITS) {
        return apply_list_of_numbers(machine, node, arguments, result);
    }
    if (builtin == BUILTIN_IS_PRIME) {
        bool prime = false;
        bool done = test_prime(machine, node, arguments[0], &prime);
        result->integer = prime;
        return done;
    }
    IntegerView views[3];
    mpz_srcptr numbers[3];
    for (int i = 0; i < 3; i++) {
        numbers[i] = integer_view(&views[i], machine->width, arguments[i]);
    }
    return compute(machine, node, numbers) && take_number(machine, node, result);
}
