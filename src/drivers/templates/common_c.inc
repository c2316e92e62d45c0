#define NO_MOVE (-9223372036854775807LL - 1)

// Makes room for one more item in an array that holds `count`.
static void *with_room(void *array, Int count, size_t size) {
    if (!array || (count >= 1024 && (count & (count - 1)) == 0)) {
        array = realloc(array, 2 * (count > 512 ? count : 512) * size);
    }
    if (!array) {
        abort();
    }
    return array;
}

// A Grundy value is an option of the present position if it has the latest stamp.
static Int last_stamp;

static inline Int least_unstamped(const Int *stamps, Int stamp) {
    Int least = 0;
    while (stamps[least] == stamp) {
        least++;
    }
    return least;
}

// It is right only while all Grundy values are below 32.
static inline unsigned small_bit(int option) {
    return 1U << (option & 31);
}

// A block is 32 Grundy values, and others have no bit in it.
static inline unsigned block_bit(int option, int block) {
    return (unsigned)(option >> 5 == block) << (option & 31);
}

// The options of the open positions whose Grundy values are 64 or more.
static Int *large_options;

static Int large_count;

static Int large_room;

static inline unsigned long long option_bit(Int option) {
    if (option < 64) {
        return 1ULL << option;
    }
    if (large_count == large_room) {
        large_options = (Int *)with_room(large_options, large_room++, sizeof(Int));
    }
    large_options[large_count++] = option;
    return 0;
}

// The mex of a word of options and of the large ones from `start` on, which it takes off the stack.
// It swaps each of those to its own place, where it has one.
static Int mex_of_options(unsigned long long small, Int start) {
    Int count = large_count - start, least = 0;
    large_count = start;
    if (~small) {
        return __builtin_ctzll(~small);
    }
    for (Int i = 0, *large = large_options + start; i < count; i++) {
        for (Int place; (place = large[i] - 64) < count && large[place] != large[i];) {
            large[i] = large[place];
            large[place] = place + 64;
        }
    }
    while (least < count && large_options[start + least] == least + 64) {
        least++;
    }
    return least + 64;
}

static Int whole_laps(Int low, Int high, Int lap) {
    return lap > 0 && low <= high ? (high - low + 1) / lap : 0;
}

// The state that an automaton reaches on the digits of some numbers side by side, the highest first.
static Int read_digits(const Int *next, Int base, const Int *numbers, int count) {
    Int place = 1, state = 0;
    for (int i = 0; i < count; i++) {
        while (place <= numbers[i] / base) {
            place *= base;
        }
    }
    for (; place > 0; place /= base) {
        for (int i = count - 1; i >= 0; i--) {
            state = state * base + numbers[i] / place % base;
        }
        state = next[state];
    }
    return state;
}

// The state that an automaton reaches on some numbers side by side, each written as a sum of the
// greatest Fibonacci numbers, the highest first.
static Int read_fibonacci_digits(const Int *next, Int *numbers, int count) {
    Int place = 1, below = 1, state = 0;
    for (int i = 0; i < count; i++) {
        while (below <= numbers[i] - place) {
            place += below;
            below = place - below;
        }
    }
    for (; below > 0; below = place - below, place -= below) {
        for (int i = count - 1; i >= 0; i--) {
            state = 2 * state + (numbers[i] >= place);
            numbers[i] -= numbers[i] >= place ? place : 0;
        }
        state = next[state];
    }
    return state;
}
