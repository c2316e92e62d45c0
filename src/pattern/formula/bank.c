#include "pattern/formula/bank.h"

#include "base/numbers.h"

enum {
    HIGHEST_RANK = 14,
    ALWAYS_TRIED = 5, // the constants below this
    MOST_CONSTANTS = 20,
    TERM_OF_TWO = 2,
    TWINNED_TERMS = 600, // only the first terms are searched for twins
    TRIES_A_TERM = 8,    // where nearly every new term repeats an old one, it is time to stop
    TILE = 32,           // terms and rows are transposed in squares of this side
};

typedef struct {
    Bank *bank;
    Task *task;
    KeySet fingerprints;
    int32_t *spare; // the next free values
    int room;       // for applications
    int64_t tries;  // that are left
} Builder;

static bool is_full(const Builder *builder) {
    return builder->room == 0 || builder->tries <= 0 || task_failed(builder->task);
}

// Keeps a term if its values are new, vary, and are defined on a fair part of the rows. Two vectors
// with one hash count as equal, which can only lose a guess.
static bool offer(Builder *builder, Term term, const int32_t *values) {
    Bank *bank = builder->bank;
    int32_t count = bank->workshop.row_count;
    uint64_t fingerprint = hash_bytes(values, count * sizeof *values);
    bool added = false;
    if (!task_charge(builder->task, 3 + count / 64) ||
        key_set_add(&builder->fingerprints, &fingerprint, sizeof fingerprint, &added) < 0 ||
        !added) {
        return false;
    }
    int32_t undefined = term_set_values(&term, values, count);
    task_spend(builder->task, count / 24);
    if (term.kind != TERM_CONSTANT && (term.low == term.high || 4 * undefined > 3 * count)) {
        return false;
    }
    bank->terms[bank->count++] = term;
    return true;
}

static void offer_constant(Builder *builder, int64_t number, int cost) {
    Bank *bank = builder->bank;
    const Term *term = bank->count < MOST_CONSTANTS ? term_number(&bank->workshop, number) : NULL;
    if (term) {
        Term priced = *term;
        priced.cost = priced.rank = cost;
        offer(builder, priced, term->values);
    }
}

// Small numbers, then the rules' own with the moduli that they suggest.
static void offer_constants(Builder *builder) {
    const Integers *numbers = &builder->bank->workshop.vocabulary->constants->numbers;
    for (int number = 0; number < ALWAYS_TRIED; number++) {
        offer_constant(builder, number, number > 0);
    }
    for (int64_t i = 0; i < numbers->count && numbers->items[i] < LARGEST_TERM_VALUE; i++) {
        offer_constant(builder, numbers->items[i] + 1, 1);
        offer_constant(builder, numbers->items[i], 2);
    }
    for (int number = ALWAYS_TRIED; number <= 10; number++) {
        offer_constant(builder, number, 2);
    }
    builder->bank->constant_count = builder->bank->count;
}

static void offer_words(Builder *builder, int cost) {
    const Bank *bank = builder->bank;
    const Vocabulary *vocabulary = bank->workshop.vocabulary;
    for (int i = 0; cost <= bank->grammar.most_word_cost && i < vocabulary->words.count; i++) {
        const Word *word = &vocabulary->words.items[i];
        if (word->cost == cost && word->values.count == bank->workshop.row_count &&
            (bank->grammar.operators == OPERATORS_EXOTIC || !word->exotic)) {
            Term term = {TERM_WORD,   cost + word->discount,   cost, word->kind, word->fixed,
                         .number = i, .sources = word->sources};
            // A remainder by another subject is compared with that subject, as an amount.
            bool by_subject = word->kind == WORD_RESIDUE && (word->sources & (word->sources - 1));
            term.sort = by_subject ? WORD_AMOUNT : term.sort;
            offer(builder, term, word->values.items);
        }
    }
}

// Whether two terms do the same to two variables, as `a // 3` and `b // 3` do.
static bool are_twins(const Term *left, const Term *right) {
    return left != right && left->kind == right->kind && left->kind >= TERM_REMAINDER &&
           left->left->rank == 1 && right->left->rank == 1 &&
           (left->kind >= FIRST_UNARY_TERM || (left->right == right->right && left->right->fixed));
}

// Where the operands are twins, as in `a // 3 + b // 3`, the second adds only 1 to the rank.
static void offer_application(Builder *builder, TermKind kind, const Term *left, const Term *right,
                              int rank) {
    int32_t count = builder->bank->workshop.row_count;
    int own = term_operator_cost(builder->bank->grammar.operators, kind, left, right);
    int more = kind >= FIRST_UNARY_TERM ? 0 : are_twins(left, right) ? 1 : right->rank;
    if (own == 0 || own + left->rank + more != rank || builder->room == 0) {
        return;
    }
    Term term = term_application(kind, left, right, own);
    term.rank = rank;
    term_apply(kind, left->values, right->values, builder->spare, count);
    task_spend(builder->task, count / term_rows_a_step(kind));
    builder->tries--;
    if (offer(builder, term, builder->spare)) {
        builder->spare += count;
        builder->room--;
    }
}

static void offer_pair(Builder *builder, const Term *left, const Term *right, int rank) {
    task_spend(builder->task, 2);
    for (TermKind kind = FIRST_BINARY_TERM; kind < FIRST_UNARY_TERM; kind++) {
        if (left == right ? kind == TERM_MULTIPLY
                          : right->kind == TERM_CONSTANT || left < right || !term_commutes(kind)) {
            offer_application(builder, kind, left, right, rank);
        }
    }
}

// Offers the applications of one rank to the terms before `end`. Since the bank may fill up, those
// whose later operand comes earlier go first.
static void offer_applications(Builder *builder, int end, int rank) {
    const Bank *bank = builder->bank;
    const Term *terms = bank->terms;
    for (int later = bank->constant_count; later < end && !is_full(builder); later++) {
        const Term *term = &terms[later];
        bool may_have_twin = term->kind >= TERM_REMAINDER && term->left->rank == 1 &&
                             term->rank + 2 <= rank && later < TWINNED_TERMS;
        for (TermKind kind = FIRST_UNARY_TERM; kind < TERM_KINDS; kind++) {
            offer_application(builder, kind, term, term, rank);
        }
        for (int constant = 0; constant < bank->constant_count; constant++) {
            if (term->rank + terms[constant].rank < rank) {
                offer_pair(builder, term, &terms[constant], rank);
            }
        }
        for (int earlier = bank->constant_count;
             earlier <= later && (may_have_twin || terms[earlier].rank + term->rank < rank) &&
             !is_full(builder);
             earlier++) {
            if (terms[earlier].rank + term->rank >= rank && !are_twins(&terms[earlier], term)) {
                continue;
            }
            offer_pair(builder, &terms[earlier], term, rank);
            if (earlier < later) {
                offer_pair(builder, term, &terms[earlier], rank);
            }
        }
    }
}

// The parity of an aggregate decides many games, so it has room of its own.
static void offer_parities(Builder *builder, int end, int rank, int *room) {
    const Bank *bank = builder->bank;
    int other_room = builder->room;
    builder->room = *room;
    for (int i = bank->constant_count; i < end && bank->constant_count > TERM_OF_TWO; i++) {
        if (bank->terms[i].kind == TERM_WORD) {
            offer_application(builder, TERM_REMAINDER, &bank->terms[i], &bank->terms[TERM_OF_TWO],
                              rank);
        }
    }
    *room = builder->room;
    builder->room = other_room;
}

WIDE_LOOPS static bool fill_rows(Bank *bank) {
    int32_t count = bank->workshop.row_count;
    // An odd number of cache lines, so that the rows do not compete for the same sets.
    bank->stride = (bank->count / TERM_CHUNK + 2) * TERM_CHUNK + TILE;
    bank->rows = memory_allocate_dense(bank_task(bank), (size_t)count * bank->stride, 2);
    for (int first = 0; bank->rows && first < bank->count; first += TILE) {
        int width = (int)smaller(TILE, bank->count - first);
        for (int32_t top = 0; top < count; top += TILE) {
            int height = (int)smaller(TILE, count - top);
            int16_t tile[TILE][TILE] = {{0}};
            for (int term = 0; term < width; term++) {
                const int32_t *values = bank->terms[first + term].values + top;
                for (int row = 0; row < height; row++) {
                    tile[term][row] = short_value(values[row]);
                }
            }
            for (int row = 0; row < height; row++) {
                int16_t *place = bank->rows + (int64_t)(top + row) * bank->stride + first;
                for (int term = 0; term < TILE; term++) {
                    place[term] = tile[term][row];
                }
            }
        }
    }
    return bank->rows && task_charge(bank_task(bank), (int64_t)count * bank->count / 20);
}

static bool is_sum(const Bank *bank, const Term *term) {
    if (term->kind == TERM_WORD || term->kind == TERM_SPELT) {
        // A word has no tree yet if it is a fold.
        const Node *tree = term->kind == TERM_SPELT
                               ? term->expression
                               : bank->workshop.vocabulary->words.items[term->number].expression;
        return tree && tree->kind == NODE_BINARY && tree->children[1]->kind == NODE_NAME &&
               (tree->operation == OPERATION_ADD || tree->operation == OPERATION_SUBTRACT);
    }
    return term->kind == TERM_ADD || term->kind == TERM_SUBTRACT ||
           (term->kind == TERM_MULTIPLY && term->right->kind == TERM_CONSTANT);
}

static bool list_atoms(Bank *bank) {
    bool done = true;
    for (int i = bank->constant_count; done && i < bank->count; i++) {
        const Term *term = &bank->terms[i];
        done = is_sum(bank, term) || VECTOR_PUSH(bank_task(bank), &bank->atoms, term);
    }
    return done;
}

bool bank_build(Bank *bank, Vocabulary *vocabulary, int32_t row_count, Grammar grammar,
                const Promoted *promoted) {
    Task *task = vocabulary->arena.task;
    *bank = (Bank){{vocabulary, row_count, {.task = task}}, grammar, .count = 0};
    int parities = (int)smaller(vocabulary->words.count, grammar.most_terms / 2);
    int made = grammar.most_terms + parities;
    bank->terms = memory_allocate(
        task, MOST_CONSTANTS + MOST_PROMOTED + vocabulary->words.count + made, sizeof(Term));
    bank->values = memory_allocate_dense(task, (size_t)(made + 1) * row_count, sizeof(int32_t));
    if (!bank->terms || !bank->values) {
        return false;
    }
    Builder builder = {
        bank, task, {.task = task}, bank->values, grammar.most_terms, (int64_t)TRIES_A_TERM * made};
    offer_constants(&builder);
    offer_words(&builder, 1);
    for (int i = 0; i < promoted->count; i++) {
        Term term = *promoted->items[i];
        term.rank = 1;
        offer(&builder, term, term.values);
    }
    for (int rank = 2; rank <= HIGHEST_RANK && !task_failed(task); rank++) {
        int end = bank->count;
        offer_words(&builder, rank);
        offer_parities(&builder, end, rank, &parities);
        offer_applications(&builder, end, rank);
    }
    key_set_free(&builder.fingerprints);
    return !task_failed(task) && fill_rows(bank) && list_atoms(bank);
}

void bank_free(Bank *bank) {
    memory_free(bank->terms);
    memory_free(bank->values);
    memory_free(bank->rows);
    VECTOR_FREE(&bank->atoms);
    arena_free(&bank->workshop.arena);
}

int bank_start_of_rank(const Bank *bank, int rank) {
    int low = bank->constant_count;
    for (int high = bank->count; low < high;) {
        int middle = (low + high) / 2;
        if (bank->terms[middle].rank < rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
