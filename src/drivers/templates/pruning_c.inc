// Alpha-beta. A worth is kept as 4 * margin, plus one of these where the margin is only a bound.
#define AT_LEAST 1

#define AT_MOST 2

#define NO_BOUND $bound

// The margin of the next position matters only strictly between these.
static Int window_low, window_high;

static inline void open_window(void) {
    window_low = -NO_BOUND;
    window_high = NO_BOUND;
}

// How often a position was searched, and how often that was for the second time.
static Int searches, second_searches;

static inline int settles(Int worth) {
    return !(worth & 3) || (worth & AT_LEAST ? worth >> 2 >= window_high : worth >> 2 <= window_low);
}

// Whether a kept bound does not settle the window. The next search is then for the exact margin, so
// no position is searched more than twice.
static inline int falls_short(Int worth) {
    Int margin = worth >> 2, mark = worth & 3;
    if (settles(worth)) {
        return 0;
    }
    window_low = mark == AT_LEAST ? margin - 1 : -NO_BOUND;
    window_high = mark == AT_MOST ? margin + 1 : NO_BOUND;
    second_searches++;
    return 1;
}

// The window of an open position, its best move so far, and the marks of all its moves.
typedef struct {
    Int low, high, best, marks;
} Bracket;

// Where 3 searches in 10 are second ones, most positions are needed after all, and pruning stops.
static int stops_pruning;

static inline Bracket open_bracket(void) {
    Bracket bracket = {window_low, window_high, NO_MOVE, 0};
    stops_pruning |= 10 * second_searches > 3 * ++searches + 10000;
    if (stops_pruning) {
        bracket.low = -NO_BOUND;
        bracket.high = NO_BOUND;
    }
    return bracket;
}

// `sign` is 1 where the same player moves again, and else -1.
static inline void narrow_window(const Bracket *bracket, Int score, int sign) {
    Int low = stops_pruning ? -NO_BOUND : larger(larger(bracket->low, bracket->best) - score, -NO_BOUND);
    Int high = stops_pruning ? NO_BOUND : smaller(bracket->high - score, NO_BOUND);
    window_low = sign > 0 ? low : -high;
    window_high = sign > 0 ? high : -low;
}

static inline int cuts_off(Bracket *bracket, Int score, int sign, Int worth) {
    bracket->best = larger(bracket->best, score + sign * (worth >> 2));
    bracket->marks |= worth & 3;
    return bracket->best >= bracket->high;
}

static inline Int close_bracket(const Bracket *bracket) {
    return 4 * bracket->best + (bracket->marks && bracket->best <= bracket->low ? AT_MOST : 0);
}
