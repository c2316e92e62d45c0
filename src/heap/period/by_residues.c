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
} Trial;

// T[r], for any r.
static uint32_t settled_value(const Trial *trial, int64_t residue) {
    int64_t start = trial->repeat.preperiod;
    return table_get(&trial->heap->table,
                     start + floor_remainder(residue - start, trial->repeat.period));
}

static bool clash(const Trial *trial, uint32_t first, uint32_t second) {
    return first == second && (trial->heap->table.bits > 1 || first == OUTCOME_LOSS);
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

static bool mark_residues(Trial *trial) {
    const Heap *heap = trial->heap;
    int64_t period = trial->repeat.period;
    bool complete = amounts_complete(heap);
    mark_spans(trial->near, period, heap->listed.takes[1], 1, trial->bound);
    mark_spans(trial->far, period, heap->listed.takes[1], trial->bound + 1, ENDLESS);
    trial->far_known = true;
    for (int64_t i = 0; i < heap->shape.family_count && !complete; i++) {
        const Family *family = &heap->shape.families[i];
        if (family->high < heap->listed_below) {
            continue;
        }
        // A filter that we cannot see through leaves nothing to say of a plain range.
        bool known = family->total || family->kind != FAMILY_INTEGERS;
        if (known && !family_residues(heap->task, family, heap->listed_below - 1, period,
                                      trial->far, &known)) {
            return false;
        }
        trial->far_known &= known && family->total;
    }
    return true;
}

// Conditions 2 and 3.
static bool find_clash(const Trial *trial, bool *found) {
    const Table *table = &trial->heap->table;
    int64_t start = trial->repeat.preperiod;
    int64_t end = start + trial->repeat.period;
    *found = false;
    for (int64_t amount = 0; amount < trial->repeat.period && !*found; amount++) {
        if (!trial->near[amount] && !trial->far[amount]) {
            continue;
        }
        for (int64_t m = trial->far[amount] ? 0 : start; m < end && !*found; m++) {
            *found = clash(trial, table_get(table, m), settled_value(trial, m + amount));
        }
        if (!task_charge(table->task, 1 + end / 4)) {
            return false;
        }
    }
    return true;
}

// Condition 1, and that a move exists at all, which misère play needs.
static bool reaches_smaller_values(const Trial *trial, bool *reaches) {
    Task *task = trial->heap->task;
    Integers amounts = {0};
    Integers seen = {0};
    bool going = true;
    for (int64_t amount = 0; going && amount < trial->repeat.period; amount++) {
        going = (!trial->near[amount] || VECTOR_PUSH(task, &amounts, amount)) &&
                histogram_add(task, &seen, settled_value(trial, amount), 0);
    }
    *reaches = amounts.count > 0 && seen.count > 0;
    for (int64_t residue = 0; going && *reaches && residue < trial->repeat.period; residue++) {
        for (int64_t i = 0; i < amounts.count; i++) {
            seen.items[settled_value(trial, residue - amounts.items[i])] = residue + 1;
        }
        for (uint32_t value = 0; value < settled_value(trial, residue); value++) {
            *reaches &= seen.items[value] == residue + 1;
        }
        going = task_charge(task, 1 + amounts.count / 4);
    }
    VECTOR_FREE(&amounts);
    VECTOR_FREE(&seen);
    return going;
}

bool residues_judge(Heap *heap, Repeat repeat, Verdict *verdict) {
    Trial trial = {heap, repeat, .bound = heap->table.count - 1 - repeat.preperiod};
    trial.near = memory_allocate(heap->task, repeat.period, 2);
    if (!trial.near) {
        return false;
    }
    trial.far = trial.near + repeat.period;
    bool clashes = false;
    bool reaches = false;
    bool going = mark_residues(&trial) && find_clash(&trial, &clashes) &&
                 (clashes || !trial.far_known || reaches_smaller_values(&trial, &reaches));
    memory_free(trial.near);
    *verdict = clashes ? VERDICT_DOUBTFUL : going && reaches ? VERDICT_PROVED : VERDICT_OPEN;
    if (*verdict == VERDICT_PROVED) {
        snprintf(heap->reason, sizeof heap->reason,
                 "The remainders of all amounts modulo %" PRId64 " are known. None of them joins "
                 "two %s, and the amounts up to %" PRId64 " already reach %s.",
                 repeat.period, heap->table.bits == 1 ? "losing heaps" : "heaps of equal value",
                 trial.bound,
                 heap->table.bits == 1 ? "a losing heap from every other" : "every smaller value");
    }
    return going;
}
