// Watches how a game that splits behaves, and picks the method for the next heaps.
#include <math.h>

#include "base/numbers.h"
#include "heap/splitting/parts.h"

enum {
    FIRST_SPACE = 256,     // fewer heaps than this say nothing about a space
    SPARSE_RATIO = 12,     // a space is of use where at most one heap in so many is rare
    EXACT_RUN = 512,       // heaps that are computed one by one between two looks
    FIRST_BATCH = 4096,    // leaves room for every amount, and for a batch of distinct splits
    RECENT_RARE_HEAPS = 4, // batches pay where the last so many rare heaps are this far apart:
    BATCHING_GAP = 1500,
    LARGEST_BATCH_VALUE = 2048,
    LARGEST_BATCH_AMOUNT = 1000,
    MOST_BATCH_SINGLES = 64,
    ROUND_NANOSECONDS = 400000000,
};

Splitter *splitter_create(const Vectors *vectors, const Shape *shape, Table *table, int threads) {
    Splitter *splitter = memory_allocate(table->task, 1, sizeof *splitter);
    if (!splitter) {
        return NULL;
    }
    *splitter = (Splitter){.vectors = vectors,
                           .shape = shape,
                           .table = table,
                           .task = table->task,
                           .threads = threads,
                           .single_count = spans_size_up_to(shape->takes[1], ENDLESS),
                           .studied = 1,
                           .marked_splits = 16};
    for (int64_t amount = 0; amount <= spans_last_change(shape->takes[2]); amount++) {
        if (spans_contain(shape->takes[2], amount) &&
            !VECTOR_PUSH(table->task, &splitter->splitting_amounts, amount)) {
            splitter_destroy(splitter);
            return NULL;
        }
    }
    return splitter;
}

void splitter_destroy(Splitter *splitter) {
    if (!splitter) {
        return;
    }
    for (int i = 0; i < MOST_VERIFIERS; i++) {
        verifier_destroy(splitter->verifiers[i]);
    }
    guesser_destroy(splitter->guesser);
    VECTOR_FREE(&splitter->splitting_amounts);
    VECTOR_FREE(&splitter->census);
    VECTOR_FREE(&splitter->rare);
    memory_free(splitter->mirror);
    memory_free(splitter);
}

int64_t splitter_value_bound(const Splitter *splitter) {
    return INT64_C(1) << bit_length((larger(splitter->census.count, 32) - 1) / 2);
}

static bool list_rare_heaps(Splitter *splitter) {
    const uint16_t *values = splitter_values(splitter);
    for (int64_t n = 1; n < splitter->studied; n++) {
        if (!space_is_common(splitter->space, n, values[n]) &&
            !VECTOR_PUSH(splitter->task, &splitter->rare, n)) {
            return false;
        }
    }
    return true;
}

static bool choose_space(Splitter *splitter) {
    SparseSpace space;
    int64_t rare_count = 0;
    if (!space_choose(splitter->task, splitter->shape, &splitter->census, &space, &rare_count)) {
        return false;
    }
    splitter->chosen_at = splitter->studied;
    splitter->rare_when_chosen = rare_count;
    bool sparse = rare_count * SPARSE_RATIO < splitter->studied;
    if (sparse && splitter->sparse && rare_count == splitter->rare.count) {
        return true;
    }
    splitter->space = space;
    splitter->rare.count = 0;
    splitter->sparse = sparse && list_rare_heaps(splitter);
    if (!splitter->sparse) {
        splitter->rare.count = 0;
    }
    return splitter->sparse == sparse;
}

static bool study(Splitter *splitter) {
    int64_t count = splitter->table->count;
    if (count > splitter->studied) {
        if (!census_add(splitter->table, splitter->studied, count, &splitter->census)) {
            return false;
        }
        splitter->studied = count;
    }
    bool due = count >= splitter->chosen_at + splitter->chosen_at / 4 ||
               splitter->rare.count > splitter->rare_when_chosen * 9 / 8 + 8;
    return (count < FIRST_SPACE || !due || choose_space(splitter)) && mirror_update(splitter);
}

// The usual distance between rare heaps, of late.
static int64_t rare_gap(const Splitter *splitter) {
    const Integers *rare = &splitter->rare;
    int64_t count = splitter->table->count;
    int64_t since_last = count - (rare->count > 0 ? rare->items[rare->count - 1] : 0);
    int64_t earlier =
        rare->count >= RECENT_RARE_HEAPS ? rare->items[rare->count - RECENT_RARE_HEAPS] : 0;
    return larger(since_last, (count - earlier) / RECENT_RARE_HEAPS);
}

bool splitter_is_batching(const Splitter *splitter) {
    return splitter->sparse && splitter->table->count >= FIRST_BATCH &&
           spans_last_change(splitter->shape->takes[2]) <= LARGEST_BATCH_AMOUNT &&
           splitter->single_count <= MOST_BATCH_SINGLES &&
           splitter_value_bound(splitter) <= LARGEST_BATCH_VALUE &&
           rare_gap(splitter) >= BATCHING_GAP;
}

bool splitter_step(Splitter *splitter, int64_t count) {
    Table *table = splitter->table;
    if (!study(splitter)) {
        return false;
    }
    if (!splitter_is_batching(splitter)) {
        return exact_extend(
            splitter, smaller(count, table->count + smaller(EXACT_RUN, table->count / 2 + 16)));
    }
    int64_t affordable = (int64_t)(ROUND_NANOSECONDS / guesser_cost(splitter));
    int64_t length = smaller(rare_gap(splitter), affordable) / VERIFIED_BLOCK + 1;
    int64_t end = smaller(count, table->count + length * VERIFIED_BLOCK);
    return pipeline_extend(splitter, end) &&
           (table->count == end || (study(splitter) && exact_extend(splitter, table->count + 1)));
}

// Nearly all games either settle into batches or turn out periodic, so the estimate is capped while
// fewer than YOUNG heaps are known.
double splitter_cost(const Splitter *splitter, int64_t first, int64_t end) {
    enum { YOUNG = 100000, USUAL_NANOSECONDS = 1000 };
    double nanoseconds = 100 + ((double)first + (double)end) / 32;
    if (splitter && splitter_is_batching(splitter)) {
        nanoseconds = 1.5 * guesser_cost(splitter);
    } else if (first < YOUNG) {
        nanoseconds = fmin(nanoseconds, USUAL_NANOSECONDS);
    }
    return (double)(end - first) * nanoseconds * 1e-9;
}
