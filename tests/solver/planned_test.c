// `solve` and `table` give by a compiled plan what plain search gives.
#include <inttypes.h>
#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "solver/planned.h"
#include "solver/solve.h"
#include "support/random_rules.h"
#include "support/seeds.h"
#include "support/testing.h"

enum { ALL_MOVES = -1 };

// One way to solve a game, and all that it has said.
typedef struct {
    Fixture *fixture;
    Solver *solver;
    Machine *exact;
    Arena arena;
    Text said;
    Position position;
} Side;

static Side open_side(const char *rules, const char *settings, bool is_plain) {
    Fixture *fixture = fixture_open(rules, settings);
    SolverOptions options = {.plain = is_plain, .compiles_at_once = !is_plain, .threads = 1};
    Side side = {fixture, solver_create(fixture->machine, &options),
                 machine_copy(fixture->machine, WIDTH_EXACT), .arena.task = &fixture->task,
                 .said.task = &fixture->task};
    REQUIRE(side.solver && side.exact);
    return side;
}

static void close_side(Side *side) {
    solver_destroy(side->solver);
    machine_destroy(side->exact);
    arena_free(&side->arena);
    text_free(&side->said);
    fixture_close(side->fixture);
}

static void say_error(Side *side) {
    Error error = side->fixture->task.error;
    task_clear(&side->fixture->task);
    text_format(&side->said, "%d:%d: %s\n", error.place.line, error.place.column, error.message);
}

static void compare_and_close(Side sides[2]) {
    if (strcmp(text_string(&sides[0].said), text_string(&sides[1].said)) != 0) {
        FAIL("%s\nby a plan:\n%s\nplain:\n%s", sides[0].fixture->game->source,
             text_string(&sides[0].said), text_string(&sides[1].said));
    }
    close_side(&sides[0]);
    close_side(&sides[1]);
}

static void say_answer(Side *side, const Answer *answer) {
    const Game *game = side->fixture->game;
    text_format(&side->said, "%d, %" PRId64 ", %d:", answer->outcome,
                answer->has_grundy || answer->has_value ? answer->value.integer : -1,
                answer->all_moves_listed);
    for (const Choice *move = answer->moves; move < answer->moves + answer->move_count; move++) {
        text_format(&side->said, " (%d %" PRId64 " in %" PRId64 " to", move->outcome,
                    move->margin.integer, move->component);
        for (int64_t i = 0; i < move->part_count; i++) {
            text_append(&side->said, " ");
            state_print(&side->said, game, WIDTH_EXACT, move->parts + i * game->state_count);
        }
        text_append(&side->said, ")");
    }
    text_format(&side->said, " length %" PRId64 "\n", answer->has_length ? answer->length : -1);
}

// Goes on by one of the listed moves, if there is any.
static void take_move(Side *side, const Answer *answer) {
    if (answer->move_count > 0) {
        const Choice *choice = &answer->moves[(int64_t)side->said.length % answer->move_count];
        Move move = {
            .parts = choice->parts, .part_count = choice->part_count, .again = choice->again};
        Position from = side->position;
        REQUIRE(position_after(&side->arena, side->fixture->game, &from, choice->component, &move,
                               &side->position));
    }
}

// With no measure it seeks all that it can. Returns whether a plan gave the answer.
static bool solve_and_move(Side *side, const Measure *measure) {
    Position position = side->position;
    Answer answer;
    if (measure ? solver_solve_for(side->solver, side->exact, &position, *measure, ALL_MOVES,
                                   &side->arena, &answer)
                : solver_list_moves(side->solver, side->exact, &position, &side->arena, &answer)) {
        say_answer(side, &answer);
        take_move(side, &answer);
    } else {
        say_error(side);
    }
    int64_t passes = 0;
    for (int i = 0; i < MEASURE_KINDS; i++) {
        passes += planned_passes(side->solver->planned[i]);
    }
    return passes > 0;
}

static bool solve(Side *side, const char *typed, int turn, const Measure *measure) {
    SUCCEEDS(&side->fixture->task,
             position_parse(&side->arena, side->fixture->game, typed, &side->position));
    side->position.turn = turn;
    return solve_and_move(side, measure);
}

// Returns the most steps that any of the next few positions takes.
static int64_t play_on(Side *side, const Measure *measure) {
    int64_t most = 0;
    for (int i = 0; i < 4; i++) {
        int64_t start = side->solver->exact_steps;
        solve_and_move(side, measure);
        most = larger(most, side->solver->exact_steps - start);
    }
    return most;
}

static bool say_row(void *data, const Value *state, int64_t value) {
    Side *side = data;
    state_print(&side->said, side->fixture->game, WIDTH_64, state);
    text_format(&side->said, " %" PRId64 "\n", value);
    return true;
}

static bool say_run(void *data, const Value *first, const int64_t *values, int64_t count) {
    int width = ((Side *)data)->fixture->game->state_count;
    Value state[MOST_STATE_VARIABLES];
    memcpy(state, first, width * sizeof *state);
    for (int64_t i = 0; i < count; i++, state[width - 1].integer++) {
        say_row(data, state, values[i]);
    }
    return true;
}

// Returns whether a plan gave all rows, so that the general search holds no position.
static bool tabulate(Side *side, const TableRequest *table) {
    if (!planned_table_rows(side->solver, table, say_run, side)) {
        say_error(side);
    }
    return search_position_count(side->solver->search) == 0;
}

static Measure finest_measure(const Game *game, bool may_repeat) {
    return game->points                              ? MEASURE_VALUE
           : game_allows_grundy(game) && !may_repeat ? MEASURE_GRUNDY
                                                     : MEASURE_OUTCOME;
}

static void open_random_sides(Random *random, unsigned features, Side sides[2]) {
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    random_rules(random, features, &rules);
    for (int i = 0; i < 2; i++) {
        sides[i] = open_side(text_string(&rules), NULL, i);
    }
    text_free(&rules);
}

static void random_positions_agree_with_plain(void **unused) {
    (void)unused;
    Seeds seeds = test_seeds(16);
    uint64_t planned = 0;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        Random random = {seed};
        Side sides[2];
        open_random_sides(&random, seed % 3 ? RULES_ANYTHING : RULES_ANYTHING & ~RULES_REPEATS,
                          sides);
        const Game *game = sides[0].fixture->game;
        bool is_whole = game->splits && (!game_allows_grundy(game) || seed % 3);
        Text typed = {.task = game->task};
        Position position = random_position(&random, game, is_whole ? 2 : 7, &sides[0].arena);
        state_print(&typed, game, WIDTH_64, position.parts);
        Measure measure = seed % 2 ? MEASURE_OUTCOME : finest_measure(game, seed % 3);
        planned += solve(&sides[0], text_string(&typed), position.turn, &measure);
        solve(&sides[1], text_string(&typed), position.turn, &measure);
        play_on(&sides[0], &measure);
        play_on(&sides[1], &measure);
        text_free(&typed);
        compare_and_close(sides);
    }
    assert_true(3 * planned >= seeds.last - seeds.first);
}

static void random_tables_agree_with_plain(void **unused) {
    (void)unused;
    Seeds seeds = test_seeds(12);
    uint64_t planned = 0;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        Random random = {seed};
        Side sides[2];
        bool may_repeat = seed % 4 == 0;
        open_random_sides(
            &random, RULES_ANYTHING & ~RULES_SEQUENCES & ~(may_repeat ? 0 : RULES_REPEATS), sides);
        const Game *game = sides[0].fixture->game;
        TableRequest table = {seed % 3 ? finest_measure(game, may_repeat) : MEASURE_OUTCOME,
                              .turn = game->partizan && seed % 2};
        bool is_whole = game->splits && (!game_allows_grundy(game) || may_repeat);
        for (int i = 0; i < game->state_count; i++) {
            int64_t low = random_between(&random, -1, is_whole ? 0 : 3);
            table.ranges[i] = (Range){low, low + (is_whole ? 2 : 30 / game->state_count)};
        }
        planned += tabulate(&sides[0], &table);
        tabulate(&sides[1], &table);
        compare_and_close(sides);
    }
    assert_true(3 * planned >= seeds.last - seeds.first);
}

static void every_driver_gives_moves_and_lengths(void **unused) {
    (void)unused;
    static const struct {
        const char *rules;
        const char *position;
    } cases[] = {
        // A table that keeps only its last diagonals, and one with lines.
        {"state l in 0..60, r in l..60; move l + 1, r score l % 7; move l, r - 1 score r % 5",
         "0 60"},
        {"state a, b; move a - k, b for k in 1..a; move a - k, b - k for k in 1..min(a, b)",
         "40 33"},
        {"state a[]; move drop(a, i) score x for i, x in enumerate(a)", "[5,17,3,99,41,8]"},
        {"state a[]; move sorted(put(a, i, x - k)) for i, x in enumerate(a) for k in 1..min(x, 2)",
         "[7,2,5]"},
        {"state a, b; split [(k, b), (a - k - 1, b // 2)] for k in range(a)", "9 5 7 12"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Side sides[] = {open_side(cases[i].rules, NULL, false),
                        open_side(cases[i].rules, NULL, true)};
        assert_true(solve(&sides[0], cases[i].position, 0, NULL));
        solve(&sides[1], cases[i].position, 0, NULL);
        Measure measure = finest_measure(sides[0].fixture->game, false);
        play_on(&sides[0], &measure);
        play_on(&sides[1], &measure);
        compare_and_close(sides);
    }
}

static void play_keeps_its_plan_for_what_it_reaches(void **unused) {
    (void)unused;
    // The first plan has a rolling array, and the second keeps the whole table.
    const char *rules =
        "state a, b; move a - k, b for k in [1, 4, 9]; move a, b - k for k in primes(b)";
    Side sides[] = {open_side(rules, NULL, false), open_side(rules, NULL, true)};
    Measure measure = MEASURE_GRUNDY;
    assert_true(solve(&sides[0], "150 150", 0, &measure));
    int64_t first = sides[0].solver->exact_steps;
    assert_true(solve_and_move(&sides[0], &measure));
    assert_true(20 * play_on(&sides[0], &measure) < first);
    solve(&sides[1], "150 150", 0, &measure);
    solve_and_move(&sides[1], &measure);
    play_on(&sides[1], &measure);
    for (int i = 0; i < 2; i++) {
        solve(&sides[i], "151 20", 0, &measure);
    }
    compare_and_close(sides);
}

static void rows_gather_large_grundy_values(void **unused) {
    (void)unused;
    static const char *const cases[] = {
        "state a, b; move a - k, b - k % 2 for k in 1..min(a, 120) if k != 7",
        "state a, b; move a - k, b - k % 2 for k in 1..min(a, 120) if (k + b) % 19 > 0",
        "state a, b; move a - k, b for k in 1..a if k != 5; move a, b - k for k in 1..b if k != 9",
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Side sides[] = {open_side(cases[i], NULL, false), open_side(cases[i], NULL, true)};
        TableRequest table = {MEASURE_GRUNDY, .ranges = {{0, 160}, {0, 40}}};
        assert_true(tabulate(&sides[0], &table));
        tabulate(&sides[1], &table);
        assert_contains(text_string(&sides[0].said), " 65\n");
        compare_and_close(sides);
    }
}

enum { SLAB_ROW = 1000 };

typedef struct {
    Task *task;
    int64_t enough;
    int64_t rows;
} RowCount;

// The rows must come in order, each once. Only the moves of `a` score, and all of it can be taken.
static bool count_rows(void *data, const Value *first, const int64_t *values, int64_t count) {
    RowCount *seen = data;
    assert_int_equal(first[0].integer * SLAB_ROW + first[1].integer, seen->rows);
    assert_int_equal(values[count - 1], first[0].integer * first[0].integer);
    seen->rows += count;
    if (seen->rows >= seen->enough) {
        task_record(seen->task, FAILURE_LIMIT, NOWHERE, "that is enough");
    }
    return !task_failed(seen->task);
}

static void a_long_table_that_is_cut_short_leaves_its_first_rows(void **unused) {
    (void)unused;
    Side side = open_side("state a, b; move a - k, b score k * k for k in 1..a", NULL, false);
    Task *task = &side.fixture->task;
    TableRequest table = {MEASURE_VALUE, .ranges = {{0, 9999}, {0, SLAB_ROW - 1}}};
    RowCount seen = {task, .enough = 100000};
    Allowance outer = task_begin_attempt(task, NEAR_END_STEPS / 4); // too few for the whole table
    assert_false(planned_table_rows(side.solver, &table, count_rows, &seen));
    assert_true(task_end_attempt(task, outer));
    assert_int_equal(seen.rows, seen.enough);
    close_side(&side);
}

// The long loop is rare, so the table is much quicker than its estimate.
static void slabs_give_each_row_once(void **unused) {
    (void)unused;
    Side side = open_side(
        "state a, b; move a - k, b score k * k for k in 1..(a if b == 999 else 0)", NULL, false);
    TableRequest table = {MEASURE_VALUE, .ranges = {{0, 4999}, {0, SLAB_ROW - 1}}};
    RowCount seen = {&side.fixture->task, .enough = INT64_MAX};
    assert_true(planned_table_rows(side.solver, &table, count_rows, &seen));
    assert_int_equal(seen.rows, 5000 * SLAB_ROW);
    close_side(&side);
}

static void a_draw_by_retrograde_analysis_shows_its_cycle(void **unused) {
    (void)unused;
    Side side =
        open_side("state a in 0..4, b; move (a + 1) % 5, b; move a, b - 2 if a == 9", NULL, false);
    assert_true(solve(&side, "1 3", 0, &(Measure){MEASURE_OUTCOME}));
    assert_contains(text_string(&side.said), "-1, -1, 1: (-1 0 in 0 to 2 3)");
    const Position *cycle = NULL;
    int64_t count = 0;
    assert_true(solver_find_cycle(side.solver, &(Position){(Value[]){{1}, {3}}, 1, 0}, &side.arena,
                                  &cycle, &count));
    assert_int_equal(count, 5);
    close_side(&side);
}

// A table also keeps the rows that come before its error.
static void errors_are_the_interpreters(void **unused) {
    (void)unused;
    static const char *const cases[] = {
        "state a, b; move a - 1, b if 9 // (a + b - 15) != 77; move a, b - 1",
        "state a, b; move a - 1, b; move a, b - 1; move a, b if a == 9 and b == 4",
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Side sides[] = {open_side(cases[i], NULL, false), open_side(cases[i], NULL, true)};
        for (int j = 0; j < 2; j++) {
            tabulate(&sides[j], &(TableRequest){MEASURE_GRUNDY, .ranges = {{0, 12}, {0, 9}}});
            assert_false(solve(&sides[j], "12 9", 0, &(Measure){MEASURE_GRUNDY}));
        }
        assert_contains(text_string(&sides[0].said), i ? "play can return" : "division by zero");
        compare_and_close(sides);
    }
}

// This `canon` keeps margins, but not who would win if points did not count.
static void canon_is_tested_by_the_plans_own_measure(void **unused) {
    (void)unused;
    const char *rules = "state a, b; move a - 1, b score 1 again; move a, b - 1 again if a == 0\n"
                        "move a, b - 2 if a == 0; canon a, 0";
    Side sides[] = {open_side(rules, NULL, false), open_side(rules, NULL, true)};
    assert_true(solve(&sides[0], "9 5", 0, &(Measure){MEASURE_OUTCOME}));
    solve(&sides[1], "9 5", 0, &(Measure){MEASURE_OUTCOME});
    for (int i = 0; i < 2; i++) {
        tabulate(&sides[i], &(TableRequest){MEASURE_OUTCOME, .ranges = {{0, 5}, {0, 5}}});
    }
    compare_and_close(sides);
}

static void the_least_integer_is_not_taken_for_a_missing_row(void **unused) {
    (void)unused;
    const char *rules = "state a, b; move a - 1, b again; payoff -9223372036854775805 - b";
    Side sides[] = {open_side(rules, NULL, false), open_side(rules, NULL, true)};
    for (int i = 0; i < 2; i++) {
        tabulate(&sides[i], &(TableRequest){MEASURE_VALUE, .ranges = {{0, 3}, {0, 3}}});
    }
    compare_and_close(sides);
}

static void a_parameter_outside_its_domain_gets_no_plan(void **unused) {
    (void)unused;
    Side side =
        open_side("param k in 1..3; state a, b; move a - k, b; move a, b - 1", "k=2", false);
    assert_true(solve(&side, "9 9", 0, NULL));
    SUCCEEDS(&side.fixture->task, machine_set_parameter(side.fixture->machine, 0, (Value){0}));
    assert_false(solve(&side, "9 9", 0, &(Measure){MEASURE_OUTCOME}));
    close_side(&side);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_positions_agree_with_plain),
        cmocka_unit_test(random_tables_agree_with_plain),
        cmocka_unit_test(every_driver_gives_moves_and_lengths),
        cmocka_unit_test(play_keeps_its_plan_for_what_it_reaches),
        cmocka_unit_test(rows_gather_large_grundy_values),
        cmocka_unit_test(a_long_table_that_is_cut_short_leaves_its_first_rows),
        cmocka_unit_test(slabs_give_each_row_once),
        cmocka_unit_test(a_draw_by_retrograde_analysis_shows_its_cycle),
        cmocka_unit_test(errors_are_the_interpreters),
        cmocka_unit_test(canon_is_tested_by_the_plans_own_measure),
        cmocka_unit_test(the_least_integer_is_not_taken_for_a_missing_row),
        cmocka_unit_test(a_parameter_outside_its_domain_gets_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
