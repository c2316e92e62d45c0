#include "positions/refit.h"

#include "base/numbers.h"
#include "positions/random_position.h"

enum { MOST_REPAIRS = 40 };

static Flow fit_lengths(Arena *arena, const Shape *shape, int level, int64_t cut, Value value,
                        Value *fitted) {
    *fitted = value;
    if (level == shape->depth) {
        return FLOW_CONTINUE;
    }
    Span lengths = shape->lengths[level];
    if (value.list->length < lengths.low) {
        return FLOW_STOP;
    }
    int64_t kept = smaller(value.list->length, lengths.high);
    int64_t excess = value.list->length - kept;
    Value *items = list_create(arena, kept, fitted);
    Flow flow = flow_if(items != NULL);
    for (int64_t i = 0; i < kept && flow == FLOW_CONTINUE; i++) {
        Value item = value.list->items[i < cut ? i : i + excess];
        flow = fit_lengths(arena, shape, level + 1, cut, item, &items[i]);
    }
    return flow;
}

// Lowers the largest codes into the gaps below them, so that equal and unequal ones stay so. A
// permutation that has lost an item thus becomes a shorter one, and likewise a tree.
static bool close_gaps(Arena *arena, Span span, Integers *codes) {
    int64_t *sorted = arena_copy(arena, codes->items, (size_t)codes->count * sizeof *sorted);
    int64_t *lowered = arena_allocate(arena, (size_t)codes->count + 1, sizeof *lowered);
    if (!sorted || !lowered) {
        return false;
    }
    sort_integers(sorted, codes->count);
    Shape by_order = {
        .codes = {0, codes->count - 1}, .has_numbers = true, .members = (const Value *)sorted};
    for (int64_t i = codes->count - 1; i >= 0; i--) {
        bool last = i == codes->count - 1;
        int64_t most = last ? span.high : lowered[i + 1];
        most -= !last && sorted[i] != sorted[i + 1] && most > span.low;
        lowered[i] = smaller(sorted[i], most);
    }
    for (int64_t i = 0; i < codes->count; i++) {
        codes->items[i] = lowered[shape_code(&by_order, integer_value(codes->items[i]))];
    }
    return true;
}

static Flow fit_value(Draft *draft, const Shape *shape, int64_t cut, Value value, Value *fitted) {
    Arena *arena = &draft->arena;
    Flow flow = shape->empty ? FLOW_STOP : fit_lengths(arena, shape, 0, cut, value, fitted);
    if (flow != FLOW_CONTINUE) {
        return flow;
    }
    Integers codes = {0};
    flow = flow_if(shape_flatten(arena->task, shape, *fitted, &codes) &&
                   (codes.count == 0 || close_gaps(arena, shape->codes, &codes)) &&
                   shape_refill(arena, shape, *fitted, codes.items, fitted));
    VECTOR_FREE(&codes);
    return flow;
}

Flow refit(Draft *draft, const Value *values, int changed, int64_t cut) {
    Flow flow = FLOW_CONTINUE;
    draft->sampler.scale = (Scale){.length = 1, .magnitude = 1};
    for (int i = 0; i < draft->count && flow == FLOW_CONTINUE; i++) {
        Value value = values[i];
        if (draft->variables[i].is_free) {
            const Shape *shape = draft_shape(draft, i);
            flow = !shape        ? FLOW_FAILED
                   : i < changed ? FLOW_CONTINUE
                                 : fit_value(draft, shape, cut, value, &value);
            flow = flow == FLOW_CONTINUE ? flow_if(draft_set(draft, i, value)) : flow;
        }
        flow = flow == FLOW_CONTINUE ? draft_repair(draft, i, MOST_REPAIRS) : flow;
    }
    return flow;
}
