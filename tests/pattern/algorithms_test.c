// The guesser of algorithms on inputs whose results a known formula gives. Native code only screens
// candidates, so where it disagrees with the interpreter the formula is not found.
#include "pattern/study.h"
#include "support/testing.h"

enum { EXAMPLE_COUNT = 500, LONGEST_EXAMPLE = 10, LONGEST_CHECKED = 40 };

// The variables that make_row knows, by name.
#define LIST "state n; move n - 1; read N in 1..99; read a[N] in 1..99"
#define SIGNED "state n; move n - 1; read N in 1..99; read z[N] in -99..99"
#define PAIRS LIST "; read b[N] in 1..99"
#define WORD "state n; move n - 1; read N in 1..99; read s[N] in \"abc\""
#define PARENTS "state n; move n - 1; read N in 1..99; read P[N - 1] in 1..N"
#define EDGES "state n; move n - 1; read N in 1..99; read E[N - 1][2] in 1..N; read R in 1..N"

typedef struct {
    Fixture *fixture;
    Layout layout;
    Arena arena;
    Random random;
    const Formula *truth;
} Bench;

static Value make_item(Bench *bench, char name, int64_t place, int64_t size) {
    Random *random = &bench->random;
    if (name == 'E') {
        // The vertices are numbered from the far end, and an edge may point either way.
        Value edge;
        Value *ends = list_create(&bench->arena, 2, &edge);
        REQUIRE(ends);
        int64_t child = random_between(random, 0, 1);
        ends[child].integer = size - 1 - place;
        ends[1 - child].integer = size - random_between(random, 0, place);
        return edge;
    }
    return integer_value(name == 'P'   ? random_between(random, 1, place + 1)
                         : name == 's' ? random_between(random, 'a', 'c')
                         : name == 'z' ? random_between(random, -9, 9)
                                       : random_between(random, 1, random_between(random, 1, 12)));
}

static void make_row(Bench *bench, int64_t longest, Value *row) {
    int64_t size = random_between(&bench->random, 2, longest);
    row[bench->layout.width - 1].integer = 0;
    for (int column = 0; column < bench->layout.width - 1; column++) {
        char name = *layout_variable(&bench->layout, column)->name;
        if (name == 'N' || name == 'R') {
            row[column].integer = name == 'N' ? size : random_between(&bench->random, 1, size);
            continue;
        }
        int64_t length = size - (name == 'P' || name == 'Q' || name == 'E');
        Value *items = list_create(&bench->arena, length, &row[column]);
        REQUIRE(items);
        for (int64_t i = 0; i < length; i++) {
            items[i] = make_item(bench, name, i, size);
        }
    }
}

static int64_t evaluate(Bench *bench, const Formula *formula, const Value *row) {
    Machine *machine = bench->fixture->machine;
    Claim claim = {bench->layout.measure, .formula = formula};
    Value value;
    SUCCEEDS(&bench->fixture->task, layout_enter(&bench->layout, machine, row, NULL) &&
                                        claim_evaluate(machine, &claim, NULL, 0, &value));
    return value.integer;
}

static Guess guess_from_examples(Bench *bench, Tier tier) {
    Task *task = &bench->fixture->task;
    Dataset examples = dataset_start(&bench->layout);
    Constants constants;
    Vocabulary vocabulary;
    SUCCEEDS(task, constants_collect(bench->fixture->machine, NULL, &constants));
    for (int i = 0; i < EXAMPLE_COUNT; i++) {
        Value row[MOST_COLUMNS];
        make_row(bench, LONGEST_EXAMPLE, row);
        SUCCEEDS(task, dataset_add(&examples, row, evaluate(bench, bench->truth, row)));
    }
    SUCCEEDS(task, vocabulary_init(&vocabulary, &bench->layout, &constants, bench->fixture->machine,
                                   false));
    Study study = {&vocabulary, &examples, &examples, tier, .threads = 1, .arena = &bench->arena};
    Guess guess = {0};
    SUCCEEDS(task, guess_algorithm(&study, &guess));
    vocabulary_free(&vocabulary);
    constants_free(&constants);
    dataset_clear(&examples);
    return guess;
}

// Whether a formula is found. One that is must agree with the truth on longer inputs.
static bool is_found(const char *rules, Measure measure, Tier tier, const char *truth) {
    Fixture *fixture = fixture_open(rules, NULL);
    Bench bench = {fixture, .arena = {.task = &fixture->task}};
    bool is_condition = measure == MEASURE_OUTCOME;
    const Node *opening[] = {expression_integer(&bench.arena, 0),
                             expression_integer(&bench.arena, 0)};
    REQUIRE(layout_init_input(&bench.layout, fixture->machine, measure, opening));
    SUCCEEDS(&fixture->task, bench.truth = formula_parse(fixture->game, truth, is_condition));
    Guess guess = guess_from_examples(&bench, tier);
    const Formula *formula = formula_create(fixture->game, guess.formula, is_condition);
    for (int i = 0; formula && i < 100; i++) {
        Value row[MOST_COLUMNS];
        make_row(&bench, LONGEST_CHECKED, row);
        if (evaluate(&bench, formula, row) != evaluate(&bench, bench.truth, row)) {
            FAIL("%s is not %s", formula->text, truth);
        }
    }
    arena_free(&bench.arena);
    fixture_close(fixture);
    return formula != NULL;
}

static void finds_value(const char *rules, const char *truth) {
    if (!is_found(rules, MEASURE_VALUE, TIER_WIDE, truth)) {
        FAIL("nothing was found for %s", truth);
    }
}

static void finds_losses(const char *rules, const char *truth) {
    if (!is_found(rules, MEASURE_OUTCOME, TIER_WIDE, truth)) {
        FAIL("nothing was found for %s", truth);
    }
}

static void finds_the_order_of_a_draft(void **state) {
    (void)state;
    finds_value(PAIRS, "sum(2 * t[1] + 1 if i % 2 == 0 else -5 * t[2] for i, t in "
                       "enumerate(sorted([(-2 * x - 5 * y, x, y) for x, y in zip(a, b)])))");
    finds_value(LIST, "sum(x * [1, -1, -1, 1][i % 4] for i, x in enumerate(sorted(a)))");
    finds_value(PAIRS, "sum(t[1] for t in sorted(zip(a, b))[1::2])");
    finds_losses(PAIRS, "sum(sorted([x + y for x, y in zip(a, b)])[::-2]) - N <= sum(b)");
}

static void finds_a_pairing(void **state) {
    (void)state;
    finds_value(PAIRS, "3 * sum(y - min(x, y) for x, y in zip(sorted(a), sorted(b)[::-1]))");
    finds_value(PAIRS, "fold(i + (y > sorted(a)[i]) for y in sorted(b), i=0)");
    finds_value(PAIRS, "fold(i + (y >= sorted(b)[i]) for y in sorted(a), i=0)");
}

static void finds_accumulators(void **state) {
    (void)state;
    finds_value(LIST, "fold(abs(x - s) for x in reversed(a), s=0)");
    finds_value(LIST, "fold((x + s) // 2 for x in a[1:], s=a[0]) + N");
    finds_value(LIST, "fold(min(x, s + 1) for x in sorted(a), s=0)");
    finds_value(SIGNED, "fold(max(s, x - s) for x in accumulate(z)[-2:0:-1], s=sum(z))");
    finds_value(SIGNED, "max(sum(z[i:j]) for j in 0..N for i in 0..j)");
    finds_losses(LIST, "fold(max(x ^ s, 1) for x in a, s=0) % 2 == 1");
}

static void finds_scans_that_read_more(void **state) {
    (void)state;
    finds_value(PAIRS, "fold(max(y, x - s) for x, y in zip(a, b), s=0)");
    finds_value(SIGNED "; read R in 1..N", "fold(min(s + x, R) for x in z, s=0)");
    finds_value(LIST,
                "def best(i) = 0 if i >= N else max(a[i] + best(i + 2), best(i + 1)); best(0)");
    finds_value(SIGNED, "def margin(i) = max([z[j] - margin(j + 1) for j in i..i + 1 if j < N], "
                        "default=0); margin(0)");
}

static void finds_counters(void **state) {
    (void)state;
    finds_value(WORD, "max(count(s[:i], \"a\") - count(s[:i], \"c\") for i in 0..N)");
    finds_losses(WORD, "sum(count(s[i:], \"b\") - count(s[i:], \"c\") for i in range(N) "
                       "if s[i] == \"a\") > 0");
    finds_value(WORD, "xor(count(p, \"c\") for p in pieces(s, \"b\")[:-1])");
}

static void finds_automata(void **state) {
    (void)state;
    finds_losses(LIST, "index([x > 1 for x in a[:-1]] + [True], True) % 2 == 1");
    finds_losses(WORD, "\"ab\" in s and s[-1] != \"c\"");
}

static void finds_cancelling(void **state) {
    (void)state;
    finds_value(WORD, "len(fold(t[:-1] if t[-1:] == c else t + c for c in s, t=\"\"))");
}

static void finds_a_playout(void **state) {
    (void)state;
    finds_losses("state w; move x for x in (b if turn else a) if w < x <= w + 3;"
                 "read N in 1..99; read a[N] in 1..99; read b[N] in 1..99",
                 "def stuck(w, t) = m > w + 3 or not stuck(m, 1 - t) "
                 "let m = min([x for x in (b if t else a) if x > w], default=999); stuck(0, 0)");
}

#define KIDS "def kids(v) = [u for u in 2..N if P[u - 2] == v]; "

static void finds_values_of_trees(void **state) {
    (void)state;
    finds_value(PARENTS, KIDS "def g(v) = xor(g(u) + 1 for u in kids(v)); g(1)");
    finds_losses(EDGES, "def lost(v, p) = not any(lost(u, v) for u in neighbours(E, v) if u != p);"
                        "lost(R, 0)");
    finds_value(PARENTS "; read a[N] in 1..99",
                KIDS "def g(v) = a[v - 1] - max([g(u) for u in kids(v)], default=0); g(1)");
    finds_value(PARENTS, KIDS "def g(v, t) = 1 if not kids(v) else sum(g(u, 0) for u in kids(v)) "
                              "if t else min(g(u, 1) for u in kids(v)); g(1, 0)");
    finds_value(PARENTS "; read Q[N - 1] in 1..99",
                KIDS "def g(v) = max([Q[u - 2] - g(u) for u in kids(v)], default=0); g(1)");
}

static void fits_a_tree_to_its_subtrees(void **state) {
    (void)state;
    finds_value(PARENTS, KIDS "def size(v) = 1 + sum(size(u) for u in kids(v)); "
                              "def g(v) = 1 + sum(g(u) for u in kids(v) if size(u) % 2 == 0) - "
                              "sum(sorted([g(u) for u in kids(v) if size(u) % 2])[::2]); g(1)");
}

static void finds_nothing_in_noise(void **state) {
    (void)state;
    const char *noise = "fold((s * 31 + x) % 1009 for x in a + b, s=7) % 2";
    assert_false(is_found(PAIRS, MEASURE_OUTCOME, TIER_QUICK, noise));
    assert_false(is_found(PAIRS, MEASURE_VALUE, TIER_QUICK, noise));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_order_of_a_draft),
        cmocka_unit_test(finds_a_pairing),
        cmocka_unit_test(finds_accumulators),
        cmocka_unit_test(finds_scans_that_read_more),
        cmocka_unit_test(finds_counters),
        cmocka_unit_test(finds_automata),
        cmocka_unit_test(finds_cancelling),
        cmocka_unit_test(finds_a_playout),
        cmocka_unit_test(finds_values_of_trees),
        cmocka_unit_test(fits_a_tree_to_its_subtrees),
        cmocka_unit_test(finds_nothing_in_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
