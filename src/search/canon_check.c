// `canon` claims that a position has the value of its canonical form. Three tests try to refute it:
//
// - A plain twin of the search, which ignores `canon`, solves the smallest positions of the domain,
//   random ones, and as much as it can of each position that is asked about. Each position that it
//   solves is compared with its canonical form.
// - A position too large for the twin is tested one move deep. Where its options are not those of
//   its canonical form, it is solved from theirs, which gives the same value if the claim is true.
// - The search must agree with the twin. A true `canon` can still break that, by leading play back
//   to a position that it has left. Then the search does without it.
#include "search/canon_check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "positions/enumerate.h"
#include "positions/random_position.h"
#include "search/depth_first.h"
#include "search/native/native.h"
#include "search/play.h"
#include "search/retrograde.h"

enum {
    TESTING_SHARE = 8,        // each answer earns the tests this part of the steps that it took
    MOST_SAMPLED_MOVES = 256, // a line of play takes one of the first so many at random
    MOST_SCALE_BITS = 40,
};

// The state of the tests for one goal and the present parameters.
typedef struct {
    int64_t domain_steps;   // left for the smallest positions
    int64_t drawing_steps;  // left for random ones, which come next
    int64_t question_steps; // left for the positions asked about
    Draft draft;            // its `task` is NULL until it is opened
    Enumeration smallest;
    int64_t draws;
    bool disagrees; // the search did, with the twin
    Error refutation;
    // A refutation by made-up lists. Their domain may hold some that no input has and no play
    // reaches, such as an edge [2, 1], so it counts only once a position in play raises a doubt.
    Error suspicion;
} GoalTests;

struct CanonCheck {
    Search *twin;
    Search *stand_in; // applies `canon`, and keeps made-up positions out of the real search
    int64_t parameter_sets;
    int64_t doubt_steps;         // left of CANON_DOUBT_STEPS
    const bool *free_parameters; // those that vary in the tests of the domain, or NULL
    GoalTests goals[GOAL_KINDS];
    bool others_move; // some position that is not canonical has a move
    Error excused;    // a refutation that counts only once that is so, see `refute`
    bool is_in_domain_test;
    Random random;
};

static void describe_result(Text *text, const Game *game, Goal goal, const Position *position,
                            int64_t value) {
    sum_describe(text, game, position);
    Outcome outcome = goal == GOAL_LENGTH ? outcome_of_margin(value) : (Outcome)value;
    if (goal == GOAL_GRUNDY || goal == GOAL_VALUE) {
        text_format(text, " has %s %" PRId64, goal == GOAL_GRUNDY ? "Grundy value" : "value",
                    value);
    } else if (outcome == OUTCOME_DRAW) {
        text_append(text, " is a draw");
    } else {
        text_append(text, outcome == OUTCOME_WIN ? " is a win" : " is a loss");
        if (goal == GOAL_LENGTH) {
            text_format(text, " of length %" PRIu64, magnitude(value) - 1);
        }
    }
}

// Appends the parameters that the tests have chosen.
static void describe_parameters(Text *text, Search *search) {
    const Game *game = search->game;
    const bool *is_free = search->canon_check->free_parameters;
    for (int i = 0; is_free && i < game->parameter_count; i++) {
        const Variable *variable = &game->parameters[i].variable;
        Value value;
        if (is_free[i] && machine_parameter(search->machine, i, &value)) {
            text_format(text, " (with %s = ", variable->name);
            value_print(text, WIDTH_64, STYLE_TYPED, variable->type, value);
            text_append(text, ")");
        }
    }
}

// Whether one position has the integers of the other, in another order.
static bool is_rearrangement(const Game *game, const Position *first, const Position *second) {
    if (!game_has_integer_state(game) || first->count != 1) {
        return false;
    }
    int64_t sorted[2][MOST_STATE_VARIABLES];
    for (int i = 0; i < game->state_count; i++) {
        sorted[0][i] = first->parts[i].integer;
        sorted[1][i] = second->parts[i].integer;
    }
    sort_integers(sorted[0], game->state_count);
    sort_integers(sorted[1], game->state_count);
    return memcmp(sorted[0], sorted[1], game->state_count * sizeof(int64_t)) == 0;
}

// Whether the rules seem to state moves only for positions in order, and to leave the ordering to
// `canon`. That is no false claim, and the twin then plays another game.
static bool leaves_order_to_canon(const CanonCheck *check) {
    return check->excused.failure != FAILURE_NONE && !check->others_move;
}

// Keeps the error for a position and its canonical form whose values differ.
static void refute(Search *search, Goal goal, const Position pair[2], const int64_t values[2],
                   bool by_one_move) {
    CanonCheck *check = search->canon_check;
    bool is_excused = !check->others_move && (is_rearrangement(search->game, &pair[0], &pair[1]) ||
                                              (pair[0].count > 1 && leaves_order_to_canon(check)));
    Error *error = is_excused ? &check->excused
                   : check->is_in_domain_test && !game_has_integer_state(search->game)
                       ? &check->goals[goal].suspicion
                       : &check->goals[goal].refutation;
    if (error->failure != FAILURE_NONE) {
        return;
    }
    Text text = {.task = search->task};
    text_append(&text, by_one_move ? "going by the canons of its options, " : "");
    describe_result(&text, search->game, goal, &pair[0], values[0]);
    text_append(&text, ", but its canon ");
    describe_result(&text, search->game, goal, &pair[1], values[1]);
    if (search->game->partizan) {
        text_format(&text, " (with turn = %d)", pair[0].turn);
    }
    describe_parameters(&text, search);
    bool only_length =
        goal == GOAL_LENGTH && outcome_of_margin(values[0]) == outcome_of_margin(values[1]);
    if (!task_failed(search->task)) {
        task_record(search->task, only_length ? FAILURE_LIMIT : FAILURE_INVALID,
                    search->game->canon_place, "canon %s: %s",
                    only_length ? "does not keep the length of play" : "is false",
                    text_string(&text));
        *error = search->task->error;
        task_clear(search->task);
    }
    text_free(&text);
}

// Ends an attempt at testing, and fails with any refutation. The rules may rely on `canon` to avoid
// an error, such as an overflow, so an error in a test only means that nothing was learnt.
static bool end_test(Search *search, Goal goal, Allowance outer) {
    const Error *refutation = &search->canon_check->goals[goal].refutation;
    if (end_made_up_attempt(search->task, outer) && refutation->failure != FAILURE_NONE) {
        search->task->error = *refutation;
    }
    return !task_failed(search->task);
}

// Puts a position and its canonical form into `pair`. Returns false where they are the same.
static bool make_pair(Search *search, const Position *position, Position pair[2]) {
    CanonCheck *check = search->canon_check;
    bool can_move = false;
    pair[0] = *position;
    pair[0].turn = search->game->partizan ? position->turn : 0;
    if (!play_stored_form(search, position, &pair[1]) ||
        same_position(search->game, &pair[0], &pair[1]) ||
        (!check->others_move && position->count == 1 &&
         !play_can_move(check->twin, position->parts, position->turn, &can_move))) {
        return false;
    }
    check->others_move |= can_move;
    return true;
}

// Notes whether the search gives a position the value that the twin gave it.
static void compare_searches(Search *search, Goal goal, const Position *position, int64_t truth) {
    int64_t value = 0;
    Search *stand_in = search->canon_check->stand_in;
    bool solved = engine_solve(stand_in, goal, position, &value);
    search->canon_check->goals[goal].disagrees |=
        solved ? value != truth : stand_in->found_repetition && task_is_invalid(search->task);
}

static bool compare_by_twin(Search *search, Goal goal, const Position *position, bool *is_settled) {
    Search *twin = search->canon_check->twin;
    Position pair[2];
    int64_t values[2] = {0};
    Allowance outer = task_begin_attempt(search->task, CANON_COMPARISON_STEPS);
    if (make_pair(search, position, pair) && engine_solve(twin, goal, &pair[0], &values[0]) &&
        engine_solve(twin, goal, &pair[1], &values[1])) {
        if (values[0] != values[1]) {
            refute(search, goal, pair, values, false);
        } else {
            compare_searches(search, goal, position, values[0]);
        }
    }
    *is_settled = !task_failed(search->task);
    return end_test(search, goal, outer);
}

// Solves a single position as it is, without putting it into canonical form first.
static bool solve_as_given(Search *search, Goal goal, const Position *position, int64_t *value) {
    Table *table = &search->tables[goal];
    Cell cell = CELL_UNKNOWN;
    native_begin(search->native);
    bool solved = depth_first_solve(search, table, position, &cell) &&
                  (cell >= CELL_SOLVED || ((goal == GOAL_OUTCOME || goal == GOAL_LENGTH) &&
                                           retrograde_solve(search, table, position, &cell)));
    *value = cell_value(goal, cell);
    return solved;
}

typedef struct {
    const Game *game;
    Key key;
    uint64_t sum;
} Fingerprint;

static Flow add_to_fingerprint(void *data, const Move *move, const Position *next) {
    Fingerprint *print = data;
    if (!key_encode(print->game, next, &print->key)) {
        return FLOW_FAILED;
    }
    uint64_t words[] = {hash_words(print->key.items, print->key.count), move->score.integer,
                        move->again};
    print->sum += hash_words(words, COUNT_OF(words));
    return FLOW_CONTINUE;
}

// Whether a position and its canonical form end differently, or have options whose canonical forms
// differ. That is only a doubt: n and n % 3 have other options, and may still have one value.
static bool is_doubtful(Search *search, const Position *position, Position pair[2], int64_t steps) {
    Fingerprint prints[2] = {{.game = search->game}, {.game = search->game}};
    Allowance outer = task_begin_attempt(search->task, steps);
    bool known = make_pair(search, position, pair);
    for (int i = 0; known && i < 2; i++) {
        Ending ending;
        known =
            play_ending(search, &pair[i], &ending) &&
            (ending.ended || (play_successors(search, &pair[i], add_to_fingerprint, &prints[i]) &&
                              (prints[i].sum != 0 || play_stuck(search, &pair[i], &ending))));
        prints[i].sum += ending.ended + 4 * ((uint64_t)ending.payoff.integer + ending.outcome);
        VECTOR_FREE(&prints[i].key);
    }
    return end_made_up_attempt(search->task, outer) && known && prints[0].sum != prints[1].sum;
}

// A doubt is settled by `judge`, which applies `canon`, with steps that are taken from `*steps`.
static bool compare_by_one_move(Search *search, Search *judge, Goal goal, const Position *position,
                                int64_t *steps) {
    Position pair[2];
    int64_t values[2] = {0};
    if (*steps <= 0 ||
        !is_doubtful(search, position, pair, smaller(*steps, CANON_ONE_MOVE_STEPS))) {
        return !task_failed(search->task);
    }
    int64_t start = task_steps(search->task);
    Allowance outer = task_begin_attempt(search->task, *steps);
    if (solve_as_given(judge, goal, &pair[1], &values[1]) &&
        solve_as_given(judge, goal, &pair[0], &values[0]) && values[0] != values[1]) {
        refute(search, goal, pair, values, true);
    }
    GoalTests *tests = &search->canon_check->goals[goal];
    if (judge == search && tests->refutation.failure == FAILURE_NONE) {
        tests->refutation = tests->suspicion;
    }
    *steps -= task_steps(search->task) - start;
    return end_test(search, goal, outer);
}

// ---- The domain ----

// Puts the next position to test into the draft: the smallest first, and then random ones whose
// scale goes round from small to large. It gives FLOW_STOP where it found none.
static Flow next_position(Search *search, GoalTests *tests) {
    if (!tests->draft.task) {
        tests->smallest = (Enumeration){.draft = &tests->draft, .turns = search->game->partizan};
        if (!draft_open_positions(&tests->draft, search->machine,
                                  search->canon_check->free_parameters)) {
            tests->domain_steps = tests->drawing_steps = 0;
            return FLOW_FAILED;
        }
    }
    if (tests->domain_steps > 0) {
        Flow flow = enumeration_next(&tests->smallest);
        tests->domain_steps = flow == FLOW_STOP ? 0 : tests->domain_steps;
        tests->drawing_steps = tests->smallest.exhausted ? 0 : tests->drawing_steps;
        return flow;
    }
    int64_t bits = 1 + tests->draws++ % MOST_SCALE_BITS;
    arena_release(&tests->draft.arena, (ArenaMark){0});
    return draft_draw(&tests->draft, (Scale){2 + bits / 4, INT64_C(1) << bits, BIAS_NONE}, NULL);
}

// A test that the caller's attempt cuts short is done again by the next call.
static bool test_domain(Search *search, Goal goal) {
    Task *task = search->task;
    CanonCheck *check = search->canon_check;
    GoalTests *tests = &check->goals[goal];
    bool going = true;
    check->is_in_domain_test = true;
    while (going && (tests->domain_steps > 0 || tests->drawing_steps > 0) &&
           tests->suspicion.failure == FAILURE_NONE) {
        int64_t *steps = tests->domain_steps > 0 ? &tests->domain_steps : &tests->drawing_steps;
        int64_t start = task_steps(task);
        ArenaMark mark = arena_mark(search->scratch);
        Allowance outer = task_begin_attempt(task, *steps);
        if (next_position(search, tests) == FLOW_CONTINUE) {
            Position position = {tests->draft.state, 1, tests->draft.turn};
            bool is_settled = false;
            engine_follow_parameters(search);
            engine_follow_parameters(check->twin);
            engine_follow_parameters(check->stand_in);
            (void)(compare_by_twin(search, goal, &position, &is_settled) &&
                   (is_settled || compare_by_one_move(search, check->stand_in, goal, &position,
                                                      &(int64_t){CANON_COMPARISON_STEPS})));
        }
        going = end_test(search, goal, outer);
        arena_release(search->scratch, mark);
        *steps -= 1 + task_steps(task) - start;
    }
    check->is_in_domain_test = false;
    if (!going && tests->domain_steps > 0) {
        enumeration_rewind(&tests->smallest);
    }
    return going;
}

// ---- The positions asked about ----

typedef struct {
    Position position;
    uint64_t size;
} Sample;

typedef struct {
    const Game *game;
    VECTOR(Sample) list;
} Samples;

static int compare_sizes(const void *first, const void *second) {
    uint64_t left = ((const Sample *)first)->size;
    uint64_t right = ((const Sample *)second)->size;
    return (left > right) - (left < right);
}

static bool add_sample(void *data, const Position *position, Cell cell) {
    Samples *samples = data;
    return cell < CELL_SOLVED || position->count == 0 ||
           VECTOR_PUSH(samples->game->task, &samples->list,
                       (Sample){*position, position_size(samples->game, position)});
}

// Compares the positions that the twin has solved, from an offset in its records on and the
// smallest first. They lie near the end of play from those that were asked about.
static bool compare_solved(Search *search, Goal goal, int64_t offset, int64_t steps) {
    CanonCheck *check = search->canon_check;
    int64_t last_step = task_steps(search->task) + steps;
    Samples samples = {.game = search->game};
    bool going = key_table_walk(&check->twin->tables[goal].store.others, search->game, &offset,
                                search->scratch, add_sample, &samples);
    if (samples.list.count > 0) {
        qsort(samples.list.items, samples.list.count, sizeof(Sample), compare_sizes);
    }
    for (int64_t i = 0; going && i < samples.list.count && task_steps(search->task) < last_step;
         i++) {
        bool is_settled = false;
        going = compare_by_twin(search, goal, &samples.list.items[i].position, &is_settled);
    }
    VECTOR_FREE(&samples.list);
    return going;
}

// Lets the twin work on a position, as far as the steps for questions allow.
static bool explore(Search *search, Goal goal, const Position *position, int64_t *value,
                    bool *is_solved) {
    CanonCheck *check = search->canon_check;
    GoalTests *tests = &check->goals[goal];
    *is_solved = false;
    if (tests->question_steps < CANON_LEAST_STEPS) {
        return true;
    }
    int64_t start = task_steps(search->task);
    int64_t steps = smaller(tests->question_steps / 2, CANON_EXPLORING_STEPS);
    int64_t offset = check->twin->tables[goal].store.others.records.count;
    Allowance outer = task_begin_attempt(search->task, steps);
    *is_solved = engine_solve(check->twin, goal, position, value);
    bool going = end_test(search, goal, outer) && compare_solved(search, goal, offset, steps);
    tests->question_steps -= 1 + task_steps(search->task) - start;
    return going;
}

typedef struct {
    Search *search;
    Arena arena; // the scratch arena is released after each move
    int64_t move_count;
    Position next;
} Playout;

static Flow sample_move(void *data, const Move *move) {
    Playout *playout = data;
    Search *search = playout->search;
    if (move->part_count == 0 ||
        random_between(&search->canon_check->random, 0, playout->move_count++) > 0) {
        return playout->move_count < MOST_SAMPLED_MOVES ? FLOW_CONTINUE : FLOW_STOP;
    }
    Position part = {move->parts, 1, playout->next.turn};
    return flow_if(
        position_convert(&playout->arena, search->game, WIDTH_64, WIDTH_64, &part, &playout->next));
}

// Tests a single position one move deep, and then those along a random line of play from it.
static bool test_line(Search *search, Goal goal, const Position *position) {
    Task *task = search->task;
    GoalTests *tests = &search->canon_check->goals[goal];
    int64_t start = task_steps(task);
    int64_t steps = larger(smaller(tests->question_steps, CANON_ONE_MOVE_STEPS), CANON_LEAST_STEPS);
    Playout playout = {search, {.task = task}, 1, *position};
    Allowance outer = task_begin_attempt(task, steps);
    Position stored;
    while (playout.move_count > 0 &&
           compare_by_one_move(search, search, goal, &playout.next, &steps) &&
           play_stored_form(search, &playout.next, &stored)) {
        playout.move_count = 0;
        playout.next.turn = search->game->partizan && !stored.turn;
        Ending ending;
        if (!play_ending(search, &stored, &ending) || ending.ended ||
            machine_moves(search->machine, stored.parts, stored.turn, sample_move, &playout) ==
                FLOW_FAILED) {
            break;
        }
    }
    arena_free(&playout.arena);
    tests->question_steps -= 1 + task_steps(task) - start;
    return end_test(search, goal, outer);
}

// ---- The calls ----

static void close_draft(GoalTests *tests) {
    enumeration_free(&tests->smallest);
    draft_close(&tests->draft);
}

void canon_check_reset(CanonCheck *check) {
    if (!check || check->free_parameters) {
        return;
    }
    int64_t steps = CANON_LEAST_STEPS + CANON_DOMAIN_STEPS / ++check->parameter_sets;
    engine_follow_parameters(check->twin);
    engine_follow_parameters(check->stand_in);
    for (GoalTests *tests = check->goals; tests < check->goals + GOAL_KINDS; tests++) {
        close_draft(tests);
        tests->draft.task = NULL;
        tests->domain_steps = steps - steps / 4;
        tests->drawing_steps = steps / 4;
        tests->question_steps = smaller(tests->question_steps + steps, CANON_DOMAIN_STEPS);
        tests->refutation.failure = tests->suspicion.failure = FAILURE_NONE;
    }
}

static bool start_check(Search *search) {
    CanonCheck *check = memory_allocate(search->task, 1, sizeof *check);
    if (!check ||
        !(check->twin = search_create(search->machine, &(SearchOptions){.plain = true})) ||
        !(check->stand_in = search_create(search->machine, &(SearchOptions){.plain = true}))) {
        canon_check_destroy(check);
        return false;
    }
    check->stand_in->uses_canon = true;
    check->doubt_steps = CANON_DOUBT_STEPS;
    canon_check_reset(check);
    search->canon_check = check;
    return true;
}

// Acts on what the tests have found.
static bool conclude(Search *search, Goal goal) {
    CanonCheck *check = search->canon_check;
    GoalTests *tests = &check->goals[goal];
    const Error *error = tests->refutation.failure != FAILURE_NONE ? &tests->refutation
                         : check->others_move                      ? &check->excused
                                                                   : &tests->refutation;
    if (error->failure == FAILURE_INVALID ||
        (error->failure != FAILURE_NONE && goal == GOAL_LENGTH)) {
        search->task->error = *error;
        return false;
    }
    if (!tests->disagrees || !check->others_move) {
        return true;
    }
    return goal == GOAL_LENGTH ? task_fail(search->task, FAILURE_LIMIT, search->game->canon_place,
                                           "canon does not keep the length of play")
                               : engine_drop_canon(search);
}

bool canon_check(Search *search, Goal goal, const Position *position) {
    if (!search->canon_check && !start_check(search)) {
        return false;
    }
    GoalTests *tests = &search->canon_check->goals[goal];
    bool going = tests->refutation.failure != FAILURE_NONE || test_domain(search, goal);
    int64_t value = 0;
    bool is_solved = false;
    for (int64_t i = 0; going && i < position->count && tests->question_steps >= CANON_LEAST_STEPS;
         i++) {
        Position part = {position_part(search->game, position, i), 1, position->turn};
        going = explore(search, goal, &part, &value, &is_solved);
    }
    // Parts that are alike alone may still differ in a sum.
    going = going && (position->count < 2 || explore(search, goal, position, &value, &is_solved));
    native_begin(search->native); // the steps of the tests are no reason to compile
    return going && conclude(search, goal);
}

bool canon_confirm(Search *search, Goal goal, const Position *position, int64_t steps,
                   int64_t value) {
    CanonCheck *check = search->canon_check;
    GoalTests *tests = &check->goals[goal];
    int64_t truth = 0;
    bool is_solved = false;
    bool found_repetition = search->found_repetition;
    Goal tested =
        goal == GOAL_OUTCOME && engine_solves_parts(search->game, position) ? GOAL_GRUNDY : goal;
    tests->question_steps += 1 + steps / TESTING_SHARE;
    bool going = explore(search, goal, position, &truth, &is_solved);
    for (int64_t i = 0;
         going && !is_solved && i < position->count && tests->question_steps >= CANON_LEAST_STEPS;
         i++) {
        Position part = {position_part(search->game, position, i), 1, position->turn};
        going = compare_by_one_move(search, search, tested, &part, &check->doubt_steps) &&
                test_line(search, tested, &part);
    }
    search->found_repetition = found_repetition; // not by the lines that were made up
    native_begin(search->native);
    is_solved &= check->others_move || (truth == value && !leaves_order_to_canon(check));
    tests->disagrees |= is_solved && truth != value;
    search->assumes_canon |= !is_solved;
    return going && conclude(search, goal);
}

static bool is_needed(const Game *game, unsigned queries, Goal goal) {
    if (game->points || goal == GOAL_VALUE) {
        return game->points && goal == GOAL_VALUE;
    }
    return goal == GOAL_OUTCOME || (goal == GOAL_LENGTH && queries >> QUERY_LENGTH & 1) ||
           (goal == GOAL_GRUNDY && game_allows_grundy(game) &&
            (game->splits || queries >> QUERY_GRUNDY & 1));
}

static bool test_whole_domain(Search *search, Goal goal, Text *flaw) {
    GoalTests *tests = &search->canon_check->goals[goal];
    tests->domain_steps = tests->drawing_steps = CANON_PROBLEM_STEPS / 2;
    if (!(test_domain(search, goal) && conclude(search, goal)) &&
        search->task->error.failure == FAILURE_LIMIT) {
        tests->suspicion = search->task->error;
        task_clear(search->task);
    }
    text_append(flaw, tests->suspicion.failure != FAILURE_NONE ? tests->suspicion.message
                      : search->uses_canon                     ? ""
                                           : "canon leads play back to positions that it has left");
    return !task_failed(search->task);
}

bool search_test_canon(Machine *machine, unsigned queries, Text *flaw) {
    const Game *game = machine_game(machine);
    Machine *copy = machine_copy(machine, WIDTH_64);
    Search *search = copy ? search_create(copy, &(SearchOptions){0}) : NULL;
    bool *is_free =
        search ? arena_allocate(search->scratch, game->parameter_count + 1, sizeof *is_free) : NULL;
    bool going = is_free && start_check(search);
    for (int i = 0; going && i < game->parameter_count; i++) {
        is_free[i] = !machine_has_parameter(copy, i) && game->parameters[i].in_rules;
        search->canon_check->free_parameters = is_free;
    }
    for (int goal = 0; going && goal < GOAL_KINDS && flaw->length == 0; goal++) {
        going = !is_needed(game, queries, goal) || test_whole_domain(search, goal, flaw);
    }
    search_destroy(search);
    machine_destroy(copy);
    return going;
}

bool canon_order_part(Search *search, Position *part) {
    Position stored;
    bool can_move = false;
    if (!search->uses_canon || search->canon_check->others_move) {
        return true;
    }
    if (!play_stored_form(search, part, &stored) ||
        !play_can_move(search, part->parts, part->turn, &can_move)) {
        return false;
    }
    if (!can_move && is_rearrangement(search->game, part, &stored)) {
        part->parts = stored.parts;
    }
    return true;
}

void canon_check_destroy(CanonCheck *check) {
    if (check) {
        for (int goal = 0; goal < GOAL_KINDS; goal++) {
            close_draft(&check->goals[goal]);
        }
        search_destroy(check->twin);
        search_destroy(check->stand_in);
        memory_free(check);
    }
}
