// Positions that differ only in $axis make a row, and every move leads to a later row. The band of
// a row goes from the least value that play reaches there to the greatest.
typedef struct {
    Int low, high, start, row, earlier;
} Band;

static Band *bands;

static Int band_count;

static int band_of[$rows];

static unsigned long long unlisted[$rows / 64 + 1];

static Int last_row;

static $cell *worths;

static int is_solved;

static void add_band(Int row, Int place) {
    Band band = {place, place, 0, row, 0};
    bands = (Band *)with_room(bands, ++band_count, sizeof band);
    bands[band_of[row] = band_count] = band;
    unlisted[row / 64] |= 1ULL << row % 64;
    last_row = larger(last_row, row);
}

static inline void meet(Int row, Int place) {
    if (!band_of[row]) {
        add_band(row, place);
    }
    Band *band = bands + band_of[row];
    band->low = smaller(band->low, place);
    band->high = larger(band->high, place);
}

static inline Int worth_at(Int row, Int place) {
    return worths[bands[band_of[row]].start + place];
}

static void forget_cells(void) {
    for (; band_count > 0; band_count--) {
        band_of[bands[band_count].row] = unlisted[bands[band_count].row / 64] = 0;
    }
    last_row = is_solved = 0;
}

// Finds the bands from the first row to the last, and fills them from the last to the first.
static void solve_bands(Int row, Int place) {
    Int latest = 0, size = 0;
    forget_cells();
    meet(row, place);
    for (Int word = row / 64; word <= last_row / 64; word++) {
        for (; unlisted[word]; unlisted[word] &= unlisted[word] - 1) {
            Int next = band_of[64 * word + __builtin_ctzll(unlisted[word])];
            Band band = bands[next];
            bands[next].start = size - band.low;
            bands[next].earlier = latest;
            latest = next;
            size += band.high - band.low + 1;
            for (place = band.low; place <= band.high; place++) {
                list_place(band.row, place);
            }
        }
    }
    if (!(worths = ($cell *)realloc(worths, size * sizeof *worths))) {
        abort();
    }
    for (; latest > 0; latest = bands[latest].earlier) {
        Band band = bands[latest];
        for (place = band.low; place <= band.high; place++) {
            worths[band.start + place] = evaluate_place(band.row, place);
        }
    }
    is_solved = 1;
}

static Int solve_place(Int row, Int place) {
    if (!is_solved || !band_of[row] || !between(place, bands[band_of[row]].low, bands[band_of[row]].high)) {
        solve_bands(row, place);
    }
    return worth_at(row, place);
}
