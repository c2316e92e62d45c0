// The values of heaps 0..count-1, in cells that are as narrow as the values allow.
#pragma once

#include <assert.h>

#include "base/memory.h"

// Vector code may read this many bytes past the last cell that was reserved.
enum { TABLE_SLACK = 256 };

// Start one as `Table table = {.task = task, .bits = 1}` for outcomes or with 16 for Grundy values.
typedef struct {
    Task *task;
    int bits; // 1, 16 or 32
    void *cells;
    int64_t count;
    int64_t capacity;
} Table;

bool table_reserve(Table *table, int64_t capacity);

// Changes 16-bit cells to 32-bit ones, or fails if `value` does not fit those either.
bool table_widen(Table *table, int64_t value);

void table_free(Table *table);

static inline uint32_t table_get(const Table *table, int64_t n) {
    if (table->bits == 16) {
        return ((const uint16_t *)table->cells)[n];
    }
    if (table->bits == 1) {
        return ((const uint8_t *)table->cells)[n >> 3] >> (n & 7) & 1;
    }
    return ((const uint32_t *)table->cells)[n];
}

// Fills the next cell, which is reserved. It moves the cells if the value needs wider ones.
static inline bool table_append(Table *table, int64_t value) {
    if (value >> table->bits && !table_widen(table, value)) {
        return false;
    }
    int64_t n = table->count++;
    if (table->bits == 16) {
        ((uint16_t *)table->cells)[n] = (uint16_t)value;
    } else if (table->bits == 1) {
        uint8_t *byte = (uint8_t *)table->cells + (n >> 3);
        *byte = (uint8_t)((*byte & ((1 << (n & 7)) - 1)) | value << (n & 7));
    } else {
        ((uint32_t *)table->cells)[n] = (uint32_t)value;
    }
    return true;
}

// The largest value from heap `first` on, or 0.
uint32_t table_largest(const Table *table, int64_t first);

// Adds to `counts->items[v]` how often v occurs among first..last, and grows `counts` as needed.
// With `outcomes`, every value but 0 counts as 1.
bool table_histogram(const Table *table, bool outcomes, int64_t first, int64_t last,
                     Integers *counts);

// Adds to `counts->items[value]`, after growing `counts` with zeros if it is too short.
static inline bool histogram_add(Task *task, Integers *counts, int64_t value, int64_t times) {
    while (counts->count <= value) {
        if (!VECTOR_PUSH(task, counts, 0)) {
            return false;
        }
    }
    assert(value >= 0 && counts->items);
    counts->items[value] += times;
    return true;
}
