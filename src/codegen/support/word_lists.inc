#define EMPTY_WORD ((Word)0)

static inline int word_length(Word word) {
    return ones_in(word);
}

static inline Word word_rest(Word rest) {
    return rest & (rest - 1);
}

// The word without the ones of the first few items.
static inline Word word_from(Word word, int skipped) {
    return skipped < ones_in(word) ? word & ~bits_below(place_of_one(word, skipped)) : 0;
}

static inline WordItem word_item(Word word, Int i) {
    int place = word_place(i, word_length(word));
    return word_first(word_from(word, place), place);
}

// Leaves out the item whose 1 is the lowest of `rest`.
static inline Word word_drop_first(Word word, Word rest) {
    return word ^ (rest & -rest);
}

static inline Word word_without(Word word, Word ones) {
    return word ^ ones;
}

static inline Word word_drop(Word word, Int i) {
    return word_drop_first(word, word_from(word, word_place(i, word_length(word))));
}

// Puts an item at one index of a sorted list and then one at another, and sorts it again.
static inline Word word_exchange_two(Word word, Int i, Word first, Int j, Word second) {
    int one = word_place(i, word_length(word)), other = word_place(j, word_length(word));
    word = word_drop(word, larger(one, other));
    return word_join(one == other ? word : word_join(word_drop(word, smaller(one, other)), first), second);
}

static inline Word word_slice(Word word, Int start, Int stop) {
    int length = word_length(word), first = word_cut(start, 0, length);
    Word kept = word_from(word, first) ^ word_from(word, word_cut(stop, first, length));
    return word_without(word, word ^ kept);
}

static inline Int word_count(Word word, WordItem item) {
    return ones_in(word_matches(word, item));
}

static inline Int word_index(Word word, WordItem item) {
    Word matches = word_matches(word, item);
    return matches ? ones_in(word & bits_below(lowest_one(matches))) : -1;
}

// Leaves out the first such item, or without one the last item.
static inline Word word_remove(Word word, WordItem item) {
    Word matches = word_matches(word, item);
    return matches ? word_drop_first(word, matches) : word_drop(word, -1);
}

static inline Word word_except(Word word, WordItem item) {
    return word_without(word, word_matches(word, item));
}

static Word word_except_all(Word word, List items) {
    SPEND(items->length);
    for (Int i = 0; i < items->length; i++) {
        word = word_except(word, WORD_ITEM(items->items[i]));
    }
    return word;
}

static inline Word word_of(WordItem item) {
    int code = word_code(item);
    return !word_allows(item) ? NO_WORD : code < 0 ? TOO_LONG : (Word)1 << code;
}

// Digits keep the order of the items, and a set or a multiset sorts them.
static Word word_gathered(List list) {
    Word word = EMPTY_WORD;
    SPEND(4 * list->length);
    for (Int i = 0; i < list->length; i++) {
        word = word_join(word, word_of(WORD_ITEM(list->items[i])));
    }
    return word;
}

#define WORD_DIRECTION 1

static int is_in_word_order(List list) {
    for (Int i = 1; i < list->length; i++) {
        int rise = word_code(WORD_ITEM(list->items[i])) - word_code(WORD_ITEM(list->items[i - 1]));
        if (rise * WORD_DIRECTION < 0) {
            return 0;
        }
    }
    return 1;
}

static Word word_packed(List list) {
    Word word = word_gathered(list);
    return word == NO_WORD || is_in_word_order(list) ? word : (Word)abandon();
}

// What a condition on an item has given so far, while its other variables are `keys`.
typedef struct {
    Int keys[3], era;
    Word known, holds;
} Filter;

static Int filter_era;

static inline Filter *find_filter(Filter *filters, Int x, Int y, Int z) {
    Filter *filter = filters + (((unsigned)x + 19 * (unsigned)y + 113 * (unsigned)z) & 255);
    if (filter->keys[0] != x || filter->keys[1] != y || filter->keys[2] != z || filter->era != filter_era) {
        Filter fresh = {{x, y, z}, filter_era, 0, 0};
        *filter = fresh;
    }
    return filter;
}

static inline Int word_equals(Word rest, List list) {
    Int i = 0;
    for (; i < list->length && rest > EMPTY_WORD && word_first(rest, i) == list->items[i].integer; i++) {
        rest = word_rest(rest);
    }
    return i == list->length && rest == EMPTY_WORD;
}

static List word_unpacked(Word rest) {
    List list;
    Value *items = new_list(word_length(rest), &list);
    SPEND(list->length);
    for (Int i = 0; rest > EMPTY_WORD; i++, rest = word_rest(rest)) {
        WORD_ITEM(items[i]) = word_first(rest, i);
    }
    return list;
}

static Word grid_gathered(List rows) {
    Word grid = EMPTY_WORD;
    if (grid_width() < 1 || grid_width() > (WORD_BITS - 1) / DIGIT_BITS) {
        abandon();
    }
    for (Int i = 0; i < rows->length; i++) {
        grid = word_join(grid, grid_of(word_gathered(rows->items[i].list)));
    }
    return grid;
}

static List grid_unpacked(Word rest) {
    List rows;
    Value *items = new_list(grid_length(rest), &rows);
    for (Int i = 0; rest > EMPTY_WORD; i++, rest = grid_rest(rest)) {
        items[i].list = word_unpacked(grid_first(rest, i));
    }
    return rows;
}
