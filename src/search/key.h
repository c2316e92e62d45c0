// Positions packed into as few 64-bit words as their contents allow.
//
// Keys are equal exactly for equal positions, and none is the start of another. So a key can be
// stored and compared without its length. Its first word is never 0.
#pragma once

#include "rules/position.h"

typedef VECTOR(uint64_t) Key;

// Replaces the contents of `key`, and leaves it with room for at least 8 words.
bool key_encode(const Game *game, const Position *position, Key *key);

// Reads back the key at `words`, and gives the number of its words.
bool key_decode(const Game *game, const uint64_t *words, Arena *arena, Position *position,
                int64_t *length);

// Maps 0, -1, 1, -2, ... to 0, 1, 2, 3, ...
static inline uint64_t zigzag(int64_t number) {
    return ((uint64_t)number << 1) ^ (number < 0 ? UINT64_MAX : 0);
}

static inline int64_t unzigzag(uint64_t code) {
    return (int64_t)((code >> 1) ^ -(code & 1));
}
