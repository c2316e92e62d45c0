// A set of byte strings, each numbered in the order of its arrival. Whole keys are compared.
// To map keys to data, keep the data in an array indexed by those numbers.
#pragma once

#include "base/memory.h"

// Start one as `KeySet set = {.task = task}`, and end it with key_set_free.
typedef struct {
    Task *task;
    Bytes keys;
    Integers ends;   // where each key ends in `keys`; `ends.count` is the number of keys
    uint64_t *slots; // 0, or the top of a key's hash above its number + 1
    size_t slot_count;
} KeySet;

uint64_t hash_bytes(const void *bytes, size_t length);

// The key's number, or -1.
int64_t key_set_find(const KeySet *set, const void *key, size_t length);

// The key's number, adding the key if it is new (`added` may be NULL); -1 on failure.
int64_t key_set_add(KeySet *set, const void *key, size_t length, bool *added);

// A key's bytes, valid until the next addition. They are not aligned.
const uint8_t *key_set_key(const KeySet *set, int64_t number, size_t *length);

static inline int64_t key_set_count(const KeySet *set) {
    return set->ends.count;
}

// Frees everything. The set can be used again.
void key_set_free(KeySet *set);
