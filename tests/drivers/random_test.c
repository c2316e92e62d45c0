// Every driver prints what plain search does, on seeded random problems: compiled by `run`, emitted
// in C under sanitizers, and emitted in Python.
#include <string.h>

#include "support/agreement.h"
#include "support/testing.h"

enum { MOST_TRIES = 3000, COMPILED_SEEDS = 4, INTERPRETED_SEEDS = 24 };

// A word that only the solutions of one method have, and the problems that reach it most often.
static const struct {
    const char *word;
    ProblemStyle style;
} methods[] = {
    {"diagonal", PROBLEM_HEAPS},
    {"& 1][", PROBLEM_HEAPS},
    {"is_large", PROBLEM_HEAPS},
    {"is_over(", PROBLEM_HEAPS},
    {"on_line", PROBLEM_HEAPS},
    {"latest_places", PROBLEM_HEAPS},
    {"Int shared", PROBLEM_HEAPS},
    {"(gain & -(", PROBLEM_HEAPS},
    {"earlier diagonal", PROBLEM_HEAPS},
    {"diagonal >= ", PROBLEM_HEAPS},
    {"List held_", PROBLEM_HEAPS},
    {"Int end = first", PROBLEM_HEAPS},
    {"latest_loss", PROBLEM_HEAPS},
    {"slide_queue", PROBLEM_HEAPS},
    {"solve_in_parts", PROBLEM_HEAPS},
    {"kept_keys[cell", PROBLEM_HEAPS},
    {"undo_moves(", PROBLEM_CYCLES},
    {"count_inverted(", PROBLEM_CYCLES},
    {"count_decided(", PROBLEM_CYCLES},
    {"Int mover", PROBLEM_CYCLES},
    {"_sums", PROBLEM_INPUT},
    {"_by_", PROBLEM_INPUT},
    {"grouped(E_", PROBLEM_INPUT},
    {"R_2->items", PROBLEM_INPUT},
    {"repeats = 1", PROBLEM_CYCLES},
    {"long_lengths", PROBLEM_CYCLES},
    {"(best > 0) + (best < 0)", PROBLEM_HEAPS},
    {"a_start", PROBLEM_FAMILY},
    {"bits_between", PROBLEM_FAMILY},
    {"DIGIT_BITS 2", PROBLEM_FAMILY},
    {"mex_of_deferred", PROBLEM_FAMILY},
    {"best_of_deferred", PROBLEM_FAMILY},
    {"bound_of_deferred", PROBLEM_FAMILY},
    {"word_put", PROBLEM_FAMILY},
    {">> 64), (unsigned long long)", PROBLEM_FAMILY},
    {"grid_put(", PROBLEM_FAMILY},
    {"grid_put_cell", PROBLEM_FAMILY},
    {"NO_BOUND 1", PROBLEM_FAMILY},
    {"Word unzipped", PROBLEM_FAMILY},
    {"learn_move", PROBLEM_FAMILY},
    {"word_mirrors", PROBLEM_FAMILY},
    {"word_equals", PROBLEM_FAMILY},
    {"word_repeated", PROBLEM_FAMILY},
    {"packed_next", PROBLEM_FAMILY},
    {"Word old", PROBLEM_FAMILY},
    {"lesser_digits", PROBLEM_FAMILY},
    {"add_to_pool", PROBLEM_FAMILY},
    {"MOST_POOLED", PROBLEM_FAMILY},
    {"first & second", PROBLEM_FAMILY},
    {"word_code(List", PROBLEM_FAMILY},
    {"value_start", PROBLEM_FAMILY},
    {"WORD_DIRECTION (-1)", PROBLEM_FAMILY},
    {"add_list_to_key", PROBLEM_FAMILY},
    {"canon_a", PROBLEM_FAMILY},
    {"length_slowly", PROBLEM_FAMILY},
};

static void chosen_problems_agree_with_plain_search(void **unused) {
    (void)unused;
    const char *const cases[][2] = {
        // A pass keeps the state, and yet repeats no position.
        {"state n in 0..N; move n - k for k in 0..2 if k > 0 or turn == 0; payoff a[n] if n <= 2\n"
         "read N in 5..300; read a[N + 1] in -50..50; print value(n) for n in 0..N",
         "6 5 -9 7 -11 -1 -7 3"},
        // Only the sum that takes `l` away shows that play ends.
        {"state l in 0..N, p in 0..3, q in 0..3; move l + 1, q, p score a[l]; move l, q, p - 1\n"
         "read N in 1..300; read a[N] in -50..50; print value(0, 3, 2)",
         "7 5 -9 7 -11 -1 -7 3"},
        // Each bit gives one move, and the margin just passes a byte. Subtracting a bit that is not
        // tested allows many more moves.
        {"state m in 0..15; move m - 2**i score 32 again for i in 0..3 if m >> i & 1\n"
         "read N in 1..15; print value(N)",
         "15"},
        {"state m in 0..15; move m - 2**i score 31 again for i in 0..3 for j in 0..3 if m >> j & "
         "1\n"
         "read N in 1..15; print value(N)",
         "15"},
        // Scores in proportion to the items taken, with a margin that just passes a byte.
        {"state l in 0..N, r in 0..N; def S = [0] + accumulate(a); def part(i, j) = sum(a[i:j])\n"
         "move l + k, r score part(l, l + k) again for k in 1..r - l\n"
         "move l, m score S[r] - S[m] again for m in range(l, r) if a[m] > 1\n"
         "read N in 1..32; read a[N] in 1..4; print value(0, N)",
         "32 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4"},
        // Splits whose halves mirror each other, and one that only seems to.
        {"state w, h; split [(i, h), (w - 2 - i, h)] for i in 0..w - 2\n"
         "split [(w, j), (w, h - j)] for j in 1..h - 1; split [(i, h), (w - 3 - i, 1)] for i in "
         "0..w - 3\n"
         "read W in 1..40, H in 1..40; print grundy(w, h) for w in 0..W for h in 0..H",
         "21 18"},
        // Stones pass from heap to heap, so the table ends at their sum.
        {"state a, b, c; move a - k, b + k, c for k in 1..K; move a, b - k, c + 1 for k in 1..K\n"
         "move a, b, c - k for k in squares(c)\n"
         "read A in 0..9, B in 0..9, K in 1..4; print grundy(A, B, c) for c in 0..9",
         "9 9 3"},
        // The queues of a run of moves, beside a variable that is negative.
        {"state l in 0..N, d in -3..3; move l + k, d score 3 * (l + k) + d for k in 1..K\n"
         "move l + 1, d - 1 score 1; move l + 1, d + 1 score 2\n"
         "read N in 1..300, K in 1..100; print value(0, 0), value(1, -2)",
         "200 40"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scratch *scratch = scratch_open();
        assert_true(check_generated_code(scratch, cases[i][0], cases[i][1], ""));
        scratch_close(scratch);
    }
}

// One series of problems serves all the methods of a style, but each gets a problem of its own.
static void check_methods_of_style(ProblemStyle style, uint64_t first_seed) {
    bool is_checked[COUNT_OF(methods)] = {0};
    const char *missing = "";
    for (uint64_t seed = first_seed; missing && seed < first_seed + MOST_TRIES; seed++) {
        Task task;
        task_init(&task);
        Arena arena = {.task = &task};
        const char *source = random_solution(&arena, seed, style);
        bool is_used = false;
        missing = NULL;
        for (int i = 0; i < COUNT_OF(methods); i++) {
            if (methods[i].style != style || is_checked[i]) {
                continue;
            }
            if (!is_used && strstr(source, methods[i].word)) {
                is_used = true;
                is_checked[i] = check_random_problem(seed, style, "");
            }
            missing = is_checked[i] ? missing : methods[i].word;
        }
        arena_free(&arena);
    }
    if (missing) {
        FAIL("no solution has `%s`", missing);
    }
}

static void each_method_agrees_with_plain_search(void **unused) {
    (void)unused;
    Seeds rounds = test_seeds(1);
    for (uint64_t round = rounds.first; round <= rounds.last; round++) {
        announce_seed(round);
        for (int i = 0; i < PLAYABLE_STYLES; i++) {
            check_methods_of_style(PROBLEM_HEAPS + i, round * MOST_TRIES);
        }
    }
}

// Most problems must have an input on which the rules do not fail.
static void check_any_problems(int usual, const char *word) {
    Seeds seeds = test_seeds(usual);
    uint64_t answered = 0;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        answered += check_random_problem(seed, PROBLEM_HEAPS + seed % PLAYABLE_STYLES, word);
    }
    assert_true(2 * answered >= seeds.last - seeds.first);
}

static void any_problem_agrees_in_c(void **unused) {
    (void)unused;
    check_any_problems(COMPILED_SEEDS, "");
}

static void any_problem_agrees_in_python_and_in_the_usual_engine(void **unused) {
    (void)unused;
    check_any_problems(INTERPRETED_SEEDS, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chosen_problems_agree_with_plain_search),
        cmocka_unit_test(each_method_agrees_with_plain_search),
        cmocka_unit_test(any_problem_agrees_in_c),
        cmocka_unit_test(any_problem_agrees_in_python_and_in_the_usual_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
