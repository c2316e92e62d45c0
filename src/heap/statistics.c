// The figures by which unsolved games are compared.
#include "heap/state.h"

static bool find_space(const Heap *heap, HeapStatistics *statistics, SparseSpace *space) {
    Integers census = {0};
    bool found = census_add(&heap->table, 0, heap->table.count, &census) &&
                 space_choose(heap->task, &heap->shape, &census, space, &statistics->rare_count);
    VECTOR_FREE(&census);
    statistics->mask = space->mask;
    statistics->exchanged_at = space->by_parity ? 1 - (int)space->parity_shift : -1;
    return found;
}

bool heap_statistics(const Heap *heap, HeapStatistics *statistics) {
    const Table *table = &heap->table;
    *statistics = (HeapStatistics){.exchanged_at = -1};
    if (heap->by_formula || table->bits == 1 || table->count == 0) {
        return true;
    }
    SparseSpace space = {0};
    if (heap->shape.takes[2].count > 0 && heap->shape.takes[3].count == 0 &&
        !find_space(heap, statistics, &space)) {
        return false;
    }
    statistics->count = table->count;
    for (int64_t n = 0; n < table->count; n++) {
        uint32_t value = table_get(table, n);
        if (value > statistics->largest) {
            statistics->largest = value;
            statistics->largest_at = n;
        }
        if (value == 0) {
            statistics->zero_count++;
            statistics->last_zero = n;
        }
        if (space.mask != 0 && !space_is_common(space, n, value)) {
            statistics->last_rare = n;
        }
    }
    return true;
}
