// Each kind of game gets its known answers, and what has no answer gets the right failure.
#include "support/searching.h"

static Searcher open_rules(const char *rules) {
    return searcher_open(fixture_open(rules, NULL), (SearchOptions){0});
}

static int64_t length_of(Searcher *searcher, const char *text) {
    Position position = searcher_position(searcher, text, 0);
    int64_t length = 0;
    SUCCEEDS(searcher->task, search_length(searcher->search, &position, &length));
    return length;
}

static void known_positions_have_their_values(void **unused) {
    (void)unused;
    static const struct {
        const char *rules;
        const char *position;
        Measure measure;
        int64_t value;
    } cases[] = {
        {"move n - k for k in 1..n", "300", MEASURE_GRUNDY, 300},
        {"move n - k for k in 1..n", "5 7 12", MEASURE_GRUNDY, 14},
        {"move n - k for k in 1..n; misere", "1 2 3", MEASURE_OUTCOME, OUTCOME_LOSS},
        {"move n - k for k in 1..n; misere", "1 1 0", MEASURE_OUTCOME, OUTCOME_WIN},
        {"split [i, n - i - k] for k in 1..2 for i in 0..n - k", "27", MEASURE_GRUNDY, 8},
        {"split [i, n - i - k] for k in 1..2 for i in 0..n - k; misere", "4", MEASURE_OUTCOME,
         OUTCOME_LOSS},
        {"move n - 1 again; move n - 5", "4", MEASURE_OUTCOME, OUTCOME_LOSS},
        {"move n - 1 again; move n - 5", "6", MEASURE_OUTCOME, OUTCOME_WIN},
        {"move n - 1; draw if n == 2", "9", MEASURE_OUTCOME, OUTCOME_DRAW},
        {"move n - 1; win if n == 9; lose if n > 5", "9", MEASURE_OUTCOME, OUTCOME_WIN},
        {"move n - 1 score n", "4", MEASURE_VALUE, 2},
        {"move n - 1 score n", "2 2", MEASURE_VALUE, 0},
        {"move n - 1 score 3e18 again; payoff -1", "3", MEASURE_VALUE, 8999999999999999999},
        {"state x in int; move x + k for k in 1..3 if x + k <= 0", "-1001", MEASURE_GRUNDY, 1},
        {"move n if n == 3; move n - 1 if n != 3", "2", MEASURE_GRUNDY, 0},
        {"move n if n == 3; move n - 1 if n != 3", "5", MEASURE_OUTCOME, OUTCOME_DRAW},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int plain = 0; plain < 2; plain++) {
            Searcher searcher =
                searcher_open(fixture_open(cases[i].rules, NULL), (SearchOptions){.plain = plain});
            if (searcher_measure(&searcher, cases[i].measure, cases[i].position, 0) !=
                cases[i].value) {
                FAIL("%s is wrong at %s", cases[i].rules, cases[i].position);
            }
            searcher_close(&searcher);
        }
    }
}

static void the_winner_hurries_and_the_loser_stalls(void **unused) {
    (void)unused;
    Searcher searcher = open_rules("move n - k for k in 1..2");
    assert_int_equal(length_of(&searcher, "9"), 6);
    assert_int_equal(length_of(&searcher, "10"), 7);
    searcher_close(&searcher);
    searcher = open_rules("move n - k for k in 1..2; move n + 1 if n == 4; move n if n == 20");
    assert_int_equal(length_of(&searcher, "10"), 7);
    searcher_close(&searcher);
}

// From 1 the first move wins, so a search for outcomes never meets the move back to 1.
static void an_early_win_hides_no_repetition(void **unused) {
    (void)unused;
    Searcher searcher = open_rules("move n - 1; move n if n == 1");
    assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "1", 0), OUTCOME_WIN);
    assert_contains(searcher_failure(&searcher, MEASURE_GRUNDY, "1", FAILURE_INVALID).message,
                    "play can return to n = 1");
    assert_true(search_found_repetition(searcher.search));
    searcher_failure(&searcher, MEASURE_GRUNDY, "3", FAILURE_INVALID);
    assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "1 1", 0), OUTCOME_DRAW);
    searcher_close(&searcher);
}

static void what_a_game_lacks_is_refused(void **unused) {
    (void)unused;
    static const struct {
        const char *rules;
        const char *position;
        Measure measure;
        const char *message;
    } cases[] = {
        {"move n - 1; misere", "3", MEASURE_GRUNDY, "misere"},
        {"move n - 1 - turn", "3", MEASURE_GRUNDY, "turn"},
        {"move n - 1", "3", MEASURE_VALUE, "played for points"},
        {"move (n + 1) % 3 score 1", "0", MEASURE_VALUE, "may not repeat"},
        {"move n - 1; lose if n == 0", "3 4", MEASURE_OUTCOME, "is not needed"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Searcher searcher = open_rules(cases[i].rules);
        Error error =
            searcher_failure(&searcher, cases[i].measure, cases[i].position, FAILURE_INVALID);
        assert_contains(error.message, cases[i].message);
        searcher_close(&searcher);
    }
    Searcher searcher = open_rules("move n - 1 score 4e18 again");
    searcher_failure(&searcher, MEASURE_VALUE, "3", FAILURE_OVERFLOW);
    searcher_close(&searcher);
}

static void an_endless_game_is_not_taken_for_a_draw(void **unused) {
    (void)unused;
    const char *const games[] = {"move n + 1", "move n + 1; move n + 2", "split [n, n]; misere"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        Searcher searcher = open_rules(games[i]);
        searcher.task->account.memory_limit = 1 << 20;
        searcher_failure(&searcher, MEASURE_OUTCOME, "1", FAILURE_MEMORY);
        searcher_close(&searcher);
    }
    // The second move wins at once, whatever lies beyond the third.
    Searcher searcher = open_rules("move n if n > 0; move 0 if n == 1; move n + 1 if n > 0");
    assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "1", 0), OUTCOME_WIN);
    searcher_close(&searcher);
}

static void depth_needs_no_call_stack(void **unused) {
    (void)unused;
    Searcher searcher = open_rules("move n - 1");
    assert_int_equal(searcher_measure(&searcher, MEASURE_OUTCOME, "1e7", 0), OUTCOME_LOSS);
    assert_int_equal(search_position_count(searcher.search), 10000001);
    searcher_close(&searcher);
    searcher = open_rules("state a[2]; move [a[0] - 1, 2e18 - a[1]]");
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "[50001,0]", 0), 1);
    searcher_close(&searcher);
}

// No attempt could reach the end of play alone.
static void an_interrupted_search_goes_on_where_it_was(void **unused) {
    (void)unused;
    Searcher searcher = open_rules("move n - k for k in [1, 2]");
    Position position = searcher_position(&searcher, "20000", 0);
    int64_t value = -1;
    bool solved = false;
    for (int attempt = 0; attempt < 1000 && !solved; attempt++) {
        Allowance outer = task_begin_attempt(searcher.task, 2000);
        solved = search_measure(searcher.search, MEASURE_GRUNDY, &position, &value);
        assert_true(task_end_attempt(searcher.task, outer));
        if (attempt == 2) {
            assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "19999", 0), 1);
            search_forget(searcher.search);
        }
    }
    assert_int_equal(value, 2);
    assert_false(search_found_repetition(searcher.search));
    searcher_close(&searcher);
}

static void any_allocation_may_fail(void **unused) {
    (void)unused;
    const char *const cases[][2] = {
        {"state a, b; move a - k, b score a * 999 for k in 1..2; move a, b - 1; canon a, b",
         "20 9"},
        {"state a[]; move put(a, i, (x + 1) % 4) for i, x in enumerate(a) if x; move a", "[1,1,1]"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Searcher searcher = open_rules(cases[i][0]);
        Position position = searcher_position(&searcher, cases[i][1], 0);
        Measure measure = i == 0 ? MEASURE_VALUE : MEASURE_OUTCOME;
        int64_t wanted = searcher_measure(&searcher, measure, cases[i][1], 0);
        int64_t value = 0;
        search_forget(searcher.search);
        Account *account = &searcher.task->account;
        for (account->memory_limit = atomic_load(&account->memory_used);
             !search_measure(searcher.search, measure, &position, &value);
             account->memory_limit += 200) {
            assert_int_equal(searcher.task->error.failure, FAILURE_MEMORY);
            task_clear(searcher.task);
        }
        assert_int_equal(value, wanted);
        searcher_close(&searcher);
    }
}

static void only_parameters_of_the_rules_reset_it(void **unused) {
    (void)unused;
    Searcher searcher =
        searcher_open(fixture_open("param k, other; move n - k", "k=1"), (SearchOptions){0});
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "101", 0), 1);
    assert_true(machine_set_parameter(searcher.fixture->machine, 1, integer_value(7)));
    assert_int_equal(search_position_count(searcher.search), 102);
    assert_true(machine_set_parameter(searcher.fixture->machine, 0, integer_value(2)));
    assert_int_equal(search_position_count(searcher.search), 0);
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "101", 0), 0);
    searcher_close(&searcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_positions_have_their_values),
        cmocka_unit_test(the_winner_hurries_and_the_loser_stalls),
        cmocka_unit_test(an_early_win_hides_no_repetition),
        cmocka_unit_test(what_a_game_lacks_is_refused),
        cmocka_unit_test(an_endless_game_is_not_taken_for_a_draw),
        cmocka_unit_test(depth_needs_no_call_stack),
        cmocka_unit_test(an_interrupted_search_goes_on_where_it_was),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(only_parameters_of_the_rules_reset_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
