#include "contest/generate/shrink.h"

#include <string.h>

#include "base/numbers.h"
#include "contest/generate/reduce.h"
#include "contest/generate/refit.h"

enum {
    MOST_TRIALS = 3000,
    STEPS_PER_CANDIDATE = 20000000,
    MOST_BLOCKS = 64, // of cases, tried at one size in one pass
};

typedef struct {
    Problem *problem;
    Draft *draft;
    Arena *arena; // of tests
    Arena *scratch;
    const Generator *generator;
    Trial trial;
    void *data;
    Test *best;
    KeySet tried; // the hashes of inputs
    int64_t at;   // the index of the case being shrunk
    int variable; // and of its variable
} Shrinker;

// The passes below give FLOW_STOP where they have found a smaller test that fails.

static Flow run_trial(Shrinker *shrinker, const Test *test) {
    if (test->count == 1 && generator_had_case(shrinker->generator, test->cases)) {
        return FLOW_CONTINUE; // the solution has passed it
    }
    uint64_t hash = 0;
    for (int64_t i = 0; i < test->count; i++) {
        hash = 31 * hash + hash_bytes(test->cases[i].input, strlen(test->cases[i].input));
    }
    bool added = false;
    bool fails = false;
    if (key_set_count(&shrinker->tried) == MOST_TRIALS) {
        return flow_if(task_unable(shrinker->problem->task, "shrinking takes too many runs"));
    }
    if (key_set_add(&shrinker->tried, &hash, sizeof hash, &added) < 0 ||
        (added && !shrinker->trial(shrinker->data, test, &fails))) {
        return FLOW_FAILED;
    }
    if (fails) {
        *shrinker->best = *test;
    }
    return fails ? FLOW_STOP : FLOW_CONTINUE;
}

// Ends the attempt to make a candidate. One that is not valid, or has no answer, is just dropped.
static bool end_attempt(Task *task, Allowance outer) {
    if (task_is_invalid(task)) {
        task_clear(task);
    }
    return task_end_attempt(task, outer);
}

static bool remake(Shrinker *shrinker, const Value *values, int64_t number, Case *made) {
    return case_create(shrinker->problem, values, number, shrinker->arena, made) &&
           case_answer(shrinker->problem, shrinker->arena, made);
}

// Tries a test that was made since the mark, if it could be, and frees it unless it is kept.
static Flow conclude(Shrinker *shrinker, Allowance outer, ArenaMark mark, bool made, Test test) {
    Flow flow = flow_if(end_attempt(shrinker->problem->task, outer));
    flow = flow == FLOW_CONTINUE && made ? run_trial(shrinker, &test) : flow;
    if (flow != FLOW_STOP) {
        arena_release(shrinker->arena, mark);
    }
    return flow;
}

// Keeps the cases of first..last, without those of a gap within them.
static Flow try_cases(Shrinker *shrinker, Span kept, Span gap) {
    const Case *old = shrinker->best->cases;
    int64_t count = (kept.high - kept.low + 1) - (gap.high - gap.low + 1);
    if (count < shrinker->generator->case_counts.low || count >= shrinker->best->count) {
        return FLOW_CONTINUE;
    }
    ArenaMark mark = arena_mark(shrinker->arena);
    Allowance outer =
        task_begin_attempt(shrinker->problem->task, 0, (int64_t)STEPS_PER_CANDIDATE * 4);
    Case *cases = arena_allocate(shrinker->arena, (size_t)count, sizeof *cases);
    bool made = cases != NULL;
    for (int64_t i = kept.low, number = 1; made && i <= kept.high; i++) {
        if (i < gap.low || i > gap.high) {
            made = remake(shrinker, old[i].values, number, &cases[number - 1]);
            number++;
        }
    }
    return conclude(shrinker, outer, mark, made, (Test){cases, count});
}

static const Span NO_GAP = {0, -1};

static Flow drop_some_cases(Shrinker *shrinker) {
    int64_t count = shrinker->best->count;
    Flow flow = FLOW_CONTINUE;
    for (int64_t size = (count + 1) / 2; size > 0 && flow == FLOW_CONTINUE; size /= 2) {
        for (int64_t i = 0; i < MOST_BLOCKS && i * size < count && flow == FLOW_CONTINUE; i++) {
            Span gap = {i * size, smaller((i + 1) * size, count) - 1};
            flow = try_cases(shrinker, (Span){0, count - 1}, gap);
        }
    }
    return flow;
}

// Cases are ordered by their number of items, then by the sum of the items' ranks, and then by the
// ranks in turn. That order has no endless descent, so shrinking ends.
static bool list_ranks(Draft *draft, const Value *values, Integers *ranks) {
    bool listed = draft_load(draft, values);
    for (int i = 0; listed && i < draft->format->variable_count; i++) {
        listed = shape_flatten(draft->problem->task, &draft->shapes[i], values[i], ranks);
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

static bool make_smaller(Shrinker *shrinker, Value value, int64_t cut, Case *made) {
    Draft *draft = shrinker->draft;
    size_t bytes = (size_t)draft->format->variable_count * sizeof(Value);
    Value *values =
        arena_copy(shrinker->scratch, shrinker->best->cases[shrinker->at].values, bytes);
    Integers before = {0};
    Integers after = {0};
    bool shrunk = values && problem_begin_case(shrinker->problem, shrinker->at + 1) &&
                  list_ranks(draft, values, &before);
    if (shrunk) {
        values[shrinker->variable] = value;
        shrunk = refit(draft, values, shrinker->variable, cut) == FLOW_CONTINUE &&
                 list_ranks(draft, draft->values, &after) && comes_before(&after, &before) &&
                 remake(shrinker, draft->values, shrinker->at + 1, made);
    }
    VECTOR_FREE(&before);
    VECTOR_FREE(&after);
    return shrunk;
}

// Gives the variable a new value, and refits the others.
static Flow try_value(void *data, Value value, int64_t cut) {
    Shrinker *shrinker = data;
    const Test *best = shrinker->best;
    ArenaMark mark = arena_mark(shrinker->arena);
    ArenaMark scratch_mark = arena_mark(shrinker->scratch);
    Allowance outer = task_begin_attempt(shrinker->problem->task, 0, STEPS_PER_CANDIDATE);
    Case *cases = arena_copy(shrinker->arena, best->cases, (size_t)best->count * sizeof *cases);
    bool made = cases && make_smaller(shrinker, value, cut, &cases[shrinker->at]);
    arena_release(shrinker->scratch, scratch_mark);
    return conclude(shrinker, outer, mark, made, (Test){cases, best->count});
}

static bool aim(Shrinker *shrinker, Target *target) {
    const Value *values = shrinker->best->cases[shrinker->at].values;
    if (!problem_begin_case(shrinker->problem, shrinker->at + 1) ||
        !draft_load(shrinker->draft, values)) {
        return false;
    }
    target->shape = shrinker->draft->shapes[shrinker->variable];
    target->value = values[shrinker->variable];
    target->codes.count = 0;
    return shape_flatten(shrinker->problem->task, &target->shape, target->value, &target->codes);
}

// Repeats each reduction for as long as it helps.
static Flow shrink_variable(Shrinker *shrinker, bool only_shortening) {
    const Role *role = &shrinker->draft->format->roles[shrinker->variable];
    Target target = {.is_length = role->is_length,
                     .scratch = shrinker->scratch,
                     .offer = try_value,
                     .data = shrinker};
    Flow outcome = FLOW_CONTINUE;
    bool more = !role->pinned;
    for (int64_t number = REDUCTION_SHORTENING; more && outcome != FLOW_FAILED;) {
        ArenaMark mark = arena_mark(shrinker->scratch);
        Flow flow = flow_if(aim(shrinker, &target));
        more = number < (only_shortening ? 1 : reduction_count(&target));
        if (more && flow == FLOW_CONTINUE) {
            flow = reduction_offer(&target, number);
        }
        arena_release(shrinker->scratch, mark);
        number += flow == FLOW_CONTINUE;
        outcome = flow == FLOW_CONTINUE ? outcome : flow;
    }
    VECTOR_FREE(&target.codes);
    return outcome;
}

// Everything is shortened first, since that makes all else cheaper.
static Flow shrink_case(Shrinker *shrinker) {
    int count = shrinker->draft->format->variable_count;
    Flow outcome = FLOW_CONTINUE;
    for (int i = 0; i < 2 * count && outcome != FLOW_FAILED; i++) {
        shrinker->variable = i % count;
        Flow flow = shrink_variable(shrinker, i < count);
        outcome = flow == FLOW_CONTINUE ? outcome : flow;
    }
    return outcome;
}

static Flow shrink_all(Shrinker *shrinker, int64_t suspect) {
    Flow flow =
        suspect > 0 ? try_cases(shrinker, (Span){suspect - 1, suspect - 1}, NO_GAP) : FLOW_CONTINUE;
    if (flow == FLOW_CONTINUE && suspect > 0) {
        flow = try_cases(shrinker, (Span){0, suspect - 1}, NO_GAP);
    }
    for (bool changed = true; changed && flow != FLOW_FAILED;) {
        flow = drop_some_cases(shrinker);
        changed = flow == FLOW_STOP;
        bool dropped = changed;
        for (shrinker->at = 0;
             !dropped && shrinker->at < shrinker->best->count && flow != FLOW_FAILED;
             shrinker->at++) {
            flow = shrink_case(shrinker);
            changed |= flow == FLOW_STOP;
        }
    }
    return flow;
}

bool shrink_test(Generator *generator, Trial trial, void *data, int64_t suspect, Test *test) {
    Maker *maker = &generator->maker;
    Shrinker shrinker = {.problem = maker->problem,
                         .draft = &maker->draft,
                         .arena = &generator->arena,
                         .scratch = &maker->scratch,
                         .generator = generator,
                         .trial = trial,
                         .data = data,
                         .best = test,
                         .tried = {.task = maker->problem->task}};
    Flow flow = shrink_all(&shrinker, suspect);
    key_set_free(&shrinker.tried);
    return flow != FLOW_FAILED;
}
