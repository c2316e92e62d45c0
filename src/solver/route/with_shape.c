// The route for one heap with a known shape: its kernel, or a period.
#include <math.h>

#include "base/numbers.h"
#include "solver/route/chooser.h"

enum { FIRST_CREEPING_HUNT = 1 << 12, QUICK_HUNT = 1 << 14, LONG_HUNT = 1 << 22 };

static const double CHEAP_SECONDS = 2e-4;
// Of computing heaps, before guessing is worth a try. It is likelier to help with parameters.
static const double PATIENT_SECONDS = 2;
static const double PATIENT_SECONDS_WITH_PARAMETERS = 0.1;

// Stands for every heap that is too large for a table, whose heaps are the same in both widths.
#define HUGE_HEAP (SMALLEST_BIG_INTEGER - 1)

static int64_t largest_heap(const Position *position) {
    int64_t largest = position ? 0 : HUGE_HEAP;
    for (int64_t i = 0; position && i < position->count; i++) {
        largest = larger(largest, position->parts[i].integer);
    }
    return smaller(largest, HUGE_HEAP);
}

static bool take_heap(Chooser *chooser, int64_t largest) {
    if (!is_chosen(chooser) && largest < smaller(heap_count(chooser->knowledge->heap), HUGE_HEAP)) {
        chooser->route->kind = ROUTE_HEAP;
    }
    return is_chosen(chooser);
}

static bool try_period(Chooser *chooser, int64_t largest, int64_t last, double seconds) {
    if (is_chosen(chooser)) {
        return true;
    }
    bool done = hunt_period(chooser->solver, chooser->measure, last, seconds);
    if (!take_heap(chooser, largest)) {
        take_pattern(chooser, BASIS_PROVED);
    }
    return done;
}

// Whether computing heaps has come to cost enough, over all the cases, for guessing to be worth it.
static bool is_time_to_guess(Solver *solver, double cost) {
    bool parameters = false;
    for (int i = 0; i < solver->game->parameter_count; i++) {
        const Declaration *declaration = &solver->game->parameters[i];
        parameters |= declaration->in_rules && declaration->variable.type == &type_integer;
    }
    solver->heap_seconds += parameters ? cost : 0;
    return cost > PATIENT_SECONDS || solver->heap_seconds > PATIENT_SECONDS_WITH_PARAMETERS;
}

bool choose_with_shape(Chooser *chooser) {
    Solver *solver = chooser->solver;
    Heap *heap = chooser->knowledge->heap;
    int64_t largest = largest_heap(chooser->position);
    if (take_heap(chooser, largest) || take_pattern(chooser, BASIS_PROVED)) {
        return true;
    }
    double cost = largest < HUGE_HEAP ? heap_cost(heap, largest + 1) : INFINITY;
    double time_left = task_seconds_left(solver->task);
    bool affordable = cost < (chooser->effort == EFFORT_FULL    ? time_left
                              : chooser->effort == EFFORT_EXTRA ? share_of_time(solver, 0.05)
                                                                : 0.02);
    // Heaps that creep upwards are each cheap, so the period is also looked for at each doubling.
    bool crept =
        cost > 0 && heap_count(heap) > larger(2 * chooser->knowledge->hunted, FIRST_CREEPING_HUNT);
    if ((cost > CHEAP_SECONDS || crept) && !solver->options.plain) {
        // Positions may keep growing, so each hunt goes well beyond the last.
        int64_t last = larger(largest, chooser->knowledge->hunted + chooser->knowledge->hunted / 4);
        bool guesses =
            chooser->effort != EFFORT_GLANCE && (!affordable || is_time_to_guess(solver, cost));
        if (!try_period(chooser, largest, smaller(last, QUICK_HUNT), 0.1) ||
            (guesses && !try_discovery(chooser, 0))) {
            return false;
        }
        if (solver->printing && !solver->options.certain_only &&
            solver->general[chooser->measure].pattern.basis == BASIS_CONJECTURED) {
            solver->patience_used += is_chosen(chooser) ? 0 : cost;
            if (solver->patience_used > share_of_time(solver, 0.05)) {
                return true;
            }
        }
        if (affordable && !try_period(chooser, largest, last, 0)) {
            return false;
        }
        int64_t up_to = solver->options.up_to;
        if (!affordable && chooser->effort == EFFORT_FULL &&
            !try_period(chooser, largest, smaller(largest, up_to > 0 ? up_to : LONG_HUNT),
                        up_to > 0 ? 0 : share_of_time(solver, 0.1))) {
            return false;
        }
    }
    if (!is_chosen(chooser) && affordable) {
        return heap_extend(heap, largest + 1) && take_heap(chooser, largest);
    }
    return true;
}
