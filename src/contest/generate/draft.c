#include "contest/generate/draft.h"

#include <math.h>

#include "base/numbers.h"
#include "contest/generate/mutate.h"

enum {
    RECIPES_PER_DRAW = 24,
    TELLING_LENGTH = 6, // shorter lists meet requirements by luck
    LEAST_REPAIRS = 200,
    REPAIRS_PER_ITEM = 20,
    MOST_IDLE_CHANGES = 200,
    REVERSING_CHANGES = 48,
};

bool draft_open(Draft *draft, Format *format, Arena *arena, Random *random) {
    Task *task = format->problem->task;
    size_t count = (size_t)format->variable_count + 1;
    *draft = (Draft){.format = format,
                     .problem = format->problem,
                     .patience = INT32_MAX,
                     .sampler = {.arena = arena, .random = random},
                     .values = memory_allocate(task, count, sizeof(Value)),
                     .shapes = memory_allocate(task, count, sizeof(Shape)),
                     .cookbooks = memory_allocate(task, count, sizeof(Cookbook))};
    return draft->values && draft->shapes && draft->cookbooks;
}

void draft_close(Draft *draft) {
    memory_free(draft->values);
    memory_free(draft->shapes);
    memory_free(draft->cookbooks);
    VECTOR_FREE(&draft->sampler.counts);
}

bool draft_set(Draft *draft, int variable, Value value) {
    draft->values[variable] = value;
    return problem_set(draft->problem, variable, value);
}

static void widen(int64_t *reach, Span span) {
    *reach = larger(*reach, span_width(span) > INT64_MAX ? INT64_MAX : (int64_t)span_width(span));
}

const Shape *draft_shape(Draft *draft, int variable) {
    Shape *shape = &draft->shapes[variable];
    if (!shape_of(draft->problem, problem_variable(draft->problem, variable), draft->sampler.arena,
                  shape)) {
        return NULL;
    }
    const Role *role = &draft->format->roles[variable];
    if (shape->empty || role->pinned) {
        return shape;
    }
    for (int level = 0; level < shape->depth; level++) {
        widen(&draft->widest.length, shape->lengths[level]);
    }
    if (role->is_length || !shape_is_small_choice(shape)) {
        widen(role->is_length ? &draft->widest.length : &draft->widest.magnitude, shape->codes);
    }
    draft->widest.length = smaller(draft->widest.length, MOST_ITEMS);
    return shape;
}

bool draft_load(Draft *draft, const Value *values) {
    for (int i = 0; i < draft->format->variable_count; i++) {
        if (!draft_shape(draft, i) || !draft_set(draft, i, values[i])) {
            return false;
        }
    }
    return true;
}

bool draft_keep(Draft *draft, int variable) {
    Value value;
    return problem_get(draft->problem, variable, &value) &&
           value_copy(draft->sampler.arena, machine_width(draft->problem->machine),
                      problem_variable(draft->problem, variable)->variable.type, value,
                      &draft->values[variable]);
}

// What a local search is after.
typedef struct {
    int first; // it changes the variables of first..last, for the requirements that end there
    int last;
    const Node *decision; // and this condition, unless it is NULL
    bool wanted;
} Goal;

static bool measure(Draft *draft, const Goal *goal, Distance *distance) {
    *distance = NO_DISTANCE;
    for (int64_t i = 0; i < draft->format->conditions.count; i++) {
        const Condition *condition = &draft->format->conditions.items[i];
        if (condition->last_variable >= goal->first && condition->last_variable <= goal->last &&
            !distance_add(draft->problem, condition->node, true, distance)) {
            return false;
        }
    }
    // The solver is never asked about input that is not valid.
    if (goal->decision && distance->total > 0) {
        distance->total = INFINITY;
        return true;
    }
    return !goal->decision || distance_add(draft->problem, goal->decision, goal->wanted, distance);
}

// Keeps a candidate that is no further from the goal, and otherwise frees it.
static bool consider(Draft *draft, int variable, const Goal *goal, Value candidate, ArenaMark mark,
                     Distance *best) {
    Distance distance;
    if (!problem_set(draft->problem, variable, candidate) || !measure(draft, goal, &distance)) {
        return false;
    }
    if (distance.total <= best->total) {
        *best = distance;
        draft->values[variable] = candidate;
    } else {
        arena_release(draft->sampler.arena, mark);
    }
    return true;
}

// One of first..last that can change without upsetting a later variable's domain, or -1. The last
// is free to, since the draft ends with it.
static int pick_free_variable(Draft *draft, int first, int last) {
    int picked = -1;
    for (int i = first, seen = 0; i <= last; i++) {
        const Role *role = &draft->format->roles[i];
        if (!role->pinned && (i == last || !role->has_dependants) &&
            one_in(draft->sampler.random, ++seen)) {
            picked = i;
        }
    }
    return picked;
}

static Flow climb(Draft *draft, const Goal *goal, int64_t changes) {
    Distance best;
    bool going = measure(draft, goal, &best);
    Task *task = draft->problem->task;
    int64_t last_change = MOST_IDLE_CHANGES;
    int64_t last_step = task_steps(task) + draft->patience / 2;
    for (int64_t i = 0; going && best.total > 0 && i < smaller(changes, last_change) &&
                        task_steps(task) < last_step;
         i++) {
        double before = best.total;
        int variable = pick_free_variable(draft, goal->first, goal->last);
        if (variable < 0) {
            break;
        }
        ArenaMark mark = arena_mark(draft->sampler.arena);
        Value candidate;
        going = task_charge(task, 8) &&
                mutate_value(&draft->sampler, &draft->shapes[variable], &best,
                             draft->values[variable], &candidate) &&
                consider(draft, variable, goal, candidate, mark, &best) &&
                problem_set(draft->problem, variable, draft->values[variable]);
        if (best.total < before) {
            last_change = i + MOST_IDLE_CHANGES;
            last_step = task_steps(task) + draft->patience / 2;
        }
    }
    return !going ? FLOW_FAILED : best.total == 0 ? FLOW_CONTINUE : FLOW_STOP;
}

Flow draft_test(Draft *draft, int variable) {
    for (int64_t i = 0; i < draft->format->conditions.count; i++) {
        Condition *condition = &draft->format->conditions.items[i];
        Distance distance = NO_DISTANCE;
        if (condition->last_variable == variable &&
            !distance_add(draft->problem, condition->node, true, &distance)) {
            return FLOW_FAILED;
        }
        if (distance.total > 0) {
            condition->failures++;
            return FLOW_STOP;
        }
    }
    return FLOW_CONTINUE;
}

Flow draft_repair(Draft *draft, int variable, int64_t changes) {
    Flow flow = climb(draft, &(Goal){.first = variable, .last = variable}, changes);
    return flow == FLOW_STOP ? draft_test(draft, variable) : flow;
}

static int64_t length_of(const Shape *shape, Value value) {
    return shape->depth > 0 ? value.list->length : 0;
}

// A new recipe comes first, for variety, and then takes turns with those that are known to work.
static Flow draw_variable(Draft *draft, int variable, const Shape *shape) {
    Random *random = draft->sampler.random;
    Cookbook *cookbook = &draft->cookbooks[variable];
    Goal goal = {.first = variable, .last = variable};
    Distance best = {.total = INFINITY};
    int64_t last_step = task_steps(draft->problem->task) + draft->patience;
    for (int i = 0; i < RECIPES_PER_DRAW && (i < 2 || task_steps(draft->problem->task) < last_step);
         i++) {
        int64_t known = i % 2 == 1 ? smaller(cookbook->count, REMEMBERED_RECIPES) : 0;
        uint64_t recipe =
            known ? cookbook->recipes[random_between(random, 0, known - 1)] : random_bits(random);
        ArenaMark mark = arena_mark(draft->sampler.arena);
        Value candidate;
        if (!sample_value(&draft->sampler, shape, recipe, &candidate) ||
            !consider(draft, variable, &goal, candidate, mark, &best)) {
            return FLOW_FAILED;
        }
        if (best.total == 0) {
            if (!known && length_of(shape, candidate) >= TELLING_LENGTH) {
                cookbook->recipes[cookbook->count++ % REMEMBERED_RECIPES] = recipe;
            }
            return FLOW_CONTINUE;
        }
    }
    int64_t length = length_of(shape, draft->values[variable]);
    Flow flow = problem_set(draft->problem, variable, draft->values[variable])
                    ? draft_repair(draft, variable, LEAST_REPAIRS + REPAIRS_PER_ITEM * length)
                    : FLOW_FAILED;
    // The values before it may be what stands in the way.
    return flow == FLOW_STOP ? climb(draft, &(Goal){.last = variable}, 2 * LEAST_REPAIRS) : flow;
}

Flow draft_draw(Draft *draft, Scale scale) {
    Sampler *sampler = &draft->sampler;
    sampler->counts.count = 0;
    Flow flow = FLOW_CONTINUE;
    for (int i = 0; i < draft->format->variable_count && flow == FLOW_CONTINUE; i++) {
        const Role *role = &draft->format->roles[i];
        const Shape *shape = draft_shape(draft, i);
        if (!shape) {
            return FLOW_FAILED;
        }
        sampler->scale = scale;
        sampler->scale.magnitude = role->is_length ? scale.length : scale.magnitude;
        if (role->pinned) {
            flow = draft_keep(draft, i) ? draft_test(draft, i) : FLOW_FAILED;
        } else {
            flow = shape->empty ? FLOW_STOP : draw_variable(draft, i, shape);
        }
        if (flow == FLOW_CONTINUE && shape->depth == 0 && !shape->members &&
            !VECTOR_PUSH(draft->problem->task, &sampler->counts, draft->values[i].integer)) {
            return FLOW_FAILED;
        }
    }
    sampler->scale = scale;
    return flow;
}

Flow draft_reverse(Draft *draft) {
    const Format *format = draft->format;
    Distance to_true = NO_DISTANCE;
    if (!format->decision) {
        return FLOW_STOP;
    }
    if (!distance_add(draft->problem, format->decision, true, &to_true)) {
        return FLOW_FAILED;
    }
    Goal goal = {0, format->variable_count - 1, format->decision, to_true.total > 0};
    return climb(draft, &goal, REVERSING_CHANGES);
}
