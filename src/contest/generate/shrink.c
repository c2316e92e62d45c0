#include "contest/generate/shrink.h"

#include <string.h>

#include "base/numbers.h"
#include "contest/generate/refit.h"

enum {
    MOST_TRIALS = 3000,
    STEPS_PER_CANDIDATE = 20000000,
    MOST_BLOCKS = 64,        // tried at one size in one pass
    MOST_LOWERED_ITEMS = 64, // longer lists are only changed as a whole
    SIMPLEST_NUMBERS = 32,   // are all tried, since failures need not be monotonic
    SIMPLEST_ITEMS = 3,
    NEIGHBOURS = 3,
};

typedef struct {
    Problem *problem;
    Draft *draft;
    Arena *arena; // of tests
    Arena *scratch;
    Span case_counts;
    Trial trial;
    void *data;
    Test *best;
    KeySet tried; // the hashes of inputs
    int64_t at;   // the index of the case being shrunk
} Shrinker;

// The passes below give FLOW_STOP where they have found a smaller test that fails.

static Flow run_trial(Shrinker *shrinker, const Test *test) {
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
    if (count < shrinker->case_counts.low || count >= shrinker->best->count) {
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

// Cases are ordered by their number of items, and then by the sum of the items' ranks.
typedef struct {
    int64_t items;
    double ranks;
} Weight;

static bool weigh(Shrinker *shrinker, const Value *values, Weight *weight) {
    Draft *draft = shrinker->draft;
    Integers codes = {0};
    *weight = (Weight){0};
    bool weighed = true;
    for (int i = 0; weighed && i < draft->format->variable_count; i++) {
        Shape shape;
        codes.count = 0;
        weighed = draft_shape(draft, i, &shape) && draft_set(draft, i, values[i]) &&
                  shape_flatten(shrinker->problem->task, &shape, values[i], &codes);
        for (int64_t j = 0; weighed && j < codes.count; j++) {
            weight->ranks += (double)span_rank((Span){INT64_MIN, INT64_MAX}, codes.items[j]);
        }
        weight->items += codes.count;
    }
    VECTOR_FREE(&codes);
    return weighed;
}

// Sums of ranks are not exact near 2^64, so a tie is settled by the text.
static bool is_lighter(Weight first, const char *first_input, Weight second,
                       const char *second_input) {
    if (first.items != second.items) {
        return first.items < second.items;
    }
    return first.ranks != second.ranks ? first.ranks < second.ranks
                                       : strcmp(first_input, second_input) < 0;
}

static bool make_lighter(Shrinker *shrinker, int variable, Value value, int64_t cut, Case *made) {
    Draft *draft = shrinker->draft;
    const Case *old = &shrinker->best->cases[shrinker->at];
    size_t bytes = (size_t)draft->format->variable_count * sizeof(Value);
    Value *values = arena_copy(shrinker->scratch, old->values, bytes);
    Weight before;
    Weight after;
    if (!values || !problem_begin_case(shrinker->problem, shrinker->at + 1) ||
        !weigh(shrinker, values, &before)) {
        return false;
    }
    values[variable] = value;
    return refit(draft, values, variable, cut) == FLOW_CONTINUE &&
           weigh(shrinker, draft->values, &after) &&
           case_create(shrinker->problem, draft->values, shrinker->at + 1, shrinker->arena, made) &&
           is_lighter(after, made->input, before, old->input) &&
           case_answer(shrinker->problem, shrinker->arena, made);
}

// Gives one variable a new value, and refits the others.
static Flow try_value(Shrinker *shrinker, int variable, Value value, int64_t cut) {
    const Test *best = shrinker->best;
    ArenaMark mark = arena_mark(shrinker->arena);
    ArenaMark scratch_mark = arena_mark(shrinker->scratch);
    Allowance outer = task_begin_attempt(shrinker->problem->task, 0, STEPS_PER_CANDIDATE);
    Case *cases = arena_copy(shrinker->arena, best->cases, (size_t)best->count * sizeof *cases);
    bool made = cases && make_lighter(shrinker, variable, value, cut, &cases[shrinker->at]);
    arena_release(shrinker->scratch, scratch_mark);
    return conclude(shrinker, outer, mark, made, (Test){cases, best->count});
}

// One variable of the case being shrunk.
typedef struct {
    Shrinker *shrinker;
    int variable;
    Shape shape;
    Value value;
    Integers codes;
} Target;

// Lowers a length, and with it takes a block out of the lists that have that length.
static Flow shorten_dependants(Target *target) {
    int64_t code = target->codes.items[0];
    int64_t length = shape_item(&target->shape, code).integer;
    Flow flow = FLOW_CONTINUE;
    for (int64_t size = code - target->shape.codes.low; size > 0 && flow == FLOW_CONTINUE;
         size = size == 3 ? 2 : size / 2) {
        Value shorter = shape_item(&target->shape, code - size);
        int64_t stride = size == 2 ? 1 : size; // a parity may need pairs, which can start anywhere
        for (int64_t i = 0; i < MOST_BLOCKS && i * stride < length && flow == FLOW_CONTINUE; i++) {
            flow =
                try_value(target->shrinker, target->variable, shorter, length - size - i * stride);
        }
    }
    return flow;
}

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

static Flow shorten_list(Target *target, Value list, int64_t *path, int level) {
    if (level == target->shape.depth) {
        return FLOW_CONTINUE;
    }
    Arena *scratch = target->shrinker->scratch;
    int64_t length = list.list->length;
    Flow flow = FLOW_CONTINUE;
    for (int64_t size = length - target->shape.lengths[level].low;
         size > 0 && flow == FLOW_CONTINUE; size = size == 3 ? 2 : size / 2) {
        int64_t stride = size == 2 ? 1 : size;
        for (int64_t i = 0; i < MOST_BLOCKS && i * stride < length && flow == FLOW_CONTINUE; i++) {
            int64_t first = larger(length - size - i * stride, 0);
            ArenaMark mark = arena_mark(scratch);
            Value shorter;
            flow = without_block(scratch, target->value, path, level,
                                 (Span){first, first + size - 1}, &shorter)
                       ? try_value(target->shrinker, target->variable, shorter, first)
                       : FLOW_FAILED;
            arena_release(scratch, mark);
        }
    }
    for (int64_t i = 0; i < smaller(length, MOST_BLOCKS) && flow == FLOW_CONTINUE; i++) {
        path[level] = i;
        flow = shorten_list(target, list.list->items[i], path, level + 1);
    }
    return flow;
}

// A change of ranks: of one item, of all that equal it, or of all.
typedef struct {
    enum { CHANGE_ONE, CHANGE_EQUAL, CHANGE_SUBTRACT, CHANGE_SHIFT } kind;
    int64_t index;
    uint64_t amount; // the new rank, or what to subtract, or by how many bits to shift
} Change;

static Flow try_change(Target *target, Change change) {
    Arena *scratch = target->shrinker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Span span = target->shape.codes;
    const int64_t *old = target->codes.items;
    int64_t *codes = arena_copy(scratch, old, (size_t)target->codes.count * sizeof *codes);
    for (int64_t i = 0; codes && i < target->codes.count; i++) {
        uint64_t rank = span_rank(span, old[i]);
        if (change.kind == CHANGE_SHIFT) {
            codes[i] = old[i] / (INT64_C(1) << change.amount);
        } else if (change.kind == CHANGE_SUBTRACT) {
            codes[i] = span_at_rank(span, rank > change.amount ? rank - change.amount : 0);
        } else if (change.kind == CHANGE_ONE ? i == change.index : old[i] == old[change.index]) {
            codes[i] = span_at_rank(span, change.amount);
        }
    }
    Value value;
    Flow flow = codes && shape_refill(scratch, &target->shape, target->value, codes, &value)
                    ? try_value(target->shrinker, target->variable, value, INT64_MAX)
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

static Flow shorten(Target *target) {
    int64_t path[MOST_LEVELS];
    bool is_length = target->shrinker->draft->format->roles[target->variable].is_length;
    return target->shape.depth > 0               ? shorten_list(target, target->value, path, 0)
           : is_length && !target->shape.members ? shorten_dependants(target)
                                                 : FLOW_CONTINUE;
}

static bool open_target(Target *target) {
    Shrinker *shrinker = target->shrinker;
    target->value = shrinker->best->cases[shrinker->at].values[target->variable];
    target->codes.count = 0;
    return test_select(shrinker->problem, shrinker->best, shrinker->at + 1) &&
           draft_shape(shrinker->draft, target->variable, &target->shape) &&
           shape_flatten(shrinker->problem->task, &target->shape, target->value, &target->codes);
}

// The moves on a variable, by number: shortening, lowering all, and two for each item.
static Flow make_move(Target *target, int64_t move) {
    if (move <= 1) {
        return move == 0                 ? shorten(target)
               : target->shape.depth > 0 ? lower_all(target)
                                         : FLOW_CONTINUE;
    }
    return lower_item(target, (Change){move % 2 ? CHANGE_ONE : CHANGE_EQUAL, move / 2 - 1, 0});
}

// Repeats each move of first..last for as long as it helps.
static Flow shrink_variable(Shrinker *shrinker, int variable, int64_t first, int64_t last) {
    Target target = {.shrinker = shrinker, .variable = variable};
    Flow outcome = FLOW_CONTINUE;
    for (int64_t move = first; move <= last && outcome != FLOW_FAILED;) {
        ArenaMark mark = arena_mark(shrinker->scratch);
        Flow flow = flow_if(open_target(&target));
        if (move > 1 &&
            (move / 2 > target.codes.count || target.codes.count > MOST_LOWERED_ITEMS)) {
            move = last;
        } else if (flow == FLOW_CONTINUE) {
            flow = make_move(&target, move);
        }
        arena_release(shrinker->scratch, mark);
        move += flow == FLOW_CONTINUE;
        outcome = flow == FLOW_CONTINUE ? outcome : flow;
    }
    VECTOR_FREE(&target.codes);
    return outcome;
}

// Everything is shortened first, since that makes all else cheaper.
static Flow shrink_case(Shrinker *shrinker) {
    const Format *format = shrinker->draft->format;
    Flow outcome = FLOW_CONTINUE;
    for (int i = 0; i < 2 * format->variable_count && outcome != FLOW_FAILED; i++) {
        int variable = i % format->variable_count;
        bool lowering = i >= format->variable_count;
        Flow flow = format->roles[variable].pinned
                        ? FLOW_CONTINUE
                        : shrink_variable(shrinker, variable, lowering,
                                          lowering ? 2 * MOST_LOWERED_ITEMS + 1 : 0);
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
                         .case_counts = generator->case_counts,
                         .trial = trial,
                         .data = data,
                         .best = test,
                         .tried = {.task = maker->problem->task}};
    Flow flow = shrink_all(&shrinker, suspect);
    key_set_free(&shrinker.tried);
    return flow != FLOW_FAILED;
}
