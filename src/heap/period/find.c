// The search for a period: compute more heaps, look for a repeat, and have it judged.
#include <inttypes.h>
#include <stdio.h>

#include "base/numbers.h"
#include "heap/period/theorems.h"

enum {
    FIRST_COUNT = 64,
    // A conjecture needs a table this many times as long as its preperiod and period together, and
    // longer than the next number and than twice any constant of the rules.
    CONJECTURE_FACTOR = 16,
    CONJECTURE_COUNT = 1000,
};

static int64_t read_measure(const void *heap, int64_t n) {
    return heap_value(heap, n);
}

static int64_t largest_constant(const Shape *shape) {
    int64_t largest = 0;
    for (int heaps = 0; heaps <= MOST_PARTS; heaps++) {
        largest = larger(largest, spans_last_change(shape->takes[heaps]));
    }
    for (int64_t i = 0; i < shape->family_count; i++) {
        largest = larger(largest, shape->families[i].largest_constant);
    }
    return largest;
}

// Whether there may be enough moves for the values to grow steadily.
static bool may_have_saltus(const Heap *heap) {
    const Shape *shape = &heap->shape;
    bool dense = spans_are_endless(shape->takes[1]) || shape->takes[3].count > 0;
    for (int64_t i = 0; i < shape->family_count && !amounts_complete(heap); i++) {
        dense |= shape->families[i].kind == FAMILY_INTEGERS;
    }
    return dense && heap->table.bits > 1;
}

static HeapPeriod describe(Heap *heap, Repeat repeat, const char *method) {
    return (HeapPeriod){
        .found = true,
        .period = repeat_period(repeat, &heap->table),
        .method = method,
        .reason = heap->reason,
    };
}

static HeapPeriod conjecture(Heap *heap, Repeat repeat) {
    int64_t count = heap->table.count;
    if (repeat.period == 0 || repeat.saltus < 0 || count < CONJECTURE_COUNT ||
        count / CONJECTURE_FACTOR < repeat.preperiod + repeat.period ||
        count / 2 <= largest_constant(&heap->shape)) {
        return (HeapPeriod){0};
    }
    snprintf(heap->reason, sizeof heap->reason,
             "It holds for all heaps up to %" PRId64 ", but no periodicity theorem covers these "
             "rules.",
             count - 1);
    return describe(heap, repeat, "a repeat in the table");
}

static bool examine_table(Heap *heap) {
    int64_t half = heap->table.count / 2;
    int64_t window = theorems_window(heap);
    View view = may_have_saltus(heap) ? VIEW_DIFFERENCES : VIEW_VALUES;
    Repeat repeat;
    RepeatStatus status = REPEAT_DOUBTFUL;
    const char *method = NULL;
    if (!repeat_find(&heap->table, view, window > 0 ? smaller(window, half) : half, &repeat) ||
        (repeat.period > 0 && !theorems_judge(heap, repeat, &status, &method))) {
        return false;
    }
    if (status == REPEAT_PROVED) {
        heap->table_period = describe(heap, repeat, method);
        heap->table_period.proved = true;
    } else {
        heap->table_period = status == REPEAT_OPEN ? conjecture(heap, repeat) : (HeapPeriod){0};
    }
    return true;
}

// The outcomes of a game that splits repeat whenever its Grundy values do, and perhaps sooner.
static bool examine_outcomes(Heap *heap) {
    const HeapPeriod *values = &heap->table_period;
    Repeat repeat;
    if (!repeat_find(&heap->table, VIEW_OUTCOMES,
                     values->proved ? values->period.period : heap->table.count / 2, &repeat)) {
        return false;
    }
    heap->period =
        values->proved ? describe(heap, repeat, values->method) : conjecture(heap, repeat);
    heap->period.proved = values->proved;
    return true;
}

bool period_examine(Heap *heap) {
    if (heap->period.proved || heap->table.count == heap->examined || heap->table.count < 2) {
        return true;
    }
    if (!amounts_list(heap, heap->table.count) || !examine_table(heap)) {
        return false;
    }
    if (heap->measure == MEASURE_GRUNDY || heap->table.bits == 1) {
        heap->period = heap->table_period;
    } else if (!examine_outcomes(heap)) {
        return false;
    }
    heap->examined = heap->table.count;
    return true;
}

// Heaps of a game that splits cost far more than looking at them, so it is looked at more often.
static int64_t next_count(const Heap *heap) {
    int64_t count = heap->table.count;
    return larger(FIRST_COUNT, count + (shape_splits(&heap->shape) ? count / 4 : count));
}

static bool search(Heap *heap, int64_t last) {
    bool going = period_examine(heap);
    while (going && !heap->period.proved && heap->table.count <= last && !heap->rules_failed) {
        going = heap_compute(heap, smaller(next_count(heap) - 1, last) + 1) && period_examine(heap);
    }
    // The heaps that were asked for may all be below the one where the rules fail.
    if (!going && heap->rules_failed && task_is_invalid(heap->task)) {
        task_clear(heap->task);
        return true;
    }
    return going;
}

bool heap_find_period(Heap *heap, int64_t last, HeapPeriod *result) {
    const char *no_period = theorems_exclude_period(&heap->shape);
    bool going = true;
    if (heap->by_formula) {
        range_period(heap, &heap->period);
    } else if (no_period) {
        heap->period =
            (HeapPeriod){.none = true, .method = "multiples of every period", .reason = no_period};
    } else if (!heap->period.proved) {
        heap->goal = last < ENDLESS ? last + 1 : 0;
        going = search(heap, last);
        going = checkpoint_save(heap, false) && going;
        heap->goal = 0;
    }
    heap->period.period.value = read_measure;
    heap->period.period.table = heap;
    *result = heap->period;
    return going;
}
