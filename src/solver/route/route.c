#include "solver/route/route.h"

#include <math.h>

#include "solver/route/chooser.h"

bool take_pattern(Chooser *chooser, Basis weakest) {
    const Pattern *pattern = known_pattern(chooser->solver, chooser->measure);
    if (!is_chosen(chooser) && chooser->separable && pattern && pattern->basis <= weakest) {
        chooser->route->kind = ROUTE_PATTERN;
        chooser->route->basis = pattern->basis;
        chooser->route->pattern = pattern;
    }
    return is_chosen(chooser);
}

bool try_discovery(Chooser *chooser, int64_t steps) {
    Solver *solver = chooser->solver;
    if (is_chosen(chooser) || !chooser->separable || solver->options.checkpoint) {
        return true;
    }
    // Discovery bounds its own steps, so the time only keeps a share for what comes after it.
    double left = task_seconds_left(solver->task);
    double seconds = chooser->effort != EFFORT_FULL ? fmin(share_of_time(solver, 0.25), 2)
                     : isinf(left)                  ? 0
                                                    : share_of_time(solver, 0.6);
    bool done = discover_once(solver, chooser->measure, seconds, steps);
    take_pattern(chooser, BASIS_PROVED);
    return done;
}

bool explain_failure(const Chooser *chooser, bool with_shape) {
    Task *task = chooser->solver->task;
    const Knowledge *knowledge = chooser->knowledge;
    Failure stop = chooser->search_error.failure;
    if (stop != FAILURE_NONE && stop != FAILURE_ALLOWANCE) {
        task->error = chooser->search_error;
        return false;
    }
    Text text = {.task = task};
    text_append(&text, !chooser->separable ? "no pattern can answer this"
                       : known_pattern(chooser->solver, chooser->measure) ? "no pattern is proved"
                                                                          : "no pattern was found");
    if (with_shape) {
        text_append(&text, knowledge->period.none ? ", this game has no period" : " in ");
        if (!knowledge->period.none) {
            text_append_count(&text, heap_count(knowledge->heap));
            text_append(&text, " heaps (--up-to looks further)");
        }
        text_append(
            &text, ", and the heap is too large to compute within --time-limit and --memory-limit");
    } else if (chooser->position) {
        text_append(&text, ", and search gave up after ");
        text_append_count(&text, search_position_count(chooser->solver->search));
        text_append(&text, " positions (--time-limit 0 lets it go on)");
    } else {
        text_append(&text, ", and search needs integers that fit 64 bits");
    }
    task_record(task, FAILURE_LIMIT, NOWHERE, "%s", text_string(&text));
    text_free(&text);
    return false;
}

bool route_choose(Solver *solver, Measure measure, const Position *position, int64_t part_count,
                  Effort effort, Route *route) {
    Chooser chooser;
    chooser.solver = solver;
    chooser.knowledge = knowledge_of(solver, measure);
    chooser.measure = measure;
    chooser.position = position;
    chooser.separable = part_count <= 1 || measure == MEASURE_GRUNDY;
    chooser.effort = effort;
    chooser.route = route;
    chooser.search_error.failure = FAILURE_NONE;
    if (!chooser.knowledge) {
        return false;
    }
    *route = (Route){.measure = measure, .heap = chooser.knowledge->heap};
    bool with_shape = route->heap && chooser.separable;
    if (!(with_shape ? choose_with_shape(&chooser) : choose_without_shape(&chooser))) {
        return false;
    }
    if (is_chosen(&chooser) || effort != EFFORT_FULL) {
        return true;
    }
    return (!solver->options.certain_only && take_pattern(&chooser, BASIS_CONJECTURED)) ||
           explain_failure(&chooser, with_shape);
}
