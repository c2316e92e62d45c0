// The options of the open positions. All those of a position are listed before any is solved, so
// that their slots are fetched from memory together.
typedef struct {
    $members
} Option;

static Option *deferred;

static Int deferred_count, deferred_room;

static inline void defer_option($parameters) {
    Option option = {$parts};
    if (deferred_count == deferred_room) {
        deferred = (Option *)with_room(deferred, deferred_room++, sizeof option);
    }
    deferred[deferred_count++] = option;
    $prefetch
}

static inline Int solve_option(Option option) {
    return $worth;
}

// The mex of the options from `first` on, which it takes off the stack.
static Int mex_of_deferred(Int first) {
    unsigned long long options = 0;
    $start
    for (Int i = first, end = deferred_count; i < end; i++) {
        options |= $bit(solve_option(deferred[i]));
    }
    deferred_count = first;
    return $mex;
}

// How well each move has done lately, by a hash of what it changes.
static short merits[4096];

#define merit_of(option) merits[(option).change * 0x9E3779B97F4A7C15ULL >> 52]

// The best outcome that the options from `first` on give, or `stuck` without any. It looks at those
// that are known, and then tries the others by their merits.
static Int best_of_deferred(Int first, Int stuck) {
    Int best = deferred_count > first ? $loss : stuck, end = first, tried = first;
    for (Int i = first; i < deferred_count && best < 1; i++) {
        Option option = deferred[i];
        Int cell = $cell;
        deferred[end] = option;
        end += !cell;
        best = cell ? larger(best, $gain(cell - $offset)) : best;
    }
    for (deferred_count = end; tried < end && best < 1; tried++) {
        Option *next = deferred + tried;
        for (Int i = tried + 1; i < end && tried < first + 8; i++) {
            next = merit_of(deferred[i]) > merit_of(*next) ? deferred + i : next;
        }
        Option option = *next;
        *next = deferred[tried];
        deferred[tried] = option;
        best = larger(best, $gainsolve_option(option));
    }
    for (Int i = first; i < tried && best == 1; i++) {
        merit_of(deferred[i]) += ((i + 1 == tried ? 30000 : -30000) - merit_of(deferred[i])) / 32;
    }
    deferred_count = first;
    return best;
}
