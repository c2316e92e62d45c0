static inline int length_of(int key) {
    return 0;
}

// Takes note that a move wins, or loses.
static inline void learn(int key, int wins) {
    if (is_settled_by(key, wins)) {
        status[key] = wins ? WON : LOST;
        push_key(&next_layer, key);
    }
}

static void learn_later(int key, int wins, int length) {
    push_key(&final_keys, 2 * key + wins);
}

static int step_back(void) {
    return take_layer();
}
