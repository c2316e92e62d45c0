// Bitmaps as bytes, where bit i is bit i % 8 of byte i / 8 on processors of either byte order.
#pragma once

#include <stdint.h>
#include <string.h>

static inline void bits_set(uint8_t *bits, int64_t index) {
    bits[index >> 3] |= (uint8_t)(1U << (index & 7));
}

// The 64 bits that start at a byte.
static inline uint64_t bits_load(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

static inline void bits_store(uint8_t *bytes, uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    memcpy(bytes, &word, sizeof word);
}
