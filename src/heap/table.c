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

bool histogram_add(Task *task, Integers *counts, int64_t value, int64_t times) {
    while (counts->count <= value) {
        if (!VECTOR_PUSH(task, counts, 0)) {
            return false;
        }
    }
    counts->items[value] += times;
    return true;
}

static int64_t count_ones(const Table *table, int64_t first, int64_t end) {
    int64_t ones = 0;
    for (int64_t n = first; n < end;) {
        if (n % 64 == 0 && n + 64 <= end) {
            ones += __builtin_popcountll(((const uint64_t *)table->cells)[n / 64]);
            n += 64;
        } else {
            ones += table_get(table, n++);
        }
    }
    return ones;
}

bool table_histogram(const Table *table, int64_t first, int64_t last, Integers *counts) {
    Task *task = table->task;
    if (table->bits == 1 && first <= last) {
        int64_t ones = count_ones(table, first, last + 1);
        return histogram_add(task, counts, 1, ones) &&
               histogram_add(task, counts, 0, last + 1 - first - ones);
    }
    for (int64_t n = first; n <= last; n++) {
        uint32_t value = table_get(table, n);
        if (value < counts->count) {
            counts->items[value]++;
        } else if (!histogram_add(task, counts, value, 1)) {
            return false;
        }
    }
    return true;
}
