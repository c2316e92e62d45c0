#include "heap/spans.h"

#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

static int compare_lows(const void *first, const void *second) {
    int64_t left = ((const Span *)first)->low;
    int64_t right = ((const Span *)second)->low;
    return (left > right) - (left < right);
}

Spans spans_from_list(SpanList *list) {
    Span *items = list->items;
    for (int64_t i = 1; i < list->count; i++) {
        if (items[i].low < items[i - 1].low) {
            qsort(items, list->count, sizeof *items, compare_lows);
            break;
        }
    }
    int64_t kept = 0;
    for (int64_t i = 0; i < list->count; i++) {
        if (kept > 0 && items[i].low - 1 <= items[kept - 1].high) {
            items[kept - 1].high = larger(items[kept - 1].high, items[i].high);
        } else {
            items[kept++] = items[i];
        }
    }
    list->count = kept;
    return (Spans){items, kept};
}

bool span_list_add_all(Task *task, SpanList *list, Spans spans) {
    for (int64_t i = 0; i < spans.count; i++) {
        if (!VECTOR_PUSH(task, list, spans.items[i])) {
            return false;
        }
    }
    return true;
}

Spans spans_copy(Arena *arena, Spans spans) {
    Span *items = spans.count > 0 ? arena_take(arena, spans.count * sizeof *items) : NULL;
    if (!items) {
        return (Spans){0};
    }
    memcpy(items, spans.items, spans.count * sizeof *items);
    return (Spans){items, spans.count};
}

Spans spans_between(Arena *arena, int64_t low, int64_t high) {
    return spans_copy(arena, (Spans){&(Span){low, high}, low <= high});
}

Spans spans_complement(Arena *arena, Spans spans) {
    Span *items = arena_take(arena, (spans.count + 1) * sizeof *items);
    if (!items) {
        return (Spans){0};
    }
    int64_t count = 0;
    int64_t low = -ENDLESS;
    for (int64_t i = 0; i < spans.count; i++) {
        if (spans.items[i].low > low) {
            items[count++] = (Span){low, spans.items[i].low - 1};
        }
        if (spans.items[i].high == ENDLESS) {
            return (Spans){items, count};
        }
        low = spans.items[i].high + 1;
    }
    items[count++] = (Span){low, ENDLESS};
    return (Spans){items, count};
}

Spans spans_intersection(Arena *arena, Spans first, Spans second) {
    if (first.count == 0 || second.count == 0) {
        return (Spans){0};
    }
    Span *items = arena_take(arena, (first.count + second.count) * sizeof *items);
    int64_t count = 0;
    for (int64_t i = 0, j = 0; items && i < first.count && j < second.count;) {
        Span both = {larger(first.items[i].low, second.items[j].low),
                     smaller(first.items[i].high, second.items[j].high)};
        if (both.low <= both.high) {
            items[count++] = both;
        }
        if (first.items[i].high == both.high) {
            i++;
        } else {
            j++;
        }
    }
    return (Spans){items, count};
}

Spans spans_union(Arena *arena, Spans first, Spans second) {
    if (first.count == 0 || second.count == 0) {
        return first.count == 0 ? second : first;
    }
    return spans_complement(arena, spans_intersection(arena, spans_complement(arena, first),
                                                      spans_complement(arena, second)));
}

bool spans_equal(Spans first, Spans second) {
    return first.count == second.count &&
           (first.count == 0 || memcmp(first.items, second.items, first.count * sizeof(Span)) == 0);
}

bool spans_contain(Spans spans, int64_t number) {
    int64_t low = 0;
    int64_t high = spans.count;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (spans.items[middle].high < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < spans.count && spans.items[low].low <= number;
}

int64_t spans_size_up_to(Spans spans, int64_t last) {
    int64_t size = 0;
    for (int64_t i = 0; i < spans.count && spans.items[i].low <= last; i++) {
        size += smaller(spans.items[i].high, last) - spans.items[i].low + 1;
    }
    return size;
}
