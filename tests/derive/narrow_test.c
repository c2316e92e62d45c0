// Narrowed loops against the written ones. A random formula stands in for the solver, so that the
// comparison meets far more than the formulas of real games.
#include "derive/narrow.h"

#include <string.h>

#include "base/random.h"
#include "support/testing.h"

enum { SEEDS = 400, INPUTS = 4 };

typedef struct {
    const char *rules;
    const char *const *leaves; // integers over the state; it ends with NULL
} Family;

static const char *const PAIR[] = {"a", "b", "a", "b", "(a - b)", "max(a, b)", "sorted([a, b])[0]",
                                   NULL};
static const char *const HEAP[] = {"n", "n", "(n % 6)",
                                   "([3, 1, 0, 2, 1][n] if n < 5 else [0, 1, 3][n % 3])", NULL};
static const char *const LIST[] = {"xor(a)",
                                   "sum(a)",
                                   "max(a)",
                                   "min(a)",
                                   "a[-1]",
                                   "xor(a[1::2])",
                                   "count(a, 1)",
                                   "xor(x % 4 for x in a)",
                                   "all(x > 9 for x in a)",
                                   "sum(x for i, x in enumerate(a, 1) if i % 2)",
                                   NULL};

#define ASK_PAIR "; read A, B, C; print m for m in winning_moves(A, B)"
#define ASK_LIST                                                                                   \
    "; read A, B, C; print winning_moves([A, B, C]); choose m for m in winning_moves([C, A])"

static const Family families[] = {
    {"state a, b; move a - k, b - k for k in 1..min(a, b); move a, b - k as \"b\", k for k in "
     "1..b" ASK_PAIR,
     PAIR},
    {"state a, b in -50..300; move a - k, b + 2 * k for k in reversed(1..a)" ASK_PAIR, PAIR},
    {"state a, b; move a - i, b - j * C for i in range(a, 0, -2) for j in 0..1" ASK_PAIR, PAIR},
    {"move n - k for k in range(1, n + 1, 3); read A, B, C; print winning_moves(A + B)", HEAP},
    {"split [k, n - k - m] for m in 1..2 for k in 0..n; read A, B, C; print winning_moves(A + B)",
     HEAP},
    {"state a[]; move put(a, i, x - k) as i, k for i, x in enumerate(a) for k in 1..x" ASK_LIST,
     LIST},
    {"state a[] in 0..400; move put(put(a, i, a[i] - k), i - 1, a[i - 1] + k) for i in 0..1 for k "
     "in 1..a[i]" ASK_LIST,
     LIST},
};

// $ is a term, ? a condition and # a small number.
static void append_random(Text *text, Random *random, const Family *family, char kind, int depth) {
    static const char *const terms[] = {"($ + $)",
                                        "($ - $)",
                                        "($ * $)",
                                        "(# * $)",
                                        "($ // #)",
                                        "($ // -#)",
                                        "($ % #)",
                                        "($ % -#)",
                                        "($ % (C + 1))",
                                        "($ ^ $)",
                                        "($ & #)",
                                        "($ >> 2)",
                                        "(-$)",
                                        "(($) ** 2)",
                                        "abs($)",
                                        "min($, $)",
                                        "max($, #)",
                                        "isqrt(abs($))",
                                        "bit_length($)",
                                        "($ if ? else $)",
                                        "(x + x let x = $)",
                                        "(# // C if $ & C else #)",
                                        "(?)"};
    static const char *const conditions[] = {"$ == $",
                                             "$ == #",
                                             "$ == #",
                                             "$ != $",
                                             "$ < $",
                                             "$ >= #",
                                             "(? and ?)",
                                             "(? or ?)",
                                             "(not ?)",
                                             "$ in [#, #]",
                                             "$ in [0, 1, 2, 3, 5, 8, 13, 21, 144]",
                                             "$ in #..20"};
    int leaf_count = 0;
    while (family->leaves[leaf_count]) {
        leaf_count++;
    }
    const char *form =
        kind == '?'
            ? conditions[random_between(random, 0, depth > 0 ? COUNT_OF(conditions) - 1 : 5)]
        : depth > 0 && random_between(random, 0, 2)
            ? terms[random_between(random, 0, COUNT_OF(terms) - 1)]
            : family->leaves[random_between(random, 0, leaf_count - 1)];
    for (; *form; form++) {
        if (*form == '#') {
            text_format(text, "(%d)", (int)random_between(random, 1, 9));
        } else if (*form == '$' || *form == '?') {
            append_random(text, random, family, *form, depth - 1);
        } else {
            text_append_bytes(text, form, 1);
        }
    }
}

typedef struct {
    Machine *machine;
    const Claim *claim;
} Oracle;

static bool answer(void *data, Query query, const Value *arguments, int turn, Value *result) {
    const Oracle *oracle = data;
    bool done = claim_evaluate(oracle->machine, oracle->claim, arguments, turn, result);
    if (query <= QUERY_DRAWS) {
        result->integer = (result->integer == 0) == (query == QUERY_LOSES);
    }
    return done;
}

static void print_all(Machine *machine, const Game *rules, Text *output) {
    text_truncate(output, 0);
    for (int i = 0; i < rules->print_count; i++) {
        SUCCEEDS(rules->task, machine_print(machine, &rules->prints[i], output));
    }
}

// Returns whether the loops were narrowed, and found some move. The formula is random where it is
// NULL. C is 0 in the first input.
static bool compare_on_seed(uint64_t seed, const Family *family, const char *formula) {
    Random random = {seed};
    Fixture *fixture = fixture_open(family->rules, "");
    bool splits = fixture->game->splits;
    Text texts[3] = {{.task = &fixture->task}, {.task = &fixture->task}, {.task = &fixture->task}};
    text_append(&texts[2], splits ? "abs(" : "");
    if (formula) {
        text_append(&texts[2], formula);
    } else {
        append_random(&texts[2], &random, family, splits ? '$' : '?', splits ? 2 : 3);
    }
    text_append(&texts[2], splits ? ")" : "");
    Claims claims = {0};
    Measure measure = splits ? MEASURE_GRUNDY : MEASURE_OUTCOME;
    claims.of[measure] =
        (Claim){measure, .formula = formula_parse(fixture->game, texts[2].bytes, !splits)};
    SUCCEEDS(&fixture->task, claims.of[measure].formula);
    const Game *narrowed = narrow_prints(fixture->machine, &claims);
    Machine *machine = machine_create(fixture->game, WIDTH_EXACT);
    Oracle oracle = {machine, &claims.of[measure]};
    machine_set_query_handler(machine, answer, &oracle);
    bool has_move = false;
    for (int i = 0; narrowed && i < INPUTS; i++) {
        for (int j = 0; j < 3; j++) {
            Value value = integer_value(random_between(&random, 0, j < 2 ? 300 : i > 0 ? 9 : 0));
            SUCCEEDS(&fixture->task, machine_set_parameter(machine, j, value));
        }
        print_all(machine, fixture->game, &texts[0]);
        print_all(machine, narrowed, &texts[1]);
        if (strcmp(text_string(&texts[0]), text_string(&texts[1])) != 0) {
            FAIL("%s\nwith %s:\n%.300s\nnot\n%.300s", family->rules, texts[2].bytes,
                 text_string(&texts[1]), text_string(&texts[0]));
        }
        has_move |= texts[0].length > 1;
    }
    for (int i = 0; i < 3; i++) {
        text_free(&texts[i]);
    }
    machine_destroy(machine);
    fixture_close(fixture);
    return has_move;
}

static void narrowed_loops_have_the_same_passes(void **state) {
    (void)state;
    int telling = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        telling += compare_on_seed(seed, &families[seed % COUNT_OF(families)], NULL);
    }
    assert_in_range(telling, SEEDS / 5, SEEDS);
}

static void a_formula_keeps_its_guards(void **state) {
    (void)state;
    static const Family heap = {
        "move n - k for k in 1..n; read A, B, C; print winning_moves(A + B + 99)", HEAP};
    static const char *const formulas[] = {"n % 7 == 0 if C == 0 else n // C < 9",
                                           "n % 7 == 0 or C > 0 and n // C < 9",
                                           "n % 7 == 0 and (C == 0 or n > 99 // C)"};
    for (int i = 0; i < COUNT_OF(formulas); i++) {
        assert_true(compare_on_seed(1, &heap, formulas[i]));
    }
}

// No block can be shown to fail these guards. In the first input C is 0.
static void a_guard_that_depends_on_the_move_is_kept(void **state) {
    (void)state;
    static const Family heap = {
        "move n - k for k in 1..n; read A, B, C; print winning_moves(A + B + 99)", HEAP};
    static const char *const formulas[] = {
        "popcount(n * C) > 0 and n // C < 9", "n < 5 if n & C == 0 else n % C < 1",
        "n & C != 0 and (n < m let m = [7, 8, 9][9 // C % 3])",
        "def f(x, y) = x & y != 0 and x < 99 // y; f(n, C)", "n & C != 0 and n == 99 // C"};
    for (int i = 0; i < COUNT_OF(formulas); i++) {
        (void)compare_on_seed(1, &heap, formulas[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(narrowed_loops_have_the_same_passes),
                                       cmocka_unit_test(a_formula_keeps_its_guards),
                                       cmocka_unit_test(a_guard_that_depends_on_the_move_is_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
