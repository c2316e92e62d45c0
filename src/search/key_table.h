// A hash table from keys to cells. Whole keys are compared.
//
// Unlike a KeySet it keeps each cell beside its key and needs no lengths, which saves two cache
// misses a look-up and a third of the memory.
#pragma once

#include "search/cell.h"
#include "search/key.h"

// Zero-initialise it, and end with key_table_free.
typedef struct {
    Key records;     // a cell and then its key's words, for each key in the order of arrival
    uint64_t *slots; // 0, or 32 bits of a key's hash above the offset of its words
    uint64_t slot_count;
    int64_t count;
} KeyTable;

// The offset in `records` of a key's cell, or -1.
int64_t key_table_find(const KeyTable *table, const Key *key);

// The same, adding a new key with CELL_UNKNOWN; -1 on failure.
int64_t key_table_add(Task *task, KeyTable *table, const Key *key);

// Frees everything. The table can be used again.
void key_table_free(KeyTable *table);
