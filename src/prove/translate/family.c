// Primes, squares, powers, Fibonacci numbers and divisors.
//
// Where the numeration cannot state a family, its first members are listed. They are its lower
// bound. Its upper bound adds all larger numbers whose remainder some member can have, and those
// remainders come from theory, never from a sample.
#include "prove/translate/translator.h"

#include "base/numbers.h"
#include "prove/terms/digits.h"

enum { FEW_MEMBERS = 24, MANY_MEMBERS = 100, SMALL_MEMBER = 1000, MIDDLING_MEMBER = 20000 };

static const int64_t LARGE_MEMBER = INT64_C(1) << 58;

// Steps through a family. `previous` serves only the Fibonacci numbers.
typedef struct {
    Builtin family;
    int64_t base;
    int64_t member;
    int64_t previous;
} Members;

// Stays above LARGE_MEMBER once it is there.
static void next_member(Members *members) {
    int64_t member = members->member;
    if (members->family == BUILTIN_PRIMES) {
        while (!is_prime(++members->member)) {
        }
    } else if (members->family == BUILTIN_SQUARES) {
        members->member += 2 * integer_square_root(member) + 1;
    } else if (members->family == BUILTIN_FIBONACCIS) {
        members->member += members->previous;
        members->previous = member;
    } else if (__builtin_mul_overflow(member, members->base, &members->member)) {
        members->member = INT64_MAX;
    }
}

// Marks the remainders of all members after `last`. Powers repeat within the modulus, and pairs of
// Fibonacci numbers within six times that. A prime that divides the modulus is marked as well.
static void mark_remainders(Members last, int64_t modulus, uint8_t *possible) {
    int64_t member = last.member % modulus;
    int64_t previous = last.previous % modulus;
    for (int64_t i = 0; i < 6 * modulus + 1; i++) {
        int64_t next = i * i % modulus;
        if (last.family == BUILTIN_PRIMES) {
            bool divisor = i > last.member && modulus % i == 0;
            next = divisor || greatest_common_divisor(i, modulus) == 1 ? i % modulus : 1 % modulus;
        } else if (last.family != BUILTIN_SQUARES) {
            next = last.family == BUILTIN_POWERS ? member * (last.base % modulus) % modulus
                                                 : (member + previous) % modulus;
            previous = member;
            member = next;
        }
        possible[next] = true;
    }
}

// The first large member that the modulus divides is often where a period breaks, so it is listed
// too, and the upper bound has no multiple before it. It is 0 where none was found.
static int64_t first_multiple(Members members, int64_t modulus) {
    for (int i = 0; i < MANY_MEMBERS && members.member <= LARGE_MEMBER; i++) {
        if (members.member % modulus == 0) {
            return members.member;
        }
        next_member(&members);
    }
    return 0;
}

static Truth bound_members(Translator *translator, Builtin family, int64_t base, Linear number) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    bool fine = translator->fine && logic->base != FIBONACCI_NUMERATION;
    Members next = {family, base, family == BUILTIN_PRIMES ? 2 : 1, 1};
    Members last = next;
    const Fact *listed = logic->no;
    for (int i = 0; i < (fine ? MANY_MEMBERS : FEW_MEMBERS) &&
                    next.member <= (fine ? MIDDLING_MEMBER : SMALL_MEMBER);
         i++) {
        listed =
            fact_or(logic, listed, algebra_equal(algebra, number, linear_constant(next.member)));
        last = next;
        next_member(&next);
    }
    int64_t modulus = translator->modulus;
    uint8_t *possible = arena_allocate(algebra->arena, modulus, 1);
    if (!possible) {
        return truth_exactly(listed);
    }
    mark_remainders(last, modulus, possible);
    const Fact *beyond =
        fact_and(logic, algebra_less(algebra, linear_constant(last.member), number),
                 algebra_residue(algebra, number, modulus, possible));
    Linear multiple = linear_constant(fine ? first_multiple(next, modulus) : 0);
    if (multiple.constant > 0) {
        listed = fact_or(logic, listed, algebra_equal(algebra, number, multiple));
        beyond = fact_unless(logic, beyond,
                             fact_and(logic, algebra_divisible(algebra, number, modulus),
                                      algebra_less(algebra, number, multiple)));
    }
    listed = fact_named(logic, builtin_name(family), listed);
    translator->approximated = true;
    return (Truth){fact_or(logic, listed, beyond), listed};
}

Truth family_is_prime(Translator *translator, Term number) {
    Algebra *algebra = &translator->algebra;
    Linear natural = algebra_linear(algebra, term_natural(algebra, number));
    return bound_members(translator, BUILTIN_PRIMES, 0, natural);
}

// The power of `root` that `number` is, or 0.
static int exponent_of(int64_t number, int64_t root) {
    int exponent = 0;
    for (; root > 1 && number % root == 0; number /= root) {
        exponent++;
    }
    return number == 1 ? exponent : 0;
}

Truth family_is_power(Translator *translator, int64_t base, int variable) {
    Algebra *algebra = &translator->algebra;
    Linear number = algebra_linear(algebra, variable);
    if (base <= 1) {
        return truth_exactly(algebra_equal(algebra, number, linear_constant(1)));
    }
    int stride = exponent_of(base, algebra->logic.base);
    if (stride > 0) {
        return truth_exactly(digits_are_power(algebra, variable, stride));
    }
    int root = 2;
    while (root <= LARGEST_RADIX && exponent_of(base, root) == 0) {
        root++;
    }
    algebra_prefers(algebra, root);
    return bound_members(translator, BUILTIN_POWERS, base, number);
}

static const Fact *is_multiple(Algebra *algebra, Term number, int64_t divisor) {
    Term remainder =
        term_binary(algebra, OPERATION_REMAINDER, number, term_constant(algebra, divisor));
    return term_compare_constant(algebra, OPERATION_EQUAL, remainder, 0);
}

// That each prime of the modulus which divides the first number divides the second.
static const Fact *shares_primes(Translator *translator, Term first, Term second) {
    Algebra *algebra = &translator->algebra;
    int64_t primes[MOST_PRIME_FACTORS];
    const Fact *shared = algebra->logic.yes;
    for (int i = prime_factors(translator->modulus, primes) - 1; i >= 0; i--) {
        if (primes[i] <= algebra->largest_exact_modulus) {
            const Fact *only = fact_unless(&algebra->logic, is_multiple(algebra, first, primes[i]),
                                           is_multiple(algebra, second, primes[i]));
            shared = fact_unless(&algebra->logic, shared, only);
        }
    }
    return shared;
}

static Truth is_power(Translator *translator, Term base, int variable) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, base, 1),
                    "powers of a base below 1");
    int64_t constant = 0;
    if (term_as_constant(base, &constant)) {
        return family_is_power(translator, constant, variable);
    }
    Term number = term_variable(algebra, variable);
    const Fact *first = fact_or(logic, term_compare_constant(algebra, OPERATION_EQUAL, number, 1),
                                term_compare(algebra, OPERATION_EQUAL, number, base));
    const Fact *listed = first;
    for (int64_t small = 2; small <= 5; small++) {
        const Fact *here = term_compare_constant(algebra, OPERATION_EQUAL, base, small);
        for (int64_t power = small * small; power < 100; power *= small) {
            const Fact *is = term_compare_constant(algebra, OPERATION_EQUAL, number, power);
            listed = fact_or(logic, listed, fact_and(logic, here, is));
        }
    }
    const Fact *higher =
        term_compare(algebra, OPERATION_AT_LEAST, number, term_times(algebra, base, 2, 0));
    higher = fact_and(logic, higher, shares_primes(translator, number, base));
    higher = fact_and(logic, higher, shares_primes(translator, base, number));
    translator->approximated = true;
    return (Truth){fact_or(logic, first, higher), listed};
}

// In base 2: a divisor has no more twos than the number, and is a power of two if the number or
// their difference is. A power of two that has no more twos is a divisor.
static Truth divides_in_twos(Translator *translator, Term divisor, Term number) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    if (logic->base != 2) {
        return (Truth){logic->yes, logic->no};
    }
    int part = term_natural(algebra, divisor);
    int whole = term_natural(algebra, number);
    int rest = term_natural(algebra, term_sum(algebra, number, -1, divisor));
    const Fact *fewer =
        algebra_at_most(algebra, algebra_linear(algebra, digits_lowest_place(algebra, part)),
                        algebra_linear(algebra, digits_lowest_place(algebra, whole)));
    const Fact *power = digits_are_power(algebra, part, 1);
    const Fact *forced =
        fact_or(logic, digits_are_power(algebra, whole, 1), digits_are_power(algebra, rest, 1));
    return (Truth){fact_unless(logic, fewer, fact_unless(logic, forced, power)),
                   fact_and(logic, fewer, power)};
}

// It is exact where the divisor or the quotient is small.
Truth family_divides(Translator *translator, Term divisor, Term number) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    int64_t limit = translator->fine ? 5 : 2;
    const Fact *known = logic->no;
    for (int64_t small = 1; small <= limit; small++) {
        const Fact *low = term_compare_constant(algebra, OPERATION_EQUAL, divisor, small);
        const Fact *high =
            term_compare(algebra, OPERATION_EQUAL, term_times(algebra, divisor, small, 0), number);
        known = fact_or(logic, known, fact_and(logic, low, is_multiple(algebra, number, small)));
        known = fact_or(logic, known, high);
    }
    const Fact *other =
        fact_and(logic, term_compare_constant(algebra, OPERATION_GREATER, divisor, limit),
                 term_compare(algebra, OPERATION_AT_MOST,
                              term_times(algebra, divisor, limit + 1, 0), number));
    other = fact_and(logic, other, shares_primes(translator, divisor, number));
    Truth twos = divides_in_twos(translator, divisor, number);
    translator->approximated = true;
    return truth_named(logic, "divides",
                       (Truth){fact_or(logic, known, fact_and(logic, other, twos.may)),
                               fact_or(logic, known, twos.must)});
}

static Truth is_member(Translator *translator, const Node *node, const Scope *scope, int variable,
                       Term limit) {
    Algebra *algebra = &translator->algebra;
    Term item = term_variable(algebra, variable);
    if (node->builtin == BUILTIN_POWERS) {
        return is_power(translator, translate_number(translator, node->children[0], scope),
                        variable);
    }
    if (node->builtin == BUILTIN_FIBONACCIS && algebra_prefers(algebra, FIBONACCI_NUMERATION)) {
        return truth_exactly(digits_are_power(algebra, variable, 1));
    }
    if (node->builtin != BUILTIN_DIVISORS && node->builtin != BUILTIN_FACTORS) {
        return bound_members(translator, node->builtin, 0, algebra_linear(algebra, variable));
    }
    algebra_require(algebra, term_compare_constant(algebra, OPERATION_AT_LEAST, limit, 0),
                    "the divisors of a negative number");
    Truth divides = family_divides(translator, item, limit);
    return node->builtin == BUILTIN_DIVISORS
               ? divides
               : truth_and(&algebra->logic, divides, family_is_prime(translator, item));
}

static bool is_covered(Builtin builtin) {
    return builtin == BUILTIN_PRIMES || builtin == BUILTIN_SQUARES || builtin == BUILTIN_POWERS ||
           builtin == BUILTIN_FIBONACCIS || builtin == BUILTIN_DIVISORS ||
           builtin == BUILTIN_FACTORS;
}

bool family_walk(Translator *translator, const Node *node, const Scope *scope, Branches *branches) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    if (!is_covered(node->builtin)) {
        return false;
    }
    Term limit = translate_number(translator, node->children[node->count - 1], scope);
    int64_t constant = 0;
    bool sparse = node->builtin != BUILTIN_PRIMES && node->builtin != BUILTIN_SQUARES;
    if (term_as_constant(limit, &constant) && (sparse || constant <= SMALL_MEMBER)) {
        Symbolic list;
        if (translate_known_value(translator, node, scope, &list)) {
            *branches = symbolic_walk(translator, list, false, WALK_AS_SET);
            return true;
        }
    }
    int variable = algebra_variable(algebra, NULL, false, NO_BOUND);
    Term item = term_variable(algebra, variable);
    const Fact *within =
        fact_and(logic, term_compare_constant(algebra, OPERATION_AT_LEAST, item, 1),
                 term_compare(algebra, OPERATION_AT_MOST, item, limit));
    Truth member = truth_where(logic, within, is_member(translator, node, scope, variable, limit));
    BranchList list = {0};
    branches_add(translator, &list,
                 (Branch){variables_with(logic, (Variables){0}, variable), member,
                          symbolic_number(item), .picks = 0});
    *branches = branches_finish(translator, &list);
    return true;
}
