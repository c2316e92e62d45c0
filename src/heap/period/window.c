#include "heap/period/window.h"

#include <inttypes.h>

#include "heap/period/repeat.h"

bool window_find(Machine *machine, const TableOrder *order, int64_t *window) {
    (void)machine;
    *window = order->window;
    return true;
}

void window_explain(Text *text, int64_t window) {
    text_format(text,
                "no move takes more than %" PRId64
                ", so once that many values in a row come again, "
                "all that follow them do",
                window);
}

bool window_find_period(const Table *values, int64_t window, Arena *arena, HeapPeriod *result) {
    Repeat repeat;
    if (!repeat_find(values, VIEW_VALUES, window, &repeat)) {
        return false;
    }
    if (repeat.period == 0) {
        return true;
    }
    Text reason = {.task = values->task};
    text_append(&reason, "Large heaps all have the same moves, and ");
    window_explain(&reason, window);
    text_append(&reason, ".");
    *result = (HeapPeriod){.found = true,
                           .proved = true,
                           .period = repeat_period(repeat, values),
                           .method = "periodicity theorem for bounded moves",
                           .reason = text_finish(&reason, arena)};
    return result->reason != NULL;
}
