// The residues that a family's amounts can have, from number theory and never from a sample.
#include "base/numbers.h"
#include "heap/shape/piece.h"

// Products of two residues fit 64 bits with room to spare.
enum { LARGEST_MODULUS = 1 << 24 };

typedef struct {
    const Family *family;
    int64_t modulus;   // a multiple of the one asked for, and of those in the rule
    uint8_t *possible; // for each residue of the driver
    // For one such residue: the unknowns whose residue follows from it, those whose whole value
    // does, and those numbers.
    unsigned reduced;
    unsigned exact;
    int64_t values[MOST_UNKNOWNS];
} Sieve;

static void mark_powers(Sieve *sieve, int64_t base, int64_t bound) {
    int64_t residue = 1 % sieve->modulus;
    int64_t factor = base % sieve->modulus;
    for (int64_t power = 1; base > 1 && power <= bound;) {
        residue = residue * factor % sieve->modulus;
        if (__builtin_mul_overflow(power, base, &power)) {
            break;
        }
    }
    // The orbits of different primes never meet, so a residue that is marked already is one of this
    // orbit, which then repeats.
    for (; !sieve->possible[residue]; residue = residue * factor % sieve->modulus) {
        sieve->possible[residue] = 1;
    }
}

// A prime is a unit, unless it divides the modulus.
static void mark_primes(Sieve *sieve, int64_t bound) {
    int64_t factors[MOST_PRIME_FACTORS];
    int count = prime_factors(sieve->modulus, factors);
    for (int i = 0; i < count; i++) {
        if (sieve->family->kind == FAMILY_PRIME_POWERS) {
            mark_powers(sieve, factors[i], larger(bound, 1));
        } else if (factors[i] > bound) {
            sieve->possible[factors[i] % sieve->modulus] = 1;
        }
    }
    for (int64_t residue = 0; residue < sieve->modulus; residue++) {
        sieve->possible[residue] |= greatest_common_divisor(residue, sieve->modulus) == 1;
    }
}

static void mark_fibonaccis(Sieve *sieve) {
    int64_t previous = 0;
    int64_t current = 1 % sieve->modulus;
    do {
        sieve->possible[previous] = 1;
        int64_t next = (previous + current) % sieve->modulus;
        previous = current;
        current = next;
    } while (previous != 0 || current != 1 % sieve->modulus);
}

static void mark_driver(Sieve *sieve, int64_t bound) {
    FamilyKind kind = sieve->family->kind;
    if (kind == FAMILY_POWERS) {
        mark_powers(sieve, sieve->family->base, bound);
    } else if (kind == FAMILY_PRIMES || kind == FAMILY_PRIME_POWERS) {
        mark_primes(sieve, bound);
    } else if (kind == FAMILY_FIBONACCIS) {
        mark_fibonaccis(sieve);
    } else {
        for (int64_t i = 0; i < sieve->modulus; i++) {
            sieve->possible[kind == FAMILY_SQUARES ? i * i % sieve->modulus : i] = 1;
        }
    }
}

static int64_t reduce(const Sieve *sieve, const Linear *form) {
    int64_t sum = floor_remainder(form->constant, sieve->modulus);
    for (int i = 0; i < form->count; i++) {
        Summand summand = form->summands[i];
        sum +=
            floor_remainder(summand.coefficient, sieve->modulus) * sieve->values[summand.variable];
    }
    return sum % sieve->modulus;
}

static void set_driver(Sieve *sieve, int64_t residue) {
    const Piece *piece = sieve->family->piece;
    sieve->reduced = 1U << sieve->family->driver;
    sieve->exact = 0;
    sieve->values[sieve->family->driver] = residue;
    for (int i = FIRST_OWN_UNKNOWN; i < piece->unknown_count; i++) {
        const Linear *const *operands = piece->unknowns[i].operands;
        Role role = piece->unknowns[i].role;
        if ((role != ROLE_PRODUCT && role != ROLE_REMAINDER) || i == sieve->family->driver ||
            ((form_unknowns(operands[0]) | form_unknowns(operands[1])) & ~sieve->reduced)) {
            continue;
        }
        int64_t first = reduce(sieve, operands[0]);
        sieve->values[i] = role == ROLE_PRODUCT
                               ? first * reduce(sieve, operands[1]) % sieve->modulus
                               : first % operands[1]->constant;
        sieve->reduced |= 1U << i;
        sieve->exact |= (unsigned)(role == ROLE_REMAINDER) << i;
    }
}

// Whether the residue settles that a condition has this truth value.
static bool settles(const Sieve *sieve, const Condition *condition, bool truth) {
    ConditionKind kind = condition->kind;
    if (kind == CONDITION_NOT) {
        return settles(sieve, condition->left, !truth);
    }
    if (kind == CONDITION_AND || kind == CONDITION_OR) {
        bool left = settles(sieve, condition->left, truth);
        bool right = settles(sieve, condition->right, truth);
        return (kind == CONDITION_AND) == truth ? left && right : left || right;
    }
    if ((kind != CONDITION_NOT_NEGATIVE && kind != CONDITION_IN_SPANS) ||
        (form_unknowns(condition->form) & ~sieve->exact)) {
        return false;
    }
    int64_t value = condition->form->constant;
    for (unsigned used = sieve->exact; used; used &= used - 1) {
        int i = __builtin_ctz(used);
        int64_t term = 0;
        if (__builtin_mul_overflow(linear_coefficient(*condition->form, i), sieve->values[i],
                                   &term) ||
            __builtin_add_overflow(value, term, &value)) {
            return false;
        }
    }
    return truth ==
           (kind == CONDITION_IN_SPANS ? spans_contain(condition->spans, value) : value >= 0);
}

// Returns a number above LARGEST_MODULUS where the common multiple is.
static int64_t common_modulus(const Piece *piece, int64_t modulus) {
    for (int i = FIRST_OWN_UNKNOWN; i < piece->unknown_count && modulus <= LARGEST_MODULUS; i++) {
        if (piece->unknowns[i].role == ROLE_REMAINDER) {
            int64_t divisor = smaller(piece->unknowns[i].operands[1]->constant, INT32_MAX);
            modulus *= divisor / (int64_t)greatest_common_divisor(modulus, divisor);
        }
    }
    return modulus;
}

bool family_residues(Task *task, const Family *family, int64_t bound, int64_t modulus,
                     uint8_t *marks, bool *known) {
    Sieve sieve = {.family = family, .modulus = common_modulus(family->piece, modulus)};
    *known = family->driver >= 0 && sieve.modulus <= LARGEST_MODULUS;
    if (!*known) {
        return true;
    }
    sieve.possible = memory_allocate(task, sieve.modulus, 1);
    bool going = sieve.possible != NULL;
    if (going) {
        mark_driver(&sieve, family->direct ? bound : 0);
    }
    for (int64_t residue = 0; going && residue < sieve.modulus; residue++) {
        if (sieve.possible[residue]) {
            set_driver(&sieve, residue);
            if (!settles(&sieve, family->piece->condition, false)) {
                marks[reduce(&sieve, family->piece->amount) % modulus] = 1;
            }
            going = task_charge(task, 4);
        }
    }
    memory_free(sieve.possible);
    return going;
}
