// Picks the method for each question.
#include "search/search.h"

#include "base/effort.h"
#include "base/numbers.h"
#include "positions/draft.h"
#include "search/by_parts.h"
#include "search/canon_check.h"
#include "search/canon_compare.h"
#include "search/depth_first.h"
#include "search/native/native.h"
#include "search/partizan.h"
#include "search/play.h"
#include "search/retrograde.h"

enum {
    // After each turn retrograde analysis gets this part of it, which is all that a finite game
    // loses.
    RETROGRADE_SHARE = 32,
    // Where canonical forms may help they get this many times each turn, since they usually win.
    FORMS_SHARE = 4,
    // Each use takes this part off a head start, so that a finite game soon returns to the faster
    // method.
    HEAD_START_DECAY = 256,
};

Search *search_create(Machine *machine, const SearchOptions *options) {
    Search *search = memory_allocate(machine_task(machine), 1, sizeof *search);
    if (!search) {
        return NULL;
    }
    search->machine = machine;
    search->game = machine_game(machine);
    search->task = machine_task(machine);
    search->scratch = machine_scratch(machine);
    search->options = *options;
    search->uses_canon = search->game->canon && !options->plain;
    search->revision = machine_revision(machine);
    search->pause_step = INT64_MAX;
    search->rescue_steps = MOST_RESCUE_STEPS;
    for (int goal = 0; goal < GOAL_KINDS; goal++) {
        search->tables[goal].goal = (Goal)goal;
        store_init(&search->tables[goal].store, search->game, !options->plain);
    }
    store_init(&search->liveness, search->game, true);
    search->native = native_create(search);
    if (!search->native) {
        memory_free(search);
        return NULL;
    }
    return search;
}

void search_expect(Search *search, int64_t times) {
    search->times_to_come = times;
}

void search_shun_growth(Search *search, bool shuns) {
    search->shuns_growth = shuns;
}

void search_expect_endless_play(Search *search, int64_t steps) {
    search->head_start = steps;
}

void search_use_oracle(Search *search, Oracle oracle, void *data) {
    search->oracle = oracle;
    search->oracle_data = data;
}

static void empty_tables(Search *search, void (*empty)(Store *store)) {
    for (int goal = 0; goal < GOAL_KINDS; goal++) {
        empty(&search->tables[goal].store);
        VECTOR_FREE(&search->tables[goal].path);
        retrograde_free(&search->tables[goal]);
        search->tables[goal].listed_moves = search->tables[goal].next_large_round = 0;
    }
    empty(&search->liveness);
    partizan_forget(search);
    by_parts_forget(search);
    search->forms_failed = false;
    VECTOR_FREE(&search->large_values);
}

void search_forget(Search *search) {
    empty_tables(search, store_free);
}

bool engine_drop_canon(Search *search) {
    Native *native = native_create(search);
    if (!native) {
        return false;
    }
    search_forget(search);
    native_destroy(search->native);
    search->native = native;
    search->options.plain = true;
    search->uses_canon = search->found_repetition = false;
    return true;
}

bool search_assumes_canon(const Search *search) {
    return search->assumes_canon;
}

void search_clear_assumptions(Search *search) {
    search->assumes_canon = false;
}

void search_assume_canon(Search *search) {
    search->assumes_canon = true;
}

void search_destroy(Search *search) {
    if (search) {
        search_forget(search);
        native_destroy(search->native);
        canon_check_destroy(search->canon_check);
        memory_free(search);
    }
}

static bool is_current(const Search *search) {
    return search->revision == machine_revision(search->machine);
}

int64_t search_position_count(const Search *search) {
    int64_t count =
        is_current(search) ? partizan_position_count(search) + by_parts_position_count(search) : 0;
    for (int goal = 0; goal < GOAL_KINDS && is_current(search); goal++) {
        count = larger(count, search->tables[goal].store.count);
    }
    return count;
}

bool search_is_compiled(const Search *search) {
    return is_current(search) && native_is_in_use(search->native);
}

bool search_found_repetition(const Search *search) {
    return search->found_repetition && is_current(search);
}

bool search_has_met_cycle(const Search *search) {
    return search->has_met_cycle;
}

bool search_may_be_endless(const Search *search) {
    return search->head_start > 0;
}

static bool solve_stored(Search *search, Goal goal, const Position *position, Cell *cell) {
    Position stored;
    return play_stored_form(search, position, &stored) &&
           depth_first_solve(search, &search->tables[goal], &stored, cell);
}

// The Grundy value of one state, for which a board takes turns with depth-first search. It keeps to
// Search.pause_step.
static bool solve_part(Search *search, const Position *part, Cell *cell) {
    if (!by_parts_may_help(search)) {
        return solve_stored(search, GOAL_GRUNDY, part, cell);
    }
    Task *task = search->task;
    int64_t pause_step = search->pause_step;
    bool going = true;
    int64_t steps = FIRST_TURN_STEPS;
    do {
        going = by_parts_turn(search, GOAL_GRUNDY, part, steps, cell);
        if (going && *cell < CELL_SOLVED) {
            search->pause_step = smaller(pause_step, task_steps(task) + steps);
            going = solve_stored(search, GOAL_GRUNDY, part, cell) || by_parts_make_room(search);
        }
        steps *= 2;
    } while (going && *cell < CELL_SOLVED && *cell != CELL_REPEATS &&
             task_steps(task) < pause_step);
    search->pause_step = pause_step;
    return going;
}

// The Grundy value of a sum as a cell, or else that of a part that is not solved.
static bool solve_parts(Search *search, const Position *position, Cell *sum) {
    *sum = CELL_SOLVED;
    for (int64_t i = 0; i < position->count; i++) {
        Position part = {.parts = position_part(search->game, position, i), .count = 1};
        Cell cell = CELL_UNKNOWN;
        if (!task_charge(search->task, 1) || !solve_part(search, &part, &cell)) {
            return false;
        }
        if (cell < CELL_SOLVED) {
            *sum = cell;
            break;
        }
        *sum = CELL_SOLVED + ((*sum - CELL_SOLVED) ^ (cell - CELL_SOLVED));
    }
    search->answered_by_forms &= position->count == 1;
    return true;
}

// Sums need Grundy values. One position takes its outcome from one only if that is at hand, since a
// search for outcomes can stop at the first winning move.
static bool grundy_for_outcome(Search *search, const Position *position, Cell *cell) {
    *cell = CELL_UNKNOWN;
    if (engine_solves_parts(search->game, position)) {
        return solve_parts(search, position, cell);
    }
    Store *store = &search->tables[GOAL_GRUNDY].store;
    Position stored;
    return store->count == 0 ||
           (play_stored_form(search, position, &stored) && store_find(store, &stored, cell));
}

// Searches depth first for an outcome or a length, and pauses after about that many steps.
static bool depth_first_turn(Search *search, Goal goal, const Position *position, int64_t steps,
                             Cell *cell) {
    search->pause_step = task_steps(search->task) + steps;
    *cell = CELL_UNKNOWN;
    bool going = goal != GOAL_OUTCOME || grundy_for_outcome(search, position, cell);
    if (going && *cell >= CELL_SOLVED) {
        *cell = *cell == CELL_SOLVED ? CELL_LOSS : CELL_WIN;
    } else if (going && (*cell != CELL_OPEN || !engine_solves_parts(search->game, position))) {
        going = solve_stored(search, goal, position, cell);
    }
    search->pause_step = INT64_MAX;
    return going;
}

static bool solve_backwards(Search *search, Goal goal, const Position *position, Cell *cell) {
    Position stored;
    return play_stored_form(search, position, &stored) &&
           retrograde_solve(search, &search->tables[goal], &stored, cell);
}

// Tries retrograde analysis for that many steps. It lists moves that depth-first search may never
// need, so an error there only ends the try.
static bool retrograde_turn(Search *search, Goal goal, const Position *position, int64_t steps,
                            Cell *cell) {
    Task *task = search->task;
    int64_t start = task_steps(task);
    Allowance outer = task_begin_attempt(task, steps);
    if (!solve_backwards(search, goal, position, cell)) {
        *cell = CELL_OPEN;
    } else if (steps == search->head_start) {
        search->head_start -= search->head_start / HEAD_START_DECAY;
    } else {
        search->head_start = larger(search->head_start, 4 * (task_steps(task) - start));
    }
    return end_made_up_attempt(task, outer);
}

// After depth-first search has failed. The failure stands unless the position is solved after all.
static bool rescue(Search *search, Goal goal, const Position *position, Cell *cell) {
    Task *task = search->task;
    Failure failure = task->error.failure;
    if (failure != FAILURE_OVERFLOW && failure != FAILURE_MEMORY &&
        (failure != FAILURE_LIMIT || search->shuns_growth)) {
        return false;
    }
    Error error = task->error;
    Progress progress = task->progress;
    task_clear(task);
    if (!retrograde_turn(search, goal, position, search->rescue_steps, cell) ||
        *cell >= CELL_SOLVED) {
        return !task_failed(task);
    }
    retrograde_free(&search->tables[goal]);
    search->rescue_steps = larger(search->rescue_steps / 2, LEAST_RESCUE_STEPS);
    task->error = error;
    task->progress = progress;
    return false;
}

// Solves for an outcome or a length. Depth-first search is the fastest, but it can follow one
// endless line for ever, so retrograde analysis takes turns with it.
static bool solve_in_turns(Search *search, Goal goal, const Position *position, Cell *cell) {
    int64_t first = search->head_start > 0 ? SHORT_TURN_STEPS : FIRST_TURN_STEPS;
    for (int64_t steps = first;; steps = larger(2 * steps, FIRST_TURN_STEPS)) {
        if (!by_parts_turn(search, goal, position, steps, cell) || *cell >= CELL_SOLVED) {
            return !task_failed(search->task);
        }
        if (goal == GOAL_OUTCOME &&
            (!partizan_turn(search, position, FORMS_SHARE * steps, cell) || *cell >= CELL_SOLVED)) {
            return !task_failed(search->task);
        }
        if (!depth_first_turn(search, goal, position, steps, cell)) {
            if (partizan_make_room(search) || by_parts_make_room(search)) {
                *cell = CELL_UNKNOWN;
                continue;
            }
            return rescue(search, goal, position, cell);
        }
        if (*cell == CELL_REPEATS) {
            search->has_met_cycle = true;
            return solve_backwards(search, goal, position, cell);
        }
        if (*cell >= CELL_SOLVED) {
            if (steps > first) {
                search->head_start /= 2;
                retrograde_free(&search->tables[goal]);
            }
            return true;
        }
        int64_t share = steps == SHORT_TURN_STEPS ? search->head_start : steps / RETROGRADE_SHARE;
        if (!retrograde_turn(search, goal, position, share, cell) || *cell >= CELL_SOLVED) {
            return !task_failed(search->task);
        }
    }
}

bool engine_solve(Search *search, Goal goal, const Position *position, int64_t *value) {
    *value = 0;
    search->answered_by_forms = false;
    Cell cell = CELL_UNKNOWN;
    if (!(goal == GOAL_GRUNDY  ? solve_parts(search, position, &cell)
          : goal == GOAL_VALUE ? solve_stored(search, goal, position, &cell)
                               : solve_in_turns(search, goal, position, &cell))) {
        return false;
    }
    if (cell == CELL_REPEATS) {
        search->found_repetition = true;
        return task_invalid(search->task, NOWHERE, "%s, but play can return to %s",
                            goal == GOAL_GRUNDY
                                ? "Grundy values need a game in which no position repeats"
                                : "a game played for points may not repeat a position",
                            search->repeated);
    }
    *value = cell_value(goal, cell);
    return true;
}

static const char *why_no_grundy_values(const Game *game) {
    if (game->points) {
        return "it is played for points";
    }
    if (game->partizan) {
        return "its rules use turn";
    }
    if (game->misere) {
        return "it is played misere";
    }
    return game->again ? "a player can move again" : "it has end conditions";
}

static bool require_goal(const Search *search, Goal goal, const Position *position) {
    const Game *game = search->game;
    if (goal == GOAL_GRUNDY && !game_allows_grundy(game)) {
        return task_invalid(search->task, NOWHERE, "this game has no Grundy values, because %s",
                            why_no_grundy_values(game));
    }
    if (goal == GOAL_VALUE && !game->points) {
        return task_invalid(search->task, NOWHERE,
                            "only a game played for points, with score or payoff, has a value");
    }
    if (goal == GOAL_LENGTH && game->points) {
        return task_invalid(search->task, NOWHERE, "a game played for points has no length");
    }
    if (position->count != 1 && (game->ending_count > 0 || game->final_payoff)) {
        return task_invalid(search->task, game->ending_count > 0 ? game->endings[0].place : NOWHERE,
                            "end conditions and payoff cannot be combined with a sum of positions; "
                            "`lose if n == 0` is not needed where no move is left anyway");
    }
    return true;
}

void engine_follow_parameters(Search *search) {
    if (!is_current(search)) {
        empty_tables(search, store_clear);
        canon_check_reset(search->canon_check);
        search->found_repetition = false;
        search->revision = machine_revision(search->machine);
    }
    native_begin(search->native);
}

// Starts every question: it follows a change of parameters, refuses a goal that the game does not
// have, and checks `canon`.
static bool engine_prepare(Search *search, Goal goal, const Position *position) {
    engine_follow_parameters(search);
    if (!require_goal(search, goal, position) || !task_charge(search->task, 1)) {
        return false;
    }
    // Parts of a sum must keep their Grundy values, and moves their margins.
    if (search->uses_canon && goal == GOAL_OUTCOME && engine_solves_parts(search->game, position) &&
        !canon_check(search, GOAL_GRUNDY, position)) {
        return false;
    }
    return !search->uses_canon ||
           canon_check(search, search->game->points ? GOAL_VALUE : goal, position);
}

// Like engine_solve, for a value that the caller gets. It takes an outcome from a margin.
static bool solve_checked(Search *search, Goal goal, const Position *position, int64_t *value) {
    Goal searched = search->game->points ? GOAL_VALUE : goal;
    bool used_canon = search->uses_canon;
    int64_t start = task_steps(search->task);
    search->answered_by_forms = false;
    bool solved =
        (engine_ask_oracle(search, searched, position, value) ||
         (!task_failed(search->task) && engine_solve(search, searched, position, value))) &&
        (!used_canon || search->answered_by_forms ||
         canon_confirm(search, searched, position, task_steps(search->task) - start, *value));
    if (solved && used_canon && !search->uses_canon) {
        solved = engine_solve(search, searched, position, value);
    }
    *value = searched == goal ? *value : outcome_of_margin(*value);
    return solved;
}

static bool answer(Search *search, Goal goal, const Position *position, int64_t *value) {
    ArenaMark mark = arena_mark(search->scratch);
    bool solved =
        engine_prepare(search, goal, position) && solve_checked(search, goal, position, value);
    arena_release(search->scratch, mark);
    return solved;
}

// Rules that leave the ordering to `canon` need more care than such code takes.
bool search_audit_canon(Search *search, Measure measure, const Position *position,
                        const int64_t *result, int64_t steps) {
    ArenaMark mark = arena_mark(search->scratch);
    bool passes = search->uses_canon &&
                  (result ? canon_confirm(search, (Goal)measure, position, steps, *result)
                          : engine_prepare(search, (Goal)measure, position));
    arena_release(search->scratch, mark);
    return passes && search->uses_canon && !canon_does_the_ordering(search->canon_check);
}

bool search_measure(Search *search, Measure measure, const Position *position, int64_t *result) {
    return answer(search, (Goal)measure, position, result);
}

bool search_recall(Search *search, Measure measure, const Position *position, int64_t *result) {
    Store *store = &search->tables[measure].store;
    Position stored = {position->parts, 1, search->game->partizan ? position->turn : 0};
    if (position->count != 1 || store->axes == 0 || search->uses_canon || !is_current(search)) {
        return false;
    }
    Cell cell = store_peek(store, search->game->state_count, stored.parts, stored.turn);
    *result = cell_value((Goal)measure, cell);
    return cell >= CELL_SOLVED;
}

bool search_length(Search *search, const Position *position, int64_t *length) {
    int64_t value = 0;
    if (!answer(search, GOAL_LENGTH, position, &value)) {
        return false;
    }
    *length = (int64_t)magnitude(value) - 1;
    return value != 0 || task_invalid(search->task, NOWHERE, "a draw has no length");
}

typedef struct {
    Search *search;
    const Position *position;
    OptionVisitor visit;
    void *data;
    int64_t component;
    Cell others;   // the Grundy value of the other components, where it has one
    bool *skipped; // see search_easy_options
} OptionWalk;

static bool position_left(const OptionWalk *walk, const Move *move, Position *next) {
    Search *search = walk->search;
    return position_after(search->scratch, search->game, walk->position, walk->component, move,
                          next) &&
           task_charge(search->task, next->count);
}

static bool weigh_option(const OptionWalk *walk, const Move *move, Option *option) {
    Search *search = walk->search;
    Position next = {.parts = move->parts, .count = move->part_count};
    int64_t value = 0;
    if (walk->others >= CELL_SOLVED) {
        if (!solve_checked(search, GOAL_GRUNDY, &next, &value)) {
            return false;
        }
        option->outcome = cell_of(GOAL_GRUNDY, value) == walk->others ? OUTCOME_WIN : OUTCOME_LOSS;
    } else if (search->game->points) {
        if (!position_left(walk, move, &next) ||
            !solve_checked(search, GOAL_VALUE, &next, &value) ||
            !margin_for_mover(search->task, move, value, &option->margin)) {
            return false;
        }
        option->outcome = outcome_of_margin(option->margin);
    } else {
        if (!position_left(walk, move, &next) ||
            !solve_checked(search, GOAL_OUTCOME, &next, &value)) {
            return false;
        }
        option->outcome = outcome_for_mover((Outcome)value, move->again);
    }
    return true;
}

static Flow visit_option(void *data, const Move *move) {
    const OptionWalk *walk = data;
    Task *task = walk->search->task;
    Option option = {.component = walk->component, .move = move};
    if (!walk->skipped) {
        return weigh_option(walk, move, &option) ? walk->visit(walk->data, &option) : FLOW_FAILED;
    }
    int64_t steps_left = task->allowance.last_step - task_steps(task);
    Allowance outer =
        task_begin_attempt(task, *walk->skipped ? LATER_OPTION_STEPS : steps_left / 2 + 1);
    bool is_weighed = weigh_option(walk, move, &option);
    *walk->skipped |= !is_weighed;
    if (task->error.failure == FAILURE_OVERFLOW) {
        task_clear(task);
    }
    if (!task_end_attempt(task, outer)) {
        return FLOW_FAILED;
    }
    return is_weighed ? walk->visit(walk->data, &option) : FLOW_CONTINUE;
}

static bool solve_sum(Search *search, const Position *position, Cell *sum) {
    int64_t value = 0;
    if (engine_ask_oracle(search, GOAL_GRUNDY, position, &value)) {
        *sum = cell_of(GOAL_GRUNDY, value);
        return true;
    }
    return !task_failed(search->task) && grundy_for_outcome(search, position, sum);
}

static Flow walk_options(OptionWalk *walk) {
    Search *search = walk->search;
    const Position *position = walk->position;
    Ending ending;
    Cell sum = CELL_UNKNOWN;
    if (!engine_prepare(search, GOAL_OUTCOME, position) ||
        !play_ending(search, position, &ending) ||
        (position->count > 1 && !solve_sum(search, position, &sum))) {
        return FLOW_FAILED;
    }
    Flow flow = FLOW_CONTINUE;
    for (; walk->component < position->count && !ending.ended && flow == FLOW_CONTINUE;
         walk->component++) {
        Position part = {position_part(search->game, position, walk->component), 1, position->turn};
        int64_t own = 0;
        if (!canon_order_part(search, &part)) {
            return FLOW_FAILED;
        }
        if (sum >= CELL_SOLVED) {
            if (!solve_checked(search, GOAL_GRUNDY, &part, &own)) {
                return FLOW_FAILED;
            }
            walk->others = cell_of(GOAL_GRUNDY, cell_value(GOAL_GRUNDY, sum) ^ own);
        }
        flow = machine_moves(search->machine, part.parts, part.turn, visit_option, walk);
    }
    return flow;
}

Flow search_easy_options(Search *search, const Position *position, OptionVisitor visit, void *data,
                         bool *skipped) {
    ArenaMark mark = arena_mark(search->scratch);
    OptionWalk walk = {.search = search, .position = position, .visit = visit, .data = data};
    walk.skipped = skipped;
    bool used_canon = search->uses_canon;
    Flow flow = walk_options(&walk);
    // The first options were weighed by a `canon` that has been dropped since.
    search->assumes_canon |= used_canon && !search->uses_canon;
    arena_release(search->scratch, mark);
    return flow;
}

Flow search_options(Search *search, const Position *position, OptionVisitor visit, void *data) {
    return search_easy_options(search, position, visit, data, NULL);
}

typedef struct {
    Task *task;
    int64_t count;
} Tally;

static Flow count_if_winning(void *data, const Option *option) {
    Tally *tally = data;
    if (option->outcome == OUTCOME_WIN &&
        __builtin_add_overflow(tally->count, option->move->ways.integer, &tally->count)) {
        return flow_if(
            task_fail(tally->task, FAILURE_OVERFLOW, NOWHERE,
                      "integer overflow: the number of winning moves does not fit 64 bits"));
    }
    return FLOW_CONTINUE;
}

bool search_count_winning_moves(Search *search, const Position *position, int64_t *count) {
    Tally tally = {.task = search->task};
    Flow flow = search_options(search, position, count_if_winning, &tally);
    *count = tally.count;
    return flow != FLOW_FAILED;
}
