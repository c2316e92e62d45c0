// The bank of terms: their values, their enumeration and their expressions.
#include "pattern/terms.h"

#include <string.h>

#include "base/numbers.h"

enum { MOST_COST = 12, ALWAYS_TRIED = 5, MOST_CONSTANTS = 20, ROWS_A_STEP = 12, TERM_OF_TWO = 2 };

static const struct {
    const char *template; // over the operands A and B
    int cost;
    bool commutes;
    bool exotic;
} operators[TERM_KINDS] = {
    [TERM_ADD] = {"A + B", 1, true, false},
    [TERM_SUBTRACT] = {"A - B", 1, false, false},
    [TERM_XOR] = {"A ^ B", 2, true, false},
    [TERM_MIN] = {"min(A, B)", 2, true, false},
    [TERM_MAX] = {"max(A, B)", 2, true, false},
    [TERM_DISTANCE] = {"abs(A - B)", 2, true, false},
    [TERM_REMAINDER] = {"A % B", 1, false, false},
    [TERM_DIVIDE] = {"A // B", 1, false, false},
    [TERM_MULTIPLY] = {"B * A", 1, true, false},
    [TERM_AND] = {"A & B", 3, true, true},
    [TERM_OR] = {"A | B", 3, true, true},
    [TERM_SHIFT] = {"A >> B", 2, false, true},
    [TERM_GCD] = {"gcd(A, B)", 3, true, true},
    [TERM_CTZ] = {"ctz(A)", 2, false, true},
    [TERM_POPCOUNT] = {"popcount(A)", 2, false, true},
    [TERM_LOWEST_BIT] = {"A & -A", 3, false, true},
    [TERM_BIT_LENGTH] = {"bit_length(A)", 3, false, true},
    [TERM_ISQRT] = {"isqrt(A)", 3, false, true},
    [TERM_GOLDEN] = {"(A + isqrt(5 * A ** 2)) // 2", 3, false, true},
};

static inline int32_t apply_unary(TermKind kind, int64_t n) {
    if (n < 0 || (n == 0 && kind == TERM_CTZ)) {
        return UNDEFINED;
    }
    switch (kind) {
    case TERM_CTZ:
        return __builtin_ctzll(n);
    case TERM_POPCOUNT:
        return __builtin_popcountll(n);
    case TERM_LOWEST_BIT:
        return (int32_t)(n & -n);
    case TERM_BIT_LENGTH:
        return bit_length(n);
    case TERM_ISQRT:
        return (int32_t)integer_square_root(n);
    default:
        return term_value((n + integer_square_root(5 * n * n)) / 2);
    }
}

// Divisors are positive, which keeps nonsense out and lets the processor divide in 32 bits.
static inline __attribute__((always_inline)) int32_t apply(TermKind kind, int32_t a, int32_t b) {
    if (a == UNDEFINED || b == UNDEFINED) {
        return UNDEFINED;
    }
    switch (kind) {
    case TERM_ADD:
        return term_value((int64_t)a + b);
    case TERM_SUBTRACT:
        return term_value((int64_t)a - b);
    case TERM_XOR:
        return (a | b) < 0 ? UNDEFINED : term_value(a ^ b);
    case TERM_MIN:
        return a < b ? a : b;
    case TERM_MAX:
        return a > b ? a : b;
    case TERM_DISTANCE:
        return term_value((int64_t)magnitude((int64_t)a - b));
    case TERM_REMAINDER:
        return b <= 0 ? UNDEFINED : a % b + (a % b < 0 ? b : 0);
    case TERM_DIVIDE:
        return b <= 0 ? UNDEFINED : a / b - (a % b < 0);
    case TERM_MULTIPLY:
        return term_value((int64_t)a * b);
    case TERM_AND:
        return (a | b) < 0 ? UNDEFINED : a & b;
    case TERM_OR:
        return (a | b) < 0 ? UNDEFINED : term_value(a | b);
    case TERM_SHIFT:
        return (a | b) < 0 ? UNDEFINED : (int32_t)((int64_t)a >> smaller(b, 32));
    case TERM_GCD:
        return (int32_t)greatest_common_divisor(magnitude(a), magnitude(b));
    default:
        return apply_unary(kind, a);
    }
}

int32_t term_apply(TermKind kind, int32_t left, int32_t right) {
    return apply(kind, left, right);
}

static inline __attribute__((always_inline)) void apply_each(TermKind kind, const int32_t *left,
                                                             const int32_t *right, int32_t *values,
                                                             int64_t count) {
    for (int64_t row = 0; row < count; row++) {
        values[row] = apply(kind, left[row], right[row]);
    }
}

// The common operators each get a loop of their own, with no switch inside it.
static void apply_all(TermKind kind, const int32_t *left, const int32_t *right, int32_t *values,
                      int64_t count) {
    if (kind == TERM_ADD) {
        apply_each(TERM_ADD, left, right, values, count);
    } else if (kind == TERM_SUBTRACT) {
        apply_each(TERM_SUBTRACT, left, right, values, count);
    } else if (kind == TERM_REMAINDER) {
        apply_each(TERM_REMAINDER, left, right, values, count);
    } else {
        apply_each(kind, left, right, values, count);
    }
}

static bool is_exotic(const Bank *bank) {
    return bank->grammar.operators == OPERATORS_EXOTIC;
}

static bool is_full(const Bank *bank) {
    return bank->terms.count >= bank->grammar.most_terms || task_failed(bank->arena.task);
}

// Whether the values vary, and are defined on most rows.
static bool is_informative(const int32_t *values, int64_t count) {
    int64_t undefined = 0;
    int32_t seen = UNDEFINED;
    bool varies = false;
    for (int64_t row = 0; row < count; row++) {
        undefined += values[row] == UNDEFINED;
        varies |= seen != UNDEFINED && values[row] != UNDEFINED && values[row] != seen;
        seen = values[row] == UNDEFINED ? seen : values[row];
    }
    return varies && 2 * undefined <= count;
}

// Keeps a term whose values are in `spare`, if they are new. Two vectors with one hash count as
// equal, which can only lose a guess.
static void offer(Bank *bank, Term term) {
    Task *task = bank->arena.task;
    size_t bytes = bank->row_count * sizeof *bank->spare;
    uint64_t fingerprint = hash_bytes(bank->spare, bytes);
    bool added = false;
    if (task_failed(task) || !task_charge(task, 2 + bank->row_count / ROWS_A_STEP) ||
        key_set_add(&bank->fingerprints, &fingerprint, sizeof fingerprint, &added) < 0 || !added ||
        (term.kind != TERM_CONSTANT && !is_informative(bank->spare, bank->row_count))) {
        return;
    }
    term.values = arena_copy(&bank->arena, bank->spare, bytes);
    (void)(term.values && VECTOR_PUSH(task, &bank->terms, term));
}

static void offer_constant(Bank *bank, int64_t number, int cost) {
    if (number < LARGEST_TERM_VALUE && bank->terms.count < MOST_CONSTANTS) {
        for (int64_t row = 0; row < bank->row_count; row++) {
            bank->spare[row] = (int32_t)number;
        }
        offer(bank,
              (Term){.kind = TERM_CONSTANT, .left = (int)number, .cost = cost, .fixed = true});
    }
}

// Small numbers, then the rules' own with the moduli that they suggest.
static void offer_constants(Bank *bank) {
    const Integers *numbers = &bank->vocabulary->constants->numbers;
    for (int number = 0; number < ALWAYS_TRIED; number++) {
        offer_constant(bank, number, number > 0);
    }
    for (int64_t i = 0; i < numbers->count && numbers->items[i] < LARGEST_TERM_VALUE; i++) {
        offer_constant(bank, numbers->items[i] + 1, 1);
        offer_constant(bank, numbers->items[i], 2);
    }
    for (int number = ALWAYS_TRIED; number <= 10; number++) {
        offer_constant(bank, number, 2);
    }
    bank->constant_count = (int)bank->terms.count;
}

static Sort sort_of_word(const Node *root) {
    if (root->type == &type_boolean) {
        return SORT_TRUTH;
    }
    if (root->kind == NODE_BINARY && root->operation == OPERATION_REMAINDER) {
        return SORT_RESIDUE;
    }
    bool bits = root->kind == NODE_BINARY
                    ? root->operation >= OPERATION_BIT_AND
                    : root->kind == NODE_BUILTIN && root->builtin == BUILTIN_XOR;
    return bits ? SORT_BITS : SORT_AMOUNT;
}

// The variables in a word, where it is arithmetic on them. Parameters may be used freely.
static uint64_t sources_of(const Node *node, int word) {
    if (node->kind == NODE_BINARY) {
        return sources_of(node->children[0], word) | sources_of(node->children[1], word);
    }
    if (node->kind == NODE_VARIABLE) {
        return node->variable->kind == VARIABLE_PARAMETER ? 0 : UINT64_C(1) << node->variable->slot;
    }
    return node->kind == NODE_INTEGER ? 0
                                      : UINT64_C(1) << (MOST_COLUMNS + word % (64 - MOST_COLUMNS));
}

static void offer_words(Bank *bank, int cost) {
    for (int i = 0; i < bank->vocabulary->words.count && !task_failed(bank->arena.task); i++) {
        const Word *word = &bank->vocabulary->words.items[i];
        if (word->cost == cost && cost <= bank->grammar.most_word_cost &&
            (is_exotic(bank) || !word->exotic)) {
            memcpy(bank->spare, word->values.items, bank->row_count * sizeof *bank->spare);
            const Node *root = word->formula->root;
            offer(bank, (Term){TERM_WORD, i, 0, cost, word->fixed, sort_of_word(root),
                               sources_of(root, i), NULL});
        }
    }
}

static int constant_operator_cost(TermKind kind, const Term *left, int number) {
    int mixing = left->sort == SORT_AMOUNT ? 0 : 2;
    switch (kind) {
    case TERM_ADD:
    case TERM_SUBTRACT:
        return number <= 2 ? number + mixing : 0;
    case TERM_REMAINDER:
        return number < 2 ? 0 : 1 + (left->sort == SORT_BITS) + (left->kind == TERM_MULTIPLY);
    case TERM_DIVIDE:
        return number < 2 ? 0 : 1 + (number > 3) + (left->sort == SORT_BITS);
    case TERM_MULTIPLY:
        return number < 2 || left->kind == TERM_MULTIPLY ? 0 : 1 + (number > 3) + mixing;
    case TERM_XOR:
        return number == 1 ? 3 : 0;
    default:
        return 0;
    }
}

int term_mismatch(const Term *left, const Term *right) {
    if (left->fixed || right->fixed) {
        return 0;
    }
    int shared = left->sources & right->sources ? 3 : 0;
    if (left->sort == SORT_TRUTH || right->sort == SORT_TRUTH) {
        return shared + (left->sort == SORT_RESIDUE || right->sort == SORT_RESIDUE ? 2 : 5);
    }
    return shared + (left->sort != right->sort ? 3 : 0);
}

int bank_operator_cost(const Bank *bank, TermKind kind, const Term *left, const Term *right) {
    if (left->kind == TERM_CONSTANT || (operators[kind].exotic && !is_exotic(bank))) {
        return 0;
    }
    bool is_final =
        left->sort == SORT_TRUTH || left->kind == TERM_LOWEST_BIT || left->kind == TERM_GOLDEN;
    if (kind >= FIRST_UNARY_TERM) {
        bool nested = left->kind >= FIRST_UNARY_TERM || left->sort == SORT_RESIDUE;
        return is_final || nested ? 0 : operators[kind].cost + 2 * (left->kind == TERM_MULTIPLY);
    }
    if (right->kind == TERM_CONSTANT) {
        return is_final ? 0 : constant_operator_cost(kind, left, right->left);
    }
    bool scales = kind == TERM_REMAINDER || kind == TERM_DIVIDE || kind == TERM_MULTIPLY;
    if (scales && (kind == TERM_MULTIPLY || !right->fixed)) {
        return is_exotic(bank) ? 3 : 0;
    }
    if (kind == TERM_DIVIDE && bank->grammar.operators == OPERATORS_LINEAR) {
        return 0;
    }
    if (kind == TERM_SHIFT) {
        return operators[kind].cost;
    }
    bool on_bits = kind == TERM_XOR || operators[kind].exotic;
    int mismatch = on_bits ? (left->sources & right->sources ? 2 : 0) : term_mismatch(left, right);
    bool truth = left->sort == SORT_TRUTH || right->sort == SORT_TRUTH;
    return operators[kind].cost + mismatch + (on_bits && truth ? 5 : 0);
}

static Sort sort_of_result(TermKind kind, const Term *left) {
    if (kind == TERM_REMAINDER) {
        return SORT_RESIDUE;
    }
    if (kind == TERM_XOR || kind == TERM_AND || kind == TERM_OR) {
        return SORT_BITS;
    }
    return kind >= TERM_GCD || left->sort == SORT_TRUTH ? SORT_AMOUNT : left->sort;
}

static void offer_application(Bank *bank, TermKind kind, int left, int right, int cost) {
    const Term *first = &bank->terms.items[left];
    const Term *second = &bank->terms.items[right];
    int own = bank_operator_cost(bank, kind, first, second);
    if (own > 0 && own + first->cost + second->cost == cost) {
        apply_all(kind, first->values, second->values, bank->spare, bank->row_count);
        offer(bank, (Term){kind, left, right, cost, first->fixed && second->fixed,
                           sort_of_result(kind, first), first->sources | second->sources, NULL});
    }
}

// The parity of an aggregate decides many games, so it is offered even to a full bank.
static void offer_parities(Bank *bank, int end, int cost) {
    for (int term = bank->constant_count; term < end && bank->constant_count > TERM_OF_TWO;
         term++) {
        if (bank->terms.items[term].kind == TERM_WORD) {
            offer_application(bank, TERM_REMAINDER, term, TERM_OF_TWO, cost);
        }
    }
}

// Offers the terms of one cost. A term with a constant or no right operand comes first, since the
// bank may fill up.
static void offer_level(Bank *bank, int cost) {
    int end = (int)bank->terms.count;
    offer_words(bank, cost);
    offer_parities(bank, end, cost);
    for (int right = 0; right < end; right++) {
        bool constant = right < bank->constant_count;
        int room = cost - 1 - bank->terms.items[right].cost;
        for (int left = bank->constant_count;
             left < end && bank->terms.items[left].cost <= room && !is_full(bank); left++) {
            TermKind first = right == 0 ? FIRST_UNARY_TERM : FIRST_BINARY_TERM;
            TermKind last = right == 0 ? TERM_KINDS : FIRST_UNARY_TERM;
            for (TermKind kind = first; kind < last && left != right; kind++) {
                if (constant || left < right || !operators[kind].commutes) {
                    offer_application(bank, kind, left, right, cost);
                }
            }
        }
    }
}

bool bank_build(Bank *bank, Vocabulary *vocabulary, const Dataset *examples, Grammar grammar) {
    Task *task = vocabulary->arena.task;
    *bank = (Bank){.vocabulary = vocabulary,
                   .grammar = grammar,
                   .row_count = dataset_count(examples),
                   .fingerprints = {.task = task},
                   .arena = {.task = task}};
    bank->spare = arena_allocate(&bank->arena, bank->row_count + 1, sizeof *bank->spare);
    if (!bank->spare || !vocabulary_evaluate(vocabulary, examples, grammar.most_word_cost)) {
        return false;
    }
    offer_constants(bank);
    for (int cost = 1; cost <= MOST_COST; cost++) {
        offer_level(bank, cost);
    }
    return !task_failed(task);
}

void bank_free(Bank *bank) {
    VECTOR_FREE(&bank->terms);
    key_set_free(&bank->fingerprints);
    arena_free(&bank->arena);
}

const Node *term_expression(const Bank *bank, const Term *term, Arena *arena) {
    if (term->kind == TERM_WORD) {
        return bank->vocabulary->words.items[term->left].expression;
    }
    if (term->kind == TERM_CONSTANT) {
        return expression_integer(arena, term->left);
    }
    const Node *left = term_expression(bank, &bank->terms.items[term->left], arena);
    const Node *right = term_expression(bank, &bank->terms.items[term->right], arena);
    const Node *tree = EXPRESSION(arena, operators[term->kind].template, left, right);
    // Built again, a + (b + c) loses its brackets.
    return tree && tree->kind == NODE_BINARY
               ? expression_operation(arena, tree->children[0], tree->operation, tree->children[1])
               : tree;
}

const Node *term_plus(const Bank *bank, const Term *term, int offset, Arena *arena) {
    return term->kind == TERM_CONSTANT
               ? expression_integer(arena, (int64_t)term->left + offset)
               : expression_with(arena, term_expression(bank, term, arena), OPERATION_ADD, offset);
}

int term_modulus(const Bank *bank, const Term *term) {
    bool by_constant = term->kind == TERM_REMAINDER && term->right < bank->constant_count;
    return by_constant ? bank->terms.items[term->right].left : 0;
}
