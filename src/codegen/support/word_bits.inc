// Stands for a list that is outside the domain.
#define NO_WORD (~(Word)0)

static inline Word bits_below(int place) {
    return ((Word)1 << place) - 1;
}

static inline int lowest_one(Word word) {
    return __builtin_ctzll(word);
}

static inline int highest_one(Word word) {
    return 63 ^ __builtin_clzll(word);
}

static inline int ones_in(Word word) {
    return ones_in_64(word);
}

static inline int place_of_one(Word word, int skipped) {
    return place_in_64(word, skipped);
}

static inline Word sure_word(Word word) {
    return word == NO_WORD ? (Word)abandon() : word;
}

static inline Int same_words(Word first, Word second) {
    return first == second;
}

// A negative index counts from the end.
static inline int word_place(Int i, int length) {
    i = i < 0 ? i + length : i;
    REQUIRE((unsigned long long)i < (unsigned long long)length);
    return (int)i;
}

static inline int word_cut(Int i, int least, int length) {
    i = i < 0 ? i + length : i;
    return i < least ? least : i > length ? length : (int)i;
}
