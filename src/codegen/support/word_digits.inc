// A word has DIGIT_BITS bits for each item of a list, the first lowest, and a 1 above the last.
#define EMPTY_WORD ((Word)1)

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

static inline Word word_of(Int item) {
    int code = word_code(item);
    return !word_allows(item) ? NO_WORD : code < 0 ? TOO_LONG : (Word)1 << DIGIT_BITS | code;
}

static inline Word word_join(Word first, Word second) {
    if (first == NO_WORD || second == NO_WORD) {
        return NO_WORD;
    }
    int end = highest_one(first);
    return end + highest_one(second) >= WORD_BITS ? TOO_LONG : first + ((second - 1) << end);
}

// A word in the making. `outside` is 0 or NO_WORD.
typedef struct {
    Word digits, outside;
    int end;
} Digits;

static inline void add_digit(Digits *made, Int item) {
    int code = word_code(item);
    if (__builtin_expect(word_allows(item) && code >= 0 && made->end + DIGIT_BITS < WORD_BITS, 1)) {
        made->digits |= (Word)code << made->end;
        made->end += DIGIT_BITS;
    } else {
        made->outside = word_of(item) == NO_WORD ? NO_WORD : TOO_LONG;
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
    const Word ones = bits_below(WORD_BITS - 1) / bits_below(DIGIT_BITS);
    const Word tops = ones << (DIGIT_BITS - 1);
    int code = word_code(item);
    Word differences = word ^ ones * code;
    Word unequal = ((differences & (tops - ones)) + (tops - ones)) | differences;
    return code < 0 ? 0 : ~unequal & tops & bits_below(highest_one(word));
}

// The bits of the digits from one index, which is not negative, to another.
static inline Word digits_between(Int first, Int last) {
    const int most = (WORD_BITS - 1) / DIGIT_BITS;
    return bits_below((last < most ? (int)last + 1 : most) * DIGIT_BITS) & ~bits_below((first < most ? (int)first : most) * DIGIT_BITS);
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

static inline Word grid_drop(Word grid, Int i) {
    int start = row_start(grid, i) * DIGIT_BITS;
    return (grid & bits_below(start)) | grid_rest(grid >> start) << start;
}
