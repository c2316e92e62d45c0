// Chooses a kernel for each stretch of heaps, and runs it.
#include <math.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "heap/state.h"

// A kernel is given about this long at a time, so that progress is seen and can be saved.
static const double SECONDS_PER_STRETCH = 1;

typedef enum {
    KERNEL_TEXTBOOK,
    KERNEL_WINDOW,
    KERNEL_WORD,
    KERNEL_BITMAP,
    KERNEL_SPLITTER,
    KERNEL_TRIPLES,
} Kernel;

typedef struct {
    Kernel kernel;
    double seconds;
} KernelChoice;

enum { SAMPLE = 1024 };

// Roughly how many values a subtraction game has below `count`.
static double estimate_layers(const Table *table, int64_t count, double amounts, double ranges) {
    if (table->bits == 1) {
        return 1;
    }
    // Dense sets such as the primes tend to have few values, and sparse ones many.
    double guess =
        (100 * ranges > (double)count ? 16 : 2 + 4 * sqrt(ranges)) + amounts / fmax(ranges, 1);
    if (table->count < SAMPLE) {
        return guess;
    }
    int64_t largest = table_largest(table, table->count - SAMPLE);
    return (double)(largest + 1) * cbrt((double)count / (double)table->count);
}

// Here and in plan_for, `more` multiplies the measured nanoseconds a heap into seconds.
static KernelChoice plan_splitting_or_plain(const Heap *heap, int64_t count, double amounts) {
    const Shape *shape = &heap->shape;
    double more = (double)(count - heap->table.count) * 1e-9;
    double size = (double)count;
    double in_two = (double)spans_size_up_to(shape->takes[2], count);
    double in_three = (double)spans_size_up_to(shape->takes[3], count);
    if (heap->options.plain || (in_three == 0 && heap->table.bits > 16)) {
        return (KernelChoice){KERNEL_TEXTBOOK, more * (10 + amounts + in_two * size / 4 +
                                                       in_three * size * size / 36)};
    }
    if (shape->takes[3].count > 0) {
        return (KernelChoice){KERNEL_TRIPLES, more * (500 + size + in_three * size * size / 2000)};
    }
    return (KernelChoice){KERNEL_SPLITTER, splitter_cost(heap->splitter, heap->table.count, count) +
                                               more * amounts / 2};
}

static KernelChoice plan_for(const Heap *heap, int64_t count) {
    const Shape *shape = &heap->shape;
    const Table *table = &heap->table;
    double more = (double)(count - table->count) * 1e-9;
    double amounts = 0;
    double ranges = 0;
    amounts_estimate(heap, count, &amounts, &ranges);
    if (heap->options.plain || shape_splits(shape)) {
        return plan_splitting_or_plain(heap, count, amounts);
    }
    // Sliding a window costs more than looking at one amount.
    KernelChoice direct = amounts < 3 * ranges
                              ? (KernelChoice){KERNEL_TEXTBOOK, more * (12 + 2 * amounts)}
                              : (KernelChoice){KERNEL_WINDOW, more * (12 + 6 * ranges)};
    if (!shape_is_subtraction(shape) || table->bits > 16) {
        return direct;
    }
    double layers = estimate_layers(table, count, amounts, ranges);
    if (amounts_complete(heap) && !spans_are_endless(shape->takes[1]) &&
        spans_last_change(heap->listed.takes[1]) <= LARGEST_WORD_AMOUNT) {
        return (KernelChoice){KERNEL_WORD, more * (1 + fmin(layers, amounts))};
    }
    KernelChoice bitmap = {KERNEL_BITMAP,
                           5e-6 * layers + more * (3 + layers * (0.1 + amounts / 1000))};
    return bitmap.seconds < direct.seconds ? bitmap : direct;
}

// Looks for a period each time the table doubles. It serves the kernels in which each heap costs
// more than the last, where a proved period saves the most.
static bool examine_if_due(Heap *heap) {
    return heap->table.count < 2 * heap->examined + 256 || period_examine(heap);
}

static bool run_splitter(Heap *heap, int64_t count) {
    if (!heap->splitter) {
        heap->splitter =
            splitter_create(vectors_best(), &heap->shape, &heap->table, heap->options.threads);
    }
    return heap->splitter && splitter_step(heap->splitter, count) &&
           (splitter_is_batching(heap->splitter) || examine_if_due(heap));
}

static bool follows_period(const Heap *heap) {
    return heap->table_period.proved && !heap->options.plain;
}

static bool follow_period(Heap *heap, int64_t count) {
    enum { HEAPS_PER_CHARGE = 1 << 16 };
    Table *table = &heap->table;
    const Period *period = &heap->table_period.period;
    for (int64_t end = smaller(count, table->count + HEAPS_PER_CHARGE); table->count < end;) {
        if (!table_append(table,
                          table_get(table, table->count - period->period) + period->saltus)) {
            return false;
        }
    }
    return task_charge(heap->task, HEAPS_PER_CHARGE / 16);
}

// Computes some of the heaps below `count`.
static bool advance(Heap *heap, int64_t count) {
    Table *table = &heap->table;
    if (follows_period(heap)) {
        return follow_period(heap, count);
    }
    KernelChoice plan = plan_for(heap, count);
    if (plan.kernel == KERNEL_SPLITTER) {
        return run_splitter(heap, count);
    }
    // The estimate of the number of values is good only a little way beyond the table.
    if (plan.kernel == KERNEL_BITMAP && table->bits > 1 && count > 8 * table->count + SAMPLE) {
        count = 8 * table->count + SAMPLE;
        plan = plan_for(heap, count);
    }
    // A kernel rereads the table when it starts, so a stretch must be long enough to repay that.
    int64_t shortest = table->count / 64 + (plan.kernel == KERNEL_BITMAP ? 4096 : 16);
    while (plan.seconds > SECONDS_PER_STRETCH && count - table->count > 2 * shortest) {
        count -= (count - table->count) / 2;
        plan = plan_for(heap, count);
    }
    switch (plan.kernel) {
    case KERNEL_BITMAP:
        return bitmap_extend(vectors_best(), &heap->listed, table, count, heap->options.threads);
    case KERNEL_WORD:
        return word_extend(&heap->listed, table, count);
    case KERNEL_TRIPLES:
        return triples_extend(&heap->listed, table, smaller(count, 2 * table->count + 256)) &&
               examine_if_due(heap);
    case KERNEL_WINDOW:
        return window_extend(&heap->listed, table, count);
    default:
        return textbook_extend(&heap->listed, table, count);
    }
}

bool heap_compute(Heap *heap, int64_t count) {
    Table *table = &heap->table;
    if (heap->by_formula || count <= table->count) {
        table->count = larger(table->count, count);
        return true;
    }
    int64_t goal = larger(count, heap->goal);
    task_report(heap->task, "heaps", table->count, goal);
    bool going = table_reserve(table, count) && (follows_period(heap) || amounts_list(heap, count));
    while (going && table->count < count) {
        going = advance(heap, count) && checkpoint_save(heap, true);
        task_report(heap->task, "heaps", table->count, goal);
    }
    return going;
}

static double usual_seconds(const Heap *heap, int64_t count) {
    double more = (double)(count - heap->table.count);
    if (heap->by_formula || more <= 0) { // for a huge heap, the formula is the better answer
        return fmin(fmax(more, 0) * 1e-9, 1e-3);
    }
    // A bitmap of outcomes needs its shifted copies too.
    if (more * (heap->table.bits == 1 ? 0.5 : heap->table.bits / 8.0) >
        (double)memory_left(heap->task)) {
        return INFINITY;
    }
    if (follows_period(heap)) {
        return more * 3e-9;
    }
    return plan_for(heap, count).seconds + amounts_listing_cost(heap, count);
}

double heap_cost(const Heap *heap, int64_t count) {
    return usual_seconds(heap, count) * STEPS_PER_SECOND;
}
