static PointTable *table;

// Grundy values below this are noted in a position's own frame.
#define SMALL_CELLS (WIDTH == 1 ? 256 : 2048)

// A box of another width counts as empty.
__attribute__((noinline, pure)) static int64_t index_of(const int64_t *point) {
    return table->box->width == WIDTH ? box_index(table->box, AXES, point) : -1;
}

static inline Cell evaluate(const int64_t *point, int64_t index) {
    Mark mark = memory_mark();
    Cell cell = weigh_moves(point, index);
    release_to(mark);
    return cell;
}

// Like depth_first_descend, but it leaves for the latest entry where the search must unwind.
__attribute__((noinline)) static Cell descend(const int64_t *point) {
    Box *box = table->box;
    SharedIntegers *path = table->path;
    int64_t index = index_of(point);
    Cell cell = index < 0 ? CELL_OPEN : cell_load(box->cells, WIDTH, index);
    if (cell == CELL_UNKNOWN && path->count + STATE_COUNT < path->capacity &&
        (uintptr_t)__builtin_frame_address(0) > *table->stack_floor) {
        cell_store(box->cells, WIDTH, index, CELL_OPEN);
        int64_t *handle = path->items + path->count;
        for (int i = 0; i < STATE_COUNT; i++) {
            handle[i] = point[i];
        }
        handle[STATE_COUNT] = AXES > STATE_COUNT ? -1 - point[AXES - 1] : -1;
        path->count += STATE_COUNT + 1;
        ++*table->count;
        return evaluate(point, index);
    }
    cell = cell >= CELL_SOLVED ? cell : table->descend(table, point);
    REQUIRE(cell >= CELL_SOLVED);
    return cell;
}

// `index` is that of the point at the end of the path, or -1 outside the box.
static inline Cell close_point(int64_t index, Cell cell) {
    if (index >= 0 && cell_fits(WIDTH, cell)) {
        cell_store(table->box->cells, WIDTH, index, cell);
        table->path->count -= STATE_COUNT + 1;
    } else {
        REQUIRE(table->close(table, cell));
    }
    return cell;
}

static inline Cell margin_cell(Int margin) {
    Cell cell = CELL_SOLVED + ((Cell)margin << 1 ^ (Cell)(margin >> 63));
    REQUIRE(cell >= CELL_SOLVED);
    return cell;
}

static inline Int cell_margin(Cell cell) {
    return (Int)((cell - CELL_SOLVED) >> 1 ^ -((cell - CELL_SOLVED) & 1));
}

// Compilers would turn a plain loop into a slow string instruction.
static inline void clear_options(unsigned char *seen) {
    typedef char Chunk __attribute__((vector_size(16), aligned(1)));
#pragma GCC unroll 16
    for (int i = 0; i < SMALL_CELLS / 16; i++) {
        ((volatile Chunk *)seen)[i] = (Chunk){0};
    }
}

__attribute__((noinline)) static void note_large_option(Cell cell) {
    SharedIntegers *large = table->large_values;
    if (large->count < large->capacity) {
        large->items[large->count++] = cell;
    } else {
        REQUIRE(table->keep_large(table, cell));
    }
}

static inline void note_option(unsigned char *seen, Cell cell) {
    if (__builtin_expect(cell < SMALL_CELLS, 1)) {
        seen[cell] = 1;
    } else {
        note_large_option(cell);
    }
}

// Notes the cells along a line for as long as they are solved, and returns how many that was. Bytes
// are noted four at a time, and only then is it asked whether one of them was not solved.
__attribute__((noinline)) static Int scan_options(const void *cells, Int index, Int step, Int count,
                                                  unsigned char *seen) {
    Int done = 0;
    if (WIDTH == 1 && cell_load(cells, 1, index) >= CELL_SOLVED) {
        const unsigned char *cell = (const unsigned char *)cells + index;
        for (; done + 4 <= count; done += 4, cell += 4 * step) {
            seen[cell[0]] = seen[cell[step]] = seen[cell[2 * step]] = seen[cell[3 * step]] = 1;
        }
        if (seen[CELL_UNKNOWN] | seen[CELL_OPEN] | seen[CELL_REPEATS]) {
            done = seen[CELL_UNKNOWN] = seen[CELL_OPEN] = seen[CELL_REPEATS] = 0;
        }
    }
    for (Cell cell; done < count && (cell = cell_load(cells, WIDTH, index + done * step)) >= CELL_SOLVED; done++) {
        note_option(seen, cell);
    }
    return done;
}

// Solves a line that runs down the box from its far end, so that each point finds those below it
// solved. From the near end, the search would go as deep as the line is long, which is slower.
__attribute__((noinline)) static void solve_backwards(int64_t *point, const int64_t *step, Int count) {
    for (; count > 0; count--) {
        Mark mark = memory_mark();
        visit_root(point);
        release_to(mark);
        for (int i = 0; i < AXES; i++) {
            point[i] += step[i];
        }
    }
}

// How many cells at the start of a line are those of losing moves.
__attribute__((noinline)) static Int scan_past(const unsigned char *cells, Int index, Int step,
                                               Int count, Cell losing) {
    Int done = 0;
    for (cells += index; done + 2 <= count && cells[0] == losing && cells[step] == losing; done += 2) {
        cells += 2 * step;
    }
    return done;
}

static inline Cell option_bit(Cell value) {
    if (__builtin_expect(value < 64, 1)) {
        return (Cell)1 << value;
    }
    note_large_option(CELL_SOLVED + value);
    return 0;
}

static inline Cell least_bit_missing(Cell bits, int64_t large_start) {
    Cell cell = ~bits ? CELL_SOLVED + __builtin_ctzll(~bits) : table->large_mex(table, large_start, CELL_SOLVED + 64);
    REQUIRE(cell >= CELL_SOLVED);
    table->large_values->count = large_start;
    return cell;
}

static inline Cell least_option_missing(const unsigned char *seen, int64_t large_start) {
    const unsigned char *gap = __builtin_memchr(seen + CELL_SOLVED, 0, SMALL_CELLS - CELL_SOLVED);
    Cell cell = gap ? gap - seen : SMALL_CELLS;
    if (cell == SMALL_CELLS) {
        cell = table->large_mex(table, large_start, SMALL_CELLS);
        REQUIRE(cell >= CELL_SOLVED);
    }
    table->large_values->count = large_start;
    return cell;
}

// Solves the point at the end of the path, and closes it.
EXPORT Cell enter_evaluate(PointTable *given, const int64_t *point) {
    table = given;
    ENTER(CELL_UNKNOWN);
    LEAVE(evaluate(point, index_of(point)));
}

__attribute__((noinline)) static int sweep(int64_t *point, int64_t count, Cell *cells) {
    for (int64_t i = 0; i < count; i++) {
        point[STATE_COUNT - 1] += i > 0;
        Mark mark = memory_mark();
        cells[i] = visit_root(point);
        release_to(mark);
    }
    return 1;
}

// Solves `count` points along the last variable, with CELL_UNKNOWN for those outside the domain.
// Where it returns 0, it stopped at `point`.
EXPORT int enter_sweep(PointTable *given, int64_t *point, int64_t count, Cell *cells) {
    table = given;
    ENTER(0);
    LEAVE(sweep(point, count, cells));
}
