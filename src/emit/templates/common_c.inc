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

// A Grundy value is an option of the present position if its stamp is the present one.
static Int *option_stamps;

static Int stamp_count;

static Int present_stamp = 1;

static inline void note_option(Int option) {
    while (stamp_count <= option) {
        option_stamps = (Int *)with_room(option_stamps, stamp_count, sizeof(Int));
        option_stamps[stamp_count++] = 0;
    }
    option_stamps[option] = present_stamp;
}

static Int mex_of_options(void) {
    Int least = 0;
    while (least < stamp_count && option_stamps[least] == present_stamp) {
        least++;
    }
    present_stamp++;
    return least;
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
