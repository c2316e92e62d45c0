// A hash table from keys to cells. Whole keys are compared.
//
// Unlike a KeySet it keeps each cell beside its key and needs no lengths. A key of one word lies in
// its slot, so finding it touches memory once; a longer one is in a record that its slot refers to.
#pragma once

#include "search/cell.h"
#include "search/key.h"

typedef struct {
    uint64_t key; // 0 in an empty slot
    Cell cell;
} WordSlot;

// Zero-initialise it, and end with key_table_free.
typedef struct {
    bool only_records; // so that all keys are in the order of their arrival
    int64_t count;

    WordSlot *words;
    uint64_t word_slot_count;
    uint64_t word_count;

    Key records;     // a cell and then its key's words
    uint64_t *slots; // 0, or 32 bits of a key's hash above the offset of its words
    uint64_t slot_count;
} KeyTable;

static inline bool key_table_records(const KeyTable *table, const Key *key) {
    return key->count > 1 || table->only_records;
}

static inline uint64_t hash_words(const uint64_t *words, int64_t count) {
    uint64_t hash = 0;
    for (int64_t i = 0; i < count; i++) {
        hash = (hash ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return (hash * UINT64_C(0xBF58476D1CE4E5B9)) >> 32;
}

// The slot that holds a key of one word, or the empty one where it belongs.
static inline WordSlot *word_slot_find(WordSlot *slots, uint64_t slot_count, uint64_t word,
                                       uint64_t hash) {
    for (uint64_t i = hash;; i++) {
        WordSlot *slot = &slots[i & (slot_count - 1)];
        if (slot->key == word || slot->key == 0) {
            return slot;
        }
    }
}

// A key's cell, or NULL. It stays where it is until the next addition.
Cell *key_table_find(const KeyTable *table, const Key *key);

// Starts to load the record that a key with this hash most likely has, in a table with records.
void key_table_prefetch_record(const KeyTable *table, uint64_t hash);

// Like key_table_find, adding a new key with CELL_UNKNOWN; NULL on failure.
Cell *key_table_add(Task *task, KeyTable *table, const Key *key);

// Gets a position with its cell. The position is in the arena that the walk was given.
typedef bool (*EntryVisitor)(void *data, const Position *position, Cell cell);

// Visits the keys in slots, and those in `records` from `*offset` on, which it moves to their end.
bool key_table_walk(const KeyTable *table, const Game *game, int64_t *offset, Arena *arena,
                    EntryVisitor visit, void *data);

// Frees everything. The table can be used again.
void key_table_free(KeyTable *table);
