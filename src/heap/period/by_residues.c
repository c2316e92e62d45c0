// The theorem for subtraction sets that reach beyond the table, such as the powers of 4.
//
// Let T[r] be the value of residue r in the repeating part, and call an amount near if it leads
// from the end of the table into that part, and far otherwise. The period holds for ever if
// 1. every value below T[r] is T[r - s] for some near s;
// 2. T[r - s] differs from T[r] for every amount s;
// 3. G(m) differs from T[m + s] for every m of the preperiod and every far s.
// For outcomes only losses must differ.
#include <inttypes.h>
#include <stdio.h>

#include "base/numbers.h"
#include "heap/period/theorems.h"

typedef struct {
    Heap *heap;
    Repeat repeat;
    int64_t bound; // the largest near amount
    uint8_t *near; // for each residue
    uint8_t *far;
    bool far_known; // `far` covers every far amount
} Residues;

// T[r], for any r.
static uint32_t settled_value(const Residues *residues, int64_t residue) {
    int64_t start = residues->repeat.preperiod;
    return table_get(&residues->heap->table,
                     start + floor_remainder(residue - start, residues->repeat.period));
}

static bool clash(const Residues *residues, uint32_t first, uint32_t second) {
    return first == second && (residues->heap->table.bits > 1 || first == OUTCOME_LOSS);
}

static void mark_spans(uint8_t *marks, int64_t period, Spans spans, int64_t low, int64_t high) {
    for (int64_t i = 0; i < spans.count; i++) {
        int64_t first = larger(spans.items[i].low, low);
        int64_t last = smaller(spans.items[i].high, high);
        for (int64_t amount = first; amount <= last && amount - first < period; amount++) {
            marks[amount % period] = 1;
        }
    }
}

static bool mark_residues(Residues *residues) {
    const Heap *heap = residues->heap;
    int64_t period = residues->repeat.period;
    bool complete = amounts_complete(heap);
    mark_spans(residues->near, period, heap->listed.takes[1], 1, residues->bound);
    mark_spans(residues->far, period, heap->listed.takes[1], residues->bound + 1, ENDLESS);
    residues->far_known = true;
    for (int64_t i = 0; i < heap->shape.family_count && !complete; i++) {
        const Family *family = &heap->shape.families[i];
        if (family->high < heap->listed_below) {
            continue;
        }
        // A range of integers whose rule may fail could hold any residue, so none is marked.
        bool known = family->total || family->kind != FAMILY_INTEGERS;
        if (known && !family_residues(heap->task, family, heap->listed_below - 1, period,
                                      residues->far, &known)) {
            return false;
        }
        residues->far_known &= known && family->total;
    }
    return true;
}

// Conditions 2 and 3.
static bool find_clash(const Residues *residues, bool *found) {
    const Table *table = &residues->heap->table;
    int64_t start = residues->repeat.preperiod;
    int64_t end = start + residues->repeat.period;
    *found = false;
    for (int64_t amount = 0; amount < residues->repeat.period && !*found; amount++) {
        if (!residues->near[amount] && !residues->far[amount]) {
            continue;
        }
        for (int64_t m = residues->far[amount] ? 0 : start; m < end && !*found; m++) {
            *found = clash(residues, table_get(table, m), settled_value(residues, m + amount));
        }
        if (!task_charge(table->task, 1 + end / 4)) {
            return false;
        }
    }
    return true;
}

// Condition 1, and that a move exists at all, which misère play needs.
static bool reaches_smaller_values(const Residues *residues, bool *reaches) {
    Task *task = residues->heap->task;
    Integers amounts = {0};
    Integers seen = {0};
    bool going = true;
    for (int64_t amount = 0; going && amount < residues->repeat.period; amount++) {
        going = (!residues->near[amount] || VECTOR_PUSH(task, &amounts, amount)) &&
                histogram_add(task, &seen, settled_value(residues, amount), 0);
    }
    *reaches = amounts.count > 0 && seen.count > 0;
    for (int64_t residue = 0; going && *reaches && residue < residues->repeat.period; residue++) {
        for (int64_t i = 0; i < amounts.count; i++) {
            seen.items[settled_value(residues, residue - amounts.items[i])] = residue + 1;
        }
        for (uint32_t value = 0; value < settled_value(residues, residue); value++) {
            *reaches &= seen.items[value] == residue + 1;
        }
        going = task_charge(task, 1 + amounts.count / 4);
    }
    VECTOR_FREE(&amounts);
    VECTOR_FREE(&seen);
    return going;
}

bool residues_judge(Heap *heap, Repeat repeat, RepeatStatus *status) {
    Residues residues = {heap, repeat, .bound = heap->table.count - 1 - repeat.preperiod};
    residues.near = memory_allocate(heap->task, repeat.period, 2);
    if (!residues.near) {
        return false;
    }
    residues.far = residues.near + repeat.period;
    bool clashes = false;
    bool reaches = false;
    bool going = mark_residues(&residues) && find_clash(&residues, &clashes) &&
                 (clashes || !residues.far_known || reaches_smaller_values(&residues, &reaches));
    memory_free(residues.near);
    *status = clashes ? REPEAT_DOUBTFUL : going && reaches ? REPEAT_PROVED : REPEAT_OPEN;
    if (*status == REPEAT_PROVED) {
        snprintf(heap->reason, sizeof heap->reason,
                 "The remainders of all amounts modulo %" PRId64 " are known. None of them joins "
                 "two %s, and the amounts up to %" PRId64 " already reach %s.",
                 repeat.period, heap->table.bits == 1 ? "losing heaps" : "heaps of equal value",
                 residues.bound,
                 heap->table.bits == 1 ? "a losing heap from every other" : "every smaller value");
    }
    return going;
}
