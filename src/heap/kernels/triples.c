// Games that may leave three heaps.
//
// For each size there is the set of values of its splits in two, as a bitmap. A split in three is a
// smallest part and one of those, so a heap costs a bitmap for each smallest part, and not a step
// for each pair of parts.
#include <assert.h>
#include <string.h>

#include "base/numbers.h"
#include "heap/kernels/kernel.h"

enum { WORD_BITS = 64 };

typedef struct {
    const Shape *shape;
    const Table *table;
    int64_t words; // in a set; a power of two
    VECTOR(uint64_t) pairs;
    // WORD_BITS sets. Set x awaits a xor of each bit's number within its word with x.
    uint64_t *sums;
} Triples;

static void add_value(uint64_t *set, uint32_t value) {
    set[value / WORD_BITS] |= UINT64_C(1) << value % WORD_BITS;
}

static bool add_pairs(Triples *triples, int64_t size) {
    const Table *table = triples->table;
    if (!VECTOR_RESERVE(table->task, &triples->pairs, (size + 1) * triples->words)) {
        return false;
    }
    assert(triples->pairs.items);
    uint64_t *set = triples->pairs.items + size * triples->words;
    memset(set, 0, triples->words * sizeof *set);
    for (int64_t part = 1; 2 * part <= size; part++) {
        add_value(set, table_get(table, part) ^ table_get(table, size - part));
    }
    return task_charge(table->task, 1 + size / 32);
}

// Adds the values of the splits of `size` in two, each xor `others`.
static void add_splits(const Triples *triples, int64_t size, uint32_t others) {
    const uint64_t *set = triples->pairs.items + size * triples->words;
    uint64_t *sum = triples->sums + others % WORD_BITS * triples->words;
    for (int64_t i = 0; i < triples->words; i++) {
        sum[i ^ others / WORD_BITS] |= set[i];
    }
}

// Returns the number of sets that it added.
static int64_t add_moves(const Triples *triples, int64_t n, int heaps) {
    Spans amounts = triples->shape->takes[heaps];
    int64_t sets = 0;
    for (int64_t i = 0; i < amounts.count; i++) {
        for (int64_t rest = larger(heaps, n - amounts.items[i].high);
             rest <= n - amounts.items[i].low; rest++) {
            if (heaps == 1) {
                add_value(triples->sums, table_get(triples->table, rest));
            } else if (heaps == 2) {
                add_splits(triples, rest, 0);
            }
            for (int64_t part = 1; heaps == 3 && 3 * part <= rest; part++, sets++) {
                add_splits(triples, rest - part, table_get(triples->table, part));
            }
        }
    }
    return sets;
}

// Leaves all values in the first set.
static void fold_sums(const Triples *triples) {
    uint64_t lower = UINT32_MAX; // the bits whose number lacks `step`
    for (int step = WORD_BITS / 2; step > 0; step /= 2, lower ^= lower << step) {
        for (int64_t i = 0; i < step * triples->words; i++) {
            uint64_t other = triples->sums[step * triples->words + i];
            triples->sums[i] |= (other & lower) << step | (other >> step & lower);
        }
    }
}

static bool append_value(Triples *triples, Table *table) {
    int64_t n = table->count;
    memset(triples->sums, 0, WORD_BITS * triples->words * sizeof *triples->sums);
    triples->sums[0] = spans_contain(triples->shape->takes[0], n);
    int64_t sets = WORD_BITS;
    for (int heaps = 1; heaps <= MOST_PARTS; heaps++) {
        sets += add_moves(triples, n, heaps);
    }
    fold_sums(triples);
    int64_t word = 0;
    while (word < triples->words && triples->sums[word] == UINT64_MAX) {
        word++;
    }
    int bit = word < triples->words ? __builtin_ctzll(~triples->sums[word]) : 0;
    return table_append(table, WORD_BITS * word + bit) &&
           task_charge(table->task, sets * triples->words / 32);
}

// Stops after a value that its sets cannot hold.
static bool extend_while_fitting(Triples *triples, Table *table, int64_t count) {
    triples->words = INT64_C(1) << bit_length(table_largest(table, 0) / WORD_BITS);
    triples->sums = memory_allocate(table->task, triples->words, WORD_BITS * sizeof(uint64_t));
    bool going = triples->sums != NULL;
    for (int64_t size = 0; going && size < table->count; size++) {
        going = add_pairs(triples, size);
    }
    for (bool fits = true; going && fits && table->count < count;) {
        going = add_pairs(triples, table->count) && append_value(triples, table);
        fits = going && table_get(table, table->count - 1) / WORD_BITS < triples->words;
    }
    memory_free(triples->sums);
    return going;
}

bool triples_extend(const Shape *shape, Table *table, int64_t count) {
    Triples triples = {.shape = shape, .table = table};
    bool going = true;
    while (going && table->count < count) {
        going = extend_while_fitting(&triples, table, count);
    }
    VECTOR_FREE(&triples.pairs);
    return going;
}
