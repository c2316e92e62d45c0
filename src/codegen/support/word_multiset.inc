// A word has a 1 for each item of a sorted list, and the zeros below that 1 count out its value.
static inline Word without_one(Word word, int place) {
    return (word & bits_below(place)) | (word >> 1 & ~bits_below(place));
}

// Whether the ones and so many zeros are more than a word holds.
static inline int overfills(Word word, int zeros) {
    return zeros + highest_one(word | 1) >= WORD_BITS && zeros + ones_in(word) > WORD_BITS;
}

// Where the ones of a value start, or would.
static inline int value_start(Word word, int code) {
    return code ? place_of_one(~word, code - 1) + 1 : 0;
}

static inline Word word_matches(Word word, Int item) {
    int code = word_code(item);
    if (code < 0 || overfills(word, code)) {
        return 0;
    }
    return word & ~(word + ((Word)1 << value_start(word, code)));
}

static inline Word with_code(Word word, int code) {
    if (word >> (WORD_BITS - 1) || overfills(word, code + 1)) {
        return word == NO_WORD ? NO_WORD : TOO_LONG;
    }
    Word place = (Word)1 << value_start(word, code);
    return word + (word & -place) + place;
}

static inline Word word_with(Word word, Int item) {
    return !word_allows(item) ? NO_WORD : word_code(item) < 0 ? TOO_LONG : with_code(word, word_code(item));
}

static inline Word word_join(Word word, Word rest) {
    for (int i = 0; rest && rest != NO_WORD; i++, rest &= rest - 1) {
        word = with_code(word, lowest_one(rest) - i);
    }
    return word | rest;
}

static inline Word word_without(Word word, Word ones) {
    for (; ones; ones ^= (Word)1 << highest_one(ones)) {
        word = without_one(word, highest_one(ones));
    }
    return word;
}

// Keeps the first 1 of each run.
static inline Word word_distinct(Word word) {
    Word distinct = 0;
    int kept = 0;
    for (Word rest = word & ~(word << 1); rest; rest &= rest - 1) {
        int place = lowest_one(rest);
        distinct |= (Word)1 << (place - ones_in(word & bits_below(place)) + kept++);
    }
    return distinct;
}
