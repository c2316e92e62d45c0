#include "base/key_set.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define NUMBER_MASK ((UINT64_C(1) << 40) - 1)

uint64_t hash_bytes(const void *bytes, size_t length) {
    return length > 0 ? XXH3_64bits(bytes, length) : 0;
}

const uint8_t *key_set_key(const KeySet *set, int64_t number, size_t *length) {
    int64_t start = number > 0 ? set->ends.items[number - 1] : 0;
    *length = set->ends.items[number] - start;
    return set->keys.items + start;
}

// The slot that holds the key, or the empty one where it belongs.
static uint64_t *find_slot(const KeySet *set, const void *key, size_t length, uint64_t hash) {
    for (size_t i = hash;; i++) {
        uint64_t *slot = &set->slots[i & (set->slot_count - 1)];
        if (*slot == 0) {
            return slot;
        }
        if ((*slot ^ hash) <= NUMBER_MASK) {
            size_t held_length = 0;
            const uint8_t *held = key_set_key(set, (*slot & NUMBER_MASK) - 1, &held_length);
            if (held_length == length && (length == 0 || memcmp(held, key, length) == 0)) {
                return slot;
            }
        }
    }
}

static bool double_slots(KeySet *set) {
    size_t count = set->slot_count ? 2 * set->slot_count : 16;
    uint64_t *slots = memory_allocate(set->task, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    memory_free(set->slots);
    set->slots = slots;
    set->slot_count = count;
    for (int64_t number = 0; number < set->ends.count; number++) {
        size_t length = 0;
        const uint8_t *key = key_set_key(set, number, &length);
        uint64_t hash = hash_bytes(key, length);
        *find_slot(set, key, length, hash) = (hash & ~NUMBER_MASK) | (number + 1);
    }
    return true;
}

int64_t key_set_find(const KeySet *set, const void *key, size_t length) {
    if (set->slot_count == 0) {
        return -1;
    }
    return (int64_t)(*find_slot(set, key, length, hash_bytes(key, length)) & NUMBER_MASK) - 1;
}

int64_t key_set_add(KeySet *set, const void *key, size_t length, bool *added) {
    if (3 * (size_t)set->ends.count >= 2 * set->slot_count && !double_slots(set)) {
        return -1;
    }
    uint64_t hash = hash_bytes(key, length);
    uint64_t *slot = find_slot(set, key, length, hash);
    if (added) {
        *added = *slot == 0;
    }
    if (*slot == 0) {
        int64_t end = set->keys.count + (int64_t)length;
        if (!VECTOR_RESERVE(set->task, &set->keys, end + 1) ||
            !VECTOR_PUSH(set->task, &set->ends, end)) {
            return -1;
        }
        if (length > 0) {
            memcpy(set->keys.items + set->keys.count, key, length);
        }
        set->keys.count = end;
        *slot = (hash & ~NUMBER_MASK) | set->ends.count;
    }
    return (int64_t)(*slot & NUMBER_MASK) - 1;
}

void key_set_free(KeySet *set) {
    VECTOR_FREE(&set->keys);
    VECTOR_FREE(&set->ends);
    memory_free(set->slots);
    *set = (KeySet){.task = set->task};
}
