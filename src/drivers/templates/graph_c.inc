// A position is a number, its key. Its cell is 0 until play reaches it, and then counts the moves
// that are not known to lose. Once it is decided, it is one of these, less twice any length.
#define DRAWN (-1)

#define LOST (-2)

#define WON (-3)

static $cell status[$size];

// Whether a move that wins, or loses, decides an open position. Otherwise it is counted off.
static inline int is_settled_by(int key, int wins) {
    int cell = status[key];
    if (wins || cell $last) {
        return cell > 0;
    }
    status[key] = cell - (cell > 1);
    return 0;
}

typedef struct {
    int *items, count, room;
} Keys;

static void grow_keys(Keys *keys) {
    keys->items = (int *)with_room(keys->items, keys->room, sizeof(int));
    keys->room = keys->room ? 2 * keys->room : 1024;
}

static inline void push_key(Keys *keys, int key) {
    if (__builtin_expect(keys->count == keys->room, 0)) {
        grow_keys(keys);
    }
    keys->items[keys->count++] = key;
}

// The positions being worked on, those that follow, and those where play ends: 2 * key + is_won.
static Keys layer, next_layer, final_keys;

static int take_layer(void) {
    Keys done = {layer.items, 0, layer.room};
    layer = next_layer;
    next_layer = done;
    return layer.count;
}

// A move adds a shift to the key. Positions that have one slot in a group of rules share its moves.
// The moves into a slot are linked, and numbered from 1. Those that can be undone are not kept.
typedef struct {
    int shift, next;
} Arc;

static Arc *arcs;

static int arc_count, last_into[$slots];

// The moves out of a slot. `end` is 0 until they are listed.
typedef struct {
    int first, end;
} Span;

static Span spans[$shared_slots];

static inline void store_move(int group, int from, int to) {
    static int arc_room;
    if (++arc_count > arc_room) {
        REQUIRE(arc_room < 2000000000);
        arcs = (Arc *)with_room(arcs, arc_room = arc_count, sizeof(Arc));
    }
    arcs[arc_count].shift = to - from;
    if (!$inverted) {
        arcs[arc_count].next = last_into[move_slot(group, to)];
        last_into[move_slot(group, to)] = arc_count;
    }
}

// The remainder of a number that is seldom more than a lap below 0. A branch on its sign would be slow.
static inline Int on_ring(Int x, Int size) {
    x += x >> 63 & size;
    return __builtin_expect((unsigned long long)x < (unsigned long long)size, 1) ? x : floor_remainder(x, size);
}
