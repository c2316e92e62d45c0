// Later passes are not learnt.
#define MOST_PASSES 4096

// What one pass of a move does. It needs the `tested` digits to be as in `needed`. If it is exact,
// that is enough, and the next word has the `kept` digits and those of `made`.
typedef struct {
    Word tested, needed, kept, made;
    Int era, is_exact;
} Pattern;

// The passes of one player. Where all are exact in the present era, they replace the loops.
typedef struct {
    Pattern passes[MOST_PASSES + 1], *end;
    Int era;
} Patterns;

static void close_patterns(Patterns *patterns, Int count) {
    Int exact = 0;
    while (exact < count && patterns->passes[exact].is_exact) {
        exact++;
    }
    patterns->end = patterns->passes + exact;
    patterns->era = exact == count ? filter_era + 1 : 0;
}

// The boards on which a pass is tried, and what it gave. The first have one item everywhere. The
// others change one digit of the first of those that allows the move, which is the `base`.
typedef struct {
    Word board, boards[WORD_BITS * DIGIT_CODES], results[WORD_BITS * DIGIT_CODES];
    int count, base;
} Probes;

static void start_probes(Probes *probes, Word board) {
    probes->board = board;
    probes->count = probes->base = 0;
}

static void note_probe(Probes *probes, Word result) {
    probes->base += probes->base == probes->count && result == NO_WORD;
    probes->results[probes->count++] = result;
}

static int next_probe(Probes *probes, Word *probe) {
    int place = probes->count / DIGIT_CODES - 1, code = probes->count % DIGIT_CODES;
    int length = word_length(probes->board), is_item = has_digit(word_decode(code));
    if (place < 0) {
        *probe = digits_from(DIGIT_ONES * (is_item ? code : probes->board & bits_below(DIGIT_BITS)), 0, length);
    } else if (probes->base < DIGIT_CODES && place < length) {
        *probe = with_digits(probes->boards[probes->base], place, is_item, code);
    } else {
        return 0;
    }
    probes->boards[probes->count] = *probe;
    return 1;
}

static Pattern pattern_of(const Probes *probes) {
    Pattern pattern = {0, 0, 0, 0, filter_era + 1, probes->base < DIGIT_CODES};
    for (int first = DIGIT_CODES; first < probes->count; first += DIGIT_CODES) {
        Word base = probes->boards[probes->base], made = probes->results[probes->base];
        Word digit = bits_below(DIGIT_BITS) << (first / DIGIT_CODES - 1) * DIGIT_BITS;
        int is_tested = 1, keeps = 1, ignores = 1;
        for (int i = first; i < first + DIGIT_CODES; i++) {
            is_tested &= probes->results[i] == NO_WORD || probes->boards[i] == base;
            keeps &= probes->results[i] == ((probes->boards[i] & digit) | (made & ~digit));
            ignores &= probes->results[i] == made;
        }
        pattern.tested |= is_tested ? digit : 0;
        pattern.kept |= keeps ? digit : 0;
        pattern.is_exact &= is_tested || keeps || ignores;
        pattern.needed = base & pattern.tested;
        pattern.made = made & ~pattern.kept;
    }
    pattern.is_exact &= pattern.made != 0;
    return pattern;
}
