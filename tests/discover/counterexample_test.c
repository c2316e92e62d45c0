// The tests that a conjecture must pass: each false claim here is right on all small positions.
#include <string.h>

#include "discover/answer.h"
#include "discover/discover.h"
#include "discover/tester.h"
#include "support/searching.h"
#include "support/testing.h"

#define REFUTED "fails on larger"
#define TAKE_FIRST "state a[]; move a[1:] if len(a) > 0; "
#define TAKE_LETTER "state s[] in \"ab\"; move s[1:] if len(s) > 0; "

enum { DISCOVERY_STEPS = 6000000 }; // enough for the first guess and all its tests

// `reason` is part of the explanation of why there is no pattern, or NULL where there must be one.
static void expect(const char *rules, const char *settings, bool asked, int64_t steps,
                   const char *reason) {
    Fixture *fixture = fixture_open(rules, settings);
    Task *task = &fixture->task;
    Arena arena = {.task = task};
    Pattern found;
    Allowance outer = task_begin_attempt(task, steps);
    (void)discover_pattern(fixture->machine, MEASURE_OUTCOME, asked, &arena, &found);
    SUCCEEDS(task, task_end_attempt(task, outer));
    if ((found.basis == BASIS_UNKNOWN) != (reason != NULL) ||
        (reason && !strstr(found.explanation, reason))) {
        FAIL("%s: %s", rules, found.claim.formula ? found.claim.formula->text : found.explanation);
    }
    arena_free(&arena);
    fixture_close(fixture);
}

static void reaches_a_constant_in_every_role(void **state) {
    (void)state;
    static const char *const rules[] = {
        TAKE_FIRST "move a[2:] if len(a) == 62",
        TAKE_FIRST "move a[2:] if len(a) == 700",
        TAKE_FIRST "move a[2:] if len(a) * len(a) == 3600",
        TAKE_FIRST "move a[2:] if len(a) > 1 and sum(a) == 100000",
        TAKE_FIRST "move a[2:] if len(a) > 1 and a[0] * a[1] == 99991",
        TAKE_FIRST "move a[2:] if len(a) == 40 and a[7] == 77",
        TAKE_FIRST "move a[2:] if a == [31, 41, 59, 26]",
        TAKE_FIRST "move a[2:] if a in [[31, 41], [59, 26]]",
        "state s[] in LOWER; move s[1:] if len(s) > 0; move s[2:] if \"zebra\" in s",
        TAKE_FIRST "move a[2:] for i, x in enumerate(a) if i == 90",
        TAKE_FIRST "move a[2:] for x in a[1:] if x == 123456",
        TAKE_LETTER "move s[2:] if count(s, \"b\") == 70",
        "param k in 0..; " TAKE_FIRST "move a[2:] if len(a) > 1 and k == 5000",
        "state a[][]; move a[1:] if len(a) > 0; move a[2:] for r in a[1:] if len(r) == 75",
    };
    for (int i = 0; i < COUNT_OF(rules); i++) {
        expect(rules[i], NULL, false, DISCOVERY_STEPS, REFUTED);
    }
    expect(TAKE_FIRST "move a[3:] if len(a) == 62", NULL, false, DISCOVERY_STEPS, NULL);
    expect(TAKE_FIRST "move a[2:] if len(a) == 10**7", NULL, false, DISCOVERY_STEPS,
           "could not be tested");
}

static void reaches_a_constant_on_the_inputs_of_a_problem(void **state) {
    (void)state;
    for (int taken = 2; taken <= 3; taken++) {
        char rules[200];
        snprintf(rules, sizeof rules,
                 TAKE_FIRST "move a[%d:] if len(a) == 62 and a[0] * a[1] %% 7 < 3; "
                            "read N in 1..99; read A[N] in 1..9; print wins(A)",
                 taken);
        expect(rules, NULL, true, 4 * DISCOVERY_STEPS, taken == 2 ? REFUTED : NULL);
    }
}

static void tests_a_domain_that_ends_beyond_64_bits(void **state) {
    (void)state;
    expect("state n in 0..10**30; move n - k for k in 1..3; move 0 if n > 10**12 and is_prime(2 * "
           "n + 1)",
           NULL, false, DISCOVERY_STEPS, REFUTED);
}

static void blames_nobody_for_a_made_up_position(void **state) {
    (void)state;
    expect("state c in [\"R\", \"B\"], n; move c, n - 1; read w[1..9] in LOWER; print wins(w, 3)",
           NULL, true, DISCOVERY_STEPS, "rules fail");
    expect("state a[]; move a[1:] if a[0] >= 0 and len(a) > 1", NULL, false, DISCOVERY_STEPS, NULL);
}

static void guesses_nothing_from_a_biased_few(void **state) {
    (void)state;
    expect("state p in int; move p + d for d in A..B; lose if p == 0;"
           "read X in -1e9..1e9, A in -1e9..1e9, B in A..1e9;"
           "print count(wins(X + d) for d in 0..1)",
           NULL, true, 4 * DISCOVERY_STEPS, "for ever");
    expect("state n; move n - 1 score 1 if n != 3; move n + 1 if n in 1..2 or n == 4;"
           "move n - 1 if n == 5; read N in 1..1e9; print wins(N)",
           NULL, true, DISCOVERY_STEPS, "can repeat");
}

// Cell (r, c) toggles the square of side min(r, c) that ends there, and search reaches side 3.
static void doubts_a_long_guess_in_a_number_that_stays_small(void **state) {
    (void)state;
    Fixture *fixture = fixture_open(
        "state black[][2] in 1..1e9; move sorted([p for p in black if p not in s] + [p for p in s "
        "if p not in black]) for r, c in black let m = min(r, c) "
        "let s = [[r - x, c - y] for x in range(m) for y in range(m)]\n"
        "read N in 1..99; read A[N][2] in 1..1e9; require len(distinct(A)) == N\n"
        "print wins(sorted(A))",
        NULL);
    AnswerSeeker *seeker = answer_seeker_create(fixture->machine, 1, false);
    const AnswerRule *rule = NULL;
    SUCCEEDS(&fixture->task, seeker && answer_seek(seeker, DEPTH_QUICK, &rule));
    assert_null(rule->formula);
    answer_seeker_destroy(seeker);
    fixture_close(fixture);
}

// Each run of centres is a heap of Dawson's chess, whose period starts where few rows reach.
static void trusts_a_table_that_follows_from_the_moves(void **state) {
    (void)state;
    expect(
        "state s[] in LOWER; def centres(t) = [i for i in 1..len(t) - 2 if t[i - 1] == t[i + 1]];"
        "split [s[:i], s[i + 1:]] for i in centres(s)",
        NULL, false, 6 * DISCOVERY_STEPS, NULL);
}

static void reaches_every_index_of_a_given_list(void **state) {
    (void)state;
    const char *rules = "param a[]; state l in 0..len(a), r in l..len(a);"
                        "move l + a[l], r if l < r; move l, r - 1";
    Task task;
    task_init(&task);
    for (int odd = 2; odd <= 3; odd++) {
        Text settings = {.task = &task};
        for (int i = 0; i < 3000; i++) {
            text_format(&settings, "%s%d", i == 0 ? "a=[" : ",", i == 2181 ? odd : 1);
        }
        text_append(&settings, "]");
        expect(rules, text_string(&settings), false, 2 * DISCOVERY_STEPS,
               odd == 2 ? REFUTED : NULL);
        text_free(&settings);
    }
}

static void compares_a_claim_with_a_table_of_heaps(void **state) {
    (void)state;
    Fixture *fixture = fixture_open("move n - k for k in 1..3", NULL);
    Heap *heap = NULL;
    SUCCEEDS(&fixture->task,
             heap_open(fixture->machine, MEASURE_OUTCOME, &(HeapOptions){.threads = 1}, &heap) &&
                 heap_extend(heap, 5000));
    static const char *const formulas[] = {"n % 4 == 0", "n % 4 == 0 or n == 4999",
                                           "n % 4 == 0 * (1 // (n - 4000))"};
    for (int i = 0; i < COUNT_OF(formulas); i++) {
        Claim claim = {MEASURE_OUTCOME, .formula = formula_parse(fixture->game, formulas[i], true)};
        assert_int_equal(claim_test_heap(fixture->machine, &claim, heap),
                         i == 0 ? FLOW_CONTINUE : FLOW_STOP);
    }
    heap_close(heap);
    fixture_close(fixture);
}

// Takes only the quick stages, which reach the wrong guess of each problem.
static Basis basis_of_answer(const char *rules) {
    Fixture *fixture = fixture_open(rules, NULL);
    AnswerSeeker *seeker = answer_seeker_create(fixture->machine, 1, false);
    const AnswerRule *rule = NULL;
    SUCCEEDS(&fixture->task, seeker && answer_seek(seeker, DEPTH_QUICK, &rule));
    Basis basis = rule->pattern.basis;
    answer_seeker_destroy(seeker);
    fixture_close(fixture);
    return basis;
}

static void doubts_a_guess_where_small_inputs_overflow(void **state) {
    (void)state;
    assert_int_equal(
        basis_of_answer("move n - 1; payoff K * 2**62; read K in 1..9; print value(2)"),
        BASIS_UNKNOWN);
    assert_int_equal(
        basis_of_answer(
            "move n - 1; payoff (K > 5) * K**K**2; read K in 1..9, M in 1..99; print value(2 * M)"),
        BASIS_UNKNOWN);
    assert_int_equal(
        basis_of_answer("move n - 1; payoff K * 2**20; read K in 1..9; print value(2) + 1"),
        BASIS_CONJECTURED);
}

#define LONG_LIST TAKE_FIRST "read N in 1..1e18; "

static void doubts_a_guess_whose_output_has_a_condition_that_was_never_met(void **state) {
    (void)state;
    static const char *const rules[] = {
        LONG_LIST "choose k for k in 1..N if k > 100000 and loses([0] * (N - k))",
        LONG_LIST "choose k for k in 1..N if k >> 9 >> 9 >> 9 and loses([0] * (N - k))",
        LONG_LIST "def limit = 10**7; print count(wins([0] * k) for k in limit..N)",
        LONG_LIST "print wins([0] * min(N, 10**7))"};
    for (int i = 0; i < COUNT_OF(rules); i++) {
        assert_int_equal(basis_of_answer(rules[i]), BASIS_UNKNOWN);
    }
    assert_int_equal(basis_of_answer(LONG_LIST "print wins([0] * (N + 100))"), BASIS_CONJECTURED);
}

static void says_how_far_search_got(void **state) {
    (void)state;
    expect("split [i, n - k - i] for k in 1..2 for i in 0..n - k; misere", NULL, false,
           DISCOVERY_STEPS / 6, "Search grew too costly after");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reaches_a_constant_in_every_role),
        cmocka_unit_test(reaches_a_constant_on_the_inputs_of_a_problem),
        cmocka_unit_test(tests_a_domain_that_ends_beyond_64_bits),
        cmocka_unit_test(blames_nobody_for_a_made_up_position),
        cmocka_unit_test(guesses_nothing_from_a_biased_few),
        cmocka_unit_test(doubts_a_long_guess_in_a_number_that_stays_small),
        cmocka_unit_test(trusts_a_table_that_follows_from_the_moves),
        cmocka_unit_test(reaches_every_index_of_a_given_list),
        cmocka_unit_test(compares_a_claim_with_a_table_of_heaps),
        cmocka_unit_test(doubts_a_guess_where_small_inputs_overflow),
        cmocka_unit_test(doubts_a_guess_whose_output_has_a_condition_that_was_never_met),
        cmocka_unit_test(says_how_far_search_got),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
