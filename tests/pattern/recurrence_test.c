// Each grid is filled by a formula. A guess must give the truth far beyond the grid.
#include "pattern/study.h"
#include "support/testing.h"

typedef struct {
    Fixture *fixture;
    Task *task;
    Layout layout;
    Dataset grid;
    Dataset examples;
    Constants constants;
    Vocabulary vocabulary;
    Arena arena;
    const Formula *truth;
} Bench;

static int64_t evaluate(Bench *bench, const Formula *formula, const Value *row) {
    Value value;
    Machine *machine = bench->fixture->machine;
    SUCCEEDS(bench->task,
             layout_enter(&bench->layout, machine, row, NULL) &&
                 machine_formula(machine, formula, layout_state(&bench->layout, row), 0, &value));
    return bench->layout.measure == MEASURE_OUTCOME ? !value.integer : value.integer;
}

// Every variable runs from `low`. With `read`, the variables are the input.
static void open_bench(Bench *bench, const char *rules, Measure measure, const char *truth,
                       int64_t low, int64_t extent) {
    Fixture *fixture = fixture_open(rules, NULL);
    *bench = (Bench){fixture, &fixture->task, .arena = {.task = &fixture->task}};
    Layout *layout = &bench->layout;
    REQUIRE(fixture->game->read_count > 0
                ? layout_init_input(layout, fixture->machine, measure, NULL)
                : layout_init(layout, fixture->machine, measure));
    bench->truth = formula_parse(fixture->game, truth, measure == MEASURE_OUTCOME);
    SUCCEEDS(bench->task, bench->truth &&
                              constants_collect(fixture->machine, NULL, &bench->constants) &&
                              vocabulary_init(&bench->vocabulary, layout, &bench->constants,
                                              fixture->machine, false));
    bench->grid = bench->examples = dataset_start(layout);
    bench->grid.grid = true;
    int64_t count = 1;
    for (int column = 0; column < layout->width; column++) {
        bool is_turn = column == layout->width - 1;
        bench->grid.axes[column] = is_turn ? (Axis){0, 1, true} : (Axis){low, extent, false};
        count *= bench->grid.axes[column].extent;
    }
    for (int64_t index = 0; index < count; index++) {
        Value row[MOST_COLUMNS];
        dataset_row(&bench->grid, index, row);
        REQUIRE(VECTOR_PUSH(bench->task, &bench->grid.results, evaluate(bench, bench->truth, row)));
    }
    REQUIRE(dataset_pick_examples(&bench->grid, 400, &(Random){1}, &bench->examples));
}

static void close_bench(Bench *bench) {
    vocabulary_free(&bench->vocabulary);
    constants_free(&bench->constants);
    dataset_clear(&bench->grid);
    dataset_clear(&bench->examples);
    arena_free(&bench->arena);
    fixture_close(bench->fixture);
}

static Guess guess_on(Bench *bench) {
    Study study = {&bench->vocabulary, &bench->examples, &bench->grid,
                   TIER_WIDE,          .threads = 1,     .arena = &bench->arena};
    Guess guess = {0};
    SUCCEEDS(bench->task, guess_recurrence(&study, &guess));
    return guess;
}

static void check_far_away(Bench *bench, const Guess *guess) {
    if (!guess->formula) {
        FAIL("nothing was found for %s", bench->truth->text);
    }
    const Formula *formula = formula_create(bench->fixture->game, guess->formula,
                                            bench->layout.measure == MEASURE_OUTCOME);
    SUCCEEDS(bench->task, formula);
    Random random = {2};
    for (int i = 0; i < 600; i++) {
        Value row[MOST_COLUMNS] = {{0}};
        for (int column = 0; column < bench->layout.width - 1; column++) {
            row[column].integer =
                bench->grid.axes[column].low +
                random_between(&random, 0, INT64_C(1) << random_between(&random, 1, 50));
        }
        if (evaluate(bench, formula, row) != evaluate(bench, bench->truth, row)) {
            FAIL("%s is not %s", formula->text, bench->truth->text);
        }
    }
}

static void finds_recurrences_that_hold_far_beyond_the_grid(void **state) {
    (void)state;
    static const struct {
        const char *rules;
        Measure measure;
        int low;
        int extent;
        const char *truth;
    } cases[] = {
        {"move n - 1; read Q", MEASURE_OUTCOME, 1, 1024, "Q & 0x5555555555555555 != 0"},
        {"move n - 1; read Q", MEASURE_OUTCOME, 2, 1024,
         "def band(top) = band(top * 14) if Q > top * 14 else Q > top * 7; band(1)"},
        {"move n - k for k in 1..n // 4", MEASURE_GRUNDY, 0, 1024,
         "def g(n) = n // 4 if n % 4 == 0 else g(n - n // 4 - 1); g(n)"},
        {"state a, b; move a - 1, b", MEASURE_OUTCOME, 0, 48,
         "def l(a, b) = a == 0 or b // a == 1 and not l(b % a, a); l(min(a, b), max(a, b))"},
        {"state n, m; move n - 1, m", MEASURE_OUTCOME, 1, 128,
         "def t(i) = i + 1 if i < 3 else t(i - 1) + t(i - 3); "
         "def rest(n, i) = t(i) if n == t(i) else rest(n - t(i) * (n > t(i)), i - 1); "
         "m < rest(n, 100)"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Bench bench;
        open_bench(&bench, cases[i].rules, cases[i].measure, cases[i].truth, cases[i].low,
                   cases[i].extent);
        Guess guess = guess_on(&bench);
        check_far_away(&bench, &guess);
        close_bench(&bench);
    }
}

static void finds_nothing_in_noise(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, "move n - 1", MEASURE_OUTCOME, "n ** 3 % 10007 % 2", 0, 1024);
    Guess guess = guess_on(&bench);
    assert_false(guess_found(&guess));
    close_bench(&bench);
}

static void writes_the_automaton_of_an_input_as_a_fold(void **state) {
    (void)state;
    static const struct {
        const char *rules;
        Measure measure;
        int base;
        int extent;
        const char *truth;
    } cases[] = {
        {"move n - 1; read s", MEASURE_OUTCOME, 3, 2000, "count(digits(s, 3), 2) % 3 == 1"},
        {"move n - 1; read A, B", MEASURE_VALUE, 2, 64, "popcount(A & ~B) % 3"},
        {"move n - 1; read A", MEASURE_OUTCOME, FIBONACCI_NUMERATION, 2000,
         "len(zeckendorf(A)) % 2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Bench bench;
        Guess guess;
        open_bench(&bench, cases[i].rules, cases[i].measure, cases[i].truth, 0, cases[i].extent);
        SUCCEEDS(bench.task, guess_automaton(&bench.grid, cases[i].base, &bench.arena, &guess));
        assert_null(guess.automaton);
        check_far_away(&bench, &guess);
        close_bench(&bench);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_recurrences_that_hold_far_beyond_the_grid),
        cmocka_unit_test(finds_nothing_in_noise),
        cmocka_unit_test(writes_the_automaton_of_an_input_as_a_fold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
