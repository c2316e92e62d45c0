#include "positions/mutate.h"

#include "base/numbers.h"

typedef struct {
    Sampler *sampler;
    const Shape *shape;
    const Distance *hints;
} Mutation;

static int64_t shifted(Span span, int64_t code, int64_t shift) {
    int64_t sum = 0;
    return __builtin_add_overflow(code, shift, &sum) ? code : span_clamp(span, sum);
}

static bool mutate_item(const Mutation *mutation, Value item, Value *changed) {
    const Shape *shape = mutation->shape;
    Random *random = mutation->sampler->random;
    int64_t code = shape_code(shape, item);
    int64_t gap = larger(mutation->hints->gap, 1);
    int64_t sign = one_in(random, 2) ? 1 : -1;
    // Sums mean little for letters, unless a constraint hints at one.
    switch (shape->has_numbers || mutation->hints->gap > 1 ? random_between(random, 0, 7) : -1) {
    case 0:
        code = shifted(shape->codes, code, sign * random_between(random, 1, 3));
        break;
    case 1:
    case 2:
        code = shifted(shape->codes, code, sign * gap);
        break;
    case 3: // where the item is multiplied by something
        code =
            shifted(shape->codes, code,
                    sign * larger(gap >> random_between(random, 0, bit_length((uint64_t)gap)), 1));
        break;
    case 4: // where the gap is a nim-sum
        code = span_clamp(shape->codes, code ^ gap);
        break;
    case 5:
        code = span_clamp(shape->codes, 0);
        break;
    default:
        return sample_item(mutation->sampler, shape, shape->depth - 1, changed);
    }
    *changed = shape_item(shape, code);
    return true;
}

static int64_t pick_index(const Mutation *mutation, int level, int64_t length) {
    Random *random = mutation->sampler->random;
    int64_t hint = mutation->hints->index;
    if (level > 0 || hint < 0 || one_in(random, 4)) {
        return random_between(random, 0, length - 1);
    }
    int64_t offset = one_in(random, 2) ? 0 : random_between(random, -1, 2);
    return span_clamp((Span){0, length - 1}, hint + offset);
}

static bool swap_items(Arena *arena, Value list, int64_t first, int64_t second, Value *swapped) {
    const Value *items = list.list->items;
    return list_splice(arena, list, first, 1, &items[second], swapped) &&
           list_splice(arena, *swapped, second, 1, &items[first], swapped);
}

static bool reverse_items(Arena *arena, const List *list, Value *reversed) {
    Value *items = list_create(arena, list->length, reversed);
    for (int64_t i = 0; items && i < list->length; i++) {
        items[i] = list->items[list->length - 1 - i];
    }
    return items && task_charge(arena->task, list->length / 8);
}

static bool mutate_level(const Mutation *mutation, int level, Value value, Value *changed) {
    const Shape *shape = mutation->shape;
    if (level == shape->depth) {
        return mutate_item(mutation, value, changed);
    }
    Sampler *sampler = mutation->sampler;
    const List *list = value.list;
    if (list->length == 0) {
        *changed = value;
        return true;
    }
    int64_t at = pick_index(mutation, level, list->length);
    int64_t other = random_between(sampler->random, 0, list->length - 1);
    int64_t way = random_between(sampler->random, 0, 11);
    Value item = list->items[other];
    if (way == 0 && list->length > shape->lengths[level].low) {
        return list_splice(sampler->arena, value, at, 1, NULL, changed);
    }
    if (way == 1 && list->length < shape->lengths[level].high) {
        return sample_item(sampler, shape, level, &item) &&
               list_splice(sampler->arena, value, at + one_in(sampler->random, 2), 0, &item,
                           changed);
    }
    if (way == 4) {
        return reverse_items(sampler->arena, list, changed);
    }
    if (way == 2) {
        return swap_items(sampler->arena, value, at, other, changed);
    }
    return (way == 3 || mutate_level(mutation, level + 1, list->items[at], &item)) &&
           list_splice(sampler->arena, value, at, 1, &item, changed);
}

bool mutate_value(Sampler *sampler, const Shape *shape, const Distance *hints, Value value,
                  Value *changed) {
    return mutate_level(&(Mutation){sampler, shape, hints}, 0, value, changed);
}
