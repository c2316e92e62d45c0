// Opens a heap game, and reads its table.
#include "base/numbers.h"
#include "heap/state.h"

static void start(Heap *heap) {
    bool outcomes = heap->measure == MEASURE_OUTCOME && !shape_splits(&heap->shape);
    heap->listed = heap->shape;
    heap->listed.family_count = 0;
    heap->by_formula = !heap->options.plain && range_applies(&heap->shape);
    heap->table = (Table){.task = heap->task, .bits = outcomes ? 1 : 16};
}

bool heap_open(Machine *machine, Measure measure, const HeapOptions *options, Heap **heap) {
    const Game *game = machine_game(machine);
    Task *task = machine_task(machine);
    *heap = NULL;
    if (measure == MEASURE_VALUE || (measure == MEASURE_GRUNDY && game->misere)) {
        return true;
    }
    Heap *opened = memory_allocate(task, 1, sizeof *opened);
    if (!opened) {
        return false;
    }
    *opened = (Heap){.task = task,
                     .machine = machine,
                     .measure = measure,
                     .options = *options,
                     .arena = {.task = task}};
    bool found = false;
    bool going = shape_recognise(machine, &opened->arena, &opened->shape, &found);
    if (going && found) {
        start(opened);
        *heap = opened;
    } else {
        heap_close(opened);
    }
    return going;
}

void heap_close(Heap *heap) {
    if (heap) {
        splitter_destroy(heap->splitter);
        table_free(&heap->table);
        VECTOR_FREE(&heap->listed_amounts);
        arena_free(&heap->arena);
        memory_free(heap);
    }
}

// A kernel takes time to start, so a caller who asks for a little more again and again gets more
// and more in advance.
bool heap_extend(Heap *heap, int64_t count) {
    int64_t computed = heap->table.count;
    if (count <= computed || heap->by_formula || heap->rules_failed) {
        return heap_compute(heap, count);
    }
    int64_t ahead = computed + heap->stride;
    heap->stride = smaller(2 * heap->stride + 16, count / 8 + 16);
    if (ahead > count && !heap_compute(heap, ahead)) {
        if (!heap->rules_failed && heap->task->error.failure != FAILURE_MEMORY) {
            return false;
        }
        task_clear(heap->task);
    }
    return heap_compute(heap, count);
}

int64_t heap_count(const Heap *heap) {
    return heap->table.count;
}

int64_t heap_value(const Heap *heap, int64_t n) {
    if (heap->by_formula) {
        return range_value(heap, n);
    }
    uint32_t value = table_get(&heap->table, n);
    return heap->measure == MEASURE_OUTCOME ? value != 0 : value;
}

bool heap_histogram(const Heap *heap, int64_t first, int64_t last, Integers *counts) {
    if (heap->by_formula) {
        return range_histogram(heap, first, last, counts);
    }
    if (heap->measure == MEASURE_GRUNDY || heap->table.bits == 1) {
        return table_histogram(&heap->table, first, last, counts);
    }
    int64_t wins = 0;
    for (int64_t n = first; n <= last; n++) {
        wins += heap_value(heap, n);
    }
    return histogram_add(heap->task, counts, OUTCOME_WIN, wins) &&
           histogram_add(heap->task, counts, OUTCOME_LOSS, larger(0, last + 1 - first) - wins);
}
