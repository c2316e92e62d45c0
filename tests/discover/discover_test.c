// From rules to a pattern: one game of each class, games that only seem to have one, and random
// games against plain search.
#include "discover/discover.h"

#include <string.h>

#include "search/search.h"
#include "support/random_rules.h"
#include "support/searching.h"
#include "support/testing.h"

#define OUTCOME MEASURE_OUTCOME
#define GRUNDY MEASURE_GRUNDY
#define NIM_ON_A_LIST "state a[]; move put(a, i, x - k) for i, x in enumerate(a) for k in "

typedef struct {
    const char *rules;
    Measure measure;
    Basis weakest;
    const char *formula; // NULL for an automaton, and where there is no pattern
} Case;

static void check_case(const Case *wanted, bool asked) {
    Fixture *fixture = fixture_open(wanted->rules, NULL);
    Arena arena = {.task = &fixture->task};
    Pattern found;
    SUCCEEDS(&fixture->task,
             discover_pattern(fixture->machine, wanted->measure, asked, &arena, &found));
    const char *formula = found.claim.formula ? found.claim.formula->text : "none";
    bool basis_fits = wanted->weakest == BASIS_CONJECTURED ? found.basis <= BASIS_CONJECTURED
                                                           : found.basis == wanted->weakest;
    if (!basis_fits || strcmp(formula, wanted->formula ? wanted->formula : "none") != 0) {
        FAIL("%s: %s, %s", wanted->rules, basis_name(found.basis), formula);
    }
    arena_free(&arena);
    fixture_close(fixture);
}

#define CHECK_CASES(cases, asked)                                                                  \
    for (int i = 0; i < COUNT_OF(cases); i++) {                                                    \
        check_case(&(cases)[i], asked);                                                            \
    }

static void finds_formulas_over_integers(void **state) {
    (void)state;
    static const Case cases[] = {
        {"move n - d for d in digits(n) if d > 0", OUTCOME, BASIS_PROVED, "n % 10 == 0"},
        {"move n - k score k for k in 1..3", MEASURE_VALUE, BASIS_PROVED,
         "[0, 1, 2, 3, 2, 1][n % 6]"},
        {"state x, y; move x - 1, y; move x, y - 1; move x - 1, y - 1", OUTCOME, BASIS_PROVED,
         "x % 2 == 0 and y % 2 == 0"},
        {"state a, b; move a - 2 * i, b + i for i in 1..a; move a + i, b - 2 * i for i in 1..b",
         OUTCOME, BASIS_PROVED, "abs(a - b) <= 1"},
        {"state a, b, c; move a - j, b, c for j in 1..16; move a, b - j, c for j in 1..3; move a, "
         "b, c - j for j in 1..c",
         GRUNDY, BASIS_PROVED, "(a % 17) ^ (b % 4) ^ c"},
        {"param k in 1..; state a, b; move a - j, b for j in 1..k; move a, b - j for j in 1..k",
         OUTCOME, BASIS_PROVED, "a % (k + 1) == b % (k + 1)"},
        {"move n - 1; move n // 2 if n > 0", OUTCOME, BASIS_PROVED, "n == 0 or ctz(n) % 2 == 1"},
        {"state n, m in 1..; move n - k, 2 * k for k in 1..min(n, m)", OUTCOME, BASIS_PROVED,
         "n == 0 or m < zeckendorf(n)[0]"},
        {"move n - 1; move n // 3 if n > 0", OUTCOME, BASIS_PROVED, NULL},
        {"state n in 1..; move d for d in divisors(n) if d < n", GRUNDY, BASIS_CONJECTURED,
         "len(factors(n))"},
        {"move n - k for k in 1..3; move n - 4 if n == 50000", OUTCOME, BASIS_PROVED,
         "n % 4 == 0 if n < 50000 else n % 4 == 1"},
    };
    CHECK_CASES(cases, false);
}

static void finds_formulas_over_lists(void **state) {
    (void)state;
    static const Case cases[] = {
        {NIM_ON_A_LIST "[1, 3, 4]", OUTCOME, BASIS_CONJECTURED,
         "xor([0, 1, 0, 1, 2, 3, 2][x % 7] for x in a) == 0"},
        {"state a[]; move drop(a, i) score x for i, x in enumerate(a); canon sorted(a)",
         MEASURE_VALUE, BASIS_CONJECTURED, "sum(sorted(a)[::-2]) - sum(sorted(a)[-2::-2])"},
        {"state s[1..] in \"RB\"; split [s[:i], s[i:]] if s[0] != s[-1] for i in 1..len(s) - 1",
         OUTCOME, BASIS_CONJECTURED, "s[0] == s[-1]"},
    };
    CHECK_CASES(cases, false);
}

// The formulas for the ruler game and for Moore's Nim are in Winning Ways.
static void finds_sums_whose_parts_have_no_period(void **state) {
    (void)state;
    static const Case cases[] = {
        {NIM_ON_A_LIST "1..x // 2", GRUNDY, BASIS_CONJECTURED,
         "xor(x >> (ctz(x + 1) + 1) for x in a)"},
        {"state s[] in \"HT\"; move s[:l] + join([\"HT\"[d == \"H\"] for d in s[l:i + 1]]) + s[i + "
         "1:]"
         " for i, c in enumerate(s) if c == \"H\" for l in 0..i",
         GRUNDY, BASIS_CONJECTURED,
         "xor(((i ^ (i + 1)) + 1) // 2 for i, x in enumerate(s) if x == \"H\")"},
        {"state a[]; move put(put(a, i, x - 1), j, a[j] + 1) for i, x in enumerate(a) for j in "
         "range(i)",
         GRUNDY, BASIS_CONJECTURED, "xor(i for i, x in enumerate(a) if x % 2 == 1)"},
        {NIM_ON_A_LIST "1..x; move put(put(a, i, a[i] - k), j, a[j] - l) for i in range(len(a))"
                       " for j in range(i) for k in 1..a[i] for l in 1..a[j]; canon sorted(a)",
         OUTCOME, BASIS_CONJECTURED,
         "all(sum((x >> y) % 2 for x in a) % 3 == 0 for y in range(bit_length(max(a, "
         "default=0))))"},
    };
    CHECK_CASES(cases, false);
}

static void finds_a_formula_for_what_a_problem_asks(void **state) {
    (void)state;
    static const Case cases[] = {
        {"state a[]; move drop(a, i) for i in range(len(a)); lose if xor(a) == 0;"
         "read N in 1..1e5; read A[N] in 1..1e9; require distinct(A) == A and xor(A) != 0;"
         "print wins(A)",
         OUTCOME, BASIS_CONJECTURED, "xor(a) not in a and len(a) % 2 == 0"},
    };
    CHECK_CASES(cases, true);
}

static void does_not_conjecture_what_fails_far_away(void **state) {
    (void)state;
    static const Case cases[] = {
        {"move n - k for k in 1..3; move 0 if n == 10**12", OUTCOME, BASIS_UNKNOWN, NULL},
        // The prover cannot state this rule, so only the test at the constant can refute n % 4.
        {"move n - k for k in 1..3; move 0 if n > 10**12 and is_prime(n * 2 + 1)", OUTCOME,
         BASIS_UNKNOWN, NULL},
        {"move n - k for k in 1..19; move n - k for k in fibonaccis(n)", OUTCOME, BASIS_UNKNOWN,
         NULL},
    };
    CHECK_CASES(cases, false);
}

static void hands_back_the_error_of_rules_that_always_fail(void **state) {
    (void)state;
    Fixture *fixture = fixture_open("move n // (n - n)", NULL);
    Arena arena = {.task = &fixture->task};
    Pattern found;
    SUCCEEDS(&fixture->task, discover_pattern(fixture->machine, OUTCOME, false, &arena, &found));
    REQUIRE(found.basis == BASIS_UNKNOWN && found.fault);
    assert_contains(found.fault->message, "zero");
    arena_free(&arena);
    fixture_close(fixture);
}

// Returns whether a pattern was found. Running out of steps must leave no leak and no false claim.
static bool check_random_game(Random *random, const char *rules) {
    Fixture *fixture = fixture_open(rules, NULL);
    Task *task = &fixture->task;
    Arena arena = {.task = task};
    Measure measure = fixture->game->points ? MEASURE_VALUE : OUTCOME;
    Pattern found;
    Allowance outer = task_begin_attempt(task, random_between(random, 100000, 3000000));
    (void)discover_pattern(fixture->machine, measure, false, &arena, &found);
    SUCCEEDS(task, task_end_attempt(task, outer));
    Search *search = search_create(fixture->machine, &(SearchOptions){.plain = true});
    for (int i = 0; found.basis != BASIS_UNKNOWN && i < 30; i++) {
        Position position = random_position(random, fixture->game, 5, &arena);
        int64_t truth = 0;
        Value claimed;
        SUCCEEDS(task, search_measure(search, measure, &position, &truth));
        SUCCEEDS(task, claim_evaluate(fixture->machine, &found.claim, position.parts, position.turn,
                                      &claimed));
        if (claimed.integer != truth) {
            FAIL("a false pattern was %s for:\n%s", basis_name(found.basis), rules);
        }
    }
    search_destroy(search);
    arena_free(&arena);
    fixture_close(fixture);
    return found.basis != BASIS_UNKNOWN;
}

static void agrees_with_search_on_random_games(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Random random = {5};
    int patterns = 0;
    for (int round = 0; round < 24; round++) {
        Text rules = {.task = &task};
        random_rules(&random,
                     round % 3 ? RULES_MISERE | RULES_TURN : RULES_ANYTHING & ~RULES_SPLITS,
                     &rules);
        patterns += check_random_game(&random, text_string(&rules));
        text_free(&rules);
    }
    assert_in_range(patterns, 6, 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_formulas_over_integers),
        cmocka_unit_test(finds_formulas_over_lists),
        cmocka_unit_test(finds_sums_whose_parts_have_no_period),
        cmocka_unit_test(finds_a_formula_for_what_a_problem_asks),
        cmocka_unit_test(does_not_conjecture_what_fails_far_away),
        cmocka_unit_test(hands_back_the_error_of_rules_that_always_fail),
        cmocka_unit_test(agrees_with_search_on_random_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
