// A word has a bit for each item that a set can have.
static inline WordItem word_first(Word rest, Int i) {
    (void)i;
    return word_decode(lowest_one(rest));
}

static inline Word word_matches(Word word, WordItem item) {
    int code = word_code(item);
    return code < 0 ? 0 : word & (Word)1 << code;
}

static inline Word word_join(Word first, Word second) {
    return first != NO_WORD && second != NO_WORD && first & second ? TOO_LONG : first | second;
}
