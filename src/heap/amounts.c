// Lists the amounts of a shape's families, by running their rules on one large heap.
#include <math.h>

#include "base/numbers.h"
#include "heap/state.h"

typedef struct {
    Task *task;
    int64_t heap;
    SpanList amounts;
} Listing;

static Flow list_amount(void *data, const Move *move) {
    Listing *listing = data;
    int64_t amount = listing->heap - move->parts[0].integer;
    return flow_if(amount == listing->heap ||
                   VECTOR_PUSH(listing->task, &listing->amounts, (Span){amount, amount}));
}

bool amounts_complete(const Heap *heap) {
    Spans fixed = heap->shape.takes[1];
    int64_t needed = spans_are_endless(fixed) ? spans_last_change(fixed) : ENDLESS;
    for (int64_t i = 0; i < heap->shape.family_count; i++) {
        if (smaller(heap->shape.families[i].high, needed) >= heap->listed_below) {
            return false;
        }
    }
    return true;
}

bool amounts_list(Heap *heap, int64_t count) {
    if (count <= heap->listed_below || amounts_complete(heap)) {
        return true;
    }
    const Shape *shape = &heap->shape;
    Listing listing = {.task = heap->task, .heap = count};
    bool listed = span_list_add_all(heap->task, &listing.amounts, shape->takes[1]);
    for (int64_t i = 0; listed && i < shape->family_count; i++) {
        const MoveRule *rule = shape->families[i].rule;
        if (i == 0 || rule != shape->families[i - 1].rule) {
            listed = machine_rule_moves(heap->machine, rule, &(Value){.integer = count}, 0,
                                        list_amount, &listing) == FLOW_CONTINUE;
        }
    }
    if (!listed) {
        heap->rules_failed = task_is_invalid(heap->task);
        VECTOR_FREE(&listing.amounts);
        return false;
    }
    VECTOR_FREE(&heap->listed_amounts);
    heap->listed_amounts = listing.amounts;
    heap->listed.takes[0] = heap->listed.takes[1] = spans_from_list(&heap->listed_amounts);
    heap->listed_below = count;
    return true;
}

static double family_size(const Family *family, int64_t count) {
    double last = (double)smaller(count, family->high) + 2;
    switch (family->kind) {
    case FAMILY_POWERS:
    case FAMILY_FIBONACCIS:
        return 2 * log(last);
    case FAMILY_SQUARES:
        return sqrt(last);
    default:
        return last / log(last);
    }
}

void amounts_estimate(const Heap *heap, int64_t count, double *amounts, double *ranges) {
    Spans listed = heap->listed.takes[1];
    *amounts = (double)spans_size_up_to(listed, count);
    *ranges = 0;
    for (int64_t i = 0; i < listed.count && listed.items[i].low < count; i++) {
        ++*ranges;
    }
    if (count <= heap->listed_below || amounts_complete(heap)) {
        return;
    }
    for (int64_t i = 0; i < heap->shape.family_count; i++) {
        const Family *family = &heap->shape.families[i];
        double more = family_size(family, count) - family_size(family, heap->listed_below);
        *amounts += more;
        *ranges += more;
    }
}

double amounts_listing_cost(const Heap *heap, int64_t count) {
    double passes = 0;
    for (int64_t i = 0; i < heap->shape.family_count && count > heap->listed_below; i++) {
        const Family *family = &heap->shape.families[i];
        passes += family->kind == FAMILY_INTEGERS ? (double)smaller(count, family->high)
                                                  : family_size(family, count);
    }
    return amounts_complete(heap) ? 0 : passes * 1e-7;
}
