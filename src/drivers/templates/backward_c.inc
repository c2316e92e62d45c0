// The moves of a position in one group, which are listed unless an earlier position shares them.
static inline Span moves_of(int group, int key) {
    Span own = {0, 0}, *span = group < $shared ? &spans[move_slot(group, key)] : &own;
    if (!span->end) {
        span->first = arc_count + 1;
        list_group(group, key);
        span->end = arc_count + 1;
    }
    return *span;
}

// The first keys are noted, so that a small case is quick to forget.
static Keys noted;

static inline void note_key(int key) {
    if (noted.count < $noted) {
        push_key(&noted, key);
    }
}

// Gives a position its first cell, from its end condition and the number of its moves.
static inline void open_position(int key, int ending, int count) {
    $note
    ending = ending || count ? ending : $stuck;
    status[key] = !ending ? count : ending == DRAWN ? DRAWN : 1;
    if (ending < DRAWN) {
        push_key(&final_keys, 2 * key + (ending == WON));
    }
}

static inline void pass_back(int key) {
    int is_won = status[key] & 1;
#pragma GCC unroll 10
    for (int group = 0; group < $groups; group++) {
        for (int i = $inverted ? 0 : last_into[move_slot(group, key)]; i; i = arcs[i].next) {
            SPEND_QUIETLY(1);
            learn(key - arcs[i].shift, is_won == $again);
        }
    }
}

// Works back from the ends of play. What stays open is a draw.
static void work_back(void) {
    $mark
    $no_length
    for (int i = 0; i < final_keys.count; i++) {
        learn(final_keys.items[i] / 2, final_keys.items[i] % 2);
    }
    while (step_back()) {
        for (int i = 0; i < layer.count; i++) {
            pass_back(layer.items[i]);
            $undo
            $release
            SPEND(8);
        }
    }
}

// Whether an analysis was cut short, by the budget or by an error.
static int is_unfinished;

// A bit for each position that play has reached. These fit a cache where the cells do not.
static unsigned is_met[$size / 32 + 1];

static int has_solved;

static void forget_graph(void) {
    if ($unfinishednoted.count == $noted) {
        __builtin_memset(status, 0, sizeof status);
        __builtin_memset(last_into, 0, sizeof last_into);
        __builtin_memset(spans, 0, sizeof spans);
        $none_met
    }
    while (noted.count) {
        int key = noted.items[--noted.count];
        status[key] = 0;
        $not_met
        for (int group = 0; group < $groups; group++) {
            int slot = move_slot(group, key);
            last_into[slot] = spans[group < $shared ? slot : 0].end = 0;
        }
    }
    final_keys.count = next_layer.count = arc_count = has_solved = 0;
}
