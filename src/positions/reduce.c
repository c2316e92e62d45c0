#include "positions/reduce.h"

#include "base/numbers.h"

enum {
    MOST_BLOCKS = 64,        // tried at one size in one pass
    MOST_LOWERED_ITEMS = 64, // longer lists are only changed as a whole
    SIMPLEST_NUMBERS = 32,   // are all tried, since failures need not be monotonic
    SIMPLEST_ITEMS = 3,
    NEIGHBOURS = 3,
};

// Copies a value with a block taken out of the list at a path, which has `level` indexes.
static bool without_block(Arena *arena, Value value, const int64_t *path, int level, Span block,
                          Value *shorter) {
    if (level == 0) {
        return list_splice(arena, value, block.low, block.high - block.low + 1, NULL, shorter);
    }
    Value item;
    return without_block(arena, value.list->items[path[0]], path + 1, level - 1, block, &item) &&
           list_splice(arena, value, path[0], 1, &item, shorter);
}

// Takes blocks of up to `most` items out of the list at a path, the largest first. An integer that
// is the length of other lists is lowered instead, and the block is taken out of those.
static Flow remove_blocks(Target *target, const int64_t *path, int level, int64_t length,
                          int64_t most) {
    Flow flow = FLOW_CONTINUE;
    for (int64_t size = most; size > 0 && flow == FLOW_CONTINUE; size = size == 3 ? 2 : size / 2) {
        int64_t stride = size == 2 ? 1 : size; // a parity may need pairs, which can start anywhere
        for (int64_t i = 0; i < MOST_BLOCKS && i * stride < length && flow == FLOW_CONTINUE; i++) {
            int64_t first = larger(length - size - i * stride, 0);
            ArenaMark mark = arena_mark(target->scratch);
            Value shorter = integer_value(length - size * target->shape.stride);
            flow = target->shape.depth == 0 ||
                           without_block(target->scratch, target->value, path, level,
                                         (Span){first, first + size - 1}, &shorter)
                       ? target->offer(target->data, shorter, first)
                       : FLOW_FAILED;
            arena_release(target->scratch, mark);
        }
    }
    return flow;
}

static Flow shorten(Target *target, Value value, int64_t *path, int level) {
    const Shape *shape = &target->shape;
    if (level == shape->depth) {
        return level == 0 && target->is_length && !shape->members
                   ? remove_blocks(target, path, 0, value.integer,
                                   target->codes.items[0] - shape->codes.low)
                   : FLOW_CONTINUE;
    }
    int64_t length = value.list->length;
    Flow flow = remove_blocks(target, path, level, length, length - shape->lengths[level].low);
    for (int64_t i = 0; i < smaller(length, MOST_BLOCKS) && flow == FLOW_CONTINUE; i++) {
        path[level] = i;
        flow = shorten(target, value.list->items[i], path, level + 1);
    }
    return flow;
}

// A change of one item, of all that equal it, of all, or of the places of two.
typedef struct {
    enum { CHANGE_ONE, CHANGE_EQUAL, CHANGE_SUBTRACT, CHANGE_SHIFT, CHANGE_SWAP } kind;
    int64_t index;
    uint64_t amount; // the new rank, what to subtract, the bits to shift by, or the other index
} Change;

static Flow try_change(Target *target, Change change) {
    Arena *scratch = target->scratch;
    ArenaMark mark = arena_mark(scratch);
    Span span = target->shape.codes;
    const int64_t *old = target->codes.items;
    int64_t *codes = arena_copy(scratch, old, (size_t)target->codes.count * sizeof *codes);
    for (int64_t i = 0; codes && i < target->codes.count; i++) {
        uint64_t rank = span_rank(span, old[i]);
        if (change.kind == CHANGE_SWAP) {
            int64_t other = (int64_t)change.amount;
            codes[i] = old[i == change.index ? other : i == other ? change.index : i];
        } else if (change.kind == CHANGE_SHIFT) {
            codes[i] = old[i] / (INT64_C(1) << change.amount);
        } else if (change.kind == CHANGE_SUBTRACT) {
            codes[i] = span_at_rank(span, rank > change.amount ? rank - change.amount : 0);
        } else if (change.kind == CHANGE_ONE ? i == change.index : old[i] == old[change.index]) {
            codes[i] = span_at_rank(span, change.amount);
        }
    }
    Value value;
    Flow flow = codes && shape_refill(scratch, &target->shape, target->value, codes, &value)
                    ? target->offer(target->data, value, INT64_MAX)
                    : FLOW_FAILED;
    arena_release(scratch, mark);
    return flow;
}

static Flow lower_item(Target *target, Change change) {
    uint64_t rank = span_rank(target->shape.codes, target->codes.items[change.index]);
    bool alone = target->shape.depth == 0;
    uint64_t simplest = alone ? SIMPLEST_NUMBERS : SIMPLEST_ITEMS;
    Flow flow = FLOW_CONTINUE;
    for (change.amount = 0;
         change.amount < rank && change.amount < simplest && flow == FLOW_CONTINUE;
         change.amount++) {
        flow = try_change(target, change);
    }
    // A failure that needs a large number mostly needs it to pass a power of two.
    for (int bits = 6; alone && bits < bit_length(rank) && flow == FLOW_CONTINUE; bits++) {
        int64_t power = span_clamp(target->shape.codes, INT64_C(1) << smaller(bits, 62));
        change.amount = span_rank(target->shape.codes, power);
        flow = try_change(target, change);
    }
    for (uint64_t step = rank / 2; step > 0 && flow == FLOW_CONTINUE; step /= 2) {
        for (uint64_t i = 0;
             i < (alone ? NEIGHBOURS : 1) && step + i < rank && flow == FLOW_CONTINUE; i++) {
            change.amount = rank - step - i;
            flow = try_change(target, change);
        }
    }
    return flow;
}

// Changing all items alike often keeps what makes a case fail: equal items, or a nim-sum of 0.
static Flow lower_all(Target *target) {
    uint64_t highest = 0;
    for (int64_t i = 0; i < target->codes.count; i++) {
        uint64_t rank = span_rank(target->shape.codes, target->codes.items[i]);
        highest = rank > highest ? rank : highest;
    }
    Flow flow = FLOW_CONTINUE;
    for (int bits = (int)smaller(bit_length(highest), 62); bits > 0 && flow == FLOW_CONTINUE;
         bits /= 2) {
        flow = try_change(target, (Change){CHANGE_SHIFT, 0, (uint64_t)bits});
    }
    for (int bits = bit_length(highest) - 1; bits >= 0 && flow == FLOW_CONTINUE; bits--) {
        flow = try_change(target, (Change){CHANGE_SUBTRACT, 0, UINT64_C(1) << bits});
    }
    return flow;
}

// Swaps an item with a simpler one after it, so that what is left is as near to sorted as it can
// be.
static Flow bring_forward(Target *target, int64_t index) {
    int64_t *codes = target->codes.items;
    Flow flow = FLOW_CONTINUE;
    for (int64_t other = target->codes.count - 1; other > index && flow == FLOW_CONTINUE; other--) {
        if (span_rank(target->shape.codes, codes[other]) <
            span_rank(target->shape.codes, codes[index])) {
            flow = try_change(target, (Change){CHANGE_SWAP, index, (uint64_t)other});
        }
    }
    return flow;
}

int64_t reduction_count(const Target *target) {
    return 2 + (target->codes.count <= MOST_LOWERED_ITEMS ? 3 * target->codes.count : 0);
}

// After the two for the whole, each item has two that lower it. The swaps come last.
Flow reduction_offer(Target *target, int64_t number) {
    if (number == REDUCTION_SHORTENING) {
        return shorten(target, target->value, (int64_t[MOST_LEVELS]){0}, 0);
    }
    if (number == 1) {
        return target->shape.depth > 0 ? lower_all(target) : FLOW_CONTINUE;
    }
    int64_t index = number / 2 - 1;
    return index < target->codes.count
               ? lower_item(target, (Change){number % 2 ? CHANGE_ONE : CHANGE_EQUAL, index, 0})
               : bring_forward(target, number - 2 - 2 * target->codes.count);
}
