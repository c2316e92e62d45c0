// Finds one condition or term that explains a set of rows exactly. Nearly every candidate fails
// within a few rows, so millions can be tried.
#include "base/numbers.h"
#include "pattern/decision_tree.h"

enum { ROWS_A_STEP = 8, LARGEST_OFFSET = 64, TERMS_AHEAD = 6, PREFETCHED_ROWS = 6 };

typedef struct {
    const Goal *goal;
    const Term *terms;
    Rows rows;
    DecisionTree best;
    int bound;
    int64_t work;
} LeafSearch;

static void keep(LeafSearch *search, DecisionTree tree) {
    if (tree.cost < search->bound) {
        search->best = tree;
        search->bound = tree.cost;
    }
}

static void try_condition(LeafSearch *search, int left, int right) {
    const int32_t *first = search->terms[left].values;
    const int32_t *second = search->terms[right].values;
    uint64_t buckets[2] = {0, 0};
    for (int32_t i = 0; i < search->rows.count; i++) {
        int32_t row = search->rows.items[i];
        int bucket = bucket_of(first[row], second[row]);
        if (bucket == NO_BUCKET ||
            (buckets[search->goal->targets[row]] |= bucket_bit(bucket), buckets[0] & buckets[1])) {
            search->work += i + 2;
            return;
        }
    }
    search->work += search->rows.count;
    Condition condition =
        condition_between(search->goal->bank, left, right, buckets[1], buckets[0]);
    keep(search,
         (DecisionTree){.kind = TREE_CONDITION, .cost = condition.cost, .condition = condition});
}

// Tries a term plus any small constant. With TERM_WORD as the kind it is `left` alone.
static void try_term(LeafSearch *search, TermKind kind, int left, int right, int cost) {
    const int32_t *first = search->terms[left].values;
    const int32_t *second = search->terms[right].values;
    int64_t offset = 0;
    for (int32_t i = 0; i < search->rows.count; i++) {
        int32_t row = search->rows.items[i];
        int32_t value = kind == TERM_WORD ? first[row] : term_apply(kind, first[row], second[row]);
        int64_t difference = (int64_t)search->goal->targets[row] - value;
        offset = i == 0 ? difference : offset;
        if (difference != offset || magnitude(offset) > LARGEST_OFFSET) {
            search->work += 2 * i + 2;
            return;
        }
    }
    search->work += search->rows.count;
    Term term = kind == TERM_WORD ? search->terms[left] : (Term){.kind = kind, left, right};
    keep(search, (DecisionTree){.kind = TREE_TERM,
                                .cost = cost + (offset != 0 ? 2 : 0),
                                .term = term,
                                .offset = (int)offset});
}

static void try_lookup(LeafSearch *search, const Term *term) {
    int modulus = term_modulus(search->goal->bank, term);
    if (modulus == 0 || modulus > BUCKETS || term->cost + modulus >= search->bound) {
        return;
    }
    int64_t table[BUCKETS] = {0};
    uint64_t seen = 0;
    for (int32_t i = 0; i < search->rows.count; i++, search->work++) {
        int32_t value = term->values[search->rows.items[i]];
        int32_t target = search->goal->targets[search->rows.items[i]];
        if (value == UNDEFINED || ((seen >> value & 1) && table[value] != target)) {
            return;
        }
        seen |= bucket_bit(value);
        table[value] = target;
    }
    const int64_t *kept = arena_copy(search->goal->arena, table, modulus * sizeof *table);
    if (kept) {
        keep(search,
             (DecisionTree){
                 .kind = TREE_LOOKUP, .cost = term->cost + modulus, .term = *term, .table = kept});
    }
}

static void try_operator(LeafSearch *search, TermKind kind, int left, int right) {
    const Term *terms = search->terms;
    int own = bank_operator_cost(search->goal->bank, kind, &terms[left], &terms[right]);
    int cost = own + terms[left].cost + terms[right].cost;
    if (own > 0 && cost < search->bound) {
        try_term(search, kind, left, right, cost);
    }
}

static void try_pair(LeafSearch *search, int later, int earlier) {
    if (search->goal->boolean) {
        bool constant = earlier < search->goal->bank->constant_count;
        // The buckets of a term alone already reach the small constants.
        if (!constant) {
            try_condition(search, earlier, later);
        } else if (earlier == 0 || search->terms[earlier].left >= BUCKETS / 2) {
            try_condition(search, later, earlier);
        }
    } else if (earlier == 0) {
        try_term(search, TERM_WORD, later, 0, search->terms[later].cost);
        try_lookup(search, &search->terms[later]);
    } else {
        for (TermKind kind = FIRST_BINARY_TERM; kind < TERM_GCD; kind++) {
            try_operator(search, kind, later, earlier);
            if (kind == TERM_SUBTRACT || kind == TERM_REMAINDER || kind == TERM_DIVIDE ||
                kind == TERM_SHIFT) {
                try_operator(search, kind, earlier, later);
            }
        }
    }
}

static bool is_constant(const Goal *goal, Rows rows) {
    for (int32_t i = 1; i < rows.count; i++) {
        if (goal->targets[rows.items[i]] != goal->targets[rows.items[0]]) {
            return false;
        }
    }
    return true;
}

DecisionTree tree_find_leaf(const Goal *goal, Rows rows, int64_t pairs, int bound) {
    const Bank *bank = goal->bank;
    LeafSearch search = {goal, bank->terms.items, rows, {.cost = NO_TREE}, bound, 0};
    if (is_constant(goal, rows)) {
        keep(&search, (DecisionTree){.kind = goal->boolean ? TREE_TRUTH : TREE_TERM,
                                     .cost = !goal->boolean,
                                     .term = bank->terms.items[0],
                                     .offset = rows.count > 0 ? goal->targets[rows.items[0]] : 0});
        return search.best;
    }
    pairs /= goal->boolean ? 1 : 4;
    for (int earlier = 0; earlier < bank->terms.count; earlier++) {
        int64_t rank = larger(1, earlier - bank->constant_count + 1);
        int64_t end = earlier == 0 ? INT32_MAX : bank->constant_count + pairs / rank;
        int room = -search.terms[earlier].cost;
        int later = (int)larger(earlier + 1, bank->constant_count);
        if (later >= end || !task_charge(goal->arena->task, 1 + search.work / ROWS_A_STEP)) {
            break;
        }
        search.work = 0;
        for (; later < smaller(end, bank->terms.count) &&
               search.terms[later].cost < search.bound + room;
             later++) {
            // Most of the time goes to cache misses on the first rows of each term.
            const Term *ahead = &search.terms[smaller(later + TERMS_AHEAD, bank->terms.count - 1)];
            for (int32_t i = 0; i < smaller(rows.count, PREFETCHED_ROWS); i++) {
                __builtin_prefetch(&ahead->values[rows.items[i]]);
            }
            try_pair(&search, later, earlier);
        }
    }
    return search.best;
}
