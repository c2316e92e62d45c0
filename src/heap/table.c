#include "heap/table.h"

#include <string.h>

#include "base/numbers.h"

// Keeps sizes in bytes far from overflow; the memory limit refuses it long before.
#define LARGEST_CAPACITY (INT64_C(1) << 56)

static bool resize(Table *table, int64_t capacity, int bits) {
    size_t bytes = (size_t)smaller(capacity, LARGEST_CAPACITY) * bits / 8 + TABLE_SLACK;
    void *cells = memory_resize(table->task, table->cells, bytes, 1);
    if (!cells) {
        return false;
    }
    table->cells = cells;
    table->capacity = capacity;
    return true;
}

bool table_reserve(Table *table, int64_t capacity) {
    return capacity <= table->capacity || resize(table, capacity, table->bits);
}

bool table_widen(Table *table, int64_t value) {
    if (value > UINT32_MAX) {
        return task_unable(table->task, "a Grundy value is above the limit of 2^32 - 1");
    }
    if (!resize(table, table->capacity, 32)) {
        return false;
    }
    uint8_t *bytes = table->cells;
    for (int64_t n = table->capacity - 1; n >= 0; n--) {
        uint16_t narrow = 0;
        memcpy(&narrow, bytes + 2 * n, sizeof narrow);
        uint32_t wide = narrow;
        memcpy(bytes + 4 * n, &wide, sizeof wide);
    }
    table->bits = 32;
    return true;
}

void table_free(Table *table) {
    memory_free(table->cells);
    table->cells = NULL;
    table->count = table->capacity = 0;
}

uint32_t table_largest(const Table *table, int64_t first) {
    int64_t largest = 0;
    for (int64_t n = first; n < table->count; n++) {
        largest = larger(largest, table_get(table, n));
    }
    return (uint32_t)largest;
}

static int64_t count_wins(const Table *table, int64_t first, int64_t end) {
    int64_t wins = 0;
    for (int64_t n = first; n < end;) {
        if (table->bits == 1 && n % 64 == 0 && n + 64 <= end) {
            wins += __builtin_popcountll(((const uint64_t *)table->cells)[n / 64]);
            n += 64;
        } else {
            wins += table_get(table, n++) != 0;
        }
    }
    return wins;
}

bool table_histogram(const Table *table, bool outcomes, int64_t first, int64_t last,
                     Integers *counts) {
    Task *task = table->task;
    if (outcomes && first <= last) {
        int64_t wins = count_wins(table, first, last + 1);
        return histogram_add(task, counts, 1, wins) &&
               histogram_add(task, counts, 0, last + 1 - first - wins);
    }
    for (int64_t n = first; n <= last; n++) {
        if (!histogram_add(task, counts, table_get(table, n), 1)) {
            return false;
        }
    }
    return true;
}
