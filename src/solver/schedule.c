// The one loop by which every question gets its answer, whichever command asks it.
//
// The exact method, a heap kernel or a search, takes turns with the stages that look for a pattern.
// A stage (see stages.c) falls due once the exact method has had about as many steps as the stage
// will take, or sooner where the exact method looks far from ending. A conjecture comes last.
#include "solver/schedule.h"

#include <math.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "solver/planned.h"
#include "solver/regions.h"
#include "solver/strips.h"

enum { FIRST_HEAP_EXAMINED = 1 << 12 };

static bool is_answered(const Schedule *schedule) {
    return schedule->route->kind != ROUTE_NONE;
}

const Pattern *best_pattern(const Schedule *schedule) {
    Solver *solver = schedule->solver;
    const Question *question = schedule->question;
    const Pattern *pattern = known_pattern(solver, question->measure);
    const Pattern *asked = &solver->findings[question->measure][SCOPE_ASKED].pattern;
    if (!pattern && question->is_asked && !solver->off_domain && asked->basis != BASIS_UNKNOWN) {
        pattern = asked;
    }
    return schedule->is_separable ? pattern : NULL;
}

bool has_guess(const Schedule *schedule) {
    return best_pattern(schedule) || schedule->solver->answer_rule;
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

double heap_steps(const Schedule *schedule) {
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

static BoardKind board_of(const Schedule *schedule, int64_t steps_in_vain) {
    const Question *question = schedule->question;
    return question->position && !question->is_length
               ? solver_board(schedule->solver, question->position, steps_in_vain)
               : NO_BOARD;
}

// What `solve` or `table` has prepared for the question, or NULL.
static Planned *own_plan(const Schedule *schedule) {
    const Question *question = schedule->question;
    Planned *planned = schedule->solver->planned[question->measure];
    return question->position && !question->is_length && planned_covers(planned, question->position)
               ? planned
               : NULL;
}

// Returns whether a compiled plan took the steps.
static bool offer_to_plan(Schedule *schedule, int64_t steps, bool is_optional) {
    Solver *solver = schedule->solver;
    Planned *planned = own_plan(schedule);
    // Grounding may take eight times the steps in vain, and so as many as a plan would get.
    int64_t steps_in_vain = steps > GLANCE_STEPS ? larger(GLANCE_STEPS, steps / 8) : 0;
    if (!(planned ? planned_is_due(planned) : solver->offer_handler != NULL)) {
        return false;
    }
    Offer offer = solver_offer(solver, steps, is_optional);
    offer.is_brief = planned && schedule->question->effort == EFFORT_GLANCE;
    offer.board = board_of(schedule, steps_in_vain);
    if (!planned) {
        return offer_steps(solver, offer);
    }
    OfferResult result = planned_take_offer(planned, schedule->question->position, offer,
                                            &schedule->route->searched);
    schedule->route->kind = result == OFFER_FINISHED ? ROUTE_SEARCH : ROUTE_NONE;
    return result != OFFER_DECLINED;
}

static bool search_for(Schedule *schedule, int64_t steps, bool is_optional) {
    Task *task = schedule->solver->task;
    const Question *question = schedule->question;
    Failure last = schedule->search_error.failure;
    if (last != FAILURE_NONE && last != FAILURE_ALLOWANCE) {
        return true;
    }
    Solver *solver = schedule->solver;
    Search *search = search_of(solver);
    schedule->is_by_plan = search && offer_to_plan(schedule, steps, is_optional);
    if (!search || schedule->is_by_plan) {
        return !task_failed(task);
    }
    Allowance outer =
        is_optional ? task_begin_optional_attempt(task, steps) : task_begin_attempt(task, steps);
    int64_t *result = &schedule->route->searched;
    if (question->is_length
            ? search_length(search, question->position, result)
            : search_measure(search, question->measure, question->position, result)) {
        schedule->route->kind = ROUTE_SEARCH;
    } else {
        schedule->search_error = task->error;
        // Exact evaluation of a pattern may succeed where 64 bits did not.
        if (task->error.failure == FAILURE_OVERFLOW) {
            solver->overflow = task->error;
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

// The plan bounds the work of a search, but far too high where most moves need not be tried. So the
// search runs for a moment, and its pace gives the steps to expect.
static bool make_forecast(Schedule *schedule) {
    Solver *solver = schedule->solver;
    Forecast *forecast = &schedule->forecast;
    const Question *question = schedule->question;
    double paced = INFINITY;
    // A kernel runs to its end or not at all, so no stage waits for it, as for a hopeless search.
    *forecast = (Forecast){schedule->heap ? heap_steps(schedule) : INFINITY, INFINITY, true, true};
    if (question->position && !schedule->heap) {
        int64_t held = positions_held(solver);
        if (!forecast_search(solver->machine, question->measure, question->position, forecast) ||
            !compute(schedule, forecast->is_doubtful ? DOUBTFUL_PACING_STEPS : PACING_STEPS,
                     false)) {
            return false;
        }
        if (!is_answered(schedule) && board_of(schedule, DOUBTFUL_PACING_STEPS) != NO_BOARD) {
            forecast->is_doubtful |= forecast->is_hopeless;
            forecast->is_hopeless = false;
            schedule->is_by_parts = true;
        }
        double gained = fmax((double)(positions_held(solver) - held), 1);
        // A search that has met more positions than were expected has no end in sight.
        bool is_lost = forecast->is_doubtful || gained > forecast->positions;
        paced = is_lost ? INFINITY : forecast->positions * PACING_STEPS / gained;
    }
    schedule->likely_steps = fmin(forecast->most_steps, paced) * (double)(1 + solver->cases_left);
    forecast->most_steps *= (double)(1 + solver->cases_left);
    return true;
}

// ---- The end ----

// The steps that the exact method deserves although a conjecture would answer.
static int64_t steps_despite_guess(const Schedule *schedule) {
    const Task *task = schedule->solver->task;
    const Forecast *forecast = &schedule->forecast;
    int64_t most = task_part_of_time(task, LIKELY_PARTS);
    if (schedule->likely_steps <= (double)most) {
        // A problem's answer is wanted within seconds, but one position is worth waiting for.
        return schedule->question->is_asked ? task_part_of_time(task, UNLIKELY_PARTS) : most;
    }
    return forecast->is_hopeless   ? DOUBTFUL_PACING_STEPS
           : forecast->is_doubtful ? DOUBTFUL_SEARCH_STEPS
                                   : UNLIKELY_SEARCH_STEPS;
}

static bool may_guess(const Schedule *schedule) {
    return schedule->question->effort == EFFORT_FULL && !schedule->solver->options.certain_only &&
           has_guess(schedule);
}

// Says when a conjecture is to take over, if one is at hand and the exact method may not fit. It
// must first hold at the very position.
static bool set_guess_due(const Schedule *schedule) {
    Solver *solver = schedule->solver;
    const Question *question = schedule->question;
    if (!may_guess(schedule) || schedule->forecast.most_steps <= FITTING_STEPS) {
        return true;
    }
    if (solver->guess_due == ENDLESS_STEPS && question->position &&
        !drop_if_inconsistent(solver, question->measure, question->position)) {
        return false;
    }
    if (may_guess(schedule)) {
        solver->guess_due =
            smaller(solver->guess_due, solver->earlier_steps + steps_despite_guess(schedule));
    }
    return true;
}

// Once the answer has had to be a conjecture, later questions get only a moment, and ever less of
// one the more often that has been in vain.
static bool compute_or_guess(Schedule *schedule) {
    Solver *solver = schedule->solver;
    int64_t moment = larger(RETRY_STEPS / (solver->guess_count + 1), LEAST_RETRY_STEPS);
    if (!compute(schedule, larger(solver->guess_due - solver->exact_steps, moment), true)) {
        return false;
    }
    if (!is_answered(schedule)) {
        solver->guess_due = 0;
        solver->guess_count++;
    }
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
    if (!set_guess_due(schedule)) {
        return false;
    }
    if (may_guess(schedule) && forecast->most_steps > FITTING_STEPS) {
        return compute_or_guess(schedule);
    }
    // A forecast may be wrong, so even a hopeless search gets a part of the time.
    int64_t steps = task_steps_in_time_limit(solver->task);
    bool is_hopeless = forecast->is_hopeless && !solver->options.plain;
    return compute(schedule,
                   schedule->heap ? steps
                   : is_hopeless  ? steps / UNLIKELY_PARTS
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
        text_append(&text, ", and search gave up");
        if (!schedule->is_by_plan) { // which does not count its positions
            text_append(&text, " after ");
            text_append_count(&text, positions_held(schedule->solver));
            text_append(&text, " positions");
        }
        text_append(&text, " (--time-limit 0 lets it go on)");
    } else {
        text_append(&text, ", and search needs integers that fit 64 bits");
    }
    task_record(task, FAILURE_LIMIT, NOWHERE, "%s", text_string(&text));
    text_free(&text);
    return false;
}

// The exact steps after which a stage runs. With a conjecture at hand, the exact method gets its
// share at the end.
static int64_t stage_due(const Schedule *schedule, const Stage *stage) {
    const Forecast *forecast = &schedule->forecast;
    if (forecast->is_hopeless || has_guess(schedule)) {
        return 0;
    }
    int64_t due = forecast->is_doubtful ? stage->due / DOUBTFUL_PARTS : stage->due;
    // The steps of a plan take less time than those of the guessers.
    if (schedule->is_by_plan && !forecast->is_doubtful && due == MIDDLE_DUE_STEPS) {
        return FITTING_STEPS;
    }
    if (!schedule->is_by_parts || schedule->solver->cases_left > 0) {
        return due;
    }
    return larger(BOARD_DUE_STEPS, forecast->is_doubtful ? due : 4 * due);
}

static bool run_schedule(Schedule *schedule) {
    Solver *solver = schedule->solver;
    if (solver->exact_steps >= solver->guess_due && may_guess(schedule)) {
        return compute_or_guess(schedule);
    }
    // For a large heap, the first stage is cheaper than a glance.
    bool is_large = schedule->heap ? heap_steps(schedule) > GLANCE_STEPS
                                   : schedule->largest_heap > LAST_HEAP_OF_QUICK_PERIOD;
    if (is_large && stage_is_of_use(schedule, stages) && !stages->seek(schedule, stages)) {
        return false;
    }
    if (take_known(schedule, BASIS_PROVED)) {
        return true;
    }
    // One position is seldom worth compiling for, so it gets a longer glance.
    int64_t glance = own_plan(schedule) && !schedule->heap ? STEPS_BEFORE_COMPILING : GLANCE_STEPS;
    if (!seek_regions_route(solver, schedule->question, false, schedule->route) ||
        !compute(schedule, glance, false) || is_answered(schedule) ||
        !seek_regions_route(solver, schedule->question, true, schedule->route) ||
        is_answered(schedule)) {
        return is_answered(schedule);
    }
    if (!make_forecast(schedule) ||
        (schedule->likely_steps <= NEAR_END_STEPS &&
         !compute(schedule, 2 * NEAR_END_STEPS, schedule->question->effort < EFFORT_FULL))) {
        return false;
    }
    // However few the positions are, a search that has met a limit will not reach them.
    if (schedule->search_error.failure == FAILURE_LIMIT) {
        schedule->forecast.most_steps = schedule->likely_steps = INFINITY;
    }
    for (const Stage *stage = stages; stage->seek && !take_known(schedule, BASIS_PROVED); stage++) {
        if (stage_is_of_use(schedule, stage) &&
            (!compute(schedule, stage_due(schedule, stage) - solver->exact_steps, false) ||
             (!is_answered(schedule) && !stage->seek(schedule, stage)))) {
            return false;
        }
    }
    return take_known(schedule, BASIS_PROVED) || finish(schedule);
}

// A stage takes about as long as the exact work so far, so it cannot pay once most cases are done.
// The last few may be much harder, and so only short work counts.
static bool is_near_end(const Solver *solver) {
    return solver->case_number > 2 && 2 * solver->case_number > solver->case_count &&
           solver->exact_steps <= NEAR_END_STEPS;
}

// Questions that are each cheap add up. So whenever the exact work has doubled, the stages that
// have fallen due run for the sake of the questions to come.
static bool review(Schedule *schedule) {
    Solver *solver = schedule->solver;
    if (solver->exact_steps < solver->next_review || !schedule->question->is_asked ||
        is_near_end(solver)) {
        return true;
    }
    solver->next_review = 2 * solver->exact_steps;
    bool done = make_forecast(schedule);
    for (const Stage *stage = stages; done && stage->seek; stage++) {
        const Pattern *pattern = best_pattern(schedule);
        done = (pattern && pattern->basis == BASIS_PROVED) || stage->due > solver->exact_steps ||
               !stage_is_of_use(schedule, stage) || stage->seek(schedule, stage);
    }
    return done && set_guess_due(schedule);
}

bool route_find(Solver *solver, const Question *question, Route *route) {
    // An Error is too large to clear for each of millions of questions.
    Schedule schedule;
    schedule.solver = solver;
    schedule.question = question;
    schedule.route = route;
    schedule.is_by_parts = schedule.is_by_plan = false;
    schedule.forecast.most_steps = INFINITY;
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
    bool has_heaps = solver->game->state_count == 1 && game_has_integer_state(solver->game);
    for (int64_t i = 0; has_heaps && position && i < position->count; i++) {
        schedule.largest_heap =
            smaller(larger(schedule.largest_heap, position->parts[i].integer), HUGE_HEAP);
    }
    if (!take_known(&schedule, BASIS_PROVED) && !seek_strip_route(solver, question, route)) {
        return false;
    }
    if (take_known(&schedule, BASIS_PROVED)) {
        return true;
    }
    if (!run_schedule(&schedule)) {
        return false;
    }
    if (!is_answered(&schedule)) {
        return question->effort != EFFORT_FULL || explain_failure(&schedule);
    }
    return route->kind == ROUTE_PATTERN || review(&schedule);
}

bool solver_pattern(Solver *solver, Measure measure, const Pattern **pattern) {
    Route route;
    solver->options.seeks_clues = true;
    // Ctrl-C still leaves what was found so far.
    bool done = route_find(solver, &(Question){measure, NULL, 1, .effort = EFFORT_PATTERN}, &route);
    solver->options.seeks_clues = false;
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
    Allowance outer = task_begin_attempt(solver->task, 0);
    (void)(route_find(solver, &question, &route) && write_out_period(solver, measure));
    *pattern = route.pattern;
    return task_end_attempt(solver->task, outer);
}
