// What the program says beside an answer: cycles, assumptions, and errors within a table.
#include "support/screen.h"
#include "support/testing.h"

#define TAKE_TWO "-e 'move n - k for k in 1..2; canon n % 3; read N in 0..1e18; print wins(N)'"
#define ASSUMPTION "This assumes that canon is true, which was tested but not proved.\n"

static void a_draw_shows_its_cycle(void **state) {
    (void)state;
    assert_script_prints("grundy solve -e 'move n - 1; move n // 2' 10", 0,
                         "n = 10: the player to move draws\n"
                         "Best play never ends. It reaches the cycle 0 -> 0\n"
                         "Computed: by exact search.\n");
    assert_script_prints("grundy solve -e 'move (n + 1) % 30' 0 | grep -o '6 -> .*'", 0,
                         "6 -> 7 -> ... -> 0 (30 moves)\n");
    assert_script_prints("grundy solve -e 'move n - isqrt(n)**2 if n > 0;"
                         "move n + isqrt(n)**2 if n > 0' 3 --json | grep -o '\"cycle.*]'",
                         0, "\"cycle\": [\"3\", \"2\", \"3\"]\n");
    assert_script_prints("grundy solve -e 'move n - 1; draw if n == 2' 9 | grep -c cycle", 1,
                         "0\n");
}

static void an_endless_game_gets_a_table_of_outcomes(void **state) {
    (void)state;
    assert_script_prints("grundy table -e 'move n * 9 + 1 if n; move 0 if n % 2' 3 --format csv", 0,
                         "n,outcome\n0,loss\n1,win\n2,loss\n3,win\n");
}

static void a_short_win_on_an_endless_line_is_printed(void **state) {
    (void)state;
    assert_script_prints(
        "echo 0 2 0 4 | grundy run -e 'state p in int, q in int; lose if p == q;"
        "move p + d, q for d in A..B if turn == 0; move p, q - d for d in A..B if turn == 1;"
        "read X in -9..9, Y in -9..9, A in -9..9, B in A..9; print wins(X, Y);"
        "print min(X + d for d in A..B if loses(X + d, Y, turn=1))'",
        0, "1\n2\n");
}

static void an_answer_says_when_it_rests_on_canon(void **state) {
    (void)state;
    assert_script_prints("grundy solve " TAKE_TWO " 1e15 | tail -1", 0, ASSUMPTION);
    assert_script_prints("echo 1000000000000 | grundy run " TAKE_TWO " 2>&1 >/dev/null", 0,
                         ASSUMPTION);
    assert_script_prints("{ grundy solve " TAKE_TWO " 1e15 --json;"
                         "grundy table " TAKE_TWO " 1e15..1e15 --json;"
                         "echo 1000000000000 | grundy run " TAKE_TWO " --json; } 2>/dev/null |"
                         "grep -c '\"assumes\": \\[\"canon\"]'",
                         0, "3\n");
    assert_script_prints("grundy check -e 'state n in 0..200000; canon n % 2;"
                         "move n - k for k in [1, 3] if isqrt(n)**2 <= n' --loses 'n % 2 == 0'"
                         " --json 2>/dev/null | grep -c '\"assumes\"'",
                         0, "1\n");
    assert_script_prints("{ grundy solve " TAKE_TWO " 10 --json;"
                         "grundy solve " TAKE_TWO " 99999 --engine plain --json;"
                         "grundy pattern " TAKE_TWO " --json; } 2>&1 | grep -c assumes",
                         1, "0\n");
}

// It prints each way that does not end with status 2 and the reason.
static void an_error_in_any_row_of_any_table_is_status_2(void **state) {
    (void)state;
    assert_script_prints(
        "try() { grundy table -e \"$@\" --format $format >out 2>err;"
        "  test $? = 2 && grep -q 'division by zero' err || echo $format \"$@\"; };"
        "for format in text csv json bfile histogram png svg; do for row in 0 3 5; do"
        "  guard=\"if 1 // ($row - n) < 9\";"
        "  try \"move n - 1 $guard\" 0..5;"
        "  try \"move n - 1 $guard\" 0..5 --of outcome;"
        "  try \"move n - 1 score 1 $guard\" 0..5;"
        "  try \"state n, m; move n - 1, m $guard\" 0..5;"
        "done; done;"
        "for format in text csv json; do"
        "  try 'state a, b, c; move a, b, c - 1 if 1 // (2 - a) < 9' 2;"
        "  try 'state a[]; move a[1:] if 1 // (2 - len(a)) < 9 and a' 2;"
        "done",
        0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draw_shows_its_cycle),
        cmocka_unit_test(an_endless_game_gets_a_table_of_outcomes),
        cmocka_unit_test(a_short_win_on_an_endless_line_is_printed),
        cmocka_unit_test(an_answer_says_when_it_rests_on_canon),
        cmocka_unit_test(an_error_in_any_row_of_any_table_is_status_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
