#include "heap/splitting/space.h"

#include <string.h>

#include "base/numbers.h"

bool census_add(const Table *table, int64_t first, int64_t end, Integers *census) {
    for (int64_t n = first; n < end; n++) {
        if (!histogram_add(table->task, census, 2 * (int64_t)table_get(table, n) + (n & 1), 1)) {
            return false;
        }
    }
    return true;
}

// The Walsh-Hadamard transform: item m becomes the number of heaps whose census item has an even
// number of bits under m, minus the number of the others.
static void transform(int64_t *items, int64_t size) {
    for (int64_t half = 1; half < size; half *= 2) {
        for (int64_t group = 0; group < size; group += 2 * half) {
            for (int64_t i = group; i < group + half; i++) {
                int64_t other = items[i + half];
                items[i + half] = items[i] - other;
                items[i] += other;
            }
        }
    }
}

// The parity of a heap follows from its parts' only if all splits take amounts of one parity.
static bool amounts_share_parity(Spans amounts) {
    for (int64_t i = 0; i < amounts.count; i++) {
        if (amounts.items[i].high > amounts.items[i].low ||
            (amounts.items[i].low - amounts.items[0].low) % 2 != 0) {
            return false;
        }
    }
    return amounts.count > 0;
}

bool space_choose(Task *task, const Shape *shape, const Integers *census, SparseSpace *space,
                  int64_t *rare_count) {
    int64_t size = INT64_C(1) << bit_length(larger(census->count, 4) - 1);
    int64_t *excess = memory_allocate(task, size, sizeof *excess);
    if (!excess) {
        return false;
    }
    if (census->count > 0) {
        memcpy(excess, census->items, census->count * sizeof *excess);
    }
    transform(excess, size);
    bool parity_allowed = amounts_share_parity(shape->takes[2]);
    uint32_t shift = parity_allowed && shape->takes[2].items[0].low % 2 == 1;
    *rare_count = INT64_MAX;
    for (uint32_t by_parity = 0; by_parity <= parity_allowed; by_parity++) {
        for (int64_t mask = 1; mask < size / 2; mask++) {
            int64_t rare =
                (excess[0] + (by_parity & shift ? -1 : 1) * excess[2 * mask + by_parity]) / 2;
            if (rare < *rare_count) {
                *rare_count = rare;
                *space = (SparseSpace){(uint32_t)mask, by_parity, shift};
            }
        }
    }
    memory_free(excess);
    return true;
}
