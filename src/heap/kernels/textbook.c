// The textbook loop: mark the value of every option, and take the least that is not marked.
#include "heap/kernels/kernel.h"

#include <assert.h>

#include "base/numbers.h"

typedef struct {
    const Shape *shape;
    const Table *table;
    Integers seen; // seen[v] is n + 1 where heap n has an option of value v
    int64_t options;
} Marks;

// Covers every xor of values up to `value`, and the value after those.
static bool make_room(Marks *marks, int64_t value) {
    int64_t top = INT64_C(1) << bit_length(value);
    return top < marks->seen.count || histogram_add(marks->table->task, &marks->seen, top, 0);
}

// Marks `others` xor each way to leave `rest` as that many heaps of at least `least`.
static void mark_splits(Marks *marks, int64_t stamp, int64_t rest, int heaps, int64_t least,
                        uint32_t others) {
    const Table table = *marks->table;
    int64_t *seen = marks->seen.items;
    int64_t last = (rest - marks->shape->unequal) / heaps;
    marks->options += larger(0, last - least + 1);
    for (int64_t part = least; part <= last; part++) {
        uint32_t value = others ^ table_get(&table, part);
        if (heaps == 2) {
            seen[value ^ table_get(&table, rest - part)] = stamp;
        } else {
            mark_splits(marks, stamp, rest - part, heaps - 1, part, value);
        }
    }
}

static void mark_single_heaps(Marks *marks, int64_t n) {
    const Spans amounts = marks->shape->takes[1];
    const Table table = *marks->table;
    int64_t *seen = marks->seen.items;
    int64_t options = 0;
    for (int64_t i = 0; i < amounts.count && amounts.items[i].low < n; i++) {
        int64_t last = n - amounts.items[i].low;
        for (int64_t m = larger(1, n - amounts.items[i].high); m <= last; m++, options++) {
            seen[table_get(&table, m)] = n + 1;
        }
    }
    marks->options += options;
}

static void mark_options(Marks *marks, int64_t n) {
    const Spans *takes = marks->shape->takes;
    assert(marks->seen.items);
    marks->options = spans_contain(takes[0], n);
    if (marks->options > 0) {
        marks->seen.items[table_get(marks->table, 0)] = n + 1;
    }
    mark_single_heaps(marks, n);
    for (int heaps = 2; heaps <= MOST_PARTS; heaps++) {
        for (int64_t i = 0; i < takes[heaps].count; i++) {
            Span span = takes[heaps].items[i];
            for (int64_t amount = span.low; amount <= smaller(span.high, n); amount++) {
                mark_splits(marks, n + 1, n - amount, heaps, 1, 0);
            }
        }
    }
}

bool textbook_extend(const Shape *shape, Table *table, int64_t count) {
    Marks marks = {.shape = shape, .table = table};
    bool going = make_room(&marks, larger(1, table_largest(table, 0)));
    for (int64_t n = table->count; going && n < count; n++) {
        mark_options(&marks, n);
        int64_t value = 0;
        while (marks.seen.items[value] == n + 1) {
            value++;
        }
        if (table->bits == 1) {
            value = marks.options == 0 ? shape->misere : value > 0;
        }
        going = make_room(&marks, value) && table_append(table, value) &&
                task_charge(table->task, 1 + marks.options / 16);
    }
    VECTOR_FREE(&marks.seen);
    return going;
}
