static inline void meet_key(int key) {
    if (!(is_met[key >> 5] >> (key & 31) & 1)) {
        is_met[key >> 5] |= 1U << (key & 31);
        push_key(&next_layer, key);
    }
}

// How many of some moves lead to positions that an earlier query decided. Of those only the best
// counts: the quickest win, or else the slowest loss.
static int count_decided(int group, int key, Span span, int *best) {
    int count = 0;
    for (int i = span.first; i < span.end; i++) {
        int to = key + arcs[i].shift;
        if (status[to] < DRAWN) {
            int wins = (status[to] & 1) == $again, length = length_of(to) + 1;
            *best = larger(*best, wins ? 2 * $size + 1 - length : length);
            count++;
        }
    }
    return count;
}

// Counts a position's moves, and reaches what they lead to.
static inline void count_moves(int key) {
    int ending = ending_at(key), count = 0, best = 0;
#pragma GCC unroll 10
    for (int group = 0; group < $groups; group++) {
        if (!ending) {
            Span span = moves_of(group, key);
            SPEND_QUIETLY(span.end - span.first);
            for (int i = span.first; i < span.end; i++) {
                meet_key(key + arcs[i].shift);
            }
            count += span.end - span.first - (has_solved ? count_decided(group, key, span, &best) : 0);
            arc_count -= $inverted ? span.end - span.first : 0;
        }
    }
    if (best) {
        learn_later(key, best > $size, best > $size ? 2 * $size + 1 - best : best);
    }
    open_position(key, ending, count + (best > 0));
}

// Solves all that is new from a position.
static void analyse(int root) {
    $mark
    final_keys.count = next_layer.count = 0;
    $no_due
    for (meet_key(root); take_layer();) {
        for (int i = 0; i < layer.count; i++) {
            count_moves(layer.items[i]);
            $release
            SPEND(8);
        }
    }
    work_back();
    has_solved = 1;
}
