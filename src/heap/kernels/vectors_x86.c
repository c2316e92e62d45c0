// The inner loops with AVX2 and AVX-512. Only these functions are compiled for them, so one build
// runs anywhere.
#include "heap/kernels/bits.h"
#include "heap/kernels/vectors.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))
#define UNROLLED _Pragma("GCC unroll 8")

enum { LANE_BYTES = 32, LANE_VALUES = 16 };

AVX2 static inline __m256i load(const void *bytes) {
    return _mm256_loadu_si256(bytes);
}

AVX2 static inline void or_lanes(uint8_t *target, const uint8_t *base, const int64_t *offsets,
                                 int64_t count, int lanes) {
    __m256i sums[WIDE_BYTES / LANE_BYTES];
    UNROLLED for (int j = 0; j < lanes; j++) {
        sums[j] = load(target + j * LANE_BYTES);
    }
    for (int64_t i = 0; i < count; i++) {
        const uint8_t *source = base + offsets[i];
        UNROLLED for (int j = 0; j < lanes; j++) {
            sums[j] = _mm256_or_si256(sums[j], load(source + j * LANE_BYTES));
        }
    }
    UNROLLED for (int j = 0; j < lanes; j++) {
        _mm256_storeu_si256((void *)(target + j * LANE_BYTES), sums[j]);
    }
}

AVX2 static void or_wide(uint8_t *target, const uint8_t *base, const int64_t *offsets,
                         int64_t count) {
    or_lanes(target, base, offsets, count, WIDE_BYTES / LANE_BYTES);
}

AVX2 static void or_narrow(uint8_t *target, const uint8_t *base, const int64_t *offsets,
                           int64_t count) {
    or_lanes(target, base, offsets, count, NARROW_BYTES / LANE_BYTES);
}

AVX2 static int count_clear(const uint8_t *bytes) {
    int set = 0;
    UNROLLED for (int i = 0; i < WIDE_BYTES; i += 8) {
        set += __builtin_popcountll(bits_load(bytes + i));
    }
    return 8 * WIDE_BYTES - set;
}

// Compares the lane of values that ends `back` before the two pointers.
AVX2 static inline __m256i xor_equals(const uint16_t *first, const uint16_t *second, int64_t back,
                                      __m256i wanted) {
    int64_t start = back + LANE_VALUES - 1;
    return _mm256_cmpeq_epi16(_mm256_xor_si256(load(first - start), load(second - start)), wanted);
}

AVX2 static int64_t find_xor(const uint16_t *first, const uint16_t *second, int64_t count,
                             uint16_t target) {
    enum { LANES = 8 };
    __m256i wanted = _mm256_set1_epi16((short)target);
    int64_t i = 0;
    for (; i + LANES * LANE_VALUES <= count; i += LANES * LANE_VALUES) {
        __m256i found = _mm256_setzero_si256();
        UNROLLED for (int j = 0; j < LANES; j++) {
            found = _mm256_or_si256(found, xor_equals(first, second, i + j * LANE_VALUES, wanted));
        }
        if (_mm256_movemask_epi8(found) != 0) {
            break;
        }
    }
    for (; i + LANE_VALUES <= count; i += LANE_VALUES) {
        unsigned found = _mm256_movemask_epi8(xor_equals(first, second, i, wanted));
        if (found != 0) {
            return i + __builtin_clz(found) / 2;
        }
    }
    while (i < count && (first[-i] ^ second[-i]) != target) {
        i++;
    }
    return i;
}

AVX2 static void match(uint8_t *bits, const uint16_t *values, int64_t count, uint16_t target) {
    __m256i wanted = _mm256_set1_epi16((short)target);
    for (int64_t i = 0; i < count; i += 2 * LANE_VALUES) {
        __m256i packed =
            _mm256_packs_epi16(_mm256_cmpeq_epi16(load(values + i), wanted),
                               _mm256_cmpeq_epi16(load(values + i + LANE_VALUES), wanted));
        // Packing interleaves the halves of its two operands.
        int word = _mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0)));
        memcpy(bits + i / 8, &word, sizeof word);
    }
}

#define AVX512 __attribute__((target("avx512f")))

// A load that is not aligned touches two cache lines for 64 bytes, where AVX2 touches three.
AVX512 static inline void or_lines(uint8_t *target, const uint8_t *base, const int64_t *offsets,
                                   int64_t count, int lines) {
    __m512i sums[WIDE_BYTES / LINE_BYTES];
    UNROLLED for (int j = 0; j < lines; j++) {
        sums[j] = _mm512_loadu_si512(target + j * LINE_BYTES);
    }
    for (int64_t i = 0; i < count; i++) {
        const uint8_t *source = base + offsets[i];
        UNROLLED for (int j = 0; j < lines; j++) {
            sums[j] = _mm512_or_si512(sums[j], _mm512_loadu_si512(source + j * LINE_BYTES));
        }
    }
    UNROLLED for (int j = 0; j < lines; j++) {
        _mm512_storeu_si512(target + j * LINE_BYTES, sums[j]);
    }
}

AVX512 static void or_wide_lines(uint8_t *target, const uint8_t *base, const int64_t *offsets,
                                 int64_t count) {
    or_lines(target, base, offsets, count, WIDE_BYTES / LINE_BYTES);
}

AVX512 static void or_narrow_lines(uint8_t *target, const uint8_t *base, const int64_t *offsets,
                                   int64_t count) {
    or_lines(target, base, offsets, count, NARROW_BYTES / LINE_BYTES);
}

const Vectors *vectors_avx2(void) {
    static const Vectors vectors = {or_wide, or_narrow, count_clear, find_xor, match};
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") ? &vectors : NULL;
}

// Processors from before VBMI2 lower their clock for wide registers, which would undo the gain.
const Vectors *vectors_avx512(void) {
    static const Vectors vectors = {or_wide_lines, or_narrow_lines, count_clear, find_xor, match};
    return vectors_avx2() && __builtin_cpu_supports("avx512vbmi2") ? &vectors : NULL;
}

#else

const Vectors *vectors_avx2(void) {
    return NULL;
}

const Vectors *vectors_avx512(void) {
    return NULL;
}

#endif
