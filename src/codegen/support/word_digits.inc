// A word has DIGIT_BITS bits for each item of a list, the first lowest, and a 1 above the last.
#define EMPTY_WORD ((Word)1)

// The lowest bit of each digit.
#define DIGIT_ONES (bits_below(WORD_BITS - 1) / bits_below(DIGIT_BITS))

static inline int word_length(Word word) {
    return (unsigned)highest_one(word) / DIGIT_BITS;
}

static inline Word digits_from(Word word, int start, int count) {
    return (word >> start * DIGIT_BITS & bits_below(count * DIGIT_BITS)) | (Word)1 << count * DIGIT_BITS;
}

static inline Int word_first(Word rest, Int i) {
    (void)i;
    return word_decode(rest & bits_below(DIGIT_BITS));
}

static inline Word word_rest(Word rest) {
    return rest >> DIGIT_BITS;
}

static inline Int word_item(Word word, Int i) {
    return word_first(word >> word_place(i, word_length(word)) * DIGIT_BITS, 0);
}

static inline Word word_slice(Word word, Int start, Int stop) {
    int length = word_length(word), first = word_cut(start, 0, length);
    return digits_from(word, first, word_cut(stop, first, length) - first);
}

// For an item that is known to have a code.
static inline Word digit_of(Int item) {
    return (Word)1 << DIGIT_BITS | word_code(item);
}

static inline Word word_of(Int item) {
    int code = word_code(item);
    return !word_allows(item) ? NO_WORD : code < 0 ? TOO_LONG : (Word)1 << DIGIT_BITS | code;
}

// For words that are known to fit together.
static inline Word word_then(Word first, Word second) {
    return first + ((second - 1) << highest_one(first));
}

static inline Word word_join(Word first, Word second) {
    if (first == NO_WORD || second == NO_WORD) {
        return NO_WORD;
    }
    return highest_one(first) + highest_one(second) >= WORD_BITS ? TOO_LONG : word_then(first, second);
}

static inline Word word_repeated(Word word, Int times) {
    if (word >> DIGIT_BITS == 1 && between(times, 0, (WORD_BITS - 1) / DIGIT_BITS)) {
        return digits_from(DIGIT_ONES * (unsigned)(word & bits_below(DIGIT_BITS)), 0, times);
    }
    Word all = EMPTY_WORD;
    for (; times > 0 && word != EMPTY_WORD && all != NO_WORD; times--) {
        all = word_join(word, all);
    }
    return all;
}

static inline Word word_reversed(Word rest) {
    Word word = EMPTY_WORD;
    for (; rest > EMPTY_WORD; rest >>= DIGIT_BITS) {
        word = word << DIGIT_BITS | (rest & bits_below(DIGIT_BITS));
    }
    return word;
}

// Whether one word is another in reverse.
static inline Int word_mirrors(Word word, Word rest) {
    int end = highest_one(word);
    for (; end > 0 && rest > EMPTY_WORD && !((word >> (end - DIGIT_BITS) ^ rest) & bits_below(DIGIT_BITS)); rest >>= DIGIT_BITS) {
        end -= DIGIT_BITS;
    }
    return end == 0 && rest == EMPTY_WORD;
}

// A word in the making. `outside` is 0 or NO_WORD.
typedef struct {
    Word digits, outside;
    int end;
} Digits;

// Appends a word of one item.
static inline void add_digit(Digits *made, Word item) {
    if (__builtin_expect(item != NO_WORD && made->end + DIGIT_BITS < WORD_BITS, 1)) {
        made->digits |= (item & bits_below(DIGIT_BITS)) << made->end;
        made->end += DIGIT_BITS;
    } else {
        made->outside = item == NO_WORD ? NO_WORD : TOO_LONG;
    }
}

static inline void add_digits(Digits *made, Word rest) {
    for (; rest > EMPTY_WORD && !made->outside; rest >>= DIGIT_BITS) {
        add_digit(made, rest);
    }
}

static inline Word made_word(const Digits *made) {
    return made->digits | (Word)1 << made->end | made->outside;
}

// Replaces digits by as many others.
static inline Word with_digits(Word word, int start, int count, Word others) {
    Word mask = bits_below(count * DIGIT_BITS);
    return word ^ ((word >> start * DIGIT_BITS ^ others) & mask) << start * DIGIT_BITS;
}

static inline Word word_put(Word word, Int i, Word item) {
    int place = word_place(i, word_length(word));
    return item == NO_WORD ? NO_WORD : with_digits(word, place, 1, item);
}

static inline Word word_drop(Word word, Int i) {
    int start = word_place(i, word_length(word)) * DIGIT_BITS;
    return (word & bits_below(start)) | word >> start >> DIGIT_BITS << start;
}

// The top bit of each digit that stands for the item. Adding all ones below that bit carries into
// it unless the digit is 0.
static inline Word word_matches(Word word, Int item) {
    const Word ones = DIGIT_ONES, tops = ones << (DIGIT_BITS - 1);
    int code = word_code(item);
    Word differences = word ^ ones * code;
    Word unequal = ((differences & (tops - ones)) + (tops - ones)) | differences;
    return code < 0 ? 0 : ~unequal & tops & bits_below(highest_one(word));
}

static inline int has_digit(Int item) {
    return word_allows(item) && word_code(item) >= 0;
}

static inline Word all_digits(Int item) {
    return DIGIT_ONES * word_code(item);
}

// All bits of the digits before an index, and of `more` after those, which is 0 or 1.
static inline Word first_digits(Int index, int more) {
    return index < 0 ? 0 : index >= (WORD_BITS - 1) / DIGIT_BITS ? NO_WORD : bits_below((index + more) * DIGIT_BITS);
}

// All bits of the digits that are less in the first word. The subtraction compares their lower bits.
static inline Word lesser_digits(Word x, Word y) {
    const Word tops = DIGIT_ONES << (DIGIT_BITS - 1);
    Word less = ((~x & y) | (~(x ^ y) & ~((x | tops) - (y & ~tops)))) & tops;
    return (less >> (DIGIT_BITS - 1)) * bits_below(DIGIT_BITS);
}

static inline Word picked_digits(Word places, Word there, Word elsewhere) {
    return elsewhere ^ ((there ^ elsewhere) & places);
}

static inline Word least_digits(Word x, Word y) {
    return picked_digits(lesser_digits(x, y), x, y);
}

static inline Word greatest_digits(Word x, Word y) {
    return picked_digits(lesser_digits(x, y), y, x);
}

static inline Word as_long_as(Word word, Word digits) {
    return digits_from(digits, 0, word_length(word));
}

// The bits of the digits from one index, which is not negative, to another.
static inline Word digits_between(Int first, Int last) {
    return first_digits(last, 1) & ~first_digits(first, 0);
}

static inline Int word_index(Word word, Int item) {
    Word matches = word_matches(word, item);
    return matches ? lowest_one(matches) / DIGIT_BITS : -1;
}

static inline Word word_remove(Word word, Int item) {
    return word_drop(word, word_index(word, item));
}

static inline Word word_except(Word word, Int item) {
    while (word_matches(word, item)) {
        word = word_remove(word, item);
    }
    return word;
}

// A grid is the digits of its rows, one row after another.
static inline int grid_length(Word grid) {
    return (unsigned)word_length(grid) / (unsigned)grid_width();
}

static inline Word grid_first(Word rest, Int i) {
    (void)i;
    return digits_from(rest, 0, grid_width());
}

static inline Word grid_rest(Word rest) {
    return rest >> grid_width() * DIGIT_BITS;
}

// The place of a row's first digit.
static inline int row_start(Word grid, Int i) {
    REQUIRE(i >= -WORD_BITS && i < WORD_BITS);
    int start = i * grid_width() + (i < 0 ? word_length(grid) : 0);
    REQUIRE(start >= 0 && start * DIGIT_BITS < highest_one(grid));
    return start;
}

static inline Word grid_item(Word grid, Int i) {
    return digits_from(grid, row_start(grid, i), grid_width());
}

static inline Int grid_cell(Word grid, Int i, Int j) {
    return word_first(grid >> (row_start(grid, i) + word_place(j, grid_width())) * DIGIT_BITS, 0);
}

static inline Word grid_slice(Word grid, Int start, Int stop) {
    int length = grid_length(grid), first = word_cut(start, 0, length);
    return digits_from(grid, first * grid_width(), (word_cut(stop, first, length) - first) * grid_width());
}

static inline Word grid_of(Word row) {
    return row != NO_WORD && word_length(row) == grid_width() ? row : NO_WORD;
}

static inline Word grid_put(Word grid, Int i, Word row) {
    int start = row_start(grid, i);
    return row == NO_WORD ? NO_WORD : with_digits(grid, start, grid_width(), row);
}

static inline Word grid_put_cell(Word grid, Int i, Int j, Word item) {
    int place = row_start(grid, i) + word_place(j, grid_width());
    return item == NO_WORD ? NO_WORD : with_digits(grid, place, 1, item);
}

static inline Word grid_drop(Word grid, Int i) {
    int start = row_start(grid, i) * DIGIT_BITS;
    return (grid & bits_below(start)) | grid_rest(grid >> start) << start;
}
