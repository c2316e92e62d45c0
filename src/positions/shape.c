#include "positions/shape.h"

#include <stdlib.h>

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

typedef struct {
    Machine *machine;
    Value *frame;
    bool is_input;
    Arena *arena;
    Shape *shape;
    VECTOR(Value) members;
} Builder;

// Generated integers are the same in both widths, so an end past 2^62 is brought back within that.
// `side` is -1 for a lower end and 1 for an upper one; any other number must be small.
static bool evaluate_end(Builder *builder, Machine *machine, const Node *node, int side,
                         int64_t *end) {
    Task *task = machine_task(machine);
    Value value;
    if (!machine_evaluate_in(machine, node, builder->frame, &value)) {
        if (task->error.failure != FAILURE_OVERFLOW || machine_width(machine) == WIDTH_EXACT ||
            node_uses_kind(node, VARIABLE_STATE)) {
            return false;
        }
        task_clear(task);
        Machine *exact = machine_copy(machine, WIDTH_EXACT);
        bool evaluated = exact && evaluate_end(builder, exact, node, side, end);
        machine_destroy(exact);
        return evaluated;
    }
    bool big = integer_is_big(machine_width(machine), value);
    *end = big ? side * (SMALLEST_BIG_INTEGER - 1) : value.integer;
    builder->shape->whole &= !big;
    return !big || (value.integer > 0 ? 1 : -1) == side ||
           task_fail(task, FAILURE_OVERFLOW, node->place, "this domain lies beyond 64 bits");
}

static bool evaluate_span(Builder *builder, const Node *low, const Node *high, int64_t open_reach,
                          Span *span) {
    *span = (Span){INT64_MIN, INT64_MAX};
    if ((low && !evaluate_end(builder, builder->machine, low, -1, &span->low)) ||
        (high && !evaluate_end(builder, builder->machine, high, 1, &span->high))) {
        return false;
    }
    if (builder->is_input && span->low <= span->high) {
        Span near = span_near_simplest(*span, open_reach);
        *span = (Span){low ? span->low : near.low, high ? span->high : near.high};
        builder->shape->whole &= low && high;
    }
    return true;
}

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
    Builder *builder = data;
    const Type *type = builder->shape->member_type;
    if (builder->is_input && builder->members.count == MOST_MEMBERS) {
        return FLOW_STOP;
    }
    return flow_if(
        (builder->is_input && !fits_token(type, item)) ||
        (value_copy(builder->arena, machine_width(builder->machine), type, item, &item) &&
         VECTOR_PUSH(builder->arena->task, &builder->members, item)));
}

static int compare_numbers(const void *first, const void *second) {
    return value_compare(WIDTH_64, &type_integer, *(const Value *)first, *(const Value *)second);
}

static bool list_members(Builder *builder, const Node *node, const Type *type) {
    Shape *shape = builder->shape;
    shape->member_type = type;
    shape->has_numbers = type_is_number(type);
    Flow flow = machine_walk_in(builder->machine, node, builder->frame, add_member, builder);
    Value *found = builder->members.items;
    if (shape->has_numbers && found) {
        qsort(found, (size_t)builder->members.count, sizeof *found, compare_numbers);
    }
    // The items of a string are code points, where those of a list may be strings.
    bool letters = node->type->kind == TYPE_STRING && shape->depth > 0;
    Value *items =
        arena_allocate(builder->arena, (size_t)builder->members.count + 1, sizeof *items);
    int64_t count = 0;
    for (int64_t i = 0; items && found && i < builder->members.count; i++) {
        if (!shape->has_numbers || i == 0 || found[i].integer != found[i - 1].integer) {
            items[count++] = letters ? found[i].list->items[0] : found[i];
        }
    }
    shape->members = items;
    shape->member_type = letters ? &type_integer : type;
    shape->codes = (Span){0, count - 1};
    shape->whole &= flow == FLOW_CONTINUE;
    VECTOR_FREE(&builder->members);
    return items && flow != FLOW_FAILED;
}

static bool evaluate_stepped_range(Builder *builder, const Node *node) {
    Shape *shape = builder->shape;
    int64_t stop = 0;
    if (!evaluate_end(builder, builder->machine, node->children[0], 0, &shape->origin) ||
        !evaluate_end(builder, builder->machine, node->children[1], 1, &stop) ||
        !evaluate_end(builder, builder->machine, node->children[2], 0, &shape->stride)) {
        return false;
    }
    Span covered = shape->stride > 0 ? (Span){shape->origin, stop} : (Span){stop, shape->origin};
    uint64_t last = shape->stride == 0 || covered.low >= covered.high
                        ? UINT64_MAX
                        : (span_width(covered) - 1) / magnitude(shape->stride);
    shape->codes = (Span){0, last > INT64_MAX ? -1 : (int64_t)last};
    if (shape->stride < 0) {
        shape->origin = shape_item(shape, shape->codes.high).integer;
        shape->stride = (int64_t)magnitude(shape->stride);
    }
    return true;
}

static bool evaluate_items(Builder *builder, const Declaration *declaration) {
    const Bounds *items = &declaration->domain.items;
    const Node *members = items->members;
    if (!members || members->kind == NODE_RANGE) {
        return evaluate_span(builder, members ? members->children[0] : items->low,
                             members ? members->children[1] : items->high, OPEN_INTEGER,
                             &builder->shape->codes);
    }
    if (members->kind == NODE_BUILTIN && members->builtin == BUILTIN_STEPPED_RANGE) {
        return evaluate_stepped_range(builder, members);
    }
    const Type *type = declaration->variable.type;
    for (int level = 0; level < declaration->domain.depth && type->kind == TYPE_LIST; level++) {
        type = type->items[0];
    }
    return list_members(builder, members, type);
}

// A level that has no values, such as the edges of a graph with no vertices, leaves only the empty
// list at the level above.
static bool evaluate_lengths(Builder *builder, const Domain *domain) {
    Shape *shape = builder->shape;
    for (int level = shape->depth - 1; level >= 0; level--) {
        const Bounds *bounds = &domain->lengths[level];
        Span *length = &shape->lengths[level];
        if (!evaluate_span(builder, bounds->low, bounds->high, OPEN_LENGTH, length)) {
            return false;
        }
        // Input has no way to show an empty token or line, unless the length is fixed.
        bool may_be_empty = !builder->is_input || (bounds->low && bounds->low == bounds->high);
        shape->whole &= may_be_empty || length->low > 0;
        *length = (Span){larger(length->low, may_be_empty ? 0 : 1),
                         shape->empty ? smaller(length->high, 0) : length->high};
        shape->empty = length->low > length->high;
    }
    return true;
}

bool shape_of(Machine *machine, const Declaration *declaration, Value *frame, bool is_input,
              Arena *arena, Shape *shape) {
    *shape = (Shape){
        .whole = true, .depth = declaration->domain.depth, .has_numbers = true, .stride = 1};
    if (shape->depth > MOST_LEVELS) {
        return task_fail(arena->task, is_input ? FAILURE_INVALID : FAILURE_LIMIT,
                         declaration->place, "lists nested more than %d deep cannot be generated",
                         MOST_LEVELS);
    }
    Builder builder = {machine, frame, is_input, arena, shape, .members = {0}};
    ArenaMark mark = arena_mark(machine_scratch(machine));
    bool evaluated = evaluate_items(&builder, declaration);
    shape->empty = shape->codes.low > shape->codes.high;
    shape->codes = shape->empty ? (Span){0, 0} : shape->codes;
    evaluated = evaluated && evaluate_lengths(&builder, &declaration->domain);
    arena_release(machine_scratch(machine), mark);
    return evaluated;
}

Value shape_item(const Shape *shape, int64_t code) {
    return shape->members ? shape->members[code]
                          : integer_value((int64_t)((uint64_t)shape->origin +
                                                    (uint64_t)code * (uint64_t)shape->stride));
}

static bool items_are_codes(const Shape *shape) {
    return !shape->members && shape->origin == 0 && shape->stride == 1;
}

int64_t shape_code(const Shape *shape, Value item) {
    if (items_are_codes(shape)) {
        return span_clamp(shape->codes, item.integer);
    }
    int64_t code = 0;
    for (int64_t last = shape->codes.high; code < last;) {
        int64_t next = shape->has_numbers ? code + (last - code) / 2 : code;
        bool passed = shape->has_numbers ? shape_item(shape, next).integer < item.integer
                                         : value_compare(WIDTH_64, shape->member_type,
                                                         shape->members[next], item) != 0;
        code = passed ? next + 1 : code;
        last = passed ? last : next;
    }
    return code;
}

static bool flatten(Task *task, const Shape *shape, int level, Value value, Integers *codes) {
    if (level == shape->depth) {
        int64_t code = items_are_codes(shape) ? value.integer : shape_code(shape, value);
        return task_charge(task, 1) && VECTOR_PUSH(task, codes, code);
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
