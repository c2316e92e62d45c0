// Opens a heap game, and reads its table.
#include <string.h>

#include "base/numbers.h"
#include "heap/state.h"

static Heap *create(Task *task, Measure measure, const HeapOptions *options) {
    Heap *heap = memory_allocate(task, 1, sizeof *heap);
    if (heap) {
        heap->task = heap->arena.task = task;
        heap->measure = measure;
        heap->options = *options;
    }
    return heap;
}

// Prepares the table, and loads any checkpoint, once the shape is known.
static bool start(Heap *heap) {
    bool outcomes = heap->measure == MEASURE_OUTCOME && !shape_splits(&heap->shape);
    heap->listed = heap->shape;
    heap->listed.family_count = 0;
    heap->by_formula = !heap->options.plain && range_applies(&heap->shape);
    heap->table = (Table){.task = heap->task, .bits = outcomes ? 1 : 16};
    return !heap->options.checkpoint || checkpoint_open(heap);
}

bool heap_open(Machine *machine, Measure measure, const HeapOptions *options, Heap **heap) {
    *heap = NULL;
    if (measure == MEASURE_VALUE || (measure == MEASURE_GRUNDY && machine_game(machine)->misere)) {
        return true;
    }
    Heap *opened = create(machine_task(machine), measure, options);
    if (!opened) {
        return false;
    }
    opened->machine = machine;
    bool found = false;
    bool going = shape_recognise(machine, &opened->arena, &opened->shape, &found) &&
                 (!found || start(opened));
    if (going && found) {
        *heap = opened;
    } else {
        heap_close(opened);
    }
    return going;
}

Heap *heap_open_subtraction(Task *task, const int64_t *amounts, int count, bool misere,
                            Measure measure, const HeapOptions *options) {
    Heap *heap = create(task, measure, options);
    bool going = heap && VECTOR_RESERVE(task, &heap->listed_amounts, count);
    for (int i = 0; going && i < count; i++) {
        heap->listed_amounts.items[heap->listed_amounts.count++] = (Span){amounts[i], amounts[i]};
    }
    if (going) {
        Spans spans = spans_from_list(&heap->listed_amounts);
        heap->shape = (Shape){.takes = {spans, spans}, .misere = misere};
    }
    if (!going || !start(heap)) {
        heap_close(heap);
        return NULL;
    }
    return heap;
}

void heap_close(Heap *heap) {
    if (heap) {
        checkpoint_close(heap->checkpoint);
        splitter_destroy(heap->splitter);
        table_free(&heap->table);
        VECTOR_FREE(&heap->listed_amounts);
        arena_free(&heap->arena);
        memory_free(heap);
    }
}

// A kernel takes time to start, so a caller who asks for a little more again and again gets more
// and more in advance.
static bool compute_ahead(Heap *heap, int64_t count) {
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

bool heap_extend(Heap *heap, int64_t count) {
    bool computed = compute_ahead(heap, count);
    return checkpoint_save(heap, false) && computed;
}

void heap_borrow(Heap *heap, const Heap *other) {
    Table *table = &heap->table;
    int64_t count = other->table.count;
    size_t bytes = (size_t)count * table->bits / 8;
    if (shape_splits(&heap->shape) && table->count == 0 && count > 0 &&
        table->bits == other->table.bits && 2 * bytes + TABLE_SLACK < memory_left(heap->task) &&
        table_reserve(table, count)) {
        memcpy(table->cells, other->table.cells, bytes);
        table->count = count;
    }
}

bool heap_has_formula(const Heap *heap) {
    return heap->by_formula;
}

bool heap_is_octal(const Heap *heap) {
    const Spans *takes = heap->shape.takes;
    return takes[2].count > 0 && takes[3].count == 0 && !spans_are_endless(takes[1]);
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
    return table_histogram(&heap->table, heap->measure == MEASURE_OUTCOME, first, last, counts);
}
