// Sliding windows over the table, one for each range of amounts.
#include "heap/kernels/kernel.h"

#include "base/numbers.h"

// A multiset of values. Two levels of bitmaps find the least absent one.
typedef struct {
    Task *task;
    Integers counts;
    Integers present; // a bit for each value
    Integers full;    // a bit for each word of `present`
    int64_t size;
} Bag;

// Keeps room for a value that is absent above all that are present.
static bool bag_make_room(Bag *bag, int64_t value) {
    int64_t top = value + 1;
    return top < bag->counts.count || (histogram_add(bag->task, &bag->counts, top, 0) &&
                                       histogram_add(bag->task, &bag->present, top / 64, 0) &&
                                       histogram_add(bag->task, &bag->full, top / 4096, 0));
}

static int64_t bit_at(int64_t place) {
    return (int64_t)(UINT64_C(1) << (place & 63));
}

static inline void bag_add(Bag *bag, uint32_t value) {
    bag->size++;
    bag->counts.items[value]++;
    if ((bag->present.items[value / 64] |= bit_at(value)) == -1) {
        bag->full.items[value / 4096] |= bit_at(value / 64);
    }
}

static inline void bag_remove(Bag *bag, uint32_t value) {
    bag->size--;
    if (--bag->counts.items[value] == 0) {
        bag->present.items[value / 64] &= ~bit_at(value);
        bag->full.items[value / 4096] &= ~bit_at(value / 64);
    }
}

static int64_t bag_least_absent(const Bag *bag) {
    int64_t group = 0;
    while (bag->full.items[group] == -1) {
        group++;
    }
    int64_t word = 64 * group + __builtin_ctzll(~(uint64_t)bag->full.items[group]);
    return 64 * word + __builtin_ctzll(~(uint64_t)bag->present.items[word]);
}

// Fills the bag with the heaps above 0 that `n` can move to.
static bool bag_fill(Bag *bag, Spans amounts, const Table *table, int64_t n) {
    for (int64_t i = 0; i < amounts.count && amounts.items[i].low < n; i++) {
        for (int64_t m = larger(1, n - amounts.items[i].high); m <= n - amounts.items[i].low; m++) {
            if (!bag_make_room(bag, table_get(table, m))) {
                return false;
            }
            bag_add(bag, table_get(table, m));
        }
    }
    return true;
}

// Changes the bag of heap n - 1 to that of heap n. Returns the number of windows, or -1.
static int64_t bag_slide(Bag *bag, Spans amounts, const Table *table, int64_t n) {
    int64_t i = 0;
    for (; i < amounts.count && amounts.items[i].low < n; i++) {
        uint32_t entering = table_get(table, n - amounts.items[i].low);
        if (!bag_make_room(bag, entering)) {
            return -1;
        }
        bag_add(bag, entering);
        if (amounts.items[i].high < n - 1) {
            bag_remove(bag, table_get(table, n - 1 - amounts.items[i].high));
        }
    }
    return i;
}

bool window_extend(const Shape *shape, Table *table, int64_t count) {
    Bag bag = {.task = table->task};
    Spans whole = shape->takes[0];
    bool going = bag_make_room(&bag, 1) && bag_fill(&bag, shape->takes[1], table, table->count - 1);
    for (int64_t n = table->count, next = 0; going && n < count; n++) {
        int64_t windows = bag_slide(&bag, shape->takes[1], table, n);
        while (next < whole.count && whole.items[next].high < n) {
            next++;
        }
        bool clears = next < whole.count && whole.items[next].low <= n;
        if (clears) {
            bag_add(&bag, shape->misere);
        }
        int64_t value = bag_least_absent(&bag);
        if (table->bits == 1) {
            value = bag.size == 0 ? shape->misere : value > 0;
        }
        if (clears) {
            bag_remove(&bag, shape->misere);
        }
        going =
            windows >= 0 && table_append(table, value) && task_charge(table->task, 1 + windows / 4);
    }
    VECTOR_FREE(&bag.counts);
    VECTOR_FREE(&bag.present);
    VECTOR_FREE(&bag.full);
    return going;
}
