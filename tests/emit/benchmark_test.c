// Whether a solution fits is measured on full-size input, and decides between it and a guess.
#include <string.h>

#include "support/emitted.h"
#include "support/scratch.h"
#include "support/testing.h"

// The divisors of N are few, which no estimate knows. Its pattern is only a conjecture.
#define DIVISORS "state n in 1..; move n // d for d in divisors(n) if d > 1 and d != 6; "

static Contest *measure(const char *rules, const char *language, grundy_status status) {
    Contest *contest = contest_open(rules);
    set_option(contest->handle, "time-limit", "600");
    expect_status(contest->handle, grundy_emit(contest->handle, language), status);
    return contest;
}

static void a_solution_that_fits_has_the_text_of_one_that_was_not_timed(void **state) {
    (void)state;
    assert_script_prints(
        "mkdir own && export TMPDIR=$PWD/own && for lang in cpp python; do "
        "grundy emit stone-game-7 --lang $lang > timed && "
        "grundy emit stone-game-7 --lang $lang --no-measure | cmp - timed && "
        "grundy emit stone-game-7 --lang $lang --json | "
        "grep -c '\"fits\": true, \"seconds\": [0-9]\\.[0-9]\\{1,3\\}[,}]'; done; ls own",
        0, "1\n1\n");
}

static void no_guess_replaces_a_search_that_is_measured_to_fit(void **state) {
    (void)state;
    Contest *contest = measure(DIVISORS "read N in 1..1e9; print wins(N)", "c", GRUNDY_DONE);
    assert_string_equal(contest_field(contest, "method"), "search");
    assert_contains(grundy_report(contest->handle), "\"fits\": true");
    assert_null(strstr(grundy_report(contest->handle), "warnings"));
    contest_close(contest);
}

static void a_guess_replaces_a_search_that_is_measured_not_to_fit(void **state) {
    (void)state;
    Contest *contest =
        measure("state a[]; move a[:i] + a[i + 1:] score a[i] for i in range(len(a))\n"
                "read N in 1..1e5; read A[N] in 1..1e9; print value(A)",
                "c", GRUNDY_UNCERTAIN);
    assert_contains(grundy_report(contest->handle), "\"fits\": true");
    contest_close(contest);
}

static void a_solution_that_does_not_fit_says_so_first(void **state) {
    (void)state;
    assert_script_prints(
        "grundy emit -e 'move n - k for k in 2..n if k * k % 7 > n % 5; read N in 1..1e7; "
        "print grundy(N)' --lang c --engine plain --time-limit 0 -q | head -1 | cut -c 1-63",
        0, "// This solution does not fit a judge's limits: it is too slow,\n");
    Contest *contest = measure("read N in 0..999; print 3 ** N // 10 % 10", "c", GRUNDY_DONE);
    assert_contains(grundy_report(contest->handle), "\"fits\": false");
    assert_contains(contest_field(contest, "source"), "ended abnormally");
    contest_close(contest);
}

// The power passes 128 bits only where one list is much shorter than the other.
static void a_short_list_may_be_the_hard_one(void **state) {
    (void)state;
    Contest *contest =
        measure("read N in 0..64, M in 0..64; read a[N] in 0..1, b[M] in 0..1\n"
                "print sum(100 ** (N - M) // k for k in 1..1e12) if N > M + 20 else 0",
                "c", GRUNDY_DONE);
    assert_contains(grundy_report(contest->handle), "\"fits\": false");
    contest_close(contest);
}

static void what_cannot_be_measured_has_no_verdict(void **state) {
    (void)state;
    static const char NO_VERDICT[] = "\"fits\": null, \"seconds\": null";
    assert_script_says("CC=false grundy emit stone-game-7 --lang c --json >&2", 0, NO_VERDICT);
    assert_script_says("grundy emit -e 'read s[9] in LOWER; print int(s)' --lang c --json >&2", 0,
                       NO_VERDICT);
    assert_script_says("grundy emit -e 'read N; print N % 10' --lang c --json >&2", 0, NO_VERDICT);
    assert_script_says("grundy emit -e 'read N in 1..1e3; require N < 9; read a[N] in 0..1; "
                       "print sum(a)' --lang c --json >&2",
                       0, NO_VERDICT);
}

// The rules meet the fault only after a long way, so the input passes for valid.
static void a_crash_on_input_that_the_rules_fail_on_is_no_verdict(void **state) {
    (void)state;
    Contest *contest = measure("read N in 500000..500000; print sum(7 // (N - i) for i in 1..N)",
                               "c", GRUNDY_DONE);
    assert_contains(grundy_report(contest->handle), "\"fits\": null");
    assert_contains(grundy_report(contest->handle), "division by zero");
    contest_close(contest);
}

// Random edges have a cycle, and a random maze has a way out of its grid.
static void input_gets_the_structure_that_the_rules_need(void **state) {
    (void)state;
    static const char *const problems[] = {
        "state v in 1..N; move w for u, w in E if u == v\n"
        "read N in 1..9000, M in 0..4e4; read E[M][2] in 1..N; print xor(grundy(v) for v in 1..N)",
        "read N in 3..400; read g[N][N] in \"#.\"\n"
        "print sum(7 // (r * c) for r in range(N) for c in range(N) if r > 300 if g[r][c] == "
        "\".\")"};
    for (int i = 0; i < COUNT_OF(problems); i++) {
        Contest *contest = measure(problems[i], "c", GRUNDY_DONE);
        assert_contains(grundy_report(contest->handle), "\"fits\": true");
        contest_close(contest);
    }
}

// Only a string that is all of its first letter needs more than 128 bits.
static void an_empty_board_is_among_the_inputs(void **state) {
    (void)state;
    Contest *contest = measure("read N in 0..99; read s[N] in \".xo\"\n"
                               "print 3 ** N // 10 % 10 if count(s, \".\") > 98 else 0",
                               "c", GRUNDY_DONE);
    assert_contains(grundy_report(contest->handle), "\"fits\": false");
    contest_close(contest);
}

// Gives the number of cases and of tokens in one of a problem's full-size inputs.
static void assert_input_has(const char *rules, int index, int64_t cases, int64_t tokens) {
    Task task;
    task_init(&task);
    Game *game = game_parse(&task, rules, strlen(rules), false);
    Machine *machine = machine_create(game, WIDTH_64);
    FullSize series;
    FullInput input = {0};
    assert_true(full_size_open(&series, machine) && full_size_input(&series, index, &input));
    assert_non_null(input.text);
    assert_int_equal(input.cases, cases);
    for (const char *byte = input.text; byte && *byte; byte++) {
        tokens -= *byte <= ' ';
    }
    assert_int_equal(tokens, 0);
    full_size_close(&series);
    machine_destroy(machine);
    game_destroy(game);
}

static void inputs_reach_the_limits(void **state) {
    (void)state;
    assert_input_has("cases 1..30; read N in 1..500; read a[N] in 1..9; print N", 1, 30,
                     1 + 30 * 501);
    assert_input_has("read N in 1..9, M in 1..9; require N + M <= 12\n"
                     "read a[N] in 1..9, b[M] in 1..9; print N",
                     0, 1, 2 + 12);
    // Eleven cases of 200 kB pass 2 MiB, and the third input shares their items among all cases.
    static const char MANY[] = "cases 1..1e4; read N in 1..1e5; read a[N] in 1..9; print N";
    assert_input_has(MANY, 0, 11, 1 + 11 * 100001);
    assert_input_has(MANY, 2, 9363, 1 + 9363 * 111);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solution_that_fits_has_the_text_of_one_that_was_not_timed),
        cmocka_unit_test(no_guess_replaces_a_search_that_is_measured_to_fit),
        cmocka_unit_test(a_guess_replaces_a_search_that_is_measured_not_to_fit),
        cmocka_unit_test(a_solution_that_does_not_fit_says_so_first),
        cmocka_unit_test(a_short_list_may_be_the_hard_one),
        cmocka_unit_test(what_cannot_be_measured_has_no_verdict),
        cmocka_unit_test(a_crash_on_input_that_the_rules_fail_on_is_no_verdict),
        cmocka_unit_test(input_gets_the_structure_that_the_rules_need),
        cmocka_unit_test(an_empty_board_is_among_the_inputs),
        cmocka_unit_test(inputs_reach_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
