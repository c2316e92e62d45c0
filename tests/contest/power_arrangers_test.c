// Power Arrangers: our solution, our judge, and the two against each other.
#include <string.h>

#include "base/key_set.h"
#include "support/contest.h"
#include "support/program.h"
#include "support/testing.h"

static grundy_status stress(Contest *contest, const char *script) {
    const char *const command[] = {"sh", "-c", script, grundy_program(), NULL};
    return grundy_stress(contest->handle, command);
}

static const char OUR_SOLUTION[] = "exec \"$0\" run power-arrangers";

static void needs_148_queries_for_every_order(void **state) {
    (void)state;
    Contest *contest = contest_open("power-arrangers");
    set_option(contest->handle, "queries", "148");
    set_option(contest->handle, "count", "4");
    assert_int_equal(stress(contest, OUR_SOLUTION), GRUNDY_DONE);
    assert_string_equal(contest_field(contest, "cases"), "151");
    contest_close(contest);
}

static void solution_exits_at_once_on_n_or_the_end(void **state) {
    (void)state;
    Contest *contest = contest_open("power-arrangers");
    assert_int_equal(contest_run(contest, "50 150\nA\nN\nB\nC\n"), GRUNDY_FAILED);
    assert_string_equal(text_string(&contest->output), "1\n6\n");
    assert_int_equal(contest_run(contest, "50 150\nA\n"), GRUNDY_INVALID);
    assert_string_equal(text_string(&contest->output), "1\n6\n");
    assert_int_equal(contest_run(contest, "50 147\n"), GRUNDY_INVALID);
    assert_contains(contest_field(contest, "error.message"), "F, at least 148");
    contest_close(contest);
}

static void expect_refusal(const char *said, const char *heard_last, const char *reason) {
    Run *run = RUN_GRUNDY(said, "judge", "power-arrangers", "--queries", "2");
    assert_int_equal(run->status, 1);
    assert_memory_equal(run->output, "50 2\n", 5);
    assert_string_equal(run->output + strlen(run->output) - strlen(heard_last), heard_last);
    assert_contains(run->errors, reason);
    run_free(run);
}

static void judge_answers_a_fault_with_one_n(void **state) {
    (void)state;
    expect_refusal("0\n1\n", "2\nN\n", "case 1: expected a place in 1..595");
    expect_refusal("596\n", "2\nN\n", "found \"596\"");
    expect_refusal("1 2\n", "2\nN\n", "found \"1 2\"");
    expect_refusal("abcde\n", "2\nN\n", "five capitals");
    expect_refusal("AAAAA\n1\n", "2\nN\n", "the guess is \"AAAAA\"");
    expect_refusal("1\r\n595\r\n3\r\n4\r\n", "\nN\n", "more than 2 queries");
    expect_refusal("", "50 2\n", "the output ends before the case is solved");
}

static Run *ask_for_every_letter(const char *seed) {
    Task task;
    task_init(&task);
    Text queries = {.task = &task};
    for (int place = 1; place <= 595; place++) {
        text_format(&queries, "%d\n", place);
    }
    Run *run = RUN_GRUNDY(text_string(&queries), "judge", "power-arrangers", "--queries", "595",
                          "--seed", seed);
    text_free(&queries);
    return run;
}

static void judge_shows_119_orders_that_the_seed_fixes(void **state) {
    (void)state;
    Run *runs[] = {ask_for_every_letter("5"), ask_for_every_letter("5"), ask_for_every_letter("6")};
    assert_string_equal(runs[0]->output, runs[1]->output);
    assert_string_not_equal(runs[0]->output, runs[2]->output);
    const char *lines = strchr(runs[0]->output, '\n') + 1;
    assert_int_equal(strlen(lines), 2 * 595);
    KeySet orders = {.task = &runs[0]->task};
    for (const char *order = lines; *order; order += 10) {
        for (const char *letter = "ABCDE"; *letter; letter++) {
            assert_non_null(memchr(order, *letter, 10));
        }
        key_set_add(&orders, order, 10, NULL);
    }
    assert_int_equal(key_set_count(&orders), 119);
    key_set_free(&orders);
    for (int i = 0; i < COUNT_OF(runs); i++) {
        run_free(runs[i]);
    }
}

static void judge_and_solution_meet_over_pipes(void **state) {
    (void)state;
    static const char script[] = "folder=$(mktemp -d) && mkfifo \"$folder/pipe\" || exit 9\n"
                                 "\"$0\" run power-arrangers < \"$folder/pipe\" | \"$0\" judge "
                                 "power-arrangers > \"$folder/pipe\"\n"
                                 "status=$?; rm -r \"$folder\"; exit $status";
    Run *run = run_command("", (const char *const[]){"sh", "-c", script, grundy_program(), NULL});
    assert_int_equal(run->status, 0);
    assert_string_equal(run->errors, "ok\n");
    run_free(run);
}

static void stress_gives_each_fault_its_verdict(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"read t f; echo AABCD; read reply; exit 1", "WA", "the guess is \"AABCD\""},
        {"\"$0\" run power-arrangers; echo 1", "WA", "expected nothing after the last case"},
        {"read t f; exit 3", "RE", "case 1: the solution exited with status 3"},
        {"yes 1", "WA", "more than 150 queries"},
    };
    Contest *contest = contest_open("power-arrangers");
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(stress(contest, rows[i][0]), GRUNDY_FAILED);
        assert_string_equal(contest_field(contest, "verdict"), rows[i][1]);
        assert_contains(contest_field(contest, "reason"), rows[i][2]);
    }
    // Into a pipe, `tr` holds its output back until it has a block.
    set_option(contest->handle, "case-time", "0.3");
    assert_int_equal(stress(contest, "\"$0\" run power-arrangers | tr a b"), GRUNDY_FAILED);
    assert_string_equal(contest_field(contest, "verdict"), "TLE");
    assert_string_equal(contest_field(contest, "dialogue"), "< 1 150\n");
    assert_contains(contest_field(contest, "explanation"), "flush");
    contest_close(contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(needs_148_queries_for_every_order),
        cmocka_unit_test(solution_exits_at_once_on_n_or_the_end),
        cmocka_unit_test(judge_answers_a_fault_with_one_n),
        cmocka_unit_test(judge_shows_119_orders_that_the_seed_fixes),
        cmocka_unit_test(judge_and_solution_meet_over_pipes),
        cmocka_unit_test(stress_gives_each_fault_its_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
