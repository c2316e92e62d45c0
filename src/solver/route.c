#include "solver/route.h"

#include <math.h>

#include "base/numbers.h"

enum {
    FIRST_GLANCE_STEPS = 1 << 16,
    GLANCE_STEPS = 1 << 21,
    RETRY_STEPS = 1 << 13,        // for a position like one that search has given up on
    FIRST_SEARCH_STEPS = 1 << 24, // before a short discovery; also over many cheap positions
    SHORT_DISCOVERY_STEPS = 1 << 24,
    EXTRA_DISCOVERY_STEPS = 1 << 23, // for a measure that is only nice to have
    SECOND_SEARCH_STEPS = 1 << 27,   // before a full one
    PACING_STEPS = 1 << 23,
    QUICK_HUNT = 1 << 14,
    LONG_HUNT = 1 << 22,
};

static const double CHEAP_SECONDS = 2e-4;
// Of computing heaps, before guessing is worth a try. It is likelier to help with parameters.
static const double PATIENT_SECONDS = 2;
static const double PATIENT_SECONDS_WITH_PARAMETERS = 0.1;

// Volumes, as powers of 2. Past a doubtful one, guessing comes before all but a glance at
// searching. Past a hopeless one, a search is unlikely ever to finish. A list's volume is the
// rougher estimate.
static const double DOUBTFUL_VOLUME = 28;
static const double HOPELESS_VOLUME = 40;
static const double DOUBTFUL_LIST_VOLUME = 60;
static const double HOPELESS_LIST_VOLUME = 100;

// One choice of a route. Each step returns false on failure, and sets `route->kind` on success.
typedef struct {
    Solver *solver;
    Knowledge *knowledge;
    Measure measure;
    const Position *position;
    bool separable; // a table or a pattern of single components answers it
    Effort effort;
    Route *route;
    Error search_error; // why search last stopped
} Chooser;

static bool is_chosen(const Chooser *chooser) {
    return chooser->route->kind != ROUTE_NONE;
}

// Takes the best known pattern, if it is at least that strong.
static bool take_pattern(Chooser *chooser, Basis weakest) {
    const Pattern *pattern = known_pattern(chooser->solver, chooser->measure);
    if (!is_chosen(chooser) && chooser->separable && pattern && pattern->basis <= weakest) {
        chooser->route->kind = ROUTE_PATTERN;
        chooser->route->basis = pattern->basis;
        chooser->route->pattern = pattern;
    }
    return is_chosen(chooser);
}

// Guesses for at most that many steps (0 for no limit of that kind).
static bool try_discovery(Chooser *chooser, int64_t steps) {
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

// Searches for at most that many seconds and steps (0 for no limit of that kind).
static bool try_search(Chooser *chooser, double seconds, int64_t steps) {
    Solver *solver = chooser->solver;
    Failure last = chooser->search_error.failure;
    if (is_chosen(chooser) || !chooser->position ||
        (last != FAILURE_NONE && last != FAILURE_ALLOWANCE)) {
        return true;
    }
    Search *search = search_of(solver);
    if (!search) {
        return false;
    }
    int64_t start = task_steps(solver->task);
    Allowance outer = task_begin_attempt(solver->task, seconds, steps);
    if (search_measure(search, chooser->measure, chooser->position, &chooser->route->searched)) {
        chooser->route->kind = ROUTE_SEARCH;
    } else {
        chooser->search_error = solver->task->error;
        // Exact evaluation of a pattern may succeed where 64 bits did not.
        if (chooser->search_error.failure == FAILURE_OVERFLOW) {
            task_clear(solver->task);
        } else if (chooser->search_error.failure == FAILURE_MEMORY) {
            search_forget(search);
        }
    }
    solver->search_steps += task_steps(solver->task) - start;
    return task_end_attempt(solver->task, outer);
}

// Roughly how many positions lie below a value, as a power of 2.
static double volume_of(const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return log2(fabs((double)value.integer) + 1);
    }
    if (type->kind == TYPE_STRING) {
        return 0.7 * (double)value.list->length;
    }
    double volume = 0;
    for (int64_t i = 0; i < value.list->length && volume < HOPELESS_LIST_VOLUME; i++) {
        volume += fmax(0.7, volume_of(type_stored_at(type, i), value.list->items[i]));
    }
    return volume;
}

// That of the largest component.
static double position_volume(const Chooser *chooser) {
    const Game *game = chooser->solver->game;
    double largest = chooser->position ? 0 : INFINITY;
    for (int64_t i = 0; chooser->position && i < chooser->position->count; i++) {
        const Value *state = position_part(game, chooser->position, i);
        double volume = 0;
        for (int j = 0; j < game->state_count; j++) {
            volume += volume_of(game->state[j].variable.type, state[j]);
        }
        largest = fmax(largest, volume);
    }
    return largest;
}

static bool is_hopeless(const Chooser *chooser, double volume) {
    return volume >=
           (game_has_integer_state(chooser->solver->game) ? HOPELESS_VOLUME : HOPELESS_LIST_VOLUME);
}

static bool is_doubtful(const Chooser *chooser, double volume) {
    return volume >=
           (game_has_integer_state(chooser->solver->game) ? DOUBTFUL_VOLUME : DOUBTFUL_LIST_VOLUME);
}

static bool has_guess(const Chooser *chooser) {
    return chooser->separable && known_pattern(chooser->solver, chooser->measure);
}

// The seconds that a search deserves although a conjecture would answer. A lone position of
// integers gets most of the time if, at the pace so far, that covers its volume.
static double patience(const Chooser *chooser, double volume, double pace) {
    const Solver *solver = chooser->solver;
    double most = 0.7 * task_seconds_left(solver->task);
    bool countable = game_has_integer_state(solver->game);
    if (countable && !solver->printing && exp2(volume) < pace * fmin(most, 3600)) {
        return most;
    }
    return share_of_time(solver, is_doubtful(chooser, volume) ? 0.02 : 0.05) -
           solver->patience_used;
}

// Searches before giving in to a conjecture. Once that has been in vain, the answer is a conjecture
// anyway, so the cases that follow get only a moment.
static bool search_despite_guess(Chooser *chooser, double volume) {
    Solver *solver = chooser->solver;
    if (solver->search_gave_up && solver->printing) {
        return try_search(chooser, 0, RETRY_STEPS);
    }
    double pace = 0;
    for (int round = 0; round < 2 && !is_chosen(chooser) && chooser->position; round++) {
        double start = clock_seconds();
        int64_t held = solver->search ? search_position_count(solver->search) : 0;
        double seconds = patience(chooser, volume, pace);
        if (!(seconds > 0 ? try_search(chooser, seconds, 0)
                          : try_search(chooser, 0, RETRY_STEPS))) {
            return false;
        }
        double spent = clock_seconds() - start;
        solver->patience_used += solver->printing || !is_chosen(chooser) ? spent : 0;
        pace = solver->search ? (double)(search_position_count(solver->search) - held) / spent : 0;
    }
    solver->search_gave_up |= !is_chosen(chooser);
    solver->patience_used = solver->printing ? solver->patience_used : 0;
    return true;
}

// Takes turns at searching and guessing, so that neither delays the other by much.
static bool search_and_guess(Chooser *chooser, double volume) {
    Solver *solver = chooser->solver;
    if (chooser->effort == EFFORT_EXTRA) {
        return (is_doubtful(chooser, volume) ||
                try_search(chooser, share_of_time(solver, 0.03), FIRST_SEARCH_STEPS)) &&
               try_discovery(chooser, EXTRA_DISCOVERY_STEPS);
    }
    if (!is_doubtful(chooser, volume)) {
        if (!try_search(chooser, share_of_time(solver, 0.03), FIRST_SEARCH_STEPS) ||
            !try_discovery(chooser, SHORT_DISCOVERY_STEPS)) {
            return false;
        }

        if (!has_guess(chooser) &&
            !try_search(chooser, share_of_time(solver, 0.05), SECOND_SEARCH_STEPS)) {
            return false;
        }
    }
    return try_discovery(chooser, 0);
}

// A position that is not too large gets a longer glance, which shows the pace of compiled
// code. If at that pace the end is near, the search is finished before anything else is tried.
static bool glance(Chooser *chooser) {
    Solver *solver = chooser->solver;
    if (!try_search(chooser, 0, FIRST_GLANCE_STEPS) || is_chosen(chooser) || !chooser->position) {
        return !task_failed(solver->task);
    }
    double volume = position_volume(chooser);
    if (is_doubtful(chooser, volume)) {
        return try_search(chooser, 0, GLANCE_STEPS);
    }
    int64_t held = search_position_count(solver->search);
    if (!try_search(chooser, 0, PACING_STEPS)) {
        return false;
    }
    double gain = (double)(search_position_count(solver->search) - held);
    // Where moves also lead upwards the volume is too small, so the estimate is not trusted far.
    double expected = exp2(volume) * PACING_STEPS / fmax(gain, 1);
    return expected > SECOND_SEARCH_STEPS ||
           try_search(chooser, share_of_time(solver, 0.1),
                      (int64_t)fmin(4 * expected + 1, SECOND_SEARCH_STEPS));
}

static bool choose_without_shape(Chooser *chooser) {
    Solver *solver = chooser->solver;
    if (solver->options.plain) {
        return try_search(chooser, chooser->effort == EFFORT_FULL ? 0 : share_of_time(solver, 0.25),
                          chooser->effort == EFFORT_GLANCE ? GLANCE_STEPS : 0);
    }
    if (solver->printing && solver->search_steps > 4 * FIRST_SEARCH_STEPS &&
        !solver->guessed_briefly[chooser->measure] &&
        !try_discovery(chooser, SHORT_DISCOVERY_STEPS)) {
        return false;
    }
    if (take_pattern(chooser, BASIS_PROVED)) {
        return true;
    }
    bool may_guess = chooser->effort == EFFORT_FULL && !solver->options.certain_only;
    if (may_guess && solver->printing && has_guess(chooser)) {
        return search_despite_guess(chooser, position_volume(chooser));
    }
    if (!glance(chooser)) {
        return false;
    }
    if (is_chosen(chooser) || chooser->effort == EFFORT_GLANCE) {
        return true;
    }
    double volume = position_volume(chooser);
    if (!search_and_guess(chooser, volume)) {
        return false;
    }
    if (chooser->effort == EFFORT_EXTRA) {
        return is_doubtful(chooser, volume) || try_search(chooser, share_of_time(solver, 0.05), 0);
    }
    if (may_guess && has_guess(chooser)) {
        return search_despite_guess(chooser, volume);
    }
    // A volume is only an estimate, so search gets a share even where it looks hopeless.
    bool limited = is_hopeless(chooser, volume) && !isinf(task_seconds_left(solver->task));
    return try_search(chooser, limited ? 0.08 * task_seconds_left(solver->task) : 0, 0);
}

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

static bool choose_with_shape(Chooser *chooser) {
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
    if (cost > CHEAP_SECONDS && !solver->options.plain) {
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

static bool explain_failure(const Chooser *chooser, bool with_shape) {
    Task *task = chooser->solver->task;
    const Knowledge *knowledge = chooser->knowledge;
    Failure stop = chooser->search_error.failure;
    if (stop != FAILURE_NONE && stop != FAILURE_ALLOWANCE) {
        task->error = chooser->search_error;
        return false;
    }
    Text text = {.task = task};
    text_append(&text, known_pattern(chooser->solver, chooser->measure) ? "no pattern is proved"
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

bool route_measure(const Route *route, Machine *machine, const Position *position, Value *result,
                   bool *known) {
    const Game *game = machine_game(machine);
    *known = position->count <= 1 || route->measure == MEASURE_GRUNDY;
    // With no parts, nobody can move.
    result->integer =
        route->measure == MEASURE_OUTCOME && game->points ? OUTCOME_DRAW : game->misere;
    for (int64_t i = 0; *known && i < position->count; i++) {
        const Value *state = position_part(game, position, i);
        Value value;
        if (route->kind == ROUTE_HEAP) {
            value.integer = heap_value(route->heap, state[0].integer);
        } else if (!claim_evaluate(machine, &route->pattern->claim, state, position->turn,
                                   &value)) {
            return false;
        }
        if (i == 0) {
            *result = value;
        } else if (!machine_calculate(machine, OPERATION_BIT_XOR, *result, value, result)) {
            return false;
        }
    }
    return true;
}

bool route_appraise(const Route *route, Machine *machine, const Position *position,
                    int64_t component, const Move *move, Choice *choice, bool *known) {
    const Game *game = machine_game(machine);
    Position next;
    Value value;
    if (!position_after(machine_scratch(machine), game, position, component, move, &next) ||
        !route_measure(route, machine, &next, &value, known)) {
        return false;
    }
    // Without its margin, a move that scores cannot be judged.
    *known &= !game->points || route->measure == MEASURE_VALUE;
    if (route->measure == MEASURE_VALUE) {
        bool done = machine_calculate(machine, move->again ? OPERATION_ADD : OPERATION_SUBTRACT,
                                      move->score, value, &choice->margin);
        choice->outcome = outcome_of(MEASURE_VALUE, choice->margin);
        return done;
    }
    Outcome after = outcome_of(route->measure, value);
    choice->outcome = move->again || after == OUTCOME_DRAW ? after
                      : after == OUTCOME_WIN               ? OUTCOME_LOSS
                                                           : OUTCOME_WIN;
    return true;
}
