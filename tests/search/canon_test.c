// A false `canon` is found, a true one is used, and an answer says whether it rests on one.
#include "support/searching.h"

static Searcher open_rules(const char *rules) {
    return searcher_open(fixture_open(rules, NULL), (SearchOptions){0});
}

static void a_false_canon_shows_both_positions(void **unused) {
    (void)unused;
    const char *const cases[][3] = {
        {"move n - k for k in 1..2\ncanon n % 2", "9",
         "n = 2 is a win, but its canon n = 0 is a loss"},
        {"move n - k for k in 1..2\ncanon n % 2", "1e15", "n = 2 is a win"},
        {"move n - k for k in 1..n; misere\ncanon min(n, 2)", "2 3", "n = 2 + n = 3 is a win"},
        {"state a, b; move a - 1, b\ncanon min(a, b), max(a, b)", "4 3",
         "but its canon a = 0, b = 1"},
        {"move n - k for k in squares(n)\ncanon n % 5", "10000", "n = 25 is a win"},
        {"move n - k for k in squares(n)\ncanon n % 5", "3", "n = 25 is a win"},
        {"move n - 1; move 0 if n == 3e12\ncanon n % 2", "3e12", "n = 3000000000000 is a win"},
        {"move n - k for k in squares(n)\ncanon n if n < 20000 else 0", "20011", "n = 200"},
        {"state a[]; move put(a, 0, a[0] - 1) if a\ncanon sorted(a)", "[1e9,0]",
         "but its canon a = [0,"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Searcher searcher = open_rules(cases[i][0]);
        for (int again = 0; again < 2; again++) {
            Error error =
                searcher_failure(&searcher, MEASURE_OUTCOME, cases[i][1], FAILURE_INVALID);
            assert_contains(error.message, cases[i][2]);
            assert_int_equal(error.place.line, 2);
        }
        searcher_close(&searcher);
    }
}

static void a_true_canon_is_used(void **unused) {
    (void)unused;
    Searcher searcher = open_rules("move n - k for k in 1..2; canon n % 3");
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "1e15", 0), 1);
    Position position = searcher_position(&searcher, "10", 0);
    int64_t length = 0;
    assert_false(search_length(searcher.search, &position, &length));
    assert_int_equal(searcher.task->error.failure, FAILURE_LIMIT);
    searcher_close(&searcher);
    // These rules have moves only where x <= y, and leave the order to `canon`.
    searcher = open_rules(
        "state x, y; move x, y - k * x if x for k in 1..y // x; canon min(x, y), max(x, y)");
    assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "5 8", 0), OUTCOME_LOSS);
    assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "8 13", 0), OUTCOME_WIN);
    searcher_close(&searcher);
}

static void only_an_unconfirmed_answer_assumes_it(void **unused) {
    (void)unused;
    Searcher searcher = open_rules("move n - k for k in 1..2; canon n % 3");
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "20", 0), 2);
    assert_false(search_assumes_canon(searcher.search));
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "1e15", 0), 1);
    assert_true(search_assumes_canon(searcher.search));
    search_clear_assumptions(searcher.search);
    assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "1e15", 0), OUTCOME_WIN);
    assert_true(search_assumes_canon(searcher.search));
    searcher_close(&searcher);
}

// Every position has the value of its canon, but under it 3, 4 and 5 would move to each other.
static void a_canon_that_makes_cycles_is_dropped(void **unused) {
    (void)unused;
    for (Measure measure = MEASURE_OUTCOME; measure <= MEASURE_GRUNDY; measure++) {
        Searcher searcher = open_rules("move n - k for k in 1..2; canon 3 + n % 3");
        assert_int_equal(searcher_measure(&searcher, measure, "100000", 0), 1);
        assert_false(search_assumes_canon(searcher.search));
        assert_false(search_found_repetition(searcher.search));
        searcher_close(&searcher);
    }
}

// The claim is false only for an edge such as [2, 1], which play never makes.
static void lists_that_play_never_reaches_are_no_fault(void **unused) {
    (void)unused;
    Searcher searcher =
        open_rules("state edges[][2] in 1..3; canon sorted([sorted(e) for e in edges])\n"
                   "move edges + [e] for e in combinations(1..3, 2) if e not in edges");
    assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "[[2,3]]", 0), OUTCOME_LOSS);
    searcher_failure(&searcher, MEASURE_OUTCOME, "[[3,2]]", FAILURE_INVALID);
    searcher_close(&searcher);
}

static void each_set_of_parameters_is_tested_at_little_cost(void **unused) {
    (void)unused;
    enum { CASES = 20000, STEPS_PER_CASE = 1000 };
    Searcher searcher =
        searcher_open(fixture_open("param k; move n - 1; move n - 2 if k < 0; canon n % 2", "k=0"),
                      (SearchOptions){0});
    Machine *machine = searcher.fixture->machine;
    for (int k = 1; k <= CASES; k++) {
        assert_true(machine_set_parameter(machine, 0, integer_value(k)));
        assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "1001", 0), OUTCOME_WIN);
    }
    assert_true(task_steps(searcher.task) < CASES * STEPS_PER_CASE);
    assert_true(machine_set_parameter(machine, 0, integer_value(-1)));
    searcher_failure(&searcher, MEASURE_OUTCOME, "1001", FAILURE_INVALID);
    searcher_close(&searcher);
}

static void it_is_tested_with_no_position_asked(void **unused) {
    (void)unused;
    const char *const cases[][2] = {
        {"param K in 1..; move n - k for k in 1..K; canon n % (K + 1)", NULL},
        {"param K in 1..; move n - k for k in 1..K; canon n % (min(K, 6) + 1)", "(with K = 7)"},
        {"state a[]; move drop(a, 0) if len(a) > 0 and a[0] % 2; canon sorted(a)", "is false"},
        {"move n - 1; move n - 2 if n > 1e9; canon n % 2", "going by the canons of its options"},
        {"move n - k for k in 1..2; canon 3 + n % 3", "leads play back"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Fixture *fixture = fixture_open(cases[i][0], NULL);
        Text flaw = {.task = &fixture->task};
        bool holds = search_test_canon(fixture->machine, 1U << QUERY_WINS, &flaw);
        const char *message = holds ? text_string(&flaw) : fixture->task.error.message;
        assert_int_equal(*message != '\0', cases[i][1] != NULL);
        assert_contains(message, cases[i][1] ? cases[i][1] : "");
        text_free(&flaw);
        task_clear(&fixture->task);
        fixture_close(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_false_canon_shows_both_positions),
        cmocka_unit_test(a_true_canon_is_used),
        cmocka_unit_test(only_an_unconfirmed_answer_assumes_it),
        cmocka_unit_test(a_canon_that_makes_cycles_is_dropped),
        cmocka_unit_test(lists_that_play_never_reaches_are_no_fault),
        cmocka_unit_test(each_set_of_parameters_is_tested_at_little_cost),
        cmocka_unit_test(it_is_tested_with_no_position_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
