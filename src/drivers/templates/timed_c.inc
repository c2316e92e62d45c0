// A length that does not fit a cell is kept apart.
#define LONG_PLAY 16000

static int *long_lengths, moves_left;

static inline int length_of(int key) {
    int length = (LOST - status[key]) / 2;
    return length < LONG_PLAY ? length : long_lengths[key];
}

static int keep_long_length(int key) {
    if (!long_lengths && !(long_lengths = (int *)calloc($size, sizeof(int)))) {
        abort();
    }
    long_lengths[key] = moves_left;
    return LONG_PLAY;
}

// Takes note that a move wins, or loses, in `moves_left` moves.
static inline void learn(int key, int wins) {
    if (is_settled_by(key, wins)) {
        status[key] = LOST - wins - 2 * (moves_left < LONG_PLAY ? moves_left : keep_long_length(key));
        push_key(&next_layer, key);
    }
}

// The moves to positions that an earlier query solved, each with the length that it gives.
static long long *due;

static int due_count;

static void learn_later(int key, int wins, int length) {
    due = (long long *)with_room(due, due_count, sizeof *due);
    due[due_count++] = (long long)length << 32 | (2 * key + wins);
}

static int longer_first(const void *first, const void *second) {
    return (int)(*(const long long *)second >> 32) - (int)(*(const long long *)first >> 32);
}

// Learns the moves that are due at this length, or where the layer is empty at the next that has any.
static int learn_due(void) {
    if (moves_left == 1) {
        qsort(due, due_count, sizeof *due, longer_first);
    }
    moves_left = layer.count ? moves_left : (int)(due[due_count - 1] >> 32);
    for (; due_count && due[due_count - 1] >> 32 == moves_left; due_count--) {
        learn((due[due_count - 1] & 0x7FFFFFFF) / 2, due[due_count - 1] & 1);
    }
    return 1;
}

// Goes on to the next length at which something can be decided.
static int step_back(void) {
    take_layer();
    moves_left++;
    return $due;
}
