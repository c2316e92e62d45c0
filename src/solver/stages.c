// The ways to look for a pattern, in their order, and when each is of use.
#include "base/effort.h"
#include "base/numbers.h"
#include "solver/schedule.h"

enum { LAST_HEAP_OF_LATE_PERIOD = 1 << 22 };

// A user who gives --up-to or --checkpoint to `pattern` wants those heaps computed.
static bool wants_heaps(const Schedule *schedule) {
    const SolverOptions *options = &schedule->solver->options;
    return schedule->heap && schedule->question->effort == EFFORT_PATTERN &&
           (options->up_to > 0 || options->checkpoint);
}

static bool seek_period_up_to(const Schedule *schedule, int64_t last, int64_t steps) {
    return seek_period(schedule->solver, schedule->question->measure,
                       smaller(schedule->largest_heap, last), steps);
}

static bool seek_quick_period(const Schedule *schedule, int64_t steps) {
    int64_t up_to = schedule->solver->options.up_to;
    return wants_heaps(schedule) ? seek_period_up_to(schedule, up_to > 0 ? up_to : HUGE_HEAP, 0)
                                 : seek_period_up_to(schedule, LAST_HEAP_OF_QUICK_PERIOD, steps);
}

// Where the theorem for bounded moves applies there is a period, so no heap is too far for it.
static bool seek_sure_period(const Schedule *schedule, int64_t steps) {
    (void)steps;
    return seek_period_up_to(schedule, HUGE_HEAP,
                             task_part_of_time(schedule->solver->task, UNLIKELY_PARTS));
}

static bool seek_late_period(const Schedule *schedule, int64_t steps) {
    const Solver *solver = schedule->solver;
    bool for_pattern = schedule->question->effort == EFFORT_PATTERN;
    if (solver->options.up_to > 0) {
        return seek_period_up_to(schedule, solver->options.up_to, steps);
    }
    return seek_period_up_to(
        schedule, for_pattern ? LAST_HEAP_FOR_PATTERN : LAST_HEAP_OF_LATE_PERIOD,
        task_part_of_time(solver->task, for_pattern ? LIKELY_PARTS : UNLIKELY_PARTS));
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

static bool seek_in_good_scopes(const Schedule *schedule, int64_t steps) {
    return seek_in_scopes(schedule->solver, schedule->question->measure, PROSPECT_GOOD, steps);
}

static bool seek_in_poor_scopes(const Schedule *schedule, int64_t steps) {
    return seek_in_scopes(schedule->solver, schedule->question->measure, PROSPECT_POOR, steps);
}

static bool seek_among_asked(const Schedule *schedule, int64_t steps) {
    return discover_in(schedule->solver, schedule->question->measure, SCOPE_ASKED, steps);
}

// Grundy values and margins may have a pattern where outcomes alone show none, as in games that
// split.
static bool seek_finer_measure(const Schedule *schedule, int64_t steps) {
    Solver *solver = schedule->solver;
    Measure finer = solver->game->points ? MEASURE_VALUE : MEASURE_GRUNDY;
    return knowledge_of(solver, finer) && seek_in_scopes(solver, finer, PROSPECT_GOOD, steps) &&
           derive_outcomes(solver, finer);
}

typedef enum {
    PERIODS = 1 << 0,        // the game is of one heap
    NO_SHAPE = 1 << 1,       // the exact method is a search
    HEAP_TOO_LARGE = 1 << 2, // it is a kernel, which cannot reach the position in the time limit
    GUESSES = 1 << 3,        // guessing is allowed, and may find what theorems do not
    THOROUGH = 1 << 4,       // the answer is worth long work, and the exact method may not fit
    INTEGERS = 1 << 5,       // the state holds no list
    ASKED = 1 << 6,          // a guess about only the positions that the problem asks would do
    FINER = 1 << 7,          // the question is about outcomes, and the game has a finer measure
    NO_GUESS = 1 << 8,       // no conjecture is at hand
    NO_ASKED_GUESS = 1 << 9, // none, or one about all positions, which may yet be proved
    HURRY = 1 << 10,         // a quick proof would save work, or no full discovery is to follow
} Circumstance;

static unsigned circumstances(const Schedule *schedule) {
    Solver *solver = schedule->solver;
    const Game *game = solver->game;
    const SolverOptions *options = &solver->options;
    const Question *question = schedule->question;
    const Heap *heap = schedule->heap;
    const Pattern *guess = best_pattern(schedule);
    // The plain engine seeks a pattern only when that is the request, and then in only one way.
    bool for_pattern = question->effort == EFFORT_PATTERN;
    bool is_one_heap =
        game->state_count == 1 && game_has_integer_state(game) && solver_has_all_parameters(solver);
    bool periods = options->plain ? for_pattern && heap : is_one_heap;
    bool guesses = question->effort > EFFORT_GLANCE && !(heap && heap_is_octal(heap)) &&
                   (!options->plain || (for_pattern && !heap)) &&
                   !(options->checkpoint && question->position);
    bool thorough = question->effort >= EFFORT_FULL && !wants_heaps(schedule) &&
                    schedule->forecast.most_steps > FITTING_STEPS;
    bool finer = question->measure == MEASURE_OUTCOME && !options->plain && !options->checkpoint &&
                 (game->points || game_allows_grundy(game)) && !solver_found_repetition(solver);
    bool too_large = heap && heap_steps(schedule) > (double)task_steps_in_time_limit(solver->task);
    return periods * PERIODS | !heap * NO_SHAPE | too_large * HEAP_TOO_LARGE | guesses * GUESSES |
           thorough * THOROUGH | game_has_integer_state(game) * INTEGERS |
           (question->is_asked && !heap && !options->certain_only) * ASKED | finer * FINER |
           !guess * NO_GUESS |
           (guess == known_pattern(solver, question->measure)) * NO_ASKED_GUESS |
           !(for_pattern && thorough) * HURRY;
}

bool stage_is_of_use(const Schedule *schedule, const Stage *stage) {
    return schedule->is_separable && !task_was_cut_short(schedule->solver->task) &&
           (stage->needs & ~circumstances(schedule)) == 0;
}

enum { FULL_GUESSES = GUESSES | THOROUGH };

// Where the state holds lists, the positions that a problem asks about are much likelier to have a
// neat rule than all are, so they come first.
const Stage stages[] = {
    {seek_quick_period, QUICK_PERIOD_STEPS, 0, PERIODS},
    {seek_in_good_scopes, BRIEF_DISCOVERY_STEPS, EARLY_DUE_STEPS, GUESSES | HURRY},
    {seek_sure_period, ENDLESS_STEPS, EARLY_DUE_STEPS, PERIODS | THOROUGH | NO_SHAPE},
    {seek_in_good_scopes, ENDLESS_STEPS, MIDDLE_DUE_STEPS, FULL_GUESSES | INTEGERS},
    {seek_among_asked, ENDLESS_STEPS, MIDDLE_DUE_STEPS, FULL_GUESSES | ASKED | NO_GUESS},
    {seek_in_good_scopes, ENDLESS_STEPS, MIDDLE_DUE_STEPS, FULL_GUESSES | NO_ASKED_GUESS},
    {seek_finer_measure, BRIEF_DISCOVERY_STEPS, MIDDLE_DUE_STEPS,
     FULL_GUESSES | FINER | NO_ASKED_GUESS},
    {seek_in_poor_scopes, ENDLESS_STEPS, LATE_DUE_STEPS, FULL_GUESSES | NO_GUESS},
    {seek_finer_measure, ENDLESS_STEPS, LATE_DUE_STEPS, FULL_GUESSES | FINER | NO_GUESS},
    {seek_late_period, ENDLESS_STEPS, LATE_DUE_STEPS, PERIODS | THOROUGH | HEAP_TOO_LARGE},
    {0},
};
