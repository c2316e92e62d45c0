// Chooses a kernel, and runs it.
#include <math.h>

#include "base/numbers.h"
#include "heap/state.h"

static bool run_kernel(Heap *heap, int64_t count) {
    if (heap->options.plain || shape_splits(&heap->shape)) {
        return textbook_extend(&heap->listed, &heap->table, count);
    }
    return window_extend(&heap->listed, &heap->table, count);
}

bool heap_compute(Heap *heap, int64_t count) {
    Table *table = &heap->table;
    if (heap->by_formula || count <= table->count) {
        table->count = larger(table->count, count);
        return true;
    }
    task_report(heap->task, "heaps", table->count, count);
    bool computed =
        table_reserve(table, count) && amounts_list(heap, count) && run_kernel(heap, count);
    task_report(heap->task, "heaps", table->count, count);
    return computed;
}

double heap_cost(const Heap *heap, int64_t count) {
    double more = (double)(count - heap->table.count);
    if (heap->by_formula || more <= 0) {
        return 0;
    }
    if (more * heap->table.bits / 8 > (double)memory_left(heap->task)) {
        return INFINITY;
    }
    double amounts = 0;
    double ranges = 0;
    double size = (double)count;
    amounts_estimate(heap, count, &amounts, &ranges);
    if (!heap->options.plain && !shape_splits(&heap->shape)) {
        return more * (8 + 3 * ranges) * 1e-9;
    }
    double splits = (double)spans_size_up_to(heap->shape.takes[2], count) * size / 4 +
                    (double)spans_size_up_to(heap->shape.takes[3], count) * size * size / 36;
    return more * (8 + amounts + splits) * 1e-9;
}
