// The inner loops of the kernels, once for each instruction set.
#pragma once

#include <stdint.h>

enum { WIDE_BYTES = 256, NARROW_BYTES = 128, LINE_BYTES = 64 };

// The first address from `bytes` on at which a cache line starts.
static inline uint8_t *line_start(uint8_t *bytes) {
    return bytes + -(uintptr_t)bytes % LINE_BYTES;
}

typedef struct {
    // ORs into the WIDE_BYTES at `target` those at `base + offsets[i]`, for each i below `count`.
    void (*or_wide)(uint8_t *target, const uint8_t *base, const int64_t *offsets, int64_t count);
    // The same for NARROW_BYTES.
    void (*or_narrow)(uint8_t *target, const uint8_t *base, const int64_t *offsets, int64_t count);
    // The number of bits that are not set in WIDE_BYTES.
    int (*count_clear)(const uint8_t *bytes);
    // The least i below `count` with first[-i] ^ second[-i] == target, or else `count`.
    int64_t (*find_xor)(const uint16_t *first, const uint16_t *second, int64_t count,
                        uint16_t target);
    // Sets bit i of `bits` to values[i] == target, for i below `count`, a multiple of 32.
    void (*match)(uint8_t *bits, const uint16_t *values, int64_t count, uint16_t target);
} Vectors;

extern const Vectors vectors_portable;

// Each is NULL where the processor or the compiler lacks those instructions.
const Vectors *vectors_avx2(void);
const Vectors *vectors_avx512(void);

static inline const Vectors *vectors_best(void) {
    const Vectors *best = vectors_avx512();
    best = best ? best : vectors_avx2();
    return best ? best : &vectors_portable;
}
