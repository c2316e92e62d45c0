// Keys whose cells are on their way from memory. Where all of a position's options are needed,
// their lookups can wait together rather than one after another.
#pragma once

#include <string.h>

#include "search/store.h"

enum { MOST_LOOKUPS = 16, LONGEST_LOOKUP = 4 };

// Start it with `count` 0.
typedef struct {
    int count;
    uint8_t lengths[MOST_LOOKUPS];
    uint64_t hashes[MOST_LOOKUPS];
    uint64_t words[MOST_LOOKUPS][LONGEST_LOOKUP];
} Lookups;

// Adds a single position to lookups that are not full, unless it is a point or its key is long. The
// last key stands in for this one, so that long keys are seldom made twice.
static inline bool lookups_add(Lookups *lookups, Store *store, const Position *position,
                               bool *added) {
    const KeyTable *table = &store->others;
    const Key *key = &store->key;
    *added = false;
    if (store->axes > 0 || table->only_records || key->count > LONGEST_LOOKUP) {
        return true;
    }
    if (!key_encode(store->game, position, &store->key)) {
        return false;
    }
    *added = key->count == 1 ? table->words != NULL : table->slots && key->count <= LONGEST_LOOKUP;
    if (!*added) {
        return true;
    }
    int index = lookups->count++;
    lookups->lengths[index] = (uint8_t)key->count;
    if (key->count == 1) {
        lookups->words[index][0] = key->items[0];
        lookups->hashes[index] = hash_words(key->items, 1);
        __builtin_prefetch(&table->words[lookups->hashes[index] & (table->word_slot_count - 1)]);
    } else {
        memcpy(lookups->words[index], key->items, sizeof lookups->words[index]); // see key_encode
        lookups->hashes[index] = hash_words(key->items, key->count);
        __builtin_prefetch(&table->slots[lookups->hashes[index] & (table->slot_count - 1)]);
    }
    return true;
}

// Once the slots have come, this sends for the records that they refer to.
static inline void lookups_follow(const Lookups *lookups, const KeyTable *table) {
    for (int i = 0; table->slots && i < lookups->count; i++) {
        if (lookups->lengths[i] > 1) {
            key_table_prefetch_record(table, lookups->hashes[i]);
        }
    }
}

static inline Cell lookups_cell(Lookups *lookups, const KeyTable *table, int index) {
    Key key = {.items = lookups->words[index], .count = lookups->lengths[index]};
    if (key.count == 1) {
        return word_slot_find(table->words, table->word_slot_count, key.items[0],
                              lookups->hashes[index])
            ->cell;
    }
    const Cell *held = key_table_find(table, &key);
    return held ? *held : CELL_UNKNOWN;
}
