// Sets of integers, held as ascending ranges with gaps between them.
#pragma once

#include "base/arena.h"
#include "base/memory.h"

// As `high`, and negated as `low`, an open end.
#define ENDLESS INT64_MAX

typedef struct {
    int64_t low;
    int64_t high; // included
} Span;

typedef struct {
    const Span *items;
    int64_t count;
} Spans;

// Ranges in any order, which may overlap.
typedef VECTOR(Span) SpanList;

// Sorts and joins the ranges in place. The result lasts until the list changes.
Spans spans_from_list(SpanList *list);

bool span_list_add_all(Task *task, SpanList *list, Spans spans);

// When memory runs out these give the empty set, and the failure is in the arena's task.
Spans spans_between(Arena *arena, int64_t low, int64_t high);
Spans spans_copy(Arena *arena, Spans spans);
Spans spans_complement(Arena *arena, Spans spans);
Spans spans_intersection(Arena *arena, Spans first, Spans second);
Spans spans_union(Arena *arena, Spans first, Spans second);

bool spans_equal(Spans first, Spans second);
bool spans_contain(Spans spans, int64_t number);

// How many members are at most `last`, in a set with a least member.
int64_t spans_size_up_to(Spans spans, int64_t last);

static inline bool spans_are_endless(Spans spans) {
    return spans.count > 0 && spans.items[spans.count - 1].high == ENDLESS;
}

// The number above which the set no longer changes: its largest member, or the largest that an
// endless set lacks. It is 0 for the empty set.
static inline int64_t spans_last_change(Spans spans) {
    if (spans.count == 0) {
        return 0;
    }
    Span last = spans.items[spans.count - 1];
    return last.high == ENDLESS ? last.low - 1 : last.high;
}
