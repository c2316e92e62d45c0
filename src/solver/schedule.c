// The one loop by which every question gets its answer, whichever command asks it.
//
// The exact method, a heap kernel or a search, takes turns with the stages that look for a pattern.
// A stage falls due once the exact method has had about as many steps as the stage will take, or at
// once where the plan shows that the exact method is far from ending. A conjecture comes last.
#include <math.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "plan/forecast.h"
#include "solver/route/route.h"

enum {
    FIRST_HEAP_EXAMINED = 1 << 12,
    LAST_HEAP_OF_QUICK_PERIOD = 1 << 14,
    LAST_HEAP_OF_LATE_PERIOD = 1 << 22,
    // The parts of the time limit, as steps, that go to work which may well be in vain.
    LIKELY_PART = 2,
    UNLIKELY_PART = 10,
};

// Stands for every heap that is too large for a table, whose heaps are the same in both widths.
#define HUGE_HEAP (SMALLEST_BIG_INTEGER - 1)

typedef enum {
    SEEK_QUICK_PERIOD,
    SEEK_SURE_PERIOD, // of a heap with no shape, where a theorem says that there is one
    SEEK_LATE_PERIOD, // of a heap with a shape
    SEEK_IN_GOOD_SCOPES,
    SEEK_IN_POOR_SCOPES,
    SEEK_AMONG_ASKED,
    SEEK_FINER_MEASURE, // Grundy values or margins, in the good scopes
} Activity;

// What makes a stage needless, besides a proof.
typedef enum { UNLESS_PROVED, UNLESS_LISTS, UNLESS_ASKED_GUESS, UNLESS_GUESS } Condition;

typedef struct {
    Activity activity;
    Condition condition;
    int64_t due;
    int64_t steps;
} Stage;

// Where the state holds lists, the positions that a problem asks about are much likelier to have a
// neat rule than all are, so they come first.
static const Stage stages[] = {
    {SEEK_QUICK_PERIOD, UNLESS_PROVED, 0, QUICK_PERIOD_STEPS},
    {SEEK_IN_GOOD_SCOPES, UNLESS_PROVED, BRIEF_DISCOVERY_DUE_STEPS, BRIEF_DISCOVERY_STEPS},
    {SEEK_SURE_PERIOD, UNLESS_PROVED, BRIEF_DISCOVERY_DUE_STEPS, ENDLESS_STEPS},
    {SEEK_IN_GOOD_SCOPES, UNLESS_LISTS, FULL_DISCOVERY_DUE_STEPS, ENDLESS_STEPS},
    {SEEK_AMONG_ASKED, UNLESS_GUESS, FULL_DISCOVERY_DUE_STEPS, ENDLESS_STEPS},
    {SEEK_IN_GOOD_SCOPES, UNLESS_ASKED_GUESS, FULL_DISCOVERY_DUE_STEPS, ENDLESS_STEPS},
    {SEEK_FINER_MEASURE, UNLESS_ASKED_GUESS, FULL_DISCOVERY_DUE_STEPS, BRIEF_DISCOVERY_STEPS},
    {SEEK_IN_POOR_SCOPES, UNLESS_GUESS, FULL_DISCOVERY_DUE_STEPS, ENDLESS_STEPS},
    {SEEK_FINER_MEASURE, UNLESS_GUESS, FULL_DISCOVERY_DUE_STEPS, ENDLESS_STEPS},
    {SEEK_LATE_PERIOD, UNLESS_PROVED, FULL_DISCOVERY_DUE_STEPS, ENDLESS_STEPS},
};

// One question on its way through the loop. Each function returns false on failure, and sets
// `route->kind` where it has the answer.
typedef struct {
    Solver *solver;
    const Question *question;
    Knowledge *knowledge;
    Route *route;
    bool is_separable;    // a table or a pattern of single components answers it
    Heap *heap;           // the exact method, or NULL for a search
    int64_t largest_heap; // of the position
    Forecast forecast;    // of the exact method; its steps are for the cases to come too
    double likely_steps;  // the same, at the pace so far
    Error search_error;   // why search last stopped
} Schedule;

static bool is_answered(const Schedule *schedule) {
    return schedule->route->kind != ROUTE_NONE;
}

static const Pattern *best_pattern(const Schedule *schedule) {
    Solver *solver = schedule->solver;
    const Question *question = schedule->question;
    const Pattern *pattern = known_pattern(solver, question->measure);
    const Pattern *asked = &solver->findings[question->measure][SCOPE_ASKED].pattern;
    if (!pattern && question->is_asked && !solver->off_domain && asked->basis != BASIS_UNKNOWN) {
        pattern = asked;
    }
    return schedule->is_separable ? pattern : NULL;
}

// Takes a computed heap, or else the best pattern if it is at least that strong.
static bool take_known(Schedule *schedule, Basis weakest) {
    Route *route = schedule->route;
    if (!is_answered(schedule) && schedule->heap &&
        schedule->largest_heap < smaller(heap_count(schedule->heap), HUGE_HEAP)) {
        route->kind = ROUTE_HEAP;
    }
    const Pattern *pattern = is_answered(schedule) ? NULL : best_pattern(schedule);
    if (pattern && pattern->basis <= weakest) {
        route->kind = ROUTE_PATTERN;
        route->basis = pattern->basis;
        route->pattern = pattern;
    }
    return is_answered(schedule);
}

// ---- The exact method ----

static double heap_steps(const Schedule *schedule) {
    return schedule->largest_heap < HUGE_HEAP
               ? heap_cost(schedule->heap, schedule->largest_heap + 1)
               : INFINITY;
}

// A kernel's cost is known, so it starts only where it will finish. A period ends it early.
static bool compute_heaps(Schedule *schedule, int64_t steps) {
    Solver *solver = schedule->solver;
    int64_t examined = schedule->knowledge->examined;
    double cost = heap_steps(schedule);
    if (cost > (double)steps) {
        return true;
    }
    // Positions may keep growing, each a cheap step beyond the last, so a period is also sought at
    // each doubling, and well beyond the last time.
    bool has_doubled = heap_count(schedule->heap) > larger(2 * examined, FIRST_HEAP_EXAMINED);
    if ((cost > UNEXAMINED_HEAP_STEPS || has_doubled) && !solver->options.plain &&
        !seek_period(solver, schedule->question->measure,
                     larger(schedule->largest_heap, examined + examined / 4), 0)) {
        return false;
    }
    return take_known(schedule, BASIS_PROVED) ||
           (heap_extend(schedule->heap, schedule->largest_heap + 1) &&
            take_known(schedule, BASIS_PROVED));
}

static bool search_for(Schedule *schedule, int64_t steps, bool is_optional) {
    Task *task = schedule->solver->task;
    const Question *question = schedule->question;
    Failure last = schedule->search_error.failure;
    if (last != FAILURE_NONE && last != FAILURE_ALLOWANCE) {
        return true;
    }
    Search *search = search_of(schedule->solver);
    if (!search) {
        return false;
    }
    Allowance outer =
        is_optional ? task_begin_optional_attempt(task, steps) : task_begin_attempt(task, 0, steps);
    int64_t *result = &schedule->route->searched;
    if (question->is_length
            ? search_length(search, question->position, result)
            : search_measure(search, question->measure, question->position, result)) {
        schedule->route->kind = ROUTE_SEARCH;
    } else {
        schedule->search_error = task->error;
        // Exact evaluation of a pattern may succeed where 64 bits did not.
        if (task->error.failure == FAILURE_OVERFLOW) {
            task_clear(task);
        } else if (task->error.failure == FAILURE_MEMORY) {
            search_forget(search);
        }
    }
    return task_end_attempt(task, outer);
}

// Gives the exact method that many more steps. Optional work ends in time to report without it.
static bool compute(Schedule *schedule, int64_t steps, bool is_optional) {
    Solver *solver = schedule->solver;
    if (is_answered(schedule) || !schedule->question->position || steps <= 0) {
        return true;
    }
    int64_t start = task_steps(solver->task);
    bool done =
        schedule->heap ? compute_heaps(schedule, steps) : search_for(schedule, steps, is_optional);
    solver->exact_steps += task_steps(solver->task) - start;
    return done;
}

static int64_t positions_held(const Solver *solver) {
    return solver->search ? search_position_count(solver->search) : 0;
}

// The plan bounds the work of a search, but far too high where most moves need not be tried. So
// with `paces` the search runs for a moment, and its pace gives the steps to expect.
static bool make_forecast(Schedule *schedule, bool paces) {
    Solver *solver = schedule->solver;
    Forecast *forecast = &schedule->forecast;
    const Position *position = schedule->question->position;
    double paced = INFINITY;
    *forecast = (Forecast){schedule->heap ? heap_steps(schedule) : INFINITY, INFINITY, true, true};
    if (position && !schedule->heap) {
        int64_t held = positions_held(solver);
        if (!forecast_search(solver->machine, schedule->question->measure, position, forecast)) {
            return false;
        }
        forecast->is_doubtful &= paces;
        int64_t steps = forecast->is_doubtful ? DOUBTFUL_PACING_STEPS : PACING_STEPS;
        if (paces && !compute(schedule, steps, false)) {
            return false;
        }
        if (paces && !forecast->is_doubtful) {
            paced = forecast->positions * PACING_STEPS /
                    fmax((double)(positions_held(solver) - held), 1);
        }
    }
    schedule->likely_steps = fmin(forecast->most_steps, paced) * (double)(1 + solver->cases_left);
    forecast->most_steps *= (double)(1 + solver->cases_left);
    return true;
}

// ---- The stages ----

// The steps for work that grows with --time-limit, but must end where there is none.
static int64_t part_of_time(const Task *task, int parts) {
    enum { USUAL_SECONDS = 60 };
    int64_t steps = task_steps_in_time_limit(task);
    return (steps < ENDLESS_STEPS ? steps : (int64_t)USUAL_SECONDS * STEPS_PER_SECOND) / parts;
}

static bool is_affordable_heap(const Schedule *schedule) {
    return heap_steps(schedule) <= (double)task_steps_in_time_limit(schedule->solver->task);
}

// A user who gives --up-to or --checkpoint wants those heaps computed.
static bool wants_heaps(const Schedule *schedule) {
    const SolverOptions *options = &schedule->solver->options;
    return schedule->heap && schedule->question->effort == EFFORT_PATTERN &&
           (options->up_to > 0 || options->checkpoint);
}

static bool is_one_heap(Solver *solver) {
    return solver->game->state_count == 1 && game_has_integer_state(solver->game) &&
           solver_has_all_parameters(solver);
}

static bool is_needed(const Schedule *schedule, const Stage *stage) {
    Solver *solver = schedule->solver;
    const Question *question = schedule->question;
    bool is_period = stage->activity <= SEEK_LATE_PERIOD;
    bool is_brief = stage->steps < ENDLESS_STEPS;
    if (!schedule->is_separable || task_was_cut_short(solver->task) ||
        (!is_brief && (question->effort < EFFORT_FULL || wants_heaps(schedule) ||
                       schedule->forecast.most_steps <= FITTING_STEPS))) {
        return false;
    }
    if (is_period) {
        bool may_seek =
            !solver->options.plain || (schedule->heap && question->effort == EFFORT_PATTERN);
        return may_seek && (stage->activity == SEEK_LATE_PERIOD
                                ? schedule->heap && !is_affordable_heap(schedule)
                            : schedule->heap ? is_brief
                                             : is_one_heap(solver));
    }
    if (question->effort == EFFORT_GLANCE ||
        (solver->options.plain && (schedule->heap || question->effort != EFFORT_PATTERN)) ||
        (schedule->heap && heap_is_octal(schedule->heap)) ||
        (solver->options.checkpoint && question->position)) {
        return false;
    }
    const Pattern *guess = best_pattern(schedule);
    return stage->condition == UNLESS_LISTS ? game_has_integer_state(solver->game)
           : stage->condition == UNLESS_ASKED_GUESS
               ? guess == known_pattern(solver, question->measure)
               : stage->condition == UNLESS_PROVED || !guess;
}

static bool seek_in_scopes(Solver *solver, Measure measure, Prospect wanted, int64_t steps) {
    for (int scope = 0; scope <= SCOPE_GENERAL; scope++) {
        const Pattern *known = known_pattern(solver, measure);
        Prospect prospect = PROSPECT_NONE;
        if (known && (known->basis == BASIS_PROVED || wanted == PROSPECT_POOR)) {
            break;
        }
        if (!scope_prospect(solver, scope, &prospect) ||
            (prospect == wanted && !discover_in(solver, measure, scope, steps))) {
            return false;
        }
    }
    return true;
}

// Grundy values and margins may have a pattern where outcomes alone show none, as in games that
// split.
static bool seek_finer_measure(const Schedule *schedule, int64_t steps) {
    Solver *solver = schedule->solver;
    const Game *game = solver->game;
    Measure finer = game->points ? MEASURE_VALUE : MEASURE_GRUNDY;
    return schedule->question->measure != MEASURE_OUTCOME || solver->options.plain ||
           solver->options.checkpoint || !(game->points || game_allows_grundy(game)) ||
           solver_found_repetition(solver) ||
           (knowledge_of(solver, finer) && seek_in_scopes(solver, finer, PROSPECT_GOOD, steps) &&
            derive_outcomes(solver, finer));
}

static bool run_stage(const Schedule *schedule, const Stage *stage) {
    Solver *solver = schedule->solver;
    const Question *question = schedule->question;
    Measure measure = question->measure;
    int64_t up_to = solver->options.up_to;
    bool for_pattern = question->effort == EFFORT_PATTERN;
    switch (stage->activity) {
    case SEEK_QUICK_PERIOD:
        return wants_heaps(schedule)
                   ? seek_period(solver, measure, up_to > 0 ? up_to : HUGE_HEAP, 0)
                   : seek_period(solver, measure,
                                 smaller(schedule->largest_heap, LAST_HEAP_OF_QUICK_PERIOD),
                                 stage->steps);
    case SEEK_SURE_PERIOD:
        return seek_period(solver, measure, schedule->largest_heap,
                           part_of_time(solver->task, UNLIKELY_PART));
    case SEEK_LATE_PERIOD:
        return up_to > 0
                   ? seek_period(solver, measure, smaller(schedule->largest_heap, up_to), 0)
                   : seek_period(
                         solver, measure,
                         for_pattern ? LAST_HEAP_FOR_PATTERN : LAST_HEAP_OF_LATE_PERIOD,
                         part_of_time(solver->task, for_pattern ? LIKELY_PART : UNLIKELY_PART));
    case SEEK_AMONG_ASKED:
        return !question->is_asked || schedule->heap || solver->options.certain_only ||
               discover_in(solver, measure, SCOPE_ASKED, stage->steps);
    case SEEK_FINER_MEASURE:
        return seek_finer_measure(schedule, stage->steps);
    default:
        return seek_in_scopes(
            solver, measure, stage->activity == SEEK_IN_GOOD_SCOPES ? PROSPECT_GOOD : PROSPECT_POOR,
            stage->steps);
    }
}

// ---- The end ----

// The steps that the exact method deserves although a conjecture would answer.
static int64_t steps_despite_guess(const Schedule *schedule) {
    const Task *task = schedule->solver->task;
    int64_t most = part_of_time(task, LIKELY_PART);
    return !schedule->question->is_asked && schedule->likely_steps <= (double)most ? most
           : schedule->forecast.is_doubtful && !schedule->heap ? DOUBTFUL_SEARCH_STEPS
                                                               : part_of_time(task, UNLIKELY_PART);
}

static bool may_guess(const Schedule *schedule) {
    return schedule->question->effort == EFFORT_FULL && !schedule->solver->options.certain_only &&
           best_pattern(schedule);
}

// Once the answer has had to be a conjecture, later questions get only a moment.
static bool compute_or_guess(Schedule *schedule) {
    Solver *solver = schedule->solver;
    if (!compute(schedule, larger(solver->guess_due - solver->exact_steps, RETRY_STEPS), true)) {
        return false;
    }
    solver->guess_due = is_answered(schedule) ? solver->guess_due : 0;
    take_known(schedule, BASIS_CONJECTURED);
    return true;
}

static bool finish(Schedule *schedule) {
    Solver *solver = schedule->solver;
    const Forecast *forecast = &schedule->forecast;
    Effort effort = schedule->question->effort;
    if (effort < EFFORT_FULL) {
        bool goes_on = effort == EFFORT_EXTRA && (schedule->heap || !forecast->is_doubtful);
        return compute(schedule, goes_on ? EXTRA_MEASURE_STEPS : 0, true);
    }
    const Question *question = schedule->question;
    bool is_first_guess = solver->guess_due == ENDLESS_STEPS && may_guess(schedule);
    if (is_first_guess && question->position &&
        !drop_if_inconsistent(solver, question->measure, question->position)) {
        return false;
    }
    if (may_guess(schedule) && forecast->most_steps > FITTING_STEPS) {
        solver->guess_due =
            smaller(solver->guess_due, solver->exact_steps + steps_despite_guess(schedule));
        return compute_or_guess(schedule);
    }
    // A forecast may be wrong, so even a hopeless search gets a part of the time.
    int64_t steps = task_steps_in_time_limit(solver->task);
    bool is_hopeless = forecast->is_hopeless && !solver->options.plain;
    return compute(schedule,
                   schedule->heap ? steps
                   : is_hopeless  ? steps / UNLIKELY_PART
                                  : ENDLESS_STEPS,
                   false);
}

// Always fails, saying how far the work got.
static bool explain_failure(const Schedule *schedule) {
    Task *task = schedule->solver->task;
    const HeapPeriod *period = &schedule->knowledge->period;
    Failure stop = schedule->search_error.failure;
    if (stop != FAILURE_NONE && stop != FAILURE_ALLOWANCE) {
        task->error = schedule->search_error;
        return false;
    }
    Text text = {.task = task};
    text_append(&text, !schedule->is_separable  ? "no pattern can answer this"
                       : best_pattern(schedule) ? "no pattern is proved"
                                                : "no pattern was found");
    if (schedule->heap) {
        text_append(&text, period->none ? ", this game has no period" : " in ");
        if (!period->none) {
            text_append_count(&text, heap_count(schedule->heap));
            text_append(&text, " heaps (--up-to looks further)");
        }
        text_append(
            &text, ", and the heap is too large to compute within --time-limit and --memory-limit");
    } else if (schedule->question->position) {
        text_append(&text, ", and search gave up after ");
        text_append_count(&text, positions_held(schedule->solver));
        text_append(&text, " positions (--time-limit 0 lets it go on)");
    } else {
        text_append(&text, ", and search needs integers that fit 64 bits");
    }
    task_record(task, FAILURE_LIMIT, NOWHERE, "%s", text_string(&text));
    text_free(&text);
    return false;
}

static bool run_schedule(Schedule *schedule) {
    Solver *solver = schedule->solver;
    const Forecast *forecast = &schedule->forecast;
    if (solver->exact_steps >= solver->guess_due && may_guess(schedule)) {
        return compute_or_guess(schedule);
    }
    // For a large heap, the first stage is cheaper than a glance.
    bool is_large = schedule->heap ? heap_steps(schedule) > GLANCE_STEPS
                                   : schedule->largest_heap > LAST_HEAP_OF_QUICK_PERIOD;
    if (is_large && is_needed(schedule, stages) && !run_stage(schedule, stages)) {
        return false;
    }
    if (take_known(schedule, BASIS_PROVED)) {
        return true;
    }
    // Questions that are each cheap add up, so at each doubling one goes without its glance.
    bool is_review = solver->exact_steps >= solver->next_review;
    solver->next_review = is_review ? 2 * solver->exact_steps : solver->next_review;
    if (!compute(schedule, is_review ? 0 : GLANCE_STEPS, false) || is_answered(schedule)) {
        return is_answered(schedule);
    }
    if (!make_forecast(schedule, !is_review || schedule->question->effort < EFFORT_FULL) ||
        (schedule->likely_steps <= NEAR_END_STEPS &&
         !compute(schedule, 2 * NEAR_END_STEPS, false))) {
        return false;
    }
    for (const Stage *stage = stages; stage < stages + COUNT_OF(stages); stage++) {
        if (take_known(schedule, BASIS_PROVED)) {
            return true;
        }
        if (!is_needed(schedule, stage)) {
            continue;
        }
        bool is_far = schedule->heap || forecast->is_doubtful;
        if (!compute(schedule, is_far ? 0 : stage->due - solver->exact_steps, false) ||
            (!is_answered(schedule) && !run_stage(schedule, stage))) {
            return false;
        }
    }
    return take_known(schedule, BASIS_PROVED) || finish(schedule);
}

bool route_find(Solver *solver, const Question *question, Route *route) {
    // An Error is too large to clear for each of millions of questions.
    Schedule schedule;
    schedule.solver = solver;
    schedule.question = question;
    schedule.route = route;
    schedule.search_error.failure = FAILURE_NONE;
    schedule.knowledge = knowledge_of(solver, question->measure);
    if (!schedule.knowledge) {
        return false;
    }
    *route = (Route){.measure = question->measure, .heap = schedule.knowledge->heap};
    schedule.is_separable =
        !question->is_length && (question->part_count <= 1 || question->measure == MEASURE_GRUNDY);
    schedule.heap = schedule.is_separable ? route->heap : NULL;
    const Position *position = question->position;
    schedule.largest_heap = position ? 0 : HUGE_HEAP;
    for (int64_t i = 0; solver->game->state_count == 1 && position && i < position->count; i++) {
        schedule.largest_heap =
            smaller(larger(schedule.largest_heap, position->parts[i].integer), HUGE_HEAP);
    }
    return take_known(&schedule, BASIS_PROVED) ||
           (run_schedule(&schedule) && (is_answered(&schedule) || question->effort != EFFORT_FULL ||
                                        explain_failure(&schedule)));
}

bool solver_pattern(Solver *solver, Measure measure, const Pattern **pattern) {
    Route route;
    // Ctrl-C still leaves what was found so far.
    bool done = route_find(solver, &(Question){measure, NULL, 1, .effort = EFFORT_PATTERN}, &route);
    if (!solver->knowledge[measure].heap_tried) {
        return false;
    }
    done = write_out_period(solver, measure) && done;
    *pattern = known_pattern(solver, measure);
    if (!*pattern) {
        const Knowledge *knowledge = &solver->knowledge[measure];
        *pattern = knowledge->heap ? &knowledge->periodic
                                   : &solver->findings[measure][SCOPE_INSTANCE].pattern;
    }
    // Whoever asks for the pattern asks about every position, so an error at any is theirs.
    if (done && (*pattern)->basis == BASIS_UNKNOWN && (*pattern)->fault) {
        solver->task->error = *(*pattern)->fault;
        return false;
    }
    return done;
}

bool solver_problem_pattern(Solver *solver, Measure measure, bool looks_at_moves, bool is_brief,
                            const Pattern **pattern) {
    Question question = {measure, NULL, 1, is_brief ? EFFORT_EXTRA : EFFORT_FULL,
                         .is_asked = !looks_at_moves};
    Route route = {0};
    Allowance outer = task_begin_attempt(solver->task, 0, 0);
    (void)(route_find(solver, &question, &route) && write_out_period(solver, measure));
    *pattern = route.pattern;
    return task_end_attempt(solver->task, outer);
}
