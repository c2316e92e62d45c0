// Lists that outgrow their packing still give what plain search does. random_test.c has the others.
#include "support/agreement.h"
#include "support/scratch.h"
#include "support/testing.h"

// Each row has rules, an input, and a word of the solution.
static void check_rows(const char *const (*rows)[3], int count) {
    for (int i = 0; i < count; i++) {
        Scratch *scratch = scratch_open();
        if (!check_generated_code(scratch, rows[i][0], rows[i][1], rows[i][2])) {
            FAIL("the problem in %s has an error, or its solution lacks %s", scratch->folder,
                 rows[i][2]);
        }
        scratch_close(scratch);
    }
}

static void what_does_not_fit_is_still_solved(void **unused) {
    (void)unused;
    static const char *const rows[][3] = {
        // The items outgrow the word.
        {"state a[] in 1..; move sorted(a[2:] + [a[0] + a[1]]) if len(a) > 1; move a[1:] if a\n"
         "read N in 1..40, K in 1..40; print grundy([K] * N)",
         "9 35", "evaluation_of_lists"},
        // The string does.
        {"state s[] in \"ab\"; move s[:i] + \"bbbbbbbbb\" + s[i + 1:] for i in range(len(s)) if "
         "s[i] == \"a\"\n"
         "read S[1..30] in \"ab\"; print grundy(S)",
         "aabaaaaab", "TOO_LONG (Word)abandon"},
        // A word has another list beside it.
        {"state a[] in 0..3, b[] in int; move put(a, i, a[i] - 1), b[-1:] + [i * 1e12] for i in "
         "range(len(a))\nread N in 1..12; print grundy([2] * N, [])",
         "4", "add_bytes_to_key"},
        // Play is deep.
        {"state a[2]; move put(a, i, a[i] - 1) score i for i in 0..1\n"
         "read N in 1..1e4, M in 1..1e4; print value([N, M])",
         "2501 2", "word_put"},
        // Play repeats.
        {"state s[] in \"ab\"; move s[1:] + s[0]; move s[1:] if s[:2] == \"aa\"\n"
         "read S[1..30] in \"ab\"; print draws(S), wins(S)",
         "abaab", "word_join"},
        // A set starts with an item twice.
        {"state a[] in 0..29; move a + [v] for v in 0..N if v not in a if count(a, 0) > v % 3\n"
         "read N in 1..29; print grundy([0, 0])",
         "7", "first & second"},
        // All sublists are solved, of one list and then of another. The names are the solution's
        // too.
        {"state rest[]; move drop(rest, i) score x * len(rest) for i, x in enumerate(rest)\n"
         "read Word in 1..20, pool[Word] in 1..99, filled in 1..9\n"
         "print value(pool), count_winning_moves(pool[1:]), value(pool[1:] + [filled])",
         "7 5 9 5 5 80 1 9 3", "cells[filled]"},
    };
    check_rows(rows, COUNT_OF(rows));
}

#define FLIPS(condition)                                                                           \
    "state s[] in \"+-\"; read S[1..40] in \"+-\"; print count_winning_moves(S)\n"                 \
    "move s[:i] + \"--\" + s[i + 2:] for i in range(len(s)) if s[i:i + 2] == \"++\"" condition

static void a_search_stands_by_only_where_a_list_may_not_fit(void **unused) {
    (void)unused;
    static const char *const rows[][3] = {
        {FLIPS(""), "++++-+++++", "count_on_words"},
        // A string that is only looked at is too long.
        {FLIPS(" and s[i:] + s[1:] != s"), "++-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-++++++",
         "solve_slowly"},
        // The string fits, but play goes round.
        {"state s[] in \"TF.\"; move s[1:] + \".\" if s[0] == \".\"; move reversed(s) if turn\n"
         "move s[:i] + \".T\" + s[i + 2:] for i in range(len(s)) if s[i:i + 2] == \"T.\"\n"
         "read S[1..24] in \"TF.\"; print wins(S), draws(S), count_winning_moves(S)",
         ".T.F.T", "list_moves(Word"},
        // Play may be endless, so only the search runs. Its filter means another thing in each
        // case.
        {"state a[] in 1..20, t in 0..1e9; move a, t + d for d in [1, -1] if K == 2\n"
         "move [x for x in a if x % K != r], t for r in 0..8 if any(x % K == r for x in a)\n"
         "move sorted(a + [9]), t if t < 0 and 9 not in a\n"
         "cases 1..100; read K in 2..9, N in 1..20; print wins(1..N, 0)",
         "4 3 5 4 5 5 5 6 9", "forget_worths() filter_era"},
        // A string has no integers, and yet its scores add up.
        {"state s[] in \"ab\"; move drop(s, i) score i + (c == \"a\") for i, c in enumerate(s)\n"
         "read S[1..30] in \"ab\"; print value(S), count_winning_moves(S)",
         "abbabaab", "abandon(void) { abort"},
        // The parts of this split are lists, where those of a move are words.
        {"state s[] in \"ab\"; split [s[:i], s[i + 1:]] * 3 for i in range(len(s)) if s[i] == "
         "\"a\"\n"
         "read S[1..30] in \"ab\"; print grundy(S), count_winning_moves(S)",
         "abaabaa", "evaluation_of_words"},
        // The sum bounds the items, except in a move that also makes a negative one.
        {"state a[] in 1..; read N in 1..40; print grundy([2] * 3 + [N + 1])\n"
         "move sorted(drop(a, i) + [k, x - k]) for i, x in enumerate(a) for k in [1, 2, 99]",
         "7", "abandon(void) { abort"},
    };
    check_rows(rows, COUNT_OF(rows));
}

// The words are sized for the position of the command, and not for those that `print` asks about.
static void a_command_may_ask_about_a_larger_position(void **unused) {
    (void)unused;
    assert_script_prints(
        "echo 'state a[] in 1..; print grundy([1, 1]); move a[1:] if a\n"
        "move sorted(drop(drop(a, j), i) + [a[i] + a[j]]) for j in range(len(a)) for i in "
        "range(j)\n"
        "move sorted(put(a, i, x - 3)) for i, x in enumerate(a)' > merge.game &&\n"
        "for engine in plain compiled; do grundy solve merge.game [1,2,2,4,5,9] --engine $engine "
        "|\n"
        "grep -io 'grundy value.*' > $engine; done; test -s plain && cmp plain compiled",
        0, "");
}

static void a_total_that_the_list_decides_is_no_part_of_the_key(void **unused) {
    (void)unused;
    static const char *const rows[][3] = {
        {"state a[], t in int; lose if t <= 0; move [y for y in a if y != x], t - x for x in a\n"
         "read N in 1..20; read A[N] in 1..9; print [wins(A, t) for t in 1..40]",
         "9 3 1 4 1 5 9 2 6 5", "untagged("},
        {"state a[] in 1..N, t; move sorted(a + [x]), (t + x) % 7 score t for x in 1..N if x not "
         "in a\n"
         "read N in 1..18; print [value([], t) for t in 0..6]",
         "7", "untagged("},
    };
    check_rows(rows, COUNT_OF(rows));
}

static void options_are_listed_before_they_are_solved(void **unused) {
    (void)unused;
    static const char *const rows[][3] = {
        // The positions are few enough that none is pruned.
        {"state a[N] in 0..2; move put(a, i, a[i] - 1) score i * a[i] for i in range(N)\n"
         "read N in 1..12; print value([2] * N)",
         "6", "margin_of_deferred"},
        // Draws on a board of bits are pruned like margins.
        {"state x in 0..2**N - 1, o in 0..2**N - 1\n"
         "lose if x & x >> 1 & x >> 3 or o & o >> 1 & o >> 3; draw if x | o == 2**N - 1\n"
         "move x | 1 << i, o for i in range(N) if turn == 0 and not x >> i & 1 and not o >> i & 1\n"
         "move x, o | 1 << i for i in range(N) if turn == 1 and not o >> i & 1 and not x >> i & 1\n"
         "read N in 1..30; print [wins(m, 0) - loses(0, m) for m in 0..20], draws(5, 2)",
         "9", "bound_of_deferred"},
    };
    check_rows(rows, COUNT_OF(rows));
}

static void lengths_are_kept_with_the_words(void **unused) {
    (void)unused;
    static const char *const rows[][3] = {
        {"state a[] in 0..30; move sorted(put(a, i, x - k)) for i, x in enumerate(a) for k in "
         "1..3\n"
         "misere; read N in 1..6; read A[N] in 1..30; print wins(sorted(A)), length(sorted(A))",
         "3 7 2 5", "abandon(void) { abort"},
        // A line of play goes round, though best play does not take it.
        {"state s[] in \"ab\"; move s[1:] if s[:1] == \"a\"; move reversed(s) if s[:2] == \"ab\"\n"
         "read S[1..30] in \"ab\"; print length(S[1:]), wins(S), length(S)",
         "aaaabba", "length_slowly"},
        // Each question is shallow, since it builds on the last, and yet the lengths pass any cell.
        {"state a[2] in 0..9999; move [a[0] - 1, a[1]]; move [a[1], a[0]] if a[0] < a[1] < 0\n"
         "read N in 1..9999; print sum(length([n, 1]) for n in 1..N)",
         "4100", "length_slowly"},
    };
    check_rows(rows, COUNT_OF(rows));
}

static void a_canon_that_sorts_is_done_by_the_packing(void **unused) {
    (void)unused;
    static const char *const rows[][3] = {
        // Where both indexes are one, the first item is dropped even if it is outside the domain.
        {"state a[]; canon sorted(a)\n"
         "move put(put(a, i, a[i] - 3), j, a[j] - 1) for i in range(len(a)) for j in -len(a)..-1\n"
         "read N in 1..9; read A[N] in 0..20; print grundy(A), count_winning_moves(A)",
         "4 7 2 5 2", "word_exchange_two"},
        {"state a[] in 1..1e6, k; canon sorted(a), k\n"
         "move drop(a, i), x % 3 score x * k for i, x in enumerate(a)\n"
         "read N in 1..18; read A[N] in 1..1e6; print value(A, 1)",
         "6 900 17 5 17 400 2", "add_to_pool"},
    };
    check_rows(rows, COUNT_OF(rows));
}

static void random_lists_agree_with_plain_search(void **unused) {
    (void)unused;
    Seeds seeds = test_seeds(4);
    uint64_t answered = 0;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        answered += check_random_problem(seed, PROBLEM_FAMILY, "");
    }
    assert_true(2 * answered >= seeds.last - seeds.first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_does_not_fit_is_still_solved),
        cmocka_unit_test(a_search_stands_by_only_where_a_list_may_not_fit),
        cmocka_unit_test(a_command_may_ask_about_a_larger_position),
        cmocka_unit_test(a_total_that_the_list_decides_is_no_part_of_the_key),
        cmocka_unit_test(options_are_listed_before_they_are_solved),
        cmocka_unit_test(lengths_are_kept_with_the_words),
        cmocka_unit_test(a_canon_that_sorts_is_done_by_the_packing),
        cmocka_unit_test(random_lists_agree_with_plain_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
