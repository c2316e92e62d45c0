// Which way an answer is reached, as a user sees it: its basis, and its moves at huge positions.
#include <string.h>

#include "support/program.h"
#include "support/testing.h"

static void check_run(const char *rules, const char *input, const char *output, int status) {
    Run *run = RUN_GRUNDY(input, "run", "-e", rules, "--time-limit", "0");
    assert_string_equal(run->output, output);
    assert_int_equal(run->status, status);
    run_free(run);
}

static void one_proof_serves_parameters_too_large_to_tabulate(void **state) {
    (void)state;
    check_run("state a, b; move a - j, b for j in 1..K; move a, b - j for j in 1..K;"
              "cases 1..9; read A in 0..1e18, B in 0..1e18, K in 1..; print wins(A, B)",
              "3\n3000000008 5 1000000000\n3000000008 6 1000000000\n123456789012 0 123456789011\n",
              "0\n1\n0\n", 0);
}

// The first case leads to a proof for every k from 300, and the second has k = 1.
static void a_proof_does_not_serve_a_parameter_outside_its_domain(void **state) {
    (void)state;
    check_run("cases 1..9; read N in 1..1000, M in 1..1e18; param k in 300.. default N;"
              "state a, b; move a - 1, b; move a - 2, b if k < 300; print wins(M, 0)",
              "2\n500 1000000000002\n1 1000000000000\n", "0\n1\n", 0);
}

// Each formula is wrong only where l passes r, which the domain of r rules out.
static void a_counterexample_keeps_given_parameters_in_their_domains(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"param l in 1..9; param r in l..; state n in 0..30; move n - j for j in l..r", "r=5",
         "n % (l + r) // l"},
        {"param l in 1..; param r in l..; move n - 1 if l <= r", "r=1000000", "n % 2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run *run = RUN_GRUNDY("", "check", "-e", cases[i][0], cases[i][1], "--grundy", cases[i][2]);
        assert_contains(run->output, "Proved");
        run_free(run);
    }
}

static void search_comes_before_a_conjecture(void **state) {
    (void)state;
    static const char rules[] =
        "state me in 1..N, other in 1..N; move other, me + d for d in [-1, 1]; lose if me == other;"
        "read N in 3..1e9; print wins(1, N)";
    check_run(rules, "40\n", "1\n", 0);
    Run *run = RUN_GRUNDY("999999999\n", "run", "-e", rules, "--time-limit", "0");
    assert_string_equal(run->output, "0\n");
    run_free(run);
}

// No formula covers lists with repeats, so only the problem's own positions have one.
static void a_rule_for_the_positions_asked_is_only_a_conjecture(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Text input = {.task = &task};
    text_append(&input, "62\n");
    for (int i = 0; i < 62; i++) {
        text_format(&input, "%lld ", 1LL << i);
    }
    check_run("state a[]; move drop(a, i) for i in range(len(a)); lose if xor(a) == 0;"
              "read N in 1..1e5; read A[N] in 1..; require distinct(A) == A and xor(A) != 0;"
              "print wins(A)",
              text_string(&input), "0\n", 3);
    text_free(&input);
}

// An end condition leaves these rules with no shape. The periods are 22 and 3 (by plain search).
static void run_has_the_theorem_for_bounded_moves(void **state) {
    (void)state;
    check_run("move n - k for k in S; lose if n == 3; cases 1..9; read M in 1..1e18, K in 1..5;"
              "read S[K] in 1..300; print wins(M), wins(M + 1), count_losing(M, M + 65)",
              "2\n220000000000000000 3\n2 5 7\n300000000000000000 2\n1 2\n", "0 1 18\n0 1 22\n", 0);
}

// Nearly every such input is a win for the first player, and small ones suggest that all are.
static void a_guess_never_answers_where_a_table_fits(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Text input = {.task = &task};
    text_append(&input, "2997\n");
    for (int i = 0; i < 2997; i++) {
        text_append(&input, i == 181 ? "1 " : "2 ");
    }
    check_run(
        "state l in 0..N, r in l..N, odd in 0..1;"
        "move l + k, r, (odd + sum(a[l:l + k])) % 2 if turn == 0 else odd for k in 1..2;"
        "move l, r - k, (odd + sum(a[r - k:r])) % 2 if turn == 0 else odd for k in 1..2;"
        "win if l == r and odd == turn; lose if l == r;"
        "read N in 1..3000; read a[N] in 1..1e9; require sum(a) % 2 == 1; print wins(0, N, 0)",
        text_string(&input), "0\n", 0);
    text_free(&input);
}

static void a_query_may_pass_64_bits(void **state) {
    (void)state;
    check_run("move n - k for k in [1, 2]; cases 1..9; read N in 1..1e18;"
              "print wins(N * N), grundy(N ** 3 + 1), N * N // (N + 1) + wins(N % 9)",
              "3\n999999999999999999\n1000000000000000000\n4\n",
              "0 1 999999999999999998\n1 2 1000000000000000000\n1 2 4\n", 0);
    // The multiples of 4 lose, and from any other heap one move wins.
    check_run(
        "move n - k for k in 1..3; read N; print count_losing(1, N * N + 7),"
        " count_losing(N * N, N * N + 8), count_losing(N * N, 5), count_winning_moves(N * N + 1)",
        "1000000000000\n", "250000000000000000000001 3 0 1\n", 0);
    check_run("move n - k for k in 1..n; read N in 1..1e18; print grundy(N * 100)",
              "1000000000000000000\n", "100000000000000000000\n", 0);
}

// The Grundy value, which is only nice to have, would follow the first rule for ever.
static void an_endless_branch_does_not_use_up_the_schedule(void **state) {
    (void)state;
    Run *run = RUN_GRUNDY("", "solve", "-e",
                          "state s[] in \"ab\"; move s + \"a\" if s; move \"\" if len(s) == 1", "b",
                          "--time-limit", "0");
    assert_contains(run->output, "the player to move wins");
    assert_contains(run->output, "b -> ");
    run_free(run);
}

static void finds_a_winning_move_in_a_list_of_huge_heaps(void **state) {
    (void)state;
    Run *run = RUN_GRUNDY("", "solve", "-e",
                          "state a[]; move put(a, i, x - k) for i, x in enumerate(a) for k in 1..x",
                          "--misere", "--time-limit", "0", "[1e30,500000000000,77777777777]");
    assert_contains(run->output, "-> [439994563697,500000000000,77777777777]");
    run_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_proof_serves_parameters_too_large_to_tabulate),
        cmocka_unit_test(a_proof_does_not_serve_a_parameter_outside_its_domain),
        cmocka_unit_test(a_counterexample_keeps_given_parameters_in_their_domains),
        cmocka_unit_test(search_comes_before_a_conjecture),
        cmocka_unit_test(a_rule_for_the_positions_asked_is_only_a_conjecture),
        cmocka_unit_test(run_has_the_theorem_for_bounded_moves),
        cmocka_unit_test(a_guess_never_answers_where_a_table_fits),
        cmocka_unit_test(a_query_may_pass_64_bits),
        cmocka_unit_test(an_endless_branch_does_not_use_up_the_schedule),
        cmocka_unit_test(finds_a_winning_move_in_a_list_of_huge_heaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
