// Karp and Rabin's search, from the end backwards. Every match of hashes is checked in full.
#include "heap/period/repeat.h"

#define HASH_BASE UINT64_C(0x9E3779B97F4A7C15)

enum { SHIFTS_PER_CHARGE = 1024 };

static inline uint64_t item(const Table *table, View view, int64_t n) {
    uint64_t value = table_get(table, n);
    if (view == VIEW_DIFFERENCES) {
        return table_get(table, n + 1) - value;
    }
    return view == VIEW_OUTCOMES ? value != 0 : value;
}

// The least n from which the items agree with those `shift` later.
static int64_t agreement_start(const Table *table, View view, int64_t length, int64_t shift) {
    int64_t start = length - shift;
    while (start > 0 && item(table, view, start - 1) == item(table, view, start - 1 + shift)) {
        start--;
    }
    return start;
}

__attribute__((always_inline)) static inline bool search(const Table *table, View view,
                                                         int64_t window, Repeat *repeat) {
    int64_t length = table->count - (view == VIEW_DIFFERENCES);
    *repeat = (Repeat){0};
    if (window >= length) {
        return true;
    }
    uint64_t wanted = 0;
    uint64_t leaving_weight = 1;
    for (int64_t n = length - 1; n >= length - window; n--) {
        wanted = wanted * HASH_BASE + item(table, view, n);
        leaving_weight *= HASH_BASE;
    }
    uint64_t hash = wanted;
    for (int64_t shift = 1; shift <= length - window; shift++) {
        int64_t first = length - window - shift;
        hash = hash * HASH_BASE +
               (item(table, view, first) - leaving_weight * item(table, view, first + window));
        int64_t start = hash == wanted ? agreement_start(table, view, length, shift) : length;
        if (start <= first) {
            int64_t rise = (int64_t)table_get(table, start + (view == VIEW_DIFFERENCES) * shift) -
                           table_get(table, start);
            *repeat = (Repeat){shift, start, rise};
            return true;
        }
        if (shift % SHIFTS_PER_CHARGE == 0 && !task_charge(table->task, SHIFTS_PER_CHARGE / 16)) {
            return false;
        }
    }
    return true;
}

// The usual case gets a copy of the search that has no test of the cells' width in its loops.
bool repeat_find(const Table *table, View view, int64_t window, Repeat *repeat) {
    const Table copy = *table;
    return copy.bits == 16 && view == VIEW_VALUES ? search(&copy, VIEW_VALUES, window, repeat)
                                                  : search(&copy, view, window, repeat);
}

static int64_t read_table(const void *table, int64_t n) {
    return table_get(table, n);
}

Period repeat_period(Repeat repeat, const Table *table) {
    return (Period){repeat.preperiod, repeat.period, repeat.saltus, .value = read_table,
                    .table = table};
}
