static inline int lowest_one(Word word) {
    return word << 64 ? __builtin_ctzll(word) : 64 + __builtin_ctzll(word >> 64);
}

static inline int highest_one(Word word) {
    return word >> 64 ? 127 - __builtin_clzll(word >> 64) : 63 - __builtin_clzll(word);
}

static inline int ones_in(Word word) {
    return ones_in_64(word) + (word >> 64 ? ones_in_64(word >> 64) : 0);
}

static inline int place_of_one(Word word, int skipped) {
    int low = ones_in_64(word);
    return skipped < low ? place_in_64(word, skipped) : 64 + place_in_64(word >> 64, skipped - low);
}
