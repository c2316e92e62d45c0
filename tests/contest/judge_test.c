// `judge`: what it compares, whom it blames, and the conventions of testlib and Kattis.
#include "support/contest.h"
#include "support/program.h"
#include "support/scratch.h"
#include "support/testing.h"

static const char PARITY[] =
    "move n - 1; cases 1..9; read N; print \"odd\" if wins(N) else \"even\", N";

static void compares_token_by_token(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"odd 1\neven 2\n", "", ""},
        {"\xEF\xBB\xBF odd\r\n1\teven\n\n2", "", ""},
        {"odd 1\nEven 2\n", "false", "case 2: expected \"even\", found \"Even\""},
        {"odd 01\neven 2\n", "false", "case 1: expected \"1\", found \"01\""},
        {"odd 1\n\x1B[31m 2\n", "false", "found \"\uFFFD[31m\""},
        {"odd 1\neven\n", "true", "case 2: expected \"2\", but the output ends"},
        {"odd 1\neven 2\n3", "true", "expected nothing more, found \"3\""},
    };
    Contest *contest = contest_open(PARITY);
    for (int i = 0; i < 2 * COUNT_OF(rows); i++) {
        const char *const *row = rows[i / 2];
        assert_int_equal(contest_judge(contest, "2 1 2", row[0], i % 2 ? "odd 1 even 2" : NULL),
                         row[2][0] ? GRUNDY_FAILED : GRUNDY_DONE);
        assert_string_equal(contest_field(contest, "verdict"), row[2][0] ? "WA" : "AC");
        assert_string_equal(contest_field(contest, "malformed"), row[1]);
        assert_contains(contest_field(contest, "reason"), row[2]);
    }
    contest_close(contest);
}

static void never_blames_the_output_for_another_file(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"1 -1", "odd 1", "N = -1 is outside its domain"},
        {"1 2 3", "even 2", "\"3\" is left over"},
        {"1 2", "odd 2", "the answer file is wrong: case 1: expected \"even\""},
        {"1 2", "even 2 2", "the answer file is wrong: expected nothing more"},
    };
    Contest *contest = contest_open(PARITY);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(contest_judge(contest, rows[i][0], rows[i][1], rows[i][1]),
                         GRUNDY_INVALID);
        assert_contains(contest_field(contest, "error.message"), rows[i][2]);
    }
    contest_close(contest);
}

static void needs_an_answer_file_beyond_its_reach(void **state) {
    (void)state;
    Contest *contest =
        contest_open("move n - k for k in squares(n); cases 1..9; read N; print wins(N)");
    set_option(contest->handle, "engine", "plain");
    set_option(contest->handle, "memory-limit", "8M");
    assert_int_equal(contest_judge(contest, "2 5 1e15", "0 1", NULL), GRUNDY_UNCERTAIN);
    assert_int_equal(contest_judge(contest, "2 5 1e15", "0 1", "0 1"), GRUNDY_DONE);
    assert_int_equal(contest_judge(contest, "2 5 1e15", "0 0", "0 1"), GRUNDY_FAILED);
    contest_close(contest);
}

static void expect_exit(Run *run, int status, const char *errors) {
    assert_int_equal(run->status, status);
    assert_contains(run->errors, errors);
    run_free(run);
}

static const char *write_file(Scratch *scratch, const char *name, const char *contents) {
    scratch_write(scratch, name, contents);
    return scratch_path(scratch, name);
}

static void exits_as_testlib_does(void **state) {
    (void)state;
    Scratch *scratch = scratch_open();
    const char *input = write_file(scratch, "in", "5\n");
    const char *right = write_file(scratch, "right", "SK\n");
    const char *wrong = write_file(scratch, "wrong", "CY\n");
    const char *empty = write_file(scratch, "empty", "");
    const char *absent = scratch_path(scratch, "absent");
    expect_exit(RUN_GRUNDY("", "judge", "stone-game-1", input, right), 0, "ok");
    expect_exit(RUN_GRUNDY("SK", "judge", "stone-game-1", input, "-", right), 0, "ok");
    expect_exit(RUN_GRUNDY("", "judge", "stone-game-1", input, wrong, right), 1,
                "wrong answer: expected \"SK\", found \"CY\"");
    expect_exit(RUN_GRUNDY("", "judge", "stone-game-1", input, empty), 2, "wrong output format");
    expect_exit(RUN_GRUNDY("", "judge", "stone-game-1", input, right, wrong), 3, "answer file");
    expect_exit(RUN_GRUNDY("", "judge", "stone-game-1", empty, right), 3, "N should be");
    expect_exit(RUN_GRUNDY("", "judge", "stone-game-1", absent, right), 3, "cannot read");
    expect_exit(RUN_GRUNDY("", "judge", "stone-game-1"), 2, "INPUT OUTPUT [ANSWER]");
    expect_exit(RUN_GRUNDY("", "judge", "power-arrangers", input, right), 3, "is interactive");
    scratch_close(scratch);
}

static void exits_as_a_kattis_validator_does(void **state) {
    (void)state;
    Scratch *scratch = scratch_open();
    const char *input = write_file(scratch, "in", "1\n1\nR\n");
    const char *answer = write_file(scratch, "ans", "Case #1: P\n");
    const char *folder = scratch_path(scratch, "");
    expect_exit(
        RUN_GRUNDY("Case #1: RP", "judge", "robot-programming", "--kattis", input, answer, folder),
        42, "ok");
    expect_exit(
        RUN_GRUNDY("Case #1: S", "judge", "robot-programming", "--kattis", input, answer, folder),
        43, "loses");
    assert_string_equal(scratch_read(scratch, "judgemessage.txt"),
                        "wrong answer: case 1: \"S\" loses to opponent 1 in round 1\n");
    expect_exit(RUN_GRUNDY("0\n", "judge", "power-arrangers", "--kattis", input, answer, folder),
                43, "expected a place");
    scratch_close(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compares_token_by_token),
        cmocka_unit_test(never_blames_the_output_for_another_file),
        cmocka_unit_test(needs_an_answer_file_beyond_its_reach),
        cmocka_unit_test(exits_as_testlib_does),
        cmocka_unit_test(exits_as_a_kattis_validator_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
