#include "search/key_table.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

static uint64_t hash_key(const Key *key) {
    uint64_t hash = 0;
    for (int64_t i = 0; i < key->count; i++) {
        hash = (hash ^ key->items[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return (hash * UINT64_C(0xBF58476D1CE4E5B9)) >> 32;
}

// No key is the start of another, so this stops within the stored one.
static bool same_words(const uint64_t *stored, const Key *key) {
    int64_t i = 0;
    while (i < key->count && stored[i] == key->items[i]) {
        i++;
    }
    return i == key->count;
}

// The slot that holds the key, or the empty one where it belongs.
static inline uint64_t *find_slot(const KeyTable *table, const Key *key, uint64_t hash) {
    for (uint64_t i = hash;; i++) {
        uint64_t *slot = &table->slots[i & (table->slot_count - 1)];
        if (*slot == 0 ||
            (*slot >> 32 == hash && same_words(table->records.items + (uint32_t)*slot, key))) {
            return slot;
        }
    }
}

static bool double_slots(Task *task, KeyTable *table) {
    uint64_t count = table->slot_count ? 2 * table->slot_count : FIRST_SLOT_COUNT;
    uint64_t *slots = memory_allocate(task, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (uint64_t i = 0; i < table->slot_count; i++) {
        if (table->slots[i] != 0) {
            uint64_t place = table->slots[i] >> 32;
            while (slots[place & (count - 1)] != 0) {
                place++;
            }
            slots[place & (count - 1)] = table->slots[i];
        }
    }
    memory_free(table->slots);
    table->slots = slots;
    table->slot_count = count;
    return true;
}

int64_t key_table_find(const KeyTable *table, const Key *key) {
    if (table->count == 0) {
        return -1;
    }
    return (int64_t)(uint32_t)*find_slot(table, key, hash_key(key)) - 1;
}

int64_t key_table_add(Task *task, KeyTable *table, const Key *key) {
    if (3 * (uint64_t)table->count >= 2 * table->slot_count && key_table_find(table, key) < 0 &&
        !double_slots(task, table)) {
        return -1;
    }
    uint64_t hash = hash_key(key);
    uint64_t *slot = find_slot(table, key, hash);
    if (*slot == 0) {
        int64_t offset = table->records.count + 1;
        if (offset > UINT32_MAX) {
            task_record(task, FAILURE_LIMIT, NOWHERE, "the positions met take more than 32 GiB");
            return -1;
        }
        if (!VECTOR_RESERVE(task, &table->records, offset + key->count)) {
            return -1;
        }
        table->records.items[offset - 1] = CELL_UNKNOWN;
        memcpy(table->records.items + offset, key->items, key->count * sizeof *key->items);
        table->records.count = offset + key->count;
        table->count++;
        *slot = hash << 32 | (uint64_t)offset;
    }
    return (int64_t)(uint32_t)*slot - 1;
}

void key_table_free(KeyTable *table) {
    VECTOR_FREE(&table->records);
    memory_free(table->slots);
    *table = (KeyTable){0};
}
