// The inner loops in plain C, in a form that compilers vectorise with what every processor has.
#include "heap/kernels/bits.h"
#include "heap/kernels/vectors.h"

static inline void or_narrow(uint8_t *restrict target, const uint8_t *base, const int64_t *offsets,
                             int64_t count) {
    int64_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const uint8_t *sources[] = {base + offsets[i], base + offsets[i + 1], base + offsets[i + 2],
                                    base + offsets[i + 3]};
        for (int j = 0; j < NARROW_BYTES; j++) {
            target[j] |= sources[0][j] | sources[1][j] | sources[2][j] | sources[3][j];
        }
    }
    for (; i < count; i++) {
        const uint8_t *source = base + offsets[i];
        for (int j = 0; j < NARROW_BYTES; j++) {
            target[j] |= source[j];
        }
    }
}

static void or_wide(uint8_t *target, const uint8_t *base, const int64_t *offsets, int64_t count) {
    or_narrow(target, base, offsets, count);
    or_narrow(target + NARROW_BYTES, base + NARROW_BYTES, offsets, count);
}

static int count_clear(const uint8_t *bytes) {
    int clear = 0;
    for (int i = 0; i < WIDE_BYTES; i += 8) {
        clear += __builtin_popcountll(~bits_load(bytes + i));
    }
    return clear;
}

static int64_t find_xor(const uint16_t *first, const uint16_t *second, int64_t count,
                        uint16_t target) {
    enum { STEP = 32 };
    int64_t i = 0;
    for (; i + STEP <= count; i += STEP) {
        const uint16_t *left = first - i - (STEP - 1);
        const uint16_t *right = second - i - (STEP - 1);
        uint16_t found = 0;
        for (int j = 0; j < STEP; j++) {
            found |= (uint16_t)(left[j] ^ right[j]) == target;
        }
        if (found) {
            break;
        }
    }
    while (i < count && (first[-i] ^ second[-i]) != target) {
        i++;
    }
    return i;
}

static void match(uint8_t *bits, const uint16_t *values, int64_t count, uint16_t target) {
    for (int64_t i = 0; i < count; i += 8) {
        unsigned byte = 0;
        for (int j = 0; j < 8; j++) {
            byte |= (unsigned)(values[i + j] == target) << j;
        }
        bits[i / 8] = (uint8_t)byte;
    }
}

const Vectors vectors_portable = {or_wide, or_narrow, count_clear, find_xor, match};
