// Lengths, and dense retrograde analysis. random_test.c compares them with plain search at random.
#include <string.h>

#include "support/agreement.h"
#include "support/emitted.h"
#include "support/testing.h"

// The second query builds on the first, and both lengths are too long for a cell.
static void long_lengths_are_exact(void **unused) {
    (void)unused;
    Contest *contest = contest_open("state n in 0..N\nmove n - 1\nmove n if n % 2\n"
                                    "read N in 1..50000\nprint length(N // 2), length(N)\n");
    assert_non_null(strstr(emit_source(contest, "c", GRUNDY_DONE), "long_lengths"));
    assert_emitted_print(contest, "search", "40001\n", "20000 40001\n");
    set_option(contest->handle, "engine", "compiled");
    contest_expect(contest, "40001\n", "20000 40001\n");
    contest_close(contest);
}

static void a_draw_has_no_length_in_compiled_code(void **unused) {
    (void)unused;
    Contest *contest =
        contest_open("state n in 0..N\nmove N - n\nread N in 1..9\nprint length(N)\n");
    set_option(contest->handle, "engine", "compiled");
    assert_int_equal(contest_run(contest, "5\n"), GRUNDY_INVALID);
    contest_close(contest);
}

static void check_cases(const char *const (*cases)[2], int count, const char *word) {
    for (int i = 0; i < count; i++) {
        Scratch *scratch = scratch_open();
        assert_true(check_generated_code(scratch, cases[i][0], cases[i][1], word));
        scratch_close(scratch);
    }
}

static void play_that_ends_needs_no_retrograde_analysis(void **unused) {
    (void)unused;
    const char *const cases[][2] = {
        // Lengths in a line, in rows with draws and misere play, and in a recursion with `again`.
        {"move n - d for d in digits(n) if d > 0; read N in 1..300; print length(n) for n in 0..N",
         "300"},
        {"state a, b; misere; draw if a == 9 and b == 0; move a - k, b for k in 1..20\n"
         "move a - 1, b - 2; read A in 1..40, B in 1..40\n"
         "print -1 if draws(a, b) else length(a, b) for a in 0..A for b in 0..B",
         "40 30"},
        {"state n; win if n == 5; move n // k again (k == 3) for k in 2..4 if n > 0\n"
         "read N in 1..1e18; print length(N // k), wins(N // k) for k in 1..50",
         "1000000000000000"},
        // The longest play just fills a byte.
        {"move n - 1; read N in 1..127; print length(N), length(N - 1)", "127"},
    };
    check_cases(cases, COUNT_OF(cases), "absolute(worth)");
}

static void whole_tables_agree_with_plain_search(void **unused) {
    (void)unused;
    const char *const cases[][2] = {
        // A ring of one lap, whose cases shrink and grow.
        {"state p in 0..N - 1; lose if p == 0; move (p + x) % N for x in A[turn]\n"
         "cases 1..9; read N in 2..900; read A[2][2] in 1..900\n"
         "print [-1 if draws(p, turn=t) else length(p, turn=t) for p in 0..N - 1] for t in 0..1",
         "4\n40 3 7 2 11\n5 1 2 3 8\n9 4 1 6 3\n41 5 9 1 100\n"},
        // Doubling has no inverse, so its moves are stored.
        {"state x in 0..N - 1; lose if x % 7 == 0; move (x + 3) % N; move 2 * x % N again (x < 5)\n"
         "cases 1..9; read N in 2..900; print [-1 if draws(x) else length(x) for x in range(N)]",
         "3 50 9 51"},
        // Two tokens, whose moves are shared.
        {"state a in 0..N - 1, b in 1..N - 1; lose if a == 0; win if a == b and turn == 1\n"
         "lose if a == b; move w, b if turn == 0 for w in range(N) if E[a][w] == 1\n"
         "move a, w if turn == 1 for w in range(N) if E[b][w] == 1\n"
         "cases 1..9; read N in 3..40; read E[N][N] in 0..1\n"
         "print [draws(a, b) + 2 * wins(a, b) for a in 0..N - 1 for b in 1..N - 1]",
         "2\n5 0 1 0 0 0 1 0 1 0 1 0 1 0 1 0 0 0 1 0 1 0 1 0 1 0\n3 0 0 1 0 0 1 1 1 0\n"},
    };
    check_cases(cases, COUNT_OF(cases), "analyse();");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_lengths_are_exact),
        cmocka_unit_test(a_draw_has_no_length_in_compiled_code),
        cmocka_unit_test(play_that_ends_needs_no_retrograde_analysis),
        cmocka_unit_test(whole_tables_agree_with_plain_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
