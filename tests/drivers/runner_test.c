// A plan that `run` compiles keeps the interpreter's errors and limits.
#include <stdio.h>
#include <string.h>

#include "api/handle.h"
#include "base/effort.h"
#include "support/contest.h"
#include "support/testing.h"

static Contest *open_with(const char *rules, const char *engine) {
    Contest *contest = contest_open(rules);
    set_option(contest->handle, "engine", engine);
    return contest;
}

static void it_gives_up_to_the_interpreter(void **unused) {
    (void)unused;
    static const struct {
        const char *rules;
        const char *input;
        const char *output;
        const char *error;
    } cases[] = {
        {"state a, b; move a - 1, b if 9 // (a - b - 3) != 77; move a, b - 1\n"
         "cases 1..9; read A in 0..50; print grundy(A, A)",
         "2 2 40", "0\n", "division by zero"},
        {"state a, b; move a - 1, b score 4e18 again; move a, b - 1\n"
         "cases 1..9; read A in 0..50; print value(A, 0)",
         "2 2 3", "8000000000000000000\n", "64 bits"},
        {"state a in 0..9, b; move a - 1, b; move a, b - 2\n"
         "cases 1..9; read A in 0..50; print wins(A, A)",
         "2 9 10", "1\n", "outside its domain"},
        {"state a, b; move a - K, b score 1; move a, b - 1 score 2\n"
         "cases 1..9; read K in 0..5; print value(30, 0)",
         "2 2 0", "1\n", "may not repeat"},
        // The second case may pass for ever, and the table of the first does not allow that.
        {"state a, b; move a - K, b; move a, b - 1\n"
         "cases 1..9; read K in 0..5; print wins(30, 20), draws(30, 20)",
         "3 2 0 1", "1 0\n0 1\n0 0\n", ""},
        {"state a, b; move (a + 1) % 5000, b; move a, b - 1 if a == 0\n"
         "read N in 0..9; print draws(1, N)",
         "2", "1\n", ""},
        // One plan prints a line before it meets a cycle, and the next starts the case again.
        {"state a in 0..9, b; move (a + 1) % 10, b if b\n"
         "read N in 0..9; print loses(1, b) for b in 0..N",
         "1", "1\n0\n", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Contest *plain = open_with(cases[i].rules, "plain");
        Contest *compiled = open_with(cases[i].rules, "compiled");
        assert_int_equal(contest_run(compiled, cases[i].input), contest_run(plain, cases[i].input));
        assert_string_equal(text_string(&compiled->output), cases[i].output);
        assert_string_equal(text_string(&plain->output), cases[i].output);
        assert_contains(contest_field(compiled, "error.message"), cases[i].error);
        assert_string_equal(contest_field(compiled, "error.message"),
                            contest_field(plain, "error.message"));
        contest_close(compiled);
        contest_close(plain);
    }
}

static void it_tests_canon(void **unused) {
    (void)unused;
    Contest *contest =
        open_with("state a, b; canon min(a, b), max(a, b); move a - 1, b; move a, b - K\n"
                  "cases 1..9; read K in 1..2; print grundy(3001, 900)",
                  "compiled");
    assert_int_equal(contest_run(contest, "1 1"), GRUNDY_DONE);
    assert_string_equal(text_string(&contest->output), "1\n");
    assert_contains(grundy_report(contest->handle), "\"assumes\"");
    assert_int_equal(contest_run(contest, "2 1 2"), GRUNDY_INVALID);
    assert_contains(contest_field(contest, "error.message"), "canon is false");
    contest_close(contest);
}

static void it_reuses_no_value_that_has_changed(void **unused) {
    (void)unused;
    static const struct {
        const char *rules;
        const char *input;
        const char *output;
    } cases[] = {
        // Only the rules mention the input, and the answer to a query depends on it all the same.
        {"state n in 0..300; move n - k for k in 1..K; def f(x) = sum(grundy(i) for i in 0..x)\n"
         "cases 1..9; read K in 1..9; print f(50)",
         "3 2 3 4", "51\n75\n100\n"},
        {"state n in 0..300; move n - k for k in 1..K; cases 1..9; read K in 1..9\n"
         "print j + sum(grundy(i) for i in 0..50) for j in 0..1",
         "3 2 3 4", "51\n52\n75\n76\n100\n101\n"},
        // The condition ignores the state, so its results are kept.
        {"state n in 0..9; move n - k score 1 for k in 1..2 if a[k:] < a[:1]\n"
         "cases 1..9; read a[2] in 1..2; print value(1)",
         "3 2 1 1 2 2 1", "1\n0\n1\n"},
        // The first move shortens the domain of k, which then no longer holds it.
        {"state i in 0..9, k in 0..len(range(i)); move i - 1, k score 5; move i, k - 1 score 1\n"
         "read N in 1..9; print value(N, k) for k in 0..3",
         "9", "5\n-4\n13\n-12\n"},
        // Each pass sets the bit that the next one tests.
        {"state n in 0..9; move n - 1 score fold(m | 2 << i for i in 0..9 if m >> i & 1, m=n)\n"
         "read N in 1..9; print value(N)",
         "1", "2047\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Contest *contest = open_with(cases[i].rules, "compiled");
        assert_int_equal(contest_run(contest, cases[i].input), GRUNDY_DONE);
        assert_string_equal(text_string(&contest->output), cases[i].output);
        contest_close(contest);
    }
}

// The long loop makes the table look slow, so it is filled in turns. Each turn ends while a move is
// being scored, and the best play needs every move of length 1.
static void a_queue_goes_on_after_a_pause(void **unused) {
    (void)unused;
    Contest *contest = open_with(
        "state n in 0..1e6; read N in 1..1e6; print value(N)\n"
        "move n - k score 1 + (sum((n - k) * j & 1 for j in 1..200) > 200) again for k in 1..5000\n"
        "move n - k * k again if n == 77 for k in 1..5000",
        "compiled");
    assert_int_equal(contest_run(contest, "1000000"), GRUNDY_DONE);
    assert_string_equal(text_string(&contest->output), "1000000\n");
    contest_close(contest);
}

static const char ends[] = "state l in 0..N, r in l..N; move l + 1, r score l % 7\n"
                           "move l, r - 1 score r % 5; read N in 1..1e6\n";

// The whole table would take 64 MB.
static void few_layers_fit_a_small_limit_of_memory(void **unused) {
    (void)unused;
    const char *const prints[] = {"print value(0, N) < N", "print value(0, N) < N + value(9, 9)"};
    for (int i = 0; i < COUNT_OF(prints); i++) {
        char rules[sizeof ends + 64];
        snprintf(rules, sizeof rules, "%s%s", ends, prints[i]);
        Contest *contest = open_with(rules, "compiled");
        set_option(contest->handle, "memory-limit", "4M");
        set_option(contest->handle, "time-limit", "1");
        assert_int_equal(contest_run(contest, "4000") == GRUNDY_DONE, i == 0);
        contest_close(contest);
    }
}

static void the_time_limit_ends_a_table(void **unused) {
    (void)unused;
    char rules[sizeof ends + 64];
    snprintf(rules, sizeof rules, "%sprint value(0, N)", ends);
    Contest *contest = open_with(rules, "compiled");
    set_option(contest->handle, "time-limit", "0.5");
    assert_int_not_equal(contest_run(contest, "1000000"), GRUNDY_DONE);
    assert_contains(contest_field(contest, "error.message"), "time");
    contest_close(contest);
}

// Once the small case has compiled a plan, that must not spend its head start on the long strip.
static void a_large_board_is_left_to_search_by_parts(void **unused) {
    (void)unused;
    Contest *contest = open_with(
        "state s[] in \"+-\"; cases 1..9; read S[1..60] in \"+-\"; print grundy(S)\n"
        "move s[:i] + \"-+-\" + s[i + 3:] for i in range(len(s) - 2) if s[i:i + 3] == \"+++\"\n"
        "move s[:i] + \"--\" + s[i + 2:] for i in range(len(s) - 1) if s[i:i + 2] == \"++\"",
        "compiled");
    // The moves are those of the octal game 0.077.
    contest_expect(contest, "2 ++ ++++++++++++++++++++++++++++++++++++++++++++++++++++++++++",
                   "1\n4\n");
    assert_in_range(task_steps(&contest->handle->task), 0, EARLY_DUE_STEPS);
    contest_close(contest);
}

// Pegs can jump into any gap, so the row is always one part.
static void a_board_that_never_splits_gets_a_plan(void **unused) {
    (void)unused;
    Contest *contest = open_with(
        "state s[] in \"o.\"; read S[1..36] in \"o.\"; print grundy(S)\n"
        "move s[:i] + \"..o\" + s[i + 3:] for i in range(len(s) - 2) if s[i:i + 3] == \"oo.\"\n"
        "move s[:i] + \"o..\" + s[i + 3:] for i in range(len(s) - 2) if s[i:i + 3] == \".oo\"",
        "auto");
    const char *input = "oo.oo.ooo.oo.ooo.oo.oo.oo";
    assert_int_equal(contest_run(contest, input), GRUNDY_DONE);
    assert_string_equal(contest->handle->task.progress.stage, "passes of compiled loops");
    char *planned = strdup(text_string(&contest->output));
    set_option(contest->handle, "engine", "plain");
    contest_expect(contest, input, planned);
    free(planned);
    contest_close(contest);
}

// The box of positions is vast, but play reaches only the quotients.
static void sparse_play_ends_before_any_guessing(void **unused) {
    (void)unused;
    const char *rules = "state a in 1.., b in 1..; read N in 1..1e9; print grundy(N, N)\n"
                        "move x, y for d in 2..5 for x, y in [(a // d, b), (a, b // d)]";
    Contest *contest = open_with(rules, "auto");
    contest_expect(contest, "1000000000", "0\n");
    assert_in_range(task_steps(&contest->handle->task), DOUBTFUL_PACING_STEPS, NEAR_END_STEPS / 2);
    contest_close(contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_up_to_the_interpreter),
        cmocka_unit_test(it_tests_canon),
        cmocka_unit_test(it_reuses_no_value_that_has_changed),
        cmocka_unit_test(a_queue_goes_on_after_a_pause),
        cmocka_unit_test(few_layers_fit_a_small_limit_of_memory),
        cmocka_unit_test(the_time_limit_ends_a_table),
        cmocka_unit_test(a_large_board_is_left_to_search_by_parts),
        cmocka_unit_test(a_board_that_never_splits_gets_a_plan),
        cmocka_unit_test(sparse_play_ends_before_any_guessing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
