#include "search/key_table.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

static bool is_crowded(uint64_t count, uint64_t slot_count) {
    return 3 * count >= 2 * slot_count;
}

static Cell *add_word(Task *task, KeyTable *table, uint64_t word) {
    if (is_crowded(table->word_count, table->word_slot_count)) {
        uint64_t count = table->word_slot_count ? 2 * table->word_slot_count : FIRST_SLOT_COUNT;
        WordSlot *slots = memory_allocate_dense(task, count, sizeof *slots);
        if (!slots) {
            return NULL;
        }
        for (uint64_t i = 0; i < table->word_slot_count; i++) {
            if (table->words[i].key != 0) {
                *word_slot_find(slots, count, table->words[i].key,
                                hash_words(&table->words[i].key, 1)) = table->words[i];
            }
        }
        memory_free(table->words);
        table->words = slots;
        table->word_slot_count = count;
    }
    WordSlot *slot =
        word_slot_find(table->words, table->word_slot_count, word, hash_words(&word, 1));
    slot->key = word;
    table->word_count++;
    return &slot->cell;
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
    uint64_t *slots = memory_allocate_dense(task, count, sizeof *slots);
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

static Cell *add_record(Task *task, KeyTable *table, const Key *key) {
    int64_t offset = table->records.count + 1;
    if (offset > UINT32_MAX) {
        task_record(task, FAILURE_LIMIT, NOWHERE, "the positions met take more than 32 GiB");
        return NULL;
    }
    if ((is_crowded(table->count - table->word_count, table->slot_count) &&
         !double_slots(task, table)) ||
        !VECTOR_RESERVE(task, &table->records, offset + key->count) || !table->records.items) {
        return NULL;
    }
    uint64_t hash = hash_words(key->items, key->count);
    *find_slot(table, key, hash) = hash << 32 | (uint64_t)offset;
    table->records.items[offset - 1] = CELL_UNKNOWN;
    memcpy(table->records.items + offset, key->items, key->count * sizeof *key->items);
    table->records.count = offset + key->count;
    return &table->records.items[offset - 1];
}

Cell *key_table_find(const KeyTable *table, const Key *key) {
    if (!key_table_records(table, key)) {
        WordSlot *slot = table->words ? word_slot_find(table->words, table->word_slot_count,
                                                       key->items[0], hash_words(key->items, 1))
                                      : NULL;
        return slot && slot->key != 0 ? &slot->cell : NULL;
    }
    uint64_t slot = table->slots ? *find_slot(table, key, hash_words(key->items, key->count)) : 0;
    return slot != 0 ? &table->records.items[(uint32_t)slot - 1] : NULL;
}

void key_table_prefetch_record(const KeyTable *table, uint64_t hash) {
    uint64_t slot = 0;
    for (uint64_t i = hash; (slot = table->slots[i & (table->slot_count - 1)]) != 0; i++) {
        if (slot >> 32 == hash) {
            __builtin_prefetch(table->records.items + (uint32_t)slot);
            return;
        }
    }
}

Cell *key_table_add(Task *task, KeyTable *table, const Key *key) {
    Cell *cell = key_table_find(table, key);
    if (!cell) {
        cell = key_table_records(table, key) ? add_record(task, table, key)
                                             : add_word(task, table, key->items[0]);
        table->count += cell != NULL;
    }
    return cell;
}

bool key_table_walk(const KeyTable *table, const Game *game, int64_t *offset, Arena *arena,
                    EntryVisitor visit, void *data) {
    Position position;
    int64_t length = 0;
    bool going = true;
    for (uint64_t i = 0; i < table->word_slot_count && going; i++) {
        const WordSlot *slot = &table->words[i];
        going = slot->key == 0 || (key_decode(game, &slot->key, arena, &position, &length) &&
                                   visit(data, &position, slot->cell));
    }
    for (; *offset < table->records.count && going; *offset += 1 + length) {
        const uint64_t *record = table->records.items + *offset;
        going = key_decode(game, record + 1, arena, &position, &length) &&
                visit(data, &position, record[0]);
    }
    return going;
}

void key_table_free(KeyTable *table) {
    VECTOR_FREE(&table->records);
    memory_free(table->slots);
    memory_free(table->words);
    *table = (KeyTable){.only_records = table->only_records};
}
