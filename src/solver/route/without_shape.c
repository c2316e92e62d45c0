// The route for a game with no shape: search and guessing take turns.
#include <math.h>

#include "solver/route/chooser.h"

enum {
    FIRST_GLANCE_STEPS = 1 << 16,
    GLANCE_STEPS = 1 << 21,
    RETRY_STEPS = 1 << 13,        // for a position like one that search has given up on
    FIRST_SEARCH_STEPS = 1 << 24, // before a short discovery; also over many cheap positions
    SHORT_DISCOVERY_STEPS = 1 << 24,
    EXTRA_DISCOVERY_STEPS = 1 << 23, // for a measure that is only nice to have
    SECOND_SEARCH_STEPS = 1 << 27,   // before a full one
    PACING_STEPS = 1 << 23,
};

// Volumes, as powers of 2. Past a doubtful one, guessing comes before all but a glance at
// searching. Past a hopeless one, a search is unlikely ever to finish. A list's volume is the
// rougher estimate.
static const double DOUBTFUL_VOLUME = 28;
static const double HOPELESS_VOLUME = 40;
static const double DOUBTFUL_LIST_VOLUME = 60;
static const double HOPELESS_LIST_VOLUME = 100;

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

// The time for a search that nothing else can replace; 0 for all of it. A volume is only an
// estimate, so search gets a share even where it looks hopeless.
static double last_search_seconds(const Chooser *chooser, double volume) {
    double left = task_seconds_left(chooser->solver->task);
    return is_hopeless(chooser, volume) && !isinf(left) ? 0.08 * left : 0;
}

bool choose_without_shape(Chooser *chooser) {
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
    return try_search(chooser, last_search_seconds(chooser, volume), 0);
}

bool route_length(Solver *solver, const Position *position, int64_t *length) {
    Chooser chooser = {
        .solver = solver, .knowledge = knowledge_of(solver, MEASURE_OUTCOME), .position = position};
    if (!chooser.knowledge || !search_of(solver)) {
        return false;
    }
    Allowance outer = task_begin_attempt(
        solver->task, last_search_seconds(&chooser, position_volume(&chooser)), 0);
    bool found = search_length(solver->search, position, length);
    chooser.search_error = solver->task->error;
    return task_end_attempt(solver->task, outer) && (found || explain_failure(&chooser, false));
}
