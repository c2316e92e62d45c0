// Stands for a list that is outside the domain.
#define NO_WORD (~(Word)0)

// The functions below that mention `high` serve words of 64 and of 128 bits.
static inline unsigned long long high_half(Word word) {
    return word >> 32 >> 32;
}

static inline Word bits_below(int place) {
    return ((Word)1 << place) - 1;
}

static inline int lowest_one(Word word) {
    unsigned long long low = word;
    return low || sizeof word == 8 ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high_half(word));
}

static inline int highest_one(Word word) {
    unsigned long long high = high_half(word);
    return high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll(word);
}

static inline int ones_in_half(unsigned long long bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

static inline int ones_in(Word word) {
    return ones_in_half(word) + (high_half(word) ? ones_in_half(high_half(word)) : 0);
}

// The place of a bit that is set, after skipping some.
static inline int place_of_one(Word word, int skipped) {
    unsigned long long half = word;
    int below = sizeof word > 8 && skipped >= ones_in_half(half) ? 64 : 0;
    if (below) {
        skipped -= ones_in_half(half);
        half = high_half(word);
    }
#if defined __BMI2__ && defined __x86_64__
    half = __builtin_ia32_pdep_di(1ULL << skipped, half);
#else
    for (; skipped > 0; skipped--) {
        half &= half - 1;
    }
#endif
    return below + __builtin_ctzll(half);
}

// Compilers warn of a comparison whose result they can foresee, unless a call hides one side.
static inline Word as_word(Word word) {
    return word;
}

static inline Word sure_word(Word word) {
    return word == NO_WORD ? (Word)abandon() : word;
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
