// What is known of each position, or 0.
static $cell cells[$size];

static inline Int recall_cell(Int key) {
    return cells[key];
}

// What a cell holds below its tag, or 0 where it was kept for a position with another tag.
static inline Int untagged(Int cell, Int tag, int bits) {
    return cell >> bits == tag ? cell - (tag << bits) : 0;
}

// The first keys are noted, so that a small case is quick to forget.
static int kept_keys[$noted];

static Int cell_count;

static inline void keep_cell(Int key, Int cell) {
    cells[key] = cell;
    $note
}

static void forget_cells(void) {
    if (cell_count > $noted) {
        __builtin_memset(cells, 0, sizeof cells);
    }
    for (Int i = 0; i < smaller(cell_count, $noted); i++) {
        cells[kept_keys[i]] = 0;
    }
    cell_count = 0;
}
