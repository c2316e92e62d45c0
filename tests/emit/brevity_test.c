// A solution has no code that its limits make needless, and keeps what larger limits need.
#include <stdio.h>
#include <string.h>

#include "support/emitted.h"
#include "support/testing.h"

// Checks the output, and that the solution in C has a word exactly where it is `needed`.
static void expect(const char *rules, const char *input, const char *word, bool needed) {
    Contest *contest = contest_open(rules);
    assert_int_equal(contest_run(contest, input), GRUNDY_DONE);
    const char *source = emit_source(contest, "c", GRUNDY_DONE);
    if ((strstr(source, word) != NULL) != needed) {
        FAIL("%s is %s in:\n%s", word, needed ? "missing" : "needless", source);
    }
    assert_source_prints(LANGUAGE_C, source, input, text_string(&contest->output));
    contest_close(contest);
}

static void small_input_is_read_plainly_and_kept(void **state) {
    (void)state;
    static const char INPUT[] = "2\n3\n4 -5 6\n1\n7\n";
    static const char SMALL[] = "cases 1..9; read N in 1..9; read a[N] in -9..9; print sum(a)";
    static const char LARGE[] = "cases 1..1e4; read N in 1..1e5; read a[N] in -9..9; print sum(a)";
    expect(SMALL, INPUT, "release_to", false);
    expect(SMALL, INPUT, "fgets", false);
    expect(LARGE, INPUT, "release_to", true);
    expect(LARGE, INPUT, "fgets", true);
}

// The sieve grows by small steps, and then at once to its end.
static void a_loop_over_factors_builds_no_list(void **state) {
    (void)state;
    static const char INPUT[] = "4\n0\n300\n4194000\n4157400\n";
    static const char RULES[] = "cases 1..9; read N in 0..%s\n"
                                "print sum(p * n for n in N..N + 300 for p in factors(n)),\n"
                                "    sum(p * p for n in N..N + 300 for p in distinct(factors(n)))";
    char rules[256];
    snprintf(rules, sizeof rules, RULES, "4194000");
    expect(rules, INPUT, "Sequence", false);
    snprintf(rules, sizeof rules, RULES, "1e7");
    expect(rules, "2\n4194200\n9999000\n", "Sequence", false);
}

static void only_letters_outside_ascii_are_decoded(void **state) {
    (void)state;
    expect("read g[2][3] in \".#\", w[2] in [\"go\", \"stop\"]; print g[1], w",
           "..#\n#.#\nstop go\n", "UTF-8", false);
    expect("read s[3] in \"a\xC3\xA9\"; print s[::-1]", "aa\xC3\xA9\n", "UTF-8", true);
}

static void a_list_of_known_length_does_not_grow(void **state) {
    (void)state;
    expect("read N in 0..9; read q[N][2] in 1..9; print max([0] + [q[i][1] for i in range(N)])",
           "2\n1 5\n3 4\n", "Builder", false);
}

static void printed_lists_are_not_built(void **state) {
    (void)state;
    expect(
        "def word(x, y) = \"big\" if x > y else \"50%\"\nread N in 0..9\n"
        "print [word(i, 2) for i in 1..N], [[j > 1 for j in 1..i] for i in 0..N], 1..N\n"
        "print join([word(N, i) for i in 1..N]), [f\"{i}:{word(i, 1)}\" for i in 1..N if i != 2]",
        "4\n", "List", false);
}

static void only_lists_of_lists_need_their_shape_read(void **state) {
    (void)state;
    expect("read a[3] in 1..9; print sorted(a)", "3 1 2\n", "item_shape", false);
    expect("read a[3][2] in 1..9; print sorted([a[:2], a[1:]])[0][0]", "3 1 2 2 1 1\n",
           "item_shape", true);
}

static void equal_expressions_share_a_function(void **state) {
    (void)state;
    expect("read N in 0..9; print sum(i * i for i in 1..N), sum(i * i for i in 1..N) % 2", "3\n",
           "sum_of_2", false);
    expect("read N in 0..9; print sum(i * i for i in 1..N), sum(i + i for i in 1..N) % 2", "3\n",
           "sum_of_2", true);
}

static void a_short_loop_keeps_its_lists(void **state) {
    (void)state;
    expect("read N in 0..9; print sorted([k, 5] * k)[1] for k in 1..N", "7\n", "release_to", false);
    expect("read N in 0..999; print sorted([k, 5] * k)[1] for k in 1..N", "7\n", "release_to",
           true);
}

static void a_quick_table_has_plain_loops(void **state) {
    (void)state;
#define COINS(limit)                                                                               \
    "state l in 0..N, r in l..N; move l + 1, r score a[l]; move l, r - 1 score a[r - 1]\n"         \
    "read N in 1.." limit "; read a[N] in 0..99; print value(0, N)"
    expect(COINS("20"), "4\n1 5 23 7\n", "lanes", false);
    expect(COINS("5000"), "4\n1 5 23 7\n", "lanes", true);
}

// `i + x` must stay in 0..N, which alone bounds m. The prefix sums are made anew for each case.
static void a_domain_bounds_the_other_variables_of_a_move(void **state) {
    (void)state;
    static const char RULES[] =
        "state i in 0..N, m in 1..\n"
        "move i + x, max(m, x) score sum(a[i:i + x]) for x in 1..2 * m\n"
        "cases 1..9; read N in 1..100; read a[N] in 1..1e4; print value(0, 1)";
    static const char INPUT[] = "2\n5\n2 7 9 4 4\n6\n1 2 3 4 5 100\n";
    expect(RULES, INPUT, "cells[10100]", true);
    expect(RULES, INPUT, "lasting", false);
}

// A move that keeps the length repeats a position, which is an error in a game of points.
static void a_list_that_only_loses_items_needs_no_search(void **state) {
    (void)state;
#define DRAFT(moves)                                                                               \
    "state a[]; move drop(a, i) score x * len(a) for i, x in enumerate(a)\n" moves                 \
    "read N in 1..20; read A[N] in 1..99; print value(A)"
    expect(DRAFT("move a[a[0] % 3:] if a and a[0] > 9\n"), "4\n1 5 23 5\n", "solve_slowly", false);
    expect(DRAFT("move a[:a[0] % 2] + a[2:] if a and a[0] > 9 and len(a) > 2\n"), "4\n1 5 23 5\n",
           "solve_slowly", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_input_is_read_plainly_and_kept),
        cmocka_unit_test(a_loop_over_factors_builds_no_list),
        cmocka_unit_test(only_letters_outside_ascii_are_decoded),
        cmocka_unit_test(a_list_of_known_length_does_not_grow),
        cmocka_unit_test(printed_lists_are_not_built),
        cmocka_unit_test(only_lists_of_lists_need_their_shape_read),
        cmocka_unit_test(equal_expressions_share_a_function),
        cmocka_unit_test(a_short_loop_keeps_its_lists),
        cmocka_unit_test(a_quick_table_has_plain_loops),
        cmocka_unit_test(a_list_that_only_loses_items_needs_no_search),
        cmocka_unit_test(a_domain_bounds_the_other_variables_of_a_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
