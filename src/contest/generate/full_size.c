#include "contest/generate/full_size.h"

#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "contest/case_limits.h"
#include "contest/generate/generator.h"
#include "contest/input.h"

enum {
    // Statements bound the sum of the sizes in one input, so large cases are added only up to this.
    MOST_BYTES = 2 << 20,
    MOST_DIFFERENT_CASES = 2000, // in one input; further ones are copies
    // Where a requirement such as N + M <= 12 refuses the first draws, the others vary the lengths
    // too, and the largest is taken.
    LONGEST_DRAWS = 4,
    DRAWS_PER_CASE = 64,
    BYTES_PER_STEP = 4,
    CROWDED_INPUT = 2, // this one has as many cases as there can be, and shorter ones if need be
    // An empty board has the most moves, and either of these inputs is likely to be one.
    ALL_FIRST_INPUT = 1,
    ALL_LAST_INPUT = 4,
};

bool full_size_open(FullSize *series, const Machine *model) {
    Task *task = machine_task(model);
    *series = (FullSize){.arena.task = task, .steps_left = FULL_SIZE_STEPS};
    return problem_open_game(&series->problem, model,
                             &(SolverOptions){.plain = true, .certain_only = true, .threads = 1}) &&
           maker_open(&series->maker, &series->problem, 1, &series->arena) &&
           find_case_counts(&series->maker, &series->case_counts);
}

void full_size_close(FullSize *series) {
    maker_close(&series->maker);
    problem_close(&series->problem);
    arena_free(&series->arena);
    VECTOR_FREE(&series->inputs);
}

// A short list may be the hard one, such as that of the cells which are taken at the start. So
// every other later input has some lengths of any order of magnitude.
static bool mixes_lengths(const FullSize *series) {
    return series->inputs.count > CROWDED_INPUT && series->inputs.count % 2 == 1;
}

// Otherwise lengths are the largest. So are the numbers of the first input, but the others vary
// them, since equal items and round numbers make many games easy.
static Scale choose_scale(FullSize *series, const DraftVariable *variable, int64_t length,
                          int draws) {
    const Domain *domain = &variable->declaration->domain;
    Draft *draft = &series->maker.draft;
    Random *random = &draft->random;
    bool sets_length = variable->is_length;
    for (int level = 0; level < domain->depth; level++) {
        const Bounds *bounds = &domain->lengths[level];
        sets_length = sets_length || !bounds->low || bounds->low != bounds->high;
    }
    Scale scale = {length, INT64_MAX, BIAS_TOP};
    if (sets_length && mixes_lengths(series)) {
        int64_t widest = draft->widest.length;
        int64_t halvings = random_between(random, 1, larger(bit_length(widest), 1));
        scale.length = one_in(random, 2) ? widest : widest >> halvings;
    } else if (sets_length && draws >= LONGEST_DRAWS) {
        scale.length = random_between(random, 0, smaller(length, draft->widest.length));
    } else if (series->form != FORM_ANY && variable->has_dependants) {
        scale.bias = BIAS_TOP; // with few vertices, many edges must have a cycle
    } else if (!sets_length && (series->inputs.count > 0 || draws > 0)) {
        static const Bias of_numbers[] = {BIAS_NONE, BIAS_NONE, BIAS_ENDS, BIAS_TOP};
        scale.bias = domain->depth == 0  ? of_numbers[random_between(random, 0, 3)]
                     : one_in(random, 2) ? BIAS_PLAIN
                                         : BIAS_NONE;
    }
    return scale;
}

static ListForm choose_form(const FullSize *series, int draws) {
    int64_t index = draws < LONGEST_DRAWS ? series->inputs.count : 0;
    return series->form != FORM_ANY   ? series->form
           : index == ALL_FIRST_INPUT ? FORM_ALL_FIRST
           : index == ALL_LAST_INPUT  ? FORM_ALL_LAST
                                      : FORM_ANY;
}

static int64_t count_items(Value value, int depth) {
    int64_t count = depth == 0 ? 1 : depth == 1 ? value.list->length : 0;
    for (int64_t i = 0; depth > 1 && i < value.list->length; i++) {
        count += count_items(value.list->items[i], depth - 1);
    }
    return count;
}

// The sum of a draft's lengths; or -1 where none is even half of what the domains and `length`
// allow.
static int64_t size_of_draft(const Draft *draft, int64_t length) {
    int64_t longest = 0;
    int64_t sum = 0;
    for (int i = 0; i < draft->count; i++) {
        const DraftVariable *variable = &draft->variables[i];
        int depth = variable->shape.depth;
        int64_t own = depth == 0 && variable->is_length ? draft->values[i].integer
                                                        : count_items(draft->values[i], depth);
        longest = larger(longest, own);
        sum += span_clamp((Span){0, MOST_ITEMS}, own);
    }
    return longest >= smaller(length, draft->widest.length) / 2 ? sum : -1;
}

// Whether no requirement has made a length smaller than it may be.
static bool has_largest_lengths(const Draft *draft, int64_t length) {
    bool has = true;
    for (int i = 0; has && i < draft->count; i++) {
        const Shape *shape = &draft->variables[i].shape;
        has = !draft->variables[i].is_length || shape->depth > 0 ||
              shape_code(shape, draft->values[i]) == span_near_simplest(shape->codes, length).high;
    }
    return has;
}

// Whether the rules soon fail on the present case. Domains often allow more than the statement
// does, and the time of a solution on such input means nothing.
static bool rules_fail(Problem *problem) {
    Text output = {.task = problem->task};
    Allowance outer = task_begin_attempt(problem->task, FULL_CASE_CHECK_STEPS);
    bool fails =
        !problem_answer(problem, &output) && problem->task->error.failure == FAILURE_INVALID;
    text_free(&output);
    return !end_made_up_attempt(problem->task, outer) || fails;
}

// Gives a case whose lists have at most that length. Its `input` is NULL where none was found.
static Case draw_case(FullSize *series, int64_t length, int64_t number, Arena *arena) {
    Problem *problem = &series->problem;
    Draft *draft = &series->maker.draft;
    Scale *scales = arena_allocate(arena, draft->count + 1, sizeof *scales);
    int64_t last_step = task_steps(problem->task) + FULL_INPUT_STEPS;
    Case best = {0};
    int64_t best_size = -1;
    bool is_over = !scales;
    for (int draws = 0; !is_over && draws < DRAWS_PER_CASE; draws++) {
        for (int i = 0; i < draft->count; i++) {
            scales[i] = choose_scale(series, &draft->variables[i], length, draws);
        }
        draft->sampler.form = choose_form(series, draws);
        bool is_drawn =
            problem_begin_case(problem, number) && draft_draw_each(draft, scales) == FLOW_CONTINUE;
        bool is_mixed = mixes_lengths(series);
        int64_t size = is_drawn ? size_of_draft(draft, is_mixed ? 0 : length) : -1;
        Case made;
        if (size > best_size && case_create(problem, draft->values, number, arena, &made) &&
            (number > 1 || !rules_fail(problem))) {
            best = made;
            best_size = size;
            is_over = is_mixed || (draws < LONGEST_DRAWS && has_largest_lengths(draft, length));
            for (int i = 0; i < draft->count; i++) {
                series->falls_short |= !draft->variables[i].shape.whole;
            }
        }
        arena_release(&draft->arena, (ArenaMark){0});
        is_over = is_over || task_failed(problem->task) ||
                  (best.input && task_steps(problem->task) > last_step);
    }
    return task_failed(problem->task) ? (Case){0} : best;
}

// The crowded input shares among its cases the length that the first one has in all.
static int64_t choose_length(const FullSize *series) {
    int64_t widest = series->maker.draft.widest.length;
    int64_t most = series->case_counts.high;
    return series->inputs.count == CROWDED_INPUT && series->inputs.items[0].cases < most
               ? widest * series->inputs.items[0].cases / most
               : INT64_MAX;
}

// An input takes new cases for a part of the steps, and then repeats those, unless a case
// is valid only at some places.
static void make_input(FullSize *series, FullInput *input) {
    Task *task = series->problem.task;
    Arena arena = {.task = task};
    Text cases = {.task = task};
    Case *drawn = arena_allocate(&arena, MOST_DIFFERENT_CASES, sizeof *drawn);
    Totals totals = {0};
    int64_t drawn_count = 0;
    int64_t length = choose_length(series);
    int64_t last_step = task_steps(task) + FULL_INPUT_STEPS;
    *input = (FullInput){0};
    while (drawn && input->cases < series->case_counts.high &&
           (input->cases < series->case_counts.low || cases.length < MOST_BYTES)) {
        if (drawn_count == input->cases && drawn_count < MOST_DIFFERENT_CASES &&
            task_steps(task) < last_step) {
            drawn[drawn_count] = draw_case(series, length, drawn_count + 1, &arena);
            drawn_count += drawn[drawn_count].input != NULL;
        }
        bool has_next =
            drawn_count > 0 && (input->cases < drawn_count || !series->maker.input_uses_number);
        const Case *next = has_next ? &drawn[input->cases % drawn_count] : NULL;
        if (!next || task_failed(task) || totals_add(&totals, &next->totals) >= 0 ||
            !task_charge(task, 1 + (int64_t)strlen(next->input) / BYTES_PER_STEP)) {
            break;
        }
        input->cases++;
        text_append(&cases, next->input);
    }
    if (input->cases >= series->case_counts.low && !task_failed(task)) {
        Text whole = {.task = task};
        input_write(&series->problem, input->cases, text_string(&cases), &whole);
        input->text = text_finish(&whole, &series->arena);
    }
    text_free(&cases);
    arena_free(&arena);
}

bool full_size_input(FullSize *series, int64_t index, FullInput *input) {
    Task *task = series->problem.task;
    while (index >= series->inputs.count && series->steps_left > 0) {
        int64_t first_step = task_steps(task);
        series->maker.draft.repair_steps = FULL_INPUT_STEPS;
        Allowance outer = task_begin_attempt(task, series->steps_left);
        make_input(series, input);
        series->steps_left = input->text ? series->steps_left - (task_steps(task) - first_step) : 0;
        if (!end_made_up_attempt(task, outer) ||
            (input->text && !VECTOR_PUSH(task, &series->inputs, *input))) {
            return false;
        }
    }
    *input = index < series->inputs.count ? series->inputs.items[index] : (FullInput){0};
    return true;
}

bool full_size_reject(FullSize *series, int64_t index) {
    if (series->form == FORM_WALL_OF_FIRST) {
        return false;
    }
    series->form = series->form == FORM_ANY ? FORM_WALL_OF_LAST : FORM_WALL_OF_FIRST;
    series->inputs.count = index;
    return true;
}
