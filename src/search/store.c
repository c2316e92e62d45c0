#include "search/store.h"

#include <string.h>

#include "base/numbers.h"

#define WORD_HANDLE INT64_MIN

enum {
    FIRST_REVIEW = 64,
    // A hashed point takes about this many bytes, so a box this sparse is no loss.
    CELLS_PER_POINT = 32,
    // A small box may be sparser, since a search meets the far corners before it fills the rest.
    CELLS_PER_POINT_WHILE_SMALL = 1024,
    SMALL_VOLUME = 1 << 24,
    CELLS_COPIED_PER_STEP = 8,
    // A look-up among more keys than this waits for memory, which takes several steps.
    CACHED_KEYS = 1 << 17,
    STEPS_PER_CACHE_MISS = 4,
};

void store_init(Store *store, const Game *game, bool dense) {
    int axes = game->state_count + game->partizan;
    bool has_points = dense && axes <= MOST_AXES && game_has_integer_state(game);
    *store = (Store){
        .game = game, .axes = has_points ? axes : 0, .width = 1, .next_review = FIRST_REVIEW};
    store->others.only_records = !dense;
}

void store_free(Store *store) {
    box_free(&store->box);
    key_table_free(&store->strays);
    key_table_free(&store->others);
    VECTOR_FREE(&store->key);
    store->extent.axes = 0;
    store->count = 0;
    store->next_review = FIRST_REVIEW;
}

void store_clear(Store *store) {
    int64_t volume = box_volume(&store->box, store->axes);
    if (!store->box.cells || store->strays.count > 0 || volume / CELLS_PER_POINT > store->count) {
        store_free(store);
        return;
    }
    memset(store->box.cells, 0, volume * store->box.width);
    key_table_free(&store->others);
    store->count = 0;
    store->next_review = FIRST_REVIEW;
}

static bool is_point(const Store *store, const Position *position) {
    return store->axes > 0 && position->count == 1;
}

// The state of a single position and then any turn, where `axes` is not 0.
static void store_point(const Store *store, const Position *position, int64_t point[MOST_AXES]) {
    for (int axis = 0; axis < store->axes; axis++) {
        point[axis] =
            axis < store->game->state_count ? position->parts[axis].integer : position->turn;
    }
}

static inline int64_t index_of(const Store *store, const Position *position) {
    return store_index(store, store->game->state_count, position->parts, position->turn);
}

static void extend(Extent *extent, int axes, const int64_t *point) {
    for (int axis = 0; axis < axes; axis++) {
        extent->low[axis] = extent->axes ? smaller(extent->low[axis], point[axis]) : point[axis];
        extent->high[axis] = extent->axes ? larger(extent->high[axis], point[axis]) : point[axis];
    }
    extent->axes = axes;
}

// Leaves room on each side where the points have outgrown the box, since more will follow.
static Extent with_margins(const Store *store) {
    Extent extent = store->extent;
    int64_t share = extent_volume(&extent) < SMALL_VOLUME / 16 ? 2 : 4;
    for (int axis = 0; axis < store->game->state_count && store->box.cells; axis++) {
        int64_t margin = (extent.high[axis] - extent.low[axis]) / share;
        int64_t floor = extent.low[axis] >= 0 ? 0 : INT64_MIN;
        if (extent.high[axis] - store->box.low[axis] >= store->box.size[axis]) {
            extent.high[axis] = smaller(extent.high[axis], INT64_MAX - margin) + margin;
        }
        if (extent.low[axis] < store->box.low[axis]) {
            extent.low[axis] = larger(extent.low[axis], floor + margin) - margin;
        }
    }
    return extent;
}

typedef struct {
    Store *store;
    Arena arena;
} Absorber;

static bool absorb(void *data, const Position *position, Cell cell) {
    Absorber *absorber = data;
    Store *store = absorber->store;
    int64_t index = index_of(store, position);
    arena_release(&absorber->arena, (ArenaMark){0});
    return box_write(store->game->task, &store->box, store->axes, index, cell);
}

static bool absorb_strays(Store *store) {
    Absorber absorber = {store, {.task = store->game->task}};
    int64_t offset = 0;
    bool absorbed =
        key_table_walk(&store->strays, store->game, &offset, &absorber.arena, absorb, &absorber);
    arena_free(&absorber.arena);
    return absorbed;
}

// Moves all points into a box over the extent. Without the memory for it, nothing changes.
static bool grow_box(Store *store, const Extent *extent) {
    Task *task = store->game->task;
    if ((uint64_t)extent_volume(extent) > memory_left(task) / 2 / store->width) {
        return false;
    }
    Box old = store->box;
    old.width = old.cells ? old.width : store->width;
    task_spend(task, box_volume(&old, store->axes) / CELLS_COPIED_PER_STEP);
    bool grown = box_enlarge(task, &old, extent, &store->box);
    if (grown && absorb_strays(store)) {
        box_free(&old);
        key_table_free(&store->strays);
        store->extent = *extent;
        return true;
    }
    if (grown) {
        box_free(&store->box);
        store->box = old;
    }
    task_clear(task);
    return false;
}

// Grows the box over all points met, if they would fill enough of it.
static void review_box(Store *store) {
    int64_t allowed = larger(store->count * CELLS_PER_POINT,
                             smaller(store->count * CELLS_PER_POINT_WHILE_SMALL, SMALL_VOLUME));
    if (extent_volume(&store->extent) <= allowed) {
        Extent extent = with_margins(store);
        if (grow_box(store, &extent)) {
            return;
        }
    }
    store->next_review = store->count + store->count / 4;
}

void store_expect(Store *store, const Extent *extent) {
    int axes = store->axes;
    if (axes == 0 || (box_index(&store->box, axes, extent->low) >= 0 &&
                      box_index(&store->box, axes, extent->high) >= 0)) {
        return;
    }
    Extent whole = store->extent;
    extend(&whole, axes, extent->low);
    extend(&whole, axes, extent->high);
    if (extent_volume(&whole) / CELLS_PER_POINT - store->count <= extent_volume(extent)) {
        grow_box(store, &whole);
    }
}

static void charge_lookup(const Store *store, const KeyTable *table) {
    task_spend(store->game->task, table->count > CACHED_KEYS ? STEPS_PER_CACHE_MISS : 1);
}

bool store_find(Store *store, const Position *position, Cell *cell) {
    const KeyTable *table = &store->others;
    if (is_point(store, position)) {
        int64_t index = index_of(store, position);
        if (index >= 0) {
            *cell = cell_load(store->box.cells, store->box.width, index);
            return true;
        }
        table = &store->strays;
    }
    *cell = CELL_UNKNOWN;
    if (table->count == 0) {
        return true;
    }
    if (!key_encode(store->game, position, &store->key)) {
        return false;
    }
    charge_lookup(store, table);
    const Cell *held = key_table_find(table, &store->key);
    *cell = held ? *held : CELL_UNKNOWN;
    return true;
}

static void set_held(Store *store, Cell *held, Cell cell) {
    store->count += (cell != CELL_UNKNOWN) - (*held != CELL_UNKNOWN);
    *held = cell;
}

// Returns where the cell is, or NULL on failure. The key is left in Store.key.
static Cell *put_hashed(Store *store, KeyTable *table, const Position *position, Cell cell) {
    Cell *held = key_encode(store->game, position, &store->key)
                     ? key_table_add(store->game->task, table, &store->key)
                     : NULL;
    if (held) {
        set_held(store, held, cell);
    }
    return held;
}

// Sets a cell of the box, unless there is no such index or the cell needs more bytes.
static inline bool put_in_box(Store *store, int64_t index, Cell cell) {
    Box *box = &store->box;
    if (index < 0 || !cell_fits(box->width, cell)) {
        return false;
    }
    Cell old = cell_load(box->cells, box->width, index);
    store->count += (cell != CELL_UNKNOWN) - (old != CELL_UNKNOWN);
    cell_store(box->cells, box->width, index, cell);
    return true;
}

static bool put_point(Store *store, const Position *position, Cell cell) {
    int64_t point[MOST_AXES] = {0};
    store_point(store, position, point);
    while (!cell_fits(store->width, cell)) {
        store->width *= 2;
    }
    int64_t index = box_index(&store->box, store->axes, point);
    if (index < 0) {
        extend(&store->extent, store->axes, point);
        if (store->count >= store->next_review && !task_failed(store->game->task)) {
            review_box(store);
            index = box_index(&store->box, store->axes, point);
        }
    }
    if (index < 0) {
        return put_hashed(store, &store->strays, position, cell) != NULL;
    }
    Cell old = cell_load(store->box.cells, store->box.width, index);
    store->count += (cell != CELL_UNKNOWN) - (old != CELL_UNKNOWN);
    return box_write(store->game->task, &store->box, store->axes, index, cell);
}

static inline bool reserve_handle(const Store *store, Integers *handles) {
    const Game *game = store->game;
    return VECTOR_RESERVE(game->task, handles, handles->count + game->state_count + 1);
}

// For the position whose key is in Store.key.
static inline void push_key_handle(const Store *store, const Cell *held, Integers *handles) {
    if (key_table_records(&store->others, &store->key)) {
        handles->items[handles->count++] = held - store->others.records.items;
    } else {
        handles->items[handles->count++] = (int64_t)store->key.items[0];
        handles->items[handles->count++] = WORD_HANDLE;
    }
}

static inline void push_point_handle(const Store *store, const Position *position,
                                     Integers *handles) {
    int count = store->game->state_count;
    int64_t *handle = handles->items + handles->count;
    for (int i = 0; i < count; i++) {
        handle[i] = position->parts[i].integer;
    }
    handle[count] = -1 - position->turn;
    handles->count += count + 1;
}

bool store_put(Store *store, const Position *position, Cell cell, Integers *handles) {
    if (handles && !reserve_handle(store, handles)) {
        return false;
    }
    if (!is_point(store, position)) {
        const Cell *held = put_hashed(store, &store->others, position, cell);
        if (held && handles) {
            push_key_handle(store, held, handles);
        }
        return held != NULL;
    }
    bool done =
        put_in_box(store, index_of(store, position), cell) || put_point(store, position, cell);
    if (done && handles) {
        push_point_handle(store, position, handles);
    }
    return done;
}

static bool open_hashed(Store *store, const Position *position, Cell *cell, Integers *handles) {
    charge_lookup(store, &store->others);
    Cell *held = key_encode(store->game, position, &store->key)
                     ? key_table_add(store->game->task, &store->others, &store->key)
                     : NULL;
    if (!held) {
        return false;
    }
    *cell = *held;
    if (*cell == CELL_UNKNOWN) {
        set_held(store, held, CELL_OPEN);
        push_key_handle(store, held, handles);
    }
    return true;
}

bool store_open(Store *store, const Position *position, Cell *cell, Integers *handles) {
    if (!reserve_handle(store, handles)) {
        return false;
    }
    if (!is_point(store, position)) {
        return open_hashed(store, position, cell, handles);
    }
    int64_t index = index_of(store, position);
    if (index < 0) {
        return store_find(store, position, cell) &&
               (*cell != CELL_UNKNOWN || store_put(store, position, CELL_OPEN, handles));
    }
    *cell = cell_load(store->box.cells, store->box.width, index);
    if (*cell == CELL_UNKNOWN) {
        put_in_box(store, index, CELL_OPEN);
        push_point_handle(store, position, handles);
    }
    return true;
}

static bool is_point_handle(const int64_t *handle) {
    return handle[-1] < 0 && handle[-1] != WORD_HANDLE;
}

int store_handle_length(const Store *store, const int64_t *handle) {
    return is_point_handle(handle) ? store->game->state_count + 1 : 1 + (handle[-1] == WORD_HANDLE);
}

static Position point_at(const Store *store, const int64_t *handle, Value *state) {
    int count = store->game->state_count;
    for (int i = 0; i < count; i++) {
        state[i].integer = handle[i - count - 1];
    }
    return (Position){.parts = state, .count = 1, .turn = (int)(-1 - handle[-1])};
}

bool store_position(const Store *store, const int64_t *handle, Arena *arena, Position *position) {
    if (!is_point_handle(handle)) {
        int64_t length = 0;
        const uint64_t *words = handle[-1] == WORD_HANDLE
                                    ? (const uint64_t *)handle - 2
                                    : store->others.records.items + handle[-1] + 1;
        return key_decode(store->game, words, arena, position, &length);
    }
    Value *state = arena_take(arena, store->game->state_count * sizeof *state);
    if (state) {
        *position = point_at(store, handle, state);
    }
    return state != NULL;
}

bool store_update(Store *store, const int64_t *handle, Cell cell) {
    if (!is_point_handle(handle)) {
        uint64_t word = handle[-1] == WORD_HANDLE ? handle[-2] : 0;
        Key key = {.items = &word, .count = 1};
        set_held(store,
                 word ? key_table_find(&store->others, &key)
                      : &store->others.records.items[handle[-1]],
                 cell);
        return true;
    }
    Value state[MOST_AXES];
    Position position = point_at(store, handle, state);
    return put_in_box(store, index_of(store, &position), cell) || put_point(store, &position, cell);
}
