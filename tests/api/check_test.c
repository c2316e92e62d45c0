// grundy_check: each way to a verdict, and what the report says of it.
#include "support/api.h"
#include "support/scratch.h"

static grundy *check(const char *game, const char *what, const char *formula,
                     grundy_status status) {
    grundy *handle = open_game(game);
    expect_status(handle, grundy_check(handle, what, formula), status);
    return handle;
}

static void assert_proved_by(const char *game, const char *what, const char *formula,
                             const char *method) {
    grundy *handle = check(game, what, formula, GRUNDY_DONE);
    expect_field(handle, "result", "proved");
    expect_field(handle, "counterexample", NULL);
    assert_contains(grundy_field(handle, "method"), method);
    grundy_destroy(handle);
}

#define DAWSON_LOSES                                                                               \
    "n in [0, 1, 5, 9, 15, 21, 25, 29, 35] or n >= 36 and n % 34 in [5, 9, 21, 25, 29]"

static void formulas_are_proved_in_three_ways(void **unused) {
    (void)unused;
    assert_proved_by("sub:1,3,4", "loses", "n % 7 in [0, 2]", "automata in base 2");
    assert_proved_by("sub:1,3,4", "wins", "n % 7 not in [0, 2]", "automata in base 2");
    assert_proved_by("0.07", "loses", DAWSON_LOSES, "comparison with a pattern");
    assert_proved_by("state n in 0..3; move n - isqrt(n) if n > 0", "grundy", "n % 2",
                     "search of every position");
    assert_proved_by("state s[0..3] in \"ab\"; move s[1:] if s", "loses", "len(s) % 2 == 0",
                     "search of every position");
    assert_proved_by("move n - k score k for k in 1..2", "wins", "n % 4 != 0",
                     "comparison with a pattern");
}

static void assert_refuted(const char *game, const char *what, const char *formula,
                           const char *const *fields) {
    grundy *handle = check(game, what, formula, GRUNDY_FAILED);
    expect_field(handle, "result", "refuted");
    expect_field(handle, "smallest", "true");
    for (; *fields; fields += 2) {
        expect_field(handle, fields[0], fields[1]);
    }
    grundy_destroy(handle);
}

#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void search_finds_small_counterexamples(void **unused) {
    (void)unused;
    assert_refuted("move n - k for k in squares(n)", "loses", "n % 5 in [0, 2]",
                   FIELDS("counterexample.n", "25", "claimed", "true", "truth", "win", "line.1.0",
                          "0", "checked", "n = 0..24"));
    assert_refuted(
        "state a, b; move a - 1, b; move a, b - 1", "grundy",
        "(a + b) % 2 + (max(a, b) == 3 and a + b > 3)",
        FIELDS("counterexample.a", "1", "counterexample.b", "3", "claimed", "1", "truth", "0"));
    assert_refuted("move n - 1; move n + 1 if n >= 1000 and n % 2 == 0", "loses", "n % 2 == 0",
                   FIELDS("counterexample.n", "1000", "truth", "draw"));
    assert_refuted("param k in 1..; move n - j for j in 1..k", "loses", "n % (min(k, 3) + 1) == 0",
                   FIELDS("counterexample.k", "4", "counterexample.n", "4"));
    assert_refuted("move n - j for j in 1..K; read N in 1..99, K in 1..N; print wins(N)", "loses",
                   "n % (K + 1) == 0 and K < 7",
                   FIELDS("counterexample.N", "7", "counterexample.K", "7"));
    assert_refuted("move n - 1 - turn", "loses", "n == 0",
                   FIELDS("counterexample.n", "1", "counterexample.turn", "1"));
    assert_refuted("state a[]; move put(a, i, k) for i, x in enumerate(a) for k in range(x)",
                   "grundy", "sum(a) % 4", FIELDS("counterexample.a", "[1,1]"));
    assert_refuted("state n in int; move n + 1 if n < 0", "loses", "n >= 0",
                   FIELDS("counterexample.n", "-2"));
}

static void proofs_find_counterexamples_beyond_search(void **unused) {
    (void)unused;
    assert_refuted("move n - k for k in 1..3; move 0 if n == 10 ** 12", "loses", "n % 4 == 0",
                   FIELDS("counterexample.n", "1000000000000", "truth", "win", "line.1.0", "0"));
    assert_refuted("0.07", "loses", "(" DAWSON_LOSES ") and n < 10 ** 15",
                   FIELDS("counterexample.n", "1000000000000009", "truth", "loss"));
}

// The step is first broken at the ceiling, but a position below it is wrong too.
static void a_rising_game_gets_its_smallest_counterexample(void **unused) {
    (void)unused;
    assert_refuted("state n in 0..50001; move n + k for k in 1..2 if n % 10 + k <= 9", "loses",
                   "n % 10 in [0, 3, 6, 9]", FIELDS("counterexample.n", "50000"));
}

// Where the formula is false the player draws, which it does not deny.
static void a_draw_refutes_no_claim_about_losses(void **unused) {
    (void)unused;
    grundy *handle = open_game("move n - 1; draw if n == 10 ** 9");
    set_option(handle, "time-limit", "0.5");
    assert_int_not_equal(grundy_check(handle, "loses", "n % 2 == 0 and n < 10 ** 9"),
                         GRUNDY_FAILED);
    grundy_destroy(handle);
}

static void an_unproved_formula_says_how_far_it_held(void **unused) {
    (void)unused;
    grundy *handle = open_game("move n - k for k in 1..n // 2");
    set_option(handle, "time-limit", "0.5");
    expect_status(handle, grundy_check(handle, "grundy", "n >> (ctz(n + 1) + 1)"),
                  GRUNDY_UNCERTAIN);
    expect_field(handle, "result", "unproved");
    assert_contains(grundy_field(handle, "checked"), "n = 0..");
    grundy_destroy(handle);
}

static void bad_requests_are_errors(void **unused) {
    (void)unused;
    static const char *const requests[][3] = {{"loses", "n %", "n %"},
                                              {"loses", "ctz(n) == 1", "ctz(n) == 1"},
                                              {"value", "n", NULL},
                                              {"draws", "n", NULL}};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        grundy *handle = check("sub:1,2", requests[i][0], requests[i][1], GRUNDY_INVALID);
        expect_field(handle, "error.text", requests[i][2]);
        grundy_destroy(handle);
    }
}

static void the_command_takes_one_formula_and_writes_certificates(void **unused) {
    (void)unused;
    assert_script_says("grundy check nim", 2, "exactly one of");
    assert_script_says("grundy check nim --loses 'n == 0' --grundy n", 2, "exactly one of");
    assert_script_says("grundy check nim --grundy n --certificate missing/proof", 2,
                       "missing/proof");
    assert_script_prints(
        "grundy check nim --grundy n --certificate proof >/dev/null && grep -c ws1s proof", 0,
        "1\n");
    assert_script_prints(
        "grundy pattern sub:1,2 --certificate proof >/dev/null && grep -c ws1s proof", 0, "1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_are_proved_in_three_ways),
        cmocka_unit_test(search_finds_small_counterexamples),
        cmocka_unit_test(proofs_find_counterexamples_beyond_search),
        cmocka_unit_test(a_rising_game_gets_its_smallest_counterexample),
        cmocka_unit_test(a_draw_refutes_no_claim_about_losses),
        cmocka_unit_test(an_unproved_formula_says_how_far_it_held),
        cmocka_unit_test(bad_requests_are_errors),
        cmocka_unit_test(the_command_takes_one_formula_and_writes_certificates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
