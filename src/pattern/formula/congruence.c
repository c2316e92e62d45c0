// Finds a form that is constant on some rows, by Gaussian elimination modulo a prime. The cheapest
// atoms make a basis. Of the many others a form may use two, which are found by hashing what the
// basis leaves of each. A form over the integers is read off from a large prime.
#include "base/numbers.h"
#include "pattern/formula/linear.h"

enum {
    LARGE_PRIME = 32749, // products of remainders, and sums of those, are exact in a double
    LARGEST_FACTOR = 60, // twice its square is well below that prime
    MOST_BASIS = 20,
    MOST_ROWS = 64,
    SPARE_BITS = 20, // that the basis leaves free, so that few forms are constant by chance
    MOST_USED = 6,   // parts of a form
};

// A combination of the basis and one more atom, and how it differs on each row from the first row.
typedef struct {
    double factors[MOST_BASIS + 1]; // the last is that of `atom`
    double values[MOST_ROWS];
    const Term *atom;
} Combination;

typedef struct {
    const Goal *goal;
    Rows same;
    Rows others;
    int modulus; // 0 for the integers
    int prime;
    int height;
    Combination basis[MOST_BASIS]; // each is 1 at its pivot, and 0 at those before
    int pivots[MOST_BASIS];
    int rank;
    KeySet remainders;
    VECTOR(Combination) leftovers; // for each of those
    Condition best;
} Eliminator;

// The number is not negative, and below 2^31 times the prime.
static inline double reduced(double number, int prime) {
    return number - (double)prime * (int32_t)(number / prime);
}

static inline __attribute__((always_inline)) void scale(Combination *combination, double factor,
                                                        int prime, int height) {
    for (int i = 0; i <= MOST_BASIS; i++) {
        combination->factors[i] = reduced(combination->factors[i] * factor, prime);
    }
    for (int i = 0; i < height; i++) {
        combination->values[i] = reduced(combination->values[i] * factor, prime);
    }
}

static int inverse(int number, int prime) {
    int result = 1;
    for (int exponent = prime - 2; exponent > 0; exponent /= 2) {
        result = exponent % 2 ? result * number % prime : result;
        number = number * number % prime;
    }
    return result;
}

// Multiplies the form so that its factors are as near to 0 as can be. Returns false if some stay
// large.
static bool shrink_factors(Form *form, int prime) {
    int64_t unit = inverse((int)form->factors[0], prime);
    for (int64_t first = 1; first <= LARGEST_FACTOR; first++) {
        Form scaled = *form;
        int small = 0;
        for (; small < form->count; small++) {
            int64_t factor = form->factors[small] * unit * first % prime;
            scaled.factors[small] = 2 * factor > prime ? factor - prime : factor;
            if (magnitude(scaled.factors[small]) > LARGEST_FACTOR) {
                break;
            }
        }
        if (small == form->count) {
            *form = scaled;
            return true;
        }
    }
    return false;
}

static bool is_separating(const Eliminator *eliminator, const Form *form, int64_t *constant) {
    const Rows sides[2] = {eliminator->others, eliminator->same};
    bool fits = form_value(form, eliminator->same.items[0], constant);
    for (int same = 0; same < 2; same++) {
        int32_t i = 0;
        for (int64_t value = 0; fits && i < sides[same].count; i++) {
            fits = form_value(form, sides[same].items[i], &value) &&
                   same == (eliminator->modulus ? (value - *constant) % eliminator->modulus == 0
                                                : value == *constant);
        }
        task_spend(eliminator->remainders.task, 2 + i / 2);
    }
    return fits;
}

// Tries a combination that is constant on the first rows, less another if that is not NULL.
static void try_relation(Eliminator *eliminator, const Combination *first,
                         const Combination *less) {
    int prime = eliminator->prime;
    Form form = {0};
    for (int i = 0; i < eliminator->rank && form.count <= MOST_USED; i++) {
        int factor = (int)reduced(first->factors[i] + (less ? prime - less->factors[i] : 0), prime);
        form.parts[form.count] = eliminator->basis[i].atom;
        form.factors[form.count] = factor;
        form.count += factor != 0;
    }
    if (less) {
        form.parts[form.count] = less->atom;
        form.factors[form.count++] = prime - (int)less->factors[MOST_BASIS];
    }
    form.parts[form.count] = first->atom;
    form.factors[form.count++] = (int)first->factors[MOST_BASIS];
    int64_t constant = 0;
    if (form.count > MOST_USED || !shrink_factors(&form, prime) ||
        form_cost(&form) + 2 >= eliminator->best.cost ||
        !is_separating(eliminator, &form, &constant)) {
        return;
    }
    Bank *bank = eliminator->goal->bank;
    Condition found = NO_CONDITION;
    if (eliminator->modulus) {
        Workshop *workshop = &bank->workshop;
        const Term *term = term_combine(workshop, TERM_REMAINDER, form_term(workshop, &form, 0),
                                        term_number(workshop, prime), 1);
        found = term ? condition_separating(term, bank->terms, eliminator->same, eliminator->others,
                                            bank_task(bank))
                     : found;
    } else {
        found = form_condition(bank, &form, constant, eliminator->same, eliminator->others);
    }
    eliminator->best = found.cost < eliminator->best.cost ? found : eliminator->best;
}

// What the basis leaves of an atom, scaled to be 1 at its first place that is not 0. Returns that
// place, or the height where there is none.
WIDE_LOOPS static int eliminate(const Eliminator *eliminator, const Term *atom, Combination *left) {
    int prime = eliminator->prime;
    int height = eliminator->height;
    const int32_t *rows = eliminator->same.items;
    *left = (Combination){.factors[MOST_BASIS] = 1, .atom = atom};
    // A multiple of the prime keeps each difference positive.
    double shift = (double)prime * (INT32_MAX / prime + 1) - atom->values[rows[0]];
    for (int i = 0; i < height; i++) {
        left->values[i] = atom->values[rows[i + 1]] + shift;
    }
    for (int step = 0; step < eliminator->rank; step++) {
        const Combination *basis = &eliminator->basis[step];
        double factor = prime - reduced(left->values[eliminator->pivots[step]], prime);
        for (int i = 0; factor < prime && i < MOST_ROWS; i++) {
            left->values[i] += factor * basis->values[i];
        }
        for (int i = 0; factor < prime && i < MOST_BASIS; i++) {
            left->factors[i] += factor * basis->factors[i];
        }
    }
    scale(left, 1, prime, height);
    int place = 0;
    while (place < height && left->values[place] == 0) {
        place++;
    }
    if (place < height && left->values[place] != 1) {
        scale(left, inverse((int)left->values[place], prime), prime, height);
    }
    return place;
}

static bool add_atom(Eliminator *eliminator, const Term *atom, int most_rank) {
    Task *task = eliminator->remainders.task;
    Combination left;
    int place = eliminate(eliminator, atom, &left);
    if (place == eliminator->height) {
        try_relation(eliminator, &left, NULL);
    } else if (eliminator->rank < most_rank) {
        left.factors[eliminator->rank] = left.factors[MOST_BASIS];
        eliminator->pivots[eliminator->rank] = place;
        eliminator->basis[eliminator->rank++] = left;
    } else {
        uint64_t hash = hash_bytes(left.values, eliminator->height * sizeof(double));
        bool added = false;
        int64_t number = key_set_add(&eliminator->remainders, &hash, sizeof hash, &added);
        if (number < 0 || (added && !VECTOR_PUSH(task, &eliminator->leftovers, left))) {
            return false;
        }
        if (!added) {
            try_relation(eliminator, &left, &eliminator->leftovers.items[number]);
        }
    }
    return task_charge(task, 24 + 3 * eliminator->rank / 2);
}

Condition congruence_separate(const Goal *goal, Rows same, Rows others, int modulus, int atoms,
                              int bound) {
    const Bank *bank = goal->bank;
    Eliminator eliminator = {goal,
                             same,
                             others,
                             modulus,
                             modulus ? modulus : LARGE_PRIME,
                             (int)smaller(same.count - 1, MOST_ROWS),
                             .remainders = {.task = bank_task(bank)},
                             .best = {.cost = bound}};
    int spare_rows = SPARE_BITS / (modulus ? (int)larger(bit_length(modulus - 1), 1) : 4);
    int most_rank = (int)smaller(MOST_BASIS, eliminator.height - spare_rows);
    bool going = most_rank > 0;
    for (int i = 0; going && i < smaller(atoms, bank->atoms.count); i++) {
        const Term *atom = bank->atoms.items[i];
        // Modulo m, a remainder by m says no more than its dividend. The lowest set bit of a number
        // would make the formula hard to read.
        bool suits = !modulus || (term_modulus(atom) != modulus && atom->kind != TERM_LOWEST_BIT);
        if (suits && atom->cost + 2 < eliminator.best.cost && term_is_defined(atom, same) &&
            term_is_defined(atom, others)) {
            going = add_atom(&eliminator, atom, most_rank);
        }
    }
    key_set_free(&eliminator.remainders);
    VECTOR_FREE(&eliminator.leftovers);
    return eliminator.best.left ? eliminator.best : NO_CONDITION;
}
