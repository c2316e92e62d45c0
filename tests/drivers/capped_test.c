// Tables that end where play does, and loops that end where moves do, agree with plain search.
#include "support/agreement.h"
#include "support/testing.h"

#define PAIRS                                                                                      \
    "read S in 3..40\n"                                                                            \
    "print wins(a, b), length(a, b), count_winning_moves(a, b) for a in 1..S + 2 for b in 1..S\n"

static const char *const problems[] = {
    "state a in 1.., b in 1..\nlose if a + b >= S\nmove a + k, b for k in [1, 3]\n"
    "move a, b + 1\nmove 2 * a, b\nmove a, 3 * b\n" PAIRS,
    // Only the first end condition gives all that lies beyond it one result.
    "state a in 1.., b in 1..\nwin if a + b > S + 5\nlose if a + b >= S\n"
    "move a + 1, b + 2\nmove 3 * a, b\nmove a + 2, 2 * b\nmove a, b + a\n" PAIRS,
    "state a in 1.., b in 1..\nlose if a >= S\nlose if b >= S\nwin if a == b + 7\n"
    "move a + 1 + turn, b\nmove a, b + 1\nmove a * k, b * 2 for k in 2..3\n" PAIRS,
    ("state n in 1..\nwin if n > S\nmove n + 1\nmove n * 9\n"
     "read S in 3..400\nprint wins(n) for n in 1..2 * S\n"),
};

static void capped_tables_agree_with_plain_search(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(problems); i++) {
        Scratch *scratch = scratch_open();
        if (!check_generated_code(scratch, problems[i], "40\n", "table[smaller(")) {
            FAIL("this problem fails, or its table has no cap:\n%s", problems[i]);
        }
        scratch_close(scratch);
    }
}

static void loops_that_end_at_a_root_agree_with_plain_search(void **state) {
    (void)state;
    static const char rules[] = "state n\n"
                                "move n - k * k for k in 1..n + 9\n"
                                "move n - 1 - k for k in 0..n if k * (k + 1) // 2 <= n - 30\n"
                                "move n - 3 * k for k in 1..n if n > 7 + k ** 3\n"
                                "move n - 40 - k for k in -9..n if k * k == n\n"
                                "move n // 2 - k for k in 1..n if k * k >= n + 900\n"
                                "move n // 3 - k for k in 1..n if k * (k - 20) <= 5 - n\n"
                                "read N in 1..3000\nprint [grundy(n) for n in 0..N]\n";
    Scratch *scratch = scratch_open();
    assert_true(check_generated_code(scratch, rules, "300\n", "square_root(larger("));
    scratch_close(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capped_tables_agree_with_plain_search),
        cmocka_unit_test(loops_that_end_at_a_root_agree_with_plain_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
