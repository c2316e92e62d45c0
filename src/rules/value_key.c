// Values as compact keys. An integer takes seven bits a byte, with its sign in the lowest bit, and
// a sequence is its length and then its items. A big integer is 2^62 with its sign, then the count
// of its limbs, then the limbs.
#include <string.h>

#include "rules/big_integer.h"

enum { LONGEST_ENCODED_INTEGER = 10 };

// The key has room.
static void put_integer(Bytes *key, int64_t integer) {
    uint8_t *next = key->items + key->count;
    uint64_t bits = integer < 0 ? ~((uint64_t)integer << 1) : (uint64_t)integer << 1;
    for (; bits >= 0x80; bits >>= 7) {
        *next++ = (uint8_t)(bits | 0x80);
    }
    *next++ = (uint8_t)bits;
    key->count = next - key->items;
}

static bool encode_big(Task *task, Bytes *key, Value value) {
    const BigInteger *big = big_integer_of(value);
    int64_t size = big->limb_count * (int64_t)sizeof(mp_limb_t);
    if (!VECTOR_RESERVE(task, key, key->count + size + 2 * LONGEST_ENCODED_INTEGER)) {
        return false;
    }
    put_integer(key, value.integer < 0 ? -SMALLEST_BIG_INTEGER : SMALLEST_BIG_INTEGER);
    put_integer(key, big->limb_count);
    memcpy(key->items + key->count, big->limbs, size);
    key->count += size;
    return true;
}

bool value_encode(Task *task, Bytes *key, Width width, const Type *type, Value value) {
    bool sequence = type_is_sequence(type);
    if (!sequence && integer_is_big(width, value)) {
        return encode_big(task, key, value);
    }
    if (!VECTOR_RESERVE(task, key, key->count + LONGEST_ENCODED_INTEGER)) {
        return false;
    }
    put_integer(key, sequence ? value.list->length : value.integer);
    for (int64_t i = 0; sequence && i < value.list->length; i++) {
        const Type *item_type = type_stored_at(type, i);
        Value item = value.list->items[i];
        if (!type_is_sequence(item_type) && (uint64_t)item.integer < 0x40 &&
            key->count < key->capacity) {
            key->items[key->count++] = (uint8_t)(2 * item.integer);
        } else if (!value_encode(task, key, width, item_type, item)) {
            return false;
        }
    }
    return true;
}
