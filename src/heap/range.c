// Games that take any amount of low..high, solved by formula.
//
// The heaps fall into rounds of low + high, and a round into runs of `low`. The Grundy value is the
// number of the run. In misère play the second run loses, and not the first.
#include <inttypes.h>
#include <stdio.h>

#include "base/numbers.h"
#include "heap/state.h"

bool range_applies(const Shape *shape) {
    Spans amounts = shape->takes[1];
    return shape_is_subtraction(shape) && shape->family_count == 0 && amounts.count == 1 &&
           spans_last_change(amounts) < INT64_MAX / 4;
}

static int64_t run_length(const Heap *heap) {
    return heap->shape.takes[1].items[0].low;
}

static int64_t round_length(const Heap *heap) {
    Span amounts = heap->shape.takes[1].items[0];
    return amounts.high == ENDLESS ? ENDLESS : amounts.low + amounts.high;
}

int64_t range_value(const Heap *heap, int64_t n) {
    int64_t round = round_length(heap);
    int64_t run = (round == ENDLESS ? n : n % round) / run_length(heap);
    return heap->measure == MEASURE_GRUNDY ? run : run != heap->shape.misere;
}

int range_heaps_of(const Heap *heap, int64_t value, Span runs[2]) {
    int64_t length = run_length(heap);
    int64_t last = round_length(heap) == ENDLESS ? ENDLESS : round_length(heap) - 1;
    int count = 0;
    if (heap->measure == MEASURE_GRUNDY || value == OUTCOME_LOSS) {
        int64_t run = heap->measure == MEASURE_GRUNDY ? value : heap->shape.misere;
        if (run >= 0 && run <= last / length) {
            int64_t first = run * length;
            runs[count++] = (Span){first, first + smaller(length - 1, last - first)};
        }
    } else if (value == OUTCOME_WIN) {
        if (heap->shape.misere) {
            runs[count++] = (Span){0, length - 1};
        }
        runs[count] = (Span){(1 + heap->shape.misere) * length, last};
        count += runs[count].low <= last;
    }
    return count;
}

// How many heaps up to `last` are in a run of some round.
static int64_t count_in_run(const Heap *heap, Span run, int64_t last) {
    int64_t round = round_length(heap);
    if (last < 0) {
        return 0;
    }
    int64_t rounds = last / round;
    int64_t partial = spans_size_up_to((Spans){&run, 1}, last % round);
    return rounds == 0 ? partial : rounds * (run.high - run.low + 1) + partial;
}

bool range_histogram(const Heap *heap, int64_t first, int64_t last, Integers *counts) {
    int64_t largest = 1;
    if (heap->measure == MEASURE_GRUNDY) {
        largest = smaller(last, round_length(heap) - 1) / run_length(heap);
    }
    for (int64_t value = 0; value <= largest && first <= last; value++) {
        Span runs[2];
        int64_t total = 0;
        for (int i = range_heaps_of(heap, value, runs) - 1; i >= 0; i--) {
            total += count_in_run(heap, runs[i], last) - count_in_run(heap, runs[i], first - 1);
        }
        if ((total > 0 && !histogram_add(heap->task, counts, value, total)) ||
            !task_charge(heap->task, 1)) {
            return false;
        }
    }
    return true;
}

void range_period(Heap *heap, HeapPeriod *result) {
    int64_t low = run_length(heap);
    *result = (HeapPeriod){.found = true,
                           .proved = true,
                           .period = {.period = round_length(heap)},
                           .method = "formula for a range of amounts",
                           .reason = heap->reason};
    if (round_length(heap) != ENDLESS) {
        snprintf(heap->reason, sizeof heap->reason,
                 "Whatever one player takes, the other can bring the total to %" PRId64
                 ", so only the heap's remainder modulo %" PRId64 " matters.",
                 round_length(heap), round_length(heap));
    } else if (heap->measure == MEASURE_GRUNDY) {
        result->period = (Period){.period = low, .saltus = 1};
        snprintf(heap->reason, sizeof heap->reason,
                 "A move reaches every heap that is at least %" PRId64
                 " smaller, so every smaller value and no equal one.",
                 low);
    } else {
        result->period = (Period){.preperiod = (1 + heap->shape.misere) * low, .period = 1};
        snprintf(heap->reason, sizeof heap->reason,
                 "From %" PRId64 " on, one move reaches the smallest losing heap.",
                 result->period.preperiod);
    }
    Span zeros[2] = {{0}};
    range_heaps_of(heap, 0, zeros);
    result->period.first_zero = zeros[0].low;
    result->period.zero_count = zeros[0].high - zeros[0].low + 1;
}
