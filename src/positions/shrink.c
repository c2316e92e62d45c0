#include "positions/shrink.h"

#include "base/effort.h"
#include "positions/reduce.h"
#include "positions/refit.h"

typedef struct {
    Draft *draft;
    const Value *best;
    int variable; // the one being reduced
    ShrinkJudge judge;
    void *data;
} Shrinker;

// Drafts are ordered by their number of items, then by the sum of the items' ranks, and then by the
// ranks in turn. That order has no endless descent, so shrinking ends.
static bool list_ranks(Draft *draft, const Value *values, Integers *ranks) {
    bool listed = draft_load(draft, values);
    for (int i = 0; listed && i < draft->count; i++) {
        listed = !draft->variables[i].is_free ||
                 shape_flatten(draft->task, &draft->variables[i].shape, values[i], ranks);
    }
    for (int64_t i = 0; listed && i < ranks->count; i++) {
        ranks->items[i] = (int64_t)span_rank((Span){INT64_MIN, INT64_MAX}, ranks->items[i]);
    }
    return listed;
}

static bool comes_before(const Integers *first, const Integers *second) {
    if (first->count != second->count) {
        return first->count < second->count;
    }
    double excess = 0;
    double first_difference = 0;
    for (int64_t i = 0; i < first->count; i++) {
        uint64_t one = (uint64_t)first->items[i];
        uint64_t other = (uint64_t)second->items[i];
        double difference = one > other ? (double)(one - other) : -(double)(other - one);
        excess += difference;
        first_difference = first_difference != 0 ? first_difference : difference;
    }
    return excess != 0 ? excess < 0 : first_difference < 0;
}

// Gives the variable a new value, and refits the others. A candidate that is not valid is dropped.
static Flow try_value(void *data, Value value, int64_t cut) {
    Shrinker *shrinker = data;
    Draft *draft = shrinker->draft;
    ArenaMark mark = arena_mark(&draft->arena);
    Allowance outer = task_begin_attempt(draft->task, REFITTING_STEPS);
    Value *values = arena_copy(&draft->arena, shrinker->best, (size_t)draft->count * sizeof value);
    Integers before = {0};
    Integers after = {0};
    bool shrunk = values && list_ranks(draft, values, &before);
    if (shrunk) {
        values[shrinker->variable] = value;
        shrunk = refit(draft, values, shrinker->variable, cut) == FLOW_CONTINUE &&
                 list_ranks(draft, draft->values, &after) && comes_before(&after, &before);
    }
    VECTOR_FREE(&before);
    VECTOR_FREE(&after);
    Flow flow = flow_if(end_made_up_attempt(draft->task, outer));
    flow =
        flow == FLOW_CONTINUE && shrunk ? shrinker->judge(shrinker->data, &shrinker->best) : flow;
    arena_release(&draft->arena, mark);
    return flow;
}

static bool load_target(Shrinker *shrinker, Target *target) {
    Draft *draft = shrinker->draft;
    if (!draft_load(draft, shrinker->best)) {
        return false;
    }
    target->shape = draft->variables[shrinker->variable].shape;
    target->value = shrinker->best[shrinker->variable];
    target->codes.count = 0;
    return shape_flatten(draft->task, &target->shape, target->value, &target->codes);
}

static Flow shrink_variable(Shrinker *shrinker, bool only_shortening) {
    const DraftVariable *variable = &shrinker->draft->variables[shrinker->variable];
    Target target = {.is_length = variable->is_length,
                     .scratch = &shrinker->draft->arena,
                     .offer = try_value,
                     .data = shrinker};
    Flow outcome = FLOW_CONTINUE;
    bool more = variable->is_free;
    for (int64_t number = REDUCTION_SHORTENING; more && outcome != FLOW_FAILED;) {
        ArenaMark mark = arena_mark(target.scratch);
        Flow flow = flow_if(load_target(shrinker, &target));
        more = number < (only_shortening ? 1 : reduction_count(&target));
        if (more && flow == FLOW_CONTINUE) {
            flow = reduction_offer(&target, number);
        }
        arena_release(target.scratch, mark);
        number += flow == FLOW_CONTINUE;
        outcome = flow == FLOW_CONTINUE ? outcome : flow;
    }
    VECTOR_FREE(&target.codes);
    return outcome;
}

// Everything is shortened first, since that makes all else cheaper.
Flow shrink_values(Draft *draft, const Value *values, ShrinkJudge judge, void *data) {
    Shrinker shrinker = {draft, values, 0, judge, data};
    Flow outcome = FLOW_CONTINUE;
    for (int i = 0; i < 2 * draft->count && outcome != FLOW_FAILED; i++) {
        shrinker.variable = i % draft->count;
        Flow flow = shrink_variable(&shrinker, i < draft->count);
        outcome = flow == FLOW_CONTINUE ? outcome : flow;
    }
    return outcome;
}
