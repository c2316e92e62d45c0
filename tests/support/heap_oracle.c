#include "support/heap_oracle.h"

#include "base/numbers.h"

enum { PART_BITS = 20, PART_MASK = (1 << PART_BITS) - 1 };

Heap *open_heap(Fixture *fixture, Measure measure, bool plain) {
    Heap *heap = NULL;
    HeapOptions options = {.plain = plain, .threads = 1};
    SUCCEEDS(&fixture->task, heap_open(fixture->machine, measure, &options, &heap));
    return heap;
}

int64_t encode_parts(const Value *parts, int64_t count) {
    int64_t sizes[3] = {0};
    for (int64_t i = 0; i < count; i++) {
        sizes[i] = parts[i].integer;
    }
    sort_integers(sizes, 3);
    return sizes[0] << 2 * PART_BITS | sizes[1] << PART_BITS | sizes[2];
}

typedef struct {
    Task *task;
    int64_t n;
    Integers *moves;
} Collection;

static Flow collect(void *data, const Move *move) {
    Collection *collection = data;
    bool shrinks = move->part_count <= 3;
    for (int64_t i = 0; i < move->part_count; i++) {
        shrinks &= move->parts[i].integer < collection->n;
    }
    if (!shrinks) {
        return FLOW_STOP;
    }
    return flow_if(VECTOR_PUSH(collection->task, collection->moves,
                               encode_parts(move->parts, move->part_count)));
}

bool oracle_moves(Fixture *fixture, int64_t n, Integers *moves) {
    Collection collection = {&fixture->task, n, moves};
    moves->count = 0;
    Flow flow = machine_moves(fixture->machine, &(Value){.integer = n}, 0, collect, &collection);
    task_clear(&fixture->task);
    sort_integers(moves->items, moves->count);
    int64_t kept = 0;
    for (int64_t i = 0; i < moves->count; i++) {
        if (kept == 0 || moves->items[i] != moves->items[kept - 1]) {
            moves->items[kept++] = moves->items[i];
        }
    }
    moves->count = kept;
    return flow == FLOW_CONTINUE;
}

int64_t oracle_move_value(const Integers *values, int64_t move) {
    if (move == 0) {
        return values->count > 0 ? values->items[0] : 0;
    }
    int64_t value = 0;
    for (; move > 0; move >>= PART_BITS) {
        value ^= values->items[move & PART_MASK];
    }
    return value;
}

static bool has_option(const Integers *values, const Integers *moves, int64_t value) {
    for (int64_t i = 0; i < moves->count; i++) {
        if (oracle_move_value(values, moves->items[i]) == value) {
            return true;
        }
    }
    return false;
}

bool oracle_values(Fixture *fixture, int64_t count, Integers *values) {
    Integers moves = {0};
    values->count = 0;
    while (values->count < count && oracle_moves(fixture, values->count, &moves)) {
        int64_t value = 0;
        while (has_option(values, &moves, value)) {
            value++;
        }
        if (fixture->game->misere) {
            value = moves.count == 0 || value > 0;
        }
        REQUIRE(VECTOR_PUSH(&fixture->task, values, value));
    }
    VECTOR_FREE(&moves);
    return values->count == count;
}

void append_random_subtraction(Text *rules, Random *random, int most, int64_t largest) {
    text_append(rules, "move n - k for k in [");
    for (int64_t left = random_between(random, 1, most); left > 0; left--) {
        text_format(rules, "%d%s", (int)random_between(random, 1, largest), left > 1 ? ", " : "]");
    }
}
