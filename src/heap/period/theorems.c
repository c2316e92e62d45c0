#include "heap/period/theorems.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/numbers.h"

// The squares and the Fibonacci numbers hold multiples of every p, so a period would join two
// heaps of equal value by a move. Nor can the values rise steadily, or all large heaps win, as long
// as the amounts have density 0.
const char *theorems_exclude_period(const Shape *shape) {
    const char *reason = NULL;
    for (int64_t i = 0; i < shape->family_count; i++) {
        const Family *family = &shape->families[i];
        if (family->high == ENDLESS && (family->kind == FAMILY_INTEGERS || !family->direct)) {
            return NULL;
        }
        if (family->whole && family->kind == FAMILY_SQUARES) {
            reason = "There is no period: every number has a square among its multiples, so some "
                     "move would join two losing heaps.";
        } else if (family->whole && family->kind == FAMILY_FIBONACCIS) {
            reason = "There is no period: every number has a Fibonacci number among its "
                     "multiples, so some move would join two losing heaps.";
        }
    }
    return spans_are_endless(shape->takes[1]) ? NULL : reason;
}

int64_t theorems_window(const Heap *heap) {
    const Shape *shape = &heap->listed;
    int64_t last_change = spans_last_change(shape->takes[1]);
    if (shape_splits(shape) || !amounts_complete(heap) || last_change > heap->table.count) {
        return 0;
    }
    if (!spans_are_endless(shape->takes[1])) {
        return larger(last_change, 1);
    }
    return heap->table.bits > 1 && shape_is_subtraction(shape) ? 2 * last_change + 1 : 0;
}

// A value depends on the `reach` values before it, once the heap is beyond the rules' exceptions.
static const char *prove_finite(Heap *heap, Repeat repeat) {
    int64_t reach = spans_last_change(heap->listed.takes[1]);
    int64_t end = heap->table.count - repeat.period;
    if (repeat.saltus != 0 || end - reach < larger(repeat.preperiod, 1) ||
        end <= spans_last_change(heap->listed.takes[0])) {
        return NULL;
    }
    snprintf(heap->reason, sizeof heap->reason,
             "A value depends only on a stretch of length %" PRId64 " before it, and one such "
             "stretch comes back at a distance of %" PRId64 ", so all that follows does too.",
             larger(reach, 1), repeat.period);
    return "periodicity theorem for finite subtraction sets";
}

static const char *prove_all_but(Heap *heap, Repeat repeat) {
    int64_t excluded = spans_last_change(heap->listed.takes[1]);
    int64_t matched = heap->table.count - repeat.period - repeat.preperiod;
    if (!shape_is_subtraction(&heap->listed) || matched / 2 < excluded) {
        return NULL;
    }
    snprintf(heap->reason, sizeof heap->reason,
             "Every amount above %" PRId64 " may be taken, and %" PRId64 " values in a row come "
             "back at a distance of %" PRId64 ", each larger by %" PRId64 ", so all that follow do "
             "too.",
             excluded, 2 * excluded, repeat.period, repeat.saltus);
    return "periodicity theorem for all-but subtraction sets";
}

static const char *prove_all_win(Heap *heap, Repeat repeat) {
    const Table *table = &heap->table;
    int64_t excluded = spans_last_change(heap->listed.takes[1]);
    int64_t loss = !shape_is_subtraction(&heap->listed);
    while (loss < table->count && table_get(table, loss) != OUTCOME_LOSS) {
        loss++;
    }
    if (repeat.period != 1 || table_get(table, table->count - 1) != OUTCOME_WIN ||
        table->count - loss <= excluded + 1) {
        return NULL;
    }
    snprintf(heap->reason, sizeof heap->reason,
             "Every amount above %" PRId64 " may be taken, so every heap above %" PRId64
             " has a move to the losing heap %" PRId64 ".",
             excluded, excluded + loss, loss);
    return "a move to one losing heap";
}

// Guy and Smith's theorem, and its form for three heaps. It needs a preperiod of at least 1, as the
// heap that it shortens by a period must not become empty.
static const char *prove_code(Heap *heap, Repeat repeat) {
    const Shape *shape = &heap->listed;
    int64_t digits = 0;
    for (int heaps = 0; heaps <= MOST_PARTS; heaps++) {
        if (spans_are_endless(shape->takes[heaps])) {
            return NULL;
        }
        digits = larger(digits, spans_last_change(shape->takes[heaps]));
    }
    int64_t parts = shape->takes[3].count > 0 ? 3 : 2;
    int64_t needed = parts * (larger(repeat.preperiod, 1) + repeat.period);
    if (shape->unequal || repeat.saltus != 0 || heap->table.count - needed < digits) {
        return NULL;
    }
    snprintf(heap->reason, sizeof heap->reason,
             "The Grundy values have period %" PRId64 " from heap %" PRId64 " to %" PRId64
             ". Beyond that every move leaves a heap so large that a period can be taken off it, "
             "so they keep that period for ever.",
             repeat.period, repeat.preperiod, needed + digits - 1);
    return parts == 2 ? "periodicity theorem for octal games"
                      : "periodicity theorem for hexadecimal games";
}

bool theorems_judge(Heap *heap, Repeat repeat, RepeatStatus *status, const char **method) {
    bool endless = spans_are_endless(heap->shape.takes[1]);
    *method = NULL;
    if (shape_splits(&heap->shape)) {
        *method = prove_code(heap, repeat);
    } else if (endless && heap->table.bits == 1) {
        *method = prove_all_win(heap, repeat);
    } else if (amounts_complete(heap)) {
        *method = endless ? prove_all_but(heap, repeat) : prove_finite(heap, repeat);
    }
    *status = *method ? REPEAT_PROVED : REPEAT_OPEN;
    if (*method || endless || repeat.saltus != 0 || !shape_is_subtraction(&heap->shape)) {
        return true;
    }
    *method = "periodicity theorem for sets with known residues";
    return residues_judge(heap, repeat, status);
}
