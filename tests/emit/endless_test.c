// Solutions settle a position although a branch of play is endless.
#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "support/emitted.h"
#include "support/scratch.h"
#include "support/testing.h"

enum { SEEDS = 4, POSITIONS = 60 };

static Contest *open_plain(const char *rules) {
    Contest *contest = contest_open(rules);
    set_option(contest->handle, "engine", "plain");
    return contest;
}

static bool searches_in_rounds(Contest *contest) {
    return strstr(emit_source(contest, "c", GRUNDY_DONE), "find_draws") != NULL;
}

static void endless_branches_hide_nothing(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"move n + 1; move 0 if n == 7; move n + 2; lose if n == 0; read N in 1..9; print wins(N)",
         "7", "1\n"},
        {"move n - isqrt(n)**2 if n > 0; move n + isqrt(n)**2 if n > 0; read N in 1..99\n"
         "print wins(N), draws(N)",
         "3", "0 1\n"},
        // The draw at 2 has a move to an endless line, which can neither win nor lose for 1.
        {"move 1 if n in [1, 2]; move n + 1 if n > 0; move n if n == 2; read N in 1..9\n"
         "print draws(N)",
         "1", "1\n"},
        // Small inputs do not reach the endless line.
        {"move 0 if n == 1000; move n * 2 if n >= 1000; read N in 1..2000; print wins(N)", "1000",
         "1\n"},
        // The line that squares would overflow long before the other one ends.
        {"state n, t; move n * n, t if t == 0; move n, t + 1 if n == 3 and t < 999\n"
         "read N in 3..9; print wins(N, 0)",
         "3", "1\n"},
        {"state a[]; move a + a; move [] if a == [1]; move a + [0]; lose if a == []\n"
         "read N in 1..9; print wins([N])",
         "1", "1\n"},
        {"state p in int, q in int; move p + d, q for d in A..B if turn == 0\n"
         "move p, q - d for d in A..B if turn == 1; lose if p == q\n"
         "read X in -1e9..1e9, Y in -1e9..1e9, A in -1e9..1e9, B in A..1e9\n"
         "print wins(X, Y), min(X + d for d in A..B if loses(X + d, Y, turn=1))\n"
         "print max(((-d, d) for d in A..B if loses(X + d, Y, turn=1)), default=(0, 0))",
         "0 2 0 4", "1 2\n-2 2\n"},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        Contest *contest = open_plain(rows[i][0]);
        assert_true(searches_in_rounds(contest));
        assert_emitted_print(contest, "search", rows[i][1], rows[i][2]);
        contest_close(contest);
    }
}

static void an_item_that_may_fail_waits_for_its_query(void **state) {
    (void)state;
    Contest *contest = open_plain("move n - 1; read N in 1..9\n"
                                  "print min(12 // k for k in 0..N if wins(k))");
    assert_emitted_print(contest, NULL, "4", "4\n");
    contest_close(contest);
}

static void bounded_play_keeps_the_short_search(void **state) {
    (void)state;
    static const char *const games[] = {
        "state n in 0..99; move n + 3; move n // 2; read N in 1..9; print wins(N)",
        "state a, b; move a - 2, b + 1; move a + 1, b - 2; read N in 1..1e9; print wins(N, N)",
        "state a[]; move a + [k] for k in 1..N if k not in a; read N in 1..9; print wins([])"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        Contest *contest = open_plain(games[i]);
        assert_false(searches_in_rounds(contest));
        contest_close(contest);
    }
}

// Each game is a random graph, with an endless line that only N = 1 leads to.
static void rounds_agree_with_plain_search(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Scratch *scratch = scratch_open();
        Text rules = {.task = &scratch->task};
        for (int i = 0; i < 4; i++) {
            text_format(&rules,
                        "move (n * n + %" PRId64 ") %% N%s if (n * %" PRId64 " + N) %% 11 < 6\n",
                        random_between(&random, 1, 999), i == 3 && seed % 2 ? " again" : "",
                        random_between(&random, 1, 10));
        }
        text_format(&rules,
                    "move n + 1 if N == 1; draw if n %% 97 == 5 and N > 1; cases 1..9\n"
                    "read N in 1..1e9; print wins(k) - loses(k) for k in 0..%d",
                    POSITIONS);
        Contest *contest = open_plain(text_string(&rules));
        assert_true(searches_in_rounds(contest));
        assert_emitted_agree(contest, "search", "5 61 100 997 5003 30011");
        contest_close(contest);
        text_free(&rules);
        scratch_close(scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endless_branches_hide_nothing),
        cmocka_unit_test(an_item_that_may_fail_waits_for_its_query),
        cmocka_unit_test(bounded_play_keeps_the_short_search),
        cmocka_unit_test(rounds_agree_with_plain_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
