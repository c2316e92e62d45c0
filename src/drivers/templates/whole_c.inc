// Counts the moves of a position, without looking where they lead.
static inline void count_moves(int key) {
    int ending = ending_at(key), count = ending ? 0 : $undone;
#pragma GCC unroll 10
    for (int group = 0; group < $groups; group++) {
        if (!ending && !$inverted) {
            Span span = moves_of(group, key);
            count += span.end - span.first;
        }
    }
    open_position(key, ending, count);
}
