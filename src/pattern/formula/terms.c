// The operators on terms: their values, their costs and their expressions.
#include "pattern/formula/terms.h"

#include <string.h>

#include "base/numbers.h"

static const struct {
    const char *template; // over the operands A and B
    int cost;
    int rows_a_step;
    bool commutes;
    bool exotic;
} table[TERM_KINDS] = {
    [TERM_ADD] = {"A + B", 1, 60, true, false},
    [TERM_SUBTRACT] = {"A - B", 1, 60, false, false},
    [TERM_XOR] = {"A ^ B", 2, 60, true, false},
    [TERM_MIN] = {"min(A, B)", 2, 60, true, false},
    [TERM_MAX] = {"max(A, B)", 2, 60, true, false},
    [TERM_DISTANCE] = {"abs(A - B)", 2, 50, true, false},
    [TERM_REMAINDER] = {"A % B", 1, 20, false, false},
    [TERM_DIVIDE] = {"A // B", 1, 20, false, false},
    [TERM_MULTIPLY] = {"A * B", 2, 20, true, false},
    [TERM_CEILING] = {"(A + B - 1) // B", 3, 20, false, true},
    [TERM_AND] = {"A & B", 3, 60, true, true},
    [TERM_OR] = {"A | B", 3, 60, true, true},
    [TERM_SHIFT] = {"A >> B", 3, 20, false, true},
    [TERM_GCD] = {"gcd(A, B)", 3, 2, true, true},
    [TERM_CTZ] = {"ctz(A)", 2, 12, false, true},
    [TERM_POPCOUNT] = {"popcount(A)", 2, 8, false, true},
    [TERM_LOWEST_BIT] = {"A & -A", 3, 12, false, true},
    [TERM_BIT_LENGTH] = {"bit_length(A)", 3, 12, false, true},
    [TERM_ISQRT] = {"isqrt(A)", 3, 4, false, true},
    [TERM_GOLDEN] = {"(A + isqrt(5 * A ** 2)) // 2", 3, 4, false, true},
    [TERM_TRIANGLE] = {"A * (A + 1) // 2", 3, 12, false, true},
    [TERM_ABSOLUTE] = {"abs(A)", 1, 50, false, false},
};

// The arithmetic below has no branches, so that its loops become vector instructions.
static inline int32_t unless(bool undefined, int32_t value) {
    return (value & ((int32_t)undefined - 1)) | (UNDEFINED & -(int32_t)undefined);
}

// A sum or difference of two values, which may have wrapped around.
static inline int32_t within_range(uint32_t bits) {
    return unless(bits + LARGEST_TERM_VALUE > 2U * LARGEST_TERM_VALUE, (int32_t)bits);
}

static inline uint32_t absolute(uint32_t bits) {
    return (int32_t)bits < 0 ? -bits : bits;
}

// Only a positive divisor gives a value, since no real rule divides by any other. A double holds
// the quotient closely enough for its integer part to be exact.
static inline int32_t divide(TermKind kind, int32_t a, int32_t b) {
    int32_t divisor = (b & -(b > 0)) | (b <= 0);
    int32_t quotient = (int32_t)((double)a / divisor);
    int32_t rest = a - quotient * divisor;
    return unless(b <= 0, kind == TERM_DIVIDE    ? quotient - (rest < 0)
                          : kind == TERM_CEILING ? quotient + (rest > 0)
                                                 : rest + (divisor & -(rest < 0)));
}

static inline int32_t apply_to_natural(TermKind kind, int64_t n) {
    switch (kind) {
    case TERM_CTZ:
        return n == 0 ? UNDEFINED : __builtin_ctzll(n);
    case TERM_POPCOUNT:
        return __builtin_popcountll(n);
    case TERM_LOWEST_BIT:
        return (int32_t)(n & -n);
    case TERM_BIT_LENGTH:
        return bit_length(n);
    case TERM_ISQRT:
        return (int32_t)integer_square_root(n);
    case TERM_TRIANGLE:
        return term_value(n * (n + 1) / 2);
    default:
        return term_value((n + integer_square_root(5 * n * n)) / 2);
    }
}

static inline __attribute__((always_inline)) int32_t apply(TermKind kind, int32_t a, int32_t b) {
    switch (kind) {
    case TERM_ADD:
        return within_range((uint32_t)a + (uint32_t)b);
    case TERM_SUBTRACT:
        return within_range((uint32_t)a - (uint32_t)b);
    case TERM_XOR:
        return unless((a | b) < 0, within_range(a ^ b));
    case TERM_MIN:
        return a < b ? a : b;
    case TERM_MAX:
        return a > b ? a : b;
    case TERM_DISTANCE:
        return within_range(absolute((uint32_t)a - (uint32_t)b));
    case TERM_ABSOLUTE:
        return (int32_t)absolute(a);
    case TERM_REMAINDER:
    case TERM_DIVIDE:
    case TERM_CEILING:
        return divide(kind, a, b);
    case TERM_MULTIPLY:
        return term_value((int64_t)a * b);
    case TERM_AND:
        return unless((a | b) < 0, a & b);
    case TERM_OR:
        return unless((a | b) < 0, within_range(a | b));
    case TERM_SHIFT:
        return (a | b) < 0 ? UNDEFINED : (int32_t)((int64_t)a >> smaller(b, 32));
    case TERM_GCD:
        return term_value((int64_t)greatest_common_divisor(magnitude(a), magnitude(b)));
    default:
        return a < 0 ? UNDEFINED : apply_to_natural(kind, a);
    }
}

WIDE_LOOPS static void apply_to_all(TermKind kind, const int32_t *restrict left,
                                    const int32_t *restrict right, int32_t *restrict results,
                                    int32_t count) {
    // The common operators each get a loop of their own, with no switch inside it.
#define APPLY_EACH(known_kind)                                                                     \
    for (int32_t i = 0; i < count; i++) {                                                          \
        results[i] = unless((left[i] == UNDEFINED) | (right[i] == UNDEFINED),                      \
                            apply(known_kind, left[i], right[i]));                                 \
    }
#define APPLY_CASE(known_kind)                                                                     \
    case known_kind:                                                                               \
        APPLY_EACH(known_kind) break
    switch (kind) {
        APPLY_CASE(TERM_ADD);
        APPLY_CASE(TERM_SUBTRACT);
        APPLY_CASE(TERM_XOR);
        APPLY_CASE(TERM_MIN);
        APPLY_CASE(TERM_MAX);
        APPLY_CASE(TERM_DISTANCE);
        APPLY_CASE(TERM_REMAINDER);
        APPLY_CASE(TERM_DIVIDE);
        APPLY_CASE(TERM_MULTIPLY);
        APPLY_CASE(TERM_CEILING);
        APPLY_CASE(TERM_AND);
        APPLY_CASE(TERM_OR);
        APPLY_CASE(TERM_ABSOLUTE);
    default:
        APPLY_EACH(kind)
    }
}

void term_apply(TermKind kind, const int32_t *restrict left, const int32_t *restrict right,
                int32_t *restrict results, int32_t count) {
    apply_to_all(kind, left, right, results, count);
}

int term_rows_a_step(TermKind kind) {
    return table[kind].rows_a_step;
}

bool term_commutes(TermKind kind) {
    return table[kind].commutes;
}

int term_mismatch(const Term *left, const Term *right) {
    if ((left->fixed && left->sort != WORD_BITS) || (right->fixed && right->sort != WORD_BITS)) {
        return 0;
    }
    int shared = left->sources & right->sources ? 2 : 0;
    if (left->sort == WORD_TRUTH || right->sort == WORD_TRUTH) {
        bool alike =
            left->sort == right->sort || left->sort == WORD_RESIDUE || right->sort == WORD_RESIDUE;
        return shared + (alike ? 2 : 4);
    }
    // Terms of different sorts cost less where one is a parity, since rules often add one to a
    // count.
    bool parity = term_modulus(left) == 2 || term_modulus(right) == 2;
    return shared + (left->sort == right->sort ? 0 : parity ? 2 : 3);
}

static int cost_with_constant(TermKind kind, const Term *left, int number) {
    int mixing = left->sort == WORD_AMOUNT ? 0 : 2;
    switch (kind) {
    case TERM_ADD:
    case TERM_SUBTRACT:
        return number <= 2 ? number + mixing : 0;
    case TERM_REMAINDER:
        return number < 2 ? 0 : 1 + (left->sort == WORD_BITS) + (left->kind == TERM_MULTIPLY);
    case TERM_DIVIDE:
        return number < 2 ? 0 : 1 + (number > 3) + (left->sort == WORD_BITS);
    case TERM_MULTIPLY:
        return number < 2 || left->kind == TERM_MULTIPLY ? 0 : 1 + (number > 3) + mixing;
    case TERM_XOR:
        return number == 1 ? 3 : 0;
    case TERM_MAX:
        return number == 0 && left->low < 0 && left->high > 0 ? 2 : 0;
    default:
        return 0;
    }
}

static int cost_of_unary(TermKind kind, const Term *operand) {
    if (kind == TERM_ABSOLUTE) {
        return operand->low < 0 && operand->kind != TERM_SUBTRACT;
    }
    bool nested = operand->kind >= FIRST_UNARY_TERM || operand->sort == WORD_RESIDUE;
    return nested ? 0 : table[kind].cost + 2 * (operand->kind == TERM_MULTIPLY);
}

int term_operator_cost(Operators operators, TermKind kind, const Term *left, const Term *right) {
    bool exotic = operators == OPERATORS_EXOTIC;
    if (left->kind == TERM_CONSTANT || (table[kind].exotic && !exotic)) {
        return 0;
    }
    bool is_final =
        left->sort == WORD_TRUTH || left->kind == TERM_LOWEST_BIT || left->kind == TERM_GOLDEN;
    if (kind >= FIRST_UNARY_TERM) {
        return is_final ? 0 : cost_of_unary(kind, left);
    }
    if (right->kind == TERM_CONSTANT) {
        return is_final || (right->number == 0 && kind != TERM_MAX)
                   ? 0
                   : cost_with_constant(kind, left, right->number);
    }
    int cost = table[kind].cost;
    bool truth = left->sort == WORD_TRUTH || right->sort == WORD_TRUTH;
    if (kind == TERM_REMAINDER || kind == TERM_DIVIDE) {
        bool by_amount = right->sort == WORD_AMOUNT && left->sort == WORD_AMOUNT;
        return truth ? 0 : right->fixed ? cost : exotic ? cost + (by_amount ? 1 : 3) : 0;
    }
    if (kind == TERM_MULTIPLY || kind == TERM_CEILING || kind == TERM_SHIFT) {
        bool amounts = right->sort == WORD_AMOUNT && left->sort == WORD_AMOUNT;
        // Multiplying by a term that is 0 or 1 is really a condition.
        bool switches =
            left->high - (int64_t)left->low == 1 || right->high - (int64_t)right->low == 1;
        return exotic && !switches
                   ? cost + (kind == TERM_SHIFT ? -(right->kind == TERM_CTZ) : !amounts)
                   : 0;
    }
    if (kind == TERM_XOR || table[kind].exotic) {
        return truth ? 0 : cost + (left->sources & right->sources ? 2 : 0);
    }
    return cost + term_mismatch(left, right);
}

static WordKind sort_of_result(TermKind kind, const Term *left, const Term *right) {
    if (kind == TERM_REMAINDER) {
        return right->fixed ? WORD_RESIDUE : WORD_AMOUNT;
    }
    if (kind == TERM_XOR || kind == TERM_AND || kind == TERM_OR) {
        return WORD_BITS;
    }
    bool mixed = left->sort != right->sort && !right->fixed;
    return kind >= TERM_GCD || left->sort == WORD_TRUTH || mixed ? WORD_AMOUNT : left->sort;
}

Term term_application(TermKind kind, const Term *left, const Term *right, int cost) {
    bool binary = kind < FIRST_UNARY_TERM;
    return (Term){.kind = kind,
                  .cost = cost + left->cost + (binary ? right->cost : 0),
                  .rank = cost + left->rank + (binary ? right->rank : 0),
                  .sort = sort_of_result(kind, left, right),
                  .fixed = left->fixed && right->fixed,
                  .sources = left->sources | right->sources,
                  .left = left,
                  .right = right};
}

WIDE_LOOPS static int32_t store_values(Term *term, const int32_t *values, int32_t count) {
    int32_t undefined = 0;
    int32_t below_low = INT32_MAX; // one less than the lowest, so that UNDEFINED wraps to the top
    int32_t high = UNDEFINED;
    for (int32_t row = 0; row < count; row++) {
        int32_t below = (int32_t)((uint32_t)values[row] - 1);
        undefined += values[row] == UNDEFINED;
        below_low = below < below_low ? below : below_low;
        high = values[row] > high ? values[row] : high;
    }
    term->values = values;
    term->partial = undefined > 0;
    term->low = undefined < count ? below_low + 1 : 0;
    term->high = undefined < count ? high : 0;
    return undefined;
}

int32_t term_set_values(Term *term, const int32_t *values, int32_t count) {
    return store_values(term, values, count);
}

int32_t *term_start(Workshop *workshop) {
    task_spend(workshop->arena.task, 4 + workshop->row_count / 16);
    return arena_take(&workshop->arena, (workshop->row_count + 1) * sizeof(int32_t));
}

const Term *term_finish(Workshop *workshop, Term term, const int32_t *values) {
    term_set_values(&term, values, workshop->row_count);
    return arena_copy(&workshop->arena, &term, sizeof term);
}

const Term *term_number(Workshop *workshop, int64_t number) {
    int32_t *values = term_value(number) == UNDEFINED ? NULL : term_start(workshop);
    if (!values) {
        return NULL;
    }
    for (int32_t row = 0; row < workshop->row_count; row++) {
        values[row] = (int32_t)number;
    }
    Term term = {TERM_CONSTANT, .cost = 1, .rank = 1, .fixed = true, .number = (int32_t)number};
    return term_finish(workshop, term, values);
}

const Term *term_combine(Workshop *workshop, TermKind kind, const Term *left, const Term *right,
                         int cost) {
    int32_t *values = left && right ? term_start(workshop) : NULL;
    if (!values) {
        return NULL;
    }
    term_apply(kind, left->values, right->values, values, workshop->row_count);
    return term_finish(workshop, term_application(kind, left, right, cost), values);
}

const Term *term_plus(Workshop *workshop, const Term *term, int64_t offset) {
    if (!term || offset == 0) {
        return term;
    }
    if (term->kind == TERM_CONSTANT) {
        return term_number(workshop, term->number + offset);
    }
    if ((term->kind == TERM_ADD || term->kind == TERM_SUBTRACT) &&
        term->right->kind == TERM_CONSTANT) {
        return term_plus(workshop, term->left,
                         offset + (term->kind == TERM_ADD ? 1 : -1) * (int64_t)term->right->number);
    }
    return term_combine(workshop, offset < 0 ? TERM_SUBTRACT : TERM_ADD, term,
                        term_number(workshop, (int64_t)magnitude(offset)), 1);
}

const Term *term_copy(Workshop *workshop, const Term *term) {
    int32_t *values = term ? term_start(workshop) : NULL;
    if (!values) {
        return NULL;
    }
    Term copy = *term;
    copy.left = term_copy(workshop, term->left);
    copy.right = term->right == term->left ? copy.left : term_copy(workshop, term->right);
    if (term->kind == TERM_WORD || term->kind == TERM_SPELT) {
        copy.kind = TERM_SPELT;
        copy.expression = expression_copy(&workshop->arena, term_expression(workshop, term));
    }
    memcpy(values, term->values, workshop->row_count * sizeof *values);
    return task_failed(workshop->arena.task) ? NULL : term_finish(workshop, copy, values);
}

const Node *term_expression(Workshop *workshop, const Term *term) {
    Arena *arena = &workshop->arena;
    if (term->kind == TERM_WORD) {
        return word_expression(workshop->vocabulary,
                               &workshop->vocabulary->words.items[term->number]);
    }
    if (term->kind < FIRST_BINARY_TERM) {
        return term->kind == TERM_SPELT ? term->expression
                                        : expression_integer(arena, term->number);
    }
    const Node *left = term_expression(workshop, term->left);
    const Node *right = term->right == term->left ? left : term_expression(workshop, term->right);
    if (term->kind == TERM_MULTIPLY && term->right->kind == TERM_CONSTANT) {
        return expression_operation(arena, right, OPERATION_MULTIPLY, left);
    }
    const Node *tree = EXPRESSION(arena, table[term->kind].template, left, right);
    // expression_operation simplifies, so rebuilding a + (b + c) drops its brackets.
    return tree && tree->kind == NODE_BINARY
               ? expression_operation(arena, tree->children[0], tree->operation, tree->children[1])
               : tree;
}

bool term_is_defined(const Term *term, Rows rows) {
    for (int32_t i = 0; term->partial && i < rows.count; i++) {
        if (term->values[rows.items[i]] == UNDEFINED) {
            return false;
        }
    }
    return true;
}
