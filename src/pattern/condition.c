// Chooses the simplest condition for a set of buckets, and builds its expression.
#include "pattern/condition.h"

#include "base/numbers.h"

#define END_BUCKETS (UINT64_C(1) | UINT64_C(1) << (BUCKETS - 1))

static int lowest(uint64_t buckets) {
    return __builtin_ctzll(buckets);
}

static int highest(uint64_t buckets) {
    return bit_length(buckets) - 1;
}

// From the lowest to the highest of the buckets.
static uint64_t span_of(uint64_t buckets) {
    return buckets_to(highest(buckets)) & ~(bucket_bit(lowest(buckets)) - 1);
}

// A bound between two sets of buckets, as near to a difference of 0 as they allow.
static uint64_t bound_between(uint64_t below, uint64_t above) {
    return buckets_to((int)larger(highest(below), smaller(lowest(above) - 1, ZERO_BUCKET)));
}

// A number that is not a remainder is a sign of overfitting, the more so if the examples do not
// reach well beyond it.
static int offset_cost(const Bank *bank, const Condition *condition, int bucket, uint64_t seen) {
    int distance = (int)magnitude(bucket - ZERO_BUCKET);
    if (condition->right == 0 && term_modulus(bank, &bank->terms.items[condition->left])) {
        return 0;
    }
    int reach = (int)larger(highest(seen) - ZERO_BUCKET, ZERO_BUCKET - lowest(seen));
    int cost = distance > 2 && 2 * distance >= reach && !(seen & END_BUCKETS) ? 3 : 0;
    return cost + (condition->right == 0 ? (distance > 4) + (distance > 12)
                                         : (distance > 0) + 2 * (distance > 2));
}

static void consider(Condition *best, uint64_t buckets, bool negated, int cost) {
    if (cost < best->cost) {
        best->buckets = negated ? ~buckets : buckets;
        best->cost = cost;
    }
}

Condition condition_between(const Bank *bank, int left, int right, uint64_t yes, uint64_t no) {
    Condition best = {left, right, 0, INT32_MAX};
    const Term *terms = bank->terms.items;
    int base = terms[left].cost + terms[right].cost + term_mismatch(&terms[left], &terms[right]) +
               (right == 0 && terms[left].sort != SORT_TRUTH ? 2 : 1);
    // `ctz(n) == 0` is a roundabout way to say that n is odd.
    base += terms[left].kind == TERM_CTZ &&
            (yes == bucket_bit(ZERO_BUCKET) || no == bucket_bit(ZERO_BUCKET));
    int item_cost = right == 0 && term_modulus(bank, &terms[left]) ? 1
                    : terms[left].kind == TERM_WORD && right == 0  ? 3
                                                                   : 6;
    // An order between two remainders, such as `a % 3 < b % 5`, is nearly always a coincidence.
    int penalty =
        right > 0 && terms[left].sort == SORT_RESIDUE && terms[right].sort == SORT_RESIDUE ? 4 : 0;
    for (int negated = 0; negated < 2; negated++) {
        uint64_t in = negated ? no : yes;
        if (!(in & END_BUCKETS) && !(in & (in - 1))) {
            consider(&best, in, negated,
                     base + offset_cost(bank, &best, lowest(in), yes | no) +
                         (lowest(in) != ZERO_BUCKET ? penalty : 0));
        }
    }
    base += penalty;
    for (int negated = 0; negated < 2; negated++) {
        uint64_t in = negated ? no : yes;
        uint64_t out = negated ? yes : no;
        if (highest(in) < lowest(out)) {
            uint64_t below = bound_between(in, out);
            int nearer = highest(below) + (highest(below) < ZERO_BUCKET);
            consider(&best, below, negated, base + offset_cost(bank, &best, nearer, yes | no));
        } else if (!(in & END_BUCKETS)) {
            int extra = offset_cost(bank, &best, highest(in), yes | no);
            consider(&best, in, negated, base + extra + item_cost * (__builtin_popcountll(in) - 1));
            if (!(span_of(in) & out)) {
                consider(&best, span_of(in), negated, base + extra + (int)smaller(item_cost, 3));
            }
        }
    }
    return best;
}

bool condition_is_contrived(const Bank *bank, const Condition *condition) {
    const Term *left = &bank->terms.items[condition->left];
    int64_t most = ZERO_BUCKET / 2;
    const Integers *numbers = &bank->vocabulary->constants->numbers;
    for (int64_t i = 0; i < numbers->count && numbers->items[i] < BUCKETS; i++) {
        most = larger(most, numbers->items[i] + 1);
    }
    if (left->kind == TERM_DIVIDE && left->right < bank->constant_count) {
        most /= bank->terms.items[left->right].left;
    }
    uint64_t changes = (condition->buckets ^ condition->buckets >> 1) & buckets_to(BUCKETS - 2);
    return left->sort != SORT_RESIDUE && changes &&
           larger(highest(changes) - ZERO_BUCKET, ZERO_BUCKET - 1 - lowest(changes)) > most;
}

// `left relation right + offset`.
static const Node *compare(const Bank *bank, const Condition *condition, Operation relation,
                           int offset, Arena *arena) {
    const Term *left = &bank->terms.items[condition->left];
    bool is_zero = offset == 0 && relation == OPERATION_EQUAL;
    if (condition->right == 0 &&
        (left->kind == TERM_SUBTRACT || (left->kind == TERM_XOR && is_zero))) {
        Condition apart = {left->left, left->right, 0, 0};
        return compare(bank, &apart, relation, offset, arena);
    }
    return expression_operation(
        arena, term_expression(bank, left, arena), relation,
        term_plus(bank, &bank->terms.items[condition->right], offset, arena));
}

// The condition that holds in a set of buckets without the last.
static const Node *in_buckets(const Bank *bank, const Condition *condition, uint64_t buckets,
                              Arena *arena) {
    if (buckets & 1) {
        int most = highest(buckets) - ZERO_BUCKET;
        return most < 0 ? compare(bank, condition, OPERATION_LESS, most + 1, arena)
                        : compare(bank, condition, OPERATION_AT_MOST, most, arena);
    }
    int64_t values[BUCKETS] = {0};
    int count = 0;
    for (uint64_t rest = buckets; rest; rest &= rest - 1) {
        values[count++] = lowest(rest) - ZERO_BUCKET;
    }
    if (count == 1) {
        return compare(bank, condition, OPERATION_EQUAL, (int)values[0], arena);
    }
    Term difference = {.kind = TERM_SUBTRACT, .left = condition->left, .right = condition->right};
    const Term *term = condition->right == 0 ? &bank->terms.items[condition->left] : &difference;
    return expression_among(arena, term_expression(bank, term, arena), values, count);
}

const Node *condition_expression(const Bank *bank, Condition condition, Arena *arena) {
    const Term *left = &bank->terms.items[condition.left];
    if (left->sort == SORT_TRUTH && condition.right == 0) {
        const Node *word = term_expression(bank, left, arena);
        return condition.buckets >> ZERO_BUCKET & 1 ? expression_negation(arena, word) : word;
    }
    if (!(condition.buckets >> (BUCKETS - 1))) {
        return in_buckets(bank, &condition, condition.buckets, arena);
    }
    // Of a remainder, it names the values that hold unless those that fail are fewer.
    uint64_t others = ~condition.buckets;
    int modulus = condition.right == 0 && !(others & 1) ? term_modulus(bank, left) : 0;
    if (modulus > 0 && modulus < BUCKETS - ZERO_BUCKET - 1 &&
        2 * __builtin_popcountll(others) >= modulus) {
        uint64_t remainders = (bucket_bit(modulus) - 1) << ZERO_BUCKET;
        return in_buckets(bank, &condition, condition.buckets & remainders, arena);
    }
    return expression_negation(arena, in_buckets(bank, &condition, others, arena));
}
