// Rules over a problem's input: found by `pattern`, used by `run` and `emit`, and given by the
// user.
#include <stdio.h>
#include <string.h>

#include "support/emitted.h"

// Both take from one list of N items, which is too long to build at the limit.
#define TAKE_ONE "state a[]; move a[1:] if a\n"
#define HUGE_LIST TAKE_ONE "cases 1..9; read N in 1..1e18\n"
#define PARITY HUGE_LIST "print f\"Case {case}:\", \"Ann\" if wins([0] * N) else \"Bob\"\n"

static Contest *open_patiently(const char *rules) {
    Contest *contest = contest_open(rules);
    set_option(contest->handle, "time-limit", "600");
    return contest;
}

// What `pattern` shows goes back into `check`, and from there into a solution. With a limit of 40
// in place of 1e18 every input is tried, where otherwise long lists would use up all the steps.
static void assert_formula_goes_back(const char *rules, const char *formula) {
    const char *limit = strstr(rules, "1e18");
    char small[400];
    snprintf(small, sizeof small, "%.*s40%s", (int)(limit - rules), rules, limit + strlen("1e18"));
    Contest *contest = open_patiently(small);
    set_option(contest->handle, "answer", formula);
    // The cases' numbers are not all tried.
    bool is_proved = !strstr(rules, "{case}");
    emit_source(contest, "python", is_proved ? GRUNDY_DONE : GRUNDY_UNCERTAIN);
    expect_field(contest->handle, "result", is_proved ? "proved" : "unproved");
    contest_close(contest);
}

static void assert_guessed(const char *rules, const char *input, const char *output) {
    static const char *const languages[] = {
        [LANGUAGE_C] = "c", [LANGUAGE_CPP] = "cpp", [LANGUAGE_PYTHON] = "python"};
    Contest *contest = open_patiently(rules);
    expect_status(contest->handle, contest_run(contest, input), GRUNDY_UNCERTAIN);
    assert_string_equal(text_string(&contest->output), output);
    expect_field(contest->handle, "basis", "conjectured");

    set_option(contest->handle, "of", "answer");
    expect_status(contest->handle, grundy_pattern(contest->handle), GRUNDY_UNCERTAIN);
    assert_formula_goes_back(rules, contest_field(contest, "answer.formula"));
    for (Language language = 0; language < COUNT_OF(languages); language++) {
        const char *source = emit_source(contest, languages[language], GRUNDY_UNCERTAIN);
        assert_contains(source, "Conjectured, not proved: the answer is ");
        assert_source_prints(language, source, input, output);
    }
    contest_close(contest);
}

static void an_opening_too_large_to_build_is_answered(void **unused) {
    (void)unused;
    assert_guessed(PARITY, "3 999999999999999999 4 1000000000000000000",
                   "Case 1: Ann\nCase 2: Bob\nCase 3: Bob\n");
}

static void each_query_of_each_statement_gets_a_formula(void **unused) {
    (void)unused;
    assert_guessed(HUGE_LIST "print loses([0] * N)\n"
                             "print k, length([0] * (2 * N)) for k in 1..2 if wins([0] * N)\n",
                   "2 100000000001 100000000000", "0\n1 200000000002\n2 200000000002\n1\n");
}

static void a_line_that_may_be_left_out_gets_a_formula(void **unused) {
    (void)unused;
    assert_guessed(HUGE_LIST "print \"odd\", m if wins([0] * N) let m = N % 7\n",
                   "2 100000000001 100000000000", "odd 6\n");
}

static void a_helper_is_not_taken_for_the_builtin_that_it_hides(void **unused) {
    (void)unused;
    Contest *contest = open_patiently(HUGE_LIST "def len(x) = 0\n"
                                                "print wins([0] * N), at([5, 6], N % 2, 7)");
    set_option(contest->handle, "of", "answer");
    expect_status(contest->handle, grundy_pattern(contest->handle), GRUNDY_UNCERTAIN);
    assert_contains(contest_field(contest, "answer.explanation"), "A helper hides a builtin");
    contest_close(contest);
    contest = contest_open("state a[]; move a[1:] score a[0] if a; def join(x) = \"?\"\n"
                           "read N in 1..999, A[N] in 1..9; print f\"got {value(A)}\"");
    Text input = {.task = &contest->task};
    for (int i = 0; i <= 151; i++) {
        text_append(&input, i == 0 ? "151" : " 3");
    }
    contest_expect(contest, text_string(&input), "got 3\n");
    text_free(&input);
    contest_close(contest);
}

static void a_word_that_a_helper_chooses_gets_a_formula(void **unused) {
    (void)unused;
    assert_guessed(HUGE_LIST "def verdict(n) = \"yes\" if wins([0] * n) else \"no\"\n"
                             "print verdict(N)\n",
                   "2 100000000001 100000000000", "yes\nno\n");
}

static void a_query_on_a_named_position_gets_a_formula(void **unused) {
    (void)unused;
    assert_guessed(HUGE_LIST "print wins(b), wins(b + [m]) let m = N + 1 let b = [0] * m\n",
                   "2 100000000001 100000000000", "0 1\n1 0\n");
    Contest *contest = open_patiently(HUGE_LIST "print wins([0] * N) let N = N + 1\n");
    set_option(contest->handle, "of", "answer");
    expect_status(contest->handle, grundy_pattern(contest->handle), GRUNDY_UNCERTAIN);
    expect_field(contest->handle, "answer.formula", NULL);
    contest_close(contest);
}

static void each_of_three_outcomes_gets_its_word(void **unused) {
    (void)unused;
    assert_guessed("state a[], k; move a[1:], k if a; draw if k == 2 and len(a) == 0\n"
                   "cases 1..9; read N in 1..1e18, K in 1..2\n"
                   "print \"W\" if wins([0] * N, K) else \"L\" if loses([0] * N, K) else \"D\"\n",
                   "3 100000000001 1 100000000000 1 100000000001 2", "W\nL\nD\n");
    assert_guessed("state a[], k in int; move a[1:], k score k if a\n"
                   "cases 1..9; read N in 1..1e18, K in -9..9\n"
                   "print \"W\" if wins([0] * N, K) else \"D\" if draws([0] * N, K) else \"L\"\n",
                   "3 100000000001 4 100000000001 -4 100000000000 2", "W\nL\nD\n");
}

static void the_input_may_have_a_name_of_the_state(void **unused) {
    (void)unused;
    assert_guessed(TAKE_ONE "cases 1..9; read a in 1..1e18; print wins([0] * a)\n",
                   "2 100000000001 100000000000", "1\n0\n");
}

#define TAKE_ANY "state s[] in 1..; move drop(s, i) score x for i, x in enumerate(s)\n"

static void each_prefix_gets_the_rule_of_the_whole_input(void **unused) {
    (void)unused;
    Contest *contest = open_patiently(TAKE_ANY "read N in 1..1e5; read a[N + 1] in 1..99\n"
                                               "print value(a[:i + 2]) for i in range(N)");
    set_option(contest->handle, "of", "answer");
    expect_status(contest->handle, grundy_pattern(contest->handle), GRUNDY_UNCERTAIN);
    set_option(contest->handle, "answer", contest_field(contest, "answer.formula"));
    const char *source = emit_source(contest, "python", GRUNDY_UNCERTAIN);
    // The players take the greatest item in turn.
    assert_source_prints(LANGUAGE_PYTHON, source, "4  5 9 1 7 20", "4 5 6 14\n");
    contest_close(contest);
}

// The last answer of each has a rule, which the earlier ones do not follow or were not fitted to.
static void other_loops_are_not_taken_for_prefixes(void **unused) {
    (void)unused;
    static const char *const problems[] = {
        TAKE_ANY "read N in 1..1e5; read a[N] in 1..99; print value(a[-k:]) for k in 1..N",
        TAKE_ANY "read N in 2..1e5; read a[N] in 1..99; print value(a[:k]) for k in 1..N"};
    for (int i = 0; i < COUNT_OF(problems); i++) {
        Contest *contest = open_patiently(problems[i]);
        set_option(contest->handle, "of", "answer");
        grundy_pattern(contest->handle);
        expect_field(contest->handle, "answer.basis", "unknown");
        contest_close(contest);
    }
}

static void the_rule_does_not_depend_on_threads(void **unused) {
    (void)unused;
    Contest *contests[] = {open_patiently(PARITY), open_patiently(PARITY)};
    for (int i = 0; i < COUNT_OF(contests); i++) {
        set_option(contests[i]->handle, "threads", i == 0 ? "1" : "2");
        emit_source(contests[i], "c", GRUNDY_UNCERTAIN);
    }
    assert_string_equal(contest_field(contests[0], "source"), contest_field(contests[1], "source"));
    contest_close(contests[0]);
    contest_close(contests[1]);
}

static void small_input_and_the_plain_engine_get_no_guess(void **unused) {
    (void)unused;
    Contest *contest = open_patiently(PARITY);
    contest_expect(contest, "1 7", "Case 1: Ann\n");
    set_option(contest->handle, "engine", "plain");
    assert_int_not_equal(contest_run(contest, "1 1000000000001"), GRUNDY_DONE);
    assert_string_equal(text_string(&contest->output), "");
    contest_close(contest);
}

static void an_error_on_some_valid_inputs_is_a_warning(void **unused) {
    (void)unused;
    Contest *contest = open_patiently(HUGE_LIST "print wins([0] * (N + 0 // (N - 3)))\n");
    set_option(contest->handle, "of", "answer");
    expect_status(contest->handle, grundy_pattern(contest->handle), GRUNDY_UNCERTAIN);
    assert_contains(grundy_report(contest->handle), "valid inputs, which were left out: line 3");
    contest_close(contest);
}

// The first player cuts out a block of odd sum, and the second one of even sum.
static void a_neater_rule_over_the_input_is_shown_and_written(void **unused) {
    (void)unused;
    Contest *contest = open_patiently(
        "state a[]; move a[:i] + a[j:] for i in range(len(a)) for j in i + 1..len(a)"
        " if sum(a[i:j]) % 2 != turn; read N in 1..1e6; read A[N] in 0..1e9; print loses(A)");
    expect_status(contest->handle, grundy_pattern(contest->handle), GRUNDY_UNCERTAIN);
    expect_field(contest->handle, "answer.formula", "all(x % 2 == 0 for x in A)");
    assert_contains(emit_source(contest, "python", GRUNDY_UNCERTAIN),
                    "the answer is all(x % 2 == 0 for x in A)");
    contest_close(contest);
}

// Each drops an end of his own list. A move leaves lists of unequal lengths, which are no input.
static void a_rule_stands_where_no_option_is_an_input(void **unused) {
    (void)unused;
    Contest *contest = open_patiently(
        "state a[], b[]; move b, a[1:]; move b, a[:-1]\n"
        "win if len(a + b) == 2 and a != b; lose if len(a + b) == 2\n"
        "read N in 1..1e5; read A[N] in 1..N; read B[N] in 1..N\n"
        "require len(distinct(A)) == N and len(distinct(B)) == N; print loses(A, B)");
    set_option(contest->handle, "of", "answer");
    expect_status(contest->handle, grundy_pattern(contest->handle), GRUNDY_UNCERTAIN);
    assert_contains(contest_field(contest, "answer.formula"), "A == B");
    contest_close(contest);
}

// The heap is small, but its moves make lists that are too long to build.
static void a_search_that_meets_a_limit_gives_way_to_a_pattern(void **unused) {
    (void)unused;
    Contest *contest = open_patiently("move n - 1; split [0] * (K - K % 2) + [n - 1] if n > 0\n"
                                      "read K in 1..1e9, N in 1..9; print wins(N)");
    assert_int_not_equal(contest_run(contest, "999999999 7"), GRUNDY_INVALID);
    assert_string_equal(text_string(&contest->output), "1\n");
    contest_close(contest);
}

#define THREE_OR_FOUR "move n - k for k in [1, 3, 4]\n"
#define PRINT_WINNER "print \"Ann\" if wins(N) else \"Bob\"\n"
#define RIGHT_ANSWER "\"Bob\" if N % 7 in [0, 2] else \"Ann\""

static grundy *check(const char *rules, const char *formula, grundy_status status) {
    grundy *handle = open_game(rules);
    set_option(handle, "time-limit", "600");
    expect_status(handle, grundy_check(handle, "answer", formula), status);
    return handle;
}

static void a_users_answer_is_proved_only_on_every_input(void **unused) {
    (void)unused;
    grundy *handle =
        check(THREE_OR_FOUR "read N in 1..60\n" PRINT_WINNER, RIGHT_ANSWER, GRUNDY_DONE);
    expect_field(handle, "checked", "all 60 valid inputs");
    grundy_destroy(handle);
    handle = check(THREE_OR_FOUR "read N in 1..1e18\n" PRINT_WINNER,
                   "def lost(r) = r in [0, 2]; \"Bob\" if lost(r) else \"Ann\" let r = N % 7",
                   GRUNDY_UNCERTAIN);
    expect_field(handle, "result", "unproved");
    grundy_destroy(handle);
    grundy_destroy(check(THREE_OR_FOUR "read N in 1..60; print N if wins(N) else \"Bob\"",
                         "\"Bob\" if N % 7 in [0, 2] else N", GRUNDY_DONE));
    // Only some pairs of a case's number and its input are tried.
    grundy_destroy(check(THREE_OR_FOUR "cases 1..99; read N in 1..3\nprint case, wins(N)",
                         "(case, N != 2)", GRUNDY_UNCERTAIN));
}

static void a_wrong_answer_gets_a_small_counterexample(void **unused) {
    (void)unused;
    const char *rules = THREE_OR_FOUR "read N in 1..1e18\n" PRINT_WINNER;
    grundy *handle = check(rules, "\"Bob\" if N % 5 == 2 else \"Ann\"", GRUNDY_FAILED);
    expect_field(handle, "counterexample.N", "9");
    expect_field(handle, "claimed", "Ann");
    expect_field(handle, "truth", "Bob");
    expect_field(handle, "smallest", "true");

    set_option(handle, "answer", "\"Bob\" if N % 7 in [0, 2] and N < 1e12 else \"Ann\"");
    expect_status(handle, grundy_emit(handle, "c"), GRUNDY_FAILED);
    expect_field(handle, "result", "refuted");
    expect_field(handle, "smallest", "false");
    expect_field(handle, "source", NULL);
    grundy_destroy(handle);
}

static void a_faulty_answer_is_an_error(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"N +", "expected an expression"},
        {"wins(N)", "cannot ask the solver"},
        {"n % 2", "n"},
        {"[\"Ann\", \"Bob\", \"Ann\"][N - 1]", "on the input 4"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        grundy *handle =
            check(THREE_OR_FOUR "read N in 1..60\n" PRINT_WINNER, cases[i][0], GRUNDY_INVALID);
        assert_contains(grundy_field(handle, "error.message"), cases[i][1]);
        grundy_destroy(handle);
    }
    grundy *handle = check(THREE_OR_FOUR, "1", GRUNDY_INVALID);
    assert_contains(grundy_field(handle, "error.message"), "judge's input");
    grundy_destroy(handle);
}

static void an_overflow_in_play_is_not_blamed_on_the_guess(void **state) {
    (void)state;
    Contest *contest = open_patiently("move n - 1; payoff K * K; read K in 1..1e18\n"
                                      "print value(2) // (K - 100000000000)");
    expect_status(contest->handle, contest_run(contest, "100000000000"), GRUNDY_INVALID);
    assert_contains(contest_field(contest, "error.message"),
                    "integer overflow: this passes 64 bits");
    contest_close(contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opening_too_large_to_build_is_answered),
        cmocka_unit_test(each_query_of_each_statement_gets_a_formula),
        cmocka_unit_test(a_line_that_may_be_left_out_gets_a_formula),
        cmocka_unit_test(a_helper_is_not_taken_for_the_builtin_that_it_hides),
        cmocka_unit_test(a_word_that_a_helper_chooses_gets_a_formula),
        cmocka_unit_test(a_query_on_a_named_position_gets_a_formula),
        cmocka_unit_test(each_of_three_outcomes_gets_its_word),
        cmocka_unit_test(the_input_may_have_a_name_of_the_state),
        cmocka_unit_test(each_prefix_gets_the_rule_of_the_whole_input),
        cmocka_unit_test(other_loops_are_not_taken_for_prefixes),
        cmocka_unit_test(the_rule_does_not_depend_on_threads),
        cmocka_unit_test(small_input_and_the_plain_engine_get_no_guess),
        cmocka_unit_test(an_error_on_some_valid_inputs_is_a_warning),
        cmocka_unit_test(a_neater_rule_over_the_input_is_shown_and_written),
        cmocka_unit_test(a_rule_stands_where_no_option_is_an_input),
        cmocka_unit_test(a_search_that_meets_a_limit_gives_way_to_a_pattern),
        cmocka_unit_test(an_overflow_in_play_is_not_blamed_on_the_guess),
        cmocka_unit_test(a_users_answer_is_proved_only_on_every_input),
        cmocka_unit_test(a_wrong_answer_gets_a_small_counterexample),
        cmocka_unit_test(a_faulty_answer_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
