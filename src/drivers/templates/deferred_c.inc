// The options of the open positions. All those of a position are listed before any is solved, so
// that their slots are fetched from memory together.
typedef struct {
    $members
} Option;

static Option *deferred;

static Int deferred_count, deferred_room;

static inline void defer_option($parameters) {
    Option option = {$names};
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

// The same for their best margin.
static Int margin_of_deferred(Int first) {
    Int best = NO_MOVE;
    for (Int i = first, end = deferred_count; i < end; i++) {
        Int worth = solve_option(deferred[i]);
        best = larger(best, deferred[i].score - worth);
    }
    deferred_count = first;
    return best;
}

// How well each move has done lately, by a hash of what it changes.
static short merits[4096];

#define merit_of(option) merits[(option).change * 0x9E3779B97F4A7C15ULL >> 52]

// The option to try at a place. For the first few places it picks the best of those that are left.
static inline Option next_option(Int first, Int place) {
    Option *next = deferred + place;
    for (Int i = place + 1; i < deferred_count && place < first + 8; i++) {
        next = merit_of(deferred[i]) > merit_of(*next) ? deferred + i : next;
    }
    Option option = *next;
    *next = deferred[place];
    return deferred[place] = option;
}

// Of the options that were tried, the last one ended the search.
static inline void reward(Int first, Int tried) {
    for (Int i = first; i < tried; i++) {
        merit_of(deferred[i]) += ((i + 1 == tried ? 30000 : -30000) - merit_of(deferred[i])) / 32;
    }
}

// The best outcome of the options from `first` on, which it takes off the stack. It looks at those
// that are known, and then tries the others.
static Int best_of_deferred(Int first) {
    Int best = $loss, end = first, tried = first;
    for (Int i = first; i < deferred_count && best < 1; i++) {
        Option option = deferred[end] = deferred[i];
        Int cell = $cell;
        end += !cell;
        best = cell ? larger(best, $gain(cell - $offset)) : best;
    }
    for (deferred_count = end; tried < end && best < 1; tried++) {
        best = larger(best, $gainsolve_option(next_option(first, tried)));
    }
    reward(first, best == 1 ? tried : first);
    deferred_count = first;
    return best;
}

// The best margin of the options from `first` on, or a bound on it. It takes them off the stack. It
// looks at those that are settled, and then tries the others.
static Int bound_of_deferred(Int first) {
    Bracket bracket = open_bracket();
    Int is_cut = 0, end = first, tried = first;
    for (Int i = first; i < deferred_count && !is_cut; i++) {
        Option option = deferred[end] = deferred[i];
        Int cell = $cell;
        narrow_window(&bracket, option.score, -1);
        if (cell && settles(cell - $offset)) {
            is_cut = cuts_off(&bracket, option.score, -1, cell - $offset);
        } else {
            end++;
        }
    }
    for (deferred_count = end; tried < end && !is_cut; tried++) {
        Option option = stops_pruning ? deferred[tried] : next_option(first, tried);
        narrow_window(&bracket, option.score, -1);
        is_cut = cuts_off(&bracket, option.score, -1, solve_option(option));
    }
    reward(first, is_cut ? tried : first);
    deferred_count = first;
    return is_cut ? 4 * bracket.best + AT_LEAST : close_bracket(&bracket);
}
