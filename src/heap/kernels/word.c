// Subtraction games with small amounts, where the recent heaps of each value fit one word.
#include <assert.h>

#include "base/numbers.h"
#include "heap/kernels/kernel.h"

enum { HEAPS_PER_CHARGE = 1024 };

// Bit a - 1 stands for the amount a, and in `recent[v]` for the heap a below the next one.
typedef struct {
    uint64_t amounts;
    uint64_t recent[LARGEST_WORD_AMOUNT + 1];
    uint32_t value_count;
} Words;

static void add_outcomes(Words *words, Table *table, int64_t end, int64_t first_open) {
    uint64_t losses = words->recent[OUTCOME_LOSS];
    uint8_t *cells = table->cells;
    int64_t n = table->count;
    unsigned byte = n % 8 > 0 ? cells[n / 8] & ((1U << n % 8) - 1) : 0;
    for (; n < end; n++) {
        bool wins = (losses & words->amounts) != 0 || n < first_open;
        losses = losses << 1 | !wins;
        byte = ((n & 7) > 0 ? byte : 0) | (unsigned)wins << (n & 7);
        cells[n >> 3] = (uint8_t)byte;
    }
    words->recent[OUTCOME_LOSS] = losses;
}

static void add_values(Words *words, Table *table, int64_t end) {
    uint16_t *cells = table->cells;
    for (int64_t n = table->count; n < end; n++) {
        uint64_t reached = 0;
        for (uint32_t value = 0; value < words->value_count; value++) {
            reached |= (uint64_t)((words->recent[value] & words->amounts) != 0) << value;
            words->recent[value] <<= 1;
        }
        uint32_t value = __builtin_ctzll(~reached);
        words->recent[value] |= 1;
        words->value_count += value == words->value_count;
        cells[n] = (uint16_t)value;
    }
}

bool word_extend(const Shape *shape, Table *table, int64_t count) {
    Spans amounts = shape->takes[1];
    assert(shape_is_subtraction(shape) && table->bits <= 16);
    Words words = {0};
    for (int64_t i = 0; i < amounts.count; i++) {
        assert(amounts.items[i].high <= LARGEST_WORD_AMOUNT);
        words.amounts |=
            (UINT64_C(1) << amounts.items[i].high) - (UINT64_C(1) << (amounts.items[i].low - 1));
    }
    for (int64_t back = smaller(spans_last_change(amounts), table->count); back > 0; back--) {
        uint32_t value = table_get(table, table->count - back);
        if (value > LARGEST_WORD_AMOUNT) { // only a forged checkpoint can hold such a value
            return window_extend(shape, table, count);
        }
        words.recent[value] |= UINT64_C(1) << (back - 1);
        words.value_count = (uint32_t)larger(words.value_count, value + 1);
    }
    // A heap with no move wins a misère game.
    int64_t first_open = !shape->misere ? 0 : amounts.count > 0 ? amounts.items[0].low : ENDLESS;
    while (table->count < count) {
        int64_t end = smaller(count, table->count + HEAPS_PER_CHARGE);
        int64_t steps = (end - table->count) * (1 + words.value_count) / 16;
        if (table->bits == 1) {
            add_outcomes(&words, table, end, first_open);
        } else {
            add_values(&words, table, end);
        }
        table->count = end;
        if (!task_charge(table->task, steps)) {
            return false;
        }
    }
    return true;
}
