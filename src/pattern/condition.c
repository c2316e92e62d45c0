// Chooses the simplest condition for a set of buckets, and writes it.
#include "pattern/condition.h"

#include <string.h>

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
    // That one remainder is below or next to another is rarely more than a trick.
    int trick =
        right > 0 && terms[left].sort == SORT_RESIDUE && terms[right].sort == SORT_RESIDUE ? 4 : 0;
    for (int negated = 0; negated < 2; negated++) {
        uint64_t in = negated ? no : yes;
        if (!(in & END_BUCKETS) && !(in & (in - 1))) {
            consider(&best, in, negated,
                     base + offset_cost(bank, &best, lowest(in), yes | no) +
                         (lowest(in) != ZERO_BUCKET ? trick : 0));
        }
    }
    base += trick;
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
static Phrase compare(const Bank *bank, const Condition *condition, const char *relation,
                      int offset, Arena *arena) {
    const Term *left = &bank->terms.items[condition->left];
    const Term *right = &bank->terms.items[condition->right];
    bool is_zero = offset == 0 && strchr("=!", relation[0]);
    if (condition->right == 0 &&
        (left->kind == TERM_SUBTRACT || (left->kind == TERM_XOR && is_zero))) {
        Condition apart = {left->left, left->right, 0, 0};
        return compare(bank, &apart, relation, offset, arena);
    }
    Text text = {.task = arena->task};
    text_format(&text, "%s %s ", phrase_compared(arena, term_phrase(bank, left, arena)), relation);
    if (right->kind == TERM_CONSTANT) {
        text_format(&text, "%d", right->left + offset);
    } else {
        text_append(&text, phrase_compared(arena, term_phrase(bank, right, arena)));
        if (offset != 0) {
            text_format(&text, " %c %d", offset > 0 ? '+' : '-', (int)magnitude(offset));
        }
    }
    return (Phrase){text_finish(&text, arena), BINDING_COMPARISON};
}

static Phrase write_bound(const Bank *bank, const Condition *condition, bool negated, int most,
                          Arena *arena) {
    if (most < 0) {
        return compare(bank, condition, negated ? ">=" : "<", most + 1, arena);
    }
    return compare(bank, condition, negated ? ">" : "<=", most, arena);
}

static Phrase write_set(const Bank *bank, const Condition *condition, bool negated,
                        uint64_t buckets, Arena *arena) {
    Term difference = {.kind = TERM_SUBTRACT, .left = condition->left, .right = condition->right};
    const Term *term = condition->right == 0 ? &bank->terms.items[condition->left] : &difference;
    Phrase subject = term_phrase(bank, term, arena);
    int modulus = term_modulus(bank, term);
    if (negated && modulus > 0 && modulus < BUCKETS - ZERO_BUCKET - 1 &&
        2 * __builtin_popcountll(buckets) >= modulus) {
        uint64_t others = ~buckets & (bucket_bit(modulus) - 1) << ZERO_BUCKET;
        return write_set(bank, condition, false, others, arena);
    }
    int64_t values[BUCKETS] = {0};
    int count = 0;
    for (uint64_t rest = buckets; rest; rest &= rest - 1) {
        values[count++] = lowest(rest) - ZERO_BUCKET;
    }
    if (count == 1) {
        return compare(bank, condition, negated ? "!=" : "==", (int)values[0], arena);
    }
    if (count > 2 && buckets == span_of(buckets)) {
        return (Phrase){arena_format(arena, "%s %s %d..%d", phrase_compared(arena, subject),
                                     negated ? "not in" : "in", (int)values[0],
                                     (int)values[count - 1]),
                        BINDING_COMPARISON};
    }
    return phrase_among(arena, subject, values, count, negated);
}

// The opposite of a word that is a condition.
static Phrase negate_word(Phrase word, Arena *arena) {
    const char *equal = word.binding == BINDING_COMPARISON ? strstr(word.text, " == ") : NULL;
    if (equal) {
        int before = (int)(equal - word.text);
        return (Phrase){arena_format(arena, "%.*s != %s", before, word.text, equal + 4),
                        BINDING_COMPARISON};
    }
    const char *member = word.binding == BINDING_COMPARISON ? strstr(word.text, " in ") : NULL;
    if (member) {
        int before = (int)(member - word.text);
        return (Phrase){arena_format(arena, "%.*s not%s", before, word.text, member),
                        BINDING_COMPARISON};
    }
    return (Phrase){arena_format(arena, "not %s", phrase_inside(arena, word, BINDING_ATOM)),
                    BINDING_NOT};
}

Phrase condition_phrase(const Bank *bank, Condition condition, Arena *arena) {
    const Term *left = &bank->terms.items[condition.left];
    if (left->sort == SORT_TRUTH && condition.right == 0) {
        Phrase word = term_phrase(bank, left, arena);
        return condition.buckets >> ZERO_BUCKET & 1 ? negate_word(word, arena) : word;
    }
    bool negated = condition.buckets >> (BUCKETS - 1);
    uint64_t buckets = negated ? ~condition.buckets : condition.buckets;
    return buckets & 1
               ? write_bound(bank, &condition, negated, highest(buckets) - ZERO_BUCKET, arena)
               : write_set(bank, &condition, negated, buckets, arena);
}
