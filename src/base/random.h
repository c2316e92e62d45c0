// Seeded random numbers that are the same on every machine (Steele, Lea and Flood's SplitMix64).
#pragma once

#include <stdint.h>

// Start one as `Random random = {seed}`.
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

// A number of low..high, both included.
static inline int64_t random_between(Random *random, int64_t low, int64_t high) {
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    uint64_t bits = random_bits(random);
    return (int64_t)((uint64_t)low + (span ? bits % span : bits));
}

static inline void random_shuffle(Random *random, int64_t *items, int64_t count) {
    for (int64_t i = count - 1; i > 0; i--) {
        int64_t other = random_between(random, 0, i);
        int64_t item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}
