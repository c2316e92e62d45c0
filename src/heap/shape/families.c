// Shows that the amounts of a piece do not depend on the heap, where they are not linear.
//
// The heap is rewritten as the amount plus the part that is left. The amounts are then the same for
// all heaps if that part appears only in comparisons that it cannot affect: `k <= n` in
// `move n - k * k for k in 1..n`, for instance, since k <= k * k.
#include "base/numbers.h"
#include "heap/shape/piece.h"

// A lower bound c[0] + c[1] t + c[2] t^2, where t >= 0 is how far one chosen unknown is above its
// least value.
typedef struct {
    bool known;
    int64_t c[3];
} LowerBound;

typedef struct {
    Reader *reader;
    Piece *piece;
    unsigned varying; // the unknowns that depend on the part left
    Conjuncts conjuncts;
    // What the conjuncts that do not depend on it say of each unknown.
    Span range[MOST_UNKNOWNS];
    const Condition *membership[MOST_UNKNOWNS];
} Study;

// Names the part that is left, and sets the amount.
static void change_variables(Reader *reader, Piece *piece) {
    const Linear *left = form_of_unknown(reader, UNKNOWN_PART);
    const Linear *part = piece->parts[0];
    if (linear_coefficient(*part, UNKNOWN_HEAP) == 1) {
        piece->amount = form_add(reader, form_of_unknown(reader, UNKNOWN_HEAP), -1, part);
    } else {
        int loop = linear_as_variable(*part);
        if (loop < FIRST_OWN_UNKNOWN || piece->unknowns[loop].role != ROLE_FREE) {
            reader->declined = true;
            return;
        }
        piece->amount = form_of_unknown(reader, UNKNOWN_AMOUNT);
        piece_substitute(reader, piece, loop, left);
    }
    piece_substitute(reader, piece, UNKNOWN_HEAP, form_add(reader, piece->amount, 1, left));
}

// The one function that may see the heap is `isqrt(n)`, which cannot fail.
static bool find_varying(Study *study, const Piece *original) {
    const Piece *piece = study->piece;
    study->varying = 1U << UNKNOWN_PART;
    for (int i = FIRST_OWN_UNKNOWN; i < piece->unknown_count; i++) {
        const Unknown *unknown = &piece->unknowns[i];
        unsigned used = form_unknowns(unknown->operands[0]) | form_unknowns(unknown->operands[1]);
        if (!(used & study->varying)) {
            continue;
        }
        if (unknown->role != ROLE_ROOT ||
            linear_as_variable(*original->unknowns[i].operands[0]) != UNKNOWN_HEAP) {
            return false;
        }
        study->varying |= 1U << i;
    }
    unsigned fixed = form_unknowns(piece->amount);
    for (const Dependency *each = piece->dependencies; each; each = each->next) {
        fixed |= form_unknowns(each->form);
    }
    return !(fixed & study->varying);
}

static void note_conjunct(Study *study, const Condition *conjunct) {
    unsigned used = form_unknowns(conjunct->form);
    if (__builtin_popcount(used) != 1 || (condition_unknowns(conjunct) & study->varying)) {
        return;
    }
    int unknown = __builtin_ctz(used);
    Span *range = &study->range[unknown];
    int64_t slope = linear_coefficient(*conjunct->form, unknown);
    if (conjunct->kind == CONDITION_NOT_NEGATIVE && slope > 0) {
        range->low = larger(range->low, -floor_divide(conjunct->form->constant, slope));
    } else if (conjunct->kind == CONDITION_NOT_NEGATIVE) {
        range->high = smaller(range->high, floor_divide(conjunct->form->constant, -slope));
    } else if (linear_as_variable(*conjunct->form) < 0) {
        return;
    } else if (conjunct->kind == CONDITION_IN_FAMILY) {
        range->low = larger(range->low, conjunct->family == FAMILY_PRIMES ? 2 : 1);
        study->membership[unknown] = conjunct;
    } else if (conjunct->spans.count > 0) {
        range->low = larger(range->low, conjunct->spans.items[0].low);
        range->high = smaller(range->high, spans_last_change(conjunct->spans));
    }
}

static bool is_not_negative(LowerBound bound) {
    return bound.known && bound.c[0] >= 0 && bound.c[1] >= 0 && bound.c[2] >= 0;
}

// Both are not negative, so the terms of higher degree can be dropped.
static LowerBound multiply(Reader *reader, LowerBound first, LowerBound second) {
    LowerBound product = {.known = is_not_negative(first) && is_not_negative(second)};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; i + j < 3; j++) {
            product.c[i + j] =
                reader_multiply_add(reader, product.c[i + j], first.c[i], second.c[j]);
        }
    }
    return product;
}

static LowerBound bound_form(const Study *study, const Linear *form, int chosen, int depth);

static LowerBound bound_function(const Study *study, const Unknown *unknown, int chosen,
                                 int depth) {
    LowerBound first = bound_form(study, unknown->operands[0], chosen, depth);
    LowerBound second = bound_form(study, unknown->operands[1], chosen, depth);
    switch (unknown->role) {
    case ROLE_PRODUCT:
        return multiply(study->reader, first, second);
    case ROLE_QUOTIENT:
        for (int i = 0; i < 3; i++) {
            first.c[i] = floor_divide(first.c[i], unknown->operands[1]->constant);
        }
        return first;
    case ROLE_POWER: // b ** e >= 1 + e for b >= 2, and b ** e >= b for e >= 1
        if (!is_not_negative(first) || !is_not_negative(second)) {
            return (LowerBound){0};
        }
        if (first.c[0] >= 2 && first.c[1] == 0) {
            second.c[0]++;
            return second;
        }
        return second.c[0] >= 1 ? first : (LowerBound){0};
    case ROLE_ROOT:
        if (!is_not_negative(first) || first.c[2] < 1) {
            return (LowerBound){.known = true};
        }
        return (LowerBound){true, {smaller(integer_square_root(first.c[0]), first.c[1] / 2), 1}};
    default:
        return (LowerBound){.known = true};
    }
}

static LowerBound bound_unknown(const Study *study, int unknown, int chosen, int depth) {
    int64_t least = study->range[unknown].low;
    LowerBound own = {least != -ENDLESS, {least == -ENDLESS ? 0 : least, unknown == chosen}};
    const Condition *membership = study->membership[unknown];
    LowerBound other = {0};
    if (unknown == chosen || depth == 0) {
        return own;
    }
    if (study->piece->unknowns[unknown].operands[0]) {
        other = bound_function(study, &study->piece->unknowns[unknown], chosen, depth - 1);
    } else if (membership && membership->base && least >= 2) { // a power above 1 is not below b
        other = bound_form(study, membership->base, chosen, depth - 1);
    }
    bool better = !own.known || other.c[0] >= own.c[0] || other.c[1] > 0;
    return other.known && better ? other : own;
}

static LowerBound bound_form(const Study *study, const Linear *form, int chosen, int depth) {
    LowerBound sum = {true, {form->constant}};
    for (int i = 0; i < form->count && sum.known; i++) {
        Summand summand = form->summands[i];
        LowerBound term = bound_unknown(study, (int)summand.variable, chosen, depth);
        sum.known = term.known && (summand.coefficient > 0 || summand.variable == chosen);
        for (int j = 0; j < 3; j++) {
            sum.c[j] = reader_multiply_add(study->reader, sum.c[j], summand.coefficient, term.c[j]);
        }
    }
    return sum;
}

static bool never_negative(const Study *study, const Linear *form) {
    enum { DEEPEST_DEFINITION = 6 };
    int chosen = -1;
    for (int i = 0; i < form->count; i++) {
        chosen = form->summands[i].coefficient < 0 ? (int)form->summands[i].variable : chosen;
    }
    return is_not_negative(bound_form(study, form, chosen, DEEPEST_DEFINITION));
}

static bool is_independent(const Study *study, const Condition *condition) {
    if (!(condition_unknowns(condition) & study->varying)) {
        return true;
    }
    if (condition->kind == CONDITION_NOT_NEGATIVE) {
        const Linear *opposite =
            form_add(study->reader, &(Linear){.constant = -1}, -1, condition->form);
        return never_negative(study, condition->form) || never_negative(study, opposite);
    }
    return condition->left && is_independent(study, condition->left) &&
           is_independent(study, condition->right);
}

static bool powers_are_total(const Study *study, const Condition *condition) {
    return !condition ||
           ((!condition->base ||
             never_negative(study, form_shift(study->reader, condition->base, -1))) &&
            powers_are_total(study, condition->left) && powers_are_total(study, condition->right));
}

// Stricter than the rule's totality, since the theorems also have to see through every filter.
static bool is_total(const Study *study) {
    const Piece *piece = study->piece;
    for (int i = FIRST_OWN_UNKNOWN; i < piece->unknown_count; i++) {
        Role role = piece->unknowns[i].role;
        if (role == ROLE_OPAQUE || role == ROLE_POWER ||
            (role == ROLE_ROOT && !(study->varying >> i & 1))) {
            return false;
        }
    }
    return powers_are_total(study, piece->condition);
}

// The unknowns that a form is a polynomial in.
static unsigned polynomial_unknowns(const Piece *piece, const Linear *form) {
    unsigned used = form_unknowns(form);
    for (int i = piece->unknown_count - 1; i >= FIRST_OWN_UNKNOWN; i--) {
        const Unknown *unknown = &piece->unknowns[i];
        if ((used >> i & 1) && unknown->role == ROLE_PRODUCT) {
            used ^= 1U << i;
            used |= form_unknowns(unknown->operands[0]) | form_unknowns(unknown->operands[1]);
        }
    }
    return used;
}

static void name_kind(const Study *study, Family *family) {
    const Condition *membership = study->membership[family->driver];
    if (!membership || !membership->base) {
        family->kind = membership ? membership->family : FAMILY_INTEGERS;
        return;
    }
    int base = linear_as_variable(*membership->base);
    if (form_unknowns(membership->base) == 0 && membership->base->constant >= 1) {
        family->kind = FAMILY_POWERS;
        family->base = membership->base->constant;
    } else if (base >= 0 && study->membership[base] &&
               study->membership[base]->family == FAMILY_PRIMES) {
        family->kind = FAMILY_PRIME_POWERS;
    }
}

// Whether the conditions let every large enough member of the driver's family through.
static bool is_whole(const Study *study, int driver) {
    for (int i = 0; i < study->conjuncts.count; i++) {
        const Condition *conjunct = study->conjuncts.items[i];
        if (conjunct == study->membership[driver]) {
            continue;
        }
        unsigned used = form_unknowns(conjunct->form);
        if (conjunct->kind != CONDITION_NOT_NEGATIVE ||
            (used & ~study->varying & ~(1U << driver))) {
            return false;
        }
        bool harmless = used & study->varying ? never_negative(study, conjunct->form)
                                              : linear_coefficient(*conjunct->form, driver) > 0;
        if (!harmless) {
            return false;
        }
    }
    return true;
}

void family_describe(Reader *reader, Piece *piece, Family *family) {
    const Piece original = *piece;
    Study study = {.reader = reader, .piece = piece};
    change_variables(reader, piece);
    reader->declined = reader->declined || !find_varying(&study, &original);
    conjuncts_collect(reader, piece->condition, &study.conjuncts);
    Piece *kept = reader_allocate(reader, sizeof *kept);
    if (!kept) {
        return;
    }
    for (int i = 0; i < MOST_UNKNOWNS; i++) {
        study.range[i] = (Span){i == UNKNOWN_PART ? 0 : -ENDLESS, ENDLESS};
    }
    for (int i = 0; i < study.conjuncts.count; i++) {
        note_conjunct(&study, study.conjuncts.items[i]);
    }
    if (!never_negative(&study, form_shift(reader, piece->amount, -1)) ||
        !is_independent(&study, piece->condition)) {
        reader->declined = true;
        return;
    }
    *kept = *piece;
    *family = (Family){.rule = reader->rule, .high = ENDLESS, .piece = kept, .driver = -1};
    family->total = is_total(&study);
    int itself = linear_as_variable(*piece->amount);
    if (itself >= 0) {
        family->high = study.range[itself].high;
    }
    // Amounts are listed by running the rule, which has to go far enough to meet any error.
    if (!family->total && family->high < ENDLESS) {
        End doubted = end_min(reader_totality(reader).doubted_passes, ENDLESS);
        family->high = larger(family->high, (int64_t)doubted);
    }
    unsigned drivers = polynomial_unknowns(piece, piece->amount);
    if (__builtin_popcount(drivers) == 1) {
        family->driver = __builtin_ctz(drivers);
        family->direct = itself == family->driver;
        name_kind(&study, family);
        family->whole = family->total && family->direct && is_whole(&study, family->driver);
    }
}
