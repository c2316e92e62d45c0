#include "contest/generate/enumerate.h"

enum { LONGEST_QUEUE = 1 << 20, MOST_REJECTED = 20000, MOST_CHOICES = 4096 };

static bool choose(Enumeration *enumeration, Span span, int64_t *code) {
    Task *task = enumeration->draft->problem->task;
    int64_t place = enumeration->room.count;
    uint64_t rank =
        place < enumeration->ranks.count ? (uint64_t)enumeration->ranks.items[place] : 0;
    *code = span_at_rank(span, rank);
    return task_charge(task, 2) && VECTOR_PUSH(task, &enumeration->room, rank < span_width(span));
}

static Flow choose_value(Enumeration *enumeration, const Shape *shape, int level, Value *value) {
    int64_t code = 0;
    if (!choose(enumeration, level < shape->depth ? shape->lengths[level] : shape->codes, &code)) {
        return FLOW_FAILED;
    }
    if (level == shape->depth) {
        *value = shape_item(shape, code);
        return FLOW_CONTINUE;
    }
    if (code > MOST_CHOICES - enumeration->room.count) {
        enumeration->partial = true;
        return FLOW_STOP;
    }
    Value *items = list_create(enumeration->draft->sampler.arena, code, value);
    Flow flow = flow_if(items != NULL);
    for (int64_t i = 0; i < code && flow == FLOW_CONTINUE; i++) {
        flow = choose_value(enumeration, shape, level + 1, &items[i]);
    }
    return flow;
}

static Flow choose_variable(Enumeration *enumeration, int variable) {
    Draft *draft = enumeration->draft;
    if (draft->format->roles[variable].pinned) {
        return flow_if(draft_keep(draft, variable));
    }
    const Shape *shape = draft_shape(draft, variable);
    if (!shape) {
        return FLOW_FAILED;
    }
    enumeration->partial |= !shape->whole;
    Value value;
    Flow flow = shape->empty ? FLOW_STOP : choose_value(enumeration, shape, 0, &value);
    return flow == FLOW_CONTINUE ? flow_if(draft_set(draft, variable, value)) : flow;
}

// The first series has no choice above 0, and stands at index 0.
static bool load_ranks(Enumeration *enumeration, int64_t index) {
    const Series *queue = enumeration->queue.items;
    Task *task = enumeration->draft->problem->task;
    Integers *ranks = &enumeration->ranks;
    ranks->count = 0;
    while (ranks->count <= queue[index].place) {
        if (!VECTOR_PUSH(task, ranks, 0)) {
            return false;
        }
    }
    for (; index > 0; index = queue[index].parent) {
        ranks->items[queue[index].place]++;
    }
    return true;
}

static bool add_children(Enumeration *enumeration, int64_t index) {
    Task *task = enumeration->draft->problem->task;
    for (int64_t place = enumeration->queue.items[index].place; place < enumeration->room.count;
         place++) {
        bool full = enumeration->queue.count == LONGEST_QUEUE;
        enumeration->partial |= full;
        if (!full && enumeration->room.items[place] &&
            !VECTOR_PUSH(task, &enumeration->queue, (Series){(int32_t)index, (int32_t)place})) {
            return false;
        }
    }
    return true;
}

// A series ends where a requirement fails, so no time goes into the choices after that.
static Flow build_next(Enumeration *enumeration) {
    Draft *draft = enumeration->draft;
    int64_t index = enumeration->next++;
    enumeration->room.count = 0;
    Flow flow = flow_if(load_ranks(enumeration, index));
    for (int i = 0; i < draft->format->variable_count && flow == FLOW_CONTINUE; i++) {
        flow = choose_variable(enumeration, i);
        flow = flow == FLOW_CONTINUE ? draft_test(draft, i) : flow;
    }
    enumeration->partial |= flow == FLOW_FAILED;
    return add_children(enumeration, index) ? flow : FLOW_FAILED;
}

Flow enumeration_next(Enumeration *enumeration) {
    Arena *arena = enumeration->draft->sampler.arena;
    if (enumeration->queue.count == 0 &&
        !VECTOR_PUSH(arena->task, &enumeration->queue, (Series){0, 0})) {
        return FLOW_FAILED;
    }
    Flow flow = FLOW_STOP;
    for (int i = 0; i < MOST_REJECTED && flow == FLOW_STOP; i++) {
        if (enumeration->next == enumeration->queue.count) {
            break;
        }
        ArenaMark mark = arena_mark(arena);
        flow = build_next(enumeration);
        if (flow == FLOW_STOP) {
            arena_release(arena, mark);
        }
    }
    return flow;
}

bool enumeration_is_complete(const Enumeration *enumeration) {
    return !enumeration->partial && enumeration->next > 0 &&
           enumeration->next == enumeration->queue.count;
}

void enumeration_free(Enumeration *enumeration) {
    VECTOR_FREE(&enumeration->queue);
    VECTOR_FREE(&enumeration->ranks);
    VECTOR_FREE(&enumeration->room);
}
