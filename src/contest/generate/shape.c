#include "contest/generate/shape.h"

#include "base/numbers.h"
#include "base/unicode.h"

enum { OPEN_INTEGER = 1000000000, OPEN_LENGTH = 1000, MOST_MEMBERS = 10000 };

int64_t span_clamp(Span span, int64_t code) {
    return larger(span.low, smaller(code, span.high));
}

// How far a span goes on both sides of its simplest code.
static uint64_t two_sided_reach(Span span) {
    uint64_t below = span_width((Span){span.low, span_clamp(span, 0)});
    uint64_t above = span_width(span) - below;
    return below < above ? below : above;
}

int64_t span_at_rank(Span span, uint64_t rank) {
    uint64_t simplest = (uint64_t)span_clamp(span, 0);
    uint64_t both = two_sided_reach(span);
    if (rank <= 2 * both) {
        return (int64_t)(rank % 2 ? simplest + (rank + 1) / 2 : simplest - rank / 2);
    }
    bool upwards = simplest + both != (uint64_t)span.high;
    return (int64_t)(upwards ? simplest + (rank - both) : simplest - (rank - both));
}

uint64_t span_rank(Span span, int64_t code) {
    int64_t simplest = span_clamp(span, 0);
    uint64_t both = two_sided_reach(span);
    uint64_t distance = span_width((Span){smaller(code, simplest), larger(code, simplest)});
    return distance <= both ? 2 * distance - (code > simplest) : both + distance;
}

Span span_near_simplest(Span span, int64_t reach) {
    int64_t simplest = span_clamp(span, 0);
    return (Span){
        span_width((Span){span.low, simplest}) > (uint64_t)reach ? simplest - reach : span.low,
        span_width((Span){simplest, span.high}) > (uint64_t)reach ? simplest + reach : span.high};
}

// Generated integers are the same in both widths, so an end past 2^62 on an exact machine is
// brought back within that.
static bool evaluate_end(Problem *problem, const Node *node, Shape *shape, int64_t *end) {
    Value value;
    if (!machine_evaluate(problem->machine, node, NULL, 0, &value)) {
        return false;
    }
    bool big = integer_is_big(machine_width(problem->machine), value);
    *end = !big                ? value.integer
           : value.integer < 0 ? 1 - SMALLEST_BIG_INTEGER
                               : SMALLEST_BIG_INTEGER - 1;
    shape->whole &= !big;
    return true;
}

static bool evaluate_span(Problem *problem, const Node *low, const Node *high, int64_t open_reach,
                          Shape *shape, Span *span) {
    *span = (Span){INT64_MIN, INT64_MAX};
    if ((low && !evaluate_end(problem, low, shape, &span->low)) ||
        (high && !evaluate_end(problem, high, shape, &span->high))) {
        return false;
    }
    if (span->low <= span->high) {
        Span near = span_near_simplest(*span, open_reach);
        *span = (Span){low ? span->low : near.low, high ? span->high : near.high};
    }
    shape->whole &= low && high;
    return true;
}

typedef struct {
    Arena *arena;
    Width width;
    const Type *type;
    VECTOR(Value) items;
} Members;

// Whether an item can be written as a token, or as part of one.
static bool fits_token(const Type *type, Value item) {
    if (type->kind != TYPE_STRING) {
        return true;
    }
    for (int64_t i = 0; i < item.list->length; i++) {
        if (unicode_is_space((uint32_t)item.list->items[i].integer)) {
            return false;
        }
    }
    return item.list->length > 0;
}

static Flow add_member(void *data, Value item) {
    Members *members = data;
    if (members->items.count == MOST_MEMBERS) {
        return FLOW_STOP;
    }
    Value copy;
    return flow_if(!fits_token(members->type, item) ||
                   (value_copy(members->arena, members->width, members->type, item, &copy) &&
                    VECTOR_PUSH(members->arena->task, &members->items, copy)));
}

static bool list_members(Problem *problem, const Node *node, const Type *type, Arena *arena,
                         Shape *shape) {
    Members members = {.arena = arena, .width = machine_width(problem->machine), .type = type};
    Value *frame = arena_allocate(arena, (size_t)problem->game->slot_count + 1, sizeof *frame);
    Flow flow =
        frame ? machine_walk_in(problem->machine, node, frame, add_member, &members) : FLOW_FAILED;
    Value *items = arena_allocate(arena, (size_t)members.items.count + 1, sizeof *items);
    // The items of a string are code points, where those of a list may be strings.
    bool letters = node->type->kind == TYPE_STRING && shape->depth > 0;
    for (int64_t i = 0; items && i < members.items.count; i++) {
        items[i] = letters ? members.items.items[i].list->items[0] : members.items.items[i];
    }
    shape->members = items;
    shape->member_type = letters ? &type_integer : type;
    shape->codes = (Span){0, members.items.count - 1};
    shape->whole &= flow == FLOW_CONTINUE;
    VECTOR_FREE(&members.items);
    return items && flow != FLOW_FAILED;
}

static bool evaluate_stepped_range(Problem *problem, const Node *node, Shape *shape) {
    int64_t stop = 0;
    if (!evaluate_end(problem, node->children[0], shape, &shape->origin) ||
        !evaluate_end(problem, node->children[1], shape, &stop) ||
        !evaluate_end(problem, node->children[2], shape, &shape->stride)) {
        return false;
    }
    Span covered = shape->stride > 0 ? (Span){shape->origin, stop} : (Span){stop, shape->origin};
    uint64_t last = shape->stride == 0 || covered.low >= covered.high
                        ? UINT64_MAX
                        : (span_width(covered) - 1) / magnitude(shape->stride);
    shape->codes = (Span){0, last > INT64_MAX ? -1 : (int64_t)last};
    return true;
}

static bool evaluate_items(Problem *problem, const Declaration *declaration, Arena *arena,
                           Shape *shape) {
    const Bounds *items = &declaration->domain.items;
    const Node *members = items->members;
    if (!members || members->kind == NODE_RANGE) {
        return evaluate_span(problem, members ? members->children[0] : items->low,
                             members ? members->children[1] : items->high, OPEN_INTEGER, shape,
                             &shape->codes);
    }
    if (members->kind == NODE_BUILTIN && members->builtin == BUILTIN_STEPPED_RANGE) {
        return evaluate_stepped_range(problem, members, shape);
    }
    const Type *type = declaration->variable.type;
    for (int level = 0; level < shape->depth && type->kind == TYPE_LIST; level++) {
        type = type->items[0];
    }
    return list_members(problem, members, type, arena, shape);
}

static bool evaluate_lengths(Problem *problem, const Declaration *declaration, Shape *shape) {
    for (int level = 0; level < shape->depth; level++) {
        const Bounds *bounds = &declaration->domain.lengths[level];
        Span *length = &shape->lengths[level];
        if (!evaluate_span(problem, bounds->low, bounds->high, OPEN_LENGTH, shape, length)) {
            return false;
        }
        // Only a fixed length can be 0, since input has no way to show an empty token or line.
        bool fixed = bounds->low && bounds->low == bounds->high;
        shape->whole &= fixed || length->low > 0;
        length->low = larger(length->low, fixed ? 0 : 1);
        shape->empty |= length->low > length->high;
    }
    return true;
}

bool shape_of(Problem *problem, const Declaration *declaration, Arena *arena, Shape *shape) {
    *shape = (Shape){.whole = true, .depth = declaration->domain.depth, .stride = 1};
    if (shape->depth > MOST_LEVELS) {
        return task_invalid(problem->task, declaration->place,
                            "input cannot be generated for lists nested more than %d deep",
                            MOST_LEVELS);
    }
    ArenaMark mark = arena_mark(machine_scratch(problem->machine));
    bool evaluated = evaluate_lengths(problem, declaration, shape) &&
                     evaluate_items(problem, declaration, arena, shape);
    arena_release(machine_scratch(problem->machine), mark);
    if (shape->codes.low > shape->codes.high) {
        // A list with no items is still fine, as for the edges of a graph with no vertices.
        shape->empty |= shape->depth == 0 || shape->lengths[0].high > 0;
        shape->codes = (Span){0, 0};
    }
    return evaluated;
}

Value shape_item(const Shape *shape, int64_t code) {
    return shape->members ? shape->members[code]
                          : integer_value((int64_t)((uint64_t)shape->origin +
                                                    (uint64_t)code * (uint64_t)shape->stride));
}

int64_t shape_code(const Shape *shape, Value item) {
    if (!shape->members && shape->origin == 0 && shape->stride == 1) {
        return item.integer;
    }
    if (!shape->members) {
        Span between = {smaller(item.integer, shape->origin), larger(item.integer, shape->origin)};
        return (int64_t)(span_width(between) / magnitude(shape->stride));
    }
    int64_t code = 0;
    while (code < shape->codes.high &&
           value_compare(WIDTH_64, shape->member_type, shape->members[code], item) != 0) {
        code++;
    }
    return code;
}

static bool flatten(Task *task, const Shape *shape, int level, Value value, Integers *codes) {
    if (level == shape->depth) {
        return task_charge(task, 1) && VECTOR_PUSH(task, codes, shape_code(shape, value));
    }
    for (int64_t i = 0; i < value.list->length; i++) {
        if (!flatten(task, shape, level + 1, value.list->items[i], codes)) {
            return false;
        }
    }
    return true;
}

bool shape_flatten(Task *task, const Shape *shape, Value value, Integers *codes) {
    return flatten(task, shape, 0, value, codes);
}

static bool refill(Arena *arena, const Shape *shape, int level, Value model, const int64_t **codes,
                   Value *value) {
    if (level == shape->depth) {
        *value = shape_item(shape, span_clamp(shape->codes, *(*codes)++));
        return true;
    }
    Value *items = list_create(arena, model.list->length, value);
    for (int64_t i = 0; items && i < model.list->length; i++) {
        if (!refill(arena, shape, level + 1, model.list->items[i], codes, &items[i])) {
            return false;
        }
    }
    return items != NULL;
}

bool shape_refill(Arena *arena, const Shape *shape, Value model, const int64_t *codes,
                  Value *value) {
    return refill(arena, shape, 0, model, &codes, value);
}

bool list_splice(Arena *arena, Value list, int64_t at, int64_t removed, const Value *inserted,
                 Value *spliced) {
    const List *old = list.list;
    int64_t added = inserted != NULL;
    Value *items = list_create(arena, old->length - removed + added, spliced);
    if (!items) {
        return false;
    }
    for (int64_t i = 0; i < at; i++) {
        items[i] = old->items[i];
    }
    if (inserted) {
        items[at] = *inserted;
    }
    for (int64_t i = at + removed; i < old->length; i++) {
        items[i - removed + added] = old->items[i];
    }
    return task_charge(arena->task, 1 + old->length / 8);
}
